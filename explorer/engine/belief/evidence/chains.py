"""Sampling worlds where they are too many to list: histories that are kept alive by swaps.

At each stride the histories are weighed by it and drawn again by weight. Each then starts a chain
of swaps, accepted by the Metropolis rule. Islands never share histories, so their spread measures
the error.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.random import Generator

from explorer.engine.belief.evidence.flow import NoWorld
from explorer.engine.belief.evidence.namings import with_named_cards
from explorer.engine.belief.evidence.slots import Array, Slots
from explorer.engine.belief.evidence.step import Step
from explorer.engine.belief.evidence.summary import Summary
from explorer.engine.belief.evidence.weighing import FAULT, Memory, Scales

ISLANDS, CHAINS = 8, 48  # chains on each island
SWAPS, FEWEST_SWAPS = 96, 12  # tried on each chain after a stride that told something
SNAPSHOTS, MOST_ENTRIES = 12, 250_000  # of each chain, and of the array that a step keeps
RULE_RUNS = 3_000  # that the swaps at one step may cause
NOVEL = 0.25  # a stride is slow if this share of histories needs its rules run
REPAIRS, PATIENCE = 4_000, 300  # swaps tried on unfit histories: at most, and once one is fit
NAMED_AFTER = 12  # of those swaps, if none has helped, the cards that the rules named are tried
REPAIR_RUNS = 50_000  # of the last stride's rules, after which no more are tried
AUDITED = 12  # histories of each island on which the rules themselves check a stride's classes
PLANS = [[True]] * 5 + [[True, False]] * 2 + [[True, True]]  # some worlds are two swaps apart
SLIP = 0.02  # the chance of accepting a swap that adds a fault, while repairing


@dataclass
class Population:
    """`histories` has each island's columns together, and all weigh the same."""

    slots: Slots = field(default_factory=Slots)
    histories: Array = field(default_factory=lambda: np.zeros((0, ISLANDS * CHAINS * SNAPSHOTS)))
    memory: Memory = field(default_factory=Memory)
    slowness: float = 0  # the rules' runs that weighing one new history takes

    def after(self, steps: Sequence[Step]) -> "Population":
        """The population after the last of these strides, once its rules accept a sample of it."""
        while True:
            new = self._after(steps)
            summaries = [s for s in Summary.all_of(steps[-1]).values() if s.classes is not None]
            some = new.histories.T[~_spread(new.histories.shape[1], AUDITED)] if summaries else ()
            cells = [cell for cell in steps[-1].flow.cells if cell in new.slots.of]
            worlds = [new.slots.world(each.tolist(), cells) for each in some]
            if not sum(each.drop_wrong_classes(worlds) for each in summaries):
                return new

    def _after(self, steps: Sequence[Step]) -> "Population":
        rng, earlier = np.random.default_rng(len(steps)), steps[:-1]
        before = Scales(earlier, self.slots, self.memory) if earlier else None
        read = {*before.read.tolist()} if before else set()
        slots, histories, weights = self.slots.after(steps[-1].flow, self.histories, read, rng)
        latest = Scales(steps, slots, self.memory, last_only=True)
        novelty = _novelty(latest, histories[:, _spread(len(weights), CHAINS)])
        if novelty:
            some = _spread(len(weights), 4 * CHAINS)
            histories, weights = histories[:, some], weights[some]
        weights += latest.weights(histories)
        if len(latest.stretches[0].steps) > 1:  # its earlier strides were weighed already
            weights -= _without_last(earlier, self, histories)
        new = Population(slots, histories, self.memory, self.slowness + novelty)
        if weights.min() < FAULT / 2 or np.ptp(weights) > 1e-9:
            new._renew(Scales(steps, slots, self.memory), weights, rng)
        return new

    def _renew(self, scales: Scales, weights: Array, rng: Generator) -> None:
        islands = weights.reshape(ISLANDS, -1)
        shares = np.exp(islands - islands.max(1, keepdims=True))
        shares /= shares.sum(1, keepdims=True)
        marks = (rng.random((ISLANDS, 1)) + np.arange(CHAINS)) / CHAINS
        drawn = (shares.cumsum(1)[:, None, :-1] <= marks[:, :, None]).sum(2)
        chosen = (drawn + np.arange(ISLANDS)[:, None] * islands.shape[1]).ravel()
        chains, unfit = self.histories[:, chosen], weights[chosen] < FAULT / 2
        thin = unfit.any() or (1 / (shares**2).sum(1)).min() < 3
        if unfit.any():
            chains[:, unfit], unfit[unfit.copy()] = self._repaired(scales, chains[:, unfit], rng)
            if unfit.all():
                raise NoWorld
            chains[:, unfit] = chains[:, rng.choice(np.flatnonzero(~unfit), unfit.sum())]
        affordable = 2 * RULE_RUNS / (1 + len(chosen) * self.slowness)
        swaps = int(np.clip(affordable, FEWEST_SWAPS, SWAPS))
        if thin:
            chains = self._stirred(scales, chains, 2 * swaps, 1, rng)
        kept = int(np.clip(MOST_ENTRIES // (1 + chains.size), 1, min(SNAPSHOTS, swaps)))
        stirred = self._stirred(scales, chains, swaps, kept, rng)
        self.histories = self.slots.redealt(stirred, {*scales.read.tolist()}, rng)

    def _stirred(
        self, scales: Scales, chains: Array, swaps: int, kept: int, rng: Generator
    ) -> Array:
        """`kept` snapshots of each chain, evenly spaced."""
        weights, snapshots = scales.weights(chains), list[Array]()
        pairs = self.slots.pairs({*scales.read.tolist()}, scales.stretches[-1].steps[-1].flow.stock)
        for number in range(swaps):
            if len(pairs):
                tried = pairs.changed(chains, PLANS[number % len(PLANS)], rng)
                new = scales.weights(tried)
                taken = new - weights > -rng.exponential(size=len(new))
                chains, weights = np.where(taken, tried, chains), np.where(taken, new, weights)
            if (number + 1) * kept // swaps > len(snapshots):
                snapshots.append(chains)
        return np.stack(snapshots, 2).reshape(len(chains), len(weights) * kept)

    def _repaired(self, scales: Scales, chains: Array, rng: Generator) -> tuple[Array, Array]:
        """Swaps cards that are at fault until the histories fit. Also says which still don't."""
        slots, columns = self.slots, np.arange(chains.shape[1])
        backs = np.unique([card.back for card in slots.cards], return_inverse=True)[1]
        holds = {each: [card in each.check.holds for card in slots.cards] for each in scales.checks}
        wanted = np.array([*holds.values(), [False] * len(backs)])
        named = np.zeros((len(columns), len(backs)), bool)  # cards that stay where they were put
        faults = np.rint(scales.weights(chains) / FAULT)
        summaries = Summary.all_of(scales.stretches[-1].steps[-1]).values()
        for number in range(REPAIRS):
            if sum(each.runs for each in summaries) > REPAIR_RUNS:
                break
            if not faults.any() or (number > PATIENCE and not faults.all()):
                break
            if number == NAMED_AFTER and faults.all():
                chains, named = with_named_cards(scales, slots, chains, rng)
                faults = np.rint(scales.weights(chains) / FAULT)
            named &= number < PATIENCE  # they may be in the way of an earlier clue
            at_fault = (scales.values(chains) < FAULT / 2) & (scales.sizes > 0)[:, None]
            if not at_fault.any():
                break
            factor = (at_fault + rng.random(at_fault.shape)).argmax(0)
            back = (rng.random(len(columns)) * scales.sizes[factor]).astype(int)
            slot = scales.read[scales.ends[factor] - 1 - back]
            a = chains[slot, columns]
            keen = wanted[np.minimum(factor, len(holds))] & (rng.random((len(a), 1)) < 0.8)
            b = (2 * (backs == backs[a, None]) + keen + rng.random(keen.shape)).argmax(1)
            b = np.where(named[columns, a] | named[columns, b], a, b)
            when = slots.meeting_of[slot]
            when = np.where(rng.random(len(a)) < 0.5, when, rng.integers(when + 1))
            tried = slots.swapped(chains, a, b.astype(a.dtype), when)
            new = np.rint(scales.weights(tried) / FAULT)
            taken = (faults > 0) & (rng.random(len(a)) < SLIP ** np.maximum(new - faults, 0))
            chains, faults = np.where(taken, tried, chains), np.where(taken, new, faults)
        return chains, faults > 0


def _spread(columns: int, each: int) -> Array:
    """At most `each` columns of every island, evenly spaced."""
    count = min(columns, ISLANDS * each)
    return np.arange(count) * columns // count


def _novelty(scales: Scales, histories: Array) -> float:
    """The share of histories that are alone of their kind, if it is high."""
    scales.weights(histories)
    counts = np.unique(scales.keys(histories)[-1], return_counts=True)[1]
    share = float((counts == 1).sum() / counts.sum())
    return share if share > NOVEL else 0.0


def _without_last(earlier: Sequence[Step], old: Population, histories: Array) -> Array:
    scales = Scales(earlier, old.slots, old.memory, last_only=True)
    return scales.weights(histories[: len(old.histories)])
