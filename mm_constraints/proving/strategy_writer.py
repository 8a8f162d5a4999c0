"""Reading a strategy out of the search. What the search has forgotten is found again.

States are taken a whole level at a time, from the most questions left down, so that the core and
the workers get many at once. Equal states share a node: the one that wins in the fewest questions.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from mm_constraints.core.border.calls import Integers
from mm_constraints.core.border.game import UNSURE, Batch
from mm_constraints.core.codes import Indices
from mm_constraints.core.state import State
from mm_constraints.game.strategy import Strategy
from mm_constraints.proving.endgames import EVERY_GUESS
from mm_constraints.proving.errors import FailedProofError
from mm_constraints.proving.findings import Key, Unsure, Won
from mm_constraints.proving.memory import Quota
from mm_constraints.proving.search import Search
from mm_constraints.proving.states import States, batch_of
from mm_constraints.proving.strategy_nodes import Nodes, assemble

_ROOT: Key = 1
"""The root has a key of its own, since a first guess that was given may lead back to its state."""

_STATES_PER_TASK = 512
"""Enough that the cost of starting a task hardly counts."""
_PAIRS_PER_TASK = 10_000_000
"""A task takes about as long as scoring so many pairs."""


class _Plans(NamedTuple):
    """Some states, each with a guess that wins it within so many questions."""

    keys: Integers
    states: Batch
    guesses: Indices
    questions: Indices


class _Wanted(NamedTuple):
    """Some children of a batch of states. A move is a parent's index, its guess and a reply."""

    keys: Integers
    parents: Batch
    moves: Indices


class StrategyWriter:
    def __init__(self, search: Search, quota: Quota, width: int) -> None:
        self._search, self._states, self._quota, self._width = search, search.states, quota, width
        self._nodes: list[Nodes] = []
        self._waiting: dict[int, list[_Wanted]] = defaultdict(list)

    def write(self, first: int | None, questions: int) -> tuple[Strategy, int]:
        """Return a strategy for a start that is won at this width, and the questions it takes."""
        start = batch_of(self._states.start)
        root = _easy_plans(self._states, np.array([_ROOT], np.int64), start, questions)
        if first is not None:
            root.guesses[0], root.questions[0] = first, questions
        self._record([root], questions)
        for left in reversed(range(questions)):
            if waiting := self._waiting.pop(left, None):
                tasks = self._new_children(waiting, left)
                pairs = _PAIRS_PER_TASK * len(tasks)
                self._record(list(self._search.workers.map(_descend, tasks, pairs, left)), left)
        return assemble(self._states, self._nodes)

    def _new_children(self, waiting: list[_Wanted], questions: int) -> list[_Wanted]:
        """Keep one of each child that has no plan yet for so few questions, cut into tasks."""
        planned = np.concatenate([some.keys[some.questions <= questions] for some in self._nodes])
        wanted = np.concatenate([planned, *(some.keys for some in waiting)])
        is_new = np.zeros(len(wanted), np.bool_)
        is_new[np.unique(wanted, return_index=True)[1]] = True
        is_new = is_new[len(planned) :]
        tasks = []
        for keys, parents, moves in waiting:
            places, is_new = np.flatnonzero(is_new[: len(keys)]), is_new[len(keys) :]
            for start in range(0, len(places), _STATES_PER_TASK):
                some = places[start : start + _STATES_PER_TASK]
                tasks.append(_Wanted(keys[some], parents, moves[some]))
        return tasks

    def _record(self, batches: list[_Plans], questions: int) -> None:
        """Complete the plans, make a node of each, and queue their children."""
        for plans in batches:
            for index in np.flatnonzero(plans.guesses == UNSURE).tolist():
                span = slice(*plans.states.starts[index : index + 2])
                state = State(plans.states.codes[span], plans.states.lies[span])
                plans.guesses[index] = self._winning_guess(state, questions)
                plans.questions[index] = questions
        found = self._search.workers.map(_branch_out, batches, _PAIRS_PER_TASK * len(batches))
        for nodes, children in found:
            self._quota.take(len(nodes.replies), len(nodes.keys))
            self._nodes.append(nodes)
            for left, wanted in children.items():
                self._waiting[left].append(wanted)

    def _winning_guess(self, state: State, questions: int) -> int:
        """The search may have won an image of this state, by guesses that rate worse here."""
        standard, width = self._states.standard(state)[0], self._width
        while isinstance(finding := self._search.decide(standard, questions, width), Unsure):
            width = min(2 * width, EVERY_GUESS)
        if not isinstance(finding, Won):
            raise FailedProofError("a state that was found to be won has no winning guess")
        return self._states.space.compiled.original_guess(*state, finding.guess)


def _easy_plans(states: States, keys: Integers, batch: Batch, questions: int) -> _Plans:
    """Plan the states that have an easy win, and leave the others `UNSURE`."""
    wins = states.compiled.easy_wins(batch, questions)
    return _Plans(keys, batch, wins.guesses, wins.questions)


def _descend(states: States, tasks: Sequence[_Wanted], questions: int) -> list[_Plans]:
    return [
        _easy_plans(states, keys, states.compiled.children(parents, moves), questions)
        for keys, parents, moves in tasks
    ]


def _branch_out(
    states: States, batches: Sequence[_Plans]
) -> list[tuple[Nodes, dict[int, _Wanted]]]:
    """Return the nodes of each batch, and their children by the questions left for them."""
    found = []
    for plans in batches:
        keys = states.compiled.child_keys(plans.states, plans.guesses)
        keys[plans.questions == 0] = 0  # The key of a child with no codes.
        parents, replies = np.nonzero(keys)
        children, lefts = keys[parents, replies], plans.questions[parents] - 1
        moves = np.column_stack([parents, plans.guesses[parents], replies]).astype(np.int32)
        wanted = {}
        for left in np.unique(lefts).tolist():
            places = np.flatnonzero(lefts == left)
            places = places[np.unique(children[places], return_index=True)[1]]
            wanted[left] = _Wanted(children[places], plans.states, moves[places])
        counts = np.count_nonzero(keys, axis=1)
        nodes = Nodes(
            plans.keys, plans.questions, plans.guesses, counts, replies.astype(np.uint8), children
        )
        found.append((nodes, wanted))
    return found
