"""The site's Python side, on CPython. test_site.py runs it in a browser."""

import json
import re

import bridge
import pytest
from hypothesis import assume, given, settings

from mm_constraints import History, Rules, parse_history, review, suggest
from mm_constraints.game.hint import hint_of
from mm_constraints.game.lexicons import Lexicon, Tier, is_word, likeliest_first
from mm_constraints.game.stored.history_file import history_to_json
from mm_constraints.game.stored.json_form import hint_to_json, rules_to_json
from tests import twins
from tests.site.asking import ask, changes_for, rows

FALSE_HIT = rows("crane -YG-Y / stare GGGGG")
"""In Fibble the first row fits both stare and stark."""
PROGRAMMERS_WORDS = re.compile(r"(?i)--[a-z]{3}|\bmm \w|solver|budget|lie.model|feedback|\dx\d")


def check(hints, game="classic", lies=0, **more):
    return ask("check", game=game, lies=lies, hints=hints, **more)


def pasted(text, game="classic"):
    return [each["state"] for each in ask("read", text=text, game=game, lies=0)["readings"]]


def answering(state, label):
    """Return the verdict after a tap on this answer."""
    return ask("check", **state | changes_for(ask("check", **state), label))["verdict"]


def test_a_known_secret_names_the_wrong_row():
    found = check(rows("1122 1 0 / 1344 1 0 / 3526 1 2"), secret="3632")
    [correction] = found["verdict"]["rows"][1]["corrections"]
    assert correction["reply"] == {"black": 0, "white": 1} and found["isOver"]


def test_a_hit_in_the_last_row_is_a_question():
    state = {"game": "classic", "lies": 0, "hints": rows("1122 0 0/3344 0 2/5566 0 2/1635 4 0")}
    found = ask("check", **state)
    assert not any("false" in row["status"] for row in found["verdict"]["rows"])
    [question] = found["questions"]
    assert question["text"] == "Did row 4 win?" and question["answers"][1]["row"] == 4
    assert answering(state, "Yes")["headline"].startswith("For the secret 1635")


def test_no_guess_is_advised_after_a_hit_in_an_earlier_row():
    assert not check(rows("1122 4 0 / 3344 1 0"), lies=1)["hasNextGuess"]
    assert check([*FALSE_HIT, *rows("stark GGGG-")], "fibble")["hasNextGuess"]


@pytest.mark.parametrize("text", ["1234 0 1\n3456 0 0", "ABCD 0 1\nCDEF 0 0"])
def test_the_number_of_colors_is_a_question(text):
    state = pasted(text)[-1]
    kinds = [answering(state, label)["kind"] for label in ("6 colors", "7 colors", "10 colors")]
    assert kinds == ["lie", "consistent", "consistent"]


def test_whether_digits_repeat_is_a_question():
    text = "guess,bulls,cows\n1234,1,1\n8130,0,1\n1459,2,1\n1529,2,0\n1649,3,0\n1749,3,0"
    assert [answering(pasted(text)[-1], word)["kind"] for word in ("Yes", "No")] == [
        "consistent",
        "lie",
    ]


def test_a_wrong_tile_is_mended_with_one_tap():
    state = {"game": "wordle", "lies": 0, "hints": rows("crane --GG- / slant --GGG / giant --GGG")}
    mended = changes_for(ask("check", **state), "Row 2: make tile 2 (l) green")
    assert (
        "plant" in check(mended["hints"], "wordle")["codes"]["shown"] and len(mended["hints"]) == 3
    )


def test_bulls_and_cows_has_its_own_words_and_asks_about_a_repeated_digit():
    state = {"game": "bulls-cows", "lies": 0, "hints": rows("1123 1 1 / 4567 0 1")}
    assert "Row 1 repeats a digit" in ask("check", **state)["questions"][0]["text"]
    allowed = changes_for(ask("check", **state), "Only in a guess")
    assert ask("check", **state | allowed)["questions"] == []
    for job in ("check", "reasons"):
        said = json.dumps(ask(job, **state, secret="9876"))
        assert "0 bulls, 2 cows" in said and not re.search(r" (black|white)", said)


