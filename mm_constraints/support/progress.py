"""The callback through which a long computation reports its progress."""

from collections.abc import Callable

Progress = Callable[[str], None]
"""Called with one short line of text for each report."""


def silent(message: str) -> None:
    """Report nothing."""
