"""What each reply costs the maker: nothing, one lie, or it is forbidden.

Every lie model is a table of such costs, by the true reply and the reply given. The three built-in
tables are in `COSTS`, and a user's own is a `LieCosts`. The proof checker keeps a separate copy.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from mm_constraints.game.feedback import AnyReply
from mm_constraints.game.feedback.kind import Feedback
from mm_constraints.game.hint import Hint
from mm_constraints.support.choice import Choice
from mm_constraints.support.errors import InputError, quoted

Cost = int | None
"""The lies that a reply spends, or None if it is forbidden."""


class Costs(NamedTuple):
    """A built-in table: the cost of the true reply, of a near one, and of any other.

    A near reply differs from the true one by one key peg or tile.
    """

    truth: Cost
    near: Cost
    far: Cost


CostRows = Mapping[AnyReply, Mapping[AnyReply, int]]
"""For each true reply, the replies that are not forbidden, with their costs."""


@dataclass(frozen=True)
class LieCosts:
    """A user's table, by the names of the replies. `rows[truth]` omits those that are forbidden."""

    rows: Mapping[str, Mapping[str, int]] = field(repr=False, hash=False)

    @classmethod
    def of(cls, cells: Mapping[str, Mapping[str, object]]) -> "LieCosts":
        """Build the table from `cells[truth][given]`: 0, 1, or None for a forbidden reply."""
        rows: dict[str, dict[str, int]] = {}
        for truth in sorted(cells):
            for given, cost in sorted(cells[truth].items()):
                if isinstance(cost, bool) or cost not in (0, 1, None):
                    raise InputError(
                        f"the cost of {quoted(given)} where the truth is {quoted(truth)} must be "
                        f"0, 1, or nothing if that is forbidden, not {quoted(cost)}"
                    )
                if cost is not None:
                    rows.setdefault(truth, {})[given] = 1 if cost else 0
        return cls(rows)

    def among(self, names: Collection[str]) -> "LieCosts":
        """Return the part of the table that is about these replies."""
        return self.of({t: {g: self.rows.get(t, {}).get(g) for g in names} for t in names})

    def by_reply(self, replies: Sequence[AnyReply], hit: AnyReply) -> CostRows:
        """Return the table for a game's replies. A hit that has no row is never denied."""
        named = {str(reply): reply for reply in replies}
        if unknown := set(self.rows).union(*self.rows.values()) - named.keys():
            raise InputError(
                f"the lie costs name {quoted(min(unknown))}, which is not a reply of this game: "
                f"its replies look like {quoted(str(replies[0]))}"
            )
        rows = {str(hit): {str(hit): 0}, **self.rows}
        costs = {named[t]: {named[g]: n for g, n in rows.get(t, {}).items()} for t in named}
        require_free_replies(costs, replies)
        return costs


def require_free_replies(costs: CostRows, replies: Sequence[AnyReply]) -> None:
    """Refuse a table unless, for each of these true replies, one of them costs nothing."""
    allowed = set(replies)
    for truth in replies:
        if not any(cost == 0 and given in allowed for given, cost in costs[truth].items()):
            raise InputError(
                f"where the truth is {quoted(str(truth))}, some reply other than a false hit "
                "must cost 0, or a maker with no lies left could not answer"
            )


class LieModel(Choice):
    """Which false replies a maker may give."""

    ANY = "any"
    NEAR = "near"
    ALWAYS = "always"
    TABLE = "table"
    """The false replies that the rules' `lie_costs` allow."""


COSTS = {
    LieModel.ANY: Costs(truth=0, near=1, far=1),
    LieModel.NEAR: Costs(truth=0, near=1, far=None),
    LieModel.ALWAYS: Costs(truth=None, near=0, far=None),
}


def lies_freely(model: LieModel) -> bool:
    """Say whether the truth is free, and one lie buys every other reply."""
    return COSTS.get(model) == Costs(truth=0, near=1, far=1)


def must_lie(model: LieModel) -> bool:
    """Say whether the truth is forbidden, as in Fibble. Such a game has no lie budget."""
    return model in COSTS and COSTS[model].truth is None


def hint_cost(
    costs: Costs | CostRows, feedback: Feedback[Any], truth: AnyReply, hint: Hint
) -> Cost:
    """Return the cost of the cheapest reply that agrees with all that a hint says."""
    listed, unlisted = _cost_row(costs, feedback, truth)
    return min((n for reply, n in listed.items() if hint.agrees_with(reply)), default=unlisted)


def reply_costs(
    costs: Costs | CostRows, feedback: Feedback[Any], truth: AnyReply, replies: Iterable[AnyReply]
) -> dict[AnyReply, int]:
    """Return those of the replies that are not forbidden, each with its cost."""
    listed, unlisted = _cost_row(costs, feedback, truth)
    return {reply: n for reply in replies if (n := listed.get(reply, unlisted)) is not None}


def _cost_row(
    costs: Costs | CostRows, feedback: Feedback[Any], truth: AnyReply
) -> tuple[Mapping[AnyReply, int], Cost]:
    """Return a table's row for one truth: its cheaper replies, and the cost of all the others.

    A built-in table is never written out in full, since a game can have billions of replies.
    """
    if not isinstance(costs, Costs):
        return costs[truth], None
    listed = {} if costs.truth is None else {truth: costs.truth}
    if costs.near is not None and costs.near != costs.far:
        listed |= dict.fromkeys(feedback.near(truth), costs.near)
    return listed, costs.far
