"""Converting typed codes to the rules' own spelling, and inferring the pegs and symbols."""

import re
import string
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache

from mm_constraints.game.assumptions import Assumed
from mm_constraints.game.feedback.tiles import TILES
from mm_constraints.game.lexicons import ALPHABET, WORD_LENGTH, Lexicon, is_word
from mm_constraints.game.rule_options import RuleOptions
from mm_constraints.game.rules import MAX_PEGS, Code, Rules
from mm_constraints.game.symbols import (
    MAX_SYMBOL_LENGTH,
    MAX_SYMBOLS,
    default_symbols,
    spelling,
    split_symbols,
)
from mm_constraints.reading.refusals import Place, Problem, Refusal, at
from mm_constraints.reading.rows import RawCode, RawRows
from mm_constraints.reading.text.lines import tidy
from mm_constraints.reading.text.numbers import plain_code
from mm_constraints.reading.vocabulary import words
from mm_constraints.support.errors import InputError, TooLargeError, quoted, require_count
from mm_constraints.support.phrases import counted

MAX_CODE_LENGTH = MAX_PEGS * (MAX_SYMBOL_LENGTH + 4)
EQUATION = r"(?:\d++[-+*/])++\d++=\d++"
"""The pattern of a guess in Nerdle, such as `48-32=16`."""
_WORD_LIST = "the word list"
_EQUATION_SYMBOLS = "0123456789+-*/="
_COLOR_INITIALS = frozenset("RGBYOPWKCMV")
_FIRST_LETTERS = frozenset("ABCDEFGH")


def spell(value: object, symbols: Sequence[str]) -> RawCode:
    """Split a cell or a JSON value that holds one code, at the separators between its pegs."""
    if isinstance(value, list) and value:
        require_count("the number of pegs", len(value), 1, MAX_PEGS)
        if all(type(peg) in (str, int) and str(peg).strip() for peg in value):
            return tuple(str(peg).strip() for peg in value)
    if not isinstance(value, str | int | float) or isinstance(value, bool):
        raise InputError(f"a code must be text or a list of symbols, not {quoted(value)}")
    text = str(value).strip()
    if len(text) > MAX_CODE_LENGTH:
        raise TooLargeError(f"a code is past the limit of {MAX_PEGS} pegs")
    if text and any(set(symbols).issuperset(pegs) for pegs in (text, text.split())):
        return tuple(text.split())
    if re.fullmatch(f"[0-9A-Za-z]+|{EQUATION}", text):
        return (text,)
    if re.fullmatch(r"-\d+|\d\d+\.\d?[1-9]", text) and "-" not in symbols:
        raise InputError(f"{quoted(text)} is not a code")
    gaps = "".join(gap for gap in " \t,;|/.-_()[]{}<>\"'`*" if not any(gap in s for s in symbols))
    if not (bare := plain_code(tidy(text)).strip(gaps)):
        raise InputError(f"{quoted(text)} is not a code")
    return tuple(re.split(f"[{re.escape(gaps)}]+", bare))


class Speller:
    """Converts typed codes to the spelling of known rules.

    It restores the leading zeros that a spreadsheet dropped, if 0 is known to be a symbol, and
    accepts the initials of symbols. `padded` and `abbreviated` record that it did so.
    """

    def __init__(self, rules: Rules, zero_is_known: bool) -> None:
        self.rules = rules
        self._zero_is_known = zero_is_known and "0" in rules.symbols
        self.padded: set[RawCode] = set()
        self.abbreviated = False
        self._color = {symbol: color for color, symbol in enumerate(rules.symbols)}
        self._folded = _unique((_fold(symbol), color) for symbol, color in self._color.items())
        self._initial = _unique((name[0], c) for name, c in self._folded.items() if name.isalpha())

    def read(self, typed: RawCode, may_pad: bool = True) -> Code:
        """Return the code in the rules' spelling, or refuse it."""
        pegs = list(pegs_in(typed, self.rules.symbols))
        missing = self.rules.pegs - len(pegs)
        shown = " ".join(typed)
        is_number = may_pad and re.fullmatch(r"[1-9]\d*|0", shown)
        if missing > 0 and is_number and self._zero_is_known:
            self.padded.add(typed)
            pegs = ["0"] * missing + pegs
        elif missing:
            problem = Problem.LOST_ZERO if missing > 0 and is_number else Problem.WRONG_LENGTH
            raise Refusal(problem, quoted(shown), counted(len(pegs), "peg"), self.rules.pegs)
        return self.rules.spell(self._read_symbol(peg, shown) for peg in pegs)

    def _read_symbol(self, peg: str, shown: str) -> int:
        color = self._color.get(peg)
        if color is None:
            color = self._folded.get(_fold(peg))
        if color is None and (color := self._initial.get(_fold(peg))) is not None:
            self.abbreviated = True
        if color is None:
            symbols = quoted(self.rules.spell(range(self.rules.colors)), 80)
            raise Refusal(Problem.UNKNOWN_SYMBOL, quoted(shown), quoted(peg), symbols)
        return color


