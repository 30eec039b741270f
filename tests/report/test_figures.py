"""The page shows what the JSON answer says."""

import csv
import math
import re
from itertools import pairwise
from pathlib import Path

import pytest
from playwright.sync_api import expect

TOWN = "roads.csv --nodes nodes.csv"
SCAN = f"scan {TOWN} --demand trips.csv"
SCAN_FIGURES = ["flow", "extra_cost", "delayed_demand", "stranded_demand"]

with (Path(__file__).parents[2] / "examples/data/nodes.csv").open() as file:
    # As complex numbers, with y downward as on a screen.
    PLACES = {row["node"]: complex(int(row["x"]), -int(row["y"])) for row in csv.DictReader(file)}


def pixels(known):
    """Where each place is on the screen, given where two are. North must be up."""
    (a, pixel_a), (b, pixel_b) = known.items()
    scale = (pixel_b - pixel_a) / (PLACES[b] - PLACES[a])
    assert scale.real > 0
    assert abs(scale.imag) < scale.real / 200
    return {name: pixel_a + (place - PLACES[a]) * scale.real for name, place in PLACES.items()}


def pixels_of_scan(scan):
    scan.line(0).click()
    row = scan.rows[0]
    return pixels(dict(zip([row["from"], row["to"]], scan.drawn("subject"), strict=True)))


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
        pixel = pixels({"Mill": detours.mark("start"), "Harbour": detours.mark("end")})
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
    assert scan.listed() == list(range(len(scan.rows)))
    wanted = [row[name] for row in scan.rows for name in SCAN_FIGURES]
    assert scan.figures("tbody td") == pytest.approx(wanted, rel=1e-3)
    expect(scan.page.locator("h1")).to_contain_text("Old Bridge (link 3) would add the most")
    for fact in ["roads.csv", "minutes", "trips.csv"]:
        expect(scan.page.locator("footer")).to_contain_text(fact)


def test_each_link_has_its_legends_colour_and_a_click_selects_its_row(report):
    scan = report(SCAN)
    pixel = pixels_of_scan(scan)
    middles = [(pixel[row["from"]] + pixel[row["to"]]) / 2 for row in scan.rows]
    for index, middle in enumerate(middles):
        scan.click(middle)
        assert scan.selected() == [index]
    swatches = scan.page.locator("#legend i")
    styles = swatches.evaluate_all("all => all.map(i => i.style.borderTopColor)")
    legend = [[int(part) for part in re.findall(r"\d+", style)] for style in styles]

    def entry(pixel):
        colour = scan.colour(pixel)
        return next((at for at, key in enumerate(legend) if math.dist(key, colour) < 12), None)

    delaying = [i for i, row in enumerate(scan.rows) if row["extra_cost"] > 0]
    shades = [entry(middles[index]) for index in delaying]
    assert shades == sorted(shades, reverse=True)
    assert shades[0] == len(legend) - 2 > shades[-1]
    start, end = (pixel[scan.rows[0][end]] for end in ["from", "to"])
    dashes = {entry(start + (end - start) * step / 50) for step in range(15, 35)}
    assert len(legend) - 1 in dashes


def test_opposite_links_are_told_apart_by_their_side(report):
    files = {"pair.csv": "from,to,cost\nHarbour,Mill,1\nMill,Harbour,2\n"}
    links = report("links pair.csv --directed --nodes nodes.csv", files=files)
    middle = sum(pixels_of_scan(links)[end] for end in ["Harbour", "Mill"]) / 2
    for index, side in enumerate([3j, -3j]):
        links.click(middle + side)
        assert links.selected() == [index]


def test_the_table_sorts_and_filters(report):
    scan = report(SCAN)
    for is_descending in [True, False]:
        scan.page.get_by_role("button", name="Trips carried").click()
        flows = [scan.rows[row]["flow"] for row in scan.listed()]
        assert flows == sorted(flows, reverse=is_descending)
    scan.page.get_by_role("searchbox").fill("lane")
    assert {scan.rows[row]["link"] for row in scan.listed()} == {"4", "9", "10"}


def test_routes_and_the_way_to_a_node_are_drawn(report):
    routes = report(f"route {TOWN} --from Harbour --to Mill -k 4")
    pixel = pixels({"Harbour": routes.mark("start"), "Mill": routes.mark("end")})
    for index, row in enumerate(routes.rows):
        routes.line(index).click()
        assert routes.drawn("route") == along(row["nodes"], pixel)
    distances = report(f"distances {TOWN} --from Harbour")
    distances.line([row["node"] for row in distances.rows].index("Mill")).click()
    pixel = pixels({"Harbour": distances.mark("start"), "Mill": distances.mark("ring")})
    assert distances.drawn("route") == along(routes.rows[0]["nodes"][::-1], pixel)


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
    ],
)
def test_every_question_has_a_page(report, question, nodes):
    answer = report(f"{question} roads.csv {nodes}")
    assert len(answer.listed()) == len(answer.rows)
    assert answer.page.get_by_text("--nodes FILE").is_visible() == (not nodes)
    if answer.rows:
        answer.line(0).click()
        assert answer.selected() == [0]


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
