"""The entry points: each takes a history, decides what is to be shown, and finds the steps."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from mm_constraints.game.history import History
from mm_constraints.game.wording import conflict_sentence
from mm_constraints.hint_model.question import Rows, all_rows
from mm_constraints.reasons.cases import hardest, rating
from mm_constraints.reasons.derivation import Derivation, Difficulty
from mm_constraints.reasons.facts import CONTRADICTION, Fact, Lie, Placed, limits_repeats
from mm_constraints.reasons.knowledge import Facts, Inference, Knowledge
from mm_constraints.reasons.propagation import MANY_ROWS
from mm_constraints.reasons.search import Reasoner
from mm_constraints.reasons.write_up import in_words, needed_steps
from mm_constraints.support.deadline import Deadline
from mm_constraints.support.errors import OutOfTimeError
from mm_constraints.support.phrases import counted, rows_in_words, said_of


def derive(
    history: History,
    deadline: Deadline,
    conflict: Sequence[int] = (),
    *,
    up_to: Difficulty = Difficulty.HARD,
) -> Derivation:
    """Derive a contradiction, the only code that fits, or else all that is certain.

    The steps allow for as many lies as the history's budget. They ignore a revealed secret.

    Args:
        conflict: The rows that the verdict says cannot all be true. If no lies are allowed, the
            steps use only these rows, unless that would take a hard step.
        up_to: The hardest kind of step to look for. If that is not enough, the result is
            incomplete.
    """
    known = Knowledge(history)
    try:
        reasoner = Reasoner(history, deadline, up_to)
        if conflict and not history.lies:
            within = known.copy()
            reasoner.reason_until(within, frozenset(conflict), lambda _: False)
            if within.has_contradiction and _is_plain(needed_steps(within, [CONTRADICTION])):
                return _no_code(within)
        return _conclude(reasoner, known, all_rows(history))
    except OutOfTimeError:
        steps = needed_steps(known, _without_implied(known, list(known.origin)))
        return Derivation(in_words(history, steps), "The reasoning was cut short here.", False)


def derive_false_rows(history: History, rows: Sequence[int], deadline: Deadline) -> Derivation:
    """Show that some rows are false. They must be false for every code within the budget."""
    lies, budget = [Lie(row) for row in rows], history.lies
    known, reasoner, every_row = Knowledge(history), Reasoner(history, deadline), all_rows(history)
    if len(every_row) > MANY_ROWS:
        every_row = reasoner.cores.fewest_rows([], every_row, lies).union(rows)
    reasoner.reason_until(known, every_row, _knows(lies))
    named = rows_in_words(rows)
    if budget == 1:
        conclusion = f"If only one row is false, it is {named}."
    elif budget == len(rows):
        conclusion = f"If only {budget} rows are false, they are {named}."
    else:
        conclusion = f"If at most {budget} rows are false, {said_of(rows, 'among them')}."
    return Derivation(in_words(history, needed_steps(known, lies)), conclusion)


def derive_conflict(history: History, conflict: Sequence[int], deadline: Deadline) -> Derivation:
    """Show that some rows cannot all be true, using no other row."""
    history = replace(history, lies=0)
    known = Knowledge(history)
    Reasoner(history, deadline).reason_until(known, frozenset(conflict), lambda _: False)
    steps = in_words(history, needed_steps(known, [CONTRADICTION]))
    return Derivation(steps, conflict_sentence(history.rules, conflict))


def certain_facts(history: History, deadline: Deadline) -> Facts:
    """Return what holds for every code that fits, without steps. Limits on repeats are left out."""
    reasoner, known = Reasoner(history, deadline), Knowledge(history)
    among = [fact for fact in reasoner.all_facts if not limits_repeats(fact)]
    return _without_implied(known, reasoner.cores.consequences([], all_rows(history), among))


def _is_plain(steps: Sequence[Inference]) -> bool:
    return hardest(steps) is not Difficulty.HARD


def _conclude(reasoner: Reasoner, known: Knowledge, rows: Rows) -> Derivation:
    history, rules = known.history, known.rules
    chosen = rows if len(rows) <= MANY_ROWS else _enough_rows(reasoner, rows)
    reasoner.propagator.propagate(known, chosen, shortest_first=True)
    if known.has_contradiction or not reasoner.cores.fits([], rows):
        reasoner.reason_until(known, chosen, lambda _: False)
        return _no_code(known)
    if codes := reasoner.cores.codes([], rows, 1):
        pegs = [Placed(*peg) for peg in enumerate(rules.symbols_of(codes[0]), 1)]
        lies = [Lie(row) for row in history.false_rows(codes[0]) if history.lies]
        reasoner.reason_until(known, chosen, _knows(pegs))
        reasoner.reason_until(known, chosen.union(lie.row for lie in lies), _knows(lies))
        steps = needed_steps(known, [*pegs, *lies])
        return Derivation(in_words(history, steps), f"The code is {codes[0]}.", True, rating(steps))
    steps = _all_that_is_known(reasoner, known, chosen)
    nothing = "Nothing is certain yet" if not steps else "Nothing more is certain"
    return Derivation(
        in_words(history, steps), f"{nothing}: more than one code fits{_budget(history)}."
    )


def _enough_rows(reasoner: Reasoner, rows: Rows) -> Rows:
    """Choose a subset of the rows that shows as much about the code as all of them do."""
    about_the_code = (fact for fact in reasoner.all_facts if not isinstance(fact, Lie))
    shown = reasoner.cores.consequences([], rows, about_the_code)
    return reasoner.cores.fewest_rows([], rows, shown)


def _knows(goals: Sequence[Fact]) -> Callable[[Knowledge], bool]:
    return lambda known: all(goal in known for goal in goals)


def _all_that_is_known(reasoner: Reasoner, known: Knowledge, rows: Rows) -> Sequence[Inference]:
    cores, no_rows = reasoner.cores, frozenset[int]()
    given = cores.consequences([], no_rows, reasoner.all_facts)
    goals = cores.consequences([], rows, (f for f in reasoner.all_facts if f not in given))
    plain = [goal for goal in goals if not limits_repeats(goal)]
    reasoner.reason_until(known, rows, _knows(plain))
    stated = [fact for fact in known.origin if not isinstance(fact, Lie)]
    implied = cores.consequences(stated, no_rows, filter(limits_repeats, goals))
    if limits := [goal for goal in goals if limits_repeats(goal) and goal not in implied]:
        step = reasoner.searched(known, rows, _without_implied(known, limits))
        because = f"To fit {rows_in_words(sorted(step.rows))}, some repeats must be ruled out."
        known.learn(replace(step, because=because, is_search=False))
    return needed_steps(known, _without_implied(known, [goal for goal in goals if goal in known]))


def _without_implied(known: Knowledge, facts: Sequence[Fact]) -> Facts:
    """Drop each fact that another implies: "4 is first" makes "4 is in the code" needless."""
    summary = Knowledge(known.history)
    summary.learn(Inference(tuple(facts), (), frozenset(), ""))
    return tuple(summary.origin)


def _no_code(known: Knowledge) -> Derivation:
    steps = in_words(known.history, needed_steps(known, [CONTRADICTION]))
    return Derivation(steps, f"No code fits{_budget(known.history)}.")


def _budget(history: History) -> str:
    return f" with at most {counted(history.lies, 'lie')}" if history.lies else ""
