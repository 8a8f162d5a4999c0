"""Choosing the next step when propagation finds none. These are tried in order:

- Rows that conflict, so that one of them must be a lie.
- In a game with a list of words, a look through that list.
- A fact that follows from one or two rows.
- A supposition that takes more rows to refute.
"""

import itertools
import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from mm_constraints.game.history import History
from mm_constraints.hint_model.question import Rows
from mm_constraints.reasons import cases
from mm_constraints.reasons.cases import FEW_ROWS
from mm_constraints.reasons.cores import Cores
from mm_constraints.reasons.derivation import Difficulty
from mm_constraints.reasons.facts import (
    CONTRADICTION,
    Copies,
    Fact,
    Lie,
    Placed,
    limits_repeats,
    opposite,
    strongest_first,
)
from mm_constraints.reasons.knowledge import EFFORT_OF_A_SEARCH, Facts, Inference, Knowledge
from mm_constraints.reasons.propagation import Propagator
from mm_constraints.reasons.write_up import search_in_words
from mm_constraints.support.deadline import Deadline
from mm_constraints.support.errors import OutOfTimeError

WORK_WITH_NO_TIME_LIMIT = 500_000
"""The work is counted in steps and not timed, so that every machine stops at the same point."""
_MOST_TRIED = 24
_MOST_TRIED_IN_DEPTH = 3
_MOST_COMPARED = 6
"""These three limit how many candidates are tried for a step, and so how long the choice takes."""
_MOST_CODES_NAMED = 6
_DEEPEST = 2
"""How deeply suppositions may be nested. A reader can follow cases within cases, but no more."""


