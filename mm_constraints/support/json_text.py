"""Parsing JSON, with a short message for anything that is wrong with it."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from mm_constraints.support.deadline import Deadline
from mm_constraints.support.errors import InputError, quoted

_NEXT_VALUE = re.compile(r"[^\s,]")


def parse_json(source: str | bytes, name: str, deadline: Deadline | None = None) -> object:
    """Parse one JSON value. Deep nesting, huge numbers and repeated keys are input errors too.

    >>> parse_json(b'{"pegs": 4}', "game.json")
    {'pegs': 4}
    """

    def watched(pairs: list[tuple[str, object]]) -> object:
        if deadline is not None:
            deadline.check()
        return _with_unique_keys(pairs)

    with _refusals(name):
        text = source.removeprefix("\ufeff") if isinstance(source, str) else source
        return json.loads(text, object_pairs_hook=watched)


def parse_json_values(text: str, limit: int) -> list[tuple[int, object]]:
    """Parse up to `limit` values in a row, as in JSON Lines. Return each with its line.

    >>> parse_json_values('[1]\\n\\n{"a": 2}', 5)
    [(1, [1]), (3, {'a': 2})]
    """
    decoder = json.JSONDecoder(object_pairs_hook=_with_unique_keys)
    values: list[tuple[int, object]] = []
    line, start, end = 1, 0, 0
    with _refusals(""):
        while len(values) < limit and (match := _NEXT_VALUE.search(text, end)):
            line += text.count("\n", start, match.start())
            start = match.start()
            value, end = decoder.raw_decode(text, start)
            values.append((line, value))
    return values


def _with_unique_keys(pairs: list[tuple[str, object]]) -> dict[str, object]:
    """Refuse a repeated key. `json` would keep the last, and so could drop a hint or a rule."""
    if len(found := dict(pairs)) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise InputError(f"the key {quoted(key)} is given twice in one object")
    return found


@contextmanager
def _refusals(name: str) -> Iterator[None]:
    def refusal(cause: str, *place: str) -> InputError:
        where = ", ".join(filter(None, (name, *place)))
        return InputError(f"{where}: {cause}" if where else cause)

    try:
        yield
    except InputError as error:
        raise refusal(str(error)) from None
    except json.JSONDecodeError as error:
        cause = f"not valid JSON: {error.msg.removesuffix(' at').removesuffix(' starting')}"
        raise refusal(cause, f"line {error.lineno}", f"column {error.colno}") from None
    except UnicodeDecodeError:
        raise refusal("not valid JSON: it is not Unicode text") from None
    except RecursionError:
        raise refusal("the JSON is nested too deeply") from None
    except ValueError:
        raise refusal("the JSON holds a number with too many digits") from None
