"""`mm check`"""

from collections.abc import Mapping
from pathlib import PurePath

import click

from mm_constraints.cli.history_options import engine_flag, histories_input
from mm_constraints.cli.options import json_flag, time_limit_flag
from mm_constraints.cli.output import Exit, exit_for, long_work, show_json, warn
from mm_constraints.game.history import History
from mm_constraints.support.errors import InputError
from mm_constraints.support.files import require_writable
from mm_constraints.support.phrases import printable


@click.command("check")
@histories_input
@click.option(
    "--secret", metavar="CODE", help="The secret, if you know it. Shows which rows are false."
)
@click.option(
    "--all",
    "all_explanations",
    is_flag=True,
    help="List every minimal set of false rows that explains the game, not only the smallest sets.",
)
@click.option("--redundant", is_flag=True, help="Mark each row that adds nothing to the others.")
@click.option("--why", is_flag=True, help="Explain the verdict step by step.")
@click.option(
    "-o",
    "--output",
    metavar="FILE",
    help="Also draw the board, as .svg, .png, .pdf or .tex. With .html, write a page to print for "
    "each game.",
)
@engine_flag
@time_limit_flag
@json_flag
def command(
    histories: Mapping[str, History],
    exactly: bool,
    all_explanations: bool,
    redundant: bool,
    why: bool,
    output: str | None,
    engine: str | None,
    time_limit: float | None,
    as_json: bool,
) -> Exit:
    """Say whether the hints can all be true, and if not, why.

    HISTORY is a file with a guess and its reply on each line, or - for standard input. Many
    notations are understood, such as '1122 1 2' (black, then white), '1122 1A2B', '1122 BWW' and
    'crane -GY--', and so are tables, CSV and JSON. If you do not state the pegs and colors, they
    are inferred from the guesses.

    For a summary of many games, give several files, a folder, or a table with a column 'game'.
    The summary groups the games by the scoring rule that may have been misread.

    The exit status is 0 if some code fits with no more lies than --lies allows, and 1 if none
    does. It is 3 if time ran out, or if the answer depends on a rule that you did not state.

    \b
    Example:
      printf '1111 0 0\\n2222 1 0\\n2333 2 0\\n2344 0 2\\n' | mm check -
    """
    from mm_constraints.checking.check import check
    from mm_constraints.checking.report import report_to_json, write_board
    from mm_constraints.cli.board import show_paragraphs

    wants_pages = output is not None and PurePath(output).suffix.lower() in (".html", ".htm")
    if len(histories) > 1 or wants_pages:
        if all_explanations or redundant:
            flag = "--all" if all_explanations else "--redundant"
            raise InputError(f"{flag} is for the report on one game, not for a summary or pages")
        if output is not None and not wants_pages:
            raise InputError(
                f"{output}: a board shows one game, but there are {len(histories):,}. "
                "For a page for each, give a name that ends in .html"
            )
        return _check_many(histories, engine, exactly, why, output, time_limit, as_json)
    (history,) = histories.values()
    if output is not None:
        from mm_constraints.checking.picture import board_format

        board_format(output)
        require_writable(output)
    with long_work(quiet_at_first=True) as progress:
        report = check(
            history,
            engine=engine,
            exactly=exactly,
            all_explanations=all_explanations,
            redundant=redundant,
            why=why,
            time_limit=time_limit,
            progress=progress,
        )
    if output is not None:
        write_board(report, output)
        warn(f"Wrote {output}")
    if as_json:
        show_json(report_to_json(report))
    else:
        show_paragraphs(report.paragraphs())
    return exit_for(report.within_budget)


def _check_many(
    histories: Mapping[str, History],
    engine: str | None,
    exactly: bool,
    why: bool,
    output: str | None,
    time_limit: float | None,
    as_json: bool,
) -> Exit:
    from mm_constraints.checking.many import check_many, summary_to_json
    from mm_constraints.checking.many_text import summary_lines

    if output is not None:
        require_writable(output)
    with long_work(quiet_at_first=True) as progress:
        summary = check_many(
            histories,
            engine=engine,
            exactly=exactly,
            reports=output is not None,
            why=why,
            time_limit=time_limit,
            progress=progress,
        )
    if output is not None:
        from mm_constraints.checking.class_page import write_class_page

        write_class_page(summary, output)
        warn(f"Wrote {output}. Open it in a web browser to print it.")
    if as_json:
        show_json(summary_to_json(summary, histories))
    else:
        click.echo("\n".join(map(printable, summary_lines(summary, histories))))
    return exit_for(summary.within_budget)
