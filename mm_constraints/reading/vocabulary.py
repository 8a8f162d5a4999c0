"""What the words of a reply, a heading or a key stand for. The words are in vocabulary.toml."""

import re
import tomllib
from collections.abc import Mapping, Sequence
from enum import StrEnum
from functools import cache, lru_cache
from pathlib import Path

DATA = tomllib.loads(Path(__file__).with_name("vocabulary.toml").read_text(encoding="utf-8"))


class Role(StrEnum):
    """What a number in a reply counts. A green tile is black, a yellow white, a gray absent."""

    BLACK = "black"
    WHITE = "white"
    TOTAL = "total"
    ABSENT = "absent"
    CORRECT = "correct"
    """A vague label. Beside a white count it means black, and beside a black count the total."""
    COLOR = "right color"
    """A vague label. It means white in some programs, and the total in others."""


BOTH = (Role.BLACK, Role.WHITE)
Legend = Mapping[str, Role]
"""Marks and labels, in lower case, with what they count."""


def legend_of(entry: Mapping[str, str]) -> dict[str, Role]:
    """Invert an entry of vocabulary.toml that lists the marks or words for each role."""
    return {mark: role for role in Role for mark in entry.get(role, "").split()}


NOUNS = legend_of(DATA["nouns"])
NUMBERS = {word: int(n) for n, listed in DATA["figures"].items() for word in listed.split()}
_STEMS = {word: stem for stem, listed in DATA["stems"].items() for word in listed.split()}


@cache
def words(*names: str) -> frozenset[str]:
    """Return the words of the named lists, groups or tables in vocabulary.toml."""
    found: set[str] = set()
    for name in names:
        if name in DATA["groups"]:
            found |= words(*DATA["groups"][name].split())
        else:
            found.update((DATA["words"].get(name) or " ".join(DATA[name].values())).split())
    return frozenset(found)


@cache
def phrase(name: str) -> re.Pattern[str]:
    """Return the named pattern of vocabulary.toml, compiled to match whole words."""
    return re.compile(rf"(?<!\w)(?:{DATA['phrases'][name]})(?!\w)", re.IGNORECASE)


def announces_win(text: str) -> bool:
    """Say whether a text tells the player that they have won.

    >>> [announces_win(text) for text in ("No way, you won!", "Nicht gewonnen", "If you win")]
    [True, False, False]
    """
    if not (win := phrase("won").search(text)) or phrase("lost").search(text):
        return False
    clause = re.split(r"[.,;:!?]", text[: win.start()])[-1]
    return not phrase("negation").search(clause)


def words_of(name: str) -> list[str]:
    """Split a heading or a key into lower-case words and numbers.

    >>> words_of("blackPegs"), words_of("Peg_1")
    (['black', 'pegs'], ['peg', '1'])
    """
    spaced = re.sub(r"(?<=[a-z]{2})(?=[A-Z][a-z])", " ", name[:400])
    return re.findall(r"[^\W\d_]+|\d+", spaced.lower())


@lru_cache(maxsize=4096)
def words_in(text: str) -> frozenset[str]:
    return frozenset(re.findall(r"[^\W\d_]+", text.lower()))


@lru_cache(maxsize=4096)
def label_of(text: str) -> str:
    """Return the last word of a text, which labels what follows it."""
    return "".join(re.findall(r"[^\W\d_]+", text[-100:].lower())[-1:])


def role_of(label: Sequence[str], legend: Legend) -> Role | None:
    """Say what a label counts, if every word of it is known.

    >>> role_of("number is correct but wrongly placed".split(), {})
    <Role.WHITE: 'white'>
    """
    if (defined := legend.get(" ".join(label))) or not words("label").issuperset(label):
        return defined
    stems = [_STEMS.get(word, word) for word in label if word not in words("fillers")]
    kept = [word for word in label if word not in words("fillers")]
    if kept and stems[:-1] in ([], ["digit"]) and kept[-1] in NOUNS:
        return _as_defined(NOUNS[kept[-1]], legend)
    for role, pattern in DATA["labels"].items():
        if re.fullmatch(pattern, " ".join(stems)):
            is_white = role == Role.COLOR and "only" in label
            return Role.WHITE if is_white else _as_defined(Role(role), legend)
    return None


def _as_defined(role: Role, legend: Legend) -> Role:
    """Apply a header such as `white: right color` to any wording of that vague label."""
    return legend.get(role, role) if role in (Role.CORRECT, Role.COLOR) else role


def roles_in(text: str, legend: Legend) -> tuple[list[Role], list[str]]:
    """Return the roles that a text names, in order, and its other words."""
    roles, others = [], []
    for rest in map(words_of, re.split(r"[,;/|()\t]", text[:400])):
        while rest:
            labels = ((size, role_of(rest[:size], legend)) for size in range(len(rest[:6]), 0, -1))
            size, role = next((label for label in labels if label[1]), (1, None))
            roles += [role] if role else []
            others += [] if role else rest[:1]
            rest = rest[size:]
    if not roles and (marks := paired_marks(others, legend)):
        return list(marks.values()), [word for word in others if len(word) > 1]
    return roles, others


def paired_marks(names: Sequence[str], legend: Legend) -> dict[str, Role]:
    """Read one-letter labels, which need a partner: B is white beside A, but black beside W."""
    for roles in map(legend_of, DATA["notations"]["counts"].values()):
        found = {name: legend.get(name, roles[name]) for name in names if name in roles}
        if len(set(found.values())) == 2:
            return found
    return {}
