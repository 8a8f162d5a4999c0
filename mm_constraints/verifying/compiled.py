"""The binding to the C++ in cpp/. It checks every size, type and range that the C++ relies on.

Python allocates all the memory, so running out of it is a `MemoryError`.
"""

import ctypes
from collections.abc import Sequence
from ctypes import byref, c_bool, c_int32, c_int64, c_void_p
from enum import IntEnum
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mm_constraints.game.rules import Rules
from mm_constraints.support.compiled import load_library
from mm_constraints.verifying.costs import FORBIDDEN, Costs

Array = NDArray[Any]

DEAD = -1
"""What a state holds in place of a code's lies, once the code is ruled out."""
LANES = 64
"""The C++ works on so many guesses at once."""
MAX_QUESTIONS = 12
MAX_WEIGHT, MAX_CAPACITY = 2**40, 2**62
"""With at most 2**20 codes, no sum of such weights overflows."""

_MAX_CODES, _MAX_PEGS, _MAX_REPLIES = 2**20, 32, 2**16 - 1
_FEEDBACKS = ("black-white", "black-only", "shared", "tiles")


class Pairing(IntEnum):
    """Which guesses are scored against which secrets."""

    PAIRS = 0
    """Each guess against the secret in the same place, all in one row."""
    ROW_PER_GUESS = 1
    ROW_PER_SECRET = 2


class Unanswered(NamedTuple):
    """Guesses that a node of a refutation has no answer to, and that the checker must refute.

    Attributes:
        state: For each code, its lies or `DEAD`.
        guesses: For each guess, whether it is unanswered.
        is_played_out: Whether the checker may play them out, or has only the volume bound.
        advice: The reply to try first, for some guesses.
    """

    node: int
    state: Array
    questions: int
    guesses: Array
    is_played_out: bool
    advice: dict[int, int]


class Escape(NamedTuple):
    """A guess that cannot be refuted."""

    node: int
    guess: int


class Outcome(NamedTuple):
    """For each node, the guesses that are still open. Ignore them if there is an `escape`."""

    open_guesses: Sequence[Array]
    escape: Escape | None


class Bounds(NamedTuple):
    """W, K and R of docs/proof-format.md, by questions and lies, each up to `MAX_QUESTIONS`."""

    weights: Array
    capacities: Array
    promises: Array


class StopFlag:
    """Another thread sets it to make `refute` give up. In another process it starts afresh."""

    def __init__(self) -> None:
        self.flag = c_bool(False)

    def set(self) -> None:
        self.flag.value = True

    def __reduce__(self) -> tuple[Any, ...]:
        return StopFlag, ()


