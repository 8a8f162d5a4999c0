"""The breakers `optimal-worst` and `optimal-average`, which use the searches in `proving`."""

from functools import cached_property

import numpy as np

from mm_constraints.game.proof import Proof
from mm_constraints.game.rules import Code
from mm_constraints.game.strategy import Strategy
from mm_constraints.proving.average import AverageSearch
from mm_constraints.proving.worst_case import solve
from mm_constraints.strategies.breakers.trusting import OneStep
from mm_constraints.strategies.names import StrategyName
from mm_constraints.strategies.numbered import NumberedGame
from mm_constraints.strategies.position import Position
from mm_constraints.support.deadline import Deadline
from mm_constraints.support.errors import InputError, OutOfTimeError
from mm_constraints.support.phrases import counted
from mm_constraints.support.progress import silent
from mm_constraints.support.resources import Resources


def bound_worst_case(
    numbered: NumberedGame, deadline: Deadline, first: Code | None = None
) -> Proof:
    """Search on one core, so that the same game always gives the same strategy."""
    one_core = Resources(jobs=1)
    return solve(numbered.game, deadline, numbered.progress, first=first, resources=one_core)


def least_worst_case(numbered: NumberedGame, opening: int | None) -> Strategy:
    """Return a strategy that is proven to have the least worst case, or raise `OutOfTimeError`."""
    first = None if opening is None else numbered.code(opening)
    proof = bound_worst_case(numbered, numbered.deadline, first)
    if proof.strategy is None or proof.status != "optimal":
        raise OutOfTimeError
    return proof.strategy


class LeastAverage:
    """`optimal-average`: plays for the best average over the codes that it believes in.

    It plans the honest game once, from the given opening and within `max_guesses`. When a lie
    shows, it searches again for the codes that it then believes in, with no cap. Once it must
    assume two lies, it plays whichever of those codes has the least expected part size.
    """

    def __init__(self, start: Position, opening: int | None, max_guesses: int | None) -> None:
        self._start, numbered = start, start.numbered
        game = numbered.game
        if numbered.has_free_lies:
            raise InputError(
                f"{StrategyName.OPTIMAL_AVERAGE} plans for true replies, which the lie model "
                f"{game.rules.lie_model} does not give: choose another strategy"
            )
        self._one_step = OneStep(numbered, StrategyName.EXPECTED_SIZE)
        self._planned: dict[bytes, int] = {}
        if start.belief.lies <= 1:
            codes = np.array(start.belief.codes, np.int32)
            search = AverageSearch(
                numbered.space, codes, game, numbered.deadline, numbered.progress
            )
            if (plan := search.plan(opening, max_guesses)) is None:
                opens = "" if opening is None else f" that opens with {numbered.code(opening)}"
                cap = counted(max_guesses or 0, "guess")
                raise InputError(f"no strategy{opens} always wins within {cap} in {game}")
            self._planned = plan

    def __call__(self, position: Position) -> int:
        believed, lies, _ = position.belief
        if len(believed) == 1 or lies > 1:
            return self._one_step(position)
        codes = np.array(believed, np.int32)
        if codes.tobytes() in self._planned:
            return self._planned[codes.tobytes()]
        return self._recovery.best_guess(codes)

    @cached_property
    def _recovery(self) -> AverageSearch:
        numbered, codes = self._start.numbered, self._start.near_fits.codes
        return AverageSearch(numbered.space, codes, numbered.game, numbered.deadline, silent)
