"""How long the open cells of the atlas would take to close, estimated from sampled endgames.

A probe walks from the start to an endgame by random guesses and heaviest replies, and settles it.
Its time, multiplied by the number of choices on the way, is an unbiased estimate of the time of the
whole refutation tree (Knuth, "Estimating the efficiency of backtrack programs", 1975). The table of
solved states saves some of that, so closed cells are estimated too, to show by how much.

This script needs the inside of the search, so it goes past the public API.
"""

import random
import statistics
import sys
import time

from experiments.atlas_page import write_atlas
from experiments.atlas_table import ESTIMATES, Cell, read_rows
from experiments.report import Row, write_csv
from mm_constraints import Goal
from mm_constraints.game.game import final_guesses
from mm_constraints.proving.endgames import EVERY_GUESS, endgame_depth, settle
from mm_constraints.proving.findings import Won
from mm_constraints.proving.states import Branch, States

SECONDS_PER_CELL = 8
FEWEST_PROBES = 5
CALIBRATION = ("3x6/2", "4x6/2", "4x7/1", "5x6/1")
ENDGAME_BYTES = 2**28


def probe(states: States, questions: int, chance: random.Random) -> tuple[float, float, bool]:
    """Return one estimate each of the endgames and their seconds, and whether this one was won."""
    state, choices = states.start, 1.0
    depth = endgame_depth(states, EVERY_GUESS)
    for left in range(questions, depth, -1):
        guesses = states.hopeful_guesses(state, left)
        if not len(guesses):
            return 0, 0, False
        choices *= len(guesses)
        guess = int(chance.choice(guesses))
        reply = states.children(state, guess, left)[0].reply
        state = states.standard_child(Branch(state, guess, reply)).state
    started = time.process_time()
    [(finding, _)] = settle(states, [state], depth, EVERY_GUESS)
    return choices, choices * (time.process_time() - started), isinstance(finding, Won)


def estimate(cell: Cell, guesses: int) -> Row:
    states, chance = States(cell.game, ENDGAME_BYTES), random.Random(0)
    questions = guesses - final_guesses(cell.game)
    probes: list[tuple[float, float, bool]] = []
    end = time.process_time() + SECONDS_PER_CELL
    while time.process_time() < end or len(probes) < FEWEST_PROBES:
        probes.append(probe(states, questions, chance))
    endgames, seconds, won = zip(*probes, strict=True)
    return {
        "cell": cell.name,
        "guesses to refute": guesses,
        "probes": len(probes),
        "probes won": sum(won),
        "endgames": f"{statistics.mean(endgames):.1e}",
        "core-hours": f"{statistics.mean(seconds) / 3600:.2g}",
        "standard error": f"{statistics.stdev(seconds) / len(probes) ** 0.5 / 3600:.1g}",
    }


def is_next_to_close(cell: Cell, row: Row) -> bool:
    """Say whether one refutation would close the cell, and probes can tell its cost.

    For the goal `identify` their estimates are far from the times of closed cells.
    """
    return cell.goal is Goal.GUESS and row["upper"] == str(int(row["lower"]) + 1)


def main() -> None:
    rows = []
    for cell, row in read_rows().items():
        if is_next_to_close(cell, row) or cell.name in CALIBRATION:
            rows.append(estimate(cell, int(row["upper"]) - 1))
            print(*rows[-1].values(), file=sys.stderr)
    write_csv(ESTIMATES, rows)
    write_atlas()


if __name__ == "__main__":
    main()
