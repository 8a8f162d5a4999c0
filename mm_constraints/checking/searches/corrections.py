"""Corrections: the replies that a false row should perhaps have had."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from mm_constraints.checking.findings import Correction, Findings
from mm_constraints.checking.searches.candidates import where_counting_stops
from mm_constraints.checking.searches.lies import if_not_won_question
from mm_constraints.checking.searches.likelihood import by_reply, likelihood
from mm_constraints.game.feedback import AnyReply
from mm_constraints.game.lies import must_lie
from mm_constraints.game.rules import Code
from mm_constraints.game.wording import false_tiles
from mm_constraints.hint_model.model import HintModel
from mm_constraints.hint_model.question import Question, all_rows
from mm_constraints.support.errors import OutOfTimeError


def corrections(model: HintModel, findings: Findings) -> Iterator[Findings]:
    """Collect the replies of the codes within the budget, or else of those with the fewest lies."""
    history, win = findings.history, findings.contested_win
    is_settled = history.secret is not None or findings.unstated_rule is not None
    if is_settled or must_lie(history.rules.lie_model) or findings.min_lies is None:
        return
    rows = {*findings.surely_false, *(row for one in findings.explanations for row in one.rows)}
    question = Question(all_rows(history), max(history.lies, findings.min_lies))
    if win is not None and findings.needs_lie:
        rows.update(history.false_rows(win), [len(history.hints)])
        question = if_not_won_question(findings, win)
    if not rows:
        return
    if model.known_words is not None:
        listing = model.known_words.codes(question)
    else:
        listing = model.codes(question, where_counting_stops(model))
    secrets = listing.codes if win is None else (win, *listing.codes)
    found = {row: _of_row(findings, row, secrets) for row in model.deadline.watch(sorted(rows))}
    yield replace(findings, corrections={row: found[row] for row in found if found[row]})
    if not listing.has_all:
        raise OutOfTimeError


def _of_row(findings: Findings, row: int, secrets: Sequence[Code]) -> tuple[Correction, ...]:
    """Return a row's corrections, the likeliest first.

    The reply of the winning guess comes first. The rest are ordered by how few tiles they change,
    since a slip usually changes one, and then by how likely their secrets are.
    """
    rules, hint = findings.rules, findings.hints[row - 1]
    by_truth = by_reply(rules, secrets, hint.guess)

    def weight(truth: AnyReply) -> tuple[bool, int, tuple[int, ...]]:
        codes = by_truth[truth]
        return codes[0] == findings.win, -len(false_tiles(hint, truth)), likelihood(rules, codes)

    due = sorted(
        (t for t in by_truth if not rules.counts_as_true(hint, t)), key=weight, reverse=True
    )
    return tuple(Correction(truth, len(by_truth[truth]), by_truth[truth][0]) for truth in due)
