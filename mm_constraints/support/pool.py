"""Running tasks: in the calling thread, on this machine's cores, or on a Dask cluster.

A task is a plain function whose result depends on its arguments alone, so a lost worker costs only
the task that it held. Threads are enough on one machine, since compiled code releases the GIL.
"""

import threading
from collections.abc import Callable, Hashable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress
from functools import lru_cache
from typing import Any, TypeVar, cast

from mm_constraints.support.deadline import POLL_SECONDS, Deadline
from mm_constraints.support.errors import BreakdownError, InputError, missing_extra, quoted
from mm_constraints.support.progress import Progress, silent

T = TypeVar("T")

_CONNECT_SECONDS = 5
_RECOUNT_SECONDS = 0.5
_building = threading.Lock()


class Pool:
    """Runs `size` tasks at once. A cluster's size changes, so read it each time it is needed."""

    def __init__(self, executor: Executor, size: int, progress: Progress) -> None:
        self._executor, self.size, self._progress = executor, size, progress

    def submit(self, task: Callable[..., T], *arguments: Any) -> Future[T]:
        return self._executor.submit(task, *arguments)

    def result(self, future: Future[T]) -> T:
        return future.result()

    def report(self, message: str) -> None:
        """Report progress. A cluster with no worker adds that it is waiting for one."""
        self._progress(message)


class Cluster(Pool):
    """A pool in other processes. Its tasks are pickled, and any failure is a `BreakdownError`.

    A scheduler with no worker accepts tasks and keeps them until one joins. The size is then 1.
    """

    def __init__(self, client: Any, deadline: Deadline, progress: Progress) -> None:
        super().__init__(client.get_executor(pure=False), 1, progress)
        self._client, self._deadline, self._has_workers = client, deadline, True

    def submit(self, task: Callable[..., T], *arguments: Any) -> Future[T]:
        with _as_cluster_error():
            return super().submit(task, *arguments)

    def result(self, future: Future[T]) -> T:
        """Wait for a task, or raise `OutOfTimeError` when the deadline passes."""
        while wait([future], POLL_SECONDS).not_done:
            self._deadline.check()
        with _as_cluster_error():
            return super().result(future)

    def report(self, message: str) -> None:
        super().report(message if self._has_workers else f"{message} (waiting for a Dask worker)")

    def count_workers(self) -> None:
        """Bring `size` up to date, and report it if there is no worker, or the first has joined."""
        with _as_cluster_error():
            threads = sum(self._client.nthreads().values())
        had_workers, self._has_workers, self.size = self._has_workers, threads > 0, max(1, threads)
        if not threads:  # Repeat this, since a log drops a line that comes soon after another.
            self._progress("the Dask scheduler has no worker: waiting for one to join")
        elif not had_workers:
            self._progress("a Dask worker has joined")


@contextmanager
def open_pool(
    jobs: int, scheduler: str | None, deadline: Deadline | None = None, progress: Progress = silent
) -> Iterator[Pool]:
    """Yield `jobs` threads, or the workers of a Dask scheduler if an address is given.

    With one job, or where no thread can start, `submit` runs the task before it returns.
    """
    if scheduler is not None:
        with _open_cluster(scheduler, deadline or Deadline(), progress) as cluster:
            yield cluster
    elif jobs == 1 or not _can_start_threads():
        yield Pool(_CallingThread(), 1, progress)
    else:
        threads = ThreadPoolExecutor(jobs)
        try:
            yield Pool(threads, jobs, progress)
        finally:
            threads.shutdown(cancel_futures=True)


def worker_state(build: Callable[..., T], *arguments: Hashable) -> T:
    """Return `build(*arguments)`, built once for all the threads of this process.

    A task on a cluster calls this for what is too large to send, such as a game's tables. Only the
    latest state is kept, so that a worker's memory does not grow with each game.
    """
    with _building:
        return cast(T, _latest_state(build, *arguments))


@lru_cache(maxsize=1)
def _latest_state(build: Callable[..., object], *arguments: Hashable) -> object:
    return build(*arguments)


class _CallingThread(Executor):
    def submit(self, task: Callable[..., T], /, *arguments: Any, **keywords: Any) -> Future[T]:
        future: Future[T] = Future()
        try:
            future.set_result(task(*arguments, **keywords))
        except Exception as error:
            future.set_exception(error)
        return future


def _can_start_threads() -> bool:
    try:
        threading.Thread().start()
    except RuntimeError:
        return False
    return True


@contextmanager
def _open_cluster(scheduler: str, deadline: Deadline, progress: Progress) -> Iterator[Cluster]:
    try:
        from distributed import Client
    except ImportError:
        raise missing_extra("a scheduler", "cluster") from None
    try:
        client = Client(scheduler, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError):
        raise InputError(f"no Dask scheduler answers at {quoted(scheduler, 80)}") from None
    cluster, closed = Cluster(client, deadline, progress), threading.Event()

    def keep_counting() -> None:
        while not closed.wait(_RECOUNT_SECONDS):
            with suppress(BreakdownError):  # The tasks fail too, and they report it.
                cluster.count_workers()

    with client:
        cluster.count_workers()
        # Count in another thread, so that a slow scheduler cannot make a deadline overrun.
        threading.Thread(target=keep_counting, daemon=True).start()
        try:
            yield cluster
        finally:
            closed.set()


@contextmanager
def _as_cluster_error() -> Iterator[None]:
    try:
        yield
    except Exception as error:
        raise BreakdownError(f"the cluster failed ({quoted(repr(error), 200)})") from None
