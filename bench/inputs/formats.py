"""Writes a seeded road-like network in each format that byway reads without options.

`WRITERS[name](path, size, seed)` writes about `size` junctions. The content tells the format, so
any path will do. Parquet needs Polars, and PBF needs osmium.
"""

import json
import random
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from math import isqrt
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

MISSING_STREETS = 0.3
BLOCK_DEGREES = 0.001
# Above 2^32, as the ids of today's OpenStreetMap nodes are.
FIRST_OSM_ID = 5_000_000_000

Point = tuple[float, float]


class Street(NamedTuple):
    """A two-way street between two junctions, which are numbered from 1."""

    tail: int
    head: int
    seconds: int
    bend: Point


class Town:
    """A square grid of junctions, each a little out of line, with some streets missing."""

    def __init__(self, size: int, seed: int) -> None:
        rng, side = random.Random(seed), max(2, isqrt(size))

        def near(column: float, row: float) -> Point:
            lon, lat = ((cell + rng.random() / 3) * BLOCK_DEGREES for cell in (column, row))
            return round(9 + lon, 7), round(47 + lat, 7)

        self.junctions = {i + 1: near(i % side, i // side) for i in range(side * side)}
        self.streets = [
            Street(
                tail=row * side + column + 1,
                head=(row + north) * side + column + east + 1,
                seconds=rng.randrange(5, 200),
                bend=near(column + east / 2, row + north / 2),
            )
            for row in range(side)
            for column in range(side)
            for east, north in ((1, 0), (0, 1))
            if max(column + east, row + north) < side and rng.random() > MISSING_STREETS
        ]

    def arcs(self) -> Iterator[tuple[int, int, int]]:
        for tail, head, seconds, _ in self.streets:
            yield tail, head, seconds
            yield head, tail, seconds

    def line(self, street: Street) -> list[Point]:
        return [self.junctions[street.tail], street.bend, self.junctions[street.head]]


def write_lines(path: Path, *parts: Iterable[str]) -> None:
    with path.open("w", encoding="utf-8", newline="\n") as file:
        file.writelines(f"{line}\n" for line in chain(*parts))


def write_csv(path: Path, size: int, seed: int) -> None:
    rows = (f"J{s.tail},J{s.head},{s.seconds / 100}" for s in Town(size, seed).streets)
    write_lines(path, ["from,to,minutes"], rows)


def write_parquet(path: Path, size: int, seed: int) -> None:
    import polars

    rows = [street[:3] for street in Town(size, seed).streets]
    polars.DataFrame(rows, ["source", "target", "weight"], orient="row").write_parquet(path)


def write_dimacs(path: Path, size: int, seed: int) -> None:
    town = Town(size, seed)
    arcs = (f"a {tail} {head} {seconds}" for tail, head, seconds in town.arcs())
    write_lines(path, [f"p sp {len(town.junctions)} {2 * len(town.streets)}"], arcs)


def write_tntp(path: Path, size: int, seed: int) -> None:
    town = Town(size, seed)
    header = [
        "<NUMBER OF ZONES> 1",
        f"<NUMBER OF NODES> {len(town.junctions)}",
        "<FIRST THRU NODE> 1",
        f"<NUMBER OF LINKS> {2 * len(town.streets)}",
        "<END OF METADATA>",
        "~ init_node term_node capacity length free_flow_time b power speed toll link_type ;",
    ]
    rows = (
        f"\t{tail}\t{head}\t1800\t0.1\t{seconds / 100}\t0.15\t4\t50\t0\t1\t;"
        for tail, head, seconds in town.arcs()
    )
    write_lines(path, header, rows)


def write_matrix_market(path: Path, size: int, seed: int) -> None:
    town = Town(size, seed)
    header = [
        "%%MatrixMarket matrix coordinate integer symmetric",
        f"{len(town.junctions)} {len(town.junctions)} {len(town.streets)}",
    ]
    write_lines(path, header, (f"{s.head} {s.tail} {s.seconds}" for s in town.streets))


def write_moving_ai(path: Path, size: int, seed: int) -> None:
    rng, side = random.Random(seed), max(2, isqrt(size))
    rows = ("".join(rng.choices(".@", [4, 1], k=side)) for _ in range(side))
    write_lines(path, ["type octile", f"height {side}", f"width {side}", "map"], rows)


def write_graphml(path: Path, size: int, seed: int) -> None:
    town = Town(size, seed)
    header = [
        '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">',
        '<key id="d0" for="node" attr.name="lon" attr.type="double"/>',
        '<key id="d1" for="node" attr.name="lat" attr.type="double"/>',
        '<key id="d2" for="edge" attr.name="weight" attr.type="long"/>',
        '<graph edgedefault="undirected">',
    ]
    nodes = (
        f'<node id="{node}">\n  <data key="d0">{lon}</data>\n  <data key="d1">{lat}</data>\n</node>'
        for node, (lon, lat) in town.junctions.items()
    )
    edges = (
        f'<edge source="{s.tail}" target="{s.head}">\n  <data key="d2">{s.seconds}</data>\n</edge>'
        for s in town.streets
    )
    write_lines(path, header, nodes, edges, ["</graph>", "</graphml>"])


def write_gml(path: Path, size: int, seed: int) -> None:
    town = Town(size, seed)
    nodes = (
        f'  node [\n    id {node}\n    label "J{node}"\n    lon {lon}\n    lat {lat}\n  ]'
        for node, (lon, lat) in town.junctions.items()
    )
    edges = (
        f"  edge [\n    source {s.tail}\n    target {s.head}\n    weight {s.seconds}\n  ]"
        for s in town.streets
    )
    write_lines(path, ["graph ["], nodes, edges, ["]"])


def write_geojson(path: Path, size: int, seed: int) -> None:
    """Lines without node ids or costs, which the reader must join and measure."""
    town = Town(size, seed)

    def feature(index: int, street: Street) -> str:
        properties = {"id": index, "name": f"Street {street.tail}"}
        geometry = {"type": "LineString", "coordinates": town.line(street)}
        text = json.dumps({"type": "Feature", "properties": properties, "geometry": geometry})
        return f",{text}" if index else text

    features = (feature(index, street) for index, street in enumerate(town.streets))
    write_lines(path, ['{"type": "FeatureCollection", "features": ['], features, ["]}"])


def write_osm(path: Path, size: int, seed: int) -> None:
    town = Town(size, seed)
    points = chain(town.junctions.values(), (street.bend for street in town.streets))
    nodes = (
        f'<node id="{node}" lat="{lat}" lon="{lon}"/>'
        for node, (lon, lat) in enumerate(points, FIRST_OSM_ID + 1)
    )

    def way(number: int, street: Street) -> str:
        stops = (street.tail, len(town.junctions) + number, street.head)
        tags = {"highway": "residential", "name": f"Street {street.tail}", "maxspeed": "30"}
        children = [f'<nd ref="{FIRST_OSM_ID + stop}"/>' for stop in stops]
        children += [f'<tag k="{key}" v="{value}"/>' for key, value in tags.items()]
        return "\n  ".join([f'<way id="{number}">', *children]) + "\n</way>"

    ways = (way(number, street) for number, street in enumerate(town.streets, 1))
    write_lines(path, ['<osm version="0.6">'], nodes, ways, ["</osm>"])


def write_pbf(path: Path, size: int, seed: int) -> None:
    import osmium

    with TemporaryDirectory() as folder:
        xml = Path(folder, "town.osm")
        write_osm(xml, size, seed)
        with osmium.SimpleWriter(osmium.io.File(str(path), "pbf"), overwrite=True) as writer:
            osmium.apply(str(xml), writer)


WRITERS: dict[str, Callable[[Path, int, int], None]] = {
    "csv": write_csv,
    "parquet": write_parquet,
    "dimacs": write_dimacs,
    "tntp": write_tntp,
    "mtx": write_matrix_market,
    "map": write_moving_ai,
    "graphml": write_graphml,
    "gml": write_gml,
    "geojson": write_geojson,
    "osm": write_osm,
    "pbf": write_pbf,
}
