"""A worksheet for each pupil, so that no answer can be copied from a neighbor."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence

from mm_constraints.classroom.chance import choose_seed
from mm_constraints.classroom.worksheet import Worksheet
from mm_constraints.support.deadline import Deadline
from mm_constraints.support.errors import InputError, quoted, require_count
from mm_constraints.support.progress import Progress

MAX_PUPILS = 200
_LONGEST_NAME = 40


def pupils_named(text: str) -> list[str]:
    """Read names separated by commas or line breaks, or a number of pupils.

    >>> pupils_named("Ada, Bo Li"), pupils_named("2")
    (['Ada', 'Bo Li'], ['Pupil 1', 'Pupil 2'])
    """
    if re.fullmatch(r"[0-9]{1,9}", text.strip()):
        count = require_count("the number of pupils", int(text), 1, MAX_PUPILS)
        return [f"Pupil {number}" for number in range(1, count + 1)]
    names = [name.strip() for name in re.split(r"[,\n]", text) if name.strip()]
    require_count("the number of pupils", len(names), 1, MAX_PUPILS)
    for name, copies in Counter(names).items():
        if copies > 1:
            raise InputError(f"two pupils are called {quoted(name)}: add an initial to one")
        if len(name) > _LONGEST_NAME:
            raise InputError(f"{quoted(name)} is too long for a name: put commas between names")
    return names


def one_for_each(
    pupils: Sequence[str],
    make: Callable[..., Worksheet],
    seed: int | None,
    time_limit: float | None,
    progress: Progress,
) -> dict[str, Worksheet]:
    """Call `make(seed=..., time_limit=...)` for each pupil, and stop if time runs out.

    Each pupil's seed is one more than the last. It is printed on the sheet as its set number, so
    any one sheet can be made again.
    """
    first, deadline, sheets = choose_seed(seed), Deadline(time_limit), dict[str, Worksheet]()
    for number, pupil in enumerate(pupils):
        progress(f"Making the puzzles for pupil {number + 1} of {len(pupils)}")
        sheet = make(seed=first + number, time_limit=time_limit and deadline.remaining)
        if not sheet.complete:
            break
        sheets[pupil] = sheet
    return sheets


def pupils_page(sheets: Mapping[str, Worksheet], *, key: bool) -> str:
    """Return one page to print: the rules once, each pupil's puzzles, and then all the answers."""
    from mm_constraints.classroom.worksheet_page import PuzzleSet, worksheet_page

    first = next(iter(sheets.values()))
    sets = [PuzzleSet(one.puzzles, one.solutions, one.seed, name) for name, one in sheets.items()]
    return worksheet_page(first.game, sets, first.printed_words, key=key)
