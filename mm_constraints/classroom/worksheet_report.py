"""The result of `mm worksheet`, as JSON and as text."""

from collections.abc import Iterator, Mapping, Sequence

from mm_constraints.classroom.worksheet import Worksheet
from mm_constraints.game.stored.history_file import history_to_json
from mm_constraints.game.stored.json_form import Json, rules_to_json
from mm_constraints.reasons.json_form import derivation_to_json
from mm_constraints.support.phrases import counted, listed


def worksheet_to_json(sheet: Worksheet) -> Json:
    solutions = map(derivation_to_json, sheet.solutions)
    return {
        "rules": rules_to_json(sheet.rules),
        "lies": sheet.lies,
        "lie_model": sheet.rules.lie_model,
        "seed": sheet.seed,
        "puzzles": [history_to_json(puzzle) | next(solutions, {}) for puzzle in sheet.puzzles],
        "complete": sheet.complete,
    }


def pupils_to_json(sheets: Mapping[str, Worksheet], *, complete: bool) -> Json:
    pupils = [{"name": name, **worksheet_to_json(sheet)} for name, sheet in sheets.items()]
    return {"pupils": pupils, "complete": complete}


def worksheet_lines(sheets: Sequence[Worksheet], file: str, *, key: bool) -> Iterator[str]:
    """Say what the file holds: one sheet, or one for each pupil. Rate a user's own puzzles."""
    sheet = sheets[0]
    puzzles = counted(len(sheet.puzzles), "puzzle")
    if len(sheets) > 1:
        puzzles += f" each for {len(sheets)} pupils"
    if sheet.seed is None:
        parts = [puzzles]
        for number, solution in enumerate(sheet.solutions, 1):
            rating = f"{solution.difficulty}: it takes {counted(len(solution.steps), 'step')}"
            yield f"Puzzle {number} is {rating if solution.complete else 'not rated in time'}."
    else:
        parts = ["blank tables", *([f"{puzzles} (seed {sheet.seed})"] if sheet.puzzles else [])]
    parts += ["a key"] if key and sheet.puzzles else []
    yield f"Wrote {file}: {listed(parts)}."
    yield "Open it in a web browser to print it."
