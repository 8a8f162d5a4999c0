"""Setting up the standard streams, so that a closed or full one does not end a run needlessly."""

import io
import os
import sys
from contextlib import suppress
from typing import Any, cast

_ENABLE_VIRTUAL_TERMINAL_PROCESSING = 4


def prepare_streams() -> None:
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:  # The shell closed it.
            setattr(sys, name, open(os.devnull, "w"))  # noqa: SIM115
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    if isinstance(sys.stderr, io.TextIOWrapper):
        buffer = io.BufferedWriter(_BestEffortStream(sys.stderr))
        encoding = sys.stderr.encoding
        sys.stderr = io.TextIOWrapper(buffer, encoding, "backslashreplace", line_buffering=True)
    _enable_escape_codes()


def discard_output() -> None:
    """Keep Python's last flush of a broken standard output from failing again."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


class _BestEffortStream(io.RawIOBase):
    """A stream that drops what it cannot write. A lost warning must not end a long run."""

    def __init__(self, stream: io.TextIOWrapper) -> None:
        self._stream = stream  # It would close its file if it were collected.
        self._raw = getattr(stream.buffer, "raw", stream.buffer)

    def writable(self) -> bool:
        return True

    def isatty(self) -> bool:
        return self._stream.isatty()

    def fileno(self) -> int:
        return self._stream.fileno()

    def write(self, data: Any) -> int:
        with suppress(OSError):
            return cast(int | None, self._raw.write(data)) or len(data)
        return len(data)


def _enable_escape_codes() -> None:
    """Tell a classic Windows console to obey escape codes, which it prints by default."""
    if sys.platform == "win32":
        import ctypes
        import msvcrt

        kernel, mode = ctypes.windll.kernel32, ctypes.c_ulong()
        for stream in (sys.stdout, sys.stderr):
            if stream.isatty():
                console = ctypes.c_void_p(msvcrt.get_osfhandle(stream.fileno()))
                if kernel.GetConsoleMode(console, ctypes.byref(mode)):
                    kernel.SetConsoleMode(console, mode.value | _ENABLE_VIRTUAL_TERMINAL_PROCESSING)
