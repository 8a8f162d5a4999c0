"""Converting the cells under named columns to rows. Tables, JSON and patterns all end here."""

import re
from dataclasses import replace

from mm_constraints.game.assumptions import Assumed
from mm_constraints.game.feedback import FEEDBACKS
from mm_constraints.reading.codes import spell, usual_size
from mm_constraints.reading.refusals import Problem, Refusal, at
from mm_constraints.reading.rows import RawCode, RawReply, RawRows, Row, Stated
from mm_constraints.reading.tables.columns import (
    Cells,
    Columns,
    Record,
    names_player,
    roles_of_column,
)
from mm_constraints.reading.text.lines import Line, tidy
from mm_constraints.reading.text.noise import without_noise
from mm_constraints.reading.text.numbers import plain_count
from mm_constraints.reading.transcripts.choice import choose, is_sure, judge
from mm_constraints.reading.transcripts.lexer import Token
from mm_constraints.reading.transcripts.order import name_pairs
from mm_constraints.reading.transcripts.readings import Reading, Turn, answer, hypotheses
from mm_constraints.reading.transcripts.skipped import unread
from mm_constraints.reading.vocabulary import NUMBERS, Role, words
from mm_constraints.support.errors import InputError, quoted

_MAX_REPLY_LENGTH = 400


def require_complete(columns: Columns, stated: Stated) -> None:
    """Refuse columns that are ambiguous, or that lack the guess, the reply or a log's secret."""
    if columns.clash:
        raise columns.clash
    if not columns.guess or (stated.has_secrets and not columns.secret):
        raise Refusal(Problem.MISSING_COLUMN, "'secret'" if columns.guess else "'guess'")
    if not columns.reply and not columns.counts.keys() - {Role.WHITE}:
        raise Refusal(Problem.MISSING_COLUMN, "'black' or 'reply'")
    if len(columns.counts) == 1 and stated.feedback not in words("one_number"):
        raise Refusal(Problem.LONE_NUMBER)


def read_records(columns: Columns, records: list[Record], stated: Stated, unit: str) -> RawRows:
    """Convert each record to a row. `unit` is what their numbers count: "line" or "row"."""
    raw, replies, unsure = RawRows(unit=unit), [], []
    names = dict.fromkeys(columns.game, "")
    player_columns = [index for index in columns.game if names_player(columns.names[index])]
    for number, cells in records:
        with at(raw.place(number)):
            reply = _counts(columns, cells, stated)
            replies.append(Line(number, reply_text([cells[index] for index in columns.reply])))
            has_secret = stated.has_secrets or any(cells[index] for index in columns.secret)
            secret = _code(columns, columns.secret, cells, stated) if has_secret else ()
            guess = _code(columns, columns.guess, cells, stated)
        if {str(cells[i]).lower() for i in columns.replying} & words("not_known"):
            unsure.append(number)
        # A cell that is merged over several rows has its text only in the first of them.
        names |= {i: str(cells[i])[:60] for i in columns.game if cells[i] not in ("", None)}
        game = " ".join(filter(None, names.values()))
        player = " ".join(filter(None, map(names.get, player_columns)))
        turn = "".join(str(cells[index])[:9].strip("#.") for index in columns.turn)
        turn_number = int(turn) if turn.isdecimal() else None
        raw.rows.append(Row(number, guess, reply, secret, game, player, turn_number))
    if columns.reply and records:
        _read_replies(raw, columns.names[columns.reply[0]], replies, stated)
    raw.assume_of(unsure, Assumed.UNKNOWN_COUNT)
    raw.ignore([name for name in columns.unused if name.lower() not in ("#", *words("row"))])
    return raw


