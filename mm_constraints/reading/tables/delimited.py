"""Tables with a heading: CSV, TSV, Markdown, or columns separated by spaces."""

import re
from collections.abc import Iterator, Sequence

from mm_constraints.game.assumptions import Assumed
from mm_constraints.reading.refusals import Problem, Refusal, at
from mm_constraints.reading.rows import RawRows, Stated
from mm_constraints.reading.tables.cells import read_records, require_complete
from mm_constraints.reading.tables.columns import MAX_COLUMNS, Columns, Record, find_columns
from mm_constraints.reading.text.lines import RULING, Line, split_cells, without_emphasis
from mm_constraints.reading.transcripts.skipped import require_no_hint
from mm_constraints.reading.vocabulary import phrase, words
from mm_constraints.support.spreadsheet import cell_as_meant

_DELIMITERS = ("\t", "|", ";", ",")
_SPACINGS = ("  +", r"[ |]+")
_MAX_LINES_ABOVE = 60
_MAX_HEADING_LINES = 10
_PART_OF_A_ROW = re.compile(r"(?i)\b\d{3}|: \d|[🟩🟨⬛⬜]{3}|[\s,;|][-bxgy]{5}\s*$")
Body = dict[Line, list[str]]
_NAME = re.compile(r"[^\W\d][\w #.()-]*|\d\d?(?:st|nd|rd|th)?|")


def read_table(lines: Sequence[Line], stated: Stated) -> RawRows | None:
    """Read the rows under the first heading that they line up with. Return None if none does."""
    lines = [line for line in lines if not RULING.fullmatch(line.text)]
    for position, top in enumerate(lines[:_MAX_LINES_ABOVE]):
        for separator, names in _headings(lines[position:], stated):
            _, *below = _split(lines[position:], separator)
            body = {line: cells for line, cells in below if _lower(cells) != _lower(names)}
            records = [Record(line.number, cells) for line, cells in body.items()]
            columns = find_columns(names, stated.legend, records)
            first = find_columns(next(iter(body.values()), [])[:MAX_COLUMNS], stated.legend)
            names_groups = not columns.counts and first.guess and len(first.counts) > 1
            if not names_groups and _lines_up(columns, list(body.values()), separator):
                with at(top.number):
                    require_complete(columns, stated)
                return _read_body(columns, body, separator, lines[:position], stated)
    return None


def _headings(lines: Sequence[Line], stated: Stated) -> Iterator[tuple[str, list[str]]]:
    """Yield each separator with which the first line names the columns of a guess and a reply."""
    text = lines[0].text
    if not re.search(r"[^\W\d]{2}|\b[a-zA-Z]\d", text) or _PART_OF_A_ROW.search(text):
        return
    for separator in (*(d for d in _DELIMITERS if d in text), *_SPACINGS):
        _, names = next(_split(lines[:_MAX_HEADING_LINES], separator))
        is_cut = any(name.count("(") != name.count(")") for name in names)
        has_number = separator in _SPACINGS and any(map(str.isdecimal, names))
        may_be = 1 < len(names) <= MAX_COLUMNS and not is_cut and not has_number
        if may_be and _is_heading(find_columns(names, stated.legend), separator):
            yield separator, names


def _is_heading(columns: Columns, separator: str) -> bool:
    """Say whether a line is a heading, and not a title or a row like `red,green,black,1,2`."""
    names, unused = columns.names, {name.lower() for name in columns.unused}
    if any(name[0].isdigit() or name in words("colors") - words("label") for name in unused):
        return False
    if separator == _SPACINGS[-1] and (
        columns.clash or unused & words("label", "decoration") - {"num"}
    ):
        return False  # Single spaces may separate the words of one name.
    if columns.guess:
        codes = (names[index] for index in columns.guess + columns.secret)
        return bool(columns.replying) and all(map(_NAME.fullmatch, codes))
    is_sure = len(columns.counts) > 1 and not columns.clash and separator in _DELIMITERS
    return is_sure and all(_NAME.fullmatch(name) and len(name) != 1 for name in names)


def _split(lines: Sequence[Line], separator: str) -> Iterator[tuple[Line, list[str]]]:
    """Yield each row's first line, and its cells. A cell in quotes may go on over several lines."""
    if separator in _SPACINGS:
        for line in lines:
            text = re.sub(r"\s# .*|^\s*#(?=\w)", "", line.text).strip(" |")
            yield line, list(map(_plain_cell, re.split(separator, text)))
        return
    for line, cells in split_cells(lines, separator):
        yield line, list(map(_plain_cell, cells))


