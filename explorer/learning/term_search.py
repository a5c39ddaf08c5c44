"""Finding the few terms that explain something, by stepwise regression.

A network is slow to find a product whose factors tell nothing alone, and it gathers noise from
every number that does not matter. A test of each product needs far fewer games.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import ceil, prod
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_array

from explorer.bots.learned.rows import Array
from explorer.bots.learned.terms import DEGREE, MOST_TERMS, Factor, Term

F = np.float32
ROW_NAMES, POSITION_NAMES, PARENTS = 60, 160, 90  # the most used, whose products are tested
MOST_FACTORS, FEWEST_USES = 300, 20
OFFERS, EACH_PARENT, EACH_NAME = 50, 6, 5  # products that go on to the exact test
PROMISING = 8  # this and the next are squares of a z
SURE = 4.0  # for any term. Each factor adds to it, by how many there were to choose from.
A_ROWS, A_POSITIONS, A_TEST = 3.0, 9.0, 1.5
STAYING = 0.5  # the share of that below which a term is dropped
AT_ONCE = 16  # factors that are written out in full, which takes memory
FAINT = 0.03  # a row with less weight than this is left out of the first, rough test


class Sample:
    """Choices, each with a position and some rows. A term counts as its weighted sum over those.

    `base` is one more number for each choice, which is in every fit.
    """

    def __init__(
        self, positions: Any, rows: Any, counts: Array, weights: Array, base: Array
    ) -> None:
        self.tables, self.base = (rows.tocsc(), positions.tocsc()), base.astype(F)
        self.owner, self.weights = np.repeat(np.arange(len(counts)), counts), weights.astype(F)
        edges = np.cumsum([0, *counts])
        self.sums = csr_array((self.weights, np.arange(len(weights)), edges))
        self.columns: dict[Term, Array] = {}

    def uses(self, factor: Factor) -> tuple[Array, Array]:
        """The places at which its number is not 0, and the numbers there."""
        table = self.tables[factor.of_position]
        span = slice(*table.indptr[factor.number : factor.number + 2])
        return table.indices[span], table.data[span]

    def factor(self, factor: Factor) -> Array:
        found = np.zeros(self.tables[factor.of_position].shape[0], F)
        places, numbers = self.uses(factor)
        found[places] = numbers
        return found if factor.above is None else (found > factor.above).astype(F)

    def column(self, term: Term) -> Array:
        if term not in self.columns:
            if term[-1].of_position:
                self.columns[term] = self.column(term[:-1]) * self.factor(term[-1])
            else:
                self.columns[term] = self.sums @ prod(map(self.factor, term))
        return self.columns[term]

    def table(self, terms: Sequence[Term]) -> Array:
        """A line for the base, and one for each term."""
        return np.array([self.base, *map(self.column, terms)])

    def factors(self, of_position: bool, names: int) -> list[Factor]:
        """The most used numbers, each with tests at 0 and at its quartiles."""
        table, found = self.tables[of_position], []
        uses = np.diff(table.indptr)
        for number in np.argsort(-uses, kind="stable")[:names].tolist():
            if uses[number] >= FEWEST_USES:
                found.append(Factor(of_position, number))
                numbers = self.uses(found[-1])[1]
                cuts = {*np.quantile(numbers, [0.25, 0.5, 0.75], method="lower").tolist()}
                cuts |= {0.0} if uses[number] < table.shape[0] or numbers.min() < 0 else set()
                if numbers.min() < numbers.max():
                    found += [
                        Factor(of_position, number, c) for c in sorted(cuts - {numbers.max()})
                    ]
        return sorted(found, key=lambda factor: factor.above is not None)[:MOST_FACTORS]

    def square(self, factor: Factor) -> float:
        """Its usual square, where it is not 0."""
        numbers = self.uses(factor)[1]
        return float(np.mean(numbers**2)) if factor.above is None and len(numbers) else 1.0


class Equations(NamedTuple):
    """The weights solve `left @ weights = right`. `noise` scales each one's variance."""

    left: Array
    right: Array
    noise: Array


