"""Choosing one reading of a transcript, or refusing it.

Only readings with no fault are candidates. If they give different histories, `DEFAULTS` decide in
order, and each one that made a difference is reported. Whether a history is consistent plays no
part, because preferring a consistent reading could hide a lie.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise

from mm_constraints.game.assumptions import Assumed
from mm_constraints.game.feedback.tiles import GRAY, GREEN, TILES, YELLOW
from mm_constraints.game.lexicons import WORD_LENGTH
from mm_constraints.game.rules import Rules
from mm_constraints.reading.codes import are_words
from mm_constraints.reading.refusals import Problem, Refusal, in_words
from mm_constraints.reading.rows import RawRows, Row
from mm_constraints.reading.text.lines import PUNCTUATION
from mm_constraints.reading.text.noise import without_noise
from mm_constraints.reading.transcripts.faults import (
    faults_of,
    has_unknown_mark,
    turn_with_second_reply,
)
from mm_constraints.reading.transcripts.readings import Reading, Turn
from mm_constraints.reading.transcripts.skipped import unread
from mm_constraints.reading.vocabulary import Role, announces_win, words
from mm_constraints.support.errors import quoted

DEFAULTS: Mapping[str, Callable[[Reading, Turn], object]] = {
    "a code does not mix digits with letters": lambda _, turn: (
        not re.search(r"\d[a-z]|[a-z]\d", turn.guess.folded)
    ),
    "a word that is capitalized or repeated is a label": lambda reading, turn: (
        turn.guess.is_obvious
        or not (turn.guess.case == "title" or turn.guess.folded in reading.prompts)
    ),
    "a reply with no label or a known one is preferred": lambda reading, _: reading.label is None,
    "the commoner notation is preferred": lambda reading, _: reading.notation.is_usual,
    "a reply that ends its line is preferred": lambda _, turn: not _has_tail(turn),
    "a guess ends where the spacing changes": lambda _, turn: not turn.guess.may_go_on,
    "the code labelled 'guess' is the guess": lambda _, turn: turn.guess.label in words("guess"),
}


def judge(reading: Reading) -> Reading:
    """Fill in a reading's faults and rows, and return it."""
    reading.faults = sorted(faults_of(reading))
    reading.rows = [turn for turn in reading.turns if turn.is_answered]
    return reading


def is_sure(reading: Reading) -> bool:
    """Say whether a reading explains every line, and leaves no doubt about its replies."""
    return not reading.faults and not _doubt(reading)


def sound_rows(reading: Reading) -> list[Turn]:
    """Return the turns with a written reply and no fault."""
    faulty = set(reading.faults)
    return [t for t in reading.rows if t.tails and faulty.isdisjoint((t.number, t.tails[0].number))]


def choose(readings: Sequence[Reading], raw: RawRows, texts: Mapping[int, str]) -> Reading:
    """Put the best reading's rows into `raw`, and return it. `texts` are the lines by number."""
    rivals = list(filter(is_sure, readings))
    if not rivals:
        raise _refusal(max(readings, key=_likelihood), raw, texts)
    most = max(len(one.rows) for one in rivals)
    rivals = [one for one in rivals if len(one.rows) == most]
    for name, holds in DEFAULTS.items():
        if kept := [one for one in rivals if all(holds(one, turn) for turn in one.rows)]:
            for number, _, other in _differences(kept[0], [r for r in rivals if r not in kept])[:1]:
                raw.assume_of([number], Assumed.OTHER_READING, other, name)
            rivals = kept
    for number, one, other in _differences(rivals[0], rivals[1:]):
        raise Refusal(Problem.TWO_READINGS, one, other, at=raw.place(number))
    _fill(raw, rivals[0])
    return rivals[0]


def _likelihood(one: Reading) -> tuple[bool, int, int, bool]:
    """Rank a reading by how likely it is the one that was meant."""
    rows, is_known = len(sound_rows(one)), not one.notation.doubt and one.label is None
    return is_known and rows > len(one.turns) // 10, rows, -len(one.faults), one.notation.is_usual


def _refusal(best: Reading, raw: RawRows, texts: Mapping[int, str]) -> Refusal:
    """Say what is wrong with the likeliest reading."""
    notation, sound = best.notation, sound_rows(best)
    if not best.faults and (doubt := _doubt(best)):
        return Refusal(doubt, best.stated.feedback, at=raw.place(best.rows[0].between[-1].number))
    text, place = texts[best.faults[0]], raw.place(best.faults[0])
    if best.rows[0].guess.may_go_on and not best.stated.pegs and best.pegs != Rules().pegs:
        return Refusal(Problem.UNCLEAR_END, at=place)
    if turn := turn_with_second_reply(best, best.faults[0], without_noise(text)):
        return unread(text, place, Problem.TWO_REPLIES, in_words(raw.place(turn.number)))
    if not sound or notation.doubt:
        return unread(text, place, Problem.UNKNOWN_NOTATION)
    model = in_words(raw.place(sound[0].number)), best.pegs, notation.example, notation.name
    return unread(text, place, Problem.UNLIKE_OTHERS, *model)