def _plain_cell(cell: str) -> str:
    return cell_as_meant(without_emphasis(cell).strip())


def _lower(cells: Sequence[str]) -> list[str]:
    return [cell.lower() for cell in cells if cell]


def _lines_up(columns: Columns, body: list[list[str]], separator: str) -> bool:
    """Say whether the rows have a cell under each name. If not, they are read as free text."""
    if not columns.guess or (columns.game and separator != _SPACINGS[-1]):
        return bool(columns.guess)  # As free text, the games would run together.
    size, rows = len(columns.names), [cells for cells in body if len(cells) > 1]
    rows = [cells for cells in rows if re.search(r"\d", "".join(cells))] or rows
    if separator in _DELIMITERS:
        return bool(rows or not body) and not any(any(cells[size:]) for cells in rows)
    fit = [cells for cells in rows if _fits(columns, cells, separator)]
    is_whole = columns.guess[1:] or all(re.match(r".+[^:)]$", c[columns.guess[0]]) for c in fit)
    return bool(is_whole and fit) and len(rows) - len(fit) <= (0 if fit[0] is rows[0] else 1)


def _fits(columns: Columns, cells: list[str], separator: str) -> bool:
    """Say whether a row's cells match the columns.

    Spaces cannot show an empty cell. So with spaces, only a reply in the last column may be empty.
    """
    size = len(columns.names)
    if separator in _SPACINGS:
        return len(cells) == size or columns.reply == [len(cells)] == [size - 1]
    return not any(cells[size:]) and (len(cells) > 1 or cells[0][:1].isdigit())


def _read_body(
    columns: Columns, body: Body, separator: str, left: list[Line], stated: Stated
) -> RawRows:
    """Read the rows of a table. `left` holds the lines above it, and gains those not read."""
    records, totals = [], []
    padded = {
        line: typed + [""] * (len(columns.names) - len(typed)) for line, typed in body.items()
    }
    guess_forms = {_guess_form(columns, c) for c in padded.values() if _has_reply(columns, c)}
    guess_forms.discard("")
    for line, typed in body.items():
        # A quotation mark that is left open would take the rows below it into its cell.
        inner = (part for cell in typed for part in cell.split("\n")[1:])
        if any(part.count(separator) >= max(columns.guess + columns.replying) for part in inner):
            raise Refusal(Problem.OPEN_QUOTE, at=line.number)
        if not re.search(r"\d", line.text) and separator in dict(_headings([line], stated)):
            raise Refusal(Problem.CHANGED_HEADING, at=line.number)
        cells = padded[line]
        is_row = _has_reply(columns, cells) or _guess_form(columns, cells) in guess_forms
        if line == next(reversed(body)) and _is_totals(columns, cells, next(iter(body.values()))):
            totals.append(line.number)
        elif is_row and _fits(columns, typed, separator):
            records.append(Record(line.number, [cell.replace("\n", " ") for cell in cells]))
        elif any(cells[i] for i in columns.guess) or not re.fullmatch(r"\d\d?\.?", "".join(cells)):
            left.append(line)
    raw = read_records(columns, records, stated, "line")
    require_no_hint(left, raw, stated, Problem.OUTSIDE_TABLE)
    if not records:
        raise Refusal(Problem.NO_HINTS)
    raw.assume_of(totals, Assumed.SKIPPED_TOTALS)
    return raw


def _is_totals(columns: Columns, cells: list[str], first_row: list[str]) -> bool:
    """Say whether a row sums up the table. In a word game, "total" may be a guess instead."""
    guess, first = ("".join(row[columns.guess[0] :][:1]) for row in (cells, first_row))
    is_word = first.isalpha() and len(first) == len(guess)
    return not is_word and bool(phrase("totals").fullmatch("".join(_lower(cells)[:1]).rstrip(":")))


def _guess_form(columns: Columns, cells: list[str]) -> str:
    """Return the form of a row's guess, such as `Aaaaa` for Crane. A remark has another form."""
    guess = "".join(cells[index] for index in columns.guess)
    return "".join("A" if c.isupper() else "a" if c.isalpha() else "0" for c in guess)


def _has_reply(columns: Columns, cells: list[str]) -> bool:
    """Say whether a row has a reply. In a column of marks, an empty cell means no pegs."""
    guess, reply = ("".join(cells[i] for i in own) for own in (columns.guess, columns.replying))
    if columns.reply:
        return bool(reply or (guess and not guess.istitle()))
    return bool(re.search(r"[\d?]", reply) or (guess and set(reply) == {"-"}))
