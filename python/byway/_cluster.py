"""Sharing a job among an executor's workers by origin. The executor schedules and retries."""

import atexit
import os
import threading
import uuid
import warnings
from collections import deque
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, Protocol

from . import _native
from ._errors import InputError

PARTS_A_WORKER = 8
"""Enough to even out the work, and few enough that merging the parts costs little."""


class Executor(Protocol):
    """A `concurrent.futures.Executor`, or a Dask `Client`."""

    def submit(self, function: Any, /, *arguments: Any) -> Any: ...


class Job:
    """A job that is read once in each process that it reaches."""

    def __init__(self, data: bytes) -> None:
        self._data = data
        self._native: _native.Job | None = None
        self._lock = threading.Lock()

    def work(self, start: int, stop: int) -> bytes:
        with self._lock:
            self._native = self._native or _native.Job(self._data)
        return self._native.work(start, stop)

    def __reduce__(self) -> tuple[Any, ...]:
        return Job, (self._data,)


def effort(
    executor: Executor | None, progress: Callable[[int, int], object] | None
) -> dict[str, object]:
    """Who does a query's work, as the native module takes it."""
    if executor is None:
        return {"progress": progress}
    return {"share": partial(share, executor, progress)}


def share(
    executor: Executor,
    progress: Callable[[int, int], object] | None,
    data: bytes,
    origins: int,
    longest: int,
) -> Iterator[bytes]:
    """The parts of a job's answer in order. Only a few wait in memory at a time."""
    workers = (_Dask if hasattr(executor, "scheduler_info") else _Pool)(executor, data)
    length = min(longest, origins // (PARTS_A_WORKER * workers.count) or 1)
    ranges = deque((start, min(start + length, origins)) for start in range(0, origins, length))
    running: deque[tuple[int, int, Any]] = deque()
    try:
        while ranges or running:
            while ranges and len(running) < workers.window:
                running.append((*ranges[0], workers.submit(*ranges.popleft())))
            start, stop, future = running[0]
            part = future.result()
            yield workers.resend(start, stop).result() if part is None else part
            running.popleft()
            if progress:
                progress(stop, origins)
    finally:
        for *_, future in running:
            future.cancel()


class _Dask:
    """The job is a task's result, which Dask copies to each worker and can make again if lost."""

    def __init__(self, client: Any, data: bytes) -> None:
        self._client = client
        # A cluster that scales with its queue may have no workers yet.
        self.count = max(sum(client.nthreads().values()), os.cpu_count() or 1)
        self.window = PARTS_A_WORKER * self.count
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Sending large graph")
            self._job = client.submit(Job, data, key=f"byway-job-{uuid.uuid4().hex}")

    def submit(self, start: int, stop: int) -> Any:
        return self._client.submit(Job.work, self._job, start, stop, pure=False)

    resend = submit


class _Pool:
    """A plain executor cannot address a worker, so one that lacks the job has to say so."""

    def __init__(self, executor: Any, data: bytes) -> None:
        self._submit = partial(executor.submit, _work, uuid.uuid4().hex)
        self._data = data
        self.count = getattr(executor, "_max_workers", None) or os.cpu_count() or 1
        self.window = 2 * self.count
        self._unsent = self.count

    def submit(self, start: int, stop: int) -> Any:
        self._unsent -= 1
        return self._submit(self._data if self._unsent >= 0 else None, start, stop)

    def resend(self, start: int, stop: int) -> Any:
        return self._submit(self._data, start, stop)


_latest: dict[str, Job] = {}


def _work(token: str, data: bytes | None, start: int, stop: int) -> bytes | None:
    job = _latest.get(token)
    if job is None and data is not None:
        _latest.clear()
        job = _latest.setdefault(token, Job(data))
    return job.work(start, stop) if job else None


def connect(address: str) -> Callable[[bytes, int, int], Iterator[bytes]]:
    """`share` on the Dask scheduler that the command's --scheduler names."""
    try:
        from distributed import Client
    except ImportError:
        message = "--scheduler needs Dask: install byway with its dask extra, byway[dask]"
        raise InputError(message) from None
    client = Client(address)
    atexit.register(client.close)
    return partial(share, client, None)
