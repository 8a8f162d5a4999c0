"""The settings that a file states: header lines such as `pegs: 4`, or the same keys in JSON."""

import os
import re
import string
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path
from typing import Any, cast

from mm_constraints.game.assumptions import Assumption
from mm_constraints.game.feedback import FEEDBACKS, feedback_named
from mm_constraints.game.feedback.tiles import TILES
from mm_constraints.game.history import MAX_LIES
from mm_constraints.game.rule_options import RuleOptions, merge_options
from mm_constraints.game.rules import MAX_PEGS
from mm_constraints.game.stored.history_file import (
    HISTORY_FORMAT,
    assumption_from_json,
    require_version,
)
from mm_constraints.game.symbols import MAX_SYMBOL_LENGTH, MAX_SYMBOLS, default_symbols, spelling
from mm_constraints.reading.codes import stated_symbols
from mm_constraints.reading.language.legends import legend_in_header, legend_in_prose
from mm_constraints.reading.refusals import Place, Refusal, at, in_words
from mm_constraints.reading.rows import Stated
from mm_constraints.reading.text.lines import Line
from mm_constraints.reading.text.numbers import plain_count
from mm_constraints.reading.vocabulary import DATA, Role, words, words_in, words_of
from mm_constraints.reading.word_lists import parse_words, read_words
from mm_constraints.support.errors import InputError, TooLargeError, quoted, require_count
from mm_constraints.support.json_text import parse_json

_COUNTS = {"pegs": (1, MAX_PEGS), "colors": (1, MAX_SYMBOLS), "lies": (0, MAX_LIES)}
_SWITCHES = ("repeats", "repeat_guesses", "leading_zero", "honest_hits", "hard")
_NEGATED = ("no_repeats", "no_leading_zero")
_CHOICES = ("preset", "feedback", "lie_model", "lexicon")
_LISTS = ("symbols", "words", "guesses")
NAMES = (*_COUNTS, *_SWITCHES, *_NEGATED, *_CHOICES, *_LISTS, "secret", "format", "version")
_TRUTH = dict.fromkeys(["", *words("yes")], True) | dict.fromkeys(words("no"), False)
_NAME = "|".join(name.replace("_", "[-_ ]") for name in (*NAMES, "colours", "solution"))
_HEADER = rf"(?i)(?:[-*] |--|\")?({_NAME})(?:\s*+[:=](?!>)\s*+(.*)|$)"
_FLAG = rf"(?i)--({_NAME}) +(\S+)"
_TWO_CELLS = rf'(?i)"?({_NAME})"?[,;\t] ?"?(\d+|yes|no|true|false|{"|".join(FEEDBACKS)})"?'
_FORMS = {
    "guesses": r"[^\s,]+\.\w+$|\w+(?:, ?\w+)+$",
    # In a word game, `words: -Y---` and `words: 2` are rows.
    "words": r"(?!(?:(?:[-_.gybxw012🟩🟨🟧🟦⬛⬜] ?){5}|\d|hit)$)",
    "feedback": "|".join(["black[-_]", "black only", *FEEDBACKS]),
    "format": "mm-",
    "hard": "(?:yes|no|true|false)$",  # The word may also be a guess.
    "colors": r"(?!\w ?= ?\w\w)",
}
"""These names are also guesses or prompts, so a line is a header only if its value matches."""
_NEXT_HEADER = rf"(?i)[,; ] ?(?=(?:{_NAME}) ?[:=])"
_PATTERN = re.compile(r"\s*+(?:--)?pattern ?[:=] ?(['\"]?)(.*\{guess\}.*?)\1\s*", re.IGNORECASE)
_HIDDEN = re.compile(r"[?_ ]*|[* ]{3,}|hidden|unknown", re.IGNORECASE)
_RANGE = re.compile(r"(\d|[a-z]|[A-Z]) ?(?:-|\.\.\.?|…) ?(\d\d?|[a-z]|[A-Z])")
_RANGE_ORDERS = [*map(str, range(100))], [*string.ascii_lowercase], [*string.ascii_uppercase]
_MAX_HEADERS = 200


