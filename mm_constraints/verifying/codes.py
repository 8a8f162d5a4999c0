"""The legal guesses by number: how they score, and how a permutation moves them."""

from collections.abc import Iterator, Sequence
from itertools import chain

import numpy as np

from mm_constraints.game.reply_table import ReplyTable
from mm_constraints.game.rules import Code, Rules
from mm_constraints.support.deadline import Deadline
from mm_constraints.verifying.compiled import LANES, Array, Pairing, filled_up, score
from mm_constraints.verifying.costs import Costs

_BLOCK = 2**20
"""Long work is cut into blocks of so many replies, to save memory and to look at the deadline."""


class Codes:
    """A code's number is its index among the legal guesses. Every secret is a legal guess."""

    def __init__(self, rules: Rules, deadline: Deadline) -> None:
        self.rules = rules
        self.names = list(deadline.watch(rules.guesses()))
        self.number = {name: number for number, name in enumerate(self.names)}
        self.all = np.arange(len(self.names))
        self.is_secret = np.full(len(self.names), rules.secret_count == rules.guess_count)
        if rules.secret_count < rules.guess_count:
            self.is_secret[[self.number[name] for name in deadline.watch(rules.secrets())]] = True
        colors = chain.from_iterable(map(rules.colors_of, deadline.watch(self.names)))
        self.colors = np.fromiter(colors, np.uint8).reshape(-1, rules.pegs).T.copy()
        """A row for each peg, and a column for each code."""

    def replies(
        self, guesses: Array, secrets: Array, pairing: Pairing, memory: Array | None = None
    ) -> Array:
        """Return true replies, as `compiled.score` lays them out."""
        rows = self.colors.take(guesses, axis=1), self.colors.take(secrets, axis=1)
        return score(self.rules, *rows, pairing, memory)

    def replies_to(self, guess: Code) -> Array:
        """Return the true reply of each code to a guess, which need not be legal."""
        colors = np.array(self.rules.colors_of(guess), np.uint8)[:, None]
        return score(self.rules, colors, self.colors, Pairing.ROW_PER_GUESS)[0, : len(self.all)]

    def sources(self, pegs: Sequence[int], colors: Sequence[int]) -> Array | None:
        """Return the code that a permutation turns into each code.

        Return None unless it maps the legal guesses onto themselves.
        """
        moved = np.array(colors, np.uint8)[self.colors[np.argsort(pegs)]]
        sources: Array = np.lexsort(moved[::-1])
        return sources if np.array_equal(moved.take(sources, axis=1), self.colors) else None


class TableCodes(Codes):
    """The codes of a table game: its guesses, and then the secrets that are not guesses.

    Where such a secret is taken as a guess, it acts as the first guess. That guess is then merely
    refuted twice.
    """

    def __init__(self, rules: Rules, table: ReplyTable) -> None:
        self.rules, self.names, self.number = rules, list(table.labels), table.places
        self.all = np.arange(len(self.names))
        secrets = [self.number[name] for name in table.secrets]
        self.is_secret = np.isin(self.all, secrets)
        self._cells = np.array([np.frombuffer(row, np.uint8) for row in table.rows])
        self._rows = np.zeros_like(self.all)
        self._rows[secrets] = range(len(secrets))
        self._columns = np.where(self.all < len(table.guesses), self.all, 0)

    def replies(
        self, guesses: Array, secrets: Array, pairing: Pairing, memory: Array | None = None
    ) -> Array:
        rows, columns = self._rows[secrets], self._columns[guesses]
        if pairing is Pairing.ROW_PER_GUESS:
            return self._looked_up(filled_up(rows[None]), columns[:, None])
        rows = filled_up(rows[None]) if pairing is Pairing.PAIRS else rows[:, None]
        return self._looked_up(rows, filled_up(columns[None]))

    def replies_to(self, guess: Code) -> Array:
        return self._looked_up(self._rows, np.array(self.number[guess]))

    def lowest_of_alike(self, living: Array, costs: Costs) -> Array:
        """Among the guesses that split the living codes in the same way, mark the lowest."""
        truths = self._looked_up(self._rows[living], self._columns[:, None])
        kinds = truths.astype(np.int32)
        if costs.only_parts_matter:
            for reply in costs.misses:  # Rename each reply after the first code that gives it.
                gives = truths == reply
                np.copyto(kinds, -1 - gives.argmax(axis=1)[:, None], "same_kind", gives)
        lowest: dict[bytes, int] = {}
        return np.array([lowest.setdefault(k.tobytes(), g) == g for g, k in enumerate(kinds)])

    def _looked_up(self, rows: Array, columns: Array) -> Array:
        return np.ascontiguousarray(self._cells[rows, columns])


def codes_of(rules: Rules, deadline: Deadline) -> Codes:
    table = rules.reply_table
    return Codes(rules, deadline) if table is None else TableCodes(rules, table)


def blocks(items: Array, replies_each: int) -> Iterator[Array]:
    """Cut guesses or codes into blocks, given how many replies are worked out for each."""
    step = max(LANES, _BLOCK // replies_each)
    return (items[first : first + step] for first in range(0, len(items), step))
