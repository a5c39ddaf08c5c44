"""A layer of the network as it is trained.

The arithmetic is all sparse or elementwise, so it runs on one thread, and always in one order.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_array, hstack

from explorer.bots.learned.network import Layer
from explorer.bots.learned.rows import Array
from explorer.bots.learned.scoring import FLOORS, UNITS
from explorer.bots.learned.terms import MOST_TERMS, Term, Terms

F = np.float32
DAMPING, USUAL_ROW = 0.4, 100  # steps shrink for rare names, and for rows longer than this
POSITION_RATES = np.array([1.0] * UNITS + [0.15], F)
FADE = 0.5  # the pull of a position's weights toward 0, for each unit of the rate


class Adam:
    """Adam's steps, but smaller for a weight whose name is seldom met."""

    def __init__(self, weights: Array, damping: float = DAMPING) -> None:
        self.weights, self._steps, self._damping = weights.astype(F), 0, F(damping)
        self._mean, self._square = np.zeros_like(self.weights), np.zeros_like(self.weights)

    def extend(self, rows: Array) -> None:
        self.weights = np.concatenate([self.weights, rows.astype(F)])
        self._mean, self._square = (
            np.concatenate([old, np.zeros(rows.shape, F)]) for old in (self._mean, self._square)
        )

    def step(self, slope: Array, rate: float | Array) -> None:
        self._steps += 1
        self._mean += F(0.2) * (slope - self._mean)
        self._square += F(max(0.01, 1 / self._steps)) * (slope * slope - self._square)
        floor = self._damping * self._square.mean(0) + F(1e-16)
        self.weights -= rate * self._mean / np.sqrt(self._square + floor)


class Inputs:
    """The weights of the names that a layer has met, and a scale to even out their numbers.

    New weights are random, of a size that `start` scales, unless a table by name has `given` them.
    """

    def __init__(
        self, centred: bool, start: float, rng: np.random.Generator, given: Array | None = None
    ) -> None:
        self.table = Adam(np.zeros((1, UNITS + 1)) if given is None else given[:1])
        self._lines, self._given = np.zeros(1, np.int32), given
        self._centred, self._start, self._rng, self._rows = centred, start, rng, 0.0
        self._sums = np.zeros((3, 1))  # of uses, values and squares
        self._shift, self._scale = np.zeros(1, F), np.ones(1, F)

    def take_in(self, rows: Any) -> Any:
        """The same rows, scaled, with a column for each line."""
        old, names = len(self._scale), rows.shape[1]
        lines = self._lines = np.pad(self._lines, (0, names - len(self._lines)), constant_values=-1)
        new = np.flatnonzero((np.bincount(rows.indices, minlength=names) > 0) & (lines < 0))
        lines[new] = old + np.arange(len(new))
        own = csr_array(
            (rows.data, lines[rows.indices], rows.indptr), (rows.shape[0], old + len(new))
        )
        self._rescale(own, old)
        if self._given is not None:
            weights = self.table.weights
            weights[old:] = self._given.take(new, 0, mode="clip") * self._scale[old:, None]
            weights[0] += np.einsum("n,nu->u", self._shift[old:], weights[old:])
        own.data = own.data / self._scale[own.indices]
        return own

    def _rescale(self, matrix: Any, old: int) -> None:
        """Follow the numbers' spread, leaving what the old names compute as it was."""
        size, data, raw = matrix.shape[1], matrix.data.astype(float), self._raw()
        sums = [np.bincount(matrix.indices, w, size) for w in (None, data, data * data)]
        self._sums = 0.9 * np.pad(self._sums, ((0, 0), (0, size - old))) + sums
        self._rows = 0.9 * self._rows + matrix.shape[0]
        uses, mean, square = (self._sums + 1e-30) / self._rows
        spread = square - mean * mean if self._centred else square
        scale = np.sqrt(np.maximum(spread, square / 16) / uses)
        self._scale, self._shift = scale.astype(F), (mean / scale * self._centred).astype(F)
        self._scale[0], self._shift[0] = 1, 0
        per_row = max(4.0, matrix.nnz / max(1, matrix.shape[0]))
        fresh = self._rng.normal(0, self._start / per_row**0.5, (size - old, UNITS + 1))
        fresh[:, -1] = 0
        self.table.extend(fresh * (1 if old == 1 else 0.2))
        weights = self.table.weights
        weights[:old] = raw * self._scale[:old, None]
        weights[0] += np.einsum("n,nu->u", self._shift[:old], weights[:old])

    def _raw(self) -> Array:
        weights = self.table.weights
        raw: Array = weights / self._scale[:, None]
        raw[0] -= np.einsum("n,nu->u", self._shift, weights)
        return raw

    def by_name(self, names: int) -> Array:
        """The weights of the numbers as a view gives them."""
        table, met = np.zeros((names + 1, UNITS + 1), F), np.flatnonzero(self._lines >= 0)
        if self._given is not None:
            table[: len(self._given)] = self._given
        table[met] = self._raw()[self._lines[met]]
        return table

    def add(self, name: int, weight: float) -> None:
        """To the weight with which a name goes straight to the score."""
        if weight and (line := self._lines[name]) >= 0:
            self.table.weights[line, -1] += weight * self._scale[line]

    def units(self, rows: Any) -> Array:
        units: Array = rows @ self.table.weights
        if self._centred:
            units -= np.einsum("n,nu->u", self._shift, self.table.weights)
        return units

    def step(self, rows: Any, slopes: Array, rate: float | Array) -> None:
        slope = rows.T @ slopes
        if self._centred:
            slope -= np.outer(self._shift, slopes.sum(0))
        self.table.step(slope, rate)


