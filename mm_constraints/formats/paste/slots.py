"""Which codes of a transcript may be its guesses.

A transcript is one template repeated. So its guesses fill one slot: they have one size and one
kind, and as a rule the same word before them.
"""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from mm_constraints.formats.paste.lexer import Spot, spots_in
from mm_constraints.formats.paste.rows import Expected
from mm_constraints.formats.paste.text import Line
from mm_constraints.formats.paste.vocabulary import words, words_in

_TYPED = ("digits", "symbols")
"""Kinds of code that are no prompt even if they never change."""


class Slot(NamedTuple):
    """What the guesses share, where None is anything. A `case` leaves out titles and prompts."""

    kind: str
    size: int | None
    label: str | None
    case: str | None


class Guess(NamedTuple):
    line: Line
    spot: Spot


def slots_in(lines: Sequence[Line], expected: Expected) -> list[list[Slot]]:
    """Return the slots of the likely codes, and then those of the words within prose."""
    likely: dict[Slot, None] = {}
    others: dict[Slot, None] = {}
    for _, text in lines:
        for slot, is_likely in _slots_of(text, expected):
            (likely if is_likely else others)[slot] = None
    return [list(likely), list(others)]


@lru_cache(maxsize=4096)
def _slots_of(text: str, expected: Expected) -> list[tuple[Slot, bool]]:
    found = []
    for spot in spots_in(text, expected):
        stands_out = spot.case == "upper" or re.fullmatch(r"(?:\W|\d\d?\b)+", text[spot.end :])
        is_likely = spot.is_plain or spot.label in words("guess") or (spot.is_word and stands_out)
        if spot.size == expected.pegs or (spot.size > 1 and not expected.pegs):
            cases = (None,) if spot.kind == "digits" else (None, spot.case)
            for label, case in product((spot.label, None), cases):
                found.append((Slot(spot.kind, spot.size, label, case), bool(is_likely)))
        if spot.start == 0 and spot.code[0][2:].isdecimal():
            found.append((Slot(spot.kind, None, "", None), True))  # Leading zeros may be lost.
    return found


def guesses_in(lines: Sequence[Line], slot: Slot, expected: Expected) -> list[Guess]:
    """Return the codes in a slot. Two on one line each need the label, but in a log."""
    found: list[Guess] = []
    for line in lines:
        end = 0
        for spot in spots_in(line.text, expected):
            fits = spot.size == slot.size if slot.size else spot.start == 0 and not spot.code[1:]
            if not fits or spot.kind != slot.kind or spot.start < end:
                continue
            is_apart = not end or (slot.label and words_in(line.text[end : spot.start]))
            is_alike = slot.label in (None, spot.label) and slot.case in (None, spot.case)
            if is_alike and (is_apart or expected.has_secrets):
                found.append(Guess(line, spot))
                end = spot.end
    uses = Counter(spot.code for _, spot in found)
    if slot.case is None:
        is_prompt = len(uses) == 1 < len(found) < len(lines) and slot.kind not in _TYPED
        return [] if is_prompt else found
    often = max(2, list(uses.values()).count(1))
    return [one for one in found if uses[one.spot.code] < often and not _is_title(one.line.text)]


def _is_title(text: str) -> bool:
    return text.replace(" ", "").isalpha() and words_in(text) <= words("title", "game")
