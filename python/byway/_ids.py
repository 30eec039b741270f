"""Users' ids. The library holds only integers and text, so any others are kept here."""

from collections.abc import Hashable, Iterable, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from . import _native
from ._columns import Array, as_integers, as_list, as_objects, is_missing, spell
from ._errors import InputError, UnknownIdError


class Labels:
    """The user's own object for each node or link, by index."""

    def __init__(self, values: list[Any], *, reversible: bool = False) -> None:
        self.values = values
        self.reversible = reversible

    @cached_property
    def indices(self) -> dict[Hashable, int]:
        indices = dict(zip(self.values, range(len(self.values)), strict=True))
        if self.reversible:
            indices |= {(v, u, *key): index for (u, v, *key), index in indices.items()}
        return indices

    @cached_property
    def array(self) -> Array:
        """The values, and then `None`."""
        return as_objects([*self.values, None])

    def __getstate__(self) -> dict[str, object]:
        return {"values": self.values, "reversible": self.reversible}


class Ids:
    """The ids of a network's nodes, or of its links."""

    __slots__ = ("_kind", "labels", "native")

    def __init__(self, kind: str, native: _native.Ids, labels: Labels | None) -> None:
        self._kind = kind
        self.native = native
        self.labels = labels

    def index(self, key: Hashable) -> int:
        if self.labels is None:
            return self.native.find(key if type(key) in (int, str) else spell(key))
        index = self.labels.indices.get(key)
        if index is not None:
            return index
        closest = self.native.closest(spell(key)) if self._kind == "node" else None
        hint = "" if closest is None else f"; did you mean {self.labels.values[closest]!r}?"
        raise UnknownIdError(f"there is no {self._kind} {key!r} in the network{hint}")

    def indices(self, keys: object) -> list[int]:
        """The index of one id, or of each of many. A tuple is one id if there is such an id."""
        if isinstance(keys, (int, str, bytes)) or not isinstance(keys, Iterable) or keys in self:
            return [self.index(keys)]
        return [self.index(key) for key in as_list(keys)]

    def __contains__(self, key: object) -> bool:
        try:
            return isinstance(key, Hashable) and self.index(key) >= 0
        except (UnknownIdError, TypeError):
            return False

    def listed(self, indices: Sequence[int] | Array) -> list[Any]:
        ids: list[Any] = self.column(np.asarray(indices, np.uint32)).tolist()
        return ids

    def column(self, indices: Array) -> Array:
        """The ids as an array, with `None` where the index stands for no node."""
        if self.labels is None:
            return self.native.column(indices)
        column: Array = self.labels.array.take(indices, mode="clip")
        return column

    def spelled(self, key: Hashable) -> str | None:
        """What the library calls an id that is kept here."""
        index = self.labels.indices.get(key) if self.labels else None
        return None if index is None else str(self.native.column(np.array([index], np.uint32))[0])


def number_nodes(
    columns: Sequence[Iterable[Any]],
) -> tuple[list[Array], _native.NodeOrder | None, Labels | None]:
    """Columns of ids as integers. Unless the ids were integers, those are ranks in node order."""
    integers = [column for column in map(as_integers, columns) if column is not None]
    if len(integers) == len(columns):
        return integers, None, None
    codes: dict[Hashable, int] = {}
    coded = [[codes.setdefault(key, len(codes)) for key in as_list(ids)] for ids in columns]
    keys = list(codes)
    if any(map(is_missing, keys)):
        raise InputError("a node's id is missing: it is None or NaN")
    order = _order_of(keys)
    ranks = order.ranks()
    labels = Labels([keys[code] for code in ranks.argsort().tolist()])
    return [ranks[column] for column in coded], order, labels


def _order_of(keys: list[Hashable]) -> _native.NodeOrder:
    """Ids that would be one in a file, such as 1 and "1", are quoted or else numbered."""
    order = (
        _native.NodeOrder.of([spell(key) for key in keys])
        or _native.NodeOrder.of([ascii(key) if type(key) is str else spell(key) for key in keys])
        or _native.NodeOrder.of([f"{key!a} #{code}" for code, key in enumerate(keys)])
    )
    assert order is not None
    return order
