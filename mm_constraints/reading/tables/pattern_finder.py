"""Suggesting a `--pattern` for a refused text whose turns all have the same layout.

A turn runs from one guess to the next. A column is something that every turn has in the same place,
such as the number after "score". The columns that may be the reply become the pattern's fields, and
the text that all turns share becomes its fixed part.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, count, pairwise, permutations, product, takewhile
from typing import NamedTuple

from mm_constraints.game.feedback.tiles import TILES
from mm_constraints.reading.codes import are_words
from mm_constraints.reading.language.notations import certain_replies
from mm_constraints.reading.rows import Stated
from mm_constraints.reading.tables.pattern import MARK_GAP, as_matched
from mm_constraints.reading.text.lines import SAMPLE_LINES, Line
from mm_constraints.reading.transcripts.guesses import Guess, guesses_in, shapes_in
from mm_constraints.reading.transcripts.lexer import codes_in
from mm_constraints.reading.vocabulary import announces_win, label_of, words

_MAX_GUESS_LISTS = 6
_COUNT = r"(?<![\d.])(?<! -)(\d)(?!\d|\.\d)"
_USUAL_MARKS = ("gvy2+*!=x✓✔✅", "o1~?", "_.-·⬛⬜x0n❌")
"""Common marks for green, yellow and gray. They affect only the order of the proposals."""


class Span(NamedTuple):
    line: int
    start: int
    text: str


Column = list[Span]


def patterns_for(lines: Sequence[Line], stated: Stated, trusts_usual: bool) -> Iterator[list[str]]:
    """Yield groups of patterns, likeliest first. In a group, only the fields' meanings differ.

    `trusts_usual` allows the field `{reply}`, which reads the built-in notations.
    """
    lines = as_matched(lines[:SAMPLE_LINES], "")
    for guesses in guess_lists(lines, stated):
        pegs, texts = guesses[0].token.size, dict(lines)
        spans = [Span(n, one.start, text[one.start : one.end]) for (n, text), one in guesses]
        codes = [spans[::2], spans[1::2]] if stated.has_secrets else [spans]
        names = [("secret", "guess"), ("guess", "secret")] if stated.has_secrets else [("guess",)]
        names = names[::-1] if guesses[0].token.label in words("guess") else names
        are_tiles = are_words([token.code for _, token in guesses])
        are_tiles = stated.feedback == TILES if stated.feedback else are_tiles
        columns = _columns(texts, spans, codes[0], pegs)
        for reply, meanings in _replies(columns, pegs, are_tiles, trusts_usual):
            if form := _form(texts, [*codes, *reply], replace(stated, pegs=pegs)):
                yield [_filled(form, [*order, *one]) for one, order in product(meanings, names)]


def _filled(form: str, fields: list[str]) -> str:
    return re.sub("\0(.)", lambda gap: f"{{{fields[int(gap[1])]}}}", form)


def guess_lists(lines: Sequence[Line], stated: Stated) -> list[tuple[Guess, ...]]:
    """Return the likeliest lists of guesses: those with many different codes, and no labels."""
    shapes = chain(*shapes_in(lines, stated))
    found = dict.fromkeys(_without_title(guesses_in(lines, shape, stated)) for shape in shapes)

    def variety(guesses: tuple[Guess, ...]) -> int:
        codes = {token.folded for _, token in guesses if token.size > 2} - words("known")
        marks = set("".join(codes))
        may_be_tiles = len(codes) > 1 and len(marks) <= len(_USUAL_MARKS) and not marks & {*"123"}
        may_be_label = len(guesses) == 1 and guesses[0].token.case == "title"
        return 0 if may_be_tiles or may_be_label else 2 * len(codes) - len(guesses)

    likely = (guesses for guesses in found if variety(guesses) > 0)
    return sorted(likely, key=variety, reverse=True)[:_MAX_GUESS_LISTS]


def _without_title(guesses: list[Guess]) -> tuple[Guess, ...]:
    """Drop a first word that ends a sentence above the rows, as in "I will guess QUIET"."""
    ends = [token.end == len(line.text) and not token.is_obvious for line, token in guesses]
    is_title = ends[:1] == [True] and ends[1:] and not any(ends[1:])
    return tuple(guesses[1:] if is_title else guesses)


def _columns(
    texts: dict[int, str], codes: Column, starts: Column, pegs: int
) -> dict[str, list[Column]]:
    """Return the columns of each kind. The last turn may lack a reply."""
    kinds = {
        "count": _COUNT,
        "run": rf"""(?<![^\s"'\[(:=>|,])([^\s"',\[\]()|\0]{{{pegs}}})(?![^\s"'\]),|.;!])""",
        "after a dash": r"\0 -(?: |$)(.*)",
        "rest": r"""(?:^|[:=>|?\0])[\s"'\[(,]*+([^:=>|\0]*?)[\s"'\])]*$""",
    }
    masked = texts.copy()
    for line, start, code in codes:
        masked[line] = masked[line][:start] + "\0" * len(code) + masked[line][start + len(code) :]
    found: dict[tuple[str, bool, str, int], dict[int, Span]] = defaultdict(dict)
    for turn, (first, end) in enumerate(pairwise([*(one.line for one in starts), max(texts) + 1])):
        seen = Counter[tuple[str, bool, str]]()
        for line, kind in product(filter(texts.__contains__, range(first, end)), kinds):
            for match in re.finditer(kinds[kind], masked[line]):
                place = kind, line == first, label_of(masked[line][: match.start(1)])[:3]
                seen[place] += 1
                found[*place, seen[place]][turn] = Span(line, match.start(1), match[1])
    size = sum(starts[0].line <= line < starts[1].line for line in texts) if starts[1:] else 0
    last = [text for line, text in masked.items() if line >= starts[-1].line]
    is_cut_off = last[0].rstrip(" ?:.\"']").endswith("\0") and len(last) < size
    may_lack_reply = is_cut_off or announces_win(" ".join(last))
    columns: dict[str, list[Column]] = {kind: [] for kind in kinds}
    for (kind, *_), spans in found.items():
        if announces_win(last[0]) and kind != "count":
            spans.pop(len(starts) - 1, None)
        if spans.keys() >= set(range(max(1, len(starts) - bool(may_lack_reply)))):
            columns[kind].append(list(spans.values()))
    return columns


