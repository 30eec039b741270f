"""What a contender is asked, and what it reports.

A contender is a program that does a job once. It starts in an empty folder with `task.json`. For
each phase of the job, it adds a `Timing` to the file `timings` as a line of CSV. It writes what it
found to `PHASE.answer`, as 64-bit floats: infinity is unreachable, and NaN is not worked out.
"""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple

ROOT = Path(__file__).parent.parent
CACHE = ROOT / "bench" / "cache"
RELEASE = ROOT / "target" / "release"

Layout = Literal["edges", "dimacs", "tntp", "grid", "other"]


@dataclass(frozen=True)
class Facts:
    """A prepared input. Peers know a node by its index, and byway by its id."""

    file: str
    layout: Layout
    # Where the same network lies as arrays.
    folder: str = ""
    nodes: int = 0
    links: int = 0
    directed: bool = False
    first_id: int = 0
    text_ids: bool = False
    grid_width: int = 0
    # The first `zones` nodes are zones, and routes may not pass the first `no_through`.
    zones: int = 0
    no_through: int = 0
    trips: str | None = None
    # Named lists of nodes, at which queries start and end.
    places: dict[str, list[int]] = field(default_factory=dict)

    @property
    def arcs(self) -> int:
        return self.links if self.directed else 2 * self.links

    def id(self, node: int) -> int | str:
        if self.grid_width:
            return f"{node % self.grid_width},{node // self.grid_width}"
        return text_id(node) if self.text_ids else node + self.first_id


def text_id(node: int) -> str:
    """Padded, so that byway's node order is the peers' too."""
    return f"stop-{node:08}"


@dataclass(frozen=True)
class Task:
    # The name of the contender's function.
    question: str
    network: Facts
    sources: list[int]
    targets: list[int]
    source_ids: list[int | str]
    target_ids: list[int | str]
    # Indices, evenly spaced.
    closed_links: list[int]
    hops: bool = False
    close: Literal["links", "nodes"] = "links"
    # How many routes or rows to list.
    count: int = 0
    # How many of many pairs make a matrix, and are asked one at a time.
    side: int = 0
    # The width of GAP's buckets.
    delta: int = 1
    # The file that a command writes.
    table: str = "table.csv"

    @property
    def closures(self) -> tuple[str, int, int]:
        """Of what closes: the name of byway's column, how many there are, and the first id."""
        if self.close == "nodes":
            return "node", self.network.nodes, self.network.first_id
        return "link", self.network.links, 1


class Timing(NamedTuple):
    seconds: float
    # The share of the work that was really done. Below 1, `seconds` is extrapolated.
    share: float = 1
    # The process's bytes: the most so far, and those that it holds now.
    peak: float = 0
    held: float = 0
