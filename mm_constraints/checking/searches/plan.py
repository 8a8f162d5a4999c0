"""Which searches a check runs, in what order, and how much work each may do.

The searches that decide the verdict take as long as they need. Any other can take far too long on a
large game, so each gets a fixed allowance of solver steps. If there is a time limit, those that
used up their allowance then share the time that is left.
"""

import math
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from mm_constraints.checking.findings import SUBJECTS, Findings
from mm_constraints.checking.searches import candidates, conflicts, doubts, lies
from mm_constraints.checking.searches.alternatives import innocent_explanations
from mm_constraints.checking.searches.corrections import corrections
from mm_constraints.checking.searches.slips import wrong_tiles
from mm_constraints.checking.searches.why import blame, reasons
from mm_constraints.game.history import History, shows_hit
from mm_constraints.game.rules import Code
from mm_constraints.hint_model.choose import choose_engine
from mm_constraints.hint_model.model import HintModel
from mm_constraints.hint_model.open_model import Model, build_for, engine_of, history_of
from mm_constraints.hint_model.question import Question
from mm_constraints.support.deadline import Deadline
from mm_constraints.support.errors import InputError, OutOfTimeError, quoted
from mm_constraints.support.progress import Progress, silent

_SHARE_OF_A_FIRST_TRY = 0.9
"""The share of the time left that a search may take at first. The rest is kept for later ones."""


class Search(NamedTuple):
    """One part of a check.

    Attributes:
        run: Yields the findings whenever they grow. Raises `OutOfTimeError` if it is cut short.
        parts: The names that `Findings.unfinished` lists until this search is done.
        allowance: The work that it may do, in units of very roughly a second. The parts that a
            reader would miss most get the most.
        can_start: Says whether the earlier searches have found what this one needs.
    """

    run: Callable[[HintModel, Findings], Iterator[Findings]]
    parts: tuple[str, ...]
    allowance: float = math.inf
    can_start: Callable[[Findings], bool] = lambda _: True

    @property
    def subject(self) -> str:
        return next((SUBJECTS[name] for name in self.parts if name in SUBJECTS), "the verdict")


def verdict_searches(source: History | Model) -> Iterator[Search]:
    """Yield the searches that decide a verdict's kind, its headline and its accounts."""
    yield Search(lies.fewest_lies, ("min_lies",))
    yield Search(candidates.fit_budget, ("witness",))
    # Added constraints cannot be carried over to other rules.
    if isinstance(source, History) and doubts.may_be_doubtful(source):
        yield Search(doubts.unstated_rule, ("doubt",), can_start=_knows_both_answers)
    if _last_hit(history_of(source)) is not None:
        yield Search(lies.if_not_won, ("accounts",), can_start=_knows_fewest_lies)


def row_searches(*, all_explanations: bool = False) -> Iterator[Search]:
    """Yield the searches that name the rows at fault: the explanations and the conflict."""
    allowance = 10 if all_explanations else 3
    yield Search(lies.explanations, ("explanations",), allowance, _knows_fewest_lies)
    yield Search(conflicts.first_contradiction, ("first_contradiction",), 2, _knows_need_for_lie)
    # This only gives the next search a good start, so it has no part of its own to be unfinished.
    yield Search(conflicts.minimal_conflict, (), 2, _knows_need_for_lie)
    yield Search(conflicts.smallest_conflict, ("conflict",), 0.75, _knows_need_for_lie)


def report_searches(
    source: History | Model, *, all_explanations: bool, redundant: bool, why: bool
) -> Iterator[Search]:
    """Yield every search of a full report, in order."""
    has_lexicon = history_of(source).rules.lexicon is not None
    if has_lexicon:
        yield Search(candidates.listed_words, ("listed_words",))
    yield from verdict_searches(source)
    if has_lexicon:
        yield Search(wrong_tiles, ("slips",), can_start=_knows_verdict)
    count = candidates.only_code if has_lexicon else candidates.count_codes
    yield Search(count, ("count",), 12, _knows_budget)
    yield from row_searches(all_explanations=all_explanations)
    if isinstance(source, History):
        yield Search(innocent_explanations, ("alternatives",), 1, _knows_need_for_lie)
    yield Search(candidates.sure_rows, ("surely_false", "surely_true"), 2, _knows_verdict)
    yield Search(corrections, ("corrections",), 1, _knows_explanations)
    if history_of(source).rules.reply_table is None:
        yield Search(candidates.possible_symbols, ("possible_symbols",), 2, _knows_budget)
    if not has_lexicon:
        yield Search(candidates.remaining_codes, ("remaining",), 1, _knows_count)
    if redundant:
        yield Search(candidates.redundant_rows, ("redundant_rows",), 30)
    if why and isinstance(source, Model):
        raise InputError("why=True needs a history: the steps cannot use a model's constraints")
    if why:
        history_of(source).rules.require_pegs("giving the reasons step by step")
        yield Search(reasons, ("steps",))
        yield Search(blame, ("blame",), can_start=_knows_explanations)


