"""Running a scorer that is a function in this process."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from mm_constraints.auditing.scorers.python_values import text_writer
from mm_constraints.auditing.scorers.run import AuditRun
from mm_constraints.game.rules import Code
from mm_constraints.support.errors import InputError

_TICK_SECONDS = 0.1


class _Stopped(BaseException):
    """Interrupts the scorer. It is not an `Exception`, because the scorer might catch those."""


def ask_function(function: Callable[[Code, Code], object], run: AuditRun) -> None:
    as_text = text_writer()
    for block in run.questions(range(run.left), " ", "\n"):
        codes = block.decode().split("\n")
        texts: list[str] = []
        try:
            with _watched(run, texts):
                for value in map(function, codes[:-1:2], codes[1::2]):
                    texts.append(as_text(value))
        except _Stopped:
            run.record(texts)
            if not run.is_over:
                pair = run.plan.pair_in_words(run.answered)
                raise InputError(f"the scorer hangs on {pair}") from None
        except (Exception, SystemExit) as error:
            run.record(texts)
            pair = run.plan.pair_in_words(run.answered)
            raise InputError(f"the scorer raised {error!r} on {pair}") from error
        else:
            run.record(texts)
        if run.is_over:
            return


@contextmanager
def _watched(run: AuditRun, texts: list[str]) -> Iterator[None]:
    """Raise `_Stopped` in the block when the run is over, or when `texts` stops growing.

    This uses the alarm signal. So it does nothing off the main thread, on Windows, or if the alarm
    is already in use.
    """
    is_main = threading.current_thread() is threading.main_thread()
    if not (is_main and hasattr(signal, "setitimer")) or any(signal.getitimer(signal.ITIMER_REAL)):
        yield
        return
    answered, silence = 0, 0.0

    def on_tick(*_: object) -> None:
        nonlocal answered, silence
        silence = silence + _TICK_SECONDS if len(texts) == answered else 0.0
        answered = len(texts)
        if run.is_over or silence > run.patience:
            signal.setitimer(signal.ITIMER_REAL, 0)
            raise _Stopped

    previous = signal.signal(signal.SIGALRM, on_tick)
    try:
        signal.setitimer(signal.ITIMER_REAL, _TICK_SECONDS, _TICK_SECONDS)
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, previous)
