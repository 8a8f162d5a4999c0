"""Asking about the same rows under other rules."""

import itertools
import string
from collections.abc import Iterator
from dataclasses import replace

from mm_constraints.game.rules import Code, Rules
from mm_constraints.game.symbols import MAX_SYMBOLS
from mm_constraints.hint_model.choose import build_model
from mm_constraints.hint_model.model import Engine, HintModel
from mm_constraints.hint_model.question import Question

_WORTH_A_SCAN = 200_000
"""With more codes, a solver answers a single question sooner than a scan is built."""


def find_under(rules: Rules, model: HintModel, question: Question) -> Code | None:
    """Answer a question about the model's rows under other rules. The model pays for the work."""
    too_long = model.engine is Engine.SCAN and rules.secret_count > _WORTH_A_SCAN
    history = replace(model.history, rules=rules, lies=0)
    other = build_model(history, model.deadline, Engine.SAT if too_long else model.engine)
    with model.paying_for(other):
        return other.find(question)


def find_with_more_colors(model: HintModel, question: Question) -> tuple[int, Code] | None:
    """Add as few colors as give the question an answer. Return the new total, and that answer."""
    rules, found = model.history.rules, None
    # No guess has a new color, so all new colors get the same replies. With repeats, one is enough.
    most = min(1 if rules.repeats else rules.pegs, MAX_SYMBOLS - rules.colors)
    symbols = rules.symbols + tuple(itertools.islice(_new_symbols(rules), most))
    for colors in range(len(symbols), rules.colors, -1):
        if (code := find_under(replace(rules, symbols=symbols[:colors]), model, question)) is None:
            break
        found = colors, code
    return found


def _new_symbols(rules: Rules) -> Iterator[str]:
    """Name further colors in the style of those in use, going on from the last."""
    last = rules.symbols[-1]
    names: Iterator[str]
    if all(len(symbol) == 1 for symbol in rules.symbols):
        letters = string.ascii_lowercase if last.islower() else string.ascii_uppercase
        run = letters if last.isalpha() else "1234567890"
        greek_and_cyrillic = filter(str.isalpha, map(chr, range(0x3B1, 0x450)))
        names = itertools.chain(
            run.partition(last)[2], run, letters, "123456789", greek_and_cyrillic
        )
    else:
        names = (f"other{n if n > 1 else ''}" for n in itertools.count(1))
    taken = {symbol.casefold() for symbol in rules.symbols}
    for name in names:
        if name.casefold() not in taken:
            taken.add(name.casefold())
            yield name