@dataclass
class Headers:
    """The settings that a file states.

    Attributes:
        places: Where each of the `values` was stated.
        legend: What the file's own marks and labels count, from headers such as `black: X`.
        assumptions: What was assumed when a saved history was first read.
        ignored: The JSON keys that are not settings.
        list_files: The headers whose word list was read from another file.
    """

    values: dict[str, Any] = field(default_factory=dict)
    places: dict[str, Place] = field(default_factory=dict)
    legend: dict[str, Role] = field(default_factory=dict)
    assumptions: list[Assumption] = field(default_factory=list)
    ignored: list[str] = field(default_factory=list)
    list_files: list[str] = field(default_factory=list)

    def state(self, name: str, value: object, place: Place) -> None:
        """Validate and record one setting. Refuse it if it contradicts an earlier one."""
        with at(place):
            name, value = _setting(name, value)
            if self.values.setdefault(name, value) != value:
                raise InputError(f"{name} was given another value at {in_words(self.places[name])}")
        self.places.setdefault(name, place)

    def options(self, flags: RuleOptions, folder: Path | None) -> RuleOptions:
        """Return the rules that these headers state, with any flags overriding them."""
        given = {k: v for k, v in self.values.items() if k in RuleOptions.__annotations__}
        for name in {"words", "guesses"} - flags.keys():
            if isinstance(given.get(name), str):
                with at(self.places[name]):
                    given[name] = self._word_list(name, folder)
        options = merge_options(cast(RuleOptions, given), flags)
        if "preset" in given or "preset" in flags:
            options.setdefault("feedback", "black-white")
        return options

    def stated(self, options: RuleOptions, is_log: bool, lines: Sequence[Line]) -> Stated:
        """Return what is known about the form of the rows before they are read."""
        first_word = next((word for word in options.get("words", ()) if isinstance(word, str)), "")
        pegs = options.get("pegs", len(spelling(first_word)) or None)
        if pegs is not None:
            require_count("pegs", pegs, 1, MAX_PEGS)
        symbols = stated_symbols(options)
        if not symbols and options.get("colors") == 10:
            symbols = default_symbols(10)
        feedback = feedback_named(options["feedback"]) if "feedback" in options else None
        legend = self.legend or legend_in_prose(lines)
        return Stated(pegs, symbols, feedback, legend, is_log and "secret" not in self.values)

    def _word_list(self, name: str, folder: Path | None) -> tuple[str, ...]:
        """Read the file that a header names, or the words that it lists."""
        value = self.values[name]
        is_name = len(value) < 250 and "," not in value
        if is_name and folder and (file := _file_within(folder, value)):
            self.list_files.append(name)
            try:
                return read_words(file)
            except InputError:  # Its message quotes the file, which may be private.
                why = f"is not a list of words of one length. Give it as --{name} to see why"
                raise InputError(f"the word list {quoted(value)} {why}") from None
        if is_name and re.search(r"[./\\]", value):
            why = "is not a file in this history's folder" if folder else "names a file"
            raise InputError(f"the word list {quoted(value)} {why}: give it as --{name} or {name}=")
        return parse_words(value)


def _file_within(folder: Path, name: str) -> Path | None:
    """Return the named file, if it is inside the folder and not hidden.

    A history may come from a stranger, so its headers must not open any other file.
    """
    file = Path(os.path.realpath(folder / name))
    if not (file.is_relative_to(folder) and os.path.isfile(file)):
        return None
    return None if any(part.startswith(".") for part in file.relative_to(folder).parts) else file


def pattern_in(lines: Sequence[Line]) -> str | None:
    """Return the value of the `pattern` header, if there is one."""
    matches = (_PATTERN.fullmatch(line.text[:1000]) for line in lines if "{guess}" in line.text)
    return next((match[2] for match in matches if match), None)


def setting_name(key: str) -> str | None:
    """Return the setting that a header's name or a JSON key stands for."""
    name = "_".join(words_of(key))
    name = {"colours": "colors", "solution": "secret"}.get(name, name)
    return name if name in NAMES else None


def take_headers(lines: list[Line], is_log: bool, pattern: str) -> tuple[Headers, list[Line]]:
    """Return the headers, wherever they stand, and the other lines."""
    headers, others = Headers(), []
    texts = [line.text.strip().rstrip(",;\t ") for line in lines]
    settings = list(map(_settings_in, texts))
    # A program may put "colors" before each reply, and a scorer's log "secret" before each row.
    uses = Counter(name for name, value in {*chain(*settings)} if is_log or not value.isdecimal())
    labels = {name for name in (["secret"] if is_log else ["pegs", "colors"]) if uses[name] > 1}
    labels |= set(words_of(re.sub(r"\{[^{}]*\}|\\n", " ", pattern)))
    for index, (line, text, stated) in enumerate(zip(lines, texts, settings, strict=True)):
        is_row = is_log and "secret" in dict(stated) and "guess" in text.lower()
        if is_row or (labels and labels & {*words_of(text)[:1], *dict(stated)}):
            others.append(line)
        elif stated:
            for name, value in stated:
                if name != "secret" or not _HIDDEN.fullmatch(value):
                    headers.state(name, value, line.number)
        elif text.startswith('assumed: {"'):
            with at(line.number):
                saved = parse_json(text.removeprefix("assumed: "), "")
                headers.assumptions.append(assumption_from_json(saved))
        elif defined := legend_in_header(text):
            if any(headers.legend.setdefault(k, role) is not role for k, role in defined.items()):
                raise Refusal("this mark or label already has another meaning", at=line.number)
            if re.match("green|yellow", text, re.IGNORECASE):
                headers.values.setdefault("feedback", TILES)
        elif not (pattern and pattern_in([line])):
            others.append(line)
        if index - len(others) >= _MAX_HEADERS:
            raise TooLargeError(f"holds more than the limit of {_MAX_HEADERS} headers")
    return headers, others


