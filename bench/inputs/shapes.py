"""Seeded networks of about a given size. Each is strongly connected."""

from collections.abc import Callable
from math import isqrt, log2

import numpy as np
from numpy.random import Generator
from scipy.sparse import csgraph, csr_array

from bench.inputs.arrays import Integers, Links

OPEN_STREETS = 0.65
ONE_WAY_STREETS = 0.15
# Every so many rows and columns runs an unbroken road of this speed.
MAIN_ROADS = {8: 2, 64: 4}
LINKS_A_PERSON = 16
# The chances in a hundred that R-MAT gives each quarter of the matrix, as Graph 500 sets them.
QUARTERS = [57, 19, 19, 5]


def lengths(count: int, rng: Generator) -> Integers:
    return rng.integers(200, 2000, count)


def lattice(size: int) -> tuple[Integers, Integers, Integers]:
    """The ends of the links of a square grid, and the row or column along which each runs."""
    side = isqrt(size)
    row, column = np.divmod(np.arange(side * side), side)
    east, south = np.flatnonzero(column < side - 1), np.flatnonzero(row < side - 1)
    return np.r_[east, south], np.r_[east + 1, south + side], np.r_[row[east], column[south]]


def core(links: Links) -> Links:
    """The largest strongly connected part, renumbered."""
    matrix = csr_array((links.costs, (links.tails, links.heads)), (links.nodes, links.nodes))
    parts = csgraph.connected_components(matrix, links.directed, connection="strong")[1]
    members = np.flatnonzero(parts == np.bincount(parts).argmax())
    renumbered = np.full(links.nodes, -1)
    renumbered[members] = np.arange(len(members))
    tails, heads = renumbered[links.tails], renumbered[links.heads]
    kept = np.minimum(tails, heads) >= 0
    return Links(tails[kept], heads[kept], links.costs[kept], links.directed)


def road(size: int, rng: Generator) -> Links:
    """A grid of broken side streets between faster main roads."""
    tails, heads, lanes = lattice(size)
    speeds = np.ones_like(lanes)
    for spacing, speed in MAIN_ROADS.items():
        speeds[lanes % spacing == spacing // 2] = speed
    built = np.flatnonzero(rng.random(len(lanes)) < np.where(speeds == 1, OPEN_STREETS, 1))
    return core(Links(tails[built], heads[built], lengths(len(built), rng) // speeds[built]))


def one_way(size: int, rng: Generator) -> Links:
    """Roads that cost up to 15% more or less on the way back, if there is one."""
    streets = road(size, rng)
    count = len(streets.tails)
    tails, heads, costs, _ = streets.one_way()
    costs[count:] = costs[count:] * rng.uniform(0.85, 1.15, count)
    signed = np.flatnonzero(rng.random(count) < ONE_WAY_STREETS)
    barred = signed + count * rng.integers(2, size=len(signed))
    kept = np.delete(np.arange(2 * count), barred)
    return core(Links(tails[kept], heads[kept], costs[kept], directed=True))


def social(size: int, rng: Generator) -> Links:
    """R-MAT: a few hubs, short routes, and ids that tell nothing."""
    bits = round(log2(size))
    ends = np.zeros((2, LINKS_A_PERSON << bits), np.int32)
    lots = np.repeat(np.arange(4, dtype=np.uint8), QUARTERS)
    for _ in range(bits):
        quarters = lots[rng.integers(len(lots), size=ends.shape[1], dtype=np.uint8)]
        ends <<= 1
        ends |= np.stack([quarters >> 1, quarters & 1])
    low, high = np.sort(rng.permutation(1 << bits)[ends], axis=0)
    pairs = np.sort((low << bits | high)[low < high])
    tails, heads = np.divmod(pairs[np.r_[True, pairs[1:] != pairs[:-1]]], 1 << bits)
    return core(Links(tails, heads, rng.integers(1, 256, len(tails))))


def line(size: int, rng: Generator) -> Links:
    return Links(np.arange(size - 1), np.arange(1, size), lengths(size - 1, rng))


def ring(size: int, rng: Generator) -> Links:
    return Links(np.arange(size), np.roll(np.arange(size), -1), lengths(size, rng))


def star(size: int, rng: Generator) -> Links:
    return Links(np.zeros(size - 1, np.int64), np.arange(1, size), lengths(size - 1, rng))


def maze(size: int, rng: Generator) -> Links:
    """A random spanning tree of a grid."""
    tails, heads, _ = lattice(size)
    grid = csr_array((1 + rng.random(len(tails)), (tails, heads)), (heads.max() + 1,) * 2)
    tree = csgraph.minimum_spanning_tree(grid).tocoo()
    return Links(tree.row, tree.col, lengths(tree.nnz, rng))


def zeros(size: int, rng: Generator) -> Links:
    links = road(size, rng)
    return links._replace(costs=np.zeros_like(links.costs))


def wide(size: int, rng: Generator) -> Links:
    """Costs from 1 to 10^12, even on a logarithmic scale."""
    links = road(size, rng)
    return links._replace(costs=(10 ** rng.uniform(0, 12, len(links.costs))).astype(np.int64))


def floats(size: int, rng: Generator) -> Links:
    """Costs with all the 17 digits of a float."""
    links = road(size, rng)
    return links._replace(costs=links.costs * rng.uniform(0.5, 1.5, len(links.costs)))


def shuffled(size: int, rng: Generator) -> Links:
    links = road(size, rng)
    names, order = rng.permutation(links.nodes), rng.permutation(len(links.costs))
    return Links(names[links.tails[order]], names[links.heads[order]], links.costs[order])


def negative(size: int, rng: Generator) -> Links:
    """One-way roads among hills, where a descent pays back what the climb took."""
    links = one_way(size, rng)
    heights = lengths(links.nodes, rng)
    return links._replace(costs=links.costs + heights[links.heads] - heights[links.tails])


SHAPES: dict[str, Callable[[int, Generator], Links]] = {
    "road": road,
    "one-way": one_way,
    "social": social,
    "line": line,
    "ring": ring,
    "star": star,
    "maze": maze,
    "zeros": zeros,
    "wide": wide,
    "floats": floats,
    "shuffled": shuffled,
    "negative": negative,
    "text-ids": road,
}
