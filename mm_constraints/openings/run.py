"""Ranking the openers of a game."""

from collections.abc import Iterable
from contextlib import nullcontext

from mm_constraints.game.game import Game, Goal, on_listed_words
from mm_constraints.game.rules import Code
from mm_constraints.openings.checkpoint import Checkpoint, open_checkpoint
from mm_constraints.openings.question import Question
from mm_constraints.openings.ranking import Opener, Ranking
from mm_constraints.openings.search import OpenerSearch
from mm_constraints.proving.average import Totals
from mm_constraints.support.deadline import Deadline
from mm_constraints.support.errors import (
    BreakdownError,
    InputError,
    OutOfTimeError,
    quoted,
    require_count,
)
from mm_constraints.support.files import FilePath
from mm_constraints.support.pool import open_pool
from mm_constraints.support.progress import Progress, silent
from mm_constraints.support.resources import Resources

DEFAULT_TOP = 10
_MAX_COUNT = 10**9


def openers(
    game: Game,
    *,
    top: int = DEFAULT_TOP,
    among: Iterable[Code] | None = None,
    max_guesses: int | None = None,
    time_limit: float | None = None,
    jobs: int | None = None,
    memory: int | None = None,
    checkpoint: FilePath | None = None,
    scheduler: str | None = None,
    progress: Progress = silent,
) -> Ranking:
    """Rank the next guesses of a game without lies by the least total of guesses over all secrets.

    When time runs out, the result has the best totals found so far, and `proven` is false.

    Args:
        top: How many guesses to list.
        among: The only guesses to rank. Later guesses are free.
        max_guesses: A cap on the guesses for any one secret, not counting the game's rows.
        jobs: How many cores to use. All of them by default.
        memory: The cap in MiB, 2048 by default.
        checkpoint: A folder in which the run saves its progress, and from which it resumes.
        scheduler: The address of a Dask scheduler, whose workers then stand in for the cores.

    Raises:
        NoCodeError: No code fits the rows already played.
        TooLargeError: The game is past the search's limits.

    >>> from mm_constraints import Rules
    >>> [(opener.guess, opener.total) for opener in openers(Game(Rules.of()), top=2).openers]
    [('1123', 5625), ('1234', 5673)]
    """
    deadline, resources = Deadline(time_limit), Resources(jobs, memory, checkpoint, scheduler)
    require_count("top", top, 1, _MAX_COUNT)
    if max_guesses is not None:
        require_count("the cap on guesses", max_guesses, 1, _MAX_COUNT)
    if game.was_hit:
        raise InputError("the last row won the game, so there is no next guess")
    question = Question(on_listed_words(game), max_guesses)
    is_bundled = game.rules.lexicon is not None
    with (
        nullcontext() if checkpoint is None else open_checkpoint(checkpoint, question, is_bundled)
    ) as folder:
        question = question if folder is None else folder.question
        try:
            return _rank(question, top, among, folder, deadline, resources, progress)
        except OutOfTimeError:
            return Ranking(*question)


def _rank(
    question: Question,
    top: int,
    among: Iterable[Code] | None,
    checkpoint: Checkpoint | None,
    deadline: Deadline,
    resources: Resources,
    progress: Progress,
) -> Ranking:
    totals = Totals.of(question.game, deadline, memory=resources.memory_bytes)
    if totals.goal is Goal.IDENTIFY and len(totals.secrets) == 1:
        raise InputError("only one code is left, so the goal identify needs no next guess")
    if among is None:
        kinds = totals.distinct_guesses(totals.start())
    else:
        kinds = dict.fromkeys(_numbers(among, totals), 1)
    search = OpenerSearch(question, totals, list(kinds), top, checkpoint, deadline)
    remark = None
    try:
        with open_pool(resources.cores, resources.scheduler, deadline, progress) as pool:
            search.run(pool, resources.memory_bytes)
    except OutOfTimeError:
        pass
    except BreakdownError as error:
        remark = str(error)
    except MemoryError:
        remark = "it ran out of memory"
    standings = search.standings
    leaders = tuple(
        Opener(
            totals.space.code(guess),
            total,
            total / len(totals.secrets),
            exact=not standings.is_open(guess),
            alike=kinds[guess] - 1,
        )
        for total, guess in standings.leaders
    )
    return Ranking(*question, leaders, not any(map(standings.is_open, kinds)), remark)


def _numbers(among: Iterable[Code], totals: Totals) -> list[int]:
    numbers = [] if isinstance(among, str) else [totals.space.number(code) for code in among]
    if not numbers:
        raise InputError("among must be a list with at least one guess")
    if forbidden := set(numbers).difference(totals.guesses(totals.start()).tolist()):
        guess = quoted(totals.space.code(min(forbidden)))
        raise InputError(f"hard mode does not allow {guess} after these rows")
    return numbers
