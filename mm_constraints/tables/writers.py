"""A table of worst cases as JSON, CSV, Markdown and LaTeX."""

import os
from collections.abc import Callable, Iterator
from pathlib import PurePath
from typing import NamedTuple

from mm_constraints.game.game import Goal
from mm_constraints.game.lies import must_lie
from mm_constraints.game.stored.json_form import Json
from mm_constraints.support.errors import InputError
from mm_constraints.support.files import FilePath, write_atomically
from mm_constraints.support.spreadsheet import csv_text
from mm_constraints.support.tex import tex_text
from mm_constraints.tables.result import BoundsTable, TableCell, is_closed, is_settled


class Signs(NamedTuple):
    """How a format writes a range, a lower bound alone, and the mark of an unchecked bound."""

    dash: str
    at_least: str
    star: str


PLAIN = Signs("\N{EN DASH}", "≥", "*")
MARKDOWN = PLAIN._replace(star=r"\*")
_TEX = Signs("--", r"${\geq}$", r"$^{*}$")
_AIMS = {Goal.GUESS: "win, the last included", Goal.IDENTIFY: "identify the secret"}


def write_table(table: BoundsTable, path: FilePath) -> None:
    """Write a table in the format that the file's name ends in: `.csv`, `.md` or `.tex`."""
    write_atomically(path, writer_for(path)(table))


def writer_for(path: FilePath) -> Callable[[BoundsTable], str]:
    writers = {".csv": _csv, ".md": markdown, ".tex": _latex}
    if (suffix := PurePath(path).suffix.lower()) not in writers:
        raise InputError(f"{os.fspath(path)}: a table's name must end in .csv, .md or .tex")
    return writers[suffix]


def table_to_json(table: BoundsTable) -> Json:
    game = table.cells[0].game
    return {
        "cells": list(map(_cell_to_json, table.cells)),
        "goal": game.goal,
        "feedback": game.rules.feedback,
        "lie_model": game.rules.lie_model,
        **({"honest_hits": game.honest_hits} if must_lie(game.rules.lie_model) else {}),
    }


def remarks(table: BoundsTable, folder: FilePath | None) -> Iterator[str]:
    """Say why any cell is not exact, and where the proofs are."""
    yield from (f"{cell.game}: {cell.remark}" for cell in table.cells if cell.remark)
    if folder is not None:
        again = "" if is_settled(table) else " Run the same command again to continue."
        yield f"The proofs are in {os.fspath(folder)}.{again}"


def _cell_to_json(cell: TableCell) -> Json:
    rules = cell.game.rules
    keys = ("lower", "upper", "verified", "lower_verified", "upper_verified", "remark")
    found = {key: getattr(cell, key) for key in keys}
    return {"pegs": rules.pegs, "colors": rules.colors, "lies": cell.game.lies, **found}


def cell_text(cell: TableCell, signs: Signs) -> str:
    """Return a cell's value or interval, with a star on each bound that is not verified."""
    if cell.lower is None and cell.upper is None:
        return "?"
    if is_closed(cell):
        return f"{cell.lower}{'' if cell.verified else signs.star}"
    lower = f"{cell.lower or 0}{'' if cell.lower_verified or not cell.lower else signs.star}"
    if cell.upper is None:
        return signs.at_least + lower
    return f"{lower}{signs.dash}{cell.upper}{'' if cell.upper_verified else signs.star}"


def markdown(table: BoundsTable, signs: Signs = MARKDOWN) -> str:
    rows = [["lies", "pegs", *(f"{colors} colors" for colors in _colors(table))]]
    rows += (row for block in _blocks(table, signs) for row in block)
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    rows.insert(1, [":".rjust(width, "-") for width in widths])
    lines = (f"| {' | '.join(map(str.rjust, row, widths))} |\n" for row in rows)
    return f"{''.join(lines)}\n{_caption(table)}\n"


def _latex(table: BoundsTable) -> str:
    """Return a float for `\\input`. It needs no package."""

    def line(row: list[str]) -> str:
        return " & ".join(row) + r" \\"

    colors = _colors(table)
    lines = [
        r"\begin{table}",
        r"\centering",
        rf"\caption{{{tex_text(_caption(table))}}}",
        r"\smallskip",
        rf"\begin{{tabular}}{{rr|{'c' * len(colors)}}}",
        r"\hline",
        line(["", "", rf"\multicolumn{{{len(colors)}}}{{c}}{{colors}}"]),
        line(["lies", "pegs", *map(str, colors)]),
        r"\hline",
    ]
    for block in _blocks(table, _TEX):
        lines += [*map(line, block), r"\hline"]
    return "\n".join([*lines, r"\end{tabular}", r"\end{table}", ""])


def _csv(table: BoundsTable) -> str:
    def spelled(value: object) -> object:
        return str(value).lower() if isinstance(value, bool) else value

    rows = list(map(_cell_to_json, table.cells))
    return csv_text([rows[0].keys(), *(map(spelled, row.values()) for row in rows)])


def _colors(table: BoundsTable) -> list[int]:
    return sorted({cell.game.rules.colors for cell in table.cells})


def _blocks(table: BoundsTable, signs: Signs) -> list[list[list[str]]]:
    """Lay the cells out: a block for each number of lies, with a row for each number of pegs."""
    texts: dict[int, dict[int, dict[int, str]]] = {}
    for cell in table.cells:
        row = texts.setdefault(cell.game.lies, {}).setdefault(cell.game.rules.pegs, {})
        row[cell.game.rules.colors] = cell_text(cell, signs)
    is_unlimited = must_lie(table.cells[0].game.rules.lie_model)
    return [
        [
            ["all" if is_unlimited else str(lies), str(pegs)]
            + [row.get(colors, "") for colors in _colors(table)]
            for pegs, row in block.items()
        ]
        for lies, block in texts.items()
    ]


def _caption(table: BoundsTable) -> str:
    game = table.cells[0].game
    _size, *variants = str(game.rules).split(", ")
    if game.honest_hits:
        variants.append("honest hits")
    searched = [cell for cell in table.cells if (cell.lower, cell.upper) != (None, None)]
    notes = {
        "Where the exact value is not known, the proven bounds are given.": not all(
            map(is_closed, searched)
        ),
        "A star marks a bound that was found but not checked.": any(
            PLAIN.star in cell_text(cell, PLAIN) for cell in searched
        ),
        "A question mark is a game with no result.": len(searched) < len(table.cells),
    }
    title = f"The fewest guesses that always {_AIMS[game.goal]}"
    title += f" ({', '.join(variants)})." if variants else "."
    return " ".join([title, *(note for note in notes if notes[note])])
