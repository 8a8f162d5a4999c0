"""Drawing a strategy, a proof or a simulated game."""

from typing import Unpack

from mm_constraints.game.game import Game, Goal, may_lie
from mm_constraints.game.history import History
from mm_constraints.game.proof import Proof
from mm_constraints.game.rule_options import RuleOptions
from mm_constraints.game.rules import Code
from mm_constraints.game.stored.stated_rules import require_rules
from mm_constraints.game.strategy import Found, Move, Strategy, guesses_left
from mm_constraints.strategies.breakers.protocol import Breaker
from mm_constraints.strategies.build import build_strategy
from mm_constraints.strategies.makers import ReplyName, reply_named
from mm_constraints.strategies.names import StrategyName
from mm_constraints.strategies.planning import living_secret, planned_game
from mm_constraints.strategies.simulate import Simulation, replies_given, usual_outcome
from mm_constraints.support.deadline import Deadline
from mm_constraints.support.errors import InputError, require_count
from mm_constraints.support.files import FilePath
from mm_constraints.support.progress import Progress, silent
from mm_constraints.trees.graph import readable_depth, unfold
from mm_constraints.trees.sources import (
    WinningStrategy,
    checked_strategy,
    continued,
    history_for,
    root_state,
)
from mm_constraints.trees.view import Tree


def tree(
    source: Game | Strategy | Proof | Simulation | FilePath,
    *,
    strategy: str | Breaker | None = None,
    first: Code | None = None,
    max_guesses: int | None = None,
    after: History | FilePath | None = None,
    secret: Code | None = None,
    lie: ReplyName | None = None,
    lie_round: int | None = None,
    depth: int | None = None,
    whole: bool = False,
    time_limit: float | None = None,
    progress: Progress = silent,
    **rules: Unpack[RuleOptions],
) -> Tree:
    """Turn a strategy into a graph that can be drawn, or written in any format.

    Unless you give `depth`, `whole` or `secret`, a large tree is cut to a size that can be read.

    Args:
        source: What to draw. For a `Game`, a strategy is built. A `Strategy`, a `Proof` or a file
            (JSON, Knuth's notation, or one path a line) is first checked against every secret. A
            `Simulation` must be of one secret, and is drawn as it was played.
        strategy: The strategy to build for a game, by name or as a breaker. The default is `knuth`,
            or `volume` if there are lies.
        first: The first guess of the strategy that is built.
        max_guesses: For `optimal-average`, the most guesses that a game may take, lies included.
        after: Draw only what follows these rows, given as a history or its file.
        secret: Draw this secret's path: alone, or highlighted if `depth` or `whole` is given.
        lie: A false reply on that path, such as (1, 0) or "-YG--".
        lie_round: The row in which the maker gives that reply, counted from 1.
        depth: Draw the tree down to this many replies.
        whole: Draw every node.
        rules: Rules for a text file that does not state them, such as `colors=8`.

    Raises:
        FaultyStrategyError: The strategy does not do what it claims.
        NoCodeError: No code fits the rows already played.
        OutOfTimeError: The time limit passed first.

    >>> from mm_constraints import Rules
    >>> view = tree(Game(Rules.of()), depth=1)
    >>> view.worst, view.total, len(view.graph), view.graph.nodes[0]["guess"]
    (5, 5801, 13, '1122')
    """
    deadline = Deadline(time_limit)
    if depth is not None:
        require_count("the depth", depth, 0, 10**18)
    if whole and depth is not None:
        raise InputError("ask for the whole tree or for a depth, not both")
    if (lie is None) != (lie_round is None) or (lie is not None and secret is None):
        raise InputError("a lie needs its reply, its row, and the secret that it is told about")
    if not isinstance(source, Game) and (strategy, first, max_guesses) != (None, None, None):
        raise InputError(
            "this strategy is already built: its name, first guess and most guesses cannot be set"
        )
    if isinstance(source, Simulation):
        if whole or any(option is not None for option in (after, secret, depth)):
            raise InputError("a simulated game is drawn as it was played, and has no other view")
        require_rules(source.game.rules, rules)
        return _simulated(source, deadline)
    if isinstance(source, Game):
        require_rules(source.rules, rules)
        asked = continued(source, history_for(source, after))
        secret = _checked_path(asked, secret, lie)
        strategy = ("volume" if may_lie(asked) else "knuth") if strategy is None else strategy
        built, start, worst = _build(
            asked, strategy, first, max_guesses, secret, deadline, progress
        )
    else:
        built, start, worst = checked_strategy(source, rules, after, deadline)
        secret = _checked_path(built.game, secret, lie)
    if whole:
        depth = len(built.nodes)
    elif depth is None and secret is None:
        depth = readable_depth(built)
    path = [] if secret is None else replies_given(built, secret, lie, lie_round, deadline)
    graph = unfold(built, start, depth, deadline, secret, path)
    if depth is not None:
        depth = min(depth, max(node["depth"] for node in graph.nodes.values()))
    games = usual_outcome(built, deadline)
    title = f"{_name(strategy, built.game)} for {built.game}"
    return Tree(built.game, graph, built, title, depth, worst, games.total, games.histogram)


def _checked_path(game: Game, secret: Code | None, lie: ReplyName | None) -> Code | None:
    """Read the secret. A bad secret or lie is refused here, before the long search begins."""
    secret = None if secret is None else living_secret(game, secret)
    if lie is not None:
        if not may_lie(game):
            raise InputError("this game has no lie budget, so its tree has no branch for a lie")
        reply_named(game, lie)
    return secret


def _build(
    asked: Game,
    strategy: str | Breaker,
    first: Code | None,
    max_guesses: int | None,
    secret: Code | None,
    deadline: Deadline,
    progress: Progress,
) -> WinningStrategy:
    if first is not None and asked.hints and asked.rules.read_code(first) == asked.hints[0].guess:
        first = None  # It names the history's own first guess, which has been played.
    game = planned_game(asked, first, secret)
    start = root_state(game, deadline)
    built = build_strategy(
        game,
        strategy,
        first=first,
        max_guesses=max_guesses,
        time_limit=deadline.remaining,
        progress=progress,
    )
    # Every branch of a strategy built here can happen, so its longest branch is its worst case.
    return WinningStrategy(built, start, guesses_left(built)[built.root])


def _name(strategy: str | Breaker | None, game: Game) -> str:
    if strategy == "knuth":
        return "Knuth's strategy"
    if strategy == StrategyName.OPTIMAL_AVERAGE and game.lies:
        return f"The {strategy} strategy, optimal in honest games only,"
    return f"The {strategy} strategy" if isinstance(strategy, str) else "A strategy"


def _simulated(simulation: Simulation, deadline: Deadline) -> Tree:
    """Draw one game as a strategy that has one branch at each node."""
    history, steps = simulation.history, simulation.steps
    if steps is None or history is None or (secret := history.secret) is None:
        raise InputError("only the simulation of one secret can be drawn")
    game = planned_game(simulation.game, secret=secret)
    misses, end = (steps[:-1], Move(secret)) if game.goal is Goal.GUESS else (steps, Found(secret))
    moves = [Move(step.guess, {step.reply: at + 1}) for at, step in enumerate(misses)]
    played, path = Strategy(game, (*moves, end)), [step.reply for step in misses]
    graph = unfold(played, game.start(deadline), None, deadline, secret, path)
    lengths = simulation.worst, simulation.total, simulation.histogram
    return Tree(game, graph, None, f"A game of {game}", None, *lengths)
