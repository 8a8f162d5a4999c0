"""The codes that a breaker plays for if it trusts the replies.

It believes every row until no code fits them all. Then it does what the breaker of the deceptive
code-maker study does: it ignores row 1, and if that fails too, row 2 in its place, and so on. More
rows can only rule out more codes, so it never has to go back. The row that it ignores is therefore
always the earliest one without which some code fits.

An ignored row is forgotten completely. So if that row's guess fits the other rows, the breaker may
play it again, although it has already missed.
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mm_constraints.core.codes import Indices
from mm_constraints.core.scoring import Batch, replies_to
from mm_constraints.core.state import Lies, row_costs
from mm_constraints.game.game import Goal
from mm_constraints.strategies.numbered import NumberedGame


class Belief(NamedTuple):
    """The codes to play for, in order, and the number of lies that they imply.

    They are the codes that fit every row. If there are none, they fit every row but `ignored_row`.
    If no one row can be ignored, they are the living codes that need the fewest lies.
    """

    codes: list[int]
    lies: int = 0
    ignored_row: int | None = None


_NO_ROW = 0
"""Rows count from 1, so this sorts before them all."""


class NearFits(NamedTuple):
    """The codes that contradict at most one row, in order, and that row for each of them."""

    codes: Indices
    failed_rows: NDArray[np.int16]

    def after(self, row: int, costs: Lies) -> "NearFits":
        kept = (costs + self.failed_rows.astype(bool) <= 1).nonzero()[0]
        failed_rows = self.failed_rows.take(kept) + costs.take(kept) * row
        return NearFits(self.codes.take(kept), failed_rows)

    def belief(self) -> Belief:
        row = self.failed_rows.item(self.failed_rows.argmin())
        codes = self.codes[self.failed_rows == row].tolist()
        return Belief(codes) if row == _NO_ROW else Belief(codes, 1, row)


def near_fits_at_start(numbered: NumberedGame) -> NearFits:
    """Return the near fits after the rows that the game already holds."""
    game, space = numbered.game, numbered.space
    lenient = replace(game, goal=Goal.IDENTIFY).history
    near_fits = NearFits(space.secrets, np.full(len(space.secrets), _NO_ROW, np.int16))
    for row, hint in numbered.deadline.watch(enumerate(game.hints, 1)):
        truths = replies_to(game.rules, Batch(space.colors[near_fits.codes]), hint.guess)
        costs = row_costs(lenient, row, truths)
        # A guess that missed stays ruled out if its own row fits it, as a blank reply does.
        near_fits = near_fits.after(
            row, np.where(costs, costs, row_costs(game.history, row, truths))
        )
    return near_fits
