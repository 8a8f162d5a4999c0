"""What a check leaves open, as questions that a player answers with one tap.

An answer either `changes` fields of the screen's state, or names a `row` for the player to enter.
"""

from collections.abc import Iterator
from dataclasses import asdict, replace
from string import ascii_lowercase, ascii_uppercase

import mm_constraints as mm
from bridge.games import game_with, rows_to_json
from mm_constraints.checking.findings import DoubtKind, Slip
from mm_constraints.drawing.rule_words import symbol_noun
from mm_constraints.game.assumptions import still_assumed
from mm_constraints.game.feedback.tiles import SHADE_NAMES
from mm_constraints.game.lies import must_lie
from mm_constraints.game.stored.json_form import Json
from mm_constraints.support.phrases import counted

_USUAL_COLORS = (8, 10)
_SLIPS_OFFERED = 5


def question(text: str, *answers: Json) -> Json:
    return {"text": text, "answers": answers}


def answer_that_changes(label: str, **changes: object) -> Json:
    return {"label": label, "changes": changes}


def questions_on(report: mm.Report) -> Iterator[Json]:
    history, rule = report.history, report.unstated_rule
    yield from _about_repeating_guesses(history)
    if rule is not None and rule.kind is DoubtKind.MORE_COLORS:
        yield _about_colors(history, rule.colors)
    if rule is not None and rule.kind is DoubtKind.NO_REPEATS:
        yield _about_repeats(history)
    if report.contested_win is not None:
        yield about_the_win(history)
    if report.slips:
        yield about_slips(report, keeps_later_rows=True)


def about_the_win(history: mm.History) -> Json:
    last = len(history.hints)
    if must_lie(history.rules.lie_model):
        no = {"label": "No, the game went on", "row": last + 1}
    else:
        no = {"label": "No, change its reply", "row": last}
    return question(
        f"Did row {last} win?", answer_that_changes("Yes", secret=history.hints[-1].guess), no
    )


def about_slips(report: mm.Report, *, keeps_later_rows: bool) -> Json:
    rules, hints = report.rules, report.hints

    def fixing(slip: Slip) -> Json:
        hint, at = hints[slip.row - 1], slip.position - 1
        tiles = hint.tiles or ""
        fixed = replace(hint, tiles=tiles[:at] + slip.should_be + tiles[at + 1 :])
        rows = (*hints[: slip.row - 1], fixed, *(hints[slip.row :] if keeps_later_rows else ()))
        tile = f"tile {slip.position} ({hint.guess[at]})"
        label = f"Row {slip.row}: make {tile} {SHADE_NAMES[slip.should_be]}"
        return answer_that_changes(label, hints=rows_to_json(rules, rows))

    return question("Is one of these tiles wrong?", *map(fixing, report.slips[:_SLIPS_OFFERED]))


def _stating(label: str, history: mm.History, rules: mm.Rules, keyword: str) -> Json:
    """Make an answer that sets the rules, so that the rule `keyword` is no longer only assumed."""
    left = [asdict(one) for one in still_assumed(history.assumptions, [keyword])]
    return answer_that_changes(label, game=game_with(rules), assumptions=left)


def _about_colors(history: mm.History, needed: int) -> Json:
    sizes = sorted({history.rules.colors, needed, *(n for n in _USUAL_COLORS if n > needed)})
    answers = (
        _stating(counted(size, "color"), history, _with_colors(history.rules, size), "colors")
        for size in sizes
    )
    return question("How many colors does your game have?", *answers)


def _with_colors(rules: mm.Rules, colors: int) -> mm.Rules:
    """Add colors to the rules, named in the style of those in use."""
    noun, names = symbol_noun(rules), [f"color{number}" for number in range(1, colors + 1)]
    if noun == "digit":
        names[:0] = "1234567890"
    elif noun == "letter":
        names[:0] = ascii_lowercase if rules.symbols[0].islower() else ascii_uppercase
    symbols = tuple(dict.fromkeys([*rules.symbols, *names]))[:colors]
    return replace(rules, symbols=tuple(sorted(symbols)) if noun == "digit" else symbols)


def _about_repeats(history: mm.History) -> Json:
    rules = history.rules
    strict = replace(rules, repeats=False, repeat_guesses=bool(_repeating_rows(history)))
    return question(
        f"May the code repeat a {symbol_noun(rules)}?",
        _stating("Yes", history, rules, "repeats"),
        _stating("No", history, strict, "repeats"),
    )


def _about_repeating_guesses(history: mm.History) -> Iterator[Json]:
    rules, noun = history.rules, symbol_noun(history.rules)
    if not rules.repeat_guesses and (rows := _repeating_rows(history)):
        in_guesses = replace(rules, repeat_guesses=True)
        yield question(
            f"Row {rows[0]} repeats a {noun}, which these rules forbid. May a {noun} repeat?",
            {"label": f"No, change row {rows[0]}", "row": rows[0]},
            _stating("Only in a guess", history, in_guesses, "repeats"),
            _stating("In the code too", history, replace(in_guesses, repeats=True), "repeats"),
        )


def _repeating_rows(history: mm.History) -> list[int]:
    rules, rows = history.rules, enumerate(history.hints, 1)
    return [row for row, hint in rows if len(set(rules.symbols_of(hint.guess))) < rules.pegs]
