"""Generating legal pairs to test a scorer on."""

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from mm_constraints.auditing.pairs import PairList
from mm_constraints.core.codes import Colors, list_guesses, list_secrets
from mm_constraints.game.rules import Rules

MAX_PATTERNS = 250_000
"""Five pegs have 115,975 patterns, and six have 4,213,597."""

_MAX_LISTED_GUESSES = 100_000
"""With more guesses than this, pairs are drawn peg by peg. No word list is that long."""
_MAX_PAIRS_SCANNED = 50_000_000
_MAX_PEGS_SCANNED = 12
"""A longer word's pattern does not fit in one integer."""
_RELATED = 4000
_REPETITIVE = 100


def sample_pairs(rules: Rules, most: int, chance: Generator) -> PairList:
    """Return up to `most` different pairs, in a random order."""
    if rules.guess_count > _MAX_LISTED_GUESSES:
        return without_copies(_drawn(rules, most, chance))
    total = rules.secret_count * rules.guess_count
    secrets, guesses = np.divmod(chance.choice(total, min(most, total), False), rules.guess_count)
    return _paired(list_secrets(rules)[secrets], list_guesses(rules)[guesses])


def related_pairs(rules: Rules, sample: PairList, chance: Generator) -> PairList:
    """Return pairs that a random sample seldom has.

    Without a word list, these are hits and anagrams. With one, they are every hit, one pair for
    every guess, and all pairs of the words with the most repeated letters, since scorers differ on
    those.
    """
    is_listed = rules.words is not None or bool(rules.extra_guesses)
    if not is_listed or rules.guess_count > _MAX_LISTED_GUESSES:
        secrets = sample[:_RELATED, 0]
        anagrams = _without_banned_firsts(rules, _paired(secrets, chance.permuted(secrets, axis=1)))
        return np.concatenate([_paired(secrets, secrets), anagrams])
    secrets, guesses = list_secrets(rules), list_guesses(rules)
    hidden, played = _most_repetitive(secrets), _most_repetitive(guesses)
    return np.concatenate(
        [
            _paired(secrets, secrets),
            _paired(chance.choice(secrets, len(guesses)), guesses),
            _paired(np.repeat(hidden, len(played), axis=0), np.tile(played, (len(hidden), 1))),
        ]
    )


def _most_repetitive(codes: Colors) -> Colors:
    equal_pegs = (codes[:, :, None] == codes[:, None, :]).sum(axis=(1, 2))
    return codes[np.argsort(-equal_pegs, kind="stable")[:_REPETITIVE]]


def _paired(secrets: Colors, guesses: Colors) -> PairList:
    return np.stack([secrets, guesses], axis=1)


def lone_symbol_pairs(rules: Rules) -> PairList:
    """Return pairs with each symbol once in each code, in every two positions.

    All the other pegs have one filler color, so a failure is easy to understand.
    """
    if rules.words is not None or not rules.repeats:
        return np.empty((0, 2, rules.pegs), np.uint8)
    ground = next(color for color in range(rules.colors) if color != rules.banned_first)
    pairs = np.full((rules.colors, rules.pegs, rules.pegs, 2, rules.pegs), ground, np.uint8)
    for peg in range(rules.pegs):
        pairs[:, peg, :, 0, peg] = pairs[:, :, peg, 1, peg] = np.arange(rules.colors)[:, None]
    return _without_banned_firsts(rules, pairs.reshape(-1, 2, rules.pegs))


def pattern_pairs(rules: Rules) -> PairList | None:
    """Return one pair for each pattern of equal pegs, or None if there are too many patterns.

    For example, `112 231` and `445 564` have the same pattern. Renaming the symbols does not change
    a true reply, so these pairs represent all the others.
    """
    if rules.words is not None or rules.extra_guesses:
        return _listed_patterns(rules)
    labels = np.zeros((1, 1), np.uint8)
    for place in range(1, 2 * rules.pegs):
        in_guess = place >= rules.pegs
        rows, label = np.nonzero(np.arange(rules.colors) <= labels.max(axis=1, keepdims=True) + 1)
        labels = np.column_stack([labels[rows], label.astype(np.uint8)])
        if not (rules.repeat_guesses if in_guess else rules.repeats):
            same_code = labels[:, rules.pegs if in_guess else 0 : -1]
            labels = labels[(same_code != labels[:, -1:]).all(axis=1)]
        if len(labels) > MAX_PATTERNS:
            return None
    return _named(rules, labels.reshape(-1, 2, rules.pegs))


