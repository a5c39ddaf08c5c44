"""A short sum of products, such as the stake on each colour times that colour's price."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from explorer.bots.learned.rows import Array, Row, Rows, arrays

MOST_TERMS, DEGREE = 120, 3  # and the most factors in one


class Factor(NamedTuple):
    """A number of the position, or else of a move or a thing. With `above`, whether it is more."""

    of_position: bool
    number: int
    above: float | None = None


Term = tuple[Factor, ...]


class _Plan(NamedTuple):
    columns: tuple[Array, Array]  # of a row's numbers and of the position's, in a dense table
    width: int
    sources: Array  # each factor's column
    above: Array
    is_test: Array
    factors: Array  # of each term


@dataclass(frozen=True, eq=False)
class Terms:
    terms: tuple[Term, ...] = ()
    weights: tuple[float, ...] = ()

    def scaled(self, by: float) -> "Terms":
        return Terms(self.terms, tuple(by * weight for weight in self.weights))

    @cached_property
    def _plan(self) -> _Plan:
        factors = list(dict.fromkeys(factor for term in self.terms for factor in term))
        used = list(dict.fromkeys(factor[:2] for factor in factors))
        last = max(number for _, number in used) + 1
        columns = np.full(last + 1, len(used)), np.full(last + 1, len(used))
        for column, (of_position, number) in enumerate(used):
            columns[of_position][number] = column
        tests = [factor.above for factor in factors] + [-np.inf]  # the last is always 1
        places = [[*map(factors.index, term), *[-1] * DEGREE][:DEGREE] for term in self.terms]
        return _Plan(
            columns,
            len(used) + 1,
            np.array([used.index(factor[:2]) for factor in factors] + [0]),
            np.array([above or 0 for above in tests], np.float32),
            np.array([above is not None for above in tests]),
            np.array(places).T,
        )

    def of(self, position: Row, rows: Rows) -> Array:
        """The sum for each row."""
        count = len(rows.starts)
        if not self.terms:
            return np.zeros(count)
        plan, (ids, values) = self._plan, arrays(rows.row)
        places = plan.columns[False].take(ids, mode="clip")
        ends = [*rows.starts[1:], len(ids)]
        lengths = [end - start for start, end in zip(rows.starts, ends, strict=True)]
        places += np.arange(0, count * plan.width, plan.width).repeat(lengths)
        table = np.bincount(places, values, count * plan.width).reshape(count, -1)
        ids, values = arrays(position)
        table += np.bincount(plan.columns[True].take(ids, mode="clip"), values, plan.width)
        numbers = table.astype(np.float32).take(plan.sources, 1)
        factors = np.where(plan.is_test, numbers > plan.above, numbers)
        sums: Array = factors.take(plan.factors, 1).prod(1) @ self.weights
        return sums
