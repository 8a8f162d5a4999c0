"""The questions that an engine can be asked, with their meaning in plain Python."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import NamedTuple

from mm_constraints.game.history import History, row_cost
from mm_constraints.game.lies import Cost
from mm_constraints.game.rules import Code, Rules

Rows = frozenset[int]
"""Row numbers, counted from 1."""


class Judgement(Enum):
    """What a secret makes of a row. A forbidden row is one that is not allowed even as a lie."""

    TRUE = auto()
    FALSE = auto()
    FORBIDDEN = auto()


class RowIs(NamedTuple):
    """The condition that the secret makes a row true, false or forbidden."""

    row: int
    judgement: Judgement

    def holds(self, history: History, secret: Code) -> bool:
        if self.judgement is Judgement.FORBIDDEN:
            return cost_of(history, self.row, secret) is None
        is_true = history.rules.is_true(history.hints[self.row - 1], secret)
        return is_true == (self.judgement is Judgement.TRUE)


class Peg(NamedTuple):
    """The condition that the secret has this color at this position. Both count from 0."""

    position: int
    color: int

    def holds(self, history: History, secret: Code) -> bool:
        return history.rules.symbols_of(secret)[self.position] == history.rules.symbols[self.color]


Condition = RowIs | Peg


@dataclass(frozen=True)
class Question:
    """Asks for the secrets for which some rows cost from `fewest` to `most` lies.

    Attributes:
        rows: The rows to take into account. None of them may be forbidden. All other rows are
            ignored, as if they had not been played.
        demands: Further clauses. In each, at least one of the conditions must hold.
    """

    rows: Rows
    most: int = 0
    fewest: int = 0
    demands: tuple[frozenset[Condition], ...] = ()

    @classmethod
    def within_budget(cls, history: History, *, exactly: bool = False) -> "Question":
        """Ask for the codes that fit a history within its lie budget."""
        return cls(all_rows(history), history.lies, history.lies if exactly else 0)

    def with_any(self, conditions: Iterable[Condition]) -> "Question":
        """Also require that at least one of these conditions holds."""
        return replace(self, demands=(*self.demands, frozenset(conditions)))

    def other_than(self, rules: Rules, code: Code) -> "Question":
        """Also require that the secret is not this code."""
        pegs = enumerate(rules.colors_of(code))
        others = (Peg(at, c) for at, own in pegs for c in range(rules.colors) if c != own)
        return self.with_any(others)

    def only(self, rules: Rules, code: Code) -> "Question":
        """Also require that the secret is this code."""
        pegs = (frozenset({Peg(*peg)}) for peg in enumerate(rules.colors_of(code)))
        return replace(self, demands=(*self.demands, *pegs))

    def admits(self, history: History, code: Code) -> bool:
        """Say whether a code is an answer. This is the definition that every engine must meet."""
        costs = [cost_of(history, row, code) for row in self.rows]
        return (
            history.rules.is_secret(code)
            and None not in costs
            and self.fewest <= sum(filter(None, costs)) <= self.most
            and all(any(c.holds(history, code) for c in demand) for demand in self.demands)
        )


def all_rows(history: History) -> Rows:
    return frozenset(range(1, len(history.hints) + 1))


def costly_rows(history: History, secret: Code) -> tuple[int, ...]:
    """Return the rows that cost a lie, or are forbidden, if this is the secret."""
    rows = range(1, len(history.hints) + 1)
    return tuple(row for row in rows if cost_of(history, row, secret) != 0)


def forbidden_rows(history: History, secret: Code) -> list[int]:
    """Return the rows whose replies are not allowed, even as lies, if this is the secret."""
    return [row for row in sorted(all_rows(history)) if cost_of(history, row, secret) is None]


def cost_of(history: History, row: int, secret: Code) -> Cost:
    """Return the lies that a row costs if this is the secret, or None if the row is forbidden."""
    return row_cost(history, row, history.rules.score(secret, history.hints[row - 1].guess))
