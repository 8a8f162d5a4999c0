"""Whether k questions win the static game, on CP-SAT.

**The model.** `times[guess]` is how often a guess is asked. They sum to k, and for each pair of
codes, the guesses that tell them apart are asked often enough. There are too many pairs, so a
pair's constraint is added only once a solution confuses it. A model that is infeasible with some
of the constraints stays so with all of them.

**Symmetry.** The first few questions are fixed outside the model, one guess of each orbit in turn.
A symmetry of the codes, the rules and the questions fixed so far turns a list that also holds some
guess into one that holds the lowest of its orbit. When that fails, the whole orbit is barred.

**Counting.** Take codes that the fixed questions do not split, each with at least e lies left, and
let no allowed guess get more than B different replies from them. Over n questions such a code can
give as many of the B^n lists of replies as its weight (see `core.weights`), and no two codes
may share a list. Any question may be taken as the next, so a guess is barred if after some reply
to it the codes need more lists than the questions after it have.
"""

from functools import partial
from itertools import compress
from typing import Any

import numpy as np
from ortools.sat.python import cp_model

from mm_constraints.core.codes import Indices, Mask
from mm_constraints.core.weights import Spread, weight
from mm_constraints.proving.static_game import MAX_LIES, Questions, StaticGame
from mm_constraints.support.errors import OutOfTimeError

_CLASSES_COUNTED = 8
_GUESSES_PER_CALL = 2048
_SAMPLE = 8
"""How many confused pairs are looked at for each one that is added."""


class StaticModel:
    """Decides a game of two codes or more. Out of time, it raises `OutOfTimeError`.

    Args:
        most_fixed: How many questions are chosen by symmetry, outside the solver's model.
        terms_per_round: About how many terms the model gains each time that it is solved.
    """

    def __init__(
        self, game: StaticGame, most_fixed: int = 4, terms_per_round: int = 20_000
    ) -> None:
        self.game, self._most_fixed, self._terms_per_round = game, most_fixed, terms_per_round
        self._everything = np.ones(len(game.space.guesses), np.bool_)

    def has_room(self, count: int) -> bool:
        """Say whether counting alone allows `count` questions to win."""
        return bool(self._with_room(count, (), self._orbits(()), self._everything).any())

    def find(self, count: int) -> Questions | None:
        """Return at most `count` questions that win, or None if none do."""
        return self._extend(count, (), self._everything)

    def _extend(self, count: int, fixed: Questions, allowed: Mask) -> Questions | None:
        orbits = self._orbits(fixed)
        allowed = self._with_room(count, fixed, orbits, allowed)
        if not allowed.any():
            return None
        lowest, sizes = np.unique(orbits[allowed], return_counts=True)
        if len(fixed) == self._most_fixed or count == 1 or sizes.max() == 1:
            return self._complete(count, fixed, self.game.space.guesses[allowed])
        for guess in lowest[np.argsort(-sizes, kind="stable")].tolist():
            if (found := self._extend(count - 1, (*fixed, guess), allowed)) is not None:
                return found
            allowed &= orbits != guess
        return None

    def _orbits(self, fixed: Questions) -> Indices:
        """Return the lowest image of each guess, under symmetries that keep the fixed questions."""
        labels = np.zeros(len(self.game.space.guesses), np.int16)
        labels[self.game.codes] = self.game.lies + 1
        for place, question in enumerate(fixed):
            labels[question] = MAX_LIES + 2 + place
        # A symmetry that keeps all other labels keeps the commonest too, and is found far sooner.
        marked = np.flatnonzero(labels != np.bincount(labels).argmax()).astype(np.int32)
        return self.game.space.compiled.lowest_images(marked, labels[marked])

    def _with_room(self, count: int, fixed: Questions, orbits: Indices, allowed: Mask) -> Mask:
        """Return the allowed guesses that counting does not bar as one of `count` more."""
        game = self.game
        classes = 256 ** np.arange(len(fixed)) @ game.answers(fixed)
        names, members = np.unique(classes, return_counts=True)
        lowest = np.unique(orbits[allowed])
        for name in names[np.argsort(-members)[:_CLASSES_COUNTED]]:
            if not len(lowest):
                break
            codes, lies = game.codes[classes == name], int(game.lies[classes == name].min())
            chunks = game.deadline.watch(
                np.array_split(lowest, 1 + len(lowest) // _GUESSES_PER_CALL)
            )
            sizes = np.hstack([game.space.histograms(chunk, codes) for chunk in chunks])
            branching = int((sizes > 0).sum(axis=0).max())
            spread = Spread(branching, free=1, paid=branching - 1)
            lying, truthful = (weight(spread, count - 1, left) for left in (lies - 1, lies))
            # Every code can spend all but one of its lies, and those that told the truth one more.
            room = branching ** (count - 1) - len(codes) * lying
            lowest = lowest[sizes.max(axis=0).astype(object) * (truthful - lying) <= room]
        return allowed & np.isin(orbits, lowest)

    def _complete(self, count: int, fixed: Questions, guesses: Indices) -> Questions | None:
        game, model = self.game, cp_model.CpModel()
        # One more than a pair's lies is all that a question can give, and no question does harm.
        most = min(count, 2 * int(game.lies.max()) + 1)
        times = [model.new_int_var(0, most, "") for _ in game.deadline.watch(guesses)]
        model.add(cp_model.LinearExpr.sum(times) == min(count, most * len(times)))
        batch = 1 + self._terms_per_round // len(guesses)
        chosen = guesses[:0]
        while len(pairs := game.confused(game.answers([*fixed, *chosen]), _SAMPLE * batch)):
            separates = game.separates(pairs, guesses)
            needs = pairs[:, 2] + game.separates(pairs, chosen).sum(axis=1)
            for pair in game.deadline.watch(np.argsort(separates.sum(axis=1) / needs)[:batch]):
                separating = list(compress(times, separates[pair].tolist()))
                model.add(cp_model.LinearExpr.sum(separating) >= int(needs[pair]))
            if (solution := self._solve(model)) is None:
                return None
            chosen = np.repeat(guesses, [solution.value(variable) for variable in times])
        return (*fixed, *chosen.tolist())

    def _solve(self, model: Any) -> Any:
        solver = cp_model.CpSolver()
        solver.parameters.num_workers = 1
        solver.parameters.catch_sigint_signal = False
        # The models are many and small: preparing one costs more than it saves.
        solver.parameters.cp_model_presolve = False
        solver.parameters.symmetry_level = 0
        solver.parameters.cp_model_probing_level = 0
        status = self.game.deadline.run(partial(solver.solve, model), solver.stop_search)
        if status == cp_model.MODEL_INVALID:
            raise RuntimeError(f"CP-SAT rejects the static model: {model.validate()}")
        if status == cp_model.UNKNOWN:
            raise OutOfTimeError
        return None if status == cp_model.INFEASIBLE else solver
