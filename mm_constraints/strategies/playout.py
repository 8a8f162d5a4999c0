"""Play a breaker against a maker.

Simulations, single games, guarantees and strategy graphs all come from here. Many secrets are
played at once: they share one position for as long as they have had the same replies.
"""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from mm_constraints.game.feedback import AnyReply
from mm_constraints.game.game import Game
from mm_constraints.game.rules import Code
from mm_constraints.game.strategy import Found, Strategy, grow
from mm_constraints.strategies.answers import Answers, SecretsByReply, every_reply, truthful
from mm_constraints.strategies.breakers.players import make_player
from mm_constraints.strategies.breakers.protocol import Breaker
from mm_constraints.strategies.outcome import Outcome, summarize
from mm_constraints.strategies.position import Position
from mm_constraints.strategies.steps import Step
from mm_constraints.support.deadline import Deadline
from mm_constraints.support.errors import TooLargeError
from mm_constraints.support.progress import Progress, silent

MAX_GUESSES = 500
"""A breaker that has not won after this many guesses is taken to be stuck, and is stopped."""
MAX_KEPT_POSITIONS = 2_000_000
_POSITIONS_PER_REPORT = 2**14


class Ending(NamedTuple):
    """The end of one secret's game: its length, and the last position that was played out.

    If many secrets are played together, a game's last one or two guesses may be counted without
    being played out. A game that is played alone is always played to its end.
    """

    secret: int
    length: int
    position: Position


