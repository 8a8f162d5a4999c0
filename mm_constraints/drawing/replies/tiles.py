"""Wordle's replies, as tiles under the symbols of the guess.

They can be read without color: a green tile is dark, a yellow one has a ring, a gray one is pale.
"""

from collections.abc import Collection

from mm_constraints.drawing.figure import BLANK, INK, MUTED, WHITE, Box, Figure, badge, row, titled
from mm_constraints.drawing.pieces import FALSE, WIN, entry, peg
from mm_constraints.drawing.replies.painter import Painter
from mm_constraints.game.feedback import AnyReply
from mm_constraints.game.feedback.tiles import GRAY, GREEN, UNKNOWN, YELLOW, false_positions
from mm_constraints.game.hint import Hint
from mm_constraints.game.rules import Code
from mm_constraints.support.phrases import said_of

_FILLS = {GREEN: WIN, YELLOW: "#f7cf3d", GRAY: "#d7dbe3", UNKNOWN: WHITE}
_INKS = {GREEN: WHITE, YELLOW: INK, GRAY: MUTED, UNKNOWN: INK}
_MEANINGS = {
    GREEN: "right place",
    YELLOW: "wrong place",
    GRAY: "not in the code, or not that often",
}
_REPLY_TO_CODE = 0.88
_SAMPLE = 15


class TilePainter(Painter):
    def code(self, code: Code, size: float) -> Figure:
        """Draw a code as white tiles, since colored pegs would be mistaken for a reply."""
        tiles = [peg(symbol, size, size / 8, WHITE, INK) for symbol in self.rules.symbols_of(code)]
        return titled(row(tiles, size / 10), code)

    def reply(self, hint: Hint, size: float) -> Figure:
        return self._colored(hint, size * _REPLY_TO_CODE)

    def legend(self) -> list[Figure]:
        return [entry(_tile("", shade, _SAMPLE), meaning) for shade, meaning in _MEANINGS.items()]

    def played(self, hint: Hint, size: float, truth: AnyReply | None = None) -> list[Figure]:
        false = () if truth is None else false_positions(str(hint.tiles), str(truth))
        return [self._colored(hint, size, false), BLANK]

    def blame(self, hint: Hint, truth: AnyReply) -> str:
        return said_of(false_positions(str(hint.tiles), str(truth)), "false", "tile")

    def blame_legend(self, meaning: str = "false") -> list[Figure]:
        return [entry(_crossed(peg("", _SAMPLE, _SAMPLE / 8, WHITE, INK)), meaning)]

    def _colored(self, hint: Hint, size: float, false: Collection[int] = ()) -> Figure:
        pairs = zip(self.rules.symbols_of(hint.guess), str(hint.tiles), strict=True)
        tiles = (_tile(symbol, shade, size) for symbol, shade in pairs)
        marked = [_crossed(tile) if at in false else tile for at, tile in enumerate(tiles, 1)]
        return titled(row(marked, size / 10), f"{hint.guess} {hint.tiles}")


def _tile(symbol: str, shade: str, size: float) -> Figure:
    tile = peg(symbol, size, size / 8, _FILLS[shade], _INKS[shade])
    if shade == UNKNOWN:
        return _with_corner(tile, "?", MUTED)
    if shade == YELLOW:
        inset = size / 16
        ring = Box(tile.width - 2 * inset, size - 2 * inset, size / 2 - inset, None, INK, size / 20)
        return Figure(tile.width, size, [(0, 0, tile), (inset, inset, ring)])
    return tile


def _crossed(tile: Figure) -> Figure:
    frame = Box(tile.width, tile.height, tile.height / 8, None, FALSE, tile.height / 11)
    in_frame = Figure(tile.width, tile.height, [(0, 0, tile), (0, 0, frame)])
    return _with_corner(in_frame, "\N{MULTIPLICATION SIGN}", FALSE)


def _with_corner(tile: Figure, sign: str, fill: str) -> Figure:
    side = 0.44 * tile.height
    corner = badge(Box(side, side, side / 2, fill, WHITE), sign, 0.85 * side, WHITE)
    parts = [(0, 0, tile), (tile.width - 0.8 * side, -0.35 * side, corner)]
    return Figure(tile.width, tile.height, parts)
