"""Converting raw replies to the fields of a hint.

Some labels are vague: "correct" may count the black pegs, or black and white together. Such a label
gets one meaning for the whole file.
"""

import re
from typing import Any

from mm_constraints.game.assumptions import Assumed
from mm_constraints.game.feedback.kind import MAX_REPLY_NUMBER
from mm_constraints.game.feedback.shared import HIT
from mm_constraints.game.feedback.tiles import GRAY, GREEN, TILES, YELLOW
from mm_constraints.game.rule_options import RuleOptions
from mm_constraints.game.rules import Rules
from mm_constraints.reading.codes import are_words, stated_symbols, usual_size
from mm_constraints.reading.refusals import Problem, Refusal, at
from mm_constraints.reading.rows import RawReply, RawRows, Row
from mm_constraints.reading.vocabulary import Role, words
from mm_constraints.support.errors import InputError, require_count

Tally = dict[Role, int | None]
_MEANINGS = {
    Role.BLACK: "pegs in the right place",
    Role.WHITE: "white pegs",
    Role.TOTAL: "black and white pegs together",
}


def settle_feedback(options: RuleOptions, raw: RawRows) -> RuleOptions:
    """Return the rules with the feedback that the replies show, unless one is stated."""
    if raw.has_squares and "feedback" not in options and _squares_are_tiles(options, raw.rows):
        raw.feedback = TILES
    elif raw.has_squares and options.get("feedback") != TILES:
        raw.assume(Assumed.SQUARES_COUNTED)
    if raw.feedback and "feedback" not in options:
        raw.assume(Assumed.FEEDBACK, raw.feedback)
        return {**options, "feedback": raw.feedback}
    return options


def _squares_are_tiles(options: RuleOptions, rows: list[Row]) -> bool:
    """Say whether squares are tiles and not key pegs: they follow words, or are not sorted."""
    if "words" in options or are_words([row.guess for row in rows]):
        return True
    tiles, symbols = [row.reply.tiles for row in rows], stated_symbols(options) or words("colors")
    pegs = options.get("pegs") or usual_size((row.guess for row in rows), symbols)
    are_sorted = all(re.fullmatch(f"{GREEN}*{YELLOW}*{GRAY}*|[?]*", one) for one in tiles)
    return set(map(len, tiles)) == {pegs} and not are_sorted


def read_replies(raw: RawRows, rules: Rules) -> list[dict[str, Any]]:
    """Return each row's reply, under the keys of the rules' feedback."""
    first_rows: dict[RawReply, Row] = {}
    for row in raw.rows:
        first_rows.setdefault(row.reply, row)
    meanings = _meanings([dict(reply.counts) for reply in first_rows], rules)
    if rules.feedback == "black-white":
        for label, role in meanings.items():
            raw.assume(Assumed.LABEL_MEANING, label, _MEANINGS[role])
    replies: dict[RawReply, dict[str, Any]] = {}
    for reply, row in first_rows.items():
        with at(raw.place(row.number)):
            tally = dict(reply.counts)
            for count in filter(None, tally.values()):
                require_count("a count", count, 0, MAX_REPLY_NUMBER)
            if tally.keys() == {Role.ABSENT} and tally[Role.ABSENT] != rules.pegs:
                raise InputError(
                    "this reply counts only the absent symbols, and not those that match"
                )
            if rules.feedback == "tiles":
                values: tuple[object, ...] = (_tiles(reply, rules.pegs),)
            elif rules.feedback == "shared":
                values = (_shared(reply, rules.pegs),)
            else:
                values = _black_and_white(tally, meanings, rules)
        replies[reply] = dict(zip(rules.feedback.keys, values, strict=False))
    return [replies[row.reply] for row in raw.rows]


def _tiles(reply: RawReply, pegs: int) -> str:
    if len(reply.tiles) != pegs:
        raise Refusal(Problem.NOT_TILES, pegs)
    return reply.tiles


def _shared(reply: RawReply, pegs: int) -> int | str | None:
    if (tally := dict(reply.counts)) == {Role.BLACK: pegs} and reply.tiles:
        return HIT
    if len(tally) > 1 and set(tally.values()) == {None}:
        return None
    if len(tally) > 1 or tally.keys() & {Role.BLACK, Role.WHITE}:
        raise Refusal(Problem.NOT_SHARED)
    return next(iter(tally.values()), 0)


def _meanings(tallies: list[Tally], rules: Rules) -> dict[Role, Role]:
    """Return the meaning of each vague label, if the labels beside it leave only one."""
    used = {role for tally in tallies for role in tally}
    meanings = {}
    if any(tally.get(Role.CORRECT, 0) != 0 for tally in tallies):
        if rules.black_only or (Role.BLACK not in used and used & {Role.WHITE, Role.COLOR}):
            meanings[Role.CORRECT] = Role.BLACK
        elif any({Role.CORRECT, Role.BLACK} <= tally.keys() for tally in tallies):
            meanings[Role.CORRECT] = Role.TOTAL
    black = Role.CORRECT if meanings.get(Role.CORRECT) is Role.BLACK else Role.BLACK
    # Where no row has both counts, "white" and "black and white together" are the same.
    has_both = any(Role.COLOR in tally and tally.get(black) for tally in tallies)
    if {Role.COLOR, black} <= used and not has_both:
        meanings[Role.COLOR] = Role.WHITE
    return meanings


def _black_and_white(
    reply: Tally, meanings: dict[Role, Role], rules: Rules
) -> tuple[int | None, int | None]:
    """Return the black and the white count. One of them may have to be worked out from a total."""
    tally: Tally = {}
    for label, count in reply.items():
        role = meanings.get(label, label)
        if role is Role.CORRECT and count == 0 and len(reply) == 1:
            continue
        if role is Role.COLOR or (role is Role.CORRECT and any(reply.values())) or role in tally:
            raise Refusal(Problem.VAGUE_LABEL, label)
        is_below_black = count is not None and count < (reply.get(Role.BLACK) or 0)
        if label is Role.CORRECT and role is Role.TOTAL and is_below_black:
            raise Refusal(Problem.VAGUE_LABEL, label)
        tally[role] = count
    black, white = tally.get(Role.BLACK, 0), tally.get(Role.WHITE, 0)
    if rules.black_only:
        if tally.get(Role.WHITE) or tally.get(Role.TOTAL):
            raise Refusal(Problem.WHITE_COUNT, rules.feedback)
        return black, None
    if (total := tally.get(Role.TOTAL, 0)) == 0 and not (Role.TOTAL in tally and (black or white)):
        return black, white
    if not tally.keys() & {Role.BLACK, Role.WHITE}:
        raise Refusal(Problem.LONE_NUMBER)
    if Role.WHITE not in tally:
        white = _remainder(total, black)
    elif Role.BLACK not in tally:
        black = _remainder(total, white)
    elif None not in (total, black, white) and _remainder(total, black) != white:
        raise InputError(f"{black} black and {white} white do not add up to the total of {total}")
    return black, white


def _remainder(total: int | None, part: int | None) -> int | None:
    if total is None:
        return None
    if part is None:
        raise InputError("a total needs a known black or white count beside it")
    if part > total:
        raise InputError(f"the total of {total} is less than the count of {part} that it includes")
    return total - part
