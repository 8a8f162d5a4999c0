"""A strategy's nodes as arrays, and turning those into a `Strategy`."""

from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mm_constraints.core.border.calls import Bytes, Integers
from mm_constraints.core.codes import Indices
from mm_constraints.game.game import Goal
from mm_constraints.game.strategy import Found, Move, Strategy
from mm_constraints.proving.states import States
from mm_constraints.support.collector import no_collection


class Nodes(NamedTuple):
    """States by their keys, each with a guess that wins it within so many questions.

    `replies` and `children` hold the branches of all the nodes, end to end. A child is a key.
    """

    keys: Integers
    questions: Indices
    guesses: Indices
    branch_counts: Integers
    replies: Bytes
    children: Integers


def assemble(states: States, batches: list[Nodes]) -> tuple[Strategy, int]:
    """Return the strategy whose root is the first node, and the most questions that it takes.

    Where a state has several nodes, branches lead to the one with the fewest questions.
    """
    nodes = Nodes(*map(np.concatenate, zip(*batches, strict=True)))
    parents = np.repeat(np.arange(len(nodes.keys)), nodes.branch_counts)
    by_key = np.lexsort((nodes.questions, nodes.keys))
    targets = by_key[np.searchsorted(nodes.keys[by_key], nodes.children)]
    is_reached, questions = _reach(len(nodes.keys), parents, targets)
    # With the most questions first, every branch leads to a later node.
    order = np.argsort(-nodes.questions, kind="stable")
    order = order[is_reached[order]]
    numbers = np.zeros(len(nodes.keys), np.int64)
    numbers[order] = np.arange(len(order))
    kept = np.flatnonzero(is_reached[parents])
    kept = kept[np.argsort(numbers[parents[kept]], kind="stable")]
    game = states.game
    with no_collection():
        replies = map(game.replies.__getitem__, nodes.replies[kept].tolist())
        branches = zip(replies, numbers[targets[kept]].tolist(), strict=True)
        moves = zip(nodes.guesses[order].tolist(), nodes.branch_counts[order].tolist(), strict=True)
        ends_when_known = game.goal is Goal.IDENTIFY
        built = tuple(
            Found(states.name(guess))
            if count == 0 and ends_when_known
            else Move(states.guess_name(guess), dict(islice(branches, count)))
            for guess, count in moves
        )
        states.stop.check()
        return Strategy(game, built), questions


def _reach(count: int, parents: Integers, targets: Integers) -> tuple[NDArray[np.bool_], int]:
    """Return which nodes the first one leads to, and the most branches on a way from it."""
    is_reached = np.arange(count) == 0
    is_here, depth = is_reached.copy(), 0
    while len(onward := targets[is_here[parents]]):
        is_here[:] = False
        is_here[onward] = is_reached[onward] = True
        depth += 1
    return is_reached, depth
