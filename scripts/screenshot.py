#!/usr/bin/env python3
"""Make the README's picture of a report from an OpenStreetMap extract.

    scripts/screenshot.py malta-latest.osm.pbf

It needs Playwright, and chromium on the PATH. The page credits OpenStreetMap, as its licence asks.
"""

import argparse
import shutil
import subprocess
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

ROOT = Path(__file__).resolve().parents[1]


def photograph(report: Path, picture: Path) -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1440, "height": 860}, device_scale_factor=1.25)
        page.goto(report.as_uri())
        page.get_by_role("button", name="Worst delays").click()
        page.wait_for_selector("#surface[aria-busy=false]")
        page.screenshot(path=picture)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("extract", type=Path)
    extract = parser.parse_args().extract.resolve()
    with tempfile.TemporaryDirectory() as folder:
        report = Path(folder, "report.html")
        byway = ["cargo", "run", "--release", "--package", "byway-cli", "--"]
        subprocess.run([*byway, "scan", extract, "-o", report], cwd=ROOT, check=True)
        photograph(report, ROOT / "docs/images/report.png")


if __name__ == "__main__":
    main()
