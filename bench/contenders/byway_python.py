"""byway, through its Python package. A time includes turning the answer into NumPy arrays."""

from collections.abc import Callable
from dataclasses import replace
from functools import wraps

import byway
import numpy as np

from bench.contenders.measure import Outcome, best, measure, peak_memory, spread
from bench.inputs.arrays import Floats
from bench.task import Task, Timing


def load(task: Task) -> byway.Network:
    directed = task.network.directed if task.network.layout == "edges" else None
    return byway.read(task.network.file, hops=task.hops, directed=directed)


def query(ask: Callable[[byway.Network, Task], Outcome]) -> Callable[[Task], Outcome]:
    @wraps(ask)
    def run(task: Task) -> Outcome:
        seconds, network = best(lambda: load(task))
        timing, answer = ask(network, task)
        return replace(timing, read=seconds), answer

    return run


def ends(task: Task) -> tuple[int | str, int | str]:
    return task.source_ids[0], task.target_ids[0]


def by_closure(task: Task, ids: Floats, values: Floats) -> Floats:
    _, count, first_id = task.closures
    return spread(count, zip(ids.astype(int) - first_id, values, strict=True))


def columns(table: byway.Table, *names: str) -> list[Floats]:
    return [table[name] for name in names]


def read(task: Task) -> Outcome:
    seconds, network = best(lambda: load(task))
    return Timing(read=seconds, peak=peak_memory()), [network.node_count, network.link_count]


def from_edges(task: Task) -> Outcome:
    # Imported here, so that Polars adds nothing to the memory of other queries.
    from bench.inputs.parsing import read_links

    tails, heads, costs, directed = read_links(task.network)
    return measure(
        lambda: byway.Network.from_edges(tails, heads, costs, directed=directed),
        lambda network: [network.node_count],
    )


@query
def distances(network: byway.Network, task: Task) -> Outcome:
    return measure(lambda: network.distances(task.source_ids[0])["cost"])


@query
def farthest(network: byway.Network, task: Task) -> Outcome:
    return measure(lambda: [network.farthest(task.source_ids).summary["cost"]])


@query
def route(network: byway.Network, task: Task) -> Outcome:
    pairs = list(zip(task.source_ids, task.target_ids, strict=True))
    return measure(
        lambda: [network.route(source, target) for source, target in pairs],
        lambda routes: [route.cost if route else np.inf for route in routes],
    )


@query
def count(network: byway.Network, task: Task) -> Outcome:
    return measure(lambda: network.count_routes(*ends(task)), lambda count: [float(count)])


@query
def tied(network: byway.Network, task: Task) -> Outcome:
    return measure(lambda: [route.cost for route in network.routes(*ends(task), limit=task.count)])


@query
def ranked(network: byway.Network, task: Task) -> Outcome:
    return measure(lambda: [route.cost for route in network.routes(*ends(task), k=task.count)])


@query
def matrix(network: byway.Network, task: Task) -> Outcome:
    return measure(lambda: network.matrix(task.source_ids, task.target_ids))


@query
def diameter(network: byway.Network, _: Task) -> Outcome:
    return measure(lambda: [network.diameter()])


@query
def eccentricity(network: byway.Network, _: Task) -> Outcome:
    return measure(lambda: network.eccentricity()["eccentricity"])


@query
def redundancy(network: byway.Network, _: Task) -> Outcome:
    return measure(lambda: network.redundancy()["detour_cost"])


@query
def detours(network: byway.Network, task: Task) -> Outcome:
    return measure(
        lambda: columns(network.detours(*ends(task), close=task.close), task.closures[0], "cost"),
        lambda found: by_closure(task, *found),
    )


@query
def scan(network: byway.Network, task: Task) -> Outcome:
    names = task.closures[0], "extra_cost", "stranded_demand"
    return measure(
        lambda: columns(network.scan(task.network.trips, close=task.close), *names),
        lambda found: [by_closure(task, found[0], values) for values in found[1:]],
    )


@query
def impact(network: byway.Network, task: Task) -> Outcome:
    links = [link + 1 for link in task.closed_links]
    return measure(
        lambda: network.impact(task.network.trips, links=links).summary,
        lambda summary: [summary["extra_cost"], summary["stranded_demand"]],
    )
