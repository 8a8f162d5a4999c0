"""Comparing a scorer's answers with the true replies, and explaining the wrong ones."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mm_constraints.auditing.faults import fault_table
from mm_constraints.auditing.faults.table import Numbers
from mm_constraints.auditing.pairs import PairList, compare, simplest_first, steps
from mm_constraints.auditing.results import Counterexample, ScorerAudit
from mm_constraints.auditing.scorers.plan import PairPlan
from mm_constraints.auditing.scorers.traits import common_traits
from mm_constraints.core.codes import Mask
from mm_constraints.game.feedback import AnyReply
from mm_constraints.game.rules import Rules

_COUNTEREXAMPLES = 5
_NO_REPLY = -1
"""Stands for an answer with a negative count. No scoring rule gives this number."""


class ScorerAnswer(NamedTuple):
    """A scorer's output, and the reply that it was read as. That is None for a negative count."""

    text: str
    reply: AnyReply | None


def evaluate(
    plan: PairPlan, answers: Sequence[ScorerAnswer], given: NDArray[np.int32], was_cut_short: bool
) -> ScorerAudit:
    """Evaluate the first pairs of a plan. Pair i got `answers[given[i]]`."""
    rules, table, checked = plan.rules, fault_table(plan.rules), len(given)
    pairs = plan.pairs[:checked]
    numbers = [_NO_REPLY if a.reply is None else table.number(a.reply) for a in answers]
    stated = np.array(numbers, np.int64)[given]
    truth = np.empty_like(stated)
    for step in steps(rules, checked):
        truth[step] = table.truth(compare(rules, pairs[step]))
    wrong = np.flatnonzero(stated != truth)
    simplest = []
    for place in wrong[simplest_first(pairs[wrong])[:_COUNTEREXAMPLES]]:
        secret, guess = map(rules.spell, pairs[place])
        text, reply = answers[given[place]]
        simplest.append(Counterexample(secret, guess, text, reply, rules.score(secret, guess)))
    explained_by = _rules_giving(rules, pairs, stated) if simplest else ()
    is_unexplained = len(wrong) > 1 and not explained_by
    return ScorerAudit(
        wrong=tuple(simplest),
        wrong_count=len(wrong),
        explained_by=explained_by,
        in_common=tuple(_in_common(rules, pairs, stated, truth)) if is_unexplained else (),
        checked=checked,
        exhaustive=plan.is_exhausted_by(checked),
        tried=plan.tried(checked),
        stopped_at=plan.pair_in_words(checked) if was_cut_short else None,
        rules=rules,
    )


def _rules_giving(rules: Rules, pairs: PairList, stated: Numbers) -> tuple[str, ...]:
    suspects = list(fault_table(rules).scorers)
    for step in steps(rules, len(pairs)):
        some = compare(rules, pairs[step])
        suspects = [scorer for scorer in suspects if (scorer.score(some) == stated[step]).all()]
    return tuple(scorer.name for scorer in suspects)


def _in_common(rules: Rules, pairs: PairList, stated: Numbers, truth: Numbers) -> Iterator[str]:
    is_wrong: Mask = stated != truth
    # Programs often deal with the hit before they score.
    is_miss = (pairs[:, 0] != pairs[:, 1]).any(axis=1)
    if (is_wrong & is_miss).any():
        for name in _rules_giving(rules, pairs[is_miss], stated[is_miss]):
            yield f"the faulty rule {name} gives every reply, except where the guess is the secret"
    yield from common_traits(rules, pairs, is_wrong)
    if (stated != _NO_REPLY).all():
        table = fault_table(rules)
        slips = set(zip(stated[is_wrong].tolist(), truth[is_wrong].tolist(), strict=True))
        ways = (table.differences(table.reply(a, rules), table.reply(b, rules)) for a, b in slips)
        yield from (f"in all, {way}" for way in sorted(set.intersection(*ways)))
