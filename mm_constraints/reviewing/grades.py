"""Work out each row's loss, luck and grade from the results of the searches."""

from dataclasses import dataclass
from enum import StrEnum
from itertools import pairwise
from typing import Any, NamedTuple

from mm_constraints.checking.verdict import HistoryVerdict
from mm_constraints.game.game import Game
from mm_constraints.game.history import History, row_cost
from mm_constraints.game.rules import Code
from mm_constraints.reviewing.positions import (
    Bounds,
    Move,
    Position,
    Positions,
    Replay,
    grades_worst_case,
    worst_of,
)


class Grade(StrEnum):
    """How good a guess was, in one word."""

    BEST = "best"
    GOOD = "good"
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"
    ILLEGAL = "illegal"
    """Hard mode does not allow the guess."""


_LEAST_LOSS = {Grade.BLUNDER: 0.75, Grade.MISTAKE: 0.3, Grade.INACCURACY: 0.1}
"""For scale: a wasted guess loses 1. In Mastermind, 1122 loses 0.06 and 1111 loses 0.53."""


@dataclass(frozen=True)
class RowReview:
    """One guess, compared with the best one. A figure that was not found in time is None.

    Attributes:
        fits: Whether the guess could have been the secret.
        legal: Whether the rules allow the guess. The best guess is always a legal one, so a guess
            that is not legal can do better than the best.
        ignored_rows: The earlier rows that show that this guess is not the secret.
        worst: The most guesses that can still be needed, counting this one, with best play after
            it.
        total: The guesses still needed, counting this one, added up over all the secrets left, with
            best play after it. None if the maker may lie.
        best_worst: The least `worst` of any legal guess. `safe_guess` reaches it.
        best_total: The least `total` of any legal guess.
        loss: How many more guesses the game takes on average after this guess than after the best.
        luck: How many guesses the reply saved, compared with an average reply to this guess.
        best_guess: A guess that reaches `best_total`, or `best_worst` if the maker may lie.
        threw_win: Whether a win within the limit of guesses was certain before this guess, and not
            after it.
        estimated: The names of the figures that are estimates. Some strategy reaches an estimated
            total or worst case, but a better strategy may exist.
        exact: Whether every figure is known, and none is an estimate.
    """

    guess: Code
    fits: bool
    legal: bool
    ignored_rows: tuple[int, ...]
    codes_before: int
    codes_after: int
    worst: int | None
    best_worst: int | None
    total: int | None
    best_total: int | None
    loss: float | None
    luck: float | None
    best_guess: Code | None
    safe_guess: Code | None
    threw_win: bool | None
    grade: Grade | None
    estimated: tuple[str, ...]
    exact: bool


@dataclass(frozen=True)
class Grades:
    """A game with its rows graded.

    Attributes:
        game: The rules used for grading. In a word game they hold the word lists that were used.
        max_guesses: How many guesses the player was allowed.
        rows: One for each guess, up to the winning one.
        won: Whether the secret was found, even if that took more than `max_guesses`.
        verdict: If no code fits the history, the verdict of `check`. There are then no rows.
    """

    history: History
    game: Game
    max_guesses: int
    rows: tuple[RowReview, ...] = ()
    won: bool = False
    verdict: HistoryVerdict | None = None

    @property
    def exact(self) -> bool:
        return all(row.exact for row in self.rows)

    @property
    def best_average(self) -> float | None:
        """The guesses that best play takes on average, from the start."""
        total = self.rows[0].best_total if self.rows else None
        return None if total is None else total / self.rows[0].codes_before

    @property
    def loss(self) -> float | None:
        """The sum of the rows' losses, or None if any of them is unknown."""
        return _sum_of([row.loss for row in self.rows])

    @property
    def luck(self) -> float | None:
        """The sum of the rows' luck, or None if any of it is unknown."""
        return _sum_of([row.luck for row in self.rows])

    def is_estimate(self, figure: str) -> bool:
        """Say whether the figure with this name is an estimate in some row."""
        return any(figure in row.estimated for row in self.rows)


class _Figure(NamedTuple):
    """A number, or None if it is not known."""

    value: Any
    exact: bool


class _BetweenRows(NamedTuple):
    """How many codes are left between two rows, and the least total of guesses for them."""

    codes: int
    least_total: _Figure


_FIGURES = ("worst", "best_worst", "total", "best_total", "loss", "luck")
_UNKNOWN = _Figure(None, exact=False)
_AFTER_THE_HIT = _BetweenRows(1, _Figure(0, exact=True))


def grade_rows(
    positions: Positions, replay: Replay, history: History, max_guesses: int
) -> tuple[RowReview, ...]:
    """Grade each move.

    A row's luck and the next row's loss are computed from the same least total. So even with
    estimates, the guesses used equal the best average, plus the losses, less the luck.
    """
    starts = [
        _between_rows(move.position, move if positions.is_legal(move) else None)
        for move in replay.moves
    ]
    end = _AFTER_THE_HIT if replay.end is None else _between_rows(replay.end, None)
    steps = enumerate(zip(replay.moves, pairwise([*starts, end]), strict=True), 1)
    return tuple(
        _grade_row(positions, move, before, after, history, row, max_guesses)
        for row, (move, (before, after)) in steps
    )