def _replies(
    columns: dict[str, list[Column]], pegs: int, are_tiles: bool, trusts_usual: bool
) -> Iterator[tuple[list[Column], list[tuple[str, ...]]]]:
    """Yield each choice of columns that may be the reply, with the fields that they could be."""
    written = columns["after a dash"] + columns["rest"] + columns["run"]
    varied = [column for column in written if len({*_texts(column)}) > 1 or not column[1:]]
    for column in varied if trusts_usual else ():
        yield [column], [("reply",)]
    for column in varied:
        if orders := mark_orders(_texts(column), pegs, are_tiles):
            yield [column], [(marks_field(order, are_tiles),) for order in orders]
    counts = [column for column in columns["count"] if max(map(int, _texts(column))) <= pegs]
    for is_likely in (lambda steps: steps not in ({1}, {-1}), lambda steps: steps != {0}):
        if len(counts) > 2:
            counts = [column for column in counts if is_likely(_steps(column))]
    if len(counts) == 2:
        yield counts, [*permutations(("black", "white")), *permutations(("total", "black"))]


def _texts(column: Column) -> list[str]:
    return [span.text for span in column]


def _steps(column: Column) -> set[int]:
    return {int(after) - int(before) for before, after in pairwise(_texts(column))}


def mark_orders(replies: Sequence[str], pegs: int, are_tiles: bool) -> list[tuple[str, ...]]:
    """Return the ways to assign meanings to the marks in some replies, likeliest first.

    Each lists the marks for green, yellow and gray, or for black, white and an empty hole.
    """
    parts = [[part for part in re.split(MARK_GAP, reply) if part] for reply in replies]
    are_words = any(len(own) > 1 and len(part) > 2 for own in parts for part in own)
    rows = parts if are_words else [list("".join(own)) for own in parts]
    if len(set(chain(*rows))) > 3 and all(len(row) == pegs for row in rows) and are_tiles:
        rows = [["A-Z" if m.isupper() else "a-z" if m.islower() else m for m in r] for r in rows]
    uses = Counter(chain(*rows))
    if are_tiles:  # Plain words are all one mark, `a-z`, and are not tiles.
        may_be = set(map(len, rows)) == {pegs} and uses.keys() not in ({"a-z"}, {"A-Z"})
    else:
        may_be = all(len(row) <= pegs for row in rows) and not re.search(r"\d", "".join(uses))
    if not (may_be and 0 < len(uses) < 4) or uses.keys() == {"?"}:  # Alone, it means "not known".
        return []
    marks = [*uses, *[mark for mark in "_#@" if mark not in uses]][: max(len(uses), 2 + are_tiles)]

    def likelihood(order: tuple[str, ...]) -> tuple[bool, int, int]:
        ends_in_hit = rows[-1] == [order[0]] * pegs and order[0] not in _USUAL_MARKS[2]
        usual = sum(mark.lower() in often for mark, often in zip(order, _USUAL_MARKS, strict=False))
        return ends_in_hit, usual, uses[order[-1]]

    return sorted(permutations(marks), key=likelihood, reverse=True)


