"""Follow a refutation from its root, and collect the guesses that it leaves to the checker."""

from collections.abc import Iterator
from functools import cache, lru_cache
from hashlib import sha256
from typing import NamedTuple

import numpy as np

from mm_constraints.game.stored.refutation import DEFAULT_PLAYED_OUT, Refutation
from mm_constraints.support.deadline import Deadline
from mm_constraints.support.errors import quoted
from mm_constraints.verifying.codes import Codes, TableCodes, blocks
from mm_constraints.verifying.compiled import DEAD, Array, Pairing, Unanswered
from mm_constraints.verifying.costs import Costs
from mm_constraints.verifying.fault import ProofError, fault
from mm_constraints.verifying.start import Start

_REMEMBERED_CODES = 2**22
"""The caches of permutations and of orbits each hold this many codes in all."""


class Route(NamedTuple):
    """How a node was reached: its parent, the guess and reply if any, and the permutation."""

    parent: int
    row: tuple[int, str] | None
    permutation: int


class Claim(NamedTuple):
    """That a state is lost in so many questions. `state` has each code's lies, or `DEAD`."""

    node: int
    state: Array
    questions: int
    route: Route | None


class Walk:
    """Derives the state of each node of a refutation, and checks the links between nodes."""

    def __init__(
        self,
        proof: Refutation,
        codes: Codes,
        costs: Costs,
        start: Start,
        questions: int,
        deadline: Deadline,
    ) -> None:
        self._proof, self._codes, self._costs, self._deadline = proof, codes, costs, deadline
        self.root = Claim(proof["root"], start.lies, questions, None)
        going_on = codes.rules.replies[: costs.going_on]
        self._replies = {str(reply): number for number, reply in enumerate(going_on)}
        self._routes: dict[int, Route | None] = {}
        self._no_guess = np.zeros(len(codes.all), np.bool_)
        remembered = lru_cache(_REMEMBERED_CODES // len(codes.all))
        self._sources, self._lowest = remembered(self._find_sources), remembered(self._find_lowest)
        self._sources_by_parts, self._prices = remembered(codes.sources), cache(self._find_prices)

    def unanswered(self) -> Iterator[Unanswered]:
        """Yield each node's unanswered guesses. The refutation holds if all are refuted."""
        stands_for: dict[int, tuple[bytes, int]] = {}
        stack = [iter([self.root])]
        while stack:
            for claim in stack[-1]:
                meaning = sha256(claim.state.data).digest(), claim.questions
                if claim.node not in stands_for:
                    self._deadline.check()
                    stands_for[claim.node], self._routes[claim.node] = meaning, claim.route
                    unanswered, premises = self._examine(claim)
                    yield unanswered
                    stack.append(premises)
                    break
                if stands_for[claim.node] != meaning:
                    other = f"node {claim.node} already stands for another state"
                    raise self._fault(claim.route, other)
            else:
                stack.pop()

    def distinct_guesses(self, claim: Claim) -> Array:
        """Confirm a node's symmetries, and mark the lowest guess of each of their orbits."""
        symmetries = frozenset(self._proof["nodes"][claim.node].get("symmetries", ()))
        for permutation in self._deadline.watch(symmetries):
            if self._moved(claim, claim.state, permutation).tobytes() != claim.state.tobytes():
                raise self._fault(claim.route, "a symmetry does not map the state onto itself")
        if isinstance(self._codes, TableCodes) and (claim.state != DEAD).any():
            return self._codes.lowest_of_alike(np.flatnonzero(claim.state != DEAD), self._costs)
        return self._lowest(symmetries)

    def no_answer(self, node: int, guess: int) -> ProofError:
        route = self._routes[node]
        return self._fault(route, f"it has no answer to {self._first_name(route, guess)}")

    def _examine(self, claim: Claim) -> tuple[Unanswered, Iterator[Claim]]:
        """Return what a node's claim rests on: unanswered guesses, and other claims."""
        node, number = self._proof["nodes"][claim.node], self._codes.number
        guesses, premises = self.distinct_guesses(claim), iter(list[Claim]())
        if np.count_nonzero(claim.state != DEAD) < 2:
            raise self._fault(claim.route, "fewer than two codes are left")
        if claim.questions == 0:
            guesses = self._no_guess
        elif "fewer_lies" in node:
            guesses, premises = self._no_guess, self._with_fewer_lies(claim, *node["fewer_lies"])
        elif answers := node.get("answers"):
            if illegal := [name for name in answers if not self._is_guess(name)]:
                cause = f"it answers {quoted(illegal[0])}, which is not a legal guess"
                raise self._fault(claim.route, cause)
            answered = np.array([number[name] for name in answers])
            guesses, premises = guesses.copy(), self._children(claim, answered)
            guesses[answered] = False
        is_played_out = claim.questions <= self._proof.get("played_out", DEFAULT_PLAYED_OUT)
        advised = node.get("replies", {}).items()
        advice = {number[name]: self._replies[reply] for name, reply in advised if name in number}
        left = Unanswered(claim.node, claim.state, claim.questions, guesses, is_played_out, advice)
        return left, premises

    def _is_guess(self, name: str) -> bool:
        return self._codes.number.get(name, -1) in range(self._codes.rules.guess_count)

    def _with_fewer_lies(self, claim: Claim, node: int, permutation: int) -> Iterator[Claim]:
        """The rule needs a lie to buy any reply, and a hit not to end the game."""
        if not self._costs.lies_freely or self._costs.hit is not None or claim.questions < 2:
            raise self._fault(claim.route, "the rule of fewer lies does not apply")
        state = self._moved(claim, np.maximum(claim.state - 1, DEAD), permutation)
        yield Claim(node, state, claim.questions - 2, Route(claim.node, None, permutation))

    def _children(self, claim: Claim, answered: Array) -> Iterator[Claim]:
        """Each code pays for the answer's reply, and is dead if it cannot."""
        codes, answers = self._codes, self._proof["nodes"][claim.node]["answers"]
        for guesses in self._deadline.watch(blocks(answered, len(codes.all))):
            given = [answers[codes.names[guess]] for guess in guesses.tolist()]
            truths = codes.replies(guesses, codes.all, Pairing.ROW_PER_GUESS)[:, : len(codes.all)]
            paid = [
                self._prices(reply).take(row)
                for (reply, _, _), row in zip(given, truths, strict=True)
            ]
            children = np.maximum(claim.state - np.array(paid), DEAD)
            for guess, child, (reply, node, permutation) in zip(
                guesses.tolist(), children, given, strict=True
            ):
                route = Route(claim.node, (guess, reply), permutation)
                yield Claim(
                    node, self._moved(claim, child, permutation), claim.questions - 1, route
                )

    def _moved(self, claim: Claim, state: Array, permutation: int) -> Array:
        try:
            return state.take(self._sources(permutation))
        except ProofError as error:
            raise self._fault(claim.route, str(error)) from None

    def _find_sources(self, index: int) -> Array:
        """Return the code that a permutation turns into each code."""
        rules, permutation = self._codes.rules, self._proof["permutations"][index]
        if rules.reply_table is not None:
            return self._codes.all
        pegs, colors = tuple(permutation["pegs"]), tuple(permutation["colors"])
        same_pegs, same_colors = tuple(range(rules.pegs)), tuple(range(rules.colors))
        if pegs != same_pegs and not rules.feedback.ignores_order:
            raise ProofError(
                f"a permutation moves pegs, which changes the feedback {rules.feedback}"
            )
        # Many permutations share a half, and mostly each half alone keeps the guesses legal.
        by_pegs = self._sources_by_parts(pegs, same_colors)
        by_colors = self._sources_by_parts(same_pegs, colors)
        if by_pegs is not None and by_colors is not None:
            return by_pegs.take(by_colors)
        if (sources := self._codes.sources(pegs, colors)) is None:
            raise ProofError("a permutation does not map the legal guesses onto themselves")
        return sources

    def _find_lowest(self, symmetries: frozenset[int]) -> Array:
        """Mark the lowest guess of each orbit, by spreading low numbers along the symmetries."""
        lowest, before = self._codes.all, None
        while before is None or lowest.tobytes() != before.tobytes():
            lowest, before = lowest.take(lowest), lowest
            for permutation in self._deadline.watch(symmetries):
                lowest = np.minimum(lowest, lowest.take(self._sources(permutation)))
        is_lowest: Array = lowest == self._codes.all
        return is_lowest

    def _find_prices(self, name: str) -> Array:
        """Return the price of a reply, for each true reply."""
        reply, truths = self._replies[name], range(len(self._costs.cheaper))
        return np.array([self._costs.cost(truth, reply) for truth in truths], np.int16)

    def _fault(self, route: Route | None, what: str) -> ProofError:
        path = []
        while route is not None:
            row, route = route.row, self._routes[route.parent]
            if row is not None:
                path.append((self._first_name(route, row[0]), row[1]))
        return fault("refutation", path[::-1], what)

    def _first_name(self, route: Route | None, code: int) -> str:
        """Undo the permutations on the way down, so that a message describes one real game."""
        while route is not None:
            code, route = self._sources(route.permutation)[code], self._routes[route.parent]
        return self._codes.names[code]
