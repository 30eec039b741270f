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
from bench.inputs.shapes import SHAPES, core
from bench.task import CACHE, Facts, Layout, text_id

NEAR_RANK = 3000
SCATTERED = 40


class Unavailable(Exception):
    """An input or a peer that this machine lacks."""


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
    """One of `SHAPES`, as an edge list."""

    shape: str
    size: int

    def __str__(self) -> str:
        return f"{self.shape}-{abbreviated(self.size)}"

    def make(self, folder: Path, seed: int) -> Facts:
        rng = np.random.default_rng(seed)
        return listed(SHAPES[self.shape](self.size, rng), folder, rng, self.shape == "text-ids")


@dataclass(frozen=True)
class Puzzle(Source):
    """The name of a rule, and two states as lists of numbers. A line holds `size` numbers."""

    name: str
    start: tuple[int, ...]
    goal: tuple[int, ...]
    size: int = 0

    def __str__(self) -> str:
        return f"{self.name}-{abbreviated(self.size)}" if self.size else self.name

    def make(self, folder: Path, seed: int) -> Facts:
        places = {"source": [*self.start], "farthest": [*self.goal]}
        return Facts(self.name, "other", nodes=self.size, places=places)


@dataclass(frozen=True)
class Real(Source):
    """A file under BYWAY_DATA. Searches start at its first node."""

    name: str
    layout: Layout
    file: str
    trips: str | None = None
    coordinates: str | None = None
    # TNTP tags that the file lacks.
    tags: str = ""

    def __str__(self) -> str:
        return self.name

    def prepare(self, seed: int) -> Facts:
        real_file(self.file)
        return super().prepare(seed)

    def make(self, folder: Path, seed: int) -> Facts:
        file, rng = real_file(self.file), np.random.default_rng(seed)
        if self.layout == "grid":
            return surveyed_grid(file, rng)
        facts = Facts(file, self.layout, first_id=1)
        if self.layout == "other":
            return facts
        if self.trips:
            # Not every peer reads compressed files.
            facts = replace(facts, file=str(folder / "net.tntp"), trips=str(folder / "trips.tntp"))
            Path(facts.file).write_bytes(self.tags.encode() + parsing.contents(file))
            (folder / "trips.tntp").write_bytes(parsing.contents(real_file(self.trips)))
        if self.coordinates:
            lines = parsing.contents(real_file(self.coordinates)).splitlines()
            degrees = np.loadtxt(lines, np.float32, ["c", "p"], usecols=(2, 3)) / 10**6
            degrees[:, 0].tofile(folder / "longitudes")
            degrees[:, 1].tofile(folder / "latitudes")
        if self.layout == "tntp":
            zones = int(parsing.tntp_number(file, "NUMBER OF ZONES"))
            no_through = int(parsing.tntp_number(file, "FIRST THRU NODE")) - 1
            facts = replace(facts, zones=zones, no_through=no_through)
        return surveyed(facts, parsing.read_links(facts), folder, 0, rng)


class Mainland(Real):
    """A file's largest strong component, with free links at a cost of 1, as some peers need."""

    def make(self, folder: Path, seed: int) -> Facts:
        tails, heads, costs, directed = parsing.read_links(Facts(real_file(self.file), self.layout))
        first = min(tails.min(), heads.min())
        links = core(Links(tails - first, heads - first, np.maximum(costs, 1), directed))
        return listed(links, folder, np.random.default_rng(seed))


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


def listed(links: Links, folder: Path, rng: Generator, text_ids: bool = False) -> Facts:
    """Writes an edge list. Searches start at a random node."""
    facts = Facts(str(folder / "edges.txt"), "edges", text_ids=text_ids)
    ends = [pl.Series(links.tails), pl.Series(links.heads)]
    if text_ids:
        ids = pl.Series([text_id(node) for node in range(links.nodes)])
        ends = [ids.gather(end) for end in ends]
    frame = pl.DataFrame({"tail": ends[0], "head": ends[1], "cost": links.costs})
    frame.write_csv(facts.file, include_header=False, separator=" ")
    return surveyed(facts, links, folder, int(rng.integers(links.nodes)), rng)


def surveyed(facts: Facts, links: Links, folder: Path, source: int, rng: Generator) -> Facts:
    """Saves the arrays for peers, and picks the places."""
    arcs = Arcs.of(links)
    arcs.save(folder)
    matrix = csr_array((np.abs(arcs.costs), arcs.heads, arcs.first), (links.nodes, links.nodes))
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
        places=places,
    )


def surveyed_grid(file: str, rng: Generator) -> Facts:
    """Picks places in the largest open area of a Moving AI map."""
    rows = Path(file).read_text().splitlines()[4:]
    areas, _ = ndimage.label([[cell == "." for cell in row] for row in rows])
    cells = np.flatnonzero(areas == 1 + np.bincount(areas.ravel())[1:].argmax())
    places = {name: rng.choice(cells, SCATTERED).tolist() for name in ("origins", "destinations")}
    return Facts(file, "grid", grid_width=len(rows[0]), places=places)
