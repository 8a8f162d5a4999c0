import itertools
import math
import random
from dataclasses import replace
from functools import cache

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from mm_constraints import Game, Hint, History, InputError, Rules, check, review, review_many
from mm_constraints.game.game import may_lie
from mm_constraints.game.hint import hint_of
from tests.twins import small_rules, wins_within

TASTES = Rules.of(
    feedback="tiles",
    words=("baste", "caste", "haste", "paste", "taste", "waste", "chase"),
    guesses=("thump", "batch"),
)
HARD = replace(TASTES, hard=True)
KEYS = ("fits", "codes_before", "codes_after", "worst", "best_worst", "total", "best_total")


def played(rules, secret, guesses, **options):
    hints = tuple(hint_of(guess, rules.score(secret, guess)) for guess in guesses.split())
    return History(rules, hints, **options)


def exactly(history, **options):
    return review(history, time_limit=math.inf, **options)


def assert_adds_up(result):
    assert result.best_average + result.loss - result.luck == pytest.approx(len(result.rows))


@pytest.mark.parametrize(
    ("history", "expected"),
    [
        (
            played(Rules.of(pegs=3, colors=3), "232", "111 123 113 322 232"),
            [
                (True, 27, 8, 4, 4, 86, 73),
                (False, 8, 2, 3, 3, 20, 18),
                (False, 2, 2, 3, 2, 5, 3),
                (False, 2, 1, 2, 2, 4, 3),
                (True, 1, 1, 1, 1, 1, 1),
            ],
        ),
        (
            played(TASTES, "waste", "baste haste waste"),
            [(True, 7, 5, 4, 3, 19, 17), (True, 5, 4, 4, 3, 14, 11), (True, 4, 1, 3, 3, 10, 9)],
        ),
        (
            played(HARD, "waste", "baste haste waste"),
            [(True, 7, 5, 6, 3, 23, 17), (True, 5, 4, 5, 5, 15, 15), (True, 4, 1, 4, 4, 10, 10)],
        ),
    ],
)
def test_three_games_that_plain_minimax_reviewed(history, expected):
    result = exactly(history)
    assert [tuple(getattr(row, key) for key in KEYS) for row in result.rows] == expected
    assert result.exact and result.won
    assert_adds_up(result)


class HonestTwin:
    """Plain minimax. A position is its secrets and the guesses that are allowed."""

    def __init__(self, rules, hard):
        self.rules, self.hard, self.least = rules, hard, cache(self._least)

    def after(self, position, guess, reply):
        secrets, allowed = position
        if self.hard:
            allowed = tuple(code for code in allowed if self.keeps_to(code, guess, reply))
        return tuple(s for s in secrets if self.rules.score(s, guess) == reply), allowed

    def keeps_to(self, code, guess, reply):
        if self.rules.feedback != "tiles":
            return self.rules.score(code, guess) == reply
        new, old = self.rules.symbols_of(code), self.rules.symbols_of(guess)
        shown = [symbol for symbol, tile in zip(old, reply.tiles, strict=True) if tile != "-"]
        greens = (a == b for a, b, tile in zip(new, old, reply.tiles, strict=True) if tile == "G")
        return all(greens) and all(new.count(symbol) >= shown.count(symbol) for symbol in shown)

    def parts(self, position, guess):
        replies = {self.rules.score(secret, guess) for secret in position[0]} - {self.rules.hit}
        return [self.after(position, guess, reply) for reply in replies]

    def with_guess(self, position, guess):
        parts = [self.least(part) for part in self.parts(position, guess)]
        worst = 1 + max((worst for worst, _ in parts), default=0)
        return worst, len(position[0]) + sum(total for _, total in parts)

    def _least(self, position):
        secrets, allowed = position
        useful = [g for g in allowed if all(p[0] != secrets for p in self.parts(position, g))]
        return tuple(map(min, zip(*(self.with_guess(position, g) for g in useful), strict=True)))


def any_row(rules, chance):
    """Mostly a legal guess, and sometimes any row of symbols."""
    if chance.random() < 0.8:
        return chance.choice(list(rules.guesses()))
    return rules.spell(chance.randrange(rules.colors) for _ in range(rules.pegs))


