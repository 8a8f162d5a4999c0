"""Trying the faulty scoring rules on a game, against scoring every secret in plain Python."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mm_constraints import Hint, History, Rules
from mm_constraints.auditing.faults import faulty_scorers
from mm_constraints.checking.faulty_rules import (
    odds_of_faulty_rules,
    rules_that_explain_all,
    try_faulty_rules,
)
from mm_constraints.game.history import row_cost
from mm_constraints.support.deadline import Deadline
from tests.auditing.scorer_twins import faulty_replies, faulty_replies_under
from tests.checking.classes import CODES, game
from tests.twins import hints, small_rules


@given(st.data())
@settings(max_examples=60)
def test_a_rule_explains_a_game_just_when_some_secret_fits_under_it(data):
    rules = data.draw(small_rules(16, classic=False))
    history = History(rules, tuple(data.draw(st.lists(hints(rules), max_size=3))))

    def fits(name, secret):
        replies = [faulty_replies_under(rules, secret, hint.guess)[name] for hint in history.hints]
        return all(row_cost(history, row, reply) == 0 for row, reply in enumerate(replies, 1))

    assert try_faulty_rules(history, faulty_scorers(rules), Deadline()) == {
        scorer.name: next((code for code in rules.secrets() if fits(scorer.name, code)), None)
        for scorer in faulty_scorers(rules)
    }


@pytest.mark.parametrize("fault", ["total", "guess-side"])
def test_the_odds_are_the_secrets_that_a_rule_fits_over_the_chance_of_slips(fault):
    history = game(random.Random(4), fault)
    counts, by_slips = {}, 0
    for secret in CODES:
        by_slips += (1 / 30) ** len(history.false_rows(secret))
        names = [scorer.name for scorer in faulty_scorers(history.rules)]
        for hint in history.hints:
            replies = faulty_replies(secret, hint.guess) if names else {}
            names = [name for name in names if replies[name] == (hint.black, hint.white)]
        counts |= {name: counts.get(name, 0) + 1 for name in names}
    expected = {name: count / by_slips for name, count in counts.items()}
    assert fault in expected
    assert odds_of_faulty_rules(history, Deadline()) == pytest.approx(expected)


def test_a_secret_is_found_among_more_codes_than_are_scored_at_once():
    rules = Rules.of(pegs=6, colors=7)
    history = History(rules, (Hint("777776", 6, 6), Hint("677777", 4, 6)))
    assert try_faulty_rules(history, faulty_scorers(rules), Deadline())["total"] == "777776"


def test_many_games_leave_the_rules_that_explain_them_all():
    rules = Rules.of(preset="wordle")
    first = History(rules, (Hint("added", tiles="YYYYG"),), secret="dread")
    second = History(rules, (Hint("harsh", tiles="GG-YY"), Hint("haste", tiles="GGGGG")))
    assert rules_that_explain_all([first], Deadline())[:2] == ("guess-side", "yellows-uncounted")
    assert rules_that_explain_all([first, second], Deadline()) == ("guess-side", "greens-uncounted")
    assert rules_that_explain_all([History(Rules.of(pegs=10))], Deadline()) == ()
