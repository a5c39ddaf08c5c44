"""Exact counting of a cluster's deals.

Cards that no slot tells apart form a *class*. A factor becomes a polynomial: how many ways it
can use so many cards of each class. The exponents are packed in one integer, so multiplying
two terms is one addition. Slots that may be anything in their pool take what is left, and
need not be counted at all.

Odds come by inclusion and exclusion, from the chance that some given copies of a face all lie
in the places asked about.
"""

from bisect import bisect
from collections import Counter
from collections.abc import Callable, Collection, Iterable
from fractions import Fraction
from functools import cache, cached_property
from itertools import accumulate, product
from math import comb, factorial, log, perm, prod
from random import Random
from typing import NamedTuple

from explorer.engine.belief.cases import Place, Slots
from explorer.engine.belief.cluster import Cluster, Deal, gathered, needs, unknown
from explorer.engine.table.cards import Card

Poly = dict[int, int]
Copies = tuple[tuple[int, int], ...]  # (class, how many of its cards)
MAX_WORK = 150_000  # products of two terms
FEW_CLASSES = 3


class TooMuchWork(Exception):
    """An exact count would pass its budget."""


def _choose(rng: Random, totals: list[int]) -> int:
    """An index, by the running totals of whole-number weights of any size."""
    return bisect(totals, rng.randrange(totals[-1]))


class _Layout(NamedTuple):
    """A case's groups of like slots, their polynomials, and the product of those before each."""

    groups: Counter[tuple[int, Place | None]]
    polys: list[Poly]
    prefixes: list[Poly]


