"""What a reply says about the secret, as constraints. Each kind of feedback has an adapter."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from mm_constraints.game.feedback import AnyReply
from mm_constraints.game.feedback.black_only import BLACK_ONLY
from mm_constraints.game.feedback.black_white import BLACK_WHITE
from mm_constraints.game.feedback.labels import TABLE
from mm_constraints.game.feedback.shared import HIT, SHARED
from mm_constraints.game.feedback.tiles import GREEN, TILES, UNKNOWN, YELLOW
from mm_constraints.game.hint import Hint, hint_of, stated_keys
from mm_constraints.game.rules import Code
from mm_constraints.hint_model.formula import Literal, all_of, any_of, define
from mm_constraints.hint_model.secret import SecretVariables


class ReplyClauses(ABC):
    """Encodes the hints of one kind of feedback."""

    def __init__(self, secret: SecretVariables) -> None:
        self.secret, self.rules, self.formula = secret, secret.rules, secret.formula

    @abstractmethod
    def is_true(self, hint: Hint) -> list[Literal]:
        """Return literals that all hold if and only if the hint agrees with the true reply."""

    def is_near(self, hint: Hint) -> Literal:
        """Return a literal that says that the hint is one peg away from the true reply.

        Nearness is symmetric, so this holds if a neighbor of the hint is true. That works for
        replies that consist of counts. If the hint leaves a count out, it is set to 1 to find the
        neighbors, so that it can go both up and down, and is then left out of each of them.
        """
        known = {key: getattr(hint, key) for key in stated_keys(hint)}
        counts: dict[str, Any] = dict.fromkeys(self.rules.feedback.keys, 1) | known
        reply = self.rules.hit._replace(**counts)
        neighbors = dict.fromkeys(
            replace(hint, **{key: getattr(near, key) for key in known})
            for near in self.rules.feedback.near(reply)
        )
        return any_of(self.formula, [all_of(self.formula, self.is_true(n)) for n in neighbors])

    def is_among(self, guess: Code, replies: Iterable[AnyReply]) -> Literal:
        """Return a literal that says that the true reply to a guess is one of these."""
        cases = (self.is_true(hint_of(guess, reply)) for reply in replies)
        return any_of(self.formula, [all_of(self.formula, case) for case in cases])

    def false_tiles(self, hint: Hint) -> dict[int, Literal]:
        """Return, by position from 1, a variable that says that the tile there is false."""
        return {}

    def _common(self, guess: Code) -> list[Literal]:
        """Return literals whose sum is the number of symbols that the guess and the secret share.

        If the guess has g pegs of a color and the secret has s, they share min(g, s). That is the
        number of true statements among "s is at least 1", ..., "s is at least g".
        """
        return [
            self.secret.at_least(color, copies)
            for color, played in sorted(Counter(self.rules.colors_of(guess)).items())
            for copies in range(1, played + 1)
        ]


class KeyPegClauses(ReplyClauses):
    """Black and white pegs. Both black and black + white are sums of one literal for each peg."""

    def is_true(self, hint: Hint) -> list[Literal]:
        equals, matches = self.formula.equals, self.secret.matches(hint.guess)
        if hint.white is None:
            return [] if hint.black is None else equals(matches, hint.black)
        common = self._common(hint.guess)
        if hint.black is None:
            return equals(common + [-match for match in matches], hint.white + len(matches))
        return equals(matches, hint.black) + equals(common, hint.black + hint.white)


class SharedClauses(ReplyClauses):
    """Jotto's reply: the hit, or else the number of shared symbols."""

    def is_true(self, hint: Hint) -> list[Literal]:
        if hint.shared is None:
            return []
        if hint.shared == HIT:
            return self.secret.matches(hint.guess)
        misses = any_of(self.formula, self.secret.differs_from(hint.guess))
        return [misses, *self.formula.equals(self._common(hint.guess), hint.shared)]


class TileClauses(ReplyClauses):
    """Wordle's tiles. Each is true or false by itself, and a near reply has one false tile."""

    def __init__(self, secret: SecretVariables) -> None:
        super().__init__(secret)
        self._false_tiles: dict[Hint, dict[int, Literal]] = {}

    def is_true(self, hint: Hint) -> list[Literal]:
        return [-is_false for is_false in self.false_tiles(hint).values()]

    def is_near(self, hint: Hint) -> Literal:
        is_false = list(self.false_tiles(hint).values())
        one_is_false = all_of(self.formula, self.formula.equals(is_false, 1))
        if len(is_false) == self.rules.pegs:
            return one_is_false
        # The changed tile may be one that is not known.
        return any_of(self.formula, [one_is_false, all_of(self.formula, self.is_true(hint))])

    def false_tiles(self, hint: Hint) -> dict[int, Literal]:
        if hint not in self._false_tiles:
            guess, is_false = self.rules.colors_of(hint.guess), {}
            for place, shade in enumerate(hint.tiles or ""):
                if shade != UNKNOWN:
                    is_false[place + 1] = self.formula.variable()
                    define(self.formula, -is_false[place + 1], self._has_shade(guess, place, shade))
            self._false_tiles[hint] = is_false
        return self._false_tiles[hint]

    def _has_shade(self, guess: tuple[int, ...], place: int, shade: str) -> list[Literal]:
        is_green = self.secret.holds[place][guess[place]]
        if shade == GREEN:
            return [is_green]
        has_copy = self._has_spare_copy(guess, place)
        return [-is_green, has_copy if shade == YELLOW else -has_copy]

    def _has_spare_copy(self, guess: tuple[int, ...], place: int) -> Literal:
        """Return a literal that says that this tile is yellow, provided that it is not green.

        The secret must have a copy of the tile's symbol that no other tile uses up. Each earlier
        tile with that symbol uses one. A later tile takes precedence only if it is green, so the
        secret's copies in the positions of such later tiles are left out of the count.
        """
        color = guess[place]
        needed = guess[:place].count(color) + 1
        if color not in guess[place + 1 :]:
            return self.secret.at_least(color, needed)
        copies = [
            peg[color]
            for other, peg in enumerate(self.secret.holds)
            if other <= place or guess[other] != color
        ]
        return self.formula.unary(copies, needed)[needed - 1]


class TableClauses(ReplyClauses):
    """A table game, in which a row is true if the secret is one of those that give its reply."""

    def is_true(self, hint: Hint) -> list[Literal]:
        fitting = (
            s for s in self.rules.secrets() if hint.agrees_with(self.rules.score(s, hint.guess))
        )
        return [any_of(self.formula, [self.secret.matches(secret)[0] for secret in fitting])]


ADAPTERS: dict[str, type[ReplyClauses]] = {
    BLACK_WHITE: KeyPegClauses,
    BLACK_ONLY: KeyPegClauses,
    SHARED: SharedClauses,
    TILES: TileClauses,
    TABLE: TableClauses,
}
