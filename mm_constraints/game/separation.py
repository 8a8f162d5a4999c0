"""Whether a game with the goal `identify` can end.

A guess *separates* two secrets if no reply to it is free for both. Repeating that guess uses up
the lies of one of them. If no guess separates them, the maker can keep both alive for ever.
"""

from functools import lru_cache
from itertools import combinations

from mm_constraints.game.lies import reply_costs
from mm_constraints.game.rules import Code, Rules
from mm_constraints.support.errors import InputError, quoted


@lru_cache(maxsize=2)  # Many games are built on the same rules, and a large table is slow to test.
def require_separable(rules: Rules) -> None:
    """Refuse a reply table or lie costs under which some secret may never be identified."""
    costs = (reply_costs(rules.costs, rules.feedback, t, rules.replies) for t in rules.replies)
    free = [{reply for reply in row if row[reply] == 0} for row in costs]
    if rules.reply_table is None:  # Playing one of two secrets must then separate them.
        if any(free[-1] & replies for replies in free[:-1]):
            raise InputError("with the goal identify, no reply may cost 0 for a hit and for a miss")
        return
    rows, firsts = rules.reply_table.row_of, dict[bytes, Code]()
    # Unless some reply is free for two truths, only secrets with equal rows can be inseparable.
    twins = ((firsts[row], s) for s, row in rows.items() if firsts.setdefault(row, s) != s)
    overlaps = sum(map(len, free)) > len(set().union(*free))
    for one, other in combinations(rows, 2) if overlaps else twins:
        if all(free[a] & free[b] for a, b in zip(rows[one], rows[other], strict=True)):
            raise InputError(f"no guess separates the secrets {quoted(one)} and {quoted(other)}")
