"""The hints of one game, and how many lies each secret needs to fit them."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from mm_constraints.game.assumptions import Assumption
from mm_constraints.game.feedback import AnyReply
from mm_constraints.game.hint import Hint, stated_keys
from mm_constraints.game.lies import Cost, CostRows, Costs, hint_cost, must_lie
from mm_constraints.game.rules import Code, Rules
from mm_constraints.support.errors import InputError, blamed_on, require_count

MAX_HINTS = 1000
MAX_LIES = MAX_HINTS


@dataclass(frozen=True)
class History:
    """Hints in order, under some rules. Rows count from 1.

    Attributes:
        lies: The lie budget.
        honest_hits: Whether a hit is never denied and never falsely announced. A maker who
            always lies never denies a hit, but without this rule may show one for a miss. A last
            row that looks like the hit is then either the win or a false hit.
        secret: The secret, if it was revealed.
        assumptions: Whatever had to be assumed to read the history.
        ends_at_hit: Whether playing the secret ends the game, as under the goal `guess`. The guess
            of any row but the last is then not the secret, whatever its reply.
        player: Who played the game, if the file that it was read from says so. It is not saved.

    >>> history = History(Rules.of(pegs=3), (Hint("566", 0, 0), Hint("113", 0, 1)))
    >>> history.false_rows("234"), history.false_rows("123")
    ((), (2,))
    """

    rules: Rules
    hints: tuple[Hint, ...] = ()
    lies: int = 0
    honest_hits: bool = False
    secret: Code | None = None
    assumptions: tuple[Assumption, ...] = ()
    ends_at_hit: bool = field(default=False, repr=False, compare=False)
    player: str | None = field(default=None, repr=False, compare=False)

    def __post_init__(self) -> None:
        require_count("lies", self.lies, 0, MAX_LIES)
        if self.rules.hard and self.lies:
            raise InputError("hard mode is for games without lies")
        if self.honest_hits:
            self.rules.require_hit("the rule of honest hits")
        if must_lie(self.rules.lie_model):
            if self.lies:
                raise InputError(f"the lie model {self.rules.lie_model} takes no lie budget")
            object.__setattr__(self, "ends_at_hit", True)
        object.__setattr__(self, "hints", _valid_hints(self.rules, self.hints))
        if self.secret is not None:
            object.__setattr__(self, "secret", self.rules.read_code(self.secret))

    @property
    def assumed(self) -> tuple[str, ...]:
        """The assumptions, in sentences."""
        return tuple(map(str, self.assumptions))

    def false_rows(self, secret: Code) -> tuple[int, ...]:
        """Return the rows that are lies if this is the secret."""
        rows = enumerate(self.hints, 1)
        return tuple(row for row, hint in rows if not self.rules.is_true(hint, secret))

    def lies_needed(self, secret: Code) -> int | None:
        """Count the lies that this secret implies. None if it makes some reply forbidden."""
        lies = 0
        for row, hint in enumerate(self.hints, 1):
            if (cost := row_cost(self, row, self.rules.score(secret, hint.guess))) is None:
                return None
            lies += cost
        return lies


def row_cost(history: History, row: int, truth: AnyReply) -> Cost:
    """Return the lies that a row cost the maker, if `truth` was its true reply."""
    rules, hint = history.rules, history.hints[row - 1]
    if truth == rules.hit and never_denies_hit(history):
        went_on = history.ends_at_hit and row < len(history.hints)
        return 0 if shows_hit(history, row) or (hint.agrees_with(truth) and not went_on) else None
    return hint_cost(miss_costs(history, row), rules.feedback, truth, hint)


def never_denies_hit(history: History) -> bool:
    """Say whether a guess that is the secret always gets the hit."""
    return history.honest_hits or must_lie(history.rules.lie_model)


def miss_costs(history: History, row: int) -> Costs | CostRows:
    """Return the table of costs for a row, given that its guess is not the secret."""
    if history.honest_hits and shows_hit(history, row):
        return Costs(truth=None, near=None, far=None)
    return history.rules.costs


def shows_hit(history: History, row: int) -> bool:
    """Say whether a row claims the hit. Only with `honest_hits` must that claim be true.

    If the maker always lies, only the last row can. An earlier one is an ordinary false reply.
    """
    if must_lie(history.rules.lie_model) and row < len(history.hints):
        return False
    return history.rules.announces_hit(history.hints[row - 1])


def _valid_hints(rules: Rules, hints: Iterable[Hint]) -> tuple[Hint, ...]:
    """Return the hints with their guesses in standard spelling, or refuse a bad one."""
    hints = tuple(hints)
    require_count("the number of hints", len(hints), 0, MAX_HINTS)
    valid = []
    for row, hint in enumerate(hints, 1):
        with blamed_on(f"row {row}"):
            for key in stated_keys(hint):
                if key not in rules.feedback.keys:
                    raise InputError(f"the feedback is {rules.feedback}, which has no {key}")
            spelled = replace(hint, guess=rules.read_code(hint.guess))
            valid.append(rules.feedback.valid_hint(spelled, rules.pegs))
    return tuple(valid)
