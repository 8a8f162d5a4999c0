"""Laying out a game and its batches of endgames for endgames.cu, and reading its verdicts."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mm_constraints.arrays.codes import Indices
from mm_constraints.arrays.gpu.card import DEPTHS, Card, CardArray
from mm_constraints.arrays.space import Space
from mm_constraints.arrays.state import State, cost_matrix
from mm_constraints.arrays.weights import Spread, capacity, reply_gain, weight
from mm_constraints.game.game import Game, may_lie
from mm_constraints.game.lies import lies_freely
from mm_constraints.runtime.deadline import Deadline
from mm_constraints.runtime.errors import OutOfTimeError, TooLargeError

MAX_LIES, MAX_GUESSES, MAX_REPLIES = 3, 2**16, 2**8
"""The kernel keeps each level of lies in a register, a code in two bytes, and a reply in one."""

TASKS_PER_LAUNCH = 2**18
"""About 60 for each warp of a large card, so that few of them stand idle at the end."""

_NO_REPLY = -1
_PAIRS_PER_UPLOAD = 2**22
_LEVELS = range(MAX_LIES + 1)


class Endgame(NamedTuple):
    """A state, and the guesses to try first. Each of those makes a *task* for one warp."""

    state: State
    guesses: Indices


class Ruling(NamedTuple):
    """The first guess that wins, or else the reply to each guess whose heaviest would not do."""

    winner: int | None
    surprises: dict[int, int]


def require_fit(game: Game) -> None:
    """Refuse a game that the kernel cannot hold."""
    rules = game.rules
    for count, what, limit in (
        (game.lies, "lies", MAX_LIES),
        (rules.guess_count, "legal guesses", MAX_GUESSES),
        (rules.feedback.reply_count(rules.pegs), "replies", MAX_REPLIES),
    ):
        if count > limit:
            raise TooLargeError(
                f"{game} has {count:,} {what}, past the limit of {limit:,} for the device gpu"
            )


class GpuEndgames:
    """Keeps one game's replies on the card. Several threads may call it at once."""

    def __init__(self, space: Space, game: Game, spread: Spread, deadline: Deadline) -> None:
        require_fit(game)
        self._card = card = Card()
        self._going_on, self._is_stopped = len(game.replies), False
        costs = np.minimum(cost_matrix(game), MAX_LIES + 1).astype(np.uint8)
        with card.turn():
            by_code = self._upload_replies(space, deadline)
            self._tables = [
                by_code,
                card.transposed(by_code),
                card.upload(costs),
                card.upload(np.argsort(costs, kind="stable").astype(np.uint8)),
            ]
            self._stop = card.upload(np.zeros(1, np.int32))
        # With no lie to spend, it makes no difference what one would buy.
        is_free = lies_freely(game.rules.lie_model) or not may_lie(game)
        numbers = [len(space.guesses), self._going_on, spread.hits_end_game, is_free]
        self._game = _record(self._tables, [*numbers, *_volumes(spread)])

    def settle(self, endgames: Sequence[Endgame], questions: int) -> list[Ruling]:
        """Settle states of several codes, with one to four questions left, in one launch."""
        sizes = [len(endgame.guesses) for endgame in endgames]
        if not (tasks := sum(sizes)):
            return [Ruling(None, {}) for _ in endgames]
        guesses = np.concatenate([endgame.guesses for endgame in endgames]).astype(np.uint16)
        winners, surprises = self._launch([e.state for e in endgames], sizes, guesses, questions)
        verdicts = []
        for winner, (start, end) in zip(winners, pairwise(np.cumsum([0, *sizes])), strict=True):
            if winner < tasks:
                verdicts.append(Ruling(int(guesses[winner]), {}))
            else:
                odd = start + np.flatnonzero(surprises[start:end] != _NO_REPLY)
                pairs = zip(guesses[odd].tolist(), surprises[odd].tolist(), strict=True)
                verdicts.append(Ruling(None, dict(pairs)))
        return verdicts

    def stop(self) -> None:
        """Make every call, in any thread, end soon in `OutOfTimeError`."""
        if not self._is_stopped:
            self._is_stopped = True  # First, since the card's verdicts mean nothing from here on.
            self._card.raise_flag(self._stop)

    def _launch(
        self, states: list[State], sizes: list[int], guesses: NDArray[np.uint16], questions: int
    ) -> tuple[Indices, NDArray[np.int16]]:
        card, tasks = self._card, len(guesses)
        counts = np.array([[np.count_nonzero(s.lies >= e) for e in _LEVELS] for s in states])
        most_codes, first_codes = int(counts.max()), np.cumsum(counts[:, 0]) - counts[:, 0]
        inputs: list[NDArray[Any]] = [
            np.column_stack([first_codes, counts]).astype(np.int32),
            np.concatenate([state.codes for state in states]).astype(np.uint16),
            np.repeat(np.arange(len(states), dtype=np.int32), sizes),
            guesses,
            np.zeros(1, np.int32),
        ]
        grid = card.grid(tasks, self._going_on)
        with card.turn():
            self._check()
            winners = card.upload(np.full(len(states), tasks, np.int32))
            surprises = card.upload(np.full(tasks, _NO_REPLY, np.int16))
            scratch = card.empty((grid.blocks, grid.warps_per_block, DEPTHS, most_codes), np.uint16)
            arrays = [*map(card.upload, inputs), winners, surprises, scratch, self._stop]
            card.run(grid, self._game, _record(arrays, [tasks, questions, most_codes]))
            self._check()
            return winners.get(), surprises.get()

    def _upload_replies(self, space: Space, deadline: Deadline) -> CardArray:
        """Score a few rows at a time, so that the host never holds the whole table."""
        count = len(space.guesses)
        table, step = self._card.empty((count, count), np.uint8), _PAIRS_PER_UPLOAD // count
        for start in deadline.watch(range(0, count, step)):
            rows = space.table(space.guesses, space.guesses[start : start + step])
            table[start : start + step].set(rows.astype(np.uint8, copy=False))
        return table

    def _check(self) -> None:
        if self._is_stopped:
            raise OutOfTimeError


def _volumes(spread: Spread) -> list[int]:
    """Return the weights, the estimates and the capacities of the kernel's `Game`, row by row."""
    weights, estimates, capacities = [], [], []
    for n in range(DEPTHS):
        gains = [reply_gain(n, lies) for lies in _LEVELS]
        weights += [0, *(weight(spread, n, lies) for lies in _LEVELS)]
        estimates += [0, *np.cumsum(gains).tolist()]
        capacities += [capacity(spread, n, lies) for lies in _LEVELS]
    return [*weights, *estimates, *capacities]


def _record(arrays: list[CardArray], numbers: list[int]) -> NDArray[Any]:
    """Return a C struct that holds the addresses of some arrays, and then some ints."""
    fields = [("addresses", np.uint64, (len(arrays),)), ("numbers", np.int32, (len(numbers),))]
    addresses = [array.data.ptr for array in arrays]
    return np.array([(addresses, numbers)], np.dtype(fields, align=True))
