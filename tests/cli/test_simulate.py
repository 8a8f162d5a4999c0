import json

import pytest


def test_json_has_the_promised_keys(mm):
    data = json.loads(mm("simulate", "--strategy", "knuth", "--json").stdout)
    assert data["histogram"] == {"1": 1, "2": 6, "3": 62, "4": 533, "5": 694}
    assert (data["games"], data["total"], data["worst"]) == (1296, 5801, 5)
    assert data["mean"] == 5801 / 1296
    assert "guesses" not in data


def test_one_game_shows_each_try_and_is_a_history(mm):
    game = "simulate", "--strategy=consistency", "--lie=1,0", "--lie-round=2", "--secret=5433"
    text = mm(*game).stdout
    assert "a lie: the truth is 0,0" in text
    assert text.index("lie detected, trying row 1") < text.index("lie detected, trying row 2")
    played = mm(*game, "--json").stdout
    assert json.loads(played)["guesses"] == ["1111", "2222", "2333", "2344", "4533", "5433"]
    checked = mm("check", "-", "--secret", "5433", "--json", stdin=played)
    assert json.loads(checked.stdout)["false_rows"] == [2]


def test_the_table_has_a_cell_for_each_lie_and_round(mm):
    table = "simulate", "--table", "--pegs=2", "--colors=4", "--feedback=black-only"
    data = json.loads(mm(*table, "--json").stdout)
    rounds = range(1, data["honest"]["worst"])
    assert [(c["lie"], c["round"]) for c in data["cells"]] == [(b, r) for b in "01" for r in rounds]
    assert f"row {rounds[-1]}" in mm(*table).stdout


def test_a_liar_with_no_budget_is_pointed_out(mm):
    result = mm("simulate", "--pegs", 2, "--maker", "adversary")
    assert result.exit_code == 0 and "--lies" in result.stderr


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--lie 1,0", "go together"),
        ("--lie-round 2", "go together"),
        ("--lie x --lie-round 1", "choose from 0,0 0,1"),
        ("--lie 4,0 --lie-round 1", "never falsely announced"),
        ("--lie 3,1 --lie-round 1", "not a reply of this game"),
        ("--lie 1 --lie-round 1", "not a reply of this game"),
        ("--lie 1,0 --lie-round 0", "the row of the lie"),
        ("--lie 1,0 --lie-round 1 --lies 0", "--lies 0 forbids"),
        ("--lie 1,0 --lie-round 1 --maker random", "takes no fixed lie"),
        ("--lie-rate 0.5", "only the random maker"),
        ("--maker random --lies 1 --lie-rate 2", "from 0 to 1"),
        ("--maker random --lies 1 --lie-rate nan", "from 0 to 1"),
        ("--lie-model always --lie-rate 0.5", "takes no rate"),
        ("--lie-model always --maker honest", "has no honest maker"),
        ("--lie-model always --strategy optimal-average", "plans for true replies"),
        ("--preset wordle --lie 1,0 --lie-round 1", "write one such as"),
        ("--preset wordle --secret xyzzy", "not in the bundled word list"),
        ("--maker fixed", "needs both"),
        ("--table --secret 1234", "drop --secret"),
        ("--max-guesses 5", "only optimal-average"),
        ("--strategy optimal-average --max-guesses 0", "the cap on guesses"),
        ("--first 123", "has 3 pegs"),
        ("--no-repeats --first 1123", "cannot be played"),
        ("--no-repeats --secret 1123", "cannot be the secret"),
        ("--lies -1", "lies must be"),
        ("--pegs 10 --colors 10", "past the limit"),
    ],
)
def test_bad_flags_are_refused(mm, flags, message):
    result = mm("simulate", *flags.split())
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


@pytest.mark.parametrize("strategy", ["knuth", "optimal-worst", "optimal-average"])
def test_out_of_time_is_undecided(mm, strategy):
    result = mm("simulate", "--strategy", strategy, "--time-limit", 0)
    assert (result.exit_code, result.stdout) == (3, "")
    result = mm("simulate", "--strategy", strategy, "--time-limit", 0, "--json")
    assert (result.exit_code, json.loads(result.stdout)["worst"]) == (3, None)


def test_from_plays_on_after_the_rows(mm):
    """The classroom sample leaves 234 and 342 after three rows."""
    rows = "pegs: 3\ncolors: 6\n566 0 0\n113 0 1\n423 0 3\n"
    data = json.loads(mm("simulate", "--from", "-", "--json", stdin=rows).stdout)
    assert data["histogram"] == {"1": 1, "2": 1}
    assert "342 in 2 more guesses" in mm("simulate", "--from=-", "--secret=342", stdin=rows).stdout
    result = mm("simulate", "--from", "-", "--json", stdin=rows + "243 0 0")
    assert result.exit_code == 1 and "no code fits" in json.loads(result.stdout)["reason"]


def test_honest_hits_take_the_false_hit_out_of_the_table(mm):
    table = "simulate --table --pegs 2 --colors 3 --feedback tiles --lie-model always --json"
    for flags, has_false_hit in (([], True), (["--honest-hits"], False)):
        data = json.loads(mm(*table.split(), *flags).stdout)
        assert any(cell["lie"] == "GG" for cell in data["cells"]) == has_false_hit
        assert data["honest_hits"] != has_false_hit
