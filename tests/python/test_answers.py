"""Tables, errors and the command."""

import json
import math
import os
from decimal import Decimal
from pathlib import Path

import byway
import pandas as pd
import pytest
from byway import Network
from helpers import command, lattice

ENDS = "--from Harbour --to Mill"
QUESTIONS = {
    "info": lambda net: net.info(),
    "links": lambda net: net.links(),
    f"route {ENDS}": lambda net: net.route_table("Harbour", "Mill"),
    f"route {ENDS} -k 3 --count": lambda net: net.route_table("Harbour", "Mill", 3, count=True),
    f"route {ENDS} --all": lambda net: net.route_table("Harbour", "Mill", all=True),
    "distances --from Mill --from Market --within 4.5 --reverse": lambda net: net.distances(
        ["Mill", "Market"], within=4.5, reverse=True
    ),
    "farthest --from Mill --without-node Bridge --without-link 1": lambda net: net.without(
        links=[1], nodes="Bridge"
    ).farthest("Mill"),
    f"detours {ENDS} --routes": lambda net: net.detours("Harbour", "Mill", routes=True),
    f"detours {ENDS} --all --close nodes": lambda net: net.detours(
        "Harbour", "Mill", all=True, close="nodes"
    ),
    "scan --demand trips.csv --close roads --top 3": lambda net: net.scan(
        "trips.csv", close="roads", top=3
    ),
    "scan --no-through Harbour --no-through Mill --skip-connectors": lambda net: (
        net.with_no_through(["Harbour", "Mill"]).scan(skip_connectors=True)
    ),
    "impact --scenarios scenarios.csv --scenario flood": lambda net: net.impact(
        scenarios="scenarios.csv", scenario="flood"
    ),
    "redundancy": lambda net: net.redundancy(),
    "matrix --from Mill": lambda net: net.matrix_table("Mill"),
    "eccentricity --largest-component": lambda net: net.eccentricity(largest_component=True),
    "diameter": lambda net: net.diameter_table(),
}


def as_json(value):
    """A value as the command's JSON has it, where this town's link ids are text."""
    if isinstance(value, list):
        return [str(item) for item in value] or None
    return None if value == math.inf else value


@pytest.mark.parametrize("question", QUESTIONS)
def test_every_answer_is_the_commands(town, question):
    name, *options = question.split()
    printed = command(name, "roads.csv", "--nodes", "nodes.csv", *options, "--format", "json")
    table = QUESTIONS[question](town)
    table.save("answer.json")
    assert Path("answer.json").read_text() == printed.stdout
    answer = json.loads(printed.stdout)
    assert {key: as_json(value) for key, value in table.summary.items()} == answer["summary"]
    assert len(table) == len(answer["rows"]) == len(table.to_pandas()) == len(table.to_polars())
    for column in table:
        values = table[column].astype(str) if column == "link" else table[column]
        printed = [as_json(row[column]) for row in answer["rows"]]
        assert [as_json(value) for value in values.tolist()] == printed


def test_the_command_reports_errors_by_exit_code(town):
    assert command("route", "roads.csv").returncode == 2
    unknown = command("route", "roads.csv", "--from", "Harbor", "--to", "Mill")
    assert (unknown.returncode, unknown.stdout) == (1, "")


def test_exact_values():
    table = Network.from_edges([1, 2, 8], [2, 3, 9], [1e20, 0.1, 1]).distances(1)
    assert table.exact("cost")[2:4].tolist() == [Decimal("100000000000000000000.1"), Decimal("inf")]
    assert table["cost"][2] == 1e20
    assert Network.from_edges([1], [2], [0.1]).scan().exact_summary["base_cost"] == Decimal("0.2")


def test_frames_keep_large_ids_beside_missing_ones():
    table = Network.from_edges([2**60 + 1], [5]).distances(2**60 + 1)
    assert table.to_pandas()["previous"].tolist() == [2**60 + 1, pd.NA]
    assert table.to_polars()["previous"].to_list() == [2**60 + 1, None]
    mixed = Network.from_edges([1, (2, "b")], ["a", 1]).distances(1)
    assert mixed.to_polars()["node"].to_list() == mixed["node"].tolist() == [1, (2, "b"), "a"]


@pytest.mark.parametrize("suffix", ["txt", "csv", "json", "geojson", "parquet", "html"])
def test_a_saved_file_is_the_commands(town, suffix):
    options = f"roads.csv --nodes nodes.csv {ENDS} --without-link 2 -o theirs.{suffix}"
    assert command("detours", *options.split()).returncode == 0
    town.without(links=2).detours("Harbour", "Mill").save(f"ours.{suffix}")
    assert Path(f"ours.{suffix}").read_bytes() == Path(f"theirs.{suffix}").read_bytes()


