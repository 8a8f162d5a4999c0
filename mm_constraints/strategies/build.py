"""Build a strategy's whole decision graph."""

from mm_constraints.game.game import Game
from mm_constraints.game.rules import Code
from mm_constraints.game.strategy import Strategy
from mm_constraints.strategies.answers import every_reply
from mm_constraints.strategies.breakers.protocol import Breaker
from mm_constraints.strategies.planning import planned_game, require_cap
from mm_constraints.support.deadline import Deadline
from mm_constraints.support.progress import Progress, silent


def build_strategy(
    game: Game,
    strategy: str | Breaker = "knuth",
    *,
    first: Code | None = None,
    max_guesses: int | None = None,
    time_limit: float | None = None,
    progress: Progress = silent,
) -> Strategy:
    """Record what a strategy guesses after every possible sequence of replies, lies included.

    With the bundled words, the graph covers the likely words as secrets.

    Args:
        strategy: A strategy's name, or a breaker of your own.
        first: The first guess, in place of the strategy's own.
        max_guesses: For `optimal-average`, the most guesses that a game may take. It plans only for
            true replies, so if lies can make a game longer than this, `InputError` is raised.

    Raises:
        OutOfTimeError: The time limit passed first.

    >>> from mm_constraints import Rules
    >>> strategy = build_strategy(Game(Rules.of()), "knuth")
    >>> strategy.nodes[strategy.root].guess
    '1122'
    """
    from mm_constraints.strategies.playout import Playout

    deadline = Deadline(time_limit)
    playout = Playout.of(
        planned_game(game, first), strategy, deadline, progress, first, max_guesses
    )
    if max_guesses is not None:
        require_cap(game, playout.outcome(every_reply).worst, max_guesses)
    return playout.strategy()
