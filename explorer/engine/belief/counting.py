"""Exact counting of a cluster's deals.

Cards that no slot tells apart form a *class*. A factor becomes a polynomial: how many ways it
can use so many cards of each class. The exponents are packed in one integer, so multiplying
two terms is one addition. Slots that may be anything in their pool take what is left, and
need not be counted at all.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from fractions import Fraction
from itertools import accumulate, product
from math import comb, factorial, perm, prod
from random import Random

from explorer.engine.belief.cases import Case, Factor, Place
from explorer.engine.belief.cluster import Cluster, Deal, needs
from explorer.engine.cards import Card

Poly = dict[int, int]
MAX_WORK = 80_000  # products of two terms


class TooMuchWork(Exception):
    """An exact count would pass its budget."""


def _choose(rng: Random, weights: Iterable[int]) -> int:
    """An index, by whole-number weights of any size."""
    totals = list(accumulate(weights))
    mark = rng.randrange(totals[-1])
    return next(i for i, total in enumerate(totals) if mark < total)


class Count:
    """The exact odds of one cluster. `total` is 0 if it allows no deal."""

    def __init__(self, cluster: Cluster) -> None:
        self.cluster, cases = cluster, cluster.cases
        self.classes = list(cluster.pools)
        slots = {s: None for f in cluster.factors for c in f.cases for s, _ in needs(f, c)}
        for mask in (slot for slot in slots if slot > 0):
            parts = (part for old in self.classes for part in (old & mask, old & ~mask))
            self.classes = [part for part in parts if part]
        self.members = [cluster.cards_in(mask) for mask in self.classes]
        self.sizes = [len(cards) for cards in self.members]
        self.by_pool = [[c for c, m in enumerate(self.classes) if m & p] for p in cluster.pools]
        self.known = [cases.cards[~slot] for slot in slots if slot < 0]
        # Fields of a key: used of each class; then, for the places asked about, the cards of
        # each class, the free slots of each pool, and each known card.
        most = max(
            [sum(self.sizes), *(len(needs(f, next(iter(f.cases)))) for f in cluster.factors)]
        )
        self.width = (most * len(cluster.factors) if self.known else most).bit_length() + 1
        top = 1 << (self.width - 1)
        self.guard = sum(top << (self.width * c) for c in range(len(self.classes)))
        self.bias = sum((top - 1 - n) << (self.width * c) for c, n in enumerate(self.sizes))
        self.used = (1 << (self.width * len(self.classes))) - 1
        self.work: float = MAX_WORK
        self._groups: dict[tuple[int, int, bool], Poly] = {}
        self._ways: dict[int, int] = {}
        self.polys = [self._poly(factor, ()) for factor in cluster.factors]
        self._products: dict[tuple[int, ...], Poly] = {(): {0: 1}}
        self.busy = tuple(i for i, poly in enumerate(self.polys) if poly.keys() != {0})
        self.total = sum(n * self._ways_to(key) for key, n in self._product(self.busy).items())
        self.work = float("inf")
        self._alike: dict[object, dict[str, Fraction]] = {}

    def _field(self, key: int, index: int) -> int:
        return key >> (self.width * index) & ((1 << self.width) - 1)

    def _times(self, left: Poly, right: Poly) -> Poly:
        self.work -= len(left) * len(right)
        if self.work < 0:
            raise TooMuchWork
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

    def _free_pool(self, factor: Factor, slot: int) -> int | None:
        """The pool whose leftovers a slot takes, if it need not be counted."""
        for i, pool in enumerate(self.cluster.pools):
            # Among cases with few classes, counting these slots too leaves fewer terms.
            if slot & pool == pool and not (len(factor.cases) > 1 and len(self.by_pool[i]) <= 2):
                return i
        return None

    def _group(self, factor: Factor, slot: int, n: int, asked: bool) -> Poly:
        """The polynomial of `n` like slots."""
        k, width = len(self.classes), self.width
        if slot < 0:
            field = 2 * k + len(self.by_pool) + self.known.index(self.cluster.cases.cards[~slot])
            return {n * asked << (width * field): 1}
        if (pool := self._free_pool(factor, slot)) is not None:
            return {n * asked << (width * (2 * k + pool)): 1}
        if (slot, n, asked) not in self._groups:
            units = (1 << (width * c) for c, mask in enumerate(self.classes) if mask & slot)
            one = {unit + asked * (unit << (width * k)): 1 for unit in units}
            rest = self._group(factor, slot, n - 1, asked) if n > 1 else {0: 1}
            self._groups[slot, n, asked] = self._times(rest, one)
        return self._groups[slot, n, asked]

    def _case_poly(self, factor: Factor, case: Case, asked: Collection[Place]) -> Poly:
        poly = {0: factor.cases[case]}
        for (slot, place), n in Counter(needs(factor, case)).items():
            if slot >= 0 or place in asked:
                poly = self._times(poly, self._group(factor, slot, n, place in asked))
        return poly

    def _poly(self, factor: Factor, asked: Collection[Place]) -> Poly:
        poly: Poly = {}
        for case in factor.cases:
            for key, n in self._case_poly(factor, case, asked).items():
                poly[key] = poly.get(key, 0) + n
        return poly

    def _ways_to(self, key: int) -> int:
        """The deals of real cards that fit one choice of a class for each counted slot."""
        key &= self.used
        if key not in self._ways:
            used = [self._field(key, c) for c in range(len(self.classes))]
            free = (sum(self.sizes[c] - used[c] for c in pool) for pool in self.by_pool)
            self._ways[key] = prod(map(perm, self.sizes, used)) * prod(map(factorial, free))
        return self._ways[key]

    def absent(self, places: Collection[Place]) -> dict[str, Fraction]:
        """For each face, the chance that none of these places holds one."""
        inside, asked = {0: 1}, set()
        for i, factor in enumerate(self.cluster.factors):
            if any(place in places for place in factor.places):
                inside = self._times(inside, self._poly(factor, places))
                asked.add(i)
        others = tuple(i for i in self.busy if i not in asked)
        signature = (others, frozenset(inside.items()))
        if signature not in self._alike:
            terms = self._times(inside, self._product(others))
            self._alike[signature] = self._absent(
                {k: n * self._ways_to(k) for k, n in terms.items()}
            )
        return self._alike[signature]

    def _absent(self, terms: Poly) -> dict[str, Fraction]:
        copies: dict[str, Counter[int]] = {card.face: Counter() for card in self.cluster.cards}
        for c, cards in enumerate(self.members):
            for card in cards:
                copies[card.face][c] += 1
        first_known = 2 * len(self.classes) + len(self.by_pool)
        chances: dict[object, Fraction] = {}
        result = {}
        for face, spread in copies.items():
            known = tuple(first_known + i for i, c in enumerate(self.known) if c.face == face)
            kind = (tuple(spread.items()), known)
            if kind not in chances:
                chances[kind] = self._none_of(terms, spread, known)
            result[face] = chances[kind]
        return result

    def _none_of(self, terms: Poly, spread: dict[int, int], known: Sequence[int]) -> Fraction:
        k, full = len(self.classes), (1 << self.width) - 1
        pools = [(i, pool) for i, pool in enumerate(self.by_pool) if any(c in spread for c in pool)]
        fields = [*spread, *(k + c for c in spread), *(2 * k + i for i, _ in pools)]
        if any(self._field(key, 2 * k + i) for key in terms for i, _ in pools):
            fields += [c for _, pool in pools for c in pool]
        needed = sum(full << (self.width * field) for field in set(fields))
        shown = sum(full << (self.width * field) for field in known)
        merged: Poly = {}
        for key, weight in terms.items():
            if not key & shown:
                merged[key & needed] = merged.get(key & needed, 0) + weight
        sums: dict[int, int] = {}  # by denominator: adding fractions one by one is slow
        for key, weight in merged.items():
            below = 1
            for i, pool in pools:
                good, all_ways = self._missing(key, i, {c: spread[c] for c in pool if c in spread})
                weight, below = weight * good, below * all_ways
            sums[below] = sums.get(below, 0) + weight
        total = sum(terms.values())
        return sum((Fraction(n, below * total) for below, n in sums.items()), Fraction(0))

    def _missing(self, key: int, pool: int, spread: dict[int, int]) -> tuple[int, int]:
        """The chance, as a ratio, that a pool's copies of a face all lie outside the places."""
        k = len(self.classes)
        mine = self._field(key, 2 * k + pool)
        rows = [
            (self.sizes[c], self._field(key, c), self._field(key, k + c), m)
            for c, m in spread.items()
        ]
        all_ways = prod(comb(size, m) for size, _, _, m in rows)
        if not mine:
            return prod(comb(size - inside, m) for size, _, inside, m in rows), all_ways
        free = sum(self.sizes[c] - self._field(key, c) for c in self.by_pool[pool])
        good = 0
        for loose in product(*(range(m + 1) for *_, m in rows)):  # copies in uncounted slots
            ways = prod(
                comb(used - inside, m - j) * comb(size - used, j)
                for (size, used, inside, m), j in zip(rows, loose, strict=True)
            )
            good += ways and ways * comb(free - sum(loose), mine)
        return good, all_ways * comb(free, mine)

    def sample(self, rng: Random) -> Deal:
        """One deal, each with exactly its own chance."""
        terms = self._product(self.busy)
        key = list(terms)[_choose(rng, (n * self._ways_to(k) for k, n in terms.items()))]
        prefixes = [self._product(self.busy[:i]) for i in range(len(self.busy))]
        shares = self._share(rng, key, [self.polys[i] for i in self.busy], prefixes)
        share_of = dict(zip(self.busy, shares, strict=True))
        piles = [rng.sample(cards, len(cards)) for cards in self.members]
        dealt: list[tuple[Place | None, Card]] = []
        free: list[list[Place | None]] = [[] for _ in self.by_pool]
        for i, factor in enumerate(self.cluster.factors):
            for (slot, place), n, part in self._unfold(rng, factor, share_of.get(i, 0)):
                if slot < 0:
                    dealt += [(place, self.cluster.cases.cards[~slot])] * n
                elif (pool := self._free_pool(factor, slot)) is not None:
                    free[pool] += [place] * n
                else:
                    for c, pile in enumerate(piles):
                        dealt += [(place, pile.pop()) for _ in range(self._field(part, c))]
        for places, classes in zip(free, self.by_pool, strict=True):
            rest = [card for c in classes for card in piles[c]]
            rng.shuffle(rest)
            dealt += zip(places, rest, strict=True)
        deal: Deal = {}
        for place, card in dealt:
            if place is not None:
                deal.setdefault(place, []).append(card)
        return deal

    def _unfold(
        self, rng: Random, factor: Factor, key: int
    ) -> Iterable[tuple[tuple[int, Place | None], int, int]]:
        """Choose a case that gives `key`, and each group of like slots' share of it."""
        cases = list(factor.cases)
        if len(cases) > 1:
            cases = [
                cases[_choose(rng, (self._case_poly(factor, c, ()).get(key, 0) for c in cases))]
            ]
        groups = Counter(needs(factor, cases[0]))
        polys = [self._group(factor, slot, n, False) for (slot, _), n in groups.items()]
        prefixes = list(accumulate(polys[:-1], self._times, initial={0: 1}))
        return zip(groups, groups.values(), self._share(rng, key, polys, prefixes), strict=True)

    @staticmethod
    def _share(rng: Random, key: int, polys: list[Poly], prefixes: list[Poly]) -> list[int]:
        """Split a product's term into one term of each polynomial, in proportion."""
        parts = []
        for poly, before in zip(polys[::-1], prefixes[::-1], strict=False):
            part = list(poly)[_choose(rng, (n * before.get(key - k, 0) for k, n in poly.items()))]
            parts.append(part)
            key -= part
        return parts[::-1]
