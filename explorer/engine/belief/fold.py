"""Folding the table's acts, as one viewer saw them, into cases."""

from collections import Counter
from collections.abc import Collection, Sequence
from math import lcm, log

from explorer.engine.belief.cases import (
    Place,
    Results,
    Slots,
    bits_of,
    minus,
    plus,
)
from explorer.engine.belief.shuffling import Shuffling
from explorer.engine.table.acts import Follower, Route, Seen, back_of
from explorer.engine.table.cards import Card


class Fold(Shuffling, Follower):
    """Cases, plus the zones that their places belong to. It is given only redacted acts."""

    def __init__(self) -> None:
        super().__init__()
        self.rows: dict[str, tuple[int, ...]] = {}  # laid-out zones: their places, top first
        self.bags: dict[str, tuple[str, ...]] = {}  # held zones: the backs they have held

    def places(self, zone: str) -> list[Place]:
        if zone in self.rows:
            return list(self.rows[zone])
        bags = ((zone, back) for back in self.bags[zone])
        return [place for place in bags if place in self.sure or place in self.linked]

    def _bag(self, zone: str, back: str) -> Place:
        if back not in self.bags[zone]:
            self.bags[zone] += (back,)
        return zone, back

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
        bag, place = (zone, back_of(seen)), self._new_place(back_of(seen))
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

        self._refine(place, mixed, lambda slot: [(slot & mask, ()), (slot & ~mask, ())])

    # The verbs

    def _add(self, cards: Sequence[Card], mask: int, zone: str, held: bool) -> None:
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

    def _carry(self, seen: Seen, mask: int, route: Route) -> None:
        source, at, target, to, _, among = route
        place = self._take(source, seen, among) if at is None else self._lift(source, at, seen)
        self._put(place, target, to)

    def _picked(self, seen: Seen, mask: int, route: Route, back: str | None) -> None:
        bag = (route.source, back_of(seen))
        slots = self.sure.get(bag, ())
        if isinstance(seen, str) and len(set(slots)) > 1 and slots[-1] < 0:
            self.sure[bag] = (self._mix([bag]),) * len(slots)  # a pool is cheaper than cases
        self._carry(seen, mask, route)

    def _merge(self, cards: Sequence[Seen], mask: int, source: str, target: str) -> None:
        self._see(cards, mask, source, None)
        for back in dict.fromkeys(map(back_of, cards)):
            self._pour((source, back), self._bag(target, back))

    def _see(self, cards: Sequence[Seen], mask: int, zone: str, start: int | None) -> None:
        if start is not None:
            for place, seen in zip(self.rows[zone][start:], cards, strict=False):
                self._look(place, seen)
        elif cards and isinstance(cards[0], Card):
            for place in [self._take(zone, card) for card in cards]:
                self._put(place, zone)

    def _claim(self, cards: object, mask: int, zone: str, absent: frozenset[Card]) -> None:
        allowed = ~self.mask(absent)

        def without(slots: Slots) -> Results:
            if all(
                slot & allowed if slot >= 0 else self.cards[~slot] not in absent for slot in slots
            ):
                yield (plus((), *(slot if slot < 0 else slot & allowed for slot in slots)),), (), 1

        for place in self.places(zone):
            self.rewrite((place,), without)

    def _shuffle(self, cards: Sequence[Seen], mask: int, zone: str, sources: Sequence[str]) -> None:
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
        self.rows[zone] = tuple(self._new_place(back_of(c), slot[back_of(c)]) for c in cards)
        self._see(cards, mask, zone, 0)
