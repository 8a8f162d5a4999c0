"""The base class of the painters. There is one painter for each kind of feedback."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

from mm_constraints.drawing.figure import Figure
from mm_constraints.drawing.pieces import pegs
from mm_constraints.game.feedback import AnyReply
from mm_constraints.game.hint import Hint
from mm_constraints.game.rules import Code, Rules


@dataclass(frozen=True)
class Painter(ABC):
    """Draws the codes and replies of one game. A `size` is the height of the code's pegs."""

    rules: Rules

    def code(self, code: Code, size: float) -> Figure:
        return pegs(self.rules, code, size)

    @abstractmethod
    def reply(self, hint: Hint, size: float) -> Figure:
        """Draw only the reply of a hint. The reply may be partly unknown, or impossible."""

    def legend(self) -> list[Figure]:
        """Return the entries that explain how replies are drawn."""
        return []

    def played(self, hint: Hint, size: float, truth: AnyReply | None = None) -> list[Figure]:
        """Return the two cells that a guess and its reply take on a board.

        With `truth`, the true reply, each false tile gets a cross. Other feedback has no crosses.
        """
        return [self.code(hint.guess, size), self.reply(hint, size)]

    def blame(self, hint: Hint, truth: AnyReply) -> str | None:
        """Say which tiles of a reply are false, as in "tile 2 is false". Counts give None."""
        return None

    def blame_legend(self, meaning: str = "false") -> list[Figure]:
        """Return the legend's entry for the crosses that `played` draws, if it draws any."""
        return []
