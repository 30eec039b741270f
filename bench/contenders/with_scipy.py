"""SciPy's searches, fed by Polars."""

from collections.abc import Callable
from dataclasses import replace
from functools import wraps
from pathlib import Path

import numpy as np
import polars as pl
from scipy.sparse import csgraph, csr_array

from bench.contenders.measure import Outcome, best, depths, measure, once, peak_memory
from bench.inputs.arrays import Arcs, Links
from bench.inputs.parsing import read_links
from bench.task import Task, Timing


def matrix_of(links: Links) -> csr_array:
    tails, heads, costs, _ = links.one_way()
    ends = tails.astype(np.int32), heads.astype(np.int32)
    return csr_array((costs.astype(np.float64), ends), (links.nodes, links.nodes))


def query(ask: Callable[[csr_array, Task], Outcome]) -> Callable[[Task], Outcome]:
    """Adds the time of reading. `ask` gets the cached arcs, as a new matrix sums parallel ones."""

    @wraps(ask)
    def run(task: Task) -> Outcome:
        seconds = best(lambda: matrix_of(read_links(task.network)))[0]
        first, heads, costs = Arcs.load(task.network.folder)[:3]
        timing, answer = ask(csr_array((costs, heads, first), (task.network.nodes,) * 2), task)
        return replace(timing, read=seconds), answer

    return run


def read(task: Task) -> Outcome:
    def counts() -> list[int]:
        links = read_links(task.network)
        return [matrix_of(links).shape[0], len(links.tails)]

    seconds, answer = best(counts)
    return Timing(read=seconds, peak=peak_memory()), answer


def from_edges(task: Task) -> Outcome:
    links = read_links(task.network)
    return measure(lambda: matrix_of(links), lambda graph: [graph.shape[0]])


@query
def distances(graph: csr_array, task: Task) -> Outcome:
    source = task.sources[0]
    if task.hops:
        return measure(
            lambda: csgraph.breadth_first_order(graph, source), lambda tree: depths(tree[1], source)
        )
    search = csgraph.johnson if graph.data.min() < 0 else csgraph.dijkstra
    return measure(lambda: search(graph, indices=source))


@query
def write(graph: csr_array, task: Task) -> Outcome:
    source = task.sources[0]
    timing, (costs, previous) = once(lambda: csgraph.dijkstra(graph, True, source, True))
    frame = pl.DataFrame({"cost": costs.astype(np.int64), "previous": previous})
    frame = frame.with_row_index("node").with_columns(source=source)
    save = getattr(frame, f"write_{Path(task.table).suffix[1:]}")
    return Timing(timing, write=best(lambda: save(task.table))[0], peak=peak_memory()), costs


@query
def farthest(graph: csr_array, task: Task) -> Outcome:
    return measure(lambda: [csgraph.dijkstra(graph, indices=task.sources, min_only=True).max()])


@query
def route(graph: csr_array, task: Task) -> Outcome:
    return measure(lambda: csgraph.dijkstra(graph, indices=task.sources[0])[task.targets])


@query
def ranked(graph: csr_array, task: Task) -> Outcome:
    return measure(lambda: csgraph.yen(graph, task.sources[0], task.targets[0], task.count))


@query
def matrix(graph: csr_array, task: Task) -> Outcome:
    if task.hops:
        return measure(
            lambda: [csgraph.breadth_first_order(graph, source)[1] for source in task.sources],
            lambda trees: [
                depths(*tree)[task.targets] for tree in zip(trees, task.sources, strict=True)
            ],
        )
    return measure(lambda: csgraph.dijkstra(graph, indices=task.sources)[:, task.targets])


@query
def eccentricity(graph: csr_array, task: Task) -> Outcome:
    return measure(lambda: csgraph.dijkstra(graph).max(axis=1))


@query
def diameter(graph: csr_array, task: Task) -> Outcome:
    return measure(lambda: [csgraph.dijkstra(graph, unweighted=task.hops).max()])
