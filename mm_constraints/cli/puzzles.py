"""`mm puzzles`: rated puzzles as JSON Lines."""

import click

from mm_constraints.cli.options import honest_hits_flag, peg_rule_flags, seed_flag, time_limit_flag
from mm_constraints.cli.output import Exit, long_work, warn
from mm_constraints.cli.worksheet import DIFFICULTIES, false_clues_flag
from mm_constraints.game.rule_options import RuleOptions
from mm_constraints.game.rules import Rules
from mm_constraints.support.files import require_writable, write_atomically
from mm_constraints.support.phrases import counted


@click.command()
@click.option(
    "--count", type=int, default=100, metavar="N", help="How many puzzles.  [default: 100]"
)
@false_clues_flag
@click.option("--difficulty", type=DIFFICULTIES, help="Make only puzzles of this level.")
@click.option("-o", "--output", default="-", metavar="FILE", help="Write them to a file.")
@peg_rule_flags
@honest_hits_flag
@seed_flag
@time_limit_flag
@click.option("--json", is_flag=True, expose_value=False, help="No effect: it is always JSON.")
def command(
    count: int,
    lies: int | None,
    difficulty: str | None,
    output: str,
    rule_options: RuleOptions,
    honest_hits: bool,
    seed: int | None,
    time_limit: float | None,
) -> Exit:
    """Write puzzles for testing a program or a language model.

    Each is a line of JSON, with its clues, its one answer, its difficulty and its seed. For puzzles
    on paper, use mm worksheet.

    \b
    Example:
      mm puzzles --count 1000 --lies 1 --seed 7 -o puzzles.jsonl
    """
    from mm_constraints.classroom.puzzle_sets import puzzle_line, puzzles

    require_writable(output)
    with long_work(quiet_at_first=True) as progress:
        ready = puzzles(
            Rules.of(**rule_options),
            count,
            lies=lies or 0,
            difficulty=difficulty,
            honest_hits=honest_hits,
            seed=seed,
            time_limit=time_limit,
            progress=progress,
        )
    if len(ready) < count:
        warn(f"Stopped early: {len(ready):,} of {counted(count, 'puzzle')} ready.")
    if ready:
        write_atomically(output, "".join(map(puzzle_line, ready)))
        if output != "-":
            warn(f"Wrote {output}: {counted(len(ready), 'puzzle')} (seed {ready[0].seed}).")
    return Exit.YES if len(ready) == count else Exit.UNDECIDED
