"""`mm check -o class.html`: a page for the teacher, and then one for each pupil."""

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from mm_constraints.checking.many import GameVerdict, Summary
from mm_constraints.checking.many_text import fault_descriptions, rows_in_sentences
from mm_constraints.checking.text.paragraphs import reason_lines
from mm_constraints.drawing.figure import Figure
from mm_constraints.support.errors import InputError
from mm_constraints.support.files import FilePath, write_atomically


class _Sheet(NamedTuple):
    name: str
    in_short: str
    board: Figure
    faults: dict[str, str]
    reasons: list[str]


def write_class_page(summary: Summary, path: FilePath) -> None:
    """Write an HTML file to print, from the result of `check_many(..., reports=True)`.

    A pupil's page names no other pupil. It suggests a faulty rule only if that is one of the
    summary's `misreadings`.
    """
    from mm_constraints.drawing.templates import fill_template  # Slow to load.

    sheets = {game.name: _sheet(game, summary) for game in summary.games}
    groups = [(one.rules, [sheets[name] for name in one.games]) for one in summary.misreadings]
    grouped = {name for group in summary.misreadings for name in group.games}

    def others(within_budget: bool | None) -> list[_Sheet]:
        games = (game for game in summary.games if game.within_budget is within_budget)
        return [sheets[game.name] for game in games if game.name not in grouped]

    page = fill_template(
        Path(__file__).with_name("class_page.html"),
        sheets=list(sheets.values()),
        groups=groups,
        unexplained=others(False),
        undecided=others(None),
        fine=others(True),
    )
    write_atomically(path, page)


def _sheet(game: GameVerdict, summary: Summary) -> _Sheet:
    from mm_constraints.checking.picture import board_picture  # Slow to load.

    if (report := game.report) is None:
        raise InputError("pages need each game's report: give check_many reports=True")
    accounts = game.accounts if game.opening == game.headline else ()
    sentences = rows_in_sentences(game, report.history) or accounts or [game.opening]
    own, rivals = summary.faults_of(game)
    described = fault_descriptions(report.rules)
    faults = {name: described[name] for name in (*own, *rivals)}
    # As text, long reasons can run on to another page. In the picture they would shrink it.
    board = board_picture(replace(report, derivation=None))
    return _Sheet(game.name, " ".join(sentences), board, faults, reason_lines(report))
