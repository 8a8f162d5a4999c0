"""Honest strategies in the notation of Knuth's "The computer as Master Mind", read and written.

The notation does not state its rules, so they are inferred from the guesses and the first count.
Where that would give the wrong rules, the writer adds a first line that states them: `#`, followed
by the opening keys of a proof file as JSON.
"""

import json
import re
import string
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from mm_constraints.game.feedback import AnyReply, Reply
from mm_constraints.game.game import Game, Goal, LiesLeft, may_lie
from mm_constraints.game.rule_options import RuleOptions, merge_options
from mm_constraints.game.rules import Code, Rules
from mm_constraints.game.stored.knuth_syntax import MAX_NESTING, Body, Entry, Syntax
from mm_constraints.game.stored.proof_file import file_from_json, header_to_json
from mm_constraints.game.stored.stated_rules import require_rules
from mm_constraints.game.strategy import Move, Strategy, grow
from mm_constraints.game.symbols import MAX_SYMBOLS
from mm_constraints.support.deadline import Deadline
from mm_constraints.support.errors import (
    FaultyStrategyError,
    InputError,
    TooLargeError,
    require_count,
)
from mm_constraints.support.json_text import parse_json

MAX_SECRETS = 2**20
_LINE_WIDTH = 100
_HEADER = re.compile(r"\s*#\s*(\{.*)")
_PLAIN_GUESS = re.compile("[0-9A-Za-wyz]+")


def parse_knuth(text: str, rule_options: RuleOptions, deadline: Deadline | None = None) -> Strategy:
    """Read a strategy, and play it out to check every count and every abbreviated entry.

    Raises `FaultyStrategyError` with the place of the first fault, or `InputError` if the text is
    not in the notation.

    >>> parse_knuth("4(11: 0,0,1; 2; 1)", {}).nodes[0].guess
    '11'
    """
    header = _HEADER.match(text)
    syntax = Syntax(text, header.end() if header else 0)
    if header:
        game = file_from_json(parse_json(header[1], "the header")).game
        require_rules(game.rules, rule_options)
    else:
        game = Game(_infer_rules(syntax, rule_options))
    require_honest(game)
    require_count("the number of secrets", game.rules.secret_count, 1, MAX_SECRETS)
    reader = _Reader(game, syntax, deadline or Deadline())
    start = _Situation(syntax.root, game.start(deadline), ())
    if not reader.has_codes(start):
        raise reader.fault(syntax.root, (), "no code is left to find")
    return grow(game, start, reader.decide)


def knuth_text(strategy: Strategy) -> str:
    """Write a winning strategy. As in Knuth's paper, letters name the subtrees of the first guess.

    >>> knuth_text(parse_knuth("4(11: 0,0,1; 2; 1)", {}))
    '4(11: 0,0,1; 2(12); 1)\\n'
    """
    game, rules = strategy.game, strategy.game.rules
    require_honest(game)
    definitions: list[str] = []

    def write(index: int, state: LiesLeft, depth: int) -> str:
        node = strategy.nodes[index]
        if not isinstance(node, Move) or list(state) == [node.guess]:
            return "1"
        if depth >= MAX_NESTING:
            raise TooLargeError(f"Knuth's notation holds at most {MAX_NESTING} guesses in a game")
        guess = node.guess if _PLAIN_GUESS.fullmatch(node.guess) else _json_text(node.guess)
        children = game.split(state, node.guess)
        texts = {r: write(node.next[r], child, depth + 1) for r, child in children.items()}
        if set(texts.values()) == {"1"}:
            return f"{len(state)}({guess}{'' if node.guess in state else '*'})"
        texts[rules.hit] = "1" if node.guess in state else "0"
        groups = (",\0".join(texts.get(r, "0") for r in group) for group in _reply_groups(rules))
        body = f"({guess}: \0" + "; \0".join(groups) + ")"
        if depth != 1 or len(definitions) == len(string.ascii_uppercase):
            return f"{len(state)}{body}"
        letter = string.ascii_uppercase[len(definitions)]
        definitions.append(f"{letter} = {body}")
        return f"{len(state)}{letter}"

    root = write(strategy.root, game.start(), 0)
    text = "\n\n".join(map(_wrap, [root, *definitions])) + "\n"
    with suppress(InputError):
        if Game(_infer_rules(Syntax(text), {})) == game:
            return text
    return f"# {_json_text(header_to_json(game))}\n{text}"


Path = tuple[tuple[Code, Reply], ...]


class _Situation(NamedTuple):
    """An entry, the state that it should describe, and the rows that led there."""

    entry: Entry
    state: LiesLeft
    path: Path


