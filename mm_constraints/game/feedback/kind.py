"""The interface that each kind of feedback implements."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import ClassVar, Generic, TypeVar

from mm_constraints.game.hint import Hint
from mm_constraints.support.errors import require_count

R = TypeVar("R")

MAX_REPLY_NUMBER = 9999
"""A hint's count may exceed the number of pegs, since a faulty scorer can give such a count."""


class Feedback(str, ABC, Generic[R]):
    """A way to answer a guess, with replies of type `R`. As a string, it is its own name.

    In every game with pegs, the true reply is the hit exactly when the guess is the secret, and
    renaming the symbols in both codes leaves the reply unchanged. Swapping the secret and the guess
    can change the reply, as it does with tiles.

    Attributes:
        keys: The fields of a hint that hold its reply.
        ignores_order: Whether reordering the pegs of both codes alike leaves the reply unchanged.
    """

    keys: ClassVar[tuple[str, ...]]
    ignores_order: ClassVar[bool] = True

    @abstractmethod
    def score(self, secret: Sequence[str], guess: Sequence[str]) -> R:
        """Return the true reply, given the symbols of both codes."""

    @abstractmethod
    def replies(self, pegs: int) -> Iterator[R]:
        """Yield every reply that a maker may give, in order. The last is the hit."""

    @abstractmethod
    def hit(self, pegs: int) -> R: ...

    def near(self, reply: R) -> Iterator[R]:
        """Yield the replies that differ from this by one key peg or tile, even impossible ones."""
        return iter(())

    def reply_count(self, pegs: int) -> int:
        return sum(1 for _ in self.replies(pegs))

    @abstractmethod
    def announces_hit(self, hint: Hint, pegs: int) -> bool: ...

    def valid_hint(self, hint: Hint, pegs: int) -> Hint:
        """Return a hint with its reply in standard spelling, or refuse it."""
        for key in self.keys:
            if (number := getattr(hint, key)) is not None:
                require_count(key, number, 0, MAX_REPLY_NUMBER)
        return hint


def common_symbols(secret: Sequence[str], guess: Sequence[str]) -> int:
    """Count the symbols that two codes share wherever they stand, copies included."""
    unmatched = list(secret)
    for symbol in guess:
        if symbol in unmatched:
            unmatched.remove(symbol)
    return len(secret) - len(unmatched)
