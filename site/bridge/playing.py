"""A round against the computer, with the limits and scores of `mm play`.

Python stores nothing between requests. Each request holds the whole round so far. The answer holds
the round's new state, and says what the player must do next.
"""

from dataclasses import replace

import mm_constraints as mm
from bridge.advising import computers_guess
from bridge.checking import SECONDS
from bridge.games import history_of, rows_to_json
from bridge.old_links import word_of_version_1
from bridge.questions import about_slips, about_the_win, answer_that_changes, question
from bridge.wording import in_words_of
from mm_constraints.checking import judge
from mm_constraints.checking.verdict import verdict_to_json
from mm_constraints.classroom.round import Awaited, Round, some_code_fits, valid_secret
from mm_constraints.drawing.rule_words import lie_rule
from mm_constraints.game.game import game_after, may_lie
from mm_constraints.game.history import MAX_HINTS
from mm_constraints.game.lies import must_lie
from mm_constraints.game.stored.json_form import Json
from mm_constraints.support.phrases import counted

_FIX_OR_REVEAL = "Tap a row to fix its reply, or tell me your code and I will find the mistake."


def play(request: Json) -> Json:
    is_breaking = request["mode"] == "break"
    played = _round(request)
    if request.get("guess") is not None:
        played = played.guess(request["guess"])
    rules = played.game.rules
    turn = _as_maker(played, request) if is_breaking else _as_breaker(played, request)
    state = {
        "hints": rows_to_json(rules, played.game.hints),
        "secret": played.secret if is_breaking else turn.get("code"),
        "pending": turn.get("pending"),
    }
    blank: Json = {"verdict": None, "questions": [], "code": None, "outcome": None, "score": None}
    score = turn.get("score")
    answer: Json = in_words_of(rules, blank | turn) | {"state": state}
    return answer | {
        "rules": [lie_rule(played.game, "I" if is_breaking else "You"), _scoring(played)],
        "standing": _match_score(request, score),
    }


def _round(request: Json) -> Round:
    game, seed = game_after(history_of(request | {"secret": None})), request["seed"]
    is_old = request["is_seed_of_version_1"]
    attempts = MAX_HINTS if is_old else None  # Those rounds had no limit.
    if request["mode"] != "break":
        return mm.start_round(game, "make", attempts=attempts)
    fresh = mm.start_round(replace(game, hints=()), attempts=attempts, seed=seed)
    secret = request["secret"]
    if secret is None and is_old and game.rules.lexicon is not None:
        secret = word_of_version_1(game.rules, seed)
    secret = valid_secret(game.rules, secret or str(fresh.secret))
    played = replace(fresh, game=game, secret=secret)
    if played.first_mistake(secret):
        raise mm.InputError("these rows do not fit the code in this link")
    return played


def _as_maker(played: Round, request: Json) -> Json:
    game = played.game
    if played.is_won:
        return _ended(played, "won", f"You got it in {counted(len(game.hints), 'guess')}!")
    if played.score is not None or request["gave_up"]:
        why = "You gave up." if played.score is None else "You are out of guesses."
        return _ended(played, "lost", f"{why} The code was {played.secret}.")
    opening = _opening(game, "I have a code.", "I")
    if game.hints and game.rules.announces_hit(game.hints[-1]):
        opening = "That looks like the win, but it is not my code. "
    return {"awaits": Awaited.GUESS, "text": f"{opening}What is guess {_turn(played)}?"}


def _as_breaker(played: Round, request: Json) -> Json:
    game = played.game
    if request["secret"] is not None:
        return _with_secret(played, valid_secret(game.rules, request["secret"].strip()))
    if played.is_won:
        return _with_secret(played, game.hints[-1].guess)
    if played.may_be_won:
        if not (request.get("denies_hit") or request.get("pending")):
            guess = game.hints[-1].guess
            answers = (
                answer_that_changes("Yes", secret=guess),
                answer_that_changes("No", denies_hit=True),
            )
            asked = question(f"Is {guess} your code?", *answers)
            return {"awaits": "answer", "text": "That may be the win.", "questions": [asked]}
        played = played.deny_hit()
    if not some_code_fits(game):
        return _verdict_and_questions(game) | {"awaits": Awaited.SECRET, "text": _FIX_OR_REVEAL}
    if played.score is not None:
        return {"awaits": Awaited.SECRET, "text": "I am out of guesses. What was your code?"}
    return _next_guess(played, request.get("pending"))