@settings(max_examples=120)
@given(small_rules(16, classic=False), st.booleans(), st.integers(0, 999), st.integers(1, 4))
def test_honest_games_agree_with_plain_minimax(rules, hard, seed, limit):
    rules, chance = replace(rules, lie_model="any", hard=hard), random.Random(seed)
    secret, twin = chance.choice(list(rules.secrets())), HonestTwin(rules, hard)
    guesses = [any_row(rules, chance) for _ in range(3)] + [secret]
    guesses = guesses[: guesses.index(secret) + 1]
    hints = tuple(hint_of(guess, rules.score(secret, guess)) for guess in guesses)
    result = exactly(History(rules, hints), max_guesses=limit)
    position = tuple(rules.secrets()), tuple(rules.guesses())
    for used, (guess, row) in enumerate(zip(guesses, result.rows, strict=True)):
        assert (row.worst, row.total) == twin.with_guess(position, guess)
        assert (row.best_worst, row.best_total) == twin.least(position)
        assert twin.with_guess(position, row.best_guess)[1] == row.best_total
        assert twin.with_guess(position, row.safe_guess)[0] == row.best_worst
        assert {row.best_guess, row.safe_guess} <= set(position[1])
        assert (row.fits, row.legal) == (guess in position[0], guess in position[1])
        assert row.ignored_rows == History(rules, hints[:used]).false_rows(guess)
        assert row.threw_win == (used + row.best_worst <= limit < used + row.worst)
        assert row.exact and row.codes_before == len(position[0])
        position = twin.after(position, guess, rules.score(secret, guess))
    assert_adds_up(result)


@settings(max_examples=80)
@given(small_rules(9, classic=False), st.integers(1, 2), st.booleans(), st.integers(0, 999))
def test_games_with_lies_agree_with_plain_minimax(rules, lies, honest_hits, seed):
    game = Game(rules, 0 if rules.lie_model == "always" else lies, honest_hits=honest_hits)
    assert may_lie(game)

    def least(state):
        return 1 + next(n for n in itertools.count() if wins_within(game, state, n))

    def with_guess(state, guess):
        return 1 + max(map(least, game.split(state, guess).values()), default=0)

    chance, states, hints = random.Random(seed), [game.start()], []
    for _ in range(3):
        guess = any_row(rules, chance)
        children = game.split(states[-1], guess)
        assume(children.keys() - {rules.hit})
        reply = chance.choice([reply for reply in children if reply != rules.hit])
        hints.append(hint_of(guess, reply))
        states.append(children[reply])
    hints.append(hint_of(chance.choice(list(states[-1])), rules.hit))
    result = exactly(History(rules, tuple(hints), game.lies, game.honest_hits))
    assert result.won and result.exact
    for state, row in zip(states, result.rows, strict=True):
        assert (row.worst, row.best_worst) == (with_guess(state, row.guess), least(state))
        assert with_guess(state, row.best_guess) == row.best_worst
        assert (row.codes_before, row.fits) == (len(state), row.guess in state)
        assert row.total is row.best_total is row.loss is row.luck is None
        assert bool(row.ignored_rows) == (not row.fits) or not rules.is_secret(row.guess)
        assert (row.grade == "best") == (row.worst <= row.best_worst)


def test_mastermind_has_the_figures_of_knuth_and_of_koyama_and_lai():
    result = exactly(played(Rules.of(), "3632", "1122 1344 3526 1462 3632"))
    assert [row.codes_after for row in result.rows] == [256, 44, 7, 1, 1]
    assert (result.rows[0].best_total, result.rows[0].best_worst) == (5625, 5)
    assert_adds_up(result)


def test_the_move_that_threw_away_a_sure_win_is_named():
    result = exactly(played(HARD, "waste", "baste haste waste"), max_guesses=5)
    assert [row.threw_win for row in result.rows] == [True, False, False]
    assert "Row 1: baste threw away a sure win within 5 guesses" in str(result)


def test_a_guess_that_hard_mode_forbids_is_named_and_not_praised():
    result = exactly(played(HARD, "waste", "baste thump waste"))
    assert result.rows[1].grade == "illegal" and result.rows[1].loss < 0
    assert "Hard mode does not allow it" in result.note(2)
    assert_adds_up(result)


def test_no_time_gives_no_figures_and_no_grades():
    result = review(played(Rules.of(), "3632", "1122 1344"), time_limit=0)
    assert [row.codes_after for row in result.rows] == [256, 44]
    for row in result.rows:
        assert not row.exact
        assert row.total is row.worst is row.loss is row.grade is row.threw_win is None
    assert "could not be graded" in result.conclusion


def test_a_search_that_cannot_end_is_never_called_exact():
    rules = Rules.of(pegs=5, colors=4, feedback="black-only")
    first = review(played(rules, "12344", "11223 12344"), time_limit=0.5).rows[0]
    assert not first.exact and first.grade != "best"
    assert "best_total" in first.estimated or first.best_total is None


