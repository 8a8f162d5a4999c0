"""Rewriting two long forms of a hint in the short form that the rest of the reader knows.

One gives a color for each letter: "c green, r gray". The other is a sentence from a bug report.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from mm_constraints.reading.text.lines import Line
from mm_constraints.reading.vocabulary import DATA

_STATUSES, _PHRASES = DATA["statuses"], DATA["phrases"]
_FILLER = r"(?:[^\w\n]|\b(?:letter|is|status|state|colou?r|result)\b){0,20}?"
_ONE = rf"\b([^\W\d])\b{_FILLER}\b({'|'.join(_STATUSES.values())})\b"
_LETTER = re.compile(f"(?i){_ONE}")
_LETTERS = re.compile(rf"(?i){_ONE}(?:{_FILLER}{_ONE}){{3,}}")
"""Four or more letters with their colors. Three could be a legend."""
_CODE = r"""(?-i:["'`](\w+)["'`]|\b([A-Z]{3,}|\d{3,})\b|([a-z]{3,})(?=,| and))"""
_SECRET, _GUESS = (rf"\b{_PHRASES[name]} {_CODE}" for name in ("secret_is", "guess_is"))
_LINK = r"[a-z ,]{1,30}?"
_UP_TO_REPLY = r"[a-z ,']{0,60} (?:returns?|gives|gets?|shows|as|is|see):?"
_SECRET_FIRST = re.compile(rf"(?i)^[a-z ]*?{_SECRET}{_LINK}{_GUESS}{_UP_TO_REPLY}(?= )")
_GUESS_FIRST = re.compile(rf"(?i)^[a-z ]*?{_GUESS}{_LINK}{_SECRET}{_UP_TO_REPLY}(?= )")


def square_of(status: object) -> str:
    """Return the colored square for a word such as `present`, or "" for any other word."""
    return next((s for s, words in _STATUSES.items() if re.fullmatch(words, str(status), re.I)), "")


def with_letters_joined(lines: Sequence[Line]) -> Iterator[Line]:
    """Join consecutive lines that each give one letter and its color."""
    for are_letters, group in groupby(lines, lambda line: _is_one_letter(line.text)):
        first, *others = group
        if are_letters and len(others) > 2:
            yield Line(first.number, " ".join(line.text for line in (first, *others)))
        else:
            yield from (first, *others)


def _is_one_letter(text: str) -> bool:
    return bool(_LETTER.fullmatch(text.strip(" \t-*.,")))


def in_plain_order(text: str, is_log: bool) -> str:
    """Rewrite a status for each letter, and in a log a sentence with a secret and a guess.

    >>> in_plain_order("wasp: w gray, a green, s gray, p yellow", False)
    'wasp: ⬛🟩⬛🟨'
    >>> in_plain_order('If I enter "cold" and the answer is "warm", I get ----', True)
    'WARM | COLD > ----'
    """
    if is_log:
        # Capitals set the two codes apart from the words around them.
        text = _SECRET_FIRST.sub(lambda match: match.expand(r"\1\2\3 | \4\5\6 >").upper(), text)
        text = _GUESS_FIRST.sub(lambda match: match.expand(r"\4\5\6 | \1\2\3 >").upper(), text)
    if not (match := _LETTERS.search(text)):
        return text
    letters, statuses = zip(*_LETTER.findall(match[0]), strict=True)
    word, before = "".join(letters).lower(), text[: match.start()]
    guess = "" if word in before.lower() else f"{word} "
    return f"{before}{guess}{''.join(map(square_of, statuses))}{text[match.end() :]}"
