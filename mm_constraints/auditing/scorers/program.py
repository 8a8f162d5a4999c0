"""Running a scorer that is a program, and finding the pair on which it crashed or hung.

It gets all the pairs in one batch. If it fails, it is run again on smaller and smaller batches.
"""

import os
import re
import shlex
import signal
import sys
from dataclasses import dataclass

from mm_constraints.auditing.results import ScorerAudit
from mm_constraints.auditing.scorers import host
from mm_constraints.auditing.scorers.batch import Command, Ending, run_batch
from mm_constraints.auditing.scorers.run import AuditRun
from mm_constraints.support.errors import InputError, quoted
from mm_constraints.support.phrases import counted

_SHORT_PATIENCE = 0.2
"""The fraction of the usual silence that is allowed after a failure, or after the last reply."""
_PARTS = 16
"""A batch that hangs costs seconds and one that passes is quick, so split 16 ways and not 2."""
_ERROR_LINES_SHOWN = 4
_PARTING_LINES = 10
"""How many lines to read after the last reply, to see whether they are surplus replies."""


@dataclass(frozen=True)
class ScorerProgram:
    """A program and its input format. `joiner` separates long symbols, and `gap` the two codes."""

    command: Command
    joiner: str
    gap: str


def of_command(line: str) -> ScorerProgram:
    try:
        words = shlex.split(line.replace("\\", "\\\\") if os.name == "nt" else line)
    except ValueError as error:
        raise InputError(f"the command {quoted(line, 80)}: {str(error).lower()}") from None
    if not words:
        raise InputError("the command to run is empty")
    return ScorerProgram(Command(words), joiner=",", gap=" ")


def of_function(name: str) -> ScorerProgram:
    if not re.fullmatch(r".+:[\w.]+", name):
        raise InputError(
            f"name the function as MODULE:NAME or FILE.py:NAME, not {quoted(name, 80)}"
        )
    words = [sys.executable, "-m", host.__name__, name]
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)}
    return ScorerProgram(Command(words, environment), joiner=" ", gap="\t")


def ask(scorer: ScorerProgram, run: AuditRun) -> ScorerAudit:
    surplus: list[bytes] = []

    def take(lines: list[bytes]) -> float:
        surplus.extend(lines[run.left :])
        run.record(lines[: run.left])
        if run.left:
            return 0 if run.is_over else run.patience
        has_more_to_say = len(surplus) <= _PARTING_LINES and not run.deadline.expired
        return run.patience * _SHORT_PATIENCE if has_more_to_say else 0

    questions = run.questions(range(run.left), scorer.joiner, scorer.gap)
    ending = run_batch(scorer.command, questions, take)
    result = run.result()
    if not run.is_over:
        raise InputError(_failure(scorer, run, ending) + _wrong_so_far(result))
    if result.wrong and any(line.strip() and run.was_an_answer(line) for line in surplus):
        raise InputError(
            "the scorer printed more lines than it was given pairs, so its replies cannot be "
            "matched to them. It must print one line for each pair, and nothing else"
        )
    return result


def _failure(scorer: ScorerProgram, run: AuditRun, ending: Ending) -> str:
    status, said = (
        ending.status,
        ending.errors.decode(errors="replace").strip().splitlines()[-_ERROR_LINES_SHOWN:],
    )
    if status == host.CANNOT_LOAD and said and host.__name__ in scorer.command.words:
        return said[-1]
    unanswered = range(run.answered, max(ending.lines_sent, run.answered + 1))
    culprit = None if status == 0 else _culprit(scorer, run, unanswered)
    if culprit is None:
        pair = run.plan.pair_in_words(run.answered)
        place = f"after {counted(run.answered, 'answer')}, with none for {pair}"
    else:
        place = f"on {run.plan.pair_in_words(culprit)}"
    if status is None:
        message = (
            f"the scorer hangs {place}: it was silent for {run.patience:g} s. "
            "It must end each reply with a newline, and flush it or exit when its input ends"
        )
    elif status == 0:
        message = f"the scorer stopped early, {place}. It must answer lines until its input ends"
    elif status < 0:
        message = f"the scorer crashed {place}: {signal.strsignal(-status)}"
    else:
        message = f"the scorer exited with status {status} {place}"
    return "\n  ".join([f"{message}. Its last errors:", *said]) if said else f"{message}."


def _wrong_so_far(result: ScorerAudit) -> str:
    if not result.wrong:
        return ""
    simplest = result.wrong[0]
    return (
        f"\nBefore that, it got {counted(result.wrong_count, 'pair')} wrong, "
        f"such as secret {simplest.secret}, guess {simplest.guess}."
    )


def _culprit(scorer: ScorerProgram, run: AuditRun, suspects: range) -> int | None:
    """Find a pair that makes the program fail when it is given that pair alone.

    A crash loses the buffered replies, so the first unanswered pair need not be the cause.
    """
    if _fails(scorer, run, suspects[:1]):
        return suspects[0]
    while len(suspects) > 1:
        size = -(-len(suspects) // _PARTS)
        parts = (suspects[start : start + size] for start in range(0, len(suspects), size))
        suspects = next((part for part in parts if _fails(scorer, run, part)), range(0))
        if len(suspects) == 1:
            return suspects[0]
    return None


def _fails(scorer: ScorerProgram, run: AuditRun, places: range) -> bool:
    missing = len(places)

    def take(lines: list[bytes]) -> float:
        nonlocal missing
        missing -= len(lines)
        return 0 if missing <= 0 or run.deadline.expired else run.patience * _SHORT_PATIENCE

    run_batch(scorer.command, run.questions(places, scorer.joiner, scorer.gap), take)
    return missing > 0 and not run.deadline.expired
