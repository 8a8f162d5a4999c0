"""The base class for one feedback's faulty scoring rules."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, ClassVar, Generic

import numpy as np
from numpy.typing import NDArray

from mm_constraints.auditing.pairs import Pairs
from mm_constraints.game.feedback import AnyReply
from mm_constraints.game.feedback.kind import R
from mm_constraints.game.rules import Rules

Numbers = NDArray[np.int64]
"""One reply for each pair, encoded by `FaultTable.number`."""


@dataclass(frozen=True)
class FaultyScorer:
    """A wrong scoring rule."""

    name: str
    description: str
    score: Callable[[Pairs], Numbers]


class FaultTable(ABC, Generic[R]):
    """The faulty rules of one feedback.

    A faulty rule can give an impossible reply, such as 6 whites on four pegs, which has no index
    among the game's replies. So each table encodes replies as numbers in its own way.
    """

    scorers: ClassVar[tuple[FaultyScorer, ...]]

    @abstractmethod
    def number(self, reply: R) -> int: ...

    @abstractmethod
    def reply(self, number: int, rules: Rules) -> AnyReply: ...

    def truth(self, pairs: Pairs) -> Numbers:
        """Return the true replies, as numbers."""
        replies = pairs.rules.feedback.replies(pairs.rules.pegs)
        return np.fromiter(map(self.number, replies), np.int64)[pairs.true_replies]

    def differences(self, given: Any, truth: Any) -> set[str]:
        """Describe how a reply differs from the true one, as in "the white count is too low"."""
        found = set()
        for key, stated, due in zip(truth._fields, given, truth, strict=True):
            if isinstance(stated, int) and isinstance(due, int):
                verdict = "right" if stated == due else "too low" if stated < due else "too high"
                found.add(f"the {key} count is {verdict}")
        return found
