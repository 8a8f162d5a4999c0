"""`mm encode`"""

import click

from mm_constraints.cli.history_options import history_input
from mm_constraints.cli.options import json_flag
from mm_constraints.cli.output import Exit, show_json, warn_of_assumptions
from mm_constraints.game.history import History
from mm_constraints.hint_model.dimacs import dimacs_to_json, encode
from mm_constraints.support.errors import InputError
from mm_constraints.support.files import require_writable, write_atomically
from mm_constraints.support.phrases import printable


@click.command("encode")
@history_input
@click.option(
    "-o", "--output", metavar="FILE.cnf", default="-", help="Write here, not to standard output."
)
@json_flag
def command(history: History, exactly: bool, output: str, as_json: bool) -> Exit:
    """Write a history as a SAT problem, in DIMACS CNF.

    HISTORY is a file with a guess and its reply on each line, or - for standard input, as for
    mm check. The formula has exactly one solution for each code that needs no more lies than
    --lies allows. Comments at the top say what its variables mean.

    \b
    Example:
      mm encode game.txt --lies 1 -o game.cnf
    """
    if as_json and output == "-":
        raise InputError("--json needs -o FILE: the formula cannot share standard output with it")
    require_writable(output)
    formula = encode(history, exactly=exactly)
    write_atomically(output, formula.text)
    warn_of_assumptions(history.assumed)
    if as_json:
        show_json(dimacs_to_json(formula, history, output))
    elif output != "-":
        click.echo(printable(f"Wrote {output}: {formula.size}."))
    return Exit.YES
