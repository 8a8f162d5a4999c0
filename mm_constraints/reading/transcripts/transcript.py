"""Reading free text, by trying its possible readings and choosing one."""

import re
from collections.abc import Sequence
from itertools import pairwise

from mm_constraints.game.assumptions import Assumed
from mm_constraints.game.rules import MAX_PEGS
from mm_constraints.reading.language.sentences import in_plain_order, with_letters_joined
from mm_constraints.reading.refusals import Problem, Refusal, at
from mm_constraints.reading.rows import RawRows, Stated
from mm_constraints.reading.text.lines import RULING, Line
from mm_constraints.reading.text.noise import without_noise
from mm_constraints.reading.text.numbers import plain_line
from mm_constraints.reading.transcripts.choice import choose, is_sure, judge, sound_rows
from mm_constraints.reading.transcripts.evidence import has_guesses
from mm_constraints.reading.transcripts.guesses import Guess, Shape, guesses_in, shapes_in
from mm_constraints.reading.transcripts.order import order_codes, order_pairs
from mm_constraints.reading.transcripts.readings import Reading, answer, cut, readings_of
from mm_constraints.reading.transcripts.skipped import require_no_header, require_no_hint
from mm_constraints.reading.vocabulary import words, words_in, words_of
from mm_constraints.support.errors import TooLargeError

_SAMPLE_LINES = 100
"""The shapes of guesses are learned from this many lines. The best few are tried on the rest."""
_SHAPES_KEPT = 4
_FAULTS_OF_A_CUT = 10
"""Cutting the sample short can cause a few faults. With more than this, the rest is not read."""
_GAME_NUMBER = re.compile(rf"\b(?:{'|'.join(words('game'))}) ?#?\d+\b", re.IGNORECASE)
_ENDLESS_CODE = re.compile(rf"\W*+(?:(?:\w\w?\W++){{{4 * MAX_PEGS}}}|\d{{{MAX_PEGS + 1}}})")
_FIRST_NUMBER = re.compile(r"^(\D*+)(\d{1,4})(?=(?:[ \t,;|]+\d+){3})")


def read_transcript(typed: Sequence[Line], comments: Sequence[Line], stated: Stated) -> RawRows:
    """Read the lines of a file that is not a table."""
    raw, typed = RawRows(), list(with_letters_joined(typed))
    versions = _with_and_without_row_numbers(_cleaned(typed, stated, raw))
    readings = [reading for lines in versions for reading in _candidates(lines, stated)]
    if not readings:
        require_no_hint(typed, RawRows(), stated, Problem.UNKNOWN_NOTATION)
        raise Refusal(Problem.NO_HINTS)
    reading = choose(readings, raw, dict(typed))
    _name_games(raw, reading)
    used = {piece.number for turn in reading.rows for piece in (turn.between[-1], *turn.tails)}
    used |= {number for turn in reading.turns for number in (turn.number, turn.pieces[0].number)}
    skipped = [line for line in typed if not (line.number in used or RULING.fullmatch(line.text))]
    around = skipped[:_SAMPLE_LINES] + skipped[_SAMPLE_LINES:][-20:]
    odd = [line for line in around if not words_in(line.text) <= reading.prompts]
    require_no_header(odd, only_misspelt=reading.is_prompted)
    if reading.notation.family in ("pair", "digits"):
        pieces = (piece for turn in reading.rows[:20] for piece in turn.between[-2:])
        prompts = [p for p in pieces if not any(s.is_obvious for s in reading.codes_in(p.text))]
        order_pairs(raw, stated.legend, prompts, around, comments[:_SAMPLE_LINES])
    if stated.has_secrets and not all(turn.has_labelled_codes for turn in reading.rows):
        order_codes(raw, around, comments[:_SAMPLE_LINES])
    raw.skip(skipped)
    return raw


def _cleaned(typed: Sequence[Line], stated: Stated, raw: RawRows) -> list[Line]:
    """Return the lines without noise, and with any spreadsheet formatting of numbers undone."""
    lines, regrouped = [], []
    for line in typed:
        with at(line.number):
            if _ENDLESS_CODE.match(line.text):
                raise TooLargeError(f"a code is past the limit of {MAX_PEGS} pegs")
            quiet = without_noise(in_plain_order(line.text, stated.has_secrets), stated.symbols)
            lines.append(Line(line.number, plain_line(quiet)))
        regrouped += [line.number] if lines[-1].text.count(",") != quiet.count(",") else []
    raw.assume_of(regrouped, Assumed.THOUSANDS)
    return lines


