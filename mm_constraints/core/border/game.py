"""The core's table of costs, and the steps of the worst-case search that work on it."""

import ctypes
from ctypes import POINTER, Structure, byref, c_int, c_int64, c_void_p
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mm_constraints.core.border.calls import (
    Bytes,
    Floats,
    Integers,
    Lies,
    StopFields,
    StopFlag,
    address,
    declare,
    fields,
    listed,
    require,
    small,
    state,
)
from mm_constraints.core.border.space import BYTE_REPLIES, CompiledSpace, SpaceFields
from mm_constraints.core.codes import Indices

MAX_ENDGAME = 4
LOST, UNSURE, GAVE_UP = -1, -2, -3
"""In place of a winning guess: there is none, none was found, or the search was too long."""
NO_LIMIT = 2**62
"""More children than any endgame builds."""

_WEIGHT_ROWS = 4

_rate = declare("mm_rate", "pppiipip")
_heaviest_children = declare("mm_heaviest_children", "pppiipiippp")
_standard_child = declare("mm_standard_child", "pppiiipppp")
_child_keys = declare("mm_child_keys", "pppp")
_children = declare("mm_children", "pppp")
_settle = declare("mm_settle", "pppiiillpp")
_easy_wins = declare("mm_easy_wins", "ppilppp")


class _Game(Structure):
    _fields_ = (
        ("space", POINTER(SpaceFields)),
        ("stop", POINTER(StopFields)),
        *fields(c_int, "going_on hit_ends_game lies_freely most_lies usual_cost bargain_count"),
        *fields(c_void_p, "costs bargains"),
        ("max_questions", c_int),
        *fields(c_void_p, "scaled_weights weights capacities"),
    )


class _Batch(Structure):
    _fields_ = (*fields(c_int, "count room"), *fields(c_void_p, "starts codes lies"))


class _Settled(Structure):
    _fields_ = (*fields(c_int, "guess advice_count"), ("children", c_int64))


class Batch(NamedTuple):
    """Many states, end to end. State i runs from `starts[i]` up to `starts[i + 1]`."""

    starts: Indices
    codes: Indices
    lies: Lies


def _batch(batch: Batch) -> _Batch:
    require(len(batch.starts), "a batch with no start")
    room = small(len(batch.codes) + 1) - 1
    codes, lies = address(batch.codes, np.int32, room), address(batch.lies, np.int16, room)
    return _Batch(len(batch.starts) - 1, room, listed(batch.starts)[0], codes, lies)


class CostTables(NamedTuple):
    """The fields of the core's `Game` with these names."""

    hit_ends_game: bool
    lies_freely: bool
    usual_cost: int
    costs: Bytes
    bargains: NDArray[np.int16]
    scaled_weights: Floats
    weights: Integers
    capacities: Integers


class Settlement(NamedTuple):
    """The result of an endgame.

    Attributes:
        guess: One that wins, or `LOST`, `UNSURE` or `GAVE_UP`.
        advice: Pairs of a guess and a reply that refutes it, where that is not the heaviest.
        children: How many states were built, as a measure of the work.
    """

    guess: int
    advice: Indices
    children: int


class EasyWins(NamedTuple):
    """The result of trying to win some states greedily.

    Attributes:
        guesses: For each state, a guess that wins it, or `UNSURE`.
        questions: For each state that is won, the most questions that the win takes.
        visited: How many states were looked at in all, as a measure of the work.
    """

    guesses: Indices
    questions: Indices
    visited: int


