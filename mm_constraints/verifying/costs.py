"""What each reply costs the maker. The checker has its own tables, separate from game/."""

from functools import cached_property
from typing import NamedTuple

from mm_constraints.game.feedback import AnyReply
from mm_constraints.game.game import Game, Goal
from mm_constraints.game.history import MAX_LIES
from mm_constraints.game.lies import LieModel
from mm_constraints.game.rules import Rules

FORBIDDEN = MAX_LIES + 1
"""More lies than any maker has."""


class Prices(NamedTuple):
    """The lies that it costs to give the true reply, a near one, and any other."""

    truth: int
    near: int
    far: int


PRICES = {
    LieModel.ANY: Prices(truth=0, near=1, far=1),
    LieModel.NEAR: Prices(truth=0, near=1, far=FORBIDDEN),
    LieModel.ALWAYS: Prices(truth=FORBIDDEN, near=0, far=FORBIDDEN),
}


def prices_of(rules: Rules, truth: AnyReply) -> tuple[dict[AnyReply, int], int]:
    """Return a row of the rules' table: the replies that it lists, and the price of all others."""
    if rules.lie_costs is not None:
        row = rules.lie_costs.rows.get(str(truth), {str(truth): 0})  # Only the hit can lack a row.
        return {reply: row[str(reply)] for reply in rules.replies if str(reply) in row}, FORBIDDEN
    prices = PRICES[rules.lie_model]
    near = rules.feedback.near(truth) if prices.near < prices.far else ()
    return dict.fromkeys(near, prices.near) | {truth: prices.truth}, prices.far


def always_lies(rules: Rules) -> bool:
    """Say whether the rules have a built-in table that forbids the truth."""
    return rules.lie_model in PRICES and PRICES[rules.lie_model].truth == FORBIDDEN


def has_false_hits(game: Game) -> bool:
    return always_lies(game.rules) and not game.honest_hits


class Costs:
    """The cost of each reply for each true reply: 0, 1 or `FORBIDDEN`. Replies are numbers here.

    There can be 59,049 replies, so the table lists only the entries that cost less than `usual`.
    Every rule of the checker reads what it needs from this table, and not from the lie model.

    Attributes:
        going_on: How many replies let the game go on. They are the ones numbered below this.
        hit: The true reply that ends the game, and so allows no reply. None for goal `identify`.
        usual: The cost of every reply that is not in `cheaper`.
        cheaper: For each true reply, the replies that cost less than `usual`, with their costs.
            A reply that costs more than the game's whole budget is left out.
    """

    def __init__(self, game: Game) -> None:
        self.game = game
        rules = game.rules
        self.hit = len(rules.replies) - 1 if game.goal is Goal.GUESS else None
        self.going_on = len(rules.replies) if self.hit is None or has_false_hits(game) else self.hit
        numbers = {reply: number for number, reply in enumerate(rules.replies[: self.going_on])}
        rows: list[dict[int, int]] = [{} for _ in rules.replies]
        for truth, reply in enumerate(rules.replies[: self.hit]):
            listed, self.usual = prices_of(rules, reply)
            rows[truth] = {numbers[r]: price for r, price in listed.items() if r in numbers}
        if rules.lie_costs is not None and all(len(r) == self.going_on for r in rows[: self.hit]):
            self.usual = 1  # The user's table forbids nothing.
        most = min(self.usual - 1, game.lies)
        self.cheaper = [{r: price for r, price in row.items() if price <= most} for row in rows]

    def cost(self, truth: int, reply: int) -> int:
        """Return the cost of a reply that goes on."""
        return FORBIDDEN if truth == self.hit else self.cheaper[truth].get(reply, self.usual)

    def choices(self, truth: int, lies: int) -> dict[int, int]:
        """Return the replies that go on and that so many lies can pay for, with their costs."""
        replies = range(self.going_on) if self.usual <= lies else self.cheaper[truth]
        return {reply: cost for reply in replies if (cost := self.cost(truth, reply)) <= lies}

    @property
    def misses(self) -> list[int]:
        """The true replies that do not end the game."""
        return [truth for truth in range(len(self.cheaper)) if truth != self.hit]

    @cached_property
    def truth_is_free(self) -> bool:
        """Whether a miss's true reply goes on and costs nothing, and every other reply costs."""
        return all(self.choices(truth, 0) == {truth: 0} for truth in self.misses)

    @cached_property
    def lies_are_alike(self) -> bool:
        """Whether the truth is free, and every other reply has the usual cost."""
        return self.truth_is_free and all(len(self.cheaper[truth]) == 1 for truth in self.misses)

    @property
    def lies_freely(self) -> bool:
        """Whether the truth is free, and one lie buys any other reply."""
        return self.lies_are_alike and self.usual == 1

    @property
    def only_parts_matter(self) -> bool:
        """Whether a child depends only on which codes' true reply was given, not on its name."""
        return self.lies_freely or (self.truth_is_free and self.game.lies == 0)
