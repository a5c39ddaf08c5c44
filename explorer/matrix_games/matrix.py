"""A table of numbers, checked."""

import math
from collections.abc import Iterable, Mapping
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
MOST_OPTIONS = 200
# A float's own error, with room for a few sums.
ROUNDING = 1e-14
SHAPE = "A table is a list of rows of numbers, such as [[0, -1], [1, 0]]."


def matrix(table: Any) -> Array:
    """Rows of finite numbers, from lists, an array or a DataFrame. Names any bad cell."""
    if hasattr(table, "to_numpy"):
        table = table.to_numpy()
    rows = [_items(row) for row in _items(table)]
    if not any(rows):
        raise ValueError(f"The table is empty. {SHAPE}")
    for i, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            raise ValueError(f"Row {i} has {len(row)} cell(s), but row 1 has {len(rows[0])}.")
    return np.array(
        [[_number(cell, i, j) for j, cell in enumerate(row, 1)] for i, row in enumerate(rows, 1)]
    )


def difference(a: Array | float, b: Array | float) -> Array:
    """`a - b`, and exactly 0 where only rounding tells them apart."""
    gap = np.subtract(a, b)
    return np.where(np.abs(gap) <= ROUNDING * np.maximum(np.abs(a), np.abs(b)), 0.0, gap)


def levelled(rows: Array) -> Array:
    """The rows that are not all 0, each scaled to a greatest size of 1."""
    sizes = np.abs(rows).max(axis=1)
    return np.asarray(rows[sizes > 0] / sizes[sizes > 0, None])


def first_twins(rows: Array) -> NDArray[np.intp]:
    """For each row, the place of the first row that equals it."""
    return np.array([difference(row, rows).any(axis=1).argmin() for row in rows])


def shared_equally(mix: Array, twins: NDArray[np.intp]) -> Array:
    """The same mix, with each group of twins' weight spread evenly over them."""
    return np.asarray(np.bincount(twins, mix)[twins] / np.bincount(twins)[twins])


def _items(items: Any) -> list[Any]:
    if isinstance(items, str | bytes | Mapping | set) or not isinstance(items, Iterable):
        raise ValueError(SHAPE)
    found = list(islice(items, MOST_OPTIONS + 1))
    if len(found) > MOST_OPTIONS:
        raise ValueError(f"The table is too large: the limit is {MOST_OPTIONS} options a side.")
    return found


def _number(cell: Any, row: int, column: int) -> float:
    try:
        number = math.nan if isinstance(cell, str | bytes) else float(cell)
    except (TypeError, ValueError, OverflowError):
        number = math.nan
    if not math.isfinite(number):
        raise ValueError(f"Row {row}, column {column}: {cell!r:.40} is not a finite number.")
    return number
