"""Faulty rules for tiles. docs/auditing.md says where each was reported."""

import numpy as np

from mm_constraints.auditing.faults.table import FaultTable, FaultyScorer, Numbers
from mm_constraints.auditing.pairs import Pairs, count
from mm_constraints.core.codes import Mask
from mm_constraints.core.scoring import reply_at
from mm_constraints.game.feedback import AnyReply, Tiles
from mm_constraints.game.feedback.tiles import (
    GRAY,
    GREEN,
    SHADE_NAMES,
    SHADES,
    YELLOW,
    false_positions,
)
from mm_constraints.game.rules import Rules


def _tiles(green: Mask, yellow: Mask) -> Numbers:
    """Return replies that are green where `green` holds, else yellow where `yellow` holds."""
    digits = np.where(yellow, SHADES.index(YELLOW), SHADES.index(GRAY))
    digits = np.where(green, SHADES.index(GREEN), digits)
    return np.asarray(len(SHADES) ** np.arange(len(digits), dtype=np.int64)[::-1] @ digits)


def _from_the_right(pairs: Pairs) -> Numbers:
    later_leftovers = count(pairs.twins & pairs.before.swapaxes(0, 1) & pairs.left[:, None])
    return _tiles(pairs.exact, later_leftovers < pairs.leftover_copies)


def _green_repainted(pairs: Pairs) -> Numbers:
    yellow = pairs.earlier < pairs.leftover_copies
    return _tiles(pairs.exact & ~yellow, yellow)


class TileFaults(FaultTable[Tiles]):
    """Every row of tiles has an index among the game's replies, so that is its number."""

    scorers = (
        FaultyScorer(
            "guess-side",
            "a letter that is not green is yellow whenever the secret has it",
            lambda p: _tiles(p.exact, p.copies > 0),
        ),
        FaultyScorer(
            "yellows-uncounted",
            "a green uses up a copy of its letter, but a yellow does not",
            lambda p: _tiles(p.exact, p.misplaced),
        ),
        FaultyScorer(
            "greens-uncounted",
            "a yellow uses up a copy of its letter, but a green does not",
            lambda p: _tiles(p.exact, p.earlier_leftovers < p.copies),
        ),
        FaultyScorer(
            "one-pass",
            "tiles are marked in one pass, so a yellow can cross off a letter that is green later",
            lambda p: _tiles(p.exact, p.matched_in_one_pass()),
        ),
        FaultyScorer(
            "one-pass-tally",
            "tiles are marked in one pass, and are yellow while a tally of the copies lasts",
            lambda p: _tiles(p.exact, p.earlier < p.copies),
        ),
        FaultyScorer(
            "green-lost",
            "a letter in its place is gray if earlier tiles have used up its copies",
            lambda p: _tiles(p.exact & (p.earlier < p.copies), p.earlier < p.copies),
        ),
        FaultyScorer(
            "green-repainted",
            "the pass for yellows repaints a green if the secret has another copy of its letter",
            _green_repainted,
        ),
        FaultyScorer(
            "first-copy",
            "a letter is green only where it comes first in the secret, and yellow elsewhere",
            lambda p: _tiles(p.at_first_copy, p.copies > 0),
        ),
        FaultyScorer(
            "distinct-leftover",
            "a letter is yellow only once, however many copies the secret has",
            lambda p: _tiles(p.exact, p.misplaced & (p.earlier_leftovers == 0)),
        ),
        FaultyScorer(
            "from-the-right",
            "of two equal letters, the later one gets the yellow",
            _from_the_right,
        ),
        FaultyScorer(
            "exchanged",
            "the secret and the guess are swapped",
            lambda p: TileFaults().truth(p.exchanged),
        ),
    )

    def number(self, reply: Tiles) -> int:
        return int("".join(str(SHADES.index(tile)) for tile in reply.tiles), len(SHADES))

    def reply(self, number: int, rules: Rules) -> AnyReply:
        return reply_at(rules, number)

    def truth(self, pairs: Pairs) -> Numbers:
        return pairs.true_replies.astype(np.int64)

    def differences(self, given: Tiles, truth: Tiles) -> set[str]:
        wrong = false_positions(given.tiles, truth.tiles)
        shades = ((given.tiles[position - 1], truth.tiles[position - 1]) for position in wrong)
        return {f"tile {position} is wrong" for position in wrong} | {
            f"a tile is {SHADE_NAMES[shown]} that should be {SHADE_NAMES[due]}"
            for shown, due in shades
        }
