"""The page shows what the JSON answer says."""

from itertools import pairwise

import pytest
from playwright.sync_api import expect

TOWN = "roads.csv --nodes nodes.csv"
SCAN = f"scan {TOWN} --demand trips.csv"
SCAN_FIGURES = ["flow", "extra_cost", "delayed_demand", "stranded_demand"]
GREEN, BLACK, BLUE = "#0a8f62", "#1b232c", "#1f77c4"


def along(nodes, pixel):
    return pytest.approx([pixel[node] for step in pairwise(nodes) for node in step], abs=1)


@pytest.mark.parametrize("close", ["links", "nodes"])
def test_selecting_a_closure_draws_its_detour(report, close):
    question = f"{TOWN} --from Mill --to Harbour"
    best = report(f"route {question}").rows[0]["links"]
    detours = report(f"detours {question} --routes --close {close}")
    assert detours.figures("#figures dd") == [detours.summary["cost"]]
    assert detours.page.locator("#chart .bar").count() == len(detours.rows) > 2
    for index, row in enumerate(detours.rows):
        detours.line(index).click()
        pixel = detours.town()
        new = [step for step, link in enumerate(row["links"]) if link not in best]
        assert detours.drawn("route") == along(row["nodes"][new[0] : new[-1] + 2], pixel)
        closed = [row["node"]] * 2 if close == "nodes" else [row["from"], row["to"]]
        assert detours.mark("closed") == pytest.approx(sum(pixel[end] for end in closed) / 2, abs=1)
        assert detours.figures("#details dd") == [row["cost"], row["extra"]]


def test_the_chart_has_a_bar_as_tall_as_each_extra_cost(report):
    detours = report(f"detours {TOWN} --from Harbour --to Mill")
    bars = detours.page.locator("#chart .bar rect:last-of-type").all()
    heights = [float(bar.get_attribute("height")) for bar in bars]
    extras = [row["extra"] for row in detours.rows]
    assert [height / max(heights) for height in heights] == pytest.approx(
        [e / max(extras) for e in extras]
    )
    bars[1].click()
    assert detours.selected() == [1]


def test_detours_of_every_link_still_give_the_route_and_its_chart(report):
    detours = report(f"detours {TOWN} --from Harbour --to Mill --all")
    assert detours.page.locator("#chart .bar").count() == 4
    assert len(detours.listed()) == len(detours.rows) == 15


def test_a_scan_lists_the_figures_of_its_answer(report):
    scan = report(SCAN)
    assert scan.figures("#figures dd") == pytest.approx(list(scan.summary.values()), rel=1e-3)
    for index, row in enumerate(scan.rows):
        scan.line(index).click()
        wanted = [row[name] for name in SCAN_FIGURES]
        assert scan.figures("#details dd")[:4] == pytest.approx(wanted, rel=1e-2)
    for fact in ["roads.csv", "minutes", "trips.csv"]:
        expect(scan.page.locator("footer")).to_contain_text(fact)


def test_a_scan_opens_on_its_headline_and_gives_its_reasons(report):
    scan = report(SCAN)
    assert "Old Bridge (link 3)" in scan.text("h1")
    assert "11 min 5 s more for each of 343 trips" in scan.text("h1")
    assert scan.text("#details dd >> nth=-1") == "11 min 5 s"
    pixel = scan.town()
    assert scan.marks("closed") == [
        ("Old Bridge", pytest.approx((pixel["Bridge"] + pixel["Green"]) / 2, abs=1))
    ]
    assert "The Ford" in dict(scan.marks("road"))
    assert scan.is_painted("Station", "Ford", GREEN)
    assert not scan.is_painted("Harbour", "Market", GREEN)
    hardest = "Harbour → Mill 120 trips, 10 min 30 s becomes 21 min 30 s"
    assert scan.text("#details li >> nth=0") == hardest
    scan.page.get_by_role("button", name="Worst cut-offs").click()
    assert "Church Path" in scan.text("#details h2")
    assert "The area cut off has 1 node, and takes in Church" in scan.text("#details")


