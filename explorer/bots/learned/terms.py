"""Products that a network takes as numbers, such as the stake on a colour times its price."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from explorer.bots.learned.rows import Array

MOST_TERMS, DEGREE = 60, 3  # in a layer, and the most factors in one


class Factor(NamedTuple):
    """A number of the position, or else of a move or a thing. With `above`, whether it is more."""

    of_position: bool
    number: int
    above: float | None = None


Term = tuple[Factor, ...]
ONE = Factor(False, 0, -np.inf)


@dataclass(frozen=True, eq=False)
class Terms:
    terms: tuple[Term, ...] = ()

    def __len__(self) -> int:
        return len(self.terms)

    def adding(self, terms: Iterable[Term]) -> "Terms":
        return Terms(tuple(dict.fromkeys([*self.terms, *terms]))[:MOST_TERMS])

    @cached_property
    def factors(self) -> list[Factor]:
        """Each one once, with the tests last. The very last is always 1."""
        own = dict.fromkeys(factor for term in self.terms for factor in term)
        return [*sorted(own, key=lambda factor: factor.above is not None), ONE]

    @cached_property
    def _plan(self) -> tuple[Array, Array]:
        """What the tests compare with, and the places of each term's factors."""
        above = [factor.above for factor in self.factors if factor.above is not None]
        places = [[*map(self.factors.index, term), *[-1] * DEGREE][:DEGREE] for term in self.terms]
        return np.array(above, np.float32)[:, None], np.array(places).T

    def products(self, numbers: Array) -> Array:
        """A line for each term, from a line with each factor's number. Those are overwritten."""
        above, places = self._plan
        np.greater(tests := numbers[-len(above) :], above, out=tests)
        factors = numbers.take(places, 0)
        products: Array = factors[0] * factors[1] * factors[2]
        return products

    def of_many(self, positions: Any, rows: Any, owner: Array) -> Array:
        """A column for each term, from sparse matrices. `owner` has each row's position."""
        numbers = np.empty((len(self.factors), len(owner)), np.float32)
        for of_position, matrix in enumerate((rows, positions)):
            places = [n for n, each in enumerate(self.factors) if each.of_position == of_position]
            own = matrix[:, [self.factors[n].number for n in places]].toarray().T
            numbers[places] = own[:, owner] if of_position else own
        return self.products(numbers).T
