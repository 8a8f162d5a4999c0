"""Test and time the search on a real GPU, then try the open cells: python -m experiments.gpu

Writes results/gpu.csv and results/gpu_cells.csv. Run it from a clone, on a quiet machine.
"""

import subprocess
import sys
import time
from pathlib import Path

import click

from experiments.report import Row, write_csv
from experiments.timing import describe_machine
from mm_constraints import Game, InputError, Rules, table
from mm_constraints.arrays.gpu.card import load_cupy
from mm_constraints.bounds.endgames import EVERY_GUESS
from mm_constraints.bounds.memory import share_out
from mm_constraints.bounds.search import Search
from mm_constraints.bounds.states import States
from mm_constraints.bounds.table import Lost, Table
from mm_constraints.bounds.workers import Workers
from mm_constraints.bounds.worst_case import DEEP_PAIRS_ON_A_GPU
from mm_constraints.runtime.deadline import Deadline
from mm_constraints.runtime.pool import open_pool
from mm_constraints.runtime.resources import Device, Resources

MEMORY = 16_000
TESTS = "tests/arrays/test_backends.py tests/arrays/test_gpu.py tests/bounds/test_on_gpu.py"

WARM_UP = Game(Rules.of(colors=4), 2), 7
COMPARED = Game(Rules.of(colors=7), 1), 7
TIMED = [(Game(Rules.of(), 2), 8), (Game(Rules.of(preset="super")), 6)]
"""Games, each with a number of guesses that does not suffice."""

OPEN_CELLS = [
    {"pegs": 4, "colors": 8, "lies": 1},
    {"pegs": 5, "colors": 4, "lies": 1},
    {"pegs": 5, "colors": 5, "lies": 1},
    {"pegs": 4, "colors": 7, "lies": 2},
    {"pegs": 4, "colors": 9},
    {"pegs": 4, "colors": 10},
    {"pegs": 5, "colors": 9},
    {"preset": "bulls-cows", "lies": 1},
]


def refute(game: Game, guesses: int, device: Device) -> Row:
    """Time the full search alone, on one core or on the GPU and all the cores."""
    jobs = Resources().cores + 1 if device is Device.GPU else 1
    shares, started = share_out(game.rules, Resources(jobs, MEMORY)), time.perf_counter()
    states = States(game, Deadline())
    with open_pool(jobs, None) as pool:
        pairs = DEEP_PAIRS_ON_A_GPU if device is Device.GPU else shares.pairs
        search = Search(Table(shares.findings), Workers(states, pool, lambda: None, device), pairs)
        try:
            finding = search.decide(states.standard(states.start)[0], guesses - 1, EVERY_GUESS)
        finally:
            states.stop()
    if not isinstance(finding, Lost):
        raise click.ClickException(f"the {device} did not refute {guesses} guesses for {game}")
    row = {"game": str(game), "guesses refuted": guesses, "device": device.value}
    row["seconds"] = round(time.perf_counter() - started, 2)
    print(*row.values(), sep=", ")
    return row


def time_refutations(card: str) -> None:
    for device in Device:  # Compiles the kernels.
        refute(*WARM_UP, device)
    rows = [refute(*case, Device.GPU) for case in TIMED]
    on_gpu, on_one_core = refute(*COMPARED, Device.GPU), refute(*COMPARED, Device.CPU)
    print(f"{card}: {on_one_core['seconds'] / max(on_gpu['seconds'], 0.01):.0f} times one core")
    hardware = {"card": card, "host": describe_machine(is_pinned=False)}
    write_csv("gpu.csv", [{**row, **hardware} for row in [*rows, on_gpu, on_one_core]])


def try_open_cells(card: str, seconds: float, folder: Path) -> None:
    rows = []
    for rules in OPEN_CELLS:
        limits = {"time_limit": seconds, "memory": MEMORY, "checkpoint": folder}
        [cell] = table(**rules, **limits, device="gpu").cells
        facts = ("lower", "upper", "lower_verified", "upper_verified", "remark")
        rows.append({"game": str(cell.game), **{f: getattr(cell, f) for f in facts}, "card": card})
        print(*rows[-1].values(), sep=", ")
        write_csv("gpu_cells.csv", rows)


@click.command(help=__doc__)
@click.option("--seconds", default=600.0, help="For the search on each open cell, and its check.")
@click.option("--proofs", default="gpu.proofs", type=Path, help="Keep them there, and resume.")
def main(seconds: float, proofs: Path) -> None:
    try:
        card = load_cupy().cuda.runtime.getDeviceProperties(0)["name"].decode()
    except InputError as error:
        raise click.ClickException(str(error)) from None
    if subprocess.run([sys.executable, "-m", "pytest", "-k", "card", *TESTS.split()]).returncode:
        raise click.ClickException(f"the tests fail on {card}, so nothing was timed")
    time_refutations(card)
    try_open_cells(card, seconds, proofs)


if __name__ == "__main__":
    main()
