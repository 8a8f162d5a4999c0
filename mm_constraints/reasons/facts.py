"""The facts that can be known about a secret. A fact with `holds=False` is the negation."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from mm_constraints.game.rules import Code, Rules


class Placed(NamedTuple):
    """The secret has this symbol at this position, counted from 1."""

    position: int
    symbol: str
    holds: bool = True


class Copies(NamedTuple):
    """The secret has this symbol at least `least` times."""

    symbol: str
    least: int = 1
    holds: bool = True


class Lie(NamedTuple):
    """This row is false."""

    row: int
    holds: bool = True


class Contradiction(NamedTuple):
    """No code is possible."""

    holds: bool = True


class Rule(NamedTuple):
    """A rule of the game, in words. A step may cite it without proof."""

    text: str
    holds: bool = True


Fact = Placed | Copies | Lie | Contradiction | Rule
CONTRADICTION = Contradiction()


@lru_cache(maxsize=2**14)
def opposite(fact: Fact) -> Fact:
    return tuple.__new__(type(fact), (*fact[:-1], not fact.holds))


def facts_of(rules: Rules, code: Code) -> Iterator[Fact]:
    """Yield the `Placed` and `Copies` facts that are true of a code."""
    seen = Counter[str]()
    for position, symbol in enumerate(rules.symbols_of(code), 1):
        seen[symbol] += 1
        yield Placed(position, symbol)
        yield Copies(symbol, seen[symbol])


def limits_repeats(fact: Fact) -> bool:
    """Say whether a fact is like "there are not three 4s", which is seldom worth stating."""
    return isinstance(fact, Copies) and not fact.holds and fact.least > 1


def strongest_first(fact: Fact) -> tuple[int, int]:
    """A key that sorts a fact before those that it implies."""
    match fact:
        case Placed(holds=True):
            return 1, 0
        case Copies(least=least, holds=True):
            return 2, -least
        case Copies(least=least):
            return 3, least
        case Placed():
            return 4, 0
    return 0, 0
