"""Sharing the search out on a pool. Its findings and its proof stay in the calling process."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, wait
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, TypeVar

from mm_constraints.core.codes import Indices
from mm_constraints.game.game import Game
from mm_constraints.proving.states import States
from mm_constraints.support.deadline import POLL_SECONDS
from mm_constraints.support.pool import Cluster, Pool, worker_state

T = TypeVar("T")
Items = Sequence[Any] | Indices

_PAIRS_WORTH_SENDING = 1_000_000
"""Work on fewer pairs of a code and a guess is over before a worker could start."""
_PAIRS_PER_TASK = 8_000_000
"""The usual size of a task. With smaller ones, handing them out holds the workers up."""
_TASKS_PER_WORKER = 64
"""Enough that the last to finish holds the others up little."""
_QUEUED_PER_WORKER = 8
"""Results are taken in order, so there must be work to go on with while one task runs long."""


@dataclass(frozen=True)
class Workers:
    """`heartbeat` is called often while the work goes on."""

    states: States
    pool: Pool
    heartbeat: Callable[[], None]

    def map(
        self, task: Callable[..., list[T]], items: Items, pairs: int, *arguments: object
    ) -> Iterator[T]:
        """Yield the results of `task(states, some items, *arguments)`, in the items' order.

        `pairs` says how much work the items are in all.
        """
        one_each = min(pairs // _PAIRS_WORTH_SENDING, self.pool.size)
        shares = max(one_each, pairs // _PAIRS_PER_TASK)
        shares = min(shares, len(items), _TASKS_PER_WORKER * self.pool.size)
        if shares == 0:
            yield from task(self.states, items, *arguments)
            return
        states, is_remote = self.states, isinstance(self.pool, Cluster)
        context = (states.game, states.memory) if is_remote else states
        queued: deque[Future[list[T]]] = deque()
        try:
            for start, end in pairwise(len(items) * n // shares for n in range(shares + 1)):
                queued.append(self.pool.submit(_run, task, context, items[start:end], *arguments))
                while queued and (
                    queued[0].done() or len(queued) > _QUEUED_PER_WORKER * self.pool.size
                ):
                    yield from self._result(queued.popleft())
            while queued:
                yield from self._result(queued.popleft())
        except GeneratorExit:  # The caller wants no more results.
            for future in queued:
                future.cancel()
            raise

    def _result(self, future: Future[T]) -> T:
        self.heartbeat()
        while wait([future], POLL_SECONDS).not_done:
            self.heartbeat()
        return self.pool.result(future)


def _run(task: Callable[..., T], context: States | tuple[Game, int], *arguments: object) -> T:
    """A worker in another process is given the game, and sets up its own states."""
    states = context if isinstance(context, States) else worker_state(States, *context)
    return task(states, *arguments)
