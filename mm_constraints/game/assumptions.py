"""What had to be assumed to read a history, as values that other code can test.

`str(assumption)` is the sentence for people. Code tests `assumption.kind`, never that sentence.
"""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from enum import StrEnum

from mm_constraints.support.phrases import listed, plural

_MOST_PLACES_NAMED = 5


class Assumed(StrEnum):
    """The kinds of assumption. Saved histories hold these names."""

    # Rules that nobody stated.
    PEGS = "pegs"
    DEFAULT_PEGS = "default-pegs"
    SYMBOLS = "symbols"
    SYMBOL_NAMES = "symbol-names"  # The number of colors was stated, but not their names.
    FEEDBACK = "feedback"
    REPEATS_IN_BULLS_AND_COWS = "repeats-in-bulls-and-cows"
    HONEST_HITS = "honest-hits"
    ADDED_CONSTRAINTS = "added-constraints"

    # How the rows were read.
    TWO_DIGITS = "two-digits"
    DIGIT_TILES = "digit-tiles"
    SQUARES_COUNTED = "squares-counted"
    NO_MARKS = "no-marks"
    PAIR_ORDER = "pair-order"
    PAIR_ORDER_IN_HEADING = "pair-order-in-heading"
    LABEL_MEANING = "label-meaning"
    OTHER_READING = "other-reading"
    GUESS_BEFORE_SECRET = "guess-before-secret"
    ACCENTS = "accents"
    INITIALS = "initials"
    LEADING_ZERO = "leading-zero"
    LEADING_ZERO_OF_SECRET = "leading-zero-of-secret"
    THOUSANDS = "thousands"
    UNKNOWN_COUNT = "unknown-count"
    WIN_IN_WORDS = "win-in-words"
    ROWS_AFTER_HIT = "rows-after-hit"
    ONE_GAME = "one-game"
    RENUMBERED = "renumbered"

    # What was left out.
    SKIPPED_LINES = "skipped-lines"
    SKIPPED_WORKSHEET = "skipped-worksheet"
    SKIPPED_TOTALS = "skipped-totals"
    IGNORED_COLUMNS = "ignored-columns"
    IGNORED_TEXT = "ignored-text"
    REJECTED_GUESS = "rejected-guess"
    REPEATED_ROW = "repeated-row"
    UNANSWERED_GUESS = "unanswered-guess"
    EARLIER_BOARD = "earlier-board"


_SENTENCES = {
    Assumed.PEGS: "Pegs: {0}, as in the guesses (--pegs).",
    Assumed.DEFAULT_PEGS: "Pegs: {0}, the default (--pegs).",
    Assumed.SYMBOLS: "Symbols: {0} (--symbols).",
    Assumed.SYMBOL_NAMES: "Symbols: {0} (--symbols).",
    Assumed.FEEDBACK: "Feedback: {0}, as the replies show (--feedback).",
    Assumed.REPEATS_IN_BULLS_AND_COWS: (
        "Repeats: allowed, though Bulls and Cows is often played without them (--no-repeats)."
    ),
    Assumed.HONEST_HITS: (
        "Hits: always honest, since files before version 3 have no false hits (--honest-hits)."
    ),
    Assumed.ADDED_CONSTRAINTS: "The constraints added to the model are rules of the game.",
    Assumed.TWO_DIGITS: "Each reply's two digits were read as two counts.",
    Assumed.DIGIT_TILES: "Digits were read as tiles: 2 for green, 1 for yellow and 0 for gray.",
    Assumed.SQUARES_COUNTED: (
        "Green squares were counted as black and yellow ones as white, wherever they stand."
    ),
    Assumed.NO_MARKS: "{Places}: a guess with no marks was read as no pegs.",
    Assumed.PAIR_ORDER: "Each pair was read as black, then white.",
    Assumed.PAIR_ORDER_IN_HEADING: "Each pair was read as {0}, then {1}, as its heading says.",
    Assumed.LABEL_MEANING: "The count of '{0}' was read as {1}.",
    Assumed.OTHER_READING: "{Places} may also be {0}, but {1}.",
    Assumed.GUESS_BEFORE_SECRET: "The guess was read before the secret, as the heading says.",
    Assumed.ACCENTS: "Accents count. A game that ignores accents would explain {places}.",
    Assumed.INITIALS: "Letters were read as the initials of the symbols.",
    Assumed.LEADING_ZERO: "{Places}: a lost leading zero was restored.",
    Assumed.LEADING_ZERO_OF_SECRET: "The secret's lost leading zero was restored.",
    Assumed.THOUSANDS: "{Places}: a comma was read as a separator of thousands.",
    Assumed.UNKNOWN_COUNT: "{Places}: a cell with no number was read as not known.",
    Assumed.WIN_IN_WORDS: "{Places}: a guess that is said to have won was read as the hit.",
    Assumed.ROWS_AFTER_HIT: "{Places} is a hit, yet the rows after it were read as the same game.",
    Assumed.ONE_GAME: "The rows under several names were read as one game.",
    Assumed.RENUMBERED: "Rows count from 1 at the top, not by the file's own numbers.",
    Assumed.SKIPPED_LINES: "Skipped {places}, with no hint: {0}{etc}.",
    Assumed.SKIPPED_WORKSHEET: "Skipped the worksheet {0}, with no hint.",
    Assumed.SKIPPED_TOTALS: "{Places}: a row of totals was skipped.",
    Assumed.IGNORED_COLUMNS: "Ignored what stands under {all}.",
    Assumed.IGNORED_TEXT: "{Places}: what follows the reply was ignored.",
    Assumed.REJECTED_GUESS: "{Places}: a guess that the game did not take was left out.",
    Assumed.REPEATED_ROW: "{Places}: a guess that is repeated with its reply was read once.",
    Assumed.UNANSWERED_GUESS: "{Places}: a last guess with no reply was left out.",
    Assumed.EARLIER_BOARD: "{Places}: an earlier board was left out.",
}

