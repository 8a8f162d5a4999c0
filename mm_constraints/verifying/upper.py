"""Play a strategy against every secret, and every run of replies that its maker can pay for.

All the games advance together, a guess at a time, as rows of arrays.
"""

from functools import cache
from itertools import chain
from typing import NamedTuple

import numpy as np

from mm_constraints.game.strategy import Found, Strategy, branches
from mm_constraints.support.deadline import Deadline
from mm_constraints.verifying.codes import Codes
from mm_constraints.verifying.compiled import DEAD, Array, Pairing
from mm_constraints.verifying.costs import Costs
from mm_constraints.verifying.fault import ProofError, fault
from mm_constraints.verifying.hard import keep_to_rows
from mm_constraints.verifying.start import Start

_MOST_GAMES = 2**15
"""More games than this are played in two halves, to bound the memory and the time of one step."""
_ILLEGAL = -1


class Games(NamedTuple):
    """Games that have had the same number of guesses, in the order of their secrets.

    Attributes:
        lies: The lies that the maker of each game has left.
        parents: Each game's index in `earlier`.
        replies: The last reply of each game.
        earlier: The games one guess ago.
    """

    secrets: Array
    nodes: Array
    lies: Array
    parents: Array
    replies: Array
    earlier: "Games | None"

    def only(self, places: Array | slice) -> "Games":
        secrets, nodes, lies, parents, replies = (column[places] for column in self[:5])
        return Games(secrets, nodes, lies, parents, replies, self.earlier)


def longest_game(
    strategy: Strategy, codes: Codes, costs: Costs, start: Start, deadline: Deadline
) -> int:
    """Return the most guesses that the strategy takes, or raise `ProofError` where it fails."""
    player, secrets = _Player(strategy, codes, costs, deadline), np.flatnonzero(start.lies != DEAD)
    roots = np.full_like(secrets, strategy.root)
    longest, stack = 0, [(0, Games(secrets, roots, start.lies[secrets], roots, roots, None))]
    while stack:
        deadline.check()
        played, games = stack.pop()
        if len(games.secrets) > _MOST_GAMES and games.secrets[0] < games.secrets[-1]:
            half = np.searchsorted(games.secrets, (games.secrets[0] + games.secrets[-1]) / 2)
            stack += (played, games.only(slice(half, None))), (played, games.only(slice(half)))
        elif len((games := player.end_at_leaves(games)).secrets):
            longest = max(longest, played + 1)
            stack.append((played + 1, player.play(games)))
    return longest


