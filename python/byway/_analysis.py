"""Questions about many pairs of nodes at once."""

from typing import Self, Unpack

from . import _cluster
from ._base import Base, Progress
from ._columns import Array
from ._places import Snapping
from ._table import Table


class Analysis(Base):
    def prepare(self, *, progress: Progress | None = None) -> Self:
        """The same network, made quick at `route`, `route_many` and `matrix`.

        `without` keeps it so. Costs are the same, though of tied routes another may be given.
        """
        return self._derive(self._ask(self._native.prepare, progress))

    def route_many(
        self,
        origins: object,
        destinations: object,
        routes: bool = False,
        *,
        executor: _cluster.Executor | None = None,
        progress: Progress | None = None,
        **snapping: Unpack[Snapping],
    ) -> Table:
        """The cost from each origin to the destination in the same position.

        With `routes`, each row has its `nodes` and `links` too.

        >>> import byway
        >>> slope = byway.Network.from_edges([1, 2], [2, 3], [4, 1], directed=True)
        >>> slope.route_many([1, 3], [3, 1])["cost"]
        array([ 5., inf])
        """
        net, ends = self._sides(origins, destinations, snapping)
        effort = _cluster.effort(executor, progress)
        return net._table(net._ask(net._native.route_many, ends, routes, effort))

    def matrix(
        self,
        origins: object = None,
        destinations: object = None,
        *,
        executor: _cluster.Executor | None = None,
        progress: Progress | None = None,
        **snapping: Unpack[Snapping],
    ) -> Array:
        """The cost from each origin, in rows, to each destination. Both default to `zones()`.

        >>> import byway
        >>> slope = byway.Network.from_edges([1, 2], [2, 3], [4, 1], directed=True)
        >>> slope.matrix([1, 3], [2, 3])
        array([[ 4.,  5.],
               [inf,  0.]])
        """
        net, (rows, columns) = self._sides(origins, destinations, snapping)
        costs = net._ask(net._native.matrix, (rows, columns), _cluster.effort(executor, progress))
        return costs.reshape(len(rows), len(columns))

    def matrix_table(
        self,
        origins: object = None,
        destinations: object = None,
        *,
        executor: _cluster.Executor | None = None,
        progress: Progress | None = None,
        **snapping: Unpack[Snapping],
    ) -> Table:
        """The same costs as the command's table, with a row for each pair."""
        net, ends = self._sides(origins, destinations, snapping)
        return net._table(
            net._ask(net._native.matrix_table, ends, _cluster.effort(executor, progress))
        )

    def redundancy(self, *, progress: Progress | None = None) -> Table:
        """For each link, the best way between its own ends without it.

        >>> import byway
        >>> town = byway.Network.from_edges([1, 2, 3, 3], [2, 3, 1, 4], [1, 1, 5, 1])
        >>> town.redundancy()["detour_cost"]
        array([ 6.,  6.,  2., inf])
        """
        return self._table(self._ask(self._native.redundancy, progress))

    def eccentricity(
        self, *, largest_component: bool = False, progress: Progress | None = None
    ) -> Table:
        """Each node's greatest cost to another, with the diameter and radius in the summary."""
        return self._table(self._ask(self._native.eccentricity, largest_component, progress))

    def diameter(self, *, largest_component: bool = False) -> float:
        """The greatest cost between two nodes, which is `inf` if some pair has no route.

        >>> import byway
        >>> islands = byway.Network.from_edges(["a", "b", "x"], ["b", "c", "y"], [2, 2, 9])
        >>> islands.diameter(), islands.diameter(largest_component=True)
        (inf, 4)
        """
        cost: float = self.diameter_table(largest_component=largest_component).summary["diameter"]
        return cost

    def diameter_table(self, *, largest_component: bool = False) -> Table:
        """The same as the command's table, whose summary names a pair that far apart."""
        return self._table(self._ask(self._native.diameter, largest_component))

    def _sides(
        self, origins: object, destinations: object, snapping: Snapping
    ) -> tuple[Self, tuple[list[int], list[int]]]:
        places = self._places(snapping)
        rows = self._native.zones() if origins is None else places.indices(origins)
        if destinations is origins:
            return self._joined(places), (rows, rows)
        columns = self._native.zones() if destinations is None else places.indices(destinations)
        return self._joined(places), (rows, columns)
