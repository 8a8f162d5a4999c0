"""Trying the known faulty scoring rules on a game: under which of them is no reply a lie?

Most secrets fail on one row under every rule. So the first round scores one row against all the
secrets, and later rounds score several rows at once against the few that are left. Within a round
the rules share one `Pairs`, which does most of their work.
"""

from collections.abc import Callable, Iterator, Sequence

import numpy as np

from mm_constraints.auditing.faults import fault_table, faulty_scorers
from mm_constraints.auditing.faults.table import FaultyScorer, Numbers
from mm_constraints.auditing.pairs import Pairs, steps
from mm_constraints.core.codes import Colors, Mask, to_colors
from mm_constraints.core.state import row_costs
from mm_constraints.game.history import History, row_cost
from mm_constraints.game.rules import Code, Rules
from mm_constraints.hint_model.secret_list import SecretList, every_secret, known_words
from mm_constraints.support.deadline import Deadline

Odds = dict[str, float]
"""For each faulty rule that fits a game, how much likelier it makes the replies than slips do."""
Score = Callable[[Pairs], Numbers]

_MOST_SECRETS = 1_000_000
"""The rules are tried on every possible secret, which takes too long in a larger game."""
_PAIRS_IN_A_ROUND = 2500
"""Up to about this many, the time goes on the calls to NumPy and not on the pairs."""
_CHANCE_OF_A_SLIP = 1 / 30
"""The chance of one particular wrong reply. It is set high, so that doubt favors a mere slip."""
_MOST_SLIPS_COUNTED = 100
"""The chance of many more is too small for a float."""


def is_too_large_for_faulty_rules(history: History) -> bool:
    """Say whether there are faulty rules for this game, but too many secrets to try them on."""
    rules = history.rules
    is_any_code_possible = history.secret is None and rules.lexicon is None
    return (
        is_any_code_possible and rules.secret_count > _MOST_SECRETS and bool(faulty_scorers(rules))
    )


def try_faulty_rules(
    history: History, scorers: Sequence[FaultyScorer], deadline: Deadline
) -> dict[str, Code | None]:
    """Return, by each rule's name, a secret for which it leaves no lie, or None if there is none.

    The result is empty if the game is too large.
    """
    if not scorers or is_too_large_for_faulty_rules(history):
        return {}
    secrets = _possible_secrets(history).colors
    fits = _fits(history, secrets, [scorer.score for scorer in scorers], deadline)
    return {
        scorer.name: history.rules.spell(secrets[fit.argmax()]) if fit.any() else None
        for scorer, fit in zip(scorers, fits, strict=True)
    }


def rules_that_explain_all(histories: Sequence[History], deadline: Deadline) -> tuple[str, ...]:
    """Name the faulty rules under which each of these games is proven to be consistent."""
    names = [scorer.name for scorer in faulty_scorers(histories[0].rules)]
    for history in histories:
        scorers = [scorer for scorer in faulty_scorers(history.rules) if scorer.name in names]
        witnesses = try_faulty_rules(history, scorers, deadline)
        names = [name for name, witness in witnesses.items() if witness is not None]
    return tuple(names)


def odds_of_faulty_rules(history: History, deadline: Deadline) -> Odds:
    """Compare each faulty rule that fits a game with the true rule and careless slips.

    A person who misreads the rule still recognizes a win. So in a game that shows one, every rule
    is taken to give the winning reply when the guess is the secret.
    """
    rules, scorers = history.rules, faulty_scorers(history.rules)
    if not scorers or is_too_large_for_faulty_rules(history):
        return {}
    secrets, scores = _possible_secrets(history), [scorer.score for scorer in scorers]
    if any(map(rules.announces_hit, history.hints)):
        scores = [_with_true_hits(rules, score) for score in scores]
    counts = _fits(history, secrets.colors, scores, deadline).sum(axis=1).tolist()
    if not any(counts):
        return {}
    by_slips = _likelihood_by_slips(history, secrets, deadline)
    return {scorer.name: n / by_slips for scorer, n in zip(scorers, counts, strict=True) if n}


def _with_true_hits(rules: Rules, score: Score) -> Score:
    hit = fault_table(rules).number(rules.hit)
    return lambda pairs: np.where(pairs.is_hit, hit, score(pairs))


def _likelihood_by_slips(history: History, secrets: SecretList, deadline: Deadline) -> float:
    """Add up, over the secrets, the chance of the slips that each needs under the true rule."""
    slips = np.zeros(len(secrets), np.int16)
    for row, hint in deadline.watch(enumerate(history.hints, 1)):
        slips += row_costs(history, row, secrets.replies_to(hint.guess)) != 0
    return float(np.sum(_CHANCE_OF_A_SLIP ** np.minimum(slips, _MOST_SLIPS_COUNTED)))


def _possible_secrets(history: History) -> SecretList:
    """Return the revealed secret, or else the known words (likeliest first) or every secret."""
    rules = history.rules
    if history.secret is not None:
        return SecretList(rules, to_colors(rules, [history.secret]))
    return known_words(rules) if rules.lexicon else every_secret(rules)


def _fits(history: History, secrets: Colors, scores: Sequence[Score], deadline: Deadline) -> Mask:
    """Return `fits[rule, secret]`, which says that no row costs a lie."""
    fits = np.ones((len(scores), len(secrets)), np.bool_)
    for part in steps(history.rules, len(secrets)):
        # The last row goes first. It is often the win, which leaves one secret.
        rows_left = list(range(len(history.hints), 0, -1))
        while rows_left and len(alive := part.start + np.flatnonzero(fits[:, part].any(axis=0))):
            deadline.check()
            at_once = max(1, _PAIRS_IN_A_ROUND // len(alive))
            rows, rows_left = rows_left[:at_once], rows_left[at_once:]
            open_rules = np.flatnonzero(fits[:, part].any(axis=1))
            open_scores = [scores[rule] for rule in open_rules.tolist()]
            for is_free in _free_rows(history, rows, secrets[alive], open_scores):
                fits[open_rules[:, None], alive] &= is_free
    return fits


def _free_rows(
    history: History, rows: Sequence[int], secrets: Colors, scores: Sequence[Score]
) -> Iterator[Mask]:
    """Yield `is_free[rule, secret]` for each row: whether its reply then costs no lie."""
    rules, table = history.rules, fault_table(history.rules)
    guesses = to_colors(rules, (history.hints[row - 1].guess for row in rows))
    if len(rows) > 1:
        pairs = Pairs(rules, np.tile(secrets, (len(rows), 1)), guesses.repeat(len(secrets), axis=0))
    else:
        pairs = Pairs(rules, secrets, guesses)
    numbers = np.array([score(pairs) for score in scores]).reshape(len(scores), len(rows), -1)
    for at, row in enumerate(rows):
        is_free = np.zeros_like(numbers[:, at], np.bool_)
        # Asked for counts, `unique` sorts. That is several times faster here than its hashing.
        occurring, _ = np.unique(numbers[:, at], return_counts=True)
        for number in occurring.tolist():
            if row_cost(history, row, table.reply(number, rules)) == 0:
                is_free |= numbers[:, at] == number
        yield is_free
