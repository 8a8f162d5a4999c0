"""A round of play, one move at a time. It has no input or output: a caller supplies the moves."""

import random
from contextlib import suppress
from dataclasses import dataclass, field, replace

from mm_constraints.classroom import adversary
from mm_constraints.classroom.chance import chance_of_play, choose_seed, random_secret
from mm_constraints.classroom.computer_maker import ComputerMaker, RoundMaker, maker_named
from mm_constraints.classroom.wording import usual_attempts
from mm_constraints.drawing.rule_words import describe_code
from mm_constraints.game.feedback import AnyReply
from mm_constraints.game.game import Game, Goal, may_lie
from mm_constraints.game.hard import hard_mode_breach
from mm_constraints.game.hint import Hint, hint_of
from mm_constraints.game.history import MAX_HINTS, History
from mm_constraints.game.lexicons import is_word
from mm_constraints.game.rules import Code, Rules
from mm_constraints.game.wording import reply_in_words
from mm_constraints.hint_model.choose import build_model
from mm_constraints.hint_model.question import Question
from mm_constraints.reading.moves import read_code
from mm_constraints.strategies.advice.suggestion import Suggestion
from mm_constraints.strategies.makers import Maker
from mm_constraints.strategies.names import StrategyName
from mm_constraints.support.choice import Choice
from mm_constraints.support.deadline import Deadline
from mm_constraints.support.errors import InputError, OutOfTimeError, quoted, require_count
from mm_constraints.support.phrases import counted
from mm_constraints.support.progress import Progress, silent


class Awaited(Choice):
    """The move that a round needs next."""

    GUESS = "guess"
    REPLY = "reply"
    SECRET = "secret"
    NOTHING = "nothing"


@dataclass(frozen=True)
class MalformedGuess:
    """Something submitted that was not a legal guess, and why. Attempts count from 1."""

    attempt: int
    text: str
    reason: str


