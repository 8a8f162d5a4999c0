"""The atlas: certified worst cases by pegs, colors, lies and goal.

    python -m experiments.atlas                            settle open cells by results/proofs
    python -m experiments.atlas --blanks                   that, and the blanks within reach
    python -m experiments.atlas 4x4/2 --time-limit 3600    one cell

Each cell is worked on as `mm table` does it, in build/atlas, and its row is saved at once. A run
can stop anywhere, and the next goes on from there. No row gives way to a wider interval.
"""

import argparse
import shutil
import sys
from pathlib import Path

from experiments.atlas_page import write_atlas
from experiments.atlas_table import BUDGETS, Cell, read_rows, save_row, table_cell
from experiments.report import RESULTS, Row
from experiments.timing import processor
from mm_constraints import Goal
from mm_constraints.support.deadline import interrupt_as_deadline
from mm_constraints.support.folders import locked_folder
from mm_constraints.support.resources import Resources
from mm_constraints.tables.cell import CellLimits, CellWork
from mm_constraints.tables.result import TableCell, is_as_good, is_closed
from mm_constraints.tables.table import rough_cost

WORK = RESULTS.parent / "build" / "atlas"

REACH_SECONDS = 300
"""A blank is filled if its search takes less than this."""

BOARDS = [(pegs, colors, True) for pegs in range(2, 6) for colors in range(2, 9)]
BOARDS += [(6, 2, True), (4, 10, False)]
CELLS = [Cell(*board, lies, goal) for board in BOARDS for lies in BUDGETS for goal in Goal]


def committed_proof(cell: Cell) -> Path:
    return RESULTS / "proofs" / f"{cell.name.replace('/', '-')}.json.gz"


def known(cell: Cell) -> TableCell:
    rows = read_rows()
    return table_cell(cell, rows[cell]) if cell in rows else TableCell(cell.game)


def is_settled(cell: Cell) -> bool:
    return is_closed(found := known(cell)) and found.verified


def is_out_of_reach(cell: Cell) -> bool:
    """Say whether a game with no more pegs, colors or lies is open, or took too long to close."""

    def is_within(other: Cell) -> bool:
        is_alike = (other.repeats, other.goal) == (cell.repeats, cell.goal) and other != cell
        sizes = (other.pegs, cell.pegs), (other.colors, cell.colors), (other.lies, cell.lies)
        return is_alike and all(theirs <= ours for theirs, ours in sizes)

    return any(
        row["lower"] != row["upper"] or float(row["search seconds"] or 0) > REACH_SECONDS
        for other, row in read_rows().items()
        if is_within(other)
    )


def work_on(cell: Cell, limits: CellLimits) -> Row | None:
    """Return a cell's new row, or None if the atlas already has a better one."""
    work = CellWork(cell.game, WORK, limits, lambda news: print(news, end="\r", file=sys.stderr))
    if committed_proof(cell).exists() and not is_settled(cell):
        shutil.copyfile(committed_proof(cell), work.proof)
    record = work.advance()
    new, old = record.cell, known(cell)
    is_no_news = is_as_good(old, new) and old.verified and not new.verified
    if is_no_news or not is_as_good(new, old):
        return None
    reason = new.remark or "stopped before the check was complete"
    return {
        "lower": new.lower,
        "upper": new.upper,
        "search seconds": round(record.search_seconds, 1) if record.search_seconds else None,
        "checker seconds": round(record.checker_seconds, 1),
        "processor": processor(),
        "proof bytes": work.proof.stat().st_size,
        "checker": "verified" if new.verified else f"uncertified: {reason}",
        "remark": new.remark,
    }


def chosen_cells(options: argparse.Namespace) -> list[Cell]:
    if options.cells:
        return [cell for cell in CELLS if cell.name in options.cells]
    rows = read_rows()
    return [
        cell
        for cell in CELLS
        if (options.all if cell in rows else options.blanks)
        or (committed_proof(cell).exists() and not is_settled(cell))
    ]


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("cells", nargs="*", help="such as 4x6/1, 4x6/1/identify or bulls-cows/0")
    parser.add_argument("--blanks", action="store_true", help="do the blanks within reach")
    parser.add_argument("--all", action="store_true", help="redo every cell that has one")
    parser.add_argument("--time-limit", type=float, default=REACH_SECONDS, help="for each search")
    parser.add_argument("--check-limit", type=float, default=1200, help="and for each check")
    parser.add_argument("--jobs", type=int)
    parser.add_argument("--memory", type=int, metavar="MIB")
    options = parser.parse_args(arguments)
    if unknown := set(options.cells) - {cell.name for cell in CELLS}:
        parser.error(f"there is no cell {min(unknown)}")
    limits = CellLimits(
        options.time_limit, options.check_limit, Resources(options.jobs, options.memory)
    )
    with locked_folder(WORK), interrupt_as_deadline() as interrupt:
        for cell in sorted(chosen_cells(options), key=lambda cell: rough_cost(cell.game)):
            if not options.cells and cell not in read_rows() and is_out_of_reach(cell):
                continue
            if row := work_on(cell, limits):
                print(
                    cell.name, *(f"{k}: {value}" for k, value in row.items() if value), flush=True
                )
                save_row(cell, row)
            if interrupt.is_set():
                break
    write_atlas()


if __name__ == "__main__":
    main()
