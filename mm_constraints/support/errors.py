"""The errors that the package raises on purpose."""

from collections.abc import Iterator
from contextlib import contextmanager


class InputError(ValueError):
    """The input cannot be used. The message names the place and the cause."""


class TooLargeError(InputError):
    """The input is past a stated limit."""


class NoCodeError(InputError):
    """No code fits the rows already played. The command line exits with 1, not 2."""


class FaultyStrategyError(InputError):
    """A strategy is well formed, but does not win as it claims. The exit status is 1."""


class OutOfTimeError(Exception):
    """The time limit passed, or the user asked to stop, before there was an answer."""


class BreakdownError(Exception):
    """The cluster or the checkpoint's folder has failed. What was proven before still holds."""


@contextmanager
def blamed_on(place: str) -> Iterator[None]:
    """Put a place, such as a file's name, before the message of any input error."""
    try:
        yield
    except InputError as error:
        raise type(error)(f"{place}: {error}") from None


def quoted(value: object, width: int = 40) -> str:
    """Return a user's value for a message: quoted, short, and with no control codes."""
    if isinstance(value, int) and abs(value) >= 10**width:
        return "a huge number"
    text = repr(value) if isinstance(value, str | int | float | None) else type(value).__name__
    return text if len(text) <= width else text[: width - 3] + "..."


def require_count(name: str, value: object, low: int, high: int) -> int:
    """Return `value` if it is a whole number from `low` to `high`, and refuse it otherwise."""
    if not isinstance(value, int) or isinstance(value, bool) or value < low:
        raise InputError(f"{name} must be a whole number from {low}, not {quoted(value)}")
    if value > high:
        raise TooLargeError(f"{name} is {quoted(value)}, past the limit of {high:,}")
    return value


def missing_extra(what: str, extra: str) -> InputError:
    """Return the error for a feature whose optional dependency is not installed."""
    return InputError(
        f"{what} needs the {extra!r} extra: in a clone of mm-constraints, "
        f'run pip install ".[{extra}]"'
    )


def missing_library(what: str, library: str, package: str) -> InputError:
    """Return the error for work that needs a dependency which this platform or install lacks."""
    return InputError(f"{what} needs {library}, which cannot be loaded here: pip install {package}")
