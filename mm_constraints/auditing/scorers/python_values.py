"""Converting the value that a Python scorer returns to text that the reader knows."""

import dataclasses
import json
from collections.abc import Callable, Mapping
from enum import Enum
from functools import lru_cache
from typing import Any

_REPLIES_REMEMBERED = 2**16


def text_writer() -> Callable[[object], str]:
    """Return a function that converts a scorer's value to one line of text.

    It caches the results, since a scorer returns a few different values millions of times.

    >>> list(map(text_writer(), ["BBW", [1, 2.0], {"bulls": 1, "cows": 2}]))
    ['BBW', '[1, 2]', '{"bulls": 1, "cows": 2}']
    """
    remembered = lru_cache(_REPLIES_REMEMBERED, typed=True)(_text)

    def as_text(value: object) -> str:
        if isinstance(value, list):
            value = tuple(value)
        if isinstance(value, tuple | str | int):
            try:
                return remembered(value)
            except TypeError:  # It holds something that cannot be hashed.
                pass
        return _text(value)

    return as_text


def _text(value: object) -> str:
    data = plain_data(value)
    if isinstance(data, str):
        return " ".join(data.splitlines())
    return json.dumps(data, ensure_ascii=False)


def plain_data(value: Any) -> Any:
    """Convert a value to JSON types. Fields and enum members keep their names."""
    if isinstance(value, Enum):
        return value.name.lower()
    if hasattr(value, "tolist"):
        return plain_data(value.tolist())
    if hasattr(value, "_asdict"):
        return plain_data(value._asdict())
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        return plain_data(dataclasses.asdict(value))
    if isinstance(value, Mapping):
        return {str(plain_data(k)): plain_data(v) for k, v in value.items() if v is not None}
    if isinstance(value, list | tuple):
        return [plain_data(item) for item in value]
    if isinstance(value, bool) or (isinstance(value, float) and value.is_integer()):
        return int(value)
    return value if isinstance(value, str | int | float | None) else str(value)
