"""The belief that users, bots and plots ask questions of."""

from collections.abc import Callable
from fractions import Fraction
from math import log2, sqrt
from random import Random
from statistics import fmean, stdev

from explorer.engine.belief.cases import NoCaseLeft
from explorer.engine.belief.estimate import DRAWS, Chance, Estimate, World
from explorer.engine.belief.fold import Fold
from explorer.engine.belief.following import REPLICATES, advance, follow
from explorer.engine.seats import PUBLIC, REFEREE
from explorer.engine.table import Act, Table
from explorer.engine.wording import unknown

# Cases that each sample keeps. If what is seen later rules most samples out, try with more.
KEEP = (120, 1_000, 8_000, 64_000)
STUDENT_T = {4: 3.182, 5: 2.776, 6: 2.571, 7: 2.447, 8: 2.365}  # 95%, by number of samples


class Odds(dict[str, Chance]):
    """Chances by face. A face that can't be there is left out, and reads as 0."""

    def __missing__(self, face: str) -> Chance:
        return Fraction(0)

    def __repr__(self) -> str:
        cells = (f"{f!r}: {p if isinstance(p, Fraction) else round(p, 3)}" for f, p in self.items())
        return "{" + ", ".join(cells) + "}"


class Belief:
    """What the rules alone say about the hidden cards, given all that a viewer has seen."""

    def __init__(self, folds: Callable[[int], list[Fold]]) -> None:
        self._folds = folds
        self._odds: dict[tuple[str, int | None], list[dict[str, Chance]]] = {}
        for keep in KEEP:
            self._estimates = self._estimate(folds(keep))
            if len(self._estimates) in STUDENT_T or (self._estimates and self._estimates[0].exact):
                break
        else:
            raise ValueError("No deal of the cards fits what has been seen.")
        self.exact = self._estimates[0].exact

    @staticmethod
    def _estimate(folds: list[Fold]) -> list[Estimate]:
        estimates = []
        for fold in folds:
            try:
                estimates.append(Estimate(fold, fold.seed))
                if not fold.thinned and not estimates[0].exact:
                    for seed in range(1, REPLICATES):
                        estimates.append(Estimate(fold, seed, like=estimates[0]))
            except NoCaseLeft:
                continue
        return estimates

    def __repr__(self) -> str:
        return f"<Belief from the rules alone, {'exact' if self.exact else 'sampled'}>"

    def _check(self, zone: str, at: int | None) -> Fold:
        fold = self._estimates[0].fold
        if zone not in fold.rows and zone not in fold.bags:
            raise unknown("zone", zone, (*fold.rows, *fold.bags))
        if at is not None and not 0 <= at < len(fold.rows.get(zone, ())):
            raise ValueError(f"The zone {zone!r} has no laid-out card at place {at}.")
        return fold

    def _each(self, zone: str, at: int | None) -> list[dict[str, Chance]]:
        if (zone, at) not in self._odds:
            self._check(zone, at)
            self._odds[zone, at] = [estimate.odds(zone, at) for estimate in self._estimates]
        return self._odds[zone, at]

    def odds(self, zone: str, at: int | None = None) -> Odds:
        """Each face's chance of being in a zone, or `at` one place of it (0 is the top)."""
        each = self._each(zone, at)
        if self.exact:
            return Odds(each[0])
        faces = dict.fromkeys(card.face for card in self._estimates[0].fold.cards)
        means = {face: fmean(odds.get(face, 0) for odds in each) for face in faces}
        return Odds({face: mean for face, mean in means.items() if mean})

    def error(self, zone: str, at: int | None = None) -> float:
        """Half the width of the widest 95% interval among a zone's odds; 0 if exact."""
        each = self._each(zone, at)
        if self.exact:
            return 0.0
        faces = {face for odds in each for face in odds}
        spread = max((stdev(float(odds.get(f, 0)) for odds in each) for f in faces), default=0)
        # A face that no sample showed may still have a small chance: the rule of three.
        return max(STUDENT_T[len(each)] * spread / sqrt(len(each)), 3 / (DRAWS * len(each)))

    def bits(self, zone: str, at: int = 0) -> float:
        """The uncertainty about one laid-out card, in bits."""
        return sum(p * log2(1 / p) for p in map(float, self.odds(zone, at).values()))

    def given(self, zone: str, face: str, at: int | None = None) -> "Belief":
        """The belief after being shown that face in a held zone, or `at` a laid-out place."""
        fold = self._check(zone, at)
        if zone in fold.rows and at is None:
            raise ValueError(f"The zone {zone!r} is laid out: say at which place the card is.")
        if not self.odds(zone, at)[face]:
            raise ValueError(f"{face!r} cannot be there in {zone!r}.")
        places = fold.places(zone) if at is None else [fold.rows[zone][at]]
        backs = {fold.back_at(place) for place in places}
        cards = [card for card in fold.cards if card.face == face and card.back in backs]
        if len(cards) > 1:
            raise ValueError(f"{face!r} comes with several backs, so it names no one card.")
        act: Act = ("see", tuple(cards), PUBLIC, zone, at)
        if at is None:
            act = ("move", tuple(cards), PUBLIC, zone, None, zone, None, None)
        return Belief(lambda keep: advance(self._folds(keep), [act], keep))

    def sample(self, rng: Random) -> World:
        """One way the cards might lie, as {zone: cards}, drawn by its chance."""
        return rng.choice(self._estimates).sample(rng)

    def worlds(self, limit: int = 5_000) -> list[tuple[World, Fraction]] | None:
        """Every way the cards might lie, with its chance. None if that could pass `limit`."""
        return self._estimates[0].worlds(limit) if self.exact else None


def belief_of(table: Table, viewer: int) -> Belief:
    if viewer is REFEREE:
        fold = Fold()
        fold.apply(("add", tuple(table.pack), PUBLIC, "", False))  # fixes the order of faces
        del fold.rows[""]
        for zone, spec in table.zones.items():
            fold.apply(("add", tuple(table[zone]), PUBLIC, zone, spec.held))
        return Belief(lambda keep: [fold])
    history = table.acts
    return Belief(lambda keep: follow(history, viewer, keep))
