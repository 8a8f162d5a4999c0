"""Draw a review: the board, with each row's grade, the codes left, and a better guess."""

import math

from mm_constraints.drawing import pieces
from mm_constraints.drawing.figure import (
    BLANK,
    INK,
    MUTED,
    WHITE,
    Box,
    Figure,
    column,
    label,
    paragraph,
)
from mm_constraints.drawing.pieces import (
    EDGE,
    FALSE,
    FALSE_TINT,
    LARGE_PEG,
    LIE,
    PATH,
    PLAIN_TYPE,
    SMALL_PEG,
    SMALL_TYPE,
    TRAY,
    WIN,
    Strip,
)
from mm_constraints.drawing.replies import painter_for
from mm_constraints.reviewing import words
from mm_constraints.reviewing.grades import Grade, Grades

_COLORS = {
    Grade.BEST: WIN,
    Grade.GOOD: PATH,
    Grade.INACCURACY: MUTED,
    Grade.MISTAKE: LIE,
    Grade.BLUNDER: FALSE,
    Grade.ILLEGAL: INK,
}
_BAR_WIDTH, _BAR_HEIGHT = 84, 5
_FIGURE_TYPE = 13


def review_picture(grades: Grades) -> Figure:
    """Draw a game that has at least one graded row."""
    left = f"{words.code_noun(grades)}s left"
    titles = ["", "", "", left, "", *words.figures(grades, 1), "better"]
    heading = Strip([label(title, SMALL_TYPE, MUTED) for title in titles], WHITE)
    strips = [_strip(grades, number) for number in range(1, len(grades.rows) + 1)]
    board = pieces.board([heading, *strips])
    width = max(board.width, pieces.LEAST_PAGE_WIDTH)
    notes = column((paragraph(note, width, PLAIN_TYPE) for note in words.notes(grades)), 3)
    small_print = [
        f"{words.rules_in_words(grades)}.",
        *words.legend(grades),
        *words.time_advice(grades),
    ]
    legend = column((paragraph(text, width, SMALL_TYPE, MUTED) for text in small_print), 2)
    drawing = pieces.Drawing(
        column([board, notes, legend], 12), painter_for(grades.history.rules).legend()
    )
    return pieces.framed(drawing, words.outcome(grades), [words.assessment(grades)])


def _strip(grades: Grades, number: int) -> Strip:
    row, painter = grades.rows[number - 1], painter_for(grades.history.rules)
    better = words.better_guess(row)
    cells = [
        pieces.row_number(number),
        *painter.played(grades.history.hints[number - 1], LARGE_PEG),
        _codes_left(row.codes_after, grades.rows[0].codes_before),
        pieces.tag(row.grade, _COLORS[row.grade]) if row.grade else label("?", _FIGURE_TYPE),
        *(label(text, _FIGURE_TYPE) for text in words.figures(grades, number).values()),
        painter.code(better, SMALL_PEG) if better else BLANK,
    ]
    return Strip(cells, FALSE_TINT if row.threw_win else TRAY)


def _codes_left(left: int, at_first: int) -> Figure:
    """Draw the number of codes left, over a bar that shows it on a logarithmic scale."""
    length = _BAR_WIDTH * math.log(left, at_first) if left > 1 else 0
    bar = [(0, 0, Box(_BAR_WIDTH, _BAR_HEIGHT, _BAR_HEIGHT / 2, EDGE))]
    if length:
        bar.append((0, 0, Box(max(length, _BAR_HEIGHT), _BAR_HEIGHT, _BAR_HEIGHT / 2, INK)))
    return column([label(f"{left:,}", _FIGURE_TYPE), Figure(_BAR_WIDTH, _BAR_HEIGHT, bar)], 2)
