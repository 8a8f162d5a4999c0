"""Advice for a refused text: an example row, and flags or headers that would make it readable.

Each proposal is tried before it is offered, and is dropped if it would lose a line with a reply.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain, cycle, islice, permutations
from typing import cast

from mm_constraints.game.assumptions import Assumed
from mm_constraints.game.feedback import FEEDBACKS
from mm_constraints.game.feedback.tiles import GRAY, GREEN, TILES, YELLOW
from mm_constraints.game.lexicons import ALPHABET, WORD_LENGTH
from mm_constraints.game.rule_options import RuleOptions
from mm_constraints.game.rules import Rules
from mm_constraints.game.wording import reply_in_words
from mm_constraints.reading.codes import are_words
from mm_constraints.reading.language.notations import certain_replies
from mm_constraints.reading.refusals import Problem, Proposal, Refusal
from mm_constraints.reading.rows import Scorings, Stated
from mm_constraints.reading.sources import Request, Source, split_source
from mm_constraints.reading.tables.pattern import MARK_GAP
from mm_constraints.reading.tables.pattern_finder import (
    guess_lists,
    mark_orders,
    marks_field,
    patterns_for,
)
from mm_constraints.reading.text.lines import SAMPLE_LINES, first_lines, split_lines, tidy
from mm_constraints.reading.text.noise import without_noise
from mm_constraints.reading.vocabulary import BOTH, Role, words
from mm_constraints.support.errors import InputError

Reader = Callable[[str, Request], Scorings]
_MAX_GROUPS = 24
_MAX_LINE_FOR_PATTERN = 2000
"""A problem below this line is a typo and not the layout, so no pattern is proposed."""
_SEVERAL_GAMES = re.compile(rf"(?i)\b(?:{'|'.join(words('game'))})(?: ?#?2\b|[,;|\t](?! ?\w+ \w))")
"""The title of a second game, or the heading of a column that names games."""
_PEGS_TRIED = range(3, 11)
_ABOUT_FEEDBACK = (Problem.LONE_NUMBER, Problem.DIGITS_OR_TILES, Problem.PEGS_OR_GRAY)
_ABOUT_MEANING = (
    *(Problem.UNKNOWN_MARKS, Problem.HIT_IN_OTHER_MARKS, Problem.UNKNOWN_COLUMNS),
    *(Problem.WHITE_NAMED_FIRST, Problem.WIN_WITHOUT_BLACK),
)
"""Problems in which the meaning of the marks or numbers is in doubt, so `{reply}` will not do."""
_ABOUT_LAYOUT = (
    *_ABOUT_MEANING,
    *(Problem.NO_HINTS, Problem.NO_SECRETS, Problem.UNKNOWN_HEADER, Problem.UNKNOWN_NOTATION),
    *(Problem.UNLIKE_OTHERS, Problem.TWO_READINGS, Problem.OTHER_NUMBERS, Problem.MISALIGNED),
    *(Problem.GUESS_NAMED_FIRST, Problem.ODD_SYMBOL, Problem.UNCLEAR_END, Problem.ONLY_DASHES),
)


def advise(refusal: Refusal, text: str, request: Request, read: Reader) -> None:
    """Give a refusal an example row, and the first group of proposals in which any works."""
    if refusal.problem in (Problem.INVALID, Problem.NOT_TEXT):
        return
    with suppress(InputError):  # The headers may be what is wrong.
        source = split_source(text, request)
        options = source.headers.options(request.flags, request.folder)
        stated = source.headers.stated(options, request.is_log, source.lines)
        refusal.example = _example(refusal, source, stated)
        start = text if source.json_lines else first_lines(text)
        for group in islice(_changes(refusal, source, stated), _MAX_GROUPS):
            tried = (_tried(change, start, refusal, request, read) for change in group)
            working: dict[tuple[str, ...], Proposal] = {}
            for proposal in filter(None, tried):
                working.setdefault(proposal.rows, proposal)
            if found := list(working.values()):
                # The changes of a group read the same lines, so trying one on the whole text
                # is enough.
                if start == text or _tried(found[0], text, refusal, request, read):
                    refusal.proposals = found
                return


def _changes(refusal: Refusal, source: Source, stated: Stated) -> Iterator[list[Proposal]]:
    """Yield groups of changes that may solve a problem. The user must choose within a group."""
    problem = refusal.problem
    feedbacks = [Proposal({"feedback": str(name)}) for name in FEEDBACKS if not stated.feedback]
    if problem is Problem.VAGUE_LABEL:
        roles = (Role.WHITE, Role.TOTAL, Role.BLACK)
        yield feedbacks + [Proposal({}, (f"{role}: {refusal.details[0]}",)) for role in roles]
    if problem is Problem.ONLY_DASHES:
        yield [Proposal({}, ("black: +", "white: -")), *feedbacks]
    if problem is Problem.UNKNOWN_COLUMNS:
        pairs = permutations(refusal.details)
        yield [Proposal({}, (f"black: {one}", f"white: {other}")) for one, other in pairs]
    if problem in _ABOUT_FEEDBACK:
        yield feedbacks
    if problem is Problem.LOST_ZERO:
        yield [Proposal({"symbols": "0123456789"})]
    if problem in (Problem.UNCLEAR_END, Problem.TWO_READINGS) and not stated.pegs:
        yield [Proposal({"pegs": pegs}) for pegs in _PEGS_TRIED]
    if problem is Problem.TWO_READINGS and source.lines:
        labels = re.findall(r"\d ?([^\W\d])$", source.lines[-1].text)
        yield [Proposal({}, (f"{role}: {label}",)) for label in labels for role in BOTH]
    is_late = any(isinstance(n, int) and n > _MAX_LINE_FOR_PATTERN for n in refusal.places)
    if refusal.cells:
        yield from _own_marks(refusal, source.pattern, stated)
    elif problem in _ABOUT_LAYOUT and not (source.pattern or source.json_lines or is_late):
        groups = patterns_for(source.lines, stated, trusts_usual=problem not in _ABOUT_MEANING)
        if problem is Problem.TWO_READINGS:  # Neither may win for being tried first.
            groups = iter([list(chain(*islice(groups, _MAX_GROUPS)))])
        yield from ([Proposal({"pattern": pattern}) for pattern in group] for group in groups)


def _own_marks(refusal: Refusal, pattern: str | None, stated: Stated) -> Iterator[list[Proposal]]:
    """Propose meanings for unknown marks: in the user's pattern if there is one, or as headers."""
    pegs = stated.pegs or max(len(re.sub(MARK_GAP, "", cell)) for cell in refusal.cells)
    group = []
    for are_tiles in (stated.feedback == TILES,) if stated.feedback else (True, False):
        names = ("green", "yellow", "gray") if are_tiles else ("black", "white")
        for order in mark_orders(refusal.cells, pegs, are_tiles):
            if pattern:
                field = f"{{{marks_field(order, are_tiles)}}}"
                group.append(Proposal({"pattern": pattern.replace("{reply}", field)}))
            else:
                group.append(Proposal({}, tuple(map("{}: {}".format, names, order))))
    yield group


