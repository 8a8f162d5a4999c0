"""The finished reasoning, as the library returns it and as it is printed."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from textwrap import indent

from mm_constraints.reasons.facts import Fact
from mm_constraints.support.choice import Choice


class Difficulty(Choice):
    """How hard a puzzle is, judged by the steps that solve it."""

    EASY = "easy"
    """Each step uses one row."""
    MEDIUM = "medium"
    """A step compares two rows, or there are up to two suppositions, each about up to two rows."""
    HARD = "hard"
    """There are more or deeper suppositions, or a step uses three rows or tries every code."""


@dataclass(frozen=True)
class Deduction:
    """One step. Its `facts` follow from its `rows`, and from the earlier steps that it `uses`.

    Steps are numbered from 1. In a case of step 5, the number 5 means the supposition, and the
    case's own steps are 6, 7 and so on.
    """

    rows: tuple[int, ...]
    uses: tuple[int, ...]
    facts: tuple[Fact, ...]
    text: str
    cases: "tuple[Case, ...]" = ()


@dataclass(frozen=True)
class Case:
    """What follows if the facts of `suppose` hold."""

    suppose: tuple[Fact, ...]
    text: str
    steps: tuple[Deduction, ...]


@dataclass(frozen=True)
class Derivation:
    """The steps to a contradiction, to the only code that fits, or else to all that is certain.

    Attributes:
        conclusion: What the steps show, in a sentence.
        complete: False if the work was cut short. The steps are then those found so far.
        difficulty: How hard the history is as a puzzle. None unless exactly one code fits.
    """

    steps: tuple[Deduction, ...]
    conclusion: str
    complete: bool = True
    difficulty: Difficulty | None = None

    @property
    def length(self) -> int:
        """The number of lines to read: one for each step, case, and step inside a case."""
        return sum(1 + len(list(case_lines(step.cases))) for step in self.steps)

    def __str__(self) -> str:
        width = len(str(len(self.steps)))
        lines = []
        for number, step in enumerate(self.steps, 1):
            lines.append(f"{number:>{width}}. {step.text}")
            lines += (indent(line, " " * (width + 2)) for line in case_lines(step.cases))
        rating = [f"As a puzzle, this is {self.difficulty}."] if self.difficulty else []
        return "\n".join([*lines, " ".join([self.conclusion, *rating])])


def case_lines(cases: Sequence[Case]) -> Iterator[str]:
    for case in cases:
        yield case.text
        for step in case.steps:
            yield f"- {step.text}"
            yield from (f"  {line}" for line in case_lines(step.cases))
