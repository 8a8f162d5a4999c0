"""Checking that a reading's guesses really are guesses, and not prose, counters or replies.

An obvious code, such as 1122, needs no evidence. A word must be labelled as a guess, change from
turn to turn while the words around it stay the same, or stand apart from other words.
"""

import re

from mm_constraints.reading.language.notations import finds_in
from mm_constraints.reading.transcripts.readings import SAMPLE_TURNS, Reading, Turn
from mm_constraints.reading.vocabulary import words, words_in


def has_guesses(reading: Reading) -> bool:
    rows = reading.rows[:SAMPLE_TURNS]
    if any(turn.guess.may_go_on and re.search(r"\w", turn.between[0].text) for turn in rows):
        return False  # What follows a guess within a run of pegs must be its reply.
    if all(_is_reply(reading, turn) or _is_quantity(turn) for turn in rows):
        return False
    has_lost_zeros = reading.pegs > 2 and rows[0].guess.folded.isdecimal()
    is_log_row = all(turn.secret and turn.guess.is_word and _is_direct(turn) for turn in rows)
    is_log_row &= all(turn.number == turn.between[-1].number and not turn.lead for turn in rows)
    if has_lost_zeros or is_log_row or all(turn.guess.is_obvious for turn in rows):
        return True
    return _has_words_as_guesses(reading, rows)


def _has_words_as_guesses(reading: Reading, rows: list[Turn]) -> bool:
    if any(token.is_obvious for turn in rows for token in reading.codes_in(turn.lead)):
        return False
    if all(t.guess.is_word and t.guess.label in words("guess") and _is_direct(t) for t in rows):
        return True
    texts = [line.text for line in reading.above]
    for turn in reading.turns[:SAMPLE_TURNS]:
        texts += [turn.lead, *(piece.text for piece in turn.between + turn.after)]
    obvious = {token.code for text in texts for token in reading.codes_in(text) if token.is_obvious}
    if len(obvious) >= len(rows) and not reading.notation.is_tiles:
        return False  # The obvious codes may as well be the guesses.
    texts += [tail.text for turn in rows for tail in turn.tails]
    if any(map(_has_colon, rows)):  # These may be labels, and the others the only guesses.
        texts += [turn.guess.folded for turn in rows if not _has_colon(turn)]
    return _follow_template(reading) or all(_stands_alone(turn, texts) for turn in rows)


def _is_reply(reading: Reading, turn: Turn) -> bool:
    """Say whether a supposed guess is really a reply or a part of one, such as `bybbg`."""
    typed, own = " ".join(turn.guess.code), reading.notation
    folded = turn.guess.folded
    if own.is_tiles and (folded in own.roles or {*folded} <= own.roles.keys()):
        return True
    if not (own.initials & {*folded} and (turn.is_below or own.family == "counts")):
        return False
    found = finds_in(typed, reading.pegs, reading.stated)
    others = [own] if own.family == "counts" else [other for other in found if not other.doubt]
    finds = (find for other in others for find in found.get(other, ()))
    return any(find.end - find.start == len(typed) for find in finds)


def _is_quantity(turn: Turn) -> bool:
    """Say whether a supposed guess counts something, as in the line "208 codes"."""
    has_unit = re.match(r" [^\W\d]", turn.pieces[0].text)
    return bool(has_unit) and turn.is_below and turn.guess.label not in words("guess", "code")


def _is_direct(turn: Turn) -> bool:
    """Say whether only words such as "gave" follow a guess on its line, up to the reply."""
    return words_in(turn.between[0].text) <= words("bridge")


def _has_colon(turn: Turn) -> bool:
    return turn.pieces[0].text.startswith(":")


def _follow_template(reading: Reading) -> bool:
    """Say whether the guesses change from turn to turn while the words around them recur."""
    rows = [turn for turn in reading.rows[:SAMPLE_TURNS] if turn.tails]
    for turn in rows:
        frame = words_in(" ".join([turn.guess.label, *(piece.text for piece in turn.between)]))
        if not (turn.guess.is_word and frame - {turn.guess.folded} <= reading.prompts):
            return False
    return 2 * len({turn.guess.folded for turn in rows}) > len(rows) > 1


def _stands_alone(turn: Turn, others: list[str]) -> bool:
    """Say whether a code is in capitals, or has at most a player's name before it."""
    token, has_prose = turn.guess, any(map(words_in, others))
    if token.is_word and token.case == "upper":
        return _is_direct(turn)
    names = words_in(turn.lead) - words("lead")
    if not token.is_word:
        is_label = has_prose and (token.folded in words("known") or _has_colon(turn))
        return _is_direct(turn) and not (names or is_label or turn.is_below)
    is_in_prose = has_prose and token.folded in words("known") and token.label
    is_label = _has_colon(turn) and any(map(_may_hold_word, others))
    ends_sentence = turn.is_below and re.search(r"[\w.!]", turn.pieces[0].text)
    is_mid_sentence = turn.is_below and re.search(r"[^\W\d] $", turn.lead)
    is_player = len(names) == 1 and not is_mid_sentence
    is_shown = _is_direct(turn) and (not names or is_player or token.label in words("code"))
    return is_shown and not (is_in_prose or is_label or ends_sentence)


def _may_hold_word(text: str) -> bool:
    """Say whether a text may hold a guessed word. If so, a word before a colon may be a label."""
    ends_in_word = re.search(r"\b[a-z]{3,}[\W\d]*$(?<!:)", text)
    return bool(ends_in_word or {*re.findall(r"\b[a-z]{3,}\b", text)} - words("known"))
