"""The `mm` program: finds the command, and turns errors into messages and exit statuses."""

import atexit
import gc
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import NoReturn

import click

from mm_constraints import __version__
from mm_constraints.cli.output import Exit, warn
from mm_constraints.cli.streams import discard_output, prepare_streams
from mm_constraints.support.errors import (
    FaultyStrategyError,
    InputError,
    NoCodeError,
    OutOfTimeError,
)
from mm_constraints.support.inputs import protecting_inputs

COMMANDS_BY_JOB = {
    "Check a history": ("check", "review", "codes", "score", "audit", "encode"),
    "Prove bounds": ("prove", "verify", "table"),
    "Draw and compare strategies": ("tree", "simulate", "openers"),
    "Play": ("play", "suggest", "worksheet", "puzzles"),
}


class Program(click.Group):
    """Loads a command's module only when it is asked for, and lists the commands by job."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [name for names in COMMANDS_BY_JOB.values() for name in names]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = import_module(f"mm_constraints.cli.{cmd_name}").command
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        try:
            return super().resolve_command(ctx, args)
        except click.NoSuchCommand:  # Click suggests only the commands that are loaded.
            raise click.NoSuchCommand(args[0], None, self.list_commands(ctx), ctx) from None

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for job, names in COMMANDS_BY_JOB.items():
            commands = {name: self.get_command(ctx, name) for name in names}
            with formatter.section(job):
                formatter.write_dl(
                    [(f"{n:<9}", c.get_short_help_str(66)) for n, c in commands.items() if c]
                )

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if args[:1] == ["help"]:
            args = [*args[1:2], "--help"]
        with _failure_as_status(ctx):  # Help is loaded and printed here.
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> NoReturn:
        """Run the command, and exit with the status that it returns."""
        with _failure_as_status(ctx), protecting_inputs():
            status = super().invoke(ctx) or Exit.YES
            sys.stdout.flush()
        _exit(ctx, status)


@contextmanager
def _failure_as_status(ctx: click.Context) -> Iterator[None]:
    try:
        yield
    except (NoCodeError, FaultyStrategyError) as error:
        _exit(ctx, Exit.NO, str(error))
    except InputError as error:
        _exit(ctx, Exit.BAD_INPUT, str(error))
    except OutOfTimeError:
        _exit(ctx, Exit.UNDECIDED, "undecided: stopped before there was an answer")
    except MemoryError:
        _exit(ctx, Exit.UNDECIDED, "undecided: out of memory")
    except (KeyboardInterrupt, click.Abort):
        _exit(ctx, Exit.INTERRUPTED, "interrupted")
    except BrokenPipeError:
        discard_output()
        _exit(ctx, Exit.CLOSED_PIPE)
    except OSError as error:
        discard_output()
        _exit(ctx, Exit.BAD_INPUT, f"{error.filename or 'output'}: {error.strerror or error}")


def _exit(ctx: click.Context, status: Exit, message: str | None = None) -> NoReturn:
    if message is not None:
        warn(f"mm: {message}")
    ctx.exit(Exit.INTERRUPTED if ctx.meta.get("interrupted") else status)


@click.group(
    cls=Program,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    epilog="Run 'mm COMMAND --help' for its options and an example.",
)
@click.version_option(__version__, prog_name="mm")
def program() -> None:
    """Analyse Mastermind and its relatives, including games where the code-maker lies."""


def main() -> int:
    """Run the program as a process, and return its exit status."""
    prepare_streams()
    # No command does linear algebra, and starting the threads for it slows every start.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Proofs are millions of small objects with no cycles, which the collector would keep scanning.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
    try:
        # In standalone mode, click would end some failures with status 1, a definite no.
        return int(program(prog_name="mm", standalone_mode=False))
    except click.ClickException as error:
        error.show()
        return Exit.BAD_INPUT
    except click.Abort as abort:
        raise abort.__cause__ or abort from None
