"""Folding the table's acts, as one viewer saw them, into cases."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from math import factorial, lcm, log, perm, prod
from random import Random

from explorer.engine.belief.cases import (
    Case,
    Cases,
    Contents,
    Factor,
    Place,
    Slots,
    bits_of,
    minus,
    plus,
)
from explorer.engine.belief.cluster import clusters
from explorer.engine.belief.guessing import solved
from explorer.engine.cards import Card
from explorer.engine.table import Act

Seen = Card | str  # a card, or only its back
Results = Iterator[tuple[Contents, Slots, int]]


def _back(seen: Seen) -> str:
    return seen if isinstance(seen, str) else seen.back


class Fold(Cases):
    """Cases, plus the zones that their places belong to. It is given only redacted acts."""

    def __init__(self) -> None:
        super().__init__()
        self.rows: dict[str, tuple[int, ...]] = {}  # laid-out zones: their places, top first
        self.bags: dict[str, tuple[str, ...]] = {}  # held zones: the backs they have held
        self.stock: dict[Card, int] = {}

    def apply(self, act: Act) -> None:
        verb, cards, _, *details = act
        getattr(self, f"_{verb}")(cards, *details)

    def places(self, zone: str) -> list[Place]:
        if zone in self.rows:
            return list(self.rows[zone])
        bags = ((zone, back) for back in self.bags[zone])
        return [place for place in bags if place in self.sure or place in self.linked]

    def _new_place(self, back: str, slot: int | None = None) -> int:
        self.next_place += 1
        self.backs[self.next_place] = back
        if slot is not None:
            self.sure[self.next_place] = (slot,)
        return self.next_place

    def _bag(self, zone: str, back: str) -> Place:
        if back not in self.bags[zone]:
            self.bags[zone] += (back,)
        return zone, back

    def _pour(self, source: Place, target: Place) -> None:
        if source in self.linked or target in self.linked:
            self.rewrite((target, source), lambda old, new: [((plus(old, *new), ()), (), 1)])
        elif slots := self.sure.pop(source, None):
            self.sure[target] = plus(self.sure.get(target, ()), *slots)

    def _put(self, place: int, zone: str, to: int | None = None) -> None:
        if zone in self.rows:
            row = self.rows[zone]
            self.rows[zone] = (*row, place) if to is None else (*row[:to], place, *row[to:])
        else:
            self._pour(place, self._bag(zone, self.backs[place]))

    def _lift(self, zone: str, at: int, seen: Seen) -> int:
        row = self.rows[zone]
        self.rows[zone] = row[:at] + row[at + 1 :]
        self._look(row[at], seen)
        return row[at]

    def _being(self, slot: int, card: Card) -> list[Slots]:
        """The ways in which a slot can be this card, each as the bits that it spends."""
        if slot < 0:
            return [()] if slot == self.known[card] else []
        return [(bit,) for bit in bits_of(slot & self.mask_of.get(card, 0))]

    def _look(self, place: int, seen: Seen) -> None:
        if isinstance(seen, Card) and self.sure.get(place) != (known := (self.known[seen],)):
            if place in self.sure and len(ways := self._being(self.sure[place][0], seen)) == 1:
                self._settle([(place, known)], ways[0])
                return
            self.rewrite(
                (place,), lambda slots: [((known,), way, 1) for way in self._being(slots[0], seen)]
            )

    def _take(self, zone: str, seen: Seen, among: Collection[Card] | None = None) -> int:
        """Take a card from a held zone: any copy of a shown one, else any that was allowed."""
        bag, place = (zone, _back(seen)), self._new_place(_back(seen))
        if isinstance(seen, Card):
            known, slots = (self.known[seen],), self.sure.get(bag, ())
            if slots and slots[0] == slots[-1] and len(ways := self._being(slots[0], seen)) == 1:
                self._settle([(bag, slots[1:]), (place, known)], ways[0])  # like slots: no cases
                self.log_scale += log(len(slots))
                return place

            def shown(slots: Slots, _: Slots) -> Results:
                for slot in dict.fromkeys(slots):
                    for way in self._being(slot, seen):
                        yield (minus(slots, slot), known), way, slots.count(slot)

            self.rewrite((bag, place), shown)
            return place
        size = len(self.contents(bag)[0])
        mask, scale = -1 if among is None else self.mask(among), lcm(*range(1, size + 1))
        if among is not None:
            self._split(bag, mask)

        def allowed(slot: int) -> bool:
            return bool(slot & mask) if slot >= 0 else among is None or self.cards[~slot] in among

        def concealed(slots: Slots, _: Slots) -> Results:
            legal = Counter(filter(allowed, slots))
            for slot, copies in legal.items():
                yield (minus(slots, slot), (slot,)), (), copies * scale // legal.total()

        self.rewrite((bag, place), concealed)
        return place

    def _split(self, place: Place, mask: int) -> None:
        """Split cases until each slot of a place lies wholly inside `mask` or wholly outside."""

        def mixed(slot: int) -> bool:
            return slot > 0 and bool(slot & mask and slot & ~mask & self.live)

        def split(slots: Slots) -> Results:
            slot = next(filter(mixed, slots), None)
            if slot is None:
                yield (slots,), (), 1
            else:
                for part in (slot & mask, slot & ~mask):
                    yield (plus(minus(slots, slot), part),), (), 1

        while any(mixed(slot) for slots in self.contents(place) for slot in slots):
            self.rewrite((place,), split)

    # One method a verb of the table

    def _add(self, cards: Sequence[Card], zone: str, held: bool) -> None:
        for card in cards:
            self.stock[card] = self.stock.get(card, 0) + 1
            if card not in self.known:
                self.known[card] = ~len(self.cards)
                self.cards += (card,)
        if held:
            self.bags[zone] = ()
        else:
            self.rows[zone] = ()
        for card in cards:
            self._put(self._new_place(card.back, self.known[card]), zone)

    def _move(
        self,
        cards: Sequence[Seen],
        source: str,
        at: int | None,
        target: str,
        to: int | None,
        among: Collection[Card] | None,
    ) -> None:
        seen = cards[0]
        place = self._take(source, seen, among) if at is None else self._lift(source, at, seen)
        self._put(place, target, to)

    def _pick(self, cards: Sequence[Seen], source: str, _: None, target: str, *__: object) -> None:
        bag = (source, _back(cards[0]))
        slots = self.sure.get(bag, ())
        if isinstance(cards[0], str) and len(set(slots)) > 1 and slots[-1] < 0:
            self.sure[bag] = (self._mix([bag]),) * len(slots)  # a pool is cheaper than cases
        self._put(self._take(source, cards[0]), target)

    def _deal(self, cards: Sequence[Seen], source: str, target: str) -> None:
        for seen in cards:
            self._put(self._lift(source, 0, seen), target)

    def _merge(self, cards: Sequence[Seen], source: str, target: str) -> None:
        self._see(cards, source, None)
        for back in dict.fromkeys(map(_back, cards)):
            self._pour((source, back), self._bag(target, back))

    def _see(self, cards: Sequence[Seen], zone: str, start: int | None) -> None:
        if start is not None:
            for place, seen in zip(self.rows[zone][start:], cards, strict=False):
                self._look(place, seen)
        elif cards and isinstance(cards[0], Card):
            for place in [self._take(zone, card) for card in cards]:
                self._put(place, zone)

    def _claim(self, _: object, zone: str, absent: Collection[Card]) -> None:
        mask = self.mask(absent)

        def without(slots: Slots) -> Results:
            if all(
                slot & ~mask if slot >= 0 else self.cards[~slot] not in absent for slot in slots
            ):
                yield (plus((), *(slot if slot < 0 else slot & ~mask for slot in slots)),), (), 1

        for place in self.places(zone):
            self.rewrite((place,), without)

    def _shuffle(self, cards: Sequence[Seen], zone: str, sources: Sequence[str]) -> None:
        inside: dict[str, list[Place]] = {}
        for name in dict.fromkeys((zone, *sources)):
            for place in self.places(name):
                inside.setdefault(self.back_at(place), []).append(place)
            if name in self.rows:
                self.rows[name] = ()
        every: dict[str, list[Place]] = {}
        for place in (*self.sure, *self.linked):
            every.setdefault(self.back_at(place), []).append(place)
        slot = {back: self._remix(back, places, every[back]) for back, places in inside.items()}
        self.backs = {p: b for p, b in self.backs.items() if p in self.sure or p in self.linked}
        self.rows[zone] = tuple(self._new_place(_back(c), slot[_back(c)]) for c in cards)
        self._see(cards, zone, 0)

    # Shuffling cards of one back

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

        def name(slots: Slots) -> Results:
            slot = next(filter(unnamed, slots), None)
            if slot is None:
                yield (slots,), (), 1
            else:
                for bit in bits_of(slot):
                    yield (plus(minus(slots, slot), self.known[self.card_of[bit]]),), (bit,), 1

        while any(unnamed(slot) for slots in self.contents(place) for slot in slots):
            self.rewrite((place,), name)

    def _pool(self, joined: int, fresh: int) -> int:
        """Make one pool of fresh bits and the pools that `joined` touches."""
        pool = fresh | sum(old for old in self.pools if old & joined)
        self.pools = [*(old for old in self.pools if old & self.live and not old & pool), pool]
        return pool & self.live
