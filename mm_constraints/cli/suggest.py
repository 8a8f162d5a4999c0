"""`mm suggest`: the next guess for a history."""

import click

from mm_constraints.cli import options
from mm_constraints.cli.output import Exit, long_work, show_json
from mm_constraints.cli.strategy_options import null_answer, strategy_flag
from mm_constraints.game.rule_options import RuleOptions
from mm_constraints.strategies.suggest import DEFAULT_SECONDS, suggest, usual_strategy
from mm_constraints.support.phrases import printable


@click.command("suggest")
@click.argument("path", metavar="HISTORY")
@strategy_flag(None, "optimal-average for words with no lies, or else optimal-worst")
@options.rule_flags
@options.lies_flag
@options.honest_hits_flag
@options.goal_flag
@click.option(
    "--time-limit",
    type=float,
    metavar="SECONDS",
    help=f"The most time to spend on searching.  [default: up to {DEFAULT_SECONDS:g}]",
)
@options.json_flag
def command(
    path: str,
    strategy: str | None,
    rule_options: RuleOptions,
    lies: int | None,
    honest_hits: bool,
    goal: str | None,
    time_limit: float | None,
    as_json: bool,
) -> Exit:
    """Suggest the next guess, and say how soon it is sure to win.

    HISTORY is a file of the guesses and replies so far, as for 'mm check'.

    If no code fits them within the lie budget, the exit status is 1. It is 3 instead if a code
    would fit under other rules than those that were assumed, such as with more colors.

    \b
    Example:
      mm suggest game.txt --lies 1
    """
    from mm_constraints.strategies.advice.report import suggestion_lines, suggestion_to_json

    history = options.read_rows(path, lies, rule_options, honest_hits)
    strategy = strategy or usual_strategy(history)
    with null_answer(as_json, "guess", "count", "guaranteed"), long_work() as progress:
        result = suggest(
            history,
            strategy=strategy,
            goal=goal,
            time_limit=time_limit,
            progress=progress,
        )
    if as_json:
        show_json(suggestion_to_json(result) | {"assumed": history.assumed})
    else:
        click.echo(printable("\n".join(suggestion_lines(result, strategy))))
    if result.guess is not None:
        return Exit.YES
    return Exit.UNDECIDED if result.verdict and result.verdict.doubt else Exit.NO
