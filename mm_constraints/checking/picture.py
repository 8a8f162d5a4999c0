"""A checked history as a board, with its conflict and the replies that should have been given."""

from collections.abc import Iterator, Sequence, Sized

from mm_constraints.checking.findings import Findings
from mm_constraints.checking.text.fitting import correction_lines, how_many_fit, rules_in_words
from mm_constraints.checking.verdict import HistoryVerdict, RowVerdict, VerdictKind, decide
from mm_constraints.checking.verdict_words import reasons_heading
from mm_constraints.drawing import pieces
from mm_constraints.drawing.figure import (
    BLANK,
    MUTED,
    WHITE,
    Figure,
    column,
    label,
    panel,
    paragraph,
    row,
)
from mm_constraints.drawing.pieces import (
    FALSE,
    FALSE_TINT,
    LARGE_PEG,
    LIE,
    LIE_TINT,
    PLAIN_TYPE,
    SMALL_PEG,
    SMALL_TYPE,
    TRAY,
    Strip,
)
from mm_constraints.drawing.render import PICTURE_FORMATS, format_of
from mm_constraints.drawing.replies import painter_for
from mm_constraints.drawing.svg import svg
from mm_constraints.game.hint import hint_of
from mm_constraints.game.history import row_cost
from mm_constraints.game.lies import must_lie
from mm_constraints.game.rules import Code
from mm_constraints.reasons.picture import steps_picture
from mm_constraints.support.files import FilePath
from mm_constraints.support.phrases import counted

_MOST_EXPLANATIONS = 4
_MOST_SLIPS = 3
_WIDEST_EXPLANATIONS = 720
_LEAST_WIDTH_OF_TEXT = 620
_MEDIUM_PEG = 23
_CELLS_BEFORE_CORRECTIONS = 5


def board_format(path: FilePath) -> str:
    """Return the format that this name asks for, or refuse it."""
    return format_of(path, PICTURE_FORMATS)


def board_svg(report: Findings) -> str:
    return svg(board_picture(report))


def board_picture(report: Findings) -> Figure:
    verdict, painter = decide(report), painter_for(report.rules)
    secrets = _secrets_to_show(report, verdict)
    strips = [_strip(report, one, list(secrets)) for one in verdict.rows]
    if secrets:
        heads = [
            column([label(caption, SMALL_TYPE, MUTED), painter.code(secret, SMALL_PEG)], 3)
            for secret, caption in secrets.items()
        ]
        strips.insert(0, Strip([BLANK] * _CELLS_BEFORE_CORRECTIONS + heads, WHITE))
    example = BLANK if secrets or verdict.doubt else _fitting_code(report)
    body = column([pieces.board(strips), example], 14)
    legend = painter.legend()
    if report.answer is not None and report.history.false_rows(report.answer):
        is_certain = report.answer_is_certain
        legend += painter.blame_legend("false" if is_certain else f"false for {report.answer}")
    width = max(body.width, _LEAST_WIDTH_OF_TEXT)
    notes = (paragraph(text, width, SMALL_TYPE, MUTED) for text in _notes(report, verdict, secrets))
    body = column([body, column(notes, 3)], 12)
    if report.derivation is not None:
        steps = steps_picture(reasons_heading(report), report.derivation, width)
        body = column([body, steps], 18)
    accounts = [one for one in verdict.sentences[1:] if one in verdict.accounts]
    others = [one for one in verdict.sentences[1:] if one not in accounts]
    sentences = [" ".join(part) for part in (accounts, others) if part]
    title = verdict.opening.removesuffix(".")
    return pieces.framed(pieces.Drawing(body, legend), title, sentences)


def _strip(report: Findings, verdict: RowVerdict, secrets: Sequence[Code]) -> Strip:
    number, clashes = verdict.row, verdict.in_conflict
    hint = report.hints[number - 1]
    truth = None if report.answer is None else report.rules.score(report.answer, hint.guess)
    cells = [
        pieces.row_number(number),
        *painter_for(report.rules).played(hint, LARGE_PEG, truth),
        pieces.tag("conflict", LIE) if clashes else BLANK,
        _remaining(report, number),
        *(_correction(report, number, secret) for secret in secrets),
    ]
    return Strip(cells, LIE_TINT if clashes else TRAY)


