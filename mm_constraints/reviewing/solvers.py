"""Improve what is known of a position's best play, using the searches in `proving`."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

import numpy as np

from mm_constraints.core.border.average import NEVER, Position
from mm_constraints.core.codes import Indices
from mm_constraints.game.game import Goal, final_guesses
from mm_constraints.proving.average import Totals
from mm_constraints.proving.endgames import ENDGAME, EVERY_GUESS
from mm_constraints.proving.findings import Findings, Lost, Won
from mm_constraints.proving.memory import share_out
from mm_constraints.proving.search import Search
from mm_constraints.proving.states import Standard, States
from mm_constraints.proving.workers import Workers
from mm_constraints.proving.worst_case import require_searchable
from mm_constraints.reviewing.positions import BestPlay, Positions, worst_of
from mm_constraints.support.deadline import Deadline
from mm_constraints.support.errors import OutOfTimeError, TooLargeError
from mm_constraints.support.pool import Pool
from mm_constraints.support.resources import MIB, Resources

_MEMORY = 768 * MIB
"""Up to half of this holds the table of replies. Filling a larger one would take all the time."""
_PAIRS_PER_SECOND = 2e8
"""About how many (guess, secret) pairs of that table are filled in per second."""
_QUICK_WIDTHS = (3,)
_FULL_WIDTHS = (3, 24, EVERY_GUESS)
"""How many guesses to try in each position. A few find most wins, at a fraction of the cost."""


class Solver(ABC):
    """Each method stores its findings in the `BestPlay`, and raises `OutOfTimeError` at `until`."""

    _ends_at_hit = True

    def narrow_worst(self, plays: Sequence[BestPlay], until: Deadline) -> None:
        """Find the worst case of the hardest of these positions, which are given largest first.

        First find some winning strategy for each position. Then keep trying to save one guess in
        whichever needs the most. The worst cases of the others need not be found exactly.
        """
        guesses = worst_of(plays).lower
        for play in plays:
            while play.upper is None:
                until.check()
                guesses = max(guesses, play.first_try)
                if self._ends_at_hit and guesses >= play.size:  # Trying each code wins.
                    play.upper, play.safe_guess = play.size, int(play.state.codes[0])
                else:
                    self._try_to_win(play, guesses, until, is_full=False)
                guesses += play.upper is None
        while (worst := worst_of(plays)).upper is not None and worst.lower < worst.upper:
            until.check()
            hardest = next(play for play in plays if play.upper == worst.upper)
            self._try_to_win(hardest, worst.upper - 1, until, is_full=True)

    @abstractmethod
    def _try_to_win(self, play: BestPlay, guesses: int, until: Deadline, *, is_full: bool) -> None:
        """Look for a sure win within `guesses`, and update `play.upper` or `play.lower`.

        A full search always settles the question. A quick one may leave both bounds as they were.
        """


class AverageSolver(Solver):
    """For games without lies. Given a cap, the search for the least total finds worst cases too."""

    def __init__(self, positions: Positions, deadline: Deadline) -> None:
        self._space, self._deadline = positions.space, deadline
        self._whole: Totals | None = None
        self._latest: Totals | None = None
        with suppress(TooLargeError):
            self._whole = self._table_for(positions.space.secrets)

    def lower_total(self, play: BestPlay, until: Deadline) -> None:
        """Look for the least total. If there is no estimate yet, go on past `until` to get one."""
        totals, position = self._position(play, NEVER, until)
        try:
            found = totals.least(position, until)
        except OutOfTimeError:
            found = play.total or totals.estimate(position, self._deadline)
        if found and (play.total is None or found.total <= play.total.total):
            play.total = found

    def _try_to_win(self, play: BestPlay, guesses: int, until: Deadline, *, is_full: bool) -> None:
        totals, position = self._position(play, guesses, until)
        found = totals.estimate(position, until)
        if found is None and is_full:
            found = totals.least(position, until)
        if found is not None:
            play.upper, play.safe_guess = guesses, found.guess
        elif is_full:
            play.lower = guesses + 1

    def _position(self, play: BestPlay, guesses: int, until: Deadline) -> tuple[Totals, Position]:
        """Return a table of replies that covers these codes, and their position in its terms.

        If the whole game is too large for one table, a table is built for just these codes. That is
        put off until a time slice is long enough, so that small positions are solved first.
        """
        codes, totals = play.state.codes, self._whole or self._latest
        if totals is None or not (self._whole or np.isin(codes, totals.secrets).all()):
            if play.size * len(self._space.guesses) > _PAIRS_PER_SECOND * until.remaining:
                raise OutOfTimeError
            self._latest = totals = self._table_for(codes)
        places = totals.secrets.searchsorted(codes).astype(np.int32)
        return totals, Position(places, guesses, play.allowed)

    def _table_for(self, secrets: Indices) -> Totals:
        return Totals(self._space, secrets, Goal.GUESS, self._deadline, memory=_MEMORY)


class WorstCaseSolver(Solver):
    """For games that have no average. It runs the search of `mm prove`, without writing proofs."""

    def __init__(self, positions: Positions, pool: Pool, deadline: Deadline) -> None:
        game = positions.game
        require_searchable(game)
        self._ends_at_hit = positions.ends_at_hit
        shares = share_out(game.rules, Resources(jobs=pool.size))
        self._states = States(game, shares.endgame, deadline)
        self._findings, self._pool = Findings(shares.findings), pool

    def _try_to_win(self, play: BestPlay, guesses: int, until: Deadline, *, is_full: bool) -> None:
        self._states.stop.restart(until)
        search = Search(self._findings, Workers(self._states, self._pool, until.check))
        questions = guesses - final_guesses(self._states.game)
        if questions <= ENDGAME:  # A stopped endgame keeps no progress, so allow more next time.
            play.first_try = guesses + 1
        for width in _FULL_WIDTHS if is_full else _QUICK_WIDTHS:
            decide = partial(search.decide, Standard(play.state, play.key), questions, width)
            finding = until.run(decide, self._states.stop.set)
            if isinstance(finding, Won):
                play.upper, play.safe_guess = guesses, finding.guess
                return
            if isinstance(finding, Lost):
                play.lower = guesses + 1
                return