def test_a_paste_of_bulls_and_cows_is_offered_as_that_game():
    assert pasted("1234: 1 bull, 1 cow\n5612: 0 bulls, 1 cow")[0]["game"] == "bulls-cows"
    assert pasted("1122: 1 bull, 0 cows")[0]["game"] == "classic"


@settings(max_examples=30)
@given(twins.small_games(max_codes=24, max_hints=3, classic=False))
def test_the_codes_shown_are_those_that_need_no_more_lies_than_must_be_allowed(game):
    rules, honest_hits = game.rules, game.history.honest_hits
    hints = [hint_to_json(rules, hint) for hint in game.hints]
    found = check(hints, rules_to_json(rules), game.lies, honest_hits=honest_hits)
    assume(not found["isOver"])
    needs = map(History(rules, game.hints, game.lies, honest_hits).lies_needed, rules.secrets())
    possible = {code: n for code, n in zip(rules.secrets(), needs, strict=True) if n is not None}
    allowed = max(game.lies, min(possible.values(), default=0))
    shown = (found["codes"] or {"shown": []})["shown"]
    assert shown == [code for code, lies in possible.items() if lies <= allowed]


def test_likely_words_come_first():
    shown = check([{"guess": "bloke", "tiles": "GGG--"}], "wordle")["codes"]["shown"]
    assert shown == likeliest_first(Lexicon.ENGLISH, shown) != sorted(shown)


def test_five_greens_in_fibble_leave_other_words_unless_hits_are_honest():
    found = check(FALSE_HIT, "fibble")
    assert "stark" in found["codes"]["shown"] and not found["isOver"]
    assert ask("advise", game="fibble", lies=0, hints=FALSE_HIT)["guess"] not in (None, "stare")
    assert check(FALSE_HIT, "fibble", honest_hits=True)["isOver"]


def test_a_paste_is_read_under_the_chosen_game_unless_it_states_its_own():
    def games(text):
        return [state["game"] for state in pasted(text)]

    assert games("1122 1 0\n1344 0 1")[0] == "classic"
    assert games("preset: cemc\n112 1 0") == ["classroom"]
    assert [len(game["symbols"]) for game in games("colors: 8\n1122 1 0")] == [8]
    assert len(games("red red blue blue 1 0")[0]["symbols"]) == 6
    assert games("game,guess,black,white\na,1122,1,0\nb,1122,0,0") == ["classic", "classic"]


def test_a_pasted_game_without_pegs_is_refused():
    rules = Rules.from_function(
        lambda secret, guess: "low" if guess < secret else "high", [1, 2, 3]
    )
    saved = history_to_json(History(rules, (hint_of("1", rules.score("2", "1")),)))
    assert "needs pegs" in ask("read", text=json.dumps(saved), game="classic", lies=0)["problem"]


def test_a_refused_paste_comes_with_the_readings_that_the_reader_proposes():
    read = ask("read", text="guess,foo,bar\n1122,1,0\n1344,0,2", game="classic", lies=0)
    assert "which is white" in read["refusal"][0]
    assert [each["state"]["hints"] for each in read["readings"]] == [
        rows("1122 1 0 / 1344 0 2"),
        rows("1122 0 1 / 1344 2 0"),
    ]


def test_the_review_is_that_of_the_package():
    text = "111 0 0\n222 1 0\n234 3 0"
    due = review(parse_history(text, preset="cemc"))
    request = {"game": "classroom", "lies": 0, "patient": True}
    shown = ask("review", **request, hints=rows(text.replace("\n", "/")))
    assert (shown["conclusion"], shown["picture"]) == (due.conclusion, due.svg())
    assert [row["grade"] for row in shown["rows"]] == [row.grade for row in due.rows]
    ungraded = ask("review", **request, hints=rows("111 0 0 / 111 1 0"))
    assert ungraded["picture"] is None and "Fix the wrong reply" in ungraded["conclusion"]