class Batch(NamedTuple):
    """Positions with `counts` rows each, from `firsts` on. `owner` has each row's position."""

    positions: Any
    rows: Any
    counts: Array
    owner: Array
    firsts: Array

    @classmethod
    def of(cls, positions: Any, rows: Any, counts: Array) -> "Batch":
        owner = np.repeat(np.arange(len(counts)), counts)
        return cls(positions, rows, counts, owner, np.cumsum(counts) - counts)

    def places(self, picked: Array) -> Array:
        """The rows of some of the positions."""
        counts = self.counts[picked]
        starts = self.firsts[picked] - (np.cumsum(counts) - counts)
        places: Array = np.repeat(starts, counts) + np.arange(counts.sum())
        return places

    def some(self, picked: Array) -> "Batch":
        return self.of(self.positions[picked], self.rows[self.places(picked)], self.counts[picked])

    def sums(self, by_row: Array) -> Array:
        """For each position."""
        if len(by_row) == len(self.counts):
            return by_row
        if by_row.ndim == 1:
            return np.add.reduceat(by_row, self.firsts)
        ones, edges = np.ones(len(by_row), F), np.append(self.firsts, len(by_row))
        sums: Array = csr_array((ones, np.arange(len(ones)), edges)) @ by_row
        return sums

    def scores(self, layer: Layer) -> Array:
        """By a layer for which any name that is new counts for nothing."""

        def units(matrix: Any, table: Array) -> Array:
            found: Array = matrix @ np.pad(
                table[:-1], ((0, matrix.shape[1] - len(table) + 1), (0, 0))
            )
            return found

        sums = units(self.rows, layer.row) + units(self.positions, layer.position)[self.owner]
        if layer.terms:
            sums += units(self.products(layer.terms), layer.term)
        scores: Array = np.einsum("ru,u->r", np.maximum(sums, FLOORS), layer.out)
        return scores

    def products(self, terms: Terms) -> Any:
        return csr_array(terms.of_many(self.positions, self.rows, self.owner))


class Pace(NamedTuple):
    """The sizes of a layer's first weights, and its rates of learning beside the usual one."""

    position_start: float
    row_start: float
    out_start: float
    position: float
    row: float
    out: float


class Pass(NamedTuple):
    units: Array
    scores: Array


