"""Sampling where secret choices are too many to sum over: each history has choices of its own.

Histories are weighed by each stride and drawn again, as in `chains`. A few then try another secret
move or a swap of two cards, and run the rules on from there.
"""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from math import prod
from random import Random
from typing import Any, NamedTuple

import numpy as np

from explorer.engine.belief.evidence.beliefs import History
from explorer.engine.belief.evidence.chains import ISLANDS
from explorer.engine.belief.evidence.flow import Cell, Check, Values
from explorer.engine.belief.evidence.sampled import SampledOdds
from explorer.engine.belief.evidence.slots import Array, Slots
from explorer.engine.belief.evidence.step import Step, copies
from explorer.engine.rules.machine import Machine
from explorer.engine.rules.moves import Move
from explorer.engine.rules.state import public_fields, secret_fields

EACH = 64  # histories on an island
WORK = 3_000  # strides weighed while stirring, at one step
RESCUES = 12  # times that much, to find a history that fits a surprise


class Link(NamedTuple):
    """One stride of a history. `move` is its secret move, if it has one that names no card."""

    move: Move | None
    after: Machine
    weight: float
    among: int = 1  # the moves that it was drawn from


def _remembered(step: Step, key: Hashable, world: Values, work: Any) -> Any:
    """`work(read)`, once for each different set of the cards that the stride is known to read."""
    cells: dict[Cell, None] = step.memory.setdefault("cells read", {})
    found = step.memory.setdefault("runs", {})
    if (answer := found.get((key, *map(world.get, cells)))) is None:
        answer = work(cells)
        found[key, *map(world.get, cells)] = answer
    return answer


def _link(step: Step, base: Machine, world: Values, keep: Move | None, rng: Random) -> Link | None:
    """The stride in one history, with the secret move `keep` or else one at random."""
    if any(c.faults(world[c.cell]) for c in step.flow.links if isinstance(c, Check)):
        return None
    move, offered = None, [None]
    if step.concealed and not step.hidden_takes:
        offered = _remembered(step, base, world, lambda read: step.moves(base, world, read))
        if not offered or (keep and keep not in offered):
            return None
        move = keep or rng.choice(offered)
    ways = _remembered(step, (base, move), world, lambda read: step.ways(base, world, read, move))
    if not (ways := [way for way in ways if way.taken == step.taken_in(world)]):
        return None
    weights = [float(way.weight) for way in ways]
    arrangements = prod(copies(take, world) for take in step.flow.takes())
    after = rng.choices(ways, weights)[0].after
    return Link(move, after, sum(weights) / arrangements, len(offered))


@dataclass
class Traces:
    """`doubt` is the share of islands that have died and been copied from others."""

    slots: Slots
    histories: Array
    lines: list[tuple[Link, ...]]
    doubt: float = 0

    @classmethod
    def first(cls) -> "Traces":
        return cls(Slots(), np.zeros((0, ISLANDS * EACH)), [()] * (ISLANDS * EACH))

    def after(self, steps: Sequence[Step]) -> "Traces":
        rng, old = Random(len(steps)), self
        for _ in range(RESCUES if self.doubt < 1 and len(steps) > 1 else 1):
            new, weights = old._extended(steps, rng)
            if weights.any():
                return (
                    new if np.ptp(weights) < 1e-9 else new._drawn(weights, rng)._stirred(steps, rng)
                )
            old = old._stirred(steps[:-1], rng)
        return new._guessed(steps[-1])

    def _world(self, history: Array, step: Step) -> Values:
        cells = (cell for cell in step.flow.cells if cell in self.slots.of)
        return self.slots.world(history.tolist(), cells)

    def _extended(self, steps: Sequence[Step], rng: Random) -> tuple["Traces", Array]:
        step, every = steps[-1], range(len(self.histories))
        generator = np.random.default_rng(rng.getrandbits(32))
        slots, histories, logs = self.slots.after(step.flow, self.histories, every, generator)
        new, weights = Traces(slots, histories, [], self.doubt), np.exp(logs)
        for number, line in enumerate(self.lines):
            base = line[-1].after if line else step.before
            link = _link(step, base, new._world(histories[:, number], step), None, rng)
            weights[number] *= link.weight * link.among if link else 0
            new.lines.append((*line, link or Link(None, base, 0)))
        return new, weights

    def _drawn(self, weights: Array, rng: Random) -> "Traces":
        chosen, dead = list[int](), 0
        for start in range(0, len(weights), EACH):
            alive = weights[start : start + EACH].any()
            own = range(start, start + EACH) if alive else range(len(weights))
            chosen += rng.choices(own, weights[own].tolist(), k=EACH)
            dead += not alive
        doubt = max(self.doubt, dead / ISLANDS)
        return Traces(self.slots, self.histories[:, chosen], [self.lines[n] for n in chosen], doubt)

    def _stirred(self, steps: Sequence[Step], rng: Random) -> "Traces":
        new = replace(self, histories=self.histories.copy(), lines=self.lines[:])
        pairs = self.slots.pairs(range(len(self.histories)), steps[-1].flow.stock)
        generator = np.random.default_rng(rng.getrandbits(32))
        choices = [number for number, link in enumerate(self.lines[0]) if link.move]
        left = WORK if self.doubt < 1 and (choices or len(pairs)) else 0
        while left > 0:
            number = rng.randrange(len(new.lines))
            history, old = new.histories[:, number], new.lines[number]
            if swap := len(pairs) and (not choices or rng.random() < 0.5):
                history = pairs.changed(history[:, None], [True], generator)[:, 0]
            start = 0 if swap else rng.choice(choices)
            line, odds = list(old[:start]), 1.0
            for step, was in zip(steps[start:], old[start:], strict=True):
                left -= 1
                base, world = line[-1].after if line else step.before, new._world(history, step)
                anew = not swap and len(line) == start
                if (link := _link(step, base, world, None if anew else was.move, rng)) is None:
                    break
                odds *= link.weight / was.weight
                line.append(link)
            else:
                if rng.random() < odds:
                    new.histories[:, number], new.lines[number] = history, tuple(line)
        return new

    def _guessed(self, step: Step) -> "Traces":
        """Nothing fits. Go on with the secrets that fitted last, so that the real ones stay out."""
        guesses: dict[Machine, Link] = {}
        for base in dict.fromkeys(line[-1].after for line in self.lines):
            machine = step.start.copy()
            machine.state.__dict__ = public_fields(machine.state) | secret_fields(base.copy().state)
            guesses[base] = Link(None, machine, 1)
        lines = [(*line[:-1], guesses[line[-1].after]) for line in self.lines]
        return replace(self, lines=lines, doubt=1)


class TracedOdds(SampledOdds):
    _population: Traces

    def error(self, zone: str, at: int | None = None) -> float:
        error = super().error(zone, at)
        return error and max(error, self._population.doubt)

    def any_history(self, rng: Random) -> History:
        traces, column = self._population, self.any_column(rng)
        world = traces.slots.world(traces.histories[:, column].tolist(), traces.slots.of)
        moves, machines, *_ = zip(*traces.lines[column], strict=True)
        return History(world, [self._steps[0].before, *machines], moves)

    @property
    def waiting(self) -> set[Machine]:
        return {line[-1].after for line in self._population.lines}
