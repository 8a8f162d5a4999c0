"""Propagation: the direct steps, which need no supposition."""

import itertools
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache, partial

from mm_constraints.game.history import History
from mm_constraints.game.lies import COSTS, must_lie
from mm_constraints.game.rules import Rules
from mm_constraints.hint_model.question import Rows
from mm_constraints.reasons import replies
from mm_constraints.reasons.counting import Argument, Tally, count
from mm_constraints.reasons.facts import (
    CONTRADICTION,
    Copies,
    Fact,
    Lie,
    Placed,
    limits_repeats,
    opposite,
)
from mm_constraints.reasons.knowledge import Facts, Inference, Knowledge
from mm_constraints.reasons.tallies import (
    Where,
    claim_tally,
    difference_tally,
    near_tally,
    placing_tally,
    remainder_tally,
    rule_tallies,
)
from mm_constraints.reasons.words import facts_in_words, symbol_name
from mm_constraints.support.phrases import counted

MANY_ROWS = 24
"""With more rows than this, it takes too long to compare every pair of them."""


class Propagator:
    """Finds the direct inferences from the rows of one history."""

    def __init__(self, history: History, spend: Callable[[int], None]) -> None:
        self._history, self._spend = history, spend
        rules, rows = history.rules, range(1, len(history.hints) + 1)
        self.lies_are_near = COSTS[rules.lie_model].far is None
        self._played_repeats = {
            Copies(symbol, least, False)
            for hint in history.hints
            for symbol, played in Counter(rules.symbols_of(hint.guess)).items()
            for least in range(2, played + 1)
        }
        positions = range(1, rules.pegs + 1)
        self._absences = {s: [Placed(p, s, False) for p in positions] for s in rules.symbols}
        self._placing_tally = cache(partial(placing_tally, rules))
        self._rule_tallies = list(rule_tallies(rules))
        self._claims = {row: list(replies.claims(history, row)) for row in rows}
        self._claim_tallies = {r: [claim_tally(history, c) for c in self._claims[r]] for r in rows}
        self._near_tallies = {r: [near_tally(history, c) for c in self._claims[r]] for r in rows}
        self._side_by_side = cache(self._tallies_of)

    def propagate(self, known: Knowledge, rows: Rows, *, shortest_first: bool = False) -> None:
        """Add to `known` all that follows directly from some rows.

        With `shortest_first`, each round takes only the steps with the least effort. That is
        slower, but gives shorter reasons.
        """
        while not known.has_contradiction and (found := self._next(known, sorted(rows))):
            efforts = {step: step.effort + known.effort(step.premises) for step in found}
            found = [step for step in found if CONTRADICTION in step.facts] or found
            found.sort(key=efforts.__getitem__)
            for step in found:
                if not known.has_contradiction and not (
                    shortest_first and efforts[step] > efforts[found[0]]
                ):
                    known.learn(step)

    def tallies(self, known: Knowledge, rows: Sequence[int]) -> Iterator[Tally]:
        """Yield the tallies of single rows and of the rules that are known to hold."""
        for row in rows:
            if Lie(row, False) in known:
                yield from self._claim_tallies[row]
            elif self.lies_are_near:
                yield from self._near_tallies[row]
        for symbol, absences in self._absences.items():
            copies = 0
            while Copies(symbol, copies + 1) in known:
                copies += 1
            if copies and copies > sum(opposite(absence) in known for absence in absences):
                yield self._placing_tally(Copies(symbol, copies))
        yield from self._rule_tallies

    def _next(self, known: Knowledge, rows: Sequence[int]) -> list[Inference]:
        """Return the new inferences of the simplest kind that has any."""
        true_rows = [row for row in rows if Lie(row, False) in known]
        self._spend((len(rows) + known.rules.colors) * known.rules.pegs // 3)
        for inferences in (
            self._one_row(known, rows),
            self._together(known, itertools.combinations(true_rows, 1)),
            self._together(known, itertools.combinations(true_rows[:MANY_ROWS], 2)),
        ):
            if found := [new for step in inferences if (new := self._new_part(known, step))]:
                return found
        return []

    def _one_row(self, known: Knowledge, rows: Sequence[int]) -> Iterator[Inference]:
        for tally in self.tallies(known, rows):
            yield from count(tally, known)
        yield from self._short_of_places(known)
        for row in rows:
            if (is_true := Lie(row, False)) in known:
                for step in replies.if_true(known, row):
                    yield replace(step, premises=(*step.premises, *known.grounds([is_true])))
                continue
            if self.lies_are_near:
                yield from replies.if_near(known, row)
            if Lie(row) not in known and not must_lie(known.rules.lie_model):
                yield from self._shown_false(known, row)
        if self._history.lies:
            yield from _spent_budget(known, rows)

    def _together(self, known: Knowledge, groups: Iterator[tuple[int, ...]]) -> Iterator[Inference]:
        for rows in groups:
            self._spend(known.rules.pegs)
            for tally in self._side_by_side(rows):
                yield from count(tally, known)

    def _tallies_of(self, rows: tuple[int, ...]) -> list[Tally]:
        found = []
        for claims in itertools.product(*(self._claims[row] for row in rows)):
            if all(claim.where is Where.IN_CODE for claim in claims):
                found.append(remainder_tally(self._history, claims))
            if len(claims) == 2 and claims[0].where is claims[1].where:
                found.append(difference_tally(self._history, *claims))
        return list(filter(None, found))

    def _short_of_places(self, known: Knowledge) -> Iterator[Inference]:
        """A symbol cannot occur more often than there are positions left for it."""
        for symbol, absences in self._absences.items():
            if Copies(symbol, 1, False) in known:
                continue
            failed = [absence for absence in absences if absence in known]
            places = len(absences) - len(failed)
            fact = Copies(symbol, places + 1, False)
            if fact not in known and self._is_worth_a_step(known, fact):
                grounds = known.grounds(failed)
                because = partial(_no_room, known.rules, symbol, places, grounds)
                yield Inference((fact,), grounds, frozenset(), because)

    def _shown_false(self, known: Knowledge, row: int) -> Iterator[Inference]:
        """Yield the inference that a row is a lie, if it contradicts what is known."""
        tallies = (replace(tally, premises=()) for tally in self._claim_tallies[row])
        counts = (step for tally in tallies for step in count(tally, known))
        for step in itertools.chain(counts, replies.if_true(known, row)):
            if (new := self._new_part(known, step)) and CONTRADICTION in new.facts:
                yield replace(new, facts=(Lie(row),), because=new.reason(new.facts))

    def _new_part(self, known: Knowledge, step: Inference) -> Inference | None:
        """Return the new part of an inference, or a contradiction if it denies a known fact."""
        facts = tuple(fact for fact in step.facts if fact not in known)
        if CONTRADICTION in facts:
            return replace(step, facts=(CONTRADICTION,))
        for fact in facts:
            if opposite(fact) in known:
                return _clash(known, step, fact)
        facts = tuple(fact for fact in facts if self._is_worth_a_step(known, fact))
        return replace(step, facts=facts) if facts else None

    def _is_worth_a_step(self, known: Knowledge, fact: Fact) -> bool:
        """A limit on repeats matters if a guess has that repeat, or if it makes a count exact."""
        if not isinstance(fact, Copies) or not limits_repeats(fact):
            return True
        return fact in self._played_repeats or Copies(fact.symbol, fact.least - 1) in known


def _clash(known: Knowledge, step: Inference, fact: Fact) -> Inference:
    grounds = known.grounds([opposite(fact)])

    def because(_: Sequence[Fact]) -> str:
        meaning = f"that means {facts_in_words(known.rules, [fact])}"
        return f"{step.reason([fact])} {Argument(known.rules, meaning, grounds, '')()}"

    premises = (*step.premises, *grounds)
    return replace(step, facts=(CONTRADICTION,), premises=premises, because=because)


def _no_room(rules: Rules, symbol: str, places: int, grounds: Facts, _: Sequence[Fact]) -> str:
    room = f"only {counted(places, 'place')}" if places else "no place"
    name = symbol_name(rules, symbol)
    return f"We know that {facts_in_words(rules, grounds)}. That leaves {room} for {name}."


def _spent_budget(known: Knowledge, rows: Sequence[int]) -> Iterator[Inference]:
    budget = known.history.lies
    lies = [fact for fact in known.origin if isinstance(fact, Lie) and fact.holds][: budget + 1]
    if len(lies) >= budget:
        link = "but" if len(lies) > budget else "and"
        told = facts_in_words(known.rules, lies)
        because = f"The game allows only {counted(budget, 'lie')}, {link} {told}."
        others = tuple(Lie(row, False) for row in rows if known.is_open(Lie(row)))
        facts = (CONTRADICTION,) if len(lies) > budget else others
        yield Inference(facts, tuple(lies), frozenset(), because)
