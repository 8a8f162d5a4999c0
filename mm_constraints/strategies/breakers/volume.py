"""`volume`: the breaker that plans for lies by Berlekamp's volume bound.

A state's weight is the number of sequences of q replies that its codes can still give, lies
included. The breaker finds the least q for which the weight is within the number of sequences that
exist. It then weighs the state after each reply with q - 1, and plays the guess whose heaviest such
state weighs least. `core.weights` has the formulas.
"""

import itertools
from collections.abc import Iterator
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from mm_constraints.core.codes import Indices
from mm_constraints.core.state import State, listed_replies
from mm_constraints.core.weights import Spread, capacity, spread_of, weight
from mm_constraints.strategies.breakers.trusting import OneStep, distinct_guesses
from mm_constraints.strategies.names import StrategyName
from mm_constraints.strategies.numbered import NumberedGame
from mm_constraints.strategies.position import Position
from mm_constraints.support.deadline import Deadline
from mm_constraints.support.errors import require_count

MAX_LIES = 50
_SIZES_AT_ONCE = 2**17
"""Part sizes are counted in batches of this many, which about fill a processor's cache."""

Levels = dict[int, Indices]
"""The living codes, by the lies that they have left."""
Sizes = NDArray[np.integer]
"""`sizes[reply, guess]` counts the codes that give that reply. A winning reply has no row."""


class VolumeBreaker:
    """A tie goes to the living code with the most lies left, then to the lowest guess."""

    def __init__(self, numbered: NumberedGame) -> None:
        require_count("the lie budget of volume", numbered.game.lies, 0, MAX_LIES)
        self._numbered, self._replies = numbered, len(numbered.game.replies)
        self._spread = spread_of(numbered.game, self._replies)
        self._knuth = OneStep(numbered, StrategyName.KNUTH)

    def __call__(self, position: Position) -> int:
        codes, lies = position.state
        if len(codes) == 1 or not lies[0]:  # No lie is left, so all codes weigh the same.
            return self._knuth.best(position, sorted(codes.tolist()))
        levels = levels_of(position.state)
        guesses = distinct_guesses(position, codes)
        heaviest = self._heaviest_children(guesses, codes, levels)
        tied = guesses[heaviest == heaviest.min()]
        lives = np.zeros(len(self._numbered.space.guesses), np.int16)
        lives[codes] = lies + 1
        return int(tied[lives[tied].argmax()])

    def _heaviest_children(
        self, guesses: Indices, codes: Indices, levels: Levels
    ) -> NDArray[np.int64]:
        numbered, spread, replies = self._numbered, self._spread, self._replies
        questions = fewest_questions(spread, levels, numbered.deadline) - 1
        # Past 64 bits, NumPy falls back on Python's own integers.
        fits = len(codes) * weight(spread, questions, max(levels)) < 2**63
        kind = np.int64 if fits else object
        heaviest = []
        for some in numbered.deadline.watch(self._batches(guesses, codes)):
            children = np.zeros((replies, len(some)), kind)
            for left, level in levels.items():
                parts = numbered.space.histograms(some, level)[:replies]
                children += parts.astype(kind) * weight(spread, questions, left)
                if left:
                    liars = self._false_parts(parts)
                    children += liars.astype(kind) * weight(spread, questions, left - 1)
            heaviest.append(children.max(axis=0))
        return np.concatenate(heaviest)

    def _batches(self, guesses: Indices, codes: Indices) -> Iterator[Indices]:
        step = _SIZES_AT_ONCE // self._replies
        for some in self._numbered.space.in_calls(guesses, codes):
            yield from (some[start : start + step] for start in range(0, len(some), step))

    def _false_parts(self, true_parts: Sizes) -> Sizes:
        """Count the codes that may give each reply falsely, from those that give it truly."""
        if self._numbered.game.lies_freely:
            return np.asarray(true_parts.sum(axis=0) - true_parts)
        narrow = np.min_scalar_type(int(true_parts.sum(axis=0).max()))
        padded = np.zeros((self._replies + 1, true_parts.shape[1]), narrow)
        padded[:-1] = true_parts
        return np.asarray(padded[self._truths_behind].sum(axis=0, dtype=narrow))

    @cached_property
    def _truths_behind(self) -> NDArray[np.int16]:
        """A column for each reply: the true replies in whose place it can be told. -1 pads it."""
        return listed_replies(self._numbered.costs == 1).T


def levels_of(state: State) -> Levels:
    return {left: state.codes[state.lies == left] for left in set(state.lies.tolist())}


def fewest_questions(spread: Spread, levels: Levels, deadline: Deadline) -> int:
    """Return the fewest guesses that the volume bound allows for narrowing down to one code."""

    def holds(questions: int) -> bool:
        total = sum(len(codes) * weight(spread, questions, e) for e, codes in levels.items())
        return total <= capacity(spread, questions, max(levels))

    return next(filter(holds, deadline.watch(itertools.count(1))))
