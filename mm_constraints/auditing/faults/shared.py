"""Faulty rules for Jotto's count of shared letters. docs/auditing.md says where each was seen."""

import numpy as np

from mm_constraints.auditing.faults.table import FaultTable, FaultyScorer, Numbers
from mm_constraints.auditing.pairs import Counts, Pairs, count
from mm_constraints.game.feedback import Shared
from mm_constraints.game.feedback.kind import MAX_REPLY_NUMBER
from mm_constraints.game.feedback.shared import HIT
from mm_constraints.game.rules import Rules

_HIT_NUMBER = MAX_REPLY_NUMBER + 1


def _or_hit(pairs: Pairs, shared: Counts) -> Numbers:
    return np.where(pairs.is_hit, _HIT_NUMBER, shared).astype(np.int64)


def _true_count(pairs: Pairs) -> Numbers:
    """Return the true replies, with the full count in place of the hit."""
    return np.minimum(SharedFaults().truth(pairs), pairs.rules.pegs)


class SharedFaults(FaultTable[Shared]):
    scorers = (
        FaultyScorer(
            "guess-side",
            "each letter of the guess counts if the secret has it",
            lambda p: _or_hit(p, count(p.copies > 0)),
        ),
        FaultyScorer(
            "secret-side",
            "each letter of the secret counts if the guess has it",
            lambda p: _or_hit(p, count(p.is_guessed)),
        ),
        FaultyScorer(
            "distinct",
            "a shared letter counts once, however many copies both have",
            lambda p: _or_hit(p, count((p.copies > 0) & (p.earlier == 0))),
        ),
        FaultyScorer(
            "all-pairs",
            "every pair of equal letters counts",
            lambda p: _or_hit(p, count(p.copies)),
        ),
        FaultyScorer(
            "anagram-hit",
            "an anagram of the secret is announced as the win",
            lambda p: np.where(_true_count(p) == p.rules.pegs, _HIT_NUMBER, _true_count(p)),
        ),
        FaultyScorer(
            "no-hit",
            "the secret itself gets a count, and is not announced as the win",
            _true_count,
        ),
    )

    def number(self, reply: Shared) -> int:
        return _HIT_NUMBER if reply.shared == HIT else reply.shared

    def reply(self, number: int, rules: Rules) -> Shared:
        return Shared(HIT if number == _HIT_NUMBER else number)