def nothing_found(source: History | Model, engine: str | None, *, exactly: bool) -> Findings:
    """Return the findings before any search. A secret that breaks the rules is refused."""
    history = history_of(source)
    if history.secret is not None and not history.rules.is_secret(history.secret):
        raise InputError(
            f"the secret {quoted(history.secret)} is not a code of these rules: {history.rules}"
        )
    chosen = choose_engine(history, engine_of(source, engine))
    return Findings(history, chosen, exactly, win=_last_hit(history))


def run_searches(
    source: History | Model,
    findings: Findings,
    searches: Iterable[Search],
    deadline: Deadline,
    progress: Progress,
) -> Findings:
    """Run the searches within their allowances and the deadline, and return the new findings."""
    pending = list(searches)
    has_time_limit = math.isfinite(deadline.remaining)

    def unfinished() -> tuple[str, ...]:
        return tuple(part for search in pending for part in search.parts)

    def attempt(search: Search, model: HintModel, allowance: float, share_of_time: float) -> None:
        nonlocal findings
        findings = replace(findings, unfinished=unfinished())
        if not search.can_start(findings):
            return
        model.deadline = deadline.within(share_of_time * deadline.remaining)
        model.allowance = allowance
        with suppress(OutOfTimeError):
            progress(f"Working out {search.subject}")
            for gain in search.run(model, findings):
                if gain.min_lies_floor > findings.min_lies_floor:
                    progress(f"Working out {search.subject}: at least {gain.min_lies_floor}")
                findings = gain
            pending.remove(search)

    with suppress(OutOfTimeError):
        model = build_for(source, deadline, findings.engine)
        if isinstance(source, Model):
            findings = _under_added_constraints(model, findings)
            if findings.count_complete:
                return findings
        for search in list(pending):
            attempt(search, model, search.allowance, _SHARE_OF_A_FIRST_TRY)
        while pending and has_time_limit and not deadline.expired:
            for turns_left, search in zip(range(len(pending), 0, -1), list(pending), strict=True):
                attempt(search, model, math.inf, 1 / turns_left)
    explanations = sorted(findings.explanations, key=lambda one: (len(one.rows), one.rows))
    return replace(findings, explanations=tuple(explanations), unfinished=unfinished())


def verdict_findings(
    history: History, deadline: Deadline, engine: str | None = None, *, exactly: bool = False
) -> Findings:
    """Run only the searches that the verdict needs."""
    start = nothing_found(history, engine, exactly=exactly)
    return run_searches(history, start, verdict_searches(history), deadline, silent)


def _last_hit(history: History) -> Code | None:
    """Return the guess of the last row, if that shows a hit and so may be the unrevealed secret."""
    if history.secret is not None or not history.hints:
        return None
    guess = history.hints[-1].guess
    is_hit = shows_hit(history, len(history.hints)) and history.rules.is_secret(guess)
    return guess if is_hit else None


def _under_added_constraints(model: HintModel, findings: Findings) -> Findings:
    """Apply a user's constraints to the secret and the win, and see if they leave any code."""
    history, any_code = findings.history, Question(frozenset())
    if history.secret is not None and not model.find(any_code.only(history.rules, history.secret)):
        raise InputError(f"the secret {quoted(history.secret)} breaks the added constraints")
    if findings.win is not None and not model.find(any_code.only(history.rules, findings.win)):
        findings = replace(findings, win=None)
    if model.find(any_code) is None:
        return replace(findings, needs_lie=True, count_complete=True, explanations_complete=True)
    return findings


def _knows_need_for_lie(findings: Findings) -> bool:
    return findings.needs_lie is not None


def _knows_fewest_lies(findings: Findings) -> bool:
    return findings.min_lies is not None or findings.explanations_complete


def _knows_budget(findings: Findings) -> bool:
    return findings.some_code_fits is not None


def _knows_both_answers(findings: Findings) -> bool:
    return _knows_need_for_lie(findings) and _knows_budget(findings)


def _knows_verdict(findings: Findings) -> bool:
    awaited = {"listed_words", "doubt", "accounts"}
    return _knows_budget(findings) and awaited.isdisjoint(findings.unfinished)


def _knows_explanations(findings: Findings) -> bool:
    return _knows_verdict(findings) and findings.explanations_complete


def _knows_count(findings: Findings) -> bool:
    """The codes left after each row start from the final count, but only if no lie is needed."""
    if findings.needs_lie is False:
        return findings.count_complete or not findings.hints
    return _knows_need_for_lie(findings)
