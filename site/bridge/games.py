"""The games on the menu, and how a request names a game and its rows."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

import mm_constraints as mm
from mm_constraints.drawing.board_rules import board_rules
from mm_constraints.drawing.rule_words import false_hit_rule, small_lie, symbol_noun
from mm_constraints.game.hint import REPLY_KEYS
from mm_constraints.game.lies import lies_freely, must_lie
from mm_constraints.game.stored.history_file import assumption_from_json
from mm_constraints.game.stored.json_form import Json, hint_to_json, rules_to_json
from mm_constraints.support.errors import quoted
from mm_constraints.support.phrases import counted


class Entry(NamedTuple):
    title: str
    rules: mm.Rules


MENU = {
    "classic": Entry("Mastermind", mm.Rules.of(preset="classic")),
    "classroom": Entry("The classroom game", mm.Rules.of(preset="cemc")),
    "bulls-cows": Entry("Bulls and Cows", mm.Rules.of(preset="bulls-cows")),
    "lock": Entry("A lock puzzle", mm.Rules.of(pegs=3, colors=10)),
    "wordle": Entry("Wordle", mm.Rules.of(preset="wordle")),
    "fibble": Entry("Fibble", mm.Rules.of(preset="fibble")),
}


def rules_of(game: str | Json) -> mm.Rules:
    """Return the rules of a game on the menu, or those that a player has stated."""
    if isinstance(game, str):
        if game not in MENU:
            raise mm.InputError(f"there is no game called {quoted(game)}")
        return MENU[game].rules
    try:
        return mm.Rules.of(**{name: value for name, value in game.items() if value is not None})
    except TypeError:  # Only a link that was tampered with has values of the wrong type.
        raise mm.InputError("these rules cannot be read") from None


def game_with(rules: mm.Rules) -> str | Json:
    """Return what `rules_of` takes for these rules: their name on the menu, if they have one.

    Hard mode is left out, since a screen's state has a field of its own for it.
    """
    rules = replace(rules, hard=False)
    on_menu = (name for name, entry in MENU.items() if entry.rules == rules)
    return next(on_menu, None) or rules_to_json(rules)


def history_of(request: Json) -> mm.History:
    hints = tuple(
        mm.Hint(hint["guess"], **{key: hint.get(key) for key in REPLY_KEYS})
        for hint in request.get("hints", ())
    )
    rules = rules_of(request["game"])
    is_honest = not (request["lies"] or must_lie(rules.lie_model))
    return mm.History(
        replace(rules, hard=request.get("hard", False) and is_honest),
        hints,
        request["lies"],
        request.get("honest_hits", False),
        request.get("secret"),
        tuple(map(assumption_from_json, request.get("assumptions", ()))),
    )


def rows_to_json(rules: mm.Rules, hints: Iterable[mm.Hint]) -> list[Json]:
    return [hint_to_json(rules, hint) for hint in hints]


def describe(game: str | Json) -> Json:
    """Return what a screen needs to draw a game and to state its rules: a `GameInfo`."""
    rules = rules_of(game)
    rules.require_pegs("this page")
    size = f"{counted(rules.pegs, 'place')} and {counted(rules.colors, symbol_noun(rules))}"
    if rules.words is not None:
        size = counted(len(rules.words), "word")
    return {
        "title": MENU[game].title if isinstance(game, str) else f"a game of {size}",
        "rules": board_rules(rules),
        "options": rules_to_json(rules),
        "mustLie": must_lie(rules.lie_model),
        "lieRule": _size_of_a_lie(rules),
        "falseHitRule": false_hit_rule(mm.Game(rules)),
    }


def _size_of_a_lie(rules: mm.Rules) -> str:
    if must_lie(rules.lie_model):
        return f"In every reply but the win, {small_lie(rules)}."
    return "" if lies_freely(rules.lie_model) else f"In a lie, {small_lie(rules)}."
