"""A game in progress, with numbered codes and replies. It is a fast version of `Game.split`."""

import hashlib

import numpy as np

from mm_constraints.core.border.average import GuessBits
from mm_constraints.core.codes import Indices
from mm_constraints.core.hard import allowed_after, allowed_among, allowed_at_start
from mm_constraints.core.state import State, start_state
from mm_constraints.game.game import Game, LiesLeft
from mm_constraints.game.hard import hard_mode_breach
from mm_constraints.game.hint import Hint
from mm_constraints.game.rules import Code, Rules
from mm_constraints.strategies.belief import Belief, NearFits, near_fits_at_start
from mm_constraints.strategies.numbered import CodesByReply, NumberedGame
from mm_constraints.support.deadline import Deadline
from mm_constraints.support.errors import InputError, quoted
from mm_constraints.support.progress import Progress, silent

_KEY_BYTES = 32


class Position:
    """A moment at which the breaker must guess. Users' breakers see it as a `Turn`.

    `state`, `belief` and `near_fits` are each computed on first use, from those of the position
    before. A breaker that trusts the replies seldom needs more than `belief`.

    Attributes:
        before: The position in which `guess` got `reply`. The start has none.
        depth: The guesses made since the start.
    """

    _state: State | None = None
    _belief: Belief | None = None
    _near_fits: NearFits | None = None
    _allowed: GuessBits | None = None
    _believed_parts: tuple[int, CodesByReply] | None = None

    def __init__(
        self, numbered: NumberedGame, before: "Position | None", guess: int = 0, reply: int = 0
    ) -> None:
        self.numbered, self.before, self.guess, self.reply = numbered, before, guess, reply
        self.depth: int = 0 if before is None else before.depth + 1

    @classmethod
    def start_of(cls, game: Game, deadline: Deadline, progress: Progress = silent) -> "Position":
        """Return the position after the rows already played. Some code must fit them."""
        numbered = NumberedGame(game, deadline, progress)
        start = cls(numbered, None)
        start._state = start_state(game, numbered.space, deadline)
        return start

    def after(self, guess: int, reply: int) -> "Position":
        return Position(self.numbered, self, guess, reply)

    @property
    def is_over(self) -> bool:
        """Whether the game has ended with no further guess."""
        if self.numbered.ends_on_hit:
            return self.before is None and self.numbered.game.was_hit
        return len(self.state.codes) == 1

    @property
    def row(self) -> int:
        """The row that the next guess will fill."""
        return len(self.numbered.game.hints) + self.depth + 1

    @property
    def path(self) -> list["Position"]:
        """Every position from the start to this one."""
        path = [self]
        while (before := path[-1].before) is not None:
            path.append(before)
        return path[::-1]

    @property
    def state(self) -> State:
        if self._state is None:
            assert self.before is not None, "the start is given its state"
            if self.before._state is None:
                for earlier in self.before.path:  # A loop, as recursion could go too deep.
                    _ = earlier.state
            self._state = self._state_from(self.before.state)
        return self._state

    def _state_from(self, before: State) -> State:
        numbered = self.numbered
        truths = numbered.truths(self.guess, before.codes)
        if numbered.may_lie:
            return before.after(numbered.costs[self.reply].take(truths))
        return before.after((truths != self.reply).astype(np.int16))

    def state_key(self) -> bytes:
        codes, lies = self.state
        order = codes.argsort()
        return digest(codes[order].tobytes() + lies[order].tobytes())

    @property
    def allows_lies(self) -> bool:
        """Whether the maker of some living code can give a false reply."""
        numbered = self.numbered
        return numbered.has_free_lies or (numbered.may_lie and bool(self.state.lies[0]))

    @property
    def likeliest(self) -> Indices:
        """The living codes that need the fewest lies, in order."""
        codes, lies = self.state
        return np.sort(codes[lies == lies[0]])

    @property
    def belief(self) -> Belief:
        """The codes that a breaker plays for if it trusts the replies."""
        if self._belief is None:
            self._belief = self._belief_upheld() or self._belief_revised()
        return self._belief

    def believed_parts(self, guess: int) -> CodesByReply:
        """Split the believed codes by their replies to a guess. Empty if that is no shortcut."""
        numbered = self.numbered
        if self._belief is None or self._belief.lies > 1 or numbered.has_free_lies:
            return {}
        if self._believed_parts is None or self._believed_parts[0] != guess:
            misses = numbered.misses(guess, self._belief.codes)
            self._believed_parts = guess, numbered.parts(guess, misses) if misses else {}
        return self._believed_parts[1]

    def _belief_upheld(self) -> Belief | None:
        """Narrow the last belief to the codes that fit the new row. None if no code does."""
        before = self.before
        if before and (codes := before.believed_parts(self.guess).get(self.reply)):
            return Belief(codes, before.belief.lies, before.belief.ignored_row)
        return None

    def _belief_revised(self) -> Belief:
        budget = self.numbered.game.lies
        if not budget:
            return Belief(self.state.codes.tolist())
        if not self.numbered.may_stall and len(self.near_fits.codes):
            return self.near_fits.belief()
        return Belief(self.likeliest.tolist(), budget - int(self.state.lies[0]))

    @property
    def near_fits(self) -> NearFits:
        if self._near_fits is None:
            self._near_fits = self._work_out_near_fits()
        return self._near_fits

    def _work_out_near_fits(self) -> NearFits:
        numbered = self.numbered
        if self.before is None:
            return near_fits_at_start(numbered)
        if self.before._near_fits is None:
            for earlier in self.before.path:
                _ = earlier.near_fits
        near_fits = self.before.near_fits
        truths = numbered.truths(self.guess, near_fits.codes)
        costs = numbered.costs_if_hits_were_deniable[self.reply].take(truths)
        return near_fits.after(self.before.row, costs)

    @property
    def allowed(self) -> GuessBits | None:
        """The guesses that hard mode allows, or None outside it."""
        if self._allowed is None and self.rules.hard:
            space, before = self.numbered.space, self.before
            self._allowed = (
                allowed_at_start(space, self.numbered.game.hints)
                if before is None
                else allowed_after(space, before.allowed, self.guess, self.reply)
            )
        return self._allowed

    def require_allowed(self, guess: int) -> None:
        """Refuse a guess that breaks hard mode, or that a table game lists only as a secret."""
        if guess >= self.rules.guess_count:
            raise InputError(f"{quoted(self.numbered.code(guess))} is not a guess of the table")
        if self.rules.hard and not len(allowed_among(np.array([guess], np.int32), self.allowed)):
            raise InputError(
                str(hard_mode_breach(self.rules, self.hints, self.numbered.code(guess)))
            )

    @property
    def rules(self) -> Rules:
        return self.numbered.game.rules

    @property
    def hints(self) -> tuple[Hint, ...]:
        played = (self.numbered.hint(after.guess, after.reply) for after in self.path[1:])
        return (*self.numbered.game.hints, *played)

    @property
    def codes(self) -> tuple[Code, ...]:
        return tuple(map(self.numbered.code, self.likeliest.tolist()))

    @property
    def lies_left(self) -> LiesLeft:
        living = sorted(self.lies_left_by_number.items())
        return {self.numbered.code(code): lies for code, lies in living}

    @property
    def lies_left_by_number(self) -> dict[int, int]:
        codes, lies = self.state
        return dict(zip(codes.tolist(), lies.tolist(), strict=True))


def digest(data: bytes) -> bytes:
    """Return a short key for data of any size."""
    if len(data) < _KEY_BYTES:
        return data
    return hashlib.blake2b(data, digest_size=_KEY_BYTES).digest()
