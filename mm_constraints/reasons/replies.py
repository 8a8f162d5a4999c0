"""What a reply says directly, for each kind of feedback.

A feedback that is missing here still gets correct steps, since the solver finds all that follows.
They only read worse, as each says that it went through all the codes.
"""

from collections.abc import Iterator, Sequence

from mm_constraints.drawing.rule_words import symbol_noun
from mm_constraints.game.feedback.shared import HIT
from mm_constraints.game.history import History
from mm_constraints.reasons import tiles
from mm_constraints.reasons.counting import Argument, count
from mm_constraints.reasons.facts import CONTRADICTION, Copies, Fact, Placed, opposite
from mm_constraints.reasons.knowledge import Inference, Knowledge
from mm_constraints.reasons.tallies import RowClaim, Where, miss_tally
from mm_constraints.reasons.words import row_name


def claims(history: History, row: int) -> Iterator[RowClaim]:
    """Yield how many symbols a row says are in the code, and how many in the right place."""
    hint = history.hints[row - 1]
    if hint.shared == HIT:
        yield RowClaim(row, Where.IN_PLACE, history.rules.pegs)
    elif hint.shared is not None:
        yield RowClaim(row, Where.IN_CODE, hint.shared)
    elif hint.black is not None:
        if hint.white is not None:
            yield RowClaim(row, Where.IN_CODE, hint.black + hint.white)
        yield RowClaim(row, Where.IN_PLACE, hint.black)


def if_true(known: Knowledge, row: int) -> Iterator[Inference]:
    """Yield what a row shows if it is true, apart from its `claims`."""
    hint = known.history.hints[row - 1]
    if hint.tiles is not None:
        yield tiles.all_true(known, row)
    elif hint.white == 0:
        yield from _none_misplaced(known, row)
    elif (hint.black, hint.white) == (known.rules.pegs - 1, 1):
        because = (
            f"In {row_name(known.history, row)}, every {symbol_noun(known.rules)} but one is in "
            "the right place. That one is said to belong elsewhere, but no other place is free."
        )
        yield Inference((CONTRADICTION,), (), frozenset({row}), because)
    elif hint.shared == known.rules.pegs:
        yield from count(miss_tally(known.history, row), known)


def if_near(known: Knowledge, row: int) -> Iterator[Inference]:
    """Yield what a row shows if at most one peg or tile is false, apart from its `claims`."""
    if known.history.hints[row - 1].tiles is not None:
        yield from tiles.one_false(known, row)


def _none_misplaced(known: Knowledge, row: int) -> Iterator[Inference]:
    """With no white peg, a symbol of the guess is in its place or not in the code at all."""
    history, rules = known.history, known.rules
    guess = rules.symbols_of(history.hints[row - 1].guess)
    name, claim = row_name(history, row), f"has no {symbol_noun(rules)} in the wrong place"

    def infer(facts: Sequence[Fact], evidence: Sequence[Fact]) -> Inference:
        grounds = known.grounds(evidence)
        because = Argument(rules, claim, grounds, subject=name)
        return Inference(tuple(facts), grounds, frozenset({row}), because)

    for symbol in dict.fromkeys(guess):
        pegs = [Placed(p, symbol) for p, played in enumerate(guess, 1) if played == symbol]
        failed = [opposite(peg) for peg in pegs if opposite(peg) in known]
        possible = [peg for peg in pegs if opposite(peg) not in known]
        if failed:
            yield infer([Copies(symbol, len(possible) + 1, False)], failed)
        if possible and (enough := Copies(symbol, len(possible))) in known:
            yield infer(possible, [enough, *failed])
        if (no_spare := Copies(symbol, len(pegs) + 1, False)) in known:
            elsewhere = (p for p, played in enumerate(guess, 1) if played != symbol)
            yield infer([Placed(position, symbol, False) for position in elsewhere], [no_spare])
