"""Pictures as plain data: four shapes, and figures that hold shapes and other figures.

Lengths are CSS pixels, with y growing downwards.
"""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

INK = "#1d2433"
MUTED = "#596377"
WHITE = "#ffffff"

_BASELINE_BELOW_MIDDLE = 0.36  # Half the height of a digit, in ems.
_NARROW = dict.fromkeys(" ,.:;'ijlI", 0.33) | dict.fromkeys("()frt!-", 0.41)
_WIDE = dict.fromkeys("mwMW@%", 1.0) | dict.fromkeys("+<>=&#^~≤", 0.84)


@dataclass(frozen=True)
class Box:
    """A rectangle with round corners, placed by its top left corner."""

    width: float
    height: float
    radius: float
    fill: str | None
    stroke: str | None = None
    weight: float = 1


@dataclass(frozen=True)
class Disc:
    """A circle, placed by its center."""

    radius: float
    fill: str
    stroke: str | None = None
    weight: float = 1


@dataclass(frozen=True)
class Curve:
    """An S-shaped line, horizontal at both ends. It ends `dx` to the right and `dy` below."""

    dx: float
    dy: float
    stroke: str
    weight: float


@dataclass(frozen=True)
class Text:
    """One line of text, placed by its baseline."""

    text: str
    size: float
    fill: str = INK
    bold: bool = False
    anchor: Literal["start", "middle", "end"] = "start"


Shape = Box | Disc | Curve | Text
Part = tuple[float, float, "Shape | Figure"]


@dataclass(frozen=True)
class Figure:
    """Shapes and smaller figures, each at an (x, y), painted in order.

    The `title` describes the figure in words. In an SVG it is the tooltip, and what a screen reader
    says.
    """

    width: float
    height: float
    parts: Sequence[Part] = ()
    title: str = ""

    def shapes(self, left: float = 0, top: float = 0) -> Iterator[tuple[float, float, Shape]]:
        """Yield every shape with its position in the outermost figure."""
        for x, y, part in self.parts:
            if isinstance(part, Figure):
                yield from part.shapes(left + x, top + y)
            else:
                yield left + x, top + y, part


BLANK = Figure(0, 0)


def colors_of(shape: Shape) -> dict[str, str]:
    """Return a shape's fill and its stroke, where it has them."""
    return {use: color for use in ("fill", "stroke") if (color := getattr(shape, use, None))}


def titled(figure: Figure, title: str) -> Figure:
    return replace(figure, title=title)


def dot(disc: Disc) -> Figure:
    return Figure(2 * disc.radius, 2 * disc.radius, [(disc.radius, disc.radius, disc)])


def badge(box: Box, text: str, size: float, ink: str) -> Figure:
    """Write bold text in the middle of a box."""
    baseline = box.height / 2 + size * _BASELINE_BELOW_MIDDLE
    face = [(box.width / 2, baseline, Text(text, size, ink, True, "middle"))] if text else []
    return Figure(box.width, box.height, [(0, 0, box), *face])


def text_width(text: str, size: float, bold: bool = False) -> float:
    """Estimate a text's width in DejaVu Sans, the widest font that an SVG is likely to get."""

    def em(character: str) -> float:
        if not character.isascii() and character != "≤":
            return 1.25 if unicodedata.east_asian_width(character) in "WF" else 0.85
        usual = 0.75 if character.isupper() else 0.59 if character.islower() else 0.64
        return _NARROW.get(character) or _WIDE.get(character, usual)

    return sum(map(em, text)) * size * (1.16 if bold else 1.03)


def label(text: str, size: float = 12, fill: str = INK, bold: bool = False) -> Figure:
    line = Text(text, size, fill, bold)
    return Figure(text_width(text, size, bold), 1.3 * size, [(0, size, line)]) if text else BLANK


def paragraph(
    text: str, width: float, size: float = 12, fill: str = INK, bold: bool = False
) -> Figure:
    """Break text at spaces into lines that fit `width`. A longer word gets a line of its own."""
    lines: list[str] = []
    for word in text.split(" "):
        if lines and text_width(f"{lines[-1]} {word}", size, bold) <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return column([label(line, size, fill, bold) for line in lines], 2)


def row(figures: Sequence[Figure], gap: float) -> Figure:
    """Place figures side by side, centered vertically. Empty ones take no room."""
    figures = [figure for figure in figures if figure.width]
    height = max((figure.height for figure in figures), default=0)
    parts, x = [], 0.0
    for figure in figures:
        parts.append((x, (height - figure.height) / 2, figure))
        x += figure.width + gap
    return Figure(max(0, x - gap), height, parts)


def column(figures: Iterable[Figure], gap: float) -> Figure:
    """Place figures one under another, aligned on the left. Empty ones take no room."""
    parts, y, width = [], 0.0, 0.0
    for figure in figures:
        if figure.height:
            parts.append((0, y, figure))
            y, width = y + figure.height + gap, max(width, figure.width)
    return Figure(width, max(0, y - gap), parts)


def flow(figures: Iterable[Figure], width: float, gap: float) -> Figure:
    """Place figures side by side, and start a new row whenever `width` would be exceeded."""
    rows: list[list[Figure]] = []
    for figure in figures:
        if rows and row([*rows[-1], figure], gap).width <= width:
            rows[-1].append(figure)
        else:
            rows.append([figure])
    return column((row(figures, gap) for figures in rows), 7)


def panel(
    content: Figure, across: float, down: float, radius: float, fill: str, stroke: str | None = None
) -> Figure:
    """Put a box behind a figure, with a margin of `across` at each side and `down` at each end."""
    width, height = content.width + 2 * across, content.height + 2 * down
    box = Box(width, height, radius, fill, stroke)
    return Figure(width, height, [(0, 0, box), (across, down, content)])


def table(rows: Sequence[Sequence[Figure]], gap: float) -> list[Figure]:
    """Return one figure for each row, with the cells lined up in columns."""
    widths = [max(cell.width for cell in cells) for cells in zip(*rows, strict=True)]

    def padded(cells: Sequence[Figure]) -> list[Figure]:
        pairs = zip(cells, widths, strict=True)
        return [Figure(width, cell.height, [(0, 0, cell)]) for cell, width in pairs if width]

    return [row(padded(cells), gap) for cells in rows]
