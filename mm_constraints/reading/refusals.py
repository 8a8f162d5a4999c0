"""The error for a text that cannot be read: its place, its cause, and what to try instead."""

import re
import shlex
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from enum import Enum
from typing import Any, NamedTuple

from mm_constraints.support.errors import InputError, TooLargeError
from mm_constraints.support.phrases import listed

Place = int | str
"""The number of a line, or the name of any other place, such as a file or a key."""
_MOST_PROPOSALS_SHOWN = 4
_MOST_ROWS_SHOWN = 4


class Problem(Enum):
    """Why a text was refused. Each value is the template of its message."""

    INVALID = "{}"  # Any other input error, with a message of its own.

    # The file.
    NOT_TEXT = "this is not text, or it is damaged or cut short. Save a workbook as CSV or .xlsx"
    NO_HINTS = "there is no hint to read: no guess with a reply was found"
    NO_SECRETS = "these rows hold guesses but no secret. Add the line 'secret: CODE'"
    SECOND_GAME = "a second game starts here, {}. Only mm check and mm review take many games"
    SECOND_SECRET = "the secret differs from that of {}. For a log of many secrets, use mm audit"
    MISSPELT_HEADER = "{} is not a header. Did you mean '{}: VALUE'?"
    UNKNOWN_HEADER = "{} is not a header. Headers are like 'pegs: 4', 'lies: 1' or 'secret: 1234'"
    GUESS_OR_BUDGET = (
        "this may be a guess or the lie budget. Write a guess without the colon, "
        "or give the budget as --lies"
    )

    # A line that may hold a hint.
    UNKNOWN_NOTATION = "{} may be a hint, but it is in no known notation"
    UNLIKE_OTHERS = "{} does not read like {}, which has {} pegs, then a reply such as {!r} ({})"
    TWO_REPLIES = "{} holds a second reply to the guess of {}. Which of the two did the game give?"
    OUTSIDE_JSON = "{} may be a hint, but it is outside the JSON"
    OUTSIDE_TABLE = "{} may be a hint, but its cells do not hold a guess and a reply"
    OUTSIDE_PATTERN = "{} may be a hint, but it does not match the pattern"
    SHARED_GRID = "a shared grid has tiles but no guesses: write each word before its squares"
    NO_REPLY = "the guess has no reply"

    # Rows that may be read in more than one way.
    UNCLEAR_END = "it is not clear where the guess ends and the reply begins"
    TWO_READINGS = "this may be {}, or {}"
    OTHER_NUMBERS = "it is not clear whether these numbers are replies"
    DIGITS_OR_TILES = "these digits may be tiles (2 for green, 1 for yellow), or something else"
    LONE_NUMBER = (
        "one number may count the pegs in the right place (black-only), "
        "or all the symbols in common (shared)"
    )
    UNKNOWN_MARKS = "it is not clear what these marks mean, since games use them in different ways"
    ONLY_DASHES = "with no + in the file, dashes may be white pegs, empty holes or gray tiles"
    PEGS_OR_GRAY = "these marks may be key pegs (black-white), or they may be gray tiles (tiles)"
    HIT_IN_OTHER_MARKS = "the last row may be the win, so its mark may mean green in this game"
    WIN_WITHOUT_BLACK = "the last row wins with no black peg, so the white count may come first"
    WHITE_NAMED_FIRST = "this names white before black, so it is not clear which count comes first"
    GUESS_NAMED_FIRST = "this names the guess before the secret, so either code may come first"
    VAGUE_LABEL = "the count of '{}' may be the black pegs, the white ones, or both together"

    # Columns.
    UNKNOWN_COLUMNS = "it is not clear which of {!r} and {!r} is black, and which is white"
    MISSING_COLUMN = "no column, key or field is named {}"
    RIVAL_COLUMNS = "either {} or {} may hold the {}: rename one"
    SECOND_BLOCK = "{} starts a second table beside the first: move it below the first"
    CHANGED_HEADING = "this heading differs from the one above it. Keep the columns in one order"
    MISALIGNED = "the rows do not line up with this heading"
    OPEN_QUOTE = "a quotation mark here is not closed before the next row"

    # A guess or a reply that does not fit the rules.
    WRONG_LENGTH = "{} has {}, not {}"
    LOST_ZERO = "{} has {}, not {}. It may have lost a leading zero"
    UNKNOWN_SYMBOL = "{} holds {}, which is not one of the symbols {} (--symbols)"
    ODD_SYMBOL = "{} does not look like a symbol of this game (--symbols)"
    WHITE_COUNT = "the feedback is {}, but there is a white count"
    NOT_TILES = "the feedback is tiles, so the reply needs a mark for each of {} places"
    NOT_SHARED = "the feedback is shared, so the reply is one number, or hit"


