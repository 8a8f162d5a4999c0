"""A history as Boolean constraints, for both SAT and CP-SAT.

The secret has one variable for each position and color. A row is *in play* if the current question
takes it into account. Every other variable is equivalent to a function of the secret and of the
rows in play. So each code corresponds to exactly one solution, and the lies can be bounded from
below as well as from above.
"""

import itertools

from mm_constraints.game.history import History, miss_costs, never_denies_hit, row_cost
from mm_constraints.game.lies import Costs, hint_cost, must_lie
from mm_constraints.hint_model.formula import TRUE, Formula, Literal, all_of, any_of, define
from mm_constraints.hint_model.question import Condition, Judgement, Peg, Question
from mm_constraints.hint_model.replies import ADAPTERS
from mm_constraints.hint_model.secret import SecretVariables
from mm_constraints.support.deadline import Deadline


class Encoding:
    """Writes a history into a formula, and turns questions into the solver's assumptions.

    Attributes:
        is_lie: `is_lie[row]` says that the row is false. It is the row's relaxation variable.
        false_tile: `false_tile[row][position]` says that a tile is false. Positions count from 1,
            and a tile of unknown color has no variable.
        is_forbidden: `is_forbidden[row]` says that the rules do not allow the row's reply, even as
            a lie.
        in_play: `in_play[row]` says that the row is taken into account. Each question sets it.
    """

    def __init__(self, history: History, formula: Formula, deadline: Deadline) -> None:
        self._history, self._formula = history, formula
        self.secret = SecretVariables(history.rules, formula)
        self.is_lie = {row: formula.variable() for row, _ in enumerate(history.hints, 1)}
        self.in_play = {row: formula.variable() for row in self.is_lie}
        self.false_tile: dict[int, dict[int, Literal]] = {}
        self.is_forbidden: dict[int, Literal] = {}
        self._replies = ADAPTERS[history.rules.feedback](self.secret)
        self._spends: dict[int, Literal] = {}
        self._charged: list[Literal] = []
        self._lies: list[Literal] = []
        self._switches: dict[frozenset[Condition], Literal] = {}
        self.secret.obey_rules(deadline)
        for row in deadline.watch(self.is_lie):
            self._state_row(row)

    def assumptions(self, question: Question) -> list[Literal]:
        """Return the literals to assume, so that the solutions are the question's answers."""
        literals = [play if row in question.rows else -play for row, play in self.in_play.items()]
        if question.most == 0:
            literals += [-self._spends[row] for row in sorted(question.rows)]
        elif question.most < len(question.rows):
            literals.append(-self.lies_at_least(question.most + 1))
        if question.fewest:
            literals.append(self.lies_at_least(question.fewest))
        return literals + [self._switch(demand) for demand in question.demands]

    def lies_at_least(self, lies: int) -> Literal:
        """Return a literal that says that the rows in play cost at least this many lies."""
        if lies > len(self._charged):
            return -TRUE
        # A counter for all the rows has quadratic size, so it is built only as high as needed.
        if lies > len(self._lies):
            self._lies = self._formula.unary(self._charged, min(2 * lies, len(self._charged)))
        return self._lies[lies - 1]

    def named_variables(self) -> set[Literal]:
        """Return the variables that a user may put constraints on."""
        tiles = (tile for row in self.false_tile.values() for tile in row.values())
        return {TRUE, *itertools.chain(*self.secret.holds), *self.is_lie.values(), *tiles}

    def _state_row(self, row: int) -> None:
        formula, hint = self._formula, self._history.hints[row - 1]
        rules = self._history.rules
        if rules.lie_costs is None:
            define(formula, -self.is_lie[row], self._replies.is_true(hint))
        else:
            free = (truth for truth in rules.replies if rules.counts_as_true(hint, truth))
            define(formula, -self.is_lie[row], [self._replies.is_among(hint.guess, free)])
        self.false_tile[row] = self._replies.false_tiles(hint)
        # Where every row must be a lie, as in Fibble, lies do not count against a budget.
        self._spends[row] = -TRUE if must_lie(rules.lie_model) else self.is_lie[row]
        self._charged.append(all_of(formula, [self.in_play[row], self._spends[row]]))
        self.is_forbidden[row] = -self._is_allowed(row)
        if self.is_forbidden[row] != -TRUE:
            formula.require([-self.in_play[row], -self.is_forbidden[row]])

    def _is_allowed(self, row: int) -> Literal:
        history, formula = self._history, self._formula
        hint, as_a_miss = history.hints[row - 1], self._is_allowed_as_a_miss(row)
        if not never_denies_hit(history):
            return as_a_miss
        is_hit = all_of(formula, self.secret.matches(hint.guess))
        if row_cost(history, row, history.rules.hit) is None:
            return all_of(formula, [-is_hit, as_a_miss])
        return any_of(formula, [is_hit, as_a_miss])

    def _is_allowed_as_a_miss(self, row: int) -> Literal:
        rules, hint = self._history.rules, self._history.hints[row - 1]
        if not isinstance(costs := miss_costs(self._history, row), Costs):
            paid = (t for t in rules.replies if hint_cost(costs, rules.feedback, t, hint) == 1)
            excuses = [-self.is_lie[row], self._replies.is_among(hint.guess, paid)]
        else:
            excuses = [
                -TRUE if costs.truth is None else -self.is_lie[row],
                -TRUE if costs.near in (None, costs.far) else self._replies.is_near(hint),
                -TRUE if costs.far is None else TRUE,
            ]
        return any_of(self._formula, excuses)

    def _switch(self, demand: frozenset[Condition]) -> Literal:
        """Return a literal that says that at least one of these conditions holds."""
        if demand not in self._switches:
            self._switches[demand] = self._formula.variable()
            define(
                self._formula, -self._switches[demand], sorted(-self._literal(c) for c in demand)
            )
        return self._switches[demand]

    def _literal(self, condition: Condition) -> Literal:
        if isinstance(condition, Peg):
            return self.secret.holds[condition.position][condition.color]
        return {
            Judgement.TRUE: -self.is_lie[condition.row],
            Judgement.FALSE: self.is_lie[condition.row],
            Judgement.FORBIDDEN: self.is_forbidden[condition.row],
        }[condition.judgement]


def standalone_encoding(history: History, formula: Formula, *, exactly: bool = False) -> Encoding:
    """Write a formula that needs no assumptions: its solutions are the codes within the budget."""
    encoding = Encoding(history, formula, Deadline())
    for literal in encoding.assumptions(Question.within_budget(history, exactly=exactly)):
        formula.require([literal])
    return encoding
