"""Talking to the players, on a terminal or through a pipe."""

import getpass
import itertools
import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import TypeVar

import click
from rich.console import Console
from rich.text import Text

from mm_constraints.cli.board import show
from mm_constraints.support.errors import InputError
from mm_constraints.support.phrases import printable

T = TypeVar("T")
Commands = Mapping[str, Callable[[str], None]]
"""The words that a prompt takes in place of a move. Each is called with the rest of the line."""

_LONGEST_LINE = 4096
_MOST_PIPED_MISTAKES = 100


class QuitError(Exception):
    """A player typed quit, or the input ended."""


class Terminal:
    """Where the game is shown. A real terminal keeps one board up to date; a pipe gets a log."""

    def __init__(self, instructions: Sequence[str]) -> None:
        self.instructions = instructions
        self._is_typed = sys.stdin is not None and sys.stdin.isatty()
        self.is_live = self._is_typed and sys.stdout.isatty() and not Console().is_dumb_terminal
        self._board: list[Text] = []
        """The lines that the next board may overwrite: the last board, and the prompts since."""
        if self.is_live:
            with suppress(ImportError):
                import readline  # noqa: F401 (Importing it gives `input` the arrow keys.)

    def say(self, *lines: Text | str) -> None:
        self._board = []
        show(*lines, wrap=True)

    def draw(self, board: Sequence[Text]) -> None:
        """Show a board, in place of the last one if that is still whole on the screen."""
        columns, rows = Console().size
        is_whole = len(self._board) < rows and all(line.cell_len < columns for line in self._board)
        if self.is_live and self._board and is_whole:
            click.echo(f"\r\x1b[{len(self._board)}A\x1b[J", nl=False)
        self._board = [Text(), *board, Text()]
        show(*self._board)

    def ask(
        self,
        prompt: str,
        read: Callable[[str], T],
        commands: Commands | None = None,
        *,
        hidden: bool = False,
    ) -> T:
        """Prompt until `read` accepts the line. Commands such as `quit` are run on the way.

        If a command is also a legal move, it counts as the move. Type `/quit` to get the command.
        """
        known = {"quit": _quit, "exit": _quit, "help": self._help, "?": self._help}
        known.update(commands or {})
        for _ in itertools.count() if self._is_typed else range(_MOST_PIPED_MISTAKES):
            text = self._line(f"{prompt}: ", hidden).strip()
            word, _space, rest = text.removeprefix("/").partition(" ")
            try:
                if command := known.get(word.lower()):
                    with suppress(InputError):
                        if not text.startswith("/"):
                            return read(text)
                    command(rest.strip())
                elif text:
                    return read(text)
            except InputError as error:
                self._complain(error)
        raise InputError(f"standard input: {_MOST_PIPED_MISTAKES} lines in a row were not moves")

    def _line(self, prompt: str, hidden: bool) -> str:
        try:
            if not self._is_typed:
                click.echo(prompt, nl=False)
                text = _piped_line()
                click.echo("(hidden)" if hidden else printable(text))
            else:
                text = getpass.getpass(prompt) if hidden else input(prompt)
        except UnicodeDecodeError:
            text = "\N{REPLACEMENT CHARACTER}"
        except (EOFError, KeyboardInterrupt, InputError) as ending:
            self.say("")
            if isinstance(ending, EOFError):
                raise QuitError from None
            raise
        if self._board:
            self._board.append(Text(prompt + text))
        return text

    def _complain(self, error: InputError) -> None:
        message = printable(str(error))
        self.say(Text(f"{message[0].upper()}{message[1:].removesuffix('.')}.", "yellow"))

    def _help(self, _: str) -> None:
        self.say(*self.instructions)


def _quit(_: str) -> None:
    raise QuitError


def _piped_line() -> str:
    line = b"" if sys.stdin is None else sys.stdin.buffer.readline(_LONGEST_LINE + 1)
    if not line:
        raise EOFError
    if len(line) > _LONGEST_LINE:
        raise InputError(f"standard input: a line is past the limit of {_LONGEST_LINE:,} bytes")
    return line.decode("utf-8-sig", "replace").rstrip("\r\n")
