"""*Endgames*: the states that the compiled core settles in one go, as one worker's task."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from mm_constraints.core.border import game as core
from mm_constraints.core.space import MAX_CODES
from mm_constraints.core.state import State
from mm_constraints.core.weights import MAX_QUESTIONS
from mm_constraints.proving.findings import LOST, Finding, Lost, Unsure, Won
from mm_constraints.proving.states import Branch, States, batch_of

EVERY_GUESS = MAX_CODES
"""The width of a search that leaves no guess out."""
GREEDY = 1
"""The width of a search that plays the best-rated guess. The core does all of that search."""

STEPS_PER_STATE = 16
"""The effort that is counted for looking at one state."""

ENDGAME, DEEP_ENDGAME = 3, core.MAX_ENDGAME
"""The questions left in an endgame."""

_ENDGAME_WIDENING = 4
"""Guesses are cheap to try in an endgame, so a narrow search tries this many times more there."""
_CHILDREN_PER_STEP = 500
"""The core builds about so many in the time that the search counts as one step."""
_MOST_GUESSES_WITHOUT_SHORT_CUTS = 4096
"""The core's short cuts need the lie model `any`. Under another, and with more legal guesses than
this, an endgame of two questions is too slow for one call."""


class Settled(NamedTuple):
    """`finding` is None if the endgame was given up, for taking too much effort."""

    finding: Finding | None
    effort: int


def endgame_depth(states: States, width: int) -> int:
    """Return the most questions that are left to the core.

    Below its first guess an endgame tries every guess, so only a full search goes deep. That pays
    where the rules about lies prune, and costs the checker too much in an honest game.
    """
    if width == GREEDY:
        return MAX_QUESTIONS
    if not states.lies_freely:
        return ENDGAME if len(states.space.guesses) <= _MOST_GUESSES_WITHOUT_SHORT_CUTS else 1
    is_deep = width == EVERY_GUESS and states.start.lies[0] > 0
    return DEEP_ENDGAME if is_deep else ENDGAME


def settle(
    states: States,
    endgames: Sequence[State | Branch],
    questions: int,
    width: int,
    most_effort: float = math.inf,
) -> list[Settled]:
    """The list ends early if an endgame is given up, after more than `most_effort`."""
    results = []
    for endgame in endgames:
        state = endgame if isinstance(endgame, State) else states.standard_child(endgame).state
        results.append(_settle(states, state, questions, width, most_effort))
        if results[-1].finding is None:
            break
    return results


def _settle(
    states: States, state: State, questions: int, width: int, most_effort: float
) -> Settled:
    if width == GREEDY:
        [guess], _, visited = states.compiled.easy_wins(batch_of(state), questions)
        return Settled(Unsure(width) if guess < 0 else Won(int(guess)), STEPS_PER_STATE * visited)
    tried = min(width * _ENDGAME_WIDENING, EVERY_GUESS) if questions >= ENDGAME else EVERY_GUESS
    most_children = int(min(most_effort * _CHILDREN_PER_STEP, core.NO_LIMIT))
    guess, advice, children = states.compiled.settle(*state, questions, tried, most_children)
    finding: Finding | None
    if guess == core.GAVE_UP:
        finding = None
    elif guess == core.LOST:
        finding = Lost(tuple(map(tuple, advice.tolist()))) if len(advice) else LOST
    else:
        finding = Unsure(width) if guess == core.UNSURE else Won(guess)
    return Settled(finding, children // _CHILDREN_PER_STEP)
