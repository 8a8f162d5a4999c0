"""The part of CuPy that the package calls, on a CPU. All our own code runs as it does on a card."""

import ctypes
import subprocess
import sys
import threading
from contextlib import contextmanager, nullcontext
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace

import numpy as np
import pytest

from mm_constraints.arrays.gpu.card import load_cupy
from mm_constraints.runtime.errors import InputError

RUBBISH, MARGIN = 0x55, 256
overruns = []
WARP_SIZES = {"one lane": 1, "32 lanes": 32}
one_launch_at_a_time = threading.Lock()


class OutOfMemoryError(MemoryError):
    pass


class CompileException(Exception):
    pass


class Array:
    """Memory that starts as rubbish, and that the host reaches only by copies."""

    def __init__(self, values, margin=None):
        self._values, self._margin = values, margin
        self.data = SimpleNamespace(ptr=values.ctypes.data)

    def __getitem__(self, rows):
        return Array(self._values[rows])

    def __del__(self, overruns=overruns):  # At exit, the module loses its names first.
        if self._margin is not None:
            overruns.extend(self._margin[self._margin != RUBBISH])

    @property
    def T(self):
        return Array(self._values.T)

    def set(self, values, stream=None):
        assert (values.dtype, values.shape) == (self._values.dtype, self._values.shape)
        self._values[:] = values

    def get(self):
        return self._values.copy()


def empty(shape, dtype):
    size = int(np.prod(shape)) * np.dtype(dtype).itemsize
    memory = np.full(size + MARGIN, RUBBISH, np.uint8)
    return Array(memory[:size].view(dtype).reshape(shape), memory[size:])


class Queue(nullcontext):
    """A stream or an event. Work is done at once, so there is nothing to wait for."""

    def record(self):
        pass

    def synchronize(self):
        pass


@cache
def build(source, options):
    with TemporaryDirectory() as folder:
        kernel, library = Path(folder, "kernel.cu"), Path(folder, "kernel.so")
        kernel.write_text(source)
        flags = [*options, f'-DKERNEL="{kernel}"', "-O1", "-shared", "-fPIC", "-o", library]
        subprocess.run(["c++", *flags, Path(__file__).with_suffix(".cpp")], check=True)
        return ctypes.CDLL(str(library))


class RawKernel:
    def __init__(self, code, name, options):
        self._code, self._name, self._options = code, name, options

    def compile(self):
        self._library = build(self._code, self._options)
        assert hasattr(self._library, self._name)

    def __call__(self, grid, block, args, *, shared_mem):
        assert all(isinstance(value, np.ndarray) and value.size == 1 for value in args)
        values = (ctypes.c_void_p * 2)(*(value.ctypes.data for value in args))
        sizes = (ctypes.c_size_t * 2)(*(value.nbytes for value in args))
        with one_launch_at_a_time:
            outcome = self._library.launch(*grid, *block, shared_mem, values, sizes)
        assert outcome == 0, "see Outcome in emulated_gpu.cpp"


def emulated_cupy(lanes):
    cuda = SimpleNamespace(
        Device=lambda: SimpleNamespace(attributes={"WarpSize": lanes, "MultiProcessorCount": 1}),
        Stream=lambda non_blocking: Queue(),
        Event=lambda block, disable_timing: Queue(),
        runtime=SimpleNamespace(getDeviceCount=lambda: 1),
        memory=SimpleNamespace(OutOfMemoryError=OutOfMemoryError),
        compiler=SimpleNamespace(CompileException=CompileException),
    )
    return SimpleNamespace(
        cuda=cuda,
        empty=empty,
        ascontiguousarray=lambda array: Array(array.get()),
        RawKernel=RawKernel,
    )


@contextmanager
def gpu(name):
    """Yield CuPy: emulated with "one lane" or "32 lanes", or else the real one on a "card"."""
    if name == "card":
        try:
            cupy = load_cupy()
        except InputError as error:
            pytest.skip(str(error))
        yield cupy
        return
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(sys.modules, "cupy", cupy := emulated_cupy(WARP_SIZES[name]))
        yield cupy
    assert not overruns, "the kernel wrote past the end of an array"
