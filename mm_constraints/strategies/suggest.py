"""Suggesting the next guess."""

from dataclasses import replace
from math import inf

from mm_constraints.game.game import game_after
from mm_constraints.game.history import History
from mm_constraints.game.lies import must_lie
from mm_constraints.strategies.advice.suggestion import Suggestion
from mm_constraints.strategies.breakers.protocol import Breaker
from mm_constraints.strategies.names import StrategyName
from mm_constraints.support.deadline import Deadline
from mm_constraints.support.errors import InputError, quoted
from mm_constraints.support.progress import Progress, silent

DEFAULT_SECONDS = 20.0
_MANY_REPLIES = 3**5
"""Wordle has this many. With so many, a search ends either at once or after minutes."""
_HURRIED_SECONDS = 0.4
"""So by default, each search in such a game gets only this long."""
_SECONDS_FOR_A_VERDICT = 2.0
"""Without a limit of its own, `check` could spend all the time left on a large game's conflict."""


def suggest(
    history: History,
    *,
    strategy: str | Breaker | None = None,
    goal: str | None = None,
    time_limit: float | None = None,
    progress: Progress = silent,
) -> Suggestion:
    """Return the best next guess, and how many guesses it guarantees to win in.

    The advice allows for the history's lie budget. Whether the maker may lie about a hit is decided
    by `goal`, and not by the history.

    If the best average is not found in time, the guess with the best guarantee is given, and
    failing that the guess of `volume`. If there are too many codes to list, a named strategy
    chooses from a sample. With the bundled words, the secret is assumed to be a likely word as long
    as one fits.

    Args:
        strategy: A strategy's name, or a breaker of your own. The default is `optimal-average` in a
            word game without lies, and otherwise `optimal-worst`.
        goal: "guess" or "identify". The default is "guess", if every secret can be played.
        time_limit: Seconds after which to answer with what has been found. The default is 20. In a
            game with five or more tiles, the default also stops within a second of having a guess.
            With `math.inf`, the search runs to its end.

    Raises:
        OutOfTimeError: The time limit passed before any code that fits was found.

    >>> from mm_constraints import Hint, Rules
    >>> hints = Hint("566", 0, 0), Hint("113", 0, 1), Hint("423", 0, 3)
    >>> advice = suggest(History(Rules.of(pegs=3), hints), strategy="knuth")
    >>> advice.guess, advice.count, advice.guaranteed
    ('234', 2, 2)
    """
    from mm_constraints.strategies.advice.adviser import Adviser

    if not isinstance(history, History):
        raise InputError(
            f"suggest takes a History, not {quoted(history)}. It cannot use the constraints that "
            "were added to a Model: to ignore them, pass the model's `history`"
        )
    game, rules = game_after(history, goal), history.rules
    strategy = usual_strategy(history) if strategy is None else strategy
    chosen = StrategyName(strategy) if isinstance(strategy, str) else strategy
    deadline = Deadline(DEFAULT_SECONDS if time_limit is None else time_limit)
    is_hurried = time_limit is None and rules.feedback.reply_count(rules.pegs) >= _MANY_REPLIES
    adviser = Adviser(chosen, deadline, progress, _HURRIED_SECONDS if is_hurried else inf)
    advice = adviser.advise(game)
    shows_hit = bool(history.hints) and rules.announces_hit(history.hints[-1])
    needs_rare_word = rules.lexicon is not None and not advice.likely
    if advice.guess is None or shows_hit or needs_rare_word:
        return _with_verdict(advice, history, deadline.within(_SECONDS_FOR_A_VERDICT))
    return advice


def usual_strategy(history: History) -> StrategyName:
    """Return the default strategy: the best average in an honest word game, else the safest."""
    rules = history.rules
    if rules.reply_table or rules.lie_costs:
        return StrategyName.OPTIMAL_WORST
    has_words = rules.words is not None or rules.lexicon is not None
    is_honest = not history.lies and not must_lie(rules.lie_model)
    return StrategyName.OPTIMAL_AVERAGE if has_words and is_honest else StrategyName.OPTIMAL_WORST


def _with_verdict(advice: Suggestion, history: History, deadline: Deadline) -> Suggestion:
    from mm_constraints.checking.check import check

    if advice.guess is None:
        # The game's history differs from the user's if the goal forbids a lie about a hit.
        as_played = check(advice.game.history, time_limit=deadline.remaining / 2)
        advice = replace(advice, lies_needed=as_played.min_lies)
    verdict = check(history, time_limit=deadline.remaining).full_verdict
    return replace(advice, verdict=verdict) if advice.guess is None or verdict.accounts else advice
