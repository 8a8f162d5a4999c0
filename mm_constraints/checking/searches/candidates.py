"""The codes that fit within the lie budget: how many, and what they have in common."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import replace

from mm_constraints.checking.findings import Findings
from mm_constraints.checking.searches.lies import if_not_won_question
from mm_constraints.game.lies import must_lie
from mm_constraints.game.rules import Code, Rules
from mm_constraints.hint_model.model import Count, HintModel
from mm_constraints.hint_model.question import Condition, Judgement, Peg, Question, RowIs
from mm_constraints.support.errors import OutOfTimeError

ENOUGH_CODES = 10_000
"""A solver counts codes one by one, so in a large game it stops at this many."""
_COUNTABLE_CODES = 100_000
"""In a game of up to this many codes, a solver can count them all within its allowance."""


def enough_codes(rules: Rules) -> int | None:
    """Return the count at which a solver stops if it has no time limit, or None in a small game."""
    return None if rules.secret_count <= _COUNTABLE_CODES else ENOUGH_CODES


def where_counting_stops(model: HintModel) -> int | None:
    """As `enough_codes`, but None for a search that is using up a time limit."""
    return None if math.isinf(model.allowance) else enough_codes(model.history.rules)


def listed_words(model: HintModel, findings: Findings) -> Iterator[Findings]:
    """List the known words that fit. Their number is a lower bound on the count."""
    if (known := model.known_words) is None:
        return
    rows = range(1, len(findings.hints) + 1)
    remaining = tuple(known.count(_budget_after(findings, row)).codes for row in rows)
    words = known.all_codes(findings.budget)
    findings = replace(findings, listed_words=words, listed_remaining=remaining)
    yield replace(findings, witness=words[0], count=len(words)) if words else findings


def only_code(model: HintModel, findings: Findings) -> Iterator[Findings]:
    """Find out whether only one code fits. A word game needs no count of the strings that fit."""
    if findings.witness is not None:
        yield _with_count(findings, model.count(findings.budget, enough=1))


def fit_budget(model: HintModel, findings: Findings) -> Iterator[Findings]:
    """Find a code within the budget, or prove that there is none."""
    witness = findings.witness
    if witness is None and findings.min_lies_floor <= findings.history.lies:
        witness = model.find(findings.budget)
    if witness is None:
        yield replace(findings, count_complete=True)
    else:
        yield replace(findings, witness=witness, count=max(findings.count, 1))


def count_codes(model: HintModel, findings: Findings) -> Iterator[Findings]:
    """Count the codes within the budget. At least that many were left after each earlier row."""
    if findings.witness is None:
        return
    count = model.count(findings.budget, where_counting_stops(model))
    findings = _with_count(findings, count)
    if findings.needs_lie is False:
        floor = Count(findings.count, complete=False)
        findings = replace(findings, remaining=(floor,) * len(findings.hints))
    yield findings
    if not count.complete:
        raise OutOfTimeError


def _with_count(findings: Findings, count: Count) -> Findings:
    return replace(findings, count=max(count.codes, findings.count), count_complete=count.complete)


def possible_symbols(model: HintModel, findings: Findings) -> Iterator[Findings]:
    if (witness := findings.witness) is None:
        return
    rules = findings.rules
    pegs = [[Peg(place, color) for color in range(rules.colors)] for place in range(rules.pegs)]
    never = _impossible(model, findings, witness, (peg for place in pegs for peg in place))
    symbols = (tuple(rules.symbols[p.color] for p in place if p not in never) for place in pegs)
    yield replace(findings, possible_symbols=tuple(symbols))


def sure_rows(model: HintModel, findings: Findings) -> Iterator[Findings]:
    """Find the rows that are surely false, and those that are surely true."""
    if (witness := findings.witness) is None or findings.unstated_rule is not None:
        return
    rows = range(1, len(findings.hints) + 1)
    conditions = (RowIs(row, side) for row in rows for side in (Judgement.TRUE, Judgement.FALSE))
    never = _impossible(model, findings, witness, conditions)
    if (win := findings.contested_win) is not None:
        never = {condition for condition in never if not condition.holds(findings.history, win)}
        never = model.impossible(if_not_won_question(findings, win), never)
    yield replace(
        findings,
        surely_false=tuple(row for row in rows if RowIs(row, Judgement.TRUE) in never),
        surely_true=tuple(row for row in rows if RowIs(row, Judgement.FALSE) in never),
    )


def redundant_rows(model: HintModel, findings: Findings) -> Iterator[Findings]:
    """Find the rows without which no further code would fit.

    A row is needed if it rules out a code that fits the other rows. For that code, the row is
    either forbidden, or one lie more than the budget allows.
    """
    budget = findings.budget
    redundant = findings.redundant_rows or ()
    for row in range(max(redundant, default=0) + 1, len(findings.hints) + 1):
        without = replace(budget, rows=budget.rows - {row})
        ways = [without.with_any([RowIs(row, Judgement.FORBIDDEN)])]
        if not must_lie(findings.rules.lie_model):
            spent = replace(without, fewest=budget.most)
            ways.insert(0, spent.with_any([RowIs(row, Judgement.FALSE)]))
        if all(model.find(way) is None for way in ways):
            redundant += (row,)
            yield replace(findings, redundant_rows=redundant)


def remaining_codes(model: HintModel, findings: Findings) -> Iterator[Findings]:
    """Count the codes left after each row. Go backwards, as a count bounds the earlier ones."""
    if findings.needs_lie or not findings.hints:
        return
    last = len(findings.hints)
    counts = list(findings.remaining or [Count(0, complete=False)] * last)
    counts[-1] = Count(findings.count, findings.count_complete)
    stopped = False
    for row in range(last - 1, 0, -1):
        count, later = counts[row - 1], counts[row]
        if later.complete and not count.complete:
            count = max(count, model.count(_budget_after(findings, row), ENOUGH_CODES))
            stopped = not count.complete and count.codes < ENOUGH_CODES
        counts[row - 1] = count if count.complete else Count(max(count, later).codes, False)
    yield replace(findings, remaining=tuple(counts))
    if stopped:
        raise OutOfTimeError


def _budget_after(findings: Findings, row: int) -> Question:
    """Ask for the codes left after a row. With `exactly`, later rows may still hold the lies."""
    budget, rows_to_come = findings.budget, len(findings.hints) - row
    return Question(frozenset(range(1, row + 1)), budget.most, max(0, budget.fewest - rows_to_come))


def _impossible(
    model: HintModel, findings: Findings, witness: Code, conditions: Iterable[Condition]
) -> set[Condition]:
    """Return those of the conditions that hold for no code within the budget."""
    unseen = {one for one in conditions if not one.holds(findings.history, witness)}
    return unseen if findings.unique else model.impossible(findings.budget, unseen)
