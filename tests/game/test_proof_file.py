import json

import pytest
from hypothesis import given

from mm_constraints.game.feedback.black_white import Reply
from mm_constraints.game.game import Game, Goal
from mm_constraints.game.rules import Rules
from mm_constraints.game.stored.json_form import rules_from_json
from mm_constraints.game.stored.proof_file import (
    ProofFile,
    file_from_json,
    file_to_json,
    header_to_json,
)
from mm_constraints.game.strategy import Found, Move, Strategy
from mm_constraints.support.errors import InputError
from tests.twins import small_games

GAME = Game(Rules.of(pegs=1, colors=2), goal=Goal.IDENTIFY)


def read(game, **parts):
    return file_from_json(json.loads(json.dumps(header_to_json(game) | parts)))


@given(small_games(classic=False))
def test_a_game_survives_json(game):
    assert read(game).game == game


@pytest.mark.parametrize(
    ("feedback", "keys"), [("black-white", ["0,0", "1,0"]), ("black-only", "01")]
)
def test_a_strategy_has_the_documented_form(feedback, keys):
    game = Game(Rules.of(pegs=1, colors=2, feedback=feedback), goal=Goal.IDENTIFY)
    white = None if feedback == "black-only" else 0
    move = Move("1", {Reply(0, white): 1, Reply(1, white): 0})
    strategy = Strategy(game, (Found("1"), Found("2"), move), root=2)
    nodes = [{"secret": "1"}, {"secret": "2"}, {"guess": "1", "next": {keys[0]: 1, keys[1]: 0}}]
    assert file_to_json(ProofFile(game, strategy=strategy))["strategy"] == {
        "root": 2,
        "nodes": nodes,
    }
    assert read(game, strategy={"root": 2, "nodes": nodes}).strategy == strategy


def test_guesses_repeat_as_secrets_do_unless_the_file_says_otherwise():
    data = {"pegs": 2, "symbols": ["a", "b"], "repeats": False}
    assert not rules_from_json(data).repeat_guesses
    assert rules_from_json({**data, "repeat_guesses": True}).repeat_guesses


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format": "other"}, "not a proof file"),
        ({"version": 4}, "unknown proof version 4"),
        ({"lie_model": "near"}, "lie_model is not as in the rules"),
        ({"version": True}, "version must be a whole number"),
        ({"lies": None}, "lies must be a whole number, but is missing"),
        ({"goal": "win"}, "unknown goal"),
        ({"rules": []}, "rules must be an object"),
        ({"rules": {"pegs": 1, "symbols": "12"}}, "rules.symbols must be a list"),
        ({"rules": {"pegs": 1, "symbols": [1, 2]}}, "a symbol must be visible text"),
        ({"rules": {"pegs": 1, "symbols": ["1"], "cheat": 1}}, "unknown rule 'cheat'"),
        ({"rules": {"pegs": 1, "symbols": ["1"], "feedback": []}}, "unknown feedback"),
        ({"history": {}}, "history must be a list"),
        ({"history": [3]}, "row 1 of history must be an object"),
        ({"history": [{"black": 0}]}, "guess must be text, but is missing"),
        ({"history": [{"guess": "1", "black": "0"}]}, "row 1: black must be"),
    ],
)
def test_a_damaged_game_is_refused_by_its_field(change, message):
    with pytest.raises(InputError, match=message):
        read(GAME, **change)


@pytest.mark.parametrize(
    ("node", "message"),
    [
        ([], "it must be an object"),
        ({}, "guess must be text, but is missing"),
        ({"guess": None}, "guess must be text, but is missing"),
        ({"guess": "1", "next": None}, "next must be an object"),
        ({"secret": "3"}, "'3' holds '3'"),
        ({"guess": "1", "next": {"0,1": 0}}, "'0,1' is not a reply"),
        ({"guess": "1", "next": {"0,0": -1}}, "there is no node -1"),
        ({"guess": "1", "next": {"0,0": 2}}, "there is no node 2"),
        ({"guess": "1", "next": {"0,0": False}}, "there is no node False"),
    ],
)
def test_a_damaged_strategy_is_refused_by_its_node(node, message):
    with pytest.raises(InputError, match=f"strategy node 1: {message}"):
        read(GAME, strategy={"root": 0, "nodes": [{"secret": "1"}, node]})


@pytest.mark.parametrize(
    "options",
    [
        {"feedback": "tiles"},
        {"feedback": "shared"},
        {"lie_model": "near"},
        {"lie_model": "always"},
        {"words": ["12", "21"], "guesses": ["11"]},
    ],
    ids=str,
)
def test_newer_rules_need_version_2(options):
    game = Game(Rules.of(pegs=2, **options))
    with pytest.raises(InputError, match="version 1 cannot hold these rules"):
        read(game, version=1)


def test_a_refutation_survives_json():
    refutation = {"root": 0, "nodes": [{}], "permutations": []}
    deeper = ProofFile(GAME, 1, refutation=refutation | {"played_out": 4})
    assert file_from_json(file_to_json(deeper)) == deeper


def refuting(*nodes, **more):
    return {"lower": 1, "refutation": {"root": 0, "nodes": list(nodes), **more}}


def playing(*nodes, **more):
    return {"strategy": {"root": 0, "nodes": list(nodes), **more}}


@pytest.mark.parametrize(
    ("key", "parts"),
    [
        ("note", {"note": 1}),
        ("tiles", {"history": [{"guess": "1", "tiles": "G"}]}),
        ("note", playing({"guess": "1"}, note=1)),
        ("secret", playing({"guess": "1", "secret": "2"})),
        ("next", playing({"secret": "1", "next": {"0,0": 0}})),
        ("note", refuting({}, note=1)),
        ("note", refuting({"note": 1})),
        ("note", refuting({}, permutations=[{"pegs": [0], "colors": [1, 0], "note": 1}])),
    ],
)
def test_an_unknown_key_is_ignored_by_version_1_and_refused_by_version_2(key, parts):
    read(GAME, version=1, **parts)
    with pytest.raises(InputError, match=f"the unknown key '{key}'"):
        read(GAME, version=2, **parts)


def test_version_1_ignores_the_keys_of_version_2():
    file = read(GAME, version=1, **refuting({"replies": 7}, played_out=5))
    assert file.refutation == {"root": 0, "nodes": [{}], "permutations": []}


@pytest.mark.parametrize(
    ("parts", "message"),
    [
        (refuting({}, played_out=6), "played_out is 6, past the limit of 5"),
        (refuting({}, played_out=None), "played_out must be a whole number"),
        (refuting({"replies": {"1": "2,0"}}), "node 0: '2,0' is not a reply after which"),
        (refuting({"replies": []}), "node 0: replies must be an object"),
        (refuting({}, {"symmetries": None}), "node 1: symmetries must be a list"),
        (refuting({"fewer_lies": [0]}), "a link must be a node and a permutation"),
        (refuting({"answers": {"1": ["0,0", 0, 0]}}), "there is no permutation 0"),
        (refuting({}, permutations=[{"pegs": [0], "colors": [1, 1]}]), "0 to 1, each once"),
    ],
)
def test_a_damaged_refutation_is_refused_by_its_place(parts, message):
    with pytest.raises(InputError, match=message):
        read(GAME, version=2, **parts)


def test_only_version_3_says_whether_hits_are_honest_and_it_must():
    game = Game(Rules.of(lie_model="always"))
    with pytest.raises(InputError, match="the unknown key 'honest_hits'"):
        read(game, version=2)
    with pytest.raises(InputError, match="honest_hits must be true or false, but is missing"):
        read(game, honest_hits=None)
