"""The public functions that read histories."""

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
    """Read a history from a file, or from standard input if the path is `-`.

    The file may be text, Markdown, CSV, TSV, JSON, JSON Lines or an Excel workbook, in any notation
    that docs/notations.md lists. Keywords override the file's headers. The result's `assumed` lists
    whatever the reader had to assume.

    Args:
        lies: The most lies that the maker may tell.
        honest_hits: Whether the maker never denies a hit, and never shows a false one.
        secret: The secret, if it has been revealed.
        pattern: A template for the rows, such as "{guess} -> {white}/{black}".
        rules: The keywords of `Rules.of`. The pegs, symbols and feedback are otherwise inferred.

    Raises:
        InputError: The file cannot be read, is ambiguous, or holds several games.
        TooLargeError: The file is past one of the limits in docs/limits.md.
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
    """Read a history from a string, with the same keywords as `read_history`.

    It never opens a file, even if a header names one.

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
    """Read every game in some files and folders, with the same keywords as `read_history`.

    Returns the games by name. That is the file's name if it holds one game. Otherwise it is the
    game's name within the file, such as the player's, after the file's name if there are several
    files.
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
