"""Refute the guesses that a refutation leaves unanswered. This is the part that workers run."""

import threading
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

import numpy as np

from mm_constraints.game.game import Game
from mm_constraints.support.deadline import Deadline
from mm_constraints.support.errors import OutOfTimeError, TooLargeError
from mm_constraints.support.pool import worker_state
from mm_constraints.support.resources import MIB
from mm_constraints.verifying.codes import Codes, blocks, codes_of
from mm_constraints.verifying.compiled import (
    DEAD,
    MAX_CAPACITY,
    MAX_QUESTIONS,
    MAX_WEIGHT,
    Array,
    Bounds,
    Escape,
    Outcome,
    Pairing,
    PlayOut,
    StopFlag,
    Tables,
    Unanswered,
    row_length,
)
from mm_constraints.verifying.costs import Costs
from mm_constraints.verifying.volume import Volume, capacity, is_outweighed, weights

STEPS_PER_TASK = 2**28
"""After this many steps, about half a second, a task returns the work that it has left."""
SHARED_BYTES = 64 * MIB
"""One table of every secret serves all the nodes, if it is no larger than this.

A word game shares one whenever it fits in memory, because the inseparable sets that the checker
finds are remembered only as long as their table.
"""
_STEPS_PER_BYTE = 16
"""A task that builds a table for one node gets more steps, so that building is a small part."""
_TYPICAL_LIES = 6
"""Replies are ranked as if a lie could be told in this many ways. Real splits are that uneven."""


