import json
from pathlib import Path

import pytest

from mm_constraints import Game, Rules, Suggestion, check, read_history
from mm_constraints.strategies.advice.report import suggestion_lines
from mm_constraints.strategies.names import StrategyName

SAMPLE = "pegs: 3\ncolors: 6\n566 0 0\n113 0 1\n423 0 3\n"


def test_the_classroom_sample_needs_two_more_guesses(mm):
    data = json.loads(mm("suggest", "-", "--json", stdin=SAMPLE).stdout)
    assert data["guess"] in ("234", "342")
    assert (data["count"], data["guaranteed"]) == (2, 2)
    assert "at most 2 guesses" in mm("suggest", "-", stdin=SAMPLE).stdout


def test_a_contradiction_needs_a_lie_budget(mm):
    history = SAMPLE + "243 0 0\n"
    refused = mm("suggest", "-", stdin=history)
    assert refused.exit_code == 1 and "--lies" in refused.stdout
    assert mm("suggest", "-", "--lies", 1, stdin=history).stdout.startswith("Guess ")


def test_a_finished_game_says_so(mm):
    assert "the secret is 234" in mm("suggest", "-", stdin=SAMPLE + "234 3 0\n").stdout


def test_a_huge_space_says_that_codes_were_drawn(mm):
    result = mm("suggest", "-", "--pegs", 10, "--colors", 10, stdin="0123456789 2 8\n")
    assert result.exit_code == 0
    assert "from a sample" in result.stdout and "At least" in result.stdout


def test_a_guarantee_for_listed_words_says_so_and_other_words_are_no_lie(mm):
    rows = "preset: wordle\nfuzzy --GGG\n"
    listed = mm("suggest", "-", "--time-limit", "inf", stdin=rows).stdout
    assert "likely words fit" in listed and "if the secret is a likely word" in listed
    result = mm("suggest", "-", stdin=rows + "xylem GG---\n")
    assert result.exit_code == 0 and "Guess xyzzy" in result.stdout
    assert "no known word fits" in result.stdout and "--lies" not in result.stdout


@pytest.mark.parametrize(
    ("rows", "flags", "needed"),
    [
        ("1111 1 0 / 1111 1 0 / 2345 4 0", "--lies 1", 2),
        ("1111 0 0 / 1111 1 0 / 1111 2 0", "", 2),
        ("1234 4 0 / 1235 4 0", "--lies 1", None),
        ("1234 0 0 / 1234 4 0", "--lies 3", None),
        ("1111 0 0 / 1111 0 3", "--lie-model near", None),
        ("1111 0 3", "--lie-model always", None),
    ],
)
def test_more_lies_are_advised_just_where_they_help(mm, rows, flags, needed):
    Path("game.txt").write_text("preset: classic\n" + rows.replace(" / ", "\n"))
    result = mm("suggest", "game.txt", *flags.split())
    assert result.exit_code == 1
    assert (
        json.loads(mm("suggest", "game.txt", *flags.split(), "--json").stdout)["lies_needed"]
        == needed
    )
    if needed is None:
        assert "--lies" not in result.stdout
    else:
        assert f"--lies {needed}" in result.stdout
        tries = (
            mm("suggest", "game.txt", "--lies", k, "--strategy", "consistency")
            for k in (needed - 1, needed)
        )
        assert [result.exit_code for result in tries] == [1, 0]


@pytest.mark.parametrize(
    "text",
    [
        "preset: classic / lies: 1 / 1111 1 0 / 1111 1 0 / 2345 4 0",
        "preset: classic / lies: 2 / 1111 1 0 / 1111 1 0 / 2345 4 0",
        "preset: classic / lies: 1 / 1122 0 0 / 3344 0 2 / 5566 0 2 / 1635 4 0",
        "preset: fibble / crane -YGY- / stare GGGGG",
    ],
)
def test_both_accounts_of_a_last_hit_are_those_of_check(mm, text):
    Path("game.txt").write_text(text.replace(" / ", "\n"))
    verdict = check(read_history("game.txt")).full_verdict
    assert len(verdict.accounts) == 2 and str(verdict) in mm("suggest", "game.txt").stdout
    shown = json.loads(mm("suggest", "game.txt", "--json").stdout)["verdict"]
    assert shown["accounts"] == list(verdict.accounts)


def test_honest_hits_end_the_game_at_all_green(mm):
    rows = "preset: fibble\nstare GGGGG\n"
    assert "false hit" in mm("suggest", "-", stdin=rows).stdout
    assert "the secret is stare" in mm("suggest", "-", "--honest-hits", stdin=rows).stdout


def test_an_assumed_rule_leaves_it_undecided_whether_a_code_fits(mm):
    result = mm("suggest", "-", stdin="1234 0 1\n3456 0 0\n")
    assert result.exit_code == 3 and "Doubtful" in result.stdout


@pytest.mark.parametrize("optimal", [False, True])
@pytest.mark.parametrize("chosen_by", ["volume", "optimal-worst", "optimal-average"])
def test_a_guarantee_names_the_strategy_to_follow_if_the_average_was_not_found(chosen_by, optimal):
    advice = Suggestion(Game(Rules.of()), "1122", 1296, StrategyName(chosen_by), 5, optimal)
    text = " ".join(suggestion_lines(advice, "optimal-average"))
    assert (f"give --strategy {chosen_by}" in text) == (chosen_by != "optimal-average")
