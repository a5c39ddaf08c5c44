"""The belief that users, bots and plots ask questions of."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from copy import copy
from fractions import Fraction
from functools import lru_cache
from math import exp, log2, sqrt
from random import Random
from typing import Self

from explorer.engine.belief.cases import REPLICATES, NoCaseLeft
from explorer.engine.belief.fold import Fold
from explorer.engine.belief.fold_odds import Chance, FoldOdds, World
from explorer.engine.belief.following import advance, follow
from explorer.engine.belief.guessing import DRAWS
from explorer.engine.belief.moments import Moment
from explorer.engine.belief.reasons import Explanation, Reasons, supposing
from explorer.engine.table.seats import PUBLIC, REFEREE
from explorer.engine.table.table import Act, Table
from explorer.text.wording import unknown

# Cases that each sample keeps. If what is seen later rules most samples out, try with more.
KEEP = (120, 1_000, 8_000, 64_000)
# 95%, by the number of samples.
STUDENT_T = {3: 4.303, 4: 3.182, 5: 2.776, 6: 2.571, 7: 2.447, 8: 2.365}


class Odds(dict[str, Chance]):
    """Chances by face. A face that can't be there is left out, and reads as 0."""

    def __missing__(self, face: str) -> Chance:
        return Fraction(0)

    def __repr__(self) -> str:
        cells = (f"{f!r}: {p if isinstance(p, Fraction) else round(p, 3)}" for f, p in self.items())
        return "{" + ", ".join(cells) + "}"


@lru_cache(maxsize=8)  # many steps move no card, and share their folds
def _estimates(folds: tuple[Fold, ...]) -> list[FoldOdds]:
    estimates: list[FoldOdds] = []
    for fold in folds:
        with suppress(NoCaseLeft):
            estimates.append(FoldOdds(fold, fold.seed))
    if estimates and not folds[0].thinned and not estimates[0].exact:
        for seed in range(1, REPLICATES):
            with suppress(NoCaseLeft):
                estimates.append(FoldOdds(folds[0], seed, like=estimates[0]))
    return estimates


class Belief:
    """What the rules alone say about the hidden cards, given all that a viewer has seen."""

    _past: Callable[[], Sequence[Moment]] | None = None
    _supposed: "tuple[Belief, str] | None" = None  # what it was before `given`, and that fact

    def __init__(self, folds: Callable[[int], list[Fold]]) -> None:
        self._folds = folds
        for keep in KEEP:
            self._estimates = _estimates(tuple(folds(keep)))
            if not self._estimates:
                continue
            # Samples are pooled by weight. A plain mean of their odds would be biased.
            top = max(estimate.log_weight for estimate in self._estimates)
            weights = [exp(estimate.log_weight - top) for estimate in self._estimates]
            self._weights = [weight / sum(weights) for weight in weights]
            self._effective = round(1 / sum(weight**2 for weight in self._weights))
            self.exact = self._estimates[0].exact
            if self.exact or self._effective >= min(STUDENT_T):
                return
        raise ValueError("No deal of the cards fits what has been seen.")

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
        self._check(zone, at)
        return [estimate.odds(zone, at) for estimate in self._estimates]

    def _pooled(self, each: list[dict[str, Chance]]) -> dict[str, float]:
        pooled = {card.face: 0.0 for card in self._estimates[0].fold.cards}
        for odds, weight in zip(each, self._weights, strict=True):
            for face, chance in odds.items():
                pooled[face] += weight * chance
        return {face: min(1.0, round(chance, 12)) for face, chance in pooled.items() if chance}

    def odds(self, zone: str, at: int | None = None) -> Odds:
        """Each face's chance of being in a zone, or `at` one place of it (0 is the top)."""
        each = self._each(zone, at)
        return Odds(each[0] if self.exact else self._pooled(each))

    def error(self, zone: str, at: int | None = None) -> float:
        """Half the width of the widest 95% interval among a zone's odds; 0 if exact."""
        each = self._each(zone, at)
        if self.exact:
            return 0.0
        worst = 0.0
        for face, mean in self._pooled(each).items():
            # The jackknife: how far the odds move when each sample is left out.
            rows = zip(each, self._weights, strict=True)
            worst = max(
                worst, sum(((odds.get(face, 0) - mean) * w / (1 - w)) ** 2 for odds, w in rows)
            )
        spread = sqrt(worst * (REPLICATES - 1) / REPLICATES)
        # A face that no sample showed may still have a small chance: the rule of three.
        return min(1.0, max(STUDENT_T[self._effective] * spread, 3 / (DRAWS * self._effective)))

    def bits(self, zone: str, at: int = 0) -> float:
        """The uncertainty about one laid-out card, in bits."""
        return sum(p * log2(1 / p) for p in map(float, self.odds(zone, at).values()))

    def explain(
        self, zone: str, at: int | None = None, *, face: str | Sequence[str] = ()
    ) -> Reasons:
        """Why `odds(zone, at)` are what they are: the deal, and each event that moved them.

        With a `face`, or several, it tells only of those.
        """
        self.odds(zone, at)  # refuses a wrong zone or place
        if self._supposed:
            earlier, words = self._supposed
            return supposing(earlier.explain(zone, at, face=face), self, words, zone, at)
        if self._past is None:
            raise ValueError("Only a belief that comes from a view or a timeline has a past.")
        faces = [face] if isinstance(face, str) else list(face)
        return Explanation(self, self._past(), zone, at, faces).reasons()

    def _with_past(self, past: Callable[[], Sequence[Moment]]) -> Self:
        """A copy that can explain itself. The odds themselves are shared between views."""
        new = copy(self)
        new._past = past
        return new

    def given(self, zone: str, face: str, at: int | None = None) -> "Belief":
        """The belief after being shown that face in a held zone, or `at` a laid-out place.

        A zone of one card needs no place.
        """
        new = copy(self._given(zone, str(face), at))
        place = zone if at is None else f"place {at + 1} of {zone}"
        new._supposed = self, f"that {place} is shown to hold {face}"
        return new

    def _given(self, zone: str, face: str, at: int | None = None) -> "Belief":
        fold = self._check(zone, at)
        if zone in fold.rows and at is None:
            at = only_place(zone, len(fold.rows[zone]))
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
        return rng.choices(self._estimates, self._weights)[0].sample(rng)

    def worlds(self, limit: int = 5_000) -> list[tuple[World, Fraction]] | None:
        """Every way the cards might lie, with its chance. None if that could pass `limit`."""
        return self._estimates[0].worlds(limit) if self.exact else None


def only_place(zone: str, cards: int) -> int:
    """The place that is meant in a laid-out zone, where none is named."""
    if not cards:
        raise ValueError(f"The zone {zone!r} has no cards.")
    if cards > 1:
        raise ValueError(f"The zone {zone!r} is laid out: give the place, as at=0 for the top.")
    return 0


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
