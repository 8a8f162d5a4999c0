"""Styled text as plain data. Only a terminal then needs Rich, which is slow to import."""

from typing import NamedTuple


class Span(NamedTuple):
    """Some text, with its style as Rich names it."""

    text: str
    style: str = ""


Line = list[Span]


class Paragraph(NamedTuple):
    """A block of lines. A terminal may wrap them if they are prose, but must not wrap a board."""

    lines: list[Line]
    is_prose: bool = True


def plain(line: Line) -> str:
    return "".join(span.text for span in line)
