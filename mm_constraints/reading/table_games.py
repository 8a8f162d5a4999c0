"""The files of a table game: its replies, the costs of its lies, and its histories."""

import re
from dataclasses import replace

from mm_constraints.game.assumptions import Assumed, Assumption
from mm_constraints.game.hint import Hint
from mm_constraints.game.history import History
from mm_constraints.game.lies import LieCosts
from mm_constraints.game.reply_table import ReplyTable, require_labels
from mm_constraints.game.rules import Rules
from mm_constraints.reading.text.files import text_of
from mm_constraints.reading.text.lines import Line, split_cells
from mm_constraints.support.errors import InputError, blamed_on, quoted
from mm_constraints.support.files import FilePath
from mm_constraints.support.spreadsheet import cell_as_meant

MAX_TABLE_BYTES = 2**27

_FIRST_DELIMITER = re.compile(r'(?:"[^"]*+"|[^",;\t])*+([,;\t])')
"""The first comma, semicolon or tab outside quotes. It is the one that ends the corner cell."""
_HISTORY_COLUMNS = ("guess", "reply", "secret", "player", "game", "")


def read_reply_table(path: FilePath) -> ReplyTable:
    """Read a game's true replies from a CSV file or a workbook.

    The first column lists the secrets and the first row the guesses. Each cell is a reply.
    """
    with text_of(path, MAX_TABLE_BYTES) as text:
        guesses, secrets, cells = _grid(text)
        return ReplyTable.of(secrets, guesses, cells)


def read_lie_costs(path: FilePath) -> LieCosts:
    """Read what each lie costs from a CSV file or a workbook.

    The first column lists the true replies and the first row the replies given. Each cell is 0
    (free), 1 (a lie) or empty (forbidden).
    """
    with text_of(path, MAX_TABLE_BYTES) as text:
        replies, truths, cells = _grid(text)
        require_labels("reply", replies)
        require_labels("truth", truths)
        costs = {"0": 0, "1": 1, "": None}
        rows = ({r: costs.get(c, c) for r, c in zip(replies, row, strict=True)} for row in cells)
        return LieCosts.of(dict(zip(truths, rows, strict=True)))


def table_histories(text: str, rules: Rules, secret: str | None) -> dict[str, History]:
    """Read the columns `guess` and `reply`, and any `player`, `game` and `secret`.

    Return each game by its name. An empty reply is not known. An empty player or game is the same
    as in the row above.
    """
    (_, heading), *rows = _records(text)
    names = [name.lower() for name in heading]
    if names.count("guess") != 1 or names.count("reply") != 1:
        raise InputError("a history of a table game needs the columns guess and reply, one of each")
    ignored = tuple(quoted(name) for name in heading if name.lower() not in _HISTORY_COLUMNS)
    assumed = (Assumption(Assumed.IGNORED_COLUMNS, ignored),) if ignored else ()
    hints: dict[str, list[Hint]] = {}
    player, game, players, secrets = "", "", dict[str, str](), dict[str, str]()
    for line, cells in rows:
        row = dict(zip(names, cells, strict=True))
        player, game = row.get("player") or player, row.get("game") or game
        name, hint = f"{player} {game}".strip(), Hint(row["guess"], reply=row["reply"] or None)
        players[name] = player
        with blamed_on(f"line {line}"):
            hints.setdefault(name, []).append(rules.feedback.valid_hint(hint, rules.pegs))
            if row.get("secret") and secrets.setdefault(name, row["secret"]) != row["secret"]:
                raise InputError("this game already has another secret: add a column 'game'")
    start = History(rules, assumptions=assumed)
    return {
        name: replace(
            start,
            hints=tuple(own),
            secret=secret or secrets.get(name),
            player=players.get(name) or None,
        )
        for name, own in (hints or {"": []}).items()
    }


def _grid(text: str) -> tuple[list[str], list[str], list[list[str]]]:
    """Return the labels of the columns, those of the rows, and the cells."""
    heading, *rows = (cells for _, cells in _records(text))
    return heading[1:], [row[0] for row in rows], [row[1:] for row in rows]


def _records(text: str) -> list[tuple[int, list[str]]]:
    """Return each row that is not empty, with its line number, padded to the heading's width."""
    if (found := _FIRST_DELIMITER.match(text)) is None:
        raise InputError("this is not a table: separate its cells with commas, semicolons or tabs")
    typed = [Line(number, line) for number, line in enumerate(re.split(r"\r\n?|\n", text), 1)]
    lines = [
        (line.number, [cell_as_meant(cell).strip() for cell in cells])
        for line, cells in split_cells(typed, found[1])
    ]
    if not (rows := [(line, cells) for line, cells in lines if any(cells)]):
        raise InputError("the table is empty")
    width = max(place for place, cell in enumerate(rows[0][1], 1) if cell)
    for line, cells in rows:
        if extra := list(filter(None, cells[width:])):
            raise InputError(f"line {line}: the cell {quoted(extra[0])} is under no heading")
        cells[width:] = []
        cells += [""] * (width - len(cells))
    return rows
