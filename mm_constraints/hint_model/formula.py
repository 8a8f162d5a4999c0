"""The constraints that the encoding needs from a solver, and AND and OR gates built on them."""

from collections.abc import Sequence
from typing import Protocol

Literal = int
"""As in DIMACS: a variable's number from 1, negated for its negation."""

TRUE: Literal = 1
"""The first variable of every formula. It is always true."""


class Formula(Protocol):
    """A solver's formula, to which variables and constraints can be added."""

    def variable(self) -> Literal: ...

    def require(self, clause: Sequence[Literal]) -> None:
        """Require at least one of the literals."""

    def require_one(self, literals: Sequence[Literal]) -> None:
        """Require exactly one of the literals."""

    def require_total(self, numbers: Sequence[Sequence[Literal]], total: int) -> None:
        """Require that numbers, each as `unary` returns it, add up to `total`."""

    def unary(self, literals: Sequence[Literal], top: int) -> list[Literal]:
        """Return literals that say that at least 1, 2, ... `top` of these hold."""

    def equals(self, literals: Sequence[Literal], count: int) -> list[Literal]:
        """Return literals that all hold if and only if exactly `count` of these hold."""


def define(formula: Formula, literal: Literal, parts: Sequence[Literal]) -> None:
    """Make a literal equivalent to the conjunction of the parts."""
    for part in parts:
        formula.require([-literal, part])
    formula.require([literal, *(-part for part in parts)])


def all_of(formula: Formula, parts: Sequence[Literal]) -> Literal:
    """Return a literal that holds if and only if all the parts do."""
    open_parts = [part for part in parts if part != TRUE]
    if -TRUE in open_parts:
        return -TRUE
    if len(open_parts) <= 1:
        return open_parts[0] if open_parts else TRUE
    literal = formula.variable()
    define(formula, literal, open_parts)
    return literal


def any_of(formula: Formula, parts: Sequence[Literal]) -> Literal:
    """Return a literal that holds if and only if some part does."""
    return -all_of(formula, [-part for part in parts])
