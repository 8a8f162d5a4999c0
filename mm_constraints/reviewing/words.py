"""The text of a review: a table, notes on the rows, and a conclusion."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from mm_constraints.checking.text.board import board_lines
from mm_constraints.checking.text.lines import Line, Paragraph, Span
from mm_constraints.checking.verdict import HistoryVerdict
from mm_constraints.game.game import Goal
from mm_constraints.game.hard import hard_mode_breach
from mm_constraints.game.lexicons import Tier, words_of
from mm_constraints.reviewing.grades import Grade, Grades, RowReview
from mm_constraints.reviewing.positions import grades_worst_case
from mm_constraints.support.phrases import (
    assumptions,
    counted,
    in_columns,
    printable,
    rows_in_words,
)

_STYLES = {
    Grade.BEST: "bold green",
    Grade.GOOD: "green",
    Grade.INACCURACY: "yellow",
    Grade.MISTAKE: "bold yellow",
    Grade.BLUNDER: "bold red",
    Grade.ILLEGAL: "red",
}
_UNKNOWN = "?"
_TOO_SMALL_TO_SHOW = 0.005


def paragraphs(grades: Grades) -> list[Paragraph]:
    """Return the text of `mm review` for one game."""

    def prose(*sentences: str, style: str = "") -> Paragraph:
        return Paragraph([[Span(printable(sentence), style)] for sentence in sentences])

    assumed = prose(*assumptions(grades.history.assumed))
    if grades.verdict is not None:
        parts = [prose(*grades.verdict.sentences), assumed, prose(conclusion(grades))]
    else:
        parts = [
            prose(f"Review ({rules_in_words(grades)})"),
            Paragraph(_board(grades), is_prose=False),
            prose(*legend(grades), style="dim"),
            assumed,
            prose(*notes(grades)),
            prose(conclusion(grades), style="bold"),
            prose(*time_advice(grades)),
        ]
    return [part for part in parts if part.lines]


def rules_in_words(grades: Grades) -> str:
    history = grades.history
    lies = [f"up to {counted(history.lies, 'lie')}"] if history.lies else []
    return ", ".join([str(history.rules), *lies])


def code_noun(grades: Grades) -> str:
    """Name the secrets that the review counts. Of the bundled words, say which list they are."""
    rules, lexicon = grades.game.rules, grades.history.rules.lexicon
    if lexicon is not None:
        # The game's own secret is added to the likely words if it is not one of them.
        is_likely = rules.secret_count <= len(words_of(lexicon, Tier.LIKELY)) + 1
        return "likely word" if is_likely else "known word"
    return "code" if rules.words is None or rules.reply_table else "word"


def figure(value: float | None, is_estimate: bool, form: str = ".2f") -> str:
    """
    >>> figure(0.126, True), figure(-0.001, False, "+.2f"), figure(None, False)
    ('~0.13', '0.00', '?')
    >>> figure(-0.33, True)
    '~ -0.33'
    """
    if value is None:
        return _UNKNOWN
    text = format(value, form) if abs(value) >= _TOO_SMALL_TO_SHOW else format(0, form.lstrip("+"))
    mark = "~ " if text[0] in "+-" else "~"
    return mark + text if is_estimate else text


def figures(grades: Grades, number: int) -> dict[str, str]:
    """Return a row's figures as text, by their column headings.

    A worst case is shown as a row number: 3 more guesses from row 2 on end in row 4.
    """
    row = grades.rows[number - 1]

    def last_row(name: str, guesses: int | None) -> str:
        return figure(guesses and number - 1 + guesses, name in row.estimated, "d")

    if grades_worst_case(grades.game):
        best = last_row("best_worst", row.best_worst)
        return {"at worst": last_row("worst", row.worst), "if best": best}
    return {
        "loss": figure(row.loss, "loss" in row.estimated),
        "luck": figure(row.luck, "luck" in row.estimated, "+.2f"),
        "at worst": last_row("worst", row.worst),
    }


def has_every_figure(grades: Grades) -> bool:
    """Say whether each figure that is shown is known, if only as an estimate."""
    numbers = range(1, len(grades.rows) + 1)
    return all(_UNKNOWN not in figures(grades, number).values() for number in numbers)


def better_guess(row: RowReview) -> str | None:
    """Return the guess to have played, if this one is known to be worse."""
    better = row.safe_guess if row.threw_win else row.best_guess
    return None if row.grade in (None, Grade.BEST) or better == row.guess else better


def legend(grades: Grades) -> Iterator[str]:
    """Explain the columns, and the marks ~ and ? if they occur."""
    if not grades.rows:
        return
    if not grades_worst_case(grades.game):
        yield "loss: how many extra guesses this guess costs on average, compared with the best."
        yield "luck: how many guesses the reply saved, compared with an average reply."
    yield "at worst: the row by which best play must win, after this guess but before its reply."
    if grades_worst_case(grades.game):
        yield "if best: the same, had the best guess been played in this row."
    cells = (cell for n in range(len(grades.rows)) for cell in figures(grades, n + 1).values())
    if any(cell.startswith("~") for cell in cells):
        yield "~: an estimate, since the search did not end in time."
    if not has_every_figure(grades):
        yield "?: not known, since the search was too large for the time or the memory."
    elif any(row.grade is None for row in grades.rows):
        yield "?: no grade, since the estimates cannot settle it."
    if grades.history.rules.lexicon is not None:
        words = counted(grades.game.rules.secret_count, code_noun(grades))
        yield f"left: how many of {words} still fit. Each is given the same chance."


def time_advice(grades: Grades) -> list[str]:
    """Say how to get the grades that are missing, if any is."""
    rows = [number for number, row in enumerate(grades.rows, 1) if row.grade is None]
    return [f"A longer --time-limit may grade {rows_in_words(rows)}."] if rows else []


def row_note(grades: Grades, number: int) -> str:
    """Return the remarks on a row, such as that it broke hard mode. They may be empty."""
    row, sentences = grades.rows[number - 1], []
    if row.ignored_rows:
        rows = rows_in_words(row.ignored_rows)
        why = f"it does not fit {rows}"
        if grades.game.lies and len(row.ignored_rows) > grades.game.lies:
            why = f"{rows} would {'both' if len(row.ignored_rows) == 2 else 'all'} be lies"
        sentences.append(f"{row.guess} could not have won: {why}.")
    elif not row.fits and grades.game.goal is Goal.GUESS:
        sentences.append(f"{row.guess} is not among the possible secrets.")
    if not grades.game.rules.is_guess(row.guess):
        sentences.append("It is not a listed guess, but is graded like one.")
    if breach := hard_mode_breach(grades.game.rules, grades.history.hints[: number - 1], row.guess):
        sentences.append(f"Hard mode does not allow it: after row {breach.row}, {breach.demand}.")
    if row.threw_win:
        limit = counted(grades.max_guesses, "guess")
        sentences.append(
            f"{'It' if sentences else row.guess} threw away a sure win within {limit}, "
            f"which {row.safe_guess} would have kept."
        )
    return " ".join(sentences)


def notes(grades: Grades) -> Iterator[str]:
    for number in range(1, len(grades.rows) + 1):
        if note := row_note(grades, number):
            yield f"Row {number}: {note}"


def outcome(grades: Grades) -> str:
    guesses = counted(len(grades.rows), "guess")
    if grades.won and len(grades.rows) > grades.max_guesses:
        return f"Found in {guesses}, past the limit of {grades.max_guesses}"
    if grades.won:
        return f"Won in {guesses}"
    left = counted(grades.rows[-1].codes_after, code_noun(grades))
    return f"Not won after {guesses}, with {left} left"


def why_not_graded(verdicts: Iterable[HistoryVerdict]) -> str:
    """Give the reason for some games. Blame the replies only if that is proven of them all."""
    if all(verdict.within_budget is False for verdict in verdicts):
        return "the replies break the rules"
    return "no secret was found that fits the replies"


def conclusion(grades: Grades) -> str:
    if grades.verdict is not None:
        return f"The game is not graded, since {why_not_graded([grades.verdict])}."
    if not grades.rows:
        return "There is no guess to review."
    return f"{outcome(grades)}. {assessment(grades)}"


def assessment(grades: Grades) -> str:
    """Compare the whole game with best play."""
    return _worst_cases(grades) if grades_worst_case(grades.game) else _skill_and_luck(grades)


def _skill_and_luck(grades: Grades) -> str:
    loss, luck, average = grades.loss, grades.luck, grades.best_average
    if loss is None or luck is None or average is None:
        return "Some guesses could not be graded."

    def amount(value: float, is_estimate: bool) -> str:
        return f"{'about ' if is_estimate else ''}{abs(value):.2f}"

    if all(row.grade is Grade.BEST for row in grades.rows):
        skill = "Every guess was the best"
    elif abs(loss) < _TOO_SMALL_TO_SHOW:
        skill = "The guesses lost next to nothing on average"
    else:
        losses = [row.loss or 0 for row in grades.rows]
        worst_row = losses.index(max(losses)) + 1
        cause = "Weaker guesses added" if loss > 0 else "Guesses outside the rules saved"
        skill = f"{cause} {amount(loss, grades.is_estimate('loss'))}"
        if loss > 0 and max(losses) > loss * 2 / 3 and len(losses) > 1:
            skill += f" ({'all' if max(losses) >= loss else 'mostly'} in row {worst_row})"
    size = amount(luck, grades.is_estimate("luck"))
    chance = f"good luck saved {size}" if luck > 0 else f"bad luck added {size}"
    if abs(luck) < _TOO_SMALL_TO_SHOW:
        chance = "luck made no difference"
    best = amount(average, "best_total" in grades.rows[0].estimated)
    return f"Best play averages {best} guesses. {skill}, and {chance}."


def _worst_cases(grades: Grades) -> str:
    most, rows = grades.rows[0].best_worst, list(enumerate(grades.rows, 1))
    sentences = [f"Best play needs at most {counted(most, 'guess')}."] if most else []
    if costly := [number for number, row in rows if row.grade in (Grade.MISTAKE, Grade.BLUNDER)]:
        sentences.append(f"{rows_in_words(costly).capitalize()} made the worst case longer.")
    if open_rows := [number for number, row in rows if row.grade is None]:
        sentences.append(f"{rows_in_words(open_rows).capitalize()} could not be graded in time.")
    if not costly and not open_rows:
        sentences.append("No guess made the worst case longer.")
    return " ".join(sentences)


def _board(grades: Grades) -> list[Line]:
    rows = grades.rows
    if not rows:
        return []
    cells = [figures(grades, number) for number in range(1, len(rows) + 1)]
    table = [list(cells[0]), *(list(row.values()) for row in cells)]
    heading, *lines = in_columns(table, ">" * len(cells[0]))
    width = max(len("grade"), *(len(row.grade or "") for row in rows))
    beside = {0: [Span(f"{heading}  {'grade':<{width}}  better", "dim")]}
    for number, (row, line) in enumerate(zip(rows, lines, strict=True), 1):
        grade = Span(f"{row.grade or _UNKNOWN:<{width}}", _STYLES[row.grade] if row.grade else "")
        beside[number] = [Span(f"{line}  "), grade, Span(f"  {better_guess(row) or ''}")]
    played = replace(grades.history, hints=grades.history.hints[: len(rows)])
    return board_lines(played, [f"{row.codes_after:,}" for row in rows], beside, left_title="left")
