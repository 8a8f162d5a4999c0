"""The rules in the words that a class would use, for the terminal game and the worksheet."""

import random
from collections.abc import Iterator

from mm_constraints.classroom.chance import random_secret
from mm_constraints.classroom.wording import wording
from mm_constraints.drawing.rule_words import describe_code, lie_rule, symbol_noun
from mm_constraints.game.feedback.tiles import TILES
from mm_constraints.game.game import Game, may_lie
from mm_constraints.game.rules import Code, Rules
from mm_constraints.game.wording import reply_in_words

_EXAMPLES_TRIED = 200


def rules_in_words(game: Game) -> Iterator[str]:
    rules = game.rules
    yield describe_code(rules)
    yield from (line.format(noun=symbol_noun(rules)) for line in wording(rules).in_play)
    yield f"So the code {scoring_example(rules, *example(rules))}."
    if rules.hard and rules.feedback == TILES:
        yield "Hard mode: each guess must keep every green in its place, and use every yellow."
    elif rules.hard:
        yield "Hard mode: each guess must fit every reply so far."
    if may_lie(game):
        yield lie_rule(game, "The maker")


def scoring_example(rules: Rules, secret: Code, guess: Code) -> str:
    """Say what the true reply to a guess is, as in "263 answers 124 with 0 black, 1 white"."""
    hidden, played = (f"'{code}'" if " " in code else code for code in (secret, guess))
    return f"{hidden} answers {played} with {reply_in_words(rules.score(secret, guess))}"


def example(rules: Rules) -> tuple[Code, Code]:
    """Return a secret and a guess whose reply shows as many kinds of mark as possible."""
    chance = random.Random(0)
    codes = [random_secret(rules, chance) for _ in range(_EXAMPLES_TRIED)]

    def how_instructive(pair: tuple[Code, Code]) -> tuple[int, ...]:
        secret, guess = pair
        different_marks = len(set(str(rules.score(secret, guess))) - {"0"})
        has_repeat = len(set(rules.symbols_of(guess))) < rules.pegs
        return guess != secret, different_marks, has_repeat

    return max(zip(codes, reversed(codes), strict=True), key=how_instructive)
