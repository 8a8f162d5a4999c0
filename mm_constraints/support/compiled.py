"""Loading a compiled library: the build with the widest vectors that this processor has."""

import ctypes
import os
from functools import cache
from pathlib import Path

VECTORS = ("portable", "avx2", "avx512")
"""The builds that compile_cpp.py makes. Only x86-64 has more than the first."""


def load_library(folder: Path) -> ctypes.CDLL:
    """Load the library of one of the package's folders. Calls into it release the GIL."""
    return _open(folder, usable_vectors()[-1])


@cache
def usable_vectors() -> tuple[str, ...]:
    """List the builds that run here. MM_VECTORS can cap the list, for tests and benchmarks."""
    level = _open(Path(__file__).parent, "portable").vector_level()
    usable, last = VECTORS[: level + 1], os.environ.get("MM_VECTORS")
    return usable[: usable.index(last) + 1] if last in usable else usable


def _open(folder: Path, vectors: str) -> ctypes.CDLL:
    path = folder / f"lib{folder.name}-{vectors}.so"
    if not path.exists():
        raise ImportError(f"{path.name} has not been compiled: in a clone, run make core")
    return ctypes.CDLL(str(path))
