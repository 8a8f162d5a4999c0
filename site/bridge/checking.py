"""The jobs of the screen that checks a game."""

import mm_constraints as mm
from bridge.games import history_of
from bridge.questions import questions_on
from bridge.wording import assumed, in_words_of, sentence
from mm_constraints.checking.verdict import RowStatus, verdict_to_json
from mm_constraints.classroom.round import valid_secret
from mm_constraints.game.game import game_after
from mm_constraints.game.stored.json_form import Json
from mm_constraints.reasons.json_form import derivation_to_json
from mm_constraints.support.phrases import counted, so_many_fit

SECONDS = 2.0
"""How long a job may take. It is short, since the player's next request has to wait for it."""
PATIENT_SECONDS = 30.0
"""How long a job may take after the player presses "Think longer", which sets `patient`."""

_CODES_SHOWN = 24
_PARTS_NOT_SHOWN = {"count", "possible_symbols", "remaining"}
"""Parts of a report that the site does not show, so it does not matter if they are unfinished."""


def seconds_for(request: Json) -> float:
    return PATIENT_SECONDS if request.get("patient") else SECONDS


def check(request: Json) -> Json:
    history, seconds = history_of(request), seconds_for(request)
    report = mm.check(history, time_limit=seconds)
    verdict, lies = report.full_verdict, max(history.lies, report.min_lies or 0)
    is_over = history.secret is not None or any(r.status is RowStatus.WON for r in verdict.rows)
    alternatives = [alternative.description for alternative in report.alternatives]
    return {
        "verdict": in_words_of(history.rules, verdict_to_json(verdict)),
        "questions": list(questions_on(report)),
        "assumed": assumed(history),
        "alternatives": list(map(sentence, in_words_of(history.rules, alternatives))),
        "codes": None if is_over else _codes(history_of(request | {"lies": lies}), seconds),
        "lies": lies,
        "isOver": is_over,
        "hasNextGuess": not (is_over or game_after(history).was_hit),
        "isCutShort": not _PARTS_NOT_SHOWN.issuperset(report.unfinished),
    }


def reasons(request: Json) -> Json:
    """Give the steps of `mm check --why`. This is a job of its own, so the verdict comes first."""
    history = history_of(request)
    report = mm.check(history, why=True, time_limit=2 * seconds_for(request))
    if (derivation := report.blame or report.derivation) is None:
        return {"steps": [], "steps_complete": False, "conclusion": "I found no reasons in time."}
    steps: Json = in_words_of(history.rules, derivation_to_json(derivation))
    return steps


def read_secret(request: Json) -> str:
    return valid_secret(history_of(request).rules, request["text"].strip())


def draw(request: Json) -> str:
    from mm_constraints.checking.picture import board_svg

    return board_svg(mm.check(history_of(request), time_limit=SECONDS))


def _codes(history: mm.History, seconds: float) -> Json | None:
    listing = mm.codes(history, limit=_CODES_SHOWN, time_limit=seconds)
    if not listing.count:
        return None
    noun = "code" if history.rules.lexicon is None else "known word"
    floor = "" if listing.count_complete else "At least "
    allowing = f", allowing for {counted(history.lies, 'false row')}" if history.lies else ""
    is_whole = listing.count_complete and len(listing.codes) == listing.count
    notes = [
        "" if is_whole else f"Here are {len(listing.codes)}.",
        "The likeliest come first." if history.rules.lexicon and listing.count > 1 else "",
        "The word may also be one that my list lacks." if history.rules.lexicon else "",
    ]
    return {
        "title": f"{floor}{so_many_fit(listing.count, noun)}{allowing}",
        "shown": listing.codes,
        "note": " ".join(filter(None, notes)),
    }
