"""The adversary of a round: a maker with no fixed secret, who gives the least helpful reply.

It keeps every code that fits its replies so far, with the lies that it has left for each. It looks
only one guess ahead, so it is hard to beat, but may not force the longest possible game.
"""

import random
from dataclasses import replace
from functools import lru_cache

import numpy as np

from mm_constraints.core.codes import Colors, list_secrets
from mm_constraints.core.scoring import Batch, replies_to
from mm_constraints.core.state import Lies, cost_matrix, row_costs
from mm_constraints.game.feedback import AnyReply
from mm_constraints.game.game import Game, no_code_fits
from mm_constraints.game.lexicons import Tier, within_lexicon
from mm_constraints.game.rules import Code
from mm_constraints.support.errors import TooLargeError

MAX_CODES = 1_000_000
MAX_REPLIES = 3**6
"""The table of lie costs has an entry for every pair of replies. Six tiles have this many."""
_WORTH_OF_A_LIE = 4.0
"""A code counts this many times more for each lie left, since more replies can keep it alive."""


def any_secret(game: Game, chance: random.Random) -> Code:
    """Draw one of the codes that fit the rows so far. With a lexicon, it is a classroom word."""
    codes, _ = _alive(game)
    return game.rules.spell(codes[chance.randrange(len(codes))])


def hardest_reply(game: Game, guess: Code, chance: random.Random) -> tuple[AnyReply, Code]:
    """Return the reply that leaves the most codes, and one of those. Ties are broken at random."""
    rules, (codes, lies) = game.rules, _alive(game)
    _, costs = _tables(replace(game, hints=()))
    truths = replies_to(rules, Batch(codes), guess)
    # Codes with the same true reply and the same lies left fare alike.
    kinds, counts = np.unique(lies.astype(np.int64) * len(costs) + truths, return_counts=True)
    left = (kinds // len(costs))[:, None] - costs[kinds % len(costs)]
    if left.max(initial=-1) < 0:
        return rules.hit, guess
    weights = counts @ np.where(left >= 0, _WORTH_OF_A_LIE ** (left - left.max()), 0)
    reply = chance.choice(np.flatnonzero(np.isclose(weights, weights.max())).tolist())
    fitting = codes[lies >= costs[truths, reply]]
    return game.replies[reply], rules.spell(fitting[chance.randrange(len(fitting))])


def _alive(game: Game) -> tuple[Colors, Lies]:
    """Return the codes that fit and have not been played, with the lies left for each."""
    codes, _ = _tables(replace(game, hints=()))
    lies, hit = np.full(len(codes), game.lies, np.int16), len(game.rules.replies) - 1
    for row, hint in enumerate(game.hints, 1):
        truths = replies_to(game.rules, Batch(codes), hint.guess)
        lies = lies - row_costs(game.history, row, truths)
        is_alive = (lies >= 0) & ((truths != hit) | game.was_hit)
        codes, lies = codes[is_alive], lies[is_alive]
    if not len(codes):
        raise no_code_fits(game)
    return codes, lies


@lru_cache(maxsize=1)
def _tables(game: Game) -> tuple[Colors, Lies]:
    """Return a game's secrets, and what each reply costs for each true one."""
    rules = within_lexicon(game.rules, Tier.CLASSROOM)
    if rules.secret_count > MAX_CODES or rules.feedback.reply_count(rules.pegs) > MAX_REPLIES:
        raise TooLargeError(
            f"{game.rules} is too large for the adversary, which takes {MAX_CODES:,} codes and "
            f"{MAX_REPLIES} different replies: choose another maker"
        )
    return list_secrets(rules), cost_matrix(game)
