"""Proving a game's worst case, and checking the proof."""

import os
from contextlib import nullcontext
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Literal

from mm_constraints import verifying
from mm_constraints.game.game import Game, on_listed_words
from mm_constraints.game.proof import Proof
from mm_constraints.proving.checkpoint import open_checkpoint
from mm_constraints.proving.errors import FailedProofError
from mm_constraints.proving.worst_case import require_searchable, solve
from mm_constraints.support.deadline import Deadline
from mm_constraints.support.errors import InputError, quoted
from mm_constraints.support.files import FilePath, require_writable, write_atomically
from mm_constraints.support.progress import Progress, silent
from mm_constraints.support.resources import Resources

if TYPE_CHECKING:
    from mm_constraints.proving.sat import Certificate


def prove(
    game: Game,
    *,
    engine: Literal["search", "sat"] = "search",
    verify: bool = True,
    time_limit: float | None = None,
    jobs: int | None = None,
    memory: int | None = None,
    checkpoint: FilePath | None = None,
    scheduler: str | None = None,
    drup: FilePath | None = None,
    progress: Progress = silent,
) -> Proof:
    """Find the fewest guesses that always win a game, and have the checker confirm the evidence.

    When time runs out, the result is the interval found so far, and its `status` is "bounded". The
    check shares the time limit, the cores and the checkpoint. `verified` says whether both bounds
    have passed it.

    Args:
        engine: "search", or "sat" for small games.
        verify: False leaves the check out, and both bounds are then unchecked.
        jobs: How many cores to use. All of them by default.
        memory: The cap in MiB, 2048 by default.
        checkpoint: A folder in which the run saves its progress, and from which it resumes.
        scheduler: The address of a Dask scheduler, whose workers then stand in for the cores.
        drup: A name for the SAT engine's evidence for the lower bound. It writes the formula to
            that name plus `.cnf`, and the formula's refutation to the name plus `.drup`.

    Raises:
        NoCodeError: No code fits the rows already played.
        TooLargeError: The game is past the engine's limits.
        FailedProofError: The checker rejected the proof.

    >>> from mm_constraints import Rules
    >>> proof = prove(Game(Rules.of(pegs=3, colors=4), lies=1))
    >>> proof.status, proof.lower, proof.upper, proof.verified
    ('optimal', 6, 6, True)
    """
    deadline, resources = Deadline(time_limit), Resources(jobs, memory, checkpoint, scheduler)
    if engine == "sat":
        proof = _by_sat(on_listed_words(game), deadline, resources, drup, progress)
        return _checked(proof, deadline, resources, progress) if verify else proof
    if engine != "search":
        raise InputError(f"unknown engine {quoted(engine)}: choose from search, sat")
    if drup is not None:
        raise InputError("a DRUP proof comes only from the sat engine")
    return _by_search(game, deadline, resources, progress, verify=verify)


def _by_search(
    asked: Game, deadline: Deadline, resources: Resources, progress: Progress, *, verify: bool
) -> Proof:
    game, has_lexicon = on_listed_words(asked), asked.rules.lexicon is not None
    require_searchable(game)
    path, check_folder = resources.checkpoint, None
    opening = nullcontext() if path is None else open_checkpoint(path, game, any_words=has_lexicon)
    with opening as folder:
        if folder is None:
            proof = solve(game, deadline, progress, resources=resources)
        else:
            kept = folder.finished_proof()
            proof = kept or solve(
                folder.game, deadline, progress, resources=resources, checkpoint=folder
            )
            if verify and proof.status == "optimal" and proof.refutation_lower is None:
                check_folder = folder.check_folder
                try:
                    if kept is None:
                        folder.keep(proof)
                except InputError:
                    check_folder = None  # A full disk must not cost the result of the search.
        if not verify:
            return proof
        return _checked(proof, deadline, replace(resources, checkpoint=check_folder), progress)


def _by_sat(
    game: Game, deadline: Deadline, resources: Resources, drup: FilePath | None, progress: Progress
) -> Proof:
    from mm_constraints.proving.sat import prove_by_sat

    game.rules.require_pegs("the sat engine of prove")
    if game.rules.hard:
        raise InputError("hard mode applies only to the search engine")
    for name in ("memory", "checkpoint", "scheduler"):
        if getattr(resources, name) is not None:
            raise InputError(f"{name} applies only to the search engine")
    if drup is None:
        return prove_by_sat(game, deadline, progress)
    stem = os.fspath(drup).removesuffix(".drup")
    require_writable(f"{stem}.cnf")
    require_writable(f"{stem}.drup")
    return prove_by_sat(game, deadline, progress, certify=partial(_write_certificate, stem))


def _write_certificate(stem: str, certificate: "Certificate") -> None:
    write_atomically(f"{stem}.cnf", certificate.dimacs)
    write_atomically(f"{stem}.drup", certificate.drup)


def _checked(proof: Proof, deadline: Deadline, resources: Resources, progress: Progress) -> Proof:
    """Mark the bounds that the checker confirms in the time that is left."""
    if deadline.expired or (proof.strategy is None and proof.refutation is None):
        return proof
    try:
        verdict = verifying.verify(
            proof,
            time_limit=deadline.remaining,
            progress=lambda news: progress(f"Checking the proof. {news}"),
            **vars(resources),
        )
    except (InputError, MemoryError) as error:
        # The search is done, so a limit or a cluster that is gone must not cost its result.
        why = str(error) or "it ran out of memory"
        return replace(proof, remark=proof.remark or f"the check did not finish: {why}")
    if verdict.valid is False:
        raise FailedProofError(f"the checker rejected the proof: {verdict.reason}")
    return replace(
        proof,
        lower_verified=verdict.lower == proof.lower,
        upper_verified=verdict.upper is not None,
    )
