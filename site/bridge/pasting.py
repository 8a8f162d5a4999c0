"""Reading a paste, in each way that the player may mean it."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import asdict
from typing import cast

import mm_constraints as mm
from bridge.games import describe, game_with, rows_to_json, rules_of
from bridge.wording import assumed, sentence
from mm_constraints.drawing.rule_words import is_bulls_and_cows
from mm_constraints.game.assumptions import repeats_are_doubtful
from mm_constraints.game.lies import must_lie
from mm_constraints.game.rule_options import RuleOptions
from mm_constraints.game.stored.json_form import Json, rules_to_json
from mm_constraints.reading.document import Named, games_in
from mm_constraints.reading.refusals import Proposal, Refusal
from mm_constraints.reading.sources import Request, find_contents


def read(request: Json) -> Json:
    """Return the possible readings, likeliest first. Whether a code fits does not affect that."""
    text = request["text"]
    readings: dict[tuple[str, str], Named] = {}
    for options in _rules_to_try(text, rules_of(request["game"])):
        with suppress(mm.InputError):
            for game in _games_in(text, options):
                # If two tries give the same rules, keep the later one. It stated fewer of them, so
                # it records which were only assumed, and the verdict can ask about those.
                earlier = readings.setdefault(key := (game.name, str(game.history.rules)), game)
                if earlier.history.rules == game.history.rules:
                    readings[key] = game
    if not readings:
        return _refused(request)
    return {"refusal": None, "readings": _shown(readings.values(), request)}


def _refused(request: Json) -> Json:
    """Say why a paste was refused, and offer the readings that the refusal proposes."""
    text = request["text"]
    try:
        _games_in(text, RuleOptions())
    except Refusal as refusal:
        proposed = [game for one in refusal.proposals for game in _read_as_proposed(one, text)]
        example = refusal.example and f"I can always read rows like this one: {refusal.example}"
        return {
            "refusal": [sentence(refusal.cause), *filter(None, [example])],
            "readings": _shown(proposed, request),
        }
    raise mm.InputError("I found no guess with a reply in that")


def _read_as_proposed(proposal: Proposal, text: str) -> list[Named]:
    options = {name: value for name, value in proposal.keywords.items() if name != "pattern"}
    request = Request(cast(RuleOptions, options), pattern=proposal.keywords.get("pattern"))
    return games_in("\n".join([*proposal.headers, text]), request)


def _shown(games: Iterable[Named], request: Json) -> list[Json]:
    return [_reading(game, request["lies"]) for game in games]


def _games_in(text: str, options: RuleOptions) -> list[Named]:
    return [game for game in games_in(text, Request(options)) if game.history.hints]


def _rules_to_try(text: str, chosen: mm.Rules) -> Iterator[RuleOptions]:
    """Yield the rules under which to try reading a text, likeliest first.

    They are: Bulls and Cows, if the text counts those; the game chosen on the screen; that game
    with the text's own names for the colors; and no rules, so that they are inferred. A text that
    states its own rules gets only the last.
    """
    if not _states_rules(text):
        if not is_bulls_and_cows(chosen):
            yield from _as_bulls_and_cows(text)
        options = {key: value for key, value in rules_to_json(chosen).items() if value is not None}
        yield cast(RuleOptions, options)
        renamed = {key: value for key, value in options.items() if key != "symbols"}
        yield cast(RuleOptions, renamed | {"colors": chosen.colors})
    yield RuleOptions()


def _as_bulls_and_cows(text: str) -> list[RuleOptions]:
    """Return the rules of that game, if the text counts bulls and cows and no guess breaks them."""
    with suppress(mm.InputError):
        histories = [game.history for game in _games_in(text, RuleOptions())]
        if histories and repeats_are_doubtful(histories[0].assumptions):
            options = RuleOptions(preset="bulls-cows", pegs=histories[0].rules.pegs)
            rules = mm.Rules.of(**options)
            if all(rules.is_guess(hint.guess) for one in histories for hint in one.hints):
                return [options]
    return []


def _states_rules(text: str) -> bool:
    with suppress(mm.InputError):
        return any(contents.options for contents in find_contents(text, Request()))
    return False


def _reading(named: Named, chosen_lies: int) -> Json:
    history, rules = named.history, named.history.rules
    rules.require_pegs("this page")
    game = game_with(rules)
    state = {
        "game": game,
        "lies": 0 if must_lie(rules.lie_model) else history.lies or chosen_lies,
        "hints": rows_to_json(rules, history.hints),
        "secret": history.secret,
        "honest_hits": history.honest_hits,
        "hard": rules.hard,
        "assumptions": [asdict(one) for one in history.assumptions],
    }
    return {"name": named.name, "state": state, "info": describe(game), "assumed": assumed(history)}
