"""`mm simulate` and `mm suggest`: code-breakers, code-makers and the games between them.

`playout` plays a breaker from `breakers/` against a maker from `answers`, through the positions of
`position`. `simulate`, `build` and `suggest` are the public functions built on it.
"""

from mm_constraints.strategies.advice.suggestion import Suggestion
from mm_constraints.strategies.breakers.protocol import Breaker, Turn
from mm_constraints.strategies.build import build_strategy
from mm_constraints.strategies.makers import MakerTurn
from mm_constraints.strategies.outcome import Outcome
from mm_constraints.strategies.simulate import LieTable, Simulation, lie_table, simulate
from mm_constraints.strategies.steps import Step
from mm_constraints.strategies.suggest import suggest

__all__ = [
    "Breaker",
    "LieTable",
    "MakerTurn",
    "Outcome",
    "Simulation",
    "Step",
    "Suggestion",
    "Turn",
    "build_strategy",
    "lie_table",
    "simulate",
    "suggest",
]
