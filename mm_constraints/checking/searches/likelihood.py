"""Grouping codes by their reply to a guess, and ranking the groups by how likely they are."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from mm_constraints.game.feedback import AnyReply
from mm_constraints.game.lexicons import Tier, is_word, rank
from mm_constraints.game.rules import Code, Rules


def by_reply(rules: Rules, codes: Iterable[Code], guess: Code) -> dict[AnyReply, list[Code]]:
    parts = defaultdict(list)
    for code in codes:
        parts[rules.score(code, guess)].append(code)
    return parts


def likelihood(rules: Rules, codes: Sequence[Code]) -> tuple[int, int]:
    """Return a sort key that is higher for a likelier set: one with more codes, or likely words."""
    if (lexicon := rules.lexicon) is None:
        return len(codes), 0
    likely = sum(is_word(lexicon, code, Tier.LIKELY) for code in codes)
    return likely, -min(rank(lexicon, code) for code in codes)
