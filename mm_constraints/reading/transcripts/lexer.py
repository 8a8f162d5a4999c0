"""Finding everything in a line that could be a code.

An *atom* is a run of letters and digits, or of pictures. A code is one atom, such as `1122`, or
several atoms of one kind with the same gap between them, such as `1-1-2-2`.
"""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby, pairwise
from typing import NamedTuple

from mm_constraints.game.lexicons import ALPHABET
from mm_constraints.game.rules import MAX_PEGS
from mm_constraints.reading.codes import EQUATION, pegs_in
from mm_constraints.reading.rows import RawCode, Stated
from mm_constraints.reading.text.lines import tidy
from mm_constraints.reading.vocabulary import DATA, label_of, words

_PEG_GAPS = ("", ",", "-", ";", "|", "/", ".", "_", "][", ")(", "],[")
_NOT_A_CODE = re.compile(DATA["phrases"]["not_a_code"], re.IGNORECASE)
Atom = re.Match[str]


class Token(NamedTuple):
    """A possible code within a line.

    Attributes:
        size: The number of pegs.
        kind: Whether its pegs are digits, letters, names, pictures, or the stated symbols.
        label: The last word before it, in lower case.
        is_obvious: Whether it is a code in any context. A word or a short number is not.
        may_go_on: Whether what follows could be more pegs, as after `1 2 3 4` in `1 2 3 4 0 1`.
    """

    start: int
    end: int
    code: RawCode
    size: int
    kind: str = ""
    label: str = ""
    is_obvious: bool = True
    may_go_on: bool = False

    @property
    def folded(self) -> str:
        return "".join(self.code).lower()

    @property
    def case(self) -> str:
        """One of "upper", "lower" and "title".

        A script with no case counts as "title", since such words are usually labels too.
        """
        if self.code[0].isupper():
            return "upper"
        return "lower" if self.code[0].islower() or self.code[0].isdigit() else "title"

    @property
    def form(self) -> tuple[str, int, str]:
        return self.kind, self.size, self.case

    @property
    def is_word(self) -> bool:
        return len(self.code) == 1 and self.code[0].isalpha() and self.case != "title"


@lru_cache(maxsize=4096)
def tokens_in(text: str, stated: Stated) -> list[Token]:
    """Return every code that a line may hold, from the left. They may overlap."""
    symbols, pattern = _alphabet(stated.symbols)
    atoms, tokens = list(pattern.finditer(text)), []
    singles = {atom for atom in atoms if not text.endswith("0.", 0, atom.start())}
    for run in _runs(atoms, symbols):
        colors = [atom for atom in run if atom[0].lower() in words("colors")]
        # Here "blue" is one peg, and not four, unless it is the second word of a log's row.
        singles -= set(colors[1:]) - set(atoms[:2] if stated.has_secrets and symbols else ())
        for size in _sizes(run, stated):
            starts = (0, size) if stated.has_secrets and len(run) >= 2 * size else (0,)
            for rest in (run[start:] for start in starts):
                tokens.append(_token(rest[:size], symbols, _may_go_on(rest, size)))
    return sorted(filter(None, [*tokens, *(_token([atom], symbols) for atom in singles)]))


@lru_cache(maxsize=4096)
def codes_in(text: str, stated: Stated) -> list[Token]:
    """Return the possible codes in a text around the guesses, but not years or serial numbers."""
    return [token for token in tokens_in(_NOT_A_CODE.sub("", text), stated) if not token.may_go_on]


@lru_cache(maxsize=8)
def _alphabet(given: tuple[str, ...]) -> tuple[frozenset[str], re.Pattern[str]]:
    """Return the symbols in lower case, and a pattern for atoms that allows those symbols."""
    symbols = frozenset(tidy(symbol).casefold() for symbol in given) - {""}
    odd = [s for s in symbols if not s.isalnum() and (s.isascii() or len(s) > 1)]
    escaped = "".join(f"{re.escape(s)}|" for s in sorted(odd, key=len, reverse=True))
    return symbols, re.compile(rf"{EQUATION}|(?:{escaped}[^\W_])++|[^\w\s\x00-\x7f]++", re.I)


