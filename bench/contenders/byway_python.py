"""byway, through its Python package. A time includes turning the answer into NumPy arrays."""

import byway
import numpy as np

from bench.contenders import puzzles
from bench.contenders.measure import answer, by_closure, measure, timed
from bench.inputs.arrays import Arcs, Floats
from bench.task import Task


def load(task: Task) -> byway.Network:
    directed = task.network.directed if task.network.layout == "edges" else None
    return timed("read", lambda: byway.read(task.network.file, hops=task.hops, directed=directed))


def ends(task: Task) -> tuple[int | str, int | str]:
    return task.source_ids[0], task.target_ids[0]


def cost_of(route: byway.Route | None) -> float:
    return float(route.cost) if route else np.inf


def columns(task: Task, table: byway.Table, *names: str) -> list[Floats]:
    return [table[name] for name in (task.closures[0], *names)]


def in_order(task: Task, columns: list[Floats]) -> list[Floats]:
    return [by_closure(task, columns[0], values) for values in columns[1:]]


def read(task: Task) -> None:
    network = load(task)
    answer("read", [network.node_count, network.link_count])


def from_edges(task: Task) -> None:
    # Imported here, so that Polars adds nothing to the memory of other queries.
    from bench.inputs.parsing import read_links

    tails, heads, costs, directed = read_links(task.network)
    measure(lambda: [byway.Network.from_edges(tails, heads, costs, directed=directed).node_count])


def distances(task: Task) -> None:
    network = load(task)
    measure(lambda: network.distances(task.source_ids[0])["cost"])


def route(task: Task) -> None:
    network, pairs = load(task), zip(task.source_ids, task.target_ids, strict=True)
    measure(lambda: [cost_of(network.route(*pair)) for pair in pairs])


def ranked(task: Task) -> None:
    network = load(task)
    measure(lambda: [route.cost for route in network.routes(*ends(task), k=task.count)])


def matrix(task: Task) -> None:
    network = load(task)
    measure(lambda: network.matrix(task.source_ids, task.target_ids))


def many_routes(task: Task) -> None:
    sources, targets = np.array(task.source_ids), np.array(task.target_ids)
    rows, columns = task.source_ids[: task.side], task.target_ids[: task.side]
    closed, pairs = np.array(task.closed_links) + 1, zip(rows, columns, strict=True)
    prepared = timed("prepare", load(task).prepare)
    measure(lambda: prepared.route_many(sources, targets)["cost"], phase="costs")
    measure(lambda: [cost_of(prepared.route(*pair)) for pair in pairs], phase="singly")
    measure(lambda: prepared.matrix(rows, columns), phase="matrix")
    measure(
        lambda: prepared.without(links=closed).prepare(),
        lambda changed: changed.route_many(rows, columns)["cost"],
        "new costs",
    )
    listed = sources[: task.count], targets[: task.count]
    routes = timed("routes", lambda: prepared.route_many(*listed, routes=True)["links"])
    arcs, costs = Arcs.load(task.network.folder), np.empty(task.network.links)
    costs[arcs.links] = arcs.costs
    answer("routes", [costs[np.array(links, int) - 1].sum() for links in routes[: task.side]])


def diameter(task: Task) -> None:
    network = load(task)
    measure(lambda: [network.diameter()])


def redundancy(task: Task) -> None:
    network = load(task)
    measure(lambda: network.redundancy()["detour_cost"])


def detours(task: Task) -> None:
    network = load(task)
    measure(
        lambda: columns(task, network.detours(*ends(task), close=task.close), "cost"),
        lambda found: in_order(task, found),
    )


def scan(task: Task) -> None:
    network = load(task)
    measure(
        lambda: columns(task, network.scan(task.network.trips), "extra_cost", "stranded_demand"),
        lambda found: in_order(task, found),
    )


def nearest(task: Task) -> None:
    network = load(task)
    measure(
        lambda: columns(task, network.scan(nearest=task.source_ids), "extra_cost"),
        lambda found: in_order(task, found),
    )


def impact(task: Task) -> None:
    network, links = load(task), [link + 1 for link in task.closed_links]
    measure(
        lambda: network.impact(task.network.trips, links=links).summary,
        lambda summary: [summary["extra_cost"], summary["stranded_demand"]],
    )


def equilibrium(task: Task) -> None:
    network = load(task)
    measure(lambda: [network.flows(task.network.trips, congestion=True).summary["total_cost"]])


def puzzle(task: Task) -> None:
    start, moves, goal, costs = puzzles.rules(task)
    measure(lambda: [cost_of(byway.search(start, moves, goal, costs=costs))])
