"""Cardinality constraints as clauses, by totalizers (Bailleux and Boufkhad, 2003).

A totalizer is a binary tree that adds up its inputs in unary: its k-th output says that at least k
inputs are true. PySAT's `ITotalizer` has only the clauses that force an output to be true. A row's
`is_lie` must be false for a true row as well, so both directions are written here.
"""

import itertools
from collections.abc import Callable, Sequence

from mm_constraints.hint_model.formula import TRUE, Literal


class Cnf:
    """A `Formula` that passes each clause to `add`. It calls `poll` so that it can be stopped."""

    def __init__(
        self, add: Callable[[Sequence[Literal]], object], poll: Callable[[], None] = lambda: None
    ) -> None:
        self._add, self._poll = add, poll
        self.variables = TRUE
        add([TRUE])

    def variable(self) -> Literal:
        self.variables += 1
        return self.variables

    def require(self, clause: Sequence[Literal]) -> None:
        self._add(clause)

    def require_one(self, literals: Sequence[Literal]) -> None:
        self._add(literals)
        for a, b in itertools.combinations(literals, 2):
            self._add([-a, -b])

    def require_total(self, numbers: Sequence[Sequence[Literal]], total: int) -> None:
        for literal in _exactly(self._sum(numbers, total + 1), total):
            self._add([literal])

    def unary(self, literals: Sequence[Literal], top: int) -> list[Literal]:
        return self._sum([[literal] for literal in literals], top)

    def equals(self, literals: Sequence[Literal], count: int) -> list[Literal]:
        if count > len(literals):
            return [-TRUE]
        if 2 * count > len(literals):
            return self.equals([-literal for literal in literals], len(literals) - count)
        if count == 0:
            return [-literal for literal in literals]
        return _exactly(self.unary(literals, count + 1), count)

    def _sum(self, numbers: Sequence[Sequence[Literal]], top: int) -> list[Literal]:
        """Add numbers in unary. A sum above `top` is represented as `top`."""
        if len(numbers) == 1:
            return list(numbers[0][:top])
        half = len(numbers) // 2
        left, right = self._sum(numbers[:half], top), self._sum(numbers[half:], top)
        total = [self.variable() for _ in range(min(top, len(left) + len(right)))]
        for i in range(len(left) + 1):
            self._poll()
            left_below, left_above = [-x for x in left[i - 1 : i] if i], left[i : i + 1]
            for j in range(min(len(right), len(total) - i) + 1):
                if i + j:
                    self._add([*left_below, *([-right[j - 1]] if j else ()), total[i + j - 1]])
                if i + j < len(total):
                    self._add([*left_above, *right[j : j + 1], -total[i + j]])
        return total


def _exactly(number: Sequence[Literal], count: int) -> list[Literal]:
    return [number[count - 1], *(-more for more in number[count : count + 1])]
