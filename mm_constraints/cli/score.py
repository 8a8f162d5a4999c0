"""`mm score`"""

import click

from mm_constraints.cli.options import honest_hits_flag, json_flag, peg_rule_flags
from mm_constraints.cli.output import Exit, show_json
from mm_constraints.game.rule_options import RuleOptions
from mm_constraints.game.wording import reply_in_words


@click.command("score")
@click.argument("secret")
@click.argument("guess")
@peg_rule_flags
@honest_hits_flag
@json_flag
def command(
    secret: str, guess: str, rule_options: RuleOptions, honest_hits: bool, as_json: bool
) -> Exit:
    """Print the true reply to GUESS when the secret is SECRET.

    The pegs and symbols are taken from the two codes, unless a flag states them. The reply is in
    black and white pegs, unless --feedback or --preset says otherwise.

    \b
    Examples:
      mm score 263 361
      mm score crane react --preset wordle
    """
    from mm_constraints.auditing.score import score

    reply = score(secret, guess, honest_hits=honest_hits, **rule_options)
    if as_json:
        show_json(reply._asdict())
    else:
        click.echo(reply_in_words(reply))
    return Exit.YES
