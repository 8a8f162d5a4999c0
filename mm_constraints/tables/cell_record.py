"""What `mm table` remembers of a cell's proof file, so that it need not check it again."""

import hashlib
import json
from dataclasses import dataclass
from pathlib import Path
from typing import get_type_hints

from mm_constraints.game.game import Game, Goal, on_listed_words
from mm_constraints.game.rules import Rules
from mm_constraints.game.stored.json_form import Json, game_to_summary
from mm_constraints.game.stored.migrations import upgrade_cell_record
from mm_constraints.support.files import write_atomically
from mm_constraints.tables.result import TableCell

_HEADER = {"format": "mm-table-cell", "version": 2}
_DIGITS_IN_A_NAME = 8


@dataclass(frozen=True)
class CellRecord:
    """The bounds of a cell: as the proof file claims them, as found, and as verified.

    Attributes:
        lower, upper: What the proof file claims with evidence. A rejected claim is None.
        search_lower: The best lower bound that a search has found, perhaps with no evidence.
        verified_lower, verified_upper: The figures that the checker itself gave.
        was_checked: Whether the checker has reached a verdict on the file.
        search_seconds, checker_seconds: The CPU time spent.
    """

    game: Game
    lower: int | None = None
    upper: int | None = None
    search_lower: int | None = None
    verified_lower: int | None = None
    verified_upper: int | None = None
    was_checked: bool = False
    remark: str | None = None
    search_seconds: float = 0.0
    checker_seconds: float = 0.0

    @property
    def cell(self) -> TableCell:
        """The best bounds. One is verified only if the checker gave that very figure."""
        found = [self.lower]
        if self.upper is None or (self.search_lower or 0) <= self.upper:
            found.append(self.search_lower)
        lower = max((bound for bound in found if bound is not None), default=None)
        return TableCell(
            self.game,
            lower,
            self.upper,
            lower_verified=lower is not None and lower == self.verified_lower,
            upper_verified=self.upper is not None and self.upper == self.verified_upper,
            remark=self.remark,
        )


_STORED = {key: kind for key, kind in get_type_hints(CellRecord).items() if key != "game"}


def cell_name(game: Game) -> str:
    """Name a cell's files. Rules other than pegs and colors add a short hash.

    >>> cell_name(Game(Rules.of(), 1, Goal.IDENTIFY))
    '4x6-1-identify'
    """
    rules = game.rules
    parts = [f"{rules.pegs}x{rules.colors}", str(game.lies)]
    if game.goal is not Goal.GUESS:
        parts.append(game.goal)
    if rules != Rules.of(pegs=rules.pegs, colors=rules.colors):
        parts.append(_fingerprint(game)[:_DIGITS_IN_A_NAME])
    return "-".join(parts)


def write_record(record: CellRecord, path: Path, proof: Path) -> None:
    data = _identity(record.game, proof) | {key: getattr(record, key) for key in _STORED}
    write_atomically(path, json.dumps(data | {"checksum": _digest(data)}) + "\n")


def read_record(game: Game, path: Path, proof: Path) -> CellRecord | None:
    """Return None unless the record is intact, and is about this game and this exact proof file."""
    try:
        data, identity = json.loads(path.read_bytes()), _identity(game, proof)
    except (OSError, ValueError, RecursionError):
        return None
    if not isinstance(data, dict):
        return None
    if data.get("version") == 1:
        data = upgrade_cell_record(data)
    elif data.pop("checksum", None) != _digest(data):
        return None
    if any(data.get(key) != identity[key] for key in identity):
        return None
    if not all(key in data and isinstance(data[key], kind) for key, kind in _STORED.items()):
        return None
    return CellRecord(game, **{key: data[key] for key in _STORED})


def _identity(game: Game, proof: Path) -> Json:
    with proof.open("rb") as file:
        digest = hashlib.file_digest(file, "sha256").hexdigest()
    return {**_HEADER, "game": _fingerprint(game), "proof": digest}


def _fingerprint(game: Game) -> str:
    """Hash the game that is searched. Honest hits are left out, to match older folders."""
    summary = game_to_summary(on_listed_words(game))
    if game.honest_hits:
        del summary["honest_hits"]
    return _digest(summary)


def _digest(data: Json) -> str:
    return hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()
