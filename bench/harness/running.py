"""Runs a job: each run in a fresh process, and each answer against the others."""

import json
import os
import signal
import subprocess
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

import numpy as np

from bench.harness.model import Contender, Job
from bench.inputs.arrays import Floats
from bench.inputs.sources import Unavailable
from bench.task import CACHE, ROOT, Facts, Task, Timing

# Whole numbers below this are exact in every contender, so they must be equal.
EXACT_BELOW = 2**53
# NumPy's idle threads would otherwise spin through the start of a run.
ENVIRONMENT = {"PYTHONPATH": str(ROOT), "OPENBLAS_NUM_THREADS": "1", "RUST_BACKTRACE": "0"}


class Failure(Exception):
    """A crash, a wrong answer, or byway out of time."""


@dataclass(frozen=True)
class Effort:
    """A contender is run `runs` times, unless it has used `seconds`. A run may take `limit`."""

    runs: int
    seconds: float
    limit: float


@dataclass
class Result:
    """One job's runs. Contenders go by name."""

    seed: int
    commit: str
    nodes: int = 0
    arcs: int = 0
    runs: dict[str, list[dict[str, Timing]]] = field(default_factory=dict)
    not_run: dict[str, str] = field(default_factory=dict)
    failures: dict[str, str] = field(default_factory=dict)

    def median(self, name: str, phase: str) -> Timing | None:
        timings = [run[phase] for run in self.runs.get(name, []) if phase in run]
        return Timing(*map(median, zip(*timings, strict=True))) if timings else None


def run(job: Job, result: Result, effort: Effort) -> None:
    """Contenders take turns, so that a slow spell of the machine falls on all."""
    try:
        network = job.source.prepare(result.seed)
    except Unavailable as reason:
        result.not_run = {contender.name: str(reason) for contender in job.contenders}
        return
    result.nodes, result.arcs = network.nodes, network.arcs
    task = task_of(job, network, result.seed)
    spent = {contender.name: 0.0 for contender in job.contenders}
    first_answers: dict[str, dict[str, Floats]] = {}
    for contender in job.contenders * effort.runs:
        name, started = contender.name, perf_counter()
        if spent[name] > effort.seconds or name in result.not_run | result.failures:
            continue
        try:
            timings, answers = launch(contender, task, effort.limit)
            if contender.compared:
                for other, theirs in first_answers.items():
                    compare(answers, other, theirs, job.tolerance)
                first_answers.setdefault(name, answers)
            result.runs.setdefault(name, []).append(timings)
        except Unavailable as reason:
            result.not_run[name] = str(reason)
        except Failure as reason:
            result.failures[name] = str(reason)
            result.runs.pop(name, None)
        spent[name] += perf_counter() - started


def task_of(job: Job, network: Facts, seed: int) -> Task:
    sources, targets = (network.places[name] if name else [] for name in (job.start, job.end))
    if job.pairs:
        sources, targets = (
            np.random.default_rng(seed).choice(network.nodes, (2, job.pairs)).tolist()
        )
    source_ids, target_ids = ([network.id(node) for node in side] for side in (sources, targets))
    closures = job.closed_links
    closed = [(2 * step + 1) * network.links // (2 * closures) for step in range(closures)]
    ends = sources, targets, source_ids, target_ids
    return Task(job.question, network, *ends, closed, **job.options)


def launch(
    contender: Contender, task: Task, limit: float
) -> tuple[dict[str, Timing], dict[str, Floats]]:
    """The timing and the answer of each phase."""
    if not contender.is_installed():
        raise Unavailable(f"needs {contender.needs}")
    with TemporaryDirectory(dir=CACHE) as folder:
        asked = vars(task) | {"question": contender.question or task.question}
        Path(folder, "task.json").write_text(json.dumps(asked, default=vars))
        wait_for(contender, folder, limit)
        lines = (line.split(",") for line in Path(folder, "timings").read_text().splitlines())
        timings = {phase: Timing(*map(float, figures)) for phase, *figures in lines}
        answers = {file.stem: np.fromfile(file) for file in Path(folder).glob("*.answer")}
    if "prepare" in timings:
        both = timings["prepare"].seconds + timings["costs"].seconds
        timings["prepare+costs"] = timings["costs"]._replace(seconds=both)
    return timings, answers


def wait_for(contender: Contender, folder: str, limit: float) -> None:
    with subprocess.Popen(
        contender.command,
        cwd=folder,
        env=os.environ | ENVIRONMENT | contender.environment,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
        process_group=0,
    ) as process:
        try:
            errors = process.communicate(timeout=limit)[1]
        except subprocess.TimeoutExpired:
            late = Failure if contender.role == "byway" else Unavailable
            raise late(f"no answer in {limit:g} s") from None
        finally:
            if process.returncode is None:
                os.killpg(process.pid, signal.SIGKILL)
    if process.returncode:
        raise Failure(errors.strip().rpartition("\n")[2] or f"exit code {process.returncode}")


def compare(ours: dict[str, Floats], other: str, theirs: dict[str, Floats], within: float) -> None:
    """Checks every value that both sides worked out, of which there must be some."""
    checked = 0
    for phase in ours.keys() & theirs.keys():
        a, b = ours[phase], theirs[phase]
        if len(a) != len(b):
            raise Failure(f"{phase}: {len(a)} values where {other} has {len(b)}")
        shared = ~np.isnan(a) & ~np.isnan(b)
        exact = (a == a.round()) & (b == b.round()) & (abs(a) < EXACT_BELOW)
        if (wrong := shared & np.where(exact, a != b, ~np.isclose(a, b, within, within))).any():
            at = wrong.argmax()
            raise Failure(f"{phase}: value {at} is {a[at]} where {other} has {b[at]}")
        checked += int(shared.sum())
    if not checked:
        raise Failure(f"no value to compare with {other}")
