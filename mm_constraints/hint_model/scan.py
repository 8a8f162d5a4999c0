"""The scan engine: score every code against every hint once, and answer by filtering."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mm_constraints.core.codes import Mask, Replies
from mm_constraints.core.state import FORBIDDEN, row_costs
from mm_constraints.game.feedback.kind import Feedback
from mm_constraints.game.hint import Hint
from mm_constraints.game.history import History
from mm_constraints.game.lies import lies_freely, must_lie
from mm_constraints.game.rules import Code, Rules
from mm_constraints.hint_model.model import Count, Engine, HintModel, Listing
from mm_constraints.hint_model.question import Condition, Judgement, Peg, Question, Rows
from mm_constraints.hint_model.secret_list import SecretList, every_secret
from mm_constraints.support.deadline import Deadline
from mm_constraints.support.errors import OutOfTimeError

Places = NDArray[np.intp]

# In units of the allowance: one code in a pass over an array, one looked up, and a call to NumPy.
_COST_OF_A_CELL = 1e-10
_COST_OF_A_LOOKUP = 2e-9
_COST_OF_A_CALL = 5e-6
_CODES_PER_POLL = 50_000
"""The deadline is checked each time that this many codes have been turned into text."""
_MOST_REPLIES_TABULATED = 3**6
"""With more replies than six tiles have, it is quicker to judge only those that occur."""


def _is_false(rules: Rules, hint: Hint, truths: Replies) -> Mask:
    """Say, for each of some true replies, whether it makes the hint false."""
    if rules.reply_table or rules.lie_costs:
        return ~np.array([rules.counts_as_true(hint, r) for r in rules.replies]).take(truths)
    if rules.feedback.reply_count(rules.pegs) <= _MOST_REPLIES_TABULATED:
        return _differing_replies(rules.feedback, rules.pegs, replace(hint, guess="")).take(truths)
    # Under the lie model `any`, a reply has a cost if and only if it is false.
    lenient = Rules(rules.pegs, rules.symbols, feedback=rules.feedback)
    return row_costs(History(lenient, (hint,)), 1, truths) > 0


@lru_cache(maxsize=_MOST_REPLIES_TABULATED)
def _differing_replies(feedback: Feedback[Any], pegs: int, hint: Hint) -> Mask:
    return ~np.array(list(map(hint.agrees_with, feedback.replies(pegs))))


class ScanModel(HintModel):
    """Keeps an array for each row, which says for which secrets the row is false.

    Successive questions tend to be alike. So the totals of lies are updated only for the rows that
    differ from the last question, and a question that only adds demands filters the last answers.
    """

    engine = Engine.SCAN

    def __init__(
        self, history: History, deadline: Deadline, secrets: SecretList | None = None
    ) -> None:
        super().__init__(history, deadline)
        deadline.check()
        rules = history.rules
        secrets = every_secret(rules) if secrets is None else secrets
        self._pegs = secrets.batch.pegs
        self._is_lie: dict[int, Mask] = {}
        self._is_forbidden: dict[int, Mask] = {}
        is_restricted = history.honest_hits or not lies_freely(rules.lie_model)
        for row, hint in deadline.watch(enumerate(history.hints, 1)):
            truths = secrets.replies_to(hint.guess)
            self._is_lie[row] = _is_false(rules, hint, truths)
            if is_restricted:
                self._is_forbidden[row] = row_costs(history, row, truths) == FORBIDDEN
        self._counted: Rows = frozenset()
        self._lies = np.zeros(self._pegs.shape[1], np.int16)
        self._forbidden_rows = np.zeros_like(self._lies)
        self._last: tuple[Question, Places] | None = None

    def codes(self, question: Question, limit: int | None = None) -> Listing:
        count = Count(0, complete=False)
        codes: list[Code] = []
        with suppress(OutOfTimeError):
            answers = self._answers(question)
            count = Count(len(answers), complete=True)
            wanted = answers[:limit]
            for start in range(0, len(wanted), _CODES_PER_POLL):
                self.deadline.check()
                rows = self._pegs[:, wanted[start : start + _CODES_PER_POLL]].T.tolist()
                codes += map(self.history.rules.spell, rows)
        return Listing(*count, tuple(codes))

    def count(self, question: Question, enough: int | None = None) -> Count:
        return super().count(question, 0)

    def impossible(self, question: Question, conditions: Iterable[Condition]) -> set[Condition]:
        answers = self._answers(question)
        colors = self.history.rules.colors
        tallies = [np.bincount(pegs[answers], minlength=colors) for pegs in self._pegs]

        def is_possible(condition: Condition) -> bool:
            if isinstance(condition, Peg):
                return bool(tallies[condition.position][condition.color])
            return bool(self._holds(condition, answers).any())

        return {condition for condition in conditions if not is_possible(condition)}

    def _find(self, question: Question) -> Code | None:
        answers = self._answers(question)
        return self.history.rules.spell(self._pegs[:, answers[0]]) if len(answers) else None

    def _answers(self, question: Question) -> Places:
        last = self._last
        if last and last[0] == replace(question, demands=question.demands[: len(last[0].demands)]):
            answers, met = last[1], len(last[0].demands)
        else:
            answers, met = np.flatnonzero(self._fits(question)), 0
        for demand in question.demands[met:]:
            kept = np.zeros(len(answers), np.bool_)
            for condition in demand:
                kept |= self._holds(condition, answers)
            answers = answers[kept]
        self._last = question, answers
        return answers

    def _fits(self, question: Question) -> Mask:
        lies, changed = self._lies, question.rows ^ self._counted
        lies_are_free = must_lie(self.history.rules.lie_model)
        comparisons = 2
        self.spend(_COST_OF_A_CELL * len(lies) * (len(changed) + comparisons))
        for row in changed:
            move = np.add if row in question.rows else np.subtract
            if not lies_are_free:
                move(lies, self._is_lie[row], out=lies)
            if self._is_forbidden:
                move(self._forbidden_rows, self._is_forbidden[row], out=self._forbidden_rows)
        self._counted = question.rows
        fits = (question.fewest <= lies) & (lies <= question.most)
        return fits & (self._forbidden_rows == 0) if self._is_forbidden else fits

    def _holds(self, condition: Condition, codes: Places) -> Mask:
        self.spend(_COST_OF_A_CALL + _COST_OF_A_LOOKUP * len(codes))
        if isinstance(condition, Peg):
            return np.asarray(self._pegs[condition.position][codes] == condition.color)
        if condition.judgement is not Judgement.FORBIDDEN:
            is_lie = self._is_lie[condition.row][codes]
            return is_lie if condition.judgement is Judgement.FALSE else ~is_lie
        if self._is_forbidden:
            return self._is_forbidden[condition.row][codes]
        return np.zeros(len(codes), np.bool_)
