"""The public functions that audit a scorer. Each imports NumPy only when it is called."""

import json
import os
from collections.abc import Callable, Iterable, Mapping
from typing import Unpack, overload

from mm_constraints.auditing.results import Audit, ScorerAudit, Vectors
from mm_constraints.auditing.scorers.python_values import plain_data
from mm_constraints.game.rule_options import RuleOptions, require_peg_options
from mm_constraints.game.rules import Code, Rules
from mm_constraints.support.errors import InputError, quoted
from mm_constraints.support.files import FilePath
from mm_constraints.support.progress import Progress, silent

Scorer = Callable[[Code, Code], object]


@overload
def audit(
    source: FilePath | Iterable[object],
    /,
    *,
    pattern: str | None = None,
    honest_hits: bool = False,
    **rules: Unpack[RuleOptions],
) -> Audit: ...
@overload
def audit(
    source: Scorer, /, *, honest_hits: bool = False, **rules: Unpack[RuleOptions]
) -> ScorerAudit: ...
def audit(
    source: FilePath | Iterable[object] | Scorer,
    /,
    *,
    pattern: str | None = None,
    honest_hits: bool = False,
    **rules: Unpack[RuleOptions],
) -> Audit | ScorerAudit:
    """Find the wrong replies in a log of secrets, guesses and replies.

    The result also names the known faulty scoring rules that would explain them. Keywords override
    the log's own headers.

    Args:
        source: The log's path, `-` for standard input, or its rows as strings, tuples or dicts.
            If it is a function, this calls `audit_scorer` on it.
        pattern: A template for the rows, such as "{secret} {guess} -> {black}/{white}".
        honest_hits: Has no effect, since a scorer must give the true reply. Like `lie_model`, it
            is accepted so that you can pass the same keywords to every function.

    >>> result = audit([("1234", "1243", 2, 4), ("1234", "5566", 0, 0)])
    >>> [row.line for row in result.wrong], result.explained_by
    ([1], ('total',))
    """
    from mm_constraints.auditing.log import audit_rows
    from mm_constraints.reading.scorings import parse_scorings, read_scorings

    require_peg_options(rules, "an audit")
    if isinstance(source, str | os.PathLike):
        log = read_scorings(source, rules, pattern)
    elif callable(source):
        return audit_scorer(source, Rules.of(**rules))
    elif isinstance(source, Iterable) and not isinstance(source, bytes | Mapping):
        log = parse_scorings(_log_text(list(source)), rules, pattern)
    else:
        raise InputError(f"audit takes a path, rows or a function, not {quoted(source)}")
    return audit_rows(log.rules, log.rows, log.assumed)


def _log_text(rows: list[object]) -> str:
    """Write the rows one to a line, so that line numbers in the result are row numbers."""
    lines = [row.rstrip("\r\n") for row in rows if isinstance(row, str)]
    if len(lines) == len(rows):
        return "\n".join(lines)
    return "[" + ",\n".join(json.dumps(plain_data(row)) for row in rows) + "]"


def audit_scorer(
    function: Scorer,
    rules: Rules,
    *,
    max_pairs: int | None = None,
    seed: int = 0,
    time_limit: float | None = None,
    progress: Progress = silent,
) -> ScorerAudit:
    """Call `function(secret, guess)` on many pairs, and compare its replies with the true ones.

    The function may return text in any notation that a history may use, or a tuple, list, dict,
    dataclass or enum. If the game has up to 6 million pairs, all are tried. In a larger game, the
    pairs cover every symbol in every position and every pattern of equal symbols, followed by a
    random sample. The result is true if the scorer passed.

    Args:
        max_pairs: How many pairs to try, in place of the default.
        seed: Sets the random sample, and the order of the pairs.
        time_limit: Seconds after which to stop. The result is then false if pairs were left.
            With no limit, the random pairs stop after a minute, and the scorer may still pass.
        progress: Called now and then with a line of text.

    Raises:
        InputError: The function raised an exception, hung, or returned something that is not
            a reply.

    >>> def score(secret, guess):
    ...     black = sum(a == b for a, b in zip(secret, guess))
    ...     return black, sum(symbol in secret for symbol in guess) - black
    >>> result = audit_scorer(score, Rules.of(pegs=3))
    >>> bool(result), result.checked, result.explained_by
    (False, 46656, ('guess-side',))
    """
    from mm_constraints.auditing.scorers.function import ask_function
    from mm_constraints.auditing.scorers.run import AuditRun

    if not callable(function):
        raise InputError(f"the scorer must be a function, not {quoted(function)}")
    if not isinstance(rules, Rules):
        raise InputError(f"rules must be a Rules object, from Rules.of, not {quoted(rules)}")
    run = AuditRun(rules, max_pairs, seed, time_limit, progress)
    ask_function(function, run)
    return run.result()


def audit_vectors(rules: Rules) -> Vectors:
    """Return test cases for a scorer: pairs of a secret and a guess, with their true replies.

    They distinguish all the known scoring rules, and use every symbol in every position.

    >>> audit_vectors(Rules.of()).uncaught
    ()
    """
    from mm_constraints.auditing.vectors import telling_vectors

    rules.require_pegs("an audit")
    return telling_vectors(rules)
