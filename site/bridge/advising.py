"""Help with the next guess."""

import mm_constraints as mm
from bridge.checking import PATIENT_SECONDS, SECONDS
from bridge.games import history_of
from bridge.wording import in_words_of
from mm_constraints.game.game import game_after
from mm_constraints.game.stored.json_form import Json
from mm_constraints.reasons.derive import derive
from mm_constraints.reasons.json_form import derivation_to_json
from mm_constraints.strategies.advice.adviser import Adviser
from mm_constraints.strategies.advice.report import kind_of_code
from mm_constraints.strategies.names import StrategyName
from mm_constraints.support.deadline import Deadline
from mm_constraints.support.phrases import counted
from mm_constraints.support.progress import silent

_STRATEGY = StrategyName.OPTIMAL_WORST
_SECONDS_TO_ADVISE = 2.7
"""Advice should appear within three seconds, unless the player asks for a longer search."""
SECONDS_IN_PLAY = 0.5
"""When the computer plays, it looks this long for a better guess than its first idea."""


def computers_guess(game: mm.Game) -> mm.Suggestion:
    deadline = Deadline(PATIENT_SECONDS)
    return Adviser(_STRATEGY, deadline, silent, SECONDS_IN_PLAY, in_play=True).advise(game)


def advise(request: Json) -> Json:
    """Advise a player who does not know the secret."""
    game, is_patient = game_after(history_of(request | {"secret": None})), request.get("patient")
    try:
        advice = _adviser(game, PATIENT_SECONDS if is_patient else _SECONDS_TO_ADVISE).advise(game)
    except mm.OutOfTimeError:
        return {"guess": None, "text": "I found no guess in time.", "isCutShort": not is_patient}
    if advice.guess is None:
        return {"guess": None, "text": "No code is left to guess.", "isCutShort": False}
    if game.rules.lexicon is not None and not advice.listed:
        return {"guess": None, "text": "No word that I know fits.", "isCutShort": False}
    allowing = f" That allows for {counted(game.lies, 'lie')}." if game.lies else ""
    drops_hard_mode = request.get("hard") and not game.rules.hard
    caveat = " Hard mode does not apply once there are lies." if drops_hard_mode else ""
    return {
        "guess": advice.guess,
        "text": _promise(advice) + allowing + caveat,
        "isCutShort": not (advice.optimal or is_patient),
    }


def hint(request: Json) -> Json:
    """Return the deductions that a player can make from the rows, without knowing the secret."""
    history = game_after(history_of(request | {"secret": None})).history
    steps: Json = in_words_of(history.rules, derivation_to_json(derive(history, Deadline(SECONDS))))
    return steps


def _adviser(game: mm.Game, seconds: float) -> Adviser:
    """In a word game a quick strategy finds a guarantee first, and the search then improves it."""
    if game.rules.lexicon is None:
        return Adviser(_STRATEGY, Deadline(seconds), silent)
    return Adviser(_STRATEGY, Deadline(PATIENT_SECONDS), silent, seconds_to_improve=seconds / 2)


def _promise(advice: mm.Suggestion) -> str:
    noun = kind_of_code(advice)
    if advice.guaranteed is None and (advice.drawn or advice.strategy is None):
        return "There are too many codes to compare them all, so I chose among a few that fit."
    if advice.guaranteed is None:
        return f"It narrows the {noun}s down well, but I cannot promise how soon you will win."
    if advice.count == 1 and advice.guaranteed == 1:
        return f"It is the only {noun} left."
    proviso = f", if the code is a {noun}" if advice.listed else ""
    rivals = "word on my list" if advice.listed else "guess"
    best = f" No {rivals} can promise fewer." if advice.optimal else ""
    guesses = counted(advice.guaranteed, "guess")
    return f"With good play you are sure to win within {guesses}, this one included{proviso}.{best}"
