"""Saving the rounds of `mm play` as histories."""

import itertools
import json
import os
import re

from mm_constraints.game.history import History
from mm_constraints.game.stored.history_file import history_to_json, history_to_text
from mm_constraints.support.errors import InputError
from mm_constraints.support.files import require_writable, write_atomically

_EXTENSION = re.compile(r"(\.[^./\\]+)?(\.gz)?\Z", re.IGNORECASE)


class RoundFiles:
    """The files for `-o game.txt`: that name, or in a match game-1.txt, game-2.txt and so on.

    An existing file is replaced only if the user typed its exact name. A name that cannot be used
    is refused at once, before anything is played.
    """

    def __init__(self, given: str, rounds: int) -> None:
        if given == "-":
            raise InputError("-o needs a file's name: the game itself is on standard output")
        require_writable(given)
        self._given, self._is_match = given, rounds > 1
        for number in range(1, rounds + 1) if self._is_match else ():
            if os.path.lexists(name := _numbered(given, number)):
                raise InputError(
                    f"{name} exists already, and this match would save round {number} under that "
                    "name: move it, or give -o another name"
                )
            require_writable(name)

    def save(self, number: int, history: History) -> str:
        """Save a round, and return the name that it got."""
        name = _unused(_numbered(self._given, number)) if self._is_match else self._given
        if name.lower().removesuffix(".gz").endswith(".json"):
            write_atomically(name, json.dumps(history_to_json(history)) + "\n")
        else:
            write_atomically(name, history_to_text(history))
        return name


def _numbered(name: str, number: int) -> str:
    return _EXTENSION.sub(rf"-{number}\g<0>", name, count=1)


def _unused(name: str) -> str:
    """Add a number to the name if needed: another match may have taken it since this one began."""
    names = itertools.chain([name], (_numbered(name, copy) for copy in itertools.count(2)))
    return next(itertools.filterfalse(os.path.lexists, names))
