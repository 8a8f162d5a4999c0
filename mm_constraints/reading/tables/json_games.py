"""JSON and JSON Lines: a game with its rules and hints, a list of hints, or many of either."""

from collections.abc import Sequence
from copy import deepcopy
from typing import Any, NamedTuple, TypeGuard

from mm_constraints.game.stored.history_file import assumption_from_json
from mm_constraints.game.stored.json_form import expect
from mm_constraints.reading.headers import Headers, setting_name
from mm_constraints.reading.language.sentences import square_of
from mm_constraints.reading.refusals import Problem, Refusal, at
from mm_constraints.reading.rows import MAX_ROWS, RawRows, Stated
from mm_constraints.reading.tables.cells import read_records, require_complete
from mm_constraints.reading.tables.columns import MAX_COLUMNS, Record, find_columns, names_player
from mm_constraints.reading.text.lines import Line
from mm_constraints.reading.vocabulary import words, words_of
from mm_constraints.support.errors import InputError, TooLargeError, quoted, require_count
from mm_constraints.support.json_text import parse_json_values

_MAX_CONTAINERS = 500_000


class JsonGame(NamedTuple):
    """One game in a JSON file, before its hints are read.

    Attributes:
        hints: Each hint's value, after its number.
        unit: What those numbers count: "line" in JSON Lines, or "row" in a list.
        place: Where the game starts, if the file has several.
    """

    headers: Headers
    hints: list[tuple[int, object]]
    unit: str = "row"
    name: str = ""
    place: str = ""
    player: str = ""


def json_games(lines: Sequence[Line], headers: Headers) -> list[JsonGame]:
    """Return the games that a file holds, each with the headers that apply to it."""
    texts = dict(lines)
    source = "\n".join(texts.get(number, "") for number in range(1, lines[-1].number + 1))
    if source.count("[") + source.count("{") > _MAX_CONTAINERS:
        raise TooLargeError(f"holds more than the limit of {_MAX_CONTAINERS:,} lists and objects")
    values, unit = parse_json_values(source, MAX_ROWS + 2), "line"
    if _holds_only_settings(first := values[0][1]):
        _take_settings(first, headers, {"games"})
        values = [(0, expect(first["games"], list, "games"))] if "games" in first else values[1:]
        if not values:
            raise InputError("the JSON object has no list of 'hints'")
    if len(values) == 1 and isinstance(first := values[0][1], list) and not _is_one_hint(first):
        values, unit = list(enumerate(first, 1)), "row"
    if not any(isinstance(value, dict) and _hints_key(value) for _, value in values[:1]):
        return [JsonGame(headers, values, unit)]
    if len(values) == 1:
        return [_game(values[0][1], headers)]
    found = []
    for number, value in values:
        with at(place := f"{unit} {number}"):
            game = _game(value, deepcopy(headers))
        found.append(game._replace(name=game.name or place, place=place))
    return found


def read_hints(game: JsonGame, stated: Stated) -> RawRows:
    """Read objects, or lists such as `["1122", 0, 1]`, as the rows of one table."""
    if not game.hints:
        return RawRows()
    heading = first if _is_heading(first := game.hints[0][1]) else []
    hints, rows, names = game.hints[1:] if heading else game.hints, [], dict.fromkeys(heading)
    for number, hint in hints:
        with at(f"{game.unit} {number}"):
            rows.append(_fields(hint, heading, stated))
            names |= dict.fromkeys(rows[-1])
            require_count("the number of keys", len(names), 1, MAX_COLUMNS)
    cells = ([row.get(name, "") for name in names] for row in rows)
    records = [Record(number, own) for (number, _), own in zip(hints, cells, strict=True)]
    columns = find_columns(list(names), stated.legend, records)
    with at(f"{game.unit} {game.hints[0][0] or 1}"):
        require_complete(columns, stated)
    for (number, _), row in zip(hints, rows, strict=True):
        if missing := {columns.names[index] for index in columns.reply} - row.keys():
            raise Refusal(Problem.MISSING_COLUMN, quoted(min(missing)), at=f"{game.unit} {number}")
    return read_records(columns, records, stated, game.unit)


def _holds_only_settings(value: object) -> TypeGuard[dict[str, Any]]:
    if not isinstance(value, dict) or "guess" in map(str.lower, value) or _hints_key(value):
        return False
    return "games" in value or "rules" in value or all(map(setting_name, value))


def _hints_key(data: dict[str, Any]) -> str | None:
    keys = [key for key in data if key.lower() in words("hint_list")]
    lists = ["hints"] if "hints" in data else [key for key in keys if isinstance(data[key], list)]
    if len(lists) > 1:
        raise Refusal(Problem.RIVAL_COLUMNS, *map(quoted, lists[:2]), "hints")
    return None if "guess" in map(str.lower, data) else next(iter(lists or keys), None)