class Reasoner:
    """Adds steps to what is known about a history. Raises `OutOfTimeError` when it must stop."""

    def __init__(
        self, history: History, deadline: Deadline, up_to: Difficulty = Difficulty.HARD
    ) -> None:
        self._history, self._deadline, self._up_to = history, deadline, up_to
        self._allowance = WORK_WITH_NO_TIME_LIMIT if math.isinf(deadline.remaining) else math.inf
        self.propagator = Propagator(history, self._spend)
        rules = history.rules
        positions, rows = range(1, rules.pegs + 1), range(1, len(history.hints) + 1)
        stated: list[Fact] = [
            *(Lie(row) for row in rows if history.lies),
            *(Copies(symbol, least) for least in positions for symbol in rules.symbols),
            *(Placed(position, symbol) for position in positions for symbol in rules.symbols),
        ]
        self.all_facts = sorted([*stated, *map(opposite, stated)], key=strongest_first)

    @cached_property
    def cores(self) -> Cores:
        return Cores(self._history, self._deadline, self._spend)

    def reason_until(
        self, known: Knowledge, rows: Rows, is_done: Callable[[Knowledge], bool], depth: int = 0
    ) -> None:
        """Take steps until `is_done`, a contradiction, or the rows show nothing more of note."""
        while True:
            self.propagator.propagate(known, rows, shortest_first=True)
            if known.has_contradiction or is_done(known):
                return
            step = (
                self._about_lies(known, rows, depth)
                or self._by_the_list(known, rows)
                or self._from_few_rows(known, rows, depth)
                or self._from_a_supposition(known, rows, depth)
            )
            if step is None:
                return
            known.learn(step)

    def _spend(self, work: int) -> None:
        self._deadline.check()
        self._allowance -= work
        if self._allowance < 0:
            raise OutOfTimeError

    def _open(self, known: Knowledge) -> list[Fact]:
        return [f for f in self.all_facts if known.is_open(f) and not limits_repeats(f)]

    def _about_lies(self, known: Knowledge, rows: Rows, depth: int) -> Inference | None:
        """Show that a row is a lie, or that conflicts among some rows use up the budget."""
        if not self._history.lies:
            return None
        lies = tuple(fact for fact in known.origin if isinstance(fact, Lie) and fact.holds)
        undecided = frozenset(row for row in rows if known.is_open(Lie(row)))
        true_rows = frozenset(row for row in rows if Lie(row, False) in known)
        left, unclaimed, conflicts = self._history.lies - len(lies), undecided, list[Rows]()
        while len(conflicts) <= left and (conflict := self._conflict(known, unclaimed, true_rows)):
            conflicts.append(conflict)
            unclaimed -= conflict
        if conflicts and len(conflicts[0]) == 1:
            del conflicts[1:]
        elif len(conflicts) < left or (len(conflicts) == left and not (unclaimed and conflicts)):
            return None
        refuted = [self._refute(known, _all_true(c), c | true_rows, depth) for c in conflicts]
        if len(conflicts[0]) > 1:
            return cases.from_conflicts(known, refuted, lies, undecided)
        step = cases.refutation(Lie(min(conflicts[0])), refuted[0])
        return replace(step, difficulty=cases.hardest_within(step))

    def _conflict(self, known: Knowledge, undecided: Rows, true_rows: Rows) -> Rows | None:
        """Return a few undecided rows that cannot all be true, if there are any."""

        def is_conflict(few: Rows) -> bool:
            return not self.cores.fits([*known.origin, *_all_true(few)], few | true_rows)

        if not undecided or not is_conflict(undecided):
            return None
        small = (few for few in _subsets(undecided, FEW_ROWS + 1) if few and is_conflict(few))
        facts = [*known.origin, *_all_true(undecided)]
        return next(small, None) or undecided & self.cores.fewest_rows(
            facts, undecided | true_rows, [CONTRADICTION]
        )

    def _refute(self, known: Knowledge, facts: Facts, rows: Rows, depth: int) -> Knowledge:
        """Suppose some facts that are known to be impossible, and reason to the contradiction."""
        case = known.supposing(facts)
        self.reason_until(case, rows, lambda _: False, depth)
        return case

    def _by_the_list(self, known: Knowledge, rows: Rows) -> Inference | None:
        """In a game with a list of words, look through the list, as a person would by now."""
        if known.rules.words is None:
            return None
        open_facts = filter(known.is_open, self.all_facts)
        if not (shown := self.cores.consequences(list(known.origin), rows, open_facts)):
            return None
        step = self.searched(known, rows, tuple(shown))
        if len(step.rows) > FEW_ROWS:
            return step
        return replace(
            step, difficulty=Difficulty.MEDIUM if len(step.rows) > 1 else Difficulty.EASY
        )

    def _from_few_rows(self, known: Knowledge, rows: Rows, depth: int) -> Inference | None:
        """Return the best step that needs at most two rows."""
        if self._up_to is Difficulty.EASY:
            raise OutOfTimeError
        if not (shown := self._shown_by_few_rows(known, rows)):
            return None
        tries = [(fact, few) for few in shown for fact in shown[few] if fact != CONTRADICTION]
        tries.sort(key=lambda pair: (len(pair[1]), strongest_first(pair[0])))
        steps = list(self._refutations(known, tries[:_MOST_TRIED]))
        if not steps:
            for few in itertools.islice(shown, _MOST_COMPARED):
                steps += cases.splits(self.propagator, known, few, shown[few])
        if not steps and depth == 0:
            for fact, few in tries[:_MOST_TRIED_IN_DEPTH]:
                case = self._refute(known, (opposite(fact),), few, _DEEPEST)
                if (step := cases.refutation(fact, case)).effort < EFFORT_OF_A_SEARCH:
                    steps.append(step)
        few = next(iter(shown))
        return self._best(known, rows, steps) if steps else self.searched(known, few, shown[few])

    def _shown_by_few_rows(self, known: Knowledge, rows: Rows) -> dict[Rows, Facts]:
        """Map each set of at most two rows to the new facts that it is the first to show."""
        are_near = self.propagator.lies_are_near
        usable = frozenset(row for row in rows if are_near or Lie(row, False) in known)
        unshown = [fact for fact in self._open(known) if not isinstance(fact, Lie)]
        shown: dict[Rows, Facts] = {}
        for few in _subsets(usable, FEW_ROWS):
            if found := tuple(self.cores.consequences(list(known.origin), few, unshown)):
                if CONTRADICTION in found:
                    return {few: found}
                shown[few] = found
                unshown = [fact for fact in unshown if fact not in found]
        return shown

    def _from_a_supposition(self, known: Knowledge, rows: Rows, depth: int) -> Inference | None:
        """Prove a fact by refuting its opposite, in the simplest way that can be found."""
        if self._up_to is not Difficulty.HARD:
            raise OutOfTimeError
        facts = list(known.origin)
        shown = self.cores.consequences(facts, rows, self._open(known))
        if not shown:
            return None
        targets = shown
        if CONTRADICTION in shown:
            # Every supposition fails. Try "4 is first" before "4 is not first": it leads further.
            targets = sorted(self._open(known), key=lambda fact: fact.holds)
        tried = {
            fact: cases.supposed(self.propagator, known, (opposite(fact),), rows)
            for fact in targets[: 2 * _MOST_TRIED]
        }
        steps = [cases.refutation(f, case) for f, case in tried.items() if case.has_contradiction]
        if steps:
            return self._best(known, rows, steps)
        if depth == _DEEPEST or not tried:
            return self.searched(known, rows, tuple(shown[:1]))
        fact = max(tried, key=lambda fact: len(tried[fact]))
        return cases.refutation(fact, self._refute(known, (opposite(fact),), rows, depth + 1))

    def _refutations(
        self, known: Knowledge, tries: Sequence[tuple[Fact, Rows]]
    ) -> Iterator[Inference]:
        for fact, rows in tries:
            case = cases.supposed(self.propagator, known, (opposite(fact),), rows)
            if case.has_contradiction:
                yield cases.refutation(fact, case)

    def searched(self, known: Knowledge, rows: Rows, facts: Facts) -> Inference:
        """Return a step that tries every code. It cites as few rows and known facts as it can."""
        cheapest_first = sorted(known.origin, key=lambda fact: known.effort([fact]))
        rows = self.cores.fewest_rows(cheapest_first, rows, facts)
        premises = self.cores.fewest_facts(cheapest_first, rows, facts)
        rows = rows.union(fact.row for fact in premises if isinstance(fact, Lie))
        codes = self.cores.codes(premises, rows, _MOST_CODES_NAMED)
        because = search_in_words(known.rules, rows, premises, codes)
        return Inference(facts, tuple(premises), rows, because, Difficulty.HARD, is_search=True)

    def _best(self, known: Knowledge, rows: Rows, steps: Sequence[Inference]) -> Inference:
        """Choose the step that leads to the most new facts for its length.

        Only the shortest steps are compared, and the shortest of those that find a symbol.
        """

        def worth(step: Inference) -> float:
            after = known.copy()
            after.learn(step)
            self.propagator.propagate(after, rows)
            gain = len(self.all_facts) if after.has_contradiction else len(after) - len(known)
            return gain / step.effort

        shortest = sorted(steps, key=lambda step: step.effort)
        findings = [step for step in shortest[_MOST_COMPARED:] if step.facts[0].holds]
        return max(shortest[:_MOST_COMPARED] + findings[:_MOST_COMPARED], key=worth)


def _all_true(rows: Rows) -> Facts:
    return tuple(Lie(row, False) for row in sorted(rows))


def _subsets(rows: Rows, most: int) -> Iterator[Rows]:
    for size in range(most + 1):
        yield from map(frozenset, itertools.combinations(sorted(rows), size))
