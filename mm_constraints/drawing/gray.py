"""Figures in shades of gray, for print."""

from dataclasses import replace
from typing import Any

from mm_constraints.drawing.figure import Figure, Shape, colors_of
from mm_constraints.drawing.palette import luminance
from mm_constraints.drawing.pieces import LIE_SHADES, LIE_TINT, PATH_TINT, TRAY, WIN_TINT

_GAMMA = 2.2
_DISTINCT_GRAYS = {
    LIE_SHADES["none"]: "#b8b8b8",
    LIE_SHADES["one"]: "#7a7a7a",
    LIE_SHADES["two"]: "#444444",
    LIE_SHADES["more"]: "#000000",
    LIE_TINT: "#e8e8e8",
    TRAY: "#f7f7f7",
    PATH_TINT: "#ffffff",
    WIN_TINT: "#ffffff",
}
"""These colors mean different things but would turn into the same gray, so each gets its own."""


def in_gray(figure: Figure) -> Figure:
    parts = [
        (x, y, in_gray(part) if isinstance(part, Figure) else _gray_shape(part))
        for x, y, part in figure.parts
    ]
    return replace(figure, parts=parts)


def _gray_shape(shape: Shape) -> Shape:
    grays: dict[str, Any] = {use: _gray(color) for use, color in colors_of(shape).items()}
    return replace(shape, **grays)


def _gray(color: str) -> str:
    level = round(255 * luminance(color) ** (1 / _GAMMA))
    return _DISTINCT_GRAYS.get(color, "#" + f"{level:02x}" * 3)
