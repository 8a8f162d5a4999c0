"""Score one guess."""

from typing import Unpack

from mm_constraints.game.feedback import AnyReply
from mm_constraints.game.rule_options import RuleOptions, require_peg_options
from mm_constraints.reading.moves import read_code, rules_for
from mm_constraints.support.errors import InputError, quoted


def score(
    secret: str, guess: str, *, honest_hits: bool = False, **rules: Unpack[RuleOptions]
) -> AnyReply:
    """Return the true reply. The pegs and symbols are those of the codes, unless they are given.

    A code may be typed in any form that a history allows. `honest_hits` is accepted so that one set
    of options serves every function. Like `lie_model`, it cannot change a true reply.

    >>> score("263", "361")
    Reply(black=1, white=1)
    >>> score("red red blue", "Red,Blue,Green", feedback="black-only")
    Reply(black=1, white=None)
    """
    require_peg_options(rules, "scoring one guess")
    game = rules_for([secret, guess], rules)
    secret, guess = read_code(game, secret), read_code(game, guess)
    if not game.is_secret(secret):
        raise InputError(f"the secret {quoted(secret)} is not a code of these rules: {game}")
    return game.score(secret, guess)
