"""Reads files as a user of SciPy would, with none of byway's code."""

import gzip
import lzma
import re
from pathlib import Path

import numpy as np
import polars as pl

from bench.inputs.arrays import Floats, Links
from bench.task import Facts


def contents(file: str) -> bytes:
    data = Path(file).read_bytes()
    if file.endswith(".xz"):
        return lzma.decompress(data)
    return gzip.decompress(data) if file.endswith(".gz") else data


def read_links(facts: Facts) -> Links:
    return {"edges": read_edges, "dimacs": read_dimacs, "tntp": read_tntp}[facts.layout](facts)


def read_edges(facts: Facts) -> Links:
    tails, heads, costs = pl.read_csv(facts.file, has_header=False, separator=" ")
    if facts.text_ids:
        ends = pl.concat([tails, heads]).cast(pl.Categorical).to_physical()
        tails, heads = ends[: len(tails)], ends[len(tails) :]
    return Links(tails.to_numpy(), heads.to_numpy(), costs.to_numpy(), facts.directed)


def read_dimacs(facts: Facts) -> Links:
    """Either arcs with costs, or the bare pairs of the PACE challenge."""
    body = re.split(rb"(?m)^p .*\n", contents(facts.file), maxsplit=1)[-1]
    frame = pl.read_csv(body, has_header=False, separator=" ", comment_prefix="c")
    columns = [column.to_numpy() for column in frame if column.dtype.is_numeric()]
    tails, heads, *costs = columns
    return Links(tails - 1, heads - 1, costs[0] if costs else np.ones_like(tails), bool(costs))


def read_tntp(facts: Facts) -> Links:
    tails, heads, _, _, minutes = tntp_rows(facts.file).T[:5]
    return Links(tails.astype(np.int64) - 1, heads.astype(np.int64) - 1, minutes, directed=True)


def tntp_rows(file: str) -> Floats:
    """The first nine columns."""
    rows = re.findall(rb"(?m)^[ \t]*\d.*", contents(file))
    return np.array([row.split()[:9] for row in rows], np.float64)


def tntp_number(file: str, tag: str) -> float:
    found = re.search(rf"<{tag}>\s*(\S+)".encode(), contents(file))
    return float(found[1]) if found else 0


def read_trips(file: str, zones: int) -> Floats:
    """The demand from each zone to each other."""
    demand = np.zeros((zones, zones))
    for block in contents(file).split(b"Origin")[1:]:
        origin, *cells = block.translate(bytes.maketrans(b":;", b"  ")).split()
        demand[int(origin) - 1, np.array(cells[::2], int) - 1] = np.array(cells[1::2], float)
    return demand
