"""Can this state be won in so many questions? An AND-OR search, with a table of what it learns.

The breaker needs one guess that wins after every reply, so guesses go likeliest first. The maker
needs one reply that loses, so replies go heaviest first, after a look for one that is already
known to lose. A search of `width` w tries only the best w guesses of each state. That is enough to
find strategies, and it reports a state as lost only when it has left no guess out.
"""

import math
from collections.abc import Iterator

from mm_constraints.core.codes import Indices
from mm_constraints.core.state import State
from mm_constraints.game.game import Goal
from mm_constraints.proving.endgames import (
    EVERY_GUESS,
    GREEDY,
    STEPS_PER_STATE,
    endgame_depth,
    settle,
)
from mm_constraints.proving.findings import LOST, Finding, Findings, Key, Lost, Unsure, Won
from mm_constraints.proving.states import Branch, Child, Standard, States, with_fewer_lies
from mm_constraints.proving.workers import Workers

_LIKELY_REPLIES = 3
"""How many of a guess's replies are looked up among the findings before any is searched."""
_PAIRS_PER_BRANCH = 100
"""Keying a child takes as long, for each of its parent's codes, as scoring so many pairs."""
_PAIRS_PER_STEP = 250_000
"""Scoring so many pairs of a code and a guess counts as one step of effort."""
_LARGEST_BATCH = 4096


class PausedError(Exception):
    """The search has used the effort that it was allowed. Its findings keep its progress."""


class Search:
    """`effort` counts steps of work in a way that depends on neither the clock nor the workers."""

    def __init__(self, findings: Findings, workers: Workers) -> None:
        self.states, self.findings, self.workers = workers.states, findings, workers
        self.effort = 0
        self.pause_at = math.inf

    def decide(self, standard: Standard, questions: int, width: int) -> Finding:
        state, key = standard
        if len(state.codes) == 1:
            return Won(int(state.codes[0]))
        if questions == 0:
            return LOST
        if (finding := self.findings.get(key, questions, width)) is not None:
            return finding
        if questions <= endgame_depth(self.states, width):
            return self._settle({key: state}, len(state.codes), questions, width)[0]
        if width < EVERY_GUESS:
            greedy = self.decide(standard, questions, GREEDY)
            if isinstance(greedy, Won):
                return greedy
        finding = self._try_guesses(state, questions, width)
        self.findings.put(key, questions, finding)
        return finding

    def try_guess(self, state: State, guess: int, questions: int, width: int) -> Finding:
        """Return that the guess wins after every reply, or else the finding on one that fails."""
        children = self.states.children(state, guess, questions)
        branches = {child.key: Branch(state, guess, child.reply) for child in children}
        for rank, (key, branch) in enumerate(branches.items()):
            if rank == 1:  # The heaviest child is won, so the rest will most likely be needed.
                self._settle_ahead(state, branches, questions - 1, width)
            if (finding := self.findings.get(key, questions - 1, width)) is None:
                finding = self.decide(self.states.standard_child(branch), questions - 1, width)
            if not isinstance(finding, Won):
                return finding
        return Won(guess)

    def likely_children(self, state: State, guesses: Indices, questions: int) -> list[list[Child]]:
        """Return the heaviest few children of each guess."""
        pairs = _PAIRS_PER_BRANCH * _LIKELY_REPLIES * len(guesses) * len(state.codes)
        arguments = state, questions, _LIKELY_REPLIES
        return list(self.workers.map(States.heaviest_children, guesses, pairs, *arguments))

    def is_lost_with_fewer_lies(self, state: State, questions: int, width: int) -> bool:
        """Under goal `identify`, one more free lie for every code costs two more questions."""
        if self.states.game.goal is Goal.GUESS or not self.states.lies_freely or not state.lies[1]:
            return False
        simpler, _ = self.states.standard(with_fewer_lies(state))
        return isinstance(self.decide(simpler, questions - 2, width), Lost)

    def _try_guesses(self, state: State, questions: int, width: int) -> Finding:
        self.workers.heartbeat()
        self._spend(STEPS_PER_STATE)
        if self.is_lost_with_fewer_lies(state, questions, width):
            return LOST
        hopeful = self.states.hopeful_guesses(state, questions)
        is_sure = len(hopeful) <= width
        for guesses in _growing(hopeful[:width], first=min(8, 1 + width // 6)):
            likely = self.likely_children(state, guesses, questions)
            tries = list(zip(guesses.tolist(), likely, strict=True))
            first_tries = self._first_tries(state, tries, questions)
            self._settle_ahead(state, first_tries, questions - 1, width)
            for guess, children in tries:
                if not self._has_lost(children, questions - 1):
                    if isinstance(finding := self.try_guess(state, guess, questions, width), Won):
                        return finding
                    is_sure &= isinstance(finding, Lost)
        return LOST if is_sure else Unsure(width)

    def _first_tries(
        self, state: State, tries: list[tuple[int, list[Child]]], questions: int
    ) -> dict[Key, Branch]:
        """Return the heaviest child of each guess that no other child is likely to refute."""
        wanted: dict[Key, Branch] = {}
        for guess, children in tries:
            is_covered = any(child.key in wanted for child in children)
            if children and not is_covered and not self._has_lost(children, questions - 1):
                wanted[children[0].key] = Branch(state, guess, children[0].reply)
        return wanted

    def _has_lost(self, children: list[Child], questions: int) -> bool:
        return any(self.findings.is_lost(child.key, questions) for child in children)

    def _settle_ahead(
        self, parent: State, branches: dict[Key, Branch], questions: int, width: int
    ) -> None:
        """Have the workers settle these children side by side, before each is asked for.

        That is possible if they are endgames, or if a narrow search will try them greedily first.
        """
        depth = endgame_depth(self.states, width)
        if questions > depth and width < EVERY_GUESS:
            width = GREEDY
        elif questions != depth:
            return
        unknown = (key for key in branches if self.findings.get(key, questions, width) is None)
        endgames: dict[Key, State | Branch] = {key: branches[key] for key in unknown}
        self._settle(endgames, len(parent.codes), questions, width)

    def _settle(
        self, endgames: dict[Key, State | Branch], size: int, questions: int, width: int
    ) -> list[Finding]:
        """`size` is the most codes that one of the endgames has."""
        self.workers.heartbeat()
        pairs_each = size * len(self.states.space.guesses)
        pairs = len(endgames) * pairs_each
        asked = questions, width, self.pause_at - self.effort
        results = self.workers.map(settle, list(endgames.values()), pairs, *asked)
        findings = []
        for key, (finding, effort) in zip(endgames, results, strict=True):
            if finding is None:  # This endgame used up the turn. A later, longer turn tries again.
                self.effort += effort
                raise PausedError
            self.findings.put(key, questions, finding)
            findings.append(finding)
            self._spend(effort + STEPS_PER_STATE + pairs_each // _PAIRS_PER_STEP)
        return findings

    def _spend(self, effort: int) -> None:
        self.effort += effort
        if self.effort > self.pause_at:
            raise PausedError


def _growing(guesses: Indices, first: int) -> Iterator[Indices]:
    """Cut the guesses into ever larger batches: the more have failed, the surer the rest will."""
    start, size = 0, first
    while start < len(guesses):
        yield guesses[start : start + size]
        start, size = start + size, min(4 * size, _LARGEST_BATCH)
