"""`HintModel`, the interface that the SAT, CP-SAT and scan engines share, and its results."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

from mm_constraints.game.history import History
from mm_constraints.game.rules import Code
from mm_constraints.hint_model.question import Condition, Question
from mm_constraints.support.choice import Choice
from mm_constraints.support.deadline import Deadline
from mm_constraints.support.errors import OutOfTimeError

# The costs of the Python code around an engine, in units of the allowance (see `HintModel`).
COST_OF_RESCORING_A_ROW = 4e-6
_COST_OF_ASKING = 2e-4
_COST_OF_STATING_A_CONDITION = 6e-6


class Engine(Choice):
    """The method that finds the codes that fit a history."""

    SAT = "sat"
    CP_SAT = "cp-sat"
    SCAN = "scan"


class Count(NamedTuple):
    """A number of codes. It is exact if `complete`, and otherwise a lower bound."""

    codes: int
    complete: bool

    def __str__(self) -> str:
        return f"{self.codes:,}" if self.complete else f"at least {self.codes:,}"


@dataclass(frozen=True)
class Listing:
    """The codes that fit a history.

    Attributes:
        count: How many codes fit. This can be more than are listed.
        count_complete: False if counting was cut short, so that `count` is only a lower bound.
        codes: The codes, sorted. With the bundled word lists they are the known words that fit, the
            likeliest first.
        unlisted: With the bundled word lists, a string of letters that fits, if no known word does.
    """

    count: int
    count_complete: bool
    codes: tuple[Code, ...]
    unlisted: Code | None = field(default=None, repr=False)

    @property
    def has_all(self) -> bool:
        """Whether every code that fits is listed."""
        return self.count_complete and len(self.codes) == self.count


class HintModel(ABC):
    """A history that is loaded into an engine, which can then answer any number of questions.

    An *answer* is a code that meets a `Question`. Work stops when the `deadline` passes or the
    `allowance` is spent. A caller may change either between questions.

    Attributes:
        allowance: How much more work the engine may do. One unit takes very roughly a second, but
            it is counted in the engine's own steps, so that every machine stops at the same point.
        known_words: With the bundled word lists, a model of the same history in which only a known
            word can be the secret. It gives the likeliest words first.
    """

    engine: Engine
    known_words: "HintModel | None" = None

    def __init__(self, history: History, deadline: Deadline) -> None:
        self.history = history
        self.deadline = deadline
        self.allowance = math.inf

    def find(self, question: Question) -> Code | None:
        """Return an answer, or None if it is proven that there is none.

        Raises:
            OutOfTimeError: The work was stopped before either was known.
        """
        rows = len(self.history.hints) + len(question.demands)
        self.spend(_COST_OF_ASKING + COST_OF_RESCORING_A_ROW * rows)
        code = self._find(question)
        return None if code is None else self._rescored(question, code)

    @abstractmethod
    def codes(self, question: Question, limit: int | None = None) -> Listing:
        """List the answers, or `limit` of them. If the work is stopped, list those found."""

    def all_codes(self, question: Question) -> tuple[Code, ...]:
        """List every answer, or raise `OutOfTimeError`."""
        listing = self.codes(question)
        if not listing.has_all:
            raise OutOfTimeError
        return listing.codes

    def count(self, question: Question, enough: int | None = None) -> Count:
        """Count the answers. An engine that finds them one by one stops at `enough`."""
        listing = self.codes(question, enough)
        return Count(listing.count, listing.count_complete)

    def impossible(self, question: Question, conditions: Iterable[Condition]) -> set[Condition]:
        """Return those of the conditions that hold for no answer."""
        unseen = set(conditions)
        while unseen and (code := self.find(question.with_any(unseen))) is not None:
            self.spend(_COST_OF_STATING_A_CONDITION * len(unseen))
            unseen = {condition for condition in unseen if not condition.holds(self.history, code)}
        return unseen

    def spend(self, work: float) -> None:
        """Take some work out of the allowance before it is done, or raise `OutOfTimeError`."""
        self.deadline.check()
        if self.allowance <= work:
            raise OutOfTimeError
        self.allowance -= work

    @contextmanager
    def paying_for(self, other: "HintModel") -> Iterator[None]:
        """Give another model this one's deadline, and charge its work to this one's allowance."""
        other.deadline, other.allowance = self.deadline, self.allowance
        try:
            yield
        finally:
            self.allowance = other.allowance

    @abstractmethod
    def _find(self, question: Question) -> Code | None: ...

    def _rescored(self, question: Question, code: Code) -> Code:
        """Check an engine's answer against the plain rules, so that a bug in it cannot mislead."""
        if not question.admits(self.history, code):
            raise RuntimeError(f"the {self.engine} engine gave {code!r}, which the rules reject")
        return code
