"""NetworKit."""

import networkit as nk
import numpy as np
from networkit import distance

from bench.contenders.measure import measure
from bench.inputs.arrays import Arcs
from bench.task import Task


def load(task: Task, directed: bool = True) -> nk.Graph:
    arcs = Arcs.load(task.network.folder)
    kept = directed | (arcs.tails < arcs.heads)
    ends = arcs.tails[kept].astype(np.uint64), arcs.heads[kept].astype(np.uint64)
    return nk.GraphFromCoo((arcs.costs[kept], ends), task.network.nodes, not task.hops, directed)


def distances(task: Task) -> None:
    graph, search = load(task), distance.BFS if task.hops else distance.Dijkstra
    measure(
        lambda: search(graph, task.sources[0], storePaths=False).run(),
        lambda done: done.getDistances(asarray=True).copy(),
    )


def route(task: Task) -> None:
    graph, ends = load(task), (task.sources[0], task.targets[0])
    measure(lambda: [distance.BidirectionalDijkstra(graph, *ends).run().getDistance()])


def count(task: Task) -> None:
    graph, source, target = load(task), task.sources[0], task.targets[0]
    measure(lambda: [distance.BFS(graph, source).run().numberOfPaths(target)])


def matrix(task: Task) -> None:
    graph = load(task)

    def costs() -> object:
        search = distance.SPSP(graph, task.sources)
        search.setTargets(task.targets)
        return search.run().getDistances()

    measure(costs)


def diameter(task: Task) -> None:
    """Only for networks in which every arc has its reverse."""
    graph, exact = load(task, directed=False), distance.DiameterAlgo.EXACT
    measure(lambda: distance.Diameter(graph, exact).run().getDiameter()[:1])
