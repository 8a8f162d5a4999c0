"""The rules in a player's words, as every page and board states them."""

from functools import lru_cache
from string import ascii_lowercase, ascii_uppercase, digits

from mm_constraints.game.feedback.black_white import BLACK_WHITE
from mm_constraints.game.feedback.tiles import TILES
from mm_constraints.game.game import Game, Goal
from mm_constraints.game.lies import lies_freely, must_lie
from mm_constraints.game.rules import Rules
from mm_constraints.support.phrases import counted, times


def describe_code(rules: Rules) -> str:
    """Say what a secret may be.

    >>> describe_code(Rules.of(preset="cemc"))
    'A code has 3 digits from 1 to 6. A digit may be used more than once.'
    """
    if rules.reply_table is not None:
        return f"The secret is one of {rules.secret_count:,}."
    noun = symbol_noun(rules)
    length = counted(rules.pegs, noun)
    if rules.lexicon is not None:
        sentences = [f"A code is a word of {length}."]
    elif rules.words is None:
        sentences = [f"A code has {length} {_symbols(rules)}."]
    else:
        sentences = [f"A code is a word of {length} from a list of {len(rules.words):,}."]
    if rules.pegs > 1 and not rules.repeats:
        exception = ", except in a guess" if rules.repeat_guesses else ""
        sentences.append(f"No {noun} is used twice{exception}.")
    elif rules.pegs > 1 and rules.words is None:
        sentences.append(f"A {noun} may be used more than once.")
    if rules.banned_first is not None:
        sentences.append("The code does not start with 0.")
    if rules.extra_guesses:
        sentences.append(f"{counted(len(rules.extra_guesses), 'more word')} may be guessed.")
    return " ".join(sentences)


def lie_rule(game: Game, maker: str) -> str:
    """Say which lies a built-in lie model allows. `maker` is "I" or "You".

    >>> lie_rule(Game(Rules.of(), lies=1), "You")
    'You may lie once, but never about whether a guess is the code.'
    """
    rules = game.rules
    if must_lie(rules.lie_model):
        always = f"{maker} must lie in every reply until the code is found: {small_lie(rules)}."
        return f"{always} {false_hit_rule(game)}"
    if not game.lies:
        return f"{maker} must not lie."
    size = "" if lies_freely(rules.lie_model) else f" In a lie, {small_lie(rules)}."
    hit = "but never" if game.goal is Goal.GUESS else "even"
    return f"{maker} may lie {times(game.lies)}, {hit} about whether a guess is the code.{size}"


def false_hit_rule(game: Game) -> str:
    """Say whether a maker who always lies may give the winning reply to a wrong guess."""
    hit = "all green" if game.rules.feedback == TILES else "a reply that looks like the win"
    if game.has_false_hits:
        return f"A near miss may get {hit}, and then the game goes on."
    return f"Only the code itself gets {hit}."


def small_lie(rules: Rules) -> str:
    """Say how a lie differs from the truth under the lie models `near` and `always`."""
    if rules.feedback == TILES:
        return "one tile has the wrong color"
    if rules.feedback == BLACK_WHITE:
        return f"one {symbol_noun(rules)} is counted wrongly"
    return "the number is off by one"


def is_bulls_and_cows(rules: Rules) -> bool:
    """Say whether players would count bulls and cows, and not black and white pegs."""
    has_digits = set(rules.symbols) >= set(digits[1:]) and symbol_noun(rules) == "digit"
    return has_digits and not rules.repeats and rules.feedback == BLACK_WHITE


def symbol_noun(rules: Rules) -> str:
    """Return what players would call one of the symbols."""
    return _noun(rules.symbols)


@lru_cache(maxsize=8)
def _noun(symbols: tuple[str, ...]) -> str:
    if all(len(symbol) == 1 and symbol.isdigit() for symbol in symbols):
        return "digit"
    if all(len(symbol) == 1 and symbol.isalpha() for symbol in symbols):
        return "letter"
    names = {symbol.casefold() for symbol in symbols}
    return "color" if names & {"red", "green", "blue", "yellow"} else "symbol"


def _symbols(rules: Rules) -> str:
    run = "".join(rules.symbols)
    is_run = any(run in known for known in (digits, ascii_uppercase, ascii_lowercase))
    if is_run and len(run) == rules.colors > 2:
        return f"from {run[0]} to {run[-1]}"
    return "chosen from " + ", ".join(rules.symbols)
