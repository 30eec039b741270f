"""Questions about all trips: what closures cost them, and where they go."""

import os
import warnings
from collections.abc import Hashable, Mapping
from typing import Any, Literal, Self, Unpack

import numpy as np

from . import _cluster, _native
from ._base import Base, Progress
from ._columns import (
    Columns,
    absolute,
    as_integers,
    as_list,
    as_objects,
    columns_of,
    dense,
    encode,
    spell,
)
from ._errors import InputError
from ._places import Snapping, source
from ._route import Cost
from ._routing import checked_count
from ._table import Table


class Trips(Snapping, total=False):
    """The keywords that say who travels and how traffic slows. Each is the command's option."""

    zones: Any
    size: str
    decay: Cost
    nearest: Any
    scenario_column: str
    congestion: bool
    capacity: str
    gap: float
    encoding: str | None


class Planning(Base):
    def scan(
        self,
        demand: Any = None,
        *,
        close: Literal["links", "roads", "nodes"] | None = None,
        scenarios: Any = None,
        together: Literal[1, 2] | None = None,
        rank: Literal["stranded", "delay"] | None = None,
        stranded_cost: Cost | None = None,
        group_by: str | None = None,
        top: int | None = None,
        skip_connectors: bool = False,
        sample: int | None = None,
        executor: _cluster.Executor | None = None,
        progress: Progress | None = None,
        **trips: Unpack[Trips],
    ) -> Table:
        """What closing each link (the default), road, node or scenario costs all trips.

        `demand` is a path, a data frame, a square array in the order of the zones, or rows of
        origin, destination and amount. Without it, trips run between `zones=`, or to the `nearest=`
        of some places, or else between each ordered pair of `zones()`. `scenarios` is a path or a
        data frame: of polygons, or with the columns `scenario`, `link` or `node`, and perhaps
        `factor`. Rows are worst first.

        >>> import byway
        >>> town = byway.Network.from_edges(["a", "a", "b"], ["b", "b", "c"], [1, 4, 1])
        >>> town.scan([("a", "c", 10)], top=2)
        pairs: 1, demand: 10, base_cost: 20, unreachable_demand: 0
        link  from  to  flow  extra_cost  delayed_demand  stranded_demand
           3     b   c    10           0               0               10
           1     a   b    10          30              10                0
        """
        options = {
            "close": close,
            "scenarios": self._scenarios(scenarios, trips),
            "together": together,
            "rank": rank,
            "stranded_cost": stranded_cost,
            "group_by": group_by,
            "top": None if top is None else checked_count("top", top),
            "skip_connectors": skip_connectors,
            "sample": sample,
            **trips,
        }
        net, travel = self._demand(demand, trips)
        effort = _cluster.effort(executor, progress)
        return net._table(net._ask(net._native.scan, travel, options, effort))

    def impact(
        self,
        demand: Any = None,
        *,
        links: object = (),
        nodes: object = (),
        area: object = None,
        scenarios: Any = None,
        scenario: Hashable = None,
        progress: Progress | None = None,
        **trips: Unpack[Trips],
    ) -> Table:
        """The trips whose cost changes when `links`, `nodes`, an `area` or a scenario closes.

        >>> import byway
        >>> town = byway.Network.from_edges(["a", "b", "a"], ["b", "c", "c"], [1, 1, 5])
        >>> town.impact([("a", "c", 10), ("a", "b", 2)], links=[2])
        extra_cost: 30, delayed_demand: 10, stranded_demand: 0
        origin  destination  demand  before  after
             a            c      10       2      5
        """
        options = self._change((links, nodes, area), scenarios, scenario, trips)
        net, travel = self._demand(demand, trips)
        return net._table(net._ask(net._native.impact, travel, options, progress))

    def flows(
        self,
        demand: Any = None,
        *,
        split: Literal["routes", "nodes"] | None = None,
        links: object = (),
        nodes: object = (),
        area: object = None,
        scenarios: Any = None,
        scenario: Hashable = None,
        executor: _cluster.Executor | None = None,
        progress: Progress | None = None,
        **trips: Unpack[Trips],
    ) -> Table:
        """The traffic on each link. With anything to close, as for `impact`, also that before.

        Tied routes share their trips evenly, or with `split="nodes"` at each node as routers do.

        >>> import byway
        >>> fibres = byway.Network.from_edges(["a", "a", "b"], ["b", "b", "c"])
        >>> fibres.flows([("a", "c", 60)])["flow"]
        array([30., 30., 60.])
        """
        options = self._change((links, nodes, area), scenarios, scenario, trips) | {"split": split}
        net, travel = self._demand(demand, trips)
        effort = _cluster.effort(executor, progress)
        return net._table(net._ask(net._native.flows, travel, options, effort))

    def demand(
        self,
        zones: Any,
        size: str | None = None,
        decay: Cost | None = None,
        **snapping: Unpack[Snapping],
    ) -> Table:
        """Trips between `zones`: each sends its `size`, shared by size * exp(-cost / `decay`)."""
        net, travel = self._demand(None, {"zones": zones, "size": size, "decay": decay, **snapping})
        return net._table(net._ask(net._native.demand_table, travel))

    def _demand(self, demand: Any, trips: Mapping[str, Any]) -> tuple[Self, _native.Demand]:
        if unknown := trips.keys() - Trips.__optional_keys__:
            raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
        places, options = self._places(_joining(trips)), dict(trips)
        if trips.get("zones") is not None:
            options["zones"] = places.native.zones(source(trips["zones"]), trips.get("size"))
        elif trips.get("size") is not None:
            raise InputError("size= names a column of zones=")
        if trips.get("nearest") is not None:
            options["nearest"] = places.indices(trips["nearest"], "facilities")
        spelling = self._spell if trips.get("zones") is None else spell
        if _is_square(demand):
            demand = _listed(demand, options["zones"].ids() if spelling is spell else self.zones())
        table = None if demand is None else _path_of(demand) or encode(_trips(demand), spelling)
        net = self._joined(places)
        travel = net._ask(net._native.demand, table, options)
        if note := travel.inference():
            warnings.warn(note, stacklevel=3)
        return net, travel

    def _scenarios(self, scenarios: Any, trips: Mapping[str, Any]) -> _native.Scenarios | None:
        if scenarios is None:
            return None
        table = _path_of(scenarios) or encode(columns_of(scenarios), self._spell)
        return self._native.scenarios(table, dict(trips))

    def _change(
        self, closed: tuple[Any, Any, Any], scenarios: Any, name: Hashable, trips: Mapping[str, Any]
    ) -> dict[str, object]:
        shut = self._closed(self._places(_joining(trips)), *closed)
        return {
            "closed": shut if any(shut) or closed[2] is not None else None,
            "scenarios": self._scenarios(scenarios, trips),
            "scenario": None if name is None else self._spell(name),
            **trips,
        }

    def _spell(self, value: object) -> str:
        """A cell of a data frame, which may hold an id that the library knows by another name."""
        if not isinstance(value, Hashable):
            return spell(value)
        return self._nodes.spelled(value) or self._links.spelled(value) or spell(value)


