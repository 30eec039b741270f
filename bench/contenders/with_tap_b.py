"""TAP-B. A query is its own count of its iterations' time, without setting up or testing gaps."""

import os
import re
from pathlib import Path

import numpy as np

from bench.contenders.measure import answer, execute, record, sample, spread
from bench.inputs.parsing import read_tntp
from bench.task import Task

SAMPLED_CLOSURES = 20


def solve(task: Task, network: str) -> tuple[float, float, int, float]:
    """The seconds of solving and of the whole process, its peak memory, and the total cost."""
    Path("net.tntp").write_text(network)
    Path("trips.tntp").write_text(Path(str(task.network.trips)).read_text())
    Path("params").write_text(
        "<NETWORK FILE> net.tntp\n<TRIPS FILE> trips.tntp\n<FILE PATH> ./\n<DATA PATH> ./\n"
        f"<CONVERGENCE GAP> 1e-6\n<NUMBER OF THREADS> {os.cpu_count()}\n"
    )
    printed, whole, peak = execute(os.environ["TAP_B"], "params")
    seconds = re.findall(r"(?m)^Iteration.*time ([\d.]+)", printed)[-1]
    return float(seconds), whole, peak, float(re.findall(r"TSTT: (\S+)", printed)[0])


def equilibrium(task: Task) -> None:
    seconds, whole, peak, total = solve(task, Path(task.network.file).read_text())
    record("query", seconds, peak=peak)
    record("whole", whole, peak=peak)
    answer("query", [total])


def congested_scan(task: Task) -> None:
    """The sample leaves out the zones' connectors, since TAP-B cannot strand a trip."""
    text, count = Path(task.network.file).read_text(), task.network.links
    rows, links = re.findall(r"(?m)^[ \t]*\d.*\n", text), read_tntp(task.network)
    text = re.sub(r"(?<=<NUMBER OF LINKS>)\s*\d+", f" {count - 1}", text)
    roads = np.flatnonzero(np.minimum(links.tails, links.heads) >= task.network.zones)
    closed = sample(roads, SAMPLED_CLOSURES)
    runs = [solve(task, text.replace(f"\n{rows[link]}", "\n", 1)) for link in closed]
    seconds, whole, peaks, totals = zip(*runs, strict=True)
    record("query", sum(seconds), len(closed) / count, max(peaks))
    record("whole", sum(whole), len(closed) / count, max(peaks))
    answer("query", spread(count, zip(closed, totals, strict=True)))
