"""Seeds, and random codes. The codes are drawn without listing them, so any size will do."""

import random
from collections.abc import Callable

from mm_constraints.game.lexicons import Tier, words_of
from mm_constraints.game.rules import Code, Rules
from mm_constraints.support.errors import InputError, quoted


def choose_seed(seed: int | None) -> int:
    """Return the given seed, or a new one that is short enough to copy from paper."""
    if seed is None:
        return random.SystemRandom().randrange(10**6)
    if type(seed) is not int or abs(seed) >= 2**64:
        raise InputError(f"the seed must be a whole number of at most 64 bits, not {quoted(seed)}")
    return seed


def chance_of_play(seed: int) -> random.Random:
    return random.Random(f"play {seed}")


def random_secret(rules: Rules, chance: random.Random) -> Code:
    """Draw a secret uniformly. With the bundled words, it is a classroom word."""
    return _random_code(rules, chance, rules.is_secret, rules.repeats)


def random_guess(rules: Rules, chance: random.Random) -> Code:
    """Draw a legal guess uniformly. With the bundled words, it is a classroom word."""
    extra = rules.extra_guesses
    if extra and chance.randrange(rules.guess_count) < len(extra):
        return chance.choice(extra)
    return _random_code(rules, chance, rules.is_guess, rules.repeat_guesses)


def _random_code(
    rules: Rules, chance: random.Random, is_legal: Callable[[Code], bool], repeats: bool
) -> Code:
    words = rules.words if rules.lexicon is None else words_of(rules.lexicon, Tier.CLASSROOM)
    draw = chance.choices if repeats else chance.sample
    while True:
        if words:
            code = chance.choice(words)
        else:
            code = rules.spell(draw(range(rules.colors), k=rules.pegs))
        if is_legal(code):
            return code
