"""Keeping a command from overwriting a file that it reads, even through a link or another path.

Outside `protecting_inputs` nothing is remembered, so a program may read a file and rewrite it.
"""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field

from mm_constraints.support.errors import InputError


@dataclass
class _Files:
    """The paths or descriptors that were read, with their names, and the paths to be written."""

    inputs: dict[str | int, str] = field(default_factory=dict)
    outputs: set[str] = field(default_factory=set)


_files: ContextVar[_Files | None] = ContextVar("files", default=None)


@contextmanager
def protecting_inputs() -> Iterator[None]:
    """Refuse to write any file that is read in this block, or in such a block around it."""
    with _remembering(_files.get() or _Files()):
        yield


@contextmanager
def unprotected() -> Iterator[None]:
    """Lift the protection, for files that a command keeps for itself, such as checkpoints."""
    with _remembering(None):
        yield


def note_input(file: str | int, name: str) -> None:
    """Record that a path or a descriptor is read. Refuse one that is to be written."""
    if files := _files.get():
        files.inputs[file] = name
        for output in files.outputs:
            _refuse_if_same(output, file, name)


def note_output(path: str) -> None:
    """Record that a file will be written. Refuse one that was read."""
    if files := _files.get():
        files.outputs.add(path)
        for file, name in files.inputs.items():
            _refuse_if_same(path, file, name)


def release_output(path: str) -> None:
    """Make the last check before a file is written. Afterwards it may be read back."""
    note_output(path)
    if files := _files.get():
        files.outputs.remove(path)


@contextmanager
def _remembering(files: _Files | None) -> Iterator[None]:
    token = _files.set(files)
    try:
        yield
    finally:
        _files.reset(token)


def _refuse_if_same(output: str, file: str | int, name: str) -> None:
    """Only regular files are protected: a terminal may be both read and written."""
    if os.path.isfile(output) and os.path.isfile(file) and os.path.samefile(output, file):
        what = "an input" if name == output else f"an input ({name})"
        raise InputError(f"{output}: is also {what}, and would be overwritten: choose another name")