def row_length(count: int) -> int:
    """Return the length of a table's row that holds so many replies.

    The C++ reads four blocks at a time. One more block makes their number odd, which keeps the
    entries of a column from competing for one place in the processor's cache.
    """
    return -(-count // (4 * LANES)) * 4 * LANES + LANES


def filled_up(rows: Array) -> Array:
    """Pad each row to its `row_length`, with copies of its first entry."""
    count = rows.shape[1]
    filled = np.empty((len(rows), row_length(count)), rows.dtype)
    filled[:, :count], filled[:, count:] = rows, rows[:, :1]
    return filled


def score(
    rules: Rules, guesses: Array, secrets: Array, pairing: Pairing, memory: Array | None = None
) -> Array:
    """Return true replies by number. Codes come as colors, with a row for each peg.

    Each row of the result is filled up to its `row_length`, with copies of its first reply.
    The result lies in `memory`, an array of bytes, if that is large enough.
    """
    _require(1 <= rules.pegs <= _MAX_PEGS and len(rules.replies) <= _MAX_REPLIES)
    across, down = (secrets, guesses) if pairing is Pairing.ROW_PER_GUESS else (guesses, secrets)
    across = filled_up(across)
    down = filled_up(down) if pairing is Pairing.PAIRS else np.ascontiguousarray(down)
    rows, length = 1 if pairing is Pairing.PAIRS else down.shape[1], across.shape[1]
    replies = _aligned(rows * length, np.min_scalar_type(len(rules.replies) - 1), memory)
    _require(max(rows, length) < 2**31)
    _call(
        "score_codes",
        c_int32(_FEEDBACKS.index(rules.feedback)),
        c_int32(rules.pegs),
        c_int32(Pairing(pairing)),
        _address(across, np.uint8, rules.pegs, length),
        c_int32(length),
        _address(down, np.uint8, rules.pegs, length if pairing is Pairing.PAIRS else rows),
        c_int32(rows),
        _address(replies, replies.dtype, rows * length),
        c_int32(replies.itemsize),
    )
    return replies.reshape(rows, length)


class _Exceptions(ctypes.Structure):
    _fields_ = (("starts", c_void_p), ("entries", c_void_p))


class _Tables(ctypes.Structure):
    _fields_ = (
        *((name, c_void_p) for name in ("replies", "guess_of")),
        *((name, _Exceptions) for name in ("by_truth", "by_given")),
        *((name, c_void_p) for name in Bounds._fields),
        ("row_length", c_int64),
        *((name, c_int32) for name in ("codes", "guesses", "reply_bytes")),
        *((name, c_int32) for name in ("going_on", "hit", "usual_cost")),
        *((name, c_bool) for name in ("truth_is_free", "lies_are_alike", "remembers")),
    )


class _Nodes(ctypes.Structure):
    _fields_ = (
        *((name, c_void_p) for name in ("lies", "questions", "is_played_out", "advice", "open")),
        ("count", c_int32),
    )


class Tables:
    """A game's tables of true replies and of costs, which any number of threads may read.

    Args:
        replies: The true replies, as `score` gives them, with a row for each code.
        guesses: How many of its columns are guesses.
        guess_of: For each code, the column of the guess that plays it.
        remembers: Whether to keep the inseparable sets that are found.
    """

    def __init__(
        self,
        replies: Array,
        guesses: int,
        guess_of: Array,
        costs: Costs,
        bounds: Bounds,
        remembers: bool,
    ) -> None:
        (codes, length), kinds, going_on = replies.shape, len(costs.cheaper), costs.going_on
        _require(1 <= codes <= _MAX_CODES and 1 <= guesses <= _MAX_CODES)
        _require(length == row_length(guesses) and replies.dtype in (np.uint8, np.uint16))
        _require(replies.max() < kinds <= _MAX_REPLIES and 1 <= costs.usual <= FORBIDDEN)
        _require(going_on == kinds or going_on == costs.hit)
        _require(going_on >= 1 and costs.hit in (None, kinds - 1))
        _require(_within(guess_of, 0, guesses - 1) and _within(bounds.capacities, 0, MAX_CAPACITY))
        _require(_within(bounds.weights, 0, MAX_WEIGHT) and _within(bounds.promises, 0, MAX_WEIGHT))
        entries = [(t, *entry) for t, row in enumerate(costs.cheaper) for entry in row.items()]
        truths, given, prices = np.array(entries, np.int32).reshape(-1, 3).T
        _require(_within(given, 0, going_on - 1) and _within(prices, 0, min(1, costs.usual - 1)))

        self.codes, self.guesses, self.going_on = codes, guesses, going_on
        self._arrays: list[Array] = []  # The C++ has only their addresses, so keep them alive.
        square = MAX_QUESTIONS + 1, MAX_QUESTIONS + 1
        self.struct = _Tables(
            self._kept(replies, replies.dtype, codes, length),
            self._kept(guess_of.astype(np.int32), np.int32, codes),
            self._exceptions(truths, given, prices, kinds),
            self._exceptions(given, truths, prices, kinds),
            *(self._kept(table, np.int64, *square) for table in bounds),
            *(length, codes, guesses, replies.itemsize),
            *(going_on, -1 if costs.hit is None else costs.hit, costs.usual),
            *(costs.truth_is_free, costs.lies_are_alike, remembers),
        )

    def _exceptions(self, keys: Array, replies: Array, prices: Array, kinds: int) -> _Exceptions:
        order = np.argsort(keys)
        starts = np.searchsorted(keys[order], np.arange(kinds + 1)).astype(np.int32)
        entries = np.column_stack([replies[order], prices[order]])
        return _Exceptions(
            self._kept(starts, np.int32, kinds + 1), self._kept(entries, np.int32, len(keys), 2)
        )

    def _kept(self, array: Array, kind: Any, *shape: int) -> c_void_p:
        self._arrays.append(array)
        return _address(array, kind, *shape)


class PlayOut:
    """Refutes guesses on one thread, and keeps what it has learned from one call to the next."""

    def __init__(self, tables: Tables) -> None:
        self._tables, size = tables, c_int64()
        _call("measure_scratch", byref(tables.struct), byref(size))
        self._scratch = np.zeros(size.value // 8, np.int64)

    def refute(self, nodes: Sequence[Unanswered], steps: int, stop: StopFlag) -> Outcome:
        """Work until all is refuted, a guess escapes, about so many steps are spent, or a stop.

        The nodes' states and guesses are indexed like the rows and columns of the tables.
        """
        tables, count = self._tables, len(nodes)
        lies = np.array([node.state for node in nodes])
        questions = np.array([node.questions for node in nodes], np.int32)
        is_played_out = np.array([node.is_played_out for node in nodes], np.bool_)
        _require(_within(questions, 1, MAX_QUESTIONS))
        advice = np.zeros((count, tables.guesses), np.uint16)
        for row, node in enumerate(nodes):
            for guess, reply in node.advice.items():
                _require(0 <= reply < tables.going_on)
                advice[row, guess] = reply + 1
        guesses = np.zeros((count, -(-tables.guesses // LANES) * LANES), np.bool_)
        guesses[:, : tables.guesses] = [node.guesses for node in nodes]
        masks = np.packbits(guesses, axis=1, bitorder="little").view("<u8")

        struct = _Nodes(
            _address(lies, np.int16, count, tables.codes),
            _address(questions, np.int32, count),
            _address(is_played_out, np.bool_, count),
            _address(advice, np.uint16, count, tables.guesses),
            _address(masks, np.uint64, count, guesses.shape[1] // LANES),
            count,
        )
        scratch, escape = c_void_p(self._scratch.ctypes.data), (c_int32 * 2)()
        limits = byref(c_int64(steps)), byref(stop.flag)
        _call("refute", byref(tables.struct), byref(struct), scratch, *limits, escape)
        still_open = np.unpackbits(masks.view(np.uint8), 1, tables.guesses, "little").view(np.bool_)
        row, guess = escape
        return Outcome(list(still_open), None if row < 0 else Escape(nodes[row].node, guess))


def _call(name: str, *arguments: Any) -> None:
    function = getattr(library(), name)
    function.restype = None
    function(*arguments)


@cache
def library() -> ctypes.CDLL:
    return load_library(Path(__file__).parent)


def _address(array: Array, kind: Any, *shape: int) -> c_void_p:
    _require(array.dtype == kind and array.shape == shape)
    _require(array.flags.c_contiguous and array.flags.aligned)
    return c_void_p(array.ctypes.data)


def _aligned(count: int, kind: np.dtype[Any], memory: Array | None) -> Array:
    """Return an empty array that starts on a cache line, so that no vector straddles two."""
    if memory is None or memory.nbytes < count * kind.itemsize + LANES:
        memory = np.empty(count * kind.itemsize + LANES, np.uint8)
    _require(memory.dtype == np.uint8 and memory.flags.writeable)
    first = -memory.ctypes.data % LANES
    return memory[first : first + count * kind.itemsize].view(kind)


def _within(numbers: Array, low: int, high: int) -> bool:
    return bool(((low <= numbers) & (numbers <= high)).all())


def _require(condition: object) -> None:
    if not condition:
        raise ValueError("the compiled checker was given a value that is out of range")
