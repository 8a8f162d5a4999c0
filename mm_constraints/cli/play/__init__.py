"""`mm play`: a game or a match in the terminal."""

import sys
from contextlib import redirect_stdout

import click

from mm_constraints.cli import options
from mm_constraints.cli.output import Exit, show_json
from mm_constraints.cli.strategy_options import strategy_flag
from mm_constraints.game.game import Game
from mm_constraints.game.history import MAX_HINTS
from mm_constraints.game.rule_options import RuleOptions
from mm_constraints.game.rules import Rules
from mm_constraints.support.deadline import require_seconds
from mm_constraints.support.errors import InputError, require_count

MAX_ROUNDS = 100


@click.command()
@click.argument("mode", type=click.Choice(["break", "make", "match"]), default="break")
@click.option("--players", metavar="A,B", help="The players of a match. Either may be Computer.")
@click.option("--rounds", type=int, metavar="N", help="An even number, for a match.  [default: 2]")
@click.option(
    "--attempts",
    type=int,
    metavar="N",
    help="Guesses in a round.  [default: 10; Wordle 6, Fibble 9, Jotto 20]",
)
@options.lies_flag
@options.honest_hits_flag
@click.option(
    "-o", "--output", metavar="FILE", help="Save the game to this file, even if you quit."
)
@options.peg_rule_flags
@strategy_flag("optimal-worst")
@click.option(
    "--time-limit",
    default=3.0,
    metavar="SECONDS",
    help="The computer's time to think about a guess.  [default: 3]",
)
@options.seed_flag
@options.json_flag
def command(
    mode: str,
    players: str | None,
    rounds: int | None,
    attempts: int | None,
    lies: int | None,
    honest_hits: bool,
    output: str | None,
    rule_options: RuleOptions,
    strategy: str,
    time_limit: float,
    seed: int | None,
    as_json: bool,
) -> Exit:
    """Play in the terminal, against the computer or a friend.

    \b
      break  You break the computer's code. This is the default.
      make   The computer breaks yours, and finds any mistake in your replies.
      match  Two players take turns to break. The lower total of guesses wins.

    With --json the game is shown on standard error, and its record is printed at the end.

    \b
    Examples:
      mm play --lies 1
      mm play --preset fibble
      mm play make --preset cemc -o game.txt
      mm play match --preset cemc --players Ann,Ben --rounds 4
    """
    from mm_constraints.classroom.chance import chance_of_play, choose_seed
    from mm_constraints.classroom.match import COMPUTER, YOU, Match, match_to_json, players_named
    from mm_constraints.classroom.round import Round
    from mm_constraints.classroom.saving import RoundFiles
    from mm_constraints.classroom.wording import usual_attempts
    from mm_constraints.cli.play.match_dialogue import play_match
    from mm_constraints.cli.play.round_dialogue import Computer

    if mode != "match" and (players is not None or rounds is not None):
        raise InputError("--players and --rounds are for a match: run mm play match")
    if mode == "match":
        rounds = require_count("--rounds", 2 if rounds is None else rounds, 2, MAX_ROUNDS)
        if rounds % 2:
            raise InputError(
                f"--rounds must be even, so that both players break as often, not {rounds}"
            )
    rules = Rules.of(**rule_options)
    attempts = usual_attempts(rules) if attempts is None else attempts
    require_count("--attempts", attempts, 1, MAX_HINTS)
    require_seconds(time_limit)
    seed = choose_seed(seed)
    blank = Round(Game(rules, lies or 0, honest_hits=honest_hits), attempts)
    computer = Computer(strategy, time_limit, chance_of_play(seed))
    usual_players = (COMPUTER, YOU) if mode == "make" else (YOU, COMPUTER)
    match = Match(usual_players if players is None else players_named(players), blank, rounds or 1)
    files = None if output is None else RoundFiles(output, match.length)
    try:
        with redirect_stdout(sys.stderr if as_json else sys.stdout):
            play_match(match, computer, files)
    except KeyboardInterrupt:
        click.get_current_context().meta["interrupted"] = True
    if as_json:
        show_json({**match_to_json(match), "seed": seed})
    return Exit.YES
