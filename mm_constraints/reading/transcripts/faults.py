"""Finding the lines that a reading does not explain.

Apart from its guesses and replies, a text may hold only prompts, prose and echoes, which repeat a
guess or a reply. Any other reply is a fault. So is any other code, unless the guesses all follow a
prompt and that code does not.
"""

import re
from collections.abc import Iterator
from itertools import pairwise, zip_longest

from mm_constraints.game.assumptions import Assumed
from mm_constraints.reading.codes import are_words
from mm_constraints.reading.language.notations import FoundReply, finds_in
from mm_constraints.reading.rows import RawReply
from mm_constraints.reading.text.lines import PICTURES, PUNCTUATION, RULING
from mm_constraints.reading.transcripts.readings import SAMPLE_TURNS, Reading, Turn
from mm_constraints.reading.vocabulary import (
    BOTH,
    NOUNS,
    Role,
    phrase,
    role_of,
    words,
    words_in,
    words_of,
)

_ENDS_IN_PAIR = re.compile(r"(?<![\w.])[\d?]\d?[\s,;|/:\"'-]{1,9}[\d?]\d?\W{0,9}$")
_ROW_NUMBER = re.compile(rf"(?i)\b(?:{'|'.join(words('row', 'guess', 'game'))})\W*\d\d?\b(?:/\d+)?")
_GOES_ON = re.compile(rf"(?:or|to)\b|[?.+*~-]*$|[{PICTURES}]")


def faults_of(reading: Reading) -> Iterator[int]:
    """Yield the numbers of the unexplained lines.

    If a turn has a good reason to lack a reply, this records the reason in the turn's `assumed`.
    """
    yield from (number for number, text in reading.above if _is_hint_above(reading, text))
    if not _numbers_count_rows(reading):
        yield reading.turns[0].number
    for turn, following in zip_longest(reading.turns, reading.turns[1:]):
        if not (turn.is_answered or _explain_no_reply(reading, turn, following)):
            yield turn.number
        if turn.is_answered:
            yield from _faults_in(reading, turn)


def _faults_in(reading: Reading, turn: Turn) -> Iterator[int]:
    lacks_secret = reading.stated.has_secrets and not turn.secret
    follows_reply = any(find.is_certain for find in _replies(reading, turn.lead))
    is_too_short = reading.notation.family == "squares" and len(turn.reply.tiles) > reading.pegs + 1
    if lacks_secret or follows_reply or is_too_short or _has_code(reading, turn.lead):
        yield turn.number
    *lines_between, lead = turn.between
    has_label = words_in(lead.text) & NOUNS.keys() or role_of(words_of(lead.text), {}) in BOTH
    if has_label and reading.notation.family == "words":
        yield lead.number  # A label such as "black" has no count.
    if any(one.reply.tiles not in ("", turn.reply.tiles) for one in _replies(reading, lead.text)):
        yield lead.number
    yield from (number for number, text in turn.between if _has_code(reading, text))
    yield from (number for number, text in lines_between if _is_unexplained(reading, turn, text))
    yield from (number for number, text in turn.tails if not _is_remark(reading, turn, text))
    is_unexplained = _goes_on_after_hit if reading.is_hit(turn) else _is_unexplained
    yield from (number for number, text in turn.after if is_unexplained(reading, turn, text))


def turn_with_second_reply(reading: Reading, number: int, text: str) -> Turn | None:
    """Return the turn that already has a reply, if a line gives it a second one."""
    turn = next((turn for turn in reversed(reading.rows) if turn.number <= number), None)
    if turn is None or any(turn.number < other.number < number for other in reading.turns):
        return None
    text = dict([(number, text), *turn.between, *turn.tails])[number]
    finds = [] if reading.notation.is_numbers else reading.finds(text)
    has_reply = any(f.reply.is_whole and f.shows_notation for f in finds + _replies(reading, text))
    has_code = _has_code(reading, text) or any(one.is_obvious for one in reading.codes_in(text))
    return turn if has_reply and not (has_code or reading.notation.doubt) else None


def has_unknown_mark(reading: Reading) -> bool:
    """Say whether the text has tiles with an unknown mark, such as `Y~X`.

    The marks that were read may then mean something else too.
    """
    rest = [*reading.above, *(piece for turn in reading.turns for piece in turn.pieces)]
    runs = {run for _, text in rest for run in text.lower().split() if len(run) == reading.pegs}
    strange = {run for run in runs if not reading.finds(run) and not are_words([(run,)])}
    used = set("".join(run for run in runs if reading.finds(run)))
    return any(len({*run} - used) == 1 < sum(map(used.__contains__, run)) for run in strange)


def _has_code(reading: Reading, text: str) -> bool:
    """Say whether a text holds a code that looks like the guesses but is not one of them."""
    model = reading.rows[0].guess
    for token in () if text in reading.fixed_texts else reading.codes_in(text):
        if token.is_obvious:
            slip = 0 if token.label else 1
            is_like = abs(token.size - reading.pegs) <= slip and token.kind == model.kind
        else:
            is_like = token.form == model.form and token.label in ("", model.label)
            is_like &= token.case != "title" and not words_in(text[token.end :])
        is_called = token.label in words("guess") and token.end == len(text) and token.size > 2
        is_likelier = is_called and model.label not in words("guess") and token.case != "title"
        if (is_like or is_likelier) and token.folded not in reading.familiar:
            return True
    return False


