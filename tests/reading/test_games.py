"""How a file with several games is divided, and whom each game is credited to."""

import pytest

from mm_constraints import read_histories

COLUMNS = "guess,black,white"


def games_of(tmp_path, text):
    (tmp_path / "games").write_text(text, encoding="utf-8")
    return list(read_histories(tmp_path / "games").values())


@pytest.mark.parametrize(
    ("text", "sizes"),
    [
        # Two players with the same opener look like one board that is printed twice.
        (f"player,turn,{COLUMNS}\nAnn,1,1122,1,0\nBob,1,1122,1,0\nBob,2,1344,0,1", [1, 2]),
        ("Game 1\n1. 1122 1 0\nGame 2\n1. 1122 1 0\n2. 1344 0 1", [1, 2]),
        # The row numbers start again, and one is missing.
        ("1. 1234 1 0\n2. 5566 0 0\n4. 1122 0 1\n1. 1111 1 0\n2. 2222 0 0", [3, 2]),
        # Each player's name is in a merged cell.
        (
            f"player,game,{COLUMNS}\nAnn,1,1122,1,0\n,2,1122,0,0\nBob,1,1122,0,1\n,2,1122,2,0",
            [1] * 4,
        ),
    ],
)
def test_games_are_kept_apart(tmp_path, text, sizes):
    assert [len(game.hints) for game in games_of(tmp_path, text)] == sizes


@pytest.mark.parametrize(
    ("text", "players"),
    [
        (f"model,game,{COLUMNS}\nBot 3,1,1122,1,0\nBot 4,1,1122,0,0", ["Bot 3", "Bot 4"]),
        (f"student,{COLUMNS}\nAnn,1122,1,0", ["Ann"]),
        (f"game name,{COLUMNS}\nOne,1122,1,0\nTwo,1122,0,0", [None, None]),
        ('{"player": "Ann", "game": 7, "hints": [["1122", 1, 0]]}', ["Ann"]),
        ("Ann: 1122 1 0\nBob: 1122 0 0\nAnn: 1344 0 1\nBob: 3456 1 2", ["ann", "bob"]),
        ("Game 1\n1122 1 0\nGame 2\n1122 0 0", [None, None]),
    ],
)
def test_the_player_is_known_only_where_the_file_names_one(tmp_path, text, players):
    assert [game.player for game in games_of(tmp_path, text)] == players
