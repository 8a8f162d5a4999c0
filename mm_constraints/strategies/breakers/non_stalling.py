"""The breakers for games in which guessing a code that fits may teach nothing.

The other breakers rely on such a guess to rule out at least that code. This fails in a table game
that has no winning reply, and in a game where a false reply costs the maker nothing. There a
breaker could *stall*: repeat a guess for ever.

So these breakers play only guesses for which every reply either rules out a code or costs the maker
a lie. `game.separation` refuses any game that could leave no such guess.
"""

import numpy as np

from mm_constraints.core.codes import Indices
from mm_constraints.core.space import PartCosts
from mm_constraints.core.state import listed_replies
from mm_constraints.core.weights import spread_of, weight
from mm_constraints.strategies.breakers.volume import fewest_questions, levels_of
from mm_constraints.strategies.numbered import NumberedGame
from mm_constraints.strategies.position import Position


class NonStallingBreaker:
    """Each method chooses a guess. A tie goes to a living code, and then to the lowest guess."""

    def __init__(self, numbered: NumberedGame) -> None:
        self._numbered = numbered
        self._spread = spread_of(numbered.game, len(numbered.game.replies))
        self._free_replies = listed_replies(numbered.costs.T == 0)

    def by_parts(self, position: Position, costs: PartCosts | None) -> int:
        """Play the best split of the codes that need the fewest lies, or else use `by_volume`."""
        space, deadline = self._numbered.space, self._numbered.deadline
        guesses, codes = self._guesses(position), position.likeliest
        best = space.cheapest_split(
            guesses, codes, costs, deadline, floor=0, parts=self._free_replies
        )
        return self.by_volume(position) if best is None else best.guess

    def by_volume(self, position: Position) -> int:
        """Play the guess whose worst reply leaves the least weight, as `volume` does."""
        numbered, spread, levels = self._numbered, self._spread, levels_of(position.state)
        questions = max(0, fewest_questions(spread, levels, numbered.deadline) - 1)
        guesses, heaviest = self._guesses(position), []
        for some in numbered.deadline.watch(numbered.space.in_calls(guesses, position.state.codes)):
            children, unharmed = np.zeros((2, len(numbered.costs), len(some)))
            for left, level in levels.items():
                parts = numbered.space.histograms(some, level).astype(float)
                free, paid = ((numbered.costs == cost) @ parts for cost in (0, 1))
                children += free * float(weight(spread, questions, left))
                children += paid * float(weight(spread, questions, left - 1))
                unharmed += free
            stalls = unharmed.max(axis=0) == len(position.state.codes)
            heaviest.append(np.where(stalls, np.inf, children.max(axis=0)))
        return int(guesses[np.concatenate(heaviest).argmin()])

    def _guesses(self, position: Position) -> Indices:
        count, codes = position.rules.guess_count, position.state.codes
        return np.concatenate([codes[codes < count], self._numbered.space.guesses[:count]])
