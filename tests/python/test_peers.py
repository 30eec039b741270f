"""Seeded graphs and real ones, against NetworkX and SciPy."""

import gzip
import itertools
import math
import random

import byway
import networkx as nx
import numpy as np
import pytest
from scipy import sparse
from scipy.sparse import csgraph

KINDS = [nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph]


def random_graph(kind, seed):
    rng = random.Random(seed)
    names = [range(12), [f"n{i}" for i in range(12)], [*itertools.product("abc", range(4))]]
    graph, nodes = kind(), list(names[seed % 3])
    graph.add_nodes_from(rng.sample(nodes, len(nodes)))
    for _ in range(rng.randrange(10, 36)):
        graph.add_edge(*rng.choices(nodes, k=2), weight=rng.randint(1, 6))
    return graph, nodes


def cost(graph, start, end, weight="weight"):
    try:
        return nx.dijkstra_path_length(graph, start, end, weight)
    except nx.NetworkXNoPath:
        return math.inf


def without_edge(graph, edge):
    return nx.restricted_view(graph, [], [edge])


@pytest.mark.parametrize("seed", range(9))
@pytest.mark.parametrize("kind", KINDS)
def test_routes_and_closures_agree_with_networkx(kind, seed):
    graph, nodes = random_graph(kind, seed)
    net, start = byway.Network.from_networkx(graph, "weight"), nodes[0]
    costs = np.array([[cost(graph, a, b) for b in nodes] for a in nodes])
    assert np.array_equal(net.matrix(nodes, nodes), costs)
    assert net.diameter() == costs.max()
    table = net.distances(start)
    assert dict(zip(table["node"], table["cost"], strict=True)) == dict(
        zip(nodes, costs[0], strict=True)
    )
    for end, best in zip(nodes[1:], costs[0, 1:], strict=True):
        route = net.route(start, end)
        if best == math.inf:
            assert (route, net.count_routes(start, end), net.routes(start, end)) == (None, 0, [])
            continue
        assert route.cost == best == sum(graph.edges[link]["weight"] for link in route.links)
        assert nx.is_path(graph, route.nodes)
        detours = [cost(without_edge(graph, link), start, end) for link in route.links]
        assert net.detours(start, end)["cost"].tolist() == detours
        inner = [nx.restricted_view(graph, [node], []) for node in route.nodes[1:-1]]
        detours = [cost(view, start, end) for view in inner]
        assert net.detours(start, end, close="nodes")["cost"].tolist() == detours


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("kind", KINDS)
def test_ranked_routes_and_ties_agree_with_networkx(kind, seed):
    graph, nodes = random_graph(kind, seed)
    net = byway.Network.from_networkx(graph)
    paths = nx.all_simple_edge_paths(graph, nodes[0], nodes[1])
    costs = sorted(sum(graph.edges[edge]["weight"] for edge in path) for path in paths)
    assert [route.cost for route in net.routes(nodes[0], nodes[1], k=10)] == costs[:10]
    ties = costs.count(min(costs, default=0))
    assert net.count_routes(nodes[0], nodes[1]) == len(set(net.routes(nodes[0], nodes[1]))) == ties


@pytest.mark.parametrize("kind", KINDS)
def test_scan_and_redundancy_agree_with_searching_again(kind):
    graph, nodes = random_graph(kind, 5)
    net, rng = byway.Network.from_networkx(graph), random.Random(1)
    trips = [(*rng.sample(nodes, 2), rng.randint(1, 9)) for _ in range(15)]
    served = [trip for trip in trips if cost(graph, *trip[:2]) < math.inf]
    for row in net.scan(trips).to_pandas().itertuples():
        view = without_edge(graph, row.link)
        rises = [(cost(view, a, b) - cost(graph, a, b), amount) for a, b, amount in served]
        assert row.extra_cost == sum(rise * amount for rise, amount in rises if rise < math.inf)
        assert row.stranded_demand == sum(amount for rise, amount in rises if rise == math.inf)
        assert net.impact(trips, links=row.link).summary["extra_cost"] == row.extra_cost
    table = net.redundancy()
    detours = [cost(without_edge(graph, link), *link[:2]) for link in table["link"]]
    assert table["detour_cost"].tolist() == detours


@pytest.mark.parametrize("directed", [True, False])
@pytest.mark.parametrize("form", ["csr", "csc", "coo", "lil"])
def test_costs_agree_with_scipy(form, directed):
    matrix = sparse.random_array((60, 60), density=0.04, format="csr", rng=7)
    net = byway.Network.from_scipy(matrix.asformat(form), directed)
    expected = csgraph.dijkstra(matrix, directed)
    np.testing.assert_allclose(net.matrix(), expected, rtol=1e-14)
    np.testing.assert_allclose(net.eccentricity()["eccentricity"], expected.max(axis=1), rtol=1e-14)
    toward = net.distances([3, 4], reverse=True)["cost"]
    np.testing.assert_allclose(toward, expected[:, 3:5].min(axis=1), rtol=1e-14)


def test_negative_costs_agree_with_scipy():
    rng = np.random.default_rng(3)
    matrix, heights = sparse.random_array((30, 30), density=0.1, rng=rng), rng.integers(0, 9, 30)
    matrix.data = np.ceil(matrix.data * 5) + heights[matrix.row] - heights[matrix.col]
    assert np.array_equal(
        byway.Network.from_scipy(matrix).matrix(), csgraph.johnson(matrix.tocsr())
    )


@pytest.mark.parametrize("place", ["campolide", "piedmont"])
def test_osmnx_graphs_agree_through_every_door(data, place):
    import osmnx as ox

    path = data / f"graphml/osmnx-{place}.graphml.gz"
    graph = ox.load_graphml(graphml_str=gzip.decompress(path.read_bytes()).decode())
    # These files are older than the way in which OSMnx now names a coordinate system.
    graph.graph["crs"] = "EPSG:32629"
    edges, start = ox.graph_to_gdfs(graph, nodes=False, fill_edge_geometry=False), min(graph)
    expected = nx.single_source_dijkstra_path_length(graph, start, weight="length")
    for net in [
        byway.Network.from_networkx(graph, "length"),
        byway.Network.from_dataframe(edges, weight="length"),
        byway.read(path, weight="length"),
    ]:
        table = net.distances(start, within=1e9)
        assert dict(zip(table["node"], table["cost"], strict=True)) == pytest.approx(expected)
        rows = net.redundancy().to_pandas().set_index(["u", "v", "key"])
        joined = edges.join(rows[["cost", "detour_cost"]], validate="1:1")
        assert joined["cost"].tolist() == joined["length"].tolist()
        edge = joined.index[7]
        detour = cost(without_edge(graph, edge), *edge[:2], "length")
        assert joined["detour_cost"][edge] == pytest.approx(detour)
