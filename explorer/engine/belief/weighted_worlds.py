"""A belief that also reads the other seats' play: weighted worlds behind the usual questions."""

from collections.abc import Sequence
from copy import copy
from fractions import Fraction
from math import sqrt
from random import Random
from typing import Any, NamedTuple

from explorer.engine.belief import Belief, Odds
from explorer.engine.belief.fold_odds import World
from explorer.engine.table.cards import Card
from explorer.text.wording import counted

Weights = Sequence[Any]  # Fractions if exact, else floats
CAUTION = 4  # sampled odds lean on the rules-alone odds, as if on this many more histories


class Reading(NamedTuple):
    """Worlds weighted by the play seen. Without any, that play says nothing."""

    worlds: Sequence[World] = ()
    weights: Weights = ()
    retries: Sequence[Weights] = ()  # the weights as other luck might have made them
    complete: bool = True  # every history is there
    strength: float = 1.0  # the power to which the likelihoods were raised
    surprises: int = 0  # moves that the bot makes in none of these histories


def effective_size(weights: Weights) -> float:
    """How many equally weighted samples these are worth (Kish's formula)."""
    return float(sum(weights) ** 2 / sum(w * w for w in weights)) if any(weights) else 0.0


def _cards(world: World, zone: str, at: int | None) -> list[Card]:
    return world[zone] if at is None else world[zone][at : at + 1]


class AssumedBelief(Belief):
    """The odds of the hidden cards if the other seats play like the bot named `assuming`."""

    def __init__(self, rules: Belief, assuming: str, reading: Reading) -> None:
        self.rules_alone, self.assuming, self._reading = rules, assuming, reading
        self.exact = rules.exact and reading.complete and not reading.retries
        self.samples, self.effective_samples = len(reading.worlds), effective_size(reading.weights)
        self.complete = reading.complete
        self.strength, self.surprises = reading.strength, reading.surprises
        lean = 0 if reading.complete else CAUTION / (CAUTION + self.effective_samples)
        self._lean = lean if reading.worlds else 1
        self._found: dict[tuple[str, int | None], tuple[Odds, float]] = {}

    @property
    def weighs_cards_alone(self) -> bool:
        """Whether its worlds are weighed, and come without the lines that led to them."""
        return any(not getattr(world, "line", ()) for world in self._reading.worlds[:1])

    @property
    def label(self) -> str:
        """Whose play is assumed, and how far the sample can be trusted."""
        words = f"assuming {self.assuming} play"
        if not self.samples:
            return f"{words} (which adds nothing here)"
        size = f"{self.effective_samples:,.{int(self.effective_samples < 10)}f}"
        notes = [f"effective sample {size} of {self.samples:,}"]
        if self.strength < 1:
            notes.append(f"softened to {self.strength:.0%}")
        if self.surprises:
            notes.append(f"{counted(self.surprises, 'move')} unlike that bot")
        return f"{words} ({'; '.join(notes)})"

    def __repr__(self) -> str:
        return f"<Belief {self.label}, {'exact' if self.exact else 'sampled'}>"

    def _answer(self, zone: str, at: int | None) -> tuple[Odds, float]:
        if (zone, at) in self._found:
            return self._found[zone, at]
        plain, reading = self.rules_alone.odds(zone, at), self._reading
        odds, error = Odds(plain), self.rules_alone.error(zone, at)
        if reading.worlds:
            holding: dict[str, list[int]] = {face: [] for face in plain}
            for number, world in enumerate(reading.worlds):
                for face in dict.fromkeys(card.face for card in _cards(world, zone, at)):
                    holding.setdefault(face, []).append(number)

            def shares(weights: Weights) -> dict[str, Any]:
                total = sum(weights)
                return {f: sum(weights[n] for n in ns) / total for f, ns in holding.items()}

            found, others = shares(reading.weights), [*map(shares, reading.retries)]
            for face, share in found.items():
                sure = self.rules_alone.exact and plain[face] == 1 and not self.exact
                odds[face] = 1.0 if sure else share + self._lean * (plain[face] - share)
                if others and not sure:
                    spread = sqrt(sum((o[face] - share) ** 2 for o in others) / len(others))
                    error = max(error, 2 * spread + abs(odds[face] - share))
        self._found[zone, at] = Odds({face: p for face, p in odds.items() if p}), error
        return self._found[zone, at]

    def odds(self, zone: str, at: int | None = None) -> Odds:
        return Odds(self._answer(zone, at)[0])

    def error(self, zone: str, at: int | None = None) -> float:
        return self._answer(zone, at)[1]

    def _given(self, zone: str, face: str, at: int | None = None) -> "AssumedBelief":
        rules, reading = self.rules_alone.given(zone, face, at), self._reading
        copies = [sum(c.face == face for c in _cards(w, zone, at)) for w in reading.worlds]

        def kept(weights: Weights) -> Weights:
            return [weight * n for weight, n in zip(weights, copies, strict=True) if n]

        if not any(kept(reading.weights)):  # the assumption has failed, so only the rules are left
            return AssumedBelief(rules, self.assuming, Reading())
        worlds = [world for world, n in zip(reading.worlds, copies, strict=True) if n]
        retries = [kept(weights) for weights in reading.retries]
        reading = reading._replace(worlds=worlds, weights=kept(reading.weights), retries=retries)
        return AssumedBelief(rules, self.assuming, reading)

    def sample(self, rng: Random) -> World:
        if rng.random() < self._lean:
            return self.rules_alone.sample(rng)
        world = rng.choices(self._reading.worlds, [*map(float, self._reading.weights)])[0]
        world = copy(world)  # it may carry more than its cards
        world.update({zone: cards[:] for zone, cards in world.items()})
        return world

    def worlds(self, limit: int = 5_000) -> list[tuple[World, Fraction]] | None:
        if not self.samples:
            return self.rules_alone.worlds(limit)
        if not self.exact:
            return None
        total, found = sum(self._reading.weights), dict[int, tuple[World, Fraction]]()
        for world, weight in zip(self._reading.worlds, self._reading.weights, strict=True):
            if weight:
                found[id(world)] = world, found.get(id(world), (world, 0))[1] + weight / total
        return list(found.values()) if len(found) <= limit else None
