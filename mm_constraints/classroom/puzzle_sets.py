"""`mm puzzles`: large sets of rated puzzles, and their file format (docs/for-programmers.md)."""

import json
import random
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from mm_constraints.classroom.chance import choose_seed
from mm_constraints.classroom.setter import levels_named, puzzle_game, random_puzzles, too_few
from mm_constraints.game.game import Game
from mm_constraints.game.history import History
from mm_constraints.game.rules import Code, Rules
from mm_constraints.game.stored.history_file import history_to_json
from mm_constraints.game.stored.json_form import expect, expect_keys
from mm_constraints.reading.histories import parse_history
from mm_constraints.reasons.derivation import Difficulty
from mm_constraints.reasons.derive import derive
from mm_constraints.support.deadline import Deadline
from mm_constraints.support.errors import (
    InputError,
    OutOfTimeError,
    blamed_on,
    quoted,
    require_count,
)
from mm_constraints.support.files import FilePath, display_name, read_bytes
from mm_constraints.support.json_text import parse_json
from mm_constraints.support.progress import Progress, silent

PUZZLE_FORMAT, PUZZLE_VERSION = "mm-puzzle", 1
MAX_PUZZLES = 100_000
_MAX_FILE_BYTES = 2**30
_SEED_BITS = 48
"""A seed must survive a JSON reader that stores numbers as 64-bit floats."""
_MOST_REPEATS = 200
"""Give up after this many puzzles in a row that were made before: the game has few others."""
_KEYS = {"format", "version", "seed", "difficulty", "answer", "false_rows", "history"}


@dataclass(frozen=True)
class Puzzle:
    """Clues that fit exactly one code, the `answer`. Every clue is needed.

    Attributes:
        history: The rules, the clues and the lie budget, without the answer.
        seed: With the same options, this seed gives a set that starts with this puzzle.
    """

    history: History
    answer: Code
    difficulty: Difficulty
    seed: int

    @property
    def false_rows(self) -> tuple[int, ...]:
        return self.history.false_rows(self.answer)


def puzzles(
    rules: Rules,
    count: int,
    *,
    lies: int = 0,
    difficulty: str | None = None,
    honest_hits: bool = False,
    seed: int | None = None,
    time_limit: float | None = None,
    progress: Progress = silent,
) -> tuple[Puzzle, ...]:
    """Make rated puzzles. No two have the same clues, but some may have the same answer.

    Args:
        lies: How many clues of each puzzle are false. Any other code would make more of them false.
        difficulty: "easy", "medium", "hard", or "mixed" for the first two. By default any.
        time_limit: Seconds after which to return the puzzles that are ready.

    >>> first, second = puzzles(Rules.of(preset="cemc"), 2, lies=1, seed=7)
    >>> first.seed, len(first.false_rows)
    (7, 1)
    >>> puzzles(Rules.of(preset="cemc"), 1, lies=1, seed=second.seed) == (second,)
    True
    """
    require_count("the number of puzzles", count, 1, MAX_PUZZLES)
    game, levels = puzzle_game(rules, lies, honest_hits), levels_named(difficulty)
    seed, deadline = choose_seed(seed), Deadline(time_limit)
    ready, repeats = dict[object, Puzzle](), 0
    with suppress(OutOfTimeError):
        while len(ready) < count:
            puzzle = _puzzle_of(seed, game, levels, deadline)
            if puzzle is None or repeats > _MOST_REPEATS:
                deadline.check()
                raise too_few(rules, lies, difficulty, len(ready))
            clues = frozenset(puzzle.history.hints)
            repeats = repeats + 1 if clues in ready else 0
            ready.setdefault(clues, puzzle)
            progress(f"{len(ready):,} of {count:,} puzzles made")
            # Counting up instead would make the sets of seeds 1 and 2 nearly the same.
            seed = random.Random(f"after {seed}").getrandbits(_SEED_BITS)
    return tuple(ready.values())


def _puzzle_of(
    seed: int, game: Game, levels: tuple[Difficulty, ...], deadline: Deadline
) -> Puzzle | None:
    level = None

    def is_wanted(clues: History) -> bool:
        nonlocal level
        level = derive(clues, deadline, up_to=levels[-1]).difficulty
        return level in levels

    found = next(random_puzzles(game, seed, deadline, is_wanted), None)
    if found is None or found.secret is None or level is None:
        return None
    return Puzzle(replace(found, secret=None), found.secret, level, seed)


def puzzle_line(puzzle: Puzzle) -> str:
    """Return a puzzle as one line of JSON."""
    data = {
        "format": PUZZLE_FORMAT,
        "version": PUZZLE_VERSION,
        "seed": puzzle.seed,
        "difficulty": puzzle.difficulty,
        "answer": puzzle.answer,
        "false_rows": puzzle.false_rows,
        "history": history_to_json(puzzle.history),
    }
    return json.dumps(data) + "\n"


def read_puzzles(path: FilePath) -> tuple[Puzzle, ...]:
    """Read a file that `mm puzzles` wrote. An answer that does not fit its clues is refused."""
    return tuple(_read_lines(read_bytes(path, _MAX_FILE_BYTES), display_name(path)))


def _read_lines(content: bytes, name: str) -> Iterator[Puzzle]:
    for number, line in enumerate(content.splitlines(), 1):
        if line.strip():
            with blamed_on(f"{name}, line {number}"):
                yield _puzzle_from_json(expect(parse_json(line, ""), dict, "a puzzle"))


def _puzzle_from_json(data: dict[str, object]) -> Puzzle:
    if data.get("format") != PUZZLE_FORMAT:
        raise InputError(f"its format is not {PUZZLE_FORMAT}")
    if (version := expect(data.get("version"), int, "version")) != PUZZLE_VERSION:
        raise InputError(
            f"unknown {PUZZLE_FORMAT} version {version}: this release reads {PUZZLE_VERSION}"
        )
    expect_keys(data, _KEYS, "the puzzle")
    history = parse_history(json.dumps(expect(data.get("history"), dict, "history")))
    answer = history.rules.read_code(expect(data.get("answer"), str, "answer"))
    lies = history.lies_needed(answer)
    if lies is None or lies > history.lies or not history.rules.is_secret(answer):
        raise InputError(f"the answer {quoted(answer)} does not fit the clues")
    difficulty = Difficulty(expect(data.get("difficulty"), str, "difficulty"))
    return Puzzle(history, answer, difficulty, expect(data.get("seed"), int, "seed"))
