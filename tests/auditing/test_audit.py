import enum
import signal
from collections import namedtuple
from dataclasses import dataclass
from functools import cache, partial

import numpy as np
import pytest

from mm_constraints import InputError, Rules, audit, audit_scorer
from mm_constraints.auditing.faults import faulty_scorers
from mm_constraints.auditing.scorers import run
from tests.auditing.scorer_twins import faulty_replies_under

SMALL = Rules.of(pegs=3, colors=3)
TILES = Rules.of(pegs=3, colors=3, feedback="tiles")
SIX = Rules.of(pegs=3)
Score = namedtuple("Score", "cows bulls")
Shade = enum.Enum("Shade", "GREEN YELLOW GRAY")
SHADES = dict(zip("GY-", Shade, strict=True))
needs_alarm = pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs an alarm signal")


@dataclass
class KeyPegs:
    white: int
    black: int


def counts(secret, guess, colors="123456"):
    black = sum(a == b for a, b in zip(secret, guess, strict=True))
    return black, sum(min(secret.count(c), guess.count(c)) for c in colors) - black


@pytest.mark.parametrize(
    "written",
    [
        lambda b, w: (b, w),
        lambda b, w: [b, w],
        lambda b, w: np.array([b, w]),
        lambda b, w: f"{b}A{w}B",
        lambda b, w: "B" * b + "W" * w,
        lambda b, w: "+" * b + "-" * w,
        lambda b, w: ("B" * b + "W" * w).ljust(3, "."),
        lambda b, w: (float(b), float(w)),
        lambda b, w: ["black"] * b + ["white"] * w,
        lambda b, w: {"white": w, "black": b},
        lambda b, w: Score(w, b),
        lambda b, w: KeyPegs(w, b),
    ],
)
def test_a_right_function_passes_in_any_notation(written):
    result = audit_scorer(lambda secret, guess: written(*counts(secret, guess)), SMALL)
    assert result
    assert (result.checked, result.exhaustive, result.tried) == (729, True, ("every pair",))


@pytest.mark.parametrize(
    "written",
    [
        list,
        lambda tiles: tiles.replace("-", "B").lower(),
        lambda tiles: ["-YG".index(tile) for tile in tiles],
        lambda tiles: [SHADES[tile] for tile in tiles],
    ],
)
def test_right_tiles_pass_in_any_notation(written):
    assert audit_scorer(lambda secret, guess: written(TILES.score(secret, guess).tiles), TILES)


@pytest.mark.parametrize("feedback", ["black-white", "black-only", "tiles", "shared"])
def test_each_faulty_rule_is_named(feedback):
    rules = Rules.of(pegs=4, colors=3, feedback=feedback)
    replies = cache(partial(faulty_replies_under, rules))
    assert audit_scorer(rules.score, rules, max_pairs=500)
    for name in (scorer.name for scorer in faulty_scorers(rules)):
        result = audit_scorer(lambda *pair, name=name: replies(*pair)[name], rules, max_pairs=500)
        assert not result
        assert name in result.explained_by


def test_a_loop_that_skips_the_last_color_is_described():
    def score(secret, guess):
        black, white = counts(secret, guess, "12345")
        return black, max(white, 0)

    result = audit_scorer(score, SIX)
    codes = list(SIX.secrets())
    assert result.wrong_count == sum(score(s, g) != counts(s, g) for s in codes for g in codes)
    assert (result.wrong[0].secret, result.wrong[0].guess) == ("116", "161")
    assert result.explained_by == ()
    assert result.in_common[0] == "all contain a 6, in both codes"
    assert "in all, the white count is too low" in result.in_common


def test_a_negative_count_is_a_wrong_reply():
    [simplest, *_] = audit_scorer(lambda *pair: counts(*pair, "12"), SMALL).wrong
    assert (simplest.secret, simplest.answer, simplest.reply) == ("333", "[3, -3]", None)


def test_a_few_unrelated_slips_get_no_made_up_trait():
    slips = {("123", "312"), ("331", "122"), ("221", "213")}
    result = audit_scorer(lambda *pair: (3, 3) if pair in slips else counts(*pair), SMALL)
    assert {(pair.secret, pair.guess) for pair in result.wrong} == slips
    assert all("count is too high" in trait for trait in result.in_common)


def test_a_rule_that_misses_only_the_hit_is_pointed_out():
    rules = Rules.of(pegs=3, colors=3, feedback="shared")
    result = audit_scorer(lambda secret, guess: len(set(secret) & set(guess)), rules)
    assert result.explained_by == ()
    assert result.in_common[0].startswith("the faulty rule distinct gives every reply, except")


def test_a_sample_says_that_it_is_one_and_still_finds_a_skipped_color():
    rules = Rules.of(pegs=4, colors=9)
    result = audit_scorer(lambda *pair: counts(*pair, "12345678"), rules, max_pairs=5000, seed=3)
    assert (result.checked, result.exhaustive) == (5000, False)
    assert result.tried[:2] == ("every symbol in every position", "every pattern of equal symbols")
    assert result.tried[2].endswith("(seed 3)")
    assert result.in_common[0] == "all contain a 9, in both codes"


def test_a_slow_scorer_gets_the_patterns_and_no_more(monkeypatch):
    monkeypatch.setattr(run, "SAMPLE_SECONDS", 0)
    result = audit_scorer(counts, SIX)
    assert result
    assert not result.exhaustive
    assert "every pattern of equal symbols" in result.tried


def test_an_audit_that_was_cut_short_is_no_pass():
    result = audit_scorer(counts, SIX, time_limit=0)
    assert (bool(result), result.wrong, result.exhaustive) == (False, (), False)
    assert result.stopped_at.startswith("secret ")


def spin():
    while True:
        pass


@pytest.mark.parametrize(
    ("mishap", "words"),
    [
        (lambda: 1 / 0, "raised ZeroDivisionError"),
        (exit, "raised SystemExit"),
        pytest.param(spin, "hangs", marks=needs_alarm),
        (lambda: None, "answered 'null'"),
    ],
)
def test_a_mishap_is_reported_with_its_pair(mishap, words, monkeypatch):
    monkeypatch.setattr(run, "HANG_SECONDS", 0.3)
    with pytest.raises(InputError, match=f"{words}.* secret 132, guess 231"):
        audit_scorer(lambda *pair: mishap() if pair == ("132", "231") else counts(*pair), SMALL)


@pytest.mark.parametrize(
    "rows",
    [
        [("1234", "5566", 0, 0), ("1234", "1243", 2, 4)],
        iter([("1234", "5566", (0, 0)), ([1, 2, 3, 4], [1, 2, 4, 3], [2, 4])]),
        ["1234 5566 0 0\n", "1234 1243 2 4\n"],
        [
            {"secret": "1234", "guess": g, "black": b, "white": 2 * b}
            for g, b in [("5566", 0), ("1243", 2)]
        ],
    ],
)
def test_audit_takes_rows(rows):
    result = audit(rows)
    assert ([row.line for row in result.wrong], result.explained_by) == ([2], ("total",))


def test_audit_takes_a_function():
    assert audit(counts, pegs=2).checked == 36**2


@pytest.mark.parametrize("junk", [None, 7, b"log", [], [None], [object()], {"a": 1}])
def test_audit_refuses_anything_else(junk):
    with pytest.raises(InputError):
        audit(junk)
