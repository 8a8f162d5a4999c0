"""The JSON forms of rules, hints and games. Reading validates every field."""

from collections.abc import Set
from typing import Any, TypeVar

from mm_constraints.game.game import Game, Goal
from mm_constraints.game.hint import REPLY_KEYS, Hint
from mm_constraints.game.lies import LieCosts, LieModel, must_lie
from mm_constraints.game.reply_table import ReplyTable
from mm_constraints.game.rules import Rules
from mm_constraints.support.errors import InputError, quoted

Json = dict[str, Any]
T = TypeVar("T")

_LABEL_KEYS = ("secrets", "guesses", "replies")
_KINDS: dict[type, str] = {
    dict: "an object",
    list: "a list",
    str: "text",
    int: "a whole number",
    bool: "true or false",
}


def expect(value: object, kind: type[T], place: str) -> T:
    """Return `value` if it is of this JSON kind, or else raise an error naming its place."""
    if type(value) is not kind:
        found = "missing" if value is None else quoted(value)
        raise InputError(f"{place} must be {_KINDS[kind]}, but is {found}")
    return value


def expect_keys(value: object, keys: Set[str], place: str) -> Json:
    """Return `value` if it is an object with no other keys than these, and refuse it otherwise."""
    given = expect(value, dict, place)
    if not given.keys() <= keys:
        unknown = min(map(str, given.keys() - keys))
        raise InputError(f"{place} has the unknown key {quoted(unknown)}")
    return given


def rules_to_json(rules: Rules) -> Json:
    """Return the rules. The less common ones are left out unless they are in force."""
    optional = {
        "lie_model": None if rules.lie_model is LieModel.ANY else rules.lie_model.value,
        "guesses": list(rules.extra_guesses),
        "lexicon": rules.lexicon and rules.lexicon.value,
        "hard": rules.hard,
        "lie_costs": rules.lie_costs and {t: dict(row) for t, row in rules.lie_costs.rows.items()},
    }
    in_force = {key: value for key, value in optional.items() if value}
    if (table := rules.reply_table) is not None:
        labels = {key: list(getattr(table, key)) for key in _LABEL_KEYS}
        return {"reply_table": {**labels, "rows": [row.hex() for row in table.rows]}, **in_force}
    return {
        "pegs": rules.pegs,
        "symbols": list(rules.symbols),
        "repeats": rules.repeats,
        "repeat_guesses": rules.repeat_guesses,
        "leading_zero": rules.leading_zero,
        "feedback": str(rules.feedback),
        "words": None if rules.words is None else list(rules.words),
        **in_force,
    }


def rules_from_json(data: object) -> Rules:
    """Read rules that state at least their pegs and symbols, or else a table."""
    given = {key: value for key, value in expect(data, dict, "rules").items() if value is not None}
    if "lie_costs" in given:
        rows = expect(given["lie_costs"], dict, "rules.lie_costs")
        given["lie_costs"] = LieCosts.of({t: expect(rows[t], dict, "a row of costs") for t in rows})
    if "reply_table" in given:
        given["reply_table"] = _table_from_json(given["reply_table"])
        return Rules.of(**given)
    expect(given.get("pegs"), int, "rules.pegs")
    expect(given.get("symbols"), list, "rules.symbols")
    for name in ("words", "guesses"):
        expect(given.get(name, []), list, f"rules.{name}")
    if shorthand := given.keys() & {"preset", "colors"}:
        raise InputError(f"unknown rule {quoted(min(shorthand))}")
    return Rules.of(**given)


def _table_from_json(data: object) -> ReplyTable:
    given = expect_keys(data, {*_LABEL_KEYS, "rows"}, "rules.reply_table")
    secrets, guesses, replies, rows = (
        tuple(expect(given.get(key), list, f"reply_table.{key}")) for key in (*_LABEL_KEYS, "rows")
    )
    try:
        cells = tuple(map(bytes.fromhex, rows))
    except (TypeError, ValueError):
        raise InputError("a row of the table must be two hexadecimal digits a cell") from None
    return ReplyTable(secrets, guesses, replies, cells)


def hint_to_json(rules: Rules, hint: Hint) -> Json:
    return {key: getattr(hint, key) for key in ("guess", *rules.hit._fields)}


def game_to_summary(game: Game) -> Json:
    """Return the keys that say which game a result is about."""
    rows = [hint_to_json(game.rules, hint) for hint in game.hints]
    return {
        "rules": rules_to_json(game.rules),
        "lies": game.lies,
        "lie_model": game.rules.lie_model.value,
        **({"honest_hits": game.honest_hits} if must_lie(game.rules.lie_model) else {}),
        "goal": game.goal.value,
        **({"history": rows} if rows else {}),
    }


def game_from_summary(data: Json) -> Game:
    """Read the game from the keys that `game_to_summary` writes."""
    rules = rules_from_json(data.get("rules"))
    if data.get("lie_model") not in (None, rules.lie_model):
        raise InputError(f"lie_model is not as in the rules, where it is {rules.lie_model}")
    rows = [] if data.get("history") is None else expect(data["history"], list, "history")
    honest_hits = data.get("honest_hits")
    if honest_hits is not None or must_lie(rules.lie_model):
        expect(honest_hits, bool, "honest_hits")
    game = Game(
        rules,
        expect(data.get("lies"), int, "lies"),
        Goal(expect(data.get("goal"), str, "goal")),
        hints_from_json(rules, rows),
        bool(honest_hits),
    )
    if game.rules is not rules:
        raise InputError("with the goal guess, the table's last reply must be its hit")
    return game


def hints_from_json(rules: Rules, rows: list[object]) -> tuple[Hint, ...]:
    """Read the rows. It is left to `History` to refuse a guess or reply that breaks the rules."""
    hints = []
    for row, data in enumerate(rows, 1):
        hint = expect_keys(data, {"guess", *rules.hit._fields}, f"row {row} of history")
        guess = expect(hint.get("guess"), str, f"row {row}: guess")
        hints.append(Hint(guess, *map(hint.get, REPLY_KEYS)))
    return tuple(hints)