class Playout:
    """One strategy, ready to play any maker from one position. See `make_player` for arguments."""

    def __init__(
        self,
        start: Position,
        strategy: str | Breaker | Strategy,
        first: Code | None = None,
        max_guesses: int | None = None,
    ) -> None:
        self.start, self.numbered = start, start.numbered
        self.player = make_player(start, strategy, first, max_guesses)
        self._may_go_on_forever = not isinstance(strategy, Strategy)
        self._played = 0

    @classmethod
    def of(
        cls,
        game: Game,
        strategy: str | Breaker | Strategy,
        deadline: Deadline,
        progress: Progress = silent,
        first: Code | None = None,
        max_guesses: int | None = None,
    ) -> "Playout":
        return cls(Position.start_of(game, deadline, progress), strategy, first, max_guesses)

    def endings(self, answers: Answers, secrets: list[int]) -> Iterator[Ending]:
        """Play the games of these secrets, depth first, and yield how each ends.

        The adversary gives each secret many games. A game is skipped if it reaches a position that
        another has reached in at least as many guesses, since it cannot be the longest.
        """
        deepest: dict[Hashable, int] = {}
        most_skipped = self._most_skipped(answers) if len(secrets) > 1 else 0
        stack = [(self.start, secrets)]
        while stack:
            position, secrets = stack.pop()
            if position.is_over:
                yield Ending(secrets[0], position.depth, position)
                continue
            if answers is every_reply and not self._is_deepest(position, deepest):
                continue
            guess, is_hit, groups = self._play_row(position, answers, secrets)
            if is_hit:
                yield Ending(guess, position.depth + 1, position)
            next_candidates = (
                self.player.next_candidates(position, guess) if most_skipped and groups else {}
            )
            for reply, group in reversed(groups.items()):
                if len(group) <= most_skipped and group == next_candidates.get(reply):
                    for length, secret in enumerate(group, position.depth + 2):
                        yield Ending(secret, length, position)
                else:
                    stack.append((position.after(guess, reply), group))

    def outcome(self, answers: Answers) -> Outcome:
        """Play every secret that fits, and sum up the longest game of each."""
        longest = dict.fromkeys(self.start.state.codes.tolist(), 0)
        for secret, length, _ in self.endings(answers, list(longest)):
            if length > longest[secret]:
                longest[secret] = length
        return summarize(Counter(longest.values()))

    def steps(self, answers: Answers, secret: Code) -> tuple[Step, ...]:
        """Return the rows of one secret's longest game. On a tie, true replies are preferred."""
        number = self.numbered.number(secret)
        _, length, last = max(self.endings(answers, [number]), key=lambda ending: ending.length)
        steps = [self._step(before, after, secret) for before, after in pairwise(last.path)]
        if length > last.depth:
            game = self.numbered.game
            told = game.lies - last.lies_left_by_number[number]
            hit = game.rules.hit
            steps.append(Step(last.row, secret, hit, hit, 1, lies_assumed=told))
        return tuple(steps)

    def strategy(self) -> Strategy:
        """Build the decision graph. Positions with the same `Player.key` share one node."""
        numbered, replies = self.numbered, self.numbered.game.replies

        def decide(position: Position) -> Found | tuple[Code, Iterable[tuple[AnyReply, Position]]]:
            secrets = position.state.codes.tolist()
            if position.is_over:
                return Found(numbered.code(secrets[0]))
            guess, _, groups = self._play_row(position, every_reply, secrets)
            children = ((replies[r], position.after(guess, r)) for r in sorted(groups))
            return numbered.code(guess), children

        if not numbered.may_lie:  # No state can come twice.
            return grow(numbered.game, self.start, decide, on_growth=self._require_room)
        return grow(
            numbered.game,
            self.start,
            decide,
            key=lambda position: None if position.is_over else self.player.key(position),
            state=Position.state_key,
            on_growth=self._require_room,
        )

    def _most_skipped(self, answers: Answers) -> int:
        """Return the most secrets whose remaining guesses can be counted without playing them.

        With one candidate left, a named strategy guesses it. With two, it guesses them in order,
        unless a lie misleads it in between. Most positions are like this, so it saves most work.
        """
        if not self.numbered.ends_on_hit:
            return 0
        may_be_deceived = self.player.trusts and self.numbered.may_lie and answers is not truthful
        return 1 if may_be_deceived else 2

    def _is_deepest(self, position: Position, deepest: dict[Hashable, int]) -> bool:
        """Note a position's depth, and say whether no earlier visit to it took as many guesses."""
        if (key := self.player.key(position)) is None:
            return True
        if deepest.get(key, -1) >= position.depth:
            return False
        deepest[key] = position.depth
        self._require_room(len(deepest))
        return True

    def _play_row(
        self, position: Position, answers: Answers, secrets: list[int]
    ) -> tuple[int, bool, SecretsByReply]:
        """Return the guess, whether it is one of the secrets, and the replies for the others."""
        self._keep_to_limits(position)
        guess = self.player.choose(position)
        position.require_allowed(guess)
        misses = self.numbered.misses(guess, secrets)
        return guess, len(misses) < len(secrets), answers(position, guess, misses) if misses else {}

    def _step(self, before: Position, after: Position, secret: Code) -> Step:
        rules, guess = before.rules, self.numbered.code(after.guess)
        row = before.row, guess, rules.replies[after.reply], rules.score(secret, guess)
        old, new = before.belief, after.belief
        if not self.player.trusts:
            return Step(*row, len(after.state.codes), lies_assumed=new.lies)
        if (old.lies, old.ignored_row) == (new.lies, new.ignored_row):
            return Step(*row, len(new.codes), lies_assumed=new.lies)
        tried = range((old.ignored_row or 0) + 1, (new.ignored_row or before.row) + 1)
        return Step(*row, 0, tuple(tried) if old.lies <= 1 else (), len(new.codes), new.lies)

    def _keep_to_limits(self, position: Position) -> None:
        self.numbered.deadline.check()
        self._played += 1
        if self._played % _POSITIONS_PER_REPORT == 0:
            self.numbered.progress(f"{self._played:,} positions played")
        if position.depth >= MAX_GUESSES and self._may_go_on_forever:
            raise TooLargeError(
                f"the strategy has not ended the game after {MAX_GUESSES} guesses: its last were "
                + ", ".join(hint.guess for hint in position.hints[-3:])
            )

    def _require_room(self, kept: int) -> None:
        if kept > MAX_KEPT_POSITIONS:
            raise TooLargeError(
                f"this strategy for {self.numbered.game} has more positions than the limit of "
                f"{MAX_KEPT_POSITIONS:,}"
            )
