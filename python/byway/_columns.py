"""Lists, arrays and data frames' columns, in the few forms that the native module takes."""

import os
from collections.abc import Callable, Iterable, Mapping
from datetime import timedelta
from itertools import islice
from numbers import Number
from typing import Any, TypeAlias

import numpy as np
import numpy.typing as npt

from ._errors import InputError

Array: TypeAlias = npt.NDArray[Any]
Columns: TypeAlias = list[tuple[str, Any]]
Encoded: TypeAlias = Array | list[str] | dict[str, Any] | tuple[list[Any], str | None]


def absolute(path: str | os.PathLike[str]) -> str:
    """The path in a form that still guards the file once the working directory has changed."""
    return os.path.join(os.getcwd(), os.path.expanduser(path))


def as_list(values: Iterable[Any]) -> list[Any]:
    """The values as Python's own objects, or NumPy's where that would lose their meaning."""
    if isinstance(values, np.ndarray) and values.dtype.kind in "mM":
        return list(values)
    convert = getattr(values, "to_list", None) or getattr(values, "tolist", None)
    return convert() if convert else list(values)


def as_objects(values: list[Any]) -> Array:
    """An array with one item for each value, even if they are tuples or lists."""
    return np.fromiter(values, object, len(values))


def as_integers(values: Iterable[Any]) -> Array | None:
    """The values as 64-bit integers, if that is what they all are."""
    numbers = _as_numbers(values, {int})
    return numbers if numbers is not None and numbers.dtype == np.int64 else None


def as_numbers(values: Iterable[Any]) -> Array | None:
    """The values as 64-bit integers or floats, if that keeps their decimal forms."""
    return _as_numbers(values, {int, float, np.int64, np.float64})


def as_seconds(values: Iterable[Any]) -> Array | None:
    """The values in seconds, with NaN for a missing one, if they are durations."""
    first = next((value for value in islice(values, 1000) if not is_missing(value)), None)
    if not isinstance(first, timedelta | np.timedelta64):
        return None
    second = np.timedelta64(1, "s")
    seconds = [np.nan if is_missing(value) else value / second for value in as_list(values)]
    return np.array(seconds, np.float64)


def _as_numbers(values: Iterable[Any], types: set[type]) -> Array | None:
    # Importing np.ma takes as long as a search of a million nodes.
    if hasattr(values, "_mask") and np.ma.is_masked(values):
        return None
    array = np.asarray(values) if hasattr(values, "__array__") else None
    if array is None or array.dtype == object:
        values = as_list(values)
        if not set(map(type, values)) <= types:
            return None
        array = np.array(values) if values else np.empty(0, np.int64)
        if array.dtype == np.float64 and array.tolist() != values:
            return None
    if array.ndim != 1:
        raise InputError(f"a column has one dimension, and this has the shape {array.shape}")
    if array.dtype.kind == "i" or (array.dtype.kind == "u" and array.max(initial=0) < 2**63):
        return np.require(array, np.int64, ["C", "A"])
    if array.dtype.kind == "f" and array.itemsize <= 8:
        # The float32 that prints as 0.1 means 0.1, and not 0.10000000149.
        return np.require(
            array if array.itemsize == 8 else array.astype(str), np.float64, ["C", "A"]
        )
    return None


def is_missing(value: object) -> bool:
    if isinstance(value, float | np.floating | np.datetime64 | np.timedelta64):
        return bool(value != value)
    return value is None or type(value).__name__ in ("NAType", "NaTType")


def spell(value: object) -> str:
    """A value as a file would hold it."""
    if type(value) is str:
        return value if value.isascii() else value.encode(errors="backslashreplace").decode()
    if isinstance(value, tuple):
        return ",".join(map(spell, value))
    if isinstance(value, float | np.floating):
        return "" if value != value else str(value).removesuffix(".0")
    return "" if is_missing(value) else str(value)


def columns_of(frame: Any, *, with_index: bool = False) -> Columns:
    """The columns of a pandas or Polars frame or of a dictionary. A named index counts too, and
    so does that of a square matrix or, `with_index`, any that does more than count from 0."""
    if isinstance(frame, Mapping):
        return [(str(name), values) for name, values in frame.items()]
    if hasattr(frame, "get_columns"):
        return [(column.name, column) for column in frame.get_columns()]
    if not hasattr(frame, "iloc") or not hasattr(frame, "columns"):
        kind = type(frame).__name__
        raise TypeError(f"a pandas or Polars DataFrame or a dictionary is needed, not a {kind}")
    levels = [name for name in frame.index.names if name is not None and name not in frame.columns]
    columns = [(name, frame.index.get_level_values(name)) for name in levels]
    is_counted = getattr(frame.index, "start", None) == 0
    if not columns and ((with_index and not is_counted) or is_square(frame)):
        columns = [("", frame.index)]
    return [(str(name), values) for name, values in (*columns, *frame.items())]


def is_square(frame: Any) -> bool:
    """Whether a pandas frame has the same ids down its side as along its top."""
    if not hasattr(frame, "iloc") or frame.ndim != 2 or len(frame) != frame.shape[1]:
        return False
    return len(frame) > 0 and set(map(spell, frame.index)) == set(map(spell, frame.columns))


def dense(matrix: Any) -> tuple[list[Any] | None, Array, Array]:
    """The ids of a square matrix, if it has any, its entries, and which of those are there."""
    ids = None
    if hasattr(matrix, "iloc"):
        if not is_square(matrix):
            raise InputError("the matrix must have the same ids in its index and its columns")
        ids, places = as_list(matrix.index), {spell(id): i for i, id in enumerate(matrix.columns)}
        matrix = matrix.iloc[:, [places[spell(id)] for id in ids]].to_numpy(na_value=0)
    values = np.ma.getdata(matrix, subok=False)
    if values.ndim != 2 or values.shape[0] != values.shape[1]:
        raise InputError(f"the matrix must be square, and its shape is {values.shape}")
    values = values.astype(np.int64) if values.dtype == bool else values
    present = ~np.ma.getmaskarray(matrix) if np.ma.isMaskedArray(matrix) else values != 0
    return ids, values, present & (values == values)


def encode(columns: Columns, spelling: Callable[[Any], str] = spell) -> list[tuple[str, Encoded]]:
    """Each column as geometries, durations or numbers, or else as text."""
    return [(name, _encode(name, values, spelling)) for name, values in columns]


def _encode(name: str, values: Any, spelling: Callable[[Any], str]) -> Encoded:
    if hasattr(values, "to_wkb"):
        return as_list(values.to_wkb()), describe_crs(values.crs)
    if (seconds := as_seconds(values)) is not None:
        return {"seconds": seconds}
    if (numbers := as_numbers(values)) is not None:
        return numbers
    values = as_list(values)
    kinds = {type(value) for value in values if not is_missing(value)} or {str}
    if all(hasattr(kind, "wkb") for kind in kinds) or (kinds == {bytes} and name == "geometry"):
        return [None if is_missing(it) else getattr(it, "wkb", it) for it in values], None
    if bool not in kinds and all(issubclass(kind, Number) for kind in kinds) and spelling is spell:
        return {"numerals": [*map(spell, values)]}
    if kinds <= {bool, np.bool_} and spelling is spell:
        return [spell(value).lower() for value in values]
    return [*map(spelling, values)]


def describe_crs(crs: Any) -> str | None:
    """A pyproj system, an EPSG code or a text, as the library reads it."""
    return crs.to_json() if hasattr(crs, "to_json") else None if crs is None else str(crs)
