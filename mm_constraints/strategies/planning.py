"""Prepare and check the arguments of `simulate`, `build_strategy` and `mm tree`."""

from dataclasses import replace

from mm_constraints.game.game import Game, on_listed_words
from mm_constraints.game.lexicons import is_word
from mm_constraints.game.rules import Code
from mm_constraints.strategies.makers import lies_left_for
from mm_constraints.strategies.names import StrategyName
from mm_constraints.support.errors import InputError, quoted
from mm_constraints.support.phrases import counted


def planned_game(game: Game, first: Code | None = None, secret: Code | None = None) -> Game:
    """Replace the bundled lexicon by word lists that include this first guess and this secret."""
    listed, rules = on_listed_words(game, secret), game.rules
    if rules.lexicon is None or first is None or not rules.is_guess(rules.read_code(first)):
        return listed
    guesses = (*listed.rules.extra_guesses, first)
    return replace(listed, rules=replace(listed.rules, extra_guesses=guesses))


def living_secret(game: Game, text: str) -> Code:
    """Read a secret. Refuse it if the strategies do not plan for it, or the rows rule it out."""
    rules, secret = game.rules, game.rules.read_code(text)
    if not rules.is_secret(secret):
        raise InputError(f"{quoted(secret)} cannot be the secret under the rules {rules}")
    if rules.lexicon is not None and not is_word(rules.lexicon, secret):
        raise InputError(
            f"{quoted(secret)} is not in the bundled word list, which the strategies plan for: "
            "give a list of words that holds it"
        )
    lies_left_for(game, secret)
    if game.follows_false_hit and secret == game.hints[-1].guess:
        raise InputError(f"the secret {quoted(secret)} was found in row {len(game.hints)} already")
    return secret


def require_cap(game: Game, longest: int, max_guesses: int) -> None:
    """Raise an error if lies can make `optimal-average` take more than `max_guesses`."""
    if longest > max_guesses:
        raise InputError(
            f"{StrategyName.OPTIMAL_AVERAGE} is optimal for honest games only, and with "
            f"{counted(game.lies, 'lie')} it can take {longest} guesses, past the limit of "
            f"{max_guesses}: {StrategyName.OPTIMAL_WORST} takes the fewest"
        )
