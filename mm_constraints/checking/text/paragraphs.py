"""A report as people read it: the board with its marks, then a few plain sentences."""

from collections.abc import Iterable, Iterator, Sequence

from mm_constraints.auditing.faults import faulty_scorers
from mm_constraints.checking.faulty_rules import is_too_large_for_faulty_rules
from mm_constraints.checking.findings import SUBJECTS, DoubtKind, Explanation, Findings
from mm_constraints.checking.text.board import board_lines
from mm_constraints.checking.text.fitting import (
    correction_lines,
    rules_in_words,
    verdict_names_the_fault,
    what_fits,
)
from mm_constraints.checking.text.lines import Line, Paragraph, Span, plain
from mm_constraints.checking.verdict import HistoryVerdict, RowStatus, RowVerdict, Tone, VerdictKind
from mm_constraints.checking.verdict_words import code_in_words, reasons_heading
from mm_constraints.game.lies import must_lie
from mm_constraints.game.wording import false_tiles, reply_in_words
from mm_constraints.reasons.facts import CONTRADICTION, Lie
from mm_constraints.support.phrases import assumptions, counted, listed, said_of

_EXPLANATIONS_SHOWN = 8
"""With these, the report of a game of ten rows still fits on one screen."""

_STYLES = {Tone.GOOD: "bold green", Tone.CAUTION: "bold yellow", Tone.BAD: "bold red"}
HOW_TO_SETTLE = {
    DoubtKind.MORE_COLORS: "To settle it, give --colors, --symbols or --preset.",
    DoubtKind.NO_REPEATS: "To settle it, give --no-repeats, or add the line 'repeats: yes'.",
    DoubtKind.UNKNOWN_WORD: "To settle it, check the tiles, or give the word with --secret.",
}


def paragraphs(findings: Findings, verdict: HistoryVerdict) -> list[Paragraph]:
    """Return the text of `mm check`. Under a doubt, leave out what depends on the assumed rule."""
    sentences: list[Iterable[Span | str]] = [_verdict(verdict)]
    if not findings.is_in_doubt:
        sentences += [
            _explanations(findings),
            correction_lines(findings, verdict),
            what_fits(findings),
        ]
    elif findings.listed_words:
        sentences.append(what_fits(findings))
    sentences += [_reasons(findings), _blame(findings), _alternatives(findings, verdict)]
    if verdict.kind is not VerdictKind.UNKNOWN:
        sentences.append(_unfinished(findings))
    parts = [_prose(_heading(findings)), _board(findings, verdict), *map(_prose, sentences)]
    return [part for part in parts if part.lines]


def reason_lines(findings: Findings) -> list[str]:
    return list(map(plain, _prose([*_reasons(findings), *_blame(findings)]).lines))


def _prose(sentences: Iterable[Span | str]) -> Paragraph:
    return Paragraph([[Span(s) if isinstance(s, str) else s] for s in sentences])


def _heading(findings: Findings) -> Iterator[Span]:
    yield Span(rules_in_words(findings), "bold")
    yield from (Span(line, "dim") for line in assumptions(findings.assumed))


def _board(findings: Findings, verdict: HistoryVerdict) -> Paragraph:
    left: Sequence[object] = findings.remaining
    title = "codes left"
    if findings.listed_remaining and findings.needs_lie is False:
        left, title = [f"{words:,}" for words in findings.listed_remaining], "known words left"
    notes: dict[int, Line] = {}
    breaches = findings.hard_mode_breaches
    for row in verdict.rows:
        breach = [Span("breaks hard mode", "yellow")] if row.row in breaches else []
        for mark in (*_marks(findings, row), *breach):
            notes.setdefault(row.row, []).extend([Span(", " if notes[row.row] else "<- "), mark])
    lines = board_lines(
        findings.history, left, notes, left_title=title, false_tiles=findings.false_tiles
    )
    return Paragraph(lines, is_prose=False)


def _marks(findings: Findings, row: RowVerdict) -> Iterator[Span]:
    if row.in_conflict:
        yield Span("conflict", "yellow" if findings.unstated_rule else "bold red")
    if row.note:
        yield Span(row.note, "yellow" if row.status is RowStatus.SUSPECT else "red")
    if row.row in (findings.redundant_rows or ()):
        yield Span("redundant", "dim")


