"""List or count the codes that fit a history."""

import sys
from dataclasses import replace

from mm_constraints.checking.searches.candidates import enough_codes
from mm_constraints.game.history import History
from mm_constraints.game.stored.json_form import Json
from mm_constraints.hint_model.model import Count, Engine, HintModel, Listing
from mm_constraints.hint_model.open_model import Model, build_for, history_of
from mm_constraints.hint_model.question import Question
from mm_constraints.support.deadline import Deadline
from mm_constraints.support.errors import OutOfTimeError, require_count


def codes(
    history: History | Model,
    *,
    engine: str | None = None,
    exactly: bool = False,
    limit: int | None = None,
    time_limit: float | None = None,
) -> Listing:
    """Return the codes that fit a history within its lie budget, sorted, and their count.

    The scan engine always counts them all. A solver finds them one by one, and stops at `limit` or
    at the time limit, so its count may be only a lower bound. With neither limit, in a game of over
    100,000 codes, it stops at 10,000.

    To add constraints of your own, pass a `model` instead of the history. With the presets wordle
    and fibble, the codes are the known words that fit, the likeliest first.

    Args:
        engine: "scan", "sat" or "cp-sat". The default is "scan" for a small game, and else "sat".
        exactly: Take the lie budget as the exact number of lies.
        limit: List at most this many codes. With 0, only count them.
        time_limit: Stop after this many seconds, and return the codes found so far.

    >>> from mm_constraints import Hint, History, Rules
    >>> codes(History(Rules.of(pegs=2), (Hint("12", 0, 1), Hint("13", 1, 0))))
    Listing(count=1, count_complete=True, codes=('23',))
    """
    deadline = Deadline(time_limit)
    if limit is not None:
        require_count("limit", limit, 0, sys.maxsize)
    question = Question.within_budget(history_of(history), exactly=exactly)
    has_time_limit = time_limit is not None
    try:
        model = build_for(history, deadline, engine)
        listing = _listing(model.known_words or model, question, limit, has_time_limit)
        if model.known_words is None or listing.count or not listing.count_complete:
            return listing
        return replace(listing, unlisted=model.find(question))
    except OutOfTimeError:
        return Listing(0, False, ())


def _listing(
    model: HintModel, question: Question, limit: int | None, has_time_limit: bool
) -> Listing:
    enough = None if has_time_limit else enough_codes(model.history.rules)
    if limit == 0:
        return Listing(*model.count(question, enough), ())
    return model.codes(question, limit if limit or model.engine is Engine.SCAN else enough)


def listing_to_json(listing: Listing, history: History) -> Json:
    return {**vars(listing), "lie_model": history.rules.lie_model, "assumed": history.assumed}


def listing_note(listing: Listing, *, only_count: bool) -> str | None:
    """Return a message if no code fits, or if more fit than were listed."""
    count = Count(listing.count, listing.count_complete)
    if listing.unlisted is not None:
        return (
            f"No known word fits, but the letters {listing.unlisted} do. The secret is a rare "
            "word, or a tile is wrong. Run mm check to see which tile it could be."
        )
    if count == (0, True):
        return "No code fits. Run mm check to see why."
    if only_count or listing.has_all:
        return None
    more = "" if count.complete else " For more, raise --limit or --time-limit."
    return f"Listed {len(listing.codes):,} of {count} codes.{more}"
