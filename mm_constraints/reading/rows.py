"""Rows as the sources find them, before the rules are known, and as they are once converted."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from mm_constraints.game.assumptions import Assumed, Assumption
from mm_constraints.game.feedback.tiles import GREEN
from mm_constraints.game.hint import Hint
from mm_constraints.game.rules import Code, Rules
from mm_constraints.reading.refusals import Place
from mm_constraints.reading.text.lines import Line
from mm_constraints.reading.vocabulary import Legend, Role
from mm_constraints.support.errors import quoted

MAX_ROWS = 100_000

RawCode = tuple[str, ...]
"""A code as it was typed: one string for each peg, or a single string if it has no separators."""


class RawReply(NamedTuple):
    """A reply as counts, and also as tiles if its notation gives positions.

    A count of None is not known, and a count that is left out is 0.
    """

    counts: tuple[tuple[Role, int | None], ...] = ()
    tiles: str = ""

    @property
    def roles(self) -> set[Role]:
        return {role for role, _ in self.counts}

    @property
    def is_whole(self) -> bool:
        """Whether the reply has tiles or two counts, so that no more of it can follow."""
        return bool(self.tiles) or len(self.roles - {Role.ABSENT}) > 1

    @property
    def size(self) -> int:
        """The number of key pegs."""
        return sum(count or 0 for role, count in self.counts if role is not Role.TOTAL)


class Row(NamedTuple):
    """A guess and its reply, as they were typed.

    Attributes:
        number: Its line, or its position in a JSON list.
        game: The name of its game, in a file of several.
        turn: The number that the file itself gives the row, if any.
    """

    number: int
    guess: RawCode
    reply: RawReply
    secret: RawCode = ()
    game: str = ""
    player: str = ""
    turn: int | None = None


@dataclass(frozen=True)
class Stated:
    """What flags and headers say about the rows, before they are read.

    `has_secrets` is true in a scorer's log, where each row starts with its own secret.
    """

    pegs: int | None
    symbols: tuple[str, ...]
    feedback: str | None
    legend: Legend = field(default_factory=dict, hash=False)
    has_secrets: bool = False


@dataclass
class RawRows:
    """The rows of one file, and what had to be assumed to find them.

    Attributes:
        unit: What the rows' numbers count: lines, or the rows of a list in JSON.
        feedback: The kind of feedback that the replies show, if they show one.
        has_squares: Whether the replies are squares, which may be tiles or key pegs.
        has_cows: Whether the replies are in bulls and cows.
    """

    rows: list[Row] = field(default_factory=list)
    assumptions: list[Assumption] = field(default_factory=list)
    unit: str = "line"
    feedback: str | None = None
    has_squares: bool = False
    has_cows: bool = False

    def place(self, number: int) -> Place:
        return number if self.unit == "line" else f"{self.unit} {number}"

    def assume(self, kind: Assumed, *details: object) -> None:
        self.assumptions.append(Assumption(kind, tuple(map(str, details))))

    def assume_of(self, numbers: Sequence[int], kind: Assumed, *details: str) -> None:
        """Record one assumption for all the rows that needed it, if any did."""
        if numbers:
            self.assumptions.append(Assumption(kind, details, tuple(numbers), self.unit))

    def skip(self, lines: Sequence[Line]) -> None:
        """Record the lines that were not read, if there are any."""
        if lines:
            first, numbers = quoted(lines[0].text.strip(",;|\t ")), tuple(n for n, _ in lines)
            self.assumptions.append(Assumption(Assumed.SKIPPED_LINES, (first,), numbers))

    def ignore(self, names: Sequence[str]) -> None:
        """Record the columns or keys that were not read, if there are any."""
        if names:
            self.assume(Assumed.IGNORED_COLUMNS, *map(quoted, names[:8]))


def hit_of(pegs: int) -> RawReply:
    return RawReply(((Role.BLACK, pegs),), GREEN * pegs)


class Scoring(NamedTuple):
    """A hint, with its line in the file and its secret. The secret is "" if it is not known."""

    line: int
    secret: Code
    hint: Hint


@dataclass(frozen=True)
class Scorings:
    """The rows of a file in the rules' own spelling, with whatever had to be assumed."""

    rules: Rules
    rows: tuple[Scoring, ...]
    assumptions: tuple[Assumption, ...]

    @property
    def assumed(self) -> tuple[str, ...]:
        return tuple(map(str, self.assumptions))
