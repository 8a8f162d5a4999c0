"""The cores, memory, checkpoint folder and cluster that a search or a check may use."""

import os
from dataclasses import dataclass

from mm_constraints.support.errors import require_count
from mm_constraints.support.files import FilePath

MIB = 2**20
DEFAULT_MEMORY_MIB = 2048
MAX_MEMORY_MIB = 2**30
MAX_JOBS = 1024


@dataclass(frozen=True)
class Resources:
    """The arguments of `prove` and `verify` with these names."""

    jobs: int | None = None
    memory: int | None = None
    checkpoint: FilePath | None = None
    scheduler: str | None = None

    def __post_init__(self) -> None:
        if self.jobs is not None:
            require_count("jobs", self.jobs, 1, MAX_JOBS)
        if self.memory is not None:
            require_count("memory", self.memory, 1, MAX_MEMORY_MIB)

    @property
    def cores(self) -> int:
        """`jobs`, or by default all the cores that this process may use."""
        if self.jobs is None and hasattr(os, "sched_getaffinity"):
            return len(os.sched_getaffinity(0))
        return self.jobs or os.cpu_count() or 1

    @property
    def memory_bytes(self) -> int:
        return (self.memory or DEFAULT_MEMORY_MIB) * MIB