def _replies(reading: Reading, text: str) -> list[FoundReply]:
    """Return what is surely a reply in a text, in any notation."""
    label, _, value = text.rpartition(":")
    bare, found = value.strip(PUNCTUATION), []
    is_number = bare.isdecimal() and not reading.notation.is_tiles
    shows_notation = len(bare) > 1 and not (is_number or RULING.fullmatch(bare))
    for notation, finds in finds_in(text, reading.pegs, reading.stated).items():
        may_be_alone = notation.family != "names" and not (label and notation.is_numbers)
        for find in finds:
            is_alone = shows_notation and may_be_alone and text[find.start : find.end] == bare
            is_own = notation == reading.notation and not words_in(text[find.end :])
            is_own = is_own and reading.may_follow(text[: find.start], find.is_certain)
            is_rule = find.reply.roles == {Role.COLOR}  # As in "6 colors".
            if (find.is_certain or is_alone or is_own) and find.shows_notation and not is_rule:
                found.append(find)
    return found


def _has_count(text: str, pegs: int) -> bool:
    numbers = re.findall(r"(?<![\w.])\d(?!\w|\.\d)", _ROW_NUMBER.sub("", text))
    return any(int(number) <= pegs for number in numbers)


def ends_in_pair(text: str) -> bool:
    return bool(_ENDS_IN_PAIR.search(_ROW_NUMBER.sub("", text)))


def _may_be_row(reading: Reading, text: str) -> bool:
    if reading.is_prompted:
        last = [token for token in reading.codes_in(text) if token.end == len(text)]
        return any(token.label in words("guess") for token in last) and _has_code(reading, text)
    return _has_code(reading, text) or ends_in_pair(text)


def _is_hint_above(reading: Reading, text: str) -> bool:
    """Say whether a line above the first guess may be a hint that the reading missed.

    A game's instructions may mention a reply in a sentence, and that is not a hint.
    """
    if phrase("example").search(text):
        return False
    text = _ROW_NUMBER.sub("", text)
    replies, own = _replies(reading, text), [f for f in reading.finds(text) if f.shows_notation]
    is_obvious = reading.rows[0].guess.is_obvious
    may_be_turn = not reading.is_prompted or words_in(text) <= words("bridge")
    if may_be_turn and any(find.reply.is_whole or not is_obvious for find in replies):
        return True
    if own and (own[-1] in replies or not text[own[-1].end :].strip(PUNCTUATION)):
        others = words_in(f"{text[: own[0].start]} {text[own[-1].end :]}")
        if _has_code(reading, text) or len(others - reading.prompts - words("bridge")) < 2:
            return True
    return _may_be_row(reading, text)


def _is_unexplained(reading: Reading, turn: Turn, text: str) -> bool:
    """Say whether a line within a turn may be another hint, or a count that the reply lacks."""
    is_complete = turn.reply.is_whole or reading.notation.is_marks
    may_add = not is_complete and _has_count(text, reading.pegs)
    if text in reading.fixed_texts and reading.is_prompted and not may_add:
        return False
    if replies := _replies(reading, text):
        return _has_code(reading, text) or not _is_echo(reading, turn, text, replies)
    is_prompt = reading.shows_every_count and reading.prompts >= words_in(text) > set()
    return _may_be_row(reading, text) or (may_add and not is_prompt)


def _is_echo(reading: Reading, turn: Turn, text: str, replies: list[FoundReply]) -> bool:
    """Say whether a line only repeats the turn's reply, as in "You entered 1 0"."""
    finds = reading.finds(text) or [find for find in replies if find.reply == turn.reply]
    counts = {count for find in finds for count in find.reply.counts}
    if not finds or counts != {*turn.reply.counts} or finds[0].reply.tiles != turn.reply.tiles:
        return False
    others = words_in(f"{text[: finds[0].start]} {text[finds[-1].end :]}")
    is_familiar = others - reading.familiar <= words("known")
    is_redrawn = not reading.finds(text)  # A program draws the typed reply again in squares.
    return is_familiar and (is_redrawn or others not in (set(), words_in(turn.between[-1].text)))


def _goes_on_after_hit(reading: Reading, turn: Turn, text: str) -> bool:
    """Say whether a line after the hit may be another hint. A closing message may hold numbers."""
    others = {find.reply for find in _replies(reading, text) if find.reply.size <= reading.pegs}
    is_bare = words_in(text) <= words("label")
    is_reply = any(reply.is_whole or is_bare for reply in others - {turn.reply})
    return is_reply or (not reading.is_prompted and _has_code(reading, text))


