"""SciPy's searches, fed by Polars."""

from pathlib import Path

import numpy as np
import polars as pl
from scipy.sparse import csgraph, csr_array

from bench.contenders.measure import answer, depths, measure, timed
from bench.inputs.arrays import Arcs, Links
from bench.inputs.parsing import read_links
from bench.task import Task


def matrix_of(links: Links) -> csr_array:
    tails, heads, costs, _ = links.one_way()
    ends = tails.astype(np.int32), heads.astype(np.int32)
    return csr_array((costs.astype(np.float64), ends), (links.nodes, links.nodes))


def load(task: Task) -> csr_array:
    """From the cached arcs, since a new matrix would sum parallel ones."""
    first, heads, costs, _ = Arcs.load(task.network.folder)
    return csr_array((costs, heads, first), (task.network.nodes,) * 2)


def read(task: Task) -> None:
    def counts() -> list[int]:
        links = read_links(task.network)
        return [matrix_of(links).shape[0], len(links.tails)]

    measure(counts, phase="read")


def from_edges(task: Task) -> None:
    links = read_links(task.network)
    measure(lambda: matrix_of(links), lambda graph: [graph.shape[0]])


def distances(task: Task) -> None:
    graph, source = load(task), task.sources[0]
    if task.hops:
        search = csgraph.breadth_first_order
        measure(lambda: search(graph, source), lambda tree: depths(tree[1], source))
    else:
        search = csgraph.johnson if graph.data.min() < 0 else csgraph.dijkstra
        measure(lambda: search(graph, indices=source))


def write(task: Task) -> None:
    costs, previous = csgraph.dijkstra(load(task), True, task.sources[0], True)
    frame = pl.DataFrame({"cost": costs.astype(np.int64), "previous": previous})
    frame = frame.with_row_index("node").with_columns(source=task.sources[0])
    timed("write", lambda: getattr(frame, f"write_{Path(task.table).suffix[1:]}")(task.table))
    answer("query", costs)


def farthest(task: Task) -> None:
    graph = load(task)
    measure(lambda: [csgraph.dijkstra(graph, indices=task.sources, min_only=True).max()])


def ranked(task: Task) -> None:
    graph = load(task)
    measure(lambda: csgraph.yen(graph, task.sources[0], task.targets[0], task.count))


def matrix(task: Task) -> None:
    graph = load(task)
    measure(lambda: csgraph.dijkstra(graph, indices=task.sources)[:, task.targets])


route = matrix


def eccentricity(task: Task) -> None:
    graph = load(task)
    measure(lambda: csgraph.dijkstra(graph).max(axis=1))
