"""A layer's weights, laid out to score one position's rows in few calls of NumPy."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate
from typing import TYPE_CHECKING

import numpy as np

from explorer.bots.learned.rows import PAIR, Array, Row, arrays, joined

if TYPE_CHECKING:
    from explorer.bots.learned.network import Layer

UNITS = 32
FLOORS = np.array([0] * UNITS + [-np.inf], np.float32)  # the last unit goes straight to the score
DENSE = 7_000  # cells of a table of rows. A product with a larger one would start threads.


class Scorer:
    """For rows whose ids are not the layer's, `lines` has the layer's line for each id: first for
    the position, and then for the rows. An id past the end counts as the last one."""

    def __init__(self, layer: "Layer", lines: Sequence[Array] = ()) -> None:
        self._terms, self._term, self._out = layer.terms, layer.term[:-1], layer.out
        factors = layer.terms.factors if layer.terms else []
        # A position's lines sum to its part in the units, and then to its factors.
        self._position = np.pad(layer.position, ((0, 0), (0, len(factors))))
        for place, factor in enumerate(factors, UNITS + 1):
            if factor.of_position:
                self._position[factor.number, place] = 1
        # A row's columns: one that stays 0, the factors', one for idle names, and the others.
        named = list(dict.fromkeys(each.number for each in factors if not each.of_position))
        others = np.setdiff1d(np.flatnonzero(layer.row.any(1)), named).tolist()
        kept, self._idle = [-1, *named, -1, *others], len(named) + 1
        self._row, self._columns = layer.row[kept], np.full(len(layer.row), self._idle)
        self._columns[named + others] = np.delete(range(len(kept)), [0, self._idle])
        self._factors = np.array([0 if f.of_position else self._columns[f.number] for f in factors])
        if lines:
            self._position, self._columns = self._position[lines[0]], self._columns[lines[1]]

    def __call__(self, position: Row, rows: Sequence[Row]) -> Array:
        """None of the rows may be empty."""
        ids, values = arrays(position)
        shared = values.dot(self._position.take(ids, 0, mode="clip"))
        ids, values = arrays(joined(rows))
        ids, lengths = self._columns.take(ids, mode="clip"), [len(r) // PAIR.size for r in rows]
        if len(rows) * len(self._row) <= DENSE:
            table = _table(ids, values, lengths, len(self._row))
            units = table.dot(self._row)
        else:
            lines = self._row.take(ids, 0)
            lines *= values[:, None]
            units = np.add.reduceat(lines, [0, *accumulate(lengths[:-1])])
            if self._terms.terms:
                table = _table(np.minimum(ids, self._idle), values, lengths, self._idle + 1)
        units += shared[: UNITS + 1]
        if self._terms.terms:
            numbers = table.take(self._factors, 1)
            numbers += shared[UNITS + 1 :]
            units += self._terms.products(numbers.T.copy()).T.dot(self._term)
        scores: Array = np.maximum(units, FLOORS, out=units).dot(self._out)
        return scores


def _table(columns: Array, values: Array, lengths: Sequence[int], width: int) -> Array:
    """A line for each of some rows, which lie end to end."""
    columns += _starts(len(lengths), width).repeat(lengths)
    return np.bincount(columns, values, len(lengths) * width).astype(np.float32).reshape(-1, width)


@lru_cache(maxsize=1024)
def _starts(count: int, width: int) -> Array:
    return np.arange(0, count * width, width)
