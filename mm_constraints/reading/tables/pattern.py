"""Reading each hint by a template that the user gives, such as `{guess} -> {white}/{black}`."""

import re
from collections.abc import Sequence
from dataclasses import replace

from mm_constraints.game.assumptions import Assumed
from mm_constraints.game.feedback.tiles import GRAY, GREEN, YELLOW
from mm_constraints.reading.codes import pegs_in
from mm_constraints.reading.refusals import Problem, Refusal, at
from mm_constraints.reading.rows import RawRows, Row, Stated, hit_of
from mm_constraints.reading.tables.cells import read_records, require_complete
from mm_constraints.reading.tables.columns import Record, find_columns
from mm_constraints.reading.text.lines import Line, tidy
from mm_constraints.reading.text.noise import without_comment
from mm_constraints.reading.transcripts.lexer import tokens_in
from mm_constraints.reading.transcripts.skipped import require_no_hint, unread
from mm_constraints.reading.vocabulary import NUMBERS, announces_win, words
from mm_constraints.support.errors import InputError, quoted

_COUNTS = ("black", "white", "total")
_FREE = {name: f"(?P<{name}>.+?)" for name in ("guess", "secret", "game")}
_FREE |= {"reply": "(?P<reply>.*?)", "_": ".*?"}
_OWN_MARKS = {"tiles": (GREEN, YELLOW, GRAY), "marks": ("●", "○", ".")}
"""For the fields that list their own marks, the standard marks that those stand for.

Any marks after the third mean the same as the third.
"""
FIELD = re.compile(r"\{(\w*|(?:tiles|marks):[^{}]+)\}")
MARK_GAP = r"""[\s,|"'\[\]()]"""
_MAX_LENGTH = 400
_MAX_LINES_TO_WIN = 5


def read_by_pattern(pattern: str, lines: Sequence[Line], stated: Stated) -> RawRows:
    """Read the lines that match a pattern in full, ignoring case and the width of spaces."""
    fields = _fields_of(pattern)
    columns = find_columns(["reply" if name == "marks" else name for name in fields], {})
    with at("the pattern"):
        require_complete(columns, stated)
    parts = tidy(pattern).replace("\\t", " ").replace("\\n", "\n").split("\n")
    template = [_compiled(part.strip()) for part in parts if part.strip()]
    matches, left = _matches(template, as_matched(lines, pattern))
    records = [
        Record(number, [_cell(name, cells[name], marks) for name, marks in fields.items()])
        for number, cells in matches
    ]
    stated = replace(stated, legend={}) if any(fields.values()) else stated
    raw = read_records(columns, records, stated, "line")
    # A reply in the pattern's own form must not be skipped because its guess is missing.
    marked = [part for part in template if part.groupindex.keys() & {*_COUNTS, *_OWN_MARKS}]
    lenient = [_compiled(part.strip(), allows_typos=True) for part in parts]
    sizes = {len("".join(row.guess)) for row in raw.rows}
    for number, text in left:
        is_part = any((match := part.fullmatch(text)) and any(match.groups()) for part in marked)
        if is_part or any(_is_mistyped_row(part.fullmatch(text), sizes) for part in lenient):
            raise unread(text, number, Problem.OUTSIDE_PATTERN)
    require_no_hint(_without_win(raw, left, stated), raw, stated, Problem.OUTSIDE_PATTERN)
    if not records:
        raise Refusal("no line matches the pattern")
    return raw


def _is_mistyped_row(match: re.Match[str] | None, guess_sizes: set[int]) -> bool:
    """Say whether a line matches except for a stray mark, with a guess of the usual length."""
    fields = match.groupdict() if match else {}
    return any(map(fields.get, _OWN_MARKS)) and len(fields.get("guess", "")) in guess_sizes


def as_matched(lines: Sequence[Line], pattern: str) -> list[Line]:
    """Prepare lines for matching: collapse spaces, and drop comments unless the pattern has one."""
    bare = str if re.search("#|//", pattern) else without_comment
    return [Line(number, " ".join(bare(text).split())) for number, text in lines]


def _matches(
    template: list[re.Pattern[str]], lines: list[Line]
) -> tuple[list[tuple[int, dict[str, str]]], list[Line]]:
    """Return each hint's line and fields, and the unmatched lines, which may be inside a hint."""
    matches, left, begun, cells = [], list[Line](), list[Line](), dict[str, str]()
    for line in lines:
        match = template[len(begun)].fullmatch(line.text)
        if not match and begun and (match := template[0].fullmatch(line.text)):
            left += begun
            begun = []
        (begun if match else left).append(line)
        cells |= match.groupdict() if match else {}
        if len(begun) == len(template):
            matches.append((begun[0].number, cells))
            begun, cells = [], {}
    return matches, sorted(left + begun)


