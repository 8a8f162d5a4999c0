"""Slips: single tiles that, in another color, would let a known word fit."""

from collections.abc import Iterator
from dataclasses import replace

from mm_constraints.checking.findings import Findings, Slip
from mm_constraints.checking.searches.likelihood import by_reply, likelihood
from mm_constraints.game.feedback.tiles import SHADES, UNKNOWN
from mm_constraints.game.history import row_cost
from mm_constraints.hint_model.model import HintModel
from mm_constraints.hint_model.question import Question, all_rows


def wrong_tiles(model: HintModel, findings: Findings) -> Iterator[Findings]:
    """List the slips if no known word fits within the budget, or if only rare words do."""
    history, words, rule = findings.history, model.known_words, findings.unstated_rule
    if words is None or history.secret is not None or findings.win_needs_no_lie:
        return
    if not findings.listed_words:
        question = findings.budget
    elif rule is not None:
        question = Question(all_rows(history), rule.lies)
    else:
        return
    win_first = sorted(slips_for(words, question), key=lambda slip: findings.win not in slip.words)
    yield replace(findings, slips=tuple(win_first))


def slips_for(words: HintModel, question: Question) -> tuple[Slip, ...]:
    """Return each change of one tile after which known words answer a question, likeliest first."""
    rules = words.history.rules
    slips = (slip for row in sorted(question.rows) for slip in _in_row(words, question, row))
    return tuple(sorted(slips, key=lambda slip: likelihood(rules, slip.words), reverse=True))


def _in_row(words: HintModel, question: Question, row: int) -> Iterator[Slip]:
    history = words.history
    hint = history.hints[row - 1]
    fit_the_others = words.all_codes(Question(question.rows - {row}, question.most))
    by_truth = by_reply(history.rules, fit_the_others, hint.guess)
    for position, shade, tiles in _with_one_tile_changed(hint.tiles or ""):
        hints = (*history.hints[: row - 1], replace(hint, tiles=tiles), *history.hints[row:])
        mended = replace(history, hints=hints)
        fitting = {
            word
            for truth, alike in by_truth.items()
            if (cost := row_cost(mended, row, truth)) is not None and cost <= question.most
            for word in alike
            if question.admits(mended, word)
        }
        if fitting:
            yield Slip(row, position, shade, tuple(w for w in fit_the_others if w in fitting))


def _with_one_tile_changed(tiles: str) -> Iterator[tuple[int, str, str]]:
    """Yield the position from 1, the new shade, and the tiles with it."""
    for at, shown in enumerate(tiles):
        for shade in SHADES:
            if shown not in (shade, UNKNOWN):
                yield at + 1, shade, tiles[:at] + shade + tiles[at + 1 :]
