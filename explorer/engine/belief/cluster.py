"""Clusters: the independent parts of a belief, and the worlds that each allows."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from itertools import accumulate
from math import factorial, prod
from random import Random

from explorer.engine.belief.cases import Case, Cases, Factor, Place, bits_of
from explorer.engine.cards import Card

Deal = dict[Place, list[Card]]
# A slot's mask and its place; None for a card that a case only takes out of its pool.
Need = tuple[int, Place | None]


def needs(factor: Factor, case: Case) -> list[Need]:
    contents, spent = case
    placed = zip(factor.places, contents, strict=True)
    return [*((slot, p) for p, slots in placed for slot in slots), *((bit, None) for bit in spent)]


class Cluster:
    """Some pools, and all the factors that draw on them."""

    def __init__(self, cases: Cases, pools: list[int], factors: list[Factor]) -> None:
        self.cases, self.pools, self.factors = cases, pools, factors
        self.places = {place for factor in factors for place in factor.places}

    def cards_in(self, mask: int) -> list[Card]:
        cases = self.cases
        return [cases.card_of[b] for b in bits_of(mask & cases.live) for _ in range(cases.count[b])]

    @cached_property
    def cards(self) -> list[Card]:
        """Every card that one of its slots could be."""
        slots = (s for f in self.factors for case in f.cases for s, _ in needs(f, case) if s < 0)
        known = (self.cases.cards[~slot] for slot in slots)
        return list(dict.fromkeys((*self.cards_in(sum(self.pools)), *known)))

    @cached_property
    def _proposals(self) -> list[tuple[list[tuple[list[Need], float]], list[float]]]:
        proposals = []
        for factor in self.factors:
            promise, top = self.cases.promise(factor), max(factor.cases.values())
            rows = zip(factor.cases.items(), promise, strict=True)
            choices = [(needs(factor, case), w / top / p) for (case, w), p in rows]
            proposals.append((choices, list(accumulate(promise))))
        return proposals

    def guess(self, rng: Random) -> tuple[Deal, float]:
        """A deal made slot by slot, and the weight that corrects its bias (0 at a dead end)."""
        weight, wanted, live = 1.0, [], self.cases.live
        for choices, totals in self._proposals:
            slots, share = rng.choices(choices, cum_weights=totals)[0]
            wanted += slots
            weight *= share
        deal: Deal = {}
        left = [
            [bit for bit in bits_of(p) for _ in range(self.cases.count[bit])] for p in self.pools
        ]
        for bits in left:
            rng.shuffle(bits)
        for slot, place in sorted(wanted, key=lambda need: (need[0] & live).bit_count()):
            if slot < 0:
                card = self.cases.cards[~slot]
            else:
                which = next((i for i, pool in enumerate(self.pools) if pool & slot), 0)
                bits, free = left[which], slot & live == self.pools[which]
                fits = range(len(bits)) if free else [i for i, b in enumerate(bits) if b & slot]
                if not fits:
                    return {}, 0.0
                weight *= len(fits) / len(bits)
                card = self.cases.card_of[bits.pop(rng.choice(fits))]
            if place is not None:
                deal.setdefault(place, []).append(card)
        return deal, weight

    def size_bound(self) -> int:
        """No more than this many deals come from `every_deal`."""
        sizes = ([self.cases.count[bit] for bit in bits_of(pool)] for pool in self.pools)
        orders = prod(factorial(sum(ns)) // prod(map(factorial, ns)) for ns in sizes)
        return orders * prod(len(factor.cases) for factor in self.factors)

    def every_deal(self) -> Iterator[tuple[Deal, int]]:
        """Each deal with its weight. One deal may come several times."""
        left = Counter(self.cases.count)

        def fill(rest: list[Factor], wanted: list[Need], deal: Deal) -> Iterator[tuple[Deal, int]]:
            if not wanted and not rest:
                yield deal, 1
            elif not wanted:
                for case, weight in rest[0].cases.items():
                    for done, ways in fill(rest[1:], needs(rest[0], case), deal):
                        yield done, weight * ways
            else:
                slot, place = wanted[0]
                for bit in [slot] if slot < 0 else [b for b in bits_of(slot) if left[b]]:
                    card = self.cases.cards[~bit] if bit < 0 else self.cases.card_of[bit]
                    more = deal if place is None else {**deal, place: [*deal.get(place, ()), card]}
                    copies = 1 if bit < 0 else left[bit]
                    left[bit] -= 1
                    for done, ways in fill(rest, wanted[1:], more):
                        yield done, copies * ways
                    left[bit] += 1

        return fill(self.factors, [], {})


def clusters(cases: Cases) -> list[Cluster]:
    """Group the unknown slots, joining the pools that a factor links."""
    factors = list({factor.places[0]: factor for factor in cases.linked.values()}.values())
    for place, slots in cases.sure.items():
        if slots[-1] >= 0:
            for slot, n in Counter(slot & cases.live for slot in slots if slot >= 0).items():
                factors.append(Factor((place,), {(((slot,) * n,), ()): 1}))
    pools = [pool & cases.live for pool in cases.pools if pool & cases.live]
    groups: list[tuple[int, list[Factor]]] = []
    for factor in factors:
        used = 0
        for case in factor.cases:
            for slot, _ in needs(factor, case):
                used |= max(slot, 0)
        reach, members = sum(pool for pool in pools if pool & used), [factor]
        for group in [group for group in groups if group[0] & reach]:
            groups.remove(group)
            reach, members = reach | group[0], group[1] + members
        groups.append((reach, members))
    return [Cluster(cases, [p for p in pools if p & reach], members) for reach, members in groups]
