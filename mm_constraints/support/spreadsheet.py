"""CSV in which a spreadsheet takes no text for a formula."""

import csv
import io
import re
from collections.abc import Iterable

_FORMULA = re.compile(r"'*[=+@-]")
"""Text that already starts with apostrophes gets one more, so a reader can always take one off."""


def csv_text(rows: Iterable[Iterable[object]], delimiter: str = ",") -> str:
    """Return rows as CSV. Text that a spreadsheet would run as a formula gets a ' in front.

    >>> csv_text([["=1+1", "a,b", -2, None]])
    '\\'=1+1,"a,b",-2,\\n'
    """
    text = io.StringIO()
    writer = csv.writer(text, delimiter=delimiter, lineterminator="\n")
    for row in rows:
        writer.writerow(f"'{c}" if isinstance(c, str) and _FORMULA.match(c) else c for c in row)
    return text.getvalue()


def cell_as_meant(cell: str) -> str:
    """Take off the apostrophe that `csv_text`, or a spreadsheet, puts before a formula's sign."""
    return cell.removeprefix("'") if _FORMULA.match(cell) else cell
