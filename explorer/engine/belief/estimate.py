"""One fold's answers: counted where the budget allows, and else sampled."""

from collections import Counter
from collections.abc import Collection, Mapping
from fractions import Fraction
from itertools import product
from math import prod
from random import Random

from explorer.engine.belief.cases import NoCaseLeft, Place
from explorer.engine.belief.cluster import Cluster, Deal, clusters
from explorer.engine.belief.counting import Count, TooMuchWork
from explorer.engine.belief.fold import Fold
from explorer.engine.cards import Card

Chance = Fraction | float
World = dict[str, list[Card]]
DRAWS = 100


class Guesses:
    """Weighted deals that stand in for a cluster too large to count."""

    def __init__(self, cluster: Cluster, rng: Random) -> None:
        self.cluster = cluster
        self.deals: list[Deal] = []
        self.weights: list[float] = []
        for _ in range(DRAWS * 50):
            deal, weight = cluster.guess(rng)
            if weight:
                self.deals.append(deal)
                self.weights.append(weight)
                if len(self.deals) == DRAWS:
                    break
        self.total = sum(self.weights)

    def absent(self, places: Collection[Place]) -> dict[str, float]:
        present: dict[str, float] = {}
        for deal, weight in zip(self.deals, self.weights, strict=True):
            for face in {card.face for place in places for card in deal.get(place, ())}:
                present[face] = present.get(face, 0) + weight
        return {face: max(0, 1 - weight / self.total) for face, weight in present.items()}

    def sample(self, rng: Random) -> Deal:
        return rng.choices(self.deals, self.weights)[0]


class Estimate:
    """The odds that one fold gives. `like` lends the counts that it made of the same fold."""

    def __init__(self, fold: Fold, seed: int, like: "Estimate | None" = None) -> None:
        self.fold = fold
        self.parts: list[Count | Guesses] = []
        rng = Random(seed)
        if like:
            self.parts = [
                p if isinstance(p, Count) else Guesses(p.cluster, rng) for p in like.parts
            ]
        else:
            for cluster in clusters(fold):
                try:
                    self.parts.append(Count(cluster))
                except TooMuchWork:
                    self.parts.append(Guesses(cluster, rng))
        if not all(part.total for part in self.parts):
            raise NoCaseLeft
        self.exact = not fold.thinned and all(isinstance(part, Count) for part in self.parts)

    def _known(self, place: Place) -> list[Card]:
        return [self.fold.cards[~slot] for slot in self.fold.sure.get(place, ()) if slot < 0]

    def odds(self, zone: str, at: int | None) -> dict[str, Chance]:
        places = set(self.fold.places(zone) if at is None else [self.fold.rows[zone][at]])
        absent: dict[str, Chance] = {}
        for part in self.parts:
            if not part.cluster.places.isdisjoint(places):
                chances: Mapping[str, Chance] = part.absent(places)
                for face, chance in chances.items():
                    absent[face] = absent[face] * chance if face in absent else chance
        for place in places:
            absent.update((card.face, Fraction(0)) for card in self._known(place))
        faces = dict.fromkeys(card.face for card in self.fold.cards)
        return {face: 1 - absent[face] for face in faces if absent.get(face, 1) != 1}

    def _world(self, deals: Collection[Deal]) -> World:
        dealt: Deal = {}
        for deal in deals:
            for place, cards in deal.items():
                dealt[place] = dealt.get(place, []) + cards
        fold = self.fold
        return {
            zone: [c for p in fold.places(zone) for c in self._known(p) + dealt.get(p, [])]
            for zone in (*fold.rows, *fold.bags)
        }

    def sample(self, rng: Random) -> World:
        return self._world([part.sample(rng) for part in self.parts])

    def worlds(self, limit: int) -> list[tuple[World, Fraction]] | None:
        if prod(part.cluster.size_bound() for part in self.parts) > limit:
            return None
        weights: Counter[tuple[tuple[str, tuple[Card, ...]], ...]] = Counter()
        for choice in product(*(part.cluster.every_deal() for part in self.parts)):
            world = self._world([deal for deal, _ in choice])
            for zone in self.fold.bags:
                world[zone].sort(key=self.fold.cards.index)
            weights[tuple((z, tuple(cs)) for z, cs in world.items())] += prod(w for _, w in choice)
        total = weights.total()
        return [({z: list(cs) for z, cs in w}, Fraction(n, total)) for w, n in weights.items()]
