"""`mm review`"""

from collections.abc import Mapping
from typing import Any

import click

from mm_constraints.cli.history_options import histories_input
from mm_constraints.cli.options import json_flag
from mm_constraints.cli.output import Exit, exit_for, long_work, show_json, warn
from mm_constraints.game.history import History
from mm_constraints.support.errors import InputError
from mm_constraints.support.files import require_writable


@click.command("review")
@histories_input
@click.option("--secret", metavar="CODE", help="The revealed secret.")
@click.option(
    "--max-guesses",
    type=int,
    metavar="N",
    help="How many guesses were allowed.  [default: 10; Wordle 6, Fibble 9, Jotto 20]",
)
@click.option(
    "-o",
    "--output",
    metavar="FILE",
    help="Also write a table (.csv) or a picture (.svg, .png, .pdf).",
)
@click.option(
    "--time-limit",
    type=float,
    metavar="SECONDS",
    help="Stop after this long, and give estimates.  [default: up to 7 for each game]",
)
@json_flag
def command(
    histories: Mapping[str, History],
    exactly: bool,
    output: str | None,
    as_json: bool,
    **options: Any,
) -> Exit:
    """Grade each guess of a game against the best one.

    HISTORY is a file of guesses and replies, as for 'mm check'. For each row you see how many
    guesses the choice cost on average, how lucky the reply was, and a better guess if there was
    one. If the code-maker may lie, guesses are graded by their worst case instead.

    Give several files, a folder, or a table of many games to get a summary. Games are grouped by
    the table's 'player' column.

    A game that no code fits is not graded. It gets the verdict and the exit status of 'mm check'.

    \b
    Examples:
      printf '1111 0 0\\n2233 1 1\\n2345 1 2\\n2453 4 0\\n' | mm review - --preset classic
      mm review game.txt --preset wordle --hard -o review.png
      mm review class.csv -o rows.csv
    """
    from mm_constraints.cli.board import show_paragraphs
    from mm_constraints.drawing.render import format_of
    from mm_constraints.reviewing import review_many
    from mm_constraints.reviewing.report import FORMATS

    if exactly:
        raise InputError("mm review does not take --exactly: --lies is the most lies allowed")
    if output is not None:
        if format_of(output, FORMATS) != "csv" and len(histories) > 1:
            raise InputError(f"a picture is for one game, but there are {len(histories):,}")
        require_writable(output)
    with long_work(quiet_at_first=True) as progress:
        reviews = review_many(histories, progress=progress, **options)
    games = list(reviews.games.values())
    result = games[0] if len(games) == 1 else reviews
    if output is not None and len(games) == 1 and not games[0].rows:
        warn(f"Did not write {output}: no guess was graded")
    elif output is not None:
        result.write(output)
        warn(f"Wrote {output}")
    if as_json:
        show_json(result.to_json())
    elif len(games) == 1:
        show_paragraphs(games[0].paragraphs())
    else:
        click.echo(str(reviews))
    return exit_for(reviews.is_graded)
