"""The breakers that trust the replies. They plan for the codes of `Position.belief`."""

import math
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from mm_constraints.core.codes import Indices
from mm_constraints.core.hard import allowed_among
from mm_constraints.core.space import UNBEATEN, PartCosts, Split
from mm_constraints.core.state import listed_replies
from mm_constraints.strategies.names import StrategyName
from mm_constraints.strategies.numbered import NumberedGame
from mm_constraints.strategies.position import Position, digest

Choose = Callable[[Position], int]

_PAIRS_WORTH_A_SYMMETRY = 2**22
"""With fewer (guess, code) pairs than this, scoring them all is quicker than finding symmetries."""
_LOG_UNIT = 2**38
"""Logarithms are scaled by this. It is the most for which n log n still fits in 64 bits."""


def consistency(position: Position) -> int:
    return position.belief.codes[0]


def frequency(numbered: NumberedGame) -> Choose:
    """Play the code whose pegs are commonest: multiply, over its pegs, the codes with that peg."""
    logs = _whole_logs(len(numbered.space.secrets))

    def choose(position: Position) -> int:
        codes = position.belief.codes
        if len(codes) <= 2:
            return codes[0]
        products = [logs[np.bincount(peg)].take(peg) for peg in numbered.space.colors[codes].T]
        return codes[int(np.add.reduce(products).argmax())]

    return choose


def distinct_guesses(position: Position, codes: Indices) -> Indices:
    """Return the allowed guesses in order. In a large position, keep one of each symmetric set.

    A reordering of pegs and colors that leaves every earlier guess unchanged also leaves the
    position unchanged. To find those, each earlier guess gets its own mark, which a symmetry must
    preserve.
    """
    numbered = position.numbered
    guesses = allowed_among(numbered.space.guesses, position.allowed)
    if len(codes) * len(guesses) < _PAIRS_WORTH_A_SYMMETRY or position.rules.reply_table:
        return guesses
    played = sorted({hint.guess for hint in position.hints})
    if not all(map(position.rules.is_guess, played)):
        return guesses
    marks = np.arange(len(played), dtype=np.int16)
    distinct = numbered.space.distinct_guesses(numbered.space.numbers(played), marks)
    return allowed_among(distinct, position.allowed)


class OneStep:
    """Looks one guess ahead, and plays the guess whose parts have the lowest cost.

    `part_costs` gives the cost for each strategy. A tie goes to a code that fits, and then to the
    lowest guess. A part holds the codes that can give one reply without spending a lie. If every
    reply is false, as in Fibble, each code is in several parts.
    """

    def __init__(self, numbered: NumberedGame, name: StrategyName) -> None:
        self._numbered = numbered
        self._costs = part_costs(name, len(numbered.space.secrets) + 1)
        self._parts = listed_replies(numbered.costs.T == 0) if numbered.has_free_lies else None
        self._known: dict[tuple[bytes, bool], int] = {}

    def __call__(self, position: Position) -> int:
        belief = position.belief
        return self.best(position, belief.codes, among_them=belief.lies > 1)

    def best(self, position: Position, listed: list[int], *, among_them: bool = False) -> int:
        """Return the best guess for these sorted codes. With `among_them`, it is one of them."""
        if len(listed) <= 2:
            return listed[0]
        codes = np.array(listed, np.int32)
        allowed = b"" if position.allowed is None else position.allowed.tobytes()
        key = digest(codes.tobytes() + allowed), among_them
        if key not in self._known:
            self._known[key] = self._search(distinct_guesses(position, codes), codes, among_them)
        return self._known[key]

    def _search(self, guesses: Indices, codes: Indices, among_them: bool) -> int:
        fitting = codes
        if guesses is not self._numbered.space.guesses:
            fitting = codes[np.isin(codes, guesses, kind="table")]
        best = self._cheapest(fitting, codes, UNBEATEN, self._floor(len(codes) - 1))
        assert best is not None, "a code that fits splits itself off"
        floor = self._floor(len(codes))
        if among_them or best.cost <= floor or len(fitting) == len(guesses):
            return best.guess
        return (self._cheapest(guesses, codes, best.cost, floor) or best).guess

    def _floor(self, misses: int) -> int:
        """Return the cost of the most even split. The costs are convex, so no split costs less."""
        numbered = self._numbered
        parts = len(numbered.game.replies) if numbered.has_free_lies else numbered.space.hit
        if self._costs is None:
            return math.ceil(misses / parts)
        size, larger = divmod(misses, parts)
        return int((parts - larger) * self._costs[size] + larger * self._costs[size + 1])

    def _cheapest(self, guesses: Indices, codes: Indices, below: int, floor: int) -> Split | None:
        space, deadline = self._numbered.space, self._numbered.deadline
        return space.cheapest_split(
            guesses, codes, self._costs, deadline, below=below, floor=floor, parts=self._parts
        )


def part_costs(name: StrategyName, most: int) -> PartCosts | None:
    """Return the cost of a part of each size up to `most`, or None for Knuth's largest part.

    A part of one code costs nothing. Otherwise, in Fibble, a guess would be charged for putting one
    code in many parts.
    """
    sizes = np.arange(most + 1, dtype=np.int64)
    match name:
        case StrategyName.EXPECTED_SIZE:
            return sizes * (sizes - 1)
        case StrategyName.MOST_PARTS:
            return np.maximum(sizes - 1, 0)
        case StrategyName.ENTROPY:
            return sizes * _whole_logs(most)
        case _:
            return None


def _whole_logs(most: int) -> NDArray[np.int64]:
    """Return the logarithms of 0 (as 0), 1, 2 ... `most`, in units so small that they are whole.

    Only primes are rounded. So equal products have equal sums of logarithms, and a tie is a tie
    on every processor.
    """
    logs = np.zeros(most + 1, np.int64)
    for prime in (number for number in range(2, most + 1) if logs[number] == 0):
        power = prime
        while power <= most:
            logs[power::power] += round(math.log(prime) * _LOG_UNIT)
            power *= prime
    return logs
