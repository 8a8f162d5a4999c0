"""The symbols that codes are spelled with."""

import itertools
import string
from collections import Counter
from collections.abc import Sequence

from mm_constraints.support.errors import InputError, quoted, require_count

MAX_SYMBOLS = 64
MAX_SYMBOL_LENGTH = 40


def default_symbols(colors: int) -> tuple[str, ...]:
    """Name the colors 1 to 9, or 0 to 9 for ten, or A, B, C ... Z, AA, AB for more."""
    require_count("colors", colors, 1, MAX_SYMBOLS)
    if colors <= 10:
        return tuple(string.digits if colors == 10 else string.digits[1 : colors + 1])
    names = (first + last for first in ("", "A", "B") for last in string.ascii_uppercase)
    return tuple(itertools.islice(names, colors))


def split_symbols(symbols: str | Sequence[str]) -> tuple[str, ...]:
    """Read symbols written as "0123", "red,green" or "red green"."""
    if isinstance(symbols, str) and ("," in symbols or len(symbols.split()) > 1):
        return tuple(symbols.replace(",", " ").split())
    return tuple(symbols)


def spelling(word: str) -> Sequence[str]:
    """Split a word into its symbols: at spaces if it has any, and otherwise into characters."""
    parts = word.split()
    return parts if len(parts) > 1 else word.strip()


def symbols_in(words: Sequence[str], guesses: Sequence[str]) -> list[str]:
    """List the symbols of the words, and any more that the guesses have, ignoring case."""
    symbols = set().union(*map(spelling, words))
    known = {symbol.casefold() for symbol in symbols}
    others = set().union(*map(spelling, guesses))
    return sorted(symbols | {symbol for symbol in others if symbol.casefold() not in known})


def valid_symbols(symbols: Sequence[str]) -> tuple[str, ...]:
    require_count("the number of symbols", len(symbols), 1, MAX_SYMBOLS)
    for symbol in symbols:
        if not isinstance(symbol, str) or not symbol or not symbol.isprintable() or " " in symbol:
            raise InputError(f"a symbol must be visible text with no space, not {quoted(symbol)}")
        require_count("the length of a symbol", len(symbol), 1, MAX_SYMBOL_LENGTH)
    [(commonest, count)] = Counter(symbols).most_common(1)
    if count > 1:
        raise InputError(f"the symbol {quoted(commonest)} is named twice")
    return tuple(symbols)
