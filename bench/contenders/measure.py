"""Timings and answers, recorded as `task.py` describes."""

import re
import subprocess
from collections.abc import Callable, Iterable
from pathlib import Path
from time import perf_counter
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from bench.inputs.arrays import Floats, Integers
from bench.task import Task, Timing

T = TypeVar("T")


def record(phase: str, seconds: float, share: float = 1, peak: int | None = None) -> None:
    """`seconds` is what a `share` of the work took."""
    if peak is None:
        # Unlike `getrusage`, this count leaves out the process that started this one.
        peak = 1024 * int(re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[0])
    with open("timings", "a") as timings:
        print(phase, *Timing(seconds / share, share, peak), sep=",", file=timings)


def answer(phase: str, values: ArrayLike) -> None:
    np.asarray(values, np.float64).tofile(f"{phase}.answer")


def once(work: Callable[[], T]) -> tuple[float, T]:
    started = perf_counter()
    result = work()
    return perf_counter() - started, result


def timed(phase: str, work: Callable[[], T]) -> T:
    seconds, result = once(work)
    record(phase, seconds)
    return result


def measure(
    work: Callable[[], Any], values: Callable[[Any], ArrayLike] = np.asarray, phase: str = "query"
) -> None:
    """Times `work`, then turns its result into an answer off the clock."""
    answer(phase, values(timed(phase, work)))


def execute(*command: object) -> tuple[str, float, int]:
    """All that a program prints, its seconds from start to exit, and its peak memory."""
    # GNU time, because a child of this process would be charged with this process's memory.
    words = ["/usr/bin/time", "--format=%M", "--output=peak", *map(str, command)]
    seconds, done = once(lambda: subprocess.run(words, capture_output=True, text=True, check=False))
    if done.returncode:
        raise SystemExit(done.stderr or f"exit code {done.returncode}")
    return done.stdout + done.stderr, seconds, 1024 * int(Path("peak").read_text())


def sample(items: Integers, size: int) -> Integers:
    """At least two, evenly spaced and clear of both ends."""
    size = min(max(2, size), len(items))
    return items[(2 * np.arange(size) + 1) * len(items) // (2 * size)]


def by_closure(task: Task, ids: Floats, values: Floats) -> Floats:
    """An answer from byway's rows. Where peers cannot number the links, it is in order of size."""
    _, count, first_id = task.closures
    if not count:
        return np.sort(values)
    return spread(count, zip(ids.astype(int) - first_id, values, strict=True))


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