def test_each_link_has_its_legends_colour_and_a_click_selects_its_row(report):
    scan = report(SCAN)
    pixel = scan.town()
    for index, row in enumerate(scan.rows):
        scan.click((pixel[row["from"]] + pixel[row["to"]]) / 2)
        assert scan.selected() == [index]
    scan.click(5 + 5j)
    colours = list(scan.legend().values())
    shades = [
        next(at for at, it in enumerate(colours) if scan.is_painted(row["from"], row["to"], it))
        for row in scan.rows
        if row["extra_cost"] > 0
    ]
    assert shades == sorted(shades, reverse=True)
    assert (shades[0], shades[-1]) == (len(colours) - 1, 0)
    assert scan.is_painted("Green", "Church", BLUE)


def test_opposite_links_are_told_apart_by_their_side(report):
    files = {"pair.csv": "from,to,cost\nHarbour,Mill,1\nMill,Harbour,2\n"}
    links = report("links pair.csv --directed --nodes nodes.csv", files=files)
    middle = sum(pixel for _, pixel in links.marks("village")) / 2
    for index, side in enumerate([3j, -3j]):
        links.click(middle + side)
        assert links.selected() == [index]


def test_ranked_routes_say_what_they_add_and_where_they_differ(report):
    routes = report(f"route {TOWN} --from Harbour --to Mill -k 4")
    for index, row in enumerate(routes.rows):
        routes.line(index).click()
        assert routes.drawn("route") == along(row["nodes"], routes.town())
        assert routes.figures("#details dd") == [row["cost"], row["cost"] - routes.summary["cost"]]
    routes.line(1).click()
    assert routes.text("#details h2") == "Route 2 through Church Path and Vicarage Road"
    assert "Quay Street → High Street → Old Bridge → Church Path" in routes.text("#details")
    assert routes.page.locator("#overlay .own").count() == 2


@pytest.mark.parametrize("other", ["a,b,9,no", "b,a,1,yes", "a,b,1,no"])
def test_the_way_to_a_node_takes_the_link_that_the_route_does(report, other):
    lanes = f"from,to,cost,oneway,name\na,b,2,no,Right\n{other},Wrong\n"
    closing = ["--without-link", "2"] if other == "a,b,1,no" else []
    files = {"lanes.csv": lanes, "places.csv": "node,x,y\na,0,0\nb,1,1\n"}
    distances = report("distances lanes.csv --nodes places.csv --from a", *closing, files=files)
    distances.line(1).click()
    assert distances.text("#details .reasons") == "Best route: Right"


def test_distances_have_round_bands_a_limit_and_what_is_unreachable(report):
    distances = report(f"distances {TOWN} --from Harbour --without-node Quarry")
    assert list(distances.legend()) == ["under 2 min", *(f"from {n} min" for n in [2, 4, 6, 8])]
    assert "Unreachable (1)" in distances.text("#controls")
    assert distances.painted([distances.town()["Quarry"] + 3j]) == [list(bytes.fromhex(BLUE[1:]))]
    distances.line([row["node"] for row in distances.rows].index("Mill")).click()
    way = ["Harbour", "Market", "Bridge", "Green", "Mill"]
    assert distances.drawn("route") == along(way, distances.town())
    distances.page.get_by_label("Within").fill("4")
    distances.page.get_by_label("Unreachable").uncheck()
    assert [distances.rows[row]["node"] for row in distances.listed()] == [*way[:2], "Station"]


def test_what_is_closed_throughout_is_named_and_marked(report):
    detours = report(f"detours {TOWN} --from Harbour --to Mill --without-link 9")
    assert "With Green Lane (link 9) closed" in detours.text("header")
    assert detours.is_painted("Farm", "Green", BLACK)
    pixel = detours.town()
    assert detours.marks("closed")[0][1] == pytest.approx(
        (pixel["Farm"] + pixel["Green"]) / 2, abs=1
    )


def test_an_impact_draws_what_closes_and_ranks_by_harm(report):
    impact = report(f"impact {TOWN} --demand trips.csv --without-link 3")
    assert impact.text("h1").startswith("With Old Bridge (link 3) closed, 343 trips would")
    assert impact.is_painted("Bridge", "Green", BLACK)
    assert impact.is_painted("Station", "Ford", GREEN)
    rows = [impact.rows[row] for row in impact.listed()]
    harms = [row["demand"] * (row["after"] - row["before"]) for row in rows]
    assert harms == sorted(harms, reverse=True)
    impact.line(impact.listed()[0]).click()
    assert "Detour: Dock Road → Ford Road → The Ford → Back Lane" in impact.text("#details")


