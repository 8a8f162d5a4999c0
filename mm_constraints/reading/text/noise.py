"""Removing what is never part of a hint from a line, such as a time or a comment.

These patterns are slow to compile, so a file of plain rows is read without this module.
"""

import re
from functools import lru_cache

from mm_constraints.reading.text.lines import without_emphasis
from mm_constraints.reading.vocabulary import DATA, phrase, words

_COMMENT = re.compile(r"(?<=\S)\s++(?:#(?!\d+\b[:.)]?\s*[\w\[(])|//).*")
_NOISE = re.compile(
    r"(?<![\w-])\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d(?::[\d.,]{2,12})?Z?|\b)"
    r"|(?<![\d:])\d\d?:\d\d:\d\d(?:[.,]\d+)?Z?(?![\d:])"
    r"|^\[?\d\d:\d\d\b(?: ?[AP]M)?|(?<![\d/.])\d\d?([/.])\d\d?\1(?:19|20)\d\d\b"
    r"|^\s*+[•·▪►]\s|\(s\)|\((?:[a-z][/|]){2,}[a-z]\)|^[-=_*]{11,}$"
    rf"|[(\[](?:{DATA['phrases']['example']})(?![^\W\d])[^()\[\]]{{0,80}}[)\]]",
    re.IGNORECASE,
)
_ARROW = re.compile(r"(?<!-)-++>|(?<!=)=++>|(?<= )\.\.\.(?= \S)|…")
_UNSPACED = "[\u2e80-\ud7ff]"
"""Chinese, Japanese and Korean characters, which may touch a number with no space between."""
_UNSPACED_WORDS = "|".join(
    word for word in sorted(words("known")) if re.match(f"{_UNSPACED}.", word)
)
_WORD_BREAK = re.compile(rf" ?({_UNSPACED_WORDS}|(?:(?!{_UNSPACED_WORDS}){_UNSPACED})+) ?")


def without_comment(text: str) -> str:
    return _COMMENT.sub("", text)


@lru_cache(maxsize=4096)
def without_noise(text: str, symbols: tuple[str, ...] = ()) -> str:
    """Remove times, bullets, examples, comments and the number of codes left.

    Chinese, Japanese and Korean words get spaces around them, unless they are made of `symbols`.

    >>> without_noise("10:00:01 **1122** -> 1A0B (256 left) # lucky")
    '1122  >  1A0B ()'
    """
    text = phrase("codes_left").sub("", _NOISE.sub("", without_emphasis(without_comment(text))))
    if not text.isascii():
        pegs = set("".join(symbols))
        text = _WORD_BREAK.sub(lambda m: m[0] if pegs.issuperset(m[1]) else f" {m[1]} ", text)
    return _ARROW.sub(" > ", text).strip()