@pytest.mark.parametrize("name", ["roads.csv", "nodes.csv", "trips.csv", "scenarios.csv"])
def test_saving_never_replaces_an_input(town, name):
    scan = town.scan("trips.csv", scenarios="scenarios.csv")
    impact = town.impact("trips.csv", scenarios="scenarios.csv", scenario="flood")
    path = Path(name).absolute()
    before = path.read_bytes()
    os.chdir("..")
    for table in scan, impact:
        with pytest.raises(byway.InputError, match="is an input"):
            table.save(path)
    assert path.read_bytes() == before


def test_users_text_stays_text():
    table = Network.from_edges(["<script>"], ["\x1b[2J"]).farthest("\x1b[2J")
    assert "<script>" not in table._repr_html_()
    assert table._repr_html_().count("&lt;script&gt;") == 2
    assert "\x1b" not in repr(Network.from_edges(["a"], ["\x1b[2J"]).links())
    assert repr(lattice(9).links()).endswith("144 rows in all")


def test_errors_are_of_the_kinds_that_python_expects(town):
    with pytest.raises(FileNotFoundError, match=r"absent\.csv"):
        byway.read("absent.csv")
    with pytest.raises(FileNotFoundError):
        town.links().save("absent/links.csv")
    with pytest.raises(KeyError, match='did you mean "Harbour"'):
        town.route("Harbor", "Mill")
    with pytest.raises(byway.UnknownIdError, match=r"^there is no node 1 .* did you mean '1'"):
        Network.from_edges(["1"], ["2"]).route(1, 2)
    with pytest.raises(KeyError, match="the columns are"):
        town.links()["minutes"]
    for mistake in [
        lambda: byway.read("roads.csv", weight="minuets"),
        lambda: byway.read("roads.csv", moves=6),
        lambda: byway.read("roads.csv", decimal="comma"),
        lambda: town.detours("Harbour", "Mill", close="roads"),
        lambda: town.scan(close="nodes", scenarios="scenarios.csv"),
        lambda: town.scan([("Harbour", "Mill", -1)]),
        lambda: town.scan([("Harbour", "Mill", None)]),
        lambda: town.scan([("Harbour", "Mill")]),
        lambda: town.impact(),
        lambda: town.routes("Harbour", "Mill", k=-1),
        lambda: town.distances("Mill", within=math.nan),
        lambda: town.links().save("links.xlsx"),
    ]:
        with pytest.raises(byway.InputError):
            mistake()


def test_a_negative_cycle_is_listed_in_the_users_ids():
    net = Network.from_edges([(1,), (2,)], [(2,), (1,)], [1, -2], directed=True)
    with pytest.raises(byway.NegativeCycleError, match="negative cycle") as raised:
        net.distances((1,))
    assert (set(raised.value.nodes), sorted(raised.value.links)) == ({(1,), (2,)}, [1, 2])
    assert net.without(links=[1]).route((2,), (1,)).cost == -2


def test_endless_ties_need_a_limit():
    net = Network.from_edges([*range(80)] * 2, [*range(1, 81)] * 2)
    assert net.count_routes(0, 80) == 2**80
    assert len(net.routes(0, 80, limit=3)) == 3
    with pytest.raises(byway.LimitError, match="limit="):
        net.routes(0, 80)


def test_messages_name_keywords_and_leave_the_users_text_alone(tmp_path):
    path = tmp_path / "--weight.csv"
    path.write_text("from,to,time,km\n--hops,b,1,2\n")
    with pytest.raises(
        byway.InputError, match=r"--weight\.csv.*choose with weight=, or pass hops="
    ):
        byway.read(path)
    with pytest.raises(byway.UnknownIdError, match='no node "--nodes"'):
        byway.read(path, weight="km").route("--hops", "--nodes")


def test_a_long_number_line_is_explored_only_as_far_as_a_question_needs():
    moves = ["x-1", "x+1", "2*x"]
    short, long = (byway.number_line(0, high, moves).without(nodes=[4]) for high in (999, 10**15))
    assert long.routes(5, 17, 3) == short.routes(5, 17, 3)
    assert long.detours(5, 17)["cost"].tolist() == short.detours(5, 17)["cost"].tolist()
    assert long.distances(5, within=2).summary == short.distances(5, within=2).summary
    with pytest.raises(byway.InputError, match="max_states="):
        long.diameter()


def test_a_count_of_thousands_of_digits_can_be_shown():
    net = Network.from_edges([*range(5000)] * 10, [*range(1, 5001)] * 10)
    table = net.route_table(0, 5000, count=True)
    assert "1.000000e+5000" in repr(table)
    assert "1.000000e+5000" in table._repr_html_()
