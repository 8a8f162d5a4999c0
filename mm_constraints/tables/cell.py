"""Proving and verifying one cell of a table, with files from which the work can resume."""

import shutil
import time
from dataclasses import asdict, dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from mm_constraints.game.game import Game, on_listed_words
from mm_constraints.game.stored.proof_file import ProofFile
from mm_constraints.game.stored.proof_io import file_of, proof_text, read_proof_file
from mm_constraints.proving.prove import prove
from mm_constraints.proving.strongest import strongest, with_evidence
from mm_constraints.support.deadline import Deadline
from mm_constraints.support.errors import InputError, OutOfTimeError, TooLargeError
from mm_constraints.support.files import write_atomically
from mm_constraints.support.inputs import unprotected
from mm_constraints.support.progress import Progress
from mm_constraints.support.resources import Resources
from mm_constraints.tables.cell_record import CellRecord, cell_name, read_record, write_record
from mm_constraints.tables.result import TableCell, is_as_good
from mm_constraints.verifying import Verdict, checker, verify


@dataclass(frozen=True)
class CellLimits:
    """What the search, and then the checker, may use on one cell."""

    time_limit: float | None
    check_limit: float | None
    resources: Resources


class CellWork:
    """Works on one game's files: its proof, its `CellRecord`, and the checkpoints."""

    def __init__(self, game: Game, folder: Path, limits: CellLimits, progress: Progress) -> None:
        name = cell_name(game)
        self.proof = folder / f"{name}.json.gz"
        self._record = folder / f"{name}.cell.json"
        self._search_checkpoint = folder / f"{name}.search"
        self._checker_checkpoint = folder / f"{name}.check"
        self._game, self._limits, self._progress = game, limits, progress

    @unprotected()  # These files are ours to read and then replace.
    def advance(self) -> CellRecord:
        """Search and check as far as the limits allow. After Ctrl-C, only read earlier results."""
        record = CellRecord(self._game)
        try:
            if self.proof.exists():
                record = read_record(self._game, self._record, self.proof) or self._adopt()
            if record.upper is None or record.lower != record.upper:
                record = self._search(record)
            if not record.was_checked:
                record = self._check(record)
        except OutOfTimeError:
            pass
        except TooLargeError as error:
            return replace(record, remark=str(error))
        return record

    def _adopt(self) -> CellRecord:
        """Make a record for a proof that has none, such as one that the user copied here."""
        file = with_evidence(self._read_proof())
        shutil.rmtree(self._checker_checkpoint, ignore_errors=True)
        return self._save(CellRecord(self._game, file.lower, file.upper))

    def _search(self, record: CellRecord) -> CellRecord:
        Deadline().check()
        self._report("searching")
        # Read now, since Ctrl-C during the search would also stop the reading after it.
        old = self._read_proof() if self.proof.exists() else None
        started = time.process_time()
        proof = prove(
            self._game,
            verify=False,
            time_limit=self._limits.time_limit,
            **self._resources(self._search_checkpoint),
        )
        record = replace(
            record,
            search_lower=max(record.search_lower or 0, proof.lower),
            search_seconds=record.search_seconds + time.process_time() - started,
        )
        file = file_of(proof)
        held = TableCell(self._game, record.lower, record.upper)
        if is_as_good(held, TableCell(self._game, file.lower, file.upper)):
            return self._save(replace(record, remark=proof.remark or record.remark))
        if old is not None:
            file = strongest(file, old, partial(self._check_old_bound, record))
        write_atomically(self.proof, proof_text(file))
        shutil.rmtree(self._checker_checkpoint, ignore_errors=True)
        record = replace(record, lower=file.lower, upper=file.upper, remark=proof.remark)
        return self._save(replace(record, was_checked=False, checker_seconds=0.0))

    def _check_old_bound(self, record: CellRecord, part: ProofFile) -> Verdict:
        """Check one bound of the old file. A lower bound is slow, so it is not checked twice."""
        is_lower = part.strategy is None
        if is_lower and part.lower == record.verified_lower:
            return Verdict(part.game, True, part.lower, None, None)
        verdict = checker.verify(part, Deadline(self._limits.check_limit), self._limits.resources)
        if verdict.valid is not None or not record.was_checked:
            return verdict
        # The checker has been through the file before, so only what it confirmed then is kept.
        is_confirmed = not is_lower and record.verified_upper is not None
        return replace(verdict, valid=is_confirmed)

    def _check(self, record: CellRecord) -> CellRecord:
        Deadline().check()
        self._report("checking")
        started = time.process_time()
        resources = self._resources(self._checker_checkpoint)
        verdict = verify(self.proof, time_limit=self._limits.check_limit, **resources)
        if verdict.game is not None:
            self._require_own(verdict.game)
        seconds = record.checker_seconds + time.process_time() - started
        record = self._save(replace(_after_verdict(record, verdict), checker_seconds=seconds))
        if record.was_checked:
            shutil.rmtree(self._checker_checkpoint, ignore_errors=True)
            if record.upper is not None and record.lower == record.upper:
                shutil.rmtree(self._search_checkpoint, ignore_errors=True)
        return record

    def _read_proof(self) -> ProofFile:
        file = read_proof_file(self.proof, {}, Deadline())
        self._require_own(file.game)
        return file

    def _require_own(self, game: Game) -> None:
        if game != on_listed_words(self._game):
            raise InputError(f"{self.proof}: is a proof of {game}, not of {self._game}")

    def _resources(self, checkpoint: Path) -> dict[str, Any]:
        return asdict(self._limits.resources) | {"checkpoint": checkpoint, "progress": self._report}

    def _report(self, message: str) -> None:
        self._progress(f"{self._game}: {message}")

    def _save(self, record: CellRecord) -> CellRecord:
        write_record(record, self._record, self.proof)
        return record


def _after_verdict(record: CellRecord, verdict: Verdict) -> CellRecord:
    """Replace the claimed bounds by the checker's. A check that was stopped removes none."""
    lower, upper = verdict.lower, verdict.upper
    if verdict.valid is None:
        if upper is None:
            return record
        return replace(record, upper=upper, verified_upper=upper)
    if not verdict.valid:  # What the search says is then no evidence at all.
        remark = f"the checker rejected the proof: {verdict.reason}"
        record = replace(record, search_lower=None, remark=remark)
    return replace(
        record,
        lower=lower,
        upper=upper,
        verified_lower=lower,
        verified_upper=upper,
        was_checked=True,
    )
