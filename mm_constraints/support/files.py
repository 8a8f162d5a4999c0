"""Reading files with a size limit, and writing them atomically and never over an input."""

import errno
import gzip
import io
import os
import stat
import sys
import zlib
from contextlib import suppress
from pathlib import Path

from mm_constraints.support.errors import InputError, TooLargeError
from mm_constraints.support.inputs import note_input, note_output, release_output, unprotected

FilePath = str | os.PathLike[str]
_GZIP_MAGIC = b"\x1f\x8b"


def display_name(path: FilePath) -> str:
    """Return what messages call a file."""
    return "standard input" if os.fspath(path) == "-" else os.fspath(path)


def read_bytes(path: FilePath, limit: int) -> bytes:
    """Read a file, or standard input for `-`, undoing gzip. Refuse more than `limit` bytes."""
    name = display_name(path)
    try:
        if os.fspath(path) != "-":
            note_input(os.fspath(path), name)
            with open(path, "rb") as file:
                data = file.read(limit + 1)
        elif sys.stdin is None:
            raise InputError("standard input is closed")
        else:
            with suppress(io.UnsupportedOperation):  # A replaced sys.stdin may have no descriptor.
                note_input(sys.stdin.fileno(), name)
            data = sys.stdin.buffer.read(limit + 1)
        if len(data) <= limit and data.startswith(_GZIP_MAGIC):
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(limit + 1)
    except (gzip.BadGzipFile, EOFError, zlib.error):
        raise InputError(f"{name}: the compressed data is damaged or cut short") from None
    except OSError as error:
        raise InputError(f"{name}: cannot be read: {error.strerror}") from None
    if len(data) > limit:
        raise TooLargeError(f"{name}: holds more than the limit of {limit / 2**20:g} MiB")
    return data


def read_work_file(path: FilePath, limit: int) -> bytes:
    """Read a file that the command may later overwrite, such as its checkpoint."""
    with unprotected():
        return read_bytes(path, limit)


def require_writable(path: FilePath) -> None:
    """Refuse an output file that cannot be written, before the long work that fills it."""
    if os.fspath(path) == "-" or _is_stream(path):
        return
    note_output(os.fspath(path))
    try:
        probe = _sibling(_target(path))
        probe.touch(exist_ok=False)
        probe.unlink()
    except OSError as error:
        raise _unwritable(path, error) from None


def write_atomically(path: FilePath, content: str | bytes) -> None:
    """Replace a file in one step. A name ending in `.gz` is compressed; `-` is standard output."""
    data = content.encode() if isinstance(content, str) else content
    if os.fspath(path) == "-":
        sys.stdout.buffer.write(data)
        return
    release_output(os.fspath(path))
    if os.fspath(path).lower().endswith(".gz"):
        data = gzip.compress(data, compresslevel=6, mtime=0)
    try:
        if _is_stream(path):
            Path(path).write_bytes(data)
        else:
            _replace(_target(path), data)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise _unwritable(path, error) from None


def _target(path: FilePath) -> Path:
    """Return the file to replace. Check that it is writable, since a rename would not."""
    target = Path(os.path.realpath(path))
    if not os.path.basename(path) or target.is_dir():
        raise OSError(errno.EISDIR, "it is a folder")
    with suppress(FileNotFoundError):
        target.stat()  # Raises for a name that is too long.
        if not os.access(target, os.W_OK):
            raise OSError(errno.EACCES, "it is read-only")
    return target


def _replace(target: Path, data: bytes) -> None:
    temporary = _sibling(target)
    try:
        with open(temporary, "xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if target.is_file():
            temporary.chmod(stat.S_IMODE(target.stat().st_mode))
        os.replace(temporary, target)
    finally:
        temporary.unlink(missing_ok=True)


def _sibling(target: Path) -> Path:
    return target.parent / f".mm-{os.urandom(6).hex()}.tmp"


def _is_stream(path: FilePath) -> bool:
    """A device or a pipe must be written to, never replaced."""
    return os.path.exists(path) and not os.path.isfile(path) and not os.path.isdir(path)


def _unwritable(path: FilePath, error: OSError) -> InputError:
    return InputError(f"{os.fspath(path)}: cannot be written: {error.strerror}")
