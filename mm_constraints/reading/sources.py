"""Finding the headers and rows of a text, as JSON, a pattern's matches, a table or a transcript.

Each of those readers is imported only when it is needed, so that `mm check` starts quickly.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from mm_constraints.game.feedback.black_white import BLACK_WHITE
from mm_constraints.game.rule_options import RuleOptions
from mm_constraints.reading.headers import Headers, pattern_in, take_headers
from mm_constraints.reading.refusals import Place, Problem, Refusal, at
from mm_constraints.reading.rows import RawReply, RawRows, Row, Stated
from mm_constraints.reading.text.lines import Line, split_lines, tidy
from mm_constraints.reading.vocabulary import Role, words
from mm_constraints.support.errors import TooLargeError

MAX_LINE_LENGTH = 2000
_MAX_LINES_ABOVE_JSON = 20
_COMMENT = re.compile(r"\s*+(?:#(?!N/A|(?:REF|VALUE|DIV/0|NUM)!|NAME\?)|//|[`~]{3}[a-z]*\s*$)")
_NUMBER_COLUMN = re.compile(r"\s*+# ?[,;\t|](?!.*\d{3})[^,;\t|]*+[,;\t|]")
_NUMBERED = re.compile(r"\s*+#(\d{1,6})[.:)]?\s+\S")
_JSON = re.compile(r'\s*+(?:\{\s*+(?:["}]|$)|\[\s*+(?:[\[{\]]|$)|\["[^"]* \d[^"]*"[,\]])')
_PLAIN_ROW = r"([0-9]{3,32})[ \t]+([0-9])[ \t]+([0-9])"


@dataclass(frozen=True)
class Request:
    """How the caller wants a text to be read.

    Attributes:
        flags: Rules that override the headers.
        folder: The folder in which a header may name a word list. With None, no file is opened.
        is_log: Whether the text is a scorer's log, in which each row has its own secret.
    """

    flags: RuleOptions = field(default_factory=RuleOptions)
    folder: Path | None = None
    secret: str | None = None
    pattern: str | None = None
    is_log: bool = False


class Contents(NamedTuple):
    """The headers and rows of a file, or of one JSON game that has rules of its own."""

    headers: Headers
    options: RuleOptions
    raw: RawRows
    name: str = ""
    place: str = ""
    player: str = ""


class Source(NamedTuple):
    """A text, divided into its parts. If it holds JSON, `lines` are the lines above that."""

    headers: Headers
    pattern: str | None
    lines: list[Line]
    comments: list[Line]
    json_lines: list[Line]


def split_source(text: str, request: Request) -> Source:
    lines, comments = _without_comments(split_lines(text))
    pattern = pattern_in(lines) if request.pattern is None else request.pattern
    top = lines[:_MAX_LINES_ABOVE_JSON] if pattern is None else []
    start = next((i for i, line in enumerate(top) if _JSON.match(line.text[:200])), len(lines))
    lines, json_lines = lines[:start], lines[start:]
    if pattern is not None and re.search("#|//", pattern):
        lines = sorted(lines + comments)
    headers, lines = take_headers(_tidied(lines), request.is_log, pattern or "")
    _require_short(lines)
    return Source(headers, pattern, lines, comments, json_lines)


def find_contents(text: str, request: Request) -> Iterator[Contents]:
    headers, pattern, lines, comments, json_lines = split_source(text, request)
    if json_lines:
        yield from _from_json(json_lines, lines, headers, request)
        return
    options = headers.options(request.flags, request.folder)
    stated = headers.stated(options, request.is_log, lines)
    if pattern is None:
        raw = _from_text(lines, comments, stated)
    else:
        from mm_constraints.reading.tables.pattern import read_by_pattern

        raw = read_by_pattern(pattern, lines, stated)
    if "lies" in headers.places and raw.rows and stated.feedback in words("one_number"):
        _require_budget_is_no_guess(headers.places["lies"], lines, raw.rows[0])
    if not raw.rows and (request.is_log or not (options or headers.values)):
        raise Refusal(Problem.NO_HINTS)
    yield Contents(headers, options, raw)


def _require_budget_is_no_guess(place: Place, lines: list[Line], first: Row) -> None:
    """Refuse `lies: 1` if it could be a row: the guess "lies", with a reply of one number."""
    is_like_rows = any(re.search(r"\b[a-z]{4} ?[:=] ?\d$", line.text, re.I) for line in lines)
    is_among_rows = isinstance(place, int) and place > first.number
    if re.fullmatch("(?i)[a-z]{4}", "".join(first.guess)) and (is_like_rows or is_among_rows):
        raise Refusal(Problem.GUESS_OR_BUDGET, at=place)


def _without_comments(lines: list[Line]) -> tuple[list[Line], list[Line]]:
    """Separate the comments from the other lines. `#1 ...` is a row, but `#1234` is a comment."""
    kept: list[Line] = []
    comments: list[Line] = []
    row = 0
    for line in lines:
        numbered = _NUMBERED.match(line.text)
        if is_row := numbered and (len(numbered[1]) < 3 or int(numbered[1]) == row + 1):
            row = int(numbered[1])
        is_comment = _COMMENT.match(line.text) and not _NUMBER_COLUMN.match(line.text)
        (comments if is_comment and not is_row else kept).append(line)
    return kept, comments


def _tidied(lines: Sequence[Line]) -> list[Line]:
    return [Line(number, tidy(text)) for number, text in lines]


def _require_short(lines: list[Line]) -> None:
    for index, line in enumerate(lines):
        if len(line.text) > MAX_LINE_LENGTH:
            if len(line.text.rstrip(",; \t")) > MAX_LINE_LENGTH:
                with at(line.number):
                    raise TooLargeError(f"longer than the limit of {MAX_LINE_LENGTH:,} characters")
            lines[index] = Line(line.number, line.text[:MAX_LINE_LENGTH])


def _from_json(
    lines: list[Line], above: list[Line], headers: Headers, request: Request
) -> Iterator[Contents]:
    from mm_constraints.reading.tables.json_games import json_games, read_hints
    from mm_constraints.reading.transcripts.skipped import require_no_hint

    for game in json_games(lines, headers):
        with at(game.place):
            options = game.headers.options(request.flags, request.folder)
            stated = game.headers.stated(options, request.is_log, [])
            typed = [Line(number, entry) for number, entry in game.hints if isinstance(entry, str)]
            if typed and len(typed) == len(game.hints):
                _require_short(typed)
                raw = _from_text(_tidied(typed), [], stated)
            else:
                raw = read_hints(game, stated)
        require_no_hint(above, raw, stated, Problem.OUTSIDE_JSON)
        if request.is_log and not raw.rows:
            raise Refusal(Problem.NO_HINTS)
        raw.ignore(game.headers.ignored)
        yield Contents(game.headers, options, raw, game.name, game.place, game.player)


def _from_text(lines: list[Line], comments: list[Line], stated: Stated) -> RawRows:
    if not lines:
        return RawRows()
    if raw := _plain(lines, comments, stated):
        return raw
    from mm_constraints.reading.tables.delimited import read_table
    from mm_constraints.reading.transcripts.transcript import read_transcript

    return read_table(lines, stated) or read_transcript(lines, comments, stated)


def _plain(lines: list[Line], comments: list[Line], stated: Stated) -> RawRows | None:
    """Read a file with only rows such as `1122 0 1`, or return None.

    This is a fast path. `read_transcript` gives the same rows, but tries every notation.
    """
    if comments or stated.feedback not in (None, BLACK_WHITE):
        return None
    if not all(re.fullmatch("[0-9]", symbol) for symbol in stated.symbols):
        return None
    pattern = re.compile((r"([0-9]+)[ \t]+" if stated.has_secrets else "()") + _PLAIN_ROW)
    rows, pegs = [], stated.pegs
    for number, text in lines:
        if not (match := pattern.fullmatch(text.strip())):
            return None
        secret, guess, black, white = match.groups()
        pegs = pegs or len(guess)
        if {len(guess), len(secret or guess)} != {pegs}:
            return None
        reply = RawReply(((Role.BLACK, int(black)), (Role.WHITE, int(white))))
        rows.append(Row(number, (guess,), reply, (secret,) if secret else ()))
    return RawRows(rows)
