"""Points, files and data frames, wherever a node is taken."""

import os
from collections.abc import Hashable, Iterable, Mapping
from typing import Any, Literal, TypedDict

from . import _native
from ._columns import absolute, as_integers, as_list, columns_of, encode, spell
from ._errors import InputError
from ._ids import Ids

_POINTS = ("geo:", "xy:")
_SOURCES = ("@", "osm:")


class Snapping(TypedDict, total=False):
    """How points join the network: `snap` to links or nodes, within `max_snap` metres."""

    snap: Literal["links", "nodes"]
    max_snap: float


class Places:
    """Gathers the places of one question. Plain ids need no native help, and so are quick."""

    def __init__(self, network: _native.Network, nodes: Ids, options: Mapping[str, object]) -> None:
        if unknown := options.keys() - {"snap", "max_snap", "encoding"}:
            raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
        self._network, self._nodes, self._options = network, nodes, options
        self.used: _native.Places | None = None

    @property
    def native(self) -> _native.Places:
        self.used = self.used or _native.Places(self._network, dict(self._options))
        return self.used

    def index(self, key: Hashable) -> int:
        if not self._is_place(key):
            return self._nodes.index(key)
        found = self.indices(key)
        if len(found) != 1:
            raise InputError(f"{key} is {len(found)} places, and one is needed")
        return found[0]

    def indices(self, keys: object, kind: str = "places") -> list[int]:
        """The index of one place, or of each of many."""
        if _is_table(keys) or (self._is_place(keys) and _point(keys) is None):
            return self.native.add(source(keys), kind)
        if isinstance(keys, (int, str, bytes)) or not isinstance(keys, Iterable) or self._has(keys):
            keys = [keys]
        listed = keys if hasattr(keys, "__array__") else as_list(keys)
        if self._nodes.labels is None and (integers := as_integers(listed)) is not None:
            return self._nodes.native.find_integers(integers)
        listed = as_list(listed)
        points = [_point(key) if self._is_place(key) else None for key in listed]
        texts = [point for point in points if point is not None]
        placed = iter(self.native.add(texts, kind) if texts else ())
        found: list[int] = []
        for key, point in zip(listed, points, strict=True):
            if point is not None:
                found.append(next(placed))
            elif self._is_place(key):
                found += self.native.add(source(key), kind)
            else:
                found.append(self._nodes.index(key))
        return found

    def _has(self, key: object) -> bool:
        return isinstance(key, tuple | frozenset) and key in self._nodes

    def _is_place(self, key: object) -> bool:
        if isinstance(key, str):
            return key.startswith(_POINTS + _SOURCES) and key not in self._nodes
        is_like = isinstance(key, os.PathLike) or hasattr(key, "wkb")
        return is_like and not (self._nodes.labels and key in self._nodes)


def source(sites: Any) -> Any:
    """A file, a tag, a data frame or some shapely geometries, as the native module takes them."""
    if isinstance(sites, str) and sites.startswith("osm:"):
        return sites
    if isinstance(sites, str | os.PathLike):
        return absolute(sites.removeprefix("@") if isinstance(sites, str) else sites)
    index = [*map(spell, as_list(sites.index))] if hasattr(sites, "iloc") else None
    if _is_table(sites) or isinstance(sites, Mapping):
        is_frame = isinstance(sites, Mapping) or hasattr(sites, "columns")
        return encode(columns_of(sites) if is_frame else [("geometry", sites)]), index
    shapes = [sites] if hasattr(sites, "wkb") else as_list(sites)
    if all(hasattr(shape, "wkb") for shape in shapes):
        return [("geometry", ([shape.wkb for shape in shapes], None))], index
    return [_point(key) or spell(key) for key in shapes]


def _is_table(keys: object) -> bool:
    return hasattr(keys, "columns") or hasattr(keys, "to_wkb")


def _point(key: Any) -> str | None:
    if isinstance(key, str):
        return key if key.startswith(_POINTS) else None
    return f"xy:{key.x!r},{key.y!r}" if getattr(key, "geom_type", None) == "Point" else None
