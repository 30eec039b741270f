"""Searches over Python's own states."""

import itertools
import math
from decimal import Decimal

import byway
import networkx as nx
import pytest


class Jam(Exception):
    pass


def jam(_):
    raise Jam


def steps(x):
    yield from [(x - 1, 1), (x + 1, 1), (2 * x, 1)]


@pytest.mark.parametrize("seed", range(5))
def test_searches_agree_with_networkx(seed):
    graph = nx.gnp_random_graph(25, 0.12, seed, directed=True)
    nx.set_edge_attributes(graph, {(u, v): 1 + u * v % 3 for u, v in graph.edges}, "weight")
    space = byway.StateSpace(lambda u: [(v, edge["weight"]) for v, edge in graph[u].items()])
    costs = nx.single_source_dijkstra_path_length(graph, 0)
    assert space.distances(0) == costs
    most, states = space.farthest(0)
    assert (most, set(states)) == (max(costs.values()), {u for u in costs if costs[u] == most})
    for goal in graph:
        ties = list(nx.all_shortest_paths(graph, 0, goal, "weight")) if goal in costs else []
        route = space.route(0, goal)
        assert space.count_routes(0, goal) == len(ties)
        assert route.nodes in ties if ties else route is None


def test_costs_are_exact_and_an_infinite_move_is_not_taken():
    moves = {"a": [("c", math.inf), ("b", 1.1), ("c", Decimal("3.3"))], "b": [("c", 2.2)], "c": []}
    assert byway.StateSpace(moves.get).count_routes("a", "c") == 2
    assert byway.search("a", moves.get, "c").exact_cost == Decimal("3.3")


def test_an_estimate_guides_the_search():
    def plane(cell):
        return [((cell[0] + dx, cell[1] + dy), 1) for dx, dy in [(1, 0), (-1, 0), (0, 1), (0, -1)]]

    def left(cell):
        return abs(cell[0] - 200) + abs(cell[1])

    assert byway.search((0, 0), plane, (200, 0), estimate=left, max_states=1000).cost == 200
    with pytest.raises(byway.LimitError, match="max_states="):
        byway.search((0, 0), plane, (200, 0), max_states=1000)


@pytest.mark.parametrize(
    "ask",
    [
        lambda: byway.search(1, jam, 2),
        lambda: byway.search(1, lambda x: map(jam, [x]), 2),
        lambda: byway.search(1, steps, jam),
        lambda: byway.search(1, steps, 2, estimate=jam),
        lambda: byway.StateSpace(steps).count_routes(1, jam),
        lambda: byway.StateSpace(jam).farthest(1),
    ],
)
def test_exceptions_are_passed_on(ask):
    with pytest.raises(Jam):
        ask()


@pytest.mark.parametrize(
    ("moves", "error", "message"),
    [
        ([2], byway.InputError, r"\(state, cost\) pairs"),
        ([(2, -1)], byway.InputError, "negative"),
        ([(2, math.nan)], byway.InputError, "NaN"),
        ([([2], 1)], TypeError, "unhashable"),
        (zip(itertools.count(10), itertools.repeat(1)), byway.LimitError, "100 states"),
    ],
)
def test_bad_moves_are_refused(moves, error, message):
    with pytest.raises(error, match=message):
        byway.search(1, lambda _: moves, 3, max_states=100)
