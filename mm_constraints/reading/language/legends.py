"""Legends: what a file says that its own marks and labels mean, as in `X = right place`."""

import re
from collections.abc import Sequence

from mm_constraints.reading.text.lines import Line
from mm_constraints.reading.vocabulary import BOTH, DATA, Role, legend_of, role_of, words_of

_SHADES = legend_of(DATA["shades"])
_ROLES = _SHADES | {"black": Role.BLACK, "white": Role.WHITE, "total": Role.TOTAL}
_HEADER = re.compile(
    r"""(black|white|total) ?[:=] ?["']?([^\d\s?]|[^\W\d]+(?:[ -][^\W\d]+){0,4})["']?"""
    r"""|(green|yellow|gr[ae]y) ?[:=] ?["']?(\S)["']?""",
    re.IGNORECASE,
)
_MARK = r"(?<![^\s,;(\[\"'/])(?P<mark>[^\s,;:()=\"'])(?![^\s,;:)\]=\"'/.-])"
_JOINT = r"[\"']?\s*+(?:[=:(-]>?|for|if|is|when|means|as)\s*+(?:an? |the )?[\"']?"
_MARK_FIRST = re.compile(rf"{_MARK}{_JOINT}(?=(?P<meaning>[a-z][a-z ,]{{2,60}}))", re.IGNORECASE)
_MARK_LAST = re.compile(rf"\b(?P<meaning>{'|'.join(_SHADES)}){_JOINT}{_MARK}", re.IGNORECASE)
_PLAIN_ROLES = {Role.CORRECT: Role.BLACK, Role.COLOR: Role.WHITE}
_MAX_LINES = 50


def legend_in_header(text: str) -> dict[str, Role]:
    """Read a header such as `black: X`, `green: 1` or `total: right color`."""
    if not (match := _HEADER.fullmatch(text)):
        return {}
    name, label = filter(None, match.groups())
    return {" ".join(words_of(label)) or label: _ROLES[name.lower()]}


def legend_in_prose(lines: Sequence[Line]) -> dict[str, Role]:
    """Read `X = right place, O = wrong place`, or a prompt such as `1 for green, 2 for yellow`."""
    text = "\n".join(line.text for line in lines[:_MAX_LINES])
    legends = []
    for pattern in (_MARK_FIRST, _MARK_LAST):
        meanings = {m["mark"].lower(): words_of(m["meaning"]) for m in pattern.finditer(text)}
        shades = {mark: _SHADES[word] for mark, (word, *_) in meanings.items() if word in _SHADES}
        roles = {mark: role for mark, written in meanings.items() if (role := _role(written))}
        legends += [shades, roles]
    return max((one for one in legends if {*BOTH} <= {*one.values()}), key=len, default={})


def _role(meaning: list[str]) -> Role | None:
    roles = (role_of(meaning[:size], {}) for size in range(len(meaning), 0, -1))
    role = next(filter(None, roles), None)
    return None if role is None or meaning[0] == "red" else _PLAIN_ROLES.get(role, role)