class Training:
    """The rows' first columns are the terms, with room for all that may come."""

    def __init__(self, pace: Pace, rng: np.random.Generator, start: Layer | None = None) -> None:
        position, rows = (start.position, _lines(start)) if start else (None, None)
        self._positions = Inputs(True, pace.position_start, rng, position)
        self._rows, self._pace = Inputs(False, pace.row_start, rng, rows), pace
        out = np.append(rng.choice([-1, 1], UNITS) * pace.out_start, 1)
        self._out = Adam(start.out if start else out)
        self.terms, self._given = start.terms if start else Terms(), dict[Term, float]()

    def add(self, weights: Mapping[Term, float]) -> None:
        """Add these terms to the score, when the next batch is taken in."""
        self.terms = self.terms.adding(weights)
        self._given |= {term: self._given.get(term, 0) + each for term, each in weights.items()}

    def take_in(self, batch: Batch, heard: Array | None = None) -> Batch:
        """A name of the rows that is not `heard` counts only as a part of terms."""
        rows = batch.rows if heard is None else only(batch.rows, heard)
        terms = batch.products(self.terms) if self.terms else csr_array((rows.shape[0], 0), dtype=F)
        terms.resize(rows.shape[0], MOST_TERMS)
        rows = self._rows.take_in(hstack([rows[:, :1], terms, rows[:, 1:]], "csr"))
        for number, term in enumerate(self.terms.terms, 1):
            self._rows.add(number, self._given.pop(term, 0))
        return batch._replace(positions=self._positions.take_in(batch.positions), rows=rows)

    def forward(self, batch: Batch) -> Pass:
        units = self._rows.units(batch.rows)
        units += self._positions.units(batch.positions)[batch.owner]
        np.maximum(units, FLOORS, out=units)
        return Pass(units, np.einsum("ru,u->r", units, self._out.weights))

    def step(self, batch: Batch, now: Pass, slopes: Array, rate: float) -> None:
        """`slopes` are those of the loss, by each row's score."""
        pace, out = self._pace, self._out.weights
        by_unit = np.outer(slopes, out) * (now.units > FLOORS)
        if pace.row:
            self._rows.step(batch.rows, by_unit, rate * pace.row)
        crowding = max(1.0, batch.positions.nnz / len(batch.counts) / USUAL_ROW)
        rates = rate * pace.position / crowding * POSITION_RATES
        self._positions.step(batch.positions, batch.sums(by_unit), rates)
        self._positions.table.weights[1:] *= F(1 - FADE * rate)
        self._out.step(np.einsum("r,ru->u", slopes, now.units) * (FLOORS == 0), rate * pace.out)

    def layer(self, position_names: int, row_names: int) -> Layer:
        table = self._rows.by_name(row_names + MOST_TERMS)
        own, by_term = (
            np.delete(table, range(1, 1 + MOST_TERMS), 0),
            table[1 : 2 + len(self.terms)].copy(),
        )
        by_term[-1] = 0
        position = self._positions.by_name(position_names)
        layer = Layer(position, own, by_term, self._out.weights.copy(), self.terms)
        return layer.adding(self._given) if self._given else layer


def only(matrix: Any, heard: Array) -> Any:
    """The same rows, with no number whose name is not `heard`."""
    matrix = matrix.copy()
    matrix.data *= np.pad(heard, (0, matrix.shape[1] - len(heard)))[matrix.indices]
    matrix.eliminate_zeros()
    return matrix


def _lines(layer: Layer) -> Array:
    """The weights of a layer's rows and terms, in the order of a training's columns."""
    terms = np.pad(layer.term[:-1], ((0, MOST_TERMS - len(layer.terms)), (0, 0)))
    return np.concatenate([layer.row[:1], terms, layer.row[1:]])


def blended(old: Layer, new: Layer, share: float) -> Layer:
    """`new` has this share in it, and may know more names and terms."""
    if share == 1 or not old.out.any():
        return new
    tables = {}
    for name in ("position", "row", "term", "out"):
        was, tables[name] = getattr(old, name), F(share) * getattr(new, name)
        tables[name][: len(was)] += F(1 - share) * was
    return Layer(**tables, terms=new.terms)


def log_odds(batch: Batch, priorities: Array) -> Array:
    """Of each move, by the softmax over its position's."""
    lower = priorities - np.maximum.reduceat(priorities, batch.firsts)[batch.owner]
    found: Array = lower - np.log(batch.sums(np.exp(lower)))[batch.owner]
    return found
