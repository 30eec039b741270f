"""byway, through its command. Each run is a new process, so each query is a first one."""

import json
import re
import subprocess
from collections.abc import Iterable
from pathlib import Path

import numpy as np
import polars as pl

from bench.contenders.measure import Outcome, repeats, spread
from bench.inputs.arrays import Floats
from bench.task import RELEASE, Task, Timing

# GNU time, because a child of this process would be charged with this process's memory.
COMMAND = ["/usr/bin/time", "--format=peak=%M", str(RELEASE / "byway")]


def run(task: Task, *arguments: str) -> Timing:
    """The least of each time that `--timings` gives."""
    command = [*COMMAND, *arguments, "--timings", "--quiet", "--output", task.table]
    runs = []
    for _ in repeats():
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        if done.returncode:
            raise SystemExit(done.stderr.splitlines()[0])
        runs.append(dict(re.findall(r"(\w+)=([\d.]+)", done.stderr)))
    least = {name: min(float(figures[name]) for figures in runs) for name in runs[0]}
    return Timing(least["query"], least["read"], least["write"], 1024 * int(least["peak"]))


def ask(task: Task, command: str, *options: str) -> Timing:
    network = task.network
    reading = ["--hops"] * task.hops
    if network.layout == "edges":
        reading.append("--directed" if network.directed else "--undirected")
    return run(task, command, network.file, *reading, *ends(task), *options)


def ends(task: Task) -> list[str]:
    return repeated("--from", task.source_ids) + repeated("--to", task.target_ids)


def repeated(option: str, values: Iterable[object]) -> list[str]:
    return [f"{option}={value}" for value in values]


def demand(task: Task) -> list[str]:
    return [f"--demand={task.network.trips}"] if task.network.trips else []


def column(task: Task, name: str) -> Floats:
    if task.table.endswith(".json"):
        cells = pl.Series([row[name] for row in json.loads(Path(task.table).read_text())["rows"]])
    elif task.table.endswith(".parquet"):
        cells = pl.read_parquet(task.table)[name]
    else:
        cells = pl.read_csv(task.table, infer_schema=False)[name]
    return np.asarray(cells.cast(pl.Float64).fill_null(np.inf))


def summary(task: Task, *names: str) -> list[float]:
    values = json.loads(Path(task.table).read_text())["summary"]
    return [float(values[name]) for name in names]


def by_closure(task: Task, name: str) -> Floats:
    key, count, first_id = task.closures
    indices = column(task, key).astype(int) - first_id
    return spread(count, zip(indices, column(task, name), strict=True))


def read(task: Task) -> Outcome:
    timing = ask(task, "info")
    return Timing(read=timing.read, peak=timing.peak), summary(task, "nodes", "links")


def distances(task: Task) -> Outcome:
    return ask(task, "distances"), column(task, "cost")


write = distances


def farthest(task: Task) -> Outcome:
    return ask(task, "farthest"), summary(task, "cost")


def route(task: Task) -> Outcome:
    return ask(task, "route"), column(task, "cost")


def count(task: Task) -> Outcome:
    return ask(task, "route", "--count"), summary(task, "count")


def tied(task: Task) -> Outcome:
    return ask(task, "route", "--all", f"--limit={task.count}"), column(task, "cost")


def ranked(task: Task) -> Outcome:
    return ask(task, "route", f"-k{task.count}"), column(task, "cost")


def matrix(task: Task) -> Outcome:
    return ask(task, "matrix"), column(task, "cost")


def diameter(task: Task) -> Outcome:
    return ask(task, "diameter"), summary(task, "diameter")


def eccentricity(task: Task) -> Outcome:
    return ask(task, "eccentricity"), column(task, "eccentricity")


def redundancy(task: Task) -> Outcome:
    return ask(task, "redundancy"), column(task, "detour_cost")


def detours(task: Task) -> Outcome:
    return ask(task, "detours", f"--close={task.close}"), by_closure(task, "cost")


def scan(task: Task) -> Outcome:
    timing = ask(task, "scan", f"--close={task.close}", *demand(task))
    return timing, [by_closure(task, "extra_cost"), by_closure(task, "stranded_demand")]


def impact(task: Task) -> Outcome:
    closures = repeated("--without-link", (link + 1 for link in task.closed_links))
    timing = ask(task, "impact", *closures, *demand(task))
    return timing, summary(task, "extra_cost", "stranded_demand")


def number_line(task: Task) -> Outcome:
    line = [f"--range=0..{task.network.nodes - 1}", *repeated("--move", ["x-1", "x+1", "2*x"])]
    return run(task, "route", *line, *ends(task)), summary(task, "cost")
