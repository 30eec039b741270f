"""The package keeps the word of its manual and of its type stubs."""

import doctest
import subprocess
import sys

import pytest
from helpers import ROOT


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_manuals_examples_are_true(town, page):
    flags = doctest.NORMALIZE_WHITESPACE
    outcome = doctest.testfile(str(ROOT / page), False, optionflags=flags, encoding="utf-8")
    assert outcome.attempted > 0
    assert outcome.failed == 0


def test_the_stubs_describe_the_native_module():
    line = [sys.executable, "-m", "mypy.stubtest", "byway._native"]
    outcome = subprocess.run(line, cwd=ROOT, capture_output=True, text=True)
    assert outcome.returncode == 0, outcome.stdout
