"""A small network that gives each legal move a priority, and a position a value."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from math import exp
from random import Random
from threading import local
from typing import Any

import numpy as np
from numpy.typing import NDArray

from explorer.bots.learned.layout import Layout
from explorer.bots.learned.reading import Reader
from explorer.bots.learned.rows import Names, Reading
from explorer.engine import Move, View

Array = NDArray[Any]
MOVE_UNITS, VALUE_UNITS = 32, 32
SECRET_HEAT = 1.0  # a move made in secret must stay mixed, or it is countered
ODDS_STEPS = 10**6


@dataclass(frozen=True, eq=False)
class Network:
    """One hidden layer. Each table has a row for each name, and a last row of zeros for new ones.

    A position's row has the units that it shares with the moves, then those of its value, then a
    term that goes straight to the value. A move's row has the shared units, then such a term.
    """

    position_names: tuple[str, ...]
    move_names: tuple[str, ...]
    position: Array
    move: Array
    to_priority: Array
    to_value: Array

    @classmethod
    def blank(cls) -> "Network":
        shapes = (1, MOVE_UNITS + VALUE_UNITS + 1), (1, MOVE_UNITS + 1), MOVE_UNITS, VALUE_UNITS
        return cls((), (), *(np.zeros(shape, np.float32) for shape in shapes))

    def position_units(self, reading: Reading) -> Array:
        ids, values = reading.position
        units: Array = np.array(values, np.float32) @ self.position.take(ids, 0, mode="clip")
        return units

    def priorities(self, reading: Reading) -> Array:
        ids, values = reading.moves
        terms = self.move.take(ids, 0, mode="clip")
        terms *= np.array(values, np.float32)[:, None]
        sums = np.add.reduceat(terms, reading.starts)
        units = np.maximum(sums[:, :-1] + self.position_units(reading)[:MOVE_UNITS], 0)
        found: Array = units @ self.to_priority + sums[:, -1]
        return found

    def value(self, reading: Reading) -> float:
        """The reward that the seat may still expect."""
        units = self.position_units(reading)
        return float(np.maximum(units[MOVE_UNITS:-1], 0) @ self.to_value + units[-1])


def drawn(priorities: Array, heat: float, rng: Random) -> int:
    """A place, drawn by the softmax of the priorities."""
    each = priorities.tolist()
    top = max(each)
    return rng.choices(range(len(each)), [exp((p - top) / heat) for p in each])[0]


@dataclass(frozen=True, eq=False)
class Policy:
    """A network as a bot. The lower the `heat`, the more surely it makes its favourite move."""

    layout: Layout
    network: Network
    heat: float = 1.0
    _readers: local = field(default_factory=local, init=False, repr=False)

    def __reduce__(self) -> tuple[Any, ...]:
        return Policy, (self.layout, self.network, self.heat)

    def read(self, view: View[Any], legal: Sequence[Move]) -> Reading:
        kept = vars(self._readers)
        if "names" not in kept:
            kept["names"] = Names(self.network.position_names), Names(self.network.move_names)
        reader: Reader | None = kept.get(key := str(view.seat))
        if reader is None or reader.game is not view.game:
            reader = kept[key] = Reader(view.game, view.seat, self.layout, *kept["names"])
        return reader.read(view, legal)

    def priorities(self, view: View[Any], legal: Sequence[Move]) -> Array:
        return self.network.priorities(self.read(view, legal))

    def heat_for(self, legal: Sequence[Move]) -> float:
        return max(self.heat, SECRET_HEAT) if all(m.secret for m in legal) else self.heat

    def __call__(self, view: View[Any], rng: Random) -> Move:
        legal = view.legal()
        if len(legal) < 2:
            return legal[0] if legal else view.random_move(rng)  # which says why there is none
        return self.among(view, legal, rng)

    def among(self, view: View[Any], moves: Sequence[Move], rng: Random) -> Move:
        return moves[drawn(self.priorities(view, moves), self.heat_for(moves), rng)]

    def odds(self, view: View[Any]) -> dict[str, Fraction]:
        legal = view.legal()
        priorities = self.priorities(view, legal)
        weights = np.exp((priorities - priorities.max()) / self.heat_for(legal))
        return as_odds(legal, weights.tolist())


def as_odds(moves: Sequence[str], weights: Sequence[float]) -> dict[str, Fraction]:
    steps = [round(ODDS_STEPS * weight) for weight in weights]
    return {move: Fraction(n, sum(steps)) for move, n in zip(moves, steps, strict=True) if n}
