"""How many hints are false, and which."""

from collections.abc import Iterator
from dataclasses import replace

from mm_constraints.checking.findings import Explanation, Findings
from mm_constraints.game.history import History
from mm_constraints.game.lies import must_lie
from mm_constraints.game.rules import Code
from mm_constraints.hint_model.model import HintModel
from mm_constraints.hint_model.question import Judgement, Question, RowIs, all_rows, costly_rows

_STEP_OF_THE_CAP = 0.25
"""The cap on lies rises by this share each time, so that many lies take only a few questions."""


def fewest_lies(model: HintModel, findings: Findings) -> Iterator[Findings]:
    history = findings.history
    cheapest, limit = None, _most_lies(history)
    question = Question(all_rows(history), limit)
    for floor, code in _raise_the_cap(model, question, findings.min_lies_floor):
        cheapest = code
        if floor > 0:
            findings = replace(findings, needs_lie=True, min_lies_floor=min(floor, limit))
            yield findings
    if cheapest is None:
        yield replace(findings, explanations_complete=True)
        return
    if not findings.listed_words and findings.budget.admits(history, cheapest):
        findings = replace(findings, witness=cheapest, count=max(findings.count, 1))
    if (best := _explanation_by(history, cheapest)).rows:
        yield replace(findings, min_lies=len(best.rows), explanations=(best,))
    else:
        yield replace(findings, min_lies=0, needs_lie=False, explanations_complete=True)


def if_not_won(model: HintModel, findings: Findings) -> Iterator[Findings]:
    """Find the fewest lies that explain the history if the hit in its last row is false."""
    history, win = findings.history, findings.win
    if win is None or history.honest_hits:
        return
    limit = history.lies if findings.win_needs_no_lie else _most_lies(history)
    question = Question(all_rows(history), limit).other_than(history.rules, win)
    floor = max(findings.min_lies_floor, 0 if must_lie(history.rules.lie_model) else 1)
    cheapest = None
    for _, code in _raise_the_cap(model, question, floor):
        cheapest = code
    if cheapest is not None:
        yield replace(findings, if_not_won=_explanation_by(history, cheapest))


def if_not_won_question(findings: Findings, win: Code) -> Question:
    """Ask for the other secrets within the budget, or else for those that need the fewest lies."""
    history, other = findings.history, findings.if_not_won
    most = max(history.lies, len(other.rows) if other else 0)
    return Question(all_rows(history), most).other_than(history.rules, win)


def _most_lies(history: History) -> int:
    return 0 if must_lie(history.rules.lie_model) else len(history.hints)


def _raise_the_cap(
    model: HintModel, question: Question, floor: int
) -> Iterator[tuple[int, Code | None]]:
    """Find the answer with the fewest lies. Caps rise from `floor`, since low ones are quickest.

    After each question, yield a lower bound on the lies, and the best answer so far.
    """
    ceiling, cheapest = question.most + 1, None
    while floor < ceiling:
        cap = min(floor + int(_STEP_OF_THE_CAP * floor), (floor + ceiling) // 2)
        if (code := model.find(replace(question, most=cap))) is None:
            floor = cap + 1
        else:
            ceiling, cheapest = len(costly_rows(model.history, code)), code
        yield floor, cheapest


def _explanation_by(history: History, witness: Code) -> Explanation:
    rows = costly_rows(history, witness)
    replies = (history.rules.score(witness, history.hints[row - 1].guess) for row in rows)
    return Explanation(rows, witness, tuple(replies))


def explanations(model: HintModel, findings: Findings) -> Iterator[Findings]:
    """Find every smallest set of false rows that explains the history, or every minimal one.

    The sets are found in order of size, and each one's supersets are excluded from then on. So
    every new set is minimal.
    """
    larger = findings.all_explanations
    if findings.explanations_complete:
        return
    found = [_without_denied_hit(model, known) for known in findings.explanations]
    question = Question(all_rows(findings.history), len(found[-1].rows))
    for known in found:
        question = _barring(question, known)
    while True:
        if (code := model.find(question)) is not None:
            found.append(_without_denied_hit(model, _explanation_by(findings.history, code)))
            question = _barring(question, found[-1])
            yield replace(findings, explanations=tuple(found))
        elif larger and model.find(replace(question, most=len(question.rows))) is not None:
            question = replace(question, most=question.most + 1)
        else:
            break
    yield replace(findings, explanations=tuple(found), explanations_complete=True)


def _without_denied_hit(model: HintModel, explanation: Explanation) -> Explanation:
    """Prefer a secret that was not one of the guesses, since few people overlook a win."""
    history, rules = model.history, model.history.rules
    if rules.hit not in explanation.true_replies:
        return explanation
    question = Question(all_rows(history), len(explanation.rows))
    question = question.other_than(rules, explanation.witness)
    for row in explanation.rows:
        question = question.with_any([RowIs(row, Judgement.FALSE)])
    code = model.find(question)
    return explanation if code is None else _explanation_by(history, code)


def _barring(question: Question, explanation: Explanation) -> Question:
    return question.with_any(RowIs(row, Judgement.TRUE) for row in explanation.rows)
