"""Proving and verifying a range of games."""

import itertools
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, cast

from mm_constraints.game.game import Game, Goal
from mm_constraints.game.rule_options import RuleOptions, merge_options, require_peg_options
from mm_constraints.game.rules import Rules
from mm_constraints.support.deadline import require_seconds
from mm_constraints.support.errors import InputError, quoted, require_count
from mm_constraints.support.files import FilePath
from mm_constraints.support.folders import locked_folder
from mm_constraints.support.progress import Progress, silent
from mm_constraints.support.resources import Resources
from mm_constraints.tables.cell import CellLimits, CellWork
from mm_constraints.tables.result import BoundsTable

MAX_CELLS = 1000
SECONDS_PER_CELL = 60.0


def table(
    *,
    pegs: int | Iterable[int] | None = None,
    colors: int | Iterable[int] | None = None,
    lies: int | Iterable[int] = 0,
    goal: str = Goal.GUESS,
    honest_hits: bool = False,
    time_limit: float | None = SECONDS_PER_CELL,
    check_limit: float | None = None,
    jobs: int | None = None,
    memory: int | None = None,
    checkpoint: FilePath | None = None,
    scheduler: str | None = None,
    progress: Progress = silent,
    **rules: Any,
) -> BoundsTable:
    """Prove the worst case of each game in a range, and verify each proof from its file.

    The games are done one at a time, the smallest first, on all the cores. Other rules are given as
    to `Rules.of`. Without repeats, there is no cell for more pegs than colors.

    Args:
        honest_hits: As in `Game`.
        time_limit: Seconds for the search on each cell. A cell that runs out of time is a range.
        check_limit: Seconds for the checker on each cell, `time_limit` by default. A bound that it
            has not reached by then is not `verified`.
        checkpoint: A folder that keeps the proofs and the unfinished work. A second call resumes
            from it, and skips the cells that are exact and verified. Only one call can use a
            folder at a time.

    >>> [cell.upper for cell in table(pegs=2, colors=range(2, 5), lies=1).cells]
    [4, 5, 6]
    """
    require_peg_options(cast(RuleOptions, rules), "a table of bounds")
    games = _games(pegs, colors, lies, Goal(goal), honest_hits, cast(RuleOptions, rules))
    check_limit = time_limit if check_limit is None else check_limit
    require_seconds(time_limit)
    require_seconds(check_limit)
    resources = Resources(jobs, memory, scheduler=scheduler)
    limits = CellLimits(time_limit, check_limit, resources)
    cells = {}
    with TemporaryDirectory() if checkpoint is None else locked_folder(checkpoint) as folder:
        for number, game in enumerate(sorted(games, key=rough_cost), 1):
            report = _prefixed(progress, f"cell {number} of {len(games)}")
            cells[game] = CellWork(game, Path(folder), limits, report).advance().cell
    return BoundsTable(tuple(cells[game] for game in games))


def rough_cost(game: Game) -> int:
    """Rank a game by the search's work. In the atlas, a lie costs as much as 12 times the codes."""
    return int(game.rules.secret_count * 12**game.lies)


def _games(
    pegs: int | Iterable[int] | None,
    colors: int | Iterable[int] | None,
    lies: int | Iterable[int],
    goal: Goal,
    honest_hits: bool,
    rules: RuleOptions,
) -> list[Game]:
    axes = {"pegs": pegs, "colors": colors}
    sizes = {name: _values(name, given) for name, given in axes.items() if given is not None}
    budgets = _values("lies", lies)
    boards = [dict(zip(sizes, size, strict=True)) for size in itertools.product(*sizes.values())]
    require_count("the number of cells", len(boards) * len(budgets), 1, MAX_CELLS)
    stated = [merge_options({}, cast(RuleOptions, {**rules, **board})) for board in boards]
    # If no size has enough colors, keep them all, so that `Rules.of` raises the error.
    playable = list(filter(_has_enough_colors, stated)) or stated
    return [
        Game(Rules.of(**options), budget, goal, honest_hits=honest_hits)
        for options in playable
        for budget in budgets
    ]


def _has_enough_colors(options: RuleOptions) -> bool:
    with_repeats = Rules.of(**merge_options(options, {"repeats": True}))
    return options.get("repeats", True) or with_repeats.pegs <= with_repeats.colors


def _values(name: str, given: int | Iterable[int]) -> list[int]:
    if isinstance(given, str) or not isinstance(given, int | Iterable):
        raise InputError(f"{name} must be a whole number or several, not {quoted(given)}")
    values = [given] if isinstance(given, int) else list(itertools.islice(given, MAX_CELLS + 1))
    return sorted({require_count(name, value, 0, MAX_CELLS) for value in values})


def _prefixed(progress: Progress, prefix: str) -> Progress:
    return lambda message: progress(f"{prefix}, {message}")
