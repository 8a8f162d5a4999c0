"""What the commands that play a named strategy share: flags, and JSON for no answer."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

import click

from mm_constraints.cli.options import Callback
from mm_constraints.cli.output import show_json
from mm_constraints.strategies.names import StrategyName
from mm_constraints.support.errors import FaultyStrategyError, NoCodeError, OutOfTimeError


def strategy_flag(default: str | None, shown: str = "") -> Callable[[Callback], Callback]:
    return click.option(
        "--strategy",
        type=click.Choice([name.value for name in StrategyName]),
        default=default,
        metavar="NAME",
        help=f"How to guess: {', '.join(StrategyName)}.  [default: {shown or default}]",
    )


@contextmanager
def null_answer(as_json: bool, *keys: str) -> Iterator[None]:
    """If valid input gets no answer, print JSON with these keys as null, and a `reason`."""
    try:
        yield
    except (OutOfTimeError, NoCodeError, FaultyStrategyError) as error:
        if as_json:
            show_json(dict.fromkeys(keys) | {"reason": str(error) or "undecided within the limits"})
        raise


first_flag = click.option("--first", metavar="CODE", help="Start with this guess.")
max_guesses_flag = click.option(
    "--max-guesses", type=int, metavar="N", help="For optimal-average: never take more than N."
)
lie_flag = click.option(
    "--lie", metavar="REPLY", help="The maker's false reply, such as 1,0 or -YG--."
)
lie_round_flag = click.option(
    "--lie-round", type=int, metavar="R", help="The row in which --lie is told."
)
