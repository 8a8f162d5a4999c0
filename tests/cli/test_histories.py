"""mm check, codes, score and encode."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from mm_constraints import check, parse_history

LIE = "1111 0 0\n2222 1 0\n2333 2 0\n2344 0 2\n"
CLASSROOM = "566 0 0\n113 0 1\n423 0 3\n"


def as_json(mm, *arguments, stdin=None):
    return json.loads(mm(*arguments, "--json", stdin=stdin).stdout)


@pytest.mark.parametrize(
    ("flags", "history", "status", "words"),
    [
        ("", CLASSROOM, 0, "2 codes fit, such as 234."),
        ("", CLASSROOM + "234 0 3\n", 0, "Only 342 fits"),
        ("--redundant", CLASSROOM, 0, "Rows 1 and 2 are redundant"),
        ("", LIE, 1, "Rows 2, 3 and 4 cannot all be true."),
        ("", "1234 3 1\n", 1, "cannot be true: no secret gives 3 black, 1 white for 1234"),
        ("--lies 1", LIE, 0, "Row 1 is surely true."),
        ("--lies 1", "1111 0 1\n", 0, "Row 1 is surely false."),
        ("--lies 5 --exactly", LIE, 1, "With exactly 5 lies, no code fits."),
        ("--lies 1 --secret 2356", LIE, 0, "<- conflict, false: should be 2 black, 0 white"),
        ("--secret 243", CLASSROOM, 1, "For the secret 243, rows 2 and 3 are false."),
        ("--lies 1 --secret 2344 --honest-hits", LIE, 1, "a lie about whether a guess won"),
        ("--lies 2 --honest-hits", "1234 4 0\n1235 4 0\n", 1, "Only a lie about whether"),
        ("--no-repeats --colors 6", "1234 1 0\n", 1, "would also explain"),
        ("--pegs 9 --colors 9", "111111111 0 1\n", 1, "too large to try the faulty scoring"),
        ("--time-limit 0", LIE, 3, "Undecided"),
        (
            "",
            "662 0 0\n124 0 0\n146 1 0\n411 0 1\n",
            1,
            "Rows 2 and 4 cannot both be true.\nNo code was left as early as row 3, "
            "for another reason: rows 1, 2 and 3 cannot all be true.",
        ),
    ],
)
def test_check_says_what_it_found(mm, flags, history, status, words):
    result = mm("check", "-", *flags.split(), stdin=history)
    assert result.exit_code == status
    assert words in result.stdout


def test_a_revealed_secret_hides_the_other_explanations_unless_all_are_asked_for(mm):
    assert "could be" not in mm("check", "-", "--secret", 2356, stdin=LIE).stdout
    assert "could be" in mm("check", "-", "--secret", 2356, "--all", stdin=LIE).stdout


@pytest.mark.parametrize("history", [LIE, CLASSROOM])
def test_print_gives_the_text_of_the_command(mm, history):
    report = check(parse_history(history, lies=1), all_explanations=True)
    assert f"{report}\n" == mm("check", "-", "--lies", 1, "--all", stdin=history).stdout


def test_why_adds_the_steps(mm):
    report = as_json(mm, "check", "-", "--why", stdin=LIE)
    assert report["steps"][-1]["facts"] == [{"contradiction": True}]
    assert f"1. {report['steps'][0]['text']}" in mm("check", "-", "--why", stdin=LIE).stdout
    assert "steps" not in as_json(mm, "check", "-", stdin=LIE)
    assert "steps" in as_json(mm, "check", "-", "--why", "--time-limit", 0, stdin=LIE)["unfinished"]


def test_the_json_of_a_check_reads_back_as_the_same_history(mm):
    first = as_json(mm, "check", "-", "--lies", 1, "--honest-hits", "--secret", 2356, stdin=LIE)
    second = as_json(mm, "check", "-", stdin=json.dumps(first))
    assert second == first
    assert (first["verdict"], first["min_lies"], first["false_rows"]) == ("lie", 1, [4])
    assert [len(report["assumed"]) for report in (first, second)] == [2, 2]
    assert first["explanations"][0].keys() == {"rows", "witness", "true_replies"}


def test_color_only_adds_to_the_text_and_symbols_are_not_markup(mm, monkeypatch):
    rules = {"pegs": 2, "symbols": ["[red]", ":cat:", "[/b]"]}
    text = json.dumps({"rules": rules, "hints": [{"guess": "[/b] :cat:", "black": 1, "white": 0}]})
    for name in ("NO_COLOR", "FORCE_COLOR"):
        monkeypatch.delenv(name, raising=False)
    plain = mm("check", "-", stdin=text).stdout
    for name, value in {"FORCE_COLOR": "1", "TERM": "xterm-256color", "COLUMNS": "200"}.items():
        monkeypatch.setenv(name, value)
    colored = mm("check", "-", stdin=text).stdout
    assert "[/b]   :cat:" in plain
    assert "\x1b" not in plain
    assert colored != plain == re.sub(r"\x1b\[[\d;]*m", "", colored)


def test_check_draws_the_board(mm):
    assert as_json(mm, "check", "-", "-o", "board.svg", stdin=LIE)["verdict"] == "lie"
    assert "<svg" in Path("board.svg").read_text(encoding="utf-8")


def test_a_small_check_loads_no_heavy_library():
    command = [sys.executable, "-X", "importtime", "-m", "mm_constraints", "check", "-"]
    done = subprocess.run(command, input=LIE, capture_output=True, text=True, check=False)
    loaded = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert done.returncode == 1
    assert "numpy" in loaded
    assert not loaded & {"numba", "ortools", "pysat", "networkx", "pygraphviz", "rich"}
    assert "mm_constraints.reading.sources" in loaded
    assert "mm_constraints.reading.language.notations" not in loaded


@pytest.mark.parametrize(
    ("flags", "history", "status", "output"),
    [
        ("", CLASSROOM, 0, "234\n342\n"),
        ("--engine cp-sat", CLASSROOM, 0, "234\n342\n"),
        ("--limit 1", CLASSROOM, 0, "234\n"),
        ("--limit 0", CLASSROOM, 0, ""),
        ("--count", CLASSROOM, 0, "2\n"),
        ("--count --engine sat --limit 1", CLASSROOM, 0, "at least 1\n"),
        ("--count --time-limit 0", CLASSROOM, 3, "at least 0\n"),
        ("", LIE, 1, ""),
        ("--count", LIE, 1, "0\n"),
    ],
)
def test_codes_prints_only_codes(mm, flags, history, status, output):
    result = mm("codes", "-", *flags.split(), stdin=history)
    assert (result.exit_code, result.stdout) == (status, output)


def test_codes_in_json_keeps_the_whole_count_under_a_limit(mm):
    listing = as_json(mm, "codes", "-", "--limit", 1, stdin=CLASSROOM)
    assert (listing["count"], listing["count_complete"], listing["codes"]) == (2, True, ["234"])


@pytest.mark.parametrize(
    ("arguments", "black", "white"),
    [
        ("263 336", 0, 2),
        ("0123 0312 --preset bulls-cows", 1, 3),
        ("0123 1111 --preset bulls-cows", 1, 0),
        ("RED,blue blue,red", 0, 2),
        ("RedBlue BlueRed", 0, 2),
        ("[1,2,3] 3-2-1", 1, 2),
        ("\uff11\uff12 21", 0, 2),
        ("+-* *-+ --symbols +-*", 1, 2),
        ("1234 1243 --feedback black-only", 2, None),
    ],
)
def test_score(mm, arguments, black, white):
    assert as_json(mm, "score", *arguments.split()) == {"black": black, "white": white}


def test_encode_writes_the_same_formula_to_a_file_and_to_a_pipe(mm):
    size = as_json(mm, "encode", "-", "-o", "game.cnf", stdin=LIE)
    text = Path("game.cnf").read_text()
    assert f"p cnf {size['variables']} {size['clauses']}\n" in text
    assert mm("encode", "-", stdin=LIE).stdout == text


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("check - --lies -1", "lies must be"),
        ("check - --time-limit nan", "time limit"),
        ("check - --secret 12", "2 pegs"),
        ("check - -o board.exe", "board.exe"),
        ("check - -o nowhere/board.svg", "cannot be written"),
        ("check - --colors 64 --symbols 1234 --engine scan", "colors is 64"),
        ("check missing.txt", "missing.txt"),
        ("codes - --limit -1", "--limit"),
        ("codes - --limit 99999999999999999999", "past the limit"),
        ("encode - --json", "needs -o"),
        ("score 123 1234", "4 pegs, not 3"),
        ("score 1239 1234 --colors 6", "'9'"),
        ("score 1123 1234 --no-repeats", "not a code of these rules"),
    ],
)
def test_bad_input_is_refused_by_its_cause(mm, arguments, words):
    result = mm(*arguments.split(), stdin=LIE)
    assert (result.exit_code, result.stdout) == (2, "")
    assert words in result.stderr
