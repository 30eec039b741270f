"""Makes reports with the real command, and opens them in headless Chromium."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

ROOT = Path(__file__).parents[2]


class Report:
    """An open page, beside the JSON answer to the same question."""

    def __init__(self, page, path, answer):
        self.page, self.path = page, path
        self.summary, self.rows = answer["summary"], answer["rows"]

    def settle(self):
        expect(self.page.locator("#surface[aria-busy=true]")).to_have_count(0, timeout=60_000)

    def line(self, row):
        return self.page.locator(f'tbody tr[data-row="{row}"]')

    def listed(self, selector="tbody tr"):
        lines = self.page.locator(selector)
        return lines.evaluate_all("lines => lines.map(line => Number(line.dataset.row))")

    def selected(self):
        return self.listed("tbody tr[aria-selected=true]")

    def figures(self, selector):
        texts = self.page.locator(selector).all_inner_texts()
        return [None if text == "no route" else float(text.replace(",", "")) for text in texts]

    def drawn(self, kind):
        """The corners of one of the selection's lines, in pixels."""
        points = self.page.locator(f"#overlay polyline.{kind}").get_attribute("points")
        return [complex(*map(float, point.split(","))) for point in points.split()]

    def mark(self, kind):
        transform = self.page.locator(f"#overlay .{kind}").get_attribute("transform")
        return complex(*map(float, transform.removeprefix("translate(")[:-1].split(",")))

    def click(self, pixel):
        self.page.locator("#surface").click(position={"x": pixel.real, "y": pixel.imag})

    def colour(self, pixel):
        """The red, green and blue that are painted at a pixel."""
        self.settle()
        return self.page.locator("#surface").evaluate(
            """(surface, [x, y]) => {
                const canvas = surface.firstElementChild;
                const [outer, inner] = [surface, canvas].map(e => e.getBoundingClientRect());
                const at = [x + outer.x - inner.x, y + outer.y - inner.y];
                const { data } = canvas.getContext("2d").getImageData(...at, 1, 1);
                return [...data.slice(0, 3)];
            }""",
            [pixel.real, pixel.imag],
        )


@pytest.fixture(scope="session")
def browser():
    chromium = shutil.which("chromium")
    if not chromium:
        pytest.skip("needs chromium on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def report(browser, tmp_path):
    """Opens the report of a command that is run beside the example town and any `files`.

    The test fails if the page logs anything, throws, or asks for any other resource.
    """
    shutil.copytree(ROOT / "examples/data", tmp_path, dirs_exist_ok=True)
    path = tmp_path / "report.html"
    faults, pages = [], []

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
        page.on("pageerror", faults.append)
        page.on("request", lambda asked: asked.url == path.as_uri() or faults.append(asked.url))
        page.goto(path.as_uri())
        opened = Report(page, path, json.loads(run(*arguments, "--format", "json")))
        opened.settle()
        return opened

    yield open_report
    for page in pages:
        page.close()
    assert faults == []
