import csv
import json
from pathlib import Path
from xml.etree import ElementTree

import pytest

SMALL = ("--pegs", 3, "--colors", 3, "--time-limit", "inf")
GAME = "111 0 0\n123 0 2\n113 0 1\n322 1 2\n232 3 0\n"
CLASS = """player,game,guess,black,white
=Ann,1,112,1,1
=Ann,1,323,0,1
=Ann,1,131,3,0
=Ann,2,112,3,0
Bo,1,111,0,0
Bo,1,112,2,0
"""


def table(path):
    with open(path, newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def test_one_game_as_text_json_and_a_table(mm):
    text = mm("review", "-", *SMALL, "-o", "rows.csv", stdin=GAME)
    data = json.loads(mm("review", "-", *SMALL, "--json", stdin=GAME).stdout)
    assert text.exit_code == 0
    assert text.stdout.splitlines()[-1] == data["conclusion"]
    assert [row["total"] for row in data["rows"]] == [86, 20, 5, 4, 1]
    assert [row["ignored_rows"] for row in data["rows"]] == [[], [1], [1, 2], [2], []]
    assert [row["total"] for row in table("rows.csv")] == ["86", "20", "5", "4", "1"]


@pytest.mark.parametrize(("name", "start"), [("a.png", b"\x89PNG"), ("a.pdf", b"%PDF")])
def test_pictures(mm, name, start):
    assert mm("review", "-", *SMALL, "--lies", 1, "-o", name, stdin=GAME).exit_code == 0
    assert Path(name).read_bytes().startswith(start)


def test_symbols_stay_text_in_the_picture(mm):
    game = json.dumps({"symbols": ["<", "&", "a"], "hints": [["<<", 0, 0], ["<&", 1, 0]]})
    assert mm("review", "-", "-o", "a.svg", stdin=game).exit_code == 0
    assert "<& could not have won" in " ".join(ElementTree.parse("a.svg").getroot().itertext())


def test_a_class_is_summed_up_by_player_and_a_lie_is_not_graded(mm):
    Path("class.csv").write_text(CLASS)
    result = mm("review", "class.csv", *SMALL, "--json", "-o", "rows.csv")
    data = json.loads(result.stdout)
    assert result.exit_code == 1
    assert [(len(game["rows"]), game["verdict"]) for game in data["games"]] == [
        (3, None),
        (1, None),
        (0, "lie"),
    ]
    assert [(one["player"], one["mean_guesses"]) for one in data["players"]] == [("=Ann", 2)]
    assert [row["player"] for row in table("rows.csv")] == ["'=Ann"] * 4 + ["Bo"]
    assert "Bo 1: No code fits" in mm("review", "class.csv", *SMALL).stdout


def test_a_lie_draws_no_picture(mm):
    result = mm("review", "-", *SMALL, "-o", "a.svg", stdin="111 0 0\n112 2 0\n")
    assert result.exit_code == 1 and "Rows 1 and 2 cannot both be true." in result.stdout
    assert not Path("a.svg").exists()


def test_unknown_figures_are_undecided(mm):
    assert mm("review", "-", "--time-limit", 0, "--colors", 3, stdin=GAME).exit_code == 3


@pytest.mark.parametrize(
    "flags", [("-o", "a.svg"), ("-o", "a.txt"), ("-o", "class.csv"), ("--exactly",)]
)
def test_what_is_refused(mm, flags):
    Path("class.csv").write_text(CLASS)
    assert mm("review", "class.csv", *flags).exit_code == 2
    assert Path("class.csv").read_text() == CLASS


def test_a_missing_grade_points_to_the_time_limit_and_the_words_are_named(mm):
    rows = "audio ----Y\nfrost GGGGG"
    text = mm("review", "-", "--preset", "wordle", "--time-limit", 0, stdin=rows).stdout
    assert "A longer --time-limit may grade row" in text and "3,289 likely words" in text


def test_the_summary_says_how_many_games_are_not_graded_and_why(mm):
    rows = "game,guess,black,white\na,1111,0,1\nb,1111,0,2\nc,1111,4,0"
    text = mm("review", "-", "--preset", "classic", stdin=rows).stdout
    assert "2 games are not graded, since the replies break the rules:" in text
