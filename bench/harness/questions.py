"""The questions that jobs ask. Each makes a job of an input, its contenders and its targets."""

from typing import Any, Protocol

from bench.harness.model import Contender, Job, Target
from bench.inputs.sources import Source


class Question(Protocol):
    def __call__(self, source: Source, *entries: Contender | Target) -> Job: ...


def question(label: str, query: str | None = None, **details: Any) -> Question:
    def job(source: Source, *entries: Contender | Target) -> Job:
        contenders = tuple(entry for entry in entries if isinstance(entry, Contender))
        targets = tuple(entry for entry in entries if isinstance(entry, Target))
        return Job(label, source, query or label, contenders, targets, **details)

    return job


ACROSS = {"start": "source", "end": "farthest"}
SCATTERED = {"start": "origins", "end": "destinations"}

read = question("read", format="json")
from_edges = question("from-edges", "from_edges")
hops = question("hops", "distances", start="source", hops=True)
costs = question("costs", "distances", start="source")
farthest = question("farthest", start="origins", format="json")
route = question("route", **ACROSS)
# A grid's diagonal is rounded, and not alike by all.
grid_routes = question("grid-routes", "route", **SCATTERED, tolerance=1e-7)
count = question("count", **ACROSS, hops=True, format="json")
tied = question("tied", **ACROSS, hops=True, count=1000)
ranked = question("ranked", start="source", end="near", count=10)
matrix = question("matrix", **SCATTERED)
hop_matrix = question("hop-matrix", "matrix", **SCATTERED, hops=True)
diameter = question("diameter", format="json")
hop_diameter = question("hop-diameter", "diameter", hops=True, format="json")
eccentricity = question("eccentricity")
node_detours = question("node-detours", "detours", **ACROSS, close="nodes")
link_detours = question("link-detours", "detours", **ACROSS)
redundancy = question("redundancy")
# SciPy subtracts floats that nearly tie.
scan = question("scan", tolerance=1e-6)
node_scan = question("node-scan", "scan", close="nodes")
impact = question("impact", closed_links=20, format="json", tolerance=1e-6)
number_line = question("number-line", "number_line", **ACROSS, format="json")
writes = [
    question(f"write-{suffix}", "write", start="source", format=suffix)
    for suffix in ("csv", "json", "parquet")
]
