"""The positions that games pass through, and what is known of the best play from each.

To judge a guess, we split the position by the replies that the guess could get, and find the best
play in each part. This works for any guess, even one that the rules do not list.

Results are stored by position, so games that reach the same position share them. Outside hard mode,
each position is first put in a standard form, so positions that differ only by a reordering of pegs
or colors share them too.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np

from mm_constraints.core.border.average import GuessBits, allowed_by_row
from mm_constraints.core.codes import Replies, to_colors
from mm_constraints.core.hard import allowed_among, allowed_at_start
from mm_constraints.core.scoring import Batch, replies_to
from mm_constraints.core.space import Space
from mm_constraints.core.state import FORBIDDEN, Lies, State, cost_matrix, row_costs, start_state
from mm_constraints.game.game import Game, Goal, final_guesses, may_lie
from mm_constraints.game.hint import Hint
from mm_constraints.game.history import History, shows_hit
from mm_constraints.game.lies import must_lie
from mm_constraints.game.rules import Code
from mm_constraints.proving.average import Total
from mm_constraints.support.deadline import Deadline
from mm_constraints.support.errors import InputError

_MOST_CODES_WITHOUT_SEARCH = 2
"""With one or two codes left, the best play is to guess each in turn, even against a liar."""


@dataclass(eq=False)
class BestPlay:
    """What the searches have found so far about the best play from one position.

    Attributes:
        state: The codes that are left, in standard form.
        key: The hash under which the worst-case search stores this state.
        allowed: In hard mode, the guesses that may be played.
        total: The least total of guesses found so far, with the guess that reaches it.
        lower: No strategy is sure to win in fewer guesses than this.
        upper: Some strategy that starts with `safe_guess` is sure to win within this many.
        first_try: While `upper` is unknown, look for a win within at least this many guesses. A
            search with fewer has already been tried.
    """

    state: State
    key: int = 0
    allowed: GuessBits | None = None
    total: Total | None = None
    lower: int = 2
    upper: int | None = None
    safe_guess: int | None = None
    first_try: int = 0

    @property
    def size(self) -> int:
        return len(self.state.codes)


def grades_worst_case(game: Game) -> bool:
    """Say whether guesses are graded by their worst case alone, and not by their average.

    That is so if the maker may lie, and in a table game that has no winning reply.
    """
    return may_lie(game) or game.goal is Goal.IDENTIFY


class Bounds(NamedTuple):
    """Proven bounds on the guesses needed in the worst case. `upper` is None if none is known."""

    lower: int
    upper: int | None


def worst_of(plays: Sequence[BestPlay]) -> Bounds:
    """Bound the guesses that the hardest of these positions needs."""
    uppers = [play.upper for play in plays if play.upper is not None]
    upper = max(uppers, default=0) if len(uppers) == len(plays) else None
    return Bounds(max((play.lower for play in plays), default=0), upper)


@dataclass(eq=False)
class Position:
    """A position that some game reached, with the guesses that were played in it."""

    state: State
    allowed: GuessBits | None
    best: BestPlay
    moves: dict[Code, "Move"] = field(default_factory=dict)


@dataclass(eq=False)
class Move:
    """A guess that was played in a position.

    Attributes:
        truths: The true reply to the guess for each code that is left.
        fits: Whether the guess is one of those codes, and so could win.
        parts: The best play after each reply other than the hit, with the largest part first. It is
            None until `Positions.split` fills it in.
        after: For each reply that it got in some game, the position that followed, or None if no
            code fits that reply.
    """

    position: Position
    guess: Code
    truths: Replies
    fits: bool
    parts: tuple[BestPlay, ...] | None = None
    after: dict[tuple[Hint, bool], Position | None] = field(default_factory=dict)


class Replay(NamedTuple):
    """The moves of one game, and the position in which it stopped. After a win that is None."""

    moves: list[Move]
    end: Position | None


class Positions:
    """Holds the positions of any number of games that are played under the same rules."""

    def __init__(self, game: Game) -> None:
        self.game, self.hard, self.space = game, game.rules.hard, Space(game.rules)
        self.ends_at_hit = game.goal is Goal.GUESS
        self._known: dict[tuple[bytes, ...], BestPlay] = {}
        state = start_state(game, self.space, Deadline())
        allowed = allowed_at_start(self.space, ())
        self.start = Position(state, allowed, self._best_play(state, allowed))

    def replay(self, history: History) -> Replay | None:
        """Replay a game up to its win. Return None if no code fits its rows and its secret."""
        moves, position = [], self.start
        for row, hint in enumerate(history.hints, 1):
            move = self._move(position, hint.guess)
            moves.append(move)
            after = self._after(move, history, row)
            if move.fits and _is_win(history, row, no_other_code_fits=after is None):
                return Replay(moves, None)
            if after is None:
                return None
            if not self.ends_at_hit and len(after.state.codes) == 1:
                return Replay(moves, None) if self._fits(history, after.state) else None
            position = after
        if history.secret is not None and not self._is_alive(history.secret, position):
            return None
        return Replay(moves, position)

    def split(self, move: Move) -> tuple[BestPlay, ...]:
        """Return the best play after each reply to a move. The first call does the splitting."""
        if move.parts is None:
            parts = (
                self._best_play(state, self._allowed_after(move, reply))
                for reply, state in self._states_after(move)
                if len(state.codes)
            )
            move.parts = tuple(sorted(parts, key=lambda part: -part.size))
        return move.parts

    def original_guess(self, position: Position, guess: int | None) -> Code | None:
        """Translate a guess for the position's standard form back into the code to play."""
        if guess is not None and not self.hard and position.best.size > _MOST_CODES_WITHOUT_SEARCH:
            guess = self.space.compiled.original_guess(*position.state, guess)
        return None if guess is None else self.space.guess(guess)

    def is_legal(self, move: Move) -> bool:
        """Say whether the rules list the guess, and hard mode allows it in this position."""
        if not self.game.rules.is_guess(move.guess):
            return False
        allowed = move.position.allowed
        return allowed is None or allowed_among(self.space.numbers([move.guess]), allowed).size > 0

    @cached_property
    def _costs(self) -> Lies:
        return cost_matrix(self.game)

    def _is_alive(self, secret: Code, position: Position) -> bool:
        return (
            self.game.rules.is_secret(secret) and self.space.number(secret) in position.state.codes
        )

    def _fits(self, history: History, last: State) -> bool:
        """Say whether the only code left fits the whole history, including a revealed secret."""
        code = self.space.code(last.codes[0])
        lies = history.lies_needed(code)
        return history.secret in (None, code) and lies is not None and lies <= history.lies

    def _move(self, position: Position, guess: Code) -> Move:
        if guess not in position.moves:
            codes = Batch(self.space.colors[position.state.codes])
            truths = replies_to(self.game.rules, codes, guess)
            fits = self.ends_at_hit and self.space.hit in truths
            position.moves[guess] = Move(position, guess, truths, fits)
        return position.moves[guess]

    def _after(self, move: Move, history: History, row: int) -> Position | None:
        """Return the position that follows if this row did not win, or None if no code is left."""
        hint = history.hints[row - 1]
        key = hint, shows_hit(history, row)
        if key not in move.after:
            costs = row_costs(history, row, move.truths)
            if self.ends_at_hit:
                costs[move.truths == self.space.hit] = FORBIDDEN
            state, move.after[key] = move.position.state.after(costs), None
            if len(state.codes):
                allowed = self._allowed_after(move, self._reply(hint, row)) if self.hard else None
                move.after[key] = Position(state, allowed, self._best_play(state, allowed))
        return move.after[key]

    def _reply(self, hint: Hint, row: int) -> int:
        replies = [n for n, reply in enumerate(self.game.rules.replies) if hint.agrees_with(reply)]
        if len(replies) != 1:
            raise InputError(f"row {row}: hard mode needs the whole reply")
        return replies[0]

    def _states_after(self, move: Move) -> Iterator[tuple[int, State]]:
        state = move.position.state
        if grades_worst_case(self.game):
            yield from enumerate(map(state.after, self._costs[move.truths].T))
            return
        for reply in sorted(set(move.truths.tolist()) - {self.space.hit}):
            gives_it = move.truths == reply
            yield reply, State(state.codes[gives_it], state.lies[gives_it])

    def _allowed_after(self, move: Move, reply: int) -> GuessBits | None:
        if move.position.allowed is None:
            return None
        colors = to_colors(self.game.rules, [move.guess])[0]
        return allowed_by_row(self.space.compiled, move.position.allowed, colors, reply)

    def _best_play(self, state: State, allowed: GuessBits | None) -> BestPlay:
        if (size := len(state.codes)) == 1 and not self.ends_at_hit:
            return BestPlay(state, lower=0, upper=0)
        if size <= _MOST_CODES_WITHOUT_SEARCH and self.ends_at_hit:
            first = int(state.codes[0])
            total = Total(size * (size + 1) // 2, first, exact=True)
            return BestPlay(state, total=total, lower=size, upper=size, safe_guess=first)
        key = 0
        if not self.hard:
            images, _, key = self.space.compiled.standard_form(*state)
            order = np.lexsort((images, -state.lies))
            state = State(images[order], state.lies[order])
        arrays = state if allowed is None else (*state, allowed)
        contents = tuple(array.tobytes() for array in arrays)
        least = 1 + final_guesses(self.game)
        return self._known.setdefault(contents, BestPlay(state, key, allowed, lower=least))


def _is_win(history: History, row: int, *, no_other_code_fits: bool) -> bool:
    """Say whether a row won the game, given that its guess was one of the codes left.

    A last row that shows the hit counts as the win, unless a different secret was revealed.
    """
    hint, is_last = history.hints[row - 1], row == len(history.hints)
    if history.secret not in (None, hint.guess) or not hint.agrees_with(history.rules.hit):
        return False
    if is_last:
        return shows_hit(history, row) or history.secret is not None or no_other_code_fits
    if must_lie(history.rules.lie_model) or not shows_hit(history, row):
        return False
    lies = history.lies_needed(hint.guess)  # The rows after the hit must fit it too.
    return lies is not None and lies <= history.lies
