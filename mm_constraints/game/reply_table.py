"""A table game: its secrets, guesses and replies are labels, and a table holds the true replies."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence, Set
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count, islice
from typing import Any

from mm_constraints.support.errors import InputError, quoted, require_count

MAX_LABELS = 2**19
"""The most secrets, and the most guesses. The search can number twice as many codes."""
MAX_CELLS = 2**25
MAX_TABLE_REPLIES = 256
"""A cell is one byte."""
MAX_LABEL_LENGTH = 200

_MOST_ASKED_TWICE = 100_000
_CELL = "the secret {} and the guess {}"


@dataclass(frozen=True)
class ReplyTable:
    """The true replies. `rows[secret][guess]` is an index into `replies`."""

    secrets: tuple[str, ...] = field(repr=False)
    guesses: tuple[str, ...] = field(repr=False)
    replies: tuple[str, ...]
    rows: tuple[bytes, ...] = field(repr=False)

    def __post_init__(self) -> None:
        _require_size(len(self.secrets), len(self.guesses))
        require_count("the number of replies", len(self.replies), 1, MAX_TABLE_REPLIES)
        require_labels("secret", self.secrets)
        require_labels("guess", self.guesses)
        require_labels("reply", self.replies)
        if list(map(len, self.rows)) != [len(self.guesses)] * len(self.secrets):
            raise InputError("the table needs one cell for each secret and each guess")
        if max(map(max, self.rows)) >= len(self.replies):
            raise InputError("a cell of the table names a reply that is not listed")

    @classmethod
    def of(
        cls, secrets: Sequence[str], guesses: Sequence[str], rows: Iterable[Sequence[str]]
    ) -> "ReplyTable":
        """Build a table from a row of replies for each secret. Any hit becomes the last reply."""
        _require_size(len(secrets), len(guesses))
        seen: dict[str, int] = {}
        numbered = []
        for secret, row in zip(secrets, rows, strict=True):
            if "" in row or len(row) < len(guesses):
                guess = guesses[[*row, ""].index("")]
                raise InputError(f"{_CELL.format(quoted(secret), quoted(guess))} have no reply")
            for reply in dict.fromkeys(row):
                seen.setdefault(reply, len(seen))
            require_count("the number of replies", len(seen), 1, MAX_TABLE_REPLIES)
            numbered.append(bytes(map(seen.__getitem__, row)))
        hit = cls(tuple(secrets), tuple(guesses), tuple(seen), tuple(numbered)).hit
        replies = tuple(sorted(seen, key=lambda reply: (reply == hit, reply)))
        new_indexes = bytes(map(replies.index, seen)).ljust(MAX_TABLE_REPLIES)
        in_order = tuple(cells.translate(new_indexes) for cells in numbered)
        return cls(tuple(secrets), tuple(guesses), replies, in_order)

    @cached_property
    def labels(self) -> tuple[str, ...]:
        """The guesses, and then the secrets that are not guesses."""
        return tuple(dict.fromkeys(self.guesses + self.secrets))

    @cached_property
    def places(self) -> dict[str, int]:
        """Each label's index in `labels`. For a guess, that is also its column."""
        return {label: place for place, label in enumerate(self.labels)}

    @cached_property
    def row_of(self) -> dict[str, bytes]:
        return dict(zip(self.secrets, self.rows, strict=True))

    @property
    def secrets_are_guesses(self) -> bool:
        return len(self.labels) == len(self.guesses)

    @cached_property
    def hit(self) -> str | None:
        """The reply that is true exactly where the guess is the secret, if there is one."""
        if not self.secrets_are_guesses:
            return None
        own = {row[self.places[secret]] for secret, row in self.row_of.items()}
        is_hit = len(own) == 1 and all(row.count(min(own)) == 1 for row in self.rows)
        return self.replies[min(own)] if is_hit else None

    def with_hit(self) -> "ReplyTable":
        """Return the table for the goal `guess`, under which playing the secret ends the game.

        If the table has no hit, a new reply replaces each cell whose guess is its secret.
        """
        if not self.secrets_are_guesses:
            secret = quoted(self.labels[len(self.guesses)])
            raise InputError(f"the secret {secret} is not a guess, so the goal must be identify")
        if self.hit == self.replies[-1]:
            return self
        hit = self.hit or next(
            name for n in count() if (name := "hit" + "!" * n) not in self.replies
        )
        rows = (
            [
                hit if g == secret else self.replies[n]
                for g, n in zip(self.guesses, row, strict=True)
            ]
            for secret, row in self.row_of.items()
        )
        return ReplyTable.of(self.secrets, self.guesses, rows)


