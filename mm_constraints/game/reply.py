"""The replies to a guess, one type for each family of games."""

from typing import Literal, NamedTuple


class Reply(NamedTuple):
    """The answer to a guess. `white` is None under black-only feedback."""

    black: int
    white: int | None

    def __str__(self) -> str:
        return str(self.black) if self.white is None else f"{self.black},{self.white}"


class Tiles(NamedTuple):
    """The answer to a guess in Wordle: `G` for green, `Y` for yellow and `-` for gray."""

    tiles: str

    def __str__(self) -> str:
        return self.tiles


class Shared(NamedTuple):
    """The answer to a guess in Jotto. An anagram gets the full count, and not "hit"."""

    shared: int | Literal["hit"]

    def __str__(self) -> str:
        return str(self.shared)


class Label(NamedTuple):
    """The answer to a guess in a table game."""

    reply: str

    def __str__(self) -> str:
        return self.reply


AnyReply = Reply | Tiles | Shared | Label
"""A reply's fields have the same names in `Hint` and in JSON. `str` gives its name in a proof."""
