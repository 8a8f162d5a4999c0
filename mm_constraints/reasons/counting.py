"""Counting arguments.

Most of what a row or a rule says is a cardinality constraint, here called a *tally*: so many of
these facts hold. For example, the guess 123 with one black peg says that exactly one of "1 is
first", "2 is second" and "3 is third" holds. Once one of them is known, the others are ruled out.
Once two are ruled out, the third is known.
"""

import itertools
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from mm_constraints.game.rules import Rules
from mm_constraints.hint_model.question import Rows
from mm_constraints.reasons.derivation import Difficulty
from mm_constraints.reasons.facts import CONTRADICTION, Fact, opposite
from mm_constraints.reasons.knowledge import Facts, Inference, Knowledge
from mm_constraints.reasons.words import facts_in_words, sentence

Chain = tuple[Fact, ...]
"""Facts of which each implies those before it: there is a 4, there are two 4s, there are three."""


@dataclass(frozen=True)
class Tally:
    """At least `low` and at most `high` of the facts in `chains` hold.

    Attributes:
        floor: The lower limit in words, such as "says that 2 of its digits are in the code".
        ceiling: The upper limit in words.
        rows: The rows that the tally comes from.
        premises: The known facts on which the tally rests. Its words already cover them.
        subject: The name of the row, if `floor` and `ceiling` need it in front of them.
    """

    chains: tuple[Chain, ...]
    low: int
    high: int
    floor: str
    ceiling: str
    rows: Rows = frozenset()
    premises: Facts = ()
    subject: str = ""

    @cached_property
    def facts(self) -> list[Fact]:
        return [fact for chain in self.chains for fact in chain]

    @cached_property
    def too_many(self) -> "Limit":
        clash = ", which is too many" if self.low > 0 else ""
        return Limit(self.chains, self.high, self.ceiling, clash)

    @cached_property
    def too_few(self) -> "Limit":
        most_failures = len(self.facts) - self.low
        clash = f", which leaves {'none' if self.low == 1 else 'too few'}"
        return Limit(opposites(self.chains), most_failures, self.floor, clash)


class Limit:
    """One side of a tally: at most `most` of the facts in these chains hold.

    Attributes:
        claim: That limit in words.
        clash: The words that end the sentence if the known facts exceed it.
    """

    def __init__(self, chains: tuple[Chain, ...], most: int, claim: str, clash: str) -> None:
        self.chains, self.most, self.claim, self.clash = chains, most, claim, clash
        self.facts = frozenset(fact for chain in chains for fact in chain)
        self.longest_chain = max(map(len, chains), default=0)


def opposites(chains: Iterable[Chain]) -> tuple[Chain, ...]:
    return tuple(tuple(map(opposite, reversed(chain))) for chain in chains)


@dataclass(frozen=True)
class Argument:
    """A claim, and the known facts that it is combined with. Calling it gives the sentences.

    Attributes:
        clash: None if the claim and the facts agree. Otherwise the words, if any, that end the
            sentence about their contradiction.
        subject: The name of the row, if the claim needs it in front.
    """

    rules: Rules
    claim: str
    grounds: Facts
    clash: str | None = None
    subject: str = ""

    def __call__(self, _: Sequence[Fact] = ()) -> str:
        claim = sentence(f"{self.subject} {self.claim}" if self.subject else self.claim)
        if not self.grounds:
            return claim
        known = facts_in_words(self.rules, self.grounds)
        if self.clash is None:
            return f"{claim} We know that {known}."
        return f"{claim} But we know that {known}{self.clash}."


def count(tally: Tally, known: Knowledge) -> Iterator[Inference]:
    """Yield what follows once enough of a tally's facts are known, or enough are ruled out."""
    yield from _limit(tally, known, tally.too_many)
    # A lower limit on the facts is an upper limit on their opposites, so the same argument serves.
    yield from _limit(tally, known, tally.too_few)


def _limit(tally: Tally, known: Knowledge, limit: Limit) -> Iterator[Inference]:
    chains, most = limit.chains, limit.most
    if known.count(limit.facts) + limit.longest_chain <= most:
        return
    found = [[fact for fact in chain if fact in known] for chain in chains]
    spare = most - sum(map(len, found))
    if spare < 0:
        excess = [fact for own in found for fact in own]
        for fact in sorted(excess, key=lambda f: -known.effort(known.grounds([f])))[: -spare - 1]:
            excess.remove(fact)
        yield _inference(tally, known, [CONTRADICTION], excess, limit)
        return
    by_evidence: dict[Facts, list[Fact]] = defaultdict(list)
    for chain, own in zip(chains, found, strict=True):
        allowed = len(own) + spare
        if allowed < len(chain) and (fact := opposite(chain[allowed])) not in known:
            evidence = tuple(f for others in found if others is not own for f in others)
            by_evidence[evidence].append(fact)
    for evidence, facts in by_evidence.items():
        yield _inference(tally, known, facts, evidence, limit)


def _inference(
    tally: Tally,
    known: Knowledge,
    facts: Sequence[Fact],
    evidence: Sequence[Fact],
    limit: Limit,
) -> Inference:
    grounds, clash = known.grounds(evidence), limit.clash if CONTRADICTION in facts else None
    return Inference(
        tuple(facts),
        (*known.grounds(tally.premises), *grounds),
        tally.rows,
        Argument(known.rules, limit.claim, grounds, clash, tally.subject),
        Difficulty.MEDIUM if len(tally.rows) > 1 else Difficulty.EASY,
    )


def ways(tally: Tally, known: Knowledge, most: int) -> list[Facts]:
    """List the ways to reach a tally's lower limit, or none unless there are 2 to `most` ways."""
    lacking = tally.low - sum(fact in known for fact in tally.facts)
    chains = [[fact for fact in chain if known.is_open(fact)] for chain in tally.chains]
    chains = [chain for chain in chains if chain]
    if lacking <= 0 or len(chains) > most + 1:
        return []
    choices = [
        tuple(chain[n - 1] for chain, n in zip(chains, taken, strict=True) if n)
        for taken in itertools.product(*(range(min(len(c), lacking) + 1) for c in chains))
        if sum(taken) == lacking
    ]
    return choices[::-1] if 1 < len(choices) <= most else []
