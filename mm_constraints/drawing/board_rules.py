"""A game's rules as JSON for assets/board.js, on the strategy page and on the site."""

from mm_constraints.drawing.palette import peg_colors
from mm_constraints.drawing.rule_words import describe_code, is_bulls_and_cows
from mm_constraints.game.rules import Rules
from mm_constraints.game.stored.json_form import Json

_MOST_REPLY_BUTTONS = 28
"""Up to six pegs, each reply gets a button. With more, the player enters each count in turn."""


def board_rules(rules: Rules) -> Json:
    """Return what a browser needs to draw a game's board and to let a player enter rows."""
    has_buttons = rules.feedback.reply_count(rules.pegs) <= _MOST_REPLY_BUTTONS
    return {
        "pegs": rules.pegs,
        "symbols": rules.symbols,
        "colors": list(peg_colors(rules.symbols).values()),
        "feedback": "bulls-cows" if is_bulls_and_cows(rules) else str(rules.feedback),
        "buttons": [reply._asdict() for reply in rules.replies] if has_buttons else None,
        "codeRule": describe_code(rules),
        "words": rules.words and [word for word in rules.words if rules.is_secret(word)],
    }
