"""Choosing a picture's file format."""

from pathlib import PurePath

from mm_constraints.drawing.figure import Figure
from mm_constraints.drawing.png import png
from mm_constraints.drawing.svg import svg
from mm_constraints.drawing.tikz import tikz
from mm_constraints.support.errors import InputError
from mm_constraints.support.files import FilePath

PICTURE_FORMATS = ("svg", "png", "pdf", "tex", "tikz")


def format_of(path: FilePath, formats: tuple[str, ...]) -> str:
    """Return the format that a file's extension names. A final `.gz` is ignored."""
    extension = PurePath(PurePath(path).name.lower().removesuffix(".gz")).suffix[1:]
    if extension not in formats:
        raise InputError(f"{path}: the name must end in one of .{', .'.join(formats)}")
    return extension


def render(figure: Figure, format: str) -> str | bytes:
    """Return the content of a file in one of the `PICTURE_FORMATS`."""
    if format == "pdf":  # PDFium takes time to load, and the site does not have it.
        from mm_constraints.drawing.pdf import pdf

        return pdf(figure)
    if format == "png":
        return png(figure)
    return svg(figure) if format == "svg" else tikz(figure)
