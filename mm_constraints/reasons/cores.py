"""A SAT solver that says what follows from some rows and facts, and which of them are needed.

A *core* is a subset of the rows or facts that is still enough for the proof.

Most questions are answered without the solver. Every code that it has found is remembered, and a
code that meets the premises but not a fact shows that the fact does not follow. Sets of these codes
are stored as bit masks, with one bit for each code.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from pysat.solvers import Minisat22

from mm_constraints.game.history import History, row_cost
from mm_constraints.game.rules import Code
from mm_constraints.hint_model.cnf import Cnf
from mm_constraints.hint_model.encoding import Encoding
from mm_constraints.hint_model.formula import TRUE, Literal, all_of
from mm_constraints.hint_model.question import Question, Rows
from mm_constraints.reasons.facts import (
    CONTRADICTION,
    Copies,
    Fact,
    Lie,
    Placed,
    facts_of,
    opposite,
)
from mm_constraints.support.deadline import Deadline

T = TypeVar("T")

_CONFLICTS_AT_A_TIME = 2000
"""The solver returns after this many conflicts, so that it can be stopped without a thread."""
_WORK_OF_THOSE_CONFLICTS = 5000
_VARIABLES_TO_A_UNIT_OF_WORK = 60


class Cores:
    """An incremental SAT solver for a history. It reports its work to `spend`, which may raise."""

    def __init__(self, history: History, deadline: Deadline, spend: Callable[[int], None]) -> None:
        self._history, self._spend = history, spend
        self._solver = Minisat22()
        self._cnf = Cnf(self._solver.add_clause, deadline.check)
        self._encoding = Encoding(history, self._cnf, deadline)
        self._literals: dict[Fact, Literal] = {CONTRADICTION: -TRUE, opposite(CONTRADICTION): TRUE}
        self._seen = 0
        self._having: dict[Fact, int] = defaultdict(int)
        self._costing_a_lie: dict[int, int] = defaultdict(int)
        self._forbidding: dict[int, int] = defaultdict(int)

    def fits(self, facts: Sequence[Fact], rows: Rows) -> bool:
        """Say whether some code has these facts, and fits these rows within the budget."""
        self._spend(1 + len(rows))
        return bool(self._seen_to_fit(facts, rows) or self._solve(self._assumptions(facts, rows)))

    def consequences(self, facts: Sequence[Fact], rows: Rows, among: Iterable[Fact]) -> list[Fact]:
        """Return the facts of `among` that follow, or only the contradiction if no code fits."""
        if not self.fits(facts, rows):
            return [CONTRADICTION]
        fitting, assumptions = self._seen_to_fit(facts, rows), self._assumptions(facts, rows)
        found = []
        for fact in among:
            having = self._having[fact if fact.holds else opposite(fact)]
            if fitting & (~having if fact.holds else having):
                continue
            if self._solve([*assumptions, -self._literal(fact)]) is None:
                found.append(fact)
            else:
                fitting |= 1 << (self._seen - 1)
        return found

    def fewest_facts(self, facts: Sequence[Fact], rows: Rows, shown: Sequence[Fact]) -> list[Fact]:
        """Return a minimal subset of the facts that proves `shown`. Earlier facts are preferred."""
        denial = -all_of(self._cnf, [self._literal(fact) for fact in shown])
        return _shrunk(facts, lambda few: not self._solve([*self._assumptions(few, rows), denial]))

    def fewest_rows(self, facts: Sequence[Fact], rows: Rows, shown: Sequence[Fact]) -> Rows:
        """Return a minimal subset of the rows that proves `shown`. Earlier rows are preferred."""
        denial = -all_of(self._cnf, [self._literal(fact) for fact in shown])

        def is_enough(few: list[int]) -> bool:
            return not self._solve([*self._assumptions(facts, frozenset(few)), denial])

        return frozenset(_shrunk(sorted(rows), is_enough))

    def codes(self, facts: Sequence[Fact], rows: Rows, most: int) -> list[Code] | None:
        """List the codes that fit, or return None if there are more than `most`."""
        assumptions, found = self._assumptions(facts, rows), list[Code]()
        while code := self._solve(assumptions):
            if len(found) == most:
                return None
            found.append(code)
            assumptions.append(-all_of(self._cnf, self._encoding.secret.matches(code)))
        return sorted(found, key=self._history.rules.colors_of)

    def _assumptions(self, facts: Sequence[Fact], rows: Rows) -> list[Literal]:
        question = Question(_counted(facts, rows), self._history.lies)
        return [*self._encoding.assumptions(question), *map(self._literal, _relevant(facts, rows))]

    def _seen_to_fit(self, facts: Sequence[Fact], rows: Rows) -> int:
        """Return the mask of the remembered codes that have these facts and fit these rows."""
        fitting = (1 << self._seen) - 1
        for fact in _relevant(facts, rows):
            fitting &= self._having[fact] if fact.holds else ~self._having[opposite(fact)]
        counted = _counted(facts, rows)
        within = [fitting] * (min(self._history.lies, len(counted)) + 1)
        for row in counted:
            one_fewer = [0, *within]
            within = [
                (codes & ~self._costing_a_lie[row] | cheaper) & ~self._forbidding[row]
                for codes, cheaper in zip(within, one_fewer, strict=False)
            ]
        return within[-1]

    def _solve(self, assumptions: list[Literal]) -> Code | None:
        self._spend(1 + self._cnf.variables // _VARIABLES_TO_A_UNIT_OF_WORK)
        while True:
            self._solver.conf_budget(_CONFLICTS_AT_A_TIME)
            # Only with this flag does PySAT leave Ctrl-C to Python.
            satisfiable = self._solver.solve_limited(assumptions, expect_interrupt=True)
            if satisfiable is not None:
                break
            self._spend(_WORK_OF_THOSE_CONFLICTS)
        if not satisfiable:
            return None
        model = self._solver.get_model()
        code = self._encoding.secret.read(lambda variable: model[variable - 1] > 0)
        self._keep(code)
        return code

    def _keep(self, code: Code) -> None:
        history, bit = self._history, 1 << self._seen
        self._seen += 1
        for fact in facts_of(history.rules, code):
            self._having[fact] |= bit
        for row, hint in enumerate(history.hints, 1):
            truth = history.rules.score(code, hint.guess)
            if not hint.agrees_with(truth):
                self._having[Lie(row)] |= bit
            if (cost := row_cost(history, row, truth)) is None:
                self._forbidding[row] |= bit
            elif cost:
                self._costing_a_lie[row] |= bit

    def _literal(self, fact: Fact) -> Literal:
        if fact not in self._literals:
            secret, color = self._encoding.secret, self._history.rules.symbols.index
            match fact:
                case Placed(position, symbol):
                    literal = secret.holds[position - 1][color(symbol)]
                case Copies(symbol, least):
                    literal = secret.at_least(color(symbol), least)
                case Lie(row):
                    literal = self._encoding.is_lie[row]
            self._literals[fact] = literal if fact.holds else -literal
        return self._literals[fact]


def _relevant(facts: Sequence[Fact], rows: Rows) -> list[Fact]:
    """Drop "row N is true" unless N is among the rows: it would bring in all that the row says."""
    return [f for f in facts if not isinstance(f, Lie) or f.holds or f.row in rows]


def _counted(facts: Sequence[Fact], rows: Rows) -> Rows:
    """Return the rows that count against the budget: those given, and those known to be lies."""
    return rows.union(fact.row for fact in facts if isinstance(fact, Lie) and fact.holds)


def _shrunk(items: Sequence[T], is_enough: Callable[[list[T]], bool]) -> list[T]:
    """Drop the later half for as long as that is enough, and then each item that can go."""
    kept = list(items)
    while len(kept) > 1 and is_enough(half := kept[: len(kept) // 2]):
        kept = half
    for item in kept[::-1]:
        if is_enough(fewer := [other for other in kept if other != item]):
            kept = fewer
    return kept