def _is_remark(reading: Reading, turn: Turn, tail: str) -> bool:
    """Say whether the text after a reply is certainly neither more of it nor another hint."""
    bare, notation = tail.strip(PUNCTUATION), reading.notation
    if NOUNS.keys() & bare.lower().split()[:1]:
        return False  # A label such as "black" has no count.
    if not bare or (reading.is_hit(turn) and words_in(tail) and not _has_code(reading, tail)):
        return True
    if notation.is_tiles and (drawn := {one.reply.tiles for one in _replies(reading, tail)} - {""}):
        return drawn == {turn.reply.tiles} and not _has_code(reading, tail)
    if _GOES_ON.match(bare) or (turn.guess.may_go_on and not reading.stated.pegs):
        return False
    numbers = re.findall(r"\d+(?:\.\d+)?", _ROW_NUMBER.sub("", tail))
    is_whole = turn.reply.is_whole and turn.reply.size < 100 and tail == turn.tails[-1].text
    is_next_number = re.match(r"[\s,;:|/-]*\d\d?(?!\d)", tail)
    if (numbers and not words_in(tail)) or (is_next_number and notation.is_numbers):
        is_set_apart = is_whole and not is_next_number
        return len(numbers) < 3 and (is_set_apart or _tails_are_a_column(reading))
    if not is_whole:
        is_familiar = words_in(tail) - reading.prompts <= words("lead")
        return is_familiar and not numbers and words_in(tail).isdisjoint(NOUNS)
    if notation.is_numbers or notation.is_marks:
        return len(numbers) < 2 and not _replies(reading, tail) and words_in(tail).isdisjoint(NOUNS)
    has_reply = bool(reading.finds(re.sub(r"\([^()]*\)?", "", tail)))
    has_hint = _has_code(reading, tail) and _replies(reading, tail)
    return not (has_reply or has_hint)


def _tails_are_a_column(reading: Reading) -> bool:
    """Say whether each row ends in an extra number, such as the count of codes left.

    At least one of those must be too large for a reply.
    """
    rows = reading.rows[:SAMPLE_TURNS]
    found = [re.match(r"\W*(\d{1,40})", "".join(tail.text for tail in row.tails)) for row in rows]
    are_replies = all(row.reply.size <= reading.pegs for row in rows)
    return all(found) and are_replies and max(int(one[1]) for one in found if one) > reading.pegs


def _explain_no_reply(reading: Reading, turn: Turn, following: Turn | None) -> bool:
    """Say whether a guess has a good reason to lack a reply, and record the reason.

    The game may have rejected it, or ended. In a notation of marks, no marks may mean no pegs.
    """
    texts, rows = [piece.text for piece in turn.pieces], reading.rows[:SAMPLE_TURNS]
    is_marks, are_below = reading.notation.is_marks, all(row.is_below for row in rows)
    looks = {(row.guess.label, row.guess.case == "title") for row in rows}
    has_marks = any(find.shows_notation for text in texts for find in reading.finds(text))
    is_repeated = following and turn.guess.kind and following.guess.folded == turn.guess.folded
    if any(_replies(reading, text) for text in texts if text not in reading.fixed_texts):
        return False
    if any(map(phrase("rejected").search, texts)):
        turn.assumed = Assumed.REJECTED_GUESS
    elif _has_count(texts[0], 9) and not words_in(texts[0]):
        return False  # This is a part of a reply.
    elif following and following.is_answered and is_repeated and following.secret == turn.secret:
        turn.assumed = Assumed.REPEATED_ROW
    elif (turn.guess.label, turn.guess.case == "title") not in looks or _has_count(texts[0], 9):
        return False
    elif following is None and reading.is_prompted and (are_below or not is_marks):
        turn.assumed = Assumed.UNANSWERED_GUESS
        may_be_blank = is_marks and any(map(words_in, texts))
        may_be_tiles = reading.notation.is_tiles and (has_marks or re.search(r"\d", texts[0]))
        return not (may_be_blank or may_be_tiles)
    elif is_marks and turn.guess.folded not in words("title", "game"):
        usual = words_in(" ".join(piece.text for row in rows for piece in row.pieces))
        is_usual = words_in(" ".join(texts if are_below else texts[:1])) <= usual
        if is_usual and not (has_marks or re.search(r"[^\w\s]", texts[0].strip(PUNCTUATION + "-"))):
            turn.settle(RawReply(), 0, Assumed.NO_MARKS)
    return bool(turn.assumed)


def _numbers_count_rows(reading: Reading) -> bool:
    """Say whether the bare numbers before the guesses are row numbers, and not pegs or counts."""
    leads = (re.fullmatch(r"[^\w#]*(\d[\d\s,;|-]*+)[\"'(\[]*", turn.lead) for turn in reading.rows)
    typed = [match[1].rstrip(" \t,;|-") for match in leads if match]
    if not all(text.isdecimal() and len(text) < 5 for text in typed):
        return False
    numbers = list(map(int, typed))
    steps = {after - before for before, after in pairwise(numbers) if after > 1 or before == 2}
    if not numbers or (steps <= {1, -1} and min(numbers) <= 1):
        return True
    # Before three digits, a number may be the thousands of a code.
    may_be_pegs = reading.pegs == 3 or len(reading.rows[0].guess.code) > 1
    is_in_order = min(steps, default=1) > 0 or max(steps) < 0
    return is_in_order and max(numbers) < 100 and not may_be_pegs
