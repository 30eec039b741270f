"""What a job is made of."""

import sys
from dataclasses import dataclass
from typing import Literal

from bench.inputs.sources import Source
from bench.task import CACHE, RELEASE

Phase = Literal["query", "read", "write", "together"]


@dataclass(frozen=True)
class Contender:
    name: str
    # Given a task as its last argument, it prints a timing.
    command: tuple[str, ...]
    # A yardstick is only a unit of time: it answers another question.
    role: Literal["byway", "peer", "yardstick"] = "peer"
    threads: int | None = None
    # Whether it gets two cores, of which another process keeps one busy.
    crowded: bool = False


def python(module: str) -> tuple[str, ...]:
    return sys.executable, "-m", "bench.contenders", module


def rust(name: str) -> tuple[str, ...]:
    return str(RELEASE / "byway-bench"), name


RUST = Contender("byway, Rust", rust("byway"), "byway")
COMMAND = Contender("byway, command", python("byway_command"), "byway")
PYTHON = Contender("byway, Python", python("byway_python"), "byway")
DENSE = Contender("byway, StateSpace::dense", rust("dense-states"), "byway")
HASHED = Contender("byway, StateSpace::new", rust("hashed-states"), "byway")
ONE_THREAD = Contender("byway, 1 thread", RUST.command, "byway", 1)
TWO_THREADS = Contender("byway, 2 threads", RUST.command, "byway", 2)
ONE_CROWDED = Contender("byway, 1 thread, a core busy", RUST.command, "byway", 1, crowded=True)
TWO_CROWDED = Contender("byway, 2 threads, a core busy", RUST.command, "byway", 2, crowded=True)

SCIPY = Contender("SciPy", python("with_scipy"))
SCIPY_LOOP = Contender("SciPy", python("scipy_loops"))
EDSGER = Contender("edsger", python("with_edsger"))
IGRAPH = Contender("igraph", python("with_igraph"))
NETWORKIT = Contender("NetworKit", python("with_networkit"))
RUSTWORKX = Contender("rustworkx", python("with_rustworkx"))
NETWORKX = Contender("NetworkX", python("with_networkx"))
BOOST = Contender("Boost", (str(CACHE / "boost"),))
PETGRAPH = Contender("petgraph", rust("petgraph"))
PATHFINDING = Contender("pathfinding", rust("pathfinding"))
HEAP = Contender("one heap search", rust("heap"), "yardstick")


@dataclass(frozen=True)
class Target:
    """How many times as fast `subject` must be as `rival`, or else as the fastest peer."""

    subject: Contender
    rival: Contender | None = None
    floor: float = 1
    goal: float | None = 2
    phase: Phase | None = None


@dataclass(frozen=True)
class Job:
    label: str
    source: Source
    query: str
    # The first of byway's must beat the fastest peer, if there is one.
    contenders: tuple[Contender, ...]
    targets: tuple[Target, ...] = ()
    # The names of the input's places at which the query starts and ends.
    start: str = ""
    end: str = ""
    hops: bool = False
    close: Literal["links", "nodes"] = "links"
    count: int = 0
    closed_links: int = 0
    # What the command writes.
    format: str = "csv"
    tolerance: float = 1e-9
    # A headline job's name in the chart.
    headline: str = ""

    @property
    def name(self) -> str:
        return f"{self.label}/{self.source}"

    @property
    def phase(self) -> Phase:
        """What the job's ratios compare."""
        phases: dict[str, Phase] = {"read": "read", "write": "write"}
        return phases.get(self.query, "query")