class _Player:
    """The strategy as arrays. A branch's key is node * (the number of replies) + reply."""

    def __init__(self, strategy: Strategy, codes: Codes, costs: Costs, deadline: Deadline) -> None:
        self._nodes, self._codes, self._costs = strategy.nodes, codes, costs
        self._choices, self._replies_to = cache(costs.choices), cache(codes.replies_to)
        names = (node.secret if isinstance(node, Found) else node.guess for node in self._nodes)
        self._code_at = np.array([codes.number.get(name, _ILLEGAL) for name in names])
        self._is_leaf = np.array([isinstance(node, Found) for node in self._nodes])
        numbers = {reply: number for number, reply in enumerate(codes.rules.replies)}
        onward = list(map(branches, deadline.watch(self._nodes)))
        keys = np.repeat(np.arange(len(onward)) * len(numbers), list(map(len, onward)))
        keys += np.fromiter(map(numbers.__getitem__, chain.from_iterable(onward)), np.int64)
        targets = np.fromiter(chain.from_iterable(some.values() for some in onward), np.int64)
        order = np.argsort(keys, kind="stable")
        # A last key that is greater than any other gives every search a place to end.
        self._keys = np.append(keys[order], len(onward) * len(numbers))
        self._targets = targets[order]

    def end_at_leaves(self, games: Games) -> Games:
        """Return the games that go on. Each of the others must have found its secret."""
        is_leaf = self._is_leaf[games.nodes]
        is_right = (self._code_at[games.nodes] == games.secrets) & (self._costs.hit is None)
        if len(wrong := np.flatnonzero(is_leaf & ~is_right)):
            secret = self._codes.names[games.secrets[wrong[0]]]
            if self._costs.hit is not None:
                raise self._fault(games, wrong[0], f"it stops without playing {secret}")
            named = self._name_at(games.nodes[wrong[0]])
            raise self._fault(games, wrong[0], f"it names {named}, but {secret} fits")
        return games.only(~is_leaf)

    def play(self, games: Games) -> Games:
        """Return the games after one more guess, and each reply that the maker may give."""
        guesses = self._code_at[games.nodes]
        is_legal = (guesses != _ILLEGAL) & (guesses < self._codes.rules.guess_count)
        if len(wrong := np.flatnonzero(~is_legal)):
            guess = self._name_at(games.nodes[wrong[0]])
            raise self._fault(games, wrong[0], f"the rules do not allow the guess {guess}")
        if self._codes.rules.hard and len(wrong := np.flatnonzero(~self._obeys(games, guesses))):
            guess, secret = self._codes.names[guesses[wrong[0]]], games.secrets[wrong[0]]
            cause = f"hard mode does not allow {guess}, on the way to {self._codes.names[secret]}"
            raise self._fault(games, wrong[0], cause)
        truths = self._codes.replies(guesses, games.secrets, Pairing.PAIRS)[0, : len(guesses)]
        parents, replies, prices = self._every_reply(truths, games.lies)
        keys = games.nodes[parents] * len(self._costs.cheaper) + replies
        places = np.searchsorted(self._keys, keys)
        lies = games.lies[parents] - prices
        after = Games(games.secrets[parents], places, lies, parents, replies, games)
        if len(wrong := np.flatnonzero(self._keys[places] != keys)):
            secret = self._codes.names[after.secrets[wrong[0]]]
            raise self._fault(after, wrong[0], f"it has no branch, but {secret} fits")
        return self._most_lies_only(after._replace(nodes=self._targets[places]))

    def _obeys(self, games: Games, guesses: Array) -> Array:
        """Say of each game whether its guess keeps to all its rows, those of the history too.

        Hard mode has no lies, so each secret has one game, and its replies are the true ones.
        """
        codes, rules = self._codes, self._codes.rules
        colors, places = codes.colors[:, guesses], np.arange(len(guesses))
        obeys = np.ones(len(guesses), np.bool_)
        for hint in self._costs.game.hints:
            played = np.tile(np.array(rules.colors_of(hint.guess), np.uint8)[:, None], len(guesses))
            obeys &= keep_to_rows(
                rules, colors, played, self._replies_to(hint.guess)[games.secrets]
            )
        while games.earlier is not None:
            replies, places, games = games.replies[places], games.parents[places], games.earlier
            played = codes.colors[:, self._code_at[games.nodes[places]]]
            obeys &= keep_to_rows(rules, colors, played, replies)
        return obeys

    def _every_reply(self, truths: Array, lies: Array) -> tuple[Array, Array, Array]:
        """Return three columns: a game's place, a reply that its maker may give, and the cost."""
        kinds = truths.astype(np.int64) * 2 + (lies > 0)  # No reply costs more than one lie.
        counts = np.zeros(2 * len(self._costs.cheaper), np.int64)
        present = np.flatnonzero(np.bincount(kinds))
        choices = [self._choices(*divmod(kind, 2)) for kind in present.tolist()]
        counts[present] = list(map(len, choices))
        replies = np.fromiter(chain.from_iterable(choices), np.int64)
        prices = np.fromiter(chain.from_iterable(some.values() for some in choices), np.int16)
        # Each game takes the run of `replies` that belongs to its kind.
        parents = np.repeat(np.arange(len(kinds)), counts[kinds])
        shifts = counts.cumsum()[kinds] - counts[kinds].cumsum()
        places = np.arange(len(parents)) + shifts[parents]
        return parents, replies[places], prices[places]

    def _most_lies_only(self, games: Games) -> Games:
        """Keep one game for each secret and node: with most lies left, it covers the others."""
        keys = games.secrets * len(self._nodes) + games.nodes
        order = np.argsort(keys * 2**16 - games.lies)
        return games.only(order[np.diff(keys[order], prepend=-1) != 0])

    def _name_at(self, index: int) -> str:
        node = self._nodes[index]
        return node.secret if isinstance(node, Found) else node.guess

    def _fault(self, games: Games, place: int, what: str) -> ProofError:
        path = []
        while games.earlier is not None:
            reply = self._codes.rules.replies[games.replies[place]]
            games, place = games.earlier, games.parents[place]
            path.append((self._name_at(games.nodes[place]), reply))
        return fault("strategy", path[::-1], what)
