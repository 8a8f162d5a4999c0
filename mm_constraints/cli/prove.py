"""`mm prove`: find a game's worst case."""

from typing import Any, NamedTuple

import click

from mm_constraints.cli.options import (
    checkpoint_flag,
    goal_flag,
    honest_hits_flag,
    jobs_flag,
    json_flag,
    lies_flag,
    memory_flag,
    read_game,
    rule_flags,
    scheduler_flag,
    time_limit_flag,
)
from mm_constraints.cli.output import Exit, long_work, show_json, warn
from mm_constraints.game.game import Game, Goal
from mm_constraints.game.rule_options import RuleOptions
from mm_constraints.game.stored.json_form import Json, game_to_summary
from mm_constraints.proving import FailedProofError, prove, prove_static, wording
from mm_constraints.proving.checkpoint import OWN_FILES
from mm_constraints.proving.saving import save_proof
from mm_constraints.support.errors import InputError, NoCodeError
from mm_constraints.support.files import require_writable
from mm_constraints.support.folders import require_apart
from mm_constraints.support.phrases import printable


@click.command()
@rule_flags
@lies_flag
@honest_hits_flag
@goal_flag
@click.option(
    "--from", "after", metavar="HISTORY", help="Count the guesses needed after this file's rows."
)
@click.option("-o", "--output", metavar="PROOF.json", help="Write the proof. Add .gz to compress.")
@click.option(
    "--engine",
    type=click.Choice(["search", "sat"]),
    help="sat uses a SAT solver, and suits only small games.  [default: search]",
)
@click.option(
    "--drup",
    metavar="NAME",
    help="With --engine sat, write the lower bound's formula to NAME.cnf, and its proof to "
    "NAME.drup.",
)
@click.option(
    "--static",
    is_flag=True,
    help="Solve the game in which all guesses are made before any reply. Stops after 30 s by "
    "default.",
)
@click.option(
    "--no-verify",
    is_flag=True,
    help="Skip the check of the proof. The bounds are then labelled unchecked.",
)
@time_limit_flag
@jobs_flag
@memory_flag
@checkpoint_flag
@scheduler_flag
@json_flag
def command(
    rule_options: RuleOptions,
    lies: int | None,
    goal: str | None,
    after: str | None,
    honest_hits: bool,
    static: bool,
    no_verify: bool,
    as_json: bool,
    **options: Any,
) -> Exit:
    """Find the fewest guesses that always win, with a proof.

    The proof has two halves: a strategy that always wins in that many guesses, and replies with
    which the code-maker defeats any shorter one. Both are checked, as 'mm verify' would check them,
    before the answer is called exact. A time limit or Ctrl-C gives the bounds found so far, and
    says which are unchecked.

    \b
    Examples:
      mm prove --lies 1 -o proof.json.gz
      mm prove --preset bulls-cows --from game.txt
      mm prove --pegs 3 --colors 4 --static
    """
    given = {name: value for name, value in options.items() if value is not None}
    if static and goal == Goal.GUESS:
        raise InputError("--static counts no final guess, so its goal is identify")
    game = read_game(rule_options, lies, Goal.IDENTIFY if static else goal, after, honest_hits)
    if given.get("output") == "-" and as_json:
        raise InputError("--json and -o - cannot share standard output")
    try:
        result = _static(game, **given) if static else _adaptive(game, not no_verify, **given)
    except NoCodeError:
        if as_json:
            show_json(game_to_summary(game) | wording.no_bounds_to_json("impossible"))
        raise
    except FailedProofError as error:
        if as_json:
            show_json(game_to_summary(game) | wording.no_bounds_to_json("failed", str(error)))
        advice = " Try a new checkpoint folder." if "checkpoint" in given else ""
        warn(f"mm: undecided: a fault in the program: {error}.{advice}")
        return Exit.UNDECIDED
    if as_json:
        show_json(game_to_summary(game) | result.json)
    else:
        click.echo(printable("\n".join(result.lines)), err=given.get("output") == "-")
    return Exit.YES if result.is_finished else Exit.UNDECIDED


class _Result(NamedTuple):
    json: Json
    lines: list[str]
    is_finished: bool


def _adaptive(game: Game, verify: bool, output: str | None = None, **options: Any) -> _Result:
    if output is not None:
        if "checkpoint" in options:
            require_apart(output, options["checkpoint"], OWN_FILES)
        require_writable(output)
    with long_work(quiet_at_first=True) as progress:
        proof = prove(game, verify=verify, progress=progress, **options)
    lines = wording.proof_lines(proof)
    has_refutation = proof.refutation is not None and proof.refutation_lower is None
    is_checked = proof.upper_verified and (proof.lower_verified or not has_refutation)
    is_finished = proof.status == "optimal" and (is_checked or not verify)
    json = wording.proof_to_json(proof)
    if output is not None:
        with long_work():  # One more Ctrl-C must not lose the proof.
            saved = save_proof(proof, output, is_finished=is_finished and has_refutation)
        json["output"] = saved.path
        lines += [] if output == "-" else [wording.saved_line(saved, output)]
    return _Result(json, lines, is_finished)


def _static(
    game: Game, time_limit: float | None = None, jobs: int | None = None, **others: Any
) -> _Result:
    if others:
        raise InputError(f"--{min(others)} cannot be used with --static")
    with long_work() as progress:
        found = prove_static(game, time_limit=time_limit, progress=progress)
    lines = wording.static_lines(found)
    return _Result(wording.static_to_json(found), lines, found.status == "optimal")