def _verdict(verdict: HistoryVerdict) -> Iterator[Span | str]:
    yield Span(verdict.opening, _STYLES[verdict.tone])
    yield from verdict.sentences[1:]
    if verdict.doubt is not None:
        yield HOW_TO_SETTLE[verdict.doubt.kind]


def _explanations(findings: Findings) -> Iterator[str]:
    found, list_all = findings.explanations, findings.all_explanations
    # They are of no use once the secret is known, and after a win the two accounts replace them.
    is_told = findings.history.secret is not None or findings.contested_win is not None
    if not found or (is_told and not list_all) or verdict_names_the_fault(findings):
        return
    floor = "" if findings.explanations_complete else "at least "
    verb = "is" if len(found) == 1 else "are"
    if list_all:
        yield f"There {verb} {floor}{counted(len(found), 'minimal explanation')}:"
    else:
        yield f"There {verb} {floor}{counted(len(found), 'explanation')} with the fewest lies:"
    shown = found if list_all else found[:_EXPLANATIONS_SHOWN]
    yield from (_explanation(findings, explanation) for explanation in shown)
    if len(shown) < len(found):
        yield f"  ... and {len(found) - len(shown):,} more, which --json or --all lists."


def _explanation(findings: Findings, explanation: Explanation) -> str:
    due = []
    for row, truth in zip(explanation.rows, explanation.true_replies, strict=True):
        tiles = false_tiles(findings.hints[row - 1], truth)
        blame = f": {said_of(tiles, 'false', 'tile')}" if tiles else ""
        due.append(reply_in_words(truth) + blame)
    replies = due[0] if len(due) == 1 else listed(f"({reply})" for reply in due)
    false = said_of(explanation.rows, "false").capitalize()
    witness = code_in_words(findings.rules, explanation.witness)
    return f"  {false}: the secret could be {witness}, which gives {replies}."


def _reasons(findings: Findings) -> Iterator[Span | str]:
    if findings.derivation is not None:
        yield Span(f"{reasons_heading(findings)}:", "bold")
        yield from (f"  {line}" for line in str(findings.derivation).splitlines())


def _blame(findings: Findings) -> Iterator[Span | str]:
    """Show why the blamed rows are false, unless there are none or the main steps have shown it."""
    rows, steps = findings.blamed_rows, findings.derivation.steps if findings.derivation else ()
    shown = {fact for step in steps for fact in step.facts}
    if CONTRADICTION in shown and len(read := {row for step in steps for row in step.rows}) == 1:
        shown.update(map(Lie, read))
    if findings.blame is not None and not shown.issuperset(map(Lie, rows)):
        yield Span(f"Why {said_of(rows, 'false')}, assuming the fewest lies:", "bold")
        yield from (f"  {line}" for line in str(findings.blame).splitlines())


def _alternatives(findings: Findings, verdict: HistoryVerdict) -> Iterator[str]:
    told = verdict.doubt and verdict.doubt.kind
    alternatives = [one for one in findings.alternatives if one.name != told]
    if alternatives:
        subject = "This" if len(alternatives) == 1 else "Each of these"
        no_lie = "" if must_lie(findings.rules.lie_model) else ", with no lie"
        yield f"{subject} would also explain the hints{no_lie}:"
    for alternative in alternatives:
        witness = code_in_words(findings.rules, alternative.witness)
        secret = "" if findings.history.secret else f", with the secret {witness}"
        yield f"  {alternative.name}{secret}: {alternative.description}."
    untried = list(findings.untried)
    if untried and is_too_large_for_faulty_rules(findings.history):
        scorers = {scorer.name for scorer in faulty_scorers(findings.rules)}
        untried = [name for name in untried if name not in scorers]
        yield "The game is too large to try the faulty scoring rules, unless --secret is given."
    if untried:
        yield f"It is not known whether these would explain the hints: {listed(untried)}."


def _unfinished(findings: Findings) -> Iterator[Span]:
    parts = [SUBJECTS[field] for field in findings.unfinished if field in SUBJECTS]
    if parts:
        advice = "To search for longer, give a large --time-limit."
        yield Span(f"Cut short: {listed(parts)}. {advice}", "yellow")
