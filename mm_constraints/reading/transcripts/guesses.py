"""Choosing which codes of a transcript may be its guesses.

A program prints every turn in the same way. So its guesses share a *shape*: one length, one kind of
peg, and usually the same word before them.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from mm_constraints.reading.rows import RawCode, Stated
from mm_constraints.reading.text.lines import Line
from mm_constraints.reading.transcripts.lexer import Token, tokens_in
from mm_constraints.reading.vocabulary import words, words_in

_MAX_SHAPES = 40
"""Prose has a shape for nearly every word. Only those with the most different codes are tried."""
_TYPED = ("digits", "symbols")
"""Kinds of code that are guesses, and not prompts, even if they are the same in every turn."""


class Shape(NamedTuple):
    """What the guesses have in common. None matches anything.

    `label` is the word before each guess. If `case` is given, titles and recurring words are left
    out too.
    """

    kind: str
    size: int | None
    label: str | None
    case: str | None


class Guess(NamedTuple):
    line: Line
    token: Token


def shapes_in(lines: Sequence[Line], stated: Stated) -> list[list[Shape]]:
    """Return two lists of shapes: those of likely codes, and those of words within prose."""
    likely: dict[Shape, set[RawCode]] = defaultdict(set)
    others: dict[Shape, set[RawCode]] = defaultdict(set)
    for _, text in lines:
        for shape, code, is_likely in _shapes_of(text, stated):
            (likely if is_likely else others)[shape].add(code)
    return [
        sorted(held, key=lambda shape: (-len(held[shape]), -(shape.size or 0)))[:_MAX_SHAPES]
        for held in (likely, others)
    ]


@lru_cache(maxsize=4096)
def _shapes_of(text: str, stated: Stated) -> list[tuple[Shape, RawCode, bool]]:
    found = []
    for token in tokens_in(text, stated):
        stands_out = token.case == "upper" or re.fullmatch(r"(?:\W|\d\d?\b)+", text[token.end :])
        is_called = token.label in words("guess")
        is_likely = token.is_obvious or is_called or (token.is_word and bool(stands_out))
        if token.size == stated.pegs or (token.size > 1 and not stated.pegs):
            cases = (None,) if token.kind == "digits" else (None, token.case)
            for label, case in product((token.label, None), cases):
                found.append((Shape(token.kind, token.size, label, case), token.code, is_likely))
        if token.start == 0 and token.code[0][2:].isdecimal():  # Its zeros may be lost.
            found.append((Shape(token.kind, None, "", None), token.code, True))
    return found


def guesses_in(lines: Sequence[Line], shape: Shape, stated: Stated) -> list[Guess]:
    """Return the codes that have a shape.

    A second code on a line counts only if the shape's label stands before it. In a scorer's log it
    needs no label, since each row has a secret and a guess.
    """
    found: list[Guess] = []
    for line in lines:
        end = 0
        for token in tokens_in(line.text, stated):
            starts_line = token.start == 0 and not token.code[1:]
            fits = token.size == shape.size if shape.size else starts_line
            if not fits or token.kind != shape.kind or token.start < end:
                continue
            is_apart = not end or (shape.label and words_in(line.text[end : token.start]))
            is_alike = shape.label in (None, token.label) and shape.case in (None, token.case)
            if is_alike and (is_apart or stated.has_secrets):
                found.append(Guess(line, token))
                end = token.end
    if 2 * len({_prose_after(guess) for guess in found}) > len(found) + 4:
        return []
    uses = Counter(token.code for _, token in found)
    if shape.case is None:
        is_prompt = len(uses) == 1 < len(found) < len(lines) and shape.kind not in _TYPED
        return [] if is_prompt else found
    often = max(2, list(uses.values()).count(1))
    return [one for one in found if uses[one.token.code] < often and not _is_title(one.line.text)]


def _prose_after(guess: Guess) -> frozenset[str]:
    """Return the unknown words after a guess, if it is in the middle of a sentence."""
    rest = "" if guess.token.is_obvious else guess.line.text[guess.token.end :]
    unknown = words_in(rest) - words("known", "colors")
    return unknown if len(unknown) > 2 and rest[1:2].isalpha() else frozenset()


def _is_title(text: str) -> bool:
    return text.replace(" ", "").isalpha() and words_in(text) <= words("title", "game")
