"""Worksheets."""

import mm_constraints as mm
from bridge.games import history_of
from mm_constraints.game.stored.json_form import Json
from mm_constraints.support.phrases import counted

_SECONDS = 120.0


def worksheet(request: Json) -> Json:
    """Return the sheet with and without its answer key, so that the player can switch at once."""
    history = history_of(request | {"hard": False})
    sheet = mm.worksheet(
        history.rules,
        puzzles=request["puzzles"],
        lies=history.lies,
        honest_hits=history.honest_hits,
        difficulty=request["difficulty"] or "mixed",
        seed=request["set"],
        time_limit=_SECONDS,
    )
    if not sheet.puzzles:
        raise mm.OutOfTimeError
    sentences = [f"Set {sheet.seed} has {counted(len(sheet.puzzles), 'puzzle')}."]
    if not sheet.complete:
        sentences.append("There was no time to find more.")
    if sheet.has_too_many_words:
        sentences.append("Your word list is too long for the sheet, so hand it out yourself.")
    return {
        "text": " ".join(sentences),
        "withKey": sheet.html(),
        "withoutKey": sheet.html(key=False),
    }
