"""What a job is made of, and who takes part."""

import os
import sys
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from importlib.util import find_spec
from pathlib import Path
from typing import Any, Literal

from bench.inputs.sources import Source
from bench.task import RELEASE


@dataclass(frozen=True)
class Contender:
    name: str
    command: tuple[str, ...]
    # A yardstick is only a rival where a goal names it.
    role: Literal["byway", "peer", "yardstick"] = "peer"
    # A Python package, or in capitals the variable that holds the path of a built program.
    needs: str = ""
    environment: dict[str, str] = field(default_factory=dict)
    # What it is asked in place of the job's question.
    question: str = ""
    # Whether it gives an answer that must agree with the others.
    compared: bool = True

    def is_installed(self) -> bool:
        if self.needs.isupper():
            return self.needs in os.environ and Path(os.environ[self.needs]).exists()
        return not self.needs or find_spec(self.needs) is not None


def python(name: str, module: str, **details: Any) -> Contender:
    return Contender(name, (sys.executable, "-m", "bench.contenders", module), **details)


def package(name: str) -> Contender:
    return python(name, f"with_{name.lower()}", needs=name.lower())


def rust(name: str, module: str, **details: Any) -> Contender:
    return Contender(name, (str(RELEASE / "byway-bench"), module), **details)


def variant(of: Contender, name: str, **environment: str) -> Contender:
    return replace(of, name=name, environment=environment)


RUST = rust("Rust", "byway", role="byway")
COMMAND = python("command", "byway_command", role="byway")
PYTHON = python("Python", "byway_python", role="byway")
HASHED = rust("StateSpace::new", "hashed-states", role="byway")
DENSE = rust("StateSpace::dense", "dense-states", role="byway")

SCIPY, EDSGER, IGRAPH = package("SciPy"), package("edsger"), package("igraph")
NETWORKIT, RUSTWORKX, NETWORKX = package("NetworKit"), package("rustworkx"), package("NetworkX")
PANDANA, AEQUILIBRAE = package("pandana"), package("AequilibraE")
SCIPY_LOOP = python("a SciPy loop", "scipy_loops")
PLAIN_LOOP = python("a plain loop", "puzzles")
PETGRAPH = rust("petgraph", "petgraph")
PATHFINDING = rust("pathfinding", "pathfinding")
FAST_PATHS = rust("fast_paths", "fast_paths")
GAP = python("GAP", "with_gap", needs="GAP", compared=False)
GAP_ALONE = variant(GAP, "GAP, 1 thread", OMP_NUM_THREADS="1")
TAP_B = python("TAP-B", "with_tap_b", needs="TAP_B")
ROUTINGKIT = python("RoutingKit", "with_routingkit", needs="ROUTINGKIT")
ROUTINGKIT_CH = variant(ROUTINGKIT, "RoutingKit CH", HIERARCHY="plain")
ROUTINGKIT_CCH = variant(ROUTINGKIT, "RoutingKit CCH", HIERARCHY="customisable")

ONE_THREAD = replace(variant(RUST, "1 thread", RAYON_NUM_THREADS="1"), role="yardstick")
SCAN_LOOP = rust("a loop of scans", "byway", role="yardstick", question="scan_again")
ONE_SEARCH = replace(
    COMMAND, name="one search", role="yardstick", question="distances", compared=False
)
# Its road rules may differ, and so its answers.
EARLIER = replace(
    variant(COMMAND, "an earlier byway", PROGRAM=os.environ.get("EARLIER", "")),
    role="yardstick",
    needs="EARLIER",
    compared=False,
)


@dataclass(frozen=True)
class Goal:
    """How many times as fast as `rival`, or else as the fastest peer, each interface should be."""

    ratio: float
    # Its label in the chart, if it is drawn.
    headline: str = ""
    phase: str = "query"
    rival: Contender | None = None
    # Whether it is for the geometric mean of all the jobs that have it.
    pooled: bool = False

    def is_against(self, contender: Contender) -> bool:
        return contender == self.rival if self.rival else contender.role == "peer"


@dataclass(frozen=True)
class Job:
    name: str
    source: Source
    question: str
    contenders: tuple[Contender, ...]
    goals: tuple[Goal, ...]
    # The names of the input's places at which the query starts and ends, or a number of pairs.
    start: str = ""
    end: str = ""
    pairs: int = 0
    closed_links: int = 0
    tolerance: float = 1e-9
    # The other fields of its `Task`.
    options: dict[str, Any] = field(default_factory=dict)


def question(label: str, function: str = "", **usual: Any) -> Callable[..., Job]:
    """Makes jobs of an input, contenders, goals and options. The usual goal is twice any peer."""

    def job(source: Source, *entries: Contender | Goal, **options: Any) -> Job:
        contenders = tuple(entry for entry in entries if isinstance(entry, Contender))
        goals = tuple(entry for entry in entries if isinstance(entry, Goal)) or (Goal(2),)
        options = usual | options
        own = {name: options.pop(name) for name in [*options] if name in Job.__annotations__}
        name = f"{label}/{source}"
        return Job(name, source, function or label, contenders, goals, **own, options=options)

    return job
