"""Rows of secret, guess and reply: the log of a scorer that is to be audited."""

from pathlib import Path

from mm_constraints.game.rule_options import RuleOptions
from mm_constraints.reading.document import scorings_in
from mm_constraints.reading.rows import Scoring as Scoring
from mm_constraints.reading.rows import Scorings as Scorings
from mm_constraints.reading.sources import Request
from mm_constraints.reading.text.files import folder_of, text_of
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
    return scorings_in(text, Request(rule_options, folder, pattern=pattern, is_log=True))
