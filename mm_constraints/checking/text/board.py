"""The board as lines of text. It reads the same without color, since every mark is also text.

Each number of a reply, such as the black pegs, gets a column. Tiles are shown as letters.
"""

from collections.abc import Mapping, Sequence

from mm_constraints.checking.text.lines import Line, Span, plain
from mm_constraints.drawing.palette import peg_colors
from mm_constraints.game.feedback.tiles import SHADE_NAMES, SHADES
from mm_constraints.game.history import History

_GAP = Span("  ")


def _styles(symbols: Sequence[str]) -> dict[str, str]:
    return {symbol: f"bold {ink} on {fill}" for symbol, (fill, ink) in peg_colors(symbols).items()}


_TILE_STYLES = {shade: _styles([SHADE_NAMES[shade]])[SHADE_NAMES[shade]] for shade in SHADES}


def board_lines(
    history: History,
    left: Sequence[object],
    notes: Mapping[int, Line],
    *,
    left_title: str = "codes left",
    false_tiles: Mapping[int, Sequence[int]] | None = None,
) -> list[Line]:
    """Return the board's heading and rows.

    Args:
        left: For each row, the entry in the column `left_title`. If empty, there is no such column.
        notes: By row number, the text at the end of the row.
        false_tiles: By row number, the positions of the tiles to put in brackets.
    """
    hints = history.hints
    if not hints:
        return []
    columns = [_numbers("row", range(1, len(hints) + 1)), _guesses(history)]
    for key in history.rules.feedback.keys:
        replies = [getattr(hint, key) for hint in hints]
        if key == "tiles":
            columns.append(_tiles(replies, false_tiles or {}))
        else:
            columns.append(_numbers(key, replies))
    if left:
        columns.append(_numbers(left_title, left))
    lines = []
    for row, cells in enumerate(zip(*columns, strict=True)):
        filled = filter(None, [*cells, notes.get(row)])
        line = [span for cell in filled for span in (_GAP, *cell)][1:]
        lines.append(_without_trailing_space(line))
    return lines


def _numbers(title: str, values: Sequence[object]) -> list[Line]:
    cells = ["?" if value is None else str(value) for value in values]
    width = max(map(len, [title, *cells]))
    return [[Span(title.rjust(width), "dim")], *([Span(cell.rjust(width))] for cell in cells)]


def _guesses(history: History) -> list[Line]:
    """Return a column of pegs, all of one width, in the colors of their tiles or their own."""
    rules = history.rules
    rows = [rules.symbols_of(hint.guess) for hint in history.hints]
    widths = {symbol: _width(symbol) for symbol in set().union(*rows)}
    widest = max(widths.values())
    text = {symbol: f" {symbol}{' ' * (widest - width)} " for symbol, width in widths.items()}
    own = dict.fromkeys(widths, "bold") if rules.reply_table else _styles(rules.symbols)
    lines = []
    for hint, symbols in zip(history.hints, rows, strict=True):
        if hint.tiles is None:
            styles = [own[symbol] for symbol in symbols]
        else:
            styles = [_TILE_STYLES.get(shade, "") for shade in hint.tiles]
        lines.append([Span(text[s], style) for s, style in zip(symbols, styles, strict=True)])
    return _titled(" guess", lines, rules.pegs * (widest + 2))


def _tiles(replies: Sequence[str], false_tiles: Mapping[int, Sequence[int]]) -> list[Line]:
    """Return a column of tiles. A false one stands in brackets."""
    lines = [
        [
            Span(f"[{shade}]" if position in false_tiles.get(row, ()) else f" {shade} ")
            for position, shade in enumerate(reply, 1)
        ]
        for row, reply in enumerate(replies, 1)
    ]
    return _titled(" tiles", lines, len(plain(lines[0])))


def _titled(title: str, lines: list[Line], width: int) -> list[Line]:
    padding = Span(" " * (len(title) - width))
    return [[Span(title.ljust(width), "dim")], *([*line, padding] for line in lines)]


def _without_trailing_space(line: Line) -> Line:
    *rest, last = (span for span in line if span.text)
    return [*rest, last._replace(text=last.text.rstrip())]


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)
