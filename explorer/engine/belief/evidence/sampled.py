"""The usual questions of a belief, answered from a population of histories."""

from collections.abc import Sequence
from functools import cached_property
from random import Random
from typing import Any

import numpy as np

from explorer.engine.belief.belief import STUDENT_T, Belief, Odds
from explorer.engine.belief.evidence.beliefs import History, cell_given, cells_at, situated
from explorer.engine.belief.evidence.chains import ISLANDS
from explorer.engine.belief.evidence.flow import NoWorld
from explorer.engine.belief.evidence.slots import Array
from explorer.engine.belief.evidence.step import Step
from explorer.engine.belief.evidence.weighing import afters_of, stretches
from explorer.engine.belief.fold_odds import World
from explorer.engine.rules.machine import Machine

MOST_TRUSTED = 150  # histories that count towards ruling a face out
WIDER = 1.3  # than one face's interval, so that the error covers a zone's worst face too
TRIES = 200


class SampledOdds(Belief):
    exact = False

    def __init__(
        self, steps: Sequence[Step], population: Any, weights: Array | None = None
    ) -> None:
        self._steps, self._population, self._flow = steps, population, steps[-1].flow
        self._shares = np.ones(population.histories.shape[1]) if weights is None else weights
        self._faces = list(dict.fromkeys(card.face for card in self._flow.stock))
        self._face_of = np.array([self._faces.index(c.face) for c in population.slots.cards], int)

    def _held(self, zone: str, at: int | None) -> Array:
        """For each face, whether each history has it there."""
        held = np.zeros((len(self._faces), len(self._shares)), bool)
        for cell in cells_at(self._flow, zone, at):
            if cell.cards is None:
                cards = self._population.histories[self._population.slots.of[cell]]
                held[self._face_of[cards], np.arange(held.shape[1])] = True
            else:
                held[[self._faces.index(card.face) for card in cell.cards]] = True
        return held

    def odds(self, zone: str, at: int | None = None) -> Odds:
        shares = (self._held(zone, at) * self._shares).sum(1) / self._shares.sum()
        return Odds({face: float(p) for face, p in zip(self._faces, shares, strict=True) if p})

    def error(self, zone: str, at: int | None = None) -> float:
        if all(cell.cards is not None for cell in cells_at(self._flow, zone, at)):
            return 0.0
        totals = self._shares.reshape(ISLANDS, -1).sum(1)
        if (islands := int(np.count_nonzero(totals))) < min(STUDENT_T):
            return 1.0
        held = (self._held(zone, at) * self._shares).reshape(len(self._faces), ISLANDS, -1).sum(2)
        spread = (held[:, totals > 0] / totals[totals > 0]).std(1, ddof=1).max()
        # A face that no chain came to may still have a small chance: the rule of three.
        least = 3 / min(MOST_TRUSTED, int(np.count_nonzero(self._shares)))
        return min(1.0, float(max(WIDER * STUDENT_T[islands] * spread / islands**0.5, least)))

    def _given(self, zone: str, face: str, at: int | None = None) -> Belief:
        if (cell := cell_given(self, self._flow, zone, face, at)).cards is not None:
            return self
        cards = self._population.histories[self._population.slots.of[cell]]
        copies = (self._face_of[cards] == self._faces.index(face)).sum(0)
        return type(self)(self._steps, self._population, self._shares * copies)

    @cached_property
    def _totals(self) -> list[float]:
        return self._shares.cumsum().tolist()  # type: ignore[no-any-return]

    def any_column(self, rng: Random) -> int:
        return rng.choices(range(len(self._totals)), cum_weights=self._totals)[0]

    def any_history(self, rng: Random) -> History:
        """One that the rules themselves have accepted, and not only their summaries."""
        slots, histories = self._population.slots, self._population.histories
        for _ in range(TRIES):
            world = slots.world(histories[:, self.any_column(rng)].tolist(), slots.of)
            machines = [self._steps[0].before]
            for stretch in stretches(self._steps, slots):
                if (own := stretch.machines(world, rng)) is None:
                    break
                machines += own
            else:
                return History(world, machines)
        raise NoWorld

    def sample(self, rng: Random) -> World:
        history = self.any_history(rng)
        return situated(self._flow, history.world, history.machines[-1])

    @property
    def waiting(self) -> set[Machine]:
        return {*afters_of(self._steps[-1])}

    def worlds(self, limit: int = 5_000) -> None:
        return None
