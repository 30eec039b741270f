"""What every query of a network rests on."""

from collections.abc import Callable, Mapping
from os import PathLike
from typing import Any, Self, TypeAlias, TypeVar, TypeVarTuple, Unpack

import numpy as np

from . import _native
from ._errors import NegativeCycleError
from ._ids import Ids, Labels
from ._places import Places, Snapping, source
from ._table import Context, Table

Path: TypeAlias = str | PathLike[str]
Progress: TypeAlias = Callable[[int, int], object]
"""Called now and then with the steps done and the steps in all. An exception stops the work."""

Answer = TypeVar("Answer")
Arguments = TypeVarTuple("Arguments")


class Base:
    def __init__(
        self,
        native: _native.Network,
        nodes: Labels | None = None,
        links: Labels | None = None,
    ) -> None:
        self._native = native
        self._nodes = Ids("node", native.node_ids(), nodes)
        self._links = Ids("link", native.link_ids(), links)

    @property
    def node_count(self) -> int:
        """The number of nodes."""
        return self._native.node_count

    @property
    def link_count(self) -> int:
        """The number of links."""
        return self._native.link_count

    def nodes(self) -> list[Any]:
        """The id of every node, in node order."""
        return self._nodes.listed(np.arange(self.node_count))

    def zones(self) -> list[Any]:
        """Where trips start and end: the file's zones, else the no-through nodes, else all."""
        return self._nodes.listed(self._native.zones())

    def info(self) -> Table:
        """How the network was read and what it holds, in the table's `summary`."""
        return self._table(self._native.info())

    def links(self) -> Table:
        """Every link, as a table which, once saved, reads back as the same network."""
        return self._table(self._native.links())

    def without(
        self,
        *,
        links: object = (),
        nodes: object = (),
        area: object = None,
        **snapping: Unpack[Snapping],
    ) -> Self:
        """A network with these links and nodes closed. This one is not changed.

        `area` closes the links that touch the polygons of a file, a GeoDataFrame or shapely.

        >>> import byway
        >>> town = byway.Network.from_edges(["a", "a"], ["b", "b"], [1, 5])
        >>> town.without(links=[1]).route("a", "b").cost
        5
        """
        shut = self._closed(self._places(snapping), links, nodes, area)
        return self._derive(self._native.without(*shut))

    def with_no_through(self, nodes: object, **snapping: Unpack[Snapping]) -> Self:
        """A network in which a route may start or end at these nodes, but never pass them."""
        indices = self._places(snapping).indices(nodes, "nodes")
        return self._derive(self._native.with_no_through(indices))

    def __contains__(self, node: object) -> bool:
        return node in self._nodes

    def __repr__(self) -> str:
        return f"<byway.Network: {self._native}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._native, self._nodes.labels, self._links.labels)

    def _derive(self, native: _native.Network) -> Self:
        return type(self)(native, self._nodes.labels, self._links.labels)

    def _places(self, options: Mapping[str, object]) -> Places:
        return Places(self._native, self._nodes, options)

    def _joined(self, places: Places) -> Self:
        """The network that the places gathered so far have joined."""
        if places.used is None:
            return self
        native, labels = places.used.network(), self._nodes.labels
        if labels is not None:
            ids = Ids("node", native.node_ids(), None)
            labels = Labels(labels.values + ids.listed(range(len(labels.values), len(ids.native))))
        return type(self)(native, labels, self._links.labels)

    def _closed(
        self, places: Places, links: object, nodes: object, area: object
    ) -> tuple[list[int], list[int]]:
        touched = [] if area is None else places.native.links_in(source(area))
        return self._links.indices(links) + touched, places.indices(nodes, "nodes")

    def _ask(self, query: Callable[[*Arguments], Answer], *arguments: *Arguments) -> Answer:
        """Runs a query that searches, and so may meet a negative cycle."""
        try:
            return query(*arguments)
        except NegativeCycleError as error:
            nodes, links = (
                ids.listed([*map(ids.native.find, texts)])
                for ids, texts in [(self._nodes, error.nodes), (self._links, error.links)]
            )
            raise NegativeCycleError(str(error), nodes, links) from None

    def _table(self, native: _native.Table) -> Table:
        return Table(native, Context(self._native, self._nodes, self._links))
