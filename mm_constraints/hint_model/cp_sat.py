"""The CP-SAT engine. It uses the same encoding as SAT, with linear constraints for the sums."""

from collections.abc import Callable, Sequence
from typing import Any

from ortools.sat.python import cp_model

from mm_constraints.game.history import History
from mm_constraints.game.rules import Code
from mm_constraints.hint_model.encoding import standalone_encoding
from mm_constraints.hint_model.formula import TRUE, Literal
from mm_constraints.hint_model.model import Engine
from mm_constraints.hint_model.question import Question
from mm_constraints.hint_model.solver import SolverModel, StandaloneFormula
from mm_constraints.support.deadline import Deadline
from mm_constraints.support.errors import InputError, OutOfTimeError

# In units of the allowance. CP-SAT loads the model anew for each question, and then counts its own
# work in "deterministic seconds".
_COST_OF_LOADING_A_CONSTRAINT = 1e-6
_COST_OF_A_SOLVER_SECOND = 1.5


class LinearFormula:
    """A `Formula` that builds a CP-SAT model. `booleans` maps each literal to CP-SAT's own."""

    def __init__(self) -> None:
        self.model = cp_model.CpModel()
        self.booleans: dict[Literal, Any] = {}
        self.variable()
        self.require([TRUE])

    def variable(self) -> Literal:
        number = len(self.booleans) // 2 + 1
        boolean = self.model.new_bool_var("")
        self.booleans[number], self.booleans[-number] = boolean, ~boolean
        return number

    def require(self, clause: Sequence[Literal]) -> None:
        self.model.add_bool_or(self.all_of(clause))

    def require_one(self, literals: Sequence[Literal]) -> None:
        self.model.add_exactly_one(self.all_of(literals))

    def require_total(self, numbers: Sequence[Sequence[Literal]], total: int) -> None:
        self.model.add(self._sum([digit for number in numbers for digit in number]) == total)

    def unary(self, literals: Sequence[Literal], top: int) -> list[Literal]:
        count = self.model.new_int_var(0, len(literals), "")
        self.model.add(count == self._sum(literals))
        return [self._define(count >= k, count < k) for k in range(1, top + 1)]

    def equals(self, literals: Sequence[Literal], count: int) -> list[Literal]:
        total = self._sum(literals)
        return [
            self._define(total >= count, total < count),
            self._define(total <= count, total > count),
        ]

    def all_of(self, literals: Sequence[Literal]) -> list[Any]:
        return [self.booleans[literal] for literal in literals]

    def _sum(self, literals: Sequence[Literal]) -> Any:
        return cp_model.LinearExpr.sum(self.all_of(literals))

    def _define(self, constraint: Any, negation: Any) -> Literal:
        literal = self.variable()
        self.model.add(constraint).only_enforce_if(self.booleans[literal])
        self.model.add(negation).only_enforce_if(self.booleans[-literal])
        return literal


class _Collector(cp_model.CpSolverSolutionCallback):  # type: ignore[misc]
    """Passes each solution's code to `take`, until that returns False or a code is repeated."""

    def __init__(self, read: Callable[[Any], Code], take: Callable[[Code], bool]) -> None:
        super().__init__()
        self._read, self._take = read, take
        self.seen: set[Code] = set()
        self.wants_more, self.saw_a_repeat = True, False

    def on_solution_callback(self) -> None:
        if self.wants_more:
            code = self._read(self)
            self.saw_a_repeat = code in self.seen
            self.wants_more = not self.saw_a_repeat and self._take(code)
            self.seen.add(code)
        if not self.wants_more:
            self.stop_search()


class CpSatModel(SolverModel):
    engine = Engine.CP_SAT

    def __init__(self, history: History, deadline: Deadline) -> None:
        self._formula = LinearFormula()
        super().__init__(history, deadline, self._formula)

    @staticmethod
    def standalone_formula(history: History) -> StandaloneFormula:
        formula = LinearFormula()
        encoding = standalone_encoding(history, formula)
        constraints = len(formula.model.proto.constraints)
        return StandaloneFormula(formula.model, constraints, encoding, formula.booleans.__getitem__)

    def add_user_constraints(self, formula: cp_model.CpModel, own_constraints: int) -> None:
        if fault := formula.validate():
            raise InputError(f"CP-SAT rejects the added constraints: {fault}")
        # The last of the formula's own constraints fix the rows and the budget, so they go.
        fixed = self._encoding.assumptions(Question.within_budget(self.history))
        model = self._formula.model
        model.proto.copy_from(formula.proto)
        model.clear_objective()
        for index in range(own_constraints - len(fixed), own_constraints):
            model.proto.constraints[index].clear_bool_or()

    def _solve(self, assumptions: list[Literal]) -> Code | None:
        solver = cp_model.CpSolver()
        status = self._run(solver, assumptions)
        if status == cp_model.UNKNOWN:
            raise OutOfTimeError
        return None if status == cp_model.INFEASIBLE else self._read(solver)

    def _enumerate(self, assumptions: list[Literal], take: Callable[[Code], bool]) -> bool:
        """Have CP-SAT enumerate its solutions.

        Variables that a user added can give one code many solutions. So when a code comes up a
        second time, all the codes seen so far are excluded, and the search starts again.
        """
        listing = self._formula.variable()
        try:
            while True:
                solver, collector = cp_model.CpSolver(), _Collector(self._read, take)
                solver.parameters.enumerate_all_solutions = True
                status = self._run(solver, [listing, *assumptions], collector)
                if not collector.saw_a_repeat:
                    return collector.wants_more and status in (
                        cp_model.OPTIMAL,
                        cp_model.INFEASIBLE,
                    )
                for code in sorted(collector.seen):
                    self._formula.require([-listing, *self._encoding.secret.differs_from(code)])
        finally:
            self._formula.require([-listing])

    def _run(self, solver: Any, assumptions: list[Literal], callback: Any = None) -> Any:
        model = self._formula.model
        model.clear_assumptions()
        model.add_assumptions(self._formula.all_of(assumptions))
        self.spend(_COST_OF_LOADING_A_CONSTRAINT * len(model.proto.constraints))
        # With several workers, enumeration silently loses solutions.
        solver.parameters.num_workers = 1
        solver.parameters.catch_sigint_signal = False
        solver.parameters.max_deterministic_time = self.allowance / _COST_OF_A_SOLVER_SECOND
        # A report asks many short questions, for which this preprocessing does not pay.
        solver.parameters.cp_model_presolve = False
        solver.parameters.cp_model_probing_level = 0
        solver.parameters.symmetry_level = 0
        solver.parameters.linearization_level = 0
        solver.parameters.use_sat_inprocessing = False
        status = self.deadline.run(lambda: solver.solve(model, callback), solver.stop_search)
        if status == cp_model.MODEL_INVALID:
            raise RuntimeError(f"CP-SAT rejects the hint model: {model.validate()}")
        self.allowance -= _COST_OF_A_SOLVER_SECOND * solver.deterministic_time
        return status

    def _read(self, solution: Any) -> Code:
        booleans, secret = self._formula.booleans, self._encoding.secret
        return secret.read(lambda variable: solution.boolean_value(booleans[variable]))
