"""A sheet's equilibria, whichever kind it is."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from explorer.matrix_games.matrix import Array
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

    found = [
        Balance(row, column, float(row @ sheet.ours @ column), float(row @ sheet.theirs @ column))
        for row, column in equilibria(sheet.ours, sheet.theirs)
    ]
    return Balances(found, _ranges([b.row for b in found]), _ranges([b.column for b in found]))


def _ranges(mixes: list[Array]) -> Ranges:
    return tuple(zip(np.min(mixes, axis=0).tolist(), np.max(mixes, axis=0).tolist(), strict=True))
