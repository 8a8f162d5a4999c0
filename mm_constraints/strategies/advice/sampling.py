"""Use a solver to draw codes that fit, when there are too many codes to list."""

import random
from contextlib import suppress
from dataclasses import replace
from itertools import cycle, islice

from mm_constraints.game.game import Game
from mm_constraints.game.rules import Code
from mm_constraints.hint_model.choose import build_model
from mm_constraints.hint_model.model import HintModel, Listing
from mm_constraints.hint_model.question import Peg, Question
from mm_constraints.support.deadline import Deadline
from mm_constraints.support.errors import OutOfTimeError

_MOST_LISTED = 1000
_DRAWS = 200
_WORK_PER_STAGE = 1.0
"""The solver's effort for listing, and again for drawing. Unlike seconds, it is repeatable."""


def draw_codes(game: Game, deadline: Deadline, seconds: float) -> Listing:
    """Return all the codes that fit within the budget if they are few, and otherwise a sample.

    Left to itself, a solver lists codes that differ in a peg or two, which is a poor sample. So
    each code is drawn with some of its pegs fixed at random.

    The work stops `seconds` after the first code is found. If it ends sooner, the same game always
    gives the same sample.

    Raises:
        OutOfTimeError: No code was found, and it is not proven that there is none.
    """
    history = game.history
    model = build_model(history, deadline)
    question = Question.within_budget(history)
    if game.follows_false_hit:
        question = question.other_than(game.rules, game.hints[-1].guess)
    witness = model.find(question)
    if witness is None:
        return Listing(0, True, ())
    # Half of the time is kept for choosing among the codes.
    model.deadline = deadline.within(min(seconds, deadline.remaining / 2))
    model.allowance = _WORK_PER_STAGE
    listing = model.codes(question, _MOST_LISTED)
    if listing.count_complete and listing.count == len(listing.codes):
        return listing
    model.allowance = _WORK_PER_STAGE
    drawn = {witness}
    with suppress(OutOfTimeError):
        fewest = next(k for k in range(history.lies + 1) if model.find(replace(question, most=k)))
        chance = random.Random(0)
        # Codes that need few lies are rare but matter most, so each number of lies gets its turn.
        for most in islice(cycle(range(fewest, history.lies + 1)), _DRAWS):
            drawn.add(_draw(model, replace(question, most=most), chance))
    count = max(listing.count, len(drawn.union(listing.codes)))
    return Listing(count, listing.count_complete, tuple(sorted(drawn, key=history.rules.colors_of)))


def _draw(model: HintModel, question: Question, chance: random.Random) -> Code:
    """Pick a code at random, then free its pegs one by one until the question has an answer."""
    rules = model.history.rules
    places = chance.sample(range(rules.pegs), rules.pegs)
    demands = tuple(frozenset({Peg(place, chance.randrange(rules.colors))}) for place in places)
    while (code := model.find(replace(question, demands=question.demands + demands))) is None:
        demands = demands[:-1]
    return code
