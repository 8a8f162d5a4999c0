"""Checking one history: `check` gives the full report, and `judge` only the verdict."""

from dataclasses import replace

from mm_constraints.checking.report import Report
from mm_constraints.checking.searches.plan import (
    nothing_found,
    report_searches,
    run_searches,
    verdict_findings,
)
from mm_constraints.checking.verdict import HistoryVerdict, decide
from mm_constraints.game.history import History
from mm_constraints.hint_model.open_model import Model
from mm_constraints.support.deadline import Deadline
from mm_constraints.support.progress import Progress, silent


def check(
    history: History | Model,
    *,
    engine: str | None = None,
    exactly: bool = False,
    all_explanations: bool = False,
    redundant: bool = False,
    why: bool = False,
    time_limit: float | None = None,
    progress: Progress = silent,
) -> Report:
    """Say whether the hints of a history can all be true, and if not, what went wrong.

    The lie budget and the secret, if it is known, are part of the history. To add constraints of
    your own, pass a `model` instead of the history. Printing the report gives the text of `mm
    check`, and a notebook draws its board.

    Args:
        engine: "scan", "sat" or "cp-sat". The default is "scan" for a small game, and else "sat".
        exactly: Take the lie budget as the exact number of lies.
        all_explanations: List every minimal set of false rows, and not only the smallest sets.
        redundant: Find the rows without which no further code would fit.
        why: Give the reasoning step by step, as the report's `derivation`.
        time_limit: Stop after this many seconds, and return what is proven. Without it, the verdict
            takes as long as it needs, and each other part gets a fixed amount of work. The report's
            `unfinished` names the parts that were cut short.

    >>> from mm_constraints import Hint, History, Rules
    >>> hints = Hint("1111", 0, 0), Hint("2222", 1, 0), Hint("2333", 2, 0), Hint("2344", 0, 2)
    >>> report = check(History(Rules.of(), hints))
    >>> str(report.verdict), report.min_lies, report.conflict
    ('lie', 1, (2, 3, 4))
    """
    deadline = Deadline(time_limit)
    start = replace(
        nothing_found(history, engine, exactly=exactly),
        all_explanations=all_explanations,
        redundant_rows=() if redundant else None,
    )
    searches = report_searches(
        history, all_explanations=all_explanations, redundant=redundant, why=why
    )
    return Report.of(run_searches(history, start, searches, deadline, progress))


def judge(history: History, *, time_limit: float | None = None) -> HistoryVerdict:
    """Return only the verdict. This is quicker than `check`, as it seeks no conflicts or slips.

    >>> from mm_constraints import Hint, History, Rules
    >>> judge(History(Rules.of(), (Hint("1122", 1, 0),), lies=1, secret="3456")).headline
    'For the secret 3456, row 1 is false.'
    """
    return decide(verdict_findings(history, Deadline(time_limit)))
