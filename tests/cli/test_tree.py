import json
import os
import time
from pathlib import Path

import networkx as nx
import pytest

from mm_constraints import Tree

SMALL = ("--pegs", 2, "--colors", 3)
TEXT = "9(11: 0,0,4A; 4(12); 1)  A = (22: 0,0,1; 2; 1)"


def graph(mm, *arguments):
    assert mm("tree", *arguments, "-o", "a.graphml").exit_code == 0
    return nx.read_graphml("a.graphml", node_type=int)


def test_knuths_figures(mm):
    result = mm("tree", "--strategy", "knuth", "--json")
    shown = json.loads(result.stdout)
    assert (shown["worst"], shown["total"]) == (5, 5801) and "cut" not in result.stderr
    assert shown["histogram"] == {"1": 1, "2": 6, "3": 62, "4": 533, "5": 694}


def test_a_large_tree_is_cut_and_says_so(mm):
    assert "cut at depth 2" in mm("tree", "-o", "a.svg").stdout
    assert "cut at depth 2" in Path("a.svg").read_text(encoding="utf-8")
    assert "cut at depth 2" in mm("tree", "-o", "a.dot", "--json").stderr
    assert "cut" not in mm("tree", *SMALL).output
    assert sum(node["can_hit"] for node in graph(mm, "--whole").nodes.values()) == 1296


@pytest.mark.parametrize(
    "options", [(), ("--lies", 1), ("--lies", 1, "--goal", "identify"), ("--symbols", '<b>,",&')]
)
def test_json_survives_a_round_trip_and_verifies(mm, options):
    size = SMALL[:2] if "--symbols" in options else SMALL
    built = mm("tree", *size, *options, "-o", "a.json", "-o", "a.json.gz", "--json")
    assert mm("tree", "a.json.gz", "-o", "b.json", "--json").stdout == built.stdout
    assert Path("a.json").read_bytes() == Path("b.json").read_bytes()
    verdict = json.loads(mm("verify", "a.json", "--json").stdout)
    assert (verdict["valid"], verdict["upper"]) == (True, json.loads(built.stdout)["worst"])


def test_needless_guesses_in_a_file_still_count_in_the_bound_that_is_written(mm):
    mm("tree", "--pegs", 1, "--colors", 2, "--goal", "identify", "-o", "a.json")
    proof = json.loads(Path("a.json").read_text()) | {"upper": 2}
    nodes = proof["strategy"]["nodes"]
    nodes.append({"guess": "2", "next": {"0,0": nodes[0]["next"]["1,0"]}})
    nodes[0]["next"]["1,0"] = len(nodes) - 1
    assert mm("tree", "-", "-o", "b.json", "-o", "b.svg", stdin=json.dumps(proof)).exit_code == 0
    assert mm("verify", "b.json").exit_code == 0


def test_text_is_read_drawn_and_written(mm):
    assert mm("tree", "-", "-o", "a.txt", "-o", "a.pdf", "-o", "a.png", stdin=TEXT).exit_code == 0
    assert json.loads(mm("tree", "a.txt", "--json").stdout)["total"] == 24
    assert Path("a.pdf").read_bytes().startswith(b"%PDF")


@pytest.mark.parametrize("command", ["tree", "verify"])
def test_a_faulty_text_is_a_no_and_a_malformed_one_is_bad_input(mm, command):
    faulty = mm(command, "-", stdin=TEXT.replace("4(12)", "4(11)"))
    assert faulty.exit_code == 1 and "after 11 (1,0)" in faulty.output
    assert mm(command, "-", stdin=TEXT[:-1]).exit_code == 2


def test_a_strategy_that_loses_is_not_drawn(mm):
    mm("tree", *SMALL, "-o", "a.json")
    proof = json.loads(Path("a.json").read_text())
    del proof["strategy"]["nodes"][0]["next"]["1,0"]
    assert mm("tree", "-", "-o", "a.svg", stdin=json.dumps(proof)).exit_code == 1
    assert not Path("a.svg").exists()


def test_a_file_that_claims_too_much_is_a_no_in_json_too(mm):
    mm("tree", *SMALL, "-o", "a.json")
    proof = json.loads(Path("a.json").read_text()) | {"upper": 3}
    result = mm("tree", "-", "--json", stdin=json.dumps(proof))
    shown = json.loads(result.stdout)
    assert (result.exit_code, shown["worst"]) == (1, None) and "can take 4" in shown["reason"]


def test_a_path_may_be_longer_than_any_history(mm):
    nodes = [{"guess": "1", "next": {"0,0": row}} for row in range(1, 1100)] + [{"guess": "2"}]
    mm("tree", "--pegs", 1, "--colors", 2, "-o", "a.json")
    long = {"upper": None, "strategy": {"root": 0, "nodes": nodes}}
    Path("a.json").write_text(json.dumps(json.loads(Path("a.json").read_text()) | long))
    assert len(graph(mm, "a.json", "--secret", 2)) == len(nodes)


