"""Auditing a scorer's log: which replies are wrong, and which faulty rule gives them."""

from collections.abc import Sequence

from mm_constraints.auditing.faults import fault_table
from mm_constraints.auditing.pairs import Pairs, steps
from mm_constraints.auditing.results import Audit, WrongReply
from mm_constraints.core.codes import to_colors
from mm_constraints.game.feedback.tiles import UNKNOWN
from mm_constraints.game.hint import Hint, stated_keys
from mm_constraints.game.rules import Code, Rules
from mm_constraints.support.errors import InputError
from mm_constraints.support.phrases import counted


def audit_rows(
    rules: Rules, rows: Sequence[tuple[int, Code, Hint]], assumed: tuple[str, ...]
) -> Audit:
    """Check rows of line, secret and hint against the true rule and every faulty one."""
    if unknown := [line for line, _, hint in rows if _is_unknown(hint)]:
        if len(unknown) == len(rows):
            raise InputError("there is nothing to check: every reply in this log is unknown")
        count = counted(len(unknown), "row")
        assumed += (f"Skipped {count} whose reply is not known, first on line {unknown[0]}.",)
        rows = [row for row in rows if not _is_unknown(row[2])]
    table = fault_table(rules)
    wrong = []
    suspects = tuple(scorer.name for scorer in table.scorers)
    for step in steps(rules, len(rows)):
        _, secrets, hints = zip(*rows[step], strict=True)
        guesses = (hint.guess for hint in hints)
        pairs = Pairs(rules, to_colors(rules, secrets), to_colors(rules, guesses))
        numbers = {scorer.name: scorer.score(pairs).tolist() for scorer in table.scorers}
        replies = {n: table.reply(n, rules) for n in set().union(*numbers.values())}
        for place, (line, secret, hint) in enumerate(rows[step]):
            givers = [name for name in numbers if hint.agrees_with(replies[numbers[name][place]])]
            suspects = tuple(name for name in suspects if name in givers)
            if not hint.agrees_with(truth := rules.score(secret, hint.guess)):
                wrong.append(WrongReply(line, secret, hint, truth, tuple(givers)))
    explained_by, not_ruled_out = (suspects, ()) if wrong else ((), suspects)
    return Audit(rules, len(rows), tuple(wrong), explained_by, not_ruled_out, assumed)


def _is_unknown(hint: Hint) -> bool:
    """Say whether no part of a reply is known, so that it would agree with any scoring rule."""
    return not stated_keys(hint) or set(hint.tiles or "") == {UNKNOWN}
