"""Playing a strategy against a code-maker."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from mm_constraints.game.feedback import AnyReply
from mm_constraints.game.game import Game, final_guesses, may_lie
from mm_constraints.game.hint import hint_of
from mm_constraints.game.history import MAX_HINTS, History
from mm_constraints.game.lies import must_lie
from mm_constraints.game.rules import Code
from mm_constraints.game.strategy import Strategy
from mm_constraints.strategies import answers
from mm_constraints.strategies.breakers.protocol import Breaker
from mm_constraints.strategies.makers import Maker, ReplyName, random_lies
from mm_constraints.strategies.names import MakerName
from mm_constraints.strategies.outcome import Outcome, summarize
from mm_constraints.strategies.planning import living_secret, planned_game, require_cap
from mm_constraints.strategies.steps import Step
from mm_constraints.support.deadline import Deadline
from mm_constraints.support.errors import InputError, quoted, require_count
from mm_constraints.support.progress import Progress, silent


@dataclass(frozen=True)
class Simulation(Outcome):
    """The lengths of the games that one breaker played against one maker.

    Attributes:
        game: What was played, with the lie budget that was in force.
        maker: The maker's name, or None for a maker of your own.
        steps: The rows of the one game that was played, if a secret was given.
        history: The same game with its secret, ready to be checked or drawn.
    """

    game: Game
    maker: MakerName | None
    steps: tuple[Step, ...] | None = field(default=None, repr=False)
    history: History | None = field(default=None, repr=False)

    @property
    def guesses(self) -> tuple[Code, ...] | None:
        """The codes played, if a secret was given."""
        return None if self.steps is None else tuple(step.guess for step in self.steps)


@dataclass(frozen=True)
class LieTable:
    """How one fixed lie lengthens a strategy's games.

    Attributes:
        honest: The games in which nobody lies. Under the lie model `always`, the random maker's.
        cells: The games for each pair of a lie and its round.
    """

    game: Game
    honest: Outcome
    cells: Mapping[tuple[AnyReply, int], Outcome] = field(repr=False)


def simulate(
    game: Game,
    strategy: str | Breaker | Strategy = "knuth",
    *,
    first: Code | None = None,
    max_guesses: int | None = None,
    maker: str | Maker | None = None,
    lie: ReplyName | None = None,
    lie_round: int | None = None,
    lie_rate: float | None = None,
    seed: int = 0,
    secret: Code | None = None,
    time_limit: float | None = None,
    progress: Progress = silent,
) -> Simulation:
    """Play a strategy against every secret, or against one.

    With the bundled words, "every secret" means every likely word.

    Args:
        strategy: A strategy's name, a breaker of your own, or a strategy built for this game.
        first: The first guess, in place of the strategy's own.
        max_guesses: For `optimal-average`, the most guesses that a game may take. It plans only for
            true replies. If the maker's lies make a game longer than this, `InputError` is raised,
            except with the fixed maker.
        maker: "honest", "fixed", "random", "adversary", or a function from a `MakerTurn` to a
            reply. All keep to the game's lie budget. The default is "fixed" if there is a `lie`,
            "random" under the lie model `always`, and otherwise "honest".
        lie: The reply that the fixed maker gives in row `lie_round`, such as (1, 0) or "-YG--". If
            the game allows no lies, it is played with a budget of one.
        lie_rate: The share of rows in which the random maker lies, a third by default.
        seed: The seed of the random maker's lies.
        secret: Play only this secret, and keep its rows in `steps`.

    Raises:
        OutOfTimeError: The time limit passed first.

    >>> from mm_constraints import Rules
    >>> game = Game(Rules.of())
    >>> simulate(game, "knuth").histogram
    {1: 1, 2: 6, 3: 62, 4: 533, 5: 694}
    >>> simulate(game, "consistency", lie=(1, 0), lie_round=2, secret="5433").guesses
    ('1111', '2222', '2333', '2344', '4533', '5433')
    """
    from mm_constraints.strategies.playout import Playout

    deadline = Deadline(time_limit)
    name = _maker_name(game, maker, is_fixed=(lie, lie_round) != (None, None))
    game = _with_a_lie(game) if name is MakerName.FIXED else game
    opponent = _answers(game, name or maker, lie, lie_round, lie_rate, seed)
    secret = None if secret is None else living_secret(game, secret)
    planned = planned_game(game, first, secret)
    playout = Playout.of(planned, strategy, deadline, progress, first, max_guesses)
    if secret is None:
        outcome, steps, history = playout.outcome(opponent), None, None
    else:
        steps = playout.steps(opponent, secret)
        hints = (*game.hints, *(hint_of(step.guess, step.reply) for step in steps))
        outcome, history = (
            summarize({len(steps): 1}),
            replace(game.history, hints=hints, secret=secret),
        )
    if max_guesses is not None and name is not MakerName.FIXED:
        require_cap(game, outcome.worst, max_guesses)
    return Simulation(**vars(outcome), game=game, maker=name, steps=steps, history=history)


def lie_table(
    game: Game,
    strategy: str | Breaker | Strategy = "knuth",
    *,
    first: Code | None = None,
    max_guesses: int | None = None,
    rounds: int | None = None,
    time_limit: float | None = None,
    progress: Progress = silent,
) -> LieTable:
    """Play every secret against every fixed lie in every row. See `simulate` for the arguments.

    Args:
        rounds: The last row to lie in. The default is the last row in which the strategy can still
            miss if nobody lies.

    >>> from mm_constraints import Reply, Rules
    >>> table = lie_table(Game(Rules.of()), "consistency", rounds=4)
    >>> table.honest.worst, table.cells[Reply(0, 1), 4].worst
    (9, 12)
    """
    from mm_constraints.strategies.playout import Playout

    deadline, game, played = Deadline(time_limit), _with_a_lie(game), len(game.hints)
    if rounds is not None:
        require_count("rounds", rounds, played + 1, MAX_HINTS)
    playout = Playout.of(
        planned_game(game, first), strategy, deadline, progress, first, max_guesses
    )
    usual = playout.outcome(answers.usual_answers(game))
    last_to_go_on = played + usual.worst - final_guesses(game)
    cells = {
        (lie, row): playout.outcome(answers.fixed_lie(game, lie, row))
        for lie in game.replies
        for row in range(played + 1, (rounds or last_to_go_on) + 1)
    }
    return LieTable(game, usual, cells)


def usual_outcome(strategy: Strategy, deadline: Deadline) -> Outcome:
    """Play a built strategy against every secret, with the maker that `simulate` defaults to."""
    from mm_constraints.strategies.playout import Playout

    playout = Playout.of(strategy.game, strategy, deadline)
    return playout.outcome(answers.usual_answers(strategy.game))


def replies_given(
    strategy: Strategy,
    secret: Code,
    lie: ReplyName | None,
    lie_round: int | None,
    deadline: Deadline,
) -> list[AnyReply]:
    """Return the replies that a built strategy gets for one secret, without the winning one."""
    from mm_constraints.strategies.playout import Playout

    game = strategy.game
    if lie is None or lie_round is None:
        opponent = answers.usual_answers(game)
    else:
        opponent = answers.fixed_lie(game, lie, lie_round)
    playout = Playout.of(game, strategy, deadline)
    [ending] = playout.endings(opponent, [playout.numbered.number(secret)])
    return [game.replies[position.reply] for position in ending.position.path[1:]]


def _with_a_lie(game: Game) -> Game:
    return game if may_lie(game) else replace(game, lies=1)


def _maker_name(game: Game, maker: str | Maker | None, *, is_fixed: bool) -> MakerName | None:
    model = game.rules.lie_model
    if maker is None:
        usual = MakerName.RANDOM if must_lie(model) else MakerName.HONEST
        return MakerName.FIXED if is_fixed else usual
    if callable(maker):
        return None
    if not isinstance(maker, str):
        raise InputError(f"a maker must be a name or a function, not {quoted(maker)}")
    if maker == MakerName.HONEST and must_lie(model):
        raise InputError(f"the lie model {model} has no honest maker")
    return MakerName(maker)


def _answers(
    game: Game,
    maker: str | Maker | None,
    lie: ReplyName | None,
    lie_round: int | None,
    lie_rate: float | None,
    seed: int,
) -> answers.Answers:
    if lie_rate is not None and maker is not MakerName.RANDOM:
        raise InputError(f"only the {MakerName.RANDOM} maker takes a rate of lying")
    if maker is MakerName.FIXED:
        if lie is None or lie_round is None:
            raise InputError("a fixed lie needs both its reply and its row")
        return answers.fixed_lie(game, lie, lie_round, seed)
    if lie is not None or lie_round is not None:
        whose = "a maker of your own" if callable(maker) else f"the {maker} maker"
        raise InputError(f"{whose} takes no fixed lie or row")
    if maker is MakerName.RANDOM:
        return answers.asking(game, random_lies(game, seed, lie_rate))
    if callable(maker):
        return answers.asking(game, maker)
    return answers.every_reply if maker is MakerName.ADVERSARY else answers.usual_answers(game)
