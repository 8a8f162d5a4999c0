"""The notations for replies, such as `1A2B` and `BWW`, and finding them in a text.

All the replies of a file must be in one notation.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import NamedTuple

from mm_constraints.game.assumptions import Assumed
from mm_constraints.game.feedback.tiles import GRAY, GREEN, UNKNOWN, YELLOW
from mm_constraints.reading.refusals import Problem
from mm_constraints.reading.rows import RawReply, Stated
from mm_constraints.reading.vocabulary import (
    BOTH,
    DATA,
    NOUNS,
    NUMBERS,
    Legend,
    Role,
    legend_of,
    phrase,
    role_of,
    words,
)

_TILE = {Role.BLACK: GREEN, Role.WHITE: YELLOW, Role.ABSENT: GRAY, None: UNKNOWN}
_OWN_MARKS = "the file's own marks"
_BLANKS = {"counts": "", "marks": "-._·", "tiles": "-._0bx"}
"""The marks for an empty hole or a gray tile, in a file that defines its other marks."""
_SHADED = ("tiles", "squares")
_START, _END = r"(?<![\w?.-])", r"(?![\w?]|[.:/-]\d)"
_COUNT = r"(0|[1-9]\d{0,8}|(?<![)\]])\?)"
_BETWEEN = r"""(?:["')\]]?\s*+(?:[,;/|:]|(?<!\s)-|-\s)\s*+|["')\]]?\s++)["'(\[]?"""
_ONE_NUMBER = rf"(?!\d{{3}}){_COUNT}(?:(?:/| of | out of )\d\d? correct)?(?!\. \w)"
_BARE_NUMBERS = {
    "pair": _COUNT + _BETWEEN + _COUNT,
    "digits": r"(\d)(\d)",
    "number": _ONE_NUMBER,
    "lone": _ONE_NUMBER,
}
_WORD = re.compile(r"[^\W\d_]+(?:'(?:t|s|re)\b)?|\d+|(?<![^\W\d])\?")
_A_AS_ONE = re.compile(rf"\ba(?= (?:{'|'.join(words('counted_by_a'))})\b)")
_LABEL = r"(?P<label>[LA]++(?:[ ,&_()-]{1,4}[LA]++){0,15})"
_NUMBER_FIRST = re.compile(
    rf"""(?<![\d.-])(?P<figure>0++|A++)(?: ?[x\xd7]|-)?[ "'(]*+{_LABEL}(?! ?[:=?] ?0)"""
)
_LABEL_FIRST = re.compile(
    rf"""{_LABEL}(?:[\s:=?"'()\xd7]|x(?=0)|- )*+(?P<figure>0++)(?![a-z]|[.-]0)"""
)


class FoundReply(NamedTuple):
    """A reply that was found in a text.

    Attributes:
        is_certain: Whether it is a reply in any context, as `1A2B` is and `1 2` is not.
        shows_notation: Whether it is evidence that the file uses this notation. A lone dash is not.
    """

    start: int
    end: int
    reply: RawReply
    is_certain: bool = False
    shows_notation: bool = True


@dataclass(frozen=True)
class Notation:
    """One way to write replies. vocabulary.toml lists them by family, and explains the fields."""

    name: str
    family: str
    is_usual: bool
    roles: Legend = field(hash=False)
    example: str
    before: str = ""
    assumes: Assumed | None = None
    doubt: Problem | None = None

    @property
    def is_numbers(self) -> bool:
        return self.family in _BARE_NUMBERS

    @property
    def is_tiles(self) -> bool:
        return self.family.endswith("tiles")

    @property
    def is_marks(self) -> bool:
        """Whether each key peg is written as a mark, so that an empty reply means no pegs."""
        return self.family in ("marks", "names", "squares", "unknown")

    def find(self, text: str, pegs: int) -> Iterable[FoundReply]:
        if self.family == "words":
            return _clauses(text.lower(), pegs, self.roles)
        matches = self._pattern.finditer(text)
        if self.is_numbers:
            return map(_bare_numbers, matches)
        read = self._counts if self.family == "counts" else self._marks
        return filter(None, (read(match, pegs) for match in matches))

    @cached_property
    def initials(self) -> set[str]:
        """The first character of each mark. A text with none of them need not be searched."""
        return set() if self.family == "words" else {mark[0] for mark in self.roles}

    @cached_property
    def _mark(self) -> str:
        marks = sorted([*self.roles, *([UNKNOWN] if self.is_tiles else [])], key=len, reverse=True)
        return f"(?:{'|'.join(map(re.escape, marks))})"

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        mark, gap = self._mark, r"""[\s,|"'\[\]]"""
        if self.is_numbers:
            return re.compile(_START + _BARE_NUMBERS[self.family] + _END)
        if self.family == "counts":
            label, count = rf"({mark})(?![^\W\d_])", r"(\d{1,9}|\?)"
            after = rf"{label}(?:(?<![+-])[\s:=x\xd7]{{1,3}}|(?!\?)){count}"
            joint = r"[\s,;/|]*+(?:and |(?<=[a-z])[+-] ?|(?<=[a-z] )(?:\+ ?|- ))?"
            either = rf"{count} ?{label}(?:{joint}{count} ?{label})?|{after}(?:{joint}{after})?"
            return re.compile(rf"{_START}(?:{either}){_END}", re.IGNORECASE)
        run = rf"{mark}(?:{mark}+|(?:{gap}++{mark})+|)"
        if self.is_marks and self.family != "names":
            run = rf"{mark}(?:{gap}*+{mark})*"
        elif self.is_marks:
            run = rf"{mark}(?:{gap}++{mark})*"
        edge = r"(?![^\W_])"
        return re.compile(rf"(?:(?<![^\W_])|(?![!-~]){edge}){self.before}({run}){edge}", re.I)

    def _counts(self, match: re.Match[str], _pegs: int) -> FoundReply | None:
        parts = [part.lower() for part in match.groups() if part]
        roles = [self.roles[part] for part in parts if part in self.roles]
        counts = [_count(part) for part in parts if part not in self.roles]
        if not len(set(roles)) == len(roles) == len(counts):
            return None
        reply = RawReply(tuple(zip(roles, counts, strict=True)))
        shows_notation = reply.is_whole or self.name == _OWN_MARKS or "-" not in parts
        return FoundReply(*match.span(), reply, reply.is_whole, shows_notation)

    def _marks(self, match: re.Match[str], pegs: int) -> FoundReply | None:
        typed = re.findall(self._mark, match[1], re.IGNORECASE)
        if typed[pegs if self.is_tiles else 0 :] == ["."]:
            typed.pop()  # It ends the sentence.
        tiles = "".join(_TILE[self.roles.get(mark.lower())] for mark in typed)
        # If a reply spells one color in two ways, as in "gG", those must mean different colors.
        has_more_shades = len(set(typed)) > len(set(tiles)) and not self.doubt
        if not typed or (self.is_tiles and (len(tiles) != pegs or has_more_shades)):
            return None
        counts = (Role.BLACK, tiles.count(GREEN)), (Role.WHITE, tiles.count(YELLOW))
        reply = RawReply(counts, tiles if self.is_tiles or self.family in _SHADED else "")
        is_picture = len(typed) > 1 and not any(map(str.isascii, typed))
        is_spelled = self.family == "tiles" and pegs > 4 and any(map(str.isalpha, typed))
        shown = [mark for mark in typed if self.roles.get(mark.lower()) in BOTH]
        is_dash = set(shown) == {"-"} and self.name != _OWN_MARKS and not (self.doubt and shown[1:])
        is_usual_tiles = self.is_tiles and self.is_usual
        shows_notation = is_picture or is_usual_tiles or bool(shown and not is_dash)
        shows_notation |= self.family == "tiles" and pegs > 3 and set(typed) <= set("-_.")
        return FoundReply(*match.span(), reply, is_picture or is_spelled, shows_notation)


def _bare_numbers(match: re.Match[str]) -> FoundReply:
    roles = BOTH if len(match.groups()) == 2 else (Role.CORRECT,)
    counts = zip(roles, map(_count, match.groups()), strict=True)
    return FoundReply(*match.span(), RawReply(tuple(counts)))


def _count(text: str) -> int | None:
    return int(text) if text.isdecimal() else NUMBERS.get(text)


def _clauses(text: str, pegs: int, legend: Legend) -> list[FoundReply]:
    """Find each count that has a label in words, such as "two are well placed".

    >>> [found.reply.counts for found in _clauses("so: a bull, two cows", 4, {})]
    [((<Role.BLACK: 'black'>, 1),), ((<Role.WHITE: 'white'>, 2),)]
    """
    text, finds = _A_AS_ONE.sub("1", text), list[FoundReply]()
    shape = _WORD.sub(lambda word: _blanked(word[0], legend), text)
    clauses = [*_NUMBER_FIRST.finditer(shape), *_LABEL_FIRST.finditer(shape)]
    for match in sorted(clauses, key=re.Match.start):
        figure = text[match.start("figure") : match.end("figure")]
        label = _WORD.findall(text, *match.span("label"))
        role = role_of(label, legend)
        if role is None or (finds and match.start() < finds[-1].end) or _is_cut(match, label):
            continue
        includes_next = {"are", "but"} <= {*label} or phrase("of_them").search(text, match.end())
        role = Role.TOTAL if role in (Role.CORRECT, Role.COLOR) and includes_next else role
        count = {"all": pegs, "both": 2}.get(figure, _count(figure))
        finds.append(FoundReply(*match.span(), RawReply(((role, count),)), is_certain=True))
    if len(finds) == 1 and re.search(r"\b(?:none|nothing|is|are)\b", text[finds[0].start :]):
        [(role, count)] = finds[0].reply.counts
        if role in BOTH and count == 0:  # "Nothing is well placed" leaves white unknown.
            counts = dict.fromkeys(BOTH) | {role: 0}
            return [finds[0]._replace(reply=RawReply(tuple(counts.items())))]
    return finds


def _blanked(word: str, legend: Legend) -> str:
    """Mask a word by its kind, keeping its length, so that short patterns can find clauses.

    A number becomes zeros, "all" and "both" become As, and a word of a label becomes Ls.
    """
    if word == "?" or word in NUMBERS or (word.isdecimal() and len(word) < 10):
        return "0" * len(word)
    if word in words("label") or any(word in label.split() for label in legend if len(label) > 1):
        return ("A" if word in ("all", "both") else "L") * len(word)
    return word if word.isalpha() else "z" * len(word)


def _is_cut(match: re.Match[str], label: list[str]) -> bool:
    """Say whether a label follows an unknown word, as in "foo position: 1".

    That word could reverse the meaning, as "wrong" would.
    """
    before = re.search(r"([^\W\dLA_]+)[ _-]$", match.string[: match.start("label")][-40:])
    is_plain = NOUNS.get(label[0]) in BOTH or label[0] in words("fillers")
    return before is not None and not is_plain and before[1] not in words("lead")


@lru_cache(maxsize=16)
def notations_for(stated: Stated) -> list[Notation]:
    """List the notations that a feedback allows, and that do not clash with a file's own marks."""
    families = DATA["feedbacks"][stated.feedback or "unstated"]
    usual, others = families["usual"].split(), families["others"].split()
    own = {mark: role for mark, role in stated.legend.items() if len(mark) == 1 and role in _TILE}
    found = []
    for family in usual + others:
        for name, entry in DATA["notations"][family].items():
            roles = stated.legend if family == "words" else legend_of(entry)
            texts = entry["example"], entry.get("before", "")
            assumes = Assumed[entry["assumes"]] if "assumes" in entry else None
            doubt = Problem[entry["doubt"]] if "doubt" in entry else None
            if all(roles.get(mark, role) is role for mark, role in own.items()):
                found.append(Notation(name, family, family in usual, roles, *texts, assumes, doubt))
    is_tiles = any(one.roles.keys() >= own.keys() for one in found if one.family in _SHADED)
    for family in {"tiles"} if is_tiles or any(map(str.isdigit, own)) else _BLANKS:
        if own and family in usual + others:
            roles = dict.fromkeys(_BLANKS[family], Role.ABSENT) | own
            found.append(Notation(_OWN_MARKS, family, family in usual, roles, "".join(own).upper()))
    return found


@lru_cache(maxsize=4096)
def finds_in(text: str, pegs: int, stated: Stated) -> dict[Notation, list[FoundReply]]:
    """Return the replies that each notation finds in a text."""
    used = set(text.lower())
    likely = (one for one in notations_for(stated) if not used.isdisjoint(one.initials or used))
    found = ((one, list(one.find(text, pegs))) for one in likely)
    return {notation: finds for notation, finds in found if finds}


def certain_replies(text: str, pegs: int, stated: Stated) -> list[RawReply]:
    """Return the parts of a text that are replies in any context, in any notation."""
    found = finds_in(text, pegs, stated).values()
    return [find.reply for finds in found for find in finds if find.is_certain]
