"""Finding conflicts: sets of rows that cannot all be true. The lie budget plays no part.

A row is *costly* for a code if it costs a lie or is forbidden with that code as the secret. A set
of rows is a conflict if and only if it has a costly row for every code. So the costly rows of a few
codes rule out most sets, without a call to the solver. `smallest_conflict` tries only the sets that
are left, the smallest first. This is the implicit hitting set method.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from mm_constraints.checking.findings import Findings
from mm_constraints.hint_model.model import HintModel
from mm_constraints.hint_model.question import Question, Rows, all_rows, costly_rows

_COST_OF_AN_INTERSECTION = 2e-7
"""What it costs, in units of the allowance, to test whether two small sets intersect."""
_RUNS_PER_ROUND = 4
"""Each round of `minimal_conflict` drops runs of rows that are this many times shorter."""


def first_contradiction(model: HintModel, findings: Findings) -> Iterator[Findings]:
    """Find the first row after which no code fits.

    A code that first fails at row 5 shows that rows 1 to 4 agree, so rows 1 to 5 are tried next.
    """
    if not findings.needs_lie:
        return
    if not findings.conflict:
        findings = replace(findings, conflict=tuple(sorted(all_rows(findings.history))))
        yield findings
    row = max((explanation.rows[0] for explanation in findings.explanations), default=1)
    while row < len(findings.hints) and (costly := _costly_rows_if_free(model, range(1, row + 1))):
        row = min(costly)
    so_far = tuple(range(1, row + 1))
    findings = replace(findings, first_contradiction=row, first_conflict=so_far)
    yield _with_conflict(
        findings, so_far if len(so_far) < len(findings.conflict) else findings.conflict
    )


def minimal_conflict(model: HintModel, findings: Findings) -> Iterator[Findings]:
    """Drop rows for as long as the rest still conflict: first long runs, and last single rows."""
    if not findings.needs_lie or findings.conflict_minimal:
        return
    needed = {e.rows[0] for e in findings.explanations if len(e.rows) == 1}
    conflict = list(findings.conflict)
    run = len(conflict)
    while run > 1:
        run = max(1, run // _RUNS_PER_ROUND)
        spare = [row for row in conflict if row not in needed]
        for start in range(0, len(spare), run):
            rest = sorted(set(conflict) - set(spare[start : start + run]))
            if not _costly_rows_if_free(model, rest):
                conflict = rest
                yield _with_conflict(findings, conflict)
    yield replace(_with_conflict(findings, conflict), conflict_minimal=True)


def smallest_conflict(model: HintModel, findings: Findings) -> Iterator[Findings]:
    """Look for a conflict of one row, then of two, up to the size of the one that is known."""
    if not findings.needs_lie:
        return
    costly_sets = [frozenset(explanation.rows) for explanation in findings.explanations]

    def extend(chosen: Rows, tried: Rows, room: int) -> Rows | None:
        """Find a conflict of the `chosen` rows and `room` more, none of them `tried`."""
        model.spend(_COST_OF_AN_INTERSECTION * len(costly_sets))
        unmet = [rows for rows in costly_sets if chosen.isdisjoint(rows)]
        if not unmet:
            if not (costly := _costly_rows_if_free(model, chosen)):
                return chosen
            costly_sets.append(costly)
            unmet = costly_sets[-1:]
        choices: Rows = min((rows - tried for rows in unmet), key=len) if room else frozenset()
        for row in sorted(choices):
            if conflict := extend(chosen | {row}, tried, room - 1):
                return conflict
            tried |= {row}
        return None

    found = (extend(frozenset(), frozenset(), size) for size in range(1, len(findings.conflict)))
    findings = _with_conflict(findings, next(filter(None, found), findings.conflict))
    yield replace(findings, conflict_minimal=True, conflict_smallest=True)


def _with_conflict(findings: Findings, rows: Iterable[int]) -> Findings:
    conflict = tuple(sorted(rows))
    if conflict[-1] == findings.first_contradiction:
        findings = replace(findings, first_conflict=conflict)
    return replace(findings, conflict=conflict)


def _costly_rows_if_free(model: HintModel, free: Iterable[int]) -> Rows:
    """Return the costly rows of a code that fits the `free` rows, or none if those conflict."""
    code = model.find(Question(frozenset(free)))
    return frozenset(() if code is None else costly_rows(model.history, code))
