"""The map keeps its proportions, moves as it is told, and copes with real networks."""

import json

import pytest
from playwright.sync_api import expect

ROUTE = "route roads.csv --nodes nodes.csv --from Harbour --to Mill"
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}


def span(report):
    return report.mark("end") - report.mark("start")


@pytest.mark.parametrize(
    ("places", "slope"),
    [
        ("node,lon,lat\na,10,60\nb,10.02,60.01\n", -1),
        ("node,lon,lat\na,179.99,-0.01\nb,-179.99,0.01\n", -1),
        ("node,x,y\na,500000,4000000\nb,502000,4001000\n", -0.5),
    ],
    ids=["far north", "date line", "projected"],
)
def test_coordinates_keep_their_proportions(report, places, slope):
    files = {"one.csv": "from,to\na,b\n", "places.csv": places}
    line = span(report("route one.csv --nodes places.csv --from a --to b", files=files))
    assert line.real > 0
    assert line.imag / line.real == pytest.approx(slope, rel=0.01)


def test_a_grids_rows_run_downward(report):
    files = {"room.map": "type octile\nheight 2\nwidth 3\nmap\n...\n...\n"}
    line = span(report("route room.map --from 0,0 --to 2,1", files=files))
    assert line.imag / line.real == pytest.approx(0.5, rel=0.01)


def test_mouse_and_keys_pan_and_zoom(report):
    route = report(ROUTE)
    start, size, mouse = route.mark("start"), span(route), route.page.mouse
    mouse.move(900, 300)
    mouse.down()
    mouse.move(950, 280, steps=3)
    mouse.up()
    assert route.mark("start") == pytest.approx(start + 50 - 20j, abs=0.2)
    route.page.keyboard.press("ArrowRight")
    assert route.mark("start") == pytest.approx(start - 30 - 20j, abs=0.2)
    route.page.keyboard.press("+")
    assert span(route) == pytest.approx(size * 1.6, abs=0.5)
    route.page.keyboard.press("0")
    assert route.mark("start") == start
    route.settle()
    route.page.locator("#surface").dispatch_event("wheel", {"deltaY": 300, "deltaMode": 0})
    assert span(route) == pytest.approx(size / 2, abs=0.5)


@pytest.mark.usefixtures("in_chromium")
def test_two_fingers_zoom_on_a_phone(report):
    route = report(ROUTE, **PHONE)
    assert route.page.locator("html").evaluate("page => page.scrollWidth") == 360
    size, y = span(route), route.page.locator("#surface").bounding_box()["y"] + 200
    screen = route.page.context.new_cdp_session(route.page)
    for kind, reach in [("touchStart", 40), ("touchMove", 60), ("touchMove", 80), ("touchEnd", 0)]:
        fingers = [{"x": 180 + side * reach, "y": y} for side in [-1, 1] if reach]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    route.settle()
    assert span(route) == pytest.approx(size * 2, abs=1)


def test_openstreetmap_is_credited_for_its_data_alone(report):
    street = """<osm><node id="1" lat="0" lon="0"/><node id="2" lat="0" lon="0.01"/>
        <way id="1"><nd ref="1"/><nd ref="2"/><tag k="highway" v="primary"/></way></osm>"""
    credit = report("redundancy street.osm", files={"street.osm": street}).page.locator("#credit")
    expect(credit).to_have_text("© OpenStreetMap contributors")
    expect(report(ROUTE).page.locator("#credit")).to_be_empty()


def test_a_long_routes_detours_take_little_room(report):
    rungs = 400
    ladder = "".join(f"a{n} a{n + 1} 1\nb{n} b{n + 1} 2\na{n} b{n} 1\n" for n in range(rungs))
    detours = report(f"detours ladder.txt --from a0 --to a{rungs}", files={"ladder.txt": ladder})
    assert len(detours.rows) == rungs
    data = json.loads(detours.page.locator("#data").text_content())
    assert len(json.dumps(data)) < 300 * rungs


def test_chicago_regional_is_small_and_its_last_row_can_be_found(report, data):
    network, nodes = (next(data.glob(f"tntp/ChicagoRegional_{part}.*")) for part in ["net", "node"])
    chicago = report("redundancy", network, "--nodes", nodes)
    assert chicago.path.stat().st_size < 5_000_000
    chicago.page.get_by_role("searchbox").fill("link 39018")
    chicago.line(39017).click()
    wanted = [chicago.rows[-1][name] for name in ["cost", "detour_cost", "extra"]]
    assert chicago.figures("#details dd") == pytest.approx(wanted, rel=1e-3)


def test_links_without_coordinates_are_counted(report):
    files = {"some.csv": "from,to\na,b\nb,c\nc,a\n", "places.csv": "node,x,y\na,0,0\nb,1,1\n"}
    page = report("redundancy some.csv --nodes places.csv", files=files)
    assert "The map lacks 2 of 3 links" in page.text("header")


def test_a_street_map_names_its_towns_and_roads_and_its_worst_stands_out(report, data):
    scan = report("scan --top 20 --sample 50", data / "osm/liechtenstein-latest.osm.pbf")
    assert "Vaduz" in dict(scan.marks("town"))
    worst = scan.selected()[0]
    name, pixel = scan.marks("closed")[0]
    assert name == scan.rows[worst]["name"] or name.startswith("Unnamed")
    scan.click(5 + 5j)
    assert scan.painted([pixel]) == [list(bytes.fromhex(list(scan.legend().values())[-1][1:]))]
    scan.line(worst).click()
    assert scan.marks("road")


def test_chicago_sketchs_headline_is_about_a_real_road(report, data):
    net, nodes, trips = (
        next(data.glob(f"tntp/ChicagoSketch_{it}.*")) for it in ["net", "node", "trips"]
    )
    scan = report("scan", net, "--nodes", nodes, "--demand", trips)
    row, zones = scan.rows[scan.selected()[0]], 387
    assert min(int(row["from"]), int(row["to"])) > zones
    assert f"link {row['link']} " in scan.text("h1")
    scan.page.get_by_label("Zone connectors").check()
    scan.page.get_by_role("button", name="Worst cut-offs").click()
    assert "zone connector" in scan.text("#details h2")
