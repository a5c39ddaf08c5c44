"""One fold's answers: counted where the budget allows, and else sampled."""

from collections import Counter
from collections.abc import Collection, Mapping
from fractions import Fraction
from itertools import product
from math import prod
from random import Random

from explorer.engine.belief.cases import NoCaseLeft, Place
from explorer.engine.belief.cluster import Deal, clusters
from explorer.engine.belief.counting import Count
from explorer.engine.belief.fold import Fold
from explorer.engine.belief.guessing import Guesses, solved
from explorer.engine.table.cards import Card

Chance = Fraction | float
World = dict[str, list[Card]]
CERTAIN = Fraction(1)


class FoldOdds:
    """The odds that one fold gives. `like` lends the counts that it made of the same fold."""

    def __init__(self, fold: Fold, seed: int, like: "FoldOdds | None" = None) -> None:
        self.fold = fold
        self.parts: list[Count | Guesses]
        self._odds: dict[tuple[str, int | None], dict[str, Chance]] = {}
        rng = Random(seed)
        if like:
            self.parts = [p if isinstance(p, Count) else Guesses(p.dealer, rng) for p in like.parts]
        else:
            self.parts = [solved(cluster, rng) for cluster in clusters(fold)]
        if not all(part.total for part in self.parts):
            raise NoCaseLeft
        # How well this sample fits what was seen, next to its fellows.
        self.log_weight = fold.log_scale + sum(part.log_total for part in self.parts)
        self.exact = not fold.thinned and all(isinstance(part, Count) for part in self.parts)

    def _known(self, place: Place) -> list[Card]:
        return [self.fold.cards[~slot] for slot in self.fold.sure.get(place, ()) if slot < 0]

    def odds(self, zone: str, at: int | None) -> dict[str, Chance]:
        if (zone, at) not in self._odds:
            odds = self._work_out(zone, at)
            self._odds[zone, at] = odds if self.exact else {f: float(p) for f, p in odds.items()}
        return self._odds[zone, at]

    def _work_out(self, zone: str, at: int | None) -> dict[str, Chance]:
        places = set(self.fold.places(zone) if at is None else [self.fold.rows[zone][at]])
        odds: dict[str, Chance] = {}
        for part in self.parts:
            if not part.cluster.places.isdisjoint(places):
                chances: Mapping[str, Chance] = part.present(places)
                for face, chance in chances.items():
                    if chance:
                        odds[face] = 1 - (1 - odds[face]) * (1 - chance) if face in odds else chance
        for place in places:
            odds |= {card.face: CERTAIN for card in self._known(place)}
        return {card.face: odds[card.face] for card in self.fold.cards if card.face in odds}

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
