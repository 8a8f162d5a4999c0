"""The true replies of a game in a compact table, so that a page needs no scoring rules of its own.

A plain table, with a cell for each secret and guess, would take 280 MB for 5x7. Two steps bring
that down to a few kilobytes:

1. Rename the symbols. The guess's symbols become 1, 2, 3 ... in order, and all others become 0. So
   the guess 5546 becomes 1123, and the secret 4451 becomes 2210. This changes no reply, so all
   guesses with the same *pattern*, here 1123, can share their cells.
2. Store the cells as a finite automaton, which reads a renamed secret peg by peg and ends at the
   reply. Equal states are stored once.

assets/strategy.js does the looking up.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import groupby, product
from operator import itemgetter
from typing import TypedDict

from mm_constraints.game.rules import Code, Rules

Renamed = tuple[str, ...]
"""A code after step 1."""

_OTHER = "0"


class Entry(TypedDict):
    """Where one guess enters the automaton, and the order in which it reads a secret's pegs."""

    start: int
    order: list[int]


class ReplyLookup(TypedDict):
    """A state maps a renamed symbol to the next state or, at the last peg, to a reply's index."""

    states: list[dict[str, int]]
    entries: dict[Code, Entry]


class _Renamer:
    """Renames the symbols of any code by those of one guess."""

    def __init__(self, rules: Rules, guess: Code) -> None:
        self.guess = guess
        symbols = rules.symbols_of(guess)
        self.order = list(range(rules.pegs))
        if rules.feedback.ignores_order:  # Then 1123 and 3121 can have one pattern too.
            self.order.sort(key=lambda peg: (-symbols.count(symbols[peg]), symbols[peg]))
        distinct = dict.fromkeys(symbols[peg] for peg in self.order)
        self._numbers = {symbol: str(number) for number, symbol in enumerate(distinct, 1)}
        self.pattern = self.rename(symbols)

    def rename(self, symbols: Sequence[str]) -> Renamed:
        return tuple(self._numbers.get(symbols[peg], _OTHER) for peg in self.order)


def reply_lookup(rules: Rules, guesses: Iterable[Code]) -> ReplyLookup:
    """Tabulate the true reply of every secret to each of these guesses."""
    reply_index = {reply: index for index, reply in enumerate(rules.replies)}
    states: dict[tuple[tuple[str, int], ...], int] = {}

    def state_for(pattern: Renamed, secrets: Iterable[Renamed], peg: int) -> int:
        if peg == rules.pegs:
            [secret] = secrets
            return reply_index[rules.feedback.score(secret, pattern)]
        groups = groupby(secrets, itemgetter(peg))
        steps = tuple((number, state_for(pattern, group, peg + 1)) for number, group in groups)
        return states.setdefault(steps, len(states))

    by_pattern = defaultdict(list)
    for guess in guesses:
        renamer = _Renamer(rules, guess)
        by_pattern[renamer.pattern].append(renamer)
    entries: dict[Code, Entry] = {}
    for pattern, renamers in by_pattern.items():
        start = state_for(pattern, _renamed_secrets(rules, pattern, renamers), 0)
        entries |= {renamer.guess: Entry(start=start, order=renamer.order) for renamer in renamers}
    return ReplyLookup(states=[dict(steps) for steps in states], entries=entries)


def _renamed_secrets(
    rules: Rules, pattern: Renamed, renamers: Sequence[_Renamer]
) -> Iterable[Renamed]:
    """Return in order every renamed secret of these guesses, or a superset if that is quicker."""
    numbers = sorted(set(pattern))
    if len(numbers) < rules.colors:
        numbers.insert(0, _OTHER)
    if len(numbers) ** rules.pegs <= len(renamers) * rules.secret_count:
        return product(numbers, repeat=rules.pegs)
    secrets = [rules.symbols_of(secret) for secret in rules.secrets()]
    return sorted({renamer.rename(secret) for renamer in renamers for secret in secrets})
