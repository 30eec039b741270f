import os
import shutil
from pathlib import Path

import pytest

import byway

ROOT = Path(__file__).parents[2]


@pytest.fixture
def data():
    """The folder of real networks."""
    if not os.environ.get("BYWAY_DATA"):
        pytest.skip("needs BYWAY_DATA")
    return Path(os.environ["BYWAY_DATA"])


@pytest.fixture
def town(tmp_path, monkeypatch):
    """The example town, with a copy of its files in the working directory."""
    monkeypatch.chdir(shutil.copytree(ROOT / "examples/data", tmp_path / "town"))
    return byway.read("roads.csv", nodes="nodes.csv")
