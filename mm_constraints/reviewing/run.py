"""Review one game, or many at once."""

import math
from collections.abc import Iterator, Mapping
from contextlib import nullcontext
from dataclasses import replace
from functools import lru_cache

from mm_constraints.checking.check import check
from mm_constraints.classroom.wording import usual_attempts
from mm_constraints.game.game import Game, Goal, game_after, on_listed_words
from mm_constraints.game.history import MAX_HINTS, History, shows_hit
from mm_constraints.game.rules import Code
from mm_constraints.reviewing.grades import grade_rows
from mm_constraints.reviewing.many import Reviews
from mm_constraints.reviewing.positions import Positions
from mm_constraints.reviewing.report import Review
from mm_constraints.reviewing.schedule import run_searches
from mm_constraints.support.deadline import Deadline
from mm_constraints.support.errors import InputError, blamed_on, quoted, require_count
from mm_constraints.support.progress import Progress, silent

_SECONDS_PER_GAME = 7.0
"""The default time limit. It is short enough for someone who is waiting at the terminal."""
_DEFAULT_LONGEST_SLICE = 2.0
"""A search that takes more seconds than this usually takes minutes, so by default it is dropped."""


def review(
    history: History,
    *,
    max_guesses: int | None = None,
    time_limit: float | None = None,
    progress: Progress = silent,
) -> Review:
    """Compare each guess of a game with the best one.

    If no code fits the history, the review has no rows, and its `verdict` is that of `check`.

    Args:
        max_guesses: How many guesses the player was allowed. The default is that of `start_round`:
            10, or 6 in Wordle.
        time_limit: Seconds after which to stop and give estimates. The default is at most 7. With
            `math.inf`, the searches run to their end.

    >>> from mm_constraints import parse_history
    >>> played = review(parse_history("111 0 0\\n222 2 0\\n232 3 0", colors=3))
    >>> first = played.rows[0]
    >>> first.codes_after, first.total, first.best_total, first.best_guess
    (8, 86, 73, '112')
    """
    if not isinstance(history, History):
        raise InputError("review takes a history")
    return _review_all({"": history}, max_guesses, time_limit, progress)[""]


def review_many(
    histories: Mapping[str, History],
    *,
    players: Mapping[str, str] | None = None,
    max_guesses: int | None = None,
    time_limit: float | None = None,
    progress: Progress = silent,
) -> Reviews:
    """Review many games, and sum them up by player. The time limit is for all the games together.

    Args:
        histories: The games by name, as `read_histories` gives them.
        players: The player of each game, by the game's name. For a game that it lacks, the
            history's own `player` is used. A game with neither is summed up by itself.
    """
    is_named = isinstance(histories, Mapping) and len(histories) > 0
    if not is_named or not all(isinstance(history, History) for history in histories.values()):
        raise InputError("review_many takes a dict of one or more histories, by their names")
    players = players or {}
    if unknown := [name for name in players if name not in histories]:
        raise InputError(f"players has the key {quoted(unknown[0])}, which is not a game's name")
    played_by = {name: players.get(name) or one.player for name, one in histories.items()}
    return Reviews(_review_all(histories, max_guesses, time_limit, progress), played_by)


def _review_all(
    histories: Mapping[str, History],
    max_guesses: int | None,
    time_limit: float | None,
    progress: Progress,
) -> dict[str, Review]:
    """Review the games in groups with the same rules. The largest goes last, to get spare time."""
    if max_guesses is not None:
        require_count("max_guesses", max_guesses, 1, MAX_HINTS)
    deadline = Deadline(_SECONDS_PER_GAME * len(histories) if time_limit is None else time_limit)
    longest_slice = _DEFAULT_LONGEST_SLICE if time_limit is None else math.inf
    groups: dict[Game, dict[str, History]] = {}
    for name, history in histories.items():
        groups.setdefault(_game_of(history), {})[name] = history
    reviews: dict[str, Review] = {}
    for game, group in sorted(groups.items(), key=lambda item: len(item[1])):
        share = deadline.within(deadline.remaining * len(group) / (len(histories) - len(reviews)))
        limit = max_guesses or usual_attempts(game.rules)
        reviews.update(_review_group(game, group, limit, longest_slice, share, progress))
    return {name: reviews[name] for name in histories}


def _review_group(
    game: Game,
    histories: Mapping[str, History],
    max_guesses: int,
    longest_slice: float,
    deadline: Deadline,
    progress: Progress,
) -> Iterator[tuple[str, Review]]:
    positions, graded = Positions(game), {}
    for name, history in histories.items():
        as_played = replace(history, honest_hits=game.history.honest_hits)
        with blamed_on(name) if name else nullcontext():
            replay = positions.replay(as_played)
        if replay is not None:
            graded[name] = replay, as_played
            continue
        report = check(history, time_limit=deadline.remaining)
        if report.within_budget:  # The rows need a lie about a hit, which a review does not allow.
            report = check(as_played, time_limit=deadline.remaining)
        yield name, Review(report.history, game, max_guesses, verdict=report.full_verdict)
    if replays := [replay for replay, _ in graded.values() if replay.moves]:
        run_searches(positions, replays, longest_slice, deadline, progress)
    for name, (replay, as_played) in graded.items():
        rows = grade_rows(positions, replay, as_played, max_guesses)
        yield name, Review(histories[name], game, max_guesses, rows, won=replay.end is None)


def _game_of(history: History) -> Game:
    """Return the game before its first row.

    With the bundled words, the possible secrets are the likely words, plus this game's secret if it
    is known. If it is not known and no likely word fits the rows, they are the rarer words too.
    """
    has_hit = history.rules.reply_table is None or history.rules.reply_table.hit is not None
    start = game_after(replace(history, hints=()), Goal.GUESS if has_hit else Goal.IDENTIFY)
    if history.rules.lexicon is None:
        return start
    secret, rows = history.secret, len(history.hints)
    if secret is None and rows and shows_hit(history, rows):
        secret = history.hints[-1].guess
    if secret is None:
        return replace(on_listed_words(game_after(history)), hints=())
    usual = _on_likely_words(start, None)
    return usual if usual.rules.is_secret(secret) else _on_likely_words(start, secret)


@lru_cache(maxsize=8)
def _on_likely_words(start: Game, secret: Code | None) -> Game:
    return on_listed_words(start, secret)