def test_the_worst_scenario_stands_out(report):
    scan = report(f"{SCAN} --scenarios scenarios.csv")
    assert scan.text("h1").startswith("Scenario “flood” would cut off 343 trips")
    assert scan.is_painted("Ford", "Farm", BLACK)
    assert "The area cut off has 5 nodes" in scan.text("#details")
    chart = report("scan roads.csv --demand trips.csv --scenarios scenarios.csv")
    for title in ["Worst cut-offs", "Worst delays"]:
        chart.page.get_by_role("button", name=title).click()
        bars = chart.page.locator("#chart .bar rect:last-of-type").all()
        heights = [float(bar.get_attribute("height")) for bar in bars]
        assert heights[chart.listed().index(0)] == max(heights) > 0


def test_closed_nodes_are_shaded(report):
    scan = report(f"{SCAN} --close nodes")
    scan.click(5 + 5j)
    darkest = list(bytes.fromhex(list(scan.legend().values())[-1][1:]))
    assert scan.painted([scan.town()[scan.rows[scan.listed()[0]]["node"]]]) == [darkest]


def test_a_pair_of_closures_marks_both(report):
    scan = report(f"{SCAN} --together 2")
    assert scan.text("#details h2").startswith("Old Bridge and Ford Road")
    assert len(scan.marks("closed")) == 2


def test_the_nearest_facilities_are_marked(report):
    scan = report(f"scan {TOWN} --nearest Harbour --nearest Green")
    assert {name for name, _ in scan.marks("end")} == {"Harbour", "Green"}
    scan.page.get_by_role("button", name="Worst delays").click()
    assert "→ the nearest facility" in scan.text("#details ol")


def test_flows_show_gains_and_losses(report):
    flows = report(f"flows {TOWN} --demand trips.csv --without-area flood.csv")
    flows.click(5 + 5j)
    legend = flows.legend()
    assert flows.is_painted("Market", "Bridge", legend["less than before"])
    assert flows.is_painted("Station", "Ford", list(legend.values())[-1])


def test_congestion_shows_fullness_errors_and_where_traffic_goes(report):
    question = "bridges.csv --demand crossings.csv --congestion"
    flows = report(f"flows {question}")
    flows.page.get_by_role("button", name="Fullest links").click()
    assert "139%" in flows.text("tbody tr >> nth=0")
    scan = report(f"scan {question}")
    assert "±" in scan.text("#details dl")
    assert "Traffic moves to 2 other links, most of all Old Bridge, Ford" in scan.text("#details")


@pytest.mark.parametrize("nodes", ["", "--nodes nodes.csv"])
@pytest.mark.parametrize(
    "question",
    [
        "info",
        "links",
        "route --from Mill --to Mill",
        "route --from Mill --to Quarry --without-link 13",
        "detours --from Mill --to Quarry",
        "detours --from Mill --to Quarry --close nodes",
        "detours --from Mill --to Quarry --without-link 13",
        "distances --from Mill --from Ford --within 5",
        "farthest --from Mill",
        "scan --close roads --top 3",
        "scan --close nodes",
        "scan --scenarios scenarios.csv",
        "impact --without-link 13",
        "redundancy",
        "matrix --from Mill --to Ford --to Farm",
        "eccentricity",
        "diameter",
        "flows",
        "scan --sample 3 --group-by name --stranded-cost 60",
    ],
)
def test_every_question_has_a_page(report, question, nodes):
    answer = report(f"{question} roads.csv {nodes}")
    assert len(answer.listed()) == min(len(answer.rows), 50)
    assert answer.page.get_by_text("--nodes FILE").is_visible() == (not nodes)
    if answer.rows:
        row = answer.listed()[-1]
        answer.line(row).click()
        assert answer.selected() == [row]


def test_markup_in_a_name_shows_as_text(report):
    name = "</script><b>"
    files = {
        "<i>.csv": f"from,to,cost,name\n{name},<!--,1,<script>\n{name},x,1,\nx,<!--,1,\n",
        "places.csv": f"node,x,y\n{name},0,0\n<!--,2,0\nx,1,1\n",
    }
    detours = report(f"detours <i>.csv --nodes places.csv --from {name} --to <!--", files=files)
    for part in ["header", "#overlay", "#details", "#chart"]:
        expect(detours.page.locator(part)).to_contain_text(name)
    expect(detours.line(0)).to_contain_text("<script>")
    assert detours.page.title() == "Detours · <i>.csv"
    assert detours.page.locator("b, header i").count() == 0
