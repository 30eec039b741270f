"""What several test modules use."""

import subprocess
import sys
from pathlib import Path

import byway
import numpy as np

ROOT = Path(__file__).parents[2]


def lattice(side, seed=0):
    """A square of two-way streets with seeded costs of one decimal place."""
    nodes = np.arange(side * side).reshape(side, side)
    source = np.concatenate([nodes[:, :-1].ravel(), nodes[:-1].ravel()])
    target = np.concatenate([nodes[:, 1:].ravel(), nodes[1:].ravel()])
    costs = np.random.default_rng(seed).integers(1, 99, len(source)) / 10
    return byway.Network.from_edges(source, target, costs)


def contents(table):
    """All that a table says, without rounding."""
    return table.exact_summary, {name: table.exact(name).tolist() for name in table}


def command(*arguments):
    line = [sys.executable, "-m", "byway", *map(str, arguments)]
    return subprocess.run(line, capture_output=True, text=True, timeout=120)
