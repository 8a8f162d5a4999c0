"""Faulty scoring rules for black and white pegs, and for black pegs alone."""

import numpy as np

from mm_constraints.auditing.faults.table import FaultTable, FaultyScorer, Numbers
from mm_constraints.auditing.pairs import Counts, Pairs, count
from mm_constraints.game.feedback import Reply
from mm_constraints.game.feedback.kind import MAX_REPLY_NUMBER
from mm_constraints.game.rules import Rules

_PER_BLACK = MAX_REPLY_NUMBER + 1


def _numbers(black: Counts, white: Counts) -> Numbers:
    return black.astype(np.int64) * _PER_BLACK + white


def _white(pairs: Pairs, white: Counts) -> Numbers:
    """Return replies with the true black count and this white count."""
    return _numbers(count(pairs.exact), white)


def _true_white(pairs: Pairs) -> Counts:
    return (BlackWhiteFaults().truth(pairs) % _PER_BLACK).astype(np.int16)


def _anchored(pairs: Pairs) -> Counts:
    """Count the guess pegs whose color is last in the guess where it is first in the secret."""
    is_last = ~(pairs.twins & pairs.before).any(axis=1)
    return count(count(pairs.twins & (pairs.at_first_copy & is_last)[:, None]))


_FIRST_AND_LAST = FaultyScorer(
    "first-and-last",
    "every guess peg whose color is in the secret counts: as black if that color's last position "
    "in the guess is its first in the secret, and otherwise as white",
    lambda p: _numbers(_anchored(p), count(p.copies > 0) - _anchored(p)),
)


class BlackWhiteFaults(FaultTable[Reply]):
    scorers = (
        FaultyScorer(
            "guess-side",
            "white counts each guess peg that is not black and whose color is in the secret, "
            "even if that color is used up",
            lambda p: _white(p, count(p.left & (p.copies > 0))),
        ),
        FaultyScorer(
            "secret-side",
            "white counts each secret peg that got no black and whose color is in the guess, "
            "even if that color is used up",
            lambda p: _white(p, count(p.left & p.is_guessed)),
        ),
        FaultyScorer(
            "one-pass",
            "pegs are matched in one pass, so a white can use up a later exact match",
            lambda p: _white(p, count(p.matched_in_one_pass())),
        ),
        FaultyScorer(
            "distinct-leftover",
            "white counts the colors that both codes share outside the exact matches, once each",
            lambda p: _white(p, count(p.misplaced & (p.earlier_leftovers == 0))),
        ),
        FaultyScorer(
            "distinct-anywhere",
            "white counts the guess colors outside the exact matches that are in the secret, "
            "once each",
            lambda p: _white(p, count(p.left & (p.earlier_leftovers == 0) & (p.copies > 0))),
        ),
        FaultyScorer(
            "all-pairs",
            "white counts every pair of equal colors in different positions",
            lambda p: _white(p, count(p.copies) - count(p.exact)),
        ),
        FaultyScorer(
            "total",
            "white counts the exact matches too",
            lambda p: _white(p, count(p.exact) + _true_white(p)),
        ),
        FaultyScorer(
            "swapped",
            "the black and the white count are exchanged",
            lambda p: _numbers(black=_true_white(p), white=count(p.exact)),
        ),
        _FIRST_AND_LAST,
    )

    def number(self, reply: Reply) -> int:
        return reply.black * _PER_BLACK + (reply.white or 0)

    def reply(self, number: int, rules: Rules) -> Reply:
        return Reply(*divmod(number, _PER_BLACK))


class BlackOnlyFaults(FaultTable[Reply]):
    """Only `first-and-last` applies, since it alone miscounts the exact matches."""

    scorers = (
        FaultyScorer(
            _FIRST_AND_LAST.name,
            _FIRST_AND_LAST.description,
            lambda p: _anchored(p).astype(np.int64),
        ),
    )

    def number(self, reply: Reply) -> int:
        return reply.black

    def reply(self, number: int, rules: Rules) -> Reply:
        return Reply(number, None)