class TermSearch:
    """A subclass says what the terms are to explain."""

    prior: float  # how hard a term of the usual size is pulled toward 0

    def __init__(self, samples: Sequence[Sample], known: Sequence[Term]) -> None:
        """`known` terms are tried as parts of new ones."""
        self._known = known
        self.samples, self.terms, self.weights = samples, list[Term](), np.zeros(1, F)
        self._factors = (
            samples[-1].factors(False, ROW_NAMES),
            samples[-1].factors(True, POSITION_NAMES),
        )

    def misses(self) -> list[Array]:
        """For each sample, what is still unexplained at each choice."""
        raise NotImplementedError

    def equations(self, terms: Sequence[Term]) -> Equations:
        """For the base and these terms, which begin with those in use."""
        raise NotImplementedError

    def fitted(self, sample: Sample) -> Array:
        found: Array = self.weights @ sample.table(self.terms)
        return found

    @property
    def found(self) -> dict[Term, float]:
        """Rounded, so that the last bits of the arithmetic make no difference."""
        return {t: float(f"{w:.3g}") for t, w in zip(self.terms, self.weights[1:], strict=True)}

    def grow(self) -> bool:
        """Add terms that are surely of use, and drop those that no longer are. True if any came."""
        misses = self.misses()
        offers = dict.fromkeys([*self.terms, *self._singles(misses), *self._products(misses)])
        terms, old = list(offers), set(self.terms)
        left, right, noise = self.equations(terms)
        squares = {f: self.samples[-1].square(f) for f in {f for term in terms for f in term}}
        sizes = np.array([0, *(prod(map(squares.__getitem__, term)) for term in terms)])
        left = left + np.diag(self.prior * sizes * noise + 1e-5 * np.diag(left) + 1e-9)
        needed = np.array([0, *map(_needed, terms)]) * noise
        used, weights = _stepwise(left, right, needed, 1 + len(self.terms))
        self.terms = [term for term, kept in zip(terms, used[1:], strict=True) if kept]
        self.weights = weights[used].astype(F)
        for sample in self.samples:
            sample.columns = {term: sample.columns[term] for term in self.terms}
        return not old.issuperset(self.terms)

    def _singles(self, misses: Sequence[Array]) -> list[Term]:
        pull = spread = np.zeros(1)
        for sample, miss in zip(self.samples, misses, strict=True):
            sums, miss = sample.sums @ sample.tables[False], miss / _square(miss)
            pull, spread = pull + sums.T @ miss, spread + (sums * sums).T @ (miss * miss)
        sureness = pull**2 / (spread + 1e-9)
        best = np.argsort(-sureness, kind="stable")[:OFFERS].tolist()
        return [(Factor(False, number),) for number in best if sureness[number] > PROMISING / 2]

    def _products(self, misses: Sequence[Array]) -> Iterator[Term]:
        """A term in use or a common number, times one more factor, by a score test."""
        common = [(factor,) for factor in self._factors[False] if factor.above is None]
        short = [term for term in [*self._known, *self.terms] if len(term) < DEGREE]
        parents = list(dict.fromkeys([*common[: PARENTS // 2], *short[::-1], *common]))[:PARENTS]
        for factors in self._factors if parents else ():
            if not factors:
                continue
            pairs = zip(self.samples, misses, strict=True)
            pull, first, second = np.sum([_moments(*pair, parents, factors) for pair in pairs], 0)
            middle = first[:, 1:] / (first[:, :1] + 1e-12)
            spread = np.maximum(second[:, 1:] - middle * first[:, 1:], 0) + 1e-3 * second[:, 1:]
            sureness = (pull[:, 1:] - middle * pull[:, :1]) ** 2 / (spread + 1e-9)
            taken, count = Counter[object](), 0
            for place in np.argsort(-sureness, axis=None, kind="stable")[: 20 * OFFERS].tolist():
                if sureness.flat[place] < PROMISING or count >= OFFERS:
                    break
                parent, factor = parents[place // len(factors)], factors[place % len(factors)]
                if taken[parent] < EACH_PARENT and taken[factor.number] < EACH_NAME:
                    taken.update([parent, factor.number])
                    count += 1
                    yield parent
                    yield tuple(sorted([*parent, factor], key=lambda f: (*f[:2], str(f.above))))
                    yield parent if factor.of_position else (factor,)


def _needed(term: Term) -> float:
    sources = (A_POSITIONS if factor.of_position else A_ROWS for factor in term)
    return SURE + sum(sources) + A_TEST * sum(factor.above is not None for factor in term)


def _square(numbers: Array) -> float:
    return float(np.mean(numbers**2)) + 1e-9


def _moments(
    sample: Sample, miss: Array, parents: Sequence[Term], factors: Sequence[Factor]
) -> Array:
    """For each parent, with 1 and then each factor: a pull, and two sums that give its noise."""
    miss = (miss / _square(miss)).astype(F)
    if factors[0].of_position:
        pulls, rows = sample.table(parents)[1:] * miss, np.arange(len(miss))
    else:
        rows = np.flatnonzero(np.abs(sample.weights) > FAINT)
        pulls = _products_at(sample, rows, parents)
        pulls *= sample.weights[rows] * miss[sample.owner[rows]]
    squares, found = pulls * pulls, []
    for some in np.array_split(np.arange(len(factors)), ceil(len(factors) / AT_ONCE)):
        table = np.array([sample.factor(factors[n])[rows] for n in some]).T
        found.append([pulls @ table, squares @ table, squares @ (table * table)])
    alone = np.array([pulls.sum(1), squares.sum(1), squares.sum(1)], float)
    return np.dstack([alone, *found])


def _products_at(sample: Sample, rows: Array, terms: Sequence[Term]) -> Array:
    owners, table = sample.owner[rows], np.ones((len(terms), len(rows)), F)
    for line, term in zip(table, terms, strict=True):
        for factor in term:
            line *= sample.factor(factor)[owners if factor.of_position else rows]
    return table


def _stepwise(left: Array, right: Array, needed: Array, start: int) -> tuple[Array, Array]:
    """Which to use, from the first `start` on, and their weights. It works by sweeping."""
    size = len(right)
    table, used = np.block([[left, right[:, None]], [right, 0]]), np.zeros(size, bool)

    def sweep(place: int) -> None:
        pivot, line = table[place, place], table[place].copy()
        table[:] -= np.outer(line, line / pivot)
        table[place] = table[:, place] = line / abs(pivot)
        table[place, place], used[place] = -1 / pivot, not used[place]

    for place in range(start):
        sweep(place)
    for _ in range(2 * MOST_TERMS):
        gains = table[:-1, -1] ** 2 / np.abs(np.diag(table)[:-1])
        sureness = np.append(np.inf, gains[1:] / needed[1:])
        worst, best = np.where(used, sureness, np.inf).argmin(), (sureness[1:] * ~used[1:])
        if sureness[worst] < STAYING:
            sweep(int(worst))
        elif best.max(initial=0) > 1 and used.sum() <= MOST_TERMS:
            sweep(1 + int(best.argmax()))
        else:
            break
    return used, table[:-1, -1]
