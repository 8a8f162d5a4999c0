"""Table games and lie costs: known values, files, bad input, and the command line."""

import csv
import itertools
import json
from functools import cache
from pathlib import Path

import pytest

from experiments.table_games import false_coin, higher_or_lower
from mm_constraints import (
    Game,
    Hint,
    History,
    InputError,
    Rules,
    TooLargeError,
    codes,
    openers,
    parse_history,
    prove,
    read_histories,
    read_history,
    read_lie_costs,
    read_reply_table,
    simulate,
    tree,
    verify,
    write_proof,
)
from mm_constraints.game.lies import reply_costs
from mm_constraints.game.stored.history_file import history_to_text
from mm_constraints.support.spreadsheet import csv_text
from tests.verifying import second_checker

TESTS = Path(__file__).parent.parent
KNOWN = list(csv.DictReader((TESTS / "reference" / "table_games.csv").read_text().splitlines()))
NUMBERS = ",1,2,3\n1,hit,lower,lower\n2,higher,hit,lower\n3,higher,higher,hit\n"


def ulam(count, is_half=False):
    numbers = range(1, count + 1)
    sets = [set(c) for size in range(count + 1) for c in itertools.combinations(numbers, size)]
    half = {(True, True): 0, (False, False): 0, (False, True): 1}
    costs = (lambda *pair: half.get(pair)) if is_half else None
    return Rules.from_function(lambda secret, guess: secret in guess, numbers, sets, costs)


def file_of(proof, folder):
    write_proof(proof, folder / "proof.json")
    return json.loads((folder / "proof.json").read_text())


def written(folder, text, name="table.csv", encoding="utf-8"):
    (folder / name).write_text(text, encoding=encoding, newline="")
    return str(folder / name)


def costs_as_a_file(rules, folder):
    rows = {t: reply_costs(rules.costs, rules.feedback, t, rules.replies) for t in rules.replies}
    cells = [[str(truth), *map(row.get, rules.replies)] for truth, row in rows.items()]
    return written(folder, csv_text([["", *map(str, rules.replies)], *cells]), "costs.csv")


@pytest.mark.parametrize("row", KNOWN, ids=lambda row: "-".join(row.values()))
def test_the_reference_values(row, tmp_path):
    make = {"higher-lower": higher_or_lower, "coins": false_coin}.get(row["game"])
    rules = make(int(row["n"])) if make else ulam(int(row["n"]), row["lie_costs"] == "half")
    proof, worst = prove(Game(rules, int(row["lies"]), row["goal"]), jobs=1), int(row["worst_case"])
    assert (proof.lower, proof.upper, proof.verified) == (worst, worst, True)
    if rules.secret_count < 20:
        assert second_checker.bounds(file_of(proof, tmp_path)) == (worst, worst)


def test_ulams_game_on_16_numbers_with_one_lie_takes_7_questions():
    """Pelc (1987)."""
    proof = prove(Game(ulam(16), 1, "identify"), jobs=1)
    assert (proof.lower, proof.upper, proof.verified) == (7, 7, True)


@pytest.mark.parametrize(("numbers", "lies"), [(10, 1), (5, 2)])
def test_a_liar_who_can_falsify_only_one_reply_gets_an_exact_bound(numbers, lies):
    """The volume bound ignores such lies, and many of the guesses are alike."""

    @cache
    def wins(counts, questions):
        """`counts[e]` numbers have e lies left. "No" is always true."""
        if sum(counts) <= 1 or questions == 0:
            return sum(counts) <= 1
        for asked in itertools.product(*(range(count + 1) for count in counts)):
            no = tuple(count - some for count, some in zip(counts, asked, strict=True))
            yes = tuple(map(sum, zip(asked, (*no[1:], 0), strict=True)))
            if wins(no, questions - 1) and wins(yes, questions - 1):
                return True
        return False

    worst = next(n for n in itertools.count() if wins((0,) * lies + (numbers,), n))
    proof = prove(Game(ulam(numbers, is_half=True), lies, "identify"), jobs=1)
    assert (proof.lower, proof.upper, proof.verified) == (worst, worst, True)


@pytest.mark.parametrize("goal", ["guess", "identify"])
@pytest.mark.parametrize("lies", [0, 1])
def test_mastermind_as_a_function_is_the_built_in_game(lies, goal):
    built_in = Rules.of(pegs=3, colors=4)
    table = Rules.from_function(built_in.score, built_in.secrets())
    games = [Game(rules, lies, goal) for rules in (built_in, table)]
    assert len({(p.lower, p.upper, p.verified) for p in map(prove, games)}) == 1
    if not lies:
        assert len({simulate(game, "optimal-average").total for game in games}) == 1
        assert len({openers(game, top=1, jobs=1).openers[0].total for game in games}) == 1


