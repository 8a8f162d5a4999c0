"""Choose the next guess in a game, and find how many guesses it guarantees to win in.

The work goes in stages, so that there is an answer whenever time runs out:

- Take any code that fits.
- Let a quick strategy choose a guess: the one asked for, or `volume` in place of a search.
- Search for the best average or the best worst case, if that was asked for, and prove a guarantee.

If the codes are too many to list, the same stages run on a sample that a solver draws.
"""

from contextlib import suppress
from dataclasses import dataclass, replace
from math import inf

from mm_constraints.game.game import Game, Goal
from mm_constraints.game.lexicons import Lexicon, Tier, likeliest_first, within_lexicon
from mm_constraints.game.rules import Code
from mm_constraints.game.strategy import Move
from mm_constraints.strategies.advice.suggestion import Suggestion
from mm_constraints.strategies.answers import every_reply
from mm_constraints.strategies.breakers.protocol import Breaker
from mm_constraints.strategies.names import SEARCHING, StrategyName
from mm_constraints.strategies.playout import Playout
from mm_constraints.strategies.position import Position
from mm_constraints.support.deadline import Deadline
from mm_constraints.support.errors import NoCodeError, OutOfTimeError, TooLargeError
from mm_constraints.support.progress import Progress

_FIRST_METHODS_SHARE = 0.75
"""Where one method is tried and then another, the first gets this share of the time left."""


