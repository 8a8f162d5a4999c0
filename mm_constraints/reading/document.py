"""Reading the games in one file or text."""

import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import pairwise
from math import isqrt
from typing import NamedTuple

from mm_constraints.game.assumptions import Assumed, Assumption
from mm_constraints.game.history import History, shows_hit
from mm_constraints.game.rules import Rules
from mm_constraints.game.stored.history_file import saved_history
from mm_constraints.game.stored.migrations import upgrade_history
from mm_constraints.reading.refusals import Problem, Refusal, at, in_words
from mm_constraints.reading.rows import RawRows, Scoring, Scorings
from mm_constraints.reading.sources import Contents, Request, find_contents
from mm_constraints.reading.spelling import spelled_rows
from mm_constraints.reading.table_games import table_histories
from mm_constraints.reading.text.files import folder_of, texts_of
from mm_constraints.reading.vocabulary import phrase
from mm_constraints.support.errors import InputError, quoted
from mm_constraints.support.files import FilePath, display_name


class Named(NamedTuple):
    """One game, with its name and the place where it starts. Both are empty for a lone game."""

    name: str
    place: str
    history: History


def games_in_file(path: FilePath, request: Request) -> list[Named]:
    """Read the games of a file, or of each worksheet that has hints."""
    texts, request = texts_of(path), replace(request, folder=folder_of(path))
    games, skipped = [], []
    with at(display_name(path)):
        if len(texts) == 1:
            return games_in(texts.popitem()[1], request)
        for title, text in texts.items():
            try:
                with at(place := f"worksheet {title!r}"):
                    found = games_in(text, request)
                games += [Named(f"{title} {name}".strip(), place, h) for name, _, h in found]
            except Refusal as refusal:
                if refusal.problem is not Problem.NO_HINTS:
                    raise
                skipped.append(Assumption(Assumed.SKIPPED_WORKSHEET, (quoted(title),)))
        if not games:
            raise InputError("no worksheet holds a hint")
    return [game._replace(history=_assuming(game.history, *skipped)) for game in games]


def games_in(text: str, request: Request) -> list[Named]:
    """Read the games of a text. A refusal comes with an example row and any proposals."""
    if request.flags.keys() & {"reply_table", "lie_costs"}:
        return _games_with_tables(text, request)
    with advising(text, request, _rows_of_games):
        return read_games(text, request)


def _games_with_tables(text: str, request: Request) -> list[Named]:
    """Read games whose flags give a reply table or lie costs.

    Lie costs refer to the replies of one set of rules, so they are added after those are inferred.
    """
    flags = request.flags.copy()
    if saved := saved_history(text, flags, request.secret):
        return [Named("", "", saved)]
    if "reply_table" in flags:
        if request.pattern is not None:
            raise InputError("a history of a table game is read by its columns, not by a pattern")
        games = table_histories(text, Rules.of(**flags), request.secret)
        return [Named(name, name and f"game {quoted(name)}", games[name]) for name in games]
    costs = flags.pop("lie_costs")
    return [
        Named(name, place, replace(history, rules=replace(history.rules, lie_costs=costs)))
        for name, place, history in games_in(text, replace(request, flags=flags))
    ]


@contextmanager
def advising(
    text: str, request: Request, read: Callable[[str, Request], Scorings]
) -> Iterator[None]:
    """Add advice to any refusal raised in the block. `read` is used to try each proposal."""
    try:
        yield
    except Refusal as refusal:
        from mm_constraints.reading.proposals import advise  # Slow: it imports every reader.

        advise(refusal, text, request, read)
        raise


def _rows_of_games(text: str, request: Request) -> Scorings:
    histories = [game.history for game in read_games(text, request)]
    rows = tuple(Scoring(0, "", hint) for history in histories for hint in history.hints)
    return Scorings(histories[0].rules, rows, histories[0].assumptions)


def read_games(text: str, request: Request) -> list[Named]:
    """Read the games of a text, as `games_in` does, but add no advice to a refusal."""
    if saved := saved_history(text, request.flags, request.secret):
        return [Named("", "", saved)]
    games: list[Named] = []
    names_cows = bool(phrase("bulls_and_cows").search(text))
    for contents in find_contents(text, request):
        contents.raw.has_cows |= names_cows
        with at(contents.place):
            games += _games(contents, request)
    return games


