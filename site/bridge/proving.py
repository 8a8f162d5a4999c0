"""Proving how many guesses a small game needs. The package's checker confirms the proof."""

import mm_constraints as mm
from bridge.games import history_of
from mm_constraints.game.game import game_after
from mm_constraints.game.stored.json_form import Json
from mm_constraints.game.stored.proof_io import file_of, proof_text
from mm_constraints.game.strategy import Move
from mm_constraints.proving.wording import interval_in_words
from mm_constraints.support.errors import TooLargeError
from mm_constraints.support.phrases import counted

_SECONDS, _PATIENT_SECONDS = 20.0, 300.0
_MEBIBYTES = 256
"""A phone closes a page that takes much more."""


def prove(request: Json) -> Json:
    game = game_after(history_of(request))
    seconds = _PATIENT_SECONDS if request.get("patient") else _SECONDS
    try:
        proof = mm.prove(game, time_limit=seconds, jobs=1, memory=_MEBIBYTES)
    except TooLargeError:
        raise mm.InputError("this game is too large for me. Try fewer places or colors") from None
    is_exact = proof.status == "optimal" and proof.verified
    interval = interval_in_words(proof.lower, proof.upper)
    root = proof.strategy and proof.strategy.nodes[proof.strategy.root]
    words = (
        ["That holds if the code is on my list of likely words."]
        if game.rules.lexicon is not None
        else []
    )
    return {
        "isExact": is_exact,
        "headline": f"A sure win takes {'exactly ' if is_exact else ''}{interval}.",
        "details": [*words, *_details(proof)],
        "opening": root.guess if isinstance(root, Move) else None,
        "file": proof_text(file_of(proof)) if proof.verified else None,
    }


def _details(proof: mm.Proof) -> list[str]:
    upper = (
        proof.upper
        and f"I found a strategy that always wins within {counted(proof.upper, 'guess')}."
    )
    lower = f"No strategy always wins in fewer than {counted(proof.lower, 'guess')}."
    if proof.verified:
        check = "A separate check, which trusts nothing in my search, confirmed both."
    elif proof.upper_verified:
        check = "A separate check confirmed the strategy, but not that it is the best."
    else:
        check = "That is not fully checked."
    stopped = proof.status != "optimal" and "I had to stop before I knew the exact number."
    return [line for line in (upper, lower, check, stopped) if line]