def _with_and_without_row_numbers(lines: list[Line]) -> list[list[Line]]:
    """Return the versions of the lines to try.

    If the lines start with 1, 2, 3, those may be pegs or row numbers. So a second version has a
    colon after each, which makes it a row number.
    """
    numbers = [int(match[2]) for line in lines if (match := _FIRST_NUMBER.match(line.text))]
    if len(numbers) < 2 or numbers[0] > 1 or any(b != a + 1 for a, b in pairwise(numbers)):
        return [lines]
    return [lines, [Line(number, _FIRST_NUMBER.sub(r"\1\2:", text)) for number, text in lines]]


def _candidates(lines: Sequence[Line], stated: Stated) -> list[Reading]:
    """Return the judged readings. Words in prose are tried as guesses only as a last resort."""
    sample, found = lines[:_SAMPLE_LINES], dict[Reading, list[Shape]]()
    for shapes in shapes_in(sample, stated):
        found |= _judged(sample, shapes, stated)
        if any(is_sure(reading) and reading.rows[1:] for reading in found):
            break
    is_hopeless = all(one.notation.doubt or len(one.faults) > _FAULTS_OF_A_CUT for one in found)
    if len(lines) == len(sample) or is_hopeless:
        return list(found)
    best = list(filter(is_sure, found)) or sorted(found, key=lambda one: -len(sound_rows(one)))[:1]
    shapes = list(dict.fromkeys(shape for one in best for shape in found[one]))
    return list(_judged(lines, shapes[:_SHAPES_KEPT], stated, skips_doubtful=is_sure(best[0])))


def _judged(
    lines: Sequence[Line], shapes: list[Shape], stated: Stated, skips_doubtful: bool = False
) -> dict[Reading, list[Shape]]:
    """Judge the readings of each shape, skipping those that cannot beat a sure one."""
    filled: dict[tuple[Guess, ...], list[Shape]] = {}
    for shape in shapes:
        filled.setdefault(tuple(guesses_in(lines, shape, stated)), []).append(shape)
    found, most = {}, 0
    for guesses in sorted(filter(None, filled), key=len, reverse=True):
        if len(guesses) < most:
            break
        for reading in readings_of(lines, guesses, stated):
            is_beaten = (most > 0 or skips_doubtful) and reading.notation.doubt
            if not is_beaten and answer(cut(reading, lines, guesses)) and has_guesses(reading):
                found[judge(reading)] = filled[guesses]
                most = max(most, len(reading.rows)) if is_sure(reading) else most
    return found


def _name_games(raw: RawRows, reading: Reading) -> None:
    """Give each row its game's name, its player and its own row number.

    A text has several games if titles number them, two players alternate, or rows follow a hit.
    """
    leads = [" ".join(filter(str.isalpha, words_of(turn.lead))) for turn in reading.rows]
    take_turns = len(leads) > 3 and len(set(leads)) == 2 and leads[2:] == leads[:-2]
    above, name, has_ended, turns = reading.above, "", False, []
    for index, turn in enumerate(reading.rows):
        text = " ".join(piece.text for piece in above)
        if titles := _GAME_NUMBER.findall(f"{text} {turn.lead}"):
            name = titles[-1]
        elif take_turns:
            name = leads[index]
        elif has_ended and not words_in(text) <= reading.prompts:
            name = f"from line {turn.number}"
        number = re.search(r"(?<!\d)\d{1,4}(?!\d)", _GAME_NUMBER.sub("", turn.lead))
        turns.append(int(number[0]) if number else None)
        player = leads[index] if take_turns else ""
        raw.rows[index] = raw.rows[index]._replace(game=name, player=player, turn=turns[-1])
        above, has_ended = turn.tails + turn.after, reading.is_hit(turn)
    names = {lead for lead in leads if lead.isalpha()} - words("known")
    if len(names) > 1 and len({row.game for row in raw.rows}) == 1:
        raw.assume(Assumed.ONE_GAME)
    if None not in turns and turns.count(turns[0]) == 1 and turns != list(range(1, len(turns) + 1)):
        raw.assume(Assumed.RENUMBERED)
