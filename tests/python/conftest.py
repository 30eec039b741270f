import shutil

import byway
import pytest
from helpers import ROOT


@pytest.fixture
def town(tmp_path, monkeypatch):
    """The example town, with a copy of its files in the working directory."""
    monkeypatch.chdir(shutil.copytree(ROOT / "examples/data", tmp_path / "town"))
    return byway.read("roads.csv", nodes="nodes.csv")
