"""Every job, by size."""

from dataclasses import replace

from bench.harness import questions as ask
from bench.harness.model import (
    BOOST,
    COMMAND,
    DENSE,
    EDSGER,
    HASHED,
    HEAP,
    IGRAPH,
    NETWORKIT,
    NETWORKX,
    ONE_CROWDED,
    ONE_THREAD,
    PATHFINDING,
    PETGRAPH,
    PYTHON,
    RUST,
    RUSTWORKX,
    SCIPY,
    SCIPY_LOOP,
    TWO_CROWDED,
    TWO_THREADS,
    Job,
    Target,
)
from bench.inputs.formats import WRITERS
from bench.inputs.sources import Generated, Real, Source, Town

DOORS = RUST, COMMAND, PYTHON
QUICK_PEERS = SCIPY, EDSGER, BOOST
SLOW_PEERS = NETWORKIT, IGRAPH, RUSTWORKX, NETWORKX
RUST_PEERS = PETGRAPH, PATHFINDING
AWKWARD = "line", "star", "maze", "zeros", "wide", "floats", "text-ids", "shuffled"

ROAD, ONE_WAY, SOCIAL = (Generated(shape, 10**6) for shape in ("road", "one-way", "social"))
VILLAGE, TOWN, CONTINENT = (Generated("road", size) for size in (100, 10**5, 10**7))
NY = Real("NY", "dimacs", "dimacs/USA-road-d.NY.gr.gz")
ROME = Real("Rome", "dimacs", "dimacs/rome99.gr")
FLORIDA = Real("Florida", "dimacs", "pace/FLA.gr.xz")
ANAHEIM = Real("Anaheim", "tntp", "tntp/Anaheim_net.tntp", "tntp/Anaheim_trips.tntp")
AUSTIN = Real("Austin", "tntp", "tntp/Austin_sdb_net.txt.gz", "tntp/Austin_sdb_trips.txt.gz")
CHICAGO = Real("Chicago", "tntp", "tntp/ChicagoRegional_net.tntp.gz")
SYDNEY = Real("Sydney", "tntp", "tntp/Sydney_net.tntp.gz")
MALTA = Real("Malta", "other", "osm/malta-latest.osm.pbf")
MAPS = [Real(name, "grid", f"movingai/{name}.map") for name in ("Berlin_0_512", "maze512-1-0")]


def threads(question: ask.Question, source: Source) -> Job:
    """A second thread must not slow a job, even if it has to share its core."""
    pairs = (TWO_THREADS, ONE_THREAD), (TWO_CROWDED, ONE_CROWDED)
    job = question(source, *pairs[0], *pairs[1], *(Target(*pair, goal=None) for pair in pairs))
    return replace(job, label=f"threads-{job.label}")


def number_line(size: int, *targets: Target) -> Job:
    line = Generated("numbers", size, source=5)
    return ask.number_line(line, DENSE, HASHED, COMMAND, PATHFINDING, *targets)


HEADLINES = {
    "Hops to all, million-node roads": ask.hops(
        ROAD, *DOORS, *QUICK_PEERS, Target(RUST, SCIPY, 1.4, 2)
    ),
    "Costs to all, million-node roads": ask.costs(
        ROAD, *DOORS, *QUICK_PEERS, Target(RUST, SCIPY, 5, 10)
    ),
    "Hops to all, social network": ask.hops(
        SOCIAL, RUST, *QUICK_PEERS, Target(RUST, SCIPY, 12, 28)
    ),
    "Costs to all, social network": ask.costs(
        SOCIAL, RUST, COMMAND, *QUICK_PEERS, Target(RUST, SCIPY, 6, 13)
    ),
    "Every detour, New York": ask.node_detours(
        NY, *DOORS, SCIPY_LOOP, Target(RUST, SCIPY, 1000, 3000)
    ),
    "Every closure for every trip, Austin": ask.scan(
        AUSTIN, COMMAND, SCIPY_LOOP, Target(COMMAND, SCIPY, 500, 1000, "together")
    ),
    "Each link's own detour, million-node roads": ask.redundancy(
        ROAD, *DOORS, SCIPY_LOOP, HEAP, Target(RUST, HEAP, 1 / 40, 1 / 10)
    ),
    "Ten best routes, New York": ask.ranked(
        NY, *DOORS, SCIPY, IGRAPH, Target(RUST, None, 100, 1000)
    ),
    "Diameter, New York": ask.hop_diameter(NY, *DOORS, NETWORKIT, Target(RUST, NETWORKIT, 2, 4)),
    "40 by 40 matrix, New York": ask.matrix(NY, *DOORS, SCIPY, EDSGER, Target(RUST, SCIPY, 10, 20)),
    "Reading, million-node roads": ask.read(ROAD, *DOORS, SCIPY, Target(RUST, SCIPY, 1, 2.5)),
    "Reading, social network": ask.read(SOCIAL, RUST, SCIPY, Target(RUST, SCIPY, 1, 2.5)),
    "A million states of a number line": number_line(10**6, Target(DENSE, PATHFINDING, 5, 10)),
}

SEARCHES = [
    ask.costs(NY, *DOORS, *QUICK_PEERS, *SLOW_PEERS, *RUST_PEERS, Target(PYTHON, SCIPY, 5, None)),
    ask.hops(TOWN, RUST, *QUICK_PEERS, *SLOW_PEERS),
    ask.costs(TOWN, RUST, SCIPY),
    ask.hops(FLORIDA, RUST, SCIPY, BOOST),
    ask.costs(ONE_WAY, RUST, SCIPY, BOOST),
    *(ask.costs(Generated(shape, 10**6), RUST, SCIPY, BOOST) for shape in AWKWARD),
    *(ask.hops(Generated(shape, 10**6), RUST, SCIPY, BOOST) for shape in AWKWARD[:3]),
    # Only the command shows the pass that finds potentials: a network keeps them.
    ask.costs(Generated("negative", 10**4), COMMAND, SCIPY),
    ask.farthest(NY, *DOORS, SCIPY),
    ask.hop_matrix(NY, RUST, SCIPY),
    ask.diameter(ROME, *DOORS, SCIPY),
    ask.eccentricity(ROME, *DOORS, SCIPY, IGRAPH),
]

