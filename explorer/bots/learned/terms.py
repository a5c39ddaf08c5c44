"""Products that a network takes as numbers, such as the stake on a colour times its price."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from explorer.bots.learned.rows import Array, Pairs

MOST_TERMS, DEGREE = 60, 3  # in a layer, and the most factors in one


class Factor(NamedTuple):
    """A number of the position, or else of a move or a thing. With `above`, whether it is more."""

    of_position: bool
    number: int
    above: float | None = None


Term = tuple[Factor, ...]


class _Plan(NamedTuple):
    columns: tuple[Array, Array]  # of a row's numbers and of the position's, in a dense table
    width: int
    of_position: bool  # whether any factor is
    sources: Array  # each factor's column
    above: Array
    is_test: Array
    factors: Array  # of each term


@dataclass(frozen=True, eq=False)
class Terms:
    terms: tuple[Term, ...] = ()

    def __len__(self) -> int:
        return len(self.terms)

    def adding(self, terms: Iterable[Term]) -> "Terms":
        return Terms(tuple(dict.fromkeys([*self.terms, *terms]))[:MOST_TERMS])

    def renumbered(self, *numbers: Array) -> "Terms":
        """Given the new number of each name of the rows, and of the position."""

        def moved(factor: Factor) -> Factor:
            return factor._replace(number=int(numbers[factor.of_position][factor.number]))

        return Terms(tuple(tuple(map(moved, term)) for term in self.terms))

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
            any(factor.of_position for factor in factors),
            np.array([used.index(factor[:2]) for factor in factors] + [0]),
            np.array([above or 0 for above in tests], np.float32),
            np.array([above is not None for above in tests]),
            np.array(places).T,
        )

    def of(self, position: Pairs, rows: Pairs, lengths: Sequence[int]) -> Array:
        """A line for each of the rows, which lie end to end, and a column for each term."""
        plan, size = self._plan, len(lengths) * self._plan.width
        places = plan.columns[False].take(rows[0], mode="clip")
        places += np.arange(0, size, plan.width).repeat(lengths)
        table = np.bincount(places, rows[1], size).reshape(-1, plan.width)
        if plan.of_position:
            places = plan.columns[True].take(position[0], mode="clip")
            table += np.bincount(places, position[1], plan.width)
        return self._products(table)

    def of_many(self, positions: Any, rows: Any, owner: Array) -> Array:
        """The same from sparse matrices. `owner` has each row's position."""
        plan = self._plan
        tables = []
        for matrix, columns in zip((rows, positions), plan.columns, strict=True):
            count, lengths = matrix.shape[0], np.diff(matrix.indptr)
            places = columns.take(matrix.indices, mode="clip")
            places += np.arange(0, count * plan.width, plan.width).repeat(lengths)
            tables.append(np.bincount(places, matrix.data, count * plan.width).reshape(count, -1))
        return self._products(tables[0] + tables[1][owner])

    def _products(self, table: Array) -> Array:
        plan = self._plan
        factors = table.astype(np.float32).take(plan.sources, 1)
        np.greater(factors, plan.above, out=factors, where=plan.is_test)
        products: Array = factors.take(plan.factors, 1).prod(1)
        return products