def tabulate(
    score: Callable[[Any, Any], object],
    secrets: Iterable[Any],
    guesses: Iterable[Any] | None,
    lie_cost: Callable[[Any, Any], object] | None,
) -> tuple[ReplyTable, dict[str, dict[str, object]] | None]:
    """Turn the arguments of `Rules.from_function` into a table, and the cells of any costs."""
    hidden = list(islice(secrets, MAX_LABELS + 1))
    played = hidden if guesses is None else list(islice(guesses, MAX_LABELS + 1))
    values: dict[str, object] = {}

    def labelled(answers: list[object]) -> list[str]:
        labels = list(map(label_of, answers))
        values.update(zip(labels, answers, strict=True))
        return labels

    rows = map(labelled, _answers(score, hidden, played, _CELL))
    table = ReplyTable.of(list(map(label_of, hidden)), list(map(label_of, played)), rows)
    if lie_cost is None:
        return table, None
    replies = list(values.values())
    costs = _answers(lie_cost, replies, replies, "the truth {} and the reply {}")
    cells = (dict(zip(values, row, strict=True)) for row in costs)
    return table, dict(zip(values, cells, strict=True))


def _answers(
    function: Callable[[Any, Any], object], rows: list[Any], columns: list[Any], cell: str
) -> Iterator[list[object]]:
    """Yield a user's function's answers, row by row. Some cells are asked twice, as a check."""
    step = math.ceil(len(rows) * len(columns) / _MOST_ASKED_TWICE)
    for row in rows:
        answers = []
        for place, column in enumerate(columns):
            try:
                answers.append(answer := function(row, column))
                if place % step or label_of(answer) == (again := label_of(function(row, column))):
                    continue
                fault, cause = f"answered {quoted(label_of(answer))} and then {quoted(again)}", None
            except Exception as error:
                fault, cause = f"raised {error!r}", error
            pair = cell.format(quoted(label_of(row)), quoted(label_of(column)))
            raise InputError(f"for {pair}, the function {fault}") from cause
        yield answers


def label_of(value: object) -> str:
    """Return the text that stands for a value. A set is sorted, so that every run agrees.

    >>> label_of(7), label_of({"b", "a"}), label_of((3, "heavy"))
    ('7', '{a, b}', '(3, heavy)')
    """
    if isinstance(value, str | int) or value is None:
        return "" if value is None else str(value).strip()
    if isinstance(value, Set):
        return "{" + ", ".join(sorted(map(label_of, value), key=lambda s: (len(s), s))) + "}"
    if type(value) in (tuple, list):
        return "(" + ", ".join(map(label_of, value)) + ")"  # type: ignore[call-overload]
    return str(value).strip()


def require_labels(kind: str, labels: Sequence[object]) -> None:
    for label in labels:
        is_text = isinstance(label, str) and label.isprintable() and label == label.strip()
        if not is_text or not 0 < len(str(label)) <= MAX_LABEL_LENGTH:
            raise InputError(
                f"a {kind} must be 1 to {MAX_LABEL_LENGTH} visible characters on one line, "
                f"not {quoted(label)}"
            )
    for label, times in Counter(labels).most_common(1):
        if times > 1:
            raise InputError(f"the {kind} {quoted(label)} is named twice")


def _require_size(secrets: int, guesses: int) -> None:
    require_count("the number of secrets", secrets, 2, MAX_LABELS)
    require_count("the number of guesses", guesses, 1, MAX_LABELS)
    require_count("the number of cells in the table", secrets * guesses, 1, MAX_CELLS)
