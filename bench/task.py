"""What a contender is asked, and what it reports. Both travel as JSON."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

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
    # Whether every cost and distance is an integer of 32 bits.
    narrow: bool = False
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
    query: str
    network: Facts
    sources: list[int]
    targets: list[int]
    source_ids: list[int | str]
    target_ids: list[int | str]
    hops: bool
    close: Literal["links", "nodes"]
    # How many routes to list.
    count: int
    # The indices of the links that an impact closes.
    closed_links: list[int]
    # Where a table may be written; the suffix tells the format.
    table: str
    # Where the answer goes, as 64-bit floats: infinity is unreachable, and NaN is not worked out.
    answer: str

    @property
    def closures(self) -> tuple[str, int, int]:
        """Of what closes: the name of byway's column, how many there are, and the first id."""
        if self.close == "nodes":
            return "node", self.network.nodes, self.network.first_id
        return "link", self.network.links, 1


@dataclass
class Timing:
    """Seconds and bytes. A contender that starts from cached arrays has no `read`."""

    query: float | None = None
    read: float | None = None
    write: float | None = None
    peak: int = 0
    # What reading added to the process: at its worst, and for good.
    reading_peak: int | None = None
    loaded: int | None = None
    # Whether `query` is extrapolated from a sample of the work.
    sampled: bool = False

    @property
    def together(self) -> float | None:
        if self.read is None:
            return None
        return self.read + (self.query or 0) + (self.write or 0)
