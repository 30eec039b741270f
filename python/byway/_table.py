"""The one shape of every answer: a summary and columns."""

import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from . import _display, _native
from ._columns import Array, as_integers, as_objects
from ._ids import Ids, Labels


class Context(NamedTuple):
    """The network that a table's indices refer to."""

    network: _native.Network
    nodes: Ids
    links: Ids


class Table:
    """An answer: a `summary`, and columns that become NumPy arrays when they are asked for.

    Costs are floats, with `inf` for unreachable. `exact` gives them without rounding.

    >>> import byway
    >>> table = byway.Network.from_edges([1, 2, 8], [2, 3, 9], [0.1, 0.2, 5]).distances(1)
    >>> table.summary, table.columns
    ({'reached': 3}, ['node', 'cost', 'source', 'previous'])
    >>> table["cost"]
    array([0. , 0.1, 0.3, inf, inf])
    """

    def __init__(self, native: _native.Table, context: Context) -> None:
        self._native = native
        self._context = context
        self._arrays: dict[str, Array] = {}

    @property
    def summary(self) -> dict[str, Any]:
        """The headline figures. A cost is an int if it is whole, and else a float."""
        return self._summary(exact=False)

    @property
    def exact_summary(self) -> dict[str, Any]:
        """The same, with each cost or demand as a `Decimal`."""
        return self._summary(exact=True)

    @property
    def columns(self) -> list[str]:
        """The command's columns, then those that tie each row to the user's own data."""
        return list(self._makers())

    def __getitem__(self, name: str) -> Array:
        if name not in self._arrays:
            self._arrays[name] = self._make(name)
        return self._arrays[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self.columns)

    def __len__(self) -> int:
        return len(self._native)

    def exact(self, name: str) -> Array:
        """A column, with each cost or demand as a `Decimal`."""
        return self._own(name, exact=True) if name in self._native.names() else self[name]

    def to_pandas(self) -> Any:
        """The rows as a pandas `DataFrame`, with the summary in its `attrs`."""
        import pandas as pd

        columns = {name: make() for name, make in self._makers().items()}
        for name, values in columns.items():
            if values.dtype == object and set(map(type, values)) == {int, type(None)}:
                with suppress(OverflowError, TypeError):
                    columns[name] = pd.array(values, "Int64")
        frame = pd.DataFrame(columns, copy=False)
        frame.attrs = self.summary
        return frame

    def to_geopandas(self) -> Any:
        """The rows as a `GeoDataFrame`, with the line or point of each in the network's system."""
        import geopandas as gpd

        shapes, crs = self._native.geometries()
        frame = self.to_pandas() if self._native.names() else [self.summary]
        layer = gpd.GeoDataFrame(frame, geometry=gpd.GeoSeries.from_wkb(shapes, crs=crs))
        layer.attrs = self.summary
        return layer

    def to_polars(self) -> Any:
        """The rows as a Polars `DataFrame`. Ids that Polars has no type for are objects."""
        import polars as pl

        def series(name: str, values: Array) -> pl.Series:
            try:
                return pl.Series(name, values.tolist() if values.dtype == object else values)
            except (TypeError, OverflowError, pl.exceptions.PolarsError):
                return pl.Series(name, values.tolist(), pl.Object)

        return pl.DataFrame([series(name, make()) for name, make in self._makers().items()])

    def save(self, path: str | os.PathLike[str], *, format: str | None = None) -> None:
        """Write a .txt, .csv, .json, .geojson, .gpkg or .parquet file, or an .html report.

        The file appears whole or not at all, and never replaces one that the answer rests on.
        """
        format = _native.Table.format_of(path, format)
        self._native.save(os.path.expanduser(path), format)

    def __repr__(self) -> str:
        return _display.text(self.summary, {name: self[name] for name in self}, len(self))

    def _repr_html_(self) -> str:
        return _display.html(self.summary, {name: self[name] for name in self}, len(self))

    def __reduce__(self) -> tuple[Any, ...]:
        network, nodes, links = self._context
        data = network.table_to_bytes(self._native)
        return _restore, (network, data, nodes.labels, links.labels)

    def _summary(self, *, exact: bool) -> dict[str, Any]:
        listed = self._context.nodes.listed
        return {
            name: listed([value])[0] if kind == "node" and value is not None else value
            for name, (kind, value) in self._native.summary(exact)
        }

    def _make(self, name: str) -> Array:
        if name in self._native.names():
            return self._own(name)
        makers = self._makers()
        if name not in makers:
            raise KeyError(f"there is no column {name!r}; the columns are {list(makers)}")
        return makers[name]()

    def _makers(self) -> dict[str, Callable[[], Array]]:
        own = self._native.names()
        makers: dict[str, Callable[[], Array]] = {name: partial(self._own, name) for name in own}
        labels = self._native.attribute_names()
        if "key" in labels and "u" not in labels:
            makers |= {"u": partial(self._end, 0), "v": partial(self._end, 1)}
        for name in labels:
            makers[name] = self._keys if name == "key" else partial(self._native.attribute, name)
        return makers

    def _own(self, name: str, *, exact: bool = False) -> Array:
        _, nodes, links = self._context
        return self._native.column(name, exact, (nodes.column, links.column))

    def _end(self, side: int) -> Array:
        return self._context.nodes.column(self._native.link_ends(side))

    def _keys(self) -> Array:
        """The keys of a multigraph's edges, as NetworkX has them or OSMnx would read them."""
        links = self._own("link")
        keys = [link[-1] for link in links if type(link) is tuple]
        if not keys:
            texts = (key or "" for key in self._native.attribute("key"))
            keys = [int(key) if key.isascii() and key.isdigit() else key for key in texts]
        integers = as_integers(keys)
        return as_objects(keys) if integers is None else integers


def _restore(
    network: _native.Network,
    data: bytes,
    nodes: Labels | None,
    links: Labels | None,
) -> Table:
    ids = Ids("node", network.node_ids(), nodes), Ids("link", network.link_ids(), links)
    return Table(network.table_from_bytes(data), Context(network, *ids))
