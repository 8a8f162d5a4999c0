"""One row of a game: a guess and the reply that was given."""

from dataclasses import dataclass, fields
from fnmatch import fnmatchcase
from typing import Literal

from mm_constraints.game.reply import AnyReply

Code = str
"""A code's symbols run together, as in "1123", or joined by spaces if any is a longer name."""


@dataclass(frozen=True)
class Hint:
    """A guess with the reply that was given, which may be false or even impossible.

    The feedback decides which fields hold the reply: `black` and `white`, `tiles`, `shared`, or
    `reply` in a table game. A number that is not known is None, and an unknown tile is "?".

    >>> from mm_constraints import Reply
    >>> Hint("1122", black=1).agrees_with(Reply(1, 2))
    True
    """

    guess: Code
    black: int | None = None
    white: int | None = None
    tiles: str | None = None
    shared: int | Literal["hit"] | None = None
    reply: str | None = None

    def agrees_with(self, reply: AnyReply) -> bool:
        """Say whether this hint matches a reply, in all the parts that it states."""
        for key, value in zip(reply._fields, reply, strict=True):
            stated = getattr(self, key)
            if stated is None or stated == value:
                continue
            if not (key == "tiles" and fnmatchcase(str(value), stated)):
                return False
        return True


REPLY_KEYS = tuple(field.name for field in fields(Hint) if field.name != "guess")


def hint_of(guess: Code, reply: AnyReply) -> Hint:
    return Hint(guess, **reply._asdict())


def stated_keys(hint: Hint) -> tuple[str, ...]:
    """Name the fields of a hint's reply that are not None."""
    return tuple(key for key in REPLY_KEYS if getattr(hint, key) is not None)
