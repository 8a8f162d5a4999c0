"""Numbers and rows as a player would say them, in the terminal and in pictures."""

from collections.abc import Iterable, Iterator, Sequence


def counted(number: int, noun: str) -> str:
    """
    >>> counted(1, "lie"), counted(1296, "code"), counted(2, "more guess")
    ('1 lie', '1,296 codes', '2 more guesses')
    """
    return f"{number:,} {plural(noun, number)}"


def plural(noun: str, number: int) -> str:
    """Return a noun in the singular or plural, to go with a number."""
    if number == 1:
        return noun
    return f"{noun}es" if noun.endswith("s") else f"{noun}s"


def times(number: int) -> str:
    return {1: "once", 2: "twice"}.get(number, f"{number} times")


def listed(items: Iterable[object], link: str = "and") -> str:
    *others, last = map(str, items)
    return f"{', '.join(others)} {link} {last}" if others else last


def so_many_fit(count: int, noun: str) -> str:
    return f"{counted(count, noun)} {'fits' if count == 1 else 'fit'}"


def rows_in_words(rows: Sequence[int], noun: str = "row") -> str:
    """Name some rows, given in order. A run of more than four is shortened.

    >>> rows_in_words([2]), rows_in_words([1, 2, 3, 4, 5, 8, 9])
    ('row 2', 'rows 1 to 5, 8 and 9')
    """
    runs: list[list[int]] = []
    for row in rows:
        if runs and runs[-1][-1] == row - 1:
            runs[-1].append(row)
        else:
            runs.append([row])
    parts = ([f"{run[0]} to {run[-1]}"] if len(run) > 4 else map(str, run) for run in runs)
    return f"{plural(noun, len(rows))} {listed(name for part in parts for name in part)}"


def said_of(rows: Sequence[int], state: str, noun: str = "row") -> str:
    """
    >>> said_of([2], "false"), said_of([1, 4], "green", "tile")
    ('row 2 is false', 'tiles 1 and 4 are green')
    """
    return f"{rows_in_words(rows, noun)} {'is' if len(rows) == 1 else 'are'} {state}"


def conflict_in_words(rows: Sequence[int], claim: str = "true") -> str:
    """
    >>> conflict_in_words([2, 4])
    'Rows 2 and 4 cannot both be true.'
    """
    every = {1: "", 2: "both "}.get(len(rows), "all ")
    return f"{rows_in_words(rows).capitalize()} cannot {every}be {claim}."


def in_columns(rows: Sequence[Sequence[object]], alignments: str) -> Iterator[str]:
    """Yield the rows as lines of text, with each column aligned left ("<") or right (">").

    >>> list(in_columns([("Ann", 7), ("Bo", 12)], "<>"))
    ['Ann   7', 'Bo   12']
    """
    widths = [max(len(str(cell)) for cell in column) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = zip(row, alignments, widths, strict=True)
        yield "  ".join(f"{cell!s:{side}{width}}" for cell, side, width in cells).rstrip()


def printable(text: str) -> str:
    """Escape the control codes in text that may have come from a file."""
    return "".join(c if c.isprintable() or c == "\n" else ascii(c)[1:-1] for c in text)


def assumptions(assumed: Sequence[str]) -> list[str]:
    """Return the lines that report what had to be assumed, if anything was."""
    return ["Assumed:", *(f"  {printable(line)}" for line in assumed)] if assumed else []
