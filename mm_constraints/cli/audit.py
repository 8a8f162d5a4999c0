"""`mm audit`"""

from collections.abc import Iterable

import click

from mm_constraints.cli.history_options import pattern_flag
from mm_constraints.cli.options import (
    honest_hits_flag,
    json_flag,
    peg_rule_flags,
    seed_flag,
    time_limit_flag,
)
from mm_constraints.cli.output import Exit, long_work, show_json, warn
from mm_constraints.game.rule_options import RuleOptions
from mm_constraints.game.rules import Rules
from mm_constraints.game.stored.json_form import Json
from mm_constraints.support.errors import InputError
from mm_constraints.support.phrases import printable


@click.command("audit")
@click.argument("path", metavar="[LOG]", required=False)
@click.option(
    "--run",
    metavar="COMMAND",
    help="Test a program that reads lines of SECRET GUESS and prints a reply to each.",
)
@click.option(
    "--function",
    metavar="MODULE:NAME",
    help="Test a Python function that takes a secret and a guess. MODULE may be a .py file.",
)
@click.option("--vectors", is_flag=True, help="Print test cases for your own test suite.")
@click.option(
    "--max-pairs",
    type=int,
    metavar="N",
    help="Test this many pairs of a secret and a guess.  [default: all, up to 6 million]",
)
@pattern_flag
@seed_flag
@time_limit_flag
@peg_rule_flags
@honest_hits_flag
@json_flag
def command(
    path: str | None,
    run: str | None,
    function: str | None,
    vectors: bool,
    max_pairs: int | None,
    pattern: str | None,
    seed: int | None,
    time_limit: float | None,
    rule_options: RuleOptions,
    honest_hits: bool,
    as_json: bool,
) -> Exit:
    """Find the wrong replies of a program that scores guesses, and the fault behind them.

    --run and --function test the scorer itself, on every pair of a secret and a guess. In a large
    game they test every symbol in every position, every pattern of repeats, and a random sample.

    If you cannot run the scorer, give a LOG: a file with a secret, a guess and the scorer's reply
    on each line, or - for standard input. A game's history will do if it has a line such as
    'secret: 1234'. If you do not know the secret, use mm check.

    The exit status is 1 if a reply is wrong, and 3 if --time-limit ends the test before one is
    found.

    \b
    Examples:
      mm audit --run ./scorer
      mm audit --function game.py:score --preset wordle
      printf '1234 1123 1 3\\n1234 1243 2 2\\n' | mm audit -
      mm audit --vectors > vectors.tsv
    """
    from mm_constraints.auditing import audit, audit_vectors, json_form, text
    from mm_constraints.auditing.scorers import program
    from mm_constraints.auditing.scorers.run import AuditRun

    if [path is not None, run is not None, function is not None, vectors].count(True) != 1:
        raise InputError("give either a LOG to audit, --run, --function or --vectors")
    if (vectors or path is not None) and (max_pairs, seed, time_limit) != (None, None, None):
        raise InputError("--max-pairs, --seed and --time-limit apply only to --run and --function")
    if pattern is not None and path is None:
        raise InputError("--pattern applies only to a LOG")
    if vectors:
        tests = audit_vectors(Rules.of(**rule_options))
        if as_json:
            show_json(json_form.vectors_to_json(tests))
        else:
            click.echo(text.vectors_table(tests), nl=False)
            for warning in text.vectors_warnings(tests):
                warn(warning)
        return Exit.YES
    if path is not None:
        log = audit(path, pattern=pattern, honest_hits=honest_hits, **rule_options)
        _show(json_form.log_to_json(log), text.log_findings(log), as_json)
        return Exit.NO if log.wrong else Exit.YES
    scorer = program.of_command(run or "") if function is None else program.of_function(function)
    with long_work() as progress:
        rules = Rules.of(**rule_options)
        result = program.ask(scorer, AuditRun(rules, max_pairs, seed or 0, time_limit, progress))
    _show(json_form.scorer_to_json(result), text.scorer_findings(result), as_json)
    return Exit.YES if result else Exit.NO if result.wrong else Exit.UNDECIDED


def _show(data: Json, lines: Iterable[str], as_json: bool) -> None:
    if as_json:
        show_json(data)
    else:
        click.echo(printable("\n".join(lines)))
