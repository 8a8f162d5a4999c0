"""Putting facts into words. Facts of the same kind share a clause."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from mm_constraints.game.history import History
from mm_constraints.game.rules import Rules
from mm_constraints.reasons.facts import Copies, Fact, Lie, Placed, Rule
from mm_constraints.support.phrases import listed, rows_in_words, times

_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth"
_LONGEST_GUESS_QUOTED = 12


def symbol_name(rules: Rules, symbol: str) -> str:
    """Name a symbol in a sentence. A letter is capitalized, so that "a" is not read as a word."""
    capital = symbol.upper()
    return capital if len(symbol) == len(capital) == 1 and capital not in rules.symbols else symbol


def row_name(history: History, row: int) -> str:
    """Name a row, with its guess if that is short."""
    guess = history.hints[row - 1].guess
    return f"row {row} ({guess})" if len(guess) <= _LONGEST_GUESS_QUOTED else f"row {row}"


def ordinal(position: int) -> str:
    """
    >>> ordinal(2), ordinal(12), ordinal(22)
    ('second', '12th', '22nd')
    """
    names = _ORDINALS.split()
    if position <= len(names):
        return names[position - 1]
    endings = {} if position < 20 else {1: "st", 2: "nd", 3: "rd"}
    return f"{position}{endings.get(position % 10, 'th')}"


def sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:]}."


def joined(clauses: Sequence[str]) -> str:
    """Join clauses, with commas or semicolons if they have lists of their own."""
    if not any(mark in clause for clause in clauses for mark in (",", " and ", " but ", " or ")):
        return listed(clauses)
    *others, last = clauses
    comma = "; " if len(others) > 1 and any("," in clause for clause in clauses) else ", "
    return f"{comma.join(others)}{comma}and {last}" if others else last


def facts_in_words(rules: Rules, facts: Iterable[Fact]) -> str:
    """Say some facts as one clause.

    >>> facts = [Copies("1", 1, False), Copies("2", 1, False), Copies("4"), Placed(2, "4", False)]
    >>> facts_in_words(Rules.of(), facts)
    '1 and 2 are not in the code, and 4 is in the code but not second'
    """
    facts = list(facts)
    about_symbols = [fact for fact in facts if isinstance(fact, Placed | Copies)]
    rules_cited = [fact.text for fact in facts if isinstance(fact, Rule)]
    return joined([*_rows(facts), *_symbols(rules, about_symbols), *rules_cited])


def _rows(facts: Sequence[Fact]) -> Iterator[str]:
    for is_lie, one, many in ((True, "is a lie", "are lies"), (False, "is true", "are true")):
        if rows := sorted(f.row for f in facts if isinstance(f, Lie) and f.holds == is_lie):
            yield f"{rows_in_words(rows)} {one if len(rows) == 1 else many}"


def _symbols(rules: Rules, facts: Sequence[Placed | Copies]) -> Iterator[str]:
    """Say what is known of each symbol. Symbols with the same facts share a clause."""
    by_symbol = defaultdict(list)
    for fact in facts:
        by_symbol[fact.symbol].append(fact)
    alike = defaultdict(list)
    for symbol, own in by_symbol.items():
        alike[_predicate(own)].append(symbol)
    for predicate, symbols in alike.items():
        names = (symbol_name(rules, symbol) for symbol in sorted(symbols, key=rules.symbols.index))
        yield f"{listed(names)} {'is' if len(symbols) == 1 else 'are'} {predicate}"


def _predicate(facts: Sequence[Placed | Copies]) -> str:
    pegs = sorted(fact for fact in facts if isinstance(fact, Placed))
    places = [ordinal(peg.position) for peg in pegs if peg.holds]
    other_places = [ordinal(peg.position) for peg in pegs if not peg.holds]
    counts = [fact for fact in facts if isinstance(fact, Copies)]
    least = max((count.least for count in counts if count.holds), default=0)
    most = min((count.least - 1 for count in counts if not count.holds), default=None)
    if most == 0:
        return "not in the code"
    if places and most == len(places):
        return f"{listed(places)} and nowhere else"
    parts = [listed(places)] if places else []
    if least == most:
        parts.append(f"in the code exactly {times(least)}")
    elif least > len(places):
        parts.append("in the code" if least == 1 else f"in the code at least {times(least)}")
    if most is not None and least != most:
        limit = "not repeated" if most == 1 else f"in the code at most {times(most)}"
        parts.append(limit)
    said = " and ".join(parts)
    if other_places:
        link = "" if not said else " but " if least or places else " and "
        return f"{said}{link}not {listed(other_places, 'or')}"
    return said