def marks_field(order: tuple[str, ...], are_tiles: bool) -> str:
    joint = "," if any(mark[1:] for mark in order) else ""
    return f"{'tiles' if are_tiles else 'marks'}:{joint.join(order)}"


def _form(texts: dict[int, str], columns: list[Column], stated: Stated) -> str:
    """Return the turns' common layout, with a numbered gap for each column, or else ""."""
    turns, has_counts = [], set()
    for spans in zip(*columns, strict=False):
        lines = {line: texts[line] for line, _, _ in sorted(spans)}
        for (line, start, text), index in sorted(zip(spans, count()), reverse=True):
            lines[line] = f"{lines[line][:start]}\0{index}{lines[line][start + len(text) :]}"
        rest = re.sub("\0.", " ~ ", " ".join(lines.values()))
        if _holds_hint(rest, spans, stated):
            return ""
        has_counts.add(bool(re.search(_COUNT, rest.rpartition(" ~ ")[2])))
        turns.append(re.split("(\0.|\n)", "\n".join(lines.values())))
    # A single turn cannot show which text is fixed, so it must hold no other word or number.
    is_lone = len(turns) == 1 and re.search(r"\w{3}|\d", "".join(turns[0][::2]))
    if is_lone or len(has_counts) > 1 or any(parts[1::2] != turns[0][1::2] for parts in turns):
        return ""
    return "".join(map(_common, zip(*turns, strict=True))).replace("\n", "\\n")


def _holds_hint(rest: str, fields: Sequence[Span], stated: Stated) -> bool:
    """Say whether the text outside a pattern's fields holds another reply or another code."""
    codes = (one for one in codes_in(rest, stated) if one.is_obvious and one.size == stated.pegs)
    echoes = {re.sub(r"\W", "", span.text.lower()) for span in fields}
    has_reply = bool(certain_replies(rest, stated.pegs or 0, stated))
    return has_reply or any(one.folded not in echoes for one in codes)


def _common(texts: Sequence[str]) -> str:
    """Keep what some texts begin and end with. Numbers, and all that differs, become `{_}`."""
    if texts[0].startswith("\0"):
        return texts[0]
    masked = (re.sub(r"\d(?:[\d.,:/-]*\d)?", "{_}", text) for text in texts if text)
    rows = [re.findall(r"\{_\}|\w+|\W", text) for text in masked]
    if all(row == rows[0] for row in rows):
        return "".join(chain(*rows[:1]))
    start = _shared_start(rows)
    end = _shared_start([row[len(start) :][::-1] for row in rows])[::-1]
    return re.sub(r"(\{_\})+", "{_}", f"{''.join(start)}{{_}}{''.join(end)}")


def _shared_start(rows: list[list[str]]) -> list[str]:
    return [same[0] for same in takewhile(lambda one: len({*one}) == 1, zip(*rows, strict=False))]
