"""igraph."""

import igraph
import numpy as np

from bench.contenders.measure import measure
from bench.inputs.arrays import Arcs
from bench.task import Task


def load(task: Task) -> tuple[igraph.Graph, list[float] | None]:
    arcs = Arcs.load(task.network.folder)
    graph = igraph.Graph(task.network.nodes, np.c_[arcs.tails, arcs.heads], directed=True)
    return graph, None if task.hops else arcs.costs.tolist()


def distances(task: Task) -> None:
    graph, costs = load(task)
    measure(lambda: graph.distances(task.sources, weights=costs))


def route(task: Task) -> None:
    graph, costs = load(task)
    measure(lambda: graph.distances(task.sources, task.targets, costs))


def ranked(task: Task) -> None:
    graph, costs = load(task)
    ends = task.sources[0], task.targets[0]
    measure(
        lambda: graph.get_k_shortest_paths(*ends, k=task.count, weights=costs, output="epath"),
        lambda routes: [sum(costs[arc] if costs else 1 for arc in arcs) for arcs in routes],
    )


def eccentricity(task: Task) -> None:
    graph, costs = load(task)
    measure(lambda: graph.eccentricity(mode="out", weights=costs))