def stated_symbols(options: RuleOptions) -> tuple[str, ...]:
    symbols = split_symbols(options.get("symbols", ()))
    require_count("the number of symbols", len(symbols), 0, MAX_SYMBOLS)
    return symbols


def settle_rules(
    options: RuleOptions, codes: Sequence[tuple[Place, RawCode]], raw: RawRows
) -> Rules:
    """Infer the rules that were not stated from the codes, and record each inference in `raw`."""
    options = options.copy()
    places = {code: place for place, code in reversed(codes)}
    names: tuple[str, ...] | frozenset[str] = stated_symbols(options)
    if not names and "colors" in options and options["colors"] > len(ALPHABET):
        names = default_symbols(options["colors"])
    elif not names and 2 * sum(map(_is_color_names, places)) >= len(places):
        names = words("colors")
    pegs_of = {code: pegs_in(code, names) for code in dict.fromkeys(code for _, code in codes)}
    if "pegs" not in options and "words" not in options:
        pegs = options["pegs"] = usual_size((code for _, code in codes), names)
        with at(next((place for place, code in codes if len(pegs_of[code]) == pegs), "")):
            require_count("the number of pegs", pegs, 1, MAX_PEGS)
        raw.assume(Assumed.PEGS if codes else Assumed.DEFAULT_PEGS, pegs)
    if "symbols" not in options:
        seen: dict[str, Place] = dict.fromkeys(
            _symbols_in(*options.get("words", ()), *options.get("guesses", ())), _WORD_LIST
        )
        for code, symbols in pegs_of.items():
            seen.update({peg: places[code] for peg in symbols if peg not in seen})
        if inferred := _infer_symbols(seen, options):
            options["symbols"] = inferred
            kind = Assumed.SYMBOL_NAMES if options.keys() & {"colors", "words"} else Assumed.SYMBOLS
            raw.assume(kind, _describe(inferred, seen))
        is_wordle = options.get("feedback") == TILES and options.get("pegs") == WORD_LENGTH
        if is_wordle and tuple(inferred or ()) == ALPHABET:
            options.setdefault("lexicon", Lexicon.ENGLISH)
    return _rules(**{k: tuple(v) if isinstance(v, list) else v for k, v in options.items()})


# Cached, since the games of a file often share one long word list.
_rules = lru_cache(maxsize=8, typed=True)(Rules.of)


@lru_cache(maxsize=8)
def _symbols_in(*listed: str) -> list[str]:
    return sorted(set().union(*map(spelling, listed)))


def _infer_symbols(seen: dict[str, Place], options: RuleOptions) -> Sequence[str] | None:
    """Choose a customary set of symbols that holds all those seen.

    Return None if the default symbols for the stated number of colors will do.
    """
    colors, spellings = options.get("colors"), {_fold(peg): peg for peg in reversed(seen)}
    if colors is not None:
        usual = {_fold(symbol) for symbol in default_symbols(colors)}
        if colors > 10 and seen and all(_kind(peg) == "number" for peg in seen):
            first = 0 if "0" in seen else 1
            return [str(number) for number in range(first, first + colors)]
        has_usual = usual >= spellings.keys() or (colors > 10 and usual & spellings.keys())
        if has_usual or any(map(str.isdecimal, seen)):
            return None
    kinds = {_kind(peg): peg for peg in reversed(seen)}
    if "=" in seen and seen.keys() <= set(_EQUATION_SYMBOLS):
        return _EQUATION_SYMBOLS
    lettered = {place for peg, place in seen.items() if _kind(peg) == "letter"}
    if kinds.keys() == {"number", "letter"} and len(lettered) > 1 and all(map(str.isascii, seen)):
        return _past_nine(seen, colors)
    listed = {_kind(peg) for peg, place in seen.items() if place == _WORD_LIST}
    commonest = Counter(map(_kind, seen)).most_common(1)
    usual_kinds = listed or {kind for kind, _ in commonest} - {"other"}
    for odd in (peg for kind, peg in kinds.items() if kind not in usual_kinds):
        raise Refusal(Problem.ODD_SYMBOL, quoted(odd), at=seen[odd])
    if kinds.keys() <= {"number"}:
        return _numbers(seen)
    is_word_game = colors is None and options.get("feedback") in words("word_games")
    if kinds.keys() == {"letter"} and all(map(str.isascii, seen)):
        return ALPHABET if is_word_game else _letters(seen, colors)
    named = list(seen if len(spellings) == len(seen) else dict.fromkeys(map(str.lower, seen)))
    if is_word_game and kinds.keys() == {"letter"} and any(map(str.isascii, seen)):
        return sorted({*ALPHABET, *map(str.lower, named)})
    return _with_unplayed(named, colors)


def _past_nine(seen: Collection[str], colors: int | None) -> str:
    """Return the symbols for guesses that mix digits and letters: 0 to 9, then a, b and so on."""
    is_hexadecimal = set(seen) <= set(string.hexdigits)
    return (string.digits + string.ascii_lowercase)[: colors or (16 if is_hexadecimal else None)]


