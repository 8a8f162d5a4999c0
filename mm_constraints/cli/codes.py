"""`mm codes`"""

from dataclasses import replace

import click

from mm_constraints.cli.history_options import engine_flag, history_input
from mm_constraints.cli.options import json_flag, time_limit_flag
from mm_constraints.cli.output import Exit, long_work, show_json, warn, warn_of_assumptions
from mm_constraints.game.history import History
from mm_constraints.hint_model.model import Listing


@click.command("codes")
@history_input
@click.option("--limit", type=click.IntRange(0), metavar="N", help="List no more than N codes.")
@click.option("--count", "only_count", is_flag=True, help="Print only how many codes fit.")
@engine_flag
@time_limit_flag
@json_flag
def command(
    history: History,
    exactly: bool,
    limit: int | None,
    only_count: bool,
    engine: str | None,
    time_limit: float | None,
    as_json: bool,
) -> Exit:
    """List the codes that could still be the secret.

    HISTORY is a file with a guess and its reply on each line, or - for standard input, as for
    mm check. A code is listed if it needs no more lies than --lies allows. With --preset wordle or
    fibble, the list has the known words that fit, the likeliest first.

    The exit status is 1 if no code fits. In a word game, that means no string of letters at all.
    It is 3 if the list or the count was cut short by anything but --limit.

    \b
    Example:
      printf '566 0 0\\n113 0 1\\n423 0 3\\n' | mm codes -
    """
    from mm_constraints.checking.list_codes import codes, listing_note, listing_to_json

    with long_work():
        listing = codes(
            history,
            engine=engine,
            exactly=exactly,
            limit=0 if only_count and limit is None else limit,
            time_limit=time_limit,
        )
    shown = replace(listing, codes=()) if only_count else listing
    if as_json:
        show_json(listing_to_json(shown, history))
    else:
        warn_of_assumptions(history.assumed)
        if only_count:
            click.echo(f"{'' if listing.count_complete else 'at least '}{listing.count}")
        elif listing.codes:
            click.echo("\n".join(listing.codes))
        if note := listing_note(listing, only_count=only_count):
            warn(note)
    return _status(listing, limit, only_count)


def _status(listing: Listing, limit: int | None, only_count: bool) -> Exit:
    if listing.count == 0 and listing.count_complete:
        return Exit.NO if listing.unlisted is None else Exit.YES
    finished = listing.count_complete and (only_count or len(listing.codes) == listing.count)
    reached_limit = len(listing.codes) == limit and listing.count > 0
    return Exit.YES if finished or reached_limit else Exit.UNDECIDED