@dataclass(frozen=True)
class Adviser:
    """Finds a guess by a deadline.

    Attributes:
        seconds_to_improve: Once there is a guess, spend no longer than this on each search for a
            better one or for a guarantee.
        in_play: Whether this is for a round in progress, which needs only the guess. The game is
            then known not to be over, and guarantees that cannot change the guess are skipped.
    """

    strategy: StrategyName | Breaker
    deadline: Deadline
    progress: Progress
    seconds_to_improve: float = inf
    in_play: bool = False

    def advise(self, game: Game) -> Suggestion:
        """Return the advice for the game after its rows.

        With the bundled words, assume that the secret is a likely word. If none fits, assume any
        inoffensive known word, and failing that any string of letters.
        """
        for tier in (Tier.LIKELY, Tier.POLITE) if game.rules.lexicon else ():
            words = replace(game, rules=within_lexicon(game.rules, tier))
            # For these words the last row must be the win, but for a rarer one it is a false hit.
            if words.was_hit and not game.was_hit and (tier is Tier.LIKELY or self.in_play):
                continue
            if (advice := self._from_all_codes(words, game.rules.lexicon)).guess is not None:
                return replace(advice, game=game, listed=True, likely=tier is Tier.LIKELY)
        return self._from_all_codes(game)

    def _from_all_codes(self, game: Game, lexicon: Lexicon | None = None) -> Suggestion:
        """Choose among all the codes, or among a sample if they are too many or time is short."""
        is_named = isinstance(self.strategy, StrategyName)
        any_code = None
        try:
            # Until there is a guess, keep half of the time in case a sample is needed.
            deadline = _share(self.deadline, 0.5 if is_named else 1)
            start = Position.start_of(game, deadline, self.progress)
            living = start.state.codes
            any_code = Suggestion(game, start.numbered.code(int(living[0])), len(living))
            if start.is_over:
                return replace(any_code, guaranteed=0, optimal=True)
            any_code = replace(any_code, guess=start.numbered.space.guess(int(living[0])))
            advice = self._improved(any_code, start)
            return _with_likeliest_word(advice, start, lexicon) if lexicon and is_named else advice
        except NoCodeError:
            return Suggestion(game, None, 0)
        except (TooLargeError, OutOfTimeError):
            if not is_named or (game.rules.reply_table and any_code is None):
                raise
        if game.rules.reply_table and any_code:  # No solver draws from a table game.
            return any_code
        try:
            return self._from_drawn_codes(game)
        except OutOfTimeError:
            if any_code is None:
                raise
            return any_code

    def _from_drawn_codes(self, game: Game) -> Suggestion:
        """Have a solver draw codes that fit, and play as if they were the game's word list.

        A guarantee is given only if they are all the codes that fit.
        """
        from mm_constraints.strategies.advice.sampling import draw_codes

        self.progress("Drawing codes that fit")
        listing = draw_codes(game, self.deadline, self.seconds_to_improve)
        if not listing.codes:
            return Suggestion(game, None, 0)
        has_all = listing.count_complete and listing.count == len(listing.codes)
        likeliest = min(listing.codes, key=lambda code: len(game.history.false_rows(code)))
        found = Suggestion(
            game, likeliest, listing.count, count_complete=listing.count_complete, drawn=True
        )
        if has_all and listing.count == 1:
            is_over = game.was_hit or game.goal is Goal.IDENTIFY
            return replace(found, guaranteed=0 if is_over else 1, optimal=True)
        with suppress(TooLargeError, OutOfTimeError):
            few = replace(game, rules=replace(game.rules, words=listing.codes))
            start = Position.start_of(few, self.deadline, self.progress)
            found = self._improved(found, start, is_sample=not has_all)
        # A guess that is not in the list might do better, so nothing here is optimal.
        return replace(found, optimal=False, total=None)

    def _improved(
        self, found: Suggestion, start: Position, *, is_sample: bool = False
    ) -> Suggestion:
        """Let a quick strategy choose a guess. Then use the time left to improve on it."""
        quick = StrategyName.VOLUME if self.strategy in SEARCHING else self.strategy
        playout = Playout(start, quick)
        found = _with_guess_of(playout, found, quick)
        if is_sample:
            return found
        is_for_total = self.strategy is StrategyName.OPTIMAL_AVERAGE and not start.numbered.may_lie
        if is_for_total and (best := self._with_best_average(found, start)):
            return best
        start.numbered.deadline = self.deadline.within(self.seconds_to_improve)
        if is_for_total or self.strategy is StrategyName.OPTIMAL_WORST:
            return self._with_best_guarantee(found, playout)
        if self.strategy is StrategyName.OPTIMAL_AVERAGE:
            with suppress(TooLargeError, OutOfTimeError):
                playout = Playout(start, self.strategy)
                found = _with_guess_of(playout, found, self.strategy)
        return self._with_guarantee(found, playout)

    def _with_best_average(self, found: Suggestion, start: Position) -> Suggestion | None:
        """Choose the guess with the best average, in a game without lies. None if time runs out."""
        from mm_constraints.proving.average import AverageSearch

        numbered, name, best = start.numbered, StrategyName.OPTIMAL_AVERAGE, None
        deadline = _share(self.deadline, _FIRST_METHODS_SHARE).within(self.seconds_to_improve)
        with suppress(TooLargeError, OutOfTimeError):
            codes = start.state.codes
            search = AverageSearch(numbered.space, codes, numbered.game, deadline, self.progress)
            guess, total, worst = search.best_start()
            best = replace(
                found, guess=numbered.code(guess), strategy=name, total=total, guaranteed=worst
            )
            if not self.in_play:
                best = replace(best, optimal=not search.wins_within(worst - 1))
        return best

    def _with_guarantee(self, found: Suggestion, playout: Playout) -> Suggestion:
        """Add the worst case of this playout's strategy, if it can be found in time."""
        with suppress(TooLargeError, OutOfTimeError):
            if not self.in_play:
                return replace(found, guaranteed=playout.outcome(every_reply).worst)
        return found

    def _with_best_guarantee(self, found: Suggestion, volume: Playout) -> Suggestion:
        """Search for the best worst case. Keep the guess of `volume` if that guarantees fewer.

        With a limit on `seconds_to_improve`, the guarantee of `volume` is found first, since that
        is more likely to finish. Otherwise it is found only if the search does not finish.
        """
        from mm_constraints.strategies.breakers.optimal import bound_worst_case

        numbered, deadline = volume.numbered, volume.numbered.deadline
        first_part = _share(deadline, 1 if self.in_play else _FIRST_METHODS_SHARE)
        if is_hurried := self.seconds_to_improve < inf:
            numbered.deadline = first_part
            found = self._with_guarantee(found, volume)
        try:
            proof = bound_worst_case(numbered, deadline if is_hurried else first_part)
        except TooLargeError:
            return found if is_hurried else self._with_guarantee(found, volume)
        if proof.status != "optimal" and not is_hurried:
            found = self._with_guarantee(found, volume)
        root = proof.strategy and proof.strategy.nodes[proof.strategy.root]
        if isinstance(root, Move) and (proof.upper or inf) <= (found.guaranteed or inf):
            name = StrategyName.OPTIMAL_WORST
            found = replace(found, guess=root.guess, strategy=name, guaranteed=proof.upper)
        return replace(found, optimal=found.guaranteed == proof.lower)


def _share(deadline: Deadline, part: float) -> Deadline:
    return deadline.within(deadline.remaining * part)


def _with_guess_of(
    playout: Playout, found: Suggestion, strategy: StrategyName | Breaker
) -> Suggestion:
    guess = playout.numbered.code(playout.player.choose(playout.start))
    return replace(
        found, guess=guess, strategy=strategy if isinstance(strategy, StrategyName) else None
    )


def _with_likeliest_word(found: Suggestion, start: Position, lexicon: Lexicon) -> Suggestion:
    """Prefer the likeliest word that fits and gets a different reply from each other word.

    Such a word wins at once or makes the next guess certain, so no guess does better.
    """
    numbered, living = start.numbered, start.state.codes.tolist()
    if len(living) > len(numbered.game.rules.replies) or not numbered.ends_on_hit:
        return found

    def tells_all_apart(word: Code) -> bool:
        guess = numbered.number(word)
        others = [code for code in living if code != guess]
        return not others or max(map(len, every_reply(start, guess, others).values())) == 1

    words = likeliest_first(lexicon, map(numbered.code, living))
    if (word := next(filter(tells_all_apart, words), None)) is None:
        return found
    return replace(found, guess=word, guaranteed=min(len(living), 2), optimal=True)
