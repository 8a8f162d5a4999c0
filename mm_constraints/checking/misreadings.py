"""Grouping the games of a class by the scoring rule that their makers may have misread.

One wrong reply often fits some faulty rule by chance, and in a class several do. So a rule makes a
group only if the games at fault, taken together, are far likelier with it than with slips alone.
"""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from mm_constraints.checking.faulty_rules import Odds

_CONVINCING_ODDS = 500
"""Two false replies that the rule gives exactly can reach this. One alone cannot."""


@dataclass(frozen=True)
class Misreading:
    """Games, by name, that each of these faulty `rules` would explain with no lie."""

    rules: tuple[str, ...]
    games: tuple[str, ...]


def misreadings(at_fault: Mapping[str, Odds]) -> Iterator[Misreading]:
    """Take the most convincing rule with all the games that it fits, and go on with the rest."""
    left = dict(at_fault)
    while rules := list(dict.fromkeys(rule for odds in left.values() for rule in odds)):
        best = max(rules, key=lambda rule: _log_odds(rule, left))
        if _log_odds(best, left) < math.log(_CONVINCING_ODDS):
            return
        games = tuple(name for name in left if best in left[name])
        alike = [rule for rule in rules if rule != best and all(rule in left[g] for g in games)]
        yield Misreading((best, *alike), games)
        left = {name: odds for name, odds in left.items() if best not in odds}


def _log_odds(rule: str, games: Mapping[str, Odds]) -> float:
    """Compare "a share of the makers use this rule, and the others slip" with "all of them slip".

    Each game that the rule does not fit counts against it, so a few fits among many mean little.
    """
    share = sum(rule in odds for odds in games.values()) / len(games)
    return sum(math.log(1 - share + share * odds.get(rule, 0)) for odds in games.values())