_SETTLED_BY = {
    Assumed.PEGS: ("pegs", "words", "preset"),
    Assumed.DEFAULT_PEGS: ("pegs", "words", "preset"),
    Assumed.SYMBOLS: ("symbols", "colors", "words", "preset"),
    Assumed.SYMBOL_NAMES: ("symbols", "words", "preset"),
    Assumed.FEEDBACK: ("feedback", "preset"),
    Assumed.REPEATS_IN_BULLS_AND_COWS: ("repeats", "preset"),
    Assumed.HONEST_HITS: ("honest_hits",),
}


@dataclass(frozen=True)
class Assumption:
    """One thing that the reader took for granted, or left out.

    Attributes:
        details: What the sentence names, such as the number of pegs or the ignored columns.
        places: The numbers of the lines concerned, if it is not about the whole file.
        unit: What `places` counts: "line", or "row" for the hints of a history or a JSON list.

    >>> print(Assumption(Assumed.LEADING_ZERO, places=(2, 5)))
    Lines 2, 5: a lost leading zero was restored.
    """

    kind: Assumed
    details: tuple[str, ...] = ()
    places: tuple[int, ...] = ()
    unit: str = "line"

    def __post_init__(self) -> None:
        try:
            str(self)
        except IndexError:
            raise ValueError(f"the assumption {self.kind} lacks a detail") from None

    def __str__(self) -> str:
        places = self._places_in_words()
        and_so_on = " and so on" if len(self.places) > 1 else ""
        every_detail = listed(self.details) if self.details else ""
        return _SENTENCES[self.kind].format(
            *self.details,
            all=every_detail,
            etc=and_so_on,
            places=places,
            Places=places.capitalize(),
        )

    def _places_in_words(self) -> str:
        named = ", ".join(map(str, self.places[:_MOST_PLACES_NAMED]))
        unnamed = len(self.places) - _MOST_PLACES_NAMED
        more = f" and {unnamed:,} more" if unnamed > 0 else ""
        return f"{plural(self.unit, len(self.places))} {named}{more}"


def colors_are_assumed(assumptions: Iterable[Assumption]) -> bool:
    """Say whether nobody stated how many colors there are, so that there may be more."""
    return any(one.kind is Assumed.SYMBOLS for one in assumptions)


def repeats_are_doubtful(assumptions: Iterable[Assumption]) -> bool:
    """Say whether the replies were in bulls and cows, and nobody said if digits may repeat."""
    return any(one.kind is Assumed.REPEATS_IN_BULLS_AND_COWS for one in assumptions)


def still_assumed(
    assumptions: Iterable[Assumption], stated: Collection[str]
) -> tuple[Assumption, ...]:
    """Drop the assumptions that are settled once these keywords, such as "colors", are stated."""
    return tuple(
        one
        for one in assumptions
        if not any(name in stated for name in _SETTLED_BY.get(one.kind, ()))
    )
