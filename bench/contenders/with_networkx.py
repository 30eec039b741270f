"""NetworkX."""

from itertools import islice

import networkx as nx
import numpy as np

from bench.contenders.measure import measure, spread
from bench.inputs.arrays import Arcs
from bench.task import Task


def load(task: Task) -> nx.DiGraph:
    """Its fastest graph holds no parallel arcs, so the cheapest of them goes in last."""
    graph = nx.DiGraph()
    graph.add_nodes_from(range(task.network.nodes))
    rows = Arcs.load(task.network.folder).rows()
    graph.add_weighted_edges_from(sorted(rows, key=lambda row: (row[0], -row[2])))
    return graph


def distances(task: Task) -> None:
    graph, weight = load(task), None if task.hops else "weight"
    measure(
        lambda: nx.shortest_path_length(graph, task.sources[0], weight=weight),
        lambda costs: spread(task.network.nodes, costs.items(), np.inf),
    )


def route(task: Task) -> None:
    graph = load(task)
    measure(lambda: nx.bidirectional_dijkstra(graph, task.sources[0], task.targets[0])[:1])


def tied(task: Task) -> None:
    graph, ends = load(task), (task.sources[0], task.targets[0])
    measure(
        lambda: list(islice(nx.all_shortest_paths(graph, *ends), task.count)),
        lambda routes: [len(nodes) - 1 for nodes in routes],
    )
