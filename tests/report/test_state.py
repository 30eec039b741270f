"""The map, the table, the controls and the address agree, on any screen and by any means."""

import csv
import io

import pytest

SCAN = "scan roads.csv --nodes nodes.csv --demand trips.csv"
BLUE = "#1f77c4"
PHONE = {"viewport": {"width": 360, "height": 640}}


def ladder(report, **screen):
    """A scan with three pages of rows, on roads of ten links each."""
    rungs = range(40)
    links = "".join(
        f"a{n},a{n + 1},1,North {n // 10}\nb{n},b{n + 1},2,South {n // 10}\na{n},b{n},1,Rung {n}\n"
        for n in rungs
    )
    places = "".join(f"a{n},{n},0\nb{n},{n},1\n" for n in [*rungs, len(rungs)])
    files = {"ladder.csv": f"from,to,minutes,name\n{links}", "places.csv": f"node,x,y\n{places}"}
    return report("scan ladder.csv --nodes places.csv", files=files, **screen)


def is_in_sight(report, selector):
    """Whether nothing covers the top or the bottom of an element, and both are on the screen."""
    return report.page.locator(selector).evaluate_all(
        """all => all.length > 0 && all.every(element => {
            const { left, top, bottom } = element.getBoundingClientRect();
            const at = y => document.elementFromPoint(left + 4, y);
            return [top + 3, bottom - 3].every(y => element.contains(at(y)));
        })"""
    )


def test_the_table_sorts_and_the_map_follows(report):
    scan = report(SCAN)
    for is_descending in [True, False]:
        scan.page.get_by_role("columnheader", name="Trips delayed").click()
        delayed = [scan.rows[row]["delayed_demand"] for row in scan.listed()]
        assert delayed == sorted(delayed, reverse=is_descending)
    assert scan.page.locator("#measure").input_value() == "delayed_demand"
    assert list(scan.legend())[-1] == "from 340"


def test_the_filter_matches_what_rows_show_in_the_map_too(report):
    scan = report(SCAN)
    darkest = list(scan.legend().values())[-1]
    scan.page.get_by_role("searchbox").fill("lane")
    assert {scan.rows[row]["link"] for row in scan.listed()} == {"4", "9", "10"}
    assert not scan.is_painted("Bridge", "Green", darkest)
    scan.page.get_by_role("searchbox").fill("bridge ↔ green")
    assert scan.is_painted("Bridge", "Green", darkest)


@pytest.mark.parametrize(
    ("question", "label"),
    [
        (SCAN, "Cuts trips off"),
        ("detours roads.csv --nodes nodes.csv --from Harbour --to Quarry", "No detour"),
    ],
)
def test_unticking_cut_offs_hides_them_in_map_and_table(report, question, label):
    answer = report(question)
    answer.click(5 + 5j)
    track = [row["link"] for row in answer.rows].index("13")
    assert track in answer.listed()
    assert answer.is_painted("Mill", "Quarry", BLUE)
    answer.page.get_by_label(label).uncheck()
    assert track not in answer.listed()
    assert not any(
        answer.is_painted("Mill", "Quarry", it) for it in [BLUE, *answer.legend().values()]
    )


def test_a_view_survives_going_back_and_reloading(report):
    scan = report(SCAN)
    page = scan.page
    page.locator("#measure").select_option("flow")
    page.get_by_role("searchbox").fill("street")
    page.get_by_label("Cuts trips off").uncheck()
    scan.line(scan.listed()[1]).click()
    page.get_by_label("Zoom out").click()
    page.wait_for_url("**at=**")

    def view():
        controls = [page.locator(it).input_value() for it in ["#measure", "#filter"]]
        controls.append(page.locator("#cuts").is_checked())
        return controls, scan.listed(), scan.selected(), scan.legend()

    before, mark = view(), scan.mark("closed")
    # A page with this listener is loaded afresh, and not merely woken.
    page.evaluate("addEventListener('unload', () => {})")
    for leave in [lambda: (page.goto("about:blank"), page.go_back()), page.reload]:
        leave()
        page.locator("tbody tr").first.wait_for()
        assert view() == before
        assert scan.mark("closed") == pytest.approx(mark, abs=1)


def test_a_damaged_address_gives_the_usual_view(report):
    scan = report(SCAN)
    usual = scan.listed(), scan.selected()
    scan.page.evaluate("location.hash = 'measure=x&row=99&at=1&order=&limit=y&constructor=1'")
    scan.page.reload()
    assert (scan.listed(), scan.selected()) == usual


def test_a_road_has_one_row_until_its_links_are_asked_for(report):
    scan = ladder(report)
    assert sorted(scan.rows[row]["name"] for row in scan.listed()) == sorted(
        {row["name"] for row in scan.rows}
    )
    scan.page.get_by_label("By road").uncheck()
    assert scan.text("#range") == "1\N{EN DASH}50 of 120"


def test_rows_download_with_names_as_text(report):
    files = {"odd.csv": 'from,to,minutes,name\n@a,b,1,"=1+""1"""\n@a,b,2.5,Skipped\n'}
    scan = report("redundancy odd.csv", files=files)
    scan.page.get_by_role("searchbox").fill("link 1")
    text = scan.page.evaluate(
        """() => new Promise(done => {
            URL.createObjectURL = file => (done(file.text()), "data:,");
            HTMLAnchorElement.prototype.click = () => {};
            document.getElementById("download").click();
        })"""
    )
    [row] = csv.DictReader(io.StringIO(text))
    assert (row["name"], row["from"], row["extra_minutes"]) == ('\'=1+"1"', "'@a", "1.5")


@pytest.mark.parametrize("screen", [{}, PHONE], ids=["desk", "phone"])
def test_arrows_turn_pages_and_keep_the_selection_in_sight(report, screen):
    scan = ladder(report, **screen)
    page = scan.page
    page.get_by_label("By road").uncheck()
    page.locator("#download").focus()
    page.keyboard.press("Tab")
    for key, first in [
        ("Home", 1),
        ("ArrowRight", 51),
        ("ArrowUp", 1),
        ("ArrowUp", 1),
        ("End", 101),
    ]:
        page.keyboard.press(key)
        assert scan.text("#range").startswith(f"{first}\N{EN DASH}")
        assert is_in_sight(scan, "tr[aria-selected=true], #details h2, #details dl div")
        assert page.evaluate("document.activeElement.tagName") == "TABLE"
    assert page.locator("table :is([tabindex], button)").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_no_control_drops_the_focus(report):
    scan = ladder(report)
    for control, presses in [
        ("grouped", 1),
        ("next", 3),
        ("previous", 3),
        ("cuts", 2),
        ("reverse", 1),
    ]:
        scan.page.locator(f"#{control}").focus()
        for _ in range(presses):
            scan.page.keyboard.press("Space")
            assert scan.page.evaluate("document.activeElement.id") == control


@pytest.mark.usefixtures("in_chromium")
def test_paper_has_the_whole_page_of_rows_and_no_buttons(report):
    scan = ladder(report)
    scan.page.emulate_media(media="print")
    assert scan.page.get_by_role("button").count() == 0
    assert scan.page.locator("#scroller").evaluate("it => it.scrollHeight <= it.clientHeight")
    assert scan.page.locator("#map").evaluate("it => it.getBoundingClientRect().width") <= 681
