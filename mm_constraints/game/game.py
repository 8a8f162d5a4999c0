"""A game to be won, and how each reply changes its state."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from mm_constraints.game.feedback import AnyReply
from mm_constraints.game.feedback.tiles import UNKNOWN
from mm_constraints.game.hint import Hint, stated_keys
from mm_constraints.game.history import History, row_cost, shows_hit
from mm_constraints.game.lexicons import Tier, words_of
from mm_constraints.game.lies import (
    Cost,
    Costs,
    lies_freely,
    must_lie,
    reply_costs,
    require_free_replies,
)
from mm_constraints.game.rules import Code, Rules
from mm_constraints.game.separation import require_separable
from mm_constraints.support.choice import Choice
from mm_constraints.support.deadline import Deadline
from mm_constraints.support.errors import InputError, NoCodeError, quoted

LiesLeft = Mapping[Code, int]
"""Each code that is still alive, with the number of lies that the maker has left for it."""


class Goal(Choice):
    """When a game ends."""

    GUESS = "guess"
    """When the secret is played. That guess counts, and the maker never denies a hit."""
    IDENTIFY = "identify"
    """When one code is left. Any reply may be a lie, the hit too."""


@dataclass(frozen=True)
class Game:
    """Everything that a bound or a strategy depends on.

    Attributes:
        lies: The lie budget of the whole game.
        hints: The rows already played. If the last looks like the hit but may be a false hit, it
            is taken as one, and the game continues.
        honest_hits: Whether a maker who always lies is forbidden to show the hit for a miss.
            Under the other lie models the goal decides that, and this field is set to False.

    >>> str(Game(Rules.of(), lies=1))
    '4x6, 1 lie, goal guess'
    """

    rules: Rules
    lies: int = 0
    goal: Goal = Goal.GUESS
    hints: tuple[Hint, ...] = ()
    honest_hits: bool = False

    def __post_init__(self) -> None:
        object.__setattr__(self, "goal", Goal(self.goal))
        if self.goal is Goal.GUESS:
            object.__setattr__(self, "rules", ending_at_hit(self.rules))
        elif self.rules.reply_table or self.rules.lie_costs:
            require_separable(self.rules)
        if must_lie(self.rules.lie_model) and self.goal is not Goal.GUESS:
            raise InputError(f"the lie model {self.rules.lie_model} needs the goal {Goal.GUESS}")
        if not isinstance(self.honest_hits, bool):
            raise InputError(f"honest_hits must be true or false, not {quoted(self.honest_hits)}")
        if self.honest_hits and self.lies and self.goal is not Goal.GUESS:
            raise InputError(f"honest hits need the goal {Goal.GUESS}")
        object.__setattr__(self, "honest_hits", self.honest_hits and must_lie(self.rules.lie_model))
        object.__setattr__(self, "hints", self.history.hints)
        for row, hint in enumerate(self.hints if self.rules.hard else (), 1):
            if not (_is_whole(self.rules, hint) or self.rules.announces_hit(hint)):
                raise InputError(f"row {row}: hard mode needs the whole reply")

    def __str__(self) -> str:
        lies = {0: "no lies", 1: "1 lie"}.get(self.lies, f"{self.lies} lies")
        after = f", after row {len(self.hints)}" if self.hints else ""
        budget = "" if must_lie(self.rules.lie_model) else f"{lies}, "
        hits = "honest hits, " if self.honest_hits else ""
        return f"{self.rules}, {budget}{hits}goal {self.goal}{after}"

    @cached_property
    def history(self) -> History:
        """The rows already played, as a history with this game's budget and rule for hits."""
        to_the_hit = self.goal is Goal.GUESS
        honest_hits = to_the_hit and not self.has_false_hits
        return History(self.rules, self.hints, self.lies, honest_hits, ends_at_hit=to_the_hit)

    @property
    def has_false_hits(self) -> bool:
        """Whether a miss may get the reply that looks like the hit, as in Fibble."""
        return must_lie(self.rules.lie_model) and not self.honest_hits

    @cached_property
    def follows_false_hit(self) -> bool:
        """Whether the last row looks like the hit, and a code other than its guess fits."""
        if not (self.has_false_hits and self.hints and shows_hit(self.history, len(self.hints))):
            return False
        # Only a secret one peg from the guess has a true reply near the hit, so try just those.
        close = filter(self.rules.is_secret, _one_peg_away(self.rules, self.hints[-1].guess))
        return any(self.history.lies_needed(code) is not None for code in close)

    @property
    def was_hit(self) -> bool:
        """Whether the rows already played ended the game with a hit."""
        rows = range(1, len(self.hints) + 1)
        is_shown = any(shows_hit(self.history, row) for row in rows)
        return self.goal is Goal.GUESS and is_shown and not self.follows_false_hit

    @property
    def replies(self) -> tuple[AnyReply, ...]:
        """The replies after which the game continues, the false hit included if there is one."""
        return self.rules.replies[:-1] if self.history.honest_hits else self.rules.replies

    @cached_property
    def truth_is_free(self) -> bool:
        """Whether the true reply costs nothing, and no other reply does."""
        if isinstance(self.rules.costs, Costs):
            return not must_lie(self.rules.lie_model)
        rows = ((truth, allowed_replies(self, truth)) for truth in self.replies)
        return all([r for r in row if row[r] == 0] == [truth] for truth, row in rows)

    @cached_property
    def lies_freely(self) -> bool:
        """Whether the truth is free, and one lie buys every other reply in `replies`."""
        if isinstance(self.rules.costs, Costs):
            return lies_freely(self.rules.lie_model)
        rows = (allowed_replies(self, truth) for truth in self.replies)
        return self.truth_is_free and all(len(row) == len(self.replies) for row in rows)

    def start(self, deadline: Deadline | None = None) -> LiesLeft:
        """Return the state after the rows already played."""
        secrets = (deadline or Deadline()).watch(self.rules.secrets())
        missed = self.hints[-1].guess if self.follows_false_hit else None
        needs = ((code, self.history.lies_needed(code)) for code in secrets if code != missed)
        return {code: self.lies - n for code, n in needs if n is not None and n <= self.lies}

    def split(self, state: LiesLeft, guess: Code) -> dict[AnyReply, LiesLeft]:
        """Return the state after each reply to a guess, for the replies that leave a code alive.

        Every code pays for the reply out of its lies, and is dropped if it cannot. Under goal
        `guess` the guess itself is dropped too, since it has missed.
        """
        children: dict[AnyReply, dict[Code, int]] = {reply: {} for reply in self.replies}
        for code, left in state.items():
            for reply, cost in allowed_replies(self, self.rules.score(code, guess)).items():
                if cost <= left:
                    children[reply][code] = left - cost
        return {reply: child for reply, child in children.items() if child}

    @cached_property
    def _cost_table(self) -> dict[AnyReply, Mapping[AnyReply, int]]:
        """The cache of `allowed_replies`. The whole table can be too large to work out."""
        return {self.rules.hit: {}} if self.goal is Goal.GUESS else {}


