"""One round of `mm play` on a terminal: ask for each move that it awaits, and show the result."""

import random
import sys
from contextlib import suppress
from dataclasses import dataclass, field, replace

import click
from rich.text import Text

from mm_constraints.checking.check import check, judge
from mm_constraints.checking.verdict import HistoryVerdict
from mm_constraints.classroom.briefing import scoring_example
from mm_constraints.classroom.match import COMPUTER
from mm_constraints.classroom.round import (
    Awaited,
    Round,
    made_by_computer,
    some_code_fits,
    valid_secret,
)
from mm_constraints.classroom.wording import wording
from mm_constraints.cli.board import board
from mm_constraints.cli.output import long_work
from mm_constraints.cli.play.terminal import Terminal
from mm_constraints.drawing.rule_words import small_lie
from mm_constraints.game.rules import Code, Rules
from mm_constraints.game.wording import reply_in_words
from mm_constraints.reading.moves import read_code, read_reply
from mm_constraints.reasons.derivation import case_lines
from mm_constraints.reasons.derive import derive
from mm_constraints.reasons.facts import Fact
from mm_constraints.strategies.advice.report import kind_of_code
from mm_constraints.strategies.advice.suggestion import Suggestion
from mm_constraints.support.deadline import Deadline
from mm_constraints.support.errors import InputError, OutOfTimeError
from mm_constraints.support.phrases import counted
from mm_constraints.support.progress import silent

_LEAST_SECONDS_TO_EXPLAIN = 1.0


class _TakenBackError(Exception):
    """A reply was taken back, so the question that was being asked no longer stands."""


@dataclass(frozen=True)
class Computer:
    """The computer as a player. `seconds` is its time to think about one guess."""

    strategy: str
    seconds: float
    chance: random.Random

    def think(self, played: Round) -> Suggestion:
        with long_work() as progress, suppress(OutOfTimeError):
            show = progress if sys.stderr.isatty() else silent
            show("Thinking...")
            advice = played.advice(strategy=self.strategy, time_limit=self.seconds, progress=show)
        if click.get_current_context().meta.get("interrupted"):
            raise KeyboardInterrupt
        return advice


