"""An upper bound for Fibble on the likely words: python -m experiments.fibble_bound

`mm prove` is slow to find a strategy for Fibble, since it meets the same small states many times.
This script plays the best-rated guess once in each state, and has the checker say how many guesses
that takes. It writes results/proofs/fibble.csv. The strategy is too large for a proof file.

This script needs the inside of the search, so it goes past the public API.
"""

import sys
import time
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from experiments.report import write_csv
from experiments.timing import processor
from mm_constraints import Game, Proof, Rules, Strategy, verify
from mm_constraints.core.state import State
from mm_constraints.game.feedback import AnyReply
from mm_constraints.game.game import on_listed_words
from mm_constraints.game.strategy import branches, grow, guesses_left
from mm_constraints.proving.states import States, batch_of
from mm_constraints.support.collector import no_collection

ENDGAME_BYTES = 2**28
SMALL_STATE = 8
"""A state with fewer words than this is often won within two questions."""
PLENTY_OF_QUESTIONS = 20
"""With so many, the volume bound rules no guess out."""


class Child(NamedTuple):
    """A state by its key, and the move to it. Most keys are known, and their states not built."""

    key: int
    parent: State
    guess: int
    reply: int


def choose(states: States, state: State) -> int:
    if len(state.codes) < SMALL_STATE:
        [guess], _, _ = states.compiled.easy_wins(batch_of(state), 2)
        if guess >= 0:
            return int(guess)
    ratings = states.compiled.rate(*state, PLENTY_OF_QUESTIONS, states.space.guesses)
    return int(ratings.argmin())


def children(states: States, state: State, guess: int) -> Iterator[Child]:
    [keys] = states.compiled.child_keys(batch_of(state), np.array([guess], np.int32)).tolist()
    return (Child(key, state, guess, reply) for reply, key in enumerate(keys) if key)


def greedy_strategy(game: Game) -> Strategy:
    states = States(game, ENDGAME_BYTES)

    def decide(child: Child | None) -> tuple[str, list[tuple[AnyReply, Child]]]:
        state = states.start
        if child is not None:
            move = np.array([[0, child.guess, child.reply]], np.int32)
            state = State(*states.compiled.children(batch_of(child.parent), move)[1:])
        guess = choose(states, state)
        after = list(children(states, state, guess))
        if child is not None and any(other.key == child.key for other in after):
            guess = int(state.codes[0])  # That guess might rule nothing out. This one does.
            after = list(children(states, state, guess))
        return states.name(guess), [(game.replies[other.reply], other) for other in after]

    def report(nodes: int) -> None:
        if nodes % 1000 == 0:
            print(f"{nodes:,} states", end="\r", file=sys.stderr)

    with no_collection():
        return grow(game, None, decide, lambda child: child.key, on_growth=report)


def main() -> None:
    strategy = greedy_strategy(on_listed_words(Game(Rules.of(preset="fibble"))))
    upper, built = guesses_left(strategy)[strategy.root], time.process_time()
    verdict = verify(Proof(strategy.game, 0, upper, strategy))
    if not verdict.valid:
        sys.exit(f"the checker did not confirm the strategy: {verdict.reason}")
    row = {
        "first guess": strategy.nodes[strategy.root].guess,
        "verified upper bound": verdict.upper,
        "nodes": len(strategy.nodes),
        "branches": sum(len(branches(node)) for node in strategy.nodes),
        "build CPU seconds": round(built),
        "checker CPU seconds": round(time.process_time() - built),
        "processor": processor(),
    }
    write_csv("proofs/fibble.csv", [row])


if __name__ == "__main__":
    main()