class Refuter:
    """Holds the tables of one game. A worker in another process makes its own, and keeps it."""

    def __init__(self, codes: Codes, costs: Costs, volume: Volume, memory: int) -> None:
        self._codes, self._costs, self._volume, self.memory = codes, costs, volume, memory
        self._has_words = codes.rules.words is not None
        most = memory if self._has_words else min(memory, SHARED_BYTES)
        self.has_shared_table = self._table_bytes(codes.rules.secret_count) <= most
        self._only_guesses = np.flatnonzero(~codes.is_secret)
        self._bounds = _bounds(volume)
        self._shared: tuple[Array, Tables] | None = None
        self._spare_memory: list[Array] = []
        self._making_shared, self._of_thread = threading.Lock(), threading.local()

    def __reduce__(self) -> tuple[Any, ...]:
        return worker_state, (_refuter_of, self._costs.game, self._volume, self.memory)

    def own_bytes(self, node: Unanswered) -> int:
        """Return the size of the table that a node may need for itself."""
        if not node.is_played_out or self._is_shared(node):
            return 0
        return self._table_bytes(int(np.count_nonzero(node.state != DEAD)))

    def refute(self, nodes: list[Unanswered], stop: StopFlag, seconds: float) -> Outcome:
        """Do one task's worth of work on the nodes, and stop early once the seconds have passed."""
        deadline = Deadline(seconds)
        with suppress(OutOfTimeError):
            return deadline.run(lambda: self._refute(nodes, stop, deadline), stop.set)
        return Outcome([node.guesses for node in nodes], None)

    def _refute(self, nodes: list[Unanswered], stop: StopFlag, deadline: Deadline) -> Outcome:
        """Work on the nodes that can use the shared table, or else on the first node alone."""
        places = [place for place, node in enumerate(nodes) if self._is_shared(node)]
        if places:
            outcome = self._on_shared_table([nodes[place] for place in places], stop)
        else:
            places, outcome = [0], self._on_own_table(nodes[0], stop, deadline)
        done = dict(zip(places, outcome.open_guesses, strict=True))
        still_open = [done.get(place, node.guesses) for place, node in enumerate(nodes)]
        return Outcome(still_open, outcome.escape)

    def _is_shared(self, node: Unanswered) -> bool:
        """Say whether the shared table serves a node. A permuted state may hold a non-secret."""
        if not (self.has_shared_table and self._fits_in_64_bits(node)):
            return False
        return not len(self._only_guesses) or (node.state[self._only_guesses] == DEAD).all()

    def _fits_in_64_bits(self, node: Unanswered) -> bool:
        """Say whether the C++ can weigh a node. In playing out, a capped weight only costs time."""
        n, top = node.questions, min(node.questions, self._costs.game.lies)
        return node.is_played_out or (
            n <= MAX_QUESTIONS and self._bounds.weights[n - 1, top] < MAX_WEIGHT
        )

    def _on_shared_table(self, nodes: Sequence[Unanswered], stop: StopFlag) -> Outcome:
        with self._making_shared:
            if self._shared is None:
                secrets = self._in_best_order(np.flatnonzero(self._codes.is_secret))
                self._shared = secrets, self._tables(secrets)
        secrets, tables = self._shared
        if not hasattr(self._of_thread, "play_out"):
            self._of_thread.play_out = PlayOut(tables)
        play_out: PlayOut = self._of_thread.play_out
        nodes = [node._replace(state=node.state.take(secrets)) for node in nodes]
        return play_out.refute(nodes, STEPS_PER_TASK, stop)

    def _on_own_table(self, node: Unanswered, stop: StopFlag, deadline: Deadline) -> Outcome:
        """A table of every guess is costly and may not fit, so the volume bound goes first."""
        living, guesses = np.flatnonzero(node.state != DEAD), node.guesses.copy()
        outweighed = 0
        for block in blocks(np.flatnonzero(guesses), len(living)):
            deadline.check()
            if (escape := self._first_too_light(node, living, block)) is not None:
                break
            guesses[block], outweighed = False, outweighed + len(block)
            if outweighed * len(living) >= STEPS_PER_TASK or stop.flag:
                return Outcome([guesses], None)
        else:
            return Outcome([guesses], None)
        if not node.is_played_out:
            return Outcome([guesses], Escape(node.node, escape))
        if (size := self._table_bytes(len(living))) > self.memory:
            mib = size // MIB + 1
            raise TooLargeError(f"one of its states is played out in {mib} MiB: allow more memory")
        living = self._in_best_order(living)
        node = node._replace(state=node.state[living], guesses=guesses)
        steps = max(STEPS_PER_TASK, _STEPS_PER_BYTE * size)
        with self._borrowed(size) as memory:
            return PlayOut(self._tables(living, memory)).refute([node], steps, stop)

    @contextmanager
    def _borrowed(self, size: int) -> Iterator[Array]:
        """Lend the memory of an earlier table. New memory takes longer to get than to fill."""
        memory = np.empty(0, np.uint8)
        with suppress(IndexError):
            memory = self._spare_memory.pop()
        if not size < len(memory) <= 2 * size:
            del memory
            memory = np.empty(size * 3 // 2, np.uint8)  # Only the part that is filled is taken up.
        yield memory
        self._spare_memory.append(memory)

    def _first_too_light(self, node: Unanswered, living: Array, guesses: Array) -> int | None:
        """Return the first of these guesses that the volume bound does not refute, if any."""
        lies, is_open = node.state[living], np.ones(len(guesses), np.bool_)
        weighed = Unanswered(node.node, lies, node.questions, is_open, False, {})
        replies = self._codes.replies(guesses, living, Pairing.ROW_PER_SECRET)
        if self._fits_in_64_bits(weighed):
            unused = np.zeros_like(living)  # Only playing out asks which guess plays a code.
            tables = Tables(replies, len(guesses), unused, self._costs, self._bounds, False)
            escape = PlayOut(tables).refute([weighed], MAX_CAPACITY, StopFlag()).escape
            return None if escape is None else int(guesses[escape.guess])
        for guess, truths in zip(guesses.tolist(), replies.T, strict=False):
            if not is_outweighed(self._volume, self._costs, lies, truths, node.questions):
                return int(guess)
        return None

    def _tables(self, living: Array, memory: Array | None = None) -> Tables:
        guesses = self._codes.all
        replies = self._codes.replies(guesses, living, Pairing.ROW_PER_SECRET, memory)
        return Tables(replies, len(guesses), living, self._costs, self._bounds, self._has_words)

    def _table_bytes(self, codes: int) -> int:
        reply_bytes = np.min_scalar_type(len(self._costs.cheaper) - 1).itemsize
        return codes * row_length(len(self._codes.all)) * reply_bytes

    def _in_best_order(self, codes: Array) -> Array:
        """Put together words that differ in one place, the large families first.

        They are the hardest to tell apart, so an inseparable set is found among the first codes.
        """
        if not self._has_words or self._codes.rules.reply_table is not None:
            return codes
        rows = list(map(tuple, self._codes.colors.T[codes].tolist()))
        families = [[(peg, row[:peg] + row[peg + 1 :]) for peg in range(len(row))] for row in rows]
        sizes = Counter(family for some in families for family in some)
        largest = [min((-sizes[family], family) for family in some) for some in families]
        return codes[sorted(range(len(codes)), key=largest.__getitem__)]


def _refuter_of(game: Game, volume: Volume, memory: int) -> Refuter:
    return Refuter(codes_of(game.rules, Deadline()), Costs(game), volume, memory)


def _bounds(volume: Volume) -> Bounds:
    """Tabulate the weights for the C++. Capping is sound: it only makes states look lighter."""
    every = range(MAX_QUESTIONS + 1)

    def capped(rows: list[Any], most: int) -> Array:
        return np.array([[min(number, most) for number in row] for row in rows], np.int64)

    return Bounds(
        capped([weights(n, MAX_QUESTIONS, volume.free, volume.paid) for n in every], MAX_WEIGHT),
        capped([[capacity(volume, n, top) for top in every] for n in every], MAX_CAPACITY),
        capped([weights(n, MAX_QUESTIONS, 1, _TYPICAL_LIES) for n in every], MAX_WEIGHT),
    )
