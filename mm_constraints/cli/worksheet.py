"""`mm worksheet`: a page to print for a class."""

from collections.abc import Mapping
from functools import partial
from pathlib import PurePath
from typing import TYPE_CHECKING

import click

from mm_constraints.cli.options import (
    honest_hits_flag,
    json_flag,
    read_rows,
    rule_flags,
    seed_flag,
    time_limit_flag,
)
from mm_constraints.cli.output import Exit, long_work, show_json, warn
from mm_constraints.game.rule_options import RuleOptions
from mm_constraints.game.rules import Rules
from mm_constraints.reasons.derivation import Difficulty
from mm_constraints.support.errors import InputError, require_count
from mm_constraints.support.files import require_writable, write_atomically
from mm_constraints.support.phrases import counted, printable

if TYPE_CHECKING:
    from mm_constraints.classroom.worksheet import Worksheet

_DEFAULT_PUZZLES = 6
_DEFAULT_FILE = "worksheet.html"
_TOO_MANY_WORDS = "The word list is too long for the page: hand it out as well."

DIFFICULTIES = click.Choice([*(level.value for level in Difficulty), "mixed"])
false_clues_flag = click.option(
    "--lies", type=int, metavar="K", help="False clues in each puzzle.  [default: 0]"
)


@click.command()
@click.option("--puzzles", "count", type=int, metavar="N", help="How many.  [default: 6]")
@false_clues_flag
@click.option(
    "--difficulty",
    type=DIFFICULTIES,
    help="Set puzzles of this level, and work their solutions in the key.",
)
@click.option(
    "--from",
    "paths",
    metavar="HISTORY",
    multiple=True,
    help="Rate and print a puzzle of your own. Give it once for each.",
)
@click.option(
    "--pupils",
    metavar="NAMES",
    help="Set other puzzles for each: Ada,Bo,Cy or a number, such as 30.",
)
@click.option("--no-key", is_flag=True, help="Leave the answers out of the page.")
@click.option("-o", "--output", metavar="FILE", help=f"The page.  [default: {_DEFAULT_FILE}]")
@rule_flags
@honest_hits_flag
@seed_flag
@time_limit_flag
@json_flag
def command(
    count: int | None,
    lies: int | None,
    difficulty: str | None,
    paths: tuple[str, ...],
    pupils: str | None,
    no_key: bool,
    output: str | None,
    rule_options: RuleOptions,
    honest_hits: bool,
    seed: int | None,
    time_limit: float | None,
    as_json: bool,
) -> Exit:
    """Write a page to print, with blank tables, puzzles and a key.

    Open it in a web browser and print it. Each puzzle has exactly one answer, and needs every one
    of its clues. With --json, a page is written only if -o names one.

    \b
    Examples:
      mm worksheet --preset cemc --difficulty easy
      mm worksheet --puzzles 4 --lies 1 --seed 7 -o friday.html
      mm worksheet --pupils Ada,Bo,Cy --puzzles 4
      mm worksheet --from lock.txt --no-key
    """
    from mm_constraints.classroom.pupils import one_for_each, pupils_named
    from mm_constraints.classroom.worksheet import MAX_PUZZLES, worksheet, worksheet_of
    from mm_constraints.classroom.worksheet_report import worksheet_lines, worksheet_to_json

    if paths and any(given is not None for given in (count, difficulty, seed, pupils)):
        raise InputError(
            "--from brings its own puzzles: drop --puzzles, --difficulty, --seed and --pupils"
        )
    own = [read_rows(path, lies, rule_options, honest_hits) for path in paths]
    count = len(own) or (_DEFAULT_PUZZLES if count is None else count)
    if output is None and not as_json:
        output = _DEFAULT_FILE
    if output is not None:
        _require_page(output, as_json)
    make = partial(
        worksheet, puzzles=count, lies=lies or 0, difficulty=difficulty, honest_hits=honest_hits
    )
    if pupils is not None:
        require_count("the number of puzzles", count, 1, MAX_PUZZLES)
        names, rules = pupils_named(pupils), Rules.of(**rule_options)
        with long_work() as progress:
            sheets = one_for_each(names, partial(make, rules), seed, time_limit, progress)
        return _show_for_pupils(sheets, len(names), output, no_key, as_json)
    with long_work() as progress:
        if own:
            sheet = worksheet_of(own, time_limit=time_limit)
        else:
            sheet = make(
                Rules.of(**rule_options), seed=seed, time_limit=time_limit, progress=progress
            )
    if len(sheet.puzzles) < count:
        warn(f"Stopped early: {len(sheet.puzzles)} of {counted(count, 'puzzle')} ready.")
    if output is not None and (sheet.complete or sheet.puzzles):
        write_atomically(output, sheet.html(key=not no_key))
        if sheet.has_too_many_words:
            warn(_TOO_MANY_WORDS)
        if not as_json and output != "-":
            click.echo(printable("\n".join(worksheet_lines(sheet, output, key=not no_key))))
    if as_json:
        show_json(worksheet_to_json(sheet))
    return Exit.YES if sheet.complete else Exit.UNDECIDED


def _show_for_pupils(
    sheets: "Mapping[str, Worksheet]", wanted: int, output: str | None, no_key: bool, as_json: bool
) -> Exit:
    from mm_constraints.classroom.pupils import pupils_page
    from mm_constraints.classroom.worksheet_report import pupils_lines, pupils_to_json

    if len(sheets) < wanted:
        warn(f"Stopped early: {len(sheets)} of {counted(wanted, 'sheet')} ready.")
    if output is not None and sheets:
        write_atomically(output, pupils_page(sheets, key=not no_key))
        if any(sheet.has_too_many_words for sheet in sheets.values()):
            warn(_TOO_MANY_WORDS)
        if not as_json and output != "-":
            click.echo(printable("\n".join(pupils_lines(sheets, output, key=not no_key))))
    if as_json:
        show_json(pupils_to_json(sheets, complete=len(sheets) == wanted))
    return Exit.YES if len(sheets) == wanted else Exit.UNDECIDED


def _require_page(output: str, as_json: bool) -> None:
    if output == "-" and as_json:
        raise InputError("-o - and --json both need standard output: choose one")
    if output != "-" and PurePath(output).suffix.lower() not in (".html", ".htm"):
        raise InputError(
            f"{output}: the name must end in .html. For a PDF, print that page from a web browser"
        )
    require_writable(output)
