"""How each kind of feedback is drawn. No drawing code outside this folder looks inside a reply."""

from mm_constraints.drawing.replies.key_pegs import KeyPegPainter
from mm_constraints.drawing.replies.labels import LabelPainter
from mm_constraints.drawing.replies.painter import Painter
from mm_constraints.drawing.replies.shared import SharedPainter
from mm_constraints.drawing.replies.tiles import TilePainter
from mm_constraints.game.rules import Rules

_PAINTERS: dict[str, type[Painter]] = {
    "black-white": KeyPegPainter,
    "black-only": KeyPegPainter,
    "tiles": TilePainter,
    "shared": SharedPainter,
    "table": LabelPainter,
}


def painter_for(rules: Rules) -> Painter:
    return _PAINTERS[rules.feedback](rules)
