"""Strategies for Wordle with one path a line, which is how they are published.

    salet BBBBB1 courd BBBBB2 nymph BBBBY3 whiff GGGGG4
                                    BGYYB3 pygmy GGGGG4
                       BBBYB2 ...

A line is the game of one secret. Each guess is followed by its tiles, with B for gray, and by the
number of its row. A line may leave out the start that it shares with the line above.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from mm_constraints.game.feedback import AnyReply
from mm_constraints.game.feedback.tiles import GRAY, GREEN, TILES
from mm_constraints.game.game import Game, Goal, may_lie
from mm_constraints.game.history import MAX_HINTS
from mm_constraints.game.rule_options import RuleOptions, merge_options
from mm_constraints.game.rules import MAX_PEGS, MAX_WORDS, Code, Rules
from mm_constraints.game.strategy import Move, Strategy
from mm_constraints.support.deadline import Deadline
from mm_constraints.support.errors import (
    FaultyStrategyError,
    InputError,
    blamed_on,
    quoted,
    require_count,
)

_GRAY = "B"
_REPLY = re.compile(r"([BYG]+)([0-9]{1,4})")
_OPENING = re.compile(rf"\s*\S{{1,{MAX_PEGS}}}[ \t]+[BYG]+1(?!\S)")


class _Row(NamedTuple):
    guess: str
    tiles: str


def is_path_tree(text: str) -> bool:
    return _OPENING.match(text) is not None


def parse_path_tree(text: str, given: RuleOptions, deadline: Deadline) -> Strategy:
    """Read a strategy and check its tiles. The checker tests whether it finds every secret.

    Unless they are given, the secrets are the words that end its lines, and the other legal guesses
    are those that it plays.

    Raises:
        FaultyStrategyError: Some tiles are wrong, or two lines disagree about the next guess.
        InputError: The text is not in this notation.

    >>> strategy = parse_path_tree("ab GB1 ac GG2\\n   GG1", {}, Deadline())
    >>> strategy.game.rules.words, strategy.nodes[0].guess
    (('ab', 'ac'), 'ab')
    """
    lines = dict(deadline.watch(_lines(text)))
    inferred: RuleOptions = {
        "feedback": TILES,
        "words": [rows[-1].guess for rows in lines.values()],
        "guesses": sorted({row.guess for rows in lines.values() for row in rows}),
    }
    game = Game(Rules.of(**merge_options(inferred, given)))
    require_path_game(game)
    rules = game.rules
    guesses: dict[int, Code] = {}
    onward: list[dict[AnyReply, int]] = [{}]
    for number, rows in deadline.watch(lines.items()):
        with blamed_on(f"line {number}"):
            node, secret = 0, rules.read_code(rows[-1].guess)
            for row in rows:
                guess = rules.read_code(row.guess)
                truth = rules.score(secret, guess)
                if row.tiles != _written(truth):
                    raise _fault(secret, f"{guess} gets {_written(truth)}, not {quoted(row.tiles)}")
                if guesses.setdefault(node, guess) != guess:
                    raise _fault(
                        secret, f"it plays {guess} where a line above plays {guesses[node]}"
                    )
                if guess != secret:
                    node = onward[node].setdefault(truth, len(onward))
                    onward += [{}] if node == len(onward) else []
    return Strategy(game, tuple(Move(guesses[node], some) for node, some in enumerate(onward)))


def path_tree_text(strategy: Strategy) -> str:
    """Write a winning strategy, with blanks for what a line shares with the line above."""
    game = strategy.game
    require_path_game(game)
    paths = sorted(_path(strategy, secret) for secret in game.start())
    lines = []
    for above, path in zip([[], *paths], paths, strict=False):
        shared = next((n for n, (a, b) in enumerate(zip(above, path, strict=False)) if a != b), 0)
        blanks = [" " * len(field) for field in path[:shared]]
        lines.append(" ".join([*blanks, *path[shared:]]) + "\n")
    return "".join(lines)


def require_path_game(game: Game) -> None:
    """Refuse a game that the notation cannot hold."""
    if game.rules.feedback != TILES or may_lie(game) or game.goal is not Goal.GUESS or game.was_hit:
        raise InputError(
            "a tree with one path a line holds only strategies for an unfinished game with tiles, "
            f"no lies and goal guess, not for {game}: use .json"
        )
    if any(len(symbol) > 1 for symbol in game.rules.symbols):
        raise InputError("a tree with one path a line needs symbols of one character: use .json")


def _lines(text: str) -> Iterator[tuple[int, list[_Row]]]:
    """Yield the number of each line that is not blank, and its whole game."""
    rows: list[_Row] = []
    lines = text.splitlines()
    require_count("the number of lines", len(lines), 1, 2 * MAX_WORDS)
    for number, line in enumerate(lines, 1):
        if fields := line.split():
            with blamed_on(f"line {number}"):
                rows = _game_of(fields, rows)
            yield number, rows


def _game_of(fields: list[str], above: list[_Row]) -> list[_Row]:
    """Return a line's rows, after those that it takes from the line above."""
    lacks_guess = len(fields) % 2 == 1
    guesses, replies = (fields[1::2], fields[::2]) if lacks_guess else (fields[::2], fields[1::2])
    matches = [_reply(field) for field in replies]
    first = int(matches[0][2])
    if [int(match[2]) for match in matches] != [*range(first, first + len(matches))]:
        raise InputError("the numbers after the tiles must count the rows, one by one")
    if not 1 <= first <= max(1, len(above)) or (lacks_guess and not above):
        raise InputError(f"it starts in row {first}, which the line above does not lead to")
    if lacks_guess:
        guesses.insert(0, above[first - 1].guess)
    rows = [*above[: first - 1], *map(_Row, guesses, (match[1] for match in matches))]
    require_count("the number of guesses", len(rows), 1, MAX_HINTS)
    wins = [row for row in rows if set(row.tiles) == {GREEN}]
    if wins != rows[-1:]:
        word = quoted((wins or rows[-1:])[0].guess)
        what = f"goes on after {word} has won" if wins else f"ends at {word} without a win"
        raise FaultyStrategyError(f"the game {what}")
    return rows


def _reply(field: str) -> re.Match[str]:
    if (match := _REPLY.fullmatch(field)) is None:
        raise InputError(f"expected tiles and a row's number, such as BYGBB1, not {quoted(field)}")
    return match


def _path(strategy: Strategy, secret: Code) -> list[str]:
    """Return the fields of one secret's line."""
    fields: list[str] = []
    node = strategy.nodes[strategy.root]
    while isinstance(node, Move):
        reply = strategy.game.rules.score(secret, node.guess)
        fields += node.guess, f"{_written(reply)}{len(fields) // 2 + 1}"
        if node.guess == secret:
            break
        node = strategy.nodes[node.next[reply]]
    return fields


def _written(reply: AnyReply) -> str:
    return str(reply).replace(GRAY, _GRAY)


def _fault(secret: Code, cause: str) -> FaultyStrategyError:
    return FaultyStrategyError(f"the tree fails on {secret}: {cause}")
