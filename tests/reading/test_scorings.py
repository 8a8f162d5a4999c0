import cProfile
import json
import operator
import pstats
import random

import pytest

from mm_constraints import Hint, InputError, Rules, audit_scorer
from mm_constraints.game.lexicons import Lexicon, words_of
from mm_constraints.reading.refusals import Refusal
from mm_constraints.reading.scorings import read_scorings


def scorings(tmp_path, text, **rules):
    (tmp_path / "log").write_text(text, encoding="utf-8")
    return read_scorings(tmp_path / "log", rules)


@pytest.mark.parametrize(
    "text",
    [
        "1234 1123 1 3\n1234 2211 0 2",
        "1234,1123,1,3\n1234,2211,0,2",
        "1. 1234 vs 1123: 1A3B\n2. 1234 vs 2211: 0A2B",
        "1 1234 1123 BWWW\n2 1234 2211 WW",
        "1 2 3 4  1 1 2 3  1 3\n1 2 3 4  2 2 1 1  0 2",
        "score([1, 2, 3, 4], [1, 1, 2, 3]) = (1, 3)\nscore([1, 2, 3, 4], [2, 2, 1, 1]) = (0, 2)",
        "secret: 1234, guess: 1123 -> 1 black, 3 white\nsecret: 1234, guess: 2211 -> 2 white",
        "guess=1123 secret=1234 black=1 white=3\nguess=2211 secret=1234 black=0 white=2",
        "attempt=1123 target=1234 -> 1 3\nattempt=2211 target=1234 -> 0 2",
        "# guess, answer, reply\n1123 1234 1/3\n2211 1234 0/2",
        "# code guess answer\n1234 1123 1/3\n1234 2211 0/2",
        "# guess secret reply\nguess=1123 secret=1234 1/3\nguess=2211 secret=1234 0/2",
        "If the code is 1234 and I enter 1123, it returns 1A3B.\n"
        "When I guess 2211 and the secret is 1234, I get 0A2B.",
        "# each guess is scored against the secret\n1234 1123 1 3\n1234 2211 0 2",
        "secret: 1234\n1123 1 3\n2211 0 2",
        "Guess 1: 1123\n1A3B\nGuess 2: 2211\n0A2B\nGame over! The secret was 1234",
        "guess secret black white\n1123 1234 1 3\n2211 1234 0 2",
        "# guess secret reply\n1123 1234 1/3\n2211 1234 0/2",
        "Guess Secret Reply\n1123 1234 1 black 3 white\n2211 1234 2 white",
        "white;guess;code;black\n3;1123;1234;1\n2;2211;1234;0",
        "s1,s2,s3,s4,g1,g2,g3,g4,b,w\n1,2,3,4,1,1,2,3,1,3\n1,2,3,4,2,2,1,1,0,2",
        '{"secret": "1234", "guess": "1123", "black": 1, "white": 3}\n'
        '{"secret": "1234", "guess": "2211", "black": 0, "white": 2}',
        '[["1234", "1123", 1, 3], ["1234", "2211", [0, 2]]]',
    ],
    ids=lambda text: text[:12],
)
def test_a_log_is_read_in_any_layout(tmp_path, text):
    log = scorings(tmp_path, text)
    expected = [("1234", Hint("1123", 1, 3)), ("1234", Hint("2211", 0, 2))]
    assert [(row.secret, row.hint) for row in log.rows] == expected
    assert str(log.rules) == "4x6"


def test_rows_keep_their_lines_and_may_outnumber_a_history(tmp_path):
    log = scorings(tmp_path, "# A log\n" + "1234 1123 1 2\n" * 1500)
    assert [row.line for row in log.rows] == list(range(2, 1502))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1234 1123 1 3\n1234 0 2", "line 2"),
        ("1234 1122 1 2\n4321 1123\n1234 1123 1 2", "line 2"),
        ("1123 1 3", "no secret"),
        ("guess,black,white\n1123,1,3", "no secret"),
        ("pegs: 4", "no hint"),
    ],
)
def test_a_row_without_a_secret_is_refused(tmp_path, text, cause):
    with pytest.raises(InputError, match=cause):
        scorings(tmp_path, text)


def test_two_names_of_colors_may_be_a_secret_and_a_guess(tmp_path):
    log = scorings(tmp_path, "crane slate --G-G\ngreen brown -G--G", preset="wordle")
    assert [(row.secret, row.hint.guess) for row in log.rows][1] == ("green", "brown")


def test_a_secret_is_not_the_label_of_its_guess(tmp_path):
    log = scorings(tmp_path, "silver planet -Y--G-\nsecret planet ----GG", feedback="tiles")
    assert [row.secret for row in log.rows] == ["silver", "secret"]


def test_a_second_reply_in_a_report_is_named(tmp_path):
    report = (
        "With the answer `speed` the guess `erase` gives `Y--YY` here,\nbut I saw `---YY` there."
    )
    with pytest.raises(InputError, match=r"line 2.*second reply to the guess of line 1"):
        scorings(tmp_path, report, preset="wordle")


def test_the_work_on_a_log_of_words_grows_with_its_length(tmp_path):
    """Each word that came twice was once tried as a label, against the whole log."""

    def calls(size):
        rng, profile = random.Random(size), cProfile.Profile()
        words = words_of(Lexicon.ENGLISH)[: size // 2]
        rows = (f"{' '.join(rng.sample(words, 2))} -YG--" for _ in range(size))
        log = profile.runcall(scorings, tmp_path, "\n".join(rows), preset="wordle")
        assert len(log.rows) == size
        return pstats.Stats(profile).total_calls

    calls(10)
    assert calls(600) < 5 * calls(150)


def test_a_log_may_be_read_by_a_pattern(mm):
    log = "1/3 for 1123 against 1234\n2/2 for 1243 against 1234"
    pattern = "{black}/{white} for {guess} against {secret}"
    result = mm("audit", "-", "--pattern", pattern, "--json", stdin=log)
    assert [row["guess"] for row in json.loads(result.stdout)["wrong"]] == ["1123"]


@pytest.mark.parametrize("form", ["{} bulls, {} cows", "bulls: {}, cows: {}", "black={} white={}"])
def test_a_negative_count_is_a_wrong_answer(form):
    def by_sets(secret, guess):
        bulls = sum(map(operator.eq, secret, guess))
        return form.format(bulls, len({*secret} & {*guess}) - bulls)

    result = audit_scorer(by_sets, Rules.of(pegs=2, colors=2))
    wrong = {(pair.secret, pair.guess): pair.reply for pair in result.wrong}
    assert wrong["11", "11"] is None


def test_a_long_log_is_refused_with_each_meaning(tmp_path):
    rng, words = random.Random(1), words_of(Lexicon.ENGLISH)[:500]
    rows = (
        f"{' '.join(rng.sample(words, 2))} {rng.choice(['V~XXV', '~XVXX'])}" for _ in range(300)
    )
    with pytest.raises(Refusal) as refusal:
        scorings(tmp_path, "\n".join(rows), preset="wordle")
    patterns = [proposal.keywords["pattern"] for proposal in refusal.value.proposals]
    assert len(patterns) == 12 and "{secret} {guess} {tiles:V~X}" in patterns


@pytest.mark.parametrize("row", [3, 100, 250])
def test_one_bad_row_of_a_long_log_is_named(tmp_path, row):
    rows = ["1234,1123,1,2"] * 300
    rows[row - 1] = "1234,1123,1"
    with pytest.raises(InputError, match=f"line {row}:"):
        scorings(tmp_path, "\n".join(rows))