def _runs(atoms: Sequence[Atom], symbols: frozenset[str]) -> Iterator[list[Atom]]:
    """Yield the longest runs of atoms that have one kind and equal gaps.

    Spaces of different widths are different gaps only between single characters.
    """
    kinds = {atom: _peg_kind(atom[0].casefold(), symbols) for atom in atoms}
    wide = {kind for atom, kind in kinds.items() if len(atom[0]) > 1}

    def joint(pair: tuple[Atom, Atom]) -> str | None:
        if kinds[pair[0]] is None or kinds[pair[0]] != kinds[pair[1]]:
            return None
        core = re.sub(r"""[\s"']""", "", gap := _gap(*pair))
        is_gap = core in _PEG_GAPS and (core != "." or gap == ".")
        return (core or (" " if kinds[pair[0]] in wide else gap)) if is_gap else None

    for gap, group in groupby(pairwise(atoms), joint):
        if gap is not None:
            yield list(dict.fromkeys(atom for pair in group for atom in pair))


def _gap(first: Atom, second: Atom) -> str:
    return first.string[first.end() : second.start()]


def _peg_kind(name: str, symbols: frozenset[str]) -> str | None:
    if name in symbols and not name.isdecimal():
        return "symbols"
    if name.isdecimal():
        is_mixed = name in symbols and not all(map(str.isdecimal, symbols))
        return "symbols" if is_mixed else "digits" if len(name) <= 2 else None
    if len(name) == 1:
        return "letters" if name.islower() else "ideographs" if name.isalpha() else "pictures"
    is_name = name[0].isalpha() and (name in words("colors") or name not in words("known"))
    return "names" if is_name else None


def _may_go_on(run: list[Atom], size: int) -> bool:
    widths = [len(_gap(*pair).expandtabs()) for pair in pairwise(run[: size + 1])]
    return size < len(run) and widths[-1] <= max(widths[:-1])


def _sizes(run: list[Atom], stated: Stated) -> list[int]:
    """Return the lengths that a code at the start of a run may have.

    The rest of the run is then the reply: up to two numbers, or about one mark for each peg.
    """
    is_numbers = run[-1][0].isdecimal()
    fewest = len(run) - 2 if is_numbers and not stated.has_secrets else len(run) // 2 - 1
    sizes = range(stated.pegs or fewest, min(len(run), stated.pegs or MAX_PEGS) + 1)
    # In "1,2,3,4 1" the reply is the last number alone, and takes no peg to make a pair.
    after = re.match(r"(?a)([^\w\x80-\U0010ffff]+)\d", run[-1].string[run[-1].end() :])
    is_pair = after and _gap(*run[-2:]).isspace() and after[1] in (",", ", ", "/", "-")
    excluded = len(run) - 1 if is_numbers and after and not is_pair else None
    return [size for size in sizes if size > 1 and size != excluded]


def _token(atoms: list[Atom], symbols: frozenset[str], may_go_on: bool = False) -> Token | None:
    code, start = tuple(atom[0] for atom in atoms), atoms[0].start()
    pegs = [peg.casefold() for peg in pegs_in(code, symbols or words("colors"))]
    letters = "".join(pegs)
    is_word = len(code) == 1 and letters.isalpha()
    if symbols:
        known = symbols | {symbol[0] for symbol in symbols}
        if 2 * sum(peg in known for peg in pegs) <= len(pegs):
            return None  # A code with a few wrong symbols is kept, to be refused by name.
        kind, is_obvious = "symbols", not is_word or len(symbols) < len(ALPHABET)
    elif letters[0].isalpha() and len(letters) > len(pegs):
        kind, is_obvious = "names", not words("colors").isdisjoint(pegs)
    elif 2 * sum(map(str.isdigit, letters)) >= len(letters):
        kind, is_obvious = "digits", True
    elif letters[0].isalnum():
        kind, is_obvious = "letters", len(code) > 1 and letters.upper() != letters
    else:
        kind, is_obvious = "pictures", True
    label, is_obvious = label_of(atoms[0].string[:start]), is_obvious and len(pegs) > 2
    return Token(start, atoms[-1].end(), code, len(pegs), kind, label, is_obvious, may_go_on)
