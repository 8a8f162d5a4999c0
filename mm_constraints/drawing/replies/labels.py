"""A table game's guesses and replies, as text in boxes."""

from mm_constraints.drawing.figure import INK, WHITE, Figure, titled
from mm_constraints.drawing.pieces import PATH, peg
from mm_constraints.drawing.replies.painter import Painter
from mm_constraints.game.hint import Code, Hint


class LabelPainter(Painter):
    def code(self, code: Code, size: float) -> Figure:
        return titled(peg(code, size, size / 3, PATH, WHITE), code)

    def reply(self, hint: Hint, size: float) -> Figure:
        return peg(hint.reply or "?", size, size / 6, INK, WHITE)
