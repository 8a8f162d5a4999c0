"""Checking a proof."""

from contextlib import nullcontext
from dataclasses import replace
from typing import Unpack

from mm_constraints.game.game import Game, Goal
from mm_constraints.game.proof import Proof
from mm_constraints.game.rule_options import RuleOptions
from mm_constraints.game.stored.proof_file import ProofFile, file_from_json, file_to_json
from mm_constraints.game.stored.proof_io import file_of, read_proof_file
from mm_constraints.game.stored.stated_rules import require_rules
from mm_constraints.support.deadline import Deadline
from mm_constraints.support.errors import FaultyStrategyError, InputError, OutOfTimeError, blamed_on
from mm_constraints.support.files import FilePath, display_name
from mm_constraints.support.folders import locked_folder
from mm_constraints.support.progress import Progress, silent
from mm_constraints.support.resources import Resources
from mm_constraints.verifying import checker
from mm_constraints.verifying.costs import has_false_hits
from mm_constraints.verifying.verdict import Verdict


def verify(
    proof: Proof | FilePath,
    *,
    time_limit: float | None = None,
    jobs: int | None = None,
    memory: int | None = None,
    checkpoint: FilePath | None = None,
    scheduler: str | None = None,
    progress: Progress = silent,
    honest_hits: bool = False,
    **rules: Unpack[RuleOptions],
) -> Verdict:
    """Establish a proof's bounds from its evidence alone, trusting nothing in the search.

    A file may also hold a strategy in Knuth's notation or with one path a line, whose rules are
    inferred unless they are given. Rules given for a file that states its own must agree with them.

    Args:
        jobs: How many cores check the lower bound. All of them by default.
        memory: The cap in MiB on the checker's tables, 2048 by default.
        checkpoint: A folder in which the check saves its progress, and from which it resumes.
        scheduler: The address of a Dask scheduler, whose workers then stand in for the cores.
        honest_hits: Refuse the file if its game allows a false hit.

    Raises:
        InputError: The file is malformed. One that is merely wrong gives `valid=False`.

    >>> from mm_constraints import Game, Rules, prove
    >>> verdict = verify(prove(Game(Rules.of(pegs=3, colors=4), lies=1)))
    >>> verdict.valid, verdict.lower, verdict.upper
    (True, 6, 6)
    """
    deadline, resources = Deadline(time_limit), Resources(jobs, memory, checkpoint, scheduler)
    with nullcontext() if checkpoint is None else locked_folder(checkpoint):
        return _read_and_check(proof, rules, honest_hits, deadline, resources, progress)


def _read_and_check(
    proof: Proof | FilePath,
    rules: RuleOptions,
    honest_hits: bool,
    deadline: Deadline,
    resources: Resources,
    progress: Progress,
) -> Verdict:
    try:
        if isinstance(proof, Proof):
            name, file = "the proof", _as_it_would_be_read(proof, rules, deadline)
        else:
            name, file = display_name(proof), read_proof_file(proof, rules, deadline)
    except FaultyStrategyError as fault:
        return Verdict(None, False, None, None, str(fault))
    except OutOfTimeError:
        return Verdict(None, None, None, None, "stopped before the file was read")
    if file.lower is None and file.upper is None and file.strategy is None:
        raise InputError(f"{name}: it claims no bound")
    if honest_hits and _may_show_false_hit(file.game):
        raise InputError(f"{name}: hits are not honest in its game: {file.game}")
    with blamed_on(name):
        verdict = checker.verify(file, deadline, resources, progress)
    return replace(verdict, own_secrets=file.own_secrets)


def _may_show_false_hit(game: Game) -> bool:
    return has_false_hits(game) or (game.goal is Goal.IDENTIFY and game.lies > 0)


def _as_it_would_be_read(proof: Proof, rules: RuleOptions, deadline: Deadline) -> ProofFile:
    """Check the layout of a `Proof` as that of a file, since a caller may have built it."""
    with blamed_on("the proof"):
        require_rules(proof.game.rules, rules)
        return file_from_json(file_to_json(file_of(proof)), deadline)
