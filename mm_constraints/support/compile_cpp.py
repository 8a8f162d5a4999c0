"""Compile the package's C++. Each `cpp` folder becomes one library, beside that folder.

On x86-64 each library is built once for each set of vector instructions, and `compiled.py` loads
the best that the processor has. The compiler is Zig's clang, from the `ziglang` package.

Run as a script, this brings the libraries up to date. It uses only the standard library, because
it runs before the package is installed.
"""

import os
import platform
import shutil
import subprocess
import sys
import sysconfig
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

PACKAGE = Path(__file__).resolve().parents[1]

X86_PROCESSORS = {
    "portable": "x86_64",
    "avx2": "x86_64_v3",
    "avx512": "x86_64_v4+avx512vbmi+avx512vpopcntdq",
}
"""Zig's name for the processor that each build needs, from the oldest to the newest."""
OLDEST_GLIBC = "2.28"
OLDEST_MACOS = "13.0"

FLAGS = (
    "-std=c++20",
    "-O3",
    "-g0",
    "-fPIC",
    "-fvisibility=hidden",
    "-fno-exceptions",
    "-fno-rtti",
    "-fno-strict-aliasing",  # Vectors are also read as arrays of their numbers.
    # With this and the two above, the standard headers need no C++ runtime library.
    "-D_LIBCPP_VERBOSE_ABORT(...)=__builtin_abort()",
)

IS_X86 = platform.machine().lower() in ("x86_64", "amd64")


def library_path(folder: Path, vectors: str) -> Path:
    """Name a library. The suffix .so serves on every system, since ctypes gets the whole path."""
    return folder / f"lib{folder.name}-{vectors}.so"


def compile_for_this_system() -> None:
    """Build each library that is missing, or older than one of its sources."""
    processors = X86_PROCESSORS if IS_X86 else {"portable": "baseline"}
    with ThreadPoolExecutor() as threads:
        builds = [
            threads.submit(_compile, sources, library, _native_target(), processor)
            for sources in sorted(PACKAGE.glob("*/cpp"))
            for vectors, processor in processors.items()
            if _is_stale(library := library_path(sources.parent, vectors), sources)
        ]
    for build in builds:
        build.result()


def compile_for_browser(sources: Path, library: Path) -> None:
    """Build a WebAssembly side module, which Pyodide's ctypes loads like any other library."""
    if _is_stale(library, sources):
        linking = ("-nostdlib", "-Wl,--import-symbols")
        _compile(sources, library, "wasm32-wasi", "generic+simd128", linking)


def wheel_platform() -> str:
    """Return the tag of the systems on which the libraries run."""
    if sys.platform == "darwin":
        tag = f"macosx_{OLDEST_MACOS}_{platform.machine()}"
    elif platform.libc_ver()[0] == "glibc":
        tag = f"manylinux_{OLDEST_GLIBC}_{platform.machine()}"
    else:
        tag = sysconfig.get_platform()
    return tag.replace(".", "_").replace("-", "_")


def _native_target() -> str:
    machine = "x86_64" if IS_X86 else platform.machine().lower().replace("arm64", "aarch64")
    if sys.platform == "darwin":
        return f"{machine}-macos.{OLDEST_MACOS}"
    if platform.libc_ver()[0] == "glibc":
        return f"{machine}-linux-gnu.{OLDEST_GLIBC}"
    return "native"


def _is_stale(library: Path, sources: Path) -> bool:
    newest = max(path.stat().st_mtime for path in (Path(__file__), *sources.iterdir()))
    return not library.exists() or library.stat().st_mtime < newest


def _compile(
    sources: Path, library: Path, target: str, processor: str, linking: tuple[str, ...] = ()
) -> None:
    zig, machine = (sys.executable, "-m", "ziglang"), ("-target", target, f"-mcpu={processor}")
    # The work is done outside the package, so that a build that is killed leaves nothing in it.
    with TemporaryDirectory() as work:
        objects = {file: Path(work, f"{file.stem}.o") for file in sorted(sources.glob("*.cpp"))}
        for file, compiled in objects.items():
            subprocess.run([*zig, "c++", *FLAGS, *machine, "-c", file, "-o", compiled], check=True)
        # Linking with `cc` keeps Zig from building the C++ runtime, which takes a minute.
        linked = Path(work, library.name)
        link = [*zig, "cc", *machine, "-shared", "-s", *linking]
        subprocess.run([*link, *objects.values(), "-o", linked], check=True)
        # Only a rename within one folder is atomic. A running process keeps what it has loaded.
        beside = library.with_suffix(f".{os.getpid()}.tmp")
        shutil.copy(linked, beside)
        beside.replace(library)


if __name__ == "__main__":
    compile_for_this_system()
