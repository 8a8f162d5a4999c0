"""Splitting text into numbered lines and cells, and replacing lookalike characters."""

import csv
import re
import unicodedata
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from mm_constraints.reading.refusals import Problem, Refusal
from mm_constraints.support.errors import TooLargeError

MAX_BYTES = 8 * 2**20
MAX_LINES = 200_000
SAMPLE_LINES = 200
"""Advice is based on only this many lines, so that a long text is refused quickly."""
PUNCTUATION = " \t()[]{}<>\"',;:|.!="
PICTURES = "■-◿⚪⚫⬛⬜⬤★☆🔲-🔵🟠-🟫💙-💜🖤🤍"
"""Characters that may be marks. A reply next to one of them may be incomplete."""
RULING = re.compile(r'[\s,;|:=_*"\u2500-\u257f-]*|\s*+\+[-=+]{7,}\s*|\s*+"?sep=."?\s*')
"""A line with no content: a table's border, a row of empty cells, or Excel's `sep=;`."""

TERMINAL_CODES = r"\x1b\[[0-9;]{0,40}[mK]|(?<=\n)\x1a\Z"
"""Terminal color codes and the DOS end-of-file mark. They would make a log look binary."""

_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f]")
_EMPHASIS = re.compile(r"(\*\*?|__|`)([^\W_][^*`_]{0,200}+)\1(?!\w)|`")
_LOOKALIKES = {
    " ": "\xa0\u2002\u2003\u2007\u2009\u202f\u3000",
    "": "\xad\u200b\u200e\u200f\u202a\u202c\u2060\u20e3\ufe0e\ufe0f\ufeff",
    "-": "\u2010\u2011\u2012\u2013\u2014\u2212",
    "'": "\u2018\u2019",
    '"': "\u201c\u201d\u201e\xab\xbb\u300c\u300d",
    ",": "\u3001",
    ".": "\u3002",
    "|": "\u2502\u2503\u2551",
    "->": "\u2192\u21d2\u2794\u279c\u27a1\u27f6",
}
_PLAIN = {
    **{ord(char): plain for plain, chars in _LOOKALIKES.items() for char in chars},
    **{wide: chr(wide - 0xFEE0) for wide in range(0xFF01, 0xFF5F)},
    **{zero + digit: str(digit) for zero in (0x660, 0x6F0, 0x966) for digit in range(10)},
}


class Line(NamedTuple):
    number: int
    text: str


def split_lines(text: str) -> list[Line]:
    """Return the lines that are not blank. Refuse binary data, and text past the size limits."""
    if len(text) > MAX_BYTES:
        raise TooLargeError(f"holds more than the limit of {MAX_BYTES // 2**20} MiB")
    text = re.sub(TERMINAL_CODES, "", text).lstrip("\ufeff")
    if _CONTROL.search(text):
        raise Refusal(Problem.NOT_TEXT)
    for line_end in ("\r\n", *"\r\v\f\x85\u2028\u2029"):
        text = text.replace(line_end, "\n")
    if text.count("\n") > MAX_LINES:
        raise TooLargeError(f"holds more than the limit of {MAX_LINES:,} lines")
    return [Line(n, line) for n, line in enumerate(text.split("\n"), 1) if line.strip()]


def split_cells(lines: Sequence[Line], separator: str) -> Iterator[tuple[Line, list[str]]]:
    """Yield each CSV row's first line, and its cells. A quoted cell may span several lines."""
    texts, start = (f"{line.text}\n" for line in lines), 0
    quote = None if separator == "|" else '"'  # Markdown does not quote its cells.
    reader = csv.reader(texts, delimiter=separator, quotechar=quote, skipinitialspace=True)
    try:
        for cells in reader:
            yield lines[start], [cell.strip() for cell in cells]
            start = reader.line_num
    except csv.Error:  # The cell has outgrown the module's limit.
        raise Refusal(Problem.OPEN_QUOTE, at=lines[start].number) from None


def first_lines(text: str) -> str:
    return "".join(text.splitlines(keepends=True)[:SAMPLE_LINES])


def tidy(text: str) -> str:
    """Replace full-width and typographic characters by their plain forms.

    >>> tidy("\uff11\uff12\uff13 \u2192 1\u20132")
    '123 -> 1-2'
    """
    if text.isascii():
        return text
    # Python composes a long run of accents in quadratic time.
    plain = text.translate(_PLAIN)
    return plain if len(plain) > 200 else unicodedata.normalize("NFC", plain)


def without_emphasis(text: str) -> str:
    """Remove Markdown's marks for bold, italics and code."""
    return _EMPHASIS.sub(lambda match: match[2] or "", text)
