"""Hard mode: every guess must use what the earlier rows showed.

Under tiles, a guess keeps each green in its place, and holds each green or yellow symbol at least
as often as one row showed it. Gray symbols may be played again. Under the other kinds of feedback,
a guess must fit every reply so far. Either way, a code that can still be the secret is allowed.
"""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from mm_constraints.game.feedback.tiles import GREEN, YELLOW
from mm_constraints.game.hint import Hint
from mm_constraints.game.rules import Code, Rules
from mm_constraints.support.phrases import times


class Breach(NamedTuple):
    """A guess that hard mode forbids, the row that it ignores, and what that row demands."""

    guess: Code
    row: int
    demand: str

    def __str__(self) -> str:
        return f"hard mode does not allow {self.guess}: after row {self.row}, {self.demand}"


def hard_mode_breach(rules: Rules, hints: Sequence[Hint], guess: Code) -> Breach | None:
    """Say why hard mode forbids a guess after some rows. None if the guess is allowed.

    A tile or a count that is not known demands nothing.

    >>> rules, rows = Rules.of(preset="wordle", hard=True), [Hint("crane", tiles="-GY--")]
    >>> print(hard_mode_breach(rules, rows, "salty"))
    hard mode does not allow salty: after row 1, a guess must have r in position 2
    >>> print(hard_mode_breach(rules, rows, "aroma"))
    None
    """
    for row, hint in enumerate(hints if rules.hard else (), 1):
        if (demand := _unmet_demand(rules, hint, guess)) is not None:
            return Breach(guess, row, f"a guess must {demand}")
    return None


def _unmet_demand(rules: Rules, hint: Hint, guess: Code) -> str | None:
    if hint.tiles is None:
        return None if rules.is_true(hint, guess) else f"fit the reply to {hint.guess}"
    symbols = list(rules.symbols_of(guess))
    shown = list(zip(rules.symbols_of(hint.guess), hint.tiles, strict=True))
    for place, (symbol, tile) in enumerate(shown):
        if tile == GREEN and symbols[place] != symbol:
            return f"have {symbol} in position {place + 1}"
    for symbol, copies in Counter(s for s, tile in shown if tile in (GREEN, YELLOW)).items():
        if symbols.count(symbol) < copies:
            return f"contain {symbol}" + (f" {times(copies)}" if copies > 1 else "")
    return None