def test_the_key_of_a_hard_puzzle_with_a_lie_is_short():
    sheet = ask("worksheet", game="classroom", lies=1, puzzles=2, difficulty="hard", set=1)
    solutions = sheet["withKey"].split('class="solution"')[1:]
    assert len(solutions) == 2 and all(0 < each.count("<li>") <= 40 for each in solutions)


def test_advice_has_the_best_guarantee():
    text = "1122 1 0\n1344 0 1\n3526 1 2"
    best = suggest(parse_history(f"preset: classic\nlies: 1\n{text}"))
    advice = ask(
        "advise", game="classic", lies=1, hints=rows(text.replace("\n", "/")), patient=True
    )
    assert f"within {best.guaranteed} guesses" in advice["text"] and best.optimal
    assert "No guess can promise fewer" in advice["text"]


@pytest.mark.parametrize(
    ("game", "number"),
    [("classroom", 1), ("wordle", 621), ("wordle", 1898), ("wordle", 2447), ("fibble", 1)],
)
def test_a_worksheet_has_every_solution_and_only_classroom_words(game, number):
    puzzles, difficulty = (1, "hard") if game == "fibble" else (4, "")
    sheet = ask("worksheet", game=game, lies=0, puzzles=puzzles, difficulty=difficulty, set=number)
    assert sheet["withKey"].count("step by step") == puzzles and f"Set {number}" in sheet["text"]
    assert "Answer key" not in sheet["withoutKey"]
    if game != "classroom":
        words = re.findall(r"The code is (\w+)|[Cc]lue \d+ \((\w+)\)", sheet["withKey"])
        assert words and all(is_word(Lexicon.ENGLISH, "".join(w), Tier.CLASSROOM) for w in words)


@pytest.mark.parametrize(
    ("job", "request_", "problem"),
    [
        ("check", {"game": "chess"}, "no game called 'chess'"),
        ("check", {"game": {"pegs": 0}}, "must be"),
        ("check", {"game": {"colors": 99}}, "The number of colors"),
        ("check", {"game": {"pegs": 2, "colors": 1, "repeats": False}}, "2 places and 1 color,"),
        ("check", {"game": {"symbols": 5}}, "cannot be read"),
        ("check", {"game": {"pegs": 7, "repeats": False}}, "No code obeys"),
        ("check", {"hints": rows("1127 0 0")}, "Row 1: '1127' holds '7'"),
        ("check", {"hints": rows("1122 GGGG")}, "has no tiles"),
        ("secret", {"text": "12"}, "A code has 4 digits"),
        ("prove", {"game": {"pegs": 12, "colors": 12}}, "too large"),
        (
            "worksheet",
            {"game": {"pegs": 1, "colors": 2}, "puzzles": 6, "difficulty": "hard", "set": 1},
            "puzzles",
        ),
    ],
)
def test_bad_input_gets_a_sentence_in_a_players_words(job, request_, problem):
    said = ask(job, **{"game": "classic", "lies": 0} | request_)["problem"]
    assert problem in said and not PROGRAMMERS_WORDS.search(said)


def test_the_rules_and_what_was_assumed_are_in_a_players_words():
    said = [ask("describe", game=game) for game in (*bridge.games.MENU, {"lie_model": "near"})]
    texts = [info[key] for info in said for key in ("title", "lieRule", "falseHitRule")]
    for text in ("12345 1 bull 1 cow", "crane 01200", "Round one\nred red blue 10"):
        read = ask("read", text=text, game="classic", lies=0)
        texts += [
            *(read["refusal"] or ()),
            *(s for one in read["readings"] for s in one["assumed"]),
        ]
    assert not list(filter(PROGRAMMERS_WORDS.search, texts))


def test_a_pasted_wordle_is_not_said_to_have_26_colors():
    [reading] = ask("read", text="crane G--Y-", game="classic", lies=0)["readings"]
    assert (reading["state"]["game"], reading["assumed"]) == ("wordle", [])


def test_a_message_quotes_the_players_text_unchanged():
    said = bridge.wording.sentence("the player's 'a 2x3 (--b)' has 2 pegs (--pegs)")
    assert said == "The player's 'a 2x3 (--b)' has 2 places."