def without_copies(pairs: PairList) -> PairList:
    _, firsts = np.unique(as_keys(pairs), return_index=True)
    return pairs[np.sort(firsts)]


def as_keys(pairs: PairList) -> NDArray[np.bytes_]:
    """Return each pair as one value that can be sorted and compared."""
    width = 2 * pairs.shape[-1]
    return np.ascontiguousarray(pairs).reshape(-1, width).view(f"S{width}")[:, 0]


def _without_banned_firsts(rules: Rules, pairs: PairList) -> PairList:
    return np.asarray(pairs[(pairs[:, :, 0] != rules.banned_first).all(axis=1)])


def _named(rules: Rules, labels: PairList) -> PairList:
    """Turn the labels of patterns into colors, so that no code starts with a forbidden 0."""
    if (banned := rules.banned_first) is None:
        return labels
    colors = np.array([*range(banned), *range(banned + 1, rules.colors), banned], np.uint8)
    # A secret starts with label 0. If a guess starts with the last, label 1 can be the banned one.
    exchanged = colors.copy()
    exchanged[[1, -1]] = colors[[-1, 1]]
    pairs = np.where(colors[labels[:, 1:, :1]] == banned, exchanged[labels], colors[labels])
    return _without_banned_firsts(rules, pairs)


def _listed_patterns(rules: Rules) -> PairList | None:
    """Return one pair for each pattern that occurs in a word list, or None if that is too slow.

    A pattern is encoded by giving, for each peg, the first peg of the pair with the same color.
    """
    if (
        rules.secret_count * rules.guess_count > _MAX_PAIRS_SCANNED
        or rules.pegs > _MAX_PEGS_SCANNED
    ):
        return None
    secrets, guesses = list_secrets(rules), list_guesses(rules)
    first_in_guess = rules.pegs + _first_equal(guesses)
    weights = (2 * rules.pegs) ** np.arange(rules.pegs, dtype=np.int64)
    seen: dict[bytes, set[int]] = {}
    pairs = []
    for secret, shape in zip(secrets, _first_equal(secrets), strict=True):
        first_in_secret = np.full(rules.colors, 2 * rules.pegs, np.uint8)
        first_in_secret[secret] = shape
        patterns = np.minimum(first_in_secret[guesses], first_in_guess) @ weights
        known = seen.setdefault(shape.tobytes(), set())
        for pattern in sorted(set(patterns.tolist()) - known):
            known.add(pattern)
            pairs.append((secret, guesses[(patterns == pattern).argmax()]))
        if len(pairs) > MAX_PATTERNS:
            return None
    return np.array(pairs)


def _first_equal(codes: Colors) -> Colors:
    return np.asarray((codes[:, :, None] == codes[:, None, :]).argmax(axis=2), np.uint8)


def _drawn(rules: Rules, count: int, chance: Generator) -> PairList:
    """Draw random pairs. Each uses a random subset of the colors, as faults need shared colors."""
    every_color = np.tile(np.arange(rules.colors, dtype=np.uint8), (count, 1))
    palettes = chance.permuted(every_color, axis=1)
    fewest = 2 if rules.repeats else rules.pegs
    sizes = chance.integers(fewest, rules.colors, (count, 1), np.uint8, endpoint=True)
    codes = []
    for repeats in (rules.repeats, rules.repeat_guesses):
        if repeats:
            places = chance.integers(0, sizes, (count, rules.pegs), np.uint8)
        else:
            shuffled = chance.permuted(every_color, axis=1)
            usable_first = np.argsort(shuffled >= sizes, axis=1, kind="stable")
            places = np.take_along_axis(shuffled, usable_first[:, : rules.pegs], axis=1)
        codes.append(np.take_along_axis(palettes, places, axis=1))
    return _without_banned_firsts(rules, _paired(*codes))
