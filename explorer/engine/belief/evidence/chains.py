"""Sampling worlds where they are too many to list: a few histories, each kept alive by swaps.

A swap takes two cards that a shuffle or a hand held together, and has them change places from
there on, until they next meet. It is accepted by the Metropolis rule on the strides' weights.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from random import Random

from explorer.engine.belief.evidence.flow import (
    Cards,
    Cell,
    Check,
    Join,
    Mix,
    Take,
    Values,
    cards_in,
    without,
)
from explorer.engine.belief.evidence.step import Step
from explorer.engine.belief.evidence.summary import Answer, Summary
from explorer.engine.rules.machine import Machine
from explorer.engine.table.cards import Card

CHAINS = 8
STIRS = 60  # swaps tried on each chain after a stride that told something
WORK = 12_000  # for the odds at one step, in swaps tried or strides weighed
SLOW_STRIDE = 8  # the work of weighing a stride whose rules must run
REPAIR = 6_000  # swaps tried on a chain that a stride has ruled out
SLIP = 0.02  # the chance of accepting a swap that adds a fault, while repairing
Path = list[tuple[Cell, Card, Card]]  # each cell, the card that leaves it, and the one that comes


class NoWorld(Exception):
    """No history was found that fits what was seen."""


@dataclass
class Chain:
    """One history. `machines` has the waiting steps before each stride, and after the last."""

    world: Values
    machines: list[Machine]
    weights: list[float] = field(default_factory=list)  # by stride; 0 if it does not fit

    def copy(self) -> "Chain":
        return Chain(dict(self.world), self.machines[:], self.weights[:])


class Network:
    """The links of some strides, arranged for following a card through them."""

    def __init__(self, steps: Sequence[Step]) -> None:
        self.steps, flow = steps, steps[-1].flow
        self.onward: dict[Cell, Join | Take | Mix] = {}
        self.origin: dict[Cell, Join | Take | Mix] = {}
        self.checks: dict[Cell, list[tuple[Check, int]]] = {}
        self.checks_of: list[list[Check]] = [[] for _ in steps]
        self.readers: dict[Cell, dict[int, None]] = {}
        self.meetings: list[tuple[Mix | Take, Sequence[Cell]]] = []
        self._listed: dict[Summary, int] = {}
        self.work = 0
        self.replaced = cache(lambda cards, old, new: flow.sorted((*without(cards, (old,)), new)))
        for number, step in enumerate(steps):
            for link in step.flow.links:
                self._index(link, number)
        for link in dict.fromkeys(self.origin.values()):  # each unseen card is as often tried
            if not isinstance(link, Join):
                free = [cell for cell in _outs(link) if not self._is_shown(cell)]
                size = sum(len(cell.backs) for cell in free) if isinstance(link, Mix) else 2
                if isinstance(link, Take) and link.shown:
                    free, size = [link.taken, link.rest], any(flow.stock[c] > 1 for c in link.shown)
                self.meetings += [(link, free)] * (size if len(free) > 1 else 0)

    def _index(self, link: Join | Take | Mix | Check, number: int) -> None:
        if isinstance(link, Check):
            self.checks.setdefault(link.cell, []).append((link, number))
            self.checks_of[number].append(link)
        else:
            self.onward |= dict.fromkeys(
                [link.hand] if isinstance(link, Take) else link.inputs, link
            )
            self.origin |= dict.fromkeys(_outs(link), link)

    def _is_shown(self, cell: Cell) -> bool:
        return any(len(check.holds) == len(cell.backs) for check, _ in self.checks.get(cell, ()))

    def summary(self, number: int, base: Machine) -> Summary:
        summary = Summary.of(self.steps[number], base)
        if self._listed.get(summary) != len(summary.cells):
            self._listed[summary] = len(summary.cells)
            for cell in summary.cells:
                self.readers.setdefault(cell, {})[number] = None
        return summary

    def answer(self, number: int, base: Machine, world: Values) -> Answer:
        summary = Summary.of(self.steps[number], base)
        answer = summary.answer(world)
        if answer and not summary.studied:
            summary.study(world)
        if self._listed.get(summary) != len(summary.cells):
            self.summary(number, base)
        return answer

    def take_up(self, chain: Chain) -> None:
        for number in range(len(chain.weights)):
            self.summary(number, chain.machines[number])

    # Swaps

    def next_cell(self, cell: Cell, card: Card, world: Values, rng: Random) -> Cell | None:
        """Where one copy of a card goes from a cell."""
        link = self.onward.get(cell)
        if link is None or isinstance(link, Join):
            return link.out if link else None
        places = [out for out in _outs(link) for other in world[out] if other is card]
        return places[0] if len(places) == 1 else rng.choice(places)

    def paths(self, a: tuple[Cell, Card], b: tuple[Cell, Card], world: Values, rng: Random) -> Path:
        """The changes by which two cards swap places, up to where they meet again."""
        ways = []
        for (start, card), (_, other) in ((a, b), (b, a)):
            way: Path = []
            cell: Cell | None = start
            while cell is not None:
                way.append((cell, card, other))
                cell = self.next_cell(cell, card, world, rng)
            ways.append(way)
        first, second = ways
        links = {self.onward.get(cell): place for place, (cell, _, _) in enumerate(first)}
        for place, (cell, _, _) in enumerate(second):
            if (link := self.onward.get(cell)) is not None and link in links:
                return first[: links[link] + 1] + second[: place + 1]
        return first + second

    def any_swap(self, world: Values, rng: Random) -> Path:
        _, cells = self.meetings[int(rng.random() * len(self.meetings))]
        one = int(rng.random() * len(cells))
        other = (one + 1 + int(rng.random() * (len(cells) - 1))) % len(cells)
        a, b = ((cell, rng.choice(world[cell])) for cell in (cells[one], cells[other]))
        return self.paths(a, b, world, rng) if a[1] is not b[1] and a[1].back == b[1].back else []

    def swap_for(self, cell: Cell, wanted: Cards, world: Values, rng: Random) -> Path:
        """A swap that changes a card of this cell, if it can be, for one of those `wanted`."""
        cards = world[cell]
        card = rng.choice([*(Counter(cards) - Counter(wanted)).elements()] or cards)
        missing, swaps = Counter(wanted) - Counter(cards), []
        while (link := self.origin.get(cell)) is not None:
            if not isinstance(link, Join):
                others = [(o, c) for o in _outs(link) if o is not cell for c in world[o]]
                others = [(o, c) for o, c in others if c.back == card.back and c is not card]
                swaps += [((cell, card), other) for other in others]
            inputs = [link.hand] if isinstance(link, Take) else link.inputs
            cell = rng.choice([each for each in inputs if card in cards_in(each, world)])
        useful = [swap for swap in swaps if swap[1][1] in missing] if rng.random() < 0.8 else []
        return self.paths(*rng.choice(useful or swaps), world, rng) if swaps else []

    def change(self, path: Path, world: Values) -> Values:
        """Make a swap, and return what undoes it."""
        old: Values = {}
        for cell, card, other in path:
            cards = world[cell]
            old.setdefault(cell, cards)
            world[cell] = self.replaced(cards, card, other)
        return old

    def weigh(self, chain: Chain, dirty: set[int], rng: Random, strict: bool) -> Chain | None:
        """The weights and steps after a change. If `strict`, None as soon as a stride is unfit."""
        world, machines, weights = chain.world, chain.machines, chain.weights[:]
        waiting = sorted(dirty, reverse=True)
        while waiting:
            base = machines[number := waiting.pop()]
            fit = strict or not any(c.faults(world[c.cell]) for c in self.checks_of[number])
            answer = self.answer(number, base, world) if fit else ()
            if len(answer) == 1:
                ((after, weights[number]),) = answer
            elif answer:
                weights[number] = sum(weight for _, weight in answer)
                after = rng.choices(answer, [weight for _, weight in answer])[0][0]
            elif strict:
                return None
            else:
                after, weights[number] = machines[number + 1], 0
            if after is not machines[number + 1]:
                machines = [*machines[: number + 1], after, *machines[number + 2 :]]
                if number + 1 < len(weights) and waiting[-1:] != [number + 1]:
                    waiting.append(number + 1)
        return Chain(world, machines, weights)

    def _dirty(self, cells: Values) -> set[int]:
        return {number for cell in cells for number in self.readers.get(cell, ())}

    def stir(self, chain: Chain, rng: Random) -> bool:
        """Try a swap, or now and then two at once. True if the chain moved."""
        world, old = chain.world, dict[Cell, Cards]()
        for _ in range(1 + (rng.random() < 0.2)):
            old = self.change(self.any_swap(world, rng), world) | old
        self.work += 1
        checks = (check for cell in old for check, _ in self.checks.get(cell, ()))
        if old and not any(check.faults(world[check.cell]) for check in checks):
            dirty, odds = self._dirty(old), 1.0
            self.work += sum(SLOW_STRIDE for n in dirty if self.summary(n, chain.machines[n]).slow)
            if new := self.weigh(chain, dirty, rng, strict=True):
                if new.weights != chain.weights:
                    for before, after in zip(chain.weights, new.weights, strict=True):
                        odds *= after / before
                if rng.random() < odds:
                    chain.machines, chain.weights = new.machines, new.weights
                    return True
        world.update(old)
        return False

    # Following the game

    def extend(self, chain: Chain, rng: Random) -> None:
        """Take a history through the last stride, whether that fits it or not."""
        step, world = self.steps[-1], chain.world
        for link in step.flow.links:
            if isinstance(link, Take):
                hand = cards_in(link.hand, world)
                wanted = [*(Counter(link.shown or ()) & Counter(hand)).elements()]
                spare = list(without(hand, tuple(wanted)))
                for back in (
                    Counter(link.taken.backs) - Counter(c.back for c in wanted)
                ).elements():
                    wanted.append(rng.choice([card for card in spare if card.back == back]))
                    spare.remove(wanted[-1])
                world[link.taken], world[link.rest] = step.flow.sorted(wanted), tuple(spare)
            elif not isinstance(link, Check):
                cards = [card for cell in link.inputs for card in cards_in(cell, world)]
                if isinstance(link, Join):
                    world[link.out] = step.flow.sorted(cards)
                else:
                    world |= dealt(link.outs, cards, rng)
        chain.machines.append(chain.machines[-1])
        chain.weights.append(0)
        new = self.weigh(chain, {len(self.steps) - 1}, rng, strict=False)
        assert new
        chain.machines, chain.weights = new.machines, new.weights

    def _faults(self, chain: Chain) -> list[tuple[int, Check | None]]:
        faults: list[tuple[int, Check | None]] = []
        for number in (n for n, weight in enumerate(chain.weights) if not weight):
            own = [c for c in self.checks_of[number] for _ in range(c.faults(chain.world[c.cell]))]
            faults += [(number, check) for check in (None, *own)]
        return faults

    def repair(self, chain: Chain, rng: Random, tries: int) -> bool:
        """Swap cards that are at fault until the history fits every stride."""
        world, faults = chain.world, self._faults(chain)
        for _ in range(tries):
            if not faults:
                return True
            number, check = rng.choice([f for f in faults if f[1]] or faults)
            cells = [check.cell] if check else self.summary(number, chain.machines[number]).cells
            if cells and (rng.random() < 0.9 or not self.meetings):
                path = self.swap_for(rng.choice(cells), check.holds if check else (), world, rng)
            else:
                path = self.any_swap(world, rng) if self.meetings else []
            old = self.change(path, world)
            dirty = self._dirty(old) | {n for cell in old for _, n in self.checks.get(cell, ())}
            new = self.weigh(chain, dirty | {number}, rng, strict=False)
            assert new
            if rng.random() < SLIP ** (len(left := self._faults(new)) - len(faults)):
                chain.machines, chain.weights, faults = new.machines, new.weights, left
            else:
                world.update(old)
        return not faults


def _outs(link: Join | Take | Mix) -> Sequence[Cell]:
    if isinstance(link, Take):
        return link.taken, link.rest
    return (link.out,) if isinstance(link, Join) else link.outs


def dealt(cells: Sequence[Cell], cards: Sequence[Card], rng: Random) -> Values:
    """The cards at random, one to each cell of its back."""
    piles: dict[str, list[Card]] = {}
    for card in rng.sample(cards, len(cards)):
        piles.setdefault(card.back, []).append(card)
    return {cell: (piles[cell.backs[0]].pop(),) for cell in cells}


def followed(chains: Sequence[Chain], steps: Sequence[Step]) -> list[Chain]:
    """The chains after the last of these strides. One that can't be repaired copies another."""
    network, rng = Network(steps), Random(len(steps))
    new = [chain.copy() for chain in chains]
    for chain in new:
        network.take_up(chain)
        network.extend(chain, rng)
    weights = {chain.weights[-1] for chain in new}
    if len(weights) == 1 and 0 not in weights:
        return new
    for tries in (REPAIR // 10, REPAIR, 5 * REPAIR):
        fit = [chain for chain in new if network.repair(chain, rng, tries)]
        if len(fit) >= (CHAINS if tries < REPAIR else 1):
            break
    if not fit:
        raise NoWorld
    new = fit + [rng.choice(fit).copy() for _ in range(CHAINS - len(fit))]
    for chain in new if network.meetings else ():
        stop = network.work + STIRS
        while network.work < stop:
            network.stir(chain, rng)
    return new


def visits(chains: Sequence[Chain], steps: Sequence[Step]) -> list[list[tuple[Chain, int]]]:
    """For each chain, the histories that it passes through, and how long it stays in each."""
    network, rng, found = Network(steps), Random(-len(steps)), []
    for start in chains:
        chain, stays = start.copy(), [[start, 1]]
        network.take_up(chain)
        stop = network.work + WORK // len(chains)
        while network.work < stop and network.meetings:
            if network.stir(chain, rng):
                stays.append([chain.copy(), 0])
            stays[-1][1] += 1  # type: ignore[operator]
        found.append([(each, count) for each, count in stays])
    return found  # type: ignore[return-value]
