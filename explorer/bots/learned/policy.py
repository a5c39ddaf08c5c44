"""A small network that gives each legal move a priority, and a position a value."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import lru_cache
from math import exp
from random import Random
from threading import local
from typing import Any
from uuid import uuid4

import numpy as np

from explorer.bots.learned.layout import Layout
from explorer.bots.learned.reading import Reader
from explorer.bots.learned.rows import Array, Names, Reading, arrays
from explorer.bots.learned.terms import Terms
from explorer.engine import Move, View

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
        ids, values = arrays(reading.position)
        units: Array = values @ self.position.take(ids, 0, mode="clip")
        return units

    def priorities(self, reading: Reading) -> Array:
        ids, values = arrays(reading.moves.row)
        terms = self.move.take(ids, 0, mode="clip")
        terms *= values[:, None]
        sums = np.add.reduceat(terms, reading.moves.starts)
        units = np.maximum(sums[:, :-1] + self.position_units(reading)[:MOVE_UNITS], 0)
        found: Array = units @ self.to_priority + sums[:, -1]
        return found

    def value(self, reading: Reading) -> float:
        units = self.position_units(reading)
        return float(np.maximum(units[MOVE_UNITS:-1], 0) @ self.to_value + units[-1])


def drawn(priorities: Array, heat: float, rng: Random) -> int:
    """A place, drawn by the softmax of the priorities."""
    each = priorities.tolist()
    top = max(each)
    return rng.choices(range(len(each)), [exp((p - top) / heat) for p in each])[0]


@dataclass(frozen=True, eq=False)
class Polish:
    """What a search for terms adds to a network, to its moves' priorities and to its value.

    The value is the sum of the `value` terms over the things, and the network's times `trust`.
    """

    moves: Terms = field(default_factory=Terms)
    value: Terms = field(default_factory=Terms)
    trust: float = 1.0
    thing_names: tuple[str, ...] = ()

    def weighing_moves(self, weight: float) -> "Polish":
        return replace(self, moves=self.moves.scaled(weight) if weight else Terms())


@dataclass(frozen=True, eq=False)
class Policy:
    """A network as a bot. The lower the `heat`, the more surely it makes its favourite move."""

    layout: Layout
    network: Network
    heat: float = 1.0
    polish: Polish = field(default_factory=Polish)
    _readers: local = field(default_factory=local, init=False, repr=False)
    _id: str = field(default_factory=lambda: uuid4().hex, init=False, repr=False)

    def __reduce__(self) -> tuple[Any, ...]:
        return _arrived, (self._id, self.layout, self.network, self.heat, self.polish)

    def _reader(self, view: View[Any]) -> Reader:
        kept = vars(self._readers)
        if "names" not in kept:
            names = self.network.position_names, self.network.move_names, self.polish.thing_names
            kept["names"] = [*map(Names, names)]
        reader: Reader | None = kept.get(key := str(view.seat))
        if reader is None or not reader.suits(view.game):
            reader = kept[key] = Reader(view.game, view.seat, self.layout, *kept["names"])
        return reader

    def priorities(self, view: View[Any], legal: Sequence[Move]) -> Array:
        reading = self._reader(view).read(view, legal)
        found = self.network.priorities(reading)
        if self.polish.moves.terms:
            found += self.polish.moves.of(reading.position, reading.moves)
        return found

    def value(self, view: View[Any]) -> float:
        """The reward that the seat to move may still expect."""
        polish = self.polish
        reading = self._reader(view).read(view, view.legal(), False, bool(polish.value.terms))
        terms = polish.value.of(reading.position, reading.things).sum() if reading.things else 0
        return polish.trust * self.network.value(reading) + float(terms)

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


@lru_cache(maxsize=4)
def _here(id: str) -> list[Policy]:
    return []


def _arrived(id: str, *parts: Any) -> Policy:
    """A worker is sent the same bot with every task, and keeps the one whose readers are warm."""
    if not (kept := _here(id)):
        kept.append(Policy(*parts))
    return kept[0]


def as_odds(moves: Sequence[str], weights: Sequence[float]) -> dict[str, Fraction]:
    steps = [round(ODDS_STEPS * weight) for weight in weights]
    return {move: Fraction(n, sum(steps)) for move, n in zip(moves, steps, strict=True) if n}
