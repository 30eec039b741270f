"""Zones, facilities, areas, flows and congestion, beside the command and NetworkX."""

import random
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import byway
import geopandas as gpd
import networkx as nx
import pandas as pd
import pytest
import shapely

DATA = Path(__file__).parents[2] / "examples/data"


@pytest.fixture
def town():
    return byway.read(DATA / "roads.csv", nodes=DATA / "nodes.csv")


@pytest.mark.parametrize("kind", [nx.Graph, nx.DiGraph])
def test_flows_are_edge_betweenness(kind):
    rng, graph = random.Random(2), kind()
    for _ in range(120):
        graph.add_edge(*rng.sample(range(40), 2), weight=rng.randint(1, 3))
    table = byway.Network.from_networkx(graph).flows()
    want = nx.edge_betweenness_centrality(graph, normalized=False, weight="weight")
    both_ways = 1 if graph.is_directed() else 2
    assert table["flow"].tolist() == pytest.approx([both_ways * want[at] for at in table["link"]])


def test_zones_from_a_file_or_a_frame_make_trips_that_read_back(town, tmp_path):
    districts = pd.read_csv(DATA / "districts.csv")
    trips = town.demand(districts, "people", decay=5)
    sent = trips.to_pandas().groupby("origin", sort=False)["trips"].sum()
    assert sent.to_dict() == pytest.approx(districts.set_index("id")["people"].to_dict())
    trips.save(tmp_path / "trips.csv")
    made = town.scan(zones=DATA / "districts.csv", size="people", decay=5)
    for table in (trips, trips.to_pandas(), tmp_path / "trips.csv"):
        read = town.scan(table, zones=districts)
        assert read["extra_cost"].tolist() == made["extra_cost"].tolist()


def test_a_flood_sends_people_to_another_clinic(town):
    river = shapely.box(1850, 300, 2050, 800)
    impact = town.impact(nearest=["Green", "Harbour"], area=river).to_pandas()
    moved = impact[["origin", "destination", "new_destination", "before", "after"]]
    assert moved.to_numpy().tolist() == [
        ["Bridge", "Green", "Harbour", 1.5, 5],
        ["School", "Green", "Harbour", 3.5, 5.5],
    ]
    floods = gpd.GeoDataFrame({"year": [100, 100, 10]}, geometry=[river.buffer(-9), river, river])
    scan = town.scan(nearest=["Green", "Harbour"], scenarios=floods, scenario_column="year")
    assert (scan["scenario"].tolist(), scan["links"].tolist()) == (["100", "10"], [[3], [3]])
    assert scan["extra_cost"].tolist() == [5.5, 5.5]


def test_workers_change_no_figure():
    rng = random.Random(1)
    grid = nx.grid_2d_graph(6, 6)
    links = pd.DataFrame(
        [(6 * a + b, 6 * c + d, rng.randint(1, 4), 90) for (a, b), (c, d) in grid.edges],
        columns=["from", "to", "minutes", "capacity"],
    )
    net = byway.Network.from_dataframe(links)
    questions = [
        (net.scan, {"congestion": True}),
        (net.scan, {"sample": 10}),
        (net.scan, {"nearest": [0, 35]}),
        (net.scan, {"together": 2, "top": 20}),
        (net.flows, {"split": "nodes", "links": [3]}),
    ]
    with ThreadPoolExecutor(3) as pool:
        for ask, options in questions:
            here, there = ask(**options), ask(**options, executor=pool)
            assert here.to_pandas().equals(there.to_pandas())
            assert here.summary == there.summary
    assert net.flows(congestion=True).summary["gap"] <= 1e-6


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"demand": DATA / "trips.csv", "nearest": "Mill"}, "demand=, nearest="),
        ({"zones": DATA / "districts.csv", "size": "jobs"}, "`people`"),
        ({"group_by": "street"}, "`name`"),
        ({"congestion": True}, "capacity="),
        ({"gap": 1e-3}, "congestion=True"),
        ({"together": 3}, "together="),
    ],
)
def test_options_that_cannot_work_say_why(town, options, cause):
    with pytest.raises(byway.InputError, match=cause):
        town.scan(**options)
