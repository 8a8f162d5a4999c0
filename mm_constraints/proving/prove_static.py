"""Bounds for the static game, in which every question is asked before any is answered."""

from dataclasses import dataclass, replace
from typing import Literal

from mm_constraints.game.game import Game, Goal, may_lie, on_listed_words
from mm_constraints.game.lies import lies_freely
from mm_constraints.game.rules import Code
from mm_constraints.support.deadline import Deadline
from mm_constraints.support.errors import InputError, missing_library
from mm_constraints.support.progress import Progress, silent

DEFAULT_TIME_LIMIT = 30.0


@dataclass(frozen=True)
class StaticBounds:
    """How many questions, asked all at once, it takes to identify every secret.

    Attributes:
        game: The game that the bounds are about. Its goal is `identify`.
        status: "optimal" if the bounds meet, and "bounded" if time ran out first.
        lower: No fewer questions will do. No checker confirms this.
        upper: The number of `questions`.
        questions: The shortest list found, checked by scoring. A question may stand several times.
            Both it and `upper` are None while no list is known.
    """

    game: Game
    status: Literal["optimal", "bounded"]
    lower: int
    upper: int | None
    questions: tuple[Code, ...] | None


def prove_static(
    game: Game, *, time_limit: float | None = None, progress: Progress = silent
) -> StaticBounds:
    """Find the fewest questions whose replies, lies included, always leave one code.

    No final guess is counted, so the goal is `identify` whatever the game's own.

    Args:
        time_limit: Seconds until the bounds so far are returned. None means 30, because all but
            small games would run for ever. Pass `math.inf` to wait for the optimum.

    Raises:
        NoCodeError: No code fits the rows already played.
        TooLargeError: The game has more than 65,536 codes, 256 replies or 30 lies.
        InputError: The maker may lie, and the lie model is not `any`.

    >>> from mm_constraints import Rules
    >>> bounds = prove_static(Game(Rules.of(pegs=3, colors=3), lies=1))
    >>> bounds.status, bounds.upper
    ('optimal', 5)
    """
    deadline = Deadline(DEFAULT_TIME_LIMIT if time_limit is None else time_limit)
    if game.rules.hard:
        raise InputError("the static game has no hard mode, since it asks every question at once")
    game.rules.require_pegs("the static game")
    if may_lie(game) and not lies_freely(game.rules.lie_model):
        raise InputError(f"the static game does not take the lie model {game.rules.lie_model}")
    try:
        from mm_constraints.proving.static import fewest_questions
    except ImportError:
        raise missing_library("the static game", "OR-Tools", "ortools") from None

    game = replace(on_listed_words(game), goal=Goal.IDENTIFY)
    lower, questions = fewest_questions(game, deadline, progress)
    upper = None if questions is None else len(questions)
    return StaticBounds(game, "optimal" if lower == upper else "bounded", lower, upper, questions)
