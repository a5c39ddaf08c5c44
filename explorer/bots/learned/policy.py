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
from weakref import WeakValueDictionary

from explorer.bots.learned.layout import Layout
from explorer.bots.learned.memos import Memo
from explorer.bots.learned.network import Network
from explorer.bots.learned.reading import Reader
from explorer.bots.learned.rows import Array, Names, Tables
from explorer.bots.learned.tricks.player import TrickPlayer
from explorer.engine import Move, View

SECRET_HEAT = 1.0  # a move made in secret must stay mixed, or it is countered
RARE = 0.2  # of the favourite's chance, and of the whole
ODDS_STEPS = 720_720  # which every number up to 16 divides, so that a third stays a third


def weights_of(priorities: Array, heat: float) -> list[float]:
    """By the softmax. The favourite's is 1."""
    each = priorities.tolist()
    top = max(each)
    return [exp((p - top) / heat) for p in each]


def without_rare(weights: list[float]) -> list[float]:
    """Learning keeps up every move. A rare one is dropped, unless such moves are many."""
    rising = sorted(weights)
    least = min(RARE, rising[bisect([*accumulate(rising)], RARE * sum(rising))])
    return [weight * (weight >= least) for weight in weights]


def drawn(weights: Sequence[float], rng: Random) -> int:
    sums = [*accumulate(weights)]
    return bisect(sums, rng.random() * sums[-1], 0, len(sums) - 1)


class Readers:
    """Policies that differ only in their weights share these, since warm readers are large."""

    def __init__(self, network: Network) -> None:
        self.tables = Tables(*(Names(each or ["always"]) for each in network.names))
        self.by_seat = local()


_shared = WeakValueDictionary[object, Readers]()


@dataclass(frozen=True, eq=False)
class Policy:
    """The lower the `heat`, the more surely it makes its favourite move."""

    layout: Layout
    network: Network
    heat: float = 1.0
    tricks: TrickPlayer | None = None  # which stands in for the network where it can
    _id: str = field(default_factory=lambda: uuid4().hex, init=False, repr=False)

    def __reduce__(self) -> tuple[Any, ...]:
        return _arrived, (self._id, self.layout, self.network, self.heat, self.tricks)

    @cached_property
    def _readers(self) -> Readers:
        key = self.layout, self.network.names
        return _shared.get(key) or _shared.setdefault(key, Readers(self.network))

    def _reader(self, view: View[Any]) -> Reader:
        kept: dict[Any, Reader] = vars(self._readers.by_seat)
        reader = kept.get(view.seat)
        if reader is None or not reader.suits(view.game):
            tables = self._readers.tables
            reader = kept[view.seat] = Reader(view.game, view.seat, self.layout, tables)
        return reader

    def priorities(self, view: View[Any], legal: Sequence[Move]) -> Array:
        if self.tricks and (own := self.tricks.priorities(view, legal, self.layout)) is not None:
            return own
        return self.network.priorities(self._reader(view).read(view, legal))

    def value(self, view: View[Any]) -> float:
        """The reward that the seat to move may still expect."""
        reading = self._reader(view).read(view, view.legal(), moves=False, things=True)
        return self.network.value(reading)

    def _weights(self, view: View[Any], moves: Sequence[Move]) -> list[float]:
        priorities = self.priorities(view, moves)
        if not self.layout.are_secret(moves):
            return weights_of(priorities, self.heat)
        return without_rare(weights_of(priorities, SECRET_HEAT))

    def __call__(self, view: View[Any], rng: Random) -> Move:
        legal = view.legal()
        if len(legal) < 2:
            return legal[0] if legal else view.random_move(rng)  # which says why there is none
        return self.among(view, legal, rng)

    def among(self, view: View[Any], moves: Sequence[Move], rng: Random) -> Move:
        glance = self._reader(view).glance(view) if self.layout.recurs else None
        if not (weights := self._met[glance, *moves] if glance else []):
            weights[:] = self._weights(view, moves)
        return moves[drawn(weights, rng)]

    @cached_property
    def _met(self) -> Memo[list[float]]:
        """The weights of some moves after a glance, empty until they are known."""
        return Memo(lambda key: [])

    def odds(self, view: View[Any]) -> dict[str, Fraction]:
        legal = view.legal()
        return as_odds(legal, self._weights(view, legal))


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
