"""Reading a scorer's log for `mm audit`: rows of a secret, a guess and a reply."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from mm_constraints.game.rule_options import RuleOptions
from mm_constraints.reading.document import advising, read_games
from mm_constraints.reading.refusals import Problem, Refusal
from mm_constraints.reading.rows import Scorings
from mm_constraints.reading.sources import Request, find_contents
from mm_constraints.reading.spelling import spelled_rows
from mm_constraints.reading.text.files import folder_of, text_of
from mm_constraints.reading.text.lines import first_lines
from mm_constraints.support.errors import InputError
from mm_constraints.support.files import FilePath


def read_scorings(
    path: FilePath, rule_options: RuleOptions, pattern: str | None = None
) -> Scorings:
    """Read rows of secret, guess and reply, in any notation that a history may use."""
    with text_of(path) as text:
        return parse_scorings(text, rule_options, pattern, folder_of(path))


def parse_scorings(
    text: str, rule_options: RuleOptions, pattern: str | None = None, folder: Path | None = None
) -> Scorings:
    """Read a log from a string. Its headers may name a word list in `folder`."""
    request = Request(rule_options, folder, pattern=pattern, is_log=True)
    with advising(text, request, _scorings_in):
        try:
            return _scorings_in(text, request)
        except InputError:
            games = []
            with suppress(InputError):
                games = read_games(first_lines(text), replace(request, is_log=False))
            if not any(game.history.hints and not game.history.secret for game in games):
                raise
        raise Refusal(Problem.NO_SECRETS)


def _scorings_in(text: str, request: Request) -> Scorings:
    logs = [spelled_rows(contents, request)[0] for contents in find_contents(text, request)]
    if len({log.rules for log in logs}) > 1:
        raise InputError("these games have different rules: state them, or give one game at a time")
    rows = tuple(row for log in logs for row in log.rows)
    assumptions = dict.fromkeys(one for log in logs for one in log.assumptions)
    return Scorings(logs[0].rules, rows, tuple(assumptions))
