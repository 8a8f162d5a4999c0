"""Timing whole processes, and naming the machine that they ran on."""

import os
import platform
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import click

from mm_constraints.support.compiled import usable_vectors

Command = Sequence[str | Path]


class Run(NamedTuple):
    wall: float
    cpu: float
    mib: float
    """Peak resident memory."""
    output: str


def run(command: Command) -> Run:
    """Run a command to its end. One that fails has no time worth reporting: it is an error."""
    with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as errors:
        start = time.perf_counter()
        process = subprocess.Popen(command, stdout=output, stderr=errors)
        _, status, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        errors.seek(0)
        if process.returncode:
            words = " ".join(map(str, command))
            raise click.ClickException(f"{words} exited with {process.returncode}\n{errors.read()}")
        mib = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
        return Run(wall, usage.ru_utime + usage.ru_stime, mib, output.read())


def alternate(commands: Sequence[Command | None], repeats: int, enough: float) -> list[list[Run]]:
    """Run the commands in turn, each `repeats` times or until it has used `enough` seconds."""
    runs: list[list[Run]] = [[] for _ in commands]
    for _ in range(repeats):
        for command, done in zip(commands, runs, strict=True):
            if command and sum(each.wall for each in done) < enough:
                done.append(run(command))
    return runs


def pin_to_one_core() -> bool:
    """Keep this process and its children on one core, and say whether the system allows it."""
    if not hasattr(os, "sched_setaffinity"):
        return False
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    return True


def processor() -> str:
    info = Path("/proc/cpuinfo")
    text = info.read_text() if info.exists() else ""
    names = re.findall(r"model name\s*: (.+)", text)
    return f"{names[0] if names else platform.machine()}, {usable_vectors()[-1].upper()}"


def describe_machine(is_pinned: bool) -> str:
    return (
        f"{'one core' if is_pinned else 'any'} of {os.cpu_count()} ({processor()}), "
        f"{platform.system()}, Python {platform.python_version()}"
    )