def _grade_row(
    positions: Positions,
    move: Move,
    before: _BetweenRows,
    after: _BetweenRows,
    history: History,
    row: int,
    max_guesses: int,
) -> RowReview:
    position, is_legal = move.position, positions.is_legal(move)
    worst, best_worst = _worst_cases(move, is_legal)
    figures = {"worst": _as_figure(worst), "best_worst": _as_figure(best_worst)}
    is_safest = is_legal and worst.upper is not None and worst.upper == best_worst.upper
    best = position.best
    safe_guess = move.guess if is_safest else positions.original_guess(position, best.safe_guess)
    if grades_worst_case(positions.game):
        best_guess, grade = safe_guess, _grade_of_worst(worst, best_worst)
    else:
        figures |= _averages(_total(move), before, after)
        found = positions.original_guess(position, best.total and best.total.guess)
        best_guess = move.guess if is_legal and figures["loss"].value == 0 else found
        grade = _grade_of_loss(figures["loss"], figures["total"])
    if threw_win := _threw_win(worst, best_worst, guesses_left=max_guesses - row + 1):
        grade = Grade.BLUNDER
    if not is_legal and positions.game.rules.is_guess(move.guess):
        grade = Grade.ILLEGAL
    known = {name: figure for name, figure in figures.items() if figure.value is not None}
    return RowReview(
        guess=move.guess,
        fits=move.fits,
        legal=is_legal,
        ignored_rows=() if move.fits or not positions.ends_at_hit else _ignored_rows(history, row),
        codes_before=before.codes,
        codes_after=after.codes,
        **{name: figures.get(name, _UNKNOWN).value for name in _FIGURES},
        best_guess=best_guess,
        safe_guess=safe_guess,
        threw_win=threw_win,
        grade=grade,
        estimated=tuple(name for name, figure in known.items() if not figure.exact),
        exact=all(figure.exact for figure in figures.values()),
    )


def _averages(total: _Figure, before: _BetweenRows, after: _BetweenRows) -> dict[str, _Figure]:
    least, next_least, loss, luck = before.least_total, after.least_total, _UNKNOWN, _UNKNOWN
    if total.value is not None and least.value is not None:
        loss = _Figure((total.value - least.value) / before.codes, total.exact and least.exact)
    if total.value is not None and next_least.value is not None:
        expected = (total.value - before.codes) / before.codes
        luck = _Figure(expected - next_least.value / after.codes, total.exact and next_least.exact)
    return {"total": total, "best_total": least, "loss": loss, "luck": luck}


def _as_figure(bounds: Bounds) -> _Figure:
    return _Figure(bounds.upper, bounds.lower == bounds.upper)


def _sum_of(figures: list[float | None]) -> float | None:
    known = [figure for figure in figures if figure is not None]
    return sum(known) if known and len(known) == len(figures) else None


def _total(move: Move) -> _Figure:
    """Return a move's total: one guess for each secret, plus the least total of each part."""
    totals = [part.total for part in move.parts or () if part.total is not None]
    if move.parts is None or len(totals) < len(move.parts):
        return _UNKNOWN
    value = move.position.best.size + sum(total.total for total in totals)
    return _Figure(value, all(total.exact for total in totals))


def _between_rows(position: Position, played: Move | None) -> _BetweenRows:
    """Sum a position up. If the guess played beats what an unfinished search found, use that."""
    if (found := position.best.total) is None:
        return _BetweenRows(position.best.size, _UNKNOWN)
    reached = None if played is None else _total(played).value
    least = found.total if reached is None else min(found.total, reached)
    return _BetweenRows(position.best.size, _Figure(least, found.exact))


def _worst_cases(move: Move, is_legal: bool) -> tuple[Bounds, Bounds]:
    """Return bounds on the worst case after the guess played, and after the best guess.

    A legal guess cannot beat the best, so each pair of bounds can tighten the other.
    """
    after = Bounds(0, None) if move.parts is None else worst_of(move.parts)
    played = Bounds(after.lower + 1, None if after.upper is None else after.upper + 1)
    best = worst_of([move.position.best])
    if not is_legal:
        return played, best
    upper = min((n for n in (played.upper, best.upper) if n is not None), default=None)
    return played._replace(lower=max(played.lower, best.lower)), best._replace(upper=upper)


def _threw_win(worst: Bounds, best: Bounds, guesses_left: int) -> bool | None:
    """Say whether the guess turned a certain win into an uncertain one, or None if not known."""
    if best.lower > guesses_left or (worst.upper is not None and worst.upper <= guesses_left):
        return False
    was_sure = best.upper is not None and best.upper <= guesses_left
    return True if was_sure and worst.lower > guesses_left else None


def _grade_of_loss(loss: _Figure, total: _Figure) -> Grade | None:
    """Grade a guess only if its own total is exact, so that `loss` cannot overstate its fault."""
    if loss.value is None or not total.exact:
        return None
    if loss.value <= 0 and loss.exact:
        return Grade.BEST
    return next((grade for grade, least in _LEAST_LOSS.items() if loss.value >= least), Grade.GOOD)


def _grade_of_worst(worst: Bounds, best: Bounds) -> Grade | None:
    if worst.upper is not None and worst.upper <= best.lower:
        return Grade.BEST
    return Grade.MISTAKE if best.upper is not None and worst.lower > best.upper else None


def _ignored_rows(history: History, row: int) -> tuple[int, ...]:
    """Return the earlier rows that rule out this row's guess as the secret.

    Rows that the guess contradicts count only if the lie budget cannot cover them all, or if the
    lie model forbids their replies.
    """
    guess, score = history.hints[row - 1].guess, history.rules.score
    if history.rules.reply_table is not None and not history.rules.is_secret(guess):
        return ()
    earlier = enumerate(history.hints[: row - 1], 1)
    costs = {n: row_cost(history, n, score(guess, hint.guess)) for n, hint in earlier}
    if sum(cost or 0 for cost in costs.values()) > history.lies:
        return tuple(n for n, cost in costs.items() if cost != 0)
    return tuple(n for n, cost in costs.items() if cost is None)
