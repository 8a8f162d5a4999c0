"""Check a history: in full, or only as far as its verdict."""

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
    """Say whether a history can be true, and if not, what went wrong.

    The history holds the lie budget, the convention on hits, and the secret if it is known. In
    its place may stand its `model`, with constraints added.
    `print` gives the report as `mm check` does, and a notebook draws its board.

    Args:
        engine: "sat", "cp-sat" or "scan". By default scan if the game is small enough, or SAT.
        exactly: Take the budget as the exact number of lies.
        all_explanations: List every minimal set of false rows, not only the smallest.
        redundant: Find the rows that are needless.
        why: Give the reasons step by step, as the report's `derivation`.
        time_limit: Seconds after which to return what is proven. Without it, only what decides
            the verdict is sought without end; `unfinished` names whatever else was too long.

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
    """Return the verdict that `check` gives, without its conflicts, slips and most corrections.

    >>> from mm_constraints import Hint, History, Rules
    >>> judge(History(Rules.of(), (Hint("1122", 1, 0),), lies=1, secret="3456")).headline
    'For the secret 3456, row 1 is false.'
    """
    return decide(verdict_findings(history, Deadline(time_limit)))
