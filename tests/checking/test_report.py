"""Every field of a report, on every engine, against a look at every code."""

import itertools
from dataclasses import replace

from hypothesis import example, given, settings
from hypothesis import strategies as st

from experiments.history_speed import random_history
from mm_constraints import History, Reply, check
from mm_constraints.checking import judge
from mm_constraints.game.hint import hint_of
from mm_constraints.game.history import row_cost
from mm_constraints.hint_model.model import Engine
from tests.auditing.scorer_twins import faulty_replies
from tests.twins import hints, small_rules


@st.composite
def histories(draw, classic=False):
    """Many rows are as the maker of one secret may give them, so that some code often fits."""
    rules = draw(small_rules(64, classic))
    secret = draw(st.sampled_from(list(rules.secrets())))
    played = draw(st.lists(hints(rules), max_size=6))
    always = rules.lie_model == "always"
    for row, hint in enumerate(played):
        truth = rules.score(secret, hint.guess)
        near = st.sampled_from([*rules.feedback.near(truth)] or [truth])
        reply = draw(st.none() | near | (near if always else st.just(truth)))
        played[row] = hint if reply is None else hint_of(hint.guess, reply)
    if played and draw(st.integers(0, 3)) == 0:
        played[-1] = hint_of(played[-1].guess, rules.hit)
    lies = 0 if always else draw(st.integers(0, 3))
    ends_at_hit = not classic and draw(st.booleans())
    return History(rules, tuple(played), lies, draw(st.booleans()), ends_at_hit=ends_at_hit)


def costs_by_code(history):
    return {
        code: {
            row: row_cost(history, row, history.rules.score(code, hint.guess))
            for row, hint in enumerate(history.hints, 1)
        }
        for code in history.rules.secrets()
    }


def on_both_accounts(history, codes, allowed):
    """Add to the codes within the budget those of a last hit: the win, and the cheapest others."""
    last = history.hints[-1] if history.hints else None
    rules = history.rules
    if last is None or history.honest_hits or not rules.announces_hit(last):
        return codes
    if not rules.is_secret(last.guess):
        return codes
    needs = {code: history.lies_needed(code) for code in allowed if code != last.guess}
    is_free = history.lies_needed(last.guess) == 0
    most = history.lies if is_free else max(history.lies, min(needs.values(), default=0))
    others = [code for code, lies in needs.items() if lies <= most]
    return codes if is_free and not others else [*codes, last.guess, *others]


@settings(max_examples=120)
@given(histories(), st.booleans(), st.booleans())
@example(random_history(4, 7, 2, seed=1), False, True)
@example(random_history(4, 7, 3, seed=2), True, True)
def test_a_report_is_what_brute_force_gives(history, exactly, list_all):
    rules, played = history.rules, history.hints
    rows = range(1, len(played) + 1)
    fewest, costs = history.lies if exactly else 0, costs_by_code(history)

    def fitting(rows, fewest, most=history.lies):
        spent = {code: [cost[row] for row in rows] for code, cost in costs.items()}
        return [code for code, n in spent.items() if None not in n and fewest <= sum(n) <= most]

    def has_conflict(rows):
        return not fitting(rows, 0, 0)

    def lies_for(code):
        return tuple(row for row in rows if costs[code][row])

    codes, allowed = fitting(rows, fewest), fitting(rows, 0, len(rows))
    false_sets = set(map(lies_for, allowed))
    min_lies = min(map(len, false_sets), default=None)
    minimal = [a for a in false_sets if a and not any(set(b) < set(a) for b in false_sets)]
    explanations = [found for found in minimal if list_all or len(found) == min_lies]
    subsets = (subset for size in rows for subset in itertools.combinations(rows, size))
    conflict = next(filter(has_conflict, subsets), ())
    first = next((row for row in rows if has_conflict(rows[:row])), None)
    without = {row: fitting(set(rows) - {row}, fewest) for row in rows}
    left = [len(fitting(rows[:row], fewest - (len(played) - row))) for row in rows]
    accounts = on_both_accounts(history, codes, allowed)
    lies_of = [history.false_rows(code) for code in accounts]
    expected = {
        "unfinished": (),
        "verdict": "lie" if conflict else "consistent",
        "min_lies": min_lies,
        "count": len(codes),
        "count_complete": True,
        "within_budget": bool(codes),
        "unique": len(codes) == 1,
        "first_contradiction": first,
        "conflict_smallest": bool(conflict),
        "explanations_complete": True,
        "surely_false": tuple(r for r in rows if codes and all(r in lies for lies in lies_of)),
        "surely_true": tuple(r for r in rows if codes and all(r not in lies for lies in lies_of)),
        "redundant_rows": tuple(r for r in rows if set(without[r]) <= set(codes)),
        "remaining": () if conflict else tuple((count, True) for count in left),
        "possible_symbols": tuple(
            tuple(symbol for symbol in rules.symbols if symbol in place)
            for place in zip(*map(rules.symbols_of, codes), strict=True)
        ),
    }
    for engine in Engine:
        report = check(
            history, engine=engine, exactly=exactly, all_explanations=list_all, redundant=True
        )
        assert {field: getattr(report, field) for field in expected} == expected
        assert report.witness in (codes or [None])
        assert len(report.conflict) == len(conflict)
        assert (
            has_conflict(report.conflict) == has_conflict(report.first_conflict) == bool(conflict)
        )
        assert max(report.first_conflict, default=None) == first
        assert "None" not in str(report)
        assert sorted(found.rows for found in report.explanations) == sorted(explanations)
        suspects = (
            accounts
            if report.contested_win and codes
            else fitting(rows, 0, max(history.lies, min_lies or 0))
        )
        for row, corrections in report.corrections.items():
            hint = played[row - 1]
            truths = {rules.score(code, hint.guess) for code in suspects}
            assert {t for t in truths if not hint.agrees_with(t)} <= {c.reply for c in corrections}
            assert all(rules.score(c.example, hint.guess) == c.reply for c in corrections)
        short = judge(history)
        if not exactly:
            assert (short.kind, short.headline) == (report.verdict, report.full_verdict.headline)
        for found in report.explanations:
            assert found.witness in allowed
            assert lies_for(found.witness) == found.rows
            due = [rules.score(found.witness, played[row - 1].guess) for row in found.rows]
            assert list(found.true_replies) == due


@settings(max_examples=80)
@given(histories(classic=True), st.sampled_from(Engine))
def test_the_innocent_explanations_are_those_that_some_code_fits(history, engine):
    rules = history.rules

    def fits(other):
        return any(not History(other, history.hints).false_rows(c) for c in other.secrets())

    def scorers_of(code):
        names = {"first-and-last"} if rules.black_only else set(faulty_replies("1", "1"))
        for hint in history.hints:
            replies = faulty_replies(rules.symbols_of(code), rules.symbols_of(hint.guess))
            names = {name for name in names if hint.agrees_with(Reply(*replies[name]))}
        return names

    wider = {
        "repeats": replace(rules, repeats=True, repeat_guesses=True),
        "leading-zero": replace(rules, leading_zero=True),
        "unlisted-word": replace(rules, words=None),
        "more-colors": replace(rules, symbols=rules.symbols + tuple("wxyz"[: rules.pegs])),
    }
    expected = {name for name, other in wider.items() if fits(other)}
    expected = expected.union(*map(scorers_of, rules.secrets()))
    report = check(history, engine=engine)
    assert {found.name for found in report.alternatives} == (set() if fits(rules) else expected)
    assert report.untried == ()
    for found in report.alternatives:
        assert found.name in wider or found.name in scorers_of(found.witness)
