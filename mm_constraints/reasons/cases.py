"""Arguments by cases, in which something is supposed and its consequences are followed."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from mm_constraints.hint_model.question import Rows
from mm_constraints.reasons.counting import Argument, Tally, ways
from mm_constraints.reasons.derivation import Difficulty
from mm_constraints.reasons.facts import CONTRADICTION, Fact, Lie, opposite
from mm_constraints.reasons.knowledge import Facts, Inference, Knowledge, needed
from mm_constraints.reasons.propagation import Propagator
from mm_constraints.reasons.words import facts_in_words
from mm_constraints.support.phrases import conflict_in_words

_MOST_CASES = 4
_MOST_TRIALS_OF_A_MEDIUM_PUZZLE = 2
FEW_ROWS = 2
"""The most rows that a reader can comfortably compare at once."""


def supposed(propagator: Propagator, known: Knowledge, facts: Facts, rows: Rows) -> Knowledge:
    """Return a copy of what is known, with some supposed facts and their direct consequences."""
    case = known.supposing(facts)
    propagator.propagate(case, rows)
    return case


def refutation(fact: Fact, case: Knowledge) -> Inference:
    """Prove a fact from a case that supposed its opposite and reached a contradiction."""
    return _by_cases([fact], [case], "")


def splits(
    propagator: Propagator, known: Knowledge, rows: Rows, facts: Facts
) -> Iterator[Inference]:
    """Yield proofs by cases of some of these facts.

    If a tally can be met in only a few ways, each way is a case. A fact is proven if every case
    leads either to it or to a contradiction.
    """
    for tally in propagator.tallies(known, sorted(rows)):
        cases = []
        shown = list(facts)
        for way in ways(tally, known, _MOST_CASES):
            cases.append(case := supposed(propagator, known, way, rows))
            shown = [fact for fact in shown if case.has_contradiction or fact in case]
            if not shown or case.log[0].facts != way:
                break
        else:
            if cases:
                yield _split(known, tally, shown[0], cases)


def _split(known: Knowledge, tally: Tally, fact: Fact, cases: Sequence[Knowledge]) -> Inference:
    grounds = known.grounds(no for no in map(opposite, tally.facts) if no in known)
    outcome = "none of them works" if fact == CONTRADICTION else "they lead to the same thing"
    if fact != CONTRADICTION and any(case.has_contradiction for case in cases):
        outcome = "we try each"
    argument = Argument(known.rules, tally.floor, grounds, subject=tally.subject)
    because = f"{argument()} That leaves {len(cases)} cases, and {outcome}."
    step = _by_cases([fact], cases, because, tally.rows)
    return replace(step, premises=(*step.premises, *grounds, *known.grounds(tally.premises)))


def from_conflicts(
    known: Knowledge, conflicts: Sequence[Knowledge], lies: Facts, undecided: Rows
) -> Inference:
    """Argue from disjoint conflicts, each of which must contain a lie.

    If these and the known `lies` use up the budget, the other `undecided` rows are true. If they
    exceed it, that is a contradiction.
    """
    groups = [[fact.row for fact in c.log[0].facts if isinstance(fact, Lie)] for c in conflicts]
    spent, budget = len(groups) + len(lies), known.history.lies
    sentences = [conflict_in_words(group) for group in groups]
    if lies:
        sentences.insert(0, f"We know that {facts_in_words(known.rules, lies)}.")
    if spent > budget:
        sentences.append(f"That takes {spent} lies, but the game allows only {budget}.")
        facts: list[Fact] = [CONTRADICTION]
    else:
        endings = {1: "One of them is the lie.", 2: "That uses up both lies."}
        sentences.append(endings.get(budget, f"That uses up all {budget} lies."))
        facts = [Lie(row, False) for row in sorted(undecided.difference(*groups))]
    step = _by_cases(facts, conflicts, " ".join(sentences))
    return replace(step, premises=(*step.premises, *lies), difficulty=hardest_within(step))


def hardest_within(step: Inference) -> Difficulty:
    """Rate a step that looks for a lie by its inner steps: supposing rows true is unavoidable."""
    return hardest([inner for case in step.cases for inner in case])


def rating(steps: Sequence[Inference]) -> Difficulty:
    """Rate a puzzle by its hardest step, or as hard if it takes many suppositions."""
    return Difficulty.HARD if _trials(steps) > _MOST_TRIALS_OF_A_MEDIUM_PUZZLE else hardest(steps)


def _trials(steps: Sequence[Inference]) -> int:
    cases = [case for step in steps for case in step.cases]
    own = sum(1 for case in cases if not isinstance(case[0].facts[0], Lie))
    return own + sum(map(_trials, cases))


def hardest(steps: Sequence[Inference]) -> Difficulty:
    levels = (step.difficulty for step in steps)
    return max(levels, key=list(Difficulty).index, default=Difficulty.EASY)


def _by_cases(
    facts: Sequence[Fact], cases: Sequence[Knowledge], because: str, rows: Rows = frozenset()
) -> Inference:
    """Make one step out of some cases, keeping only the inner steps that each of them needs."""
    branches, premises = [], dict[Fact, None]()
    for case in cases:
        supposition, *log = case.log
        wanted = case.grounds([CONTRADICTION] if case.has_contradiction else facts)
        branch = (supposition, *needed(log, wanted))
        stated = {fact for step in branch for fact in step.facts}
        used = (*wanted, *(fact for step in branch for fact in step.premises))
        premises |= dict.fromkeys(fact for fact in used if fact not in stated)
        rows = rows.union(*(step.all_rows for step in branch))
        branches.append(branch)
    step = Inference(tuple(facts), tuple(premises), rows, because, cases=tuple(branches))
    is_deep = any(inner.cases or inner.is_search for branch in branches for inner in branch)
    is_hard = is_deep or len(rows) > FEW_ROWS
    return replace(step, difficulty=Difficulty.HARD if is_hard else Difficulty.MEDIUM)