class _Reader:
    def __init__(self, game: Game, syntax: Syntax, deadline: Deadline) -> None:
        self.game, self.syntax, self.deadline = game, syntax, deadline
        self.uses_stars = any(body.mark == "*" for body in syntax.bodies)

    def has_codes(self, situation: _Situation) -> bool:
        """Check an entry's count, and say whether it is more than 0."""
        entry, state, path = situation
        self.deadline.check()
        if len(path) > MAX_NESTING:
            raise TooLargeError(f"a game in this text takes more than {MAX_NESTING} guesses")
        if entry.count != len(state):
            raise self.fault(entry, path, f"the count is {entry.count}, but should be {len(state)}")
        return bool(state)

    def decide(self, situation: _Situation) -> tuple[Code, Iterator[tuple[AnyReply, _Situation]]]:
        """Return an entry's guess, and what follows each reply, in the order of the text."""
        entry, state, path = situation
        if entry.body is None and len(state) > 2:
            raise self.fault(entry, path, f"{len(state)} codes are left, but no guess is given")
        body = entry.body or Body(next(iter(state)), "")
        guess, mark = self._guess(entry, body)
        if not self.game.rules.is_guess(guess):
            raise self.fault(entry, path, f"the rules do not allow the guess {guess}")
        if mark == "*" and guess in state:
            raise self.fault(entry, path, f"{guess} has a *, but is a possible secret")
        if self.uses_stars and not (mark or body.groups or guess in state):
            raise self.fault(entry, path, f"{guess} is not a possible secret, but has no *")
        children = self.game.split(state, guess)
        if body.groups:
            entries = self._entries(entry, body)
            hit = entries.pop(max(entries))  # The hit has the most blacks.
            should = 1 if guess in state else 0
            if hit.body or hit.count != should:
                raise self.fault(hit, path, f"the last entry for {guess} should be {should}")
        else:
            replies = (r for group in _reply_groups(self.game.rules) for r in group)
            entries = {r: Entry(entry.at, len(children[r])) for r in replies if r in children}
            for reply, child in children.items():
                if len(child) > (2 if mark == "x" else 1):
                    cause = f"{guess} leaves {len(child)} codes under ({reply})"
                    raise self.fault(entry, path, f"{cause}, more than its short form allows")
        following = (
            (reply, _Situation(after, children.get(reply, {}), (*path, (guess, reply))))
            for reply, after in entries.items()
        )
        return guess, ((reply, each) for reply, each in following if self.has_codes(each))

    def fault(self, entry: Entry, path: Path, cause: str) -> FaultyStrategyError:
        after = ", after " + " ".join(f"{guess} ({reply})" for guess, reply in path) if path else ""
        return FaultyStrategyError(f"{self.syntax.place(entry.at)}{after}: {cause}")

    def _guess(self, entry: Entry, body: Body) -> tuple[Code, str]:
        """Return the guess and its mark, * or x. A last x is a mark unless it is a peg."""
        if not body.mark and body.guess.endswith("x"):
            with suppress(InputError):
                return self.game.rules.read_code(body.guess[:-1]), "x"
        try:
            return self.game.rules.read_code(body.guess), body.mark
        except InputError as error:
            raise InputError(f"{self.syntax.place(entry.at)}: {error}") from None

    def _entries(self, entry: Entry, body: Body) -> dict[Reply, Entry]:
        rules = self.game.rules
        groups = _reply_groups(rules)
        sizes = [len(group) for group in body.groups]
        if sizes[-2:] == [2, 1] and not rules.black_only:
            # Knuth lists the reply that cannot happen. Later authors leave it out.
            groups[-2].insert(0, Reply(rules.pegs - 1, 1))
        if sizes != (expected := [len(group) for group in groups]):
            raise InputError(
                f"{self.syntax.place(entry.at)}: a guess in {rules} is followed by groups of "
                f"{expected} entries, not {sizes[:40]}"
            )
        pairs = zip(groups, body.groups, strict=True)
        return {reply: e for pair in pairs for reply, e in zip(*pair, strict=True)}


def _reply_groups(rules: Rules) -> list[list[Reply]]:
    """The replies in the notation's order: blacks rising, and under each the whites falling."""
    replies = [reply for reply in reversed(rules.replies) if isinstance(reply, Reply)]
    return [[r for r in replies if r.black == black] for black in range(rules.pegs + 1)]


def _infer_rules(syntax: Syntax, given: RuleOptions) -> Rules:
    """Find rules that agree with the options, the guesses' symbols and the first count."""
    guesses = {body.guess.removesuffix("x") for body in syntax.bodies}
    shape: RuleOptions = {}
    if guesses and "words" not in given:
        [(shape["pegs"], _)] = Counter(
            len(g.split() if " " in g else g) for g in guesses
        ).most_common(1)
    groups = next((body.groups for body in syntax.bodies if body.groups), [])
    if len(groups) > 2 and all(len(group) == 1 for group in groups):
        shape["feedback"] = "black-only"
    fitting = []
    for variant in _variants() if "words" not in given else ():
        with suppress(InputError):
            rules = Rules.of(**merge_options(shape | variant, given))
            if rules.secret_count == syntax.root.count:
                fitting.append(rules)
    used = Counter("".join(guesses))
    best = max(fitting, key=lambda rules: sum(used[s] for s in rules.symbols), default=None)
    return best or Rules.of(**merge_options(shape, given))


def _variants() -> Iterator[RuleOptions]:
    for repeats in (True, False):
        for colors in range(1, MAX_SYMBOLS + 1):
            yield {"colors": colors, "repeats": repeats}
            for alphabet in (string.digits, string.ascii_uppercase):
                if colors <= len(alphabet):
                    yield {"symbols": alphabet[:colors], "repeats": repeats}


def require_honest(game: Game) -> None:
    """Refuse a game that the notation cannot hold."""
    if not isinstance(game.rules.hit, Reply):
        raise InputError(
            f"Knuth's notation holds only black and white, not the feedback {game.rules.feedback}: "
            "use .json"
        )
    if may_lie(game) or game.goal is not Goal.GUESS or game.was_hit:
        raise InputError(
            "Knuth's notation holds only strategies for an unfinished game with no lies and goal "
            f"guess, not for {game}: use .json"
        )


def _json_text(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _wrap(text: str) -> str:
    """Wrap text in which a NUL, which no symbol contains, marks each place for a line break."""
    lines = [""]
    for piece in text.split("\0"):
        if lines[-1] and len(lines[-1]) + len(piece) > _LINE_WIDTH:
            lines.append("    ")
        lines[-1] += piece
    return "\n".join(line.rstrip() for line in lines)
