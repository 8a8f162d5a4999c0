"""Word lists, for games in which the secret is a word."""

import re

from mm_constraints.game.rules import MAX_PEGS, MAX_WORDS
from mm_constraints.reading.refusals import at
from mm_constraints.reading.text.files import text_of
from mm_constraints.reading.text.lines import (
    RULING,
    Line,
    split_cells,
    split_lines,
    tidy,
    without_emphasis,
)
from mm_constraints.support.errors import InputError, TooLargeError, quoted, require_count
from mm_constraints.support.files import FilePath

_HEADING = re.compile(r"(?:[a-z]+[ _])?(?:word|secret|solution|answer|guess|code)(?:e?s)?", re.I)
_COMMENT = re.compile(r"\s*+(?:#|```)")
_NUMBER = re.compile(r"\d{1,30}(?:\.\d{1,30})?")
_LAST_NUMBER = re.compile(r" (?=[\d.]+$)")
_LIST_MARK = re.compile(r"^\s*+(?:[-*•]|\d++[.)]) ++(?=[^\W\d]{2,}\s*$)")
"""The bullet or the number before a word, as in `- crane` and `1. crane`."""
_MAX_TITLE_LINES = 6
_MAX_LINE = 2000


def read_words(path: FilePath) -> tuple[str, ...]:
    """Read a word list from a file, in any encoding that a history may have."""
    with text_of(path) as text:
        return parse_words(text)


def parse_words(text: str) -> tuple[str, ...]:
    """Read words of one length: one to a line, between commas, or on one line between spaces.

    Any heading, and any columns beside the words, are left out. A list in mixed case is put in
    lower case. In a list of several lines, an entry with spaces is a code of named symbols, such as
    `red red blue`.

    >>> parse_words("# Five letters\\nCrane\\nslate, about")
    ('crane', 'slate', 'about')
    """
    lines = [
        Line(number, _LIST_MARK.sub("", without_emphasis(line)))
        for number, line in split_lines(text)
        if not _COMMENT.match(line)
    ]
    lines = _word_column(lines)
    is_one_line = len(lines) == 1 and not re.search("[,;]", lines[0].text)
    entry = re.compile(r"[^\s\"\[\]]+" if is_one_line else r"[^\s,;\"\[\]][^,;\t\"\[\]]*")
    words: list[str] = []
    pegs = None
    for line in lines:
        for match in entry.finditer(line.text):
            word = " ".join(tidy(match[0]).split())
            length = word.count(" ") + 1 if " " in word else len(word)
            if pegs is None:
                pegs = require_count("the length of a word", length, 1, MAX_PEGS)
            if length != pegs:
                with at(line.number if len(lines) > 1 else ""):
                    raise InputError(f"{quoted(word)} is not as long as {quoted(words[0])}")
            if len(words) == MAX_WORDS:
                raise TooLargeError(f"holds more than the limit of {MAX_WORDS:,} words")
            words.append(word)
    if not words:
        raise InputError("the word list is empty")
    letters = "".join(words)
    return tuple(words if letters.isupper() else map(str.lower, words))


def _word_column(lines: list[Line]) -> list[Line]:
    """Drop a title, a heading such as `word,frequency`, and the columns beside the words."""
    lines = [line for line in lines if not RULING.fullmatch(line.text)]
    whole_lines, (lines, rows) = lines, _rows(lines)
    if len(rows) < 2:
        return whole_lines
    for start, top in enumerate(rows[: min(_MAX_TITLE_LINES, len(rows) - 1)]):
        column = next((i for i, name in enumerate(top) if _HEADING.fullmatch(name)), len(top))
        below = rows[start + 1]
        if column < min(len(top), len(below)) and _is_heading(top, column, rows[start + 1 :]):
            return _entries(lines[start + 1 :], rows[start + 1 :], column)
    is_title = " " in "".join(rows[0][:1]) and not any(" " in "".join(row) for row in rows[1:])
    if is_title and len(rows) > 2:
        whole_lines, lines, rows = whole_lines[1:], lines[1:], rows[1:]
    are_words = [cell.isalpha() for cell in rows[1]]
    has_numbers = all(re.fullmatch(r"[^\W\d]+|[\d.,eE+-]*", cell) for cell in rows[0] + rows[1])
    if are_words.count(True) == 1 < len(are_words) and has_numbers:
        return _entries(lines, rows, are_words.index(True))
    return whole_lines


def _rows(lines: list[Line]) -> tuple[list[Line], list[list[str]]]:
    """Return each row's first line, and its cells. A number after a space is a cell too."""
    middle = "".join(line.text for line in lines[len(lines) // 2 :][:2])
    separator = next((one for one in "\t;|," if one in middle), "\t")
    spaced = [Line(n, _LAST_NUMBER.sub(separator, text[:_MAX_LINE].strip())) for n, text in lines]
    rows = {line.number: cells for line, cells in split_cells(spaced, separator)}
    return [line for line in lines if line.number in rows], list(rows.values())


def _entries(lines: list[Line], rows: list[list[str]], column: int) -> list[Line]:
    cells = ("".join(row[column:][:1]) for row in rows)
    entries = [Line(line.number, cell) for line, cell in zip(lines, cells, strict=True)]
    return entries[:-1] if _is_row_of_totals(entries[-1], lines) else entries


def _is_heading(top: list[str], column: int, rows: list[list[str]]) -> bool:
    """Say whether a row is a heading. A list may also just begin with "guess" or "word"."""
    name, below = top[column].lower(), rows[0]
    if len(name) != len(below[column]) or not all(map(str.isalpha, filter(None, below))):
        return True
    entries = [name, *("".join(row).lower() for row in rows)]
    return name in ("word", "words") and len(top) == 1 and entries != sorted(entries)


def _is_row_of_totals(last: Line, lines: list[Line]) -> bool:
    """Say whether the last row sums the others. If its number is smaller, "total" is a word."""
    if last.text.lower() != "total":
        return False
    *others, own = (max(map(float, _NUMBER.findall(line.text)), default=0.0) for line in lines)
    return own > max(others, default=0.0)