class Proposal(NamedTuple):
    """A flag or header with which a refused text can be read.

    Attributes:
        keywords: Keywords for `parse_history`, such as `pattern` or `feedback`. Each is a flag too.
        headers: Lines to add at the top of the text.
        rows: The rows that it gives, in words. For a long text, only the first rows.
    """

    keywords: Mapping[str, Any]
    headers: tuple[str, ...] = ()
    rows: tuple[str, ...] = ()

    def __str__(self) -> str:
        steps = [f"--{name} {_for_shell(str(value))}" for name, value in self.keywords.items()]
        steps += [f"add {listed(map(repr, self.headers))} at the top"] if self.headers else []
        more = "; and so on" if len(self.rows) > _MOST_ROWS_SHOWN else ""
        return f"  {' '.join(steps)}\n      {'; '.join(self.rows[:_MOST_ROWS_SHOWN])}{more}"


class Refusal(InputError):
    """A history or a log cannot be read. `str(refusal)` is the whole message.

    Attributes:
        details: The values that fill the problem's template.
        places: Where the problem is, outermost first: the file, say, and then the line.
        cells: The cells of a table's reply column, if those are what could not be read.
        proposals: Changes that make the text readable. Only the user knows which is right.
        example: A row of this game in the plain format.
    """

    cells: Sequence[str] = ()
    proposals: Sequence[Proposal] = ()
    example = ""

    def __init__(self, problem: Problem | str, *details: object, at: Place = "") -> None:
        if isinstance(problem, str):
            problem, details = Problem.INVALID, (problem,)
        self.problem, self.details, self.places = problem, details, [at] if at else []

    @property
    def cause(self) -> str:
        """The place and the problem, in one line."""
        problem: str = self.problem.value.format(*self.details)
        return f"{', '.join(map(in_words, self.places))}: {problem}" if self.places else problem

    def __str__(self) -> str:
        lines = [self.cause]
        if self.proposals:
            lines += ["It can be read in these ways. Use the one that shows the rows of your game:"]
            lines += map(str, self.proposals[:_MOST_PROPOSALS_SHOWN])
        if self.example:
            lines += [f"In the plain format, a row of this game looks like '{self.example}'."]
        return "\n".join(lines)


class LimitRefusal(Refusal, TooLargeError):
    """A refusal because the input is past a limit."""


def _for_shell(text: str) -> str:
    """Quote a value for the shell. Around an apostrophe, use double quotes if they are safe."""
    is_safe = "'" in text and not re.search(r'["$`!]|\\(?!n)', text)
    return f'"{text}"' if is_safe else shlex.quote(text)


def in_words(place: Place) -> str:
    return f"line {place}" if isinstance(place, int) else place


@contextmanager
def at(place: Place) -> Iterator[None]:
    """Add a place, unless it is empty, to any input error raised in the block."""
    try:
        yield
    except Refusal as refusal:
        refusal.places[:0] = [place] if place else []
        raise
    except InputError as error:
        kind = LimitRefusal if isinstance(error, TooLargeError) else Refusal
        raise kind(str(error), at=place) from None
