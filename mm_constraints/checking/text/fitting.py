"""The sentences about the codes that fit, what they have in common, and the corrections."""

from collections.abc import Iterator

from mm_constraints.checking.findings import Correction, Findings
from mm_constraints.checking.verdict import HistoryVerdict
from mm_constraints.checking.verdict_words import (
    SLIPS_SHOWN,
    budget_of,
    code_in_words,
    first_few,
    first_words,
    secret_in_words,
)
from mm_constraints.game.feedback.tiles import TILES
from mm_constraints.game.lies import must_lie
from mm_constraints.game.wording import reply_in_words
from mm_constraints.support.phrases import counted, rows_in_words, said_of, so_many_fit

_WORDS_SHOWN = 20
"""This many words fill two lines of a terminal."""
_ROWS_CORRECTED = 8
_CORRECTIONS_SHOWN = 3
"""This many corrections of a row fit on one line."""
_MOST_SYMBOLS_LISTED = 10
"""Enough for all the digits. If a position has more, the report lists the symbols ruled out."""


def rules_in_words(findings: Findings) -> str:
    budget = [budget_of(findings)] if findings.history.lies else []
    hits = ["honest hits"] if findings.history.honest_hits else []
    rules = findings.rules
    words = ", ".join([str(rules), *budget, *hits])
    if rules.lexicon is not None and rules.feedback == TILES:
        return f"{'Fibble' if must_lie(rules.lie_model) else 'Wordle'} ({words})"
    return words


def how_many_fit(findings: Findings) -> str:
    if findings.witness is None:
        return "no code fits" if findings.count_complete else "none was found in time"
    if findings.listed_words == ():
        return "no known word fits"
    if findings.listed_words:
        return so_many_fit(len(findings.listed_words), "known word")
    return ("" if findings.count_complete else "at least ") + so_many_fit(findings.count, "code")


def what_fits(findings: Findings) -> Iterator[str]:
    sentence = _with_examples(findings)
    if findings.history.lies:
        yield f"With {budget_of(findings)}, {sentence}."
    elif findings.witness is not None:
        yield f"{sentence[0].upper()}{sentence[1:]}."
    yield from _in_common(findings)
    yield from _redundant_rows(findings)


def _with_examples(findings: Findings) -> str:
    witness, words, count = findings.witness, findings.listed_words, how_many_fit(findings)
    if witness is not None and findings.unique:
        is_the_answer = findings.contested_win in (None, witness)
        unique = ": the answer is unique" if is_the_answer else ""
        secret = secret_in_words(findings.rules, code_in_words(findings.rules, witness))
        return f"only {secret} fits{unique}"
    if words:
        rest = ", which mm codes lists" if len(words) > _WORDS_SHOWN else ""
        return f"{count}: {first_words(findings.rules, words, _WORDS_SHOWN)}{rest}"
    return count if witness is None or words == () else f"{count}, such as {witness}"


def _in_common(findings: Findings) -> Iterator[str]:
    if findings.history.lies:
        for rows, state in ((findings.surely_false, "false"), (findings.surely_true, "true")):
            if rows:
                yield f"{said_of(rows, f'surely {state}').capitalize()}."
    if (
        findings.unique
        or findings.listed_words
        or (findings.rules.lexicon and findings.history.secret)
    ):
        return
    free = []
    for position, symbols in enumerate(findings.possible_symbols, 1):
        others = [symbol for symbol in findings.rules.symbols if symbol not in symbols]
        if not others:
            free.append(position)
        elif len(symbols) > max(len(others), _MOST_SYMBOLS_LISTED):
            yield f"  Position {position}: any but {' '.join(others)}"
        else:
            yield f"  Position {position}: {' '.join(symbols)}"
    if free:
        yield f"  {rows_in_words(free, 'Position')}: any symbol"


def _redundant_rows(findings: Findings) -> Iterator[str]:
    if findings.redundant_rows:
        claim = said_of(findings.redundant_rows, "redundant").capitalize()
        which = "it" if len(findings.redundant_rows) == 1 else "any one of them"
        yield f"{claim}: no further code would fit without {which}."
    elif findings.redundant_rows is not None and "redundant_rows" not in findings.unfinished:
        yield "Every row is needed."


def verdict_names_the_fault(findings: Findings) -> bool:
    """Say whether explanations and corrections would only repeat the verdict. `--all` lists them.

    That is so after a win that explains the game best, or if a slip is named for each explanation.
    """
    slips = {(slip.row,) for slip in findings.slips[:SLIPS_SHOWN]}
    are_slips = bool(slips) and slips.issuperset(one.rows for one in findings.explanations)
    return not findings.all_explanations and (findings.win_explains_best or are_slips)


def correction_lines(findings: Findings, verdict: HistoryVerdict) -> Iterator[str]:
    """List the corrections. If no row has several, the report has already given them elsewhere."""
    rows = [row for row in verdict.rows if row.row in findings.corrections]
    if all(len(row.corrections) == 1 for row in rows) or verdict_names_the_fault(findings):
        return
    yield "What each row should have been, if it is false (likeliest reply first):"
    for row in rows[:_ROWS_CORRECTED]:
        replies = [_correction(findings, correction) for correction in row.corrections]
        yield f"  Row {row.row}: {first_few(replies, _CORRECTIONS_SHOWN, 'or')}."
    if others := len(rows[_ROWS_CORRECTED:]):
        yield f"  ... and {counted(others, 'more row')}, which --json lists."


def _correction(findings: Findings, correction: Correction) -> str:
    reply = reply_in_words(correction.reply).replace(",", "")
    if correction.codes == 1:
        return f"{reply} (for {secret_in_words(findings.rules, correction.example)})"
    if findings.rules.lexicon is not None:
        return f"{reply} (for {correction.example} and {correction.codes - 1:,} more)"
    return f"{reply} ({counted(correction.codes, 'code')})"
