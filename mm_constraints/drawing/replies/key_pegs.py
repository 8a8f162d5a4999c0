"""Mastermind's replies, as key pegs in their holes."""

import math

from mm_constraints.drawing.figure import INK, WHITE, Disc, Figure, dot, label, row, titled
from mm_constraints.drawing.pieces import entry
from mm_constraints.drawing.replies.painter import Painter
from mm_constraints.game.hint import Hint

_MEANINGS = {"black": "right symbol, right place", "white": "right symbol, wrong place"}
_KEY_TO_CODE_PEG = 0.44
_MOST_TO_COUNT_BY_EYE = 10
_MOST_IN_ONE_LINE = 3
_HOLE = "#aeb6c6"


class KeyPegPainter(Painter):
    def reply(self, hint: Hint, size: float) -> Figure:
        """Draw key pegs. Write numbers instead if a count is unknown, impossible or large."""
        holes, size = self.rules.pegs, size * _KEY_TO_CODE_PEG
        counts = {color: getattr(hint, color) for color in self.rules.feedback.keys}
        numbers = {color: "?" if count is None else str(count) for color, count in counts.items()}
        keys = [_key(color, size) for color, count in counts.items() for _ in range(count or 0)]
        if None in counts.values() or not len(keys) <= holes <= _MOST_TO_COUNT_BY_EYE:
            pairs = ([label(n, 1.3 * size), dot(_key(color, size))] for color, n in numbers.items())
            drawn = row([row(pair, 2) for pair in pairs], size / 2)
        else:
            drawn = _in_holes(keys + [Disc(size / 6, _HOLE)] * (holes - len(keys)), 1.18 * size)
        return titled(drawn, ", ".join(f"{n} {color}" for color, n in numbers.items()))

    def legend(self) -> list[Figure]:
        colors = self.rules.feedback.keys
        return [entry(dot(_key(color, 8.5)), _MEANINGS[color]) for color in colors]


def _key(color: str, size: float) -> Disc:
    return Disc(size / 2, INK) if color == "black" else Disc(size / 2 - 0.5, WHITE, INK)


def _in_holes(discs: list[Disc], pitch: float) -> Figure:
    lines = 1 if len(discs) <= _MOST_IN_ONE_LINE else 2
    across = math.ceil(len(discs) / lines)
    parts = [
        ((hole % across + 0.5) * pitch, (hole // across + 0.5) * pitch, disc)
        for hole, disc in enumerate(discs)
    ]
    return Figure(across * pitch, lines * pitch, parts)
