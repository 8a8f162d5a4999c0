"""Narrow the interval around a worst case, from both ends.

Two searches take turns, with ever more effort: a narrow one looks for a better strategy, and a
full one refutes the fewest guesses that are still open. A bound counts only once its evidence has
been written out, so a run can stop at any moment with a proof of both ends.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from math import inf

from mm_constraints.core.weights import MAX_QUESTIONS
from mm_constraints.game.game import final_guesses
from mm_constraints.game.proof import Proof
from mm_constraints.proving.endgames import EVERY_GUESS
from mm_constraints.proving.findings import LOST, Lost, Unsure, Won
from mm_constraints.proving.memory import Quota
from mm_constraints.proving.refutation_writer import RefutationWriter
from mm_constraints.proving.search import PausedError, Search
from mm_constraints.proving.strategy_writer import StrategyWriter

_FIRST_EFFORT = 4096
_FIRST_WIDTH = 3
_EFFORT_PER_CODE, _FACTOR_PER_LIE = 0.1, 12.0
"""The steps that finding a strategy takes for a code with no lie, and the factor for each lie."""
_FIRST_STRATEGY_SHARE, _BETTER_STRATEGY_SHARE = 32, 4
"""The narrowest search's effort for each step of the full one. A first strategy is urgent."""


class Narrowing:
    """`proof` is what is proven so far. `quota` is the bytes that its evidence may take."""

    _aim: int
    _width: int
    _give_up_at: float

    def __init__(self, search: Search, opening: int | None, quota: int) -> None:
        self._search, self._opening, self._quota = search, opening, quota
        states = search.states
        self._final_guesses = final_guesses(states.game)
        self._root, _ = states.standard(states.start)
        self._lost, self._won = -1, MAX_QUESTIONS
        self._sizes = {"strategy": 0, "refutation": 0}
        self._task = ""
        self._effort_of_a_strategy = _EFFORT_PER_CODE * (_FACTOR_PER_LIE**states.start.lies).sum()
        self._aim_at(0)
        self.proof = Proof(states.game, self._final_guesses, None, None, {})

    def __str__(self) -> str:
        lower, upper = self.proof.lower, self.proof.upper
        proven = f"At least {lower}" if upper is None else f"From {lower} to {upper}"
        return f"{proven} guesses. {self._task}: {self._search.effort:,} steps in all."

    def run(self) -> None:
        effort = _FIRST_EFFORT
        while self._lost + 1 < self._won:
            self._take_turn(self._seek_strategy, effort, self._strategy_share)
            self._take_turn(lambda: self._decide(self._lost + 1, EVERY_GUESS), effort, lambda: 1)
            effort *= 2
        if self._won == MAX_QUESTIONS:
            self.proof = replace(self.proof, remark="the search goes no deeper")

    def _take_turn(
        self, step: Callable[[], object], effort: int, share: Callable[[], float]
    ) -> None:
        began = self._search.effort
        with suppress(PausedError):
            while self._lost + 1 < self._won:
                self._search.pause_at = began + share() * effort
                step()

    def _strategy_share(self) -> float:
        """The wider the narrow search has had to go, the less it promises."""
        if self._won == MAX_QUESTIONS:
            return _FIRST_STRATEGY_SHARE * _FIRST_WIDTH / self._width
        return _BETTER_STRATEGY_SHARE * (_FIRST_WIDTH / self._width) ** 3

    def _seek_strategy(self) -> None:
        """Try the aim once. Failing is cheap, so widen for a while before aiming higher."""
        if not self._lost < self._aim < self._won:
            self._aim_at(self._lost + 1 if self._won == MAX_QUESTIONS else self._won - 1)
        is_stuck = self._width > _FIRST_WIDTH and self._search.effort > self._give_up_at
        if is_stuck and self._aim + 1 < self._won:
            self._aim_at(self._aim + 1)
        if not self._decide(self._aim, self._width):
            self._width = min(2 * self._width, EVERY_GUESS)

    def _aim_at(self, questions: int) -> None:
        self._aim, self._width = questions, _FIRST_WIDTH
        self._give_up_at = self._search.effort + self._effort_of_a_strategy

    def _decide(self, questions: int, width: int) -> bool:
        """Search the start, and say whether that settled this number of questions."""
        verb = "Deciding" if width == EVERY_GUESS else "Seeking a strategy of"
        self._task = f"{verb} {questions + self._final_guesses}"
        start = self._search.states.start
        if self._opening is None:
            finding = self._search.decide(self._root, questions, width)
        elif questions:
            finding = self._search.try_guess(start, self._opening, questions, width)
        else:
            is_hit = self._final_guesses > 0 and start.codes.tolist() == [self._opening]
            finding = Won(self._opening) if is_hit else LOST
        if isinstance(finding, Won):
            self._won = questions
            self._write_strategy(width)
        elif isinstance(finding, Lost):
            self._lost = questions
            self._write_refutation()
        return not isinstance(finding, Unsure)

    def _write_strategy(self, width: int) -> None:
        with self._writing("strategy") as quota:
            writer = StrategyWriter(self._search, quota, width)
            strategy, self._won = writer.write(self._opening, self._won)
            upper = self._won + self._final_guesses
            self.proof = replace(self.proof, upper=upper, strategy=strategy)

    def _write_refutation(self) -> None:
        with self._writing("refutation") as quota:
            writer = RefutationWriter(self._search, quota)
            refutation = dict(writer.write(self._lost)) if self._opening is None else None
            lower = self._lost + 1 + self._final_guesses
            self.proof = replace(self.proof, lower=lower, refutation=refutation)

    @contextmanager
    def _writing(self, part: str) -> Iterator[Quota]:
        """Yield what is left of the quota. Writing is never paused."""
        self._task = f"Writing the {part}"
        pause_at, self._search.pause_at = self._search.pause_at, inf
        try:
            yield (quota := Quota(self._quota - sum(self._sizes.values())))
            self._sizes[part] = quota.taken
        except MemoryError:
            remark = f"the {part} for a better bound does not fit in the memory allowed"
            self.proof = replace(self.proof, remark=remark)
        self._search.pause_at = pause_at
