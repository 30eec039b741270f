"""pandana."""

from itertools import pairwise

import numpy as np
import pandana
import pandas as pd

from bench.contenders.measure import answer, timed
from bench.inputs.arrays import Arcs
from bench.task import Task

# It counts whole thousandths in 32 bits.
SCALE = 1000


def many_routes(task: Task) -> None:
    arcs, (sources, targets) = Arcs.load(task.network.folder), (task.sources, task.targets)
    links = pd.DataFrame({"from": arcs.tails, "to": arcs.heads, "cost": (arcs.costs + 0.5) / SCALE})
    x = pd.Series(np.arange(task.network.nodes, dtype=float))
    columns = x, x, links["from"], links["to"], links[["cost"]]
    network = timed("prepare", lambda: pandana.Network(*columns, twoway=False))
    costs = timed("costs", lambda: network.shortest_path_lengths(sources, targets))
    answer("costs", np.round(np.array(costs) * SCALE))

    listed = sources[: task.count], targets[: task.count]
    routes = timed("routes", lambda: network.shortest_paths(*listed))
    least = {(tail, head): cost for tail, head, cost in sorted(arcs.rows(), reverse=True)}
    answer("routes", [sum(least[arc] for arc in pairwise(nodes)) for nodes in routes[: task.side]])
