"""Closures by SciPy: a search for each. Long loops run on a sample and are extrapolated."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import pairwise, starmap

import numpy as np
from scipy.sparse import csgraph, csr_array

from bench.contenders.measure import Outcome, measure, once, peak_memory, spread
from bench.contenders.with_scipy import query
from bench.inputs.arrays import Arcs, Floats, Integers
from bench.inputs.parsing import read_trips
from bench.task import Facts, Task, Timing

# A sample is as many closures as make about this many nodes searched, and at least two.
SAMPLED_NODES = 3_000_000
# A scan searches again from many origins for each link, so its sample is smaller.
SAMPLED_SCAN_NODES = 60_000_000
# A link's own detour is sought within so many median links first.
LOCAL_REACH = 64


@contextmanager
def closed(graph: csr_array, arcs: Integers) -> Iterator[None]:
    costs = graph.data[arcs]
    graph.data[arcs] = np.inf
    yield
    graph.data[arcs] = costs


def sample(items: Integers, size: int) -> Integers:
    """Evenly spaced, and clear of both ends."""
    size = min(max(2, size), len(items))
    return items[(2 * np.arange(size) + 1) * len(items) // (2 * size)]


def loop(
    graph: csr_array, closures: Integers, owners: Integers, ask: Callable[[int], float]
) -> tuple[Timing, list[tuple[int, float]]]:
    """Asks with a sample of `closures` closed in turn. `owners` tells which closes each arc."""
    seconds, rows = 0.0, []
    for closure in sample(closures, SAMPLED_NODES // graph.shape[0]):
        with closed(graph, np.flatnonzero(owners == closure)):
            spent, cost = once(partial(ask, closure))
        seconds += spent
        rows.append((closure, cost))
    share = len(rows) / len(closures)
    return Timing(seconds / share, peak=peak_memory(), sampled=share < 1), rows


@query
def detours(graph: csr_array, task: Task) -> Outcome:
    source, target, arcs = task.sources[0], task.targets[0], Arcs.load(task.network.folder)
    parents = csgraph.dijkstra(graph, indices=source, return_predecessors=True)[1]
    route = [target]
    while route[-1] != source:
        route.append(parents[route[-1]])

    def link(head: int, tail: int) -> int:
        leaving = range(arcs.first[tail], arcs.first[tail + 1])
        joining = (arc for arc in leaving if arcs.heads[arc] == head)
        return int(arcs.links[min(joining, key=lambda arc: arcs.costs[arc])])

    if task.close == "nodes":
        count, owners, closures = task.network.nodes, arcs.heads, route[1:-1]
    else:
        count, owners, closures = task.network.links, arcs.links, [*starmap(link, pairwise(route))]
    timing, rows = loop(
        graph, np.array(closures), owners, lambda _: csgraph.dijkstra(graph, indices=source)[target]
    )
    return timing, spread(count, rows)


@query
def redundancy(graph: csr_array, task: Task) -> Outcome:
    arcs, links = Arcs.load(task.network.folder), np.arange(task.network.links)
    tails, reach = arcs.tails, LOCAL_REACH * np.median(arcs.costs)
    arc_of = np.empty_like(links)
    arc_of[arcs.links] = np.arange(len(tails))

    def detour(link: int) -> float:
        tail, head = tails[arc_of[link]], arcs.heads[arc_of[link]]
        cost = csgraph.dijkstra(graph, indices=tail, limit=reach)[head]
        return float(cost if cost < np.inf else csgraph.dijkstra(graph, indices=tail)[head])

    timing, rows = loop(graph, links, arcs.links, detour)
    return timing, spread(len(links), rows)


class City:
    """Trips on a network in which a zone's arriving arcs lead to a twin that has no way out."""

    def __init__(self, network: Facts) -> None:
        self.arcs = Arcs.load(network.folder)
        size = network.nodes + network.no_through
        twins = np.arange(network.nodes, dtype=np.int32)
        twins[: network.no_through] += network.nodes
        first = np.pad(self.arcs.first, (0, network.no_through), "edge")
        self.graph = csr_array((self.arcs.costs, twins[self.arcs.heads], first), (size, size))
        self.zones = twins[: network.zones or network.nodes]
        self.trips = read_trips(network.trips, network.zones) if network.trips else None

    def costs(self, origin: int) -> Floats:
        return np.asarray(csgraph.dijkstra(self.graph, indices=origin)[self.zones])

    def demand(self, origin: int, costs: Floats) -> Floats:
        """To each other zone within reach."""
        wanted = (1.0 if self.trips is None else self.trips[origin]) * np.isfinite(costs)
        wanted[origin] = 0
        return np.asarray(wanted)

    def loss(self, origin: int, before: Floats, arcs: Integers) -> Floats:
        """The extra cost and the stranded demand when `arcs` close."""
        with closed(self.graph, arcs):
            after = self.costs(origin)
        demand, joined = self.demand(origin, before), np.isfinite(after)
        return np.array([demand[joined] @ (after[joined] - before[joined]), demand[~joined].sum()])

    def tree(self, origin: int) -> tuple[Floats, Integers]:
        """The costs to the zones, and the parent of each node that a trip reaches, else -1."""
        costs, parents = csgraph.dijkstra(self.graph, indices=origin, return_predecessors=True)
        used = np.zeros(len(parents), bool)
        used[self.zones[self.demand(origin, costs[self.zones]) > 0]] = True
        above = np.where(parents < 0, origin, parents)
        while not used[reached := above[used]].all():
            used[reached] = True
            above = above[above]
        return costs[self.zones], np.where(used & (parents >= 0), parents, -1)


@query
def scan(_: csr_array, task: Task) -> Outcome:
    """Searches again only from the origins that use a link, and counts all those searches."""
    city = City(task.network)
    origins, tails, heads = len(city.zones), city.arcs.tails, city.graph.indices
    in_use = np.unique(city.arcs.links[city.tree(origins // 2)[1][heads] == tails])
    links = sample(in_use, SAMPLED_SCAN_NODES // (origins * task.network.nodes))
    closures = {link: np.flatnonzero(city.arcs.links == link) for link in links}
    losses = np.full((2, task.network.links), np.nan)
    losses[:, links] = 0
    needed, times = origins, []
    for origin in range(origins):
        before, parents = city.tree(origin)
        needed += int((parents >= 0).sum())
        for link, arcs in closures.items():
            if (parents[heads[arcs]] == tails[arcs]).any():
                seconds, loss = once(partial(city.loss, origin, before, arcs))
                times.append(seconds)
                losses[:, link] += loss
    return Timing(needed * float(np.mean(times)), peak=peak_memory(), sampled=True), losses


@query
def impact(_: csr_array, task: Task) -> Outcome:
    city = City(task.network)
    arcs = np.flatnonzero(np.isin(city.arcs.links, task.closed_links))
    origins = range(len(city.zones))
    return measure(lambda: sum(city.loss(origin, city.costs(origin), arcs) for origin in origins))