def _joining(trips: Mapping[str, Any]) -> dict[str, Any]:
    return {name: trips[name] for name in ("snap", "max_snap", "encoding") if name in trips}


def _path_of(table: object) -> str | None:
    return absolute(table) if isinstance(table, str | os.PathLike) else None


def _is_square(demand: Any) -> bool:
    """Whether it is an array with a row and a column for each zone, and not three rows of trips."""
    if not isinstance(demand, np.ndarray) or demand.ndim != 2 or len(demand) != demand.shape[1]:
        return False
    return len(demand) != 3 or np.ma.isMaskedArray(demand) or not demand.diagonal().any()


def _listed(square: Any, zones: list[Any]) -> dict[str, Any]:
    if len(square) != len(zones):
        raise InputError(f"the matrix has {len(square)} rows, and there are {len(zones)} zones")
    _, values, present = dense(square)
    ids = as_integers(zones)
    origins, destinations = (as_objects(zones) if ids is None else ids)[np.array(present.nonzero())]
    return {"origin": origins, "destination": destinations, "trips": values[present]}


def _trips(demand: Any) -> Columns:
    if isinstance(demand, Table):
        return [(name, demand[name]) for name in ("origin", "destination", "trips")]
    if isinstance(demand, Mapping) and all(isinstance(pair, tuple) for pair in demand):
        demand = [(*pair, amount) for pair, amount in demand.items()]
    if isinstance(demand, Mapping) or hasattr(demand, "columns"):
        return columns_of(demand, with_index=True)
    rows = as_list(demand)
    if not all(hasattr(row, "__len__") and len(row) == 3 for row in rows):
        raise InputError("each row of demand needs an origin, a destination and an amount")
    names = ["origin", "destination", "demand"]
    return [(name, [row[place] for row in rows]) for place, name in enumerate(names)]
