"""`mm openers`: rank first guesses by their least total."""

from typing import Any

import click

from mm_constraints.cli.options import (
    checkpoint_flag,
    goal_flag,
    jobs_flag,
    json_flag,
    memory_flag,
    read_game,
    rule_flags,
    scheduler_flag,
    time_limit_flag,
)
from mm_constraints.cli.output import Exit, long_work, show_json
from mm_constraints.game.rule_options import RuleOptions
from mm_constraints.openings import openers
from mm_constraints.openings.ranking import ranking_lines
from mm_constraints.openings.run import DEFAULT_TOP
from mm_constraints.reading.word_lists import read_words
from mm_constraints.support.phrases import printable


@click.command()
@rule_flags
@goal_flag
@click.option("--from", "after", metavar="HISTORY", help="Rank the next guess after these rows.")
@click.option(
    "--top",
    type=int,
    default=DEFAULT_TOP,
    show_default=True,
    metavar="N",
    help="How many guesses to list.",
)
@click.option("--among", metavar="FILE", help="Rank only the guesses in this list.")
@click.option(
    "--max-guesses",
    type=int,
    metavar="N",
    help="Allow only strategies that always win within N guesses.",
)
@time_limit_flag
@jobs_flag
@memory_flag
@checkpoint_flag
@scheduler_flag
@json_flag
def command(
    rule_options: RuleOptions,
    goal: str | None,
    after: str | None,
    among: str | None,
    as_json: bool,
    **options: Any,
) -> Exit:
    """Find the first guesses that win soonest on average.

    Imagine playing one game for each possible secret, opening them all with the same guess and
    playing perfectly after it. The guess's total is the number of guesses in all those games, and
    its mean is that total divided by the number of secrets. Good answers come within seconds, and
    the rest of the time goes on proving them. A time limit or Ctrl-C gives the best so far, and
    marks what is unproven.

    \b
    Examples:
      mm openers
      mm openers --preset wordle --hard --time-limit 10
      mm openers --preset wordle --from game.txt --top 3
    """
    game = read_game(rule_options, None, goal, after)
    guesses = None if among is None else read_words(among)
    with long_work(quiet_at_first=True) as progress:
        ranking = openers(game, among=guesses, progress=progress, **options)
    if as_json:
        show_json(ranking.to_json())
    else:
        click.echo(printable("\n".join(ranking_lines(ranking, among=among is not None))))
    if not ranking.proven:
        return Exit.UNDECIDED
    return Exit.YES if ranking.openers else Exit.NO