class Count:
    """The exact odds of one cluster. `total` is 0 if it allows no deal."""

    def __init__(self, cluster: Cluster, share: float = 1) -> None:
        """Raises TooMuchWork if counting takes more than that share of the budget."""
        self.cluster = cluster
        self.classes = list(cluster.pools)
        for mask in (slot for slot in cluster.slots if slot > 0):
            parts = (part for old in self.classes for part in (old & mask, old & ~mask))
            self.classes = [part for part in parts if part]
        self.members = [cluster.cards_in(mask) for mask in self.classes]
        self.sizes = [len(cards) for cards in self.members]
        self.by_pool = [[c for c, m in enumerate(self.classes) if m & p] for p in cluster.pools]
        self.known = [slot for slot in cluster.slots if slot < 0]
        # Fields of a key: used of each class; then, for the places asked about, the cards of
        # each class, the free slots of each pool, and each known card.
        firsts = (next(iter(factor.cases)) for factor in cluster.factors)
        most = max(sum(self.sizes), sum(len(slots) for held, _ in firsts for slots in held))
        self.width = most.bit_length() + 1
        top = 1 << (self.width - 1)
        self.guard = sum(top << (self.width * c) for c in range(len(self.classes)))
        self.bias = sum((top - 1 - n) << (self.width * c) for c, n in enumerate(self.sizes))
        self.used = (1 << (self.width * len(self.classes))) - 1
        self.work = MAX_WORK * share
        self._groups: dict[tuple[int, int, bool], Poly] = {}
        self._shapes: dict[tuple[bool, Slots, Slots], Poly] = {}
        self._needs = [[unknown(case) for case in factor.cases] for factor in cluster.factors]
        self.polys = [self._poly(i, ()) for i in range(len(cluster.factors))]
        self._products: dict[tuple[int, ...], Poly] = {(): {0: 1}}
        self.busy = tuple(i for i, poly in enumerate(self.polys) if poly.keys() != {0})
        self._ends: list[dict[int, int]] = [{} for _ in range(len(self.busy) + 1)]
        self.total = self._ways_from(0, 0)
        self.work = float("inf")
        self._alike: dict[object, dict[str, Fraction]] = {}
        self._layouts: dict[tuple[int, int], _Layout] = {}

    @property
    def log_total(self) -> float:
        return log(self.total)

    def _field(self, key: int, index: int) -> int:
        return key >> (self.width * index) & ((1 << self.width) - 1)

    def _spend(self, work: int) -> None:
        self.work -= work
        if self.work < 0:
            raise TooMuchWork

    def _times(self, left: Poly, right: Poly) -> Poly:
        self._spend(len(left) * len(right))
        result: Poly = {}
        bias, guard, get = self.bias, self.guard, result.get
        for a, m in left.items():
            limit = a + bias
            for b, n in right.items():
                if not (limit + b) & guard:
                    result[a + b] = get(a + b, 0) + m * n
        return result

    def _product(self, factors: tuple[int, ...]) -> Poly:
        if factors not in self._products:
            self._products[factors] = self._times(
                self._product(factors[:-1]), self.polys[factors[-1]]
            )
        return self._products[factors]

    # Factors as polynomials

    def _free_pool(self, split: bool, slot: int) -> int | None:
        """The pool whose leftovers a slot takes, if it need not be counted."""
        for i, pool in enumerate(self.cluster.pools):
            # In a factor split into cases with few classes, counting it leaves fewer terms.
            if slot & pool == pool and not (split and len(self.by_pool[i]) <= FEW_CLASSES):
                return i
        return None

    def _group(self, split: bool, slot: int, n: int, asked: bool) -> Poly:
        """The polynomial of `n` like slots."""
        k, width = len(self.classes), self.width
        if slot < 0:
            return {n * asked << (width * (2 * k + len(self.by_pool) + self.known.index(slot))): 1}
        if (pool := self._free_pool(split, slot)) is not None:
            return {n * asked << (width * (2 * k + pool)): 1}
        if (slot, n, asked) not in self._groups:
            units = (1 << (width * c) for c, mask in enumerate(self.classes) if mask & slot)
            one = {unit + asked * (unit << (width * k)): 1 for unit in units}
            rest = self._group(split, slot, n - 1, asked) if n > 1 else {0: 1}
            self._groups[slot, n, asked] = self._times(rest, one)
        return self._groups[slot, n, asked]

    def _shape(self, split: bool, inside: Slots, outside: Slots) -> Poly:
        """The polynomial of sorted slots inside and outside the places asked about."""
        if not inside and not outside:
            return {0: 1}
        if (split, inside, outside) not in self._shapes:
            slots = inside or outside
            n = slots.count(slots[0])
            rest = self._shape(split, inside[n:], outside if inside else outside[n:])
            group = self._group(split, slots[0], n, bool(inside))
            self._shapes[split, inside, outside] = self._times(rest, group)
        return self._shapes[split, inside, outside]

    def _poly(self, index: int, asked: Collection[Place]) -> Poly:
        factor = self.cluster.factors[index]
        chosen = [i for i, place in enumerate(factor.places) if place in asked]
        alike: dict[tuple[Slots, Slots], int] = {}
        for ((held, _), weight), wanted in zip(
            factor.cases.items(), self._needs[index], strict=True
        ):
            inside: Slots = ()
            for i in chosen:
                inside += held[i]
            alike[inside, wanted] = alike.get((inside, wanted), 0) + weight
        poly: Poly = {}
        for (inside, wanted), weight in alike.items():
            outside = list(wanted)
            for slot in inside:
                if slot >= 0:
                    outside.remove(slot)
            terms = self._shape(len(factor.cases) > 1, tuple(sorted(inside)), tuple(outside))
            self._spend(len(terms))
            for key, n in terms.items():
                poly[key] = poly.get(key, 0) + n * weight
        return poly

    # Counting

    def _ways_from(self, stage: int, key: int) -> int:
        """The ways to finish a deal, once the busy factors before `stage` have used `key`."""
        ends = self._ends[stage]
        if key not in ends:
            if stage < len(self.busy):
                ends[key] = self._finish(key, self.polys[self.busy[stage]], stage + 1)
            else:
                self._spend(10)
                used = [self._field(key, c) for c in range(len(self.classes))]
                free = (sum(self.sizes[c] - used[c] for c in pool) for pool in self.by_pool)
                ends[key] = prod(map(perm, self.sizes, used)) * prod(map(factorial, free))
        return ends[key]

    def _finish(self, key: int, poly: Poly, stage: int) -> int:
        """The ways to finish a deal that has used `key`: by `poly`, then from `stage` on."""
        self._spend(len(poly))
        total, limit, guard, known = 0, key + self.bias, self.guard, self._ends[stage].get
        if not limit & guard:
            for b, n in poly.items():
                if not (limit + b) & guard:
                    total += n * (known(key + b) or self._ways_from(stage, key + b))
        return total

    # Odds

    @cached_property
    def _kinds(self) -> dict[tuple[Copies, int], list[str]]:
        """Faces that must have the same odds: by their copies, and their known slots' fields."""
        copies: dict[str, dict[int, int]] = {}
        for c, cards in enumerate(self.members):
            for card in cards:
                spread = copies.setdefault(card.face, {})
                spread[c] = spread.get(c, 0) + 1
        shown: dict[str, int] = {}
        for field, slot in enumerate(self.known, 2 * len(self.classes) + len(self.by_pool)):
            face = self.cluster.cases.cards[~slot].face
            shown[face] = shown.get(face, 0) | ((1 << self.width) - 1) << (self.width * field)
        kinds: dict[tuple[Copies, int], list[str]] = {}
        for face in copies | shown:
            kind = tuple(copies.get(face, {}).items()), shown.get(face, 0)
            kinds.setdefault(kind, []).append(face)
        return kinds

    def present(self, places: Collection[Place]) -> dict[str, Fraction]:
        """For each face, the chance that these places hold one."""
        inside, asked = {0: 1}, set()
        for i, factor in enumerate(self.cluster.factors):
            if any(place in places for place in factor.places):
                inside = self._times(inside, self._poly(i, places))
                asked.add(i)
        stage = max((n + 1 for n, i in enumerate(self.busy) if i in asked), default=0)
        before = tuple(i for i in self.busy[:stage] if i not in asked)
        signature = (before, stage, frozenset(inside.items()))
        if signature not in self._alike:
            ways = cache(lambda key: self._finish(key, self._product(before), stage))
            self._alike[signature] = self._present(inside, ways)
        return self._alike[signature]

    def _present(self, inside: Poly, ways: Callable[[int], int]) -> dict[str, Fraction]:
        @cache
        def all_inside(copies: Copies, shown: int) -> int:
            terms = {key: n for key, n in inside.items() if not key & shown} if shown else inside
            return self._all_inside(copies, terms, ways)

        total, result = all_inside((), 0), dict[str, Fraction]()
        for (copies, shown), faces in self._kinds.items():
            # Over one denominator, since adding fractions one by one is slow.
            scale, none = prod(perm(self.sizes[c], m) for c, m in copies), 0
            for counts in product(*(range(m + 1) for _, m in copies)):
                share = (-1) ** sum(counts)
                for (c, m), j in zip(copies, counts, strict=True):
                    share *= comb(m, j) * perm(self.sizes[c] - j, m - j)
                some = tuple((c, j) for (c, _), j in zip(copies, counts, strict=True) if j)
                none += share * all_inside(some, shown)
            result |= dict.fromkeys(faces, Fraction(scale * total - none, scale * total))
        return result

    def _all_inside(self, copies: Copies, inside: Poly, ways: Callable[[int], int]) -> int:
        """The deals, each counted once for every way to name such cards inside, in order."""
        k, width, full = len(self.classes), self.width, (1 << self.width) - 1
        total = 0
        for loose in product(*(range(j + 1) for _, j in copies)):  # those in uncounted slots
            more, choices, picks = 0, 1, dict[int, int]()
            for (c, j), n in zip(copies, loose, strict=True):
                pool = 2 * k + next(i for i, classes in enumerate(self.by_pool) if c in classes)
                picks[k + c], picks[pool] = j - n, picks.get(pool, 0) + n
                more, choices = more + (n << (width * c)), choices * comb(j, n)
            wanted = [(width * field, n) for field, n in picks.items() if n]
            for key, weight in inside.items():
                for shift, n in wanted:
                    weight *= perm(key >> shift & full, n)
                if weight:
                    total += choices * weight * ways((key & self.used) + more)
        return total

    # Sampling

    def sample(self, rng: Random) -> Deal:
        """One deal, each with exactly its own chance."""
        key, share_of = 0, {}
        for stage, i in enumerate(self.busy, 1):
            terms = [t for t in self.polys[i].items() if not (key + self.bias + t[0]) & self.guard]
            weights = (n * self._ways_from(stage, key + part) for part, n in terms)
            share_of[i] = terms[_choose(rng, [*accumulate(weights)])][0]
            key += share_of[i]
        piles = [rng.sample(cards, len(cards)) for cards in self.members]
        dealt: list[tuple[Place | None, Card]] = []
        free: list[list[Place | None]] = [[] for _ in self.by_pool]
        for i, factor in enumerate(self.cluster.factors):
            for (slot, place), n, part in self._unfold(rng, i, share_of.get(i, 0)):
                if slot < 0:
                    dealt += [(place, self.cluster.cases.cards[~slot])] * n
                elif (pool := self._free_pool(len(factor.cases) > 1, slot)) is not None:
                    free[pool] += [place] * n
                else:
                    for c, pile in enumerate(piles):
                        dealt += [(place, pile.pop()) for _ in range(self._field(part, c))]
        for places, classes in zip(free, self.by_pool, strict=True):
            rest = [card for c in classes for card in piles[c]]
            rng.shuffle(rest)
            dealt += zip(places, rest, strict=True)
        return gathered(dealt)

    def _unfold(
        self, rng: Random, index: int, key: int
    ) -> Iterable[tuple[tuple[int, Place | None], int, int]]:
        """Choose a case that gives `key`, and each group of like slots' share of it."""
        factor = self.cluster.factors[index]
        split = len(factor.cases) > 1
        rows = zip(factor.cases.values(), self._needs[index], strict=True)
        weights = (weight * self._shape(split, (), wanted).get(key, 0) for weight, wanted in rows)
        case = _choose(rng, [*accumulate(weights)]) if split else 0
        if (index, case) not in self._layouts:  # many samples fall on the same few cases
            groups = Counter(needs(factor, list(factor.cases)[case]))
            polys = [self._group(split, slot, n, False) for (slot, _), n in groups.items()]
            prefixes = list(accumulate(polys[:-1], self._times, initial={0: 1}))
            self._layouts[index, case] = _Layout(groups, polys, prefixes)
        groups, polys, prefixes = self._layouts[index, case]
        return zip(groups, groups.values(), self._share(rng, key, polys, prefixes), strict=True)

    @staticmethod
    def _share(rng: Random, key: int, polys: list[Poly], prefixes: list[Poly]) -> list[int]:
        """Split a product's term into one term of each polynomial, in proportion."""
        parts = []
        for poly, before in zip(polys[::-1], prefixes[::-1], strict=False):
            totals = [*accumulate([n * before.get(key - k, 0) for k, n in poly.items()])]
            part = list(poly)[_choose(rng, totals)]
            parts.append(part)
            key -= part
        return parts[::-1]
