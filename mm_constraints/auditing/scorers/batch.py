"""Running a program that should print one line for each line of its input.

All the input is written without waiting for answers, and then closed. So the program may buffer its
output, or read everything first. Unlike `subprocess.run`, this limits how long the program is
silent, not its total time, and it does not collect the output. Each pipe has a thread, since
Windows cannot poll pipes.
"""

import os
import queue
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import IO

from mm_constraints.support.deadline import POLL_SECONDS
from mm_constraints.support.errors import InputError, quoted

_BLOCK_BYTES = 2**16
_ERROR_BYTES_KEPT = 2000
_GATHER_SECONDS = 0.002
"""A pause after a short read. A program that flushes each line runs much faster with it."""
_SECONDS_PER_HELD_LINE = 2e-5
"""Extra silence allowed for each unanswered line, for programs that read all their input first."""
_EXIT_SECONDS = 1.0


@dataclass(frozen=True)
class Command:
    """A program with its arguments. With no `environment`, it gets that of this process."""

    words: Sequence[str]
    environment: Mapping[str, str] | None = None


@dataclass
class Ending:
    """How a batch ended.

    Attributes:
        status: The exit status, or minus the fatal signal. None if the program had to be stopped.
        lines_sent: How many lines it was offered.
        errors: The end of what it wrote to standard error.
    """

    status: int | None = None
    lines_sent: int = 0
    errors: bytes = b""


def run_batch(
    command: Command, blocks: Iterable[bytes], take: Callable[[list[bytes]], float]
) -> Ending:
    """Run a program, with no shell, and leave none of its processes behind.

    `take` is given the lines of output as they come, and now and then an empty list.
    It returns the seconds of silence after which the program is stopped, or 0 to stop it now.
    """
    ending = Ending()
    output: queue.SimpleQueue[bytes] = queue.SimpleQueue()

    def write(pipe: IO[bytes]) -> None:
        with suppress(OSError), pipe:  # If it stops reading, its output will fall short.
            for block in blocks:
                ending.lines_sent += block.count(b"\n")
                pipe.write(block)

    def keep_errors(block: bytes) -> None:
        ending.errors = (ending.errors + block)[-_ERROR_BYTES_KEPT:]

    with _termination_as_exit():
        process = _start(command)
        threads = [
            threading.Thread(target=write, args=(process.stdin,), daemon=True),
            threading.Thread(target=_read, args=(process.stdout, output.put), daemon=True),
            threading.Thread(target=_read, args=(process.stderr, keep_errors), daemon=True),
        ]
        try:
            for thread in threads:
                thread.start()
            _follow(process, output, take, ending)
        finally:
            _kill(process)
            process.wait()
    for thread in threads:
        thread.join(_EXIT_SECONDS)
    return ending


def _follow(
    process: subprocess.Popen[bytes],
    output: queue.SimpleQueue[bytes],
    take: Callable[[list[bytes]], float],
    ending: Ending,
) -> None:
    """Pass the output to `take` until it ends, and then note the exit status."""
    unended, received, activity, last_active = b"", 0, 0, time.monotonic()
    while (block := _next_block(process, output)) != b"":
        *lines, unended = (unended + (block or b"")).split(b"\n")
        if len(unended) > _BLOCK_BYTES:
            lines, unended = [*lines, unended], b""
        patience = take(lines)
        received += len(lines)
        if ending.lines_sent + received > activity:
            activity, last_active = ending.lines_sent + received, time.monotonic()
        allowed = patience + max(0, ending.lines_sent - received) * _SECONDS_PER_HELD_LINE
        if not patience or time.monotonic() - last_active > allowed:
            return
    with suppress(subprocess.TimeoutExpired):
        ending.status = process.wait(_EXIT_SECONDS)
    if unended and ending.status == 0:  # A crash can cut a line short.
        take([unended])


def _next_block(process: subprocess.Popen[bytes], output: queue.SimpleQueue[bytes]) -> bytes | None:
    try:
        return output.get(timeout=POLL_SECONDS)
    except queue.Empty:
        if process.poll() is not None:
            _kill(process)  # A child of its own may be holding the pipe open.
        return None


def _read(pipe: IO[bytes], keep: Callable[[bytes], None]) -> None:
    """Pass on what comes through a pipe, and an empty block at its end."""
    with pipe:
        while block := os.read(pipe.fileno(), _BLOCK_BYTES):
            keep(block)
            if len(block) < _BLOCK_BYTES // 4:
                time.sleep(_GATHER_SECONDS)
    keep(b"")


def _start(command: Command) -> subprocess.Popen[bytes]:
    try:
        return subprocess.Popen(
            command.words,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            env=command.environment,
            start_new_session=True,
        )
    except OSError as error:
        name = command.words[0]
        is_here = isinstance(error, FileNotFoundError) and os.path.isfile(name)
        advice = f". For the file here, write ./{name}" if is_here and "/" not in name else ""
        raise InputError(f"{quoted(name, 80)} cannot be run: {error.strerror}{advice}") from None


def _kill(process: subprocess.Popen[bytes]) -> None:
    if sys.platform != "win32":
        with suppress(ProcessLookupError, PermissionError):  # Both mean that it has ended.
            os.killpg(process.pid, signal.SIGKILL)
    elif process.poll() is None:
        subprocess.run(["taskkill", "/F", "/T", "/PID", str(process.pid)], capture_output=True)


@contextmanager
def _termination_as_exit() -> Iterator[None]:
    """Turn SIGTERM and SIGHUP into `SystemExit`, so that the program is killed on the way out.

    It runs in a session of its own, so those signals would not reach it.
    """

    def leave(number: int, _: object) -> None:
        raise SystemExit(128 + number)

    fatal = []
    if threading.current_thread() is threading.main_thread():
        endings = (number for number in signal.Signals if number.name in ("SIGTERM", "SIGHUP"))
        fatal = [number for number in endings if signal.getsignal(number) == signal.SIG_DFL]
    for number in fatal:
        signal.signal(number, leave)
    try:
        yield
    finally:
        for number in fatal:
            signal.signal(number, signal.SIG_DFL)
