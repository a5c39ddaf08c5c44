"""What a viewer knows about the cards, as slots and weighted cases.

A *pool* is a set of cards that a shuffle mixed. Each different card of a pool has a bit.
A *slot* is one card on the table: a mask of the bits it may be or, if negative, a known card.
A *place* holds slots: a laid-out card, or the cards of one back in a held zone.
Where the viewer can't tell which slot went where, places are linked in a *factor* of cases.
Factors are independent but for drawing on the same pools, so their cases never multiply.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import product
from math import isqrt, log, prod
from operator import itemgetter
from random import Random
from typing import NamedTuple, Self

from explorer.engine.table.cards import Card

Place = int | tuple[str, str]
Slots = tuple[int, ...]
Contents = tuple[Slots, ...]
# Each place's slots, and the bits of cards that this case alone takes out of their pools.
Case = tuple[Contents, Slots]
Results = Iterator[tuple[Contents, Slots, int]]
Change = Callable[..., Iterable[tuple[Contents, Slots, int]]]

MAX_EXACT_CASES = 1500
REPLICATES = 8  # independent samples of the cases, whose spread gives the error


class Factor(NamedTuple):
    places: tuple[Place, ...]
    cases: dict[Case, int]


class TooManyCases(Exception):
    """An exact belief would pass its budget."""


class NoCaseLeft(Exception):
    """No case fits what was seen."""


def bits_of(mask: int) -> list[int]:
    found = []
    while mask:
        found.append(mask & -mask)
        mask &= mask - 1
    return found


def plus(slots: Slots, *more: int) -> Slots:
    return tuple(sorted((*slots, *more)))


def minus(slots: Slots, slot: int) -> Slots:
    i = slots.index(slot)
    return slots[:i] + slots[i + 1 :]


class Cases:
    """The pools, and the slots of every place. With `keep`, cases past the budget are sampled."""

    def __init__(self) -> None:
        self.cards: tuple[Card, ...] = ()  # the known slot ~i is cards[i]
        self.known: dict[Card, int] = {}
        self.pools: list[int] = []
        self.live = 0  # bits that still have a card
        self.count: dict[int, int] = {}
        self.card_of: dict[int, Card] = {}
        self.mask_of: dict[Card, int] = {}
        self.next_bit = 1
        self.sure: dict[Place, Slots] = {}
        self.linked: dict[Place, Factor] = {}
        self.backs: dict[int, str] = {}  # of each laid-out place
        self.keep = 0
        self.seed = self.thinnings = self.next_place = 0
        self.thinned: frozenset[str] = frozenset()  # backs whose cases are a sample
        # The log of all that was divided out of the weights. It puts samples on one scale.
        self.log_scale = 0.0

    def copy(self) -> Self:
        new = object.__new__(type(self))
        new.__dict__ = {
            k: v.copy() if type(v) in (dict, list) else v for k, v in vars(self).items()
        }
        return new

    def back_at(self, place: Place) -> str:
        return self.backs[place] if isinstance(place, int) else place[1]

    def _new_place(self, back: str, slot: int | None = None) -> int:
        self.next_place += 1
        self.backs[self.next_place] = back
        if slot is not None:
            self.sure[self.next_place] = (slot,)
        return self.next_place

    def new_bit(self, card: Card, count: int) -> int:
        bit, self.next_bit = self.next_bit, self.next_bit << 1
        self.count[bit], self.card_of[bit] = count, card
        self.mask_of[card] = self.mask_of.get(card, 0) | bit
        self.live |= bit
        return bit

    def drop_bit(self, bit: int) -> None:
        del self.count[bit]
        self.mask_of[self.card_of.pop(bit)] &= ~bit
        self.live &= ~bit

    def mask(self, cards: Iterable[Card]) -> int:
        return sum(self.mask_of.get(card, 0) for card in cards)

    def pool_of(self, slot: int) -> int:
        return next((pool & self.live for pool in self.pools if pool & slot), 0)

    def contents(self, place: Place) -> list[Slots]:
        """What a place holds, in each of its cases."""
        if factor := self.linked.get(place):
            i = factor.places.index(place)
            return [contents[i] for contents, _ in factor.cases]
        return [self.sure.get(place, ())]

    def rewrite(self, places: Sequence[Place], change: Change) -> None:
        """Replace each case by those that `change(*slots of each place)` yields.

        It yields (the places' new slots, bits taken out of their pools, weight).
        """
        live, n = self.live, len(places)
        if not self.linked or not any(place in self.linked for place in places):
            before = (self._alive(self.sure.get(place, ()), live) for place in places)
            results = list(change(*before))
            if len(results) == 1:
                self._settle(zip(places, results[0][0], strict=True), results[0][1])
                self.log_scale += log(results[0][2])
                return
        factor = self.join(places)
        cases: dict[Case, int] = {}
        changed = cache(lambda old: list(change(*(self._alive(slots, live) for slots in old))))
        for (contents, spent), weight in factor.cases.items():
            for after, taken, share in changed(contents[:n]):
                case = (after + contents[n:], plus(spent, *taken) if taken else spent)
                cases[case] = cases.get(case, 0) + weight * share
        self.store(Factor(factor.places, cases))

    def _pour(self, source: Place, target: Place) -> None:
        if source in self.linked or target in self.linked:
            self.rewrite((target, source), lambda old, new: [((plus(old, *new), ()), (), 1)])
        elif slots := self.sure.pop(source, None):
            self.sure[target] = plus(self.sure.get(target, ()), *slots)

    def _refine(
        self,
        place: Place,
        vague: Callable[[int], bool],
        parts: Callable[[int], list[tuple[int, Slots]]],
    ) -> None:
        """Split cases until no slot of a place is vague. A part is (a slot, the bits it spends)."""

        def split(slots: Slots) -> Results:
            slot = next(filter(vague, slots), None)
            if slot is None:
                yield (slots,), (), 1
            else:
                for part, spent in parts(slot):
                    yield (plus(minus(slots, slot), part),), spent, 1

        while any(vague(slot) for slots in self.contents(place) for slot in slots):
            self.rewrite((place,), split)

    @staticmethod
    def _alive(slots: Slots, live: int) -> Slots:
        if not slots or slots[-1] < 0:
            return slots
        return tuple(sorted([slot if slot < 0 else slot & live for slot in slots]))

    def _settle(self, places: Iterable[tuple[Place, Slots]], spent: Iterable[int]) -> None:
        for place, slots in places:
            self.linked.pop(place, None)
            if slots:
                self.sure[place] = slots
            else:
                self.sure.pop(place, None)
        for bit in spent:
            self.log_scale += log(self.count[bit])
            self.count[bit] -= 1
            if not self.count[bit]:
                self.drop_bit(bit)

    def join(self, places: Sequence[Place]) -> Factor:
        """One factor that holds these places, first and in this order."""
        parts: dict[Place, Factor] = {}
        for place in places:
            factor = self.linked.get(place) or Factor(
                (place,), {((self.sure.get(place, ()),), ()): 1}
            )
            parts[factor.places[0]] = factor
        joined, *others = parts.values()
        for other in others:
            if len(joined.cases) * len(other.cases) > 4 * self._budget():
                side = isqrt(4 * max(self._budget(), self.keep))
                joined, other = self._thin(joined, side), self._thin(other, side)
            pairs = product(joined.cases.items(), other.cases.items())
            cases = {(a[0] + b[0], plus(a[1], *b[1])): v * w for (a, v), (b, w) in pairs}
            joined = Factor(joined.places + other.places, cases)
        order = (*places, *(place for place in joined.places if place not in places))
        if order == joined.places:
            return joined
        pick = itemgetter(*map(joined.places.index, order))
        return Factor(order, {(pick(c), spent): w for (c, spent), w in joined.cases.items()})

    def store(self, factor: Factor) -> None:
        """Keep a factor's possible cases, and unlink whatever is the same in all of them."""
        cases = self._possible(factor.cases)
        if not cases:
            raise NoCaseLeft
        if len(cases) > self._budget():
            cases = self._thin(Factor(factor.places, cases), self.keep).cases
        first = next(iter(cases))
        common = Counter(first[1])
        for spent in {spent for _, spent in cases} if common else ():
            common &= Counter(spent)
        vary = [i for i, slots in enumerate(first[0]) if any(c[i] != slots for c, _ in cases)]
        if not vary and len(cases) > 1:
            vary = [0]  # the cases differ in spent cards alone, and need a place to hang on
        same = ((place, first[0][i]) for i, place in enumerate(factor.places) if i not in vary)
        self._settle(same, common.elements())
        if vary:
            if common or len(vary) < len(factor.places):
                spents = {spent for _, spent in cases}
                rest = {s: plus((), *(Counter(s) - common).elements()) for s in spents}
                cases = {(tuple([c[i] for i in vary]), rest[s]): w for (c, s), w in cases.items()}
            linked = Factor(tuple(factor.places[i] for i in vary), cases)
            for place in linked.places:
                self.sure.pop(place, None)
                self.linked[place] = linked
        else:
            self.log_scale += log(cases[first])

    def _possible(self, cases: dict[Case, int]) -> dict[Case, int]:
        """The cases that spend no more cards than there are, and leave every slot a face."""
        count, live = self.count, self.live
        spents = {spent for _, spent in cases}
        over = {s for s in spents if any(s.count(bit) > count.get(bit, 0) for bit in s)}
        held = {slots for contents, _ in cases for slots in contents}
        dead = {slots for slots in held if not all(slot < 0 or slot & live for slot in slots)}
        if not over and not dead:
            return cases
        return {c: w for c, w in cases.items() if c[1] not in over and dead.isdisjoint(c[0])}

    def _budget(self) -> int:
        return self.keep if self.thinned else max(REPLICATES * self.keep, MAX_EXACT_CASES)

    def promise(self, factor: Factor) -> list[float]:
        """Roughly how likely each case is, taking its slots as independent. Sums to 1."""

        def size(mask: int) -> int:
            return sum(self.count[bit] for bit in bits_of(mask & self.live))

        share = cache(lambda slot: size(slot) / max(size(self.pool_of(slot)), 1))
        shares = cache(lambda slots: prod(share(slot) for slot in slots if slot >= 0))
        top = max(factor.cases.values())
        rough = [
            max(weight / top * shares(spent) * prod(map(shares, contents)), 1e-200)
            for (contents, spent), weight in factor.cases.items()
        ]
        total = sum(rough)
        return [guess / total for guess in rough]

    def _thin(self, factor: Factor, size: int) -> Factor:
        """Sample about `size` cases, each weighted up by its chance of being kept: no bias."""
        if not self.keep:
            raise TooManyCases
        if len(factor.cases) <= size:
            return factor
        self.thinnings = self.thinnings + 1 if self.thinned else 0  # each needs its own luck
        self.thinned |= {self.back_at(place) for place in factor.places}
        rng = Random(f"{self.seed}/{self.thinnings}")
        rows = list(zip(factor.cases.items(), self.promise(factor), strict=True))
        rng.shuffle(rows)
        kept, mark = {}, rng.random()
        for (case, weight), promise in rows:
            # Some room goes to all cases alike, since what looks unlikely now may yet be seen.
            chance = min(1.0, size * (0.8 * promise + 0.2 / len(rows)))
            mark += chance
            if mark >= 1:
                mark -= 1
                kept[case] = weight * round(2**30 / chance)
        spare = max(0, min(kept.values()).bit_length() - 60)
        self.log_scale += (spare - 30) * log(2)
        return Factor(factor.places, {case: weight >> spare for case, weight in kept.items()})
