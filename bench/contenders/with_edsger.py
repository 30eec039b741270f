"""edsger."""

import pandas as pd
from edsger.path import BFS, Dijkstra

from bench.contenders.measure import depths, measure
from bench.inputs.arrays import Arcs
from bench.task import Task


def frame(task: Task) -> pd.DataFrame:
    arcs = Arcs.load(task.network.folder)
    return pd.DataFrame({"tail": arcs.tails, "head": arcs.heads, "weight": arcs.costs})


def distances(task: Task) -> None:
    source, search = task.sources[0], (BFS if task.hops else Dijkstra)(frame(task))
    if task.hops:
        measure(lambda: search.run(source), lambda parents: depths(parents, source))
    else:
        measure(lambda: search.run(source))


def route(task: Task) -> None:
    search = Dijkstra(frame(task))
    measure(lambda: search.run(task.sources[0], True, termination_nodes=task.targets))


def matrix(task: Task) -> None:
    search, targets = Dijkstra(frame(task)), task.targets
    measure(lambda: [search.run(node, termination_nodes=targets) for node in task.sources])
