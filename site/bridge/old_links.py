"""The part of opening a version 1 link that needs Python. web/links.js does the rest."""

import random
from pathlib import Path

import mm_constraints as mm


def word_of_version_1(rules: mm.Rules, seed: int) -> str:
    """Return the word that release 1.0.0 drew for this seed, from the word list that it had."""
    words = Path(__file__).with_name("words_of_version_1.txt").read_text(encoding="utf-8").split()
    chance = random.Random(f"play {seed}")
    while not rules.is_secret(word := chance.choice(words)):
        pass
    return word
