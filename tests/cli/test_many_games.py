import json
import random
from pathlib import Path

import openpyxl
import pytest

from mm_constraints import Hint, History, Rules, check, read_history
from mm_constraints.checking.many import check_many
from mm_constraints.game.hint import hint_of
from mm_constraints.reading.histories import read_histories

HONEST = [("1234", 4, 0)], [("1234", 0, 0), ("5566", 2, 2)]


def verdicts(result):
    return [(g["name"], g["verdict"], g["min_lies"]) for g in json.loads(result.stdout)["games"]]


@pytest.mark.parametrize(
    "text",
    [
        "game,guess,black,white\na,1234,4,0\nb,1234,0,0\n,5566,2,2",
        "guess;student;black;white\n1234;Bo;0;0\n1234;Ada;4;0\n5566;Bo;2;2",
        "turn,guess,black,white\n1,1234,0,0\n2,5566,2,2\n1,1234,4,0",
        "Game 1\n1234 4 0\nGame 2\n1234 0 0\n5566 2 2",
        "Try: 1234\n4A0B\nPlay again? y\nTry: 1234\n0A0B\nTry: 5566\n2A2B",
        "\n".join(json.dumps({"hints": hints}) for hints in HONEST),
        json.dumps({"games": [{"name": "same", "hints": hints} for hints in HONEST]}),
    ],
    ids=range(7),
)
def test_two_honest_games_in_one_file_are_no_lie(mm, text):
    result = mm("check", "-", "--json", stdin=text)
    assert result.exit_code == 0
    assert [verdict[1:] for verdict in verdicts(result)] == [("consistent", 0)] * 2


def test_a_folder_names_the_liars_and_the_fault_that_they_share(mm):
    Path("logs").mkdir()
    # White is the total, for the secrets 1234 and 1111.
    Path("logs/a").write_text("1243 2 4\n1235 3 3\n")
    Path("logs/b").write_text("2222 0 0\n")
    Path("logs/.hidden").write_text("no game")
    result = mm("check", "logs", "--json")
    a, b = (str(Path("logs", name)) for name in "ab")
    assert (result.exit_code, verdicts(result)) == (1, [(a, "lie", 2), (b, "consistent", 0)])
    assert "total" in json.loads(result.stdout)["explained_by"]
    assert mm("check", a, b, "--lies", 2).exit_code == 0
    assert "--all is for the report on one game" in mm("check", a, b, "--all").stderr
    assert "total:" in mm("check", a, b).stdout


@pytest.mark.parametrize(
    "rules",
    [
        Rules.of(pegs=3, colors=3),
        Rules.of(pegs=3, colors=3, feedback="tiles", lie_model="near"),
        Rules.of(pegs=3, colors=3, feedback="shared", lie_model="always"),
    ],
    ids=str,
)
@pytest.mark.parametrize("engine", [None, "sat"])
def test_each_verdict_is_that_of_a_full_check(rules, engine):
    rng, codes = random.Random(1), list(rules.secrets())
    games = {}
    for name in "abcdefgh":
        hints = [hint_of(rng.choice(codes), rng.choice(rules.replies)) for _ in range(3)]
        lies = 0 if rules.lie_model == "always" else rng.randrange(3)
        games[name] = History(rules, hints, lies, secret=rng.choice([None, None, codes[0]]))
    for game in check_many(games, engine=engine).games:
        report = check(games[game.name])
        assert (game.verdict, game.min_lies) == (report.verdict, report.min_lies)
        assert game.within_budget == report.within_budget
        verdict = report.full_verdict
        assert (game.headline, game.accounts) == (verdict.headline, verdict.accounts)


def test_an_unlisted_word_is_no_lie():
    history = History(Rules.of(preset="wordle"), (Hint("zzzzz", tiles="GGGGG"),))
    assert check_many({"odd": history}).games[0].min_lies == 0


def test_a_workbook_is_read_as_it_is_shown(tmp_path):
    book = openpyxl.Workbook()
    for row in [("Guess", "White", "Black"), (123, 2, 1)]:
        book.active.append(row)
    book.active["A2"].number_format = "0000"
    book.create_sheet("Notes").append(["Nothing to see"])
    book.save(path := tmp_path / "game.xlsx")
    assert read_history(path).hints == (Hint("0123", 1, 2),)
    assert "Skipped the worksheet 'Notes', with no hint." in read_history(path).assumed
    book.create_sheet("Second").append([5566, 0, 0])
    book.save(path)
    assert list(read_histories(path)) == ["Sheet", "Second"]


def test_a_doubtful_game_is_listed_apart_and_accuses_nobody(mm):
    text = "Game 1\n1234 0 1\n3456 0 0\nGame 2\n1234 1 1"
    result = mm("check", "-", stdin=text)
    assert result.exit_code == 3
    assert "1 is doubtful" in result.stdout
    assert "false reply" not in result.stdout and "--colors" in result.stdout
    assert mm("check", "-", "--colors", 6, stdin=text).exit_code == 1


def test_no_game_is_missing_from_a_summary_that_ran_out_of_time(mm):
    text = "game,secret,guess,black,white\nAda,1234,1234,4,0\nBo,1234,1111,0,0"
    result = mm("check", "-", "--preset", "classic", "--time-limit", 0, stdin=text)
    assert "1 of 2 games undecided: Ada." in result.stdout
    assert "Bo  For the secret 1234, row 1 is false." in result.stdout


def test_a_summary_does_not_rule_out_the_faulty_rules_that_it_could_not_try(mm):
    text = "game,guess,black,white\na,12345678,3,8\nb,12345678,2,8"
    result = mm("check", "-", "--colors", 8, stdin=text)
    assert "not looked for in 2 games" in result.stdout
    assert "stands out" not in result.stdout
