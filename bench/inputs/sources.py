"""The kinds of input, and how each is prepared."""

import json
import os
from abc import ABC, abstractmethod
from dataclasses import asdict, dataclass, replace
from pathlib import Path

import numpy as np
import polars as pl
from numpy.random import Generator
from scipy import ndimage
from scipy.sparse import csgraph, csr_array

from bench.inputs import parsing
from bench.inputs.arrays import Arcs, Links
from bench.inputs.formats import WRITERS
from bench.inputs.shapes import SHAPES
from bench.task import CACHE, Facts, Layout, text_id

NEAR_RANK = 3000
SCATTERED = 40


class Unavailable(Exception):
    """An input that this machine lacks."""


class Source(ABC):
    @abstractmethod
    def __str__(self) -> str: ...

    @abstractmethod
    def make(self, folder: Path, seed: int) -> Facts: ...

    def prepare(self, seed: int) -> Facts:
        record = CACHE / "inputs" / f"{self}-seed-{seed}" / "facts.json"
        if not record.exists():
            record.parent.mkdir(parents=True, exist_ok=True)
            record.write_text(json.dumps(asdict(self.make(record.parent, seed))))
        return Facts(**json.loads(record.read_text()))


@dataclass(frozen=True)
class Generated(Source):
    """One of `SHAPES`, as an edge list. Searches start at a random node, unless one is given."""

    shape: str
    size: int
    source: int | None = None

    def __str__(self) -> str:
        return f"{self.shape}-{abbreviated(self.size)}"

    def make(self, folder: Path, seed: int) -> Facts:
        rng = np.random.default_rng(seed)
        links = SHAPES[self.shape](self.size, rng)
        facts = Facts(str(folder / "edges.txt"), "edges", text_ids=self.shape == "text-ids")
        ends = [pl.Series(links.tails), pl.Series(links.heads)]
        if facts.text_ids:
            ids = pl.Series([text_id(node) for node in range(links.nodes)])
            ends = [ids.gather(end) for end in ends]
        frame = pl.DataFrame({"tail": ends[0], "head": ends[1], "cost": links.costs})
        frame.write_csv(facts.file, include_header=False, separator=" ")
        source = int(rng.integers(links.nodes)) if self.source is None else self.source
        return surveyed(facts, links, folder, source, rng)


@dataclass(frozen=True)
class Town(Source):
    """The town of `formats`, in one format."""

    format: str
    size: int

    def __str__(self) -> str:
        return f"{self.format}-{abbreviated(self.size)}"

    def make(self, folder: Path, seed: int) -> Facts:
        file = folder / "town"
        WRITERS[self.format](file, self.size, seed)
        if self.format == "map":
            return surveyed_grid(str(file), np.random.default_rng(seed))
        return Facts(str(file), "other")


@dataclass(frozen=True)
class Real(Source):
    """A file under BYWAY_DATA. Searches start at its first node."""

    name: str
    layout: Layout
    file: str
    trips: str | None = None

    def __str__(self) -> str:
        return self.name

    def prepare(self, seed: int) -> Facts:
        real_file(self.file)
        return super().prepare(seed)

    def make(self, folder: Path, seed: int) -> Facts:
        file, rng = real_file(self.file), np.random.default_rng(seed)
        if self.layout == "grid":
            return surveyed_grid(file, rng)
        facts = Facts(file, self.layout, first_id=1, trips=self.trips and real_file(self.trips))
        if self.layout == "other":
            return facts
        if self.layout == "tntp":
            zones = parsing.tntp_number(file, "NUMBER OF ZONES")
            no_through = parsing.tntp_number(file, "FIRST THRU NODE") - 1
            facts = replace(facts, zones=zones, no_through=no_through)
        return surveyed(facts, parsing.read_links(facts), folder, 0, rng)


def abbreviated(size: int) -> str:
    for unit, suffix in ((10**6, "M"), (10**3, "k")):
        if size % unit == 0:
            return f"{size // unit}{suffix}"
    return str(size)


def real_file(name: str) -> str:
    if not (folder := os.environ.get("BYWAY_DATA")):
        raise Unavailable("needs BYWAY_DATA")
    if not (file := Path(folder, name).resolve()).exists():
        raise Unavailable(f"BYWAY_DATA has no {name}")
    return str(file)


def surveyed(facts: Facts, links: Links, folder: Path, source: int, rng: Generator) -> Facts:
    """Saves the arrays for peers, and picks the places."""
    arcs = Arcs.of(links)
    arcs.save(folder)
    sizes = np.abs(arcs.costs)
    matrix = csr_array((sizes, arcs.heads, arcs.first), (links.nodes, links.nodes))
    costs = csgraph.dijkstra(matrix, indices=source)
    ranked = np.argsort(costs, kind="stable")[: np.isfinite(costs).sum()]
    places = {
        "source": [source],
        "near": [int(ranked[min(NEAR_RANK, len(ranked) // 2)])],
        "farthest": [int(ranked[-1])],
    }
    for name in ("origins", "destinations"):
        places[name] = rng.choice(ranked, min(SCATTERED, len(ranked)), replace=False).tolist()
    return replace(
        facts,
        folder=str(folder),
        nodes=links.nodes,
        links=len(links.tails),
        directed=links.directed,
        narrow=bool(links.costs.dtype.kind == "i" and costs[ranked[-1]] + sizes.max() < 2**32),
        places=places,
    )


def surveyed_grid(file: str, rng: Generator) -> Facts:
    """Picks places in the largest open area of a Moving AI map."""
    rows = Path(file).read_text().splitlines()[4:]
    areas, _ = ndimage.label([[cell == "." for cell in row] for row in rows])
    cells = np.flatnonzero(areas == 1 + np.bincount(areas.ravel())[1:].argmax())
    places = {name: rng.choice(cells, SCATTERED).tolist() for name in ("origins", "destinations")}
    return Facts(file, "grid", grid_width=len(rows[0]), places=places)
