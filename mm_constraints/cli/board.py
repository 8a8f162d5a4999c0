"""Printing text and boards. Rich is slow to import, so it is used only for colored output."""

import os
import sys
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

import click

from mm_constraints.checking.text.board import board_lines
from mm_constraints.checking.text.lines import Line, Paragraph, Span
from mm_constraints.game.history import History

if TYPE_CHECKING:
    from rich.text import Text

_HANGING_INDENT = "   "
_NARROWEST = 20
"""In fewer columns, wrapping would break most words."""
_ASKING_FOR_COLOR = {"FORCE_COLOR", "TTY_COMPATIBLE"}


def show(*lines: "Line | Span | Text | str", wrap: bool = False) -> None:
    """Print lines, in color where that is wanted. Text is never read as markup.

    With `wrap`, a terminal breaks them between words. A pipe always gets whole lines.
    """
    parts = [line if isinstance(line, list) else [line] for line in lines]
    if not (sys.stdout.isatty() or os.environ.keys() & _ASKING_FOR_COLOR):
        for line in parts:
            click.echo("".join(part.text if isinstance(part, Span) else str(part) for part in line))
        return
    from rich.console import Console
    from rich.text import Text

    console = Console()
    # Rich would answer a closed pipe by exiting with 1, which here means "no".
    with console.capture() as captured:
        for text in (Text.assemble(*line) for line in parts):
            if wrap and console.is_terminal:
                indent = text.plain.removesuffix(text.plain.lstrip())
                hang = indent + _HANGING_INDENT if indent else ""
                pieces = text.wrap(console, max(_NARROWEST, console.width - len(hang)))
                text = Text(f"\n{hang}").join(pieces)
            console.print(text, soft_wrap=True)
    click.echo(captured.get(), nl=False, color=True)


def show_paragraphs(paragraphs: Sequence[Paragraph]) -> None:
    for number, paragraph in enumerate(paragraphs):
        if number:
            show("")
        show(*paragraph.lines, wrap=paragraph.is_prose)


def board(
    history: History, left: Sequence[object] = (), notes: "Mapping[int, Text] | None" = None
) -> "list[Text]":
    """Return the board as Rich text, for a screen that measures and redraws it."""
    from rich.text import Text

    spans = {row: [Span(note.plain, str(note.style))] for row, note in (notes or {}).items()}
    return [Text.assemble(*line) for line in board_lines(history, left, spans)]
