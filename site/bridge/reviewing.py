"""A game reviewed move by move, as `mm review` does."""

import mm_constraints as mm
from bridge.checking import PATIENT_SECONDS
from bridge.games import history_of
from bridge.wording import sentence
from mm_constraints.game.stored.json_form import Json
from mm_constraints.reviewing import Review, words
from mm_constraints.support.phrases import counted

_SECONDS = 2.3
"""Figures that are not exact by then are estimated, and the player may ask for more time."""


def review(request: Json) -> Json:
    seconds = PATIENT_SECONDS if request.get("patient") else _SECONDS
    reviewed = mm.review(history_of(request), time_limit=seconds)
    advice = " Fix the wrong reply, or allow a lie." if reviewed.verdict else ""
    return {
        "conclusion": reviewed.conclusion + advice,
        "rows": [_row(reviewed, number) for number in range(1, len(reviewed.rows) + 1)],
        "legend": list(map(sentence, words.legend(reviewed))),
        "picture": reviewed.svg() if reviewed.rows else None,
        "isCutShort": not request.get("patient") and not all(row.exact for row in reviewed.rows),
    }


def _row(reviewed: Review, number: int) -> Json:
    row = reviewed.rows[number - 1]
    figures = [f"{name} {text}" for name, text in words.figures(reviewed, number).items()]
    return {
        "grade": row.grade,
        "figures": [f"{counted(row.codes_after, words.code_noun(reviewed))} left", *figures],
        "better": words.better_guess(row),
        "note": reviewed.note(number),
    }
