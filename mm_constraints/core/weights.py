"""The volume bound, after Berlekamp: a state that weighs more than the capacity is lost.

A guess has at most B children that matter. A code that is not hit goes into at least F of them
with all its lies, and into at least P more with one less. So with e lies left it can be carried
along W(n, e) = sum over j <= e of C(n, j) P^j F^(n - j) runs of n replies: its *weight*. A winning
strategy ends each run with at most one code, so the weights sum to at most B^n, plus the weight of
the codes that are hit on the way. docs/proof-format.md has the proof.
"""

from functools import cache
from math import comb
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mm_constraints.core.state import cost_matrix
from mm_constraints.game.game import Game, Goal, may_lie

Floats = NDArray[np.float32]

MAX_QUESTIONS = 200

BOUND, CAPACITY, FOR_GUESSES, FOR_REPLIES = range(4)
"""The rows of `volume_tables(...)[questions]`. Each is indexed by lies left, plus one."""

_ROUNDING = 1e-3
"""The core sums a few thousand float32 terms at most. This margin is wider than their error."""
_TYPICAL_PAID = {FOR_GUESSES: 3.25, FOR_REPLIES: 6}
"""Real guesses split states far less evenly than B allows. Weights with these in place of P prove
nothing, but measured best for ranking guesses and replies."""


class Spread(NamedTuple):
    """B, F and P, and whether a hit takes a code out of the game."""

    branching: int
    free: int
    paid: int
    hits_end_game: bool = False


def spread_of(game: Game, true_replies: int) -> Spread:
    """Return how codes spread where no guess has more true replies that go on than this."""
    hits_end_game = game.goal is Goal.GUESS
    if game.lies_freely or not may_lie(game):
        return Spread(true_replies, 1, true_replies - 1, hits_end_game)
    # A lie need not be among the true replies, so every reply that goes on counts.
    costs = cost_matrix(game)[:-1] if hits_end_game else cost_matrix(game)
    free, paid = (int((costs == cost).sum(axis=1).min()) for cost in (0, 1))
    return Spread(len(game.replies), free, paid, hits_end_game)


@cache
def weight(spread: Spread, questions: int, lies: int) -> int:
    """Return W(questions, lies), which is 0 for a code that is dead."""
    return sum(
        comb(questions, told) * spread.paid**told * spread.free ** (questions - told)
        for told in range(min(lies, questions) + 1)
    )


@cache
def capacity(spread: Spread, questions: int, most_lies: int) -> int:
    """Return the most that a state can weigh and still be won."""
    if questions == 0:
        return 1
    hit = weight(spread, questions, most_lies) if spread.hits_end_game else 0
    return spread.branching * capacity(spread, questions - 1, most_lies) + hit


def volume_tables(spread: Spread, most_lies: int) -> Floats:
    """Return weights and capacities for every number of questions, scaled not to overflow."""
    tables = np.zeros((MAX_QUESTIONS, 4, most_lies + 2), np.float32)
    levels = range(most_lies + 1)
    for n, table in enumerate(tables):
        scale = spread.branching**n
        table[BOUND, 1:] = [weight(spread, n, lies) / scale for lies in levels]
        table[CAPACITY, 1:] = [capacity(spread, n, t) / scale * (1 + _ROUNDING) for t in levels]
        for use, typical in _TYPICAL_PAID.items():
            # P is 0 if some true reply cannot be falsified, but the lies about others still count.
            paid = min(typical, max(spread.paid, 1))
            estimates = np.cumsum([comb(n, j) * paid**j for j in levels], dtype=float)
            table[use, 1:] = estimates / estimates[-1]
    return tables