def _fitting_code(report: Findings) -> Figure:
    if report.witness is None:
        return BLANK
    if report.unique:
        words = "The only code that fits"
    elif report.listed_words:
        words = f"{'The only' if report.answer else 'One'} known word that fits"
    else:
        words = "One code that fits"
    code = painter_for(report.rules).code(report.witness, _MEDIUM_PEG)
    return row([label(words, PLAIN_TYPE), code], 9)


def _secrets_to_show(report: Findings, verdict: HistoryVerdict) -> dict[Code, str]:
    """Choose the codes for which each row's true reply is drawn, and give each its caption."""
    supposed = "If the secret is"
    if verdict.doubt is not None:
        return {slip.words[0]: supposed for slip in verdict.slips[:_MOST_SLIPS]}
    if verdict.kind is VerdictKind.UNKNOWN and report.answer is None:
        return {}
    if report.answer is None and (win := report.contested_win) is not None:
        other = {report.if_not_won.witness: "If not, perhaps"} if report.if_not_won else {}
        return {win: f"If row {len(report.hints)} won", **other}
    if report.answer is None and report.explanations:
        return dict.fromkeys(_witnesses_that_have_room(report), supposed)
    code = report.answer or report.witness
    if code is None or not (report.history.secret or report.history.false_rows(code)):
        return {}
    return {code: "The secret is" if report.answer_is_certain else supposed}


def _witnesses_that_have_room(report: Findings) -> list[Code]:
    shown = report.explanations[:_MOST_EXPLANATIONS]
    witnesses = [explanation.witness for explanation in shown]
    cells = [painter_for(report.rules).code(code, SMALL_PEG) for code in witnesses]
    cells += [_correction(report, number, one.witness) for one in shown for number in one.rows]
    width = max(cell.width for cell in cells)
    return witnesses[: max(1, int(_WIDEST_EXPLANATIONS // width))]


def _remaining(report: Findings, number: int) -> Figure:
    if report.needs_lie is False and number <= len(report.listed_remaining):
        return label(
            f"{counted(report.listed_remaining[number - 1], 'known word')} left", 12, MUTED
        )
    if number > len(report.remaining):
        return BLANK
    return label(f"{report.remaining[number - 1]} left", 12, MUTED)


def _correction(report: Findings, number: int, secret: Code) -> Figure:
    rules, hint = report.rules, report.hints[number - 1]
    painter, truth = painter_for(rules), rules.score(secret, hint.guess)
    is_allowed = row_cost(report.history, number, truth) is not None
    if not hint.agrees_with(truth):
        blame = painter.blame(hint, truth)
        words = label(f"{blame}: should be" if blame else "should be", 12, FALSE)
        due = painter.reply(hint_of(hint.guess, truth), _MEDIUM_PEG)
        cell = panel(row([words, due], 4), 6, 2, 7, FALSE_TINT, FALSE)
    elif is_allowed and must_lie(rules.lie_model) and truth != rules.hit:
        cell = label("false in a part that is not known", 12, MUTED)
    else:
        cell = label("true", 12, MUTED)
    return cell if is_allowed else row([cell, pieces.tag("not allowed", FALSE)], 6)


def _notes(report: Findings, verdict: HistoryVerdict, columns: Sized) -> Iterator[str]:
    """Name the rules and what fits them, and say whether the columns show all that there is."""
    rules, shown = rules_in_words(report), len(columns)
    if verdict.doubt is not None or verdict.kind is VerdictKind.UNKNOWN:
        yield f"{rules}."
        return
    yield f"{rules}: {how_many_fit(report)}."
    is_by_explanation = report.answer is None and report.contested_win is None
    if is_by_explanation and (shown < len(report.explanations) or not report.explanations_complete):
        floor = "" if report.explanations_complete else "at least "
        yield f"Shown: {shown} of {floor}{counted(len(report.explanations), 'explanation')}."
    if shown:
        yield from correction_lines(report, verdict)
