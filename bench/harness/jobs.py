"""Every job, with its goals."""

from dataclasses import replace

from bench.harness import model as by
from bench.harness.model import COMMAND, PYTHON, RUST, SCIPY, SCIPY_LOOP, Goal, question
from bench.inputs.sources import Generated, Mainland, Puzzle, Real

ALL = COMMAND, PYTHON, RUST
GAPS = by.GAP, by.GAP_ALONE
LIBRARIES = SCIPY, by.EDSGER, by.NETWORKIT, by.IGRAPH, by.RUSTWORKX, by.NETWORKX, by.PETGRAPH
HIERARCHIES = by.ROUTINGKIT_CH, by.PANDANA, by.FAST_PATHS

ROAD, ONE_WAY, SOCIAL = (Generated(shape, 10**6) for shape in ("road", "one-way", "social"))
VILLAGE, TOWN, CONTINENT = (Generated("road", size) for size in (100, 10**5, 10**7))
AWKWARD = "line", "star", "maze", "zeros", "wide", "floats", "text-ids", "shuffled"
NY = Real("NY", "dimacs", "dimacs/USA-road-d.NY.gr.gz", coordinates="dimacs/USA-road-d.NY.co.gz")
BREMEN = Mainland("Bremen", "dimacs", "dimacs/bremen_time.gr.gz")
ROME = Real("Rome", "dimacs", "dimacs/rome99.gr")
FLORIDA = Real("Florida", "dimacs", "pace/FLA.gr.xz")
MALTA = Real("Malta", "other", "osm/malta-latest.osm.pbf")
BAYREUTH = Real("Bayreuth", "other", "osm/north-bayreuth.osm.gz")
MAPS = [Real(name, "grid", f"movingai/{name}.map") for name in ("Berlin_0_512", "maze512-1-0")]
ANAHEIM = Real("Anaheim", "tntp", "tntp/Anaheim_net.tntp", "tntp/Anaheim_trips.tntp")
WINNIPEG = Real("Winnipeg", "tntp", "tntp/Winnipeg_net.tntp", "tntp/Winnipeg_trips.tntp")
AUSTIN = Real("Austin", "tntp", "tntp/Austin_sdb_net.txt.gz", "tntp/Austin_sdb_trips.txt.gz")
REGION = Real("ChicagoRegional", "tntp", "tntp/ChicagoRegional_net.tntp.gz")
SKETCH = replace(
    Real(
        "ChicagoSketch", "tntp", "tntp/ChicagoSketch_net.tntp", "tntp/ChicagoSketch_trips.tntp.gz"
    ),
    tags="<TOLL FACTOR> 0.02\n<DISTANCE FACTOR> 0.04\n",
)
# A number whose bits alternate takes many moves to reach.
LINES = [Puzzle("line", (5,), (2**bits // 3,), 10**e) for bits, e in ((18, 5), (21, 6), (24, 7))]
EIGHT = Puzzle("3x3", (8, 6, 7, 2, 5, 4, 3, 0, 1), (*range(1, 9), 0))
NINE = Puzzle("2x5", (0, 5, 3, 2, 1, 9, 4, 8, 7, 6), (*range(1, 10), 0))
KNIGHT = Puzzle("knight", (0, 0), (300, 300))

ACROSS = {"start": "source", "end": "farthest"}
SCATTERED = {"start": "origins", "end": "destinations"}
JSON = "table.json"

hops = question("hops", "distances", start="source", hops=True)
costs = question("costs", "distances", start="source")
farthest = question("farthest", start="origins", table=JSON)
route = question("route", **ACROSS)
# A grid's diagonal is rounded, and not alike by all.
grid_routes = question("grid-routes", "route", **SCATTERED, tolerance=1e-7)
count = question("count", **ACROSS, hops=True)
tied = question("tied", **ACROSS, hops=True, count=1000)
ranked = question("ranked", start="source", end="near", count=10)
matrix = question("matrix", **SCATTERED)
diameter = question("diameter", hops=True, table=JSON)
eccentricity = question("eccentricity")
puzzle = question("puzzle", **ACROSS, table=JSON)
many = question("many", "many_routes", pairs=10**5, count=10**5, side=2000, closed_links=1000)
detours = question("detours", **ACROSS, close="nodes")
link_detours = question("link-detours", "detours", **ACROSS)
redundancy = question("redundancy")
# SciPy subtracts floats that nearly tie.
scan = question("scan", tolerance=1e-6)
impact = question("impact", closed_links=20, tolerance=1e-6)
nearest = question("nearest", start="origins")
together = question("together", count=100)
# A relative gap of 1e-6 leaves the total cost less sure than that.
equilibrium = question("equilibrium", table=JSON, tolerance=1e-4)
congested_scan = question("scan", "congested_scan", table=JSON, tolerance=1e-4)
read = question("read", table=JSON)
from_edges = question("from-edges", "from_edges")
writes = [
    question(f"write-{suffix}", "write", start="source", table=f"table.{suffix}")
    for suffix in ("csv", "json", "parquet")
]

SIX_PUZZLES = Goal(2, "Six puzzles, geometric mean", pooled=True), Goal(1)
PREPARED = [Goal(3, phase="prepare"), Goal(2, phase="costs"), Goal(2, phase="singly")]
MANY = [
    Goal(3, "100,000 costs with preparing, New York", "prepare+costs"),
    Goal(2, "100,000 routes, New York", "routes"),
    Goal(10, "2,000 by 2,000 matrix, New York", "matrix"),
    Goal(1, phase="new costs"),
    *PREPARED,
]
MANY_ELSEWHERE = [replace(goal, headline="") for goal in MANY]
READING = Goal(3, phase="read")
THREADS = by.ONE_THREAD, Goal(1, rival=by.ONE_THREAD)

GROUPS = {
    "searches": [
        hops(ROAD, *ALL, *GAPS, SCIPY, Goal(2, "Hops to all, roads")),
        costs(ROAD, *ALL, *GAPS, SCIPY, Goal(2, "Costs to all, roads"), delta=2000),
        hops(SOCIAL, *ALL, by.GAP, SCIPY, Goal(2, "Hops to all, social network")),
        costs(SOCIAL, *ALL, by.GAP, SCIPY, Goal(3, "Costs to all, social network")),
    ],
    "libraries": [
        costs(NY, *ALL, *LIBRARIES, by.PATHFINDING),
        route(NY, *ALL, SCIPY, by.EDSGER, by.NETWORKIT, by.PETGRAPH),
        ranked(NY, *ALL, SCIPY, by.IGRAPH),
        matrix(NY, *ALL, SCIPY, by.EDSGER),
        diameter(NY, *ALL, by.NETWORKIT),
        farthest(NY, COMMAND, RUST, SCIPY),
        eccentricity(ROME, RUST, SCIPY, by.IGRAPH),
        count(TOWN, RUST, by.NETWORKIT),
        tied(TOWN, RUST, by.NETWORKX),
        *(grid_routes(grid, PYTHON, RUST, by.PATHFINDING) for grid in MAPS),
    ],
    "shapes": [
        hops(TOWN, RUST, *LIBRARIES[:-1]),
        *(hops(Generated(shape, 10**6), RUST, SCIPY) for shape in AWKWARD[:3]),
        hops(FLORIDA, RUST, SCIPY),
        *(costs(source, RUST, SCIPY) for source in (TOWN, ONE_WAY, Generated("negative", 10**4))),
        *(costs(Generated(shape, 10**6), RUST, SCIPY) for shape in AWKWARD),
    ],
    "states": [
        *(puzzle(p, by.HASHED, by.PATHFINDING, *SIX_PUZZLES) for p in (*LINES, EIGHT, NINE, KNIGHT))
    ],
    "lines": [puzzle(LINES[1], COMMAND, by.DENSE, by.PATHFINDING)],
    "python": [
        puzzle(source, PYTHON, by.PLAIN_LOOP, Goal(1))
        for source in (LINES[1], EIGHT, KNIGHT, replace(LINES[1], name="tolls"))
    ],
    "routes": [
        many(NY, *ALL, *HIERARCHIES, by.ROUTINGKIT_CCH, *MANY),
        many(BREMEN, *ALL, *HIERARCHIES, SCIPY_LOOP, *MANY_ELSEWHERE),
    ],
    "closures": [
        detours(NY, *ALL, SCIPY_LOOP, Goal(5000, "Every detour of a route, New York")),
        detours(FLORIDA, COMMAND, SCIPY_LOOP, Goal(5000)),
        *(link_detours(source, COMMAND, SCIPY_LOOP, Goal(5000)) for source in (ROAD, ONE_WAY)),
        redundancy(ROAD, *ALL, SCIPY_LOOP),
        impact(AUSTIN, PYTHON, SCIPY_LOOP),
        scan(AUSTIN, *ALL, SCIPY_LOOP, Goal(2000, "Every closure for every trip, Austin")),
        scan(REGION, COMMAND, SCIPY_LOOP, Goal(2000)),
        scan(Generated("ring", 8000), COMMAND, SCIPY_LOOP, Goal(2000)),
        scan(MALTA, COMMAND, PYTHON, by.EARLIER, Goal(5, rival=by.EARLIER)),
        nearest(ROAD, COMMAND, PYTHON, SCIPY_LOOP, by.ONE_SEARCH, Goal(0.1, rival=by.ONE_SEARCH)),
        together(ANAHEIM, COMMAND, RUST, by.SCAN_LOOP, Goal(10, rival=by.SCAN_LOOP)),
    ],
    "congestion": [
        *(equilibrium(city, *ALL, by.TAP_B, by.AEQUILIBRAE) for city in (ANAHEIM, WINNIPEG)),
        equilibrium(SKETCH, *ALL, by.TAP_B, by.AEQUILIBRAE, Goal(2, "Equilibrium, Chicago Sketch")),
        equilibrium(AUSTIN, COMMAND, by.TAP_B),
        congested_scan(
            SKETCH, COMMAND, by.TAP_B, Goal(5), Goal(20, "Congested closures, Chicago Sketch")
        ),
    ],
    "files": [
        read(ROAD, *ALL, SCIPY, Goal(3, "Reading, roads", "read")),
        *(read(source, RUST, SCIPY, READING) for source in (SOCIAL, ONE_WAY, TOWN, NY)),
        *(read(source, COMMAND, RUST) for source in (MALTA, BAYREUTH, REGION, *MAPS)),
        from_edges(ROAD, PYTHON, SCIPY, Goal(1)),
        *(write(ROAD, COMMAND, SCIPY, Goal(2, phase="write")) for write in writes),
    ],
    "threads": [
        *(costs(source, RUST, *THREADS) for source in (ROAD, SOCIAL)),
        *(ask(NY, RUST, *THREADS) for ask in (detours, matrix, diameter, redundancy)),
        scan(AUSTIN, RUST, *THREADS),
    ],
    "tiny": [
        costs(VILLAGE, *ALL, by.GAP, *LIBRARIES, by.PATHFINDING, delta=2000),
        route(Generated("one-way", 100), *ALL, *LIBRARIES),
        many(VILLAGE, *ALL, *HIERARCHIES, pairs=100, count=100, side=10, closed_links=5),
        *(ask(VILLAGE, *ALL, SCIPY_LOOP) for ask in (detours, link_detours, redundancy, scan)),
        nearest(VILLAGE, COMMAND, PYTHON, SCIPY_LOOP),
    ],
    "huge": [
        read(CONTINENT, RUST, SCIPY, READING),
        hops(CONTINENT, *ALL, by.GAP, SCIPY),
        costs(CONTINENT, *ALL, by.GAP, SCIPY, delta=2000),
        detours(CONTINENT, COMMAND, SCIPY_LOOP, Goal(5000)),
        redundancy(CONTINENT, RUST, SCIPY_LOOP),
        many(CONTINENT, COMMAND, RUST, SCIPY_LOOP, *HIERARCHIES, *MANY_ELSEWHERE, count=2000),
    ],
}
JOBS = [replace(job, name=f"{group}/{job.name}") for group in GROUPS for job in GROUPS[group]]
