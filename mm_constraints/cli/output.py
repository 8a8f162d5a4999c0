"""What every command's output has in common: exit statuses, JSON, warnings and progress."""

import json
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from enum import IntEnum

import click

from mm_constraints.support.deadline import Deadline, interrupt_as_deadline
from mm_constraints.support.phrases import assumptions, printable
from mm_constraints.support.progress import Progress

_QUIET_SECONDS = 0.5
"""Most commands end sooner, and their progress would only flicker."""
_SECONDS_PER_LOG_LINE = 2.0


class Exit(IntEnum):
    YES = 0
    NO = 1
    BAD_INPUT = 2
    UNDECIDED = 3
    INTERRUPTED = 130
    CLOSED_PIPE = 141


def exit_for(answer: bool | None) -> Exit:
    return {True: Exit.YES, False: Exit.NO, None: Exit.UNDECIDED}[answer]


def show_json(data: object) -> None:
    click.echo(json.dumps(data))


def warn(message: str) -> None:
    click.echo(printable(message), err=True)


def warn_of_assumptions(assumed: Sequence[str]) -> None:
    for line in assumptions(assumed):
        warn(line)


@contextmanager
def long_work(*, quiet_at_first: bool = False) -> Iterator[Progress]:
    """Wrap an API call that honours a deadline, and yield its progress callback.

    Ctrl-C then makes the call return what it has proven so far, and the command exit with 130.
    On a terminal, progress overwrites one line. Elsewhere a line is added every few seconds.
    """
    on_terminal = sys.stderr.isatty()
    last_shown, last_message = -_SECONDS_PER_LOG_LINE, ""
    quiet = Deadline(_QUIET_SECONDS if quiet_at_first else 0)

    def report(message: str) -> None:
        nonlocal last_shown, last_message
        if not quiet.expired:
            return
        if on_terminal:
            click.echo(f"\r\x1b[K\x1b[?7l{printable(message)}\x1b[?7h", err=True, nl=False)
        elif message != last_message and time.monotonic() - last_shown >= _SECONDS_PER_LOG_LINE:
            last_shown, last_message = time.monotonic(), message
            warn(message)

    with interrupt_as_deadline() as interrupt:
        try:
            yield report
        finally:
            if interrupt.is_set():
                click.get_current_context().meta["interrupted"] = True
            if on_terminal:
                click.echo("\r\x1b[K", err=True, nl=False)
