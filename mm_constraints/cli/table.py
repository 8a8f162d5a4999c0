"""`mm table`: prove and verify a range of games."""

import re
from pathlib import Path
from typing import Any

import click

from mm_constraints.cli.options import (
    goal_flag,
    honest_hits_flag,
    jobs_flag,
    json_flag,
    lies_flag,
    memory_flag,
    peg_rule_flags,
    scheduler_flag,
)
from mm_constraints.cli.output import Exit, long_work, show_json, warn
from mm_constraints.game.rule_options import RuleOptions
from mm_constraints.support.errors import quoted
from mm_constraints.support.files import require_writable
from mm_constraints.support.folders import require_apart

_SPAN = re.compile(r"\s*(\d{1,3})\s*(?:(?:-|\N{EN DASH}|\.\.)\s*(\d{1,3})\s*)?")


def _numbers(text: str) -> list[int]:
    """Read numbers and runs of them, such as 2-4,6."""
    numbers: list[int] = []
    for part in text.split(","):
        span = _SPAN.fullmatch(part)
        if not span or not (run := range(int(span[1]), int(span[2] or span[1]) + 1)):
            raise click.BadParameter(f"{quoted(text)} is not a range such as 3, 2-5 or 0,1")
        numbers += run
    return numbers


@click.command()
@peg_rule_flags
@lies_flag
@honest_hits_flag
@goal_flag
@click.option(
    "-o",
    "--output",
    "outputs",
    metavar="FILE",
    multiple=True,
    help="Write the table as .csv, .md or .tex. May be repeated.",
)
@click.option(
    "--time-limit",
    type=float,
    metavar="SECONDS",
    help="Time for the search on each cell.  [default: 60]",
)
@click.option(
    "--check-limit",
    type=float,
    metavar="SECONDS",
    help="Time for checking each proof.  [default: as --time-limit]",
)
@jobs_flag
@memory_flag
@click.option(
    "--checkpoint",
    metavar="DIR",
    help="Keep the proofs in this folder, and resume from it.  "
    "[default: NAME.proofs for -o NAME.tex]",
)
@scheduler_flag
@json_flag
def command(
    rule_options: RuleOptions, outputs: tuple[str, ...], as_json: bool, **options: Any
) -> Exit:
    """Prove and verify a range of games, and tabulate them.

    --pegs, --colors and --lies each take a range, such as 2-4 or 0,1. Each cell of the table is a
    game's worst case: the fewest guesses that always win. If time runs out, a cell shows the range
    that is proven, and a star marks a bound that was found but not checked. Run the command again
    to continue with those cells.

    \b
    Examples:
      mm table --pegs 2-4 --colors 2-6 --lies 0,1 -o bounds.tex -o bounds.csv
      mm table --pegs 3 --colors 4-8 --no-repeats --time-limit 600 --checkpoint proofs
    """
    from mm_constraints.tables import table, writers
    from mm_constraints.tables.result import is_settled

    given = {name: value for name, value in options.items() if value is not None}
    for output in outputs:
        writers.writer_for(output)
        given.setdefault("checkpoint", Path(output).with_suffix(".proofs"))
        # No file of the checkpoint ends in .csv, .md or .tex, so only the folder can clash.
        require_apart(output, given["checkpoint"], own_files=())
        require_writable(output)
    with long_work() as progress:
        result = table(progress=progress, **{**rule_options, **given})
        for output in outputs:
            writers.write_table(result, output)
    if as_json:
        show_json(writers.table_to_json(result))
    else:
        click.echo(writers.markdown(result, writers.PLAIN), nl=False)
    for remark in writers.remarks(result, given.get("checkpoint")):
        warn(remark)
    return Exit.YES if is_settled(result) else Exit.UNDECIDED


for _flag in command.params:
    if _flag.name in ("pegs", "colors", "lies"):  # Here these shared flags take ranges.
        _flag.type, _flag.metavar = click.types.FuncParamType(_numbers), "RANGE"
