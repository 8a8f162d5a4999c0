"""The recap after a round: how it ended, and what the breaker could have known at each guess."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from mm_constraints.checking.list_codes import codes
from mm_constraints.classroom.round import Round
from mm_constraints.game.history import History
from mm_constraints.game.lexicons import within_lexicon
from mm_constraints.reasons.derive import certain_facts
from mm_constraints.reasons.facts import Copies, Fact, Placed
from mm_constraints.reasons.words import facts_in_words
from mm_constraints.support.deadline import Deadline
from mm_constraints.support.errors import OutOfTimeError
from mm_constraints.support.phrases import counted

_LONGEST_LINE = 120
_MOST_CODES_COUNTED, _MOST_ROWS_COUNTED = 1_000_000, 100


def ending_in_words(played: Round, breaker: str) -> str:
    if played.is_won:
        return f"{breaker} found {played.secret} in {counted(len(played.game.hints), 'guess')}."
    reason = "" if played.score is None else "No guesses are left. "
    return f"{reason}The code was {played.secret}."


def codes_left(played: Round) -> list[int]:
    """Count the codes that fit at the start and after each row. Empty if that would be slow."""
    history = replace(played.game.history, rules=within_lexicon(played.game.rules))
    rows = range(len(history.hints) + 1)
    if (
        history.rules.secret_count * len(rows) > _MOST_CODES_COUNTED
        or rows[-1] > _MOST_ROWS_COUNTED
    ):
        return []
    if played.secret is None or not history.rules.is_secret(played.secret):
        return []  # The secret is not a bundled word, so a count of those would mislead.
    left = [codes(replace(history, hints=history.hints[:row]), limit=0).count for row in rows]
    for row, hint in enumerate(history.hints, 1):
        # `codes` cannot tell a win from a false hit, but the players were told which it was.
        if hint.guess == played.secret:
            left[row] = 1
        elif history.rules.announces_hit(hint) and history.rules.is_secret(hint.guess):
            so_far = replace(history, hints=history.hints[:row])
            left[row] -= so_far.lies_needed(hint.guess) is not None
    return left


def idle_rows(played: Round, left: Sequence[int]) -> list[int]:
    """Return the wrong guesses that ruled no code out.

    None are returned if lies are allowed, because such a guess can still expose a lie.
    """
    if played.game.lies:
        return []
    misses = range(1, len(left) - played.is_won)
    return [row for row in misses if left[row] == left[row - 1]]


def hindsight(history: History, deadline: Deadline) -> Iterator[str]:
    """Yield what had newly become certain before each guess, until the deadline."""
    rules, told = history.rules, set[Fact]()
    with suppress(OutOfTimeError):
        for guess in range(2, len(history.hints) + 1):
            facts = certain_facts(replace(history, hints=history.hints[: guess - 1]), deadline)
            placed = sorted(fact for fact in facts if isinstance(fact, Placed) and fact.holds)
            if len(placed) == rules.pegs:
                code = rules.spell(rules.symbols.index(peg.symbol) for peg in placed)
                yield f"Before guess {guess}: the code is {code}."
                return
            news = [fact for fact in facts if fact not in told]
            told.update(news)
            if news and len(facts_in_words(rules, news)) > _LONGEST_LINE:
                news = [f for f in news if f.holds or (isinstance(f, Copies) and not rules.words)]
            if news:
                yield f"Before guess {guess}: {facts_in_words(rules, news)}."
