"""Divide the time among the searches of a review, so that a slow one cannot starve the rest.

The work goes in passes. In each pass, every unfinished search gets the same time slice, starting
with each game's smallest position. The next pass has longer slices. A search keeps what it has
learned from one slice to the next.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import chain
from typing import Any, NamedTuple

from mm_constraints.reviewing.positions import (
    BestPlay,
    Positions,
    Replay,
    grades_worst_case,
    worst_of,
)
from mm_constraints.reviewing.solvers import AverageSolver, Solver, WorstCaseSolver
from mm_constraints.support.deadline import Deadline
from mm_constraints.support.errors import OutOfTimeError, TooLargeError
from mm_constraints.support.pool import open_pool
from mm_constraints.support.progress import Progress

_FIRST_SLICE_SECONDS = 0.025
_GROWTH = 4


class _Task(NamedTuple):
    """One search: a method of the solver, its argument, and how many codes that holds."""

    method: Callable[[Any, Deadline], None]
    subject: BestPlay | tuple[BestPlay, ...]
    size: int


def run_searches(
    positions: Positions,
    replays: Sequence[Replay],
    longest_slice: float,
    deadline: Deadline,
    progress: Progress,
) -> None:
    """Run the searches that grading these games needs, as far as the time allows."""
    with suppress(OutOfTimeError), open_pool(1, None) as pool:
        solver: Solver
        if grades_worst_case(positions.game):
            solver = WorstCaseSolver(positions, pool, deadline)
        else:
            solver = AverageSolver(positions, deadline)
        seconds, too_large = _FIRST_SLICE_SECONDS, set[_Task]()
        games = len(replays)
        while replays and seconds <= longest_slice:
            tried, unfinished = set(too_large), list[Replay]()
            for number, replay in enumerate(deadline.watch(replays)):
                done = games - len(replays) + number - len(unfinished)
                so_far = f": {done:,} of {games:,} games done" if games > 1 else ""
                progress(f"Searching for the best guesses{so_far}")
                tasks = dict.fromkeys(_unfinished_tasks(positions, solver, replay))
                for task in deadline.watch(sorted(tasks, key=lambda one: one.size)):
                    if task not in tried:
                        tried.add(task)
                        try:
                            with suppress(OutOfTimeError):
                                task.method(task.subject, deadline.within(seconds))
                        except TooLargeError:
                            too_large.add(task)
                if tasks.keys() - too_large:
                    unfinished.append(replay)
            replays, seconds = unfinished, _GROWTH * seconds


def _unfinished_tasks(positions: Positions, solver: Solver, replay: Replay) -> Iterator[_Task]:
    groups: list[tuple[BestPlay, ...]] = [(move.position.best,) for move in replay.moves]
    groups += map(positions.split, replay.moves)
    for plays in groups:
        if (worst := worst_of(plays)).lower != worst.upper:
            yield _Task(solver.narrow_worst, plays, sum(play.size for play in plays))
    if isinstance(solver, AverageSolver):
        last = [replay.end.best] if replay.moves and replay.end else []
        for play in chain(*groups, last):
            if play.total is None or not play.total.exact:
                yield _Task(solver.lower_total, play, play.size)
