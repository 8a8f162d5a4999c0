"""Excel workbooks, as one table of tab-separated text for each worksheet."""

import csv
import io
import warnings
import zipfile
from itertools import islice
from typing import Any

from mm_constraints.support.errors import InputError, TooLargeError, missing_extra

_MAX_UNPACKED_MIB = 64
_MAX_COLUMNS = 200


def worksheets(data: bytes, max_rows: int) -> dict[str, str]:
    """Return the text of each visible worksheet that holds any, by its name."""
    try:
        import openpyxl
    except ImportError:
        raise missing_extra("reading a workbook", "excel") from None
    try:
        size = sum(file.file_size for file in zipfile.ZipFile(io.BytesIO(data)).filelist)
        if size > _MAX_UNPACKED_MIB * 2**20:
            raise TooLargeError(f"unpacks to more than the limit of {_MAX_UNPACKED_MIB} MiB")
        with warnings.catch_warnings(action="ignore"):  # They are about styles.
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            texts = {s.title: _text(s, max_rows) for s in book if s.sheet_state == "visible"}
    except TooLargeError:
        raise
    except Exception:  # A damaged file raises whatever the zip or XML parser does.
        raise InputError("this is an archive, or a damaged workbook: save it as CSV") from None
    return {name: text for name, text in texts.items() if text.strip()} or {"": ""}


def _text(raw: Any, max_rows: int) -> str:
    raw.reset_dimensions()  # Some programs state them wrongly.
    text = io.StringIO()
    rows = islice(raw.iter_rows(), max_rows + 1)
    writer = csv.writer(text, delimiter="\t", lineterminator="\n")
    for cells in (list(map(_shown, row[:_MAX_COLUMNS])) for row in rows):
        writer.writerow(cells if any(cells) else [])
    return text.getvalue()


def _shown(cell: Any) -> str:
    """Return a cell's text, with the leading zeros that a format such as 0000 displays."""
    if type(cell.value) is int and set(cell.number_format) == {"0"}:
        return str(cell.value).zfill(len(cell.number_format))
    return "" if cell.value is None else " ".join(str(cell.value).split())
