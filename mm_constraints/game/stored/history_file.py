"""Saving a history as text or JSON, and reading back exactly what was saved."""

import json
import re
from contextlib import suppress

from mm_constraints.game.assumptions import Assumed, Assumption, still_assumed
from mm_constraints.game.hint import Hint
from mm_constraints.game.history import History
from mm_constraints.game.rule_options import RuleOptions, merge_options
from mm_constraints.game.rules import Rules
from mm_constraints.game.stored.json_form import (
    Json,
    expect,
    hint_to_json,
    hints_from_json,
    rules_from_json,
    rules_to_json,
)
from mm_constraints.game.stored.migrations import upgrade_history
from mm_constraints.game.stored.stated_rules import options_of
from mm_constraints.support.errors import InputError, quoted
from mm_constraints.support.json_text import parse_json, parse_json_values

HISTORY_FORMAT = "mm-history"
LATEST_VERSION = 3
_LISTS = ("symbols", "words", "guesses")
_SAVED_JSON = re.compile(rf'\s*\{{\s*"format":\s*"{HISTORY_FORMAT}"')


def history_to_json(history: History) -> Json:
    """Return a JSON object that reads back as this history."""
    assumptions = [_assumption_to_json(one) for one in history.assumptions]
    return {
        "format": HISTORY_FORMAT,
        "version": LATEST_VERSION,
        "rules": rules_to_json(history.rules),
        "lies": history.lies,
        "honest_hits": history.honest_hits,
        "secret": history.secret,
        "hints": [hint_to_json(history.rules, hint) for hint in history.hints],
        **({"assumptions": assumptions} if assumptions else {}),
    }


def history_to_text(history: History) -> str:
    """Return text that reads back as this history: plain rows, or JSON for unusual symbols.

    >>> print(history_to_text(History(Rules.of(pegs=3), (Hint("423", None, 3),))), end="")
    format: mm-history 3
    pegs: 3
    symbols: 1, 2, 3, 4, 5, 6
    423 ? 3
    """
    rules, saved = history.rules, history_to_json(history)
    if not _is_plain(rules):
        return json.dumps(saved) + "\n"
    headers = {
        "format": f"{HISTORY_FORMAT} {saved['version']}",
        "pegs": rules.pegs,
        "symbols": ", ".join(rules.symbols),
        "no-repeats": not rules.repeats and "yes",
        "repeat-guesses": rules.repeat_guesses and not rules.repeats and "yes",
        "no-leading-zero": not rules.leading_zero and "yes",
        "feedback": rules.feedback != Rules().feedback and rules.feedback,
        "words": ", ".join(rules.words or ()),
        "guesses": ", ".join(rules.extra_guesses),
        "lexicon": rules.lexicon,
        "lie-model": saved["rules"].get("lie_model"),
        "hard": rules.hard and "yes",
        "lies": history.lies,
        "honest-hits": history.honest_hits and "yes",
        "secret": history.secret,
    }
    lines = [f"{name}: {value}" for name, value in headers.items() if value]
    lines += [f"assumed: {json.dumps(one)}" for one in saved.get("assumptions", ())]
    for hint in history.hints:
        values = (getattr(hint, key) for key in ("guess", *rules.feedback.keys))
        lines.append(" ".join("?" if value is None else str(value) for value in values))
    return "\n".join(lines) + "\n"


def saved_history(text: str, flags: RuleOptions, secret: str | None) -> History | None:
    """Read what `history_to_text`, `history_to_json` or a report wrote. Flags override its rules.

    Return None if the text is not exactly in one of those forms, or does not fit the flags. The
    caller then reads it as it reads anything pasted, so a file may be edited by hand.
    """
    with suppress(InputError):
        is_text = text.startswith(f"format: {HISTORY_FORMAT} ")
        saved = _from_text(text) if is_text else _SAVED_JSON.match(text) and _from_json(text)
        if saved:
            rules = Rules.of(**merge_options(options_of(saved.rules), flags))
            revealed = saved.secret if secret is None else secret
            assumptions = still_assumed(saved.assumptions, flags)
            return History(rules, saved.hints, saved.lies, saved.honest_hits, revealed, assumptions)
    return None


