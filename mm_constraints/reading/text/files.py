"""Getting the text of a file, in any supported encoding, or of a workbook."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from mm_constraints.reading.refusals import Problem, Refusal, at
from mm_constraints.reading.text.lines import MAX_BYTES, MAX_LINES, TERMINAL_CODES
from mm_constraints.support.errors import InputError
from mm_constraints.support.files import FilePath, display_name, read_bytes

_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "cp1252"),
    *("utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"),
)
_ZIP_MAGIC = b"PK\x03\x04"


def texts_of(path: FilePath, most_bytes: int = MAX_BYTES) -> dict[str, str]:
    """Return the text of a file or of standard input, or that of each worksheet by its name."""
    data = read_bytes(path, most_bytes)
    with at(display_name(path)):
        if data.startswith(_ZIP_MAGIC):
            from mm_constraints.reading.text.workbook import worksheets

            return worksheets(data, MAX_LINES)
        return {"": _decode(re.sub(TERMINAL_CODES.encode(), b"", data))}


@contextmanager
def text_of(path: FilePath, most_bytes: int = MAX_BYTES) -> Iterator[str]:
    """Yield the one text of a file, and name the file in any input error."""
    text, *more = texts_of(path, most_bytes).values()
    with at(display_name(path)):
        if more:
            raise InputError("this workbook has several worksheets: keep one")
        yield text


def folder_of(path: FilePath) -> Path | None:
    """Return a file's folder, after following links. Standard input and pipes have none."""
    is_file = os.fspath(path) != "-" and os.path.isfile(path)
    return Path(path).resolve().parent if is_file else None


def _decode(data: bytes) -> str:
    import chardet  # Text that is pasted, as on the site, needs no decoder.

    found = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=MAX_BYTES)
    try:
        return data.decode(found["encoding"] or "")
    except (LookupError, UnicodeDecodeError):  # Binary data has no encoding.
        raise Refusal(Problem.NOT_TEXT) from None
