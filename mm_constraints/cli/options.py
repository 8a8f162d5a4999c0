"""The flags that several commands share."""

import functools
from collections.abc import Callable
from dataclasses import replace
from typing import Any, cast

import click

from mm_constraints.cli.output import warn_of_assumptions
from mm_constraints.game.feedback import FEEDBACKS
from mm_constraints.game.game import Game, Goal, game_after, usual_goal
from mm_constraints.game.history import History
from mm_constraints.game.lies import COSTS
from mm_constraints.game.rule_options import PRESETS, RuleOptions
from mm_constraints.game.rules import Rules

Callback = Callable[..., Any]


_RULES_IN_FILES = ("words", "guesses", "reply_table", "lie_costs")


def _read_rule(name: str, path: str) -> object:
    from mm_constraints.reading.table_games import read_lie_costs, read_reply_table
    from mm_constraints.reading.word_lists import read_words

    readers: dict[str, Callback] = {"reply_table": read_reply_table, "lie_costs": read_lie_costs}
    return readers.get(name, read_words)(path)


def _switch(flag: str, rule: str, value: bool, help: str) -> Callable[[Callback], Callback]:
    """Return a flag that sets a rule, and leaves it unstated if the flag is not given."""
    return click.option(flag, rule, is_flag=True, flag_value=value, default=None, help=help)


_RULE_FLAGS = (
    click.option(
        "--preset", type=click.Choice(list(PRESETS)), help="Use the rules of a well-known game."
    ),
    click.option("--pegs", type=int, metavar="N", help="Length of a code.  [default: 4]"),
    click.option(
        "--colors", "--colours", type=int, metavar="N", help="Number of colors.  [default: 6]"
    ),
    click.option("--symbols", metavar="LIST", help="The colors by name: 0123 or red,green,blue."),
    _switch("--no-repeats", "repeats", False, "No symbol twice in a code."),
    _switch(
        "--repeat-guesses", "repeat_guesses", True, "With --no-repeats, let guesses repeat symbols."
    ),
    _switch("--no-leading-zero", "leading_zero", False, "No code starts with 0."),
    click.option(
        "--feedback",
        type=click.Choice(list(map(str, FEEDBACKS))),
        help="How a guess is answered. black-white: Mastermind's pegs. black-only: only the exact "
        "matches. tiles: Wordle's colors. shared: the number of letters in common, as in Jotto.  "
        "[default: black-white]",
    ),
    click.option("--words", metavar="FILE", help="The secret is one of the words in this file."),
    click.option(
        "--guesses", metavar="FILE", help="More words that may be guessed, besides the secrets."
    ),
    click.option(
        "--lie-model",
        type=click.Choice([model.value for model in COSTS]),
        help="How the maker may lie. any: a lie can be any wrong reply. near: a lie changes one "
        "peg or tile. always: every reply has one wrong peg or tile, as in Fibble.  [default: any]",
    ),
    _switch("--hard", "hard", True, "Hard mode: each guess must use what earlier rows showed."),
)
_TABLE_FLAGS = {
    "--reply-table": "A game of your own: CSV with a row for each secret and a column for each "
    "guess. Each cell is the true reply.",
    "--lie-costs": "A liar of your own: CSV with a row for each true reply and a column for each "
    "reply given. A cell is 0 (free), 1 (a lie) or empty (forbidden).",
}


def rule_flags(callback: Callback) -> Callback:
    """Add the rule flags, and pass those that were given as one argument, `rule_options`."""
    return _with_rule_flags(callback, takes_tables=True)


def peg_rule_flags(callback: Callback) -> Callback:
    """Like `rule_flags`, for a command that refuses reply tables and lie costs.

    Their flags are left out of the help, but still parsed, so that the refusal can give its reason.
    """
    return _with_rule_flags(callback, takes_tables=False)


def _with_rule_flags(callback: Callback, *, takes_tables: bool) -> Callback:
    @functools.wraps(callback)
    def collect(**arguments: Any) -> Any:
        stated = {name: arguments.pop(name, None) for name in RuleOptions.__annotations__}
        given = {name: value for name, value in stated.items() if value is not None}
        given |= {name: _read_rule(name, given[name]) for name in _RULES_IN_FILES if name in given}
        return callback(rule_options=given, **arguments)

    flags = list(_RULE_FLAGS)
    for name, help in _TABLE_FLAGS.items():
        flags.append(click.option(name, metavar="FILE", help=help, hidden=not takes_tables))
    return functools.reduce(lambda f, flag: flag(f), reversed(flags), cast(Callback, collect))


def read_game(
    rule_options: RuleOptions,
    lies: int | None,
    goal: str | None,
    after: str | None,
    honest_hits: bool = False,
) -> Game:
    """Return the game that the flags describe, after the rows of a history file if one is named."""
    if after is None:
        rules = Rules.of(**rule_options)
        return Game(rules, lies or 0, Goal(goal or usual_goal(rules)), (), honest_hits)
    game = game_after(read_rows(after, lies, rule_options, honest_hits), goal)
    return replace(game, honest_hits=True) if honest_hits else game


def read_rows(
    path: str, lies: int | None, rule_options: RuleOptions, honest_hits: bool = False
) -> History:
    """Read a history, and say what had to be assumed."""
    from mm_constraints.reading.histories import read_history

    history = read_history(path, lies=lies, honest_hits=honest_hits or None, **rule_options)
    warn_of_assumptions(history.assumed)
    return history


lies_flag = click.option(
    "--lies", type=int, metavar="K", help="The most lies that the maker may tell.  [default: 0]"
)
honest_hits_flag = click.option(
    "--honest-hits",
    is_flag=True,
    help="The maker never lies about a win: the winning reply is given for the secret, and for "
    "no other guess.",
)
goal_flag = click.option(
    "--goal",
    type=click.Choice([goal.value for goal in Goal]),
    help="guess: the game ends when the secret is played. identify: it ends when only one code "
    "is left.  [default: guess, unless a --reply-table has a secret that cannot be played]",
)
time_limit_flag = click.option(
    "--time-limit",
    type=float,
    metavar="SECONDS",
    help="Stop after this long, and report what is proven so far.",
)
seed_flag = click.option("--seed", type=int, metavar="N", help="Make random choices repeatable.")
json_flag = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")

jobs_flag = click.option("--jobs", type=int, metavar="N", help="Cores to use.  [default: all]")
memory_flag = click.option(
    "--memory", type=int, metavar="MIB", help="The most memory to use.  [default: 2048]"
)
checkpoint_flag = click.option(
    "--checkpoint", metavar="DIR", help="Save progress in this folder, and resume from it."
)
scheduler_flag = click.option(
    "--scheduler", metavar="ADDRESS", help="Run on the workers of this Dask scheduler."
)
