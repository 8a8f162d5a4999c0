"""The compiled steps of the worst-case search, against the pure rules and plain minimax."""

import random

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from mm_constraints import Game, Rules
from mm_constraints.core.border.game import GAVE_UP, LOST, UNSURE
from mm_constraints.core.state import State, cost_matrix
from mm_constraints.proving.states import Branch, States, batch_of
from tests.twins import fibbing_games, small_games, wins_within

MEMORY, EVERY_GUESS = 2**24, 2**20


@st.composite
def endgames(draw, max_codes=27):
    """The states of a game, and part of its start with any lies left."""
    game = draw(small_games(max_codes, 3, classic=False) | fibbing_games(max_codes))
    states = States(game, draw(st.sampled_from([0, MEMORY])))
    assert as_dict(states, states.start) == game.start()
    size = len(states.start.codes)
    spent = draw(st.lists(st.integers(0, game.lies + 1), min_size=size, max_size=size))
    codes, lies = states.start.after(np.array(spent, np.int16))
    assume(len(codes) > 1)
    return states, State(codes[:9], lies[:9])


def as_dict(states, state):
    return {states.name(code): int(lies) for code, lies in zip(*state, strict=True)}


def winning_guesses(states, state, questions):
    game, plain = states.game, as_dict(states, state)
    return [
        guess
        for guess in states.space.guesses.tolist()
        if all(
            wins_within(game, child, questions - 1)
            for child in game.split(plain, states.name(guess)).values()
        )
    ]


@settings(max_examples=150)
@given(endgames(), st.integers(1, 4))
def test_endgames_are_won_just_where_minimax_wins_them(endgame, questions):
    states, state = endgame
    assume(questions < 4 or len(states.space.guesses) <= 16)
    winners = winning_guesses(states, state, questions)
    assert np.isfinite(states.compiled.rate(*state, questions, states.space.guesses)[winners]).all()
    assert states.compiled.settle(*state, questions, EVERY_GUESS).guess in (winners or [LOST])
    narrow = states.compiled.settle(*state, questions, 1).guess
    assert narrow in [*(winners or [LOST]), UNSURE]
    full, _, children = states.compiled.settle(*state, questions, EVERY_GUESS)
    for allowed in 0, children // 2, children - 1, children:
        hurried = states.compiled.settle(*state, questions, EVERY_GUESS, allowed).guess
        assert hurried == (full if allowed >= children else GAVE_UP)


@settings(max_examples=150)
@given(endgames(), st.integers(1, 5))
def test_an_easy_win_is_a_win_and_no_short_one_is_missed(endgame, questions):
    states, state = endgame
    assume(questions < 4 or len(states.space.guesses) <= 16)
    [guess], [needed], _ = states.compiled.easy_wins(batch_of(state), questions)
    if guess != UNSURE:
        assert needed <= questions
        assert guess in winning_guesses(states, state, needed)
    short = range(1, min(questions, 2) + 1)
    if enough := [n for n in short if wins_within(states.game, as_dict(states, state), n)]:
        assert (guess != UNSURE, needed) == (True, enough[0])


@given(endgames(), st.data())
def test_children_are_those_of_the_rules(endgame, data):
    states, state = endgame
    game, guess = states.game, data.draw(st.sampled_from(states.space.guesses.tolist()))
    split = game.split(as_dict(states, state), states.name(guess))
    children = states.children(state, guess, 3)
    assert {game.replies[child.reply] for child in children} == split.keys()
    [keys] = states.compiled.child_keys(batch_of(state), np.array([guess], np.int32))
    assert {game.replies[reply] for reply in np.flatnonzero(keys)} == split.keys()
    for reply, key, permutation in children:
        _, *child = states.compiled.children(
            batch_of(state), np.array([[0, guess, reply]], np.int32)
        )
        assert as_dict(states, child) == split[game.replies[reply]]
        standard, moved = states.standard(State(*child))
        assert (standard.key, moved) == (key, permutation)
        assert states.standard_child(Branch(state, guess, reply)).key == key


class ArrayMinimax:
    """Tries every guess against every reply. NumPy lets it take larger states."""

    def __init__(self, states):
        guesses = states.space.guesses
        self.costs = cost_matrix(states.game)[states.space.table(guesses, guesses)]

    def wins(self, codes, lies, questions):
        return len(codes) <= 1 or any(True for _ in self.winners(codes, lies, questions))

    def winners(self, codes, lies, questions):
        left = lies[:, None, None] - self.costs[codes]  # By code, guess and reply.
        if questions == 1:
            yield from np.flatnonzero(((left >= 0).sum(axis=0) <= 1).all(axis=1)).tolist()
            return
        weights = (4.0 ** np.where(left < 0, -9, left)).sum(axis=0)
        for guess in np.argsort(weights.max(axis=1)).tolist():
            children = (left[:, guess, reply] for reply in np.argsort(-weights[guess]))
            if all(self.wins(codes[c >= 0], c[c >= 0], questions - 1) for c in children):
                yield guess


@pytest.mark.parametrize(
    ("game", "questions"),
    [
        (Game(Rules.of(pegs=3, colors=5)), 2),
        (Game(Rules.of(pegs=3, colors=5), lies=1), 2),
        (Game(Rules.of(pegs=3, colors=4), lies=1), 3),
        (Game(Rules.of(pegs=3, colors=4), lies=2), 3),
        (Game(Rules.of(pegs=3, colors=4), lies=1, goal="identify"), 3),
        (Game(Rules.of(pegs=2, colors=4), lies=2), 4),
        (Game(Rules.of(pegs=2, colors=9)), 2),
        (Game(Rules.of(pegs=4, colors=3, feedback="black-only")), 3),
        (
            Game(
                Rules.of(
                    words=[a + b + "ll" for a in "bcdfghmt" for b in "aeiou"], feedback="tiles"
                )
            ),
            3,
        ),
        (Game(Rules.of(pegs=3, colors=3, lie_model="near"), lies=1), 3),
    ],
    ids=str,
)
def test_states_on_the_edge_between_won_and_lost(game, questions):
    """A wrong short cut shows where one more code or lie turns a win into a loss."""
    states, chance = States(game, MEMORY), random.Random(0)
    twin, secrets = ArrayMinimax(states), states.start.codes.tolist()

    def state_of(lies_left):
        codes, lies = zip(*sorted(lies_left.items(), key=lambda item: -item[1]), strict=True)
        return State(np.array(codes, np.int32), np.array(lies, np.int16))

    def guess_in(state):
        return states.compiled.settle(*state, questions, EVERY_GUESS).guess

    for _ in range(4):
        lies_left, won = {}, None
        for code in chance.sample(secrets, len(secrets)):
            for lies in range(chance.choice([0, 0, *range(game.lies + 1)]) + 1):
                lies_left[code] = lies
                if guess_in(state := state_of(lies_left)) != LOST:
                    won = state
            if guess_in(state) == LOST:
                assert not twin.wins(*state, questions)
                break
        if won is not None:
            assert twin.wins(*won, questions)
