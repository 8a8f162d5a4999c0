"""The checker's own test of hard mode, for many guesses at once."""

import numpy as np

from mm_constraints.game.rules import Rules
from mm_constraints.verifying.compiled import Array, Pairing, score

_GRAY, _GREEN, _SHADES = 0, 2, 3


def keep_to_rows(rules: Rules, guesses: Array, played: Array, replies: Array) -> Array:
    """Say for each i whether hard mode allows guess i after the row `played[i]`, `replies[i]`.

    `guesses` and `played` hold colors, with a column for each code. `replies` holds numbers.
    """
    if rules.feedback != "tiles":
        return np.asarray(
            score(rules, played, guesses, Pairing.PAIRS)[0, : len(replies)] == replies
        )
    # The number of a reply is its tiles, read as a numeral from the first peg.
    tiles = np.array(np.unravel_index(replies, (_SHADES,) * rules.pegs))
    keeps = ((tiles != _GREEN) | (guesses == played)).all(axis=0)
    for color in played:
        shown = ((played == color) & (tiles != _GRAY)).sum(axis=0)
        keeps &= (guesses == color).sum(axis=0) >= shown
    return np.asarray(keeps)
