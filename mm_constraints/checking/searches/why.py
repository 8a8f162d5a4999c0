"""The searches behind `--why`. They have their own solver and their own limit on work.

A search that is cut short starts again from nothing. `derive` is imported late, since it loads
PySAT.
"""

from collections.abc import Iterator
from dataclasses import replace

from mm_constraints.checking.findings import Findings
from mm_constraints.hint_model.model import HintModel
from mm_constraints.reasons.revealed import score_against
from mm_constraints.support.errors import OutOfTimeError


def reasons(model: HintModel, findings: Findings) -> Iterator[Findings]:
    from mm_constraints.reasons.derive import derive

    if findings.history.secret is not None:
        yield replace(findings, derivation=score_against(findings.history, findings.history.secret))
        return
    derivation = derive(findings.history, model.deadline, findings.conflict)
    if derivation.complete or findings.derivation is None:
        yield replace(findings, derivation=derivation)
    if not derivation.complete:
        raise OutOfTimeError


def blame(model: HintModel, findings: Findings) -> Iterator[Findings]:
    """Show that the blamed rows are false. Assume the budget, or if need be the fewest lies."""
    from mm_constraints.reasons.derive import derive_conflict, derive_false_rows

    history, rows = findings.history, findings.blamed_rows
    has_other_account = findings.is_in_doubt or findings.contested_win is not None
    if history.secret is not None or has_other_account:
        return
    if rows:
        is_sure = rows == findings.surely_false and not findings.exactly
        lies = history.lies if is_sure else findings.min_lies_floor
        lenient = replace(history, rules=replace(history.rules, hard=False), lies=lies)
        yield replace(findings, blame=derive_false_rows(lenient, rows, model.deadline))
    elif findings.conflict:
        yield replace(findings, blame=derive_conflict(history, findings.conflict, model.deadline))
