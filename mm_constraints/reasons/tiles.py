"""What a row of tiles says, read one symbol at a time."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from mm_constraints.drawing.rule_words import symbol_noun
from mm_constraints.game.feedback.tiles import GRAY, GREEN, SHADE_NAMES, UNKNOWN, YELLOW
from mm_constraints.game.history import MAX_HINTS, History, shows_hit
from mm_constraints.game.lies import must_lie
from mm_constraints.reasons.facts import CONTRADICTION, Copies, Fact, Placed, opposite
from mm_constraints.reasons.knowledge import Facts, Inference, Knowledge
from mm_constraints.reasons.words import facts_in_words, joined, row_name, symbol_name
from mm_constraints.support.phrases import listed


class _Letter(NamedTuple):
    """The tiles of one symbol in a row, and what they say if they are true."""

    symbol: str
    tiles: str
    facts: Facts


def all_true(known: Knowledge, row: int) -> Inference:
    opening = f"In {row_name(known.history, row)},"
    return _read_tiles(known, row, _letters(known.history, row), (), opening)


def one_false(known: Knowledge, row: int) -> Iterator[Inference]:
    """Yield what a row shows if at most one of its tiles is false."""
    history, rules = known.history, known.rules
    letters, name = _letters(history, row), row_name(history, row)
    for letter in letters:
        others = [other for other in letters if other is not letter]
        clashes = [opposite(fact) for fact in letter.facts if opposite(fact) in known]
        if clashes or CONTRADICTION in letter.facts:
            grounds = known.grounds(clashes[:1])
            why = f"we know that {facts_in_words(rules, grounds)}" if grounds else "it cannot be"
            opening = (
                f"In {name}, {_shown(known, [letter])}, but {why}. "
                "That is the row's one false tile, and its other tiles are true:"
            )
            yield _read_tiles(known, row, others, grounds, opening)
        elif must_lie(rules.lie_model) and not shows_hit(history, row):
            yield from _only_tile_left(known, row, letter, others)
    yield from _not_under_green(known, row, letters)


def _letters(history: History, row: int) -> Sequence[_Letter]:
    hint = history.hints[row - 1]
    return _by_symbol(tuple(history.rules.symbols_of(hint.guess)), hint.tiles or "")


@lru_cache(maxsize=MAX_HINTS)
def _by_symbol(guess: tuple[str, ...], reply: str) -> Sequence[_Letter]:
    letters = []
    for symbol in dict.fromkeys(guess):
        own = {p: reply[p - 1] for p, played in enumerate(guess, 1) if played == symbol}
        tiles = "".join(own.values())
        facts: list[Fact] = [Placed(p, symbol, t == GREEN) for p, t in own.items() if t != UNKNOWN]
        if YELLOW in tiles:
            facts.append(Copies(symbol, tiles.count(GREEN) + tiles.count(YELLOW)))
        if GRAY in tiles:
            facts.insert(0, Copies(symbol, len(tiles) - tiles.count(GRAY) + 1, False))
        is_out_of_order = YELLOW in tiles.partition(GRAY)[2]
        letters.append(_Letter(symbol, tiles, (CONTRADICTION,) if is_out_of_order else (*facts,)))
    return letters


def _read_tiles(
    known: Knowledge, row: int, letters: Sequence[_Letter], premises: Facts, opening: str
) -> Inference:
    def because(facts: Sequence[Fact]) -> str:
        cited = [letter for letter in letters if set(letter.facts).intersection(facts)]
        order = ", but yellows are given from the left" if CONTRADICTION in facts else ""
        return f"{opening} {_shown(known, cited)}{order}."

    facts = tuple(fact for letter in letters for fact in letter.facts)
    return Inference(facts, premises, frozenset({row}), because)


def _only_tile_left(
    known: Knowledge, row: int, letter: _Letter, others: Sequence[_Letter]
) -> Iterator[Inference]:
    """If one tile must be false, and all the others are known to be true, it is this one."""
    evidence = [fact for other in others for fact in other.facts]
    if letter.tiles not in (GREEN, GRAY) or any(UNKNOWN in other.tiles for other in others):
        return
    if all(fact in known for fact in evidence):
        because = (
            f"One tile of {row_name(known.history, row)} is false. The others agree with what we "
            f"know, so it is the {SHADE_NAMES[letter.tiles]} "
            f"{symbol_name(known.rules, letter.symbol)}."
        )
        facts = (opposite(letter.facts[0]),)
        yield Inference(facts, known.grounds(evidence), frozenset({row}), because)


def _not_under_green(known: Knowledge, row: int, letters: Sequence[_Letter]) -> Iterator[Inference]:
    """A gray symbol cannot be in a green tile's position, since two tiles would then be false."""
    pegs = (fact for letter in letters for fact in letter.facts if isinstance(fact, Placed))
    grays = [letter.symbol for letter in letters if set(letter.tiles) == {GRAY}]
    for green in (peg for peg in pegs if peg.holds):
        because = (
            f"If a gray {symbol_noun(known.rules)} of {row_name(known.history, row)} stood where "
            f"its green {symbol_name(known.rules, green.symbol)} is, two tiles would be false."
        )
        facts = tuple(Placed(green.position, symbol, False) for symbol in grays)
        yield Inference(facts, (), frozenset({row}), because)


def _shown(known: Knowledge, letters: Sequence[_Letter]) -> str:
    alike: dict[str, list[str]] = {}
    for letter in letters:
        alike.setdefault(letter.tiles, []).append(symbol_name(known.rules, letter.symbol))
    clauses = []
    for tiles, names in alike.items():
        shades = [SHADE_NAMES[tile] for tile in tiles]
        if len(tiles) == 1:
            clauses.append(f"{listed(names)} {'is' if len(names) == 1 else 'are'} {shades[0]}")
        else:
            colors = shades[0] if len(set(tiles)) == 1 else ", then ".join(shades)
            clauses.append(f"the tiles for {listed(names)} are {colors}")
    return joined(clauses)