def ending_at_hit(rules: Rules) -> Rules:
    """Adapt rules to the goal `guess`: add any missing hit, and require free replies for misses."""
    if rules.reply_table and (table := rules.reply_table.with_hit()) is not rules.reply_table:
        lie_costs = rules.lie_costs and rules.lie_costs.among(table.replies)
        rules = replace(rules, reply_table=table, lie_costs=lie_costs)
    if not isinstance(rules.costs, Costs):
        require_free_replies(rules.costs, rules.replies[:-1])
    return rules


def are_rules_of(held: Rules, given: Rules) -> bool:
    """Say whether a game holds the given rules, apart from a hit that it added to their table."""
    can_hit = given.reply_table is not None and given.reply_table.secrets_are_guesses
    return held == given or (can_hit and held == ending_at_hit(given))


def usual_goal(rules: Rules) -> Goal:
    """Return the goal `guess`, unless some secret cannot be played."""
    can_play = rules.reply_table is None or rules.reply_table.secrets_are_guesses
    return Goal.GUESS if can_play else Goal.IDENTIFY


def _is_whole(rules: Rules, hint: Hint) -> bool:
    return stated_keys(hint) == rules.feedback.keys and UNKNOWN not in (hint.tiles or "")


def _one_peg_away(rules: Rules, code: Code) -> Iterator[Code]:
    colors = rules.colors_of(code)
    for peg, own in enumerate(colors):
        for other in range(rules.colors):
            if other != own:
                yield rules.spell((*colors[:peg], other, *colors[peg + 1 :]))


def game_after(history: History, goal: Goal | str | None = None) -> Game:
    """Return the game that continues after a history."""
    honest_hits = history.honest_hits and must_lie(history.rules.lie_model)
    goal = Goal(goal or usual_goal(history.rules))
    return Game(history.rules, history.lies, goal, history.hints, honest_hits)


def start_cost(game: Game, row: int, truth: AnyReply) -> Cost:
    """Return the lies that a row already played costs a code with this true reply."""
    if truth == game.rules.hit and game.follows_false_hit:
        return None
    return row_cost(game.history, row, truth)


def allowed_replies(game: Game, truth: AnyReply) -> Mapping[AnyReply, int]:
    """Return those of `game.replies` that may be given for this true reply, with their costs."""
    table, rules = game._cost_table, game.rules
    if truth not in table:
        table[truth] = reply_costs(rules.costs, rules.feedback, truth, game.replies)
    return table[truth]


def may_lie(game: Game) -> bool:
    return game.lies > 0 or not game.truth_is_free


def final_guesses(game: Game) -> int:
    """Return the guesses that it takes to end a game once one code is left."""
    return 1 if game.goal is Goal.GUESS else 0


def on_listed_words(game: Game, secret: Code | None = None) -> Game:
    """Replace a game's lexicon by lists of secrets and guesses, which a search can go through.

    The secrets are the likely words. If none of those fits the rows, they are the polite words. If
    none of those fits either, the offensive words that fit are added. Every polite word may be
    played. A game with no lexicon is returned as it is.

    Args:
        secret: A secret that the plan must cover. It is added to the secrets if they lack it.
    """
    lexicon = game.rules.lexicon
    if lexicon is None:
        return game

    def fits(word: Code) -> bool:
        lies = game.history.lies_needed(word)
        return game.rules.is_secret(word) and lies is not None and lies <= game.lies

    polite = words_of(lexicon, Tier.POLITE)
    secrets = words_of(lexicon, Tier.LIKELY)
    if not any(map(fits, secrets)):
        secrets = polite
        if not any(map(fits, polite)):
            secrets += tuple(filter(fits, words_of(lexicon, Tier.KNOWN)))
    if secret is not None:
        secrets += (secret,)
    guesses = (*filter(game.rules.is_guess, polite), *game.rules.extra_guesses)
    return replace(game, rules=replace(game.rules, words=secrets, extra_guesses=guesses))


def no_code_fits(game: Game) -> NoCodeError:
    code = "code" if game.rules.words is None else "listed word"
    return NoCodeError(f"no {code} fits the rows already played in {game}")
