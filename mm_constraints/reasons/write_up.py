"""Turning a log of inferences into numbered steps in words."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from mm_constraints.game.history import History
from mm_constraints.game.rules import Code, Rules
from mm_constraints.hint_model.question import Rows
from mm_constraints.reasons.counting import Argument
from mm_constraints.reasons.derivation import Case, Deduction
from mm_constraints.reasons.facts import CONTRADICTION, Fact, Lie, Rule
from mm_constraints.reasons.knowledge import Inference, Knowledge, needed
from mm_constraints.reasons.words import facts_in_words, sentence
from mm_constraints.support.phrases import listed, rows_in_words

_LONGEST_FINDING = 100
"""A step that tries every code can prove hundreds of facts. Text longer than this is summarized."""


def needed_steps(known: Knowledge, goals: Sequence[Fact]) -> Sequence[Inference]:
    """Return the inferences on which some known facts depend, in reading order.

    In the new order, a fact may already be obvious when its inference comes. That one is dropped.
    """
    log = _in_reading_order(needed(known.log, known.grounds(goals)))
    reader, kept = Knowledge(known.history), []
    cited_in_cases = {fact for step in log if step.cases for fact in step.premises}
    for step in log:
        facts = tuple(f for f in step.facts if f not in reader or f in cited_in_cases)
        stated = [fact for fact in step.premises if not isinstance(fact, Rule)]
        premises = step.premises if step.cases else reader.grounds(stated)
        kept.append(replace(step, facts=facts, premises=premises))
        reader.learn(kept[-1])
    return needed(kept, reader.grounds(goals))


def in_words(history: History, log: Sequence[Inference]) -> tuple[Deduction, ...]:
    return _numbered(history, log, 1, {})


def search_in_words(
    rules: Rules, rows: Rows, premises: Sequence[Fact], codes: Sequence[Code] | None
) -> str:
    """Say what was searched, and name the codes that it left if they are given."""
    noun = "code" if rules.words is None else "listed word"
    known = [sentence(f"we know that {facts_in_words(rules, premises)}")] if premises else []
    noun = f"such {noun}" if premises else noun
    against = rows_in_words(sorted(rows)) if rows else "the rules"
    if codes is None:
        found = f"go through all {noun}s that fit {against}, and see what they have in common"
    elif len(codes) > 1:
        found = f"the only {noun}s that fit {against} are {listed(codes)}"
    elif codes:
        found = f"the only {noun} that fits {against} is {codes[0]}"
    else:
        found = f"no {noun} fits {against}"
    return " ".join([*known, sentence(found)])


def _numbered(
    history: History, log: Sequence[Inference], first: int, earlier: Mapping[Fact, int]
) -> tuple[Deduction, ...]:
    """Number the steps from `first`. `earlier` holds the number of the step that stated a fact."""
    stated, steps = dict(earlier), []
    for number, group in enumerate(_grouped(_in_reading_order(_merged_by_claim(log))), first):
        facts = tuple(fact for step in group for fact in step.facts)
        cases = tuple(_case(history, case, facts, number, stated) for case in group[0].cases)
        uses = {stated[fact] for step in group for fact in step.premises if fact in stated}
        rows = sorted(group[0].all_rows)
        steps.append(Deduction((*rows,), (*sorted(uses),), facts, _text(history, group), cases))
        stated.update(dict.fromkeys(facts, number))
    return tuple(steps)


def _case(
    history: History,
    case: Sequence[Inference],
    result: Sequence[Fact],
    number: int,
    stated: Mapping[Fact, int],
) -> Case:
    supposed, inner = case[0].facts, case[1:]
    text = f"Suppose {facts_in_words(history.rules, supposed)}."
    if not inner:
        is_result = set(result) <= set(supposed)
        text += " That can be." if is_result else f" Then {facts_in_words(history.rules, result)}."
    within = {**stated, **dict.fromkeys(supposed, number)}
    return Case(supposed, text, _numbered(history, inner, number + 1, within))


def _merged_by_claim(log: Iterable[Inference]) -> list[Inference]:
    """Merge two steps that argue from the same claim, unless the later needs a step in between."""
    merged: list[Inference] = []
    for step in log:
        for at, other in reversed(list(enumerate(merged))):
            if not set(other.facts).isdisjoint(step.premises):
                merged.append(step)
                break
            if both := _as_one(other, step):
                merged[at] = both
                break
        else:
            merged.append(step)
    return merged


def _as_one(first: Inference, second: Inference) -> Inference | None:
    one, two = first.because, second.because
    if not isinstance(one, Argument) or not isinstance(two, Argument):
        return None
    if (one.claim, first.rows) != (two.claim, second.rows) or two.clash is not None:
        return None
    because = replace(one, grounds=tuple(dict.fromkeys(one.grounds + two.grounds)))
    facts, premises = first.facts + second.facts, first.premises + second.premises
    return replace(first, facts=facts, premises=premises, because=because)


def _in_reading_order(log: Sequence[Inference]) -> list[Inference]:
    """Put each step shortly before the first step that uses it, while the reader remembers it."""
    origin = {fact: step for step in log for fact in step.facts}
    place = {step: at for at, step in enumerate(log)}
    parents = {step: {origin[f] for f in step.premises if f in origin} for step in log}
    ordered: dict[Inference, None] = {}

    def visit(step: Inference) -> None:
        if step not in ordered:
            for parent in sorted(parents[step], key=place.__getitem__):
                visit(parent)
            ordered[step] = None

    used = set().union(*parents.values())
    for step in log:
        if step not in used:
            visit(step)
    return list(ordered)


def _grouped(log: Iterable[Inference]) -> list[list[Inference]]:
    """Pair up consecutive short steps, to be told as one, if the second uses no further row."""
    groups: list[list[Inference]] = []
    for step in log:
        if groups and len(groups[-1]) == 1 and _continues(groups[-1][0], step):
            groups[-1].append(step)
        else:
            groups.append([step])
    return groups


def _continues(first: Inference, second: Inference) -> bool:
    if any(s.cases or s.is_search or s.all_rows != s.rows for s in (first, second)):
        return False
    follows = not second.rows and not set(first.facts).isdisjoint(second.premises)
    return CONTRADICTION not in second.facts and (follows or first.rows == second.rows != set())


def _text(history: History, group: Sequence[Inference]) -> str:
    first, *others = group
    steps = [first, *(_with_also(step) if step.rows == first.rows else step for step in others)]
    return " ".join(_sentences(history.rules, step) for step in steps)


def _with_also(step: Inference) -> Inference:
    """Write "row 2 also says" for a row that the previous sentence named in full."""
    if not isinstance(step.because, Argument) or not step.because.subject:
        return step
    return replace(step, because=replace(step.because, subject=f"row {min(step.rows)} also"))


def _sentences(rules: Rules, step: Inference) -> str:
    reason = step.reason(step.facts)
    if CONTRADICTION in step.facts:
        return reason if step.cases or step.is_search else f"{reason} That is impossible."
    result = facts_in_words(rules, step.facts)
    if step.is_search and len(result) > _LONGEST_FINDING:
        if found := [fact for fact in step.facts if fact.holds]:
            return f"{reason} So {facts_in_words(rules, found)}."
        return f"{reason} Whatever none of them has is ruled out."
    if reason:
        return f"{reason} So {result}."
    others = sorted(step.rows.difference(f.row for f in step.facts if isinstance(f, Lie)))
    verb = "shows" if len(others) == 1 else "show"
    source = f"{rows_in_words(others)} {verb}" if others else "it follows"
    return sentence(f"{source} that {result}")
