"""The words and the usual number of guesses for each kind of feedback."""

from typing import NamedTuple

from mm_constraints.game.feedback.black_only import BLACK_ONLY
from mm_constraints.game.feedback.black_white import BLACK_WHITE
from mm_constraints.game.feedback.shared import SHARED
from mm_constraints.game.feedback.tiles import TILES
from mm_constraints.game.hint import Hint
from mm_constraints.game.history import MAX_HINTS
from mm_constraints.game.lies import must_lie
from mm_constraints.game.rules import Rules


class Column(NamedTuple):
    """A column for one count of the reply, on paper. In `phrase`, `{}` stands for the count."""

    key: str
    heading: str
    short_heading: str
    phrase: str


class Wording(NamedTuple):
    """The texts for one kind of feedback. In them, `{noun}` stands for "digit", "letter" or such.

    Attributes:
        prompt: How to type a reply.
        in_play: How guesses are scored, for the terminal. worksheet.html has the text for paper.
        columns: The reply's columns on paper. Tiles have none, as they are drawn on the guess.
        attempts: The guesses that the game usually allows.
        shows_places: Whether replies depend on the order of the pegs. In Jotto they do not.
    """

    prompt: str
    in_play: tuple[str, ...]
    columns: tuple[Column, ...]
    attempts: int = 10
    shows_places: bool = True

    def reply_on_paper(self, hint: Hint) -> str:
        return " and ".join(c.phrase.format(getattr(hint, c.key)) for c in self.columns)


_DASH = "\N{EN DASH}"
_BLACK_RULE = "Black counts the {noun}s of a guess that are in the correct place."
_BLACK = Column(
    "black", f"Correct {{noun}} {_DASH} Correct Place", "Correct place", "{} in the correct place"
)
_WHITE = Column(
    "white", f"Correct {{noun}} {_DASH} Wrong Place", "Wrong place", "{} in the wrong place"
)
_WORDINGS: dict[str, Wording] = {
    BLACK_ONLY: Wording("black", (_BLACK_RULE,), (_BLACK,)),
    BLACK_WHITE: Wording(
        "black white",
        (_BLACK_RULE, "White counts those that are in the code, but in the wrong place."),
        (_BLACK, _WHITE),
    ),
    TILES: Wording(
        "G, Y or - for each tile",
        (
            "A tile is green (G) if its {noun} is in the correct place.",
            "It is yellow (Y) if the code has a spare one elsewhere, and gray (-) if not.",
        ),
        (),
        attempts=6,
    ),
    SHARED: Wording(
        "a number, or hit",
        ("A reply counts the {noun}s that a guess shares with the code, wherever they stand.",),
        (Column("shared", "{noun}s Shared", "Shared", "{} shared"),),
        attempts=20,
        shows_places=False,
    ),
}


def wording(rules: Rules) -> Wording:
    rules.require_pegs("a round, a puzzle or a worksheet")
    return _WORDINGS[rules.feedback]


def usual_attempts(rules: Rules) -> int:
    """Return the guesses that a round allows: half as many again if every reply is a lie."""
    if rules.reply_table is not None:  # No limit is usual.
        return MAX_HINTS
    attempts = _WORDINGS[rules.feedback].attempts
    return attempts * 3 // 2 if must_lie(rules.lie_model) else attempts
