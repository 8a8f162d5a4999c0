"""Checking the lines that were not read. One that may be a hint or a header is never skipped."""

import difflib
import re
from collections.abc import Sequence

from mm_constraints.game.lexicons import WORD_LENGTH
from mm_constraints.reading.headers import NAMES
from mm_constraints.reading.language.notations import certain_replies
from mm_constraints.reading.refusals import Place, Problem, Refusal
from mm_constraints.reading.rows import RawRows, Stated
from mm_constraints.reading.text.lines import SAMPLE_LINES, Line
from mm_constraints.reading.text.noise import without_noise
from mm_constraints.reading.transcripts.faults import ends_in_pair
from mm_constraints.reading.transcripts.lexer import codes_in
from mm_constraints.reading.vocabulary import phrase, words, words_in
from mm_constraints.support.errors import quoted

_NAMED_VALUE = re.compile(r"(?:--)?([A-Za-z][\w -]{0,24}?) ?(?:([:=])|[ ,;\t]\d+$)")
_WORD_ROW = re.compile(r"\W*([a-z]+|[A-Z]+)\W+(?:(\d)|[^\w\s,.:]{2}|\w+$)")
_COUNT_OR_MARKS = re.compile(r"(?<![\d.])\d(?![\d.:])|[^\w\s,.:]{2}")
_WORDS_OF_A_SENTENCE = 5


def require_no_hint(lines: Sequence[Line], raw: RawRows, stated: Stated, why: Problem) -> None:
    """Record some lines as skipped, but refuse any that may be a hint, for the reason `why`.

    When a pattern is used, a line with a code is refused only if it may hold a reply too.
    """
    are_prompts = why is Problem.OUTSIDE_PATTERN
    sizes = {len(row.guess[0]) for row in raw.rows if row.guess[0].isalpha()}
    for line in lines:
        text = without_noise(line.text, stated.symbols)
        word = _WORD_ROW.match(text)
        has_word = word and (len(word[1]) in sizes if raw.rows else word[2])
        has_guess = bool(has_word) or any(token.is_obvious for token in codes_in(text, stated))
        has_reply = any(reply.size for reply in certain_replies(text, WORD_LENGTH, stated))
        if are_prompts and raw.rows:
            is_short = len(words_in(text)) < _WORDS_OF_A_SENTENCE
            is_hint = has_guess and (has_reply or (is_short and bool(_COUNT_OR_MARKS.search(text))))
        else:
            is_hint = has_guess or ends_in_pair(text) or (has_reply and not raw.rows)
        if is_hint:
            raise unread(line.text, line.number, why)
    require_no_header(lines, only_misspelt=are_prompts or not raw.rows)
    raw.skip(lines)


def unread(text: str, place: Place, problem: Problem, *details: object) -> Refusal:
    """Return the refusal of a line that may hold a hint."""
    is_grid = isinstance(place, int) and phrase("shared_grid").match(text.strip())
    shown = quoted(text.strip(), 60)
    return Refusal(Problem.SHARED_GRID if is_grid else problem, shown, *details, at=place)


def require_no_header(lines: Sequence[Line], only_misspelt: bool) -> None:
    """Refuse a misspelt header and, unless `only_misspelt`, an unknown one."""
    for line in lines[:SAMPLE_LINES]:
        text = line.text.strip(",;|\t ")
        match = _NAMED_VALUE.match(text)
        name = re.sub("[ -]", "_", match[1].lower()) if match else ""
        if not match or "://" in text or name in words("remarks", "guess"):
            continue
        if only_misspelt and (name in NAMES or not match[1].islower()):
            continue
        has_form = match[2] and match[1].islower() and " " not in match[1] and text[-1] != ":"
        is_unknown = has_form and name not in words("lead") and not only_misspelt
        for meant in difflib.get_close_matches(name, (*NAMES, "colours"), 1, cutoff=0.8):
            raise Refusal(Problem.MISSPELT_HEADER, quoted(match[1]), meant, at=line.number)
        if is_unknown:
            raise Refusal(Problem.UNKNOWN_HEADER, quoted(match[1]), at=line.number)
