"""The code-makers in the form that `Playout` needs: each answers a guess for many secrets."""

from collections import defaultdict
from collections.abc import Callable
from typing import TYPE_CHECKING

from mm_constraints.game.game import Game
from mm_constraints.game.history import MAX_HINTS
from mm_constraints.game.lies import must_lie
from mm_constraints.strategies.makers import Maker, ReplyName, ask, random_lies, reply_named
from mm_constraints.support.errors import require_count

if TYPE_CHECKING:
    from mm_constraints.strategies.position import Position

SecretsByReply = dict[int, list[int]]
Answers = Callable[["Position", int, list[int]], SecretsByReply]
"""Takes a position, a guess, and secrets that the guess misses. Groups them by their replies."""


def truthful(position: "Position", guess: int, secrets: list[int]) -> SecretsByReply:
    return position.numbered.parts(guess, secrets)


def every_reply(position: "Position", guess: int, secrets: list[int]) -> SecretsByReply:
    """Give each secret every reply that the rules allow, the truth first. This is the adversary."""
    if not position.allows_lies:
        return truthful(position, guess, secrets)
    numbered, lies_left = position.numbered, position.lies_left_by_number
    groups = defaultdict(list)
    for secret, truth in zip(secrets, numbered.truths(guess, secrets).tolist(), strict=True):
        for reply in numbered.affordable(truth, lies_left[secret]):
            groups[reply].append(secret)
    return groups


def asking(game: Game, maker: Maker) -> Answers:
    """Adapt a maker that answers for one secret at a time."""
    replies = game.rules.replies
    number_of = {reply: number for number, reply in enumerate(replies)}

    def answers(position: "Position", guess: int, secrets: list[int]) -> SecretsByReply:
        if not position.allows_lies:
            return truthful(position, guess, secrets)
        numbered, hints, left = position.numbered, position.hints, position.lies_left_by_number
        played, truths = numbered.code(guess), numbered.truths(guess, secrets).tolist()
        given = (
            ask(maker, game, hints, numbered.code(secret), played, replies[truth], left[secret])
            for secret, truth in numbered.deadline.watch(zip(secrets, truths, strict=True))
        )
        return numbered.grouped(secrets, map(number_of.__getitem__, given))

    return answers


def usual_answers(game: Game, seed: int = 0) -> Answers:
    """Return the default maker: the honest one, or a random one if the rules forbid the truth."""
    if game.truth_is_free:
        return truthful
    return asking(game, random_lies(game, seed, None if must_lie(game.rules.lie_model) else 0))


def fixed_lie(game: Game, lie: ReplyName, lie_round: int, seed: int = 0) -> Answers:
    """Give a fixed reply in one row, even if it happens to be true or no code could give it.

    The default maker answers in the other rows, and wherever the lie model forbids that reply.
    """
    require_count("the row of the lie", lie_round, len(game.hints) + 1, MAX_HINTS)
    reply, usual = game.replies.index(reply_named(game, lie)), usual_answers(game, seed)
    depth = lie_round - len(game.hints) - 1

    def answers(position: "Position", guess: int, secrets: list[int]) -> SecretsByReply:
        if position.depth != depth:
            return usual(position, guess, secrets)
        allowing = position.after(guess, reply).lies_left_by_number
        others = [secret for secret in secrets if secret not in allowing]
        groups = usual(position, guess, others) if others else {}
        deceived = [secret for secret in secrets if secret in allowing]
        return groups | {reply: deceived} if deceived else groups

    return answers
