"""Code-makers that answer one guess for one secret. The adversary is `answers.every_reply`."""

import hashlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction

from mm_constraints.game.feedback import AnyReply
from mm_constraints.game.game import Game, allowed_replies
from mm_constraints.game.hint import Hint
from mm_constraints.game.lies import must_lie
from mm_constraints.game.rules import Code, Rules
from mm_constraints.support.errors import InputError, quoted

ReplyName = str | int | tuple[object, ...]
"""A reply, its values in a plain tuple, or its name, such as "1,0" or "-YG--"."""

LIE_RATE = 1 / 3
"""The share of rows in which the random maker lies, while its budget lasts."""
_RATE_STEPS = 10**9
_MOST_REPLIES_SHOWN = 30


@dataclass(frozen=True)
class MakerTurn:
    """What a code-maker knows when it must answer.

    Attributes:
        hints: The rows before this one.
        truth: The true reply to `guess`.
        allowed: Each reply that the rules allow now, in order, with the number of lies it costs.
    """

    rules: Rules = field(repr=False)
    hints: tuple[Hint, ...]
    secret: Code
    guess: Code
    truth: AnyReply
    lies_left: int
    allowed: Mapping[AnyReply, int] = field(repr=False)


Maker = Callable[[MakerTurn], ReplyName]


def ask(
    maker: Maker,
    game: Game,
    hints: tuple[Hint, ...],
    secret: Code,
    guess: Code,
    truth: AnyReply,
    lies_left: int,
) -> AnyReply:
    """Return a maker's reply, or refuse it if it breaks the rules.

    The maker is not called if the rules leave it only the truth.
    """
    if not lies_left and game.truth_is_free:
        return truth
    if not (allowed := allowed_replies(game, truth)):
        return truth
    if not lies_left:
        allowed = {reply: cost for reply, cost in allowed.items() if not cost}
    given = maker(MakerTurn(game.rules, hints, secret, guess, truth, lies_left, allowed))
    if type(given) is type(truth) and given in allowed:
        return given
    try:
        if (reply := reply_named(game, given)) not in allowed:
            model = game.rules.lie_model
            raise InputError(f"the lie model {model} forbids {reply} where the truth is {truth}")
    except InputError as error:
        place = f"the maker's reply in row {len(hints) + 1}, for the secret {secret}"
        raise InputError(f"{place}: {error}") from None
    return reply


def answer(maker: Maker, game: Game, secret: Code, guess: Code) -> AnyReply:
    """Return what a maker says to the next guess, after the rows that `game` holds.

    >>> game = Game(Rules.of(), lies=1)
    >>> [answer(lambda turn: "0,0", game, "1234", guess) for guess in ("1243", "1234")]
    [Reply(black=0, white=0), Reply(black=4, white=0)]
    """
    truth = game.rules.score(secret, guess)
    return ask(maker, game, game.hints, secret, guess, truth, lies_left_for(game, secret))


def random_lies(game: Game, seed: int, rate: float | None = None) -> Maker:
    """Return a maker whose lies depend only on the seed, the secret and the row.

    So one game goes the same way whether it is played alone or among all the others.
    """
    odds = _odds(game, rate)

    def maker(turn: MakerTurn) -> AnyReply:
        place = f"{seed} {len(turn.hints) + 1} {turn.secret}"
        chance = int.from_bytes(hashlib.blake2b(place.encode(), digest_size=8).digest())
        which, whether = divmod(chance, odds.denominator)
        if whether < odds.numerator:
            lies = [reply for reply in turn.allowed if reply != turn.truth]
        elif turn.allowed.get(turn.truth) == 0:
            return turn.truth
        else:  # A table of costs may charge for the truth, or forbid it.
            lies = [reply for reply, cost in turn.allowed.items() if not cost]
        return lies[which % len(lies)] if lies else turn.truth

    return maker


def _odds(game: Game, rate: float | None) -> Fraction:
    if must_lie(game.rules.lie_model):
        if rate not in (None, 1):
            raise InputError(f"the lie model {game.rules.lie_model} takes no rate of lying")
        return Fraction(1)
    rate = LIE_RATE if rate is None else rate
    if not isinstance(rate, int | float | Fraction) or not 0 <= rate <= 1:
        raise InputError(f"the rate of lying must be from 0 to 1, not {quoted(rate)}")
    return Fraction(rate).limit_denominator(_RATE_STEPS)


def reply_named(game: Game, given: ReplyName) -> AnyReply:
    """Return the reply with this name. Refuse an unknown one, and one that would end the game."""
    values = given if isinstance(given, tuple | list) else (given,)
    text = " ".join(str(value) for value in values if value is not None)
    has_pegs = game.rules.reply_table is None  # A label has one spelling.
    name = ",".join(text.strip("() ").replace(",", " ").split())
    for reply in game.replies:
        if str(reply) == text or (str(reply).casefold() == name.casefold() and has_pegs):
            return reply
    if str(game.rules.hit).casefold() == name.casefold():
        raise InputError(
            f"the lie cannot be {quoted(name)}: in this game a hit is never falsely announced"
        )
    replies = game.replies
    if len(replies) > _MOST_REPLIES_SHOWN:
        advice = f"write one such as {replies[len(replies) // 4]}"
    else:
        advice = f"choose from {' '.join(map(str, replies))}"
    raise InputError(f"{quoted(name or None)} is not a reply of this game: {advice}")


def lies_left_for(game: Game, secret: Code) -> int:
    """Return the lies that the maker has left if this is the secret. It must fit the rows."""
    needed = game.history.lies_needed(secret)
    if needed is None or needed > game.lies:
        raise InputError(f"the secret {quoted(secret)} does not fit the rows already played")
    return game.lies - needed
