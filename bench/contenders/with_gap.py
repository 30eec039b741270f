"""The GAP Benchmark Suite. It prints no costs, so its own verifier has to vouch for them."""

import os
import re
from pathlib import Path

from bench.contenders.measure import execute, record
from bench.task import Task


def distances(task: Task) -> None:
    built, network = Path(os.environ["GAP"]), task.network
    graph = Path(network.folder, "gap.sg" if task.hops else "gap.wsg")
    if not graph.exists():
        Path("edges.wel").symlink_to(network.file)
        options = ["-s"] * (not network.directed) + ["-w"] * (not task.hops)
        execute(built / "converter", *options, "-f", "edges.wel", "-b", graph)
    search = [built / "bfs"] if task.hops else [built / "sssp", "-d", task.delta]
    printed, _, peak = execute(*search, "-f", graph, "-r", task.sources[0], "-n1", "-a", "-v")
    if not re.search(rf"(?s)Tree \w+ {network.nodes} nodes.*Verification: +PASS", printed):
        raise SystemExit("it did not reach every node at its least cost")
    record("query", float(re.findall(r"Trial Time: +(\S+)", printed)[0]), peak=peak)