def require_version(version: str) -> int:
    """Return the number of a version that this release reads, and refuse any other."""
    if version not in map(str, range(1, LATEST_VERSION + 1)):
        raise InputError(
            f"unknown {HISTORY_FORMAT} version {quoted(version)}: "
            f"this release reads versions up to {LATEST_VERSION}"
        )
    return int(version)


def assumption_from_json(data: object) -> Assumption:
    """Read one entry of `assumptions`, or the value of one `assumed:` line."""
    given = expect(data, dict, "an assumption")
    details = [
        expect(one, str, "a detail") for one in expect(given.get("details"), list, "details")
    ]
    places = [expect(one, int, "a place") for one in expect(given.get("places"), list, "places")]
    kind, unit = (expect(given.get(key), str, key) for key in ("kind", "unit"))
    try:
        return Assumption(Assumed(kind), tuple(details), tuple(places), unit)
    except ValueError as error:
        raise InputError(str(error)) from None


def _assumption_to_json(one: Assumption) -> Json:
    return {
        "kind": one.kind.value,
        "details": list(one.details),
        "places": list(one.places),
        "unit": one.unit,
    }


def _from_json(text: str) -> History | None:
    (_, value), *more = parse_json_values(text, 2)
    saved = expect(value, dict, "a history")
    version = require_version(str(saved.get("version")))
    rules = rules_from_json(saved.get("rules"))
    history = History(
        rules,
        hints_from_json(rules, expect(saved.get("hints"), list, "hints")),
        saved.get("lies", 0),
        saved.get("honest_hits") is True,
        saved.get("secret"),
        tuple(map(assumption_from_json, expect(saved.get("assumptions", []), list, "assumptions"))),
    )
    written = history_to_json(history) | {"version": version}
    is_as_written = all(saved.get(key) == field for key, field in written.items())
    return upgrade_history(history, version) if is_as_written and not more else None


def _from_text(text: str) -> History | None:
    opening, *lines = text.splitlines()
    version = require_version(opening.removeprefix(f"format: {HISTORY_FORMAT} "))
    headers = dict(line.split(": ", 1) for line in lines if ": " in line)
    rules = Rules.of(
        pegs=expect(_value(headers.get("pegs", "")), int, "pegs"),
        repeats="no-repeats" not in headers,
        repeat_guesses="no-repeats" not in headers or "repeat-guesses" in headers,
        leading_zero="no-leading-zero" not in headers,
        hard="hard" in headers,
        **{  # type: ignore[arg-type]
            name.replace("-", "_"): value.split(", ") if name in _LISTS else value
            for name, value in headers.items()
            if name in (*_LISTS, "feedback", "lexicon", "lie-model")
        },
    )
    keys, hints = rules.feedback.keys, []
    for fields in (line.split(" ") for line in lines if ": " not in line):
        reply: Json = dict(zip(keys, map(_value, fields[-len(keys) :]), strict=False))
        hints.append(Hint(" ".join(fields[: -len(keys)]), **reply))
    lies = expect(_value(headers.get("lies", "0")), int, "lies")
    assumed = [line.removeprefix("assumed: ") for line in lines if line.startswith("assumed: ")]
    history = History(
        rules,
        tuple(hints),
        lies,
        "honest-hits" in headers,
        headers.get("secret"),
        tuple(assumption_from_json(parse_json(one, "assumed")) for one in assumed),
    )
    is_as_written = _is_plain(rules) and history_to_text(history).splitlines()[1:] == lines
    return upgrade_history(history, version) if is_as_written else None


def _value(field: str) -> int | str | None:
    if field == "?":
        return None
    return int(field) if re.fullmatch("[0-9]{1,9}", field) else field


def _is_plain(rules: Rules) -> bool:
    """Say whether plain rows can hold these rules: no symbol or word could be misread."""
    lists = [codes for codes in (rules.words, rules.extra_guesses) if codes]
    letters = "".join(code for codes in lists for code in codes)
    return (
        rules.colors > 1
        and not (rules.reply_table or rules.lie_costs)
        and all(re.fullmatch("[0-9A-Za-z]|[A-Za-z]+|[0-9]{2}", symbol) for symbol in rules.symbols)
        and len({symbol.lower() for symbol in rules.symbols}) == rules.colors
        and all(len(codes) > 1 for codes in lists)
        and letters in (letters.lower(), letters.upper())
        and (not lists or all(len(symbol) == 1 for symbol in rules.symbols))
    )
