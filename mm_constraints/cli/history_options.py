"""The argument and flags of the commands that ask about a history."""

import functools
from typing import Any

import click

from mm_constraints.cli.options import Callback, honest_hits_flag, lies_flag, rule_flags
from mm_constraints.hint_model.model import Engine

pattern_flag = click.option(
    "--pattern",
    metavar="TEXT",
    help="Read each row by this template, such as '{guess} -> {white}/{black}'.",
)
_FLAGS = (
    rule_flags,
    lies_flag,
    click.option(
        "--exactly", is_flag=True, help="The maker told exactly --lies lies, and no fewer."
    ),
    honest_hits_flag,
    pattern_flag,
)

engine_flag = click.option(
    "--engine",
    type=click.Choice([engine.value for engine in Engine]),
    help="How to search: scan tries every code, and the others are solvers.  "
    "[default: scan if the game is small, else sat]",
)


def history_input(callback: Callback) -> Callback:
    """Add the HISTORY argument and its flags to a command, which gets the game as `history`."""

    @functools.wraps(callback)
    def read(**arguments: Any) -> Any:
        from mm_constraints.reading.histories import read_history

        history = read_history(arguments.pop("path"), **_reading_options(arguments))
        return callback(history=history, **arguments)

    return _with_flags(read, click.argument("path", metavar="HISTORY"))


def histories_input(callback: Callback) -> Callback:
    """Like `history_input`, for any number of files. The command gets a dict, `histories`."""

    @functools.wraps(callback)
    def read(**arguments: Any) -> Any:
        from mm_constraints.reading.histories import read_histories

        histories = read_histories(*arguments.pop("paths"), **_reading_options(arguments))
        return callback(histories=histories, **arguments)

    return _with_flags(read, click.argument("paths", metavar="HISTORY...", nargs=-1, required=True))


def _reading_options(arguments: dict[str, Any]) -> dict[str, Any]:
    return {
        "lies": arguments.pop("lies"),
        "honest_hits": arguments.pop("honest_hits") or None,
        "secret": arguments.pop("secret", None),
        "pattern": arguments.pop("pattern"),
        **arguments.pop("rule_options"),
    }


def _with_flags(callback: Callback, argument: Callback) -> Callback:
    return functools.reduce(lambda f, add: add(f), reversed((argument, *_FLAGS)), callback)
