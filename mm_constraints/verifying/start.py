"""The state after the rows already played."""

from functools import cache, partial
from typing import NamedTuple

import numpy as np

from mm_constraints.game.feedback import AnyReply
from mm_constraints.game.game import Game, Goal
from mm_constraints.support.deadline import Deadline
from mm_constraints.verifying.codes import Codes
from mm_constraints.verifying.compiled import DEAD, Array
from mm_constraints.verifying.costs import FORBIDDEN, always_lies, has_false_hits, prices_of
from mm_constraints.verifying.fault import ProofError


class Start(NamedTuple):
    """For each code, the lies left or `DEAD`, and whether a hit has already ended the game."""

    lies: Array
    is_over: bool


def start_of(game: Game, codes: Codes, deadline: Deadline) -> Start:
    """Make each secret pay for the rows. Raise `ProofError` if none can."""
    lies, is_over = np.where(codes.is_secret, game.lies, DEAD).astype(np.int16), False
    for row, hint in enumerate(deadline.watch(game.hints)):
        truths = codes.replies_to(hint.guess)
        price = cache(partial(_row_price, game, row))
        prices = [price(game.rules.replies[truth]) for truth in truths.tolist()]
        paid = np.maximum(lies - np.array(prices, np.int16), DEAD)
        if _states_hit(game, row):
            is_guess = truths == len(game.rules.replies) - 1
            if has_false_hits(game) and (paid[~is_guess] != DEAD).any():
                paid[is_guess] = DEAD
            else:
                paid, is_over = np.where(is_guess, lies, DEAD).astype(np.int16), True
        lies = paid
    if (lies == DEAD).all():
        raise ProofError("no code fits the history within the lie budget")
    return Start(lies, is_over)


def _row_price(game: Game, row: int, truth: AnyReply) -> int:
    """Return the price of the cheapest reply that agrees with all that a row says."""
    hint = game.hints[row]
    if game.goal is Goal.GUESS and truth == game.rules.hit:
        return 0 if row == len(game.hints) - 1 and hint.agrees_with(truth) else FORBIDDEN
    listed, unlisted = prices_of(game.rules, truth)
    return min((n for reply, n in listed.items() if hint.agrees_with(reply)), default=unlisted)


def _states_hit(game: Game, row: int) -> bool:
    """Say whether a row announces the hit. If the maker always lies, only the last row can."""
    may_be_true = not always_lies(game.rules) or row == len(game.hints) - 1
    return game.goal is Goal.GUESS and may_be_true and game.rules.announces_hit(game.hints[row])
