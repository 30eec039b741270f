"""Makes reports with the real command, and opens them in headless Chromium and Firefox."""

import csv
import json
import math
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

ROOT = Path(__file__).parents[2]
SECONDS = {"s": 1, "min": 60, "h": 3600}

with (ROOT / "examples/data/nodes.csv").open() as file:
    # As complex numbers, with y downward as on a screen.
    PLACES = {row["node"]: complex(int(row["x"]), -int(row["y"])) for row in csv.DictReader(file)}


def figure(text):
    """The number that a page shows, in minutes if it is a time."""
    parts = re.findall(r"([\d.]+) (s|min|h)\b", text.replace(",", ""))
    if parts:
        return sum(float(count) * SECONDS[unit] for count, unit in parts) / 60
    return None if text == "no route" else float(text.replace(",", ""))


class Report:
    """An open page, beside the JSON answer to the same question."""

    def __init__(self, page, path, answer):
        self.page, self.path = page, path
        self.summary, self.rows = answer["summary"], answer["rows"]

    def settle(self):
        expect(self.page.locator("#surface[aria-busy=true]")).to_have_count(0, timeout=60_000)

    def line(self, row):
        return self.page.locator(f"#row-{row}")

    def listed(self, selector="tbody tr"):
        lines = self.page.locator(selector)
        return lines.evaluate_all("lines => lines.map(line => Number(line.id.slice(4)))")

    def selected(self):
        return self.listed("tbody tr[aria-selected=true]")

    def figures(self, selector):
        return [figure(text) for text in self.page.locator(selector).all_text_contents()]

    def drawn(self, kind):
        """The corners of one of the selection's lines, in pixels."""
        points = self.page.locator(f"#overlay polyline.{kind}").get_attribute("points")
        return [complex(*map(float, point.split(","))) for point in points.split()]

    def marks(self, kind):
        """The name and the pixel of each mark or label of one kind."""
        self.settle()
        found = self.page.locator(f"#overlay g.{kind}").evaluate_all(
            "all => all.map(mark => [mark.textContent, mark.getAttribute('transform')])"
        )
        return [(name, complex(*map(float, at[10:-1].split(",")))) for name, at in found]

    def mark(self, kind):
        return self.marks(kind)[-1][1]

    def town(self):
        """The pixel of each node of the example town. North must be up."""
        (a, pixel_a), *_, (b, pixel_b) = sorted(self.marks("village"), key=lambda it: it[1].real)
        scale = (pixel_b - pixel_a) / (PLACES[b] - PLACES[a])
        assert scale.real > 0
        assert abs(scale.imag) < scale.real / 200
        return {name: pixel_a + (place - PLACES[a]) * scale.real for name, place in PLACES.items()}

    def colours(self, start, end):
        """The colours that are painted along the first half of a link of the town."""
        pixel = self.town()
        return self.painted(
            [pixel[start] + (pixel[end] - pixel[start]) * n / 50 for n in range(10, 22)]
        )

    def is_painted(self, start, end, colour):
        return any(math.dist(it, bytes.fromhex(colour[1:])) < 12 for it in self.colours(start, end))

    def legend(self):
        """The words and the colour of each class."""
        entries = self.page.locator("#legend li").evaluate_all(
            "all => all.map(li => [li.textContent, li.firstChild.style.borderTopColor])"
        )
        return {
            words: "#" + bytes(map(int, re.findall(r"\d+", rgb))).hex() for words, rgb in entries
        }

    def click(self, pixel):
        self.page.locator("#surface").click(position={"x": pixel.real, "y": pixel.imag})

    def painted(self, pixels):
        """The red, green and blue at each of some pixels."""
        self.settle()
        return self.page.locator("#surface").evaluate(
            """(surface, pixels) => {
                const canvas = surface.firstElementChild;
                const [outer, inner] = [surface, canvas].map(e => e.getBoundingClientRect());
                return pixels.map(([x, y]) => {
                    const at = [x + outer.x - inner.x, y + outer.y - inner.y];
                    return [...canvas.getContext("2d").getImageData(...at, 1, 1).data.slice(0, 3)];
                });
            }""",
            [[pixel.real, pixel.imag] for pixel in pixels],
        )

    def text(self, selector):
        return self.page.locator(selector).text_content()


@pytest.fixture(scope="session", params=["chromium", "firefox"])
def browser(request):
    name = request.param
    path = shutil.which(name) or shutil.which(f"{name}-esr")
    if not path:
        pytest.skip(f"needs {name} on the PATH")
    channel = "moz-firefox" if name == "firefox" else None
    with sync_playwright() as playwright:
        opened = getattr(playwright, name).launch(executable_path=path, channel=channel)
        yield opened
        opened.close()


@pytest.fixture
def in_chromium(browser):
    if browser.browser_type.name != "chromium":
        pytest.skip("only Chromium can be driven in this way")


@pytest.fixture
def report(browser, tmp_path):
    """Opens the report of a command that is run beside the example town and any `files`.

    The test fails if the page logs anything, throws, or asks for any other resource.
    """
    shutil.copytree(ROOT / "examples/data", tmp_path, dirs_exist_ok=True)
    path = tmp_path / "report.html"
    faults, pages, own = [], [], (path.as_uri(), "about:", "blob:", "data:")

    def run(*arguments):
        command = [sys.executable, "-m", "byway", *arguments, "--quiet"]
        return subprocess.run(command, cwd=tmp_path, check=True, stdout=subprocess.PIPE).stdout

    def open_report(command, *arguments, files=None, **screen):
        for name, text in (files or {}).items():
            (tmp_path / name).write_text(text, encoding="utf-8")
        arguments = (*command.split(), *arguments)
        run(*arguments, "-o", path)
        page = browser.new_page(**screen)
        pages.append(page)
        page.on("console", lambda message: faults.append(message.text))
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("request", lambda asked: asked.url.startswith(own) or faults.append(asked.url))
        page.goto(path.as_uri())
        opened = Report(page, path, json.loads(run(*arguments, "--format", "json")))
        opened.settle()
        return opened

    yield open_report
    for page in pages:
        page.close()
    assert faults == []
