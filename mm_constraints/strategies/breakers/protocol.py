"""The interface for a code-breaker of your own: a function from a `Turn` to a guess."""

from typing import Protocol

from mm_constraints.game.game import LiesLeft
from mm_constraints.game.hint import Hint
from mm_constraints.game.rules import Code, Rules


class Turn(Protocol):
    """What a breaker knows when it must guess."""

    @property
    def rules(self) -> Rules:
        """The rules of the game."""

    @property
    def hints(self) -> tuple[Hint, ...]:
        """Every row so far, lies included."""

    @property
    def codes(self) -> tuple[Code, ...]:
        """The codes that fit with the fewest lies, in order. There is always at least one."""

    @property
    def lies_left(self) -> LiesLeft:
        """Every code that fits the budget, in order, with the lies left if it is the secret."""


class Breaker(Protocol):
    """A way to guess. Any function that takes a `Turn` and returns a legal guess is one.

    The turns of many games are interleaved, so a breaker must not keep state between calls.

    >>> from mm_constraints import Game, Rules, simulate
    >>> def last_that_fits(turn):
    ...     return turn.codes[-1]
    >>> simulate(Game(Rules.of()), last_that_fits).total
    7471
    """

    def __call__(self, turn: Turn, /) -> Code:
        """Return the next guess."""
