"""Rounds against the computer, through the site's bridge."""

import bridge
import pytest

from mm_constraints import Game, Hint, Rules, start_round
from mm_constraints.game.hard import hard_mode_breach
from mm_constraints.game.lexicons import Lexicon, is_word
from tests.site.asking import ask, changes_for, rows

SLIP = rows("1122 1 0 / 1344 1 0 / 3526 1 2 / 1462 1 1")
"""Knuth's guesses at 3632, whose second reply should be 0 black and 1 white."""
FALSE_HIT = rows("crane -YG-Y / stare GGGGG")
"""In Fibble the first row fits both stare and stark."""


@pytest.fixture(autouse=True)
def quick_guesses(monkeypatch):
    monkeypatch.setattr(bridge.advising, "SECONDS_IN_PLAY", 0.02)


def play(mode, game="classic", lies=0, hints=(), **more):
    state = {"seed": 5, "secret": None, "gave_up": False, "is_seed_of_version_1": False} | more
    return ask("play", game=game, lies=lies, mode=mode, hints=hints, **state)


def answered_truly(game, secret, /, lies=0, **kept):
    """Return the turn at which the computer stops guessing."""
    rules = bridge.games.rules_of(game)
    while (turn := play("make", game, lies, **kept))["awaits"] == "reply":
        guess = turn["state"]["pending"]
        row = {"guess": guess, **rules.score(secret, guess)._asdict()}
        kept = {"hints": [*turn["state"]["hints"], row]}
    return turn


@pytest.mark.parametrize("game", bridge.games.MENU)
def test_a_round_has_the_limit_and_the_scores_of_mm_play(game):
    rules = bridge.games.rules_of(game)
    terminal = start_round(Game(rules), seed=5)
    miss = "crane" if rules.lexicon else next(rules.secrets())
    turn = play("break", game)
    assert turn["code"] is None and f"1 of {terminal.attempts}" in turn["text"]
    while turn["awaits"] == "guess":
        won = play("break", game, **turn["state"], guess=terminal.secret)
        assert (won["outcome"], won["score"]) == ("won", terminal.guess(terminal.secret).score)
        turn, terminal = play("break", game, **turn["state"], guess=miss), terminal.guess(miss)
    for lost in (turn, play("break", game, gave_up=True)):
        assert (lost["outcome"], lost["score"]) == ("lost", terminal.score)
        assert lost["code"] == terminal.secret


def test_a_round_of_version_1_has_no_limit():
    hints = rows(" / ".join(["1111 0 0"] * 12))
    assert play("break", hints=hints, secret="2222", is_seed_of_version_1=True)["awaits"] == "guess"


def test_the_scores_of_a_match_add_up():
    assert play("break", scores=[4])["standing"].endswith("you 0, me 4.")
    assert play("break", scores=[4, 3, 5], gave_up=True)["standing"].endswith("14, me 9. I lead.")


@pytest.mark.parametrize(
    ("game", "guess", "problem"),
    [("wordle", "zzzzz", "not in the word list"), ("bulls-cows", "1123", "No digit is used twice")],
)
def test_a_guess_that_the_rules_forbid_is_refused(game, guess, problem):
    assert problem in play("break", game, guess=guess)["problem"]


def test_hard_mode_binds_the_player_and_the_computer():
    hints, rules = rows("crane Y---G"), Rules.of(preset="wordle", hard=True)
    move = {"hints": hints, "secret": "juice", "guess": "moist"}
    assert "must have e in position 5" in play("break", "wordle", hard=True, **move)["problem"]
    assert play("break", "wordle", **move)["awaits"] == "guess"
    advised = ask("advise", game="wordle", lies=0, hard=True, hints=hints)["guess"]
    for guess in (advised, play("make", "wordle", hints=hints, hard=True)["state"]["pending"]):
        assert hard_mode_breach(rules, [Hint(**hints[0])], guess) is None


def test_advice_says_when_a_lie_has_turned_hard_mode_off():
    request = {"game": "classroom", "hard": True, "hints": rows("123 1 0 / 145 0 1")}
    said = [ask("advise", lies=lies, **request)["text"] for lies in (0, 1)]
    assert ["Hard mode does not apply" in text for text in said] == [False, True]


def test_the_computer_says_which_reply_was_the_lie():
    turn = answered_truly("classic", "4415", lies=1, hints=rows("1122 0 1 / 3344 3 0"))
    assert turn["verdict"]["headline"] == "For the secret 4415, row 2 is false."
    assert "never about whether a guess is the code" in turn["rules"][0]


def test_a_dead_end_asks_for_the_code_mends_the_slip_and_goes_on():
    assert play("make", hints=SLIP)["awaits"] == "secret"
    told = play("make", hints=SLIP, secret="3632")
    assert "row 2 is false" in told["verdict"]["headline"]
    mended = changes_for(told, "Put row 2 right")
    assert mended["hints"] == rows("1122 1 0 / 1344 0 1")
    assert answered_truly("classic", "3632", **mended)["code"] == "3632"


def test_a_hit_that_is_a_slip_gets_both_accounts_and_a_question():
    hints = rows("1122 0 0 / 3344 0 2 / 5566 0 2 / 1635 4 0")
    turn, found = play("make", hints=hints), ask("check", game="classic", lies=0, hints=hints)
    assert (turn["verdict"], turn["questions"]) == (found["verdict"], found["questions"])
    assert len(turn["verdict"]["accounts"]) == 2


def test_after_a_slip_the_computer_plays_no_non_word_and_offers_the_mend():
    turn = answered_truly("wordle", "plant", hints=rows("crane --GG- / giant --GGG / slant --GGG"))
    assert all(is_word(Lexicon.ENGLISH, row["guess"]) for row in turn["state"]["hints"])
    assert turn["awaits"] == "secret"
    mended = changes_for(turn, "Row 3: make tile 2 (l) green")
    assert answered_truly("wordle", "plant", **mended)["code"] == "plant"


def test_the_computer_loses_when_its_guesses_run_out():
    hints = rows(" / ".join(["1111 0 0"] * 10))
    assert play("make", hints=hints)["awaits"] == "secret"
    ended = play("make", hints=hints, secret="2222")
    assert (ended["outcome"], ended["score"]) == ("won", 11)


def test_the_computer_asks_whether_five_greens_are_the_win():
    asked = play("make", "fibble", 0, FALSE_HIT)
    going_on = play("make", "fibble", 0, FALSE_HIT, **changes_for(asked, "No"))
    assert going_on["awaits"] == "reply" == play("make", "fibble", **going_on["state"])["awaits"]
    for more in (changes_for(asked, "Yes"), {"honest_hits": True}):
        assert play("make", "fibble", 0, FALSE_HIT, **more)["text"].startswith("I got it in 2")


def test_the_computers_false_hit_does_not_end_the_round():
    turn = play("break", "fibble", 0, FALSE_HIT, secret="stark")
    assert turn["awaits"] == "guess" and "not my code" in turn["text"]