@pytest.mark.skipif(os.name != "posix", reason="needs an alarm signal")
def test_the_time_limit_covers_the_drawing(mm, monkeypatch):
    monkeypatch.setattr(Tree, "picture", lambda *_: time.sleep(60))
    assert mm("tree", "-", "-o", "a.svg", "--time-limit", 0.5, stdin=TEXT).exit_code == 3
    assert not any(Path().iterdir())


def test_a_cap_on_guesses_reaches_the_search(mm):
    result = mm("tree", *SMALL, "--strategy", "optimal-average", "--max-guesses", 2)
    assert result.exit_code == 2 and "within 2 guesses" in result.stderr


def test_a_secret_is_a_chain_or_a_highlighted_path(mm):
    # The game that Knuth (1976) plays as his example.
    played = ["1122", "1344", "3526", "1462", "3632"]
    assert [node["guess"] for node in graph(mm, "--secret", 3632).nodes.values()] == played
    wide = graph(mm, "--secret", 3632, "--depth", 1).nodes.values()
    assert [node["guess"] for node in wide if node["on_path"]] == played and len(wide) > 14


def test_a_lie_on_the_path_is_marked(mm):
    chain = graph(mm, *SMALL, "--lies", 1, "--secret", 23, "--lie", "1,0", "--lie-round", 1)
    assert [edge["reply"] for edge in chain.edges.values() if edge["lie"]] == ["1,0"]
    assert chain.nodes[len(chain) - 1]["guess"] == "23"


def test_from_gives_the_subtree_of_a_named_strategy_and_of_a_file(mm):
    Path("rows").write_text("1122 1 0\n1344 0 1\n")
    mm("tree", "-o", "knuth.json")
    views = [
        graph(mm, *source, "--from", "rows") for source in [(), ("knuth.json",), ("--first", 1122)]
    ]
    assert (views[0].nodes[0]["guess"], views[0].nodes[0]["codes"]) == ("3526", 44)
    assert all(nx.utils.graphs_equal(views[0], view) for view in views)
    mm("tree", "knuth.json", "--from", "rows", "-o", "rest.json")
    assert json.loads(mm("verify", "rest.json", "--json").stdout)["upper"] == 3


@pytest.mark.parametrize(
    ("arguments", "rows", "status", "message"),
    [
        ("-o a.jpg", "", 2, "must end in one of .svg"),
        ("-o no/a.svg", "", 2, "cannot be written"),
        ("--depth -1", "", 2, "--depth"),
        ("--depth 1 --whole --json", "", 2, "not both"),
        ("--secret 1237", "", 2, "not one of the symbols"),
        ("--secret 1123 --no-repeats", "", 2, "cannot be the secret"),
        ("--lies 1 -o a.txt", "", 2, "holds only"),
        ("--lie 1,0 --lie-round 1 --secret 1234", "", 2, "lie budget"),
        ("--lies 1 --lie x --lie-round 1 --secret 1234", "", 2, "is not a reply of this game"),
        ("--lies 1 --lie 1,0", "", 2, "its row"),
        ("--time-limit 0", "", 3, "undecided"),
        ("--from rows", "1122 0 0\n1122 1 0", 1, "no code fits"),
        ("--from rows", "5616185650518293 2 0", 2, "past the limit"),
        ("missing.json", "", 2, "cannot be read"),
        ("tree.txt --strategy knuth", "", 2, "already built"),
        ("tree.txt --lies 1", "", 2, "cannot change"),
        ("tree.txt --from rows", "12 0 0", 2, "row 1: the strategy plays 11, not 12"),
        ("tree.txt --from rows", "lies: 1\n11 0 0", 2, "the history allows 1 lie"),
        ("tree.txt --from rows", "11 ? 0", 2, "unknown number"),
        ("tree.txt --from rows", "11 2 0", 2, "nothing left to draw"),
        ("tree.txt --from rows", "11 0 1", 1, "no code fits"),
    ],
)
def test_refusals(mm, arguments, rows, status, message):
    Path("tree.txt").write_text(TEXT)
    Path("rows").write_text(rows)
    result = mm("tree", *arguments.split())
    assert result.exit_code == status and message in result.stderr


def test_false_hits_are_branches_unless_hits_are_honest(mm):
    Path("words").write_text("tings\ntongs\npings\ntinge\ntints\n")
    fibble = "--words", "words", "--feedback", "tiles", "--lie-model", "always"
    for flags, has_false_hits in [((), True), (("--honest-hits",), False)]:
        drawn = graph(mm, *fibble, *flags, "--whole", "-o", f"{has_false_hits}.json")
        assert ("GGGGG" in nx.get_edge_attributes(drawn, "reply").values()) == has_false_hits
    assert mm("tree", "False.json", "--honest-hits").exit_code == 0
    refused = mm("tree", "True.json", "--honest-hits")
    assert refused.exit_code == 2 and "cannot change" in refused.stderr
