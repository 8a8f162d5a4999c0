"""A rule that the user gives must agree with the file's, and a refusal names what differs."""

import re
from pathlib import Path

import pytest

from mm_constraints import Game, InputError, Rules, parse_history, prove, verify, write_proof
from mm_constraints.game.stored.history_file import history_to_text
from mm_constraints.game.stored.stated_rules import require_rules


def table_game(split=0, cost=None):
    """Return a table with no hit, whose maker may give a false "False" at this cost."""
    return Rules.from_function(
        lambda secret, guess: secret > guess + split,
        range(1, 4),
        lie_cost=lambda truth, given: 0 if truth == given else 1 if given else cost,
    )


HELD = Game(table_game(), lies=1).rules
WORDS = Rules.of(words=["ab", "ba"], symbols="abc")


@pytest.mark.parametrize(
    ("stated", "given", "message"),
    [
        (HELD, {"lie_model": "any"}, "the lie model is a table of lie costs, not any"),
        (HELD, {"preset": "classic"}, "a table game, which takes no preset"),
        (HELD, {"lie_costs": table_game(cost=1).lie_costs}, "'False' is forbidden, not a lie"),
        (
            HELD,
            {"reply_table": table_game(split=1).reply_table},
            "for the secret '2' and the guess '1', the reply is 'True', not 'False'",
        ),
        (Rules.of(), {"reply_table": HELD.reply_table}, "has no reply table"),
        (Rules.of(lie_model="near"), {"lie_model": "any"}, "the lie model is near, not any"),
        (Rules.of(), {"colors": 7}, "the number of colors is 6, not 7"),
        (Rules.of(), {"repeats": False}, "repeats in the secret are allowed, not forbidden"),
        (Rules.of(), {"hard": True}, "hard mode is off, not on"),
        (WORDS, {"pegs": 3}, "the number of pegs is 2, not 3"),
        (WORDS, {"words": ["ab", "ca"]}, "it lacks the secret 'ca'"),
    ],
)
def test_a_contradiction_is_named(stated, given, message):
    with pytest.raises(InputError, match=re.escape(message)):
        require_rules(stated, given)


def test_a_proof_with_lie_costs_is_not_one_against_any_liar(mm):
    rules = table_game()
    write_proof(prove(Game(rules, lies=1), jobs=1), "proof.json")
    assert verify("proof.json", reply_table=rules.reply_table, lie_costs=rules.lie_costs).valid
    for command in ("verify", "tree"):
        result = mm(command, "proof.json", "--lie-model", "any")
        assert result.exit_code == 2 and "lie costs, not any" in result.output
    assert ": --lies 2 cannot change" in mm("tree", "proof.json", "--lies", 2).output


def test_lie_costs_and_the_lie_model_any_cannot_both_be_given():
    with pytest.raises(InputError, match="cannot be combined"):
        Rules.of(reply_table=HELD.reply_table, lie_costs=HELD.lie_costs, lie_model="any")


def test_a_lie_model_overrides_the_costs_of_a_saved_history():
    saved = history_to_text(Game(table_game()).history)
    assert parse_history(saved).rules.lie_costs is not None
    assert parse_history(saved, lie_model="any").rules.lie_costs is None


@pytest.mark.parametrize("command", ["audit", "play", "puzzles", "score", "table", "worksheet"])
def test_help_does_not_offer_tables_where_they_are_refused(mm, command):
    assert not re.search("--reply-table|--lie-costs", mm(command, "--help").stdout)


def test_a_flag_that_the_help_leaves_out_is_refused_with_its_reason(mm):
    Path("table.csv").write_text(",a,b\na,yes,no\nb,no,yes\n")
    assert "for games with pegs" in mm("score", "a", "b", "--reply-table", "table.csv").output
    assert "--reply-table" in mm("prove", "--help").stdout
