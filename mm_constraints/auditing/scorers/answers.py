"""Reading a scorer's output as replies."""

import re
from collections.abc import Sequence
from contextlib import suppress

from mm_constraints.auditing.scorers.evaluation import ScorerAnswer
from mm_constraints.game.rules import Rules
from mm_constraints.reading.moves import read_replies_together, read_reply
from mm_constraints.support.errors import InputError

_MINUS_SIGN = re.compile(r"(?<![\w-])-(?=\d)")


def read_alone(rules: Rules, text: str) -> ScorerAnswer | None:
    """Read an answer that is clear by itself, or return None. A negative count is just wrong."""
    with suppress(InputError):
        return ScorerAnswer(text, read_reply(rules, text))
    with suppress(InputError):
        if isinstance(read_reply(rules, _MINUS_SIGN.sub("", text))[0], int):
            return ScorerAnswer(text, None)
    return None


def read_together(rules: Rules, texts: Sequence[str]) -> list[ScorerAnswer] | None:
    """Read all the answers in one notation, so that `+--` shows what `--` means."""
    with suppress(InputError):
        return list(map(ScorerAnswer, texts, read_replies_together(rules, texts)))
    return None
