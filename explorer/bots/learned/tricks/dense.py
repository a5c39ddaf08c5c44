"""A small dense network, which scores the moves of a choice."""

from typing import NamedTuple

import numpy as np

from explorer.bots.learned.rows import Array


class Dense(NamedTuple):
    """Two hidden layers. The first takes a choice's state and a move's row."""

    state: Array
    row: Array
    first_bias: Array
    second: Array
    second_bias: Array
    out: Array

    def layers(self, states: Array, rows: Array, owner: Array | int = 0) -> tuple[Array, ...]:
        """The last has the scores. `owner` has each row's state."""
        first = rows.dot(self.row)
        first += (states.dot(self.state) + self.first_bias).take(owner, 0)
        second = np.maximum(first, 0, out=first).dot(self.second)
        second += self.second_bias
        return first, second, np.maximum(second, 0, out=second).dot(self.out)
