"""What `suggest` returns."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from mm_constraints.game.game import Game
from mm_constraints.game.rules import Code
from mm_constraints.strategies.names import StrategyName

if TYPE_CHECKING:
    from mm_constraints.checking.verdict import HistoryVerdict


@dataclass(frozen=True)
class Suggestion:
    """The guess to play next, and what is known about it.

    Attributes:
        guess: What to play, or None if no code fits within the lie budget. If the game is already
            over, this is the secret and `guaranteed` is 0.
        count: How many codes fit within the budget. Unless `count_complete`, there may be more.
        strategy: The named strategy that chose the guess. It differs from the one that you asked
            for if that one ran out of time. It is None for a breaker of your own, and for a guess
            that is simply some code that fits.
        guaranteed: The game can be ended within this many guesses, counting this one, whatever the
            secret and the lies. None if no number was proven.
        optimal: Whether it is proven that no strategy guarantees fewer.
        drawn: Whether the guess was chosen from a sample of codes, and not from all guesses.
        listed: Whether the secret was assumed to be one of the bundled words. If so, `count`,
            `guaranteed` and `optimal` hold only with those words as the secrets and the guesses.
        likely: Whether only the likely words were used. Rarer ones are used if none of those fits.
        verdict: The verdict of `check`, if no code fits or if the rows can be explained in two
            ways, as when a hit in the last row may be false. Otherwise None.
        lies_needed: If no code fits, the smallest lie budget with which one does. None if no budget
            is enough, or none was found in time.
        total: The guesses still needed, counting this one, added up over the `count` codes. It is
            given only if `optimal-average` has found that no strategy needs fewer.
    """

    game: Game
    guess: Code | None
    count: int
    strategy: StrategyName | None = None
    guaranteed: int | None = None
    optimal: bool = False
    count_complete: bool = True
    drawn: bool = False
    listed: bool = False
    likely: bool = False
    verdict: "HistoryVerdict | None" = field(default=None, repr=False)
    lies_needed: int | None = None
    total: int | None = None
