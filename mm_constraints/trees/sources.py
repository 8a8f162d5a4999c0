"""Reading and checking the strategy to draw, and the rows that were already played."""

import os
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from mm_constraints.game.feedback import AnyReply
from mm_constraints.game.game import Game, LiesLeft, are_rules_of, may_lie, no_code_fits
from mm_constraints.game.hint import hint_of
from mm_constraints.game.history import History
from mm_constraints.game.proof import Proof
from mm_constraints.game.rule_options import RuleOptions
from mm_constraints.game.rules import Code, Rules
from mm_constraints.game.stored.proof_file import ProofFile
from mm_constraints.game.stored.proof_io import file_of, read_proof_file
from mm_constraints.game.stored.stated_rules import difference, options_of, require_rules
from mm_constraints.game.strategy import Found, Strategy, grow, walk
from mm_constraints.support.deadline import Deadline
from mm_constraints.support.errors import (
    FaultyStrategyError,
    InputError,
    blamed_on,
    quoted,
    require_count,
)
from mm_constraints.support.files import FilePath, display_name
from mm_constraints.support.phrases import counted, listed
from mm_constraints.verifying.checker import MAX_CODES, strategy_length
from mm_constraints.verifying.fault import ProofError


class WinningStrategy(NamedTuple):
    """A strategy that wins, the state at its root, and the length of its longest game."""

    strategy: Strategy
    start: LiesLeft
    worst: int


def checked_strategy(
    source: Strategy | Proof | FilePath,
    rules: RuleOptions,
    after: History | FilePath | None,
    deadline: Deadline,
) -> WinningStrategy:
    """Check that a strategy always wins, and return the part that follows the rows `after`.

    A proof's lower bound is not checked. That is the job of `verify`.
    """
    name, file = _named_file(source, rules, deadline)
    game, strategy = file.game, file.strategy
    with blamed_on(name):
        require_rules(game.rules, rules)
        if strategy is None:
            raise InputError("holds no strategy")
        start = root_state(game, deadline)
        try:
            worst = strategy_length(file, deadline)
        except ProofError as fault:
            raise FaultyStrategyError(str(fault)) from None
    history = history_for(game, after)
    if history is not None and history.lies > game.lies:
        raise InputError(
            f"the history allows {counted(history.lies, 'lie')}, but the strategy is for {game}"
        )
    if (later := continued(game, history)) != game:
        start, strategy = root_state(later, deadline), _subtree(strategy, later)
        worst = strategy_length(ProofFile(later, strategy=strategy), deadline)
    return WinningStrategy(strategy, start, worst)


def _subtree(strategy: Strategy, game: Game) -> Strategy:
    """Return what a strategy does after the rows that `game` adds. Some code must fit them."""
    played = len(strategy.game.hints)
    rows = enumerate(game.hints[played:], played + 1)

    def recorded_reply(guess: Code) -> AnyReply | None:
        for row, hint in rows:
            if hint.guess != guess:
                raise InputError(f"row {row}: the strategy plays {guess}, not {hint.guess}")
            meant = [reply for reply in game.replies if hint.agrees_with(reply)]
            if not meant:
                raise InputError(f"row {row}: that is not a reply that a maker may give")
            if hint != hint_of(guess, meant[0]):
                raise InputError(
                    f"row {row}: with an unknown number or tile, the branch is unknown"
                )
            return meant[0]
        return None

    def copy(index: int) -> Found | tuple[Code, Iterable[tuple[AnyReply, int]]]:
        node = strategy.nodes[index]
        return node if isinstance(node, Found) else (node.guess, node.next.items())

    *_, root = walk(strategy, recorded_reply)
    if isinstance(end := strategy.nodes[root], Found) and (unused := next(rows, None)):
        raise InputError(f"row {unused[0]}: the strategy has already found {end.secret}")
    return grow(game, root, copy, key=lambda index: index)


def require_unchanged(game: Game, lies: int | None, goal: str | None, honest_hits: bool) -> None:
    """Refuse options that contradict the game of a strategy from a file."""
    contradicts = {
        f"--lies {lies}": lies not in (None, game.lies),
        f"--goal {goal}": goal not in (None, game.goal),
        "--honest-hits": honest_hits and not game.history.honest_hits and may_lie(game),
    }
    if flags := [flag for flag in contradicts if contradicts[flag]]:
        raise InputError(f"the file is for {game}: {listed(flags)} cannot change that")


def history_for(game: Game, after: History | FilePath | None) -> History | None:
    """Read a file of rows under a game's rules, or check that a history has those rules."""
    if isinstance(after, str | os.PathLike):
        from mm_constraints.reading.histories import read_history

        return read_history(after, **options_of(game.rules))
    if after is not None and not _are_same_rules(game.rules, after.rules):
        how = difference(game.rules, after.rules)
        raise InputError(f"the history is for {after.rules}, and the game for other rules: {how}")
    return after


def continued(game: Game, after: History | None) -> Game:
    """Add a history's rows to a game. The history may begin with the rows that the game has."""
    if after is None:
        return game
    known = len(game.hints) if after.hints[: len(game.hints)] == game.hints else 0
    return replace(game, hints=(*game.hints, *after.hints[known:]))


def _are_same_rules(planned: Rules, played: Rules) -> bool:
    """Compare rules. A strategy for the bundled words lists them, so that difference is ignored."""
    if played.lexicon is not None:
        planned = replace(
            planned, words=None, extra_guesses=played.extra_guesses, lexicon=played.lexicon
        )
    return are_rules_of(planned, played)


def root_state(game: Game, deadline: Deadline) -> LiesLeft:
    """Return the state at the root, and refuse a game that has nothing to draw."""
    require_count(f"the number of codes in {game.rules}", game.rules.secret_count, 1, MAX_CODES)
    if not (start := game.start(deadline)):
        raise no_code_fits(game)
    if game.was_hit:
        raise InputError("the history ends with a hit, so there is nothing left to draw")
    return start


def _named_file(
    source: Strategy | Proof | FilePath, rules: RuleOptions, deadline: Deadline
) -> tuple[str, ProofFile]:
    """Return what to call the source in messages, and its contents as a proof file."""
    if isinstance(source, str | os.PathLike):
        return display_name(source), read_proof_file(source, rules, deadline)
    if isinstance(source, Proof):
        return "the proof", file_of(source)
    if isinstance(source, Strategy):
        return "the strategy", ProofFile(source.game, strategy=source)
    raise InputError(f"there is no tree to draw in {quoted(source)}")
