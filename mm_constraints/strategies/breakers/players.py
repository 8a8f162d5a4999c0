"""Turn a strategy's name, a user's breaker or a built graph into a `Player` for `Playout`."""

from collections.abc import Callable, Hashable
from functools import partial
from typing import NamedTuple

from mm_constraints.game.history import MAX_HINTS
from mm_constraints.game.rules import Code
from mm_constraints.game.strategy import Found, Strategy, walk
from mm_constraints.strategies.breakers.non_stalling import NonStallingBreaker
from mm_constraints.strategies.breakers.protocol import Breaker
from mm_constraints.strategies.breakers.trusting import (
    Choose,
    OneStep,
    consistency,
    frequency,
    part_costs,
)
from mm_constraints.strategies.breakers.volume import VolumeBreaker
from mm_constraints.strategies.names import StrategyName
from mm_constraints.strategies.numbered import CodesByReply, NumberedGame
from mm_constraints.strategies.position import Position, digest
from mm_constraints.support.errors import InputError, quoted, require_count


class Player(NamedTuple):
    """A strategy that is ready to play one game.

    Attributes:
        choose: Returns its guess in a position.
        key: Returns everything that its later guesses depend on, so that positions with equal keys
            need to be played only once. None means that they may depend on the whole history.
        trusts: Whether it believes the replies until they contradict each other.
        next_candidates: For a guess, returns the codes that it will choose among after each reply.
            This only saves work, so any reply may be left out. A player that does not trust the
            replies must leave out those after which the maker can still lie.
    """

    choose: Choose
    key: Callable[[Position], Hashable | None]
    trusts: bool = False
    next_candidates: Callable[[Position, int], CodesByReply] = lambda position, guess: {}


def make_player(
    start: Position,
    strategy: str | Breaker | Strategy,
    first: Code | None = None,
    max_guesses: int | None = None,
) -> Player:
    """Return the player for a strategy. The optimal strategies run their search in this call.

    Args:
        first: The first guess, in place of the strategy's own.
        max_guesses: For `optimal-average`, the most guesses that an honest game may take.
    """
    numbered = start.numbered
    name = StrategyName(strategy) if isinstance(strategy, str) else None
    if max_guesses is not None:
        require_count("the cap on guesses", max_guesses, 1, MAX_HINTS)
        if name is not StrategyName.OPTIMAL_AVERAGE:
            raise InputError(f"only {StrategyName.OPTIMAL_AVERAGE} takes a cap on guesses")
    opening = None if first is None else numbered.number(first)
    if opening is not None and not start.is_over:
        start.require_allowed(opening)
    if isinstance(strategy, Strategy):
        if first is not None:
            raise InputError("a strategy that is already built has its own first guess")
        return _graph_player(numbered, strategy)
    if name is None:
        if not callable(strategy):
            raise InputError(f"a strategy must be a name or a breaker, not {quoted(strategy)}")
        return _with_opening(Player(_checked_choice(numbered, strategy), lambda _: None), opening)
    if start.is_over:
        return Player(consistency, Position.state_key)
    if numbered.may_stall and name is not StrategyName.OPTIMAL_WORST:
        return _with_opening(
            Player(_non_stalling_choice(numbered, name), Position.state_key), opening
        )
    if name is StrategyName.VOLUME:
        volume = Player(
            VolumeBreaker(numbered), Position.state_key, next_candidates=_parts_if_no_lie_is_left
        )
        return _with_opening(volume, opening)
    if name is StrategyName.OPTIMAL_WORST:
        from mm_constraints.strategies.breakers.optimal import least_worst_case

        return _graph_player(numbered, least_worst_case(numbered, opening))
    choose = _trusting_choice(start, name, opening, max_guesses)
    key = _state_and_near_fits if numbered.game.lies else Position.state_key
    return _with_opening(
        Player(choose, key, trusts=True, next_candidates=Position.believed_parts), opening
    )


def _graph_player(numbered: NumberedGame, strategy: Strategy) -> Player:
    """Return the player who follows a strategy's graph."""
    if strategy.game != numbered.game:
        raise InputError(f"the strategy is for {strategy.game}, not for {numbered.game}")
    replies = numbered.game.replies

    def node_at(position: Position) -> int:
        given = (replies[after.reply] for after in position.path[1:])
        *_, last = walk(strategy, lambda _: next(given, None))
        return last

    def choose(position: Position) -> int:
        if isinstance(node := strategy.nodes[node_at(position)], Found):
            raise InputError(f"the strategy stops at {node.secret} before the game is over")
        return numbered.number(node.guess)

    return Player(choose, lambda position: (node_at(position), position.state_key()))


def _trusting_choice(
    start: Position, name: StrategyName, opening: int | None, max_guesses: int | None
) -> Choose:
    match name:
        case StrategyName.CONSISTENCY:
            return consistency
        case StrategyName.FREQUENCY:
            return frequency(start.numbered)
        case StrategyName.OPTIMAL_AVERAGE:
            from mm_constraints.strategies.breakers.optimal import LeastAverage

            return LeastAverage(start, opening, max_guesses)
        case _:
            return OneStep(start.numbered, name)


def _non_stalling_choice(numbered: NumberedGame, name: StrategyName) -> Choose:
    if name in (StrategyName.CONSISTENCY, StrategyName.FREQUENCY, StrategyName.OPTIMAL_AVERAGE):
        raise InputError(
            f"{name} needs a game that has a winning reply, and in which every false reply costs "
            "a lie: choose another strategy"
        )
    breaker = NonStallingBreaker(numbered)
    if name is StrategyName.VOLUME:
        return breaker.by_volume
    return partial(breaker.by_parts, costs=part_costs(name, len(numbered.space.secrets) + 1))


def _parts_if_no_lie_is_left(position: Position, guess: int) -> CodesByReply:
    if position.allows_lies:
        return {}
    numbered = position.numbered
    return numbered.parts(guess, numbered.misses(guess, sorted(position.state.codes.tolist())))


def _state_and_near_fits(position: Position) -> Hashable:
    codes, failed_rows = position.near_fits
    return position.state_key(), digest(codes.tobytes() + failed_rows.tobytes())


def _with_opening(player: Player, opening: int | None) -> Player:
    """Fix a player's first guess. It is played again in row 2 if the player now ignores row 1."""
    if opening is None:
        return player

    def is_opening(position: Position) -> bool:
        starts_anew = player.trusts and position.row == 2 and position.belief.ignored_row == 1
        return position.depth == 0 or starts_anew

    return player._replace(
        choose=lambda position: opening if is_opening(position) else player.choose(position),
        key=lambda position: None if is_opening(position) else player.key(position),
    )


def _checked_choice(numbered: NumberedGame, breaker: Breaker) -> Choose:
    """Wrap a user's breaker, so that an illegal guess is refused with its row."""

    def choose(position: Position) -> int:
        guess = breaker(position)
        try:
            if not isinstance(guess, str):
                raise InputError(f"a code must be text, not {quoted(guess)}")
            position.require_allowed(number := numbered.number(guess))
            return number
        except InputError as error:
            raise InputError(f"the breaker's guess in row {position.row}: {error}") from None

    return choose
