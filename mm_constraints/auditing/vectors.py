"""Choosing test vectors: a few pairs that tell the scoring rules apart and use every symbol."""

import itertools

import numpy as np
from numpy.typing import NDArray

from mm_constraints.auditing.faults import fault_table
from mm_constraints.auditing.pairs import PairList, Pairs, compare, simplest_first
from mm_constraints.auditing.results import Vector, Vectors
from mm_constraints.auditing.samples import related_pairs, sample_pairs
from mm_constraints.core.codes import Mask
from mm_constraints.game.lexicons import Tier, within_lexicon
from mm_constraints.game.rules import Rules

_COMPARISONS = 2**19
"""Sets the size of the sample that vectors are chosen from. A pair takes pegs² comparisons."""
_FEWEST_CANDIDATES = 2000
"""Enough for each of 64 symbols to stand in each position some 30 times."""


def telling_vectors(rules: Rules) -> Vectors:
    """Return the vectors of `vector_pairs`. With a lexicon, they are made of its likely words."""
    chosen = vector_pairs(within_lexicon(rules, Tier.LIKELY))
    table, pairs = fault_table(rules), compare(rules, chosen)
    differs = {s.name: s.score(pairs) != table.truth(pairs) for s in table.scorers}
    vectors = []
    for place, pair in enumerate(chosen):
        secret, guess = map(rules.spell, pair)
        catches = tuple(name for name in differs if differs[name][place])
        vectors.append(Vector(secret, guess, rules.score(secret, guess), catches))
    uncaught = tuple(name for name in differs if not differs[name].any())
    return Vectors(rules, tuple(vectors), uncaught)


def vector_pairs(rules: Rules) -> PairList:
    """Choose legal pairs greedily from a fixed sample, as far as it allows, so that:

    - every two scoring rules, true or faulty, differ on one of them;
    - each symbol is, in each position, an exact match, and misplaced in a secret and in a guess;
    - one is a hit.
    """
    chance = np.random.default_rng(0)
    sample = sample_pairs(rules, max(_COMPARISONS // rules.pegs**2, _FEWEST_CANDIDATES), chance)
    candidates = np.concatenate([sample, related_pairs(rules, sample, chance)])
    candidates = candidates[simplest_first(candidates)]
    pairs = compare(rules, candidates)
    return candidates[_covering(pairs, _telling_apart(pairs))]


def _telling_apart(pairs: Pairs) -> list[int]:
    """Choose pairs greedily, until they separate every two rules that the sample separates."""
    table = fault_table(pairs.rules)
    replies = [table.truth(pairs), *(scorer.score(pairs) for scorer in table.scorers)]
    untold = np.array([a != b for a, b in itertools.combinations(replies, 2)])
    chosen = []
    while untold.any():
        chosen.append(int(untold.sum(axis=0).argmax()))
        untold = untold[~untold[:, chosen[-1]]]
    return chosen


def _covering(pairs: Pairs, chosen: list[int]) -> list[int]:
    """Add pairs until each symbol has had each role in each position.

    Hits are used only for what no other pair covers, since scorers often handle them separately.
    """
    is_hit = pairs.is_hit
    roles, fills = _roles(pairs)
    is_unfilled = np.ones(roles.max() + 1, np.bool_)
    is_unfilled[roles[chosen][fills[chosen]]] = False
    added = []
    for useful in (np.flatnonzero(~is_hit), np.flatnonzero(is_hit)):
        while (gains := (is_unfilled[roles[useful]] & fills[useful]).sum(axis=1)).any():
            added.append(best := int(useful[gains.argmax()]))
            is_unfilled[roles[best][fills[best]]] = False
            useful = useful[gains > 0]
    if not is_hit[chosen + added].any():
        added.append(int(np.flatnonzero(is_hit)[-1]))
    return chosen + added


def _roles(pairs: Pairs) -> tuple[NDArray[np.int16], Mask]:
    """Number each (role, position, symbol), and say which of those each pair covers."""
    anyhow = np.ones_like(pairs.exact)
    kinds = [
        (pairs.secrets, anyhow),
        (pairs.guesses, anyhow),
        (pairs.secrets, pairs.exact),
        (pairs.secrets, pairs.exchanged.misplaced),
        (pairs.guesses, pairs.misplaced),
    ]
    colors = np.hstack([codes for codes, _ in kinds])
    slots = np.arange(colors.shape[1], dtype=np.int16)
    return slots * pairs.rules.colors + colors, np.hstack([fills.T for _, fills in kinds])
