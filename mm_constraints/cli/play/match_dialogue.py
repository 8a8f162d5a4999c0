"""A whole run of `mm play`: its rounds, the recap of each, and the scores."""

from collections.abc import Iterator
from contextlib import suppress

from rich.text import Text

from mm_constraints.checking.check import judge
from mm_constraints.classroom.briefing import rules_in_words
from mm_constraints.classroom.match import COMPUTER, YOU, Match, result_in_words
from mm_constraints.classroom.recap import codes_left, ending_in_words, hindsight, idle_rows
from mm_constraints.classroom.round import Round
from mm_constraints.classroom.saving import RoundFiles
from mm_constraints.cli.board import board
from mm_constraints.cli.play.round_dialogue import Computer, RoundDialogue, row_notes
from mm_constraints.cli.play.terminal import QuitError, Terminal
from mm_constraints.game.game import may_lie
from mm_constraints.support.deadline import Deadline
from mm_constraints.support.phrases import printable


def play_match(match: Match, computer: Computer, files: RoundFiles | None) -> None:
    """Play until the match is over or a player quits. `match` is up to date however it ends."""
    terminal = Terminal(list(_instructions(match)))
    terminal.say(*terminal.instructions)
    with suppress(QuitError):
        for _ in range(match.length):
            _play_round(match, terminal, computer, files)
    if match.length > 1:
        terminal.say("", Text(result_in_words(match), "bold green" if match.is_complete else ""))


def _play_round(
    match: Match, terminal: Terminal, computer: Computer, files: RoundFiles | None
) -> None:
    number, is_alone = len(match.rounds) + 1, match.length == 1
    breaker, maker = match.roles(number - 1)
    dialogue = RoundDialogue(match.blank, breaker, maker, terminal, computer, offers_hints=is_alone)
    terminal.say("")
    if not is_alone:
        breaks = "break" if breaker == YOU else "breaks"
        terminal.say(Text(f"Round {number} of {match.length}: {breaker} {breaks}.", "bold"))
    try:
        dialogue.play()
    finally:
        match.rounds.append(played := dialogue.round)
        # Save before printing, since play may have stopped because printing failed.
        saved = files.save(number, played.history) if files and played.game.hints else None
        if played.secret is not None:
            _show_recap(terminal, played, breaker, computer.seconds)
        if saved:
            terminal.say(printable(f"Saved as {saved}."))
    if not is_alone:
        totals = ", ".join(f"{name} {total}" for name, total in match.totals.items())
        terminal.say(f"That scores {played.score}. Totals: {totals}.")


def _show_recap(terminal: Terminal, played: Round, breaker: str, seconds: float) -> None:
    """Show a round with its false rows and the codes that each row left, then how it ended."""
    ending = ending_in_words(played, "I" if breaker == COMPUTER else breaker)
    ending_line = Text(ending, "bold green" if played.is_won else "bold")
    if not played.game.hints:
        terminal.say(ending_line)
        return
    verdict, left = judge(played.history), codes_left(played)
    idle = dict.fromkeys(idle_rows(played, left), Text("<- ruled nothing out", "dim"))
    terminal.draw(board(played.history, [f"{n:,}" for n in left[1:]], idle | row_notes(verdict)))
    terminal.say(ending_line, *([verdict.headline] if may_lie(played.game) else []))
    looks_back = breaker != COMPUTER and played.score is not None
    if looks_back and (lines := list(hindsight(played.game.history, Deadline(seconds)))):
        terminal.say("", "What the replies had proven:", *(f"  {line}" for line in lines))


def _instructions(match: Match) -> Iterator[str]:
    yield from rules_in_words(match.blank.game)
    if match.length > 1:
        yield (
            f"The breaker scores the guesses used, or {match.blank.attempts + 1} if all miss. "
            "The lower total wins."
        )
    elif match.players[1] == COMPUTER:
        yield "Type hint for a good guess, or why for a step of reasoning from the replies so far."
    if COMPUTER in match.players[: match.length]:
        yield "To change a reply that you gave, type fix and the number of its row."
    yield "Type help to see this again, or quit to stop."
