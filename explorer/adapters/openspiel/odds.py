"""The odds of an OpenSpiel game's hidden steps, by listing every history that fits a view."""

from collections import Counter
from fractions import Fraction
from random import Random
from typing import TYPE_CHECKING, Any

from explorer.adapters.openspiel.steps import Step
from explorer.engine import REFEREE, Belief, Card
from explorer.engine.belief.belief import Odds
from explorer.engine.play.position import NotOffered
from explorer.text.wording import quoted, unknown

if TYPE_CHECKING:
    from explorer.adapters.openspiel.position import SpielPosition

MAX_WORLDS = 5_000  # histories tried at one step
Worlds = list[tuple["SpielPosition", Fraction]]


def _after(worlds: Worlds, step: Step, viewer: int) -> Worlds | None:
    """The histories that fit one more step. None if there are too many to try."""
    hidden, fitting = step.hidden_from(viewer), []
    if hidden and sum(len(world.action_ids()) for world, _ in worlds) > MAX_WORLDS:
        return None
    for world, weight in worlds:
        if hidden:  # a hidden choice is uniform, and a move that is seen only had to be legal
            moves, odds = world.legal(), world.chances()
            ways = [(move, odds.get(move, Fraction(1, len(moves)))) for move in moves]
        else:
            ways = [(step.move, Fraction(1))] if step.move in world.actions() else []
        for move, chance in ways:
            later = world.copy()
            later.apply(move)
            if chance and later.sight(viewer) == step.sights[viewer]:
                fitting.append((later, weight * chance))
    return fitting


def _fitting(position: "SpielPosition", viewer: int) -> Worlds | None:
    """It reads only the viewer's sights and the moves shown to it. Each step keeps its answer."""
    position.recall(viewer)
    waiting, step = [], position.step
    while viewer not in step.worlds and step.earlier:
        waiting.append(step)
        step = step.earlier
    opening = [(type(position)(position.game), Fraction(1))]
    worlds: Worlds | None = step.worlds.get(viewer, opening)
    for step in reversed(waiting):
        worlds = step.worlds[viewer] = worlds and _after(worlds, step, viewer)
    return worlds


def _laid(position: "SpielPosition") -> dict[str, tuple[Card, ...]]:
    return {step.zone: (Card(str(step.move)),) for step in position.steps() if step.move.secret}


class ListedBelief(Belief):
    """Each hidden step is a zone of one card, whose face is what was drawn or chosen."""

    exact = True

    def __init__(self, worlds: list[tuple[dict[str, tuple[Card, ...]], Fraction]]) -> None:
        total = sum(weight for _, weight in worlds)
        self._worlds = [(world, weight / total) for world, weight in worlds]
        self._floats = [float(weight) for _, weight in self._worlds]
        self._odds: dict[str, Odds] = {}

    @classmethod
    def of(cls, position: "SpielPosition", viewer: int) -> "ListedBelief":
        if viewer is REFEREE or not position.game.hides:
            return cls([(_laid(position), Fraction(1))])
        worlds = _fitting(position, viewer)
        if not worlds:
            raise NotOffered(
                "OpenSpiel does not say what is hidden, so odds and hidden futures come from "
                f"listing every history that fits. Here that takes more than {MAX_WORLDS:,}."
            )
        return cls([(_laid(world), weight) for world, weight in worlds])

    def odds(self, zone: str, at: int | None = None) -> Odds:
        zones = self._worlds[0][0]
        if zone not in zones:
            raise unknown("hidden step", zone, zones)
        if at not in (None, 0):
            raise ValueError(f"The zone {zone!r} has no laid-out card at place {at}.")
        if zone not in self._odds:
            odds: Any = Counter()
            for world, weight in self._worlds:
                odds[world[zone][0].face] += weight
            self._odds[zone] = Odds(odds)
        return Odds(self._odds[zone])

    def error(self, zone: str, at: int | None = None) -> float:
        self.odds(zone, at)
        return 0.0

    def _given(self, zone: str, face: str, at: int | None = None) -> "ListedBelief":
        if not self.odds(zone, at)[face]:
            raise ValueError(f"{quoted(face)} cannot be there in {zone!r}.")
        return ListedBelief([pair for pair in self._worlds if pair[0][zone][0].face == face])

    def sample(self, rng: Random) -> Any:
        return dict(rng.choices(self._worlds, self._floats)[0][0])

    def worlds(self, limit: int = 5_000) -> Any:
        return list(self._worlds) if len(self._worlds) <= limit else None