def test_a_game_too_large_for_one_table_is_graded_once_few_codes_are_left():
    history = played(Rules.of(preset="super"), "87654", "12345 45678 78456 87645 87654")
    result = review(history, time_limit=1.5)
    assert result.rows[0].best_total is result.rows[0].grade is None
    assert result.rows[-2].total is not None and result.rows[-1].exact


@pytest.mark.parametrize(
    "history",
    [
        History(Rules.of(), (Hint("1111", 0, 0), Hint("1112", 3, 0))),
        History(Rules.of(), (Hint("1122", 1, 0),), secret="3456"),
        History(Rules.of(), (Hint("1122", 4, 0), Hint("1123", 0, 0))),
        History(Rules.of(), (Hint("1111", 0, 0), Hint("1111", 4, 0))),
    ],
)
def test_a_history_that_no_code_fits_gets_the_verdict_of_check(history):
    result = review(history)
    assert result.rows == ()
    assert result.verdict == check(history).full_verdict


def test_a_false_hit_is_explained_by_the_rule_that_forbids_it():
    history = History(Rules.of(pegs=2), (Hint("11", 2, 0), Hint("22", 2, 0), Hint("22", 2, 0)), 1)
    assert check(history).within_budget
    assert review(history).verdict.within_budget is False


def test_a_revealed_secret_tells_a_false_hit_from_the_win():
    rules = replace(TASTES, lie_model="always")
    history = History(rules, (Hint("baste", tiles="GGGGG"),))
    assert exactly(history).won
    missed = exactly(replace(history, secret="waste"))
    assert not missed.won and missed.rows[0].codes_after == 5


def test_a_partly_known_reply_keeps_every_code_that_it_allows():
    rules = Rules.of(pegs=3, colors=3)
    history = History(rules, (Hint("112", black=1), Hint("133", 3, 0)))
    result = exactly(history)
    assert result.rows[0].codes_after == sum(
        rules.score(s, "112").black == 1 for s in rules.secrets()
    )
    assert_adds_up(result)
    with pytest.raises(InputError, match="row 1: hard mode needs the whole reply"):
        review(replace(history, rules=replace(rules, hard=True)))


def test_a_word_that_the_lexicon_lacks_is_still_graded():
    history = played(Rules.of(preset="wordle"), "qajaq", "crane zzzzz qajaq")
    result = review(history, time_limit=0)
    assert result.won and [row.fits for row in result.rows] == [True, False, True]


def test_many_games_get_the_reviews_that_each_gets_alone():
    rules, chance = Rules.of(pegs=3, colors=4), random.Random(1)
    codes = list(rules.secrets())
    games = {}
    for number in range(40):
        guesses = chance.sample(codes, 4)
        player = "Ann" if number % 4 else "Bo"
        games[f"{player} {number}"] = played(rules, guesses[-1], " ".join(guesses), player=player)
    games["Cy"] = played(TASTES, "waste", "baste waste")
    together = review_many(games, time_limit=math.inf)
    for name, history in games.items():
        assert together.games[name].rows == exactly(history).rows
    bo, ann, cy = together.players
    assert [(one.player, one.games) for one in (bo, ann, cy)] == [
        ("Bo", 10),
        ("Ann", 30),
        ("Cy", 1),
    ]
    average = together.games["Bo 0"].best_average
    assert average + ann.mean_loss - ann.mean_luck == pytest.approx(ann.mean_guesses)


def test_games_are_grouped_only_by_a_player_that_is_stated():
    game = played(TASTES, "waste", "baste waste")
    games = dict.fromkeys(["Model 3", "Model 4", "1", "2", "Ann"], game)
    games["x"] = games["y"] = replace(game, player="Ann")

    def lines(**options):
        return [(one.player, one.games) for one in review_many(games, **options).players]

    alone = [("1", 1), ("2", 1), ("Ann", 1)]
    assert lines() == [("Model 3", 1), ("Model 4", 1), *alone, ("Ann", 2)]
    given = {"Model 3": "M", "Model 4": "M", "y": "Bo"}
    assert lines(players=given) == [("M", 2), *alone, ("Ann", 1), ("Bo", 1)]
    with pytest.raises(InputError, match="not a game's name"):
        lines(players={"Model 5": "M"})


def test_bad_arguments_are_refused():
    history = played(TASTES, "waste", "baste")
    with pytest.raises(InputError, match="max_guesses"):
        review(history, max_guesses=0)
    with pytest.raises(InputError, match="one or more"):
        review_many({})