@dataclass(frozen=True)
class Round:
    """One round, in which one code is to be broken.

    A round never changes. Each move returns a new round, or raises `InputError` if it is illegal.

    Attributes:
        game: The rules, and the rows so far.
        attempts: The number of guesses allowed.
        secret: The code, or None if a person holds it and has not revealed it. Against the
            adversary it is some code that fits, and may change with each row.
        pending: The guess that awaits its reply, if there is one.
        malformed: Whatever was given to `submit` and was not a legal guess. Each used an attempt.
    """

    game: Game
    attempts: int
    secret: Code | None = None
    pending: Code | None = None
    malformed: tuple[MalformedGuess, ...] = ()
    _maker: ComputerMaker | None = field(default=None, repr=False)
    _is_hit_denied: bool = field(default=False, repr=False)

    @property
    def history(self) -> History:
        """The rows so far, with the secret if it is known."""
        return replace(self.game.history, secret=self.secret)

    @property
    def is_won(self) -> bool:
        """Whether the last guess is the secret. In Fibble, five greens do not prove that."""
        return bool(self.game.hints) and self.game.hints[-1].guess == self.secret

    @property
    def may_be_won(self) -> bool:
        """Whether the last reply could be either the win or a false hit.

        Only the maker knows. Call `reveal` with the last guess if it won, or else `deny_hit`.
        """
        is_open = self.secret is None and self.pending is None and not self._is_hit_denied
        game = self.game
        return is_open and game.follows_false_hit and game.rules.is_secret(game.hints[-1].guess)

    @property
    def score(self) -> int | None:
        """The guesses used to win, or one more than were allowed for a loss. None during play."""
        used = self._used
        if self.is_won:
            return used
        return self.attempts + 1 if used >= self.attempts and not self.may_be_won else None

    @property
    def awaits(self) -> Awaited:
        """The move that is due.

        A person who is the maker must give the secret when the guesses run out, when no code fits
        the replies, and when `may_be_won` is true.
        """
        if self.pending is not None:
            return Awaited.REPLY
        if self.may_be_won:
            return Awaited.SECRET
        if self.secret is None and (self.score is not None or not some_code_fits(self.game)):
            return Awaited.SECRET
        return Awaited.GUESS if self.score is None else Awaited.NOTHING

    def guess(self, code: Code) -> "Round":
        """Play a guess. It is answered at once, unless a person has to choose the reply."""
        self._require_turn()
        return self._answered(self._legal(self.game.rules.read_code(code)))

    def submit(self, text: object) -> "Round":
        """Play an agent's answer. If it is not a legal guess, record that and use up an attempt.

        >>> played = start_round(Game(Rules.of()), secret="1234").submit("pass").submit("1 2 3 4")
        >>> [wrong.text for wrong in played.malformed], played.score
        (['pass'], 2)
        """
        self._require_turn()
        try:
            if not isinstance(text, str):
                raise InputError(f"a guess must be text, not {quoted(text)}")
            code = self._legal(read_code(self.game.rules, text))
        except InputError as error:
            wrong = MalformedGuess(self._used + 1, str(text), str(error))
            return replace(self, malformed=(*self.malformed, wrong))
        return self._answered(code)

    def reply(self, reply: AnyReply) -> "Round":
        """Answer the pending guess."""
        rules = self.game.rules
        if self.pending is None:
            raise InputError("no guess awaits a reply")
        if reply not in rules.replies:
            pegs = counted(rules.pegs, "peg")
            raise InputError(f"no guess of {pegs} can get {reply_in_words(reply)}")
        played = self._after(self.pending, reply)
        if self.secret is not None and played.first_mistake(self.secret):
            raise InputError("the rules do not allow that reply here. Count again")
        return _with_proven_win(played)

    def deny_hit(self) -> "Round":
        """Say that the last reply was a false hit, so that the game goes on."""
        if not self.may_be_won:
            raise InputError("deny_hit is only for a round in which may_be_won is true")
        return replace(self, _is_hit_denied=True)

    def reveal(self, secret: Code) -> "Round":
        """Reveal the secret. If the rules allowed every reply for it, the round records it.

        Otherwise the first wrong reply is replaced by the true one, the later rows are taken back,
        and play goes on with the secret still unknown. If the rules forbid the true reply too, as
        in Fibble, that row awaits a new reply.
        """
        secret = valid_secret(self.game.rules, secret)
        if (row := self.first_mistake(secret)) is None:
            return replace(self, secret=secret)
        guess = self.game.hints[row - 1].guess
        corrected = self.back_to(row).reply(self.game.rules.score(secret, guess))
        if guess == secret:
            return replace(corrected, secret=secret)
        return self.back_to(row) if corrected.first_mistake(secret) else corrected

    def back_to(self, row: int) -> "Round":
        """Take back this row's reply and all later rows, so that its guess awaits a reply again."""
        require_count("the row", row, 1, len(self.game.hints))
        guess = self.game.hints[row - 1].guess
        return replace(self._with(self.game.hints[: row - 1]), secret=None, pending=guess)

    def first_mistake(self, secret: Code) -> int | None:
        """Return the first row whose reply breaks the rules if this is the secret, or None."""
        hints = self.game.hints
        for row, hint in enumerate(hints, 1):
            lies = replace(self.game, hints=hints[:row]).history.lies_needed(secret)
            denies_the_hit = hint.guess == secret and row < len(hints)
            if lies is None or lies > self.game.lies or denies_the_hit:
                return row
        return None

    def advice(
        self,
        *,
        strategy: str = StrategyName.OPTIMAL_WORST,
        time_limit: float = 3.0,
        progress: Progress = silent,
    ) -> Suggestion:
        """Suggest a guess. If none is found within `time_limit`, go on until one is."""
        from mm_constraints.strategies.advice.adviser import Adviser

        while True:
            with suppress(OutOfTimeError):
                name, deadline = StrategyName(strategy), Deadline(time_limit)
                return Adviser(name, deadline, progress, in_play=True).advise(self.game)
            Deadline().check()  # Only Ctrl-C ends the wait.
            time_limit = 2 * time_limit + 1

    @property
    def _used(self) -> int:
        return len(self.game.hints) + len(self.malformed)

    def _require_turn(self) -> None:
        is_over = self.is_won or self.game.was_hit or self._used >= self.attempts
        if self.pending is not None or is_over:
            raise InputError("this round takes no guess now")

    def _legal(self, code: Code) -> Code:
        rules = self.game.rules
        if not rules.is_guess(code):
            raise InputError(f"{quoted(code)} is not allowed. {describe_code(rules)}")
        if self._takes_words_only and not self._is_word(code):
            raise InputError(f"{quoted(code)} is not in the word list")
        if breach := hard_mode_breach(rules, self.game.hints, code):
            raise InputError(str(breach))
        return code

    def _answered(self, code: Code) -> "Round":
        if self.secret is not None and self._maker is not None:
            reply, secret = self._maker.respond(self.game, self.secret, code)
            return replace(self._after(code, reply), secret=secret)
        if self.secret is not None and (code == self.secret or not may_lie(self.game)):
            return self._after(code, self.game.rules.score(self.secret, code))
        return replace(self, pending=code)

    @property
    def _takes_words_only(self) -> bool:
        """Whether guesses must be bundled words. Not if the secret may be some other string."""
        return self.secret is not None and self._is_word(self.secret)

    def _is_word(self, code: Code) -> bool:
        rules = self.game.rules
        if rules.lexicon is None:
            return False
        return is_word(rules.lexicon, code) or code in rules.extra_guesses

    def _after(self, guess: Code, reply: AnyReply) -> "Round":
        return self._with((*self.game.hints, hint_of(guess, reply)))

    def _with(self, hints: tuple[Hint, ...]) -> "Round":
        game = replace(self.game, hints=hints)
        return replace(self, game=game, pending=None, _is_hit_denied=False)


