"""Weighted random deals, for a cluster that is too large to count."""

from collections.abc import Collection
from itertools import accumulate
from math import lgamma, log, prod
from operator import itemgetter
from random import Random
from typing import NamedTuple

from explorer.engine.belief.cases import REPLICATES, Case, Factor, NoCaseLeft, Place, bits_of
from explorer.engine.belief.cluster import Cluster, Deal, gathered, needs
from explorer.engine.belief.counting import Count, TooMuchWork
from explorer.engine.table.cards import Card

DRAWS = 150


class _Order(NamedTuple):
    """What one case asks of a dealer."""

    share: float  # its weight over its chance of being proposed
    known: list[tuple[Place | None, Card]]
    choosy: list[tuple[int, int, Place | None]]  # (how many cards fit, which, where it goes)
    free: list[tuple[int, Place | None]]  # (pool, where it goes)


class Dealer:
    """Deals a cluster slot by slot, the choosiest first. Here each copy of a card has a bit."""

    def __init__(self, cluster: Cluster) -> None:
        self.cluster, cases = cluster, cluster.cases
        self.bits = [b for b in bits_of(sum(cluster.pools)) for _ in range(cases.count[b])]
        self.card_of = {1 << i: cases.card_of[bit] for i, bit in enumerate(self.bits)}
        self.pools = [self._copies(pool) for pool in cluster.pools]
        self.copies = {slot: self._copies(slot) for slot in cluster.slots if slot >= 0}
        self.members = {mask: bits_of(mask) for mask in (*self.copies.values(), *self.pools)}
        self.pool_of = {m: next((p for p in self.pools if p & m), 0) for m in self.members}
        # The log of the weighted number of deals that a deal of weight 1 stands for.
        self.log_unit = sum(lgamma(pool.bit_count() + 1) for pool in self.pools)
        self.fixed: list[_Order] = []
        self.proposals: list[tuple[list[_Order], list[float]]] = []
        for factor in cluster.factors:
            promise, top = cases.promise(factor), max(factor.cases.values())
            rows = zip(factor.cases.items(), promise, strict=True)
            orders = [self._order(factor, case, w / top / p) for (case, w), p in rows]
            self.log_unit += log(top)
            if len(orders) == 1:
                self.fixed += orders
            else:
                self.proposals.append((orders, list(accumulate(promise))))

    def _copies(self, mask: int) -> int:
        return sum(1 << i for i, bit in enumerate(self.bits) if bit & mask)

    def _order(self, factor: Factor, case: Case, share: float) -> _Order:
        order = _Order(share, [], [], [])
        for slot, place in needs(factor, case):
            if slot < 0:
                order.known.append((place, self.cluster.cases.cards[~slot]))
            elif (mask := self.copies[slot]) in self.pools:
                order.free.append((mask, place))
            else:
                order.choosy.append((mask.bit_count(), mask, place))
        return order

    def deal(self, rng: Random) -> tuple[Deal, float]:
        """A deal, and the weight that corrects its bias (0 at a dead end)."""
        chosen = [rng.choices(orders, cum_weights=totals)[0] for orders, totals in self.proposals]
        weight, orders = prod(order.share for order in chosen), chosen + self.fixed
        dealt = [pair for order in orders for pair in order.known]
        left, random = sum(self.pools), rng.random
        for size, mask, place in sorted([n for o in orders for n in o.choosy], key=itemgetter(0)):
            if not mask & left:
                return {}, 0.0
            weight *= (mask & left).bit_count() / (self.pool_of[mask] & left).bit_count()
            bit = 0
            while not bit & left:
                bit = self.members[mask][int(random() * size)]
            left ^= bit
            dealt.append((place, self.card_of[bit]))
        for pool in self.pools:
            rest = [self.card_of[bit] for bit in self.members[pool] if bit & left]
            rest.sort(key=lambda _: random())
            places = [place for order in orders for mask, place in order.free if mask == pool]
            dealt += zip(places, rest, strict=True)
        return gathered(dealt), weight


class Guesses:
    """Weighted deals that stand in for a cluster too large to count."""

    def __init__(self, dealer: Dealer, rng: Random) -> None:
        self.dealer, self.cluster = dealer, dealer.cluster
        self.deals: list[Deal] = []
        self.weights: list[float] = []
        tries = 0
        while len(self.deals) < DRAWS and tries < DRAWS * 50:
            tries += 1
            deal, weight = dealer.deal(rng)
            if weight:
                self.deals.append(deal)
                self.weights.append(weight)
        self.total, self.tries = sum(self.weights), tries

    @property
    def log_total(self) -> float:
        """An estimate of the log of what an exact count would total."""
        return log(self.total / self.tries) + self.dealer.log_unit

    def present(self, places: Collection[Place]) -> dict[str, float]:
        present: dict[str, float] = {}
        places = self.cluster.places.intersection(places)
        for deal, weight in zip(self.deals, self.weights, strict=True):
            for face in {card.face for place in places for card in deal.get(place, ())}:
                present[face] = present.get(face, 0) + weight
        return {face: min(1.0, weight / self.total) for face, weight in present.items()}

    def sample(self, rng: Random) -> Deal:
        return rng.choices(self.deals, self.weights)[0]


def solved(cluster: Cluster, rng: Random) -> Count | Guesses:
    """A cluster's count if the budget allows, else guesses. Samples share one budget."""
    try:
        part: Count | Guesses = Count(cluster, 1 / REPLICATES if cluster.cases.thinned else 1)
    except TooMuchWork:
        part = Guesses(Dealer(cluster), rng)
    if not part.total:
        raise NoCaseLeft
    return part
