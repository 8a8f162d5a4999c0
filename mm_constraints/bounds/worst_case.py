"""Set the worst-case search up within its limits, and run it until it ends or time runs out."""

import time
from contextlib import ExitStack, suppress
from dataclasses import replace

from mm_constraints.arrays.gpu.card import load_cupy
from mm_constraints.arrays.gpu.endgames import require_fit
from mm_constraints.arrays.space import require_listable
from mm_constraints.bounds.checkpoint import checkpoint
from mm_constraints.bounds.memory import share_out
from mm_constraints.bounds.narrowing import Narrowing
from mm_constraints.bounds.proof import Proof
from mm_constraints.bounds.search import Search
from mm_constraints.bounds.states import States
from mm_constraints.bounds.table import Table
from mm_constraints.bounds.workers import Workers
from mm_constraints.game.game import Game, final_guesses
from mm_constraints.game.rules import Code
from mm_constraints.game.strategy import Found, Strategy
from mm_constraints.runtime.compiler import announce_compilation
from mm_constraints.runtime.deadline import Deadline
from mm_constraints.runtime.errors import BreakdownError, OutOfTimeError, require_count
from mm_constraints.runtime.pool import open_pool
from mm_constraints.runtime.progress import Progress
from mm_constraints.runtime.resources import Device, Resources

MAX_LIES = 50

_REPORT_SECONDS = 0.5
DEEP_PAIRS_ON_A_GPU = 2**25
"""In a larger game, a task with four questions is too long for one warp."""


def solve(
    game: Game,
    deadline: Deadline,
    progress: Progress,
    *,
    first: Code | None = None,
    resources: Resources,
) -> Proof:
    """Return the worst case or an interval around it. `first` fixes the opening guess."""
    require_listable(game.rules)
    require_count("lies", game.lies, 0, MAX_LIES)
    jobs, shares = resources.cores, share_out(game.rules, resources)
    is_on_gpu = resources.device is Device.GPU
    has_own_gpu = is_on_gpu and resources.scheduler is None
    if is_on_gpu:
        require_fit(game)
    if has_own_gpu:
        load_cupy()  # Refuses a machine without one, before any work.
    with suppress(OutOfTimeError), announce_compilation(progress), ExitStack() as stack:
        states = States(game, deadline)
        if game.was_hit:
            secret = states.space.code(states.start.codes[0])
            return Proof(game, 0, 0, Strategy(game, (Found(secret),)), {})
        opening = None if first is None else states.space.number(first)
        if has_own_gpu:
            progress("Setting up the GPU.")
            states.open_gpu()
        table = Table(shares.findings)
        save = stack.enter_context(checkpoint(resources.checkpoint, game, table, deadline))
        threads = jobs + 1 if has_own_gpu else jobs  # One sleeps while the GPU works.
        pool = stack.enter_context(open_pool(threads, resources.scheduler))
        stack.callback(states.stop)
        reported = time.monotonic()

        def heartbeat() -> None:
            nonlocal reported
            save()
            if time.monotonic() - reported >= _REPORT_SECONDS:
                reported = time.monotonic()
                progress(str(narrowing))

        workers = Workers(states, pool, heartbeat, resources.device)
        search = Search(table, workers, DEEP_PAIRS_ON_A_GPU if is_on_gpu else shares.pairs)
        narrowing = Narrowing(search, opening, shares.proof)
        try:
            with suppress(OutOfTimeError):
                deadline.run(narrowing.run, states.stop)
            save()
        except BreakdownError as error:
            return replace(narrowing.proof, remark=str(error))
        return narrowing.proof
    return Proof(game, 0 if game.hints else final_guesses(game), None, None, {})