def _with_unplayed(played: Sequence[str], colors: int | None) -> Sequence[str]:
    """Add numbered placeholders for the colors that nobody played."""
    if colors and len(played) > colors:
        raise InputError(f"there are {colors} colors, but the guesses use {len(played)}")
    numbers = range(1, (colors or 0) - len(played) + 1)
    prefix = "other" if max(map(len, played)) > 1 or len(numbers) > 9 else ""
    return [*played, *(f"{prefix}{number}" for number in numbers)]


def _numbers(seen: Collection[str]) -> Sequence[str]:
    if all(len(peg) == 1 for peg in seen):
        return "123456" if set(seen) <= set("123456") else string.digits
    numbers = [int(peg) for peg in seen]
    return [str(number) for number in range(min(1, *numbers), max(numbers) + 1)]


def _letters(seen: Collection[str], colors: int | None) -> Sequence[str]:
    used = "".join(dict.fromkeys("".join(seen).upper()))
    first = string.ascii_uppercase[: colors or 6]
    letters: Sequence[str] = string.ascii_uppercase
    if set(used) <= set(first):
        letters = first
    elif colors or (len(used) >= 6 and set(used) <= _COLOR_INITIALS):
        letters = _with_unplayed(used, colors)
    return [letter.lower() for letter in letters] if next(iter(seen)).islower() else letters


def _describe(symbols: Sequence[str], seen: Collection[str]) -> str:
    if "".join(symbols).upper() in "0123456789 " + string.ascii_uppercase and len(symbols) > 2:
        return f"{symbols[0]} to {symbols[-1]}, which hold every guess"
    played = ", only those that were played" if len(symbols) <= len(seen) else ""
    return ", ".join(symbols) + played


def _kind(peg: str) -> str:
    if peg.isascii() and peg.isdigit() and len(peg) <= 2:
        return "number"
    if peg.isalpha():
        return "letter" if len(peg) == 1 else "name"
    if len(peg) == 1 and not peg.isascii():
        return "picture"
    return "name" if peg[:1].isalpha() else "other"


@lru_cache(maxsize=4096)
def pegs_in(typed: RawCode, names: tuple[str, ...] | frozenset[str]) -> Sequence[str]:
    """Split a code that has no separators: into names if possible, and otherwise by character."""
    text, are_colors = typed[0], names is words("colors")
    if len(typed) > 1 or (text in names and not are_colors):
        return typed
    if not text.isalpha() if are_colors else all(len(name) == 1 for name in names):
        return text
    ways = _splits(tidy(text), names if are_colors else set(map(_fold, names)))
    if not ways or (are_colors and len(ways[0]) == 1):  # A lone "green" is a guessed word.
        return text
    return typed if len(ways) > 1 else ways[0]


def usual_size(codes: Iterable[RawCode], names: tuple[str, ...] | frozenset[str]) -> int:
    """Return the commonest number of pegs in some codes. A tie goes to the larger number."""
    sizes = Counter(len(pegs_in(code, names)) for code in codes)
    return max(sizes, key=lambda size: (sizes[size], size), default=Rules().pegs)


def _splits(text: str, names: Collection[str]) -> list[RawCode]:
    """Return up to two ways to cut a text into these names."""
    ways: dict[int, list[RawCode]] = {0: [()]}
    for start in filter(ways.__contains__, range(min(len(text), MAX_CODE_LENGTH))):
        for end in range(start + 1, min(start + MAX_SYMBOL_LENGTH, len(text)) + 1):
            if (piece := text[start:end]).casefold() in names:
                found = ways.setdefault(end, [])
                found += [(*way, piece) for way in ways[start]][: 2 - len(found)]
    return ways.get(len(text), [])


def are_words(codes: Collection[RawCode]) -> bool:
    """Say whether codes are words, and not rows of color letters such as `ABCA` or `RGBY`."""
    if not all(len(c[0]) == 1 or not (c[1:] or _is_color_names(c)) for c in codes):
        return False
    texts = ["".join(code).upper() for code in codes]
    letters = set("".join(texts))
    may_be_colors = letters <= _COLOR_INITIALS or letters <= _FIRST_LETTERS
    is_english = (is_word(Lexicon.ENGLISH, text.lower()) for text in texts)
    return all(map(str.isalpha, texts)) and (not may_be_colors or all(is_english))


def _is_color_names(typed: RawCode) -> bool:
    return pegs_in(typed, words("colors")) != typed[0]


def _fold(symbol: str) -> str:
    return tidy(symbol).casefold()


def _unique(pairs: Iterable[tuple[str, int]]) -> dict[str, int]:
    """Make a dict of the pairs, leaving out each key that stands for more than one color."""
    listed = list(pairs)
    counts = Counter(key for key, _ in listed)
    return {key: color for key, color in listed if counts[key] == 1}
