"""How a contender measures itself."""

import re
from collections.abc import Callable, Iterable, Iterator
from math import inf
from pathlib import Path
from time import perf_counter
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from bench.inputs.arrays import Floats, Integers
from bench.task import Timing

LEAST_SECONDS = 0.2
LEAST_RUNS = 3
# A first run can take four times as long, on memory that the system has never handed out.
MOST_SECONDS = 8.0

T = TypeVar("T")
# A timing, and the answer to compare with those of the other contenders.
Outcome = tuple[Timing, ArrayLike]


def repeats() -> Iterator[int]:
    """Counts a few runs: many of quick work, and only one of slow work."""
    started, runs = perf_counter(), 0
    while perf_counter() - started < (MOST_SECONDS if runs < LEAST_RUNS else LEAST_SECONDS):
        yield runs
        runs += 1


def once(work: Callable[[], T]) -> tuple[float, T]:
    started = perf_counter()
    result = work()
    return perf_counter() - started, result


def best(work: Callable[[], T]) -> tuple[float, T]:
    """The least time of a few runs, and the last result."""
    least = inf
    for _ in repeats():
        # The last result goes first, so that two never count toward the peak.
        latest: tuple[float, T] | None = None
        latest = once(work)
        least = min(least, latest[0])
    assert latest is not None
    return least, latest[1]


def measure(work: Callable[[], Any], answer: Callable[[Any], ArrayLike] = np.asarray) -> Outcome:
    """Times `work`, then turns its result into an answer off the clock."""
    seconds, result = best(work)
    return Timing(query=seconds, peak=peak_memory()), answer(result)


def peak_memory() -> int:
    """Unlike `getrusage`, this count leaves out the process that started this one."""
    return 1024 * int(re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[0])


def spread(count: int, rows: Iterable[tuple[int, float]], rest: float = np.nan) -> Floats:
    """An answer from the values at some of its indices."""
    values = np.full(count, rest)
    for index, value in rows:
        values[index] = value
    return values


def depths(parents: Integers, root: int) -> Floats:
    """The hops to each node of a tree in which a negative parent means none."""
    hops = np.where(parents < 0, np.inf, 1)
    hops[root] = 0
    above = np.where(parents < 0, root, parents)
    while (above != root).any():
        hops, above = hops + hops[above], above[above]
    return hops
