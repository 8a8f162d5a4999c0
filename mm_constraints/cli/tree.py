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
@click.option(
    "--from", "after", metavar="HISTORY", help="Draw only what follows the rows in this file."
)
@click.option(
    "--secret",
    metavar="CODE",
    help="Draw the game against this secret. With --depth or --whole, highlight it in the tree.",
)
@lie_flag
@lie_round_flag
@click.option(
    "--depth", type=click.IntRange(min=0), metavar="N", help="Draw the tree down to N replies."
)
@click.option("--whole", is_flag=True, help="Draw every node.")
@click.option(
    "-o",
    "--output",
    "paths",
    multiple=True,
    metavar="FILE",
    help="Write this file. Its extension chooses the format: svg, png, pdf, tex (TikZ), html, dot, "
    "graphml, mmd (Mermaid), json, txt (Knuth's notation) or tree. May be repeated.",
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

    The strategy is the one that --strategy names, or else it is read from a file and checked. The
    file may be a proof from mm prove, a tree in Knuth's notation, or a Wordle tree with one path a
    line.

    A large tree is cut to a size that can be read, unless you give --depth, --whole or --secret.
    Without -o, the tree is printed as text.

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
    for warning in files.unused_options(depth):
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
    has_chosen_depth = whole or depth is not None
    is_contradictory = whole and depth is not None  # Passed on, for `tree` to refuse.
    if not (shows_view or is_contradictory):
        depth, whole = 0, False  # Nothing shows the view, so save the work of unfolding it.
    deadline = Deadline(passed_on["time_limit"])
    with null_answer(as_json, *outputs.JSON_FIGURES):
        with long_work() as progress:
            view = tree(source, depth=depth, whole=whole, progress=progress, **passed_on)
        require_unchanged(view.game, lies, goal, honest_hits)
        with enforced(deadline):
            files.write(view)
    notes = outputs.cut_notes(view) if shows_view and not has_chosen_depth else []
    if as_json:
        show_json(outputs.tree_to_json(view))
        for note in notes:
            warn(note)
    else:
        click.echo(printable(outputs.tree_text(view, files, notes)))
    return Exit.YES
