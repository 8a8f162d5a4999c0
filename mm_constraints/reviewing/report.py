"""What `review` returns: the grades, as text, JSON, a table or a picture."""

from collections.abc import Iterator
from dataclasses import dataclass, fields

from mm_constraints.checking.text.lines import Paragraph, plain
from mm_constraints.checking.verdict import verdict_to_json
from mm_constraints.drawing.figure import Figure
from mm_constraints.drawing.render import PICTURE_FORMATS, format_of, render
from mm_constraints.drawing.svg import svg
from mm_constraints.game.stored.json_form import Json, game_to_summary
from mm_constraints.game.wording import reply_in_words
from mm_constraints.reviewing import words
from mm_constraints.reviewing.grades import Grades, RowReview
from mm_constraints.reviewing.picture import review_picture
from mm_constraints.support.errors import InputError
from mm_constraints.support.files import FilePath, write_atomically
from mm_constraints.support.spreadsheet import csv_text

FORMATS = ("csv", *PICTURE_FORMATS)
TABLE_COLUMNS = ("row", "guess", "reply", *(f.name for f in fields(RowReview)[1:]), "note")
_DECIMALS = 6


@dataclass(frozen=True)
class Review(Grades):
    """How well a game was played. `print` gives the text of `mm review`, and a notebook draws it.

    `Grades` describes the fields, and `RowReview` those of each row.
    """

    @property
    def conclusion(self) -> str:
        """How the game ended, and how much of that was skill and how much was luck."""
        return words.conclusion(self)

    def note(self, row: int) -> str:
        """Return the remarks on a row, such as which earlier rows it ignored. Rows count from 1."""
        return words.row_note(self, row)

    def paragraphs(self) -> list[Paragraph]:
        """Return the text of `mm review`, with its styles."""
        return words.paragraphs(self)

    def __str__(self) -> str:
        return "\n\n".join("\n".join(map(plain, part.lines)) for part in self.paragraphs())

    def to_json(self) -> Json:
        return game_to_summary(self.game) | results_to_json(self)

    def svg(self) -> str:
        """Return the picture."""
        return svg(self._picture())

    def write(self, path: FilePath) -> None:
        """Write a table as CSV, or the picture as SVG, PNG, PDF or TikZ, as the extension says."""
        if (format := format_of(path, FORMATS)) == "csv":
            write_atomically(path, csv_text([TABLE_COLUMNS, *table_rows(self)]))
        else:
            write_atomically(path, render(self._picture(), format))

    def _repr_svg_(self) -> str | None:
        return self.svg() if self.rows else None

    def _picture(self) -> Figure:
        if not self.rows:
            raise InputError(f"there is no review to draw. {self.conclusion}")
        return review_picture(self)


def results_to_json(review: Review) -> Json:
    """Return a review's JSON without the rules. Their word lists are too long to repeat."""
    rows = enumerate(review.rows, 1)
    check = verdict_to_json(review.verdict) if review.verdict else {}
    check.pop("opening", None)  # It only repeats one of the other sentences.
    return {
        "max_guesses": review.max_guesses,
        "rows": [vars(row) | {"note": review.note(number)} for number, row in rows],
        **{key: getattr(review, key) for key in ("won", "best_average", "loss", "luck", "exact")},
        "conclusion": review.conclusion,
        "verdict": review.verdict.kind if review.verdict else None,
        "check": check or None,
        "assumed": review.history.assumed,
    }


def table_rows(review: Review) -> Iterator[list[object]]:
    """Yield the cells under `TABLE_COLUMNS`. A game that is not graded has only a note."""
    if not review.rows:
        note = review.verdict.headline if review.verdict else review.conclusion
        yield [*[None] * (len(TABLE_COLUMNS) - 1), note]
    for number, row in enumerate(review.rows, 1):
        guess, *others = map(_cell, vars(row).values())
        reply = reply_in_words(review.history.hints[number - 1])
        yield [number, guess, reply, *others, review.note(number)]


def _cell(value: object) -> object:
    if isinstance(value, tuple):
        return " ".join(map(str, value))
    return round(value, _DECIMALS) if isinstance(value, float) else value
