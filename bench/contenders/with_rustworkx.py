"""rustworkx."""

from itertools import pairwise

import numpy as np
import rustworkx as rx

from bench.contenders.measure import measure, spread
from bench.inputs.arrays import Arcs
from bench.task import Task


def load(task: Task) -> rx.PyDiGraph:
    arcs, graph = Arcs.load(task.network.folder), rx.PyDiGraph()
    graph.extend_from_weighted_edge_list(arcs.rows())
    return graph


def distances(task: Task) -> None:
    graph, source, nodes = load(task), task.sources[0], task.network.nodes
    if task.hops:
        return measure(
            lambda: rx.bfs_layers(graph, [source]),
            lambda layers: spread(
                nodes, ((node, hops) for hops, layer in enumerate(layers) for node in layer), np.inf
            ),
        )
    measure(
        lambda: rx.digraph_dijkstra_shortest_path_lengths(graph, source, float),
        lambda costs: spread(nodes, [*costs.items(), (source, 0)], np.inf),
    )


def route(task: Task) -> None:
    graph, source, target = load(task), task.sources[0], task.targets[0]
    measure(
        lambda: rx.digraph_dijkstra_shortest_paths(graph, source, target, float),
        lambda found: [sum(min(graph.get_all_edge_data(*arc)) for arc in pairwise(found[target]))],
    )
