"""The color of each peg, shared by the pictures, the terminal board and the worksheets."""

import colorsys
from collections.abc import Sequence
from typing import NamedTuple

_NAMED = {
    "red": "#d1343b",
    "blue": "#1f6fd0",
    "yellow": "#f7cf3d",
    "green": "#16834f",
    "orange": "#f79332",
    "purple": "#7d4cc0",
    "cyan": "#6fd3e8",
    "pink": "#f7a1c8",
    "brown": "#85552f",
    "lime": "#b2dc52",
    "white": "#ffffff",
    "black": "#22262e",
    "grey": "#aab1bc",
    "teal": "#0d7c85",
    "magenta": "#bd2f94",
    "navy": "#233b85",
}
_ALIASES = {"gray": "grey", "silver": "grey", "violet": "purple", "gold": "yellow", "aqua": "cyan"}
_INITIALS = {name[0]: name for name in list(_NAMED)[:7]} | {"w": "white", "k": "black"}
_UNNAMED = [fill for name, fill in _NAMED.items() if name not in ("white", "black", "grey")]
_GOLDEN_ANGLE = 0.381966  # As a share of the color wheel. Its multiples never bunch together.


class PegColor(NamedTuple):
    """The color of a peg (`fill`) and of the symbol on it (`ink`), both as "#rrggbb"."""

    fill: str
    ink: str


def peg_colors(symbols: Sequence[str]) -> dict[str, PegColor]:
    """Give each symbol a different color. A symbol such as "red" or "R" gets the color it names.

    >>> peg_colors(["blue", "red"])["red"] == peg_colors("123456")["1"]
    True
    """
    are_initials = all(symbol.casefold() in _INITIALS for symbol in symbols)
    names = _INITIALS if are_initials else _ALIASES
    fills: dict[str, str] = {}
    for symbol in symbols:
        fill = _NAMED.get(names.get(symbol.casefold(), symbol.casefold()))
        if fill and fill not in fills.values():
            fills[symbol] = fill
    spare = [fill for fill in _UNNAMED if fill not in fills.values()]
    spare += map(_generated, range(len(symbols)))
    fills.update(zip((s for s in symbols if s not in fills), spare, strict=False))
    return {symbol: PegColor(fills[symbol], _ink(fills[symbol])) for symbol in symbols}


def _generated(index: int) -> str:
    """Make a further color, once the named ones are used up. They are light and dark in turn."""
    channels = colorsys.hls_to_rgb(index * _GOLDEN_ANGLE % 1, (0.8, 0.3)[index % 2], 0.6)
    return "#" + "".join(f"{round(255 * channel):02x}" for channel in channels)


def luminance(color: str) -> float:
    """Return how light a color is, from 0 to 1, by the WCAG formula."""
    channels = (byte / 255 for byte in bytes.fromhex(color[1:]))
    red, green, blue = (
        c / 12.92 if c < 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def _ink(fill: str) -> str:
    """Choose black or white, whichever has more contrast by the WCAG formula."""
    contrast_with_black = (luminance(fill) + 0.05) / 0.05
    contrast_with_white = 1.05 / (luminance(fill) + 0.05)
    return "#000000" if contrast_with_black > contrast_with_white else "#ffffff"
