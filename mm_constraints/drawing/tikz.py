"""Figures as TikZ, in a file that a paper can `\\input` and that also compiles alone."""

from collections.abc import Iterator
from string import Template

from mm_constraints.drawing.figure import Box, Curve, Disc, Figure, Shape, Text, colors_of
from mm_constraints.support.errors import TooLargeError
from mm_constraints.support.tex import tex_text

_POINTS_PER_PIXEL = 0.75
_FONT_POINTS = 10  # Every TeX font has this size. Others are scaled from it.
_LONGEST_SIDE = 16_000 / _POINTS_PER_PIXEL  # TeX has no length past 16,384 points.
_MOST_SHAPES = 6_000  # pdfTeX, as it is shipped, runs out of memory near 10,000.
_ANCHORS = {"start": "base west", "middle": "base", "end": "base east"}

_DOCUMENT = r"""% Compile this file alone, or \input it after \usepackage{tikz}.
\ifdefined\tikzpicture\def\mmFinish{}\else
\documentclass{article}
\usepackage{tikz}
\usepackage[paperwidth=$width,paperheight=$height,margin=0pt]{geometry}
\pagestyle{empty}\topskip=0pt\def\mmFinish{\end{document}}
\begin{document}\noindent\fi
"""


def tikz(figure: Figure) -> str:
    shapes = list(figure.shapes())
    if max(figure.width, figure.height) > _LONGEST_SIDE or len(shapes) > _MOST_SHAPES:
        raise TooLargeError("the picture is too large for TeX: write a PDF, or draw a smaller part")
    width, height = (
        f"{side * _POINTS_PER_PIXEL + 1:.0f}pt" for side in (figure.width, figure.height)
    )
    preamble = Template(_DOCUMENT).substitute(width=width, height=height)
    return preamble + "\n".join(_lines(figure)) + "\n"


def _lines(figure: Figure) -> Iterator[str]:
    font = rf"\normalfont\fontsize{{{_FONT_POINTS}}}{{12}}\sffamily"
    yield (
        rf"\begin{{tikzpicture}}[x={_POINTS_PER_PIXEL}pt,y=-{_POINTS_PER_PIXEL}pt,"
        rf"every node/.style={{inner sep=0,outer sep=0}},font={font}]"
    )
    colors = {color for *_, shape in figure.shapes() for color in colors_of(shape).values()}
    for color in sorted(colors):
        yield rf"\definecolor{{{_name(color)}}}{{HTML}}{{{color[1:].upper()}}}"
    yield rf"\useasboundingbox (0,0) rectangle {_point(figure.width, figure.height)};"
    yield from (_command(shape, x, y) for x, y, shape in figure.shapes())
    yield r"\end{tikzpicture}\mmFinish"


def _command(shape: Shape, x: float, y: float) -> str:
    if isinstance(shape, Text):
        scale = shape.size * _POINTS_PER_PIXEL / _FONT_POINTS
        style = f"anchor={_ANCHORS[shape.anchor]},text={_name(shape.fill)},scale={scale:.3f}"
        text = rf"\textbf{{{tex_text(shape.text)}}}" if shape.bold else tex_text(shape.text)
        return rf"\node[{style}] at {_point(x, y)} {{{text}}};"
    options = []
    if shape.stroke:
        options += [f"draw={_name(shape.stroke)}", f"line width={_length(shape.weight)}"]
    if not isinstance(shape, Curve) and shape.fill:
        options.append(f"fill={_name(shape.fill)}")
    match shape:
        case Curve(dx, dy):
            controls = f"{_point(x + dx / 2, y)} and {_point(x + dx / 2, y + dy)}"
            path = f".. controls {controls} .. {_point(x + dx, y + dy)}"
        case Disc(radius):
            path = f"circle[radius={_length(radius)}]"
        case Box(width, height, radius):
            options.append(f"rounded corners={_length(radius)}")
            path = f"rectangle {_point(x + width, y + height)}"
    return rf"\path[{','.join(options)}] {_point(x, y)} {path};"


def _name(color: str) -> str:
    return f"mm{color[1:]}"


def _point(x: float, y: float) -> str:
    return f"({x:.1f},{y:.1f})"


def _length(pixels: float) -> str:
    return f"{pixels * _POINTS_PER_PIXEL:.2f}pt"
