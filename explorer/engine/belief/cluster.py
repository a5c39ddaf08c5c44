"""Clusters: the independent parts of a belief, and the worlds that each allows."""

from collections import Counter
from collections.abc import Iterable, Iterator
from math import factorial, prod

from explorer.engine.belief.cases import Case, Cases, Factor, Place, Slots, bits_of
from explorer.engine.table.cards import Card

Deal = dict[Place, list[Card]]
# A slot's mask and its place; None for a card that a case only takes out of its pool.
Need = tuple[int, Place | None]


def needs(factor: Factor, case: Case) -> list[Need]:
    contents, spent = case
    placed = zip(factor.places, contents, strict=True)
    return [*((slot, p) for p, slots in placed for slot in slots), *((bit, None) for bit in spent)]


def gathered(dealt: Iterable[tuple[Place | None, Card]]) -> Deal:
    deal: Deal = {}
    for place, card in dealt:
        if place is not None:
            deal.setdefault(place, []).append(card)
    return deal


def unknown(case: Case) -> Slots:
    """All that a case takes from the pools, sorted."""
    contents, spent = case
    return tuple(sorted([*spent, *[slot for slots in contents for slot in slots if slot >= 0]]))


def _slots(factor: Factor) -> set[int]:
    parts = {slots for contents, spent in factor.cases for slots in (*contents, spent)}
    return {slot for slots in parts for slot in slots}


class Cluster:
    """Some pools, and all the factors that draw on them."""

    def __init__(
        self, cases: Cases, pools: list[int], factors: list[Factor], slots: set[int]
    ) -> None:
        self.cases, self.pools, self.factors, self.slots = cases, pools, factors, sorted(slots)
        self.places = {place for factor in factors for place in factor.places}

    def cards_in(self, mask: int) -> list[Card]:
        cases = self.cases
        return [cases.card_of[b] for b in bits_of(mask & cases.live) for _ in range(cases.count[b])]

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
    groups: list[tuple[int, list[Factor], set[int]]] = []
    for factor in factors:
        members, seen, used = [factor], _slots(factor), 0
        for slot in seen:
            used |= max(slot, 0)
        reach = sum(pool for pool in pools if pool & used)
        for group in [group for group in groups if group[0] & reach]:
            groups.remove(group)
            reach, members, seen = reach | group[0], group[1] + members, group[2] | seen
        groups.append((reach, members, seen))
    return [Cluster(cases, [p for p in pools if p & reach], fs, ss) for reach, fs, ss in groups]