class CompiledGame:
    """A space with its table of costs. `memory` is the bytes that one call may use for tables."""

    def __init__(self, space: CompiledSpace, tables: CostTables, stop: StopFlag, memory: int):
        replies, going_on = space.reply_count, len(tables.costs)
        max_questions, _, levels = tables.scaled_weights.shape
        bargain_count, depths = tables.bargains.shape[1], (MAX_ENDGAME + 1, MAX_ENDGAME + 1)
        require(0 < going_on <= replies <= BYTE_REPLIES, "too many replies")
        require(max_questions >= MAX_ENDGAME and levels >= 2, "too few weights")
        require(tables.usual_cost >= 0, "a negative cost")
        require(((tables.bargains >= -1) & (tables.bargains < going_on)).all(), "a bad reply")
        self._space, self._tables, self._memory = space, tables, memory
        self._going_on = going_on
        self._fields = _Game(
            ctypes.pointer(space.fields),
            ctypes.pointer(stop.fields),
            going_on,
            tables.hit_ends_game,
            tables.lies_freely,
            levels - 2,
            small(tables.usual_cost),
            bargain_count,
            address(tables.costs, np.uint8, going_on, replies),
            address(tables.bargains, np.int16, replies, bargain_count),
            max_questions,
            address(tables.scaled_weights, np.float32, max_questions, _WEIGHT_ROWS, levels),
            address(tables.weights, np.int64, *depths),
            address(tables.capacities, np.int64, *depths),
        )
        self._pointer = ctypes.addressof(self._fields)

    def rate(self, codes: Indices, lies: Lies, questions: int, guesses: Indices) -> Floats:
        ratings = np.empty(len(guesses), np.float32)
        asked = *state(codes, lies), small(questions), *self._space.guess_list(guesses)
        _rate(self._pointer, *asked, ratings.ctypes.data)
        return ratings

    def heaviest_children(
        self, codes: Indices, lies: Lies, questions: int, guesses: Indices, most: int
    ) -> tuple[Indices, Integers, Bytes]:
        """Return the replies, the keys and the permutations, by guess and by rank."""
        shape = len(guesses), most
        require(most > 0 and small(len(guesses) * most) >= 0, "no room for a child")
        replies, keys = np.empty(shape, np.int32), np.zeros(shape, np.int64)
        permutations = np.zeros((*shape, self._space.items), np.uint8)
        asked = *state(codes, lies), small(questions), *listed(guesses), most
        results = replies.ctypes.data, keys.ctypes.data, permutations.ctypes.data
        _heaviest_children(self._pointer, *asked, *results)
        return replies, keys, permutations

    def standard_child(
        self, codes: Indices, lies: Lies, guess: int, reply: int
    ) -> tuple[Indices, Lies, int]:
        """Return the codes and the lies of the child's standard form, and its key."""
        new_codes, new_lies = np.empty(len(codes), np.int32), np.empty(len(codes), np.int16)
        size, key = c_int(), c_int64()
        results = new_codes.ctypes.data, new_lies.ctypes.data, byref(size), byref(key)
        _standard_child(self._pointer, *state(codes, lies), small(guess), small(reply), *results)
        return new_codes[: size.value], new_lies[: size.value], key.value

    def child_keys(self, states: Batch, guesses: Indices) -> Integers:
        batch = _batch(states)
        keys = np.empty((batch.count, self._going_on), np.int64)
        pointer = address(guesses, np.int32, batch.count)
        _child_keys(self._pointer, byref(batch), pointer, keys.ctypes.data)
        return keys

    def children(self, states: Batch, moves: Indices) -> Batch:
        """`moves` has rows of a state's index, a guess and a reply."""
        pointer = address(moves, np.int32, len(moves), 3)
        room = int(np.diff(states.starts)[moves[:, 0]].sum())
        starts = np.empty(len(moves) + 1, np.int32)
        found = Batch(starts, np.empty(room, np.int32), np.empty(room, np.int16))
        _children(self._pointer, byref(_batch(states)), pointer, byref(_batch(found)))
        return Batch(starts, found.codes[: starts[-1]].copy(), found.lies[: starts[-1]].copy())

    def settle(
        self, codes: Indices, lies: Lies, questions: int, width: int, most_children: int = NO_LIMIT
    ) -> Settlement:
        result, advice = _Settled(), np.empty((self._space.count, 2), np.int32)
        asked = *state(codes, lies), small(questions), small(width), most_children, self._memory
        _settle(self._pointer, *asked, byref(result), advice.ctypes.data)
        return Settlement(result.guess, advice[: result.advice_count].copy(), result.children)

    def easy_wins(self, states: Batch, questions: int) -> EasyWins:
        batch, visited = _batch(states), c_int64()
        guesses, needed = np.empty(batch.count, np.int32), np.empty(batch.count, np.int32)
        results = guesses.ctypes.data, needed.ctypes.data, byref(visited)
        _easy_wins(self._pointer, byref(batch), small(questions), self._memory, *results)
        return EasyWins(guesses, needed, visited.value)
