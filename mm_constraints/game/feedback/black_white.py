"""Mastermind's feedback: black for a symbol in its place, and white for one that is not."""

import operator
from collections.abc import Iterator, Sequence

from mm_constraints.game.feedback.kind import Feedback, common_symbols
from mm_constraints.game.hint import Hint
from mm_constraints.game.reply import Reply

_ONE_KEY_PEG = ((1, 0), (0, 1), (-1, 0), (0, -1), (1, -1), (-1, 1))
"""How the two counts move when a key peg is added, removed or recolored."""


class BlackWhite(Feedback[Reply]):
    keys = ("black", "white")

    def score(self, secret: Sequence[str], guess: Sequence[str]) -> Reply:
        black = sum(map(operator.eq, secret, guess))
        return Reply(black, common_symbols(secret, guess) - black)

    def replies(self, pegs: int) -> Iterator[Reply]:
        for black in range(pegs + 1):
            for white in range(pegs + 1 - black):
                if (black, white) != (pegs - 1, 1):  # The last peg has nowhere else to go.
                    yield Reply(black, white)

    def reply_count(self, pegs: int) -> int:
        return (pegs + 1) * (pegs + 2) // 2 - 1

    def hit(self, pegs: int) -> Reply:
        return Reply(pegs, 0)

    def near(self, reply: Reply) -> Iterator[Reply]:
        for more_black, more_white in _ONE_KEY_PEG:
            black, white = reply.black + more_black, (reply.white or 0) + more_white
            if black >= 0 and white >= 0:
                yield Reply(black, white)

    def announces_hit(self, hint: Hint, pegs: int) -> bool:
        return hint.black == pegs and not hint.white


BLACK_WHITE = BlackWhite("black-white")
