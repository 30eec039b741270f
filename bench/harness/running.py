"""Runs a job: each contender in a process of its own, and each answer against the others."""

import json
import os
import signal
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import asdict
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from bench.harness.model import Contender, Job
from bench.harness.results import Result
from bench.inputs.arrays import Floats
from bench.inputs.sources import Unavailable
from bench.task import CACHE, ROOT, Facts, Task, Timing

# Whole numbers below this are exact in every contender, so they must be equal.
EXACT_BELOW = 2**53


class Failure(Exception):
    """A crash, a wrong answer, or byway out of time."""


def run(job: Job, result: Result, limit: float) -> Iterator[Contender]:
    """Fills `result`, and yields each contender as it finishes. Peers go first."""
    try:
        network = job.source.prepare(result.seed)
    except Unavailable as reason:
        result.skips = {contender.name: str(reason) for contender in job.contenders}
        yield job.contenders[0]
        return
    result.nodes, result.arcs = network.nodes, network.arcs
    answers: dict[str, Floats] = {}
    for contender in sorted(job.contenders, key=lambda contender: contender.role == "byway"):
        with TemporaryDirectory(dir=CACHE) as folder:
            task = task_of(job, network, folder)
            try:
                timing = launch(contender, task, limit)
                if contender.role != "yardstick":
                    answer = np.fromfile(task.answer)
                    compare(answer, answers, job.tolerance)
                    answers[contender.name] = answer
                result.timings[contender.name] = timing
            except Unavailable as reason:
                result.skips[contender.name] = str(reason)
            except Failure as reason:
                result.failures[contender.name] = str(reason)
        yield contender


def task_of(job: Job, network: Facts, folder: str) -> Task:
    sources, targets = (network.places[name] if name else [] for name in (job.start, job.end))
    closures = job.closed_links
    return Task(
        query=job.query,
        network=network,
        sources=sources,
        targets=targets,
        source_ids=[network.id(node) for node in sources],
        target_ids=[network.id(node) for node in targets],
        hops=job.hops,
        close=job.close,
        count=job.count,
        closed_links=[(2 * step + 1) * network.links // (2 * closures) for step in range(closures)],
        table=f"{folder}/table.{job.format}",
        answer=f"{folder}/answer",
    )


def launch(contender: Contender, task: Task, limit: float) -> Timing:
    if not Path(contender.command[0]).exists():
        raise Unavailable("not installed")
    threads = {"RAYON_NUM_THREADS": str(contender.threads)} if contender.threads else {}
    with (
        one_of_two_cores_busy() if contender.crowded else nullcontext(),
        subprocess.Popen(
            [*contender.command, json.dumps(asdict(task))],
            cwd=ROOT,
            env=os.environ | threads,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            process_group=0,
        ) as process,
    ):
        try:
            output, errors = process.communicate(timeout=limit)
        except subprocess.TimeoutExpired:
            late = Failure if contender.role == "byway" else Unavailable
            raise late(f"no answer in {limit:g} s") from None
        finally:
            if process.returncode is None:
                os.killpg(process.pid, signal.SIGKILL)
    if process.returncode:
        raise Failure(errors.strip().rpartition("\n")[2] or f"exit code {process.returncode}")
    return Timing(**json.loads(output))


@contextmanager
def one_of_two_cores_busy() -> Iterator[None]:
    cores = os.sched_getaffinity(0)
    two = sorted(cores)[:2]
    with subprocess.Popen([sys.executable, "-c", "while True: pass"]) as spinner:
        try:
            os.sched_setaffinity(spinner.pid, two[-1:])
            os.sched_setaffinity(0, two)
            yield
        finally:
            os.sched_setaffinity(0, cores)
            spinner.kill()


def compare(answer: Floats, others: dict[str, Floats], tolerance: float) -> None:
    """Checks every value that both sides worked out, of which there must be some."""
    for name, other in others.items():
        if len(answer) != len(other):
            raise Failure(f"{len(answer)} values where {name} has {len(other)}")
        shared = np.flatnonzero(~np.isnan(answer) & ~np.isnan(other))
        if not len(shared):
            raise Failure(f"no value to compare with {name}")
        ours, theirs = answer[shared], other[shared]
        exact = (ours == ours.round()) & (theirs == theirs.round()) & (abs(ours) < EXACT_BELOW)
        agree = np.where(exact, ours == theirs, np.isclose(ours, theirs, tolerance, tolerance))
        if not agree.all():
            at = shared[agree.argmin()]
            raise Failure(f"value {at} is {answer[at]} where {name} has {other[at]}")