def start_round(
    game: Game,
    mode: str = "break",
    *,
    attempts: int | None = None,
    seed: int | None = None,
    secret: Code | None = None,
    maker: str | Maker | None = None,
) -> Round:
    """Begin a round. If `game` already holds rows, the round goes on after them.

    Args:
        mode: "break" if the computer holds the code and replies, or "make" if you do.
        attempts: The guesses allowed. The default is 10, or 6 in Wordle, 9 in Fibble, 20 in Jotto.
        seed: With the same seed, the computer chooses the same code and the same lies.
        secret: The computer's code, in place of a random one.
        maker: How the computer replies, within the game's lie budget. "honest" never lies.
            "random", the default, lies in about a third of the rows. "liar" lies as early as it
            can. "adversary" has no fixed secret, and gives the least helpful reply. You can also
            give a function from a `MakerTurn` to a reply.

    >>> from mm_constraints import Rules
    >>> played = start_round(Game(Rules.of(preset="cemc")), seed=3).guess("556").guess("565")
    >>> played.game.hints[0].black, str(played.awaits), played.score
    (1, 'nothing', 2)
    """
    if mode not in ("break", "make"):
        raise InputError(f"unknown mode {quoted(mode)}: choose from break, make")
    if game.goal is not Goal.GUESS:
        raise InputError(f"a round is played to the hit, so it needs the goal {Goal.GUESS}")
    attempts = usual_attempts(game.rules) if attempts is None else attempts
    blank = Round(game, require_count("attempts", attempts, 1, MAX_HINTS))
    if mode == "make":
        if (secret, maker) != (None, None):
            raise InputError('in the mode "make" you are the maker: drop secret and maker')
        return _with_proven_win(blank)
    chance = chance_of_play(choose_seed(seed))
    played = made_by_computer(blank, chance, secret, maker_named(game, maker))
    if played.secret is not None and played.first_mistake(played.secret):
        raise InputError(f"these rows were not played with this {'secret' if secret else 'seed'}")
    return played


def _with_proven_win(played: Round) -> Round:
    """If the last reply can only be a true hit, record that guess as the secret."""
    if not played.game.was_hit:
        return played
    guess = played.game.hints[-1].guess
    fits = played.game.rules.is_secret(guess) and not played.first_mistake(guess)
    return replace(played, secret=guess) if fits else played


def made_by_computer(
    blank: Round,
    chance: random.Random,
    secret: Code | None = None,
    maker: RoundMaker | Maker = RoundMaker.RANDOM,
) -> Round:
    """Return the round with the computer as its maker. By default the secret is drawn at random."""
    rules = blank.game.rules
    if maker is RoundMaker.ADVERSARY:
        if secret is not None:
            raise InputError("the adversary chooses its secret as the game goes: drop secret")
        secret = adversary.any_secret(blank.game, chance)
    else:
        secret = random_secret(rules, chance) if secret is None else valid_secret(rules, secret)
    return replace(blank, secret=secret, _maker=ComputerMaker(maker, chance.getrandbits(64)))


def valid_secret(rules: Rules, code: str) -> Code:
    """Read a secret. An error does not quote it, since the other player may be looking."""
    with suppress(InputError):
        if rules.is_secret(secret := rules.read_code(code)):
            return secret
    raise InputError(f"that cannot be the code. {describe_code(rules)}")


def some_code_fits(game: Game) -> bool:
    question = Question.within_budget(game.history)
    return not game.hints or build_model(game.history, Deadline()).find(question) is not None
