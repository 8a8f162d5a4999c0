"""No input may crash the process, and every build of the core must give the same answers."""

import os
import subprocess
import sys
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mm_constraints import Game, OutOfTimeError, Rules
from mm_constraints.core.border.game import Batch
from mm_constraints.core.border.static_game import confused_pairs
from mm_constraints.proving.states import States
from mm_constraints.support.compiled import usable_vectors

NUMBERS = st.integers(-1, 9) | st.sampled_from([-(2**31), 255, 2**31 - 1])
LISTS = st.lists(NUMBERS | st.integers(0, 8), max_size=6).map(lambda n: np.array(n, np.int32))


@pytest.fixture(scope="module")
def states():
    return States(Game(Rules.of(pegs=2, colors=3), lies=1), 2**20)


@settings(max_examples=300)
@given(codes=LISTS, others=LISTS, one=NUMBERS, other=NUMBERS, data=st.data())
def test_any_numbers_give_an_answer_or_an_error(states, codes, others, one, other, data):
    marks = st.lists(st.integers(-1, 2), min_size=len(codes), max_size=len(codes))
    lies = np.array(sorted(data.draw(marks), reverse=data.draw(st.booleans())), np.int16)
    space, game, batch = states.space.compiled, states.compiled, Batch(others, codes, lies)
    calls = [
        lambda: space.replies(one, codes),
        lambda: space.table(others, codes),
        lambda: space.histograms(others, codes),
        lambda: space.cheapest_split(others, codes, None, None, one, other),
        lambda: space.symmetries(codes, lies),
        lambda: space.lowest_images(codes, lies),
        lambda: space.standard_form(codes, lies),
        lambda: space.original_guess(codes, lies, one),
        lambda: game.rate(codes, lies, one, others),
        lambda: game.heaviest_children(codes, lies, one, others, other % 5),
        lambda: game.standard_child(codes, lies, one, other),
        lambda: game.settle(codes, lies, one, other),
        lambda: game.child_keys(batch, others[1:]),
        lambda: game.children(batch, np.array([[0, one, other]], np.int32)),
        lambda: game.easy_wins(batch, one),
        lambda: confused_pairs(np.eye(3, dtype=np.uint8), np.ones(3, np.uint8), codes, one, 4),
    ]
    for call in calls:
        with suppress(ValueError, IndexError):
            call()
    assert game.settle(*states.start, 4, 9).guess >= 0


@pytest.mark.parametrize(
    "codes",
    [
        np.array([0, 9], np.int32),
        np.array([0, -1], np.int32),
        np.array([0, 1], np.int64),
        np.array([[0, 1], [2, 3]], np.int32),
        np.arange(4, dtype=np.int32)[::2],
        np.array([0, 1, 2], np.int32),
    ],
)
def test_an_array_of_the_wrong_kind_is_refused(states, codes):
    with pytest.raises(ValueError, match="the compiled core was given"):
        states.compiled.settle(codes, np.zeros(2, np.int16), 2, 9)


def test_a_stopped_search_gives_no_answer():
    states = States(Game(Rules.of(), lies=1), 2**20)
    states.stop.set()
    with pytest.raises(OutOfTimeError):
        states.compiled.settle(*states.start, 4, 2**20)


@pytest.mark.skipif(sys.platform != "linux" or "LD_PRELOAD" in os.environ, reason="needs RLIMIT_AS")
def test_running_out_of_memory_is_a_memory_error():
    script = """
import resource
from mm_constraints import Game, Rules
from mm_constraints.proving.states import States
states = States(Game(Rules.of(preset="super")), 2**40)
resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))
states.compiled.settle(*states.start, 3, 1)
"""
    errors = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stderr
    assert errors.splitlines()[-1] == "MemoryError"


def test_every_set_of_vector_instructions_gives_the_same_proofs():
    script = """
from mm_constraints import Game, Rules, prove, simulate
tiles = Rules.of(colors=3, feedback="tiles")
for game in Game(Rules.of(colors=5)), Game(Rules.of(pegs=3, colors=4), 1), Game(tiles):
    proof = prove(game, jobs=1)
    print(proof.lower, proof.upper, proof.verified, simulate(game, "knuth").total)
"""
    outputs = {
        subprocess.check_output(
            [sys.executable, "-c", script], env=os.environ | {"MM_VECTORS": name}
        )
        for name in usable_vectors()
    }
    assert [output.count(b"True") for output in outputs] == [3]
