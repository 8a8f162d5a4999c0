"""`mm simulate`: play a strategy against a code-maker."""

from collections.abc import Iterator
from typing import Any

import click

from mm_constraints.cli import options
from mm_constraints.cli.output import Exit, long_work, show_json, warn
from mm_constraints.cli.strategy_options import (
    first_flag,
    lie_flag,
    lie_round_flag,
    max_guesses_flag,
    null_answer,
    strategy_flag,
)
from mm_constraints.game.game import may_lie
from mm_constraints.game.lies import must_lie
from mm_constraints.game.rule_options import RuleOptions
from mm_constraints.game.stored.json_form import Json
from mm_constraints.strategies import simulation_report as report
from mm_constraints.strategies.names import MakerName, StrategyName
from mm_constraints.strategies.simulate import lie_table, simulate
from mm_constraints.support.errors import InputError
from mm_constraints.support.phrases import printable


@click.command("simulate")
@strategy_flag("knuth")
@first_flag
@max_guesses_flag
@click.option("--from", "after", metavar="HISTORY", help="Start after the rows in this file.")
@click.option(
    "--maker",
    type=click.Choice([name.value for name in MakerName]),
    help="The code-maker.  [default: honest; fixed with --lie; random if every row is a lie]",
)
@lie_flag
@lie_round_flag
@click.option(
    "--lie-rate",
    type=float,
    metavar="P",
    help="The share of rows in which the random maker lies.  [default: a third]",
)
@click.option("--secret", metavar="CODE", help="Play this secret only, and show its rows.")
@click.option("--table", is_flag=True, help="Compare every --lie in every --lie-round.")
@options.rule_flags
@options.lies_flag
@options.honest_hits_flag
@options.goal_flag
@options.seed_flag
@options.time_limit_flag
@options.json_flag
def command(
    rule_options: RuleOptions,
    strategy: str,
    after: str | None,
    maker: str | None,
    lie: str | None,
    lie_round: int | None,
    lie_rate: float | None,
    secret: str | None,
    table: bool,
    lies: int | None,
    honest_hits: bool,
    goal: str | None,
    seed: int | None,
    as_json: bool,
    **shared: Any,
) -> Exit:
    """Play a strategy against every secret, with or without lies.

    Shows how many games took each number of guesses, with the mean and the worst case. The maker
    'fixed' tells the one lie that you give, 'random' lies at random, and 'adversary' tells
    whichever lies make each game longest.

    \b
    Examples:
      mm simulate --strategy knuth
      mm simulate --strategy consistency --lie 1,0 --lie-round 2 --secret 5433
      mm simulate --strategy volume --lies 1 --maker adversary
      mm simulate --preset fibble --strategy entropy --secret crane
    """
    game = options.read_game(rule_options, lies, goal, after, honest_hits)
    if lies == 0 and not may_lie(game) and (table or lie is not None):
        raise InputError(f"{'--table' if table else '--lie'} tells a lie, which --lies 0 forbids")
    if strategy == StrategyName.OPTIMAL_AVERAGE and (game.lies or table or lie is not None):
        cap = "" if shared["max_guesses"] is None else ", and keeps to --max-guesses,"
        warn(f"mm: {strategy} is optimal{cap} for honest games only")
    if table:
        given = {
            "--maker": maker,
            "--lie": lie,
            "--lie-round": lie_round,
            "--lie-rate": lie_rate,
            "--secret": secret,
            "--seed": seed if must_lie(game.rules.lie_model) else None,
        }
        if flags := [flag for flag, value in given.items() if value is not None]:
            raise InputError(f"--table plays every lie, row and secret: drop {flags[0]}")
        with null_answer(as_json, "honest", "cells"), long_work() as progress:
            cells = lie_table(game, strategy, progress=progress, **shared)
        _show(
            as_json,
            report.lie_table_to_json(strategy, cells),
            report.lie_table_lines(strategy, cells),
        )
        return Exit.YES
    if (lie is None) != (lie_round is None):
        raise InputError("--lie and --lie-round go together")
    with null_answer(as_json, *report.FIGURES), long_work() as progress:
        result = simulate(
            game,
            strategy,
            maker=maker,
            lie=lie,
            lie_round=lie_round,
            lie_rate=lie_rate,
            seed=seed or 0,
            secret=secret,
            progress=progress,
            **shared,
        )
    if result.maker is not MakerName.HONEST and not may_lie(result.game):
        warn(f"mm: the {result.maker} maker had no lie to tell: allow some with --lies")
    _show(
        as_json,
        report.simulation_to_json(strategy, result),
        report.simulation_lines(strategy, result, lie, lie_round),
    )
    return Exit.YES


def _show(as_json: bool, data: Json, lines: Iterator[str]) -> None:
    if as_json:
        show_json(data)
    else:
        click.echo(printable("\n".join(lines)))
