"""Rules as people state them in flags, headers and keyword arguments, and the presets."""

from collections.abc import Sequence
from typing import TypedDict

from mm_constraints.game.language import ALPHABET, WORD_LENGTH, Lexicon
from mm_constraints.game.lies import LieCosts, LieModel
from mm_constraints.game.reply_table import ReplyTable
from mm_constraints.support.errors import InputError, quoted


class RuleOptions(TypedDict, total=False):
    """The arguments of `Rules.of`. Any may be left out."""

    preset: str
    pegs: int
    colors: int
    symbols: str | Sequence[str]
    repeats: bool
    repeat_guesses: bool
    leading_zero: bool
    feedback: str
    words: Sequence[str]
    lie_model: str
    guesses: Sequence[str]
    lexicon: str
    hard: bool
    reply_table: ReplyTable
    lie_costs: LieCosts


TABLE_GAME_OPTIONS = frozenset({"reply_table", "lie_costs", "lie_model", "hard"})
"""The options that are not about pegs."""

_WORDLE: RuleOptions = {
    "pegs": WORD_LENGTH,
    "symbols": ALPHABET,
    "feedback": "tiles",
    "lexicon": Lexicon.ENGLISH,
}
PRESETS: dict[str, RuleOptions] = {
    "classic": {"pegs": 4, "colors": 6},
    "cemc": {"pegs": 3, "colors": 6},
    "super": {"pegs": 5, "colors": 8},
    "bulls-cows": {"pegs": 4, "colors": 10, "repeats": False},
    "wordle": _WORDLE,
    "fibble": {**_WORDLE, "lie_model": LieModel.ALWAYS},
}


def require_peg_options(options: RuleOptions, what: str) -> None:
    """Like `Rules.require_pegs`, for options that have not been turned into rules yet."""
    if options.keys() & {"reply_table", "lie_costs"}:
        raise InputError(f"{what} is for games with pegs, and takes no reply table or lie costs")


def merge_options(base: RuleOptions, override: RuleOptions) -> RuleOptions:
    """Combine two sets of options, with their presets expanded. `override` wins a conflict."""
    merged: RuleOptions = {}
    for options in (base, override):
        name = options.get("preset")
        if name is not None and name not in PRESETS:
            raise InputError(f"unknown preset {quoted(name)}: choose from {', '.join(PRESETS)}")
        layers = (PRESETS[name] if name else RuleOptions(), options)
        # Lie costs and a built-in lie model are two values of one rule.
        if "lie_costs" in options:
            merged.pop("lie_model", None)
        if any(layer.get("lie_model", LieModel.TABLE) != LieModel.TABLE for layer in layers):
            merged.pop("lie_costs", None)
        for layer in layers:
            if "colors" in layer or "symbols" in layer:
                merged.pop("colors", None)
                merged.pop("symbols", None)
            if "repeats" in layer:
                merged.pop("repeat_guesses", None)
            merged.update(layer)
    merged.pop("preset", None)
    return merged