def _settings_in(text: str) -> list[tuple[str, str]]:
    """Return the name and value of each setting on a line."""
    if not words_in(text):  # For a file of bare numbers, skip compiling the patterns below.
        return []
    if reveal := re.fullmatch(DATA["phrases"]["reveal"], text, re.IGNORECASE):
        return [("secret", "".join(reveal.groups("")).rstrip(".!"))]
    if not re.match(_HEADER, text):
        short = re.fullmatch(_FLAG, text) or re.fullmatch(_TWO_CELLS, text)
        is_guess = short and short[1].lower() == "hard" and short[2].isdecimal()
        return [(setting_name(short[1]) or "", short[2])] if short and not is_guess else []
    text = re.split(r"\s#\s", text, maxsplit=1)[0].rstrip()
    text = text[1:-1] if text[0] == text[-1] == '"' else text
    parts = re.split(_NEXT_HEADER, text) if len(text) < 200 else [text]
    matches = [re.match(_HEADER, part.rstrip(",; ")) for part in parts]
    stated = [(setting_name(m[1]) or "", (m[2] or "").strip()) for m in matches if m]
    if not stated or not re.match(_FORMS.get(stated[0][0], ""), stated[0][1], re.IGNORECASE):
        return []
    return stated if stated[0][1] or stated[0][0] in _SWITCHES + _NEGATED or ":" in text else []


def _setting(name: str, value: object) -> tuple[str, object]:
    """Return a setting's standard name and parsed value, such as ("repeats", False)."""
    is_list = isinstance(value, str) and (re.search(r"\w[, ]+\w", value) or _RANGE.fullmatch(value))
    if name == "colors" and (is_list or isinstance(value, list)):
        name = "symbols"
    if name in _COUNTS:
        return name, require_count(name, _whole(value), *_COUNTS[name])
    if name in _SWITCHES + _NEGATED:
        truth = _TRUTH.get(str(value).lower()) if isinstance(value, str | int) else None
        if truth is None:
            raise InputError(f"{name.replace('_', '-')} must be yes or no, not {quoted(value)}")
        return name.removeprefix("no_"), truth != (name in _NEGATED)
    if name == "version":
        return name, require_version(str(_whole(value)))
    if name == "format":
        stated, _, version = _text(name, value).partition(" ")
        if stated.lower() != HISTORY_FORMAT:
            raise InputError(f"the format is {quoted(stated)}, not {HISTORY_FORMAT}")
        return _setting("version", version.strip()) if version else (name, HISTORY_FORMAT)
    if name == "secret":
        return name, value
    if name in _LISTS and isinstance(value, list):
        return name, tuple(_text(name, item) for item in value)
    text = _text(name, value)
    if name == "symbols":
        if len(text) > 2 * MAX_SYMBOLS * MAX_SYMBOL_LENGTH:
            raise TooLargeError(f"this is past the limit of {MAX_SYMBOLS} symbols")
        return name, _symbols(text)
    if name == "feedback":
        return name, feedback_named(re.sub("[ _]", "-", text.lower()))
    if name == "preset":
        merge_options({}, {"preset": text.lower()})
    return name, text.lower() if name in _CHOICES else text


def _whole(value: object) -> object:
    text = plain_count(str(value)[:40]) if isinstance(value, str | float) else ""
    return int(text) if re.fullmatch(r"-?\d+", text) else value


def _text(name: str, value: object) -> str:
    if type(value) is int or (isinstance(value, str) and value):
        return str(value)
    raise InputError(f"{name} must hold text, not {quoted(value)}")


def _symbols(text: str) -> str:
    """Spell out a range such as `0-9`, and drop the brackets and quotes of a list."""
    if match := _RANGE.fullmatch(text):
        first, last = match.groups()
        order = next((one for one in _RANGE_ORDERS if first in one and last in one), ())
        if not order or order.index(first) > order.index(last):
            raise InputError(f"{quoted(text)} is not a range such as 0-9, 1-12 or A-F")
        return ",".join(order[order.index(first) : order.index(last) + 1])
    return re.sub(r"[\"']", "", text[1:-1]) if text[0] + text[-1] in ("[]", '""') else text