def _read_replies(raw: RawRows, name: str, cells: list[Line], stated: Stated) -> None:
    # A column that is named after a feedback shows it, as a header would.
    raw.feedback = name.lower() if name.lower() in FEEDBACKS else None
    stated = replace(stated, feedback=stated.feedback or raw.feedback)
    symbols = stated.symbols or words("colors")
    pegs = stated.pegs or usual_size((row.guess for row in raw.rows), symbols)
    try:
        reading = read_cells(raw, cells, pegs, stated)
    except Refusal as refusal:
        refusal.cells = [cell.text for cell in cells]
        raise
    if reading.notation.is_numbers:
        name_pairs(raw, roles_of_column(name, stated.legend))


def read_cells(raw: RawRows, cells: list[Line], pegs: int, stated: Stated) -> Reading:
    """Give each row of `raw` the reply in its cell, and return the reading that was chosen.

    The cells are treated as a transcript whose guesses are known, so the same notations apply.
    """
    readings: list[Reading] = []
    rows = raw.rows
    for reading in hypotheses((cell.text for cell in cells), pegs, stated):
        if reading.notation.doubt and any(map(is_sure, readings)):
            break
        for row, cell in zip(rows, cells, strict=True):
            guess = Token(0, 0, row.guess, pegs)
            secret = row.guess if stated.has_secrets else ()
            reading.turns.append(Turn(cell.number, guess, "", [cell], secret))
        readings += [judge(reading)] if answer(reading) else []
    if not readings:
        raise unread(cells[0].text, raw.place(cells[0].number), Problem.UNKNOWN_NOTATION)
    reading = choose(readings, raw, dict(cells))
    for turn in (turn for turn in reading.turns if not turn.is_answered):
        raise Refusal(Problem.NO_REPLY, at=raw.place(turn.number))
    raw.rows = [row._replace(reply=t.reply) for row, t in zip(rows, reading.turns, strict=True)]
    return reading


def _code(columns: Columns, where: list[int], cells: Cells, stated: Stated) -> RawCode:
    pegs = [cells[index] for index in where]
    if "" in pegs:
        raise InputError(f"the cell under {quoted(columns.names[where[pegs.index('')]])} is empty")
    if len(pegs) == 1:
        return spell(pegs[0], stated.symbols)
    return spell([plain_count(str(peg)) if type(peg) in (str, float) else peg for peg in pegs], ())


def _counts(columns: Columns, cells: Cells, stated: Stated) -> RawReply:
    counts: dict[Role, int | None] = {}
    for role, index in columns.counts.items():
        cell = cells[index]
        text = "?" if cell is None else plain_count(tidy(str(cell)[:50]).strip()).lower()
        is_needless = not text and role is Role.WHITE and stated.feedback in words("one_number")
        if text in NUMBERS or re.fullmatch(r"\d{1,9}|-", text):
            counts[role] = int(text) if text.isdecimal() else NUMBERS.get(text, 0)
        elif text == "?" or text in words("not_known") or is_needless:
            counts[role] = None
        else:
            raise InputError(
                f"{quoted(columns.names[index])} is {quoted(cell) if text else 'empty'}: "
                "write a whole number, or ? if it is not known"
            )
    return RawReply(tuple(counts.items()))


def reply_text(cells: list[object]) -> str:
    """Join the cells or the JSON list of one reply into a text.

    A null is an unknown count among numbers, and an empty hole among marks.
    """
    parts = cells[0] if cells and isinstance(cells[0], list) else cells
    if len(parts) > 100 or any(isinstance(part, list | dict | bool) for part in parts):
        raise InputError(f"a reply must be text or two numbers, not {quoted(cells[0])}")
    if len(parts) > 2 and not any(isinstance(part, int) for part in parts):
        parts = [part for part in parts if part is not None]
    texts = ("?" if part is None else str(part) for part in parts)
    text = " ".join(text if "," in text else plain_count(text) for text in texts)
    if len(text) > _MAX_REPLY_LENGTH:
        raise InputError(f"the reply {quoted(text)} is too long")
    return "?" if text.lower() in words("not_known") else without_noise(tidy(text))
