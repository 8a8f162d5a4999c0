"""Reading histories, as people type them."""

import os
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Unpack

from mm_constraints.game.assumptions import still_assumed
from mm_constraints.game.history import History
from mm_constraints.game.rule_options import RuleOptions
from mm_constraints.reading.document import Named, games_in, games_in_file
from mm_constraints.reading.refusals import Problem, Refusal, at
from mm_constraints.reading.sources import Request
from mm_constraints.support.errors import InputError, quoted
from mm_constraints.support.files import FilePath, display_name


def read_history(
    path: FilePath,
    *,
    lies: int | None = None,
    honest_hits: bool | None = None,
    secret: str | None = None,
    pattern: str | None = None,
    **rules: Unpack[RuleOptions],
) -> History:
    """Read a history from a file, or from standard input for `-`.

    The file may be text, Markdown, CSV, TSV, JSON, JSON Lines or a workbook, in any notation that
    docs/notations.md lists. The arguments override its headers, and None leaves them as they are.
    Whatever had to be assumed is in the result's `assumed`.

    Raises:
        InputError: The file cannot be read, can be read in two ways, or holds several games.
        TooLargeError: It is past a stated limit.
    """
    games = games_in_file(path, Request(rules, secret=secret, pattern=pattern))
    with at(display_name(path)):
        return _with_budget(_only(games), lies, honest_hits)


def parse_history(
    text: str,
    *,
    lies: int | None = None,
    honest_hits: bool | None = None,
    secret: str | None = None,
    pattern: str | None = None,
    **rules: Unpack[RuleOptions],
) -> History:
    """Read a history from text, as `read_history` does. No header can make it open a file.

    >>> history = parse_history("566: nothing\\n113: one white", colors=6)
    >>> history.hints[1].guess, history.hints[1].white
    ('113', 1)
    >>> history.assumed
    ('Pegs: 3, as in the guesses (--pegs).',)
    """
    if not isinstance(text, str):
        raise InputError(f"a history must be text, not {quoted(text)}")
    games = games_in(text, Request(rules, secret=secret, pattern=pattern))
    return _with_budget(_only(games), lies, honest_hits)


def read_histories(
    *paths: FilePath,
    lies: int | None = None,
    honest_hits: bool | None = None,
    secret: str | None = None,
    pattern: str | None = None,
    **rules: Unpack[RuleOptions],
) -> dict[str, History]:
    """Read every game in some files and folders, as `read_history` reads one.

    A game is named after its file, or by the column or key that parts a file into games, or both.
    """
    request = Request(rules, secret=secret, pattern=pattern)
    files = list(dict.fromkeys(file for path in paths for file in _files(path)))
    histories: dict[str, History] = {}
    for file in files:
        games = games_in_file(file, request)
        for own_name, place, history in games:
            name = own_name if len(files) == 1 else f"{display_name(file)}: {own_name}"
            name = name if len(games) > 1 else display_name(file)
            unique = f"{name} ({place})" if name in histories else name
            histories[unique] = _with_budget(history, lies, honest_hits)
    return histories


def _files(path: FilePath) -> Iterator[str]:
    """Yield a file, or those of a folder and its subfolders that are not hidden."""
    if not os.path.isdir(path):
        yield os.fspath(path)
        return
    found = (file for file in sorted(Path(path).rglob("*")) if file.is_file())
    shown = [
        file for file in found if not any(p.startswith(".") for p in file.relative_to(path).parts)
    ]
    if not shown:
        raise InputError(f"{display_name(path)}: the folder holds no file")
    yield from map(os.fspath, shown)


def _only(games: list[Named]) -> History:
    if len(games) > 1:
        raise Refusal(Problem.SECOND_GAME, quoted(games[1].name), at=games[1].place)
    return games[0].history


def _with_budget(history: History, lies: int | None, honest_hits: bool | None) -> History:
    if lies is not None:
        history = replace(history, lies=lies)
    if honest_hits is not None:
        assumptions = still_assumed(history.assumptions, ["honest_hits"])
        history = replace(history, honest_hits=honest_hits, assumptions=assumptions)
    return history
