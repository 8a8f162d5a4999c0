"""Share the unanswered guesses out to the workers, and report the progress."""

import math
import time
from collections import deque
from collections.abc import Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from itertools import islice

import numpy as np

from mm_constraints.support.deadline import POLL_SECONDS, Deadline
from mm_constraints.support.pool import open_pool
from mm_constraints.support.progress import Progress
from mm_constraints.support.resources import Resources
from mm_constraints.verifying.checkpoint import Coverage
from mm_constraints.verifying.compiled import Outcome, StopFlag, Unanswered
from mm_constraints.verifying.lower import Walk
from mm_constraints.verifying.refuter import Refuter

Task = list[Unanswered]

ESTIMATE_AFTER_SECONDS = 5.0
"""An estimate of the time left that is made sooner is mostly wrong."""
_MOST_NODES, _MOST_GUESSES = 256, 2**19
"""The size of a task on the shared table: large enough that starting it costs little."""


def refute_all(
    walk: Walk,
    refuter: Refuter,
    coverage: Coverage,
    resources: Resources,
    deadline: Deadline,
    progress: Progress,
) -> None:
    """Refute all that the walk leaves unanswered, or raise `ProofError` if a guess escapes."""
    per_task = min(_MOST_NODES, _MOST_GUESSES // len(walk.root.state))
    new = filter(None, map(coverage.still_open, walk.unanswered()))
    tasks = _in_tasks(new, max(1, per_task) if refuter.has_shared_table else 1)
    handed_back: deque[Task] = deque()
    running: dict[Future[Outcome], Task] = {}
    stop, reporter = StopFlag(), _Reporter(coverage)

    def fits_in_memory(task: Task) -> bool:
        """A lone task always starts. If its table is too large, it raises the error itself."""
        sizes = (max(map(refuter.own_bytes, some)) for some in (task, *running.values()))
        return not running or refuter.has_shared_table or sum(sizes) <= refuter.memory

    with open_pool(resources.cores, resources.scheduler, deadline, progress) as pool:
        try:
            while True:
                # Queue two tasks for each worker, so that it never sits idle. The calling thread,
                # as the only worker, runs each task as it is submitted.
                while len(running) < 2 * pool.size - 1:
                    task = handed_back.popleft() if handed_back else next(tasks, None)
                    if task is None:
                        break
                    if not fits_in_memory(task):
                        handed_back.appendleft(task)
                        break
                    running[pool.submit(_refute, refuter, task, stop, deadline.remaining)] = task
                if not running:
                    return
                for future in wait(running, POLL_SECONDS, FIRST_COMPLETED).done:
                    task, outcome = running.pop(future), pool.result(future)
                    if outcome.escape is not None:
                        raise walk.no_answer(*outcome.escape)
                    rest = filter(None, map(coverage.record, task, outcome.open_guesses))
                    handed_back += _split(list(rest), pool.size - len(running) - len(handed_back))
                    pool.report(reporter.message())
                    coverage.save_now_and_then()
                if running or handed_back:
                    deadline.check()
        finally:
            stop.set()
            coverage.save()


def _refute(refuter: Refuter, task: Task, stop: StopFlag, seconds: float) -> Outcome:
    return refuter.refute(task, stop, seconds)


def _in_tasks(nodes: Iterator[Unanswered], size: int) -> Iterator[Task]:
    while task := list(islice(nodes, size)):
        yield task


def _split(task: Task, idle_workers: int) -> list[Task]:
    """Cut what is left of a task into a part for each idle worker: by nodes, or else by guesses."""
    parts = max(1, idle_workers)
    if len(task) != 1:
        return [task[first::parts] for first in range(min(parts, len(task)))]
    node, guesses = task[0], np.flatnonzero(task[0].guesses)
    shares = np.array_split(guesses, min(parts, len(guesses)))
    every = np.arange(len(node.guesses))
    return [[node._replace(guesses=np.isin(every, share))] for share in shares]


class _Reporter:
    def __init__(self, coverage: Coverage) -> None:
        self._coverage, self._began, self._share_before = coverage, time.monotonic(), coverage.share

    def message(self) -> str:
        spent, share = time.monotonic() - self._began, self._coverage.share
        done = f"Checked {self._coverage} of the refutation"
        if spent < ESTIMATE_AFTER_SECONDS or share <= self._share_before:
            return f"{done}."
        seconds = spent * (1 - share) / (share - self._share_before)
        return f"{done}, about {_duration(seconds)} left."


def _duration(seconds: float) -> str:
    if seconds < 100:
        return f"{math.ceil(seconds)} s"
    return f"{seconds / 60:.0f} min" if seconds < 100 * 60 else f"{seconds / 3600:.1f} h"
