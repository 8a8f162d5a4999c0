"""The card, through CuPy: its memory, its streams, and what to say when it fails."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib.resources import files
from queue import SimpleQueue
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mm_constraints.runtime.errors import InputError, TooLargeError, missing_extra, quoted

CardArray = Any
"""A CuPy array. The card may use its address only while Python holds it."""

DEPTHS = 4
"""A task keeps a child, and the loads of its replies, for each number of questions left."""

_STREAMS = 2
"""As the last tasks of one launch end, the next takes over the warps that they leave idle."""
_WARPS_PER_MULTIPROCESSOR, _MOST_WARPS_PER_BLOCK = 32, 4
"""These follow from the kernel's launch bounds."""
_SHARED_BYTES = 48 * 1024
"""What a block may have on every card."""
_BYTES_PER_LOAD = 4
_OUT_OF_MEMORY, _NO_DRIVER = 2, (34, 35)
"""CUDA's codes. With no driver, it finds either a stub or one that is too old."""


class Launch(NamedTuple):
    blocks: int
    warps_per_block: int
    shared_bytes: int


class Card:
    """The first GPU that CUDA shows. Several threads may share it."""

    def __init__(self) -> None:
        self._cupy = cupy = load_cupy()
        with self._failures_explained():
            attributes = cupy.cuda.Device().attributes
            self._lanes = attributes["WarpSize"]
            self._most_warps = attributes["MultiProcessorCount"] * _WARPS_PER_MULTIPROCESSOR
            source = files(__package__).joinpath("endgames.cu").read_text(encoding="utf-8")
            options = ("--std=c++17", f"-DLANES={self._lanes}")
            self._kernel = cupy.RawKernel(source, "settle_tasks", options)
            self._kernel.compile()
            self._idle_streams: SimpleQueue[Any] = SimpleQueue()
            for _ in range(_STREAMS):
                self._idle_streams.put(cupy.cuda.Stream(non_blocking=True))
            self._urgent_stream = cupy.cuda.Stream(non_blocking=True)

    @contextmanager
    def turn(self) -> Iterator[None]:
        """Wait for a stream. Memory is taken and kernels are launched only within a turn."""
        stream = self._idle_streams.get()
        try:
            with self._failures_explained(), stream:
                yield
                self._wait()
        finally:
            self._idle_streams.put(stream)

    def empty(self, shape: tuple[int, ...], dtype: type[np.generic]) -> CardArray:
        return self._cupy.empty(shape, dtype)

    def upload(self, array: NDArray[Any]) -> CardArray:
        copy = self.empty(array.shape, array.dtype.type)
        copy.set(array)
        return copy

    def transposed(self, table: CardArray) -> CardArray:
        return self._cupy.ascontiguousarray(table.T)

    def grid(self, tasks: int, replies: int) -> Launch:
        """Return enough warps to fill the card, or to give each task one."""
        bytes_per_warp = (self._lanes + DEPTHS) * replies * _BYTES_PER_LOAD
        warps = min(_MOST_WARPS_PER_BLOCK, _SHARED_BYTES // max(1, bytes_per_warp))
        return Launch(-(-min(tasks, self._most_warps) // warps), warps, warps * bytes_per_warp)

    def run(self, grid: Launch, game: NDArray[np.void], batch: NDArray[np.void]) -> None:
        """Run the kernel to its end. CuPy passes a NumPy array of one record by value."""
        threads = grid.warps_per_block * self._lanes
        self._kernel((grid.blocks,), (threads,), (game, batch), shared_mem=grid.shared_bytes)
        self._wait()

    def raise_flag(self, flag: CardArray) -> None:
        """Set an int while kernels run. A copy can, where a kernel would wait for a free warp."""
        with self._failures_explained():
            flag.set(np.ones(1, np.int32), self._urgent_stream)
            self._urgent_stream.synchronize()

    def _wait(self) -> None:
        """Sleep until this turn's work is done. Waiting on the stream would keep a core busy."""
        done = self._cupy.cuda.Event(block=True, disable_timing=True)
        done.record()
        done.synchronize()

    @contextmanager
    def _failures_explained(self) -> Iterator[None]:
        try:
            yield
        except (self._cupy.cuda.memory.OutOfMemoryError, RuntimeError) as error:
            if isinstance(error, MemoryError) or getattr(error, "status", None) == _OUT_OF_MEMORY:
                raise TooLargeError(
                    "the GPU is out of memory: end what else runs on it, or use a larger one "
                    "or the device cpu"
                ) from None
            raise _unusable("failed", error) from None
        except self._cupy.cuda.compiler.CompileException as error:
            raise _unusable("cannot run the kernel", error) from None


def load_cupy() -> Any:
    """Return CuPy if it has a GPU to work on, and otherwise say what is missing."""
    try:
        import cupy
    except ImportError as error:
        if error.name == "cupy":
            raise missing_extra("the device gpu", "gpu") from None
        raise InputError(
            'CuPy is installed but cannot be loaded: python -c "import cupy" says why'
        ) from None
    try:
        cupy.cuda.runtime.getDeviceCount()
    except RuntimeError as error:
        if getattr(error, "status", None) in _NO_DRIVER:
            raise InputError(
                "the device gpu needs NVIDIA's driver for CUDA 12 or later: install or update it, "
                "or use the device cpu"
            ) from None
        raise InputError(
            f"CUDA finds no GPU ({quoted(str(error), 100)}): see nvidia-smi and "
            "CUDA_VISIBLE_DEVICES, or use the device cpu"
        ) from None
    return cupy


def _unusable(what: str, error: Exception) -> InputError:
    return InputError(f"the GPU {what} ({quoted(str(error), 200)}): the device cpu does without it")
