"""`mm verify`: check proof files."""

from typing import Any

import click

from mm_constraints.cli.options import (
    checkpoint_flag,
    honest_hits_flag,
    jobs_flag,
    json_flag,
    rule_flags,
    scheduler_flag,
    time_limit_flag,
)
from mm_constraints.cli.output import Exit, exit_for, long_work, show_json, warn
from mm_constraints.game.rule_options import RuleOptions
from mm_constraints.support.deadline import Deadline
from mm_constraints.support.errors import InputError
from mm_constraints.support.files import display_name
from mm_constraints.support.phrases import printable

_WORST_FIRST = (Exit.BAD_INPUT, Exit.NO, Exit.UNDECIDED, Exit.YES)


@click.command()
@click.argument("files", metavar="PROOF.json...", nargs=-1, required=True)
@time_limit_flag
@jobs_flag
@click.option(
    "--memory",
    type=int,
    metavar="MIB",
    help="The most memory for tables of replies.  [default: 2048]",
)
@checkpoint_flag
@scheduler_flag
@json_flag
@rule_flags
@honest_hits_flag
def command(
    files: tuple[str, ...],
    as_json: bool,
    time_limit: float | None,
    rule_options: RuleOptions,
    **options: Any,
) -> Exit:
    """Check proof files, independently of the search that made them.

    For the upper bound, the file's strategy is played against every secret and every pattern of
    lies. For the lower bound, its refutation must have a reply to every guess.

    A strategy in Knuth's notation, or a Wordle tree with one path a line, can be checked too. Those
    files do not state their rules, so give the rule flags if the rules are inferred wrongly. A
    proof file states its own rules, and is refused if a flag contradicts them. A rule that you do
    not give is not compared.

    Several files share the time limit, and the exit status is 0 only if all are valid.

    \b
    Example:
      mm prove --lies 1 -o proof.json.gz
      mm verify proof.json.gz
    """
    from mm_constraints.verifying import verify

    are_several, deadline, exits = len(files) > 1, Deadline(time_limit), []
    if are_several and options["checkpoint"] is not None:
        raise InputError("a checkpoint is for one proof: give one file, or no --checkpoint")
    for file in files:
        try:
            with long_work() as progress:
                seconds = deadline.remaining
                verdict = verify(
                    file, time_limit=seconds, progress=progress, **options, **rule_options
                )
        except InputError as error:
            if not are_several:
                raise
            warn(f"mm: {error}")
            exits.append(Exit.BAD_INPUT)
        else:
            name = display_name(file)
            if as_json:
                show_json(({"file": name} if are_several else {}) | verdict.to_json())
            else:
                click.echo(printable(f"{name}: {verdict}" if are_several else str(verdict)))
            exits.append(exit_for(verdict.valid))
        if click.get_current_context().meta.get("interrupted"):
            break
    return min(exits, key=_WORST_FIRST.index)