def _tried(
    change: Proposal, text: str, refusal: Refusal, request: Request, read: Reader
) -> Proposal | None:
    """Return a change with the rows that it gives, unless it fails or loses a reply."""
    flags = {**request.flags, **change.keywords}
    pattern = cast(str | None, flags.pop("pattern", request.pattern))
    text = "\n".join([*change.headers, text])
    try:
        result = read(text, replace(request, flags=cast(RuleOptions, flags), pattern=pattern))
    except InputError:
        return None
    hints = [row.hint for row in result.rows]
    too_large = sum((hint.black or 0) + (hint.white or 0) > result.rules.pegs for hint in hints)
    if 2 * too_large >= len(hints):
        return None
    if "pattern" in change.keywords and _leaves_out_too_much(result, text, refusal):
        return None
    rows = (f"{row.secret} {row.hint.guess}: {reply_in_words(row.hint)}" for row in result.rows)
    return change._replace(rows=tuple(map(str.lstrip, rows)))


def _leaves_out_too_much(result: Scorings, text: str, refusal: Refusal) -> bool:
    """Say whether a pattern drops a reply, merges two games, or takes a prompt for a guess."""
    places = {one.kind: one.places for one in result.assumptions}
    if places.keys() & {Assumed.ROWS_AFTER_HIT, Assumed.IGNORED_TEXT}:
        return True
    texts, pegs = dict(split_lines(text)), result.rules.pegs
    stated, tiles = Stated(pegs, (), result.rules.feedback), {row.hint.tiles for row in result.rows}
    for number in places.get(Assumed.SKIPPED_LINES, ()):
        replies = certain_replies(line := without_noise(tidy(texts[number])), pegs, stated)
        has_reply = any(one.roles & {*BOTH} and one.tiles not in tiles for one in replies)
        may_be_count = number in refusal.places and re.search(r"\b\d\W*$", line)
        if has_reply or may_be_count or _SEVERAL_GAMES.search(line):
            return True
    first, *others = (row.hint.guess.lower() for row in result.rows)
    return first in {"game", *words("title")} or {first} == set(others)


def _example(refusal: Refusal, source: Source, stated: Stated) -> str:
    """Write a row in the plain format. Rules that were not stated follow the likeliest guesses."""
    is_grid = refusal.problem is Problem.SHARED_GRID
    guesses = [] if is_grid else list(chain(*guess_lists(source.lines[:SAMPLE_LINES], stated)[:1]))
    is_wordle = is_grid or (guesses and are_words([token.code for _, token in guesses]))
    feedback = stated.feedback or (TILES if is_wordle else "black-white")
    is_word_game = feedback in words("word_games") and len(stated.symbols) in (0, len(ALPHABET))
    pegs = stated.pegs or (guesses[0].token.size if guesses else 0)
    pegs = pegs or (WORD_LENGTH if is_word_game else Rules().pegs)
    symbols = ("crane" if is_word_game else stated.symbols) or Rules().symbols
    code = (" " if any(symbol[1:] for symbol in symbols) else "").join(islice(cycle(symbols), pegs))
    replies = {"black-white": "1 0", "tiles": (GREEN + YELLOW + GRAY * pegs)[:pegs]}
    hit = {"black-white": f"{pegs} 0", "tiles": GREEN * pegs, "shared": "hit"}.get(feedback, pegs)
    return f"{code} {code} {hit}" if stated.has_secrets else f"{code} {replies.get(feedback, 1)}"
