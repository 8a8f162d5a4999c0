"""The tallies (see counting.py) that come from the rules, from one row, and from two rows."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from enum import Enum
from typing import NamedTuple

from mm_constraints.drawing.rule_words import symbol_noun
from mm_constraints.game.history import History
from mm_constraints.game.rules import Rules
from mm_constraints.reasons.counting import Chain, Tally, opposites
from mm_constraints.reasons.facts import Copies, Fact, Lie, Placed
from mm_constraints.reasons.words import facts_in_words, ordinal, row_name, symbol_name
from mm_constraints.support.phrases import counted, listed, plural

_MOST_CHANGES_COMPARED = 3
_MOST_SYMBOLS_NAMED = 6


class Where(Enum):
    IN_PLACE = "in the right place"
    IN_CODE = "in the code"


class RowClaim(NamedTuple):
    """A row's claim that `number` symbols of its guess are in the right place, or in the code."""

    row: int
    where: Where
    number: int


def claim_tally(history: History, claim: RowClaim) -> Tally:
    """Return what a claim says if its row is true."""
    name, number, pegs = row_name(history, claim.row), claim.number, history.rules.pegs
    floor, ceiling = (f"says that {_so_many(history, claim, w)}" for w in ("", "only "))
    if number > pegs:
        floor += f", but it has only {pegs}"
    chains, rows = _chains(history, claim), frozenset({claim.row})
    return Tally(chains, number, number, floor, ceiling, rows, (Lie(claim.row, False),), name)


def near_tally(history: History, claim: RowClaim) -> Tally:
    """Return what a claim says if its row may be off by one peg."""
    low, high = claim._replace(number=claim.number - 1), claim._replace(number=claim.number + 1)
    opening = f"{row_name(history, claim.row)} is at most one off, so"
    floor = f"{opening} {_so_many(history, low, 'at least ')}"
    ceiling = f"{opening} {_so_many(history, high, 'at most ')}"
    rows = frozenset({claim.row})
    return Tally(_chains(history, claim), low.number, high.number, floor, ceiling, rows)


def miss_tally(history: History, row: int) -> Tally:
    """A guess that did not win has at least one symbol that is not in the right place."""
    claim = f"{row_name(history, row)} did not win, so its guess is not the code"
    chains = _chains(history, RowClaim(row, Where.IN_PLACE, 0))
    return Tally(chains, 0, history.rules.pegs - 1, claim, claim, frozenset({row}))


def rule_tallies(rules: Rules) -> Iterator[Tally]:
    """Each position holds a symbol, and the copies of all symbols add up to the pegs."""
    noun = symbol_noun(rules)
    for position in range(1, rules.pegs + 1):
        claim = f"some {noun} must be {ordinal(position)}"
        chains = tuple((Placed(position, symbol),) for symbol in rules.symbols)
        yield Tally(chains, 1, 1, claim, claim)
    size = counted(rules.pegs, noun)
    floor, ceiling = f"the code needs {size}", f"the code has room for only {size}"
    yield Tally(_all_copies(rules, ()), rules.pegs, rules.pegs, floor, ceiling)


def placing_tally(rules: Rules, copies: Copies) -> Tally:
    """Each copy of a symbol that is in the code needs a place."""
    places = "a place" if copies.least == 1 else f"{copies.least} places"
    claim = f"since {facts_in_words(rules, [copies])}, it needs {places}"
    chains = tuple((Placed(position, copies.symbol),) for position in range(1, rules.pegs + 1))
    return Tally(chains, copies.least, rules.pegs, claim, claim, premises=(copies,))


