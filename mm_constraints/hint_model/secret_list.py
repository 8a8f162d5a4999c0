"""The secrets of a game as an array, for work that scores every one of them."""

from functools import lru_cache

import numpy as np

from mm_constraints.core.codes import Colors, Replies, list_secrets
from mm_constraints.core.scoring import Batch, replies_to
from mm_constraints.game.lexicons import words_of
from mm_constraints.game.rules import Code, Rules

_MOST_SECRETS_KEPT = 100_000
"""A list is kept for later games only if it is this small, and so takes a few megabytes."""
_MOST_REPLIES_KEPT = 2_000_000
"""For each list. That is a reply to every guess of 4x6, at a byte each."""


class SecretList:
    """Secrets, one to a row of `colors`. The games of a class share a list, and its replies."""

    def __init__(self, rules: Rules, colors: Colors) -> None:
        self.colors, self.batch = colors, Batch(colors)
        self._rules, self._replies = rules, dict[Code, Replies]()

    def __len__(self) -> int:
        return len(self.colors)

    def replies_to(self, guess: Code) -> Replies:
        """Return each secret's true reply to a guess. The caller must not change the array."""
        if (replies := self._replies.get(guess)) is None:
            replies = replies_to(self._rules, self.batch, guess)
            if (len(self._replies) + 1) * len(self) <= _MOST_REPLIES_KEPT:
                self._replies[guess] = replies
        return replies


def every_secret(rules: Rules) -> SecretList:
    is_small = rules.secret_count <= _MOST_SECRETS_KEPT
    return _kept_secrets(rules) if is_small else SecretList(rules, list_secrets(rules))


@lru_cache(maxsize=8)
def _kept_secrets(rules: Rules) -> SecretList:
    return SecretList(rules, list_secrets(rules))


@lru_cache(maxsize=8)
def known_words(rules: Rules) -> SecretList:
    """Return the words of the rules' lexicon that may be the secret, the likeliest first."""
    words = words_of(rules.lexicon) if rules.lexicon else ()
    letters = "".join(words if rules.repeats else filter(rules.is_secret, words))
    # A lexicon's symbols are a to z. Converting word by word would take most of a check's time.
    colors = np.frombuffer(letters.encode(), np.uint8) - np.uint8(ord("a"))
    return SecretList(rules, colors.reshape(-1, rules.pegs))
