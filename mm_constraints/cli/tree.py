"""`mm tree`: draw a strategy."""

from typing import Any

import click

from mm_constraints.cli.options import (
    goal_flag,
    honest_hits_flag,
    json_flag,
    lies_flag,
    read_game,
    rule_flags,
    time_limit_flag,
)
from mm_constraints.cli.output import Exit, long_work, show_json, warn
from mm_constraints.cli.strategy_options import (
    first_flag,
    lie_flag,
    lie_round_flag,
    max_guesses_flag,
    null_answer,
    strategy_flag,
)
from mm_constraints.game.game import Game
from mm_constraints.game.rule_options import RuleOptions
from mm_constraints.support.deadline import Deadline, enforced
from mm_constraints.support.errors import InputError
from mm_constraints.support.phrases import printable


@click.command()
@click.argument("file", required=False, metavar="[PROOF.json | TREE.txt | WORDLE.tree]")
@strategy_flag(None, "knuth, or volume with --lies")
@first_flag
@max_guesses_flag
@click.option("--from", "after", metavar="HISTORY", help="Draw only what follows these rows.")
@click.option(
    "--secret", metavar="CODE", help="Draw its path: alone, or highlighted with --depth or --whole."
)
@lie_flag
@lie_round_flag
@click.option("--depth", type=click.IntRange(min=0), metavar="N", help="Draw N replies deep.")
@click.option("--whole", is_flag=True, help="Draw every node.")
@click.option(
    "-o",
    "--output",
    "paths",
    multiple=True,
    metavar="FILE",
    help="Write svg, png, pdf, tex (TikZ), html, dot, graphml, mmd, json, txt or tree. "
    "May be repeated.",
)
@click.option("--no-title", is_flag=True, help="Leave a picture's title and summary out.")
@click.option("--no-legend", is_flag=True, help="Leave a picture's legend out.")
@click.option("--gray", "--grey", is_flag=True, help="Draw a picture in gray.")
@rule_flags
@lies_flag
@goal_flag
@honest_hits_flag
@time_limit_flag
@json_flag
def command(
    file: str | None,
    after: str | None,
    depth: int | None,
    whole: bool,
    paths: tuple[str, ...],
    no_title: bool,
    no_legend: bool,
    gray: bool,
    rule_options: RuleOptions,
    lies: int | None,
    goal: str | None,
    honest_hits: bool,
    as_json: bool,
    **passed_on: Any,
) -> Exit:
    """Draw a strategy as a picture, a web page or a graph file.

    The strategy is built by name, or read and checked: from a proof, from Knuth's notation, or from
    a Wordle tree with one path a line. With no view asked for, a large tree is cut to a size that
    can be read. With no -o, it is printed.

    \b
    Examples:
      mm tree --depth 2 -o knuth.svg
      mm tree --lies 1 -o play.html
      mm tree proof.json --secret 3632 -o path.pdf
      mm tree --pegs 2 --no-title --gray -o figure.tex
    """
    from mm_constraints.trees import outputs
    from mm_constraints.trees.sources import require_unchanged
    from mm_constraints.trees.tree import tree

    files = outputs.Outputs(paths, title=not no_title, legend=not no_legend, gray=gray)
    for warning in files.idle_options(depth):
        warn(warning)
    if file == after == "-":
        raise InputError("the strategy and the history cannot both come from standard input")
    source: Game | str
    if file is None:
        source = read_game(rule_options, lies, goal, after, honest_hits)
        files.require_game(source)
    else:
        source = file
        passed_on |= {"after": after, **rule_options}
    shows_view = files.show_view or not (paths or as_json)
    is_asked = whole or depth is not None
    if not shows_view and not (whole and depth is not None):  # `tree` refuses the two together.
        depth, whole = 0, False
    deadline = Deadline(passed_on["time_limit"])
    with null_answer(as_json, *outputs.JSON_FIGURES):
        with long_work() as progress:
            view = tree(source, depth=depth, whole=whole, progress=progress, **passed_on)
        require_unchanged(view.game, lies, goal, honest_hits)
        with enforced(deadline):
            files.write(view)
    notes = outputs.cut_notes(view) if shows_view and not is_asked else []
    if as_json:
        show_json(outputs.tree_to_json(view))
        for note in notes:
            warn(note)
    else:
        click.echo(printable(outputs.tree_text(view, files, notes)))
    return Exit.YES
