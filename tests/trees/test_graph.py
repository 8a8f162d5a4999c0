from collections import Counter
from dataclasses import replace

import networkx as nx
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from mm_constraints import Game, Move, Reply, Rules, Strategy, TooLargeError, build_strategy
from mm_constraints.support.deadline import Deadline
from mm_constraints.trees.graph import hint_on, readable_depth, unfold
from tests.twins import small_games


def rows_to(graph, node, rules):
    path = nx.shortest_path(graph, 0, node)
    return tuple(hint_on(graph, a, b, rules) for a, b in nx.utils.pairwise(path))


@settings(max_examples=40)
@given(small_games(max_lies=1, classic=False), st.integers(0, 2))
def test_attributes_agree_with_the_history_that_leads_to_each_node(game, depth):
    assume(not game.was_hit)
    strategy = build_strategy(game, "volume")
    whole, cut = (unfold(strategy, strategy.game.start(), d, Deadline()) for d in (99, depth))
    assert nx.is_arborescence(whole)
    assert list(cut) == [name for name, node in whole.nodes.items() if node["depth"] <= depth]
    for name, node in cut.nodes.items():
        rows = rows_to(cut, name, game.rules)
        history = replace(game.history, hints=game.hints + rows)
        needs = [history.lies_needed(code) for code in game.rules.secrets()]
        used = Counter(lies for lies in needs if lies is not None and lies <= game.lies)
        below = [whole.nodes[n] for n in nx.descendants(whole, name) | {name}]
        assert node["depth"] == len(rows) and node["codes"] == used.total()
        assert node["guesses_left"] == max(n["depth"] + ("guess" in n) for n in below) - len(rows)
        assert node["cut"] == (len(rows) == depth and len(below) > 1)
        if game.lies:
            assert node["codes_by_lies"] in (f"{used[0]},{used[1]}", f"{used.total()}")
            assert node["certain_lies"] == (not used[0])
            for parent, edge in cut.pred[name].items():
                assert edge["reveals_lie"] == (
                    not used[0] and not cut.nodes[parent]["certain_lies"]
                )


def test_a_shared_strategy_is_unfolded_only_as_far_as_it_is_shown():
    """Forty nodes that each lead twice to the next stand for a tree of 2^40."""
    game = Game(Rules.of(pegs=1, colors=2), lies=50, goal="identify")
    moves = [Move("1", {Reply(0, 0): n + 1, Reply(1, 0): n + 1}) for n in range(40)]
    strategy = Strategy(game, (*moves, Move("1")))
    assert (
        len(unfold(strategy, strategy.game.start(), readable_depth(strategy), Deadline()))
        == 2**6 - 1
    )
    with pytest.raises(TooLargeError, match="depth 14 or less"):
        unfold(strategy, strategy.game.start(), 40, Deadline())