def _without_win(raw: RawRows, left: list[Line], stated: Stated) -> list[Line]:
    """Add a last guess that is answered only by a message of victory. Return the other lines."""
    if not raw.rows or stated.has_secrets:
        return left
    last, size = raw.rows[-1], len(pegs_in(raw.rows[-1].guess, stated.symbols or words("colors")))
    below = [line for line in left if line.number > last.number]
    wins = [index for index, line in enumerate(below) if announces_win(line.text)]
    for line in below[: wins[0] + 1][-_MAX_LINES_TO_WIN:] if wins else ():
        for token in tokens_in(line.text, stated):
            is_guess = token.is_obvious or (token.is_word and token.label in words("guess"))
            if is_guess and token.size == size and token.folded != "".join(last.guess).lower():
                raw.rows.append(Row(line.number, token.code, hit_of(size), game=last.game))
                raw.assume_of([line.number], Assumed.WIN_IN_WORDS)
                return [other for other in left if other not in (line, below[wins[0]])]
    return left


def _fields_of(pattern: str) -> dict[str, str]:
    """Return the name of each field, with the marks that it lists."""
    if not isinstance(pattern, str) or len(pattern) > _MAX_LENGTH:
        raise InputError(f"a pattern must be text of at most {_MAX_LENGTH} characters")
    fields = [field.partition(":")[::2] for field in FIELD.findall(tidy(pattern)) if field != "_"]
    names = [name for name, _ in fields]
    for name, marks in fields:
        if (name not in (*_FREE, *_COUNTS) and not marks) or names.count(name) > 1:
            known = ", ".join(f"{{{one}}}" for one in (*_COUNTS, *_FREE, "tiles:GY-", "marks:BW"))
            raise InputError(f"the pattern has {quoted(name)}: use {known}, once each")
    replies = len({"reply", *_OWN_MARKS} & {*names}) + any(name in names for name in _COUNTS)
    if "guess" not in names or replies != 1:
        raise InputError("a pattern needs {guess}, and either {reply} or counts such as {black}")
    return dict(fields)


def _mark_patterns(marks: str) -> list[str]:
    """Return a regex for each mark. They are single characters, or else separated by commas."""
    listed = [mark.strip() for mark in marks.split(",")] if "," in marks else list(marks)
    if "" in listed or len(set(listed)) != len(listed):
        raise InputError(f"the pattern's marks {quoted(marks)} must all differ")
    has_cases = len(set(map(str.lower, listed))) < len(listed)
    sources = (
        f"[{mark}]" if mark in ("A-Z", "a-z") else re.escape(mark) + r"\b" * mark[1:].isalpha()
        for mark in listed
    )
    return [f"(?-i:{source})" if has_cases else source for source in sources]


def _cell(name: str, text: str, marks: str) -> str:
    """Return what a field matched, with the user's own marks turned into the usual ones."""
    if not marks:
        return text.strip()
    found = re.finditer("|".join(f"({mark})" for mark in _mark_patterns(marks)), text, re.I)
    return "".join(_OWN_MARKS[name][min(match.lastindex or 1, 3) - 1] for match in found) or "none"


def _compiled(line: str, allows_typos: bool = False) -> re.Pattern[str]:
    """Compile one line of a pattern.

    Each free field takes the shortest text that works, in an atomic group. So, as in `fnmatch`,
    matching cannot take exponential time.
    """
    source, ends_in_field = "(?>", False
    for index, piece in enumerate(FIELD.split(line)):
        if index % 2 == 0:
            source += "(?: |$)".join(map(re.escape, re.split(r"\s+", piece)))
            ends_in_field &= not piece
        elif piece in _COUNTS:
            # A count does not begin in the middle of a number, unless it is the next digit of two.
            start = r"(?<!\d)" if ends_in_field else ""
            source += rf"{start}(?P<{piece}>\d{{1,9}}|\?|{'|'.join(NUMBERS)})"
            ends_in_field = False
        elif ":" in piece:
            name, _, marks = piece.partition(":")
            mark = f"(?>{'|'.join(_mark_patterns(marks))})"
            marked = rf"(?=\S*?{mark})\S+" if allows_typos else f"{mark}(?:{MARK_GAP}*{mark})*"
            source += f"(?P<{name}>(?:{marked}){'?' * (name == 'marks')})"
            ends_in_field = False
        else:
            source, ends_in_field = f"{source})(?>{_FREE[piece]}", True
    return re.compile(f"{source}$)", re.IGNORECASE)
