"""The worst cases of a range of games."""

from dataclasses import dataclass

from mm_constraints.game.game import Game


@dataclass(frozen=True)
class TableCell:
    """What is known of one game's worst case.

    Attributes:
        lower: No strategy always wins with fewer guesses. None if the game was not searched.
        upper: Some strategy always wins within this many. None while none is known.
        lower_verified: Whether the checker established `lower`. If not, the search alone says so.
        upper_verified: The same for `upper`.
        remark: Why the cell is not exact or not checked, unless the search just ran out of time.
    """

    game: Game
    lower: int | None = None
    upper: int | None = None
    lower_verified: bool = False
    upper_verified: bool = False
    remark: str | None = None

    @property
    def verified(self) -> bool:
        """Whether the checker established every bound that the cell has."""
        return self.lower_verified and (self.upper is None or self.upper_verified)


def is_closed(cell: TableCell) -> bool:
    return cell.upper is not None and cell.lower == cell.upper


def is_as_good(cell: TableCell, other: TableCell) -> bool:
    """Say whether a cell has a result, and its interval lies within the other's."""
    if cell.lower is None or cell.lower < (other.lower or 0):
        return False
    return other.upper is None or (cell.upper is not None and cell.upper <= other.upper)


@dataclass(frozen=True)
class BoundsTable:
    """The results of games that differ only in pegs, colors and lies, sorted in that order."""

    cells: tuple[TableCell, ...]


def is_settled(table: BoundsTable) -> bool:
    """Say whether every cell is one verified number."""
    return all(is_closed(cell) and cell.verified for cell in table.cells)
