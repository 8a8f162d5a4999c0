"""The grammar of Knuth's notation for strategies, which knuth.py then interprets.

    file  = state { LETTER "=" body }
    state = COUNT [ LETTER | body ]
    body  = "(" GUESS [ "*" | "x" ] [ ":" group { ";" group } ] ")"
    group = state { "," state }

A guess may also be a JSON string, so that any symbol can be written.
"""

import json
import re
from dataclasses import dataclass, field
from functools import cache

from mm_constraints.support.errors import InputError, TooLargeError, quoted

MAX_NESTING = 200

_SPACE = re.compile(r"\s*")
_COUNT = re.compile(r"[0-9]{1,18}")
_REFERENCE = re.compile(r"[A-Z](?!\s*=)")
_DEFINITION = re.compile(r"[A-Z](?=\s*=)")
_QUOTED = re.compile(r'"(?:[^"\\\x00-\x1f]|\\["\\/bfnrt]|\\u[0-9a-fA-F]{4})*+"')
_BARE = re.compile(r'[^\s():;,*="]+')


@cache
def _one_of(characters: str) -> re.Pattern[str]:
    return re.compile(f"[{characters}]")


@dataclass
class Entry:
    """A state: how many codes are left, and how to play on. `at` is its offset in the text."""

    at: int
    count: int
    body: "Body | None" = None


@dataclass
class Body:
    """A guess with its mark, and the states after it, in one group for each number of blacks."""

    guess: str
    mark: str
    groups: list[list[Entry]] = field(default_factory=list)


class Syntax:
    """Parses `text` from `start`, into its `root` and a list of all its `bodies`."""

    def __init__(self, text: str, start: int = 0) -> None:
        self._text, self._at = text, start
        self._references: dict[str, Entry] = {}
        self.bodies: list[Body] = []
        self.root = self._state(0)
        definitions: dict[str, tuple[int, Body]] = {}
        while letter := self._match(_DEFINITION):
            at = self._at - 1
            if letter in definitions:
                raise self._error(at, f"{letter} is defined twice")
            self._take("=")
            definitions[letter] = at, self._body(0)
        if self._at < len(text):
            raise self._expected("a definition such as A = (...), or the end")
        for letter, entry in self._references.items():
            if letter not in definitions:
                raise self._error(entry.at, f"{letter} is used but never defined")
            _, entry.body = definitions.pop(letter)
        if definitions:
            letter, (at, _) = definitions.popitem()
            raise self._error(at, f"{letter} is defined but never used")

    def place(self, at: int) -> str:
        line, column = self._text.count("\n", 0, at) + 1, at - self._text.rfind("\n", 0, at)
        return f"line {line}, column {column}"

    def _state(self, nesting: int) -> Entry:
        if not (count := self._match(_COUNT)):
            raise self._expected("a count of codes")
        entry = Entry(self._at - len(count), int(count))
        if letter := self._match(_REFERENCE):
            if self._references.setdefault(letter, entry) is not entry:
                raise self._error(entry.at, f"{letter} is used twice")
        elif self._text.startswith("(", self._at):
            entry.body = self._body(nesting + 1)
        return entry

    def _body(self, nesting: int) -> Body:
        if nesting > MAX_NESTING:
            raise TooLargeError(f"{self.place(self._at)}: more than {MAX_NESTING} brackets deep")
        if not self._take("("):
            raise self._expected("'('")
        if text := self._match(_QUOTED):
            body = Body(json.loads(text), self._take("*x"))
        elif text := self._match(_BARE):
            body = Body(text, self._take("*x"))
        else:
            raise self._expected("a guess")
        self.bodies.append(body)
        separator = self._take(":")
        while separator:
            if separator != ",":
                body.groups.append([])
            body.groups[-1].append(self._state(nesting))
            separator = self._take(",;")
        if not self._take(")"):
            raise self._expected("',', ';' or ')'" if body.groups else "':' or ')'")
        return body

    def _match(self, pattern: re.Pattern[str]) -> str:
        """Skip white space, then take and return what matches, which may be nothing."""
        if space := _SPACE.match(self._text, self._at):
            self._at = space.end()
        if found := pattern.match(self._text, self._at):
            self._at = found.end()
        return found[0] if found else ""

    def _take(self, characters: str) -> str:
        """Take and return the next character if it is one of these."""
        return self._match(_one_of(characters))

    def _expected(self, what: str) -> InputError:
        rest = self._text[self._at : self._at + 12]
        found = quoted(rest) if rest else "the end of the text"
        return self._error(self._at, f"expected {what}, but found {found}")

    def _error(self, at: int, cause: str) -> InputError:
        return InputError(f"{self.place(at)}: {cause}")
