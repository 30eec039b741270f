"""RoutingKit. This lays out the arrays for `routingkit.cpp`, which does the timing."""

import os
import shutil
from pathlib import Path

import numpy as np

from bench.contenders.measure import execute
from bench.inputs.arrays import Arcs
from bench.task import RELEASE, Task

INFINITE = 2**31 - 1


def many_routes(task: Task) -> None:
    arcs = Arcs.load(task.network.folder)
    arrays = {"tails": arcs.tails, "heads": arcs.heads, "costs": arcs.costs}
    arrays["changed"] = np.where(np.isin(arcs.links, task.closed_links), INFINITE, arcs.costs)
    lists = {"sources": task.sources, "targets": task.targets}
    lists["sizes"] = [task.network.nodes, task.side, task.count]
    for name, values in [*arrays.items(), *lists.items()]:
        np.asarray(values, np.uint32).tofile(name)
    for coordinates in Path(task.network.folder).glob("*itudes"):
        shutil.copy(coordinates, ".")
    execute(RELEASE / "ask-routingkit", os.environ["HIERARCHY"])
