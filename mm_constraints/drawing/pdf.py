"""Figures as PDF, with vector shapes and real text in an embedded font. PDFium writes the file.

One pixel of a figure becomes one point. In a PDF y grows upwards, so every y is flipped.
"""

import ctypes
import io
from typing import Any

import pypdfium2
import pypdfium2.raw as pdfium

from mm_constraints.drawing.assets import FONTS
from mm_constraints.drawing.figure import Box, Curve, Disc, Figure, Text
from mm_constraints.support.errors import InputError, quoted

Handle = Any
"""A pointer to one of PDFium's objects."""

_ARC = 1 - 0.5523  # How far from a corner the control points of a quarter circle lie, in radii.
_SHARE_LEFT_OF_ANCHOR = {"start": 0, "middle": 0.5, "end": 1}
_OPAQUE = 255


def pdf(figure: Figure) -> bytes:
    with pypdfium2.PdfDocument.new() as document:
        page = document.new_page(figure.width, figure.height)
        fonts = {weight: _font(document, path.read_bytes()) for weight, path in FONTS.items()}
        try:
            for x, y, shape in figure.shapes():
                if isinstance(shape, Text):
                    font = fonts["bold" if shape.bold else "normal"]
                    drawn = _text(document, font, shape, x, figure.height - y)
                else:
                    drawn = _path(shape, x, figure.height - y)
                pdfium.FPDFPage_InsertObject(page, drawn)
            page.gen_content()
            file = io.BytesIO()
            document.save(file, flags=pdfium.FPDF_SUBSET_NEW_FONTS)
        finally:
            for font in fonts.values():
                pdfium.FPDFFont_Close(font)
    return file.getvalue()


def _font(document: Handle, content: bytes) -> Handle:
    data = (ctypes.c_uint8 * len(content)).from_buffer_copy(content)
    return pdfium.FPDFText_LoadFont(document, data, len(content), pdfium.FPDF_FONT_TRUETYPE, True)


def _text(document: Handle, font: Handle, text: Text, x: float, y: float) -> Handle:
    width = sum(_advance(font, character, text.size) for character in text.text)
    left = x - width * _SHARE_LEFT_OF_ANCHOR[text.anchor]
    drawn = pdfium.FPDFPageObj_CreateTextObj(document, font, text.size)
    characters = ctypes.create_string_buffer(f"{text.text}\0".encode("utf-16-le"))
    pdfium.FPDFText_SetText(drawn, ctypes.cast(characters, pdfium.FPDF_WIDESTRING))
    pdfium.FPDFPageObj_SetFillColor(drawn, *_rgba(text.fill))
    pdfium.FPDFPageObj_Transform(drawn, 1, 0, 0, 1, left, y)
    return drawn


def _advance(font: Handle, character: str, size: float) -> float:
    """Return a character's width. Refuse one that the font lacks, since it would be left blank."""
    if not character.isspace() and not pdfium.FPDFFont_GetGlyphPath(font, ord(character), size):
        raise InputError(f"the font for PDFs has no {quoted(character)}: write an SVG or a PNG")
    width = ctypes.c_float()
    pdfium.FPDFFont_GetGlyphWidth(font, ord(character), size, width)
    return width.value


def _path(shape: Box | Disc | Curve, x: float, y: float) -> Handle:
    match shape:
        case Curve(dx, dy):
            path, fill = pdfium.FPDFPageObj_CreateNewPath(x, y), None
            pdfium.FPDFPath_BezierTo(path, x + dx / 2, y, x + dx / 2, y - dy, x + dx, y - dy)
        case Disc(radius, fill):
            path = _rounded(x - radius, y + radius, x + radius, y - radius, radius)
        case Box(width, height, radius, fill):
            path = _rounded(x, y, x + width, y - height, radius)
    if fill:
        pdfium.FPDFPageObj_SetFillColor(path, *_rgba(fill))
    if shape.stroke:
        pdfium.FPDFPageObj_SetStrokeColor(path, *_rgba(shape.stroke))
        pdfium.FPDFPageObj_SetStrokeWidth(path, shape.weight)
    mode = pdfium.FPDF_FILLMODE_WINDING if fill else pdfium.FPDF_FILLMODE_NONE
    pdfium.FPDFPath_SetDrawMode(path, mode, shape.stroke is not None)
    return path


def _rounded(left: float, top: float, right: float, bottom: float, radius: float) -> Handle:
    """Trace a rectangle with round corners, clockwise.

    At each corner, (dx, dy) points back along the side that was just drawn.
    """
    corners = [(right, top, -1, 0), (right, bottom, 0, 1), (left, bottom, 1, 0), (left, top, 0, -1)]
    near = radius * _ARC
    path = pdfium.FPDFPageObj_CreateNewPath(left + radius, top)
    for x, y, dx, dy in corners:
        pdfium.FPDFPath_LineTo(path, x + dx * radius, y + dy * radius)
        controls = x + dx * near, y + dy * near, x - dy * near, y + dx * near
        pdfium.FPDFPath_BezierTo(path, *controls, x - dy * radius, y + dx * radius)
    pdfium.FPDFPath_Close(path)
    return path


def _rgba(color: str) -> tuple[int, ...]:
    return *bytes.fromhex(color[1:]), _OPAQUE
