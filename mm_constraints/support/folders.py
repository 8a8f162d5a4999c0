"""Folders in which a run keeps its work, such as checkpoints. One run uses a folder at a time."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from fnmatch import fnmatchcase
from pathlib import Path

from mm_constraints.support.errors import InputError, missing_library
from mm_constraints.support.files import FilePath

LOCK_NAME = ".mm-lock"


@contextmanager
def locked_folder(path: FilePath) -> Iterator[Path]:
    """Make the folder if need be, and refuse it to any other run until the block ends.

    The operating system holds the lock, and releases it however the process ends. So a lock file
    that is left behind means nothing.
    """
    try:
        import filelock  # Only here, since the checker and the site otherwise run without it.
    except ImportError:
        raise missing_library("a checkpoint", "filelock", "filelock") from None

    folder, name = Path(path), os.fspath(path)
    lock = filelock.FileLock(folder / LOCK_NAME, blocking=False)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        lock.acquire()
    except filelock.Timeout:
        raise InputError(
            f"{name}: another run is using this folder: wait for it, or choose another folder"
        ) from None
    except FileExistsError:
        raise InputError(f"{name}: is a file, but a checkpoint needs a folder") from None
    except OSError as error:
        raise InputError(f"{name}: cannot hold a checkpoint: {error.strerror}") from None
    try:
        yield folder
    finally:
        lock.release()


def require_apart(output: FilePath, folder: FilePath, own_files: Iterable[str]) -> None:
    """Refuse an output file that would replace a checkpoint's folder, or one of its files.

    `own_files` are patterns such as "facts-*.log". Other names in the folder are free. Neither the
    output nor the folder need exist yet. Case is ignored in names, as some file systems ignore it.
    """
    if os.fspath(output) == "-":
        return
    target, home = Path(os.path.realpath(output)), Path(os.path.realpath(folder))
    if home.is_relative_to(target):
        clash = "is needed as a folder for the checkpoint"
    elif target.is_relative_to(home) and any(
        fnmatchcase(target.relative_to(home).parts[0].lower(), pattern)
        for pattern in (LOCK_NAME, *own_files)
    ):
        clash = "is one of the checkpoint's own files"
    else:
        return
    raise InputError(f"{os.fspath(output)}: {clash}: choose another name for the output")
