"""Replies, corrections and conflicts in words, for every kind of feedback."""

from collections.abc import Sequence

from mm_constraints.game.feedback import AnyReply
from mm_constraints.game.feedback.shared import SHARED
from mm_constraints.game.feedback.tiles import SHADE_NAMES, TILES, false_positions
from mm_constraints.game.hint import Hint, hint_of, stated_keys
from mm_constraints.game.lies import must_lie
from mm_constraints.game.rules import Rules
from mm_constraints.support.phrases import conflict_in_words, listed


def reply_in_words(reply: AnyReply | Hint) -> str:
    """Put a reply into words, or as much of it as a hint states.

    >>> [reply_in_words(hint) for hint in (Hint("123", 1, 2), Hint("abc", shared="hit"))]
    ['1 black, 2 white', 'hit']
    """
    hint = reply if isinstance(reply, Hint) else hint_of("", reply)
    known = {key: getattr(hint, key) for key in stated_keys(hint)}
    return ", ".join(f"{n} {key}" if isinstance(n, int) else n for key, n in known.items())


def mark_name(rules: Rules) -> str:
    """Name the unit by which a near lie changes a reply."""
    return {TILES: "tile", SHARED: "point"}.get(rules.feedback, "peg")


def false_tiles(hint: Hint, truth: AnyReply) -> tuple[int, ...]:
    """Return the positions of a hint's false tiles, from 1. A reply of counts has none."""
    return () if hint.tiles is None else false_positions(hint.tiles, str(truth))


def correction(rules: Rules, hint: Hint, truth: AnyReply) -> str:
    """Say what a false hint should have been.

    >>> rules = Rules.of(preset="wordle")
    >>> correction(rules, Hint("speed", tiles="---Y-"), rules.score("crane", "speed"))
    'tile 3 (e) should be yellow and tile 4 (e) gray'
    """
    positions = false_tiles(hint, truth)
    if not positions:
        return f"should be {reply_in_words(truth)}"
    symbols = rules.symbols_of(hint.guess)
    return listed(
        f"tile {p} ({symbols[p - 1]}){' should be' if p == positions[0] else ''} "
        + SHADE_NAMES[str(truth)[p - 1]]
        for p in positions
    )


def conflict_sentence(rules: Rules, rows: Sequence[int]) -> str:
    """Say that some rows cannot all be true, or be explained if the maker lies in every row."""
    return conflict_in_words(rows, "explained" if must_lie(rules.lie_model) else "true")
