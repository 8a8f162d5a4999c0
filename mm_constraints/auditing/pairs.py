"""Comparing many secrets and guesses at once, peg by peg. The faulty rules are built on this.

*Leftover* pegs are those that are not exact matches. The last axis of each comparison runs over the
pairs.
"""

from collections.abc import Iterator
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from mm_constraints.core.codes import Colors, Mask, Replies
from mm_constraints.core.scoring import Batch, score
from mm_constraints.game.rules import Rules

Counts = NDArray[np.int16]
PairList = NDArray[np.uint8]
"""An array of colors, indexed by pair, by side (0 for the secret, 1 for the guess) and by peg."""

_COMPARISONS_PER_STEP = 2**20
"""Pairs are scored in steps of this many comparisons, to keep the arrays small."""


class Pairs:
    """Secrets and guesses, with one code in each row. A single guess is paired with every secret.

    Attributes:
        exact: For each peg, whether it is an exact match.
        left: For each peg, whether it is a leftover.
    """

    def __init__(self, rules: Rules, secrets: Colors, guesses: Colors) -> None:
        self.rules, self.secrets, self.guesses = rules, secrets, guesses
        self._hidden, self._played = Batch(secrets), Batch(guesses)
        self.exact: Mask = self._hidden.pegs == self._played.pegs
        self.left: Mask = ~self.exact

    @cached_property
    def true_replies(self) -> Replies:
        return score(self.rules, self._hidden, self._played)

    @cached_property
    def exchanged(self) -> "Pairs":
        """The same pairs, with the secret and the guess swapped."""
        return Pairs(self.rules, self.guesses, self.secrets)

    @cached_property
    def is_hit(self) -> Mask:
        return np.asarray(self.exact.all(axis=0))

    @cached_property
    def is_guessed(self) -> Mask:
        """For each secret peg, whether its color is anywhere in the guess."""
        return np.asarray(self.same.any(axis=1))

    @cached_property
    def same(self) -> Mask:
        """`same[i, j]` says that secret peg i has the color of guess peg j."""
        return np.asarray(self._hidden.pegs[:, None] == self._played.pegs[None, :])

    @cached_property
    def twins(self) -> Mask:
        """`twins[i, j]` says that guess pegs i and j have the same color."""
        return np.asarray(self._played.pegs[:, None] == self._played.pegs[None, :])

    @cached_property
    def before(self) -> Mask:
        """`before[i, j]` says that i < j."""
        return np.tri(self.rules.pegs, k=-1, dtype=np.bool_).T[:, :, None]

    @cached_property
    def copies(self) -> Counts:
        """For each guess peg, how many secret pegs have its color."""
        return count(self.same)

    @cached_property
    def leftover_copies(self) -> Counts:
        """For each guess peg, how many leftover secret pegs have its color."""
        return count(self.same & self.left[:, None])

    @cached_property
    def misplaced(self) -> Mask:
        """For each guess peg, whether it is a leftover with the color of a leftover secret peg."""
        return self.left & (self.leftover_copies > 0)

    @cached_property
    def earlier(self) -> Counts:
        """For each guess peg, how many earlier guess pegs have its color."""
        return count(self.twins & self.before)

    @cached_property
    def earlier_leftovers(self) -> Counts:
        """For each guess peg, how many earlier leftover guess pegs have its color."""
        return count(self.twins & self.before & self.left[:, None])

    @cached_property
    def at_first_copy(self) -> Mask:
        """For each guess peg, whether it is at the first position of its color in the secret."""
        return np.asarray(self.exact & ~(self.same & self.before).any(axis=0))

    def matched_in_one_pass(self) -> Mask:
        """For each guess peg, whether a single pass from the left would call it misplaced.

        In that pass, each leftover uses up the first unused secret peg of its color.
        """
        free = np.ones_like(self.left)
        looking = self.left.copy()
        for peg, left in enumerate(self.left):
            free[peg] &= left
            for place, is_free in enumerate(free):
                taken = looking[peg] & is_free & self.same[place, peg]
                is_free &= ~taken
                looking[peg] &= ~taken
        return self.left & ~looking


def compare(rules: Rules, pairs: PairList) -> Pairs:
    return Pairs(rules, pairs[:, 0], pairs[:, 1])


def simplest_first(pairs: PairList) -> NDArray[np.intp]:
    """Return the order that puts pairs with fewer colors first, then those with earlier symbols."""
    pegs = pairs.reshape(len(pairs), 2 * pairs.shape[-1])
    variety = np.count_nonzero(np.diff(np.sort(pegs)), axis=1).astype(np.uint8)
    return np.lexsort([*pegs.T[::-1], pegs.max(axis=1), variety])


def count(values: Mask | Counts) -> Counts:
    """Add up over the pegs."""
    return np.asarray(values.sum(axis=0, dtype=np.int16))


def steps(rules: Rules, pair_count: int) -> Iterator[slice]:
    """Yield slices of a list of pairs, each small enough to be scored at once."""
    size = _COMPARISONS_PER_STEP // rules.pegs**2
    return (slice(start, start + size) for start in range(0, pair_count, size))
