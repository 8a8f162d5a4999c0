"""Choosing the pairs that a scorer is tested on, and their order.

The systematic pairs come first. The rest are in random order, so a run that ends early has still
tested a fair sample.
"""

from dataclasses import dataclass

import numpy as np

from mm_constraints.auditing.pairs import PairList
from mm_constraints.auditing.samples import (
    as_keys,
    lone_symbol_pairs,
    pattern_pairs,
    sample_pairs,
    without_copies,
)
from mm_constraints.auditing.vectors import vector_pairs
from mm_constraints.game.rules import Rules
from mm_constraints.support.errors import require_count
from mm_constraints.support.phrases import counted

MAX_PAIRS = 30_000_000
"""The limit on `--max-pairs`. It allows all 25 million pairs of Bulls and Cows."""
EVERY_PAIR_UP_TO = 6_000_000
"""A game with up to this many pairs is tested in full by default. 4x7 has 5.8 million."""
SAMPLE = 200_000


@dataclass(frozen=True)
class PairPlan:
    """The pairs to test, in order. They are all legal and all different.

    Attributes:
        milestones: For each kind of coverage, in words, the number of pairs that completes it.
    """

    rules: Rules
    pairs: PairList
    milestones: dict[str, int]
    seed: int

    @property
    def needed(self) -> int:
        """How many pairs come before the random ones."""
        return max(self.milestones.values())

    def is_exhausted_by(self, checked: int) -> bool:
        return checked == self.rules.secret_count * self.rules.guess_count

    def tried(self, checked: int) -> tuple[str, ...]:
        """Describe what the first `checked` pairs cover."""
        if self.is_exhausted_by(checked):
            return ("every pair",)
        covered = tuple(words for words, count in self.milestones.items() if count <= checked)
        if checked <= self.needed:
            return covered
        return (
            *covered,
            f"a sample of {counted(checked - self.needed, 'pair')} (seed {self.seed})",
        )

    def pair_in_words(self, place: int) -> str:
        secret, guess = map(self.rules.spell, self.pairs[place])
        return f"secret {secret}, guess {guess}"


def plan_pairs(rules: Rules, max_pairs: int | None, seed: int) -> PairPlan:
    first = without_copies(np.concatenate([lone_symbol_pairs(rules), vector_pairs(rules)]))
    milestones = {"every symbol in every position": len(first)}
    if (patterns := pattern_pairs(rules)) is not None:
        first = without_copies(np.concatenate([first, patterns]))
        milestones["every pattern of equal symbols"] = len(first)
    if max_pairs is None:
        total = rules.secret_count * rules.guess_count
        max_pairs = total if total <= EVERY_PAIR_UP_TO else len(first) + SAMPLE
    require_count("the number of pairs", max_pairs, 1, MAX_PAIRS)
    chance = np.random.default_rng(require_count("the seed", seed, 0, 2**64))
    rest = sample_pairs(rules, max_pairs, chance)
    known, keys = np.sort(as_keys(first)), as_keys(rest)
    is_new = known[np.searchsorted(known, keys).clip(max=len(known) - 1)] != keys
    return PairPlan(rules, np.concatenate([first, rest[is_new]])[:max_pairs], milestones, seed)
