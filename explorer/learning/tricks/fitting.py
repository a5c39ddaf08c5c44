"""A dense network as it is trained."""

from collections.abc import Sequence

import numpy as np

from explorer.bots.learned.rows import Array
from explorer.bots.learned.tricks.dense import Dense
from explorer.learning.layers import Adam, Batch

FIRST, SECOND = 48, 24  # hidden units


def shapes_for(batch: Batch) -> list[tuple[int, ...]]:
    """Of the parts of a network that takes such batches."""
    states, rows = batch.positions.shape[1], batch.rows.shape[1]
    return [(states, FIRST), (rows, FIRST), (FIRST,), (FIRST, SECOND), (SECOND,), (SECOND,)]


class Fitting:
    """Its first batch shows how many numbers it takes."""

    def __init__(self, rng: np.random.Generator) -> None:
        self._rng, self._adam = rng, Adam(np.zeros(0))
        self._network: Dense | None = None

    def _begin(self, batch: Batch) -> Dense:
        (states, _), (rows, _), *_ = shapes = shapes_for(batch)
        spreads = (states + rows) ** -0.5, 1.5 * rows**-0.5, 0, (2 / FIRST) ** 0.5, 0, 0.05
        parts = [self._rng.normal(0, *each).ravel() for each in zip(spreads, shapes, strict=True)]
        self._adam = Adam(np.concatenate(parts), damping=0)
        views = np.split(self._adam.weights, np.cumsum([*map(len, parts)])[:-1])
        return Dense(*map(np.reshape, views, shapes))

    @property
    def network(self) -> Dense | None:
        """A copy."""
        return self._network and Dense(*map(np.copy, self._network))

    def layers(self, batch: Batch) -> tuple[Array, ...]:
        self._network = self._network or self._begin(batch)
        return self._network.layers(batch.positions, batch.rows, batch.owner)

    def scores(self, batch: Batch) -> Array:
        return self.layers(batch)[-1]

    def step(self, batch: Batch, layers: Sequence[Array], slopes: Array, rate: float) -> None:
        """`slopes` are those of the loss, by each row's score."""
        (first, second, _), network = layers, self._network
        assert network
        by_second = np.outer(slopes, network.out) * (second > 0)
        by_first = (by_second @ network.second.T) * (first > 0)
        by_state = batch.sums(by_first)
        slope = Dense(
            batch.positions.T @ by_state,
            batch.rows.T @ by_first,
            by_state.sum(0),
            first.T @ by_second,
            by_second.sum(0),
            slopes @ second,
        )
        self._adam.step(np.concatenate([part.ravel() for part in slope]) / len(by_state), rate)

    def step_toward(self, batch: Batch, targets: Array, rate: float) -> None:
        layers = self.layers(batch)
        self.step(batch, layers, layers[-1] - targets, rate)
