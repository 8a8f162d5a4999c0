"""The guesses refuted so far, in memory and in a file that docs/proof-format.md describes."""

import json
import math
import time
from collections.abc import Callable
from functools import partial
from hashlib import sha256
from itertools import groupby
from pathlib import Path

import numpy as np

from mm_constraints.game.stored.json_form import Json, game_to_summary
from mm_constraints.game.stored.proof_file import ProofFile, questions_to_refute
from mm_constraints.support.errors import BreakdownError, InputError, quoted
from mm_constraints.support.files import FilePath, read_work_file, write_atomically
from mm_constraints.support.resources import MIB
from mm_constraints.verifying.compiled import Array, Unanswered

FILE_NAME, FORMAT, VERSION = "verify.json", "mm-verify-checkpoint", 2
SAVE_SECONDS = 5.0
_MAX_BYTES = 256 * MIB


class Coverage:
    """The nodes with no unanswered guess left, and the guesses refuted so far in the others."""

    def __init__(self, nodes: int, write: Callable[["Coverage"], None] | None = None) -> None:
        self.is_done = bytearray(nodes)
        self.refuted: dict[int, set[int]] = {}
        self._totals: dict[int, int] = {}
        self._write, self._saved = write, time.monotonic()

    def __str__(self) -> str:
        return f"{math.floor(100 * self.share)}%"

    @property
    def has_begun(self) -> bool:
        return any(self.is_done) or any(self.refuted.values())

    @property
    def share(self) -> float:
        under_way = self.refuted.keys() & self._totals.keys()
        begun = sum(len(self.refuted[node]) / self._totals[node] for node in under_way)
        return (self.is_done.count(True) + begun) / len(self.is_done)

    def still_open(self, whole: Unanswered) -> Unanswered | None:
        """Register a node's unanswered guesses, and return those that are not refuted yet."""
        node, guesses = whole.node, whole.guesses
        self._totals[node] = int(np.count_nonzero(guesses))
        if node in self.refuted:
            is_refuted = np.isin(np.arange(len(guesses)), list(self.refuted[node]))
            self.refuted[node] = set(np.flatnonzero(guesses & is_refuted).tolist())
            whole = whole._replace(guesses=guesses & ~is_refuted)
        if self.is_done[node] or len(self.refuted.get(node, ())) == self._totals[node]:
            self._finish(node)
            return None
        return whole

    def record(self, part: Unanswered, still_open: Array) -> Unanswered | None:
        """Record a task's result for one node, and return the guesses that are still open."""
        node, left = part.node, np.count_nonzero(still_open)
        count = np.count_nonzero(part.guesses) - left
        if len(self.refuted.get(node, ())) + count == self._totals[node]:
            self._finish(node)
        elif count:
            refuted = np.flatnonzero(part.guesses & ~still_open).tolist()
            self.refuted.setdefault(node, set()).update(refuted)
        return part._replace(guesses=still_open) if left else None

    def save_now_and_then(self) -> None:
        if time.monotonic() - self._saved >= SAVE_SECONDS:
            self.save()

    def save(self) -> None:
        """Raise `BreakdownError` if the checkpoint can no longer be written."""
        self._saved = time.monotonic()
        try:
            if self._write is not None:
                self._write(self)
        except InputError as error:
            raise BreakdownError(error) from None

    def _finish(self, node: int) -> None:
        self.is_done[node] = True
        self.refuted.pop(node, None)
        del self._totals[node]


def open_checkpoint(folder: FilePath | None, file: ProofFile) -> Coverage:
    """Return what earlier runs refuted of this proof. The caller holds the folder's lock."""
    if file.lower is None or file.refutation is None:
        return Coverage(0)
    nodes = len(file.refutation["nodes"])
    if folder is None:
        return Coverage(nodes)
    path, questions = Path(folder) / FILE_NAME, questions_to_refute(file.game, file.lower)
    claim = game_to_summary(file.game) | {"questions": questions, "refutation": file.refutation}
    coverage = Coverage(nodes, partial(_write, path, _digest(claim)))
    if path.exists():
        _read(path, claim, coverage)
    return coverage


def _write(path: Path, claim: str, coverage: Coverage) -> None:
    runs, first = [], 0
    for is_done, run in groupby(coverage.is_done):
        length = len(list(run))
        if is_done:
            runs.append([first, first + length - 1])
        first += length
    begun = {str(node): sorted(guesses) for node, guesses in coverage.refuted.items() if guesses}
    data = {"format": FORMAT, "version": VERSION, "claim": claim, "nodes": runs, "guesses": begun}
    write_atomically(path, json.dumps(data | {"checksum": _digest(data)}) + "\n")


def _read(path: Path, claim: Json, coverage: Coverage) -> None:
    content = read_work_file(path, _MAX_BYTES)
    try:
        data = json.loads(content)
        if data["format"] == FORMAT and data["version"] not in (1, VERSION):
            raise InputError(f"{path}: unknown checkpoint version {quoted(data['version'])}")
        checksum, covered = data.pop("checksum"), data
        if data["version"] == 1:
            covered = {"nodes": data["nodes"], "guesses": data["guesses"]}
            if claim.get("honest_hits"):  # Version 1 had no such key: hits were always honest.
                claim = {key: value for key, value in claim.items() if key != "honest_hits"}
        if data["format"] != FORMAT or checksum != _digest(covered):
            raise ValueError
        if data["claim"] != _digest(claim):
            raise InputError(f"{path}: is a checkpoint of another proof: use a new folder")
        for first, last in data["nodes"]:
            for node in range(first, last + 1):
                coverage.is_done[node] = True
        coverage.refuted = {int(node): set(some) for node, some in data["guesses"].items()}
    except InputError:
        raise
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise InputError(f"{path}: the checkpoint is damaged. It is left as it is.") from None


def _digest(data: Json) -> str:
    return sha256(json.dumps(data, sort_keys=True, separators=(",", ":")).encode()).hexdigest()
