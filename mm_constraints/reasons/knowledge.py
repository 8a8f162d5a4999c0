"""The facts that are known so far, and the inference that gave each of them."""

from collections.abc import Callable, Iterable, Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from functools import cached_property

from mm_constraints.drawing.rule_words import symbol_noun
from mm_constraints.game.history import History, shows_hit
from mm_constraints.game.lies import must_lie
from mm_constraints.hint_model.question import Rows
from mm_constraints.reasons.derivation import Difficulty
from mm_constraints.reasons.facts import (
    CONTRADICTION,
    Copies,
    Fact,
    Lie,
    Placed,
    Rule,
    opposite,
    strongest_first,
)

Facts = tuple[Fact, ...]

EFFORT_OF_A_SEARCH = 20
"""The effort of a step that tries every code. An argument that is any longer is no improvement."""


@dataclass(frozen=True, eq=False)
class Inference:
    """A step before it is written up: `facts` follow from `rows` and from `premises`.

    Attributes:
        premises: Facts that earlier inferences stated, and rules of the game.
        because: The reason in words. It may be a function, which is given those of the facts that
            turn out to be needed. It is empty if the step's only case is the whole reason.
        cases: For each supposition, the inference that states it and then those that follow from
            it.
        is_search: Whether the only reason is that every code was tried.
        ancestors: All the earlier inferences that this one depends on, directly or not.
    """

    facts: Facts
    premises: Facts
    rows: Rows
    because: str | Callable[[Sequence[Fact]], str]
    difficulty: Difficulty = Difficulty.EASY
    cases: "tuple[tuple[Inference, ...], ...]" = ()
    is_search: bool = False
    ancestors: "frozenset[Inference]" = field(default=frozenset(), repr=False)

    @cached_property
    def effort(self) -> int:
        """Roughly how many sentences the step takes to read."""
        inner = sum(step.effort for case in self.cases for step in case)
        return EFFORT_OF_A_SEARCH if self.is_search else inner + (2 if len(self.rows) > 1 else 1)

    @property
    def all_rows(self) -> Rows:
        """The rows that the step reads, and those that it shows to be true or false."""
        return self.rows.union(fact.row for fact in self.facts if isinstance(fact, Lie))

    def reason(self, facts: Sequence[Fact]) -> str:
        return self.because(facts) if callable(self.because) else self.because


class Knowledge:
    """The facts that steps have stated, and those that follow too obviously to need a step.

    For example, "there is no 4" implies that 4 is not first. "4 is first" implies that 5 is not
    first, and that there is a 4. The *grounds* of a known fact are the stated facts and the rules
    that imply it. A fact is *open* if neither it nor its opposite is known.
    """

    def __init__(self, history: History) -> None:
        self.history, self.rules = history, history.rules
        self.log: list[Inference] = []
        self.origin: dict[Fact, Inference] = {}
        """Each stated fact, with the inference that stated it."""
        self._grounds: dict[Fact, Facts] = {}
        """Each known fact, with the stated facts and the rules that it rests on."""
        self._know_the_rules()

    def __contains__(self, fact: Fact) -> bool:
        return fact in self._grounds

    def __len__(self) -> int:
        return len(self._grounds)

    def count(self, facts: frozenset[Fact]) -> int:
        return len(self._grounds.keys() & facts)

    def is_open(self, fact: Fact) -> bool:
        return fact not in self._grounds and opposite(fact) not in self._grounds

    def grounds(self, facts: Iterable[Fact]) -> Facts:
        """Return the stated facts and the rules that some known facts rest on."""
        return tuple(dict.fromkeys(ground for fact in facts for ground in self._grounds[fact]))

    def ancestors(self, grounds: Iterable[Fact]) -> frozenset[Inference]:
        parents = {self.origin[ground] for ground in grounds if ground in self.origin}
        return frozenset(parents).union(*(parent.ancestors for parent in parents))

    def effort(self, grounds: Iterable[Fact]) -> int:
        """Return the effort of reading all the steps that lead to some stated facts."""
        return sum(step.effort for step in self.ancestors(grounds))

    def copy(self) -> "Knowledge":
        twin = copy(self)
        twin.log, twin.origin, twin._grounds = self.log[:], self.origin.copy(), self._grounds.copy()
        return twin

    def supposing(self, facts: Iterable[Fact]) -> "Knowledge":
        """Return a copy that also knows some open facts. Its log starts with that supposition."""
        supposed = self.copy()
        supposed.log = []
        supposed.learn(Inference(tuple(facts), (), frozenset(), "Suppose"))
        return supposed

    def learn(self, inference: Inference) -> None:
        """Record the open facts of an inference. The caller must deal with any that clash."""
        stated = []
        for fact in sorted(inference.facts, key=strongest_first):
            if self.is_open(fact):
                stated.append(fact)
                self._know(fact, (fact,))
        if stated:
            ancestors = self.ancestors(inference.premises)
            step = replace(inference, facts=tuple(stated), ancestors=ancestors)
            self.log.append(step)
            self.origin.update(dict.fromkeys(stated, step))

    @property
    def has_contradiction(self) -> bool:
        return CONTRADICTION in self._grounds

    def _know(self, fact: Fact, grounds: Facts) -> None:
        """Record a fact and its obvious consequences. A stronger fact replaces earlier grounds."""
        self._grounds[fact] = grounds
        match fact:
            case Placed(position, symbol, True):
                for other in self.rules.symbols:
                    if other != symbol:
                        self._grounds.setdefault(Placed(position, other, False), grounds)
                self._count_placed(symbol)
            case Copies(symbol, least, True):
                for fewer in range(1, least):
                    self._grounds.setdefault(Copies(symbol, fewer), grounds)
            case Copies(symbol, least, False):
                for more in range(least + 1, self.rules.pegs + 2):
                    self._grounds[Copies(symbol, more, False)] = grounds
                self._count_placed(symbol)

    def _count_placed(self, symbol: str) -> None:
        pegs = [Placed(position, symbol) for position in range(1, self.rules.pegs + 1)]
        placed = [peg for peg in pegs if peg in self]
        for copies in range(1, len(placed) + 1):
            self._grounds.setdefault(Copies(symbol, copies), tuple(placed[:copies]))
        if (no_more := Copies(symbol, len(placed) + 1, False)) in self:
            limits = [g for g in self._grounds[no_more] if not isinstance(g, Rule)]
            grounds = (*placed, *limits)
            for peg in pegs:
                if not placed or self.is_open(peg):
                    self._grounds[opposite(peg)] = grounds

    def _know_the_rules(self) -> None:
        history, rules = self.history, self.rules
        if rules.banned_first is not None:
            rule = Rule("a code never starts with 0")
            self._know(Placed(1, rules.symbols[rules.banned_first], False), (rule,))
        once = () if rules.repeats else (Rule(f"no {symbol_noun(rules)} is used twice"),)
        for symbol in rules.symbols:
            self._know(Copies(symbol, 2 if once else rules.pegs + 1, False), once)
        all_true = not history.lies and not must_lie(rules.lie_model)
        for row in range(1, len(history.hints) + 1):
            if all_true or (history.honest_hits and shows_hit(history, row)):
                self._know(Lie(row, False), ())


def needed(log: Sequence[Inference], wanted: Iterable[Fact]) -> tuple[Inference, ...]:
    """Keep only the inferences, and their facts, on which the `wanted` facts depend."""
    wanted, kept = set(wanted), []
    for step in reversed(log):
        if facts := tuple(fact for fact in step.facts if fact in wanted):
            kept.append(replace(step, facts=facts))
            wanted.update(step.premises)
    return tuple(reversed(kept))
