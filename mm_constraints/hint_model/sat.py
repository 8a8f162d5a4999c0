"""The SAT engine: one incremental solver, which keeps its learned clauses between questions.

The solver is MiniSat. It was faster than Glucose on this encoding, and it can be stopped promptly,
because it checks its budget and its interrupt flag before every decision.
"""

import struct
from collections.abc import Callable
from typing import TypeVar

from pysat.formula import CNF
from pysat.solvers import Minisat22

from mm_constraints.game.history import History
from mm_constraints.game.rules import Code
from mm_constraints.hint_model.cnf import Cnf
from mm_constraints.hint_model.encoding import standalone_encoding
from mm_constraints.hint_model.formula import Literal
from mm_constraints.hint_model.model import Engine
from mm_constraints.hint_model.question import Question
from mm_constraints.hint_model.solver import SolverModel, StandaloneFormula
from mm_constraints.support.deadline import Deadline
from mm_constraints.support.errors import InputError, OutOfTimeError

T = TypeVar("T")

_COST_OF_A_PROPAGATION = 2e-7
"""In units of the allowance: MiniSat makes about five million in a second."""

_LARGEST_BUDGET = 2**31 - 1

_SHARE_OF_A_SLICE = 0.25
"""In a browser there are no threads, so nothing can interrupt the solver. It is therefore run in
slices, each sized to take this share of the time left. That leaves room for a slow machine.
"""


class SatModel(SolverModel):
    engine = Engine.SAT

    def __init__(self, history: History, deadline: Deadline) -> None:
        self._solver = Minisat22()
        self._cnf = Cnf(self._solver.add_clause, lambda: self.deadline.check())
        self._propagations = 0
        self._is_interrupted = False
        super().__init__(history, deadline, self._cnf)

    @staticmethod
    def standalone_formula(history: History) -> StandaloneFormula:
        formula = CNF()
        encoding = standalone_encoding(history, Cnf(formula.append))
        return StandaloneFormula(formula, len(formula.clauses), encoding, native=int)

    def add_user_constraints(self, formula: CNF, own_constraints: int) -> None:
        # This creates the counter of lies, as the standalone formula did before the user's clauses.
        self._encoding.assumptions(Question.within_budget(self.history))
        unnamed = set(range(1, self._cnf.variables + 1)) - self._encoding.named_variables()
        for clause in formula.clauses[own_constraints:]:
            if taken := unnamed.intersection(map(abs, clause)):
                raise InputError(
                    f"an added clause uses variable {min(taken)}, which is the model's own: "
                    "number new variables from formula.nv + 1"
                )
            self._cnf.variables = max([self._cnf.variables, *map(abs, clause)])
            self._cnf.require(clause)

    def _solve(self, assumptions: list[Literal]) -> Code | None:
        return self._in_thread(lambda: self._next(assumptions))

    def _enumerate(self, assumptions: list[Literal], take: Callable[[Code], bool]) -> bool:
        listing = self._cnf.variable()

        def block_each() -> bool:
            while (code := self._next([listing, *assumptions])) is not None:
                if not take(code):
                    return False
                self._cnf.require([-listing, *self._encoding.secret.differs_from(code)])
            return True

        try:
            return self._in_thread(block_each)
        finally:
            self._cnf.require([-listing])

    def _in_thread(self, work: Callable[[], T]) -> T:
        self._solver.clear_interrupt()
        self._is_interrupted = False
        deadline = self.deadline
        # PySAT reads a budget as a C long into 64 bits that it never clears. Where a long is
        # shorter, as on Windows, the solver may overrun the budget, so a deadline enforces it too.
        if struct.calcsize("l") < struct.calcsize("q"):
            deadline = deadline.within(max(0, self.allowance))
        return deadline.run(work, self._interrupt)

    def _interrupt(self) -> None:
        self._is_interrupted = True
        self._solver.interrupt()

    def _next(self, assumptions: list[Literal]) -> Code | None:
        while (satisfiable := self._solve_a_slice(assumptions)) is None:
            if self._is_interrupted:
                raise OutOfTimeError
        if not satisfiable:
            return None
        model = self._solver.get_model()
        return self._encoding.secret.read(lambda variable: model[variable - 1] > 0)

    def _solve_a_slice(self, assumptions: list[Literal]) -> bool | None:
        self.spend(0)
        work = min(self.allowance, _SHARE_OF_A_SLICE * self.deadline.remaining)
        self._solver.prop_budget(int(min(1 + work / _COST_OF_A_PROPAGATION, _LARGEST_BUDGET)))
        satisfiable: bool | None = self._solver.solve_limited(assumptions, expect_interrupt=True)
        before, self._propagations = self._propagations, self._solver.accum_stats()["propagations"]
        self.allowance -= _COST_OF_A_PROPAGATION * (self._propagations - before)
        return satisfiable
