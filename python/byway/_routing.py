"""Routes, distances and detours."""

import sys
from collections.abc import Hashable
from typing import Any, Literal, Self, Unpack

from ._base import Base
from ._columns import Array
from ._errors import InputError, LimitError
from ._places import Snapping
from ._route import Cost, Route
from ._table import Table

MOST_TIES = 100_000
_Ends = tuple[int, int]


class Routing(Base):
    def route(self, start: Hashable, end: Hashable, **snapping: Unpack[Snapping]) -> Route | None:
        """The best route, or `None` if there is none.

        >>> import byway
        >>> town = byway.Network.from_edges(["a", "b", "a"], ["b", "c", "c"], [1, 2, 9])
        >>> town.route("a", "c")
        Route(cost=3, nodes=['a', 'b', 'c'], links=[1, 2])
        """
        net, ends = self._ends(start, end, snapping)
        found = net._ask(net._native.route, *ends)
        return net._route(*found) if found else None

    def routes(
        self,
        start: Hashable,
        end: Hashable,
        k: int | None = None,
        *,
        limit: int | None = None,
        **snapping: Unpack[Snapping],
    ) -> list[Route]:
        """The `k` best routes. Without `k`, those that tie for best, up to `limit`.

        Ties can be astronomically many, so more than 100,000 need a `limit`.

        >>> import byway
        >>> town = byway.Network.from_edges([1, 1, 1], [2, 2, 2], [4, 4, 5])
        >>> [route.cost for route in town.routes(1, 2, k=10)], len(town.routes(1, 2))
        ([4, 4, 5], 2)
        """
        net, ends = self._ends(start, end, snapping)
        most = net._ties(ends, limit) if k is None else _ranks(k, limit)
        found = net._ask(net._native.routes, ends, k is not None, most)
        return [net._route(*route) for route in found]

    def count_routes(self, start: Hashable, end: Hashable, **snapping: Unpack[Snapping]) -> int:
        """How many routes tie for best. Routes by parallel links count separately.

        >>> import byway
        >>> byway.Network.from_edges([1, 2, 1], [2, 3, 3], [1.1, 2.2, 3.3]).count_routes(1, 3)
        2
        """
        net, ends = self._ends(start, end, snapping)
        return net._ask(net._native.count_routes, *ends)

    def route_table(
        self,
        start: Hashable,
        end: Hashable,
        k: int | None = None,
        *,
        all: bool = False,
        limit: int | None = None,
        count: bool = False,
        **snapping: Unpack[Snapping],
    ) -> Table:
        """The best route, the `k` best or `all` that tie, as the command's table.

        With `count`, the summary has the number of ties.
        """
        if k is not None and all:
            raise InputError("k asks for the best few and all for the ties: give one of them")
        ranks = None if k is None else _ranks(k, limit)
        net, ends = self._ends(start, end, snapping)
        ties = net._ties(ends, limit) if all or limit is not None else None
        return net._table(net._ask(net._native.route_table, ends, ranks, ties, count))

    def distances(
        self,
        sources: object,
        *,
        within: Cost | None = None,
        reverse: bool = False,
        **snapping: Unpack[Snapping],
    ) -> Table:
        """The cost to every node from one source, or from the nearest of a list of them.

        `within` keeps only the nodes that near, and `reverse` measures toward the sources.
        The columns are `node`, `cost`, `source` and `previous`, in node order.

        >>> import byway
        >>> lane = byway.Network.from_edges([1, 2, 3], [2, 3, 4], [4, 1, 2])
        >>> lane.distances([1, 4])["cost"]
        array([0., 3., 2., 0.])
        """
        net, starts = self._sources(sources, snapping)
        return net._table(net._ask(net._native.distances, starts, within, reverse))

    def farthest(self, sources: object, **snapping: Unpack[Snapping]) -> Table:
        """The reachable nodes farthest from one source, or from the nearest of a list of them.

        >>> import byway
        >>> byway.Network.from_edges([1, 1, 20], [10, 9, 21]).farthest(1).summary
        {'node': 9, 'cost': 1, 'count': 2, 'unreachable': 2}
        """
        net, starts = self._sources(sources, snapping)
        return net._table(net._ask(net._native.farthest, starts))

    def detours(
        self,
        start: Hashable,
        end: Hashable,
        *,
        close: Literal["links", "nodes"] = "links",
        all: bool = False,
        routes: bool = False,
        **snapping: Unpack[Snapping],
    ) -> Table:
        """The best cost with each link, or each inner node, of the best route closed in turn.

        `all` gives a row for every link or node of the network, and `routes` each detour too.

        >>> import byway
        >>> town = byway.Network.from_edges(["a", "b", "a"], ["b", "c", "b"], [1, 1, 4])
        >>> town.detours("a", "c")
        cost: 2
        link  from  to  cost  extra
           1     a   b     5      3
           2     b   c   inf    inf
        """
        net, ends = self._ends(start, end, snapping)
        return net._table(net._ask(net._native.detours, ends, close, all, routes))

    def _ends(self, start: Hashable, end: Hashable, snapping: Snapping) -> tuple[Self, _Ends]:
        if type(start) is int and type(end) is int and not snapping:
            return self, (self._nodes.index(start), self._nodes.index(end))
        places = self._places(snapping)
        ends = places.index(start), places.index(end)
        return self._joined(places), ends

    def _sources(self, sources: object, snapping: Snapping) -> tuple[Self, list[int]]:
        places = self._places(snapping)
        indices = places.indices(sources)
        return self._joined(places), indices

    def _route(self, cost: Any, exact: str, nodes: Array, links: Array) -> Route:
        return Route(cost, exact, self._nodes.listed(nodes), self._links.listed(links))

    def _ties(self, ends: _Ends, limit: int | None) -> int:
        if limit is not None:
            return checked_count("limit", limit)
        if self._ask(self._native.count_routes, *ends) > MOST_TIES:
            raise LimitError(f"over {MOST_TIES:,} routes tie: say how many to list with limit=")
        return MOST_TIES


def _ranks(k: int, limit: int | None) -> int:
    if limit is not None:
        raise InputError("k asks for the best few and limit for the ties: give one of them")
    return checked_count("k", k)


def checked_count(name: str, count: int) -> int:
    if count < 0:
        raise InputError(f"{name} cannot be negative, and is {count}")
    return min(count, sys.maxsize)
