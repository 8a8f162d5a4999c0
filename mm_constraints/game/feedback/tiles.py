"""Wordle's feedback: a green, yellow or gray tile for each position."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import replace

from mm_constraints.game.feedback.kind import Feedback
from mm_constraints.game.hint import Hint
from mm_constraints.game.reply import Tiles
from mm_constraints.support.errors import InputError, quoted

GRAY, YELLOW, GREEN, UNKNOWN = "-", "Y", "G", "?"
SHADES = (GRAY, YELLOW, GREEN)
"""A reply's index is its tiles read as a number in base 3, with these as the digits 0, 1, 2."""
SHADE_NAMES = {GRAY: "gray", YELLOW: "yellow", GREEN: "green", UNKNOWN: "unknown"}


class TileByTile(Feedback[Tiles]):
    """Exact matches are green. Then, from the left, a symbol is yellow while the secret has a copy
    of it that no other tile has claimed.

    >>> TILES.score("there", "eerie")
    Tiles(tiles='Y-Y-G')
    """

    keys = ("tiles",)
    ignores_order = False

    def score(self, secret: Sequence[str], guess: Sequence[str]) -> Tiles:
        pairs = list(zip(secret, guess, strict=True))
        unclaimed = [hidden for hidden, played in pairs if hidden != played]
        tiles = ""
        for hidden, played in pairs:
            if hidden == played:
                tiles += GREEN
            elif played in unclaimed:
                unclaimed.remove(played)
                tiles += YELLOW
            else:
                tiles += GRAY
        return Tiles(tiles)

    def replies(self, pegs: int) -> Iterator[Tiles]:
        return (Tiles("".join(tiles)) for tiles in itertools.product(SHADES, repeat=pegs))

    def reply_count(self, pegs: int) -> int:
        return int(len(SHADES) ** pegs)

    def hit(self, pegs: int) -> Tiles:
        return Tiles(GREEN * pegs)

    def near(self, reply: Tiles) -> Iterator[Tiles]:
        tiles = reply.tiles
        for position, shade in itertools.product(range(len(tiles)), SHADES):
            if shade != tiles[position]:
                yield Tiles(tiles[:position] + shade + tiles[position + 1 :])

    def announces_hit(self, hint: Hint, pegs: int) -> bool:
        return hint.tiles == GREEN * pegs

    def valid_hint(self, hint: Hint, pegs: int) -> Hint:
        tiles = UNKNOWN * pegs if hint.tiles is None else hint.tiles
        if not isinstance(tiles, str) or not {*SHADES, UNKNOWN}.issuperset(tiles.upper()):
            raise InputError(f"tiles must be written with G, Y, - and ?, not as {quoted(tiles)}")
        if len(tiles) != pegs:
            raise InputError(f"{quoted(tiles)} has {len(tiles)} tiles, not {pegs}")
        return replace(hint, tiles=tiles.upper())


TILES = TileByTile("tiles")


def false_positions(given: str, truth: str) -> tuple[int, ...]:
    """Return the positions, from 1, whose tile is known and is not the true one."""
    pairs = enumerate(zip(given, truth, strict=True), 1)
    return tuple(position for position, (shown, true) in pairs if shown not in (true, UNKNOWN))
