"""A network as a bot."""

from bisect import bisect
from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import accumulate
from math import exp
from random import Random
from threading import local
from typing import Any
from uuid import uuid4

import numpy as np

from explorer.bots.learned.layout import Layout
from explorer.bots.learned.network import Network
from explorer.bots.learned.reading import Reader
from explorer.bots.learned.rows import Array, Names, Tables
from explorer.engine import Move, View

SECRET_HEAT = 1.0  # a move made in secret must stay mixed, or it is countered
ODDS_STEPS = 10**6


def drawn(priorities: Array, heat: float, rng: Random) -> int:
    """A place, drawn by the softmax of the priorities."""
    each = priorities.tolist()
    top = max(each)
    sums = [*accumulate([exp((p - top) / heat) for p in each])]
    return bisect(sums, rng.random() * sums[-1], 0, len(sums) - 1)


@dataclass(frozen=True, eq=False)
class Policy:
    """The lower the `heat`, the more surely it makes its favourite move."""

    layout: Layout
    network: Network
    heat: float = 1.0
    _readers: local = field(default_factory=local, init=False, repr=False)
    _id: str = field(default_factory=lambda: uuid4().hex, init=False, repr=False)

    def __reduce__(self) -> tuple[Any, ...]:
        return _arrived, (self._id, self.layout, self.network, self.heat)

    @cached_property
    def _tables(self) -> Tables:
        return Tables(*(Names(each or ["always"]) for each in self.network.names))

    def _reader(self, view: View[Any]) -> Reader:
        kept: dict[Any, Reader] = vars(self._readers)
        reader = kept.get(view.seat)
        if reader is None or not reader.suits(view.game):
            reader = kept[view.seat] = Reader(view.game, view.seat, self.layout, self._tables)
        return reader

    def priorities(self, view: View[Any], legal: Sequence[Move]) -> Array:
        return self.network.priorities(self._reader(view).read(view, legal))

    def value(self, view: View[Any]) -> float:
        """The reward that the seat to move may still expect."""
        reading = self._reader(view).read(view, view.legal(), moves=False, things=True)
        return self.network.value(reading)

    def heat_for(self, legal: Sequence[Move]) -> float:
        return max(self.heat, SECRET_HEAT) if self.layout.are_secret(legal) else self.heat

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
