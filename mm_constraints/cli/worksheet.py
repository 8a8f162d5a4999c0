"""`mm worksheet`: a page to print for a class."""

from functools import partial
from pathlib import PurePath

import click

from mm_constraints.cli.options import (
    honest_hits_flag,
    json_flag,
    peg_rule_flags,
    read_rows,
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

_DEFAULT_PUZZLES = 6
_DEFAULT_FILE = "worksheet.html"

DIFFICULTIES = click.Choice([*(level.value for level in Difficulty), "mixed"])
false_clues_flag = click.option(
    "--lies", type=int, metavar="K", help="False clues in each puzzle.  [default: 0]"
)


@click.command()
@click.option("--puzzles", "count", type=int, metavar="N", help="How many puzzles.  [default: 6]")
@false_clues_flag
@click.option(
    "--difficulty",
    type=DIFFICULTIES,
    help="Make puzzles of this level, with worked solutions in the key.",
)
@click.option(
    "--from",
    "paths",
    metavar="HISTORY",
    multiple=True,
    help="Rate and print a puzzle of your own. Repeat the option for more.",
)
@click.option(
    "--pupils",
    metavar="NAMES",
    help="Give each pupil different puzzles. Name them (Ada,Bo,Cy) or count them (30).",
)
@click.option("--no-key", is_flag=True, help="Leave the answers out of the page.")
@click.option("-o", "--output", metavar="FILE", help=f"The HTML file.  [default: {_DEFAULT_FILE}]")
@peg_rule_flags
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
    from mm_constraints.classroom import worksheet_report as report
    from mm_constraints.classroom.pupils import one_for_each, pupils_named, pupils_page
    from mm_constraints.classroom.worksheet import MAX_PUZZLES, worksheet, worksheet_of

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
        with long_work(quiet_at_first=True) as progress:
            by_name = one_for_each(names, partial(make, rules), seed, time_limit, progress)
        if len(by_name) < len(names):
            warn(f"Stopped early: {len(by_name)} of {counted(len(names), 'sheet')} ready.")
        sheets, page = list(by_name.values()), partial(pupils_page, by_name)
        data = report.pupils_to_json(by_name, complete=len(by_name) == len(names))
    else:
        with long_work(quiet_at_first=True) as progress:
            if own:
                sheet = worksheet_of(own, time_limit=time_limit)
            else:
                rules = Rules.of(**rule_options)
                sheet = make(rules, seed=seed, time_limit=time_limit, progress=progress)
        if len(sheet.puzzles) < count:
            warn(f"Stopped early: {len(sheet.puzzles)} of {counted(count, 'puzzle')} ready.")
        sheets, page = [sheet] if sheet.complete or sheet.puzzles else [], partial(sheet.html)
        data = report.worksheet_to_json(sheet)
    if output is not None and sheets:
        write_atomically(output, page(key=not no_key))
        if sheets[0].has_too_many_words:
            warn("The word list is too long for the page: hand it out as well.")
        if not as_json and output != "-":
            lines = report.worksheet_lines(sheets, output, key=not no_key)
            click.echo(printable("\n".join(lines)))
    if as_json:
        show_json(data)
    return Exit.YES if data["complete"] else Exit.UNDECIDED


def _require_page(output: str, as_json: bool) -> None:
    if output == "-" and as_json:
        raise InputError("-o - and --json both need standard output: choose one")
    if output != "-" and PurePath(output).suffix.lower() not in (".html", ".htm"):
        raise InputError(
            f"{output}: the name must end in .html. For a PDF, print that page from a web browser"
        )
    require_writable(output)
