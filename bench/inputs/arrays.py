"""A network as arrays, in files that Python and Rust read without parsing."""

from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

Integers = NDArray[np.integer]
Floats = NDArray[np.float64]


class Links(NamedTuple):
    """The links in file order, between nodes numbered from 0."""

    tails: Integers
    heads: Integers
    costs: NDArray[np.integer | np.floating]
    directed: bool = False

    @property
    def nodes(self) -> int:
        return int(max(self.tails.max(), self.heads.max())) + 1

    def one_way(self) -> "Links":
        """The same network with each two-way link as two arcs."""
        if self.directed:
            return self
        tails, heads = np.r_[self.tails, self.heads], np.r_[self.heads, self.tails]
        return Links(tails, heads, np.tile(self.costs, 2), directed=True)


class Arcs(NamedTuple):
    """Compressed sparse rows, with parallel arcs kept apart and each arc's link."""

    first: Integers
    heads: Integers
    costs: Floats
    links: Integers

    @classmethod
    def of(cls, links: Links) -> Self:
        tails, heads, costs, _ = links.one_way()
        order = np.argsort(tails.astype(np.int64) * links.nodes + heads)
        first = np.r_[0, np.bincount(tails, minlength=links.nodes).cumsum()]
        return cls(
            first.astype(np.int32),
            heads[order].astype(np.int32),
            costs[order].astype(np.float64),
            (order % len(links.tails)).astype(np.int32),
        )

    @classmethod
    def load(cls, folder: str) -> Self:
        first, heads, links = (
            np.fromfile(Path(folder, name), np.int32) for name in ("first", "heads", "links")
        )
        return cls(first, heads, np.fromfile(Path(folder, "costs")), links)

    def save(self, folder: Path) -> None:
        for name, values in self._asdict().items():
            values.tofile(folder / name)

    @property
    def tails(self) -> Integers:
        return np.repeat(np.arange(len(self.first) - 1), np.diff(self.first))

    def rows(self) -> list[tuple[int, int, float]]:
        return list(zip(self.tails.tolist(), self.heads.tolist(), self.costs.tolist(), strict=True))
