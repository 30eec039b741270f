"""A network, and the ways to make one."""

import warnings
from collections.abc import Callable, Hashable, Iterable
from types import EllipsisType
from typing import Any, Literal, Self, TypeVar

from . import _native, _sources
from ._analysis import Analysis
from ._base import Path
from ._columns import absolute, describe_crs, is_square
from ._errors import InputError
from ._planning import Planning
from ._route import Cost
from ._routing import Routing
from ._table import Table

__all__ = ["Network", "Table", "read"]

Made = TypeVar("Made", bound="Network")


class Network(Routing, Analysis, Planning):
    """Nodes and the links between them, made by `byway.read` or one of the `from_` methods.

    Links keep their identity, so parallel ones stay apart, and costs add exactly. A network never
    changes, so threads may share it. Pickle passes it to another process with the same version of
    byway, but is no way to store it: for that, save its `links()`.
    """

    @classmethod
    def from_edges(
        cls,
        source: Iterable[Hashable],
        target: Iterable[Hashable],
        weight: Iterable[Cost] | None = None,
        directed: bool = False,
        *,
        nodes: Iterable[Hashable] = (),
    ) -> Self:
        """A link for each row of these arrays or lists, numbered from 1.

        Without `weight`, each costs 1. A weight of `inf` is a closed link, and NaN is an error.
        `nodes` adds any that have no link.

        >>> Network.from_edges(["a", "b"], ["b", "c"], [1.5, 2], directed=True)
        <byway.Network: 3 nodes, 2 one-way links, cost: weight>
        """
        return cls(*_sources.from_edges([source, target, nodes], weight, directed))

    @classmethod
    def from_dataframe(
        cls,
        frame: Any,
        source: Hashable = None,
        target: Hashable = None,
        weight: Hashable = None,
        *,
        directed: bool | None = None,
        hops: bool = False,
        direction: Hashable = None,
        speed: Hashable = None,
        unit: str | None = None,
        crs: object = None,
        join_within: float | None = None,
        join_crossings: bool = False,
        profile: str | None = None,
    ) -> Self:
        """A link for each row of a pandas, GeoPandas or Polars frame, or a dictionary of columns.

        What is not named is worked out as it would be for a file, and the keywords are those of
        `read`. Lines that do not name their ends join where they meet. A pandas frame with the
        same ids in its index and its columns goes to `from_matrix`.

        >>> Network.from_dataframe({"from": [1, 2], "to": [2, 3], "minutes": [4, 6]})
        <byway.Network: 3 nodes, 2 two-way links, cost: minutes>
        """
        if is_square(frame) and source is None and target is None:
            if type(frame.columns).__name__ == "RangeIndex":
                raise InputError(
                    "this could be a matrix or a list of links: "
                    "call Network.from_matrix, or pass source= and target="
                )
            return cls.from_matrix(frame, directed)
        options = _naming(
            source_column=source,
            target_column=target,
            weight=weight,
            direction=direction,
            speed=speed,
        ) | {
            "directed": directed,
            "hops": hops,
            "unit": unit,
            "crs": describe_crs(crs),
            "join_within": join_within,
            "join_crossings": join_crossings,
            "profile": profile,
        }
        return _told(cls(*_sources.from_dataframe(frame, options)))

    @classmethod
    def from_matrix(cls, matrix: Any, directed: bool | None = None) -> Self:
        """A link for each entry of a square NumPy array or pandas frame, but 0, NaN and `inf`.

        In a masked array the mask says where there is no link, and 0 is a free one. Nodes count
        from 0, or have the frame's ids. By default a symmetric matrix gives two-way links.

        >>> Network.from_matrix([[0, 2, 0], [2, 0, 5], [0, 5, 0]])
        <byway.Network: 3 nodes, 2 two-way links, cost: weight>
        """
        return cls(*_sources.from_matrix(matrix, directed))

    @classmethod
    def from_networkx(
        cls, graph: Any, weight: str | Callable[..., Cost | None] | EllipsisType | None = ...
    ) -> Self:
        """A NetworkX or OSMnx graph. Its links go by `(u, v)`, or in a multigraph `(u, v, key)`.

        `weight` is an attribute that every edge has, `None` for 1 an edge, or NetworkX's own
        kind of function: it is called for each direction, gets a multigraph's parallel edges by
        key, and gives `None` for no way. By default the attribute is worked out as for a file.

        >>> import networkx as nx
        >>> Network.from_networkx(nx.cycle_graph(5)).route(0, 3)
        Route(cost=2, nodes=[0, 4, 3], links=[(0, 4), (3, 4)])
        """
        named = None if isinstance(weight, EllipsisType) else weight
        return _told(cls(*_sources.from_networkx(graph, named, hops=weight is None)))

    @classmethod
    def from_scipy(cls, matrix: Any, directed: bool = True) -> Self:
        """A link for each entry that a sparse matrix stores, even a zero. Nodes count from 0.

        With `directed=False` links are two-way, and two equal entries that mirror each other are
        one link. A dense matrix goes to `from_matrix`.

        >>> from scipy.sparse import csr_array
        >>> Network.from_scipy(csr_array(([0, 7], ([0, 1], [1, 2])), shape=(3, 3))).route(0, 2)
        Route(cost=7, nodes=[0, 1, 2], links=[1, 2])
        """
        return cls(*_sources.from_scipy(matrix, directed))


def read(
    path: Path,
    *,
    weight: str | int | None = None,
    hops: bool = False,
    directed: bool | None = None,
    direction: str | int | None = None,
    speed: str | float | None = None,
    unit: str | None = None,
    layer: str | None = None,
    sheet: str | None = None,
    crs: object = None,
    join_within: float | None = None,
    join_crossings: bool = False,
    nodes: Path | None = None,
    turns: Path | None = None,
    no_turns: bool = False,
    no_through: object = None,
    source_column: str | int | None = None,
    target_column: str | int | None = None,
    header: bool | None = None,
    input_format: str | None = None,
    encoding: str | None = None,
    delimiter: str | None = None,
    decimal: Literal[".", ","] | None = None,
    comment: str | None = None,
    profile: str | None = None,
    moves: Literal[4, 8] = 8,
    max_nodes: int | None = None,
) -> Network:
    """Read a file in any format that the command reads. The keywords are the command's options.

    Ids come back as ints where all of them are integers, and else as text. Either way, 7 and "7"
    name the same node.
    """
    options = _naming(
        weight=weight,
        source_column=source_column,
        target_column=target_column,
        direction=direction,
        speed=speed,
    ) | {
        "hops": hops,
        "unit": unit,
        "layer": layer,
        "sheet": sheet,
        "crs": describe_crs(crs),
        "join_within": join_within,
        "join_crossings": join_crossings,
        "directed": directed,
        "nodes": None if nodes is None else absolute(nodes),
        "turns": None if turns is None else absolute(turns),
        "no_turns": no_turns,
        "header": header,
        "input_format": input_format,
        "encoding": encoding,
        "delimiter": delimiter,
        "decimal": decimal,
        "comment": comment,
        "profile": profile,
        "moves": moves,
        "max_nodes": max_nodes,
    }
    network = _told(Network(_native.read(path if path == "-" else absolute(path), options)))
    return network if no_through is None else network.with_no_through(no_through)


def _told(network: Made) -> Made:
    """Passes on as warnings what the command would print as notes."""
    for note in network._native.notes():
        warnings.warn(note, stacklevel=3)
    return network


def _naming(**columns: object) -> dict[str, object]:
    return {option: str(name) for option, name in columns.items() if name is not None}
