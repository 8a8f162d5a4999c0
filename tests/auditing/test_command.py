import csv
import json
import os
import shlex
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from mm_constraints.auditing.scorers import run

SCORER = """
import os, subprocess, sys, time

def score(secret, guess):
    black = sum(a == b for a, b in zip(secret, guess))
    white = sum(min(secret.count(c), guess.count(c)) for c in set(guess)) - black
    if (secret, guess) == ("132", "231"):
        {mishap}
    return black, white

if __name__ == "__main__":
    {start}
    for line in sys.stdin:
        print(*score(*line.split()), end={end!r})
"""
SMALL = ("--pegs", 3, "--colors", 3)
RUN = ("--run", shlex.join([sys.executable, "-E", "-S", "scorer.py"]))
FUNCTION = ("--function", "scorer:score")
SOURCES = Path(__file__).parent / "scorers"
on_posix = pytest.mark.skipif(os.name != "posix", reason="uses signals and process groups")


def write_scorer(mishap="pass", start="pass", end="\n"):
    Path("scorer.py").write_text(SCORER.format(mishap=mishap, start=start, end=end))


def as_json(mm, *arguments, stdin=None):
    return json.loads(mm("audit", *arguments, "--json", stdin=stdin).stdout)


@pytest.mark.parametrize("how", [RUN, FUNCTION, ("--function", "./scorer.py:score")])
def test_a_single_wrong_pair_is_caught(mm, how):
    write_scorer("white += 1")
    result = mm("audit", *how, *SMALL, "--json")
    found = json.loads(result.stdout)
    assert result.exit_code == 1
    assert (found["checked"], found["exhaustive"], found["wrong_count"]) == (729, True, 1)
    assert found["explained_by"] == []
    assert found["wrong"][0].items() >= {"secret": "132", "guess": "231", "white": 3}.items()


@pytest.mark.parametrize(
    "start",
    [
        "pass",
        "sys.stdin = sys.stdin.readlines()",
        "sys.stdout.reconfigure(line_buffering=True, newline='\\r\\n')",
        "import atexit; atexit.register(print, 'Bye', end='')",
        "sys.stderr.write('chatter' * 50000)",
    ],
)
def test_a_right_program_passes_and_is_started_once(mm, start):
    write_scorer(start=f"open('starts', 'a').write('x'); {start}")
    result = mm("audit", *RUN, "--pegs", 3, "--colors", 5)
    assert (result.exit_code, result.stdout) == (0, "3x5: all 15,625 pairs checked, none wrong.\n")
    assert Path("starts").read_text() == "x"


@pytest.mark.parametrize(
    ("start", "status", "words"),
    [
        (
            "import atexit; atexit.register(lambda: [print(0, 0) for _ in iter(int, 1)])",
            0,
            "none wrong",
        ),
        ("while True: print(end='x' * 999)", 2, "answered 'xxx"),
    ],
)
def test_a_program_that_prints_for_ever_is_stopped(mm, start, status, words):
    write_scorer(start=start)
    result = mm("audit", *RUN, *SMALL)
    assert (result.exit_code, words in result.output) == (status, True)


def test_a_rule_about_lies_changes_no_true_reply(mm):
    flags = ("--feedback", "tiles", "--lie-model", "always", "--honest-hits", "--json")
    assert json.loads(mm("score", "123", "132", *flags).stdout) == {"tiles": "GYY"}
    assert json.loads(mm("audit", "-", *flags, stdin="123 132 GYY").stdout)["wrong"] == []


@pytest.mark.skipif(not shutil.which("cc"), reason="needs a C compiler")
def test_a_c_scorer_that_is_wrong_on_one_pair_of_4x6_is_caught(mm):
    subprocess.run(["cc", "-O2", "-o", "scorer", SOURCES / "scorer.c"], check=True)
    found = as_json(mm, "--run", "./scorer faulty")
    assert (found["checked"], found["exhaustive"], found["wrong_count"]) == (6**8, True, 1)
    assert (found["wrong"][0]["secret"], found["wrong"][0]["guess"]) == ("3526", "6413")


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node.js")
def test_a_javascript_scorer_passes_until_it_gets_a_fault(mm):
    shutil.copy(SOURCES / "scorer.js", ".")
    assert mm("audit", "--run", "node scorer.js", *SMALL).exit_code == 0
    found = as_json(mm, "--run", "node scorer.js faulty", *SMALL)
    assert found["in_common"][0] == "in all, position 1 of the secret is guessed elsewhere"


def test_a_function_may_print(mm):
    write_scorer("print('1 1')")
    assert mm("audit", *FUNCTION, *SMALL).exit_code == 0


def test_named_colors_reach_a_program_with_commas(mm):
    write_scorer(start="score = lambda s, g, score=score: score(s.split(','), g.split(','))")
    assert mm("audit", *RUN, "--symbols", "red,grün", "--pegs", 3).exit_code == 0


@pytest.mark.parametrize(
    ("how", "mishap", "words"),
    [
        (RUN, "os._exit(9)", "exited with status 9 on"),  # Its buffered replies are lost.
        pytest.param(RUN, "os.kill(os.getpid(), 9)", "crashed on", marks=on_posix),
        (RUN, "sys.exit()", "stopped early"),
        (RUN, "print('Well done!')", "answered 'Well done!'"),
        (FUNCTION, "raise KeyError('oops')", "KeyError: 'oops'"),
        (FUNCTION, "input()", "EOFError"),
    ],
)
def test_a_mishap_is_reported_with_its_pair(mm, how, mishap, words):
    write_scorer(mishap)
    result = mm("audit", *how, *SMALL)
    assert (result.exit_code, result.stdout) == (2, "")
    assert words in result.stderr
    assert "secret 132, guess 231" in result.stderr


