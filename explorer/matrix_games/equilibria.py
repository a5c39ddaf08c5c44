"""A sheet's equilibria, whichever kind it is."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from explorer.matrix_games.matrix import Array, first_twins, shared_equally
from explorer.matrix_games.sheet import Sheet
from explorer.matrix_games.zero_sum import Ranges, solve


class Balance(NamedTuple):
    """Two mixes that neither side wants to leave, and what each side then gets."""

    row: Array
    column: Array
    value: float
    their_value: float


class Balances(NamedTuple):
    """A zero-sum sheet has one entry, in the middle of its ranges."""

    found: list[Balance]
    row_range: Ranges
    column_range: Ranges

    @property
    def unique(self) -> bool:
        return len(self.found) == 1 and all(a == b for a, b in self.row_range + self.column_range)


@lru_cache(maxsize=8)
def balances(sheet: Sheet) -> Balances:
    if sheet.zero_sum:
        best = solve(sheet.ours)
        total = float(sheet.ours[0, 0] + sheet.theirs[0, 0])
        only = Balance(np.array(best.row), np.array(best.column), best.value, total - best.value)
        return Balances([only], best.row_range, best.column_range)
    from explorer.matrix_games.general_sum import equilibria

    # One of each group of duplicates stands for it.
    ours, theirs = sheet.ours, sheet.theirs
    twins = first_twins(np.hstack([ours, theirs])), first_twins(np.vstack([ours, theirs]).T)
    kept = np.ix_(*map(np.unique, twins))
    found = []
    for mixes in equilibria(ours[kept], theirs[kept]):
        row, column = map(_with_twins, mixes, twins)
        found.append(Balance(row, column, float(row @ ours @ column), float(row @ theirs @ column)))
    rows, columns = [b.row for b in found], [b.column for b in found]
    return Balances(found, _ranges(rows, twins[0]), _ranges(columns, twins[1]))


def _with_twins(mix: Array, twins: NDArray[np.intp]) -> Array:
    return shared_equally(np.bincount(np.unique(twins), mix, len(twins)).astype(float), twins)


def _ranges(mixes: list[Array], twins: NDArray[np.intp]) -> Ranges:
    """A duplicate may have anything from none of its group's weight to all of it."""
    sizes = np.bincount(twins)[twins]
    lows, highs = np.min(mixes, axis=0) * (sizes == 1), np.max(mixes, axis=0) * sizes
    return tuple(zip(lows.tolist(), highs.tolist(), strict=True))
