"""Time limits and Ctrl-C. Both reach long work in the same way: its deadline has passed."""

import math
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from mm_constraints.support.errors import InputError, OutOfTimeError

T = TypeVar("T")

POLL_SECONDS = 0.05
_LONGEST_ALARM = 10**8  # The most seconds that `setitimer` takes on every system.
_interrupt = threading.Event()


class Deadline:
    """The moment at which work must stop. With no `seconds`, only Ctrl-C stops the work."""

    def __init__(
        self, seconds: float | None = None, clock: Callable[[], float] = time.monotonic
    ) -> None:
        require_seconds(seconds)
        self._clock, self._end = clock, math.inf if seconds is None else clock() + seconds

    @property
    def remaining(self) -> float:
        """Seconds left, or infinity."""
        return 0.0 if _interrupt.is_set() else max(0.0, self._end - self._clock())

    @property
    def expired(self) -> bool:
        return self._clock() >= self._end or _interrupt.is_set()

    def check(self) -> None:
        """Raise `OutOfTimeError` if the deadline has passed."""
        if self.expired:
            raise OutOfTimeError

    def watch(self, items: Iterable[T]) -> Iterator[T]:
        """Yield the items, and raise `OutOfTimeError` if the deadline passes meanwhile."""
        for item in items:
            if self.expired:
                raise OutOfTimeError
            yield item

    def within(self, seconds: float) -> "Deadline":
        """Return a deadline for a part of the work: in `seconds`, or this one if that is sooner."""
        return Deadline(min(seconds, self.remaining), self._clock)

    def run(self, work: Callable[[], T], stop: Callable[[], object]) -> T:
        """Run native code in a thread, and call `stop` from this one when the deadline passes.

        Native code does not see signals, and a solver hit by one on the main thread can give a
        wrong answer. `work` must release the GIL, and return soon after `stop` is called. `stop` is
        called repeatedly, since a solver that has not started yet ignores it.

        Where no thread can be started, as in a browser, `work` runs on this one and `stop` is never
        called. It then stops in time only if it checks the deadline itself.
        """
        results: list[T] = []
        errors: list[BaseException] = []
        done = threading.Event()

        def target() -> None:
            try:
                results.append(work())
            except BaseException as error:
                errors.append(error)
            finally:
                done.set()

        try:
            threading.Thread(target=target, daemon=True).start()
        except RuntimeError:
            self.check()
            target()
        try:
            while not self.expired and not done.wait(min(POLL_SECONDS, self.remaining)):
                pass
        finally:
            while not done.is_set():
                stop()
                done.wait(POLL_SECONDS)
        if errors:
            raise errors[0]
        return results[0]


def require_seconds(seconds: float | None) -> None:
    if seconds is not None and not seconds >= 0:
        raise InputError(f"the time limit must be 0 seconds or more, not {seconds}")


@contextmanager
def interrupt_as_deadline() -> Iterator[threading.Event]:
    """Make Ctrl-C expire every deadline, so that work returns what it has proven so far.

    Yields the event that Ctrl-C sets. A second Ctrl-C raises `KeyboardInterrupt` as usual.
    """

    def on_interrupt(*_: object) -> None:
        if _interrupt.is_set():
            raise KeyboardInterrupt
        _interrupt.set()

    if not _has_signals():
        yield _interrupt
        return
    previous = signal.signal(signal.SIGINT, on_interrupt)
    try:
        yield _interrupt
    finally:
        signal.signal(signal.SIGINT, previous)
        _interrupt.clear()


@contextmanager
def enforced(deadline: Deadline) -> Iterator[None]:
    """Raise `OutOfTimeError` when the deadline passes, even in code that never checks it.

    This takes an alarm signal, so it does nothing off the main thread, on Windows or in a browser.
    """

    def on_alarm(*_: object) -> None:
        raise OutOfTimeError

    if deadline.remaining > _LONGEST_ALARM or not (_has_signals() and hasattr(signal, "setitimer")):
        yield
        return
    previous = signal.signal(signal.SIGALRM, on_alarm)
    try:
        signal.setitimer(signal.ITIMER_REAL, max(deadline.remaining, POLL_SECONDS))
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, previous)


def _has_signals() -> bool:
    return sys.platform != "emscripten" and threading.current_thread() is threading.main_thread()