@pytest.mark.parametrize(
    ("start", "end"),
    [
        ("print('Enter two codes:')", "\n"),
        ("print(end='Enter two codes: ')", "\nEnter two codes: "),
    ],
)
def test_a_prompt_is_no_reply(mm, start, end):
    write_scorer(start=start, end=end)
    result = mm("audit", *RUN, *SMALL)
    assert result.exit_code == 2
    assert "answered 'Enter two codes:" in result.stderr


def test_replies_that_are_out_of_step_are_not_called_wrong(mm):
    write_scorer(end="\n0 0\n")
    result = mm("audit", *RUN, *SMALL)
    assert result.exit_code == 2
    assert "more lines than it was given pairs" in result.stderr


# The scorer and a child of its own hold a pipe open for as long as either lives.
HANG = "subprocess.Popen(['sleep', '600'], stdout=open('alive', 'w')).wait()"


@pytest.fixture
def alive(mm):
    os.mkfifo("alive")
    descriptor = os.open("alive", os.O_RDONLY | os.O_NONBLOCK)
    os.set_blocking(descriptor, True)
    with open(descriptor, "rb", buffering=0) as pipe:
        yield pipe


@on_posix
def test_a_hang_is_reported_and_leaves_no_process(mm, alive, monkeypatch):
    monkeypatch.setattr(run, "HANG_SECONDS", 3)
    write_scorer(HANG, start="sys.stdout.reconfigure(line_buffering=True)")
    result = mm("audit", *RUN, *SMALL)
    assert result.exit_code == 2
    assert "hangs on secret 132, guess 231" in result.stderr
    assert alive.read() == b""


@on_posix
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_leaves_no_process(mm, number):
    os.mkfifo("alive")
    write_scorer(HANG)
    words = [sys.executable, "-m", "mm_constraints", "audit", *RUN, *map(str, SMALL)]
    environment = {**os.environ, "PYTHONPATH": str(Path(__file__).parents[2])}
    with subprocess.Popen(words, env=environment, stdout=subprocess.DEVNULL) as process:
        with open("alive") as alive:
            process.send_signal(number)
            assert alive.read() == ""
        assert process.wait() == 128 + number


def test_a_time_limit_leaves_the_question_open(mm):
    write_scorer(start="time.sleep(600)")
    result = mm("audit", *RUN, *SMALL, "--time-limit", 0)
    assert result.exit_code == 3
    assert "Cut short, with no reply yet for secret" in result.stdout


@pytest.mark.parametrize(
    "flags",
    [
        "",
        "--feedback black-only",
        "--symbols red,green,blue",
        "--feedback tiles",
        "--feedback shared",
        "--symbols =1+1,@x,-2 --pegs 2",
        "--symbols =+-@'\" --pegs 3",
    ],
)
def test_the_vectors_are_no_formulas_and_pass_their_own_audit(mm, flags):
    vectors = mm("audit", "--vectors", *flags.split()).stdout
    rows = list(csv.reader(vectors.splitlines(), delimiter="\t"))
    assert not any(cell.startswith(tuple("=+-@")) for row in rows for cell in row)
    result = as_json(mm, "-", *flags.split(), stdin=vectors)
    listing = as_json(mm, "--vectors", *flags.split())
    assert (result["checked"], result["wrong"]) == (len(listing["vectors"]), [])
    assert result["not_ruled_out"] == listing["uncaught"]


def test_a_log_gives_the_wrong_rows_and_the_fault(mm):
    log = "1234 5566 0 0\n1234 1243 2 4\n"
    result = mm("audit", "-", stdin=log)
    assert result.exit_code == 1
    assert "Line 2: secret 1234, guess 1243 gave 2 black, 4 white; should be 2" in result.stdout
    assert as_json(mm, "-", stdin=log)["explained_by"] == ["total"]


@pytest.mark.parametrize(
    ("known", "unknown"),
    [("1234 1243 2 2", "1234 1123 ? ?"), ("apple panda YY---", "crane react ?????")],
)
def test_an_unknown_reply_does_not_count_as_checked(mm, known, unknown):
    result = mm("audit", "-", stdin=f"{known}\n{unknown}")
    assert "1 row checked: none wrong" in result.stdout
    assert "Skipped 1 row whose reply is not known, first on line 2." in result.stdout
    assert mm("audit", "-", stdin=unknown).exit_code == 2


def test_a_clean_log_says_how_little_it_shows(mm):
    result = mm("audit", "-", stdin="1234 5566 0 0")
    assert "That shows little: the game has 1,679,616 pairs" in result.stdout


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("", "either"),
        ("- --vectors", "either"),
        ("--run a --function b:c", "either"),
        ("--vectors --seed 1", "apply only to --run"),
        ("--run ''", "is empty"),
        ('--run "a \'b"', "no closing quotation"),
        ("--run ./missing", "'./missing' cannot be run"),
        ("--run ./missing --max-pairs 0", "the number of pairs"),
        ("--run ./missing --seed -1", "the seed"),
        ("--function score", "MODULE:NAME"),
        ("--function missing:score", "No module named 'missing'"),
        ("--function os:sep", "not a function"),
    ],
)
def test_bad_input_is_refused_by_its_cause(mm, arguments, words):
    result = mm("audit", *shlex.split(arguments), *SMALL)
    assert (result.exit_code, result.stdout) == (2, "")
    assert words in result.stderr
