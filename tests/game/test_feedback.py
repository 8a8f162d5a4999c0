"""Each kind of feedback and of lie, against examples worked from its definition."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mm_constraints import Game, Hint, History, InputError, Rules
from mm_constraints.game.game import allowed_replies
from mm_constraints.game.hint import hint_of
from tests.twins import fibbing_games, small_games, small_rules


@pytest.mark.parametrize(
    ("feedback", "secret", "guess", "reply"),
    [
        ("tiles", "there", "eerie", "Y-Y-G"),
        ("tiles", "allow", "llama", "YGY--"),
        ("tiles", "crane", "speed", "--Y--"),
        ("shared", "least", "steal", "5"),
        ("shared", "there", "eerie", "3"),
        ("shared", "there", "there", "hit"),
    ],
)
def test_true_replies(feedback, secret, guess, reply):
    assert str(Rules.of(preset="wordle", feedback=feedback).score(secret, guess)) == reply


@pytest.mark.parametrize(
    ("feedback", "model", "truth", "costs"),
    [
        ("black-white", "near", "0,1", {"0,0": 1, "0,1": 0, "0,2": 1, "1,0": 1}),
        ("black-white", "always", "0,0", {"0,1": 0, "1,0": 0}),
        ("black-only", "any", "0", {"0": 0, "1": 1}),
        ("shared", "near", "2", {"1": 1, "2": 0}),
        ("tiles", "always", "G-", {"--": 0, "Y-": 0, "GY": 0, "GG": 0}),
        ("tiles", "always", "GG", {}),
    ],
)
def test_the_cost_table(feedback, model, truth, costs):
    game = Game(Rules.of(pegs=2, feedback=feedback, lie_model=model))
    [true_reply] = (reply for reply in game.replies if str(reply) == truth)
    assert {str(r): cost for r, cost in allowed_replies(game, true_reply).items()} == costs


@given(small_rules(27, classic=False), st.data())
def test_what_a_feedback_says_of_itself_is_so(rules, data):
    secret, guess = (data.draw(st.sampled_from(list(rules.guesses()))) for _ in range(2))
    reply, feedback = rules.score(secret, guess), rules.feedback
    assert (reply in rules.replies, reply == rules.replies[-1]) == (True, secret == guess)
    mirrored = (rules.symbols_of(code)[::-1] for code in (secret, guess))
    assert not feedback.ignores_order or feedback.score(*mirrored) == reply


@given(small_games(classic=False) | fibbing_games(), st.data())
def test_a_history_and_the_cost_table_charge_alike(game, data):
    guess = data.draw(st.sampled_from(list(game.rules.guesses())))
    if not game.was_hit:
        rows = {reply: (*game.hints, hint_of(guess, reply)) for reply in game.replies}
        later = {reply: replace(game, hints=rows[reply]) for reply in rows}
        after = {reply: one.start() for reply, one in later.items() if not one.was_hit}
        assert game.split(game.start(), guess) == {r: state for r, state in after.items() if state}


@pytest.mark.parametrize(
    ("build", "message"),
    [
        (lambda: Game(Rules.of(preset="fibble"), lies=1), "takes no lie budget"),
        (lambda: Game(Rules.of(preset="fibble"), goal="identify"), "needs the goal guess"),
        (lambda: Rules.of(pegs=1, lie_model="always"), "cannot always lie"),
        (lambda: History(Rules.of(), (Hint("1122", tiles="GG--"),)), "which has no tiles"),
        (lambda: History(Rules.of(feedback="tiles"), (Hint("1122", tiles="G"),)), "1 tiles, not 4"),
    ],
)
def test_what_cannot_be_played_is_refused(build, message):
    with pytest.raises(InputError, match=message):
        build()
