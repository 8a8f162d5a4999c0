"""The feedback of a table game: whatever its table says."""

from collections.abc import Iterator, Sequence
from typing import Final

from mm_constraints.game.feedback.kind import Feedback
from mm_constraints.game.hint import Hint
from mm_constraints.game.reply import Label
from mm_constraints.game.reply_table import ReplyTable
from mm_constraints.support.errors import InputError, quoted

TABLE: Final = "table"
_MOST_REPLIES_SHOWN = 12


class Labels(Feedback[Label]):
    """A code has one peg, and its symbol is the label of a secret or a guess.

    A table may have no hit. `hit` then returns the empty label, which is never given.
    """

    keys = ("reply",)
    table: ReplyTable

    @classmethod
    def of(cls, table: ReplyTable) -> "Labels":
        feedback = cls(TABLE)
        feedback.table = table
        return feedback

    def score(self, secret: Sequence[str], guess: Sequence[str]) -> Label:
        if (row := self.table.row_of.get(secret[0])) is None:
            raise InputError(f"{quoted(secret[0])} is not a secret of the table")
        return Label(self.table.replies[row[self._column(guess[0])]])

    def replies(self, pegs: int) -> Iterator[Label]:
        return map(Label, self.table.replies)

    def hit(self, pegs: int) -> Label:
        return Label(self.table.hit or "")

    def announces_hit(self, hint: Hint, pegs: int) -> bool:
        return hint.reply == self.hit(pegs).reply

    def valid_hint(self, hint: Hint, pegs: int) -> Hint:
        self._column(hint.guess)
        if hint.reply not in (None, *self.table.replies):
            some = ", ".join(map(quoted, self.table.replies[:_MOST_REPLIES_SHOWN]))
            raise InputError(f"{quoted(hint.reply)} is none of the table's replies, such as {some}")
        return hint

    def _column(self, guess: str) -> int:
        if (place := self.table.places.get(guess, -1)) not in range(len(self.table.guesses)):
            raise InputError(f"{quoted(guess)} is not a guess of the table")
        return place