def _games(contents: Contents, request: Request) -> Iterator[Named]:
    """Divide the rows into games, and make a history of each."""
    headers, raw = contents.headers, contents.raw
    _drop_reprints(raw)
    names = _game_names(raw)
    read, revealed = spelled_rows(contents, request)
    games: dict[str, list[Scoring]] = {} if names else {"": []}
    players: dict[str, str] = {}
    for name, row, typed in zip(names, read.rows, raw.rows, strict=True):
        games.setdefault(name, []).append(row)
        players.setdefault(name, typed.player)
    if len(games) > 1 and isinstance(line := headers.places.get("secret"), int):
        raise Refusal(f"which of the {len(games)} games has this secret?", at=line)
    for name, rows in games.items():
        secrets = {row.secret: row.line for row in reversed(rows) if row.secret}
        if len(secrets) > 1:
            first, second, *_ = sorted(secrets.values())
            raise Refusal(Problem.SECOND_SECRET, in_words(raw.place(first)), at=raw.place(second))
        history = History(
            read.rules,
            tuple(row.hint for row in rows),
            headers.values.get("lies", 0),
            headers.values.get("honest_hits", False),
            next(iter(secrets), None) or revealed,
            read.assumptions,
            player=players.get(name) or contents.player or None,
        )
        if hits := [row for row in range(1, len(rows)) if shows_hit(history, row)]:
            after_hit = Assumption(Assumed.ROWS_AFTER_HIT, places=(hits[0],), unit="row")
            history = _assuming(history, after_hit)
        if rows_explained := _false_only_by_accents(history):
            history = _assuming(history, Assumption(Assumed.ACCENTS, (), rows_explained, "row"))
        if "version" in headers.values and headers.values.keys() & {"lie_model", "preset", "hard"}:
            history = upgrade_history(history, headers.values["version"])
        if len(games) == 1:
            yield Named(contents.name, contents.place, history)
        else:
            place = f"{raw.unit} {rows[0].line}"
            yield Named(f"{contents.name} {name or f'from {place}'}".strip(), place, history)


def _false_only_by_accents(history: History) -> tuple[int, ...]:
    """Return the rows that are false for the secret, but would be true if accents were ignored."""
    rules, secret = history.rules, history.secret
    if secret is None or "".join(rules.symbols).isascii() or any(s[1:] for s in rules.symbols):
        return ()
    bare = {ord(symbol): unicodedata.normalize("NFD", symbol)[0] for symbol in rules.symbols}
    plain = Rules(rules.pegs, tuple(dict.fromkeys(bare.values())), feedback=rules.feedback)
    hints = tuple(replace(hint, guess=hint.guess.translate(bare)) for hint in history.hints)
    still_false = History(plain, hints).false_rows(secret.translate(bare))
    return tuple(row for row in history.false_rows(secret) if row not in still_false)


def _drop_reprints(raw: RawRows) -> None:
    """Keep only the last board, if the whole board was printed after each guess.

    Such a file has the rows 1; 1, 2; 1, 2, 3 and so on.
    """
    size = isqrt(2 * len(raw.rows))
    board = raw.rows[-size:]
    reprinted = [(r.guess, r.reply) for end in range(1, size + 1) for r in board[:end]]
    is_certain = len({row.guess for row in board}) > 2 or (size > 1 and board[0].turn == 1)
    is_one_game = len({row.game for row in raw.rows}) == 1
    if is_certain and is_one_game and reprinted == [(row.guess, row.reply) for row in raw.rows]:
        raw.assume_of([row.number for row in raw.rows[:-size]], Assumed.EARLIER_BOARD)
        raw.rows = board


def _game_names(raw: RawRows) -> list[str]:
    """Return the name of each row's game. A new game also begins where the row numbers restart."""
    rows, turns = raw.rows, [row.turn for row in raw.rows]
    if len({row.game for row in rows}) > 1 or None in turns or not rows:
        keys = [" ".join(row.game.casefold().split()).strip(".,:;!") for row in rows]
        spellings = {key: row.game for key, row in zip(keys[::-1], rows[::-1], strict=True)}
        return [spellings[key] for key in keys]  # "Ann", "ann" and "Ann." are one player.
    steps = [(one or 0, other or 0) for one, other in pairwise(turns) if other != turns[0]]
    starts_again = turns[0] in (0, 1) and 0 < len(steps) < len(turns) - 1
    if not starts_again or any(other <= one for one, other in steps):
        return [""] * len(rows)
    names: list[str] = []
    for row in rows:
        names.append(f"from {raw.unit} {row.number}" if row.turn == turns[0] else names[-1])
    return names


def _assuming(history: History, *more: Assumption) -> History:
    return replace(history, assumptions=(*history.assumptions, *more))
