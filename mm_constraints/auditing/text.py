"""The text that `mm audit` prints."""

import re
from collections.abc import Iterator, Sequence

from mm_constraints.auditing.faults import faulty_scorers
from mm_constraints.auditing.results import Audit, ScorerAudit, Vectors
from mm_constraints.game.rules import Rules
from mm_constraints.game.wording import reply_in_words
from mm_constraints.support.errors import quoted
from mm_constraints.support.phrases import assumptions, counted, listed
from mm_constraints.support.spreadsheet import csv_text

_WRONG_SHOWN = 20


def log_findings(result: Audit) -> Iterator[str]:
    yield from assumptions(result.assumed)
    yield f"{counted(result.checked, 'row')} checked: {len(result.wrong) or 'none'} wrong."
    for row in result.wrong[:_WRONG_SHOWN]:
        yield (
            f"  Line {row.line}: secret {row.secret}, guess {row.hint.guess} "
            f"gave {reply_in_words(row.hint)}; should be {reply_in_words(row.true_reply)}."
        )
    if len(result.wrong) > _WRONG_SHOWN:
        yield f"  ... and {len(result.wrong) - _WRONG_SHOWN:,} more, which --json lists."
    if result.wrong:
        yield from _suspects(result.rules, result.explained_by, "row")
    if result.not_ruled_out:
        yield f"These faulty rules would pass too: {listed(result.not_ruled_out)}."
    if len(result.explained_by) > 1:
        yield "Run the scorer on the rows of mm audit --vectors to narrow that down."
    if not result.wrong and result.checked < _pair_count(result.rules):
        pairs = counted(_pair_count(result.rules), "pair")
        yield f"That shows little: the game has {pairs}, and the scorer may fail on any other."
        yield "To test the scorer itself, use mm audit --run or --function."


def scorer_findings(result: ScorerAudit) -> Iterator[str]:
    wrong = f"{result.wrong_count:,}" if result.wrong else "none"
    if result.exhaustive:
        yield f"{result.rules}: all {counted(result.checked, 'pair')} checked, {wrong} wrong."
    else:
        checked = f"{result.checked:,} of {counted(_pair_count(result.rules), 'pair')} checked"
        yield f"{result.rules}: {checked}, {wrong} wrong."
        if result.tried:
            yield f"Tried {listed(result.tried)}."
    if result.stopped_at:
        yield f"Cut short, with no reply yet for {result.stopped_at}."
    if not result.wrong:
        if not result.exhaustive:
            yield "The scorer may still be wrong on a pair that was not tried."
        return
    if result.wrong_count > len(result.wrong):
        yield "The simplest wrong pairs:"
    for pair in result.wrong:
        given = quoted(pair.answer) if pair.reply is None else reply_in_words(pair.reply)
        due = reply_in_words(pair.true_reply)
        yield f"  Secret {pair.secret}, guess {pair.guess} gave {given}; should be {due}."
    if (first := result.wrong[0]).reply and _bare(first.answer) != _bare(str(first.reply)):
        yield f"Its answer {quoted(first.answer, 80)} was read as {reply_in_words(first.reply)}."
    yield from _suspects(result.rules, result.explained_by, "reply")
    if result.in_common:
        yield "What the wrong pairs have in common:"
        yield from (f"  {trait}" for trait in result.in_common)


def vectors_table(result: Vectors) -> str:
    """Return the vectors as tab-separated rows, which `mm audit` also reads as a log."""
    keys = result.rules.feedback.keys
    rows = (
        [vector.secret, vector.guess, *(getattr(vector.reply, key) for key in keys)]
        for vector in result.vectors
    )
    return csv_text([["secret", "guess", *keys], *rows], delimiter="\t")


def vectors_warnings(result: Vectors) -> Iterator[str]:
    if result.uncaught:
        yield f"Under these rules, no pair was found that catches {listed(result.uncaught)}."


def _suspects(rules: Rules, names: Sequence[str], noun: str) -> Iterator[str]:
    if not names:
        yield f"No single known faulty rule would explain every {noun}."
        return
    yield f"{'This' if len(names) == 1 else 'Each of these'} would explain every {noun}:"
    yield from (f"  {s.name}: {s.description}." for s in faulty_scorers(rules) if s.name in names)


def _bare(text: str) -> str:
    return re.sub(r"[\s,\[\]]", "", text)


def _pair_count(rules: Rules) -> int:
    return rules.secret_count * rules.guess_count
