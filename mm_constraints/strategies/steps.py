"""One row of a simulated game, with what the breaker concluded from it."""

from dataclasses import dataclass

from mm_constraints.game.feedback import AnyReply
from mm_constraints.game.rules import Code


@dataclass(frozen=True)
class Step:
    """One row of a simulated game.

    Attributes:
        reply: What the maker said. It is a lie if it differs from `truth`.
        left: How many codes are left after this row. For a breaker that trusts the replies, these
            are the codes that fit the rows it believes, so 0 means that it has detected a lie. For
            other breakers they are all the codes that fit within the lie budget.
        tried: After a detected lie, the rows that the breaker tried ignoring, in order.
        recovered: After a detected lie, how many codes the breaker goes on with. Otherwise None.
        lies_assumed: The fewest lies that explain the rows so far.
    """

    row: int
    guess: Code
    reply: AnyReply
    truth: AnyReply
    left: int
    tried: tuple[int, ...] = ()
    recovered: int | None = None
    lies_assumed: int = 0