@pytest.mark.parametrize("feedback", ["black-white", "tiles"])
@pytest.mark.parametrize(("model", "lies"), [("any", 1), ("near", 1), ("always", 0)])
def test_a_built_in_lie_model_as_a_table_of_costs_is_the_same(model, lies, feedback, tmp_path):
    built_in = Rules.of(pegs=2, colors=3, feedback=feedback, lie_model=model)
    costs = read_lie_costs(costs_as_a_file(built_in, tmp_path))
    own = Rules.of(pegs=2, colors=3, feedback=feedback, lie_costs=costs)
    expected = prove(Game(built_in, lies, honest_hits=True), jobs=1).upper
    proof = prove(Game(own, lies), jobs=1)
    assert (proof.lower, proof.upper, proof.verified) == (expected, expected, True)
    assert second_checker.bounds(file_of(proof, tmp_path)) == (expected, expected)
    for first, second in itertools.product(built_in.replies[:3], repeat=2):
        hints = Hint("12", **first._asdict()), Hint("31", **second._asdict())
        fitting = codes(History(built_in, hints, lies, honest_hits=True)).codes
        for engine in ("scan", "sat"):
            assert codes(History(own, hints, lies, True), engine=engine).codes == fitting


def test_the_checker_refuses_a_secret_played_as_a_guess_and_a_rule_that_the_costs_bar(tmp_path):
    file = file_of(prove(Game(ulam(4), 2, "identify"), jobs=1), tmp_path)
    half = {"lie_costs": {"True": {"True": 0}, "False": {"False": 0, "True": 1}}}
    easier = file | {"rules": file["rules"] | half, "lie_model": None}
    easier["rules"]["lie_model"] = "table"
    plays_a_secret = json.loads(json.dumps(file))
    plays_a_secret["strategy"]["nodes"][0]["guess"] = "1"
    for forged in (easier | {"strategy": None, "upper": None}, plays_a_secret):
        assert verify(written(tmp_path, json.dumps(forged), "p.json"), jobs=1).valid is False
        assert second_checker.bounds(forged) is None


def test_the_stored_files_open():
    verdict = verify(TESTS / "stored" / "proof-3-table.json", jobs=1)
    assert (verdict.valid, verdict.lower, verdict.upper) == (True, 4, 4)
    history = read_history(TESTS / "stored" / "history-3-table.json")
    assert history == History(ulam(3, is_half=True), (Hint("{1, 2}", reply="True"),), lies=1)
    assert parse_history(history_to_text(history)) == history


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (NUMBERS.replace("\n", "\r\n"), "utf-8-sig"),
        (NUMBERS.replace(",", ";"), "cp1252"),
        (NUMBERS.replace(",", "\t"), "utf-16"),
        ('"secret, guess"' + NUMBERS.replace(",", ";"), "utf-8"),
        (NUMBERS.replace("\n", ",,\n") + ",,,,,\n", "utf-8"),
    ],
)
def test_a_table_is_read_as_spreadsheets_save_it(text, encoding, tmp_path):
    table = read_reply_table(written(tmp_path, text, encoding=encoding))
    assert Rules.of(reply_table=table) == higher_or_lower(3)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (",a,b\nx,1,\ny,1,2\n", "secret 'x' and the guess 'b' have no reply"),
        (",a,b\nx,1,2\ny,1\n", "secret 'y' and the guess 'b' have no reply"),
        (",a,a\nx,1,2\ny,2,1\n", "guess 'a' is named twice"),
        (",a,b\nx,1,2\nx,2,1\n", "secret 'x' is named twice"),
        (",a,b\nx,1,2,3\ny,2,1\n", "line 2"),
        (",a,b\nx,1,2\ny,1,2\nz,2,2\n", "separates the secrets 'x' and 'y'"),
        (",a,b\n", "number of secrets"),
        ("nothing", "not a table"),
        (",,\n", "is empty"),
    ],
)
def test_a_bad_table_is_refused_by_its_place(text, message, mm, tmp_path):
    result = mm("prove", "--reply-table", written(tmp_path, text))
    assert result.exit_code == 2 and message in result.output


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (",higher,lower\nhigher,0,2\nlower,1,0\n", "not '2'"),
        (",higher,lower\nhigher,0,1\n", "truth is 'lower'"),
        (",higher,lower,hit\nhigher,0,1,\nlower,1,1,0\n", "truth is 'lower'"),
        (",higher,less\nhigher,0,1\nless,1,0\n", "'less'"),
    ],
)
def test_bad_costs_are_refused(text, message, mm, tmp_path):
    flags = "--reply-table", written(tmp_path, NUMBERS), "--lie-costs", written(tmp_path, text, "c")
    result = mm("prove", *flags)
    assert result.exit_code == 2 and message in result.output


