"""The parts that pictures of trees and boards share: pegs, tags, bars, legends and titles."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from mm_constraints.drawing.figure import (
    MUTED,
    WHITE,
    Box,
    Figure,
    badge,
    column,
    flow,
    label,
    panel,
    paragraph,
    row,
    table,
    text_width,
    titled,
)
from mm_constraints.drawing.palette import peg_colors
from mm_constraints.game.game import Game
from mm_constraints.game.lies import lies_freely, must_lie
from mm_constraints.game.rules import Code, Rules
from mm_constraints.game.wording import mark_name

TRAY = "#f1f3f7"  # The background of a board's rows.
EDGE = "#c3cad7"
WIN, WIN_TINT = "#16834f", "#e6f6ec"
LIE, LIE_TINT = "#b45309", "#fff1dc"
FALSE, FALSE_TINT = "#c2212b", "#fdeaea"
PATH, PATH_TINT = "#1d3f9e", "#e8eeff"

SMALL_PEG, LARGE_PEG = 19, 28
SMALL_TYPE, PLAIN_TYPE = 11.5, 12.5  # Font sizes.

LIE_SHADES = {"none": "#5d6b85", "one": "#f2a93b", "two": "#c2212b", "more": "#6b1020"}
"""The color of the codes that imply so many lies, in a `lie_bar`."""
_LEAST_VISIBLE_SHARE = 0.04
_MOST_TERMS_IN_A_SUM = 3
LEAST_PAGE_WIDTH = 420
_peg_colors = lru_cache(maxsize=8)(peg_colors)


class Strip(NamedTuple):
    """One row of a board: its cells from left to right, and its background color."""

    cells: Sequence[Figure]
    fill: str


class Drawing(NamedTuple):
    """A picture and the entries of its legend, which `framed` puts together under a title."""

    body: Figure
    legend: Sequence[Figure]


def pegs(rules: Rules, code: Code, size: float = SMALL_PEG) -> Figure:
    """Draw a code as colored pegs that carry their symbols."""
    colors = _peg_colors(rules.symbols)
    figures = [peg(symbol, size, size / 2, *colors[symbol]) for symbol in rules.symbols_of(code)]
    return titled(row(figures, size / 10), code)


def peg(symbol: str, size: float, radius: float, fill: str, ink: str) -> Figure:
    """Draw one symbol. A long symbol gets a long peg."""
    font = 0.64 * size
    width = size if len(symbol) <= 1 else max(size, text_width(symbol, font, bold=True) + size / 2)
    body = Box(width, size, radius, fill, MUTED if fill == WHITE else None)
    return badge(body, symbol, font, ink)


def row_number(number: int) -> Figure:
    return label(str(number), 13, MUTED)


def board(strips: Sequence[Strip]) -> Figure:
    """Draw the rows of a board one under another, with their cells lined up in columns."""
    lines = zip(table([strip.cells for strip in strips], 16), strips, strict=True)
    return column((panel(line, 12, 6, 10, strip.fill) for line, strip in lines), 4)


def tag(text: str, fill: str, size: float = 11) -> Figure:
    width, height = text_width(text, size, bold=True) + 0.7 * size, 1.6 * size
    return badge(Box(width, height, height / 2, fill), text, size, WHITE)


def as_a_sum(counts: Sequence[int]) -> str | None:
    """Write "12+40" if 12 codes imply no lie and 40 imply one.

    Return None if there is only one count, or too many to fit on a card.
    """
    return "+".join(f"{n:,}" for n in counts) if 1 < len(counts) <= _MOST_TERMS_IN_A_SUM else None


def lie_bar(counts: Sequence[int], width: float, height: float) -> Figure:
    """Draw a bar that shows the shares of the codes that imply no lie, one lie, and so on.

    A tiny share is enlarged, so that it can be seen.
    """
    shades = [*counts[: len(LIE_SHADES) - 1], sum(counts[len(LIE_SHADES) - 1 :])]
    shares = [max(count / sum(counts), _LEAST_VISIBLE_SHARE) if count else 0 for count in shades]
    parts, x = [], 0.0
    for share, fill in zip(shares, LIE_SHADES.values(), strict=False):
        if share:
            length = width * share / sum(shares)
            parts.append((x, 0, Box(length, height, 0, fill)))
            x += length
    return Figure(width, height, parts)


def lie_legend(game: Game) -> list[Figure]:
    """Return the legend's entries for `as_a_sum`, for `lie_bar`, and for what a lie may be."""
    model, mark = game.rules.lie_model, mark_name(game.rules)
    if must_lie(model):
        return [label(f"Every reply to a wrong guess has one false {mark}.", SMALL_TYPE, MUTED)]
    if not game.lies:
        return []
    names = list(LIE_SHADES)[: game.lies + 1]
    shades = [entry(swatch(Box(16, 5, 0, LIE_SHADES[name])), name) for name in names]
    split = row([entry(label("a+b", SMALL_TYPE), "codes, by lies used:"), *shades], 6)
    near = label(f"A lie changes one {mark}.", SMALL_TYPE, MUTED)
    return [split] if lies_freely(model) or game.rules.lie_costs else [split, near]


def swatch(box: Box) -> Figure:
    return Figure(box.width, box.height, [(0, 0, box)])


def entry(sample: Figure, meaning: str) -> Figure:
    """One entry of a legend."""
    return row([sample, label(meaning, SMALL_TYPE, MUTED)], 6)


def framed(drawing: Drawing, title: str, sentences: Sequence[str]) -> Figure:
    """Put a title and sentences above a drawing, and its legend below. Each may be empty."""
    title = "".join(c if c.isprintable() else " " for c in title).strip()
    heading = label(title, 18, bold=True)
    width = max(drawing.body.width, heading.width, LEAST_PAGE_WIDTH)
    top = column([heading, *(paragraph(text, width, PLAIN_TYPE, MUTED) for text in sentences)], 3)
    sheet = column([top, drawing.body, flow(drawing.legend, width, 14)], 16)
    drawn = panel(sheet, 22, 20, 0, WHITE) if title or sentences else panel(sheet, 9, 9, 0, WHITE)
    description = " ".join([f"{title}.", *sentences] if title else sentences)
    return Figure(math.ceil(drawn.width), math.ceil(drawn.height), drawn.parts, description)