def _next_guess(played: Round, pending: str | None) -> Json:
    """Choose the computer's guess, or keep the `pending` one that the player has already seen.

    The search has a time limit, so running it again after a reload could give another guess.
    """
    game, doubt = played.game, {}
    guess = pending and game.rules.read_code(pending)
    if guess is None or game.rules.lexicon is not None:
        advice = computers_guess(game)
        guess = guess or advice.guess
        if guess is None or (game.rules.lexicon is not None and not advice.listed):
            return _verdict_and_questions(game) | {"awaits": Awaited.SECRET, "text": _FIX_OR_REVEAL}
        if (
            advice.listed
            and not advice.likely
            and (found := _verdict_and_questions(game))["questions"]
        ):
            doubt = found
    opening = _opening(game, "Think of a code.", "You")
    text = f"{opening}Guess {_turn(played)} is {guess}. What is your reply?"
    return doubt | {"awaits": Awaited.REPLY, "pending": guess, "text": text}


def _verdict_and_questions(game: mm.Game) -> Json:
    history = game.history
    if history.hints and history.rules.announces_hit(history.hints[-1]):
        # The rules say that a hit is true, but the player may have made a mistake in that very row.
        history = replace(history, honest_hits=game.honest_hits)
    report = mm.check(history, time_limit=SECONDS)
    # Where a hit may be false, the player has been asked about it already.
    asks_about_win = report.contested_win is not None and not must_lie(history.rules.lie_model)
    questions = [about_the_win(history)] if asks_about_win else []
    questions += [about_slips(report, keeps_later_rows=False)] if report.slips else []
    return {"verdict": verdict_to_json(report.full_verdict), "questions": questions}


def _with_secret(played: Round, secret: str) -> Json:
    """End the round if the replies fit this secret, or else offer to fix the first wrong one."""
    told = replace(played, secret=secret)
    if (row := played.first_mistake(secret)) is None:
        if told.is_won:
            return _ended(told, "lost", f"I got it in {counted(len(told.game.hints), 'guess')}.")
        return _ended(told, "won", "You beat me: I did not find your code.")
    fixed = played.reveal(secret)
    rows = rows_to_json(played.game.rules, fixed.game.hints)
    verb = f"Put row {row} right" if fixed.pending is None else f"Give reply {row} again"
    fix = answer_that_changes(
        f"{verb}, and play on", hints=rows, pending=fixed.pending, secret=None
    )
    other = answer_that_changes("That was not my code", secret=None)
    return {
        "awaits": "answer",
        "text": f"The first wrong reply is in row {row}.",
        "verdict": verdict_to_json(judge(told.history, time_limit=SECONDS)),
        "questions": [question("Shall I forget your code, and go on from there?", fix, other)],
        "code": secret,
    }


def _ended(played: Round, outcome: str, text: str) -> Json:
    """`outcome` says whether the player won. Giving up scores as if every guess had missed."""
    has_verdict = played.game.hints and may_lie(played.game)
    verdict = verdict_to_json(judge(played.history, time_limit=SECONDS)) if has_verdict else None
    score = played.score or played.attempts + 1
    return {
        "awaits": Awaited.NOTHING,
        "text": text,
        "verdict": verdict,
        "code": played.secret,
        "outcome": outcome,
        "score": score if _has_limit(played) else None,
    }


def _opening(game: mm.Game, greeting: str, maker: str) -> str:
    if game.hints:
        return ""
    return f"{greeting} {lie_rule(game, maker)} " if may_lie(game) else f"{greeting} "


def _has_limit(played: Round) -> bool:
    return played.attempts < MAX_HINTS


def _turn(played: Round) -> str:
    limit = f" of {played.attempts}" if _has_limit(played) else ""
    return f"{len(played.game.hints) + 1}{limit}"


def _scoring(played: Round) -> str:
    if not _has_limit(played):
        return "This round has no limit on guesses."
    return (
        f"The guesser has {counted(played.attempts, 'guess')}, and gets a point for each one used, "
        f"or {played.attempts + 1} points if the code is not found. Then swap roles: the player "
        "with fewer points wins."
    )


def _match_score(request: Json, score: int | None) -> str:
    """Add up the match. The players swap roles after each round, so its scores alternate."""
    latest_first = [score, *reversed(request.get("scores", ()))]
    rounds = len(latest_first) - (score is None)
    guesser, other = (sum(filter(None, latest_first[turn::2])) for turn in (0, 1))
    yours, mine = (guesser, other) if request["mode"] == "break" else (other, guesser)
    if rounds == 0:
        return ""
    totals = f"Score after {counted(rounds, 'round')}: you {yours}, me {mine}."
    if rounds % 2:
        return totals
    leader = "We are level" if yours == mine else "You lead" if yours < mine else "I lead"
    return f"{totals} {leader}."