def test_a_bad_function_is_refused():
    with pytest.raises(InputError, match=r"secret '1' and the guess '0'.*ZeroDivisionError"):
        Rules.from_function(lambda secret, guess: secret // guess, [1, 2], [1, 0])
    calls = itertools.count()
    with pytest.raises(InputError, match="answered '0' and then '1'"):
        Rules.from_function(lambda secret, guess: next(calls), [1, 2])
    with pytest.raises(InputError, match=r"truth 'True' and the reply 'False'.*ZeroDivisionError"):
        Rules.from_function(lambda s, g: s == g, [1, 2], lie_cost=lambda t, g: t // g)
    with pytest.raises(InputError, match="have no reply"):
        Rules.from_function(lambda secret, guess: None, [1, 2])
    with pytest.raises(InputError, match="secret '1' is named twice"):
        Rules.from_function(lambda secret, guess: 0, [1, "1"])
    with pytest.raises(TooLargeError, match="number of cells"):
        Rules.from_function(lambda secret, guess: 0, range(6000))
    with pytest.raises(TooLargeError, match="number of replies"):
        Rules.from_function(lambda secret, guess: guess, range(300))
    with pytest.raises(InputError, match="goal must be identify"):
        Game(ulam(2))


def test_a_game_that_adds_a_hit_still_takes_the_rows_of_its_table():
    rules = Rules.from_function(lambda secret, guess: secret <= guess, range(1, 9))
    rows = History(rules, (Hint("4", reply="True"),))
    assert tree(Game(rules), after=rows).worst == 2


def test_a_column_of_players_keeps_their_games_apart_and_any_other_is_reported(tmp_path):
    path = written(tmp_path, "player,guess,reply,mood\nAnn,2,lower,glum\n,1,hit,\nBo,2,higher,\n")
    games = read_histories(path, reply_table=higher_or_lower(3).reply_table).values()
    assert [(game.player, len(game.hints)) for game in games] == [("Ann", 2), ("Bo", 1)]
    assert all("'mood'" in game.assumed[0] for game in games)


@pytest.mark.parametrize("goal", ["guess", "identify"])
def test_a_table_may_have_256_replies(goal):
    rules = Rules.from_function(lambda secret, guess: (secret - guess) % 256, range(256))
    proof = prove(Game(rules, goal=goal), jobs=1)
    assert (proof.upper, proof.verified) == (2 if goal == "guess" else 1, True)


def test_labels_stay_text(tmp_path):
    hostile = ['<b a="1">', "x*\\", "=1+1 & [y]"]
    rules = Rules.from_function(lambda s, g: hostile[hostile.index(s) - 1], hostile, ["$q$?"])
    assert codes(History(rules, (Hint("$q$?", reply="x*\\"),))).codes == (hostile[2],)
    view = tree(Game(rules, goal="identify"))
    for extension in ("svg", "mmd", "graphml"):
        view.write(path := tmp_path / f"tree.{extension}")
        assert "<b " not in path.read_text()


@pytest.mark.parametrize(
    ("command", "status"),
    [
        *((f"{name} game.csv", 0) for name in ("check", "codes", "suggest", "review")),
        *((f"{name} games.csv", 1) for name in ("check", "review")),
        *((name, 0) for name in ("prove", "simulate", "tree")),
        *((name, 2) for name in ("play", "puzzles", "table", "worksheet -o a.html", "score 1 2")),
        *((name, 2) for name in ("check game.csv --why", "tree -o a.html", "audit game.csv")),
        *((f"prove {flag}", 2) for flag in ("--static", "--engine sat", "--hard", "--pegs 2")),
    ],
)
def test_each_command_works_or_says_that_it_needs_pegs(command, status, mm, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    written(tmp_path, "Guess,Reply\n2,higher\n3,hit\n", "game.csv")
    written(tmp_path, "game,guess,reply,secret\na,2,lower,1\n,1,hit,\nb,2,hit,3\n", "games.csv")
    result = mm(*command.split(), "--reply-table", written(tmp_path, NUMBERS))
    assert result.exit_code == status and (status < 2 or "pegs" in result.output)
