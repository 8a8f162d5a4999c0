"""The package's sentences, as a player should read them."""

import re
from typing import Any

import mm_constraints as mm
from mm_constraints.drawing.rule_words import is_bulls_and_cows
from mm_constraints.game.assumptions import Assumed, Assumption
from mm_constraints.support.phrases import counted

_PLAINER = {
    r" \(--[^)]*\)": "",
    r"(?<= )(\d+)x(\d+)\b": r"\1 places and \2 colors",
    r"\b(\d+) pegs?\b": r"\1 places",
    r"\b1 (place|color)s\b": r"1 \1",
    r"^pegs\b": "the number of places",
    r"^colors\b": "the number of colors",
    r"\bmore pegs\b": "more places",
    r"\bthe feedback is\b": "the kind of reply is",
}
"""Replacements that drop a message's flags, and turn its terms into those of the site's forms."""
_QUOTED = re.compile(r"""(?<!\w)('[^']*'|"[^"]*")(?!\w)""")
_KEY_PEG = re.compile(r"(?:(\d+) )?\b(black|white)\b(?: pegs?)?")
_ANIMALS = {"black": "bull", "white": "cow"}
_SHOWN_BY_THE_BOARD = {Assumed.PEGS, Assumed.DEFAULT_PEGS, Assumed.SYMBOL_NAMES, Assumed.FEEDBACK}


def sentence(text: str) -> str:
    """Put a message in the site's terms, and give it its capital and its full stop."""
    parts = _QUOTED.split(text)
    parts[::2] = map(_plainer, parts[::2])  # The odd parts quote the player, and must not change.
    text = "".join(parts)
    return text[:1].upper() + text[1:] + ("" if text.endswith((".", "?")) else ".")


def _plainer(text: str) -> str:
    for term, plainer in _PLAINER.items():
        text = re.sub(term, plainer, text)
    return text


def in_words_of(rules: mm.Rules, data: Any) -> Any:
    """In Bulls and Cows, reword all text in some JSON: "1 black, 2 white" to "1 bull, 2 cows"."""
    if not is_bulls_and_cows(rules):
        return data
    if isinstance(data, dict):
        return {key: in_words_of(rules, value) for key, value in data.items()}
    if isinstance(data, list | tuple):
        return [in_words_of(rules, item) for item in data]
    return _KEY_PEG.sub(_as_animal, data) if isinstance(data, str) else data


def _as_animal(found: re.Match[str]) -> str:
    animal = _ANIMALS[found[2]]
    return counted(int(found[1]), animal) if found[1] else animal


def assumed(history: mm.History) -> list[str]:
    """Say what was assumed when the rows were pasted, unless the board shows it."""
    rules = history.rules
    # A game of English words has the whole alphabet, which goes without saying.
    shown = _SHOWN_BY_THE_BOARD | ({Assumed.SYMBOLS} if rules.lexicon else set())
    hidden = (one for one in history.assumptions if one.kind not in shown)
    return [in_words_of(rules, _assumption(rules, one)) for one in hidden]


def _assumption(rules: mm.Rules, assumption: Assumption) -> str:
    match assumption.kind:
        case Assumed.SYMBOLS:
            colors = counted(rules.colors, "color")
            return f"I took the game to have {colors}, since the text does not say."
        case Assumed.REPEATS_IN_BULLS_AND_COWS:
            return "I took it that a digit may repeat, since the text does not say."
        case Assumed.HONEST_HITS:
            return "I took it that only the code gets the winning reply, as in all older files."
        case _:
            return sentence(str(assumption))