ROUTES = [
    ask.route(NY, *DOORS, SCIPY, EDSGER, NETWORKIT, PETGRAPH),
    ask.route(VILLAGE, PYTHON, RUSTWORKX, Target(PYTHON, RUSTWORKX, goal=None)),
    ask.count(TOWN, *DOORS, NETWORKIT),
    ask.tied(TOWN, *DOORS, NETWORKX),
    *(
        ask.grid_routes(grid, RUST, PYTHON, PATHFINDING, Target(RUST, None, 2, None))
        for grid in MAPS
    ),
]

CLOSURES = [
    ask.node_detours(ROAD, RUST, COMMAND, SCIPY_LOOP, Target(RUST, SCIPY, 1000, 3000)),
    ask.node_detours(ONE_WAY, RUST, COMMAND, SCIPY_LOOP, Target(RUST, SCIPY, 1000, 3000)),
    ask.node_detours(TOWN, RUST),
    *(ask.link_detours(source, RUST, SCIPY_LOOP) for source in (NY, ROAD, ONE_WAY)),
    ask.redundancy(TOWN, RUST),
    ask.impact(AUSTIN, *DOORS, SCIPY_LOOP),
    ask.node_scan(AUSTIN, RUST, PYTHON),
    ask.scan(Generated("ring", 8000), COMMAND, SCIPY_LOOP),
    ask.scan(CHICAGO, COMMAND, SCIPY_LOOP),
    ask.scan(SYDNEY, COMMAND),
]

FILES = [
    *(ask.read(source, RUST, SCIPY) for source in (TOWN, ONE_WAY, NY)),
    ask.read(MALTA, RUST),
    *(ask.read(Town(format, size), RUST) for format in WRITERS for size in (20_000, 200_000)),
    ask.from_edges(ROAD, PYTHON, SCIPY, Target(PYTHON, SCIPY, goal=None)),
    *(write(ROAD, COMMAND, SCIPY) for write in ask.writes),
]

THREADS = [
    *(threads(question, ROAD) for question in (ask.read, ask.hops, ask.costs)),
    *(threads(question, SOCIAL) for question in (ask.hops, ask.costs)),
    *(threads(question, NY) for question in (ask.node_detours, ask.matrix, ask.hop_diameter)),
    threads(ask.redundancy, TOWN),
    threads(ask.scan, ANAHEIM),
    threads(ask.read, MALTA),
]

TINY = [
    ask.read(VILLAGE, *DOORS, SCIPY),
    ask.from_edges(VILLAGE, PYTHON, SCIPY),
    ask.hops(VILLAGE, *DOORS, *QUICK_PEERS, *SLOW_PEERS),
    ask.costs(VILLAGE, *DOORS, *QUICK_PEERS, *SLOW_PEERS, *RUST_PEERS),
    *(ask.costs(Generated(shape, 100), RUST, SCIPY) for shape in (*AWKWARD, "social", "negative")),
    ask.route(Generated("one-way", 100), *DOORS, SCIPY, EDSGER, *SLOW_PEERS, PETGRAPH),
    ask.count(VILLAGE, *DOORS, NETWORKIT),
    ask.tied(VILLAGE, *DOORS, NETWORKX),
    ask.ranked(VILLAGE, *DOORS, SCIPY, IGRAPH),
    ask.farthest(VILLAGE, *DOORS, SCIPY),
    ask.matrix(VILLAGE, *DOORS, SCIPY, EDSGER, NETWORKIT),
    ask.hop_diameter(VILLAGE, *DOORS, NETWORKIT, IGRAPH),
    ask.eccentricity(VILLAGE, *DOORS, SCIPY, IGRAPH),
    ask.node_detours(VILLAGE, *DOORS, SCIPY_LOOP),
    ask.link_detours(VILLAGE, *DOORS, SCIPY_LOOP),
    ask.redundancy(VILLAGE, *DOORS, SCIPY_LOOP),
    ask.scan(VILLAGE, *DOORS, SCIPY_LOOP),
    ask.scan(ANAHEIM, *DOORS, SCIPY_LOOP),
    ask.impact(ANAHEIM, *DOORS, SCIPY_LOOP),
    ask.grid_routes(Town("map", 100), RUST, PYTHON, PATHFINDING),
    number_line(100),
    ask.writes[0](VILLAGE, COMMAND, SCIPY),
    threads(ask.costs, VILLAGE),
]

HUGE = [
    ask.read(CONTINENT, RUST, SCIPY),
    ask.hops(CONTINENT, RUST, SCIPY, BOOST),
    ask.costs(CONTINENT, *DOORS, *QUICK_PEERS),
    ask.route(CONTINENT, RUST, SCIPY),
    ask.node_detours(CONTINENT, RUST, SCIPY_LOOP),
    ask.redundancy(CONTINENT, RUST, HEAP, Target(RUST, HEAP, 1 / 40, 1 / 10)),
    ask.costs(Generated("line", 10**7), RUST, SCIPY),
    ask.link_detours(Generated("line", 10**7), RUST),
    number_line(10**7),
]

JOBS = {
    "tiny": TINY,
    "standard": [replace(job, headline=title) for title, job in HEADLINES.items()]
    + SEARCHES
    + ROUTES
    + CLOSURES
    + FILES
    + THREADS,
    "huge": HUGE,
}