def remainder_tally(history: History, claims: Sequence[RowClaim]) -> Tally | None:
    """The symbols that one or two rows do not account for must fill the rest of the code.

    If 1122 and 3344 each share one symbol with the code, then its other two are something else.
    Returns None if the rows have a symbol in common.
    """
    rules = history.rules
    counted_facts = [fact for claim in claims for c in _chains(history, claim) for fact in c]
    if len(set(counted_facts)) < len(counted_facts):
        return None
    names = listed(row_name(history, claim.row) for claim in claims)
    total, noun = sum(claim.number for claim in claims), symbol_noun(rules)
    others, rest = _all_copies(rules, counted_facts), rules.pegs - total
    claim = f"{names} accounts" if len(claims) == 1 else f"{names} share no {noun}. They account"
    if rest < 0:
        claim += f" for {total} {noun}s, but the code has only {rules.pegs}"
    else:
        are_few = not rules.repeats and 0 < len(others) <= _MOST_SYMBOLS_NAMED
        claim += (
            f" for {total or 'none'} of the code's {rules.pegs} {noun}s, which leaves "
            f"{counted(rest, 'place') if rest else 'no room'} for "
            f"{_names(history, others) if are_few else 'the rest'}"
        )
    rows = frozenset(claim.row for claim in claims)
    premises = tuple(Lie(row, False) for row in sorted(rows))
    return Tally(others, rest, rest, claim, claim, rows, premises)


def difference_tally(history: History, first: RowClaim, second: RowClaim) -> Tally | None:
    """Compare two similar guesses: what differs between them must explain their replies.

    If 1235 gets one more black peg than 1234, then 5 is fourth. Returns None if the guesses differ
    too much for a reader to compare them.
    """
    before, after = _chains(history, first), _chains(history, second)
    gone, new = _without(before, after), _without(after, before)
    changes = sum(map(len, new))
    if changes > _MOST_CHANGES_COMPARED or changes == history.rules.pegs:
        return None
    gain, noun = second.number - first.number, symbol_noun(history.rules)
    amount = counted(abs(gain), f"{'more' if gain > 0 else 'fewer'} {noun}")
    earlier, later = row_name(history, first.row), row_name(history, second.row)
    if not changes:
        change = f"has the same {noun}s as {earlier}, yet it"
    elif first.where is Where.IN_PLACE:
        places = listed(ordinal(f.position) for c in new for f in c if isinstance(f, Placed))
        change = f"changes only the {places} {plural(noun, changes)} of {earlier}, and"
    else:
        change = f"has the {noun}s of {earlier}, but with {_names(history, new)} "
        change += f"instead of {_names(history, gone)}. It"
    claim = f"{later} {change} gets {amount if gain else 'just as many'} {first.where.value}"
    if abs(gain) > changes > 0:
        claim += ", which is more than the change can explain"
    chains = (*new, *opposites(gone))
    rows = frozenset({first.row, second.row})
    premises = Lie(first.row, False), Lie(second.row, False)
    return Tally(chains, gain + changes, gain + changes, claim, claim, rows, premises)


def _chains(history: History, claim: RowClaim) -> tuple[Chain, ...]:
    guess = history.rules.symbols_of(history.hints[claim.row - 1].guess)
    if claim.where is Where.IN_PLACE:
        return tuple((Placed(position, symbol),) for position, symbol in enumerate(guess, 1))
    played = Counter(guess).items()
    return tuple(tuple(Copies(symbol, n + 1) for n in range(copies)) for symbol, copies in played)


def _all_copies(rules: Rules, besides: Iterable[Fact]) -> tuple[Chain, ...]:
    counts = range(1, rules.pegs + 1) if rules.repeats else [1]
    chains = [tuple(Copies(symbol, least) for least in counts) for symbol in rules.symbols]
    return _without(chains, [tuple(besides)])


def _without(chains: Iterable[Chain], others: Iterable[Chain]) -> tuple[Chain, ...]:
    dropped = {fact for chain in others for fact in chain}
    rests = (tuple(fact for fact in chain if fact not in dropped) for chain in chains)
    return tuple(filter(None, rests))


def _names(history: History, chains: Iterable[Chain]) -> str:
    copies = (fact for chain in chains for fact in chain if isinstance(fact, Copies))
    names = {fact: symbol_name(history.rules, fact.symbol) for fact in copies}
    return listed(name if fact.least == 1 else f"another {name}" for fact, name in names.items())


def _so_many(history: History, claim: RowClaim, bound: str) -> str:
    number, where = claim.number, claim.where.value
    nouns = f"{symbol_noun(history.rules)}s"
    if number <= 0:
        return f"none of its {nouns} is {where}"
    if number == history.rules.pegs:
        return f"all of its {nouns} are {where}"
    return f"{bound}{number} of its {nouns} {'is' if number == 1 else 'are'} {where}"
