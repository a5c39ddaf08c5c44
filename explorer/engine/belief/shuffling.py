"""What a shuffle does to cases: the cards of one back are emptied into a pool."""

from collections import Counter
from math import factorial, log, perm, prod
from random import Random

from explorer.engine.belief.cases import (
    Case,
    Cases,
    Factor,
    Place,
    Slots,
    bits_of,
    plus,
)
from explorer.engine.belief.cluster import clusters
from explorer.engine.belief.guessing import solved
from explorer.engine.table.cards import Card


class Shuffling(Cases):
    def __init__(self) -> None:
        super().__init__()
        self.stock: dict[Card, int] = {}  # every card in the game

    def _remix(self, back: str, places: list[Place], of_back: list[Place]) -> int:
        """Empty the places into a pool, and return the slot that any of its cards now is."""
        inside = set(places)
        outside = [p for p in of_back if p not in inside]
        if any(p in self.linked or self.sure[p][-1] >= 0 for p in outside):
            return self._mix(places)
        # Every unknown card of this back is in the shuffle, so all is forgotten.
        if self.thinned:  # the samples may differ elsewhere, so each keeps its weight
            for cluster in clusters(self):
                if cluster.places & inside:
                    self.log_scale += solved(cluster, Random(self.seed)).log_total
        stock = Counter({card: n for card, n in self.stock.items() if card.back == back})
        stock.subtract(self.cards[~slot] for place in outside for slot in self.sure[place])
        for place in places:
            self.sure.pop(place, None)
            self.linked.pop(place, None)
        for bit in [bit for bit, card in self.card_of.items() if card.back == back]:
            self.drop_bit(bit)
        if not outside:
            self.thinned -= {back}
        self.log_scale -= log(factorial(stock.total()))
        return self._pool(0, sum(self.new_bit(card, n) for card, n in stock.items() if n))

    def _mix(self, places: list[Place]) -> int:
        """Shuffle some cards while others of their back stay hidden elsewhere.

        Slots that could be anything in their pool simply join their pools together. What is
        known of any other slot also tells about the cards outside, so it is split by face first.
        """
        heap = self._new_place(self.back_at(places[0]))
        for place in places:
            self._pour(place, heap)
        self._name_slots(heap, spare_free=True)
        if heap in self.linked:
            kinds = {plus((), *(s & self.live for s in c if s >= 0)) for c in self.contents(heap)}
            if len(kinds) > 1:
                self._name_slots(heap, spare_free=False)
        heaped = self.contents(heap)[0]
        if heap in self.linked:
            fresh = self._empty_cases(heap)
        else:
            known = dict.fromkeys(slot for slot in self.sure.pop(heap) if slot < 0)
            fresh = sum(self.new_bit(self.cards[~slot], heaped.count(slot)) for slot in known)
        free = [slot & self.live for slot in heaped if slot >= 0]
        # A shuffle tells nothing, so the total weight stays as it was.
        orders = prod(factorial(free.count(pool)) for pool in set(free))
        self.log_scale += log(orders) - log(factorial(len(heaped)))
        return self._pool(sum(set(free)), fresh)

    def _empty_cases(self, heap: Place) -> int:
        """Turn the known cards that a linked place may hold into fresh bits, and return those."""
        factor = self.join((heap,))
        most: Counter[int] = Counter()
        for contents, _ in factor.cases:
            most |= Counter(slot for slot in contents[0] if slot < 0)
        bit = {slot: self.new_bit(self.cards[~slot], n) for slot, n in most.items()}
        # The pool gets the most copies that any case brings; each case spends the surplus.
        cases: dict[Case, int] = {}
        scale = prod(perm(n) for n in most.values())
        for (contents, spent), weight in factor.cases.items():
            surplus = most - Counter(contents[0])
            case = (((), *contents[1:]), plus(spent, *(bit[s] for s in surplus.elements())))
            ways = prod(perm(most[slot], n) for slot, n in surplus.items())
            cases[case] = cases.get(case, 0) + weight * scale // ways
        self.store(Factor(factor.places, cases))
        self.log_scale -= log(scale)
        return sum(bit.values())

    def _name_slots(self, place: Place, spare_free: bool) -> None:
        """Split cases by face until a place's slots are known, or free to be any of their pool."""

        def unnamed(slot: int) -> bool:
            # A slot with no face left is not free: naming it ends an impossible sample.
            return slot >= 0 and not (spare_free and 0 < slot & self.live == self.pool_of(slot))

        def faces(slot: int) -> list[tuple[int, Slots]]:
            return [(self.known[self.card_of[bit]], (bit,)) for bit in bits_of(slot)]

        self._refine(place, unnamed, faces)

    def _pool(self, joined: int, fresh: int) -> int:
        """Make one pool of fresh bits and the pools that `joined` touches."""
        pool = fresh | sum(old for old in self.pools if old & joined)
        self.pools = [*(old for old in self.pools if old & self.live and not old & pool), pool]
        return pool & self.live
