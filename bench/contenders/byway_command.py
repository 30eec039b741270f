"""byway, through its command. The phases are those of `--timings`, and the `whole` process."""

import json
import os
import re
from collections.abc import Iterable
from pathlib import Path

import numpy as np
import polars as pl

from bench.contenders.measure import answer, by_closure, execute, record
from bench.inputs.arrays import Floats
from bench.task import RELEASE, Task


def run(task: Task, *arguments: str, query: str = "query") -> None:
    program = os.environ.get("PROGRAM", RELEASE / "byway")
    printed, whole, peak = execute(program, *arguments, "--timings", "--quiet", "-o", task.table)
    for phase, seconds in [*re.findall(r"(\w+)=([\d.]+)", printed), ("whole", whole)]:
        record(query if phase == "query" else phase, float(seconds), peak=peak)


def network(task: Task) -> list[str]:
    options = [task.network.file, *["--hops"] * task.hops]
    if task.network.layout == "edges":
        options.append("--directed" if task.network.directed else "--undirected")
    return options


def ask(task: Task, *arguments: str) -> None:
    trips = [f"--demand={task.network.trips}"] if task.network.trips else []
    run(task, *arguments, *network(task), *ends(task), *trips)


def ends(task: Task) -> list[str]:
    return repeated("--from", task.source_ids) + repeated("--to", task.target_ids)


def repeated(option: str, values: Iterable[object]) -> list[str]:
    return [f"{option}={value}" for value in values]


def column(task: Task, name: str) -> Floats:
    if task.table.endswith(".json"):
        cells = pl.Series([row[name] for row in json.loads(Path(task.table).read_text())["rows"]])
    elif task.table.endswith(".parquet"):
        cells = pl.read_parquet(task.table, columns=[name])[name]
    else:
        cells = pl.read_csv(task.table, columns=[name], infer_schema=False)[name]
    return np.asarray(cells.cast(pl.Float64).fill_null(np.inf))


def summary(task: Task, *names: str) -> list[float]:
    values = json.loads(Path(task.table).read_text())["summary"]
    return [float(values[name]) for name in names]


def closures(task: Task, *names: str) -> list[Floats]:
    return [by_closure(task, column(task, task.closures[0]), column(task, name)) for name in names]


def read(task: Task) -> None:
    ask(task, "info")
    answer("read", summary(task, "nodes", "links"))


def distances(task: Task) -> None:
    ask(task, "distances")
    answer("query", column(task, "cost"))


write = distances


def farthest(task: Task) -> None:
    ask(task, "farthest")
    answer("query", summary(task, "cost"))


def route(task: Task) -> None:
    ask(task, "route")
    answer("query", column(task, "cost"))


def ranked(task: Task) -> None:
    ask(task, "route", f"-k{task.count}")
    answer("query", column(task, "cost"))


def matrix(task: Task) -> None:
    ask(task, "matrix")
    answer("query", column(task, "cost"))


def many_routes(task: Task) -> None:
    pl.DataFrame({"origin": task.source_ids, "destination": task.target_ids}).write_csv("pairs.csv")
    run(task, "route", *network(task), "--pairs=pairs.csv", query="prepare+costs")
    answer("costs", column(task, "cost"))


def diameter(task: Task) -> None:
    ask(task, "diameter")
    answer("query", summary(task, "diameter"))


def redundancy(task: Task) -> None:
    ask(task, "redundancy")
    answer("query", column(task, "detour_cost"))


def detours(task: Task) -> None:
    ask(task, "detours", f"--close={task.close}")
    answer("query", closures(task, "cost"))


def scan(task: Task) -> None:
    ask(task, "scan")
    answer("query", closures(task, "extra_cost", "stranded_demand"))


def nearest(task: Task) -> None:
    run(task, "scan", *network(task), *repeated("--nearest", task.source_ids))
    answer("query", closures(task, "extra_cost"))


def together(task: Task) -> None:
    ask(task, "scan", "--together=2", f"--top={task.count}")
    answer("query", column(task, "stranded_demand"))


def equilibrium(task: Task) -> None:
    ask(task, "flows", "--congestion")
    answer("query", summary(task, "total_cost"))


def congested_scan(task: Task) -> None:
    ask(task, "scan", "--congestion")
    extra, stranded = closures(task, "extra_cost", "stranded_demand")
    answer("query", np.where(stranded, np.nan, summary(task, "base_cost") + extra))


def puzzle(task: Task) -> None:
    line = [f"--range=0..{task.network.nodes - 1}", *repeated("--move", ["x-1", "x+1", "2*x"])]
    run(task, "route", *line, *ends(task))
    answer("query", summary(task, "cost"))
