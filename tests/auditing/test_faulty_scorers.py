import itertools
from pathlib import Path

import pytest

from mm_constraints.auditing.faults import fault_table, faulty_scorers
from mm_constraints.auditing.log import audit_rows
from mm_constraints.auditing.pairs import Pairs
from mm_constraints.core.codes import to_colors
from mm_constraints.game.feedback import FEEDBACKS
from mm_constraints.game.hint import Hint
from mm_constraints.game.rules import Rules
from tests.auditing.scorer_twins import faulty_replies_under

NAMES = [scorer.name for scorer in faulty_scorers(Rules.of())]

# What public programs with these faults were seen to answer.
SEEN = [
    ("guess-side", "1234", "1123", 1, 3),
    ("secret-side", "1123", "1234", 1, 3),
    ("one-pass", "1234", "1244", 3, 1),
    ("distinct-leftover", "1123", "2311", 0, 3),
    ("distinct-anywhere", "1234", "2211", 1, 2),
    ("all-pairs", "1123", "2311", 0, 6),
    ("total", "1234", "1243", 2, 4),
    ("swapped", "1234", "1235", 0, 3),
    ("first-and-last", "1234", "1123", 0, 4),
]


@pytest.mark.parametrize(("name", "secret", "guess", "black", "white"), SEEN)
def test_a_reply_seen_in_public_is_wrong_and_named(name, secret, guess, black, white):
    [wrong] = audit_rows(Rules.of(), [(7, secret, Hint(guess, black, white))], ()).wrong
    assert wrong.line == 7
    assert name in wrong.explained_by


# Secret, guess and tiles as they stand in the reports that docs/auditing.md links.
REPORTED = [
    ("guess-side", "haste", "harsh", "GG-YY"),
    ("guess-side", "mania", "india", "YY-GG"),
    ("yellows-uncounted", "dread", "added", "YYYYG"),
    ("first-copy", "spree", "spare", "GG-YY"),
    ("distinct-leftover", "terse", "steer", "YYY-Y"),
    ("from-the-right", "elite", "title", "-YYYG"),
]


@pytest.mark.parametrize(("name", "secret", "guess", "tiles"), REPORTED)
def test_reported_tiles_are_wrong_and_named(name, secret, guess, tiles):
    result = audit_rows(Rules.of(preset="wordle"), [(1, secret, Hint(guess, tiles=tiles))], ())
    assert name in result.explained_by


@pytest.mark.parametrize("feedback", FEEDBACKS)
@pytest.mark.parametrize(("pegs", "colors"), [(1, 2), (4, 3), (5, 2)])
def test_the_table_agrees_with_plain_loops(pegs, colors, feedback):
    rules = Rules.of(pegs=pegs, colors=colors, feedback=feedback)
    table = fault_table(rules)
    secrets, guesses = zip(*itertools.product(rules.secrets(), repeat=2), strict=True)
    pairs = Pairs(rules, to_colors(rules, secrets), to_colors(rules, guesses))
    expected = [faulty_replies_under(rules, *pair) for pair in zip(secrets, guesses, strict=True)]
    assert [scorer.name for scorer in table.scorers] == list(expected[0])
    assert table.truth(pairs).tolist() == list(
        map(table.number, map(rules.score, secrets, guesses))
    )
    for scorer in table.scorers:
        replies = [table.reply(number, rules) for number in scorer.score(pairs).tolist()]
        assert replies == [reply[scorer.name] for reply in expected]


def test_a_right_row_rules_out_a_fault_that_fits_the_wrong_ones():
    log = [(1, "1234", Hint("1123", 1, 3)), (2, "1234", Hint("2211", 1, 1))]
    result = audit_rows(Rules.of(), log, ())
    assert "guess-side" in result.wrong[0].explained_by
    assert result.explained_by == ()


def test_a_clean_log_names_the_faults_that_it_could_not_show():
    result = audit_rows(Rules.of(), [(1, "1234", Hint("1243", 2, None))], ())
    assert (result.wrong, result.explained_by) == ((), ())
    assert result.not_ruled_out == tuple(NAMES)


@pytest.mark.parametrize("feedback", ["tiles", "shared"])
def test_the_manual_has_a_true_example_of_each_rule_of_the_word_games(feedback):
    rules = Rules.of(preset="wordle", feedback=feedback)
    page = (Path(__file__).parents[2] / "docs" / "auditing.md").read_text(encoding="utf-8")
    _, _, *rows = page.split(f"Under `{feedback}`")[1].split("\n\n")[1].splitlines()
    for scorer, row in zip(faulty_scorers(rules), rows, strict=True):
        name, _, secret, guess, given, truth = (c.strip("` ") for c in row.split("|")[1:-1])
        assert scorer.name in name
        assert given == str(faulty_replies_under(rules, secret, guess)[scorer.name]) != truth
        assert truth == str(rules.score(secret, guess))
