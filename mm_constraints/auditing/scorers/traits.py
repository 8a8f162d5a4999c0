"""What the pairs that a scorer gets wrong have in common."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from mm_constraints.auditing.pairs import PairList, Pairs, compare, count, steps
from mm_constraints.core.codes import Colors, Mask
from mm_constraints.core.scoring import reply_at
from mm_constraints.game.rules import Rules

Test = Callable[[Pairs], Mask]
Trait = tuple[str, Test]

_MOST_TRAITS = 3
_SAMPLE = 20_000
_BY_CHANCE = 1e-5
"""A trait is named only if the wrong pairs are less likely than this to share it by chance."""
_COMMONPLACE = 0.9
"""A trait is not named if more than this share of the correctly scored pairs have it too."""


def common_traits(rules: Rules, pairs: PairList, is_wrong: Mask) -> list[str]:
    """Describe up to three traits that all the wrong pairs share.

    Each is the one that is rarest among the correctly scored pairs that have the traits before it.
    """
    wrong = pairs[is_wrong]
    traits = dict(_traits_of(compare(rules, wrong[:1])))
    for step in steps(rules, len(wrong)):
        some = compare(rules, wrong[step])
        traits = {words: test for words, test in traits.items() if test(some).all()}
    right = pairs[~is_wrong]
    right = right[:: max(1, len(right) // _SAMPLE)]
    chosen: list[str] = []
    while traits and len(right) and len(chosen) < _MOST_TRAITS:
        some = compare(rules, right)
        has = {words: test(some) for words, test in traits.items()}
        rarest = min(has, key=lambda words: has[words].sum())
        share = (has[rarest].sum() + 1) / (len(right) + 1)
        # The traits were read off the first wrong pair, so only the others are evidence.
        if share > _COMMONPLACE or share ** (len(wrong) - 1) > _BY_CHANCE:
            break
        chosen.append(rarest)
        right = right[has[rarest]]
    return chosen


def _traits_of(pair: Pairs) -> Iterator[Trait]:
    """Yield the traits that one pair may have, the plainest first."""
    rules, secret, guess = pair.rules, pair.secrets[0], pair.guesses[0]
    for color in sorted({*secret, *guess}):
        yield from _color_traits(rules, color)
    yield "all repeat a symbol in the secret", lambda p: _has_copies(p.exchanged, 2)
    yield "all repeat a symbol in the guess", lambda p: _has_copies(p, 2)
    yield "all have a symbol three times in the secret", lambda p: _has_copies(p.exchanged, 3)
    yield "all have a symbol three times in the guess", lambda p: _has_copies(p, 3)
    yield "in all, the guess is the secret", lambda p: p.is_hit
    yield "all have an exact match", lambda p: count(p.exact) > 0
    yield "none has an exact match", lambda p: count(p.exact) == 0
    yield "all have a misplaced symbol", lambda p: count(p.misplaced) > 0
    yield "in all, the codes share a symbol that both repeat", _both_repeat
    for peg in range(rules.pegs):
        yield from _position_traits(rules, peg, secret[peg], guess[peg])
    yield f"all have the secret {rules.spell(secret)}", lambda p: (p.secrets == secret).all(axis=1)
    yield f"all have the guess {rules.spell(guess)}", lambda p: (p.guesses == guess).all(axis=1)
    truth = pair.true_replies[0]
    yield f"all should get {reply_at(rules, int(truth))}", lambda p: p.true_replies == truth


def _color_traits(rules: Rules, color: int) -> Iterator[Trait]:
    def holds(codes: Colors) -> Mask:
        return np.asarray((codes == color).any(axis=1))

    words = f"all contain {_symbol_in_words(rules, color)}"
    yield f"{words}, in both codes", lambda p: holds(p.secrets) & holds(p.guesses)
    yield f"{words} in the secret", lambda p: holds(p.secrets)
    yield f"{words} in the guess", lambda p: holds(p.guesses)
    yield words, lambda p: holds(p.secrets) | holds(p.guesses)


def _position_traits(rules: Rules, peg: int, hidden: int, played: int) -> Iterator[Trait]:
    place, name = f"position {peg + 1}", partial(_symbol_in_words, rules)
    yield f"all match exactly in {place}", lambda p: p.exact[peg]
    yield f"in all, {place} of the guess is misplaced", lambda p: p.misplaced[peg]
    yield (
        f"in all, {place} of the secret is guessed elsewhere",
        lambda p: p.exchanged.misplaced[peg],
    )
    yield f"all have {name(hidden)} in {place} of the secret", lambda p: p.secrets[:, peg] == hidden
    yield f"all have {name(played)} in {place} of the guess", lambda p: p.guesses[:, peg] == played


def _has_copies(pairs: Pairs, copies: int) -> Mask:
    return np.asarray((count(pairs.twins) >= copies).any(axis=0))


def _both_repeat(pairs: Pairs) -> Mask:
    return np.asarray(((pairs.earlier > 0) & (pairs.copies > 1)).any(axis=0))


def _symbol_in_words(rules: Rules, color: int) -> str:
    symbol = rules.symbols[color]
    if len(symbol) == 1 and symbol.isdecimal():
        return f"{'an' if symbol == '8' else 'a'} {symbol}"
    return f"the symbol {symbol}"
