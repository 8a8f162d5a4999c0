"""Make a worksheet for a class."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from itertools import islice

from mm_constraints.classroom.chance import choose_seed
from mm_constraints.classroom.setter import (
    MIXED,
    levels_named,
    puzzle_game,
    random_puzzles,
    too_few,
)
from mm_constraints.game.game import Game, game_after
from mm_constraints.game.history import History
from mm_constraints.game.rules import Code, Rules
from mm_constraints.hint_model.choose import build_model
from mm_constraints.hint_model.question import Question
from mm_constraints.reasons.derivation import Derivation, Difficulty
from mm_constraints.reasons.derive import derive
from mm_constraints.support.deadline import Deadline
from mm_constraints.support.errors import InputError, OutOfTimeError, require_count
from mm_constraints.support.phrases import listed
from mm_constraints.support.progress import Progress, silent

MAX_PUZZLES = 100
MOST_WORDS_PRINTED = 1000


@dataclass(frozen=True)
class Worksheet:
    """Puzzles for a class.

    Attributes:
        lies: The number of false clues in each puzzle.
        seed: The seed that makes these puzzles again. None if they came from `worksheet_of`.
        puzzles: Each is a history that holds its answer as `secret`.
        complete: False if time ran out, so that there are fewer puzzles than were asked for.
        solutions: The steps and the difficulty of each puzzle, if the puzzles were rated.
        honest_hits: Whether the printed rules forbid false hits, under the lie model `always`.
    """

    rules: Rules
    lies: int
    seed: int | None
    puzzles: tuple[History, ...]
    complete: bool
    solutions: tuple[Derivation, ...] = ()
    honest_hits: bool = False

    @property
    def has_too_many_words(self) -> bool:
        """Whether the rules have a word list that is too long for the page."""
        return len(self.rules.words or ()) > MOST_WORDS_PRINTED

    @property
    def printed_words(self) -> tuple[Code, ...]:
        return () if self.has_too_many_words else self.rules.words or ()

    @property
    def game(self) -> Game:
        return Game(self.rules, self.lies, honest_hits=self.honest_hits)

    def html(self, *, key: bool = True) -> str:
        """Return a page to print: the rules and blank tables, the puzzles, and the answer key."""
        from mm_constraints.classroom.worksheet_page import PuzzleSet, worksheet_page

        sets = [PuzzleSet(self.puzzles, self.solutions, self.seed)]
        return worksheet_page(self.game, sets, self.printed_words, key=key)


def worksheet(
    rules: Rules,
    *,
    puzzles: int = 6,
    lies: int = 0,
    seed: int | None = None,
    time_limit: float | None = None,
    progress: Progress = silent,
    difficulty: str | None = None,
    honest_hits: bool = False,
) -> Worksheet:
    """Make puzzles that each have exactly one answer and no needless clue.

    Args:
        puzzles: How many to make. No two have the same answer.
        lies: How many clues of each puzzle are false. Any other code would make more of them false.
        time_limit: Seconds after which to return the puzzles that are ready.
        difficulty: "easy", "medium", "hard", or "mixed" for the first two. If it is given, the key
            has worked solutions. Hard and mixed puzzles are chosen to have short ones.
        honest_hits: Under the lie model `always`, print the rule that forbids false hits.

    >>> from mm_constraints import codes
    >>> [puzzle] = worksheet(Rules.of(preset="cemc"), puzzles=1, lies=1, seed=7).puzzles
    >>> codes(puzzle).codes == (puzzle.secret,), len(puzzle.false_rows(puzzle.secret))
    (True, 1)
    """
    require_count("the number of puzzles", puzzles, 0, MAX_PUZZLES)
    seed, deadline = choose_seed(seed), Deadline(time_limit)
    game = puzzle_game(rules, lies, honest_hits)
    levels = levels_named(difficulty)
    solve = cache(lambda puzzle: derive(puzzle, deadline, up_to=levels[-1]))
    must_be_short = difficulty in (MIXED, Difficulty.HARD)

    def is_wanted(puzzle: History) -> bool:
        if difficulty is None:
            return True
        is_too_long = must_be_short and solve(puzzle).length > _longest_solution(game)
        return solve(puzzle).difficulty in levels and not is_too_long

    ready: list[History] = []
    with suppress(OutOfTimeError):
        for puzzle in islice(random_puzzles(game, seed, deadline, is_wanted), puzzles):
            ready.append(puzzle)
            progress(f"{len(ready)} of {puzzles} puzzles made")
        if len(ready) < puzzles:
            deadline.check()
            raise too_few(rules, lies, difficulty, len(ready))
    solutions = () if difficulty is None else tuple(map(solve, ready))
    complete = len(ready) == puzzles
    return Worksheet(rules, lies, seed, tuple(ready), complete, solutions, game.honest_hits)


def _longest_solution(game: Game) -> int:
    """Return the most lines that a short solution may have: with four pegs 24, plus 16 for a lie.

    About a third of hard puzzles are this short, and hardly any is much shorter.
    """
    return (6 + 4 * game.lies) * max(game.rules.pegs, 4)


def worksheet_of(puzzles: Sequence[History], *, time_limit: float | None = None) -> Worksheet:
    """Rate and solve your own puzzles. They must all have the same rules and lie budget.

    Args:
        time_limit: Seconds after which to return the puzzles that are ready.

    Raises:
        InputError: A puzzle does not have exactly one answer, or it is not its `secret`.

    >>> from mm_constraints import Hint
    >>> sheet = worksheet_of([History(Rules.of(pegs=2), (Hint("12", 0, 2),))])
    >>> sheet.puzzles[0].secret, str(sheet.solutions[0].difficulty)
    ('21', 'easy')
    """
    require_count("the number of puzzles", len(puzzles), 1, MAX_PUZZLES)
    rules, lies, deadline = puzzles[0].rules, puzzles[0].lies, Deadline(time_limit)
    ready, solutions = [], []
    with suppress(OutOfTimeError):
        for number, puzzle in enumerate(puzzles, 1):
            if (puzzle.rules, puzzle.lies) != (rules, lies):
                raise InputError(f"puzzle {number} differs from puzzle 1 in its rules or its lies")
            ready.append(replace(puzzle, secret=_only_answer(number, puzzle, deadline)))
            solutions.append(derive(puzzle, deadline))
    complete = len(ready) == len(puzzles) and all(solution.complete for solution in solutions)
    honest_hits = game_after(puzzles[0]).honest_hits
    return Worksheet(rules, lies, None, tuple(ready), complete, tuple(solutions), honest_hits)


def _only_answer(number: int, puzzle: History, deadline: Deadline) -> Code:
    model = build_model(puzzle, deadline)
    answers = model.codes(Question.within_budget(puzzle), 2)
    if answers.count > 1:
        why = ". The clues must settle every letter, without a dictionary"
        raise InputError(
            f"puzzle {number} has more than one answer: {listed(answers.codes)} fit"
            f"{why if puzzle.rules.lexicon else ''}"
        )
    if not answers.has_all:
        raise OutOfTimeError
    if not answers.codes:
        raise InputError(f"puzzle {number} has no answer: mm check --why shows why")
    if puzzle.secret not in (None, *answers.codes):
        raise InputError(f"puzzle {number} has the answer {answers.codes[0]}, not its secret")
    return answers.codes[0]
