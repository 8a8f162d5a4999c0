"""What is proven about a game's worst case."""

from dataclasses import dataclass, field
from typing import Any, Literal

from mm_constraints.game.game import Game
from mm_constraints.game.strategy import Strategy


@dataclass(frozen=True)
class Proof:
    """Bounds on the worst case of a game, with the evidence for them.

    Attributes:
        lower: No strategy always wins with fewer guesses.
        upper: `strategy` always wins within this many. Both are None while none is known.
        refutation: The maker's replies that force `lower` guesses, as a proof file holds them. It
            is None if the engine that found `lower` gives no evidence for it.
        refutation_lower: The bound that `refutation` shows, if that is less than `lower`. This can
            happen in hard mode, and the checker then cannot confirm `lower`.
        remark: Why the bounds differ, if the cause was not the time limit.
        lower_verified: Whether the checker has confirmed `lower`.
        upper_verified: Whether it has confirmed `upper`.
    """

    game: Game
    lower: int
    upper: int | None
    strategy: Strategy | None = field(repr=False)
    refutation: dict[str, Any] | None = field(default=None, repr=False)
    remark: str | None = None
    lower_verified: bool = False
    upper_verified: bool = False
    refutation_lower: int | None = None

    @property
    def verified(self) -> bool:
        """Whether the checker has confirmed both bounds."""
        return self.lower_verified and self.upper_verified

    @property
    def status(self) -> Literal["optimal", "bounded"]:
        return "optimal" if self.lower == self.upper else "bounded"
