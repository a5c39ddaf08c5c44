"""Secret choices that are no cards, without trying all their combinations.

While they are being made they seldom bear on the cards, and once they are told they are known.
"""

from collections.abc import Callable
from functools import cached_property
from random import Random
from typing import Self

from explorer.engine.belief.belief import Belief
from explorer.engine.belief.evidence.beliefs import Situated, UnprovedOdds
from explorer.engine.belief.evidence.flow import Cell
from explorer.engine.belief.evidence.probing import PROBES
from explorer.engine.belief.evidence.step import Step
from explorer.engine.belief.fold_odds import World
from explorer.engine.rules.machine import Machine
from explorer.engine.table.seats import CHANCE

FEW_CHOICES = 500  # combinations that are worth listing
Settled = Callable[[Step], bool]


def in_hindsight(step: Step, settled: Settled) -> Step:
    """The same steps, with the secret moves that the last of them disclosed filled in."""
    seats, again = set(step.start.state._disclosed), []
    while seats and step.earlier and step.start.line:
        _, actor, move, *_ = step.start.line
        told = move.secret and actor in seats
        seats -= {actor} if told else set()
        again.append((step, move if told and step.concealed else step.disclosed))
        step = step.earlier
    while again and again[-1][1] is again[-1][0].disclosed:  # nothing new so early
        step = again.pop()[0]
    for old, move in reversed(again):
        step = Step(step, old.start, old.before, old.viewer, settled)
        step.disclosed = move
    return step


class Sealing:
    """The secret moves since `before`. If they have `ends`, they read no card and tell nothing."""

    def __init__(self, before: Step, steps: list[Step]) -> None:
        self.before, self._steps, self.combinations = before, steps, 1

    @classmethod
    def up_to(cls, step: Step, settled: Settled) -> Self | None:
        steps: list[Step] = []
        while step.earlier and not step.acts and step.actor is not CHANCE and not step.start.midway:
            if step.disclosed or not (step.concealed or step.move.secret):
                break
            steps.insert(0, step)
            step = step.earlier
            if step.start.state._disclosed:
                break
        while steps and not steps[0].concealed:
            step = steps.pop(0)
        if not steps or steps[-1].start.state._disclosed or not settled(step):
            return None
        found = cls(step, steps)
        return found if found.any_way(Random(0)) else None

    @cached_property
    def ends(self) -> list[Machine]:
        """The waiting steps after each way tried. Empty if one of them failed."""
        rng, ends = Random(0), list[Machine]()
        while len(ends) < PROBES:
            if (end := self.any_way(rng)) is None:
                return []
            ends.append(end)
        return ends

    def any_way(self, rng: Random) -> Machine | None:
        base, count, read = self.before.start, 1, dict[Cell, None]()
        for step in self._steps:
            moves = step.moves(base, {}, read)
            ways = step.ways(base, {}, read, rng.choice(moves)) if moves else []
            if read or not ways:
                return None
            base, count = ways[0].after, count * len(moves)
        self.combinations = max(self.combinations, count)
        return base


class SealedOdds(UnprovedOdds):
    """The odds as they were before the secret moves, with those drawn at random in each world."""

    def __init__(self, before: Belief, sealing: Sealing) -> None:
        super().__init__(before, 3 / PROBES)
        self._sealing, self.waiting = sealing, set(sealing.ends)

    def given(self, zone: str, face: str, at: int | None = None) -> Belief:
        return SealedOdds(self._fold.given(zone, face, at), self._sealing)

    def sample(self, rng: Random) -> World:
        world = Situated(self._fold.sample(rng))
        world.waiting = self._sealing.any_way(rng) or rng.choice(self._sealing.ends)
        return world
