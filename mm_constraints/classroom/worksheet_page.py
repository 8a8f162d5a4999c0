"""Fill in worksheet.html. The page needs no network, and prints on A4 or Letter paper."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from mm_constraints.classroom.briefing import example
from mm_constraints.classroom.wording import usual_attempts, wording
from mm_constraints.drawing.figure import Figure, flow, titled
from mm_constraints.drawing.replies import painter_for
from mm_constraints.drawing.rule_words import describe_code, lie_rule, small_lie, symbol_noun
from mm_constraints.drawing.templates import fill_template
from mm_constraints.game.game import Game
from mm_constraints.game.hint import hint_of
from mm_constraints.game.history import History
from mm_constraints.game.lies import lies_freely, must_lie
from mm_constraints.game.rules import Code, Rules
from mm_constraints.game.wording import correction
from mm_constraints.reasons.derivation import Derivation

_PEG, _GAP = 23, 3
_WIDEST_IN_HALF_A_PAGE = 165
_WIDEST_IN_A_PAGE = 480
_ROW = re.compile(r"\b[Rr]ow(?=s? \d|'s)")


class PuzzleSet(NamedTuple):
    """The puzzles of one sheet, which may be for one `pupil`. A user's own puzzles have no seed."""

    puzzles: Sequence[History]
    solutions: Sequence[Derivation]
    seed: int | None
    pupil: str | None = None

    @property
    def corrections(self) -> list[list[str]]:
        return [list(_corrections(puzzle)) for puzzle in self.puzzles]


def worksheet_page(
    game: Game, sets: Sequence[PuzzleSet], words: Sequence[Code], *, key: bool
) -> str:
    rules = game.rules
    secret, guess = example(rules)
    return fill_template(
        Path(__file__).with_name("worksheet.html"),
        rules=rules,
        lies=game.lies,
        sets=[one for one in sets if one.puzzles],
        has_fewer_lies=any(len(false) < game.lies for one in sets for false in one.corrections),
        is_generated=sets[0].seed is not None,
        key=key,
        words=words,
        attempts=usual_attempts(rules),
        noun=symbol_noun(rules),
        code_rule=describe_code(rules),
        must_lie=must_lie(rules.lie_model),
        lies_freely=lies_freely(rules.lie_model),
        small_lie=small_lie(rules),
        constant_lies=lie_rule(game, "But the maker"),
        example_secret=secret,
        example=hint_of(guess, rules.score(secret, guess)),
        columns=wording(rules).columns,
        is_narrow=rules.pegs * (_place_width(rules) + _GAP) <= _WIDEST_IN_HALF_A_PAGE,
        pegs=partial(_pegs, rules),
        tiles=lambda hint: painter_for(rules).reply(hint, _PEG + _GAP),
        reply_on_paper=wording(rules).reply_on_paper,
        in_clues=_in_clues,
    )


def _corrections(puzzle: History) -> Iterator[str]:
    rules, secret = puzzle.rules, puzzle.secret
    assert secret is not None, "a puzzle holds its answer"
    for row in puzzle.false_rows(secret):
        hint = puzzle.hints[row - 1]
        truth = rules.score(secret, hint.guess)
        if wording(rules).columns:
            due = wording(rules).reply_on_paper(hint_of(hint.guess, truth))
            yield f"Clue {row} should say {due}"
        else:
            yield f"Clue {row}: {correction(rules, hint, truth)}"


def _in_clues(text: str) -> str:
    """On a sheet, a row is called a clue."""
    return _ROW.sub(lambda found: "Clue" if found[0] == "Row" else "clue", text)


def _pegs(rules: Rules, code: Code) -> Figure:
    """Draw a code with its places lined up, on several lines if it is wider than the page."""
    place, painter = _place_width(rules), painter_for(rules)
    pegs = (painter.code(symbol, _PEG) for symbol in rules.symbols_of(code))
    places = (Figure(place, _PEG, [((place - peg.width) / 2, 0, peg)]) for peg in pegs)
    lines = flow(places, _WIDEST_IN_A_PAGE, _GAP)
    return titled(Figure(lines.width, lines.height, list(lines.shapes())), code)


def _place_width(rules: Rules) -> float:
    return max(painter_for(rules).code(symbol, _PEG).width for symbol in rules.symbols)
