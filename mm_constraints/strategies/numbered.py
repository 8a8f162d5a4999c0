"""What all the positions of one game share: its numbering, its lie costs and its deadline."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from functools import cache, cached_property, partial

import numpy as np

from mm_constraints.core.codes import Indices, Replies
from mm_constraints.core.space import Space
from mm_constraints.core.state import Lies, cost_matrix
from mm_constraints.game.game import Game, Goal, may_lie
from mm_constraints.game.hint import Hint, hint_of
from mm_constraints.support.deadline import Deadline
from mm_constraints.support.errors import require_count
from mm_constraints.support.progress import Progress, silent

CodesByReply = dict[int, list[int]]

MAX_REPLIES_WITH_LIES = 3**7
"""The costs of lies take a table of every reply against every other."""
_MOST_TABULATED = 2**13
"""Up to so many codes, a guess's replies are stored. Most positions need only a few of them."""


class NumberedGame:
    """A game whose codes and replies are numbered, for speed, with the deadline for work on it."""

    def __init__(self, game: Game, deadline: Deadline, progress: Progress = silent) -> None:
        self.game, self.deadline, self.progress = game, deadline, progress
        self.space = Space(game.rules)
        self.code, self.number = cache(self.space.code), cache(self.space.number)
        self.hint = cache(self._hint)
        self.ends_on_hit = game.goal is Goal.GUESS
        self.may_lie, self.has_free_lies = may_lie(game), not game.truth_is_free
        # Whether guessing a code that fits may teach nothing: see `breakers.non_stalling`.
        self.may_stall = game.rules.hit not in game.rules.replies or (
            self.has_free_lies and game.rules.lie_costs is not None
        )
        self.affordable = cache(self._affordable)
        self._truths_of_all = cache(partial(self.space.replies, codes=self.space.guesses))
        self._is_tabulated = len(self.space.guesses) <= _MOST_TABULATED
        self._last_parts: tuple[int, list[int], CodesByReply] = (-1, [], {})

    @cached_property
    def costs(self) -> Lies:
        """`costs[given, true]` is the lies that a reply costs. A winning reply has no row."""
        return _costs_by_reply(self.game)

    @cached_property
    def costs_if_hits_were_deniable(self) -> Lies:
        return _costs_by_reply(replace(self.game, goal=Goal.IDENTIFY))

    def truths(self, guess: int, codes: Indices | list[int]) -> Replies:
        """Return the true reply of each of the codes to one guess."""
        if self._is_tabulated:
            return self._truths_of_all(guess).take(codes)
        return self.space.replies(guess, np.asarray(codes, np.int32))

    def misses(self, guess: int, codes: list[int]) -> list[int]:
        """Return the codes for which the game goes on after a guess."""
        if self.ends_on_hit and guess in codes:
            codes = codes.copy()
            codes.remove(guess)
        return codes

    def parts(self, guess: int, codes: list[int]) -> CodesByReply:
        """Group codes by their true replies. The caller must not change the result.

        The last result is cached, because the breaker and the maker often ask for the same split.
        """
        if (guess, codes) != self._last_parts[:2]:
            self._last_parts = guess, codes, self.grouped(codes, self.truths(guess, codes).tolist())
        return self._last_parts[2]

    @staticmethod
    def grouped(codes: list[int], replies: Iterable[int]) -> CodesByReply:
        groups = defaultdict(list)
        for code, reply in zip(codes, replies, strict=True):
            groups[reply].append(code)
        return groups

    def _affordable(self, truth: int, lies_left: int) -> list[int]:
        """Return the replies that cost at most `lies_left`, the cheapest first."""
        costs = self.costs[:, truth]
        cheapest_first: list[int] = costs.argsort(kind="stable").tolist()
        return cheapest_first[: np.count_nonzero(costs <= lies_left)]

    def _hint(self, guess: int, reply: int) -> Hint:
        return hint_of(self.code(guess), self.game.rules.replies[reply])


def _costs_by_reply(game: Game) -> Lies:
    replies = len(game.rules.replies)
    require_count("the number of replies of a game with lies", replies, 1, MAX_REPLIES_WITH_LIES)
    return np.ascontiguousarray(cost_matrix(game).T)
