"""The computer as the maker of a round."""

import random
from dataclasses import dataclass

from mm_constraints.classroom import adversary
from mm_constraints.game.feedback import AnyReply
from mm_constraints.game.game import Game, may_lie
from mm_constraints.game.lies import must_lie
from mm_constraints.game.rules import Code
from mm_constraints.strategies.makers import Maker, answer, random_lies
from mm_constraints.support.choice import Choice
from mm_constraints.support.errors import InputError


class RoundMaker(Choice):
    HONEST = "honest"
    RANDOM = "random"
    """Lies in about a third of the rows until its budget is spent. In some rounds it never lies."""
    LIAR = "liar"
    """Lies about every wrong guess until its budget is spent."""
    ADVERSARY = "adversary"


_LIE_RATES = {RoundMaker.HONEST: 0, RoundMaker.RANDOM: None, RoundMaker.LIAR: 1}


@dataclass(frozen=True)
class ComputerMaker:
    """Its replies depend only on the seed and the rows so far, so a round can be played again."""

    kind: RoundMaker | Maker
    seed: int

    def respond(self, game: Game, secret: Code, guess: Code) -> tuple[AnyReply, Code]:
        """Return the reply, and the secret from now on. Only the adversary changes that."""
        maker = self.kind
        if maker is RoundMaker.ADVERSARY:
            chance = random.Random(f"{self.seed} {len(game.hints)}")
            return adversary.hardest_reply(game, guess, chance)
        if isinstance(maker, RoundMaker):
            maker = random_lies(game, self.seed, _LIE_RATES[maker])
        return answer(maker, game, secret, guess), secret


def maker_named(game: Game, maker: str | Maker | None) -> RoundMaker | Maker:
    """Return the maker with this name, and refuse one that these rules make impossible."""
    if callable(maker):
        return maker
    kind = RoundMaker.RANDOM if maker is None else RoundMaker(maker)
    if kind is RoundMaker.LIAR and not may_lie(game):
        raise InputError("the maker 'liar' needs a game with lies, such as Game(rules, lies=1)")
    if kind is RoundMaker.HONEST and must_lie(game.rules.lie_model):
        raise InputError(f"no maker is honest under the lie model {game.rules.lie_model}")
    return kind
