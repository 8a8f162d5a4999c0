"""The bundled word lists.

A lexicon does not restrict the secret, so a word that it lacks is never a sign of a lie. It decides
which codes are shown first, and which ones a search plans for when it has to list them all.
experiments/word_lists.py builds the lists.
"""

from collections.abc import Iterable
from dataclasses import replace
from enum import StrEnum
from functools import cache
from pathlib import Path

from mm_constraints.game.language import ALPHABET as ALPHABET
from mm_constraints.game.language import WORD_LENGTH as WORD_LENGTH
from mm_constraints.game.language import Lexicon as Lexicon
from mm_constraints.game.rules import Rules


class Tier(StrEnum):
    """How many of a lexicon's words to take. Each tier lies within the one before it."""

    KNOWN = "known"
    """Every word that a real game may have as its secret or a guess. Verdicts use these."""
    POLITE = "polite"
    """The known words without slurs and obscenities. Only these are advised or played."""
    FAMILIAR = "familiar"
    """The words of an ordinary dictionary, in any form or spelling. The others are rare."""
    LIKELY = "likely"
    """The usual spellings, without plurals and past tenses. Strategies plan for these."""
    CLASSROOM = "classroom"
    """Common words that are fit for children. The program picks its secrets from these."""


@cache
def words_of(lexicon: Lexicon, tier: Tier = Tier.KNOWN) -> tuple[str, ...]:
    """Return the words of a tier, the likeliest first."""
    known = _read_list(lexicon, Tier.KNOWN)
    if tier is Tier.POLITE:
        chosen = set(known) - set(_read_list(lexicon, "offensive"))
    else:
        chosen = set(_read_list(lexicon, tier))
    return tuple(word for word in known if word in chosen)


def is_word(lexicon: Lexicon, code: str, tier: Tier = Tier.KNOWN) -> bool:
    return code in _ranks(lexicon, tier)


def likeliest_first(lexicon: Lexicon | None, codes: Iterable[str]) -> list[str]:
    """Sort codes by how likely they are as the secret. Those that are no word keep their order.

    >>> likeliest_first(Lexicon.ENGLISH, ["blobe", "blore", "blows", "bloke", "block"])
    ['block', 'bloke', 'blows', 'blore', 'blobe']
    """
    return sorted(codes, key=lambda code: rank(lexicon, code))


def rank(lexicon: Lexicon | None, code: str) -> int:
    """Return a word's place by likelihood, from 0. All other codes share the last place."""
    ranks = {} if lexicon is None else _ranks(lexicon, Tier.KNOWN)
    return ranks.get(code, len(ranks))


def within_lexicon(rules: Rules, tier: Tier = Tier.KNOWN) -> Rules:
    """Return rules under which the secret is a word of this tier, if these have a lexicon."""
    return rules if rules.lexicon is None else replace(rules, words=words_of(rules.lexicon, tier))


@cache
def _ranks(lexicon: Lexicon, tier: Tier) -> dict[str, int]:
    return {word: place for place, word in enumerate(words_of(lexicon, tier))}


def _read_list(lexicon: Lexicon, name: str) -> list[str]:
    return Path(__file__).with_name(f"{lexicon}-{name}.txt").read_text(encoding="utf-8").split()
