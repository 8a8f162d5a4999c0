"""A game's table of costs and its weights, laid out for the compiled search."""

import numpy as np

from mm_constraints.core.border.game import MAX_ENDGAME, CostTables
from mm_constraints.core.state import cost_matrix, listed_replies
from mm_constraints.core.weights import Spread, capacity, volume_tables, weight
from mm_constraints.game.game import Game, Goal, may_lie

_FORBIDDEN = 255
"""More lies than the search allows a maker."""


def cost_tables(game: Game, spread: Spread) -> CostTables:
    costs = np.minimum(cost_matrix(game), _FORBIDDEN)
    # If the maker cannot lie at all, the cost of a lie is irrelevant, so the shortcuts apply.
    is_free = game.lies_freely or not may_lie(game)
    usual_cost = 1 if game.lies_freely else _FORBIDDEN
    depths = range(MAX_ENDGAME + 1)
    return CostTables(
        hit_ends_game=game.goal is Goal.GUESS,
        lies_freely=is_free,
        usual_cost=usual_cost,
        costs=costs.T.astype(np.uint8, order="C"),
        bargains=listed_replies(costs < usual_cost),
        scaled_weights=volume_tables(spread, game.lies),
        weights=np.array([[weight(spread, n, lies) for lies in depths] for n in depths], np.int64),
        capacities=np.array([[capacity(spread, n, t) for t in depths] for n in depths], np.int64),
    )