@dataclass
class RoundDialogue:
    """A round in play. `round` is up to date however the play ends."""

    round: Round
    breaker: str
    maker: str
    terminal: Terminal
    computer: Computer
    offers_hints: bool
    _told: set[Fact] = field(default_factory=set)
    _has_doubted: bool = False

    @property
    def rules(self) -> Rules:
        return self.round.game.rules

    @property
    def _seconds_to_explain(self) -> float:
        return max(self.computer.seconds, _LEAST_SECONDS_TO_EXPLAIN)

    def play(self) -> None:
        self._begin()
        moves = {Awaited.GUESS: self._guess, Awaited.REPLY: self._reply}
        while (awaited := self.round.awaits) is not Awaited.NOTHING:
            with suppress(_TakenBackError):
                self.round = moves.get(awaited, self._reveal)()
                if awaited is not Awaited.SECRET and self.round.pending is None:
                    self._show_reply()

    def _begin(self) -> None:
        if self.maker == COMPUTER:
            self.round = made_by_computer(self.round, self.computer.chance)
            self.terminal.say("I have chosen a code.")
        elif self.breaker == COMPUTER:
            self.terminal.say("Think of a code, and write it down. I will guess it.")
        else:
            prompt = f"{self.maker}, type your code (it will not show)"
            secret = self.terminal.ask(prompt, self._read_secret, hidden=True)
            self.round = self.round.reveal(secret)

    def _guess(self) -> Round:
        if self.breaker == COMPUTER:
            advice = self.computer.think(self.round)
            assert advice.guess is not None, "some code fits"
            if self.rules.lexicon is not None and not advice.likely:
                self._show_doubt()
            return self.round.guess(advice.guess)
        turn = self._turn() if self.maker == COMPUTER else f"{self.breaker}, {self._turn().lower()}"
        helps = {"hint": self._hint, "why": self._why}
        commands = helps if self.offers_hints else dict.fromkeys(helps, _no_hints)
        return self.terminal.ask(
            turn, lambda text: self.round.guess(read_code(self.rules, text)), commands
        )

    def _reply(self) -> Round:
        guess, form = self.round.pending, wording(self.rules).prompt
        if self.breaker == COMPUTER:
            prompt, commands = f"{self._turn()} is {guess}. Your reply ({form})", {"fix": self._fix}
        else:
            prompt, commands = f"{self.maker}, your reply to {guess} ({form})", {}
        return self.terminal.ask(
            prompt, lambda text: self.round.reply(read_reply(self.rules, text)), commands
        )

    def _show_reply(self) -> None:
        if self.terminal.is_live:
            self.terminal.draw(board(self.round.history))
        elif self.breaker != COMPUTER:
            self.terminal.say(f"  {reply_in_words(self.round.game.hints[-1])}")
        last = self.round.game.hints[-1]
        if self.round.secret not in (None, last.guess) and self.rules.announces_hit(last):
            self.terminal.say(f"That reply is false too: {last.guess} is not the code.")

    def _reveal(self) -> Round:
        history = self.round.history
        if self.round.may_be_won:
            guess = history.hints[-1].guess
            prompt = f"That could be a false hit. Is {guess} your code? (yes or no)"
            if not self.terminal.ask(prompt, _read_yes_or_no, {"fix": self._fix}):
                return self.round.deny_hit()
            return self._check_replies(guess)
        if some_code_fits(self.round.game):
            self.terminal.say("I am out of guesses.")
        else:
            self._show_dead_end()
        secret = self.terminal.ask("Your code", self._read_secret, {"fix": self._fix})
        return self._check_replies(secret)

    def _check_replies(self, secret: Code) -> Round:
        history, revealed = self.round.history, self.round.reveal(secret)
        if (row := self.round.first_mistake(secret)) is not None:
            truth = scoring_example(self.rules, secret, history.hints[row - 1].guess)
            self.terminal.draw(
                board(history, (), row_notes(judge(replace(history, secret=secret))))
            )
            self.terminal.say(
                Text(f"The first mistake is in row {row}: {truth}.", "bold"),
                "I will put that right, forget your code, and go on from there."
                if revealed.pending is None
                else f"Give that reply again, so that {small_lie(self.rules)}.",
            )
        return revealed

    def _show_dead_end(self) -> None:
        verdict = self._verdict()
        self.terminal.draw(board(self.round.history, (), row_notes(verdict)))
        self._say_verdict(verdict)
        self.terminal.say(
            "Tell me your code and I will find the mistake, or type fix and a row's number."
        )

    def _show_doubt(self) -> None:
        """If only rare words fit, say once that a reply may be wrong, and then play on."""
        if not self._has_doubted and (verdict := self._verdict()).doubt is not None:
            self._has_doubted = True
            self._say_verdict(verdict)
            self.terminal.say(
                "I will play on. If a reply was wrong, type fix and its row's number."
            )

    def _verdict(self) -> HistoryVerdict:
        return check(self.round.game.history, time_limit=self._seconds_to_explain).full_verdict

    def _say_verdict(self, verdict: HistoryVerdict) -> None:
        self.terminal.say(Text(verdict.opening, "bold"), *verdict.sentences[1:])

    def _hint(self, _: str) -> None:
        advice = self.computer.think(self.round)
        count = counted(advice.count, kind_of_code(advice))
        floor = "" if advice.count_complete else "At least "
        self.terminal.say(f"{floor}{count} could be mine. Try {advice.guess}.")

    def _why(self, _: str) -> None:
        """Tell the first step that has not been told yet."""
        derivation = derive(self.round.game.history, Deadline(self._seconds_to_explain))
        for step in derivation.steps:
            if not self._told.issuperset(step.facts):
                self._told.update(step.facts)
                self.terminal.say(step.text, *(f"  {line}" for line in case_lines(step.cases)))
                return
        self.terminal.say(derivation.conclusion)

    def _fix(self, text: str) -> None:
        rows = [str(row) for row in range(1, len(self.round.game.hints) + 1)]
        if not rows:
            raise InputError("there is no reply to fix yet")
        if (row := text.lower().removeprefix("row").strip() or rows[-1]) not in rows:
            raise InputError(f"type fix and a row's number, such as fix {rows[-1]}")
        self.round, self._has_doubted = self.round.back_to(int(row)), False
        raise _TakenBackError

    def _read_secret(self, text: str) -> Code:
        with suppress(InputError):
            text = read_code(self.rules, text)
        return valid_secret(self.rules, text)

    def _turn(self) -> str:
        return f"Guess {len(self.round.game.hints) + 1} of {self.round.attempts}"


def row_notes(verdict: HistoryVerdict) -> dict[int, Text]:
    """Return what a verdict says beside the rows of a board."""
    notes = {row.row: row.note or ("conflict" if row.in_conflict else "") for row in verdict.rows}
    return {row: Text(f"<- {note}", "red") for row, note in notes.items() if note}


def _read_yes_or_no(text: str) -> bool:
    if text.lower() not in ("y", "yes", "n", "no"):
        raise InputError("type yes or no")
    return text.lower().startswith("y")


def _no_hints(_: str) -> None:
    raise InputError("there are no hints in a match")