def _differences(one: Reading, others: list[Reading]) -> list[tuple[int, str, str]]:
    """Return the lines on which other readings disagree, and what each makes of them."""
    pairs = (
        (turn.number, _shown(one, turn), _shown(other, other_turn))
        for other in others
        for turn, other_turn in zip(one.rows, other.rows, strict=True)
    )
    return [(number, shown, other) for number, shown, other in pairs if shown != other]


def _shown(reading: Reading, turn: Turn) -> str:
    counts = ", ".join(f"{n} {role}" for role, n in sorted(turn.reply.counts) if n != 0)
    are_tiles = reading.notation.is_tiles or reading.stated.feedback == TILES
    reply = turn.reply.tiles if are_tiles else counts or "no pegs"
    return f"{quoted(turn.guess.folded, 200)} with {reply}"


def _doubt(reading: Reading) -> Problem | None:
    """Return the reason to distrust a reading that has no fault, or None if there is none."""
    pegs, notation, last = reading.pegs, reading.notation, reading.rows[-1]
    sizes = [turn.reply.size for turn in reading.rows]
    # If no gap marks the end of the guess, an odd reply may really be more pegs, or another column.
    if not reading.stated.pegs and any(turn.guess.may_go_on for turn in reading.rows):
        is_odd = 2 * sum(size > pegs for size in sizes) > len(sizes) and pegs != Rules().pegs
        is_odd |= notation.is_marks and max(sizes) == 1
        if is_odd or max(sizes) > 9 or notation.doubt or notation.family in ("tiles", "names"):
            return Problem.UNCLEAR_END
    if min(sizes) > (pegs if notation.family == "digits" else 99):
        return Problem.OTHER_NUMBERS
    are_digit_tiles = notation.assumes is Assumed.DIGIT_TILES
    if are_digit_tiles and last.guess.kind == "digits" and not notation.is_usual:
        return Problem.DIGITS_OR_TILES
    is_counter = len(sizes) > 2 and {b - a for a, b in pairwise(sizes)} in ({1}, {-1})
    if reading.label and notation.is_numbers and (is_counter or max(sizes) > pegs):
        return Problem.OTHER_NUMBERS
    has_white = any(dict(turn.reply.counts).get(Role.WHITE) for turn in reading.rows)
    if has_white and reading.stated.feedback in words("one_number"):
        return Problem.WHITE_COUNT
    has_won = any(announces_win(piece.text) for piece in last.tails + last.after)
    mirrors_hit = last.reply.tiles == YELLOW * pegs or (has_won and last.reply.tiles == GRAY * pegs)
    has_green = any(GREEN in turn.reply.tiles for turn in reading.rows)
    may_mean_yes = notation.roles.get("y") is Role.WHITE and not has_green and reading.rows[1:]
    is_lone_cell = not last.guess.kind and len(reading.rows) == 1
    if mirrors_hit and (are_digit_tiles or may_mean_yes) and not (is_lone_cell or last.secret):
        return Problem.HIT_IN_OTHER_MARKS
    if notation.is_tiles and has_unknown_mark(reading):
        return Problem.UNKNOWN_MARKS
    if notation.is_tiles and not reading.stated.feedback and _are_only_blanks(reading):
        return Problem.ONLY_DASHES
    if notation.is_marks and not reading.stated.feedback and _may_be_gray_tiles(reading):
        return Problem.PEGS_OR_GRAY
    if notation.is_numbers and has_won and (Role.WHITE, pegs) in last.reply.counts:
        return Problem.WIN_WITHOUT_BLACK
    return notation.doubt


def _are_only_blanks(reading: Reading) -> bool:
    """Say whether all replies are like `----`, after codes that are not words.

    Those could be gray tiles, white pegs or empty holes.
    """
    are_gray = all(set(turn.reply.tiles) == {GRAY} for turn in reading.rows)
    is_ascii = reading.notation.example.isascii()
    return are_gray and is_ascii and not are_words([turn.guess.code for turn in reading.rows])


def _may_be_gray_tiles(reading: Reading) -> bool:
    """Say whether every reply is like `crane BBBBB`, which is a win or else five gray tiles."""
    first, *others = (turn.reply for turn in reading.rows)
    is_one_mark = any(count == reading.pegs for _, count in first.counts) and not first.tiles
    are_alike = all(reply == first for reply in others)
    guesses = [turn.guess.code for turn in reading.rows]
    return is_one_mark and are_alike and reading.pegs == WORD_LENGTH and are_words(guesses)


def _has_tail(turn: Turn) -> bool:
    return any(tail.text.strip(PUNCTUATION) for tail in turn.tails)


def _fill(raw: RawRows, reading: Reading) -> None:
    """Put a reading's rows and assumptions into `raw`."""
    notation, turns = reading.notation, reading.turns
    raw.rows = [Row(t.number, t.guess.code, t.reply, t.secret) for t in reading.rows]
    if notation.assumes:
        raw.assume(notation.assumes)
    raw.has_squares = notation.family == "squares"
    raw.feedback = TILES if notation.is_tiles else raw.feedback
    raw.has_cows = notation.roles.get("c") is Role.WHITE
    for kind in dict.fromkeys(turn.assumed for turn in turns if turn.assumed):
        raw.assume_of([turn.number for turn in turns if turn.assumed is kind], kind)
    raw.assume_of([t.tails[-1].number for t in turns if _has_tail(t)], Assumed.IGNORED_TEXT)
