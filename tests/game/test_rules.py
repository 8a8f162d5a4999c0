import itertools
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mm_constraints.game.feedback.black_white import Reply
from mm_constraints.game.rule_options import merge_options
from mm_constraints.game.rules import Rules
from mm_constraints.game.symbols import default_symbols
from mm_constraints.support.errors import InputError, TooLargeError
from tests.twins import small_rules


def score_by_crossing_off(secret, guess):
    """Score as a person does: pair off the blacks, then cross off one peg for each white."""
    unpaired = [(a, b) for a, b in zip(secret, guess, strict=True) if a != b]
    hidden = [a for a, _ in unpaired]
    for _, played in unpaired:
        if played in hidden:
            hidden.remove(played)
    return len(secret) - len(unpaired), len(unpaired) - len(hidden)


@pytest.mark.parametrize(("guess", "reply"), [("361", (1, 1)), ("336", (0, 2)), ("263", (3, 0))])
def test_scores_are_those_of_the_cemc_handout(guess, reply):
    assert Rules.of(preset="cemc").score("263", guess) == reply


@given(small_rules(), st.data())
def test_score_agrees_with_crossing_off(rules, data):
    secret = data.draw(st.sampled_from(list(rules.secrets())))
    for guess in rules.guesses():
        black, white = score_by_crossing_off(rules.symbols_of(secret), rules.symbols_of(guess))
        assert rules.score(secret, guess) == (black, None if rules.black_only else white)
        assert rules.score(secret, guess) in rules.replies


def test_knuths_opening_leaves_at_most_256_codes():
    rules = Rules.of()
    sizes = Counter(rules.score(secret, "1122") for secret in rules.secrets())
    assert max(sizes.values()) == sizes[Reply(0, 0)] == 256


def test_four_pegs_have_fourteen_replies_and_the_hit_is_last():
    rules = Rules.of()
    assert len(set(rules.replies)) == 14
    assert (3, 1) not in rules.replies
    assert rules.hit == (4, 0)
    assert [str(reply) for reply in Rules.of(feedback="black-only").replies] == list("01234")


@given(small_rules())
def test_codes_are_listed_in_order_and_counted(rules):
    rows = itertools.product(range(rules.colors), repeat=rules.pegs)
    spelled = {rules.spell(row): row for row in rows}

    def legal(repeats):
        return [
            code
            for code, row in spelled.items()
            if repeats or len(set(row)) == len(row)
            if rules.leading_zero or rules.symbols[row[0]] != "0"
            if rules.words is None or code in rules.words
        ]

    secrets, guesses = legal(rules.repeats), legal(rules.repeat_guesses)
    assert list(rules.secrets()) == list(filter(rules.is_secret, spelled)) == secrets
    assert list(rules.guesses()) == list(filter(rules.is_guess, spelled)) == guesses
    assert (rules.secret_count, rules.guess_count) == (len(secrets), len(guesses))
    assert all(rules.colors_of(code) == row for code, row in spelled.items())


@pytest.mark.parametrize(
    ("options", "name", "count"),
    [
        ({}, "4x6", 1296),
        ({"preset": "cemc"}, "3x6", 216),
        ({"preset": "super"}, "5x8", 32768),
        ({"preset": "bulls-cows"}, "4x10, no repeats", 5040),
        (
            {"preset": "bulls-cows", "leading_zero": False},
            "4x10, no repeats, no leading zero",
            4536,
        ),
        ({"repeats": False, "repeat_guesses": True}, "4x6, no repeats in the secret", 360),
        ({"preset": "super", "symbols": "red,green"}, "5x2", 32),
        ({"words": ["cat", "act", "cat"]}, "3x3, 2 words", 2),
        ({"pegs": 32, "colors": 64, "feedback": "black-only"}, "32x64, black-only", 64**32),
    ],
)
def test_rules_as_people_state_them(options, name, count):
    rules = Rules.of(**options)
    assert (str(rules), rules.secret_count) == (name, count)


def test_default_symbols():
    assert "".join(default_symbols(9)) == "123456789"
    assert "".join(default_symbols(10)) == "0123456789"
    assert "".join(default_symbols(11)) == "ABCDEFGHIJK"
    assert default_symbols(28)[-3:] == ("Z", "AA", "AB")


def test_a_later_statement_of_the_rules_wins():
    assert merge_options({"symbols": "abc", "pegs": 2}, {"colors": 4}) == {"pegs": 2, "colors": 4}
    assert merge_options({"pegs": 2}, {"preset": "cemc"}) == {"pegs": 3, "colors": 6}
    assert merge_options({"repeat_guesses": True}, {"repeats": False}) == {"repeats": False}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"pegs": 0}, "pegs must be a whole number from 1, not 0"),
        ({"pegs": True}, "pegs must be a whole number"),
        ({"colors": -1}, "colors must be a whole number"),
        ({"pegs": 7, "repeats": False}, "no code obeys"),
        ({"symbols": "0", "leading_zero": False}, "no code obeys"),
        ({"symbols": "121"}, "'1' is named twice"),
        ({"symbols": ["a", "\x1b"]}, "visible text"),
        ({"symbols": ""}, "number of symbols"),
        ({"symbols": "abc", "colors": 4}, "colors is 4, but 3 are named"),
        ({"preset": "mega"}, "unknown preset 'mega'"),
        ({"feedback": "grey"}, "unknown feedback 'grey'"),
        ({"repeats": "no"}, "repeats must be true or false"),
        ({"repeat_guesses": False}, "repeat_guesses cannot be false"),
        ({"colour": 3}, "unknown rule 'colour'"),
        ({"words": []}, "number of words"),
        ({"words": ["cat", "goat"]}, "'goat' has 4 pegs, not 3"),
        ({"words": "words.txt"}, "words must be a list of words"),
        ({"words": [123, 456]}, "words must be a list of words"),
    ],
)
def test_bad_rules_are_refused_with_the_cause(options, message):
    with pytest.raises(InputError, match=message):
        Rules.of(**options)


@pytest.mark.parametrize("options", [{"pegs": 33}, {"colors": 65}, {"pegs": 10**5000}], ids="abc")
def test_rules_past_a_limit_are_too_large(options):
    with pytest.raises(TooLargeError, match="past the limit"):
        Rules.of(**options)


@pytest.mark.parametrize(
    ("symbols", "text", "code"),
    [
        ("123", " 1 2,3 ", "123"),
        ("ABC", "abC", "ABC"),
        ("aAb", "AaB", "Aab"),
        ("red,blue", "Red, BLUE  red", "red blue red"),
        ([",", "x"], ",x,", ",x,"),
    ],
)
def test_codes_are_read_as_people_type_them(symbols, text, code):
    assert Rules.of(pegs=3, symbols=symbols).read_code(text) == code


@pytest.mark.parametrize(
    ("text", "message"),
    [("", "has 0 pegs, not 4"), ("1237", "holds '7', which is not one"), (1234, "must be text")],
)
def test_a_bad_code_is_refused_with_the_cause(text, message):
    with pytest.raises(InputError, match=message):
        Rules.of().read_code(text)


@pytest.mark.parametrize("method", ["score", "secrets", "is_guess", "replies"])
def test_a_subclass_with_rules_of_its_own_is_refused(method):
    own = type("Own", (Rules,), {method: lambda self, *codes: None})
    with pytest.raises(InputError, match=f"Own has its own {method}"):
        own.of(pegs=3)


def test_a_subclass_may_add_to_the_rules():
    assert type("Named", (Rules,), {"title": "Easy"}).of(pegs=3).secret_count == 216