def _game(value: object, headers: Headers) -> JsonGame:
    data = expect(value, dict, "a game")
    key = _hints_key(data) or "hints"
    hints = list(enumerate(expect(data.get(key), list, key), 1))
    heading = [k for k in data if k.lower() in words("heading_list") and _is_heading(data[k])]
    names = [k for k in data if words("game", "player", "counting") >= {*words_of(k)} > set()]
    _take_settings(data, headers, {key, *heading, *names})
    name = " ".join(str(data[k])[:60] for k in names)
    player = " ".join(str(data[k])[:60] for k in names if names_player(k) and data[k] is not None)
    return JsonGame(headers, [(0, data[k]) for k in heading] + hints, name=name, player=player)


def _take_settings(data: dict[str, Any], headers: Headers, used: set[str]) -> None:
    """Record an object's settings. Unknown keys are reported, except in `mm check`'s output."""
    require_count("the number of keys", len(data), 0, MAX_COLUMNS)
    keys, ignored = {key.lower(): key for key in data}, []
    for key in sorted(data.keys() - used, key=lambda key: (key != "format", key)):
        name, value = setting_name(key), data[key]
        if key == "assumptions" and "format" in keys:
            headers.assumptions += map(assumption_from_json, expect(value, list, key))
        elif not name or (name == "version" and "format" not in keys):
            ignored += [key] if key.lower() != "rules" else []
        elif value is not None and not (name == "words" and "verdict" in keys):
            headers.state(name, value, f"key {key!r}")
    rules = data.get(keys.get("rules", ""))
    for key, value in ({} if rules is None else expect(rules, dict, "rules")).items():
        if (name := setting_name(key)) is None:
            raise InputError(f"unknown rule {quoted(key)}")
        if value is not None:
            headers.state(name, value, f"rules.{key}")
    if "verdict" not in keys:
        headers.ignored += ignored


def _is_heading(value: object) -> TypeGuard[list[str]]:
    """Say whether a list names the columns of the lists that follow it."""
    if not isinstance(value, list) or not 1 < len(value) <= MAX_COLUMNS:
        return False
    are_names = all(isinstance(name, str) and not name.isdecimal() for name in value)
    return are_names and bool(find_columns(value, {}).guess)


def _is_one_hint(value: list[object]) -> bool:
    is_pair = len(value) > 1 and isinstance(value[0], str) and isinstance(value[1], list)
    has_letters = (letters := _letters(value)) and letters[0]
    return len(value) > 1 and bool(type(value[-1]) is int or is_pair or has_letters)


def _fields(hint: object, heading: list[str], stated: Stated) -> dict[str, object]:
    """Return one hint as a flat dict, whether it is an object or a list."""
    codes = ("secret", "guess") if stated.has_secrets else ("guess",)
    hint = {"tiles": hint} if _letters(hint) else hint
    if isinstance(hint, list) and heading:
        if not len(hint) == len(heading) == len(set(heading)):
            raise InputError(f"a list must hold one value for each of {quoted(', '.join(heading))}")
        return dict(zip(heading, hint, strict=True))
    if isinstance(hint, list):
        if len(reply := hint[len(codes) :]) not in (1, 2):
            raise InputError(f"a list must hold the {' and the '.join(codes)}, then the reply")
        hint = dict(zip(codes, hint, strict=False), reply=reply if reply[1:] else reply[0])
    fields: dict[str, object] = {}
    for key, value in sorted(expect(hint, dict, "a hint").items(), key=_is_nested):
        for name, inner in value.items() if _is_nested((key, value)) else [(key, value)]:
            differs = str(fields.setdefault(name, inner)) != str(inner)
            if differs and name.lower() not in words("code"):  # A reply may repeat the guess.
                raise InputError(f"{quoted(name)} has one value here, and another in {quoted(key)}")
    for name, value in list(fields.items()):
        if letters := _letters(value):
            del fields[name]
            fields |= _with_letters(fields, *letters)
    return fields


def _is_nested(item: tuple[str, object]) -> bool:
    return isinstance(item[1], dict) and words("reply").issuperset(words_of(item[0]))


def _letters(value: object) -> tuple[str, str] | None:
    """Read the word and the squares from a list such as `[{"letter": "c", "state": "absent"}]`."""
    word, squares = "", ""
    for item in value if isinstance(value, list) else ():
        parts = item.values() if isinstance(item, dict) else item if isinstance(item, list) else ()
        letter = [part for part in parts if isinstance(part, str) and len(part) == 1]
        square = "".join(map(square_of, parts))
        if len(square) != 1 or len(letter) > 1:
            return None
        word, squares = word + "".join(letter), squares + square
    return (word, squares) if squares else None


def _with_letters(fields: dict[str, object], word: str, squares: str) -> dict[str, object]:
    """Return the fields for a list of letters. Any other key for the guess must agree."""
    names = list(fields)
    for guess in (str(fields[names[index]]) for index in find_columns(names, {}).guess):
        if word.lower() not in ("", guess.lower()):
            raise InputError(f"the guess is {quoted(guess)}, but its letters are {quoted(word)}")
        return {"tiles": squares}
    return {"guess": word, "tiles": squares}
