"""SciPy with a search for each closure or pair. Long loops run on a sample and are extrapolated."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import pairwise, starmap

import numpy as np
from scipy.sparse import csgraph, csr_array

from bench.contenders.measure import answer, measure, once, record, sample, spread
from bench.contenders.with_scipy import load
from bench.inputs.arrays import Arcs, Floats, Integers
from bench.inputs.parsing import read_trips
from bench.task import Facts, Task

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


def loop(
    graph: csr_array, closures: Integers, owners: Integers, count: int, ask: Callable[[int], float]
) -> None:
    """Asks with a sample of `closures` closed in turn. `owners` tells which closes each arc."""
    seconds, rows = 0.0, []
    for closure in sample(closures, SAMPLED_NODES // graph.shape[0]):
        with closed(graph, np.flatnonzero(owners == closure)):
            spent, cost = once(partial(ask, closure))
        seconds += spent
        rows.append((closure, cost))
    record("query", seconds, len(rows) / len(closures))
    answer("query", spread(count, rows))


def many_routes(task: Task) -> None:
    graph, count = load(task), len(task.sources)
    pairs = sample(np.arange(count), SAMPLED_NODES // task.network.nodes)
    search = partial(csgraph.dijkstra, graph, True)
    seconds, rows = once(lambda: [(i, search(task.sources[i])[task.targets[i]]) for i in pairs])
    record("prepare+costs", seconds, len(pairs) / count)
    answer("costs", spread(count, rows))


def detours(task: Task) -> None:
    graph, arcs = load(task), Arcs.load(task.network.folder)
    source, target = task.sources[0], task.targets[0]
    parents = csgraph.dijkstra(graph, indices=source, return_predecessors=True)[1]
    route = [target]
    while route[-1] != source:
        route.append(parents[route[-1]])

    def link(head: int, tail: int) -> int:
        leaving = range(arcs.first[tail], arcs.first[tail + 1])
        joining = (arc for arc in leaving if arcs.heads[arc] == head)
        return int(arcs.links[min(joining, key=lambda arc: arcs.costs[arc])])

    nodes = task.close == "nodes"
    closures = np.array(route[1:-1] if nodes else [*starmap(link, pairwise(route))])
    owners, count = arcs.heads if nodes else arcs.links, task.closures[1]
    loop(graph, closures, owners, count, lambda _: csgraph.dijkstra(graph, indices=source)[target])


def nearest(task: Task) -> None:
    """For two-way links. Only those that lead toward a facility need a search."""
    graph, arcs = load(task), Arcs.load(task.network.folder)
    search = partial(csgraph.dijkstra, graph, indices=task.sources, min_only=True)
    before, parents, _ = search(return_predecessors=True)

    def extra(_: int) -> float:
        rise = search() - before
        return float(rise[np.isfinite(rise)].sum())

    loop(graph, arcs.links[parents[arcs.heads] == arcs.tails], arcs.links, task.closures[1], extra)


def redundancy(task: Task) -> None:
    graph = load(task)
    arcs, links = Arcs.load(task.network.folder), np.arange(task.network.links)
    tails, reach = arcs.tails, LOCAL_REACH * np.median(arcs.costs)
    arc_of = np.empty_like(links)
    arc_of[arcs.links] = np.arange(len(tails))

    def detour(link: int) -> float:
        tail, head = tails[arc_of[link]], arcs.heads[arc_of[link]]
        cost = csgraph.dijkstra(graph, indices=tail, limit=reach)[head]
        return float(cost if cost < np.inf else csgraph.dijkstra(graph, indices=tail)[head])

    loop(graph, links, arcs.links, len(links), detour)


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


def scan(task: Task) -> None:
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
    record("query", sum(times), len(times) / needed)
    answer("query", losses)


def impact(task: Task) -> None:
    city = City(task.network)
    arcs = np.flatnonzero(np.isin(city.arcs.links, task.closed_links))
    origins = range(len(city.zones))
    measure(lambda: sum(city.loss(origin, city.costs(origin), arcs) for origin in origins))
