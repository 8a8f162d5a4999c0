"""What the SAT and CP-SAT engines share. Both encode once, and ask through assumptions."""

from abc import abstractmethod
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple

from mm_constraints.game.history import History
from mm_constraints.game.rules import Code
from mm_constraints.hint_model.encoding import Encoding
from mm_constraints.hint_model.formula import Formula, Literal
from mm_constraints.hint_model.model import COST_OF_RESCORING_A_ROW, HintModel, Listing
from mm_constraints.hint_model.question import Question
from mm_constraints.support.deadline import Deadline
from mm_constraints.support.errors import OutOfTimeError


class StandaloneFormula(NamedTuple):
    """A formula that needs no assumptions, in a solver's own types.

    Attributes:
        constraints: How many constraints it has, before the user adds any.
        native: Turns a literal of the `encoding` into the solver's own type.
    """

    formula: Any
    constraints: int
    encoding: Encoding
    native: Callable[[Literal], Any]


class SolverModel(HintModel):
    def __init__(self, history: History, deadline: Deadline, formula: Formula) -> None:
        super().__init__(history, deadline)
        self._encoding = Encoding(history, formula, deadline)

    def codes(self, question: Question, limit: int | None = None) -> Listing:
        found: list[Code] = []

        def take(code: Code) -> bool:
            # One code past the limit is what shows that the list is not complete.
            if len(found) == limit:
                return False
            found.append(self._rescored(question, code))
            self.allowance -= COST_OF_RESCORING_A_ROW * len(question.rows)
            return self.allowance > 0

        complete = False
        with suppress(OutOfTimeError):
            self.spend(0)
            complete = self._enumerate(self._encoding.assumptions(question), take)
        return Listing(len(found), complete, tuple(sorted(found, key=self.history.rules.colors_of)))

    @staticmethod
    @abstractmethod
    def standalone_formula(history: History) -> StandaloneFormula: ...

    @abstractmethod
    def add_user_constraints(self, formula: Any, own_constraints: int) -> None:
        """Copy in what a user added to `standalone_formula`. Call this before any question."""

    def _find(self, question: Question) -> Code | None:
        return self._solve(self._encoding.assumptions(question))

    @abstractmethod
    def _solve(self, assumptions: list[Literal]) -> Code | None:
        """Return a solution's secret, or None if there is none, or raise `OutOfTimeError`."""

    @abstractmethod
    def _enumerate(self, assumptions: list[Literal], take: Callable[[Code], bool]) -> bool:
        """Pass each solution's secret to `take` until it returns False. Say if all were taken."""
