"""The numbers of the volume bound, exact at any size. docs/proof-format.md proves the bound."""

from collections import Counter
from functools import lru_cache
from itertools import accumulate
from math import comb
from typing import NamedTuple

import numpy as np

from mm_constraints.support.deadline import Deadline
from mm_constraints.verifying.codes import Codes, blocks
from mm_constraints.verifying.compiled import DEAD, Array, Pairing
from mm_constraints.verifying.costs import Costs
from mm_constraints.verifying.start import Start


class Volume(NamedTuple):
    """The constants of the volume bound for one game.

    Attributes:
        branching: B, the number of children among which a guess divides a state's weight.
        free: F, the fewest of those children in which a code keeps all its lies.
        paid: P, the fewest in which it has one lie less.
        hit_ends: Whether a guess also takes away the code that it hits.
    """

    branching: int
    free: int
    paid: int
    hit_ends: bool


def volume_of(
    costs: Costs, codes: Codes, start: Start, openings: Array, deadline: Deadline
) -> Volume:
    """Work out the constants. `openings` must hold a first guess from each orbit."""
    hit_ends = costs.hit is not None
    if costs.only_parts_matter:
        living, branching = np.flatnonzero(start.lies != DEAD), 1
        for guesses in deadline.watch(blocks(openings, max(len(living), costs.going_on))):
            truths = codes.replies(guesses, living, Pairing.ROW_PER_GUESS)
            is_given = np.zeros((len(guesses), len(costs.cheaper)), np.bool_)
            for given, row in zip(is_given, truths, strict=True):
                given[row] = True
            branching = max(branching, int(is_given[:, : costs.going_on].sum(axis=1).max()))
            if branching == costs.going_on:
                break
        return Volume(branching, 1, branching - 1, hit_ends)
    counts = [Counter(costs.choices(truth, 1).values()) for truth in costs.misses]
    free, paid = (min(count[cost] for count in counts) for cost in (0, 1))
    return Volume(costs.going_on, free, paid, hit_ends)


@lru_cache(256)
def weights(questions: int, top: int, free: int, paid: int) -> tuple[int, ...]:
    """Return W(questions, e) for each e from 0 to `top`."""
    terms = (
        comb(questions, j) * paid**j * free ** (questions - j) if j <= questions else 0
        for j in range(top + 1)
    )
    return tuple(accumulate(terms))


@lru_cache(256)
def capacity(volume: Volume, questions: int, top: int) -> int:
    """Return K(questions, top)."""
    branching, free, paid, hit_ends = volume
    total = weight = 1
    for n in range(questions):
        # Pascal's rule gives W(n + 1, top) from W(n, top) and the last term of its sum.
        last_term = comb(n, top) * paid**top * free ** (n - top) if top <= n else 0
        weight = free * weight + paid * (weight - last_term)
        total = branching * total + (weight if hit_ends else 0)
    return total


def is_outweighed(volume: Volume, costs: Costs, lies: Array, truths: Array, questions: int) -> bool:
    """Say whether some child of a guess fails the bound, given each living code's lies and reply.

    This is for numbers that are too great for the compiled checker's 64 bits.
    """
    top = int(lies.max())
    weight, children = weights(questions - 1, top, volume.free, volume.paid), Counter[int]()
    for (truth, left), count in Counter(zip(truths.tolist(), lies.tolist(), strict=True)).items():
        for reply, cost in costs.choices(truth, left).items():
            children[reply] += count * weight[left - cost]
    return max(children.values(), default=0) > capacity(volume, questions - 1, top)
