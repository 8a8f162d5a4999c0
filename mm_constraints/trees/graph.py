"""A strategy unfolded into the networkx graph that pictures and graph files are made from.

A strategy stores a subtree once, however many branches lead to it. Unfolding copies the subtree for
each branch, which can turn thousands of nodes into millions. So the size of a view is counted on
the strategy first, and only the view is unfolded. docs/diagrams.md lists the graph's attributes.
"""

from collections import Counter, deque
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate, islice
from typing import TYPE_CHECKING, Any

import networkx as nx

from mm_constraints.game.feedback import AnyReply
from mm_constraints.game.game import Game, Goal, LiesLeft
from mm_constraints.game.hint import Hint
from mm_constraints.game.rules import Code, Rules
from mm_constraints.game.strategy import Found, Move, Strategy, branches, guesses_left
from mm_constraints.support.deadline import Deadline
from mm_constraints.support.errors import TooLargeError

if TYPE_CHECKING:
    Graph = nx.DiGraph[int]
else:
    Graph = nx.DiGraph

Attributes = Mapping[str, Any]

ROOT = 0
READABLE_NODES = 160
READABLE_DEPTH = 5
MAX_NODES = 50_000


def unfold(
    strategy: Strategy,
    start: LiesLeft,
    depth: int | None,
    deadline: Deadline,
    secret: Code | None = None,
    path: Sequence[AnyReply] = (),
) -> Graph:
    """Unfold a strategy `depth` replies deep, and also along the whole path to `secret`.

    `start` is the state at the root, and `path` holds the replies that lead to `secret`. If `depth`
    is None, the graph holds only that path.
    """
    if depth is not None and any(size > MAX_NODES for size in islice(_sizes(strategy), depth + 1)):
        fitting = _deepest(strategy, MAX_NODES)
        raise TooLargeError(
            f"this view has more than {MAX_NODES:,} nodes: ask for depth {fitting} or less, "
            "or write the whole strategy as .html or .json"
        )
    game, left = strategy.game, guesses_left(strategy)
    graph: Graph = nx.DiGraph(game=str(game))
    if secret:
        graph.graph["secret"] = secret
    waiting: deque[tuple[int, int, LiesLeft]] = deque()

    def add(index: int, state: LiesLeft, level: int, on_path: bool) -> int:
        node, name = strategy.nodes[index], len(graph)
        graph.add_node(name, **_attributes(game, node, state), depth=level)
        is_open = on_path or (depth is not None and level < depth)
        goes_on = not is_end(graph.nodes[name])
        graph.nodes[name].update(guesses_left=left[index], cut=goes_on and not is_open)
        if secret:
            graph.nodes[name]["on_path"] = on_path
        if goes_on and is_open:
            waiting.append((name, index, state))
        return name

    add(strategy.root, start, 0, secret is not None)
    while waiting:
        deadline.check()
        name, index, state = waiting.popleft()
        move, parent = strategy.nodes[index], graph.nodes[name]
        assert isinstance(move, Move)
        level = parent["depth"]
        taken = path[level] if parent.get("on_path") and level < len(path) else None
        for reply, child_state in game.split(state, move.guess).items():
            if depth is None and reply != taken:
                continue
            child = add(move.next[reply], child_state, level + 1, reply == taken)
            edge: dict[str, Any] = {"reply": str(reply)}
            edge |= {key: getattr(reply, key) for key in game.rules.feedback.keys}
            if game.lies:
                edge["reveals_lie"] = graph.nodes[child]["certain_lies"] > parent["certain_lies"]
            if secret:
                edge["on_path"] = reply == taken
                edge["lie"] = reply == taken and reply != game.rules.score(secret, move.guess)
            graph.add_edge(name, child, **edge)
    return graph


def readable_depth(strategy: Strategy) -> int:
    """Return the greatest depth at which a picture can be read at the width of a page."""
    return max(1, min(READABLE_DEPTH, _deepest(strategy, READABLE_NODES)))


def code_of(node: Attributes) -> str:
    return str(node.get("guess") or node["secret"])


def hint_on(graph: Graph, parent: int, child: int, rules: Rules) -> Hint:
    """Return the row of the game that an edge stands for."""
    edge = graph.edges[parent, child]
    return Hint(graph.nodes[parent]["guess"], **{key: edge[key] for key in rules.feedback.keys})


def is_end(node: Attributes) -> bool:
    """Say whether the game is sure to end at this node."""
    return "secret" in node or (node["codes"] == 1 and node["can_hit"])


def codes_by_lies(node: Attributes) -> list[int]:
    """Return how many of a node's codes imply no lie, one lie, and so on."""
    return [int(count) for count in str(node.get("codes_by_lies", node["codes"])).split(",")]


def _attributes(game: Game, node: Move | Found, state: LiesLeft) -> dict[str, Any]:
    attributes: dict[str, Any] = (
        {"secret": node.secret} if isinstance(node, Found) else {"guess": node.guess}
    )
    attributes["codes"] = len(state)
    attributes["can_hit"] = game.goal is Goal.GUESS and attributes.get("guess") in state
    if game.lies:
        used = Counter(game.lies - left for left in state.values())
        attributes["codes_by_lies"] = ",".join(str(used[lies]) for lies in range(max(used) + 1))
        attributes["certain_lies"] = min(used)
    return attributes


def _sizes(strategy: Strategy) -> Iterator[int]:
    """Yield the number of nodes in the tree when it is cut at depth 0, 1, 2 ..."""

    def widths() -> Iterator[int]:
        level = Counter({strategy.root: 1})
        while level:
            yield level.total()
            following: Counter[int] = Counter()
            for index, copies in level.items():
                for target in branches(strategy.nodes[index]).values():
                    following[target] += copies
            level = following

    return accumulate(widths())


def _deepest(strategy: Strategy, most_nodes: int) -> int:
    """Return the greatest depth at which the tree has at most `most_nodes` nodes."""
    depth = 0
    for depth, size in enumerate(_sizes(strategy)):
        if size > most_nodes:
            return depth - 1
    return depth
