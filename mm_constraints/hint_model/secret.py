"""The secret as one Boolean for each position and color, and the rules that it must obey."""

import itertools
from collections.abc import Callable
from functools import cached_property

from mm_constraints.game.rules import Code, Rules
from mm_constraints.hint_model.formula import TRUE, Formula, Literal
from mm_constraints.support.deadline import Deadline


class SecretVariables:
    """`holds[position][color]` says that the secret has that color there. Both count from 0."""

    def __init__(self, rules: Rules, formula: Formula) -> None:
        self.rules, self.formula = rules, formula
        self.holds = [[formula.variable() for _ in rules.symbols] for _ in range(rules.pegs)]

    def obey_rules(self, deadline: Deadline) -> None:
        """Require that the secret is a code that the rules allow."""
        rules = self.rules
        if rules.reply_table is not None:
            self._require_one_secret()
            return
        for peg in self.holds:
            self.formula.require_one(peg)
        if rules.banned_first is not None:
            self.formula.require([-self.holds[0][rules.banned_first]])
        if rules.words is not None:
            self._state_words([rules.colors_of(word) for word in rules.words], 0, [], deadline)
        if not rules.repeats:
            self._has_at_least = self._count_colors()

    def matches(self, code: Code) -> list[Literal]:
        """Return a literal for each position, which says that the secret matches the code there."""
        colors = self.rules.colors_of(code)
        return [peg[color] for peg, color in zip(self.holds, colors, strict=True)]

    def differs_from(self, code: Code) -> list[Literal]:
        """Return the clause that says that the secret is not this code."""
        return [-match for match in self.matches(code)]

    def at_least(self, color: int, copies: int) -> Literal:
        """Return the literal that says that the secret has at least so many pegs of a color."""
        counts = [TRUE, *self._has_at_least[color]]
        return counts[copies] if copies < len(counts) else -TRUE

    def read(self, is_true: Callable[[Literal], object]) -> Code:
        """Return the secret in a solution, given the value of each variable."""
        return self.rules.spell(next(filter(is_true, peg)) - peg[0] for peg in self.holds)

    @cached_property
    def _has_at_least(self) -> list[list[Literal]]:
        """Built on first use, as these counters are large and not every game needs them."""
        return self._count_colors()

    def _require_one_secret(self) -> None:
        """Use a counter, since a table has too many labels for a clause on each pair of them."""
        secrets = []
        for label, holds in zip(self.rules.symbols, self.holds[0], strict=True):
            if self.rules.is_secret(label):
                secrets.append(holds)
            else:
                self.formula.require([-holds])
        for literal in self.formula.equals(secrets, 1):
            self.formula.require([literal])

    def _count_colors(self) -> list[list[Literal]]:
        rules, formula = self.rules, self.formula
        counts = []
        for places in zip(*self.holds, strict=True):
            count = formula.unary(places, rules.pegs if rules.repeats else min(2, rules.pegs))
            if not rules.repeats and count[1:]:
                formula.require([-count.pop()])
            counts.append(count)
        # This follows from the rest, but only by a pigeonhole argument, which solvers cannot find.
        formula.require_total(counts, rules.pegs)
        return counts

    def _state_words(
        self, words: list[tuple[int, ...]], position: int, other: list[Literal], deadline: Deadline
    ) -> None:
        """Require one of the sorted `words`, which all share a prefix of length `position`.

        This writes a clause for each node of their trie: either the secret has another prefix, in
        which case one of the literals in `other` holds, or its next symbol continues one of the
        words.
        """
        if position == self.rules.pegs:
            return
        deadline.check()
        peg = self.holds[position]
        branches = {c: list(rest) for c, rest in itertools.groupby(words, lambda w: w[position])}
        self.formula.require([*other, *(peg[color] for color in branches)])
        for color, rest in branches.items():
            fork = [-peg[color]] if len(branches) > 1 else []
            self._state_words(rest, position + 1, other + fork, deadline)
