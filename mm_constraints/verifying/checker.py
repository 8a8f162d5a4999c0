"""Establish the bounds of a proof file from the file alone. docs/proof-format.md has the rules."""

from dataclasses import replace

from mm_constraints.game.game import Game
from mm_constraints.game.stored.proof_file import ProofFile, questions_to_refute
from mm_constraints.support.deadline import Deadline
from mm_constraints.support.errors import BreakdownError, OutOfTimeError, require_count
from mm_constraints.support.progress import Progress, silent
from mm_constraints.support.resources import Resources
from mm_constraints.verifying.checkpoint import Coverage, open_checkpoint
from mm_constraints.verifying.codes import Codes, codes_of
from mm_constraints.verifying.costs import Costs
from mm_constraints.verifying.fault import ProofError
from mm_constraints.verifying.lower import Walk
from mm_constraints.verifying.refuter import Refuter
from mm_constraints.verifying.start import Start, start_of
from mm_constraints.verifying.upper import longest_game
from mm_constraints.verifying.verdict import Verdict
from mm_constraints.verifying.volume import volume_of
from mm_constraints.verifying.work_queue import refute_all

MAX_CODES = 2**20


def verify(
    file: ProofFile,
    deadline: Deadline,
    resources: Resources | None = None,
    progress: Progress = silent,
) -> Verdict:
    """Check every claim of a file, and any strategy in it.

    The strategy is quick to check and goes first, so a stopped check usually has the upper bound.
    The caller holds the lock on any checkpoint folder.
    """
    game, resources = file.game, resources or Resources()
    verdict = Verdict(game, None, None, None, "stopped before the check was complete")
    coverage = open_checkpoint(resources.checkpoint, file)
    try:
        codes, costs, start = _prepare(game, deadline)
        if file.strategy is not None or file.upper is not None:
            verdict = replace(verdict, upper=_upper_bound(file, codes, costs, start, deadline))
        enough = 0 if start.is_over else verdict.upper
        if file.lower is not None and enough is not None and file.lower > enough:
            raise ProofError(f"the lower bound is {file.lower}, but {enough} guesses win")
        if file.lower is not None and (questions := questions_to_refute(game, file.lower)) >= 0:
            if file.refutation is None:
                raise ProofError("a lower bound is claimed, but there is no refutation")
            verdict = replace(verdict, trusted_checkpoint=coverage.has_begun)
            walk = Walk(file.refutation, codes, costs, start, questions, deadline)
            openings = codes.all[walk.distinct_guesses(walk.root)]
            volume = volume_of(costs, codes, start, openings, deadline)
            refuter = Refuter(codes, costs, volume, resources.memory_bytes)
            refute_all(walk, refuter, coverage, resources, deadline, progress)
    except ProofError as fault:
        return replace(verdict, valid=False, reason=str(fault))
    except BreakdownError as error:
        return replace(verdict, reason=str(error))
    except OutOfTimeError:
        return _stopped(verdict, coverage)
    return replace(verdict, valid=True, lower=file.lower, reason=None)


def strategy_length(file: ProofFile, deadline: Deadline) -> int:
    """Return the strategy's longest game. Raise `ProofError` unless it wins as claimed."""
    return _upper_bound(file, *_prepare(file.game, deadline), deadline)


def _prepare(game: Game, deadline: Deadline) -> tuple[Codes, Costs, Start]:
    require_count(f"the number of codes in {game.rules}", game.rules.guess_count, 1, MAX_CODES)
    codes = codes_of(game.rules, deadline)
    return codes, Costs(game), start_of(game, codes, deadline)


def _upper_bound(
    file: ProofFile, codes: Codes, costs: Costs, start: Start, deadline: Deadline
) -> int:
    if file.strategy is None:
        raise ProofError("an upper bound is claimed, but there is no strategy")
    longest = 0 if start.is_over else longest_game(file.strategy, codes, costs, start, deadline)
    if file.upper is not None and longest > file.upper:
        raise ProofError(f"the strategy can take {longest} guesses, not {file.upper}")
    return longest


def _stopped(verdict: Verdict, coverage: Coverage) -> Verdict:
    if not coverage.has_begun:
        return verdict
    return replace(verdict, reason=f"stopped with {coverage} of the refutation checked")
