"""Score one guess."""

from typing import Unpack

from mm_constraints.game.feedback import AnyReply
from mm_constraints.game.rule_options import RuleOptions, require_peg_options
from mm_constraints.reading.moves import read_code, rules_for
from mm_constraints.support.errors import InputError, quoted


def score(
    secret: str, guess: str, *, honest_hits: bool = False, **rules: Unpack[RuleOptions]
) -> AnyReply:
    """Return the true reply to a guess.

    The pegs and symbols are taken from the two codes, unless keywords give them. A code may be
    written in any form that a history allows. `honest_hits` and `lie_model` have no effect. They
    are accepted so that you can pass the same keywords to every function.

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
