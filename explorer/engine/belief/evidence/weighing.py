"""The weights of many histories at once.

A history's weight is a product of factors, each of which depends on the classes of the cards in a
few cells. Those are summed into one number, under which the factor's value is remembered.
"""

from collections.abc import Hashable, Iterator, Sequence
from math import log
from random import Random

import numpy as np

from explorer.engine.belief.evidence.flow import Cell, Check, Values
from explorer.engine.belief.evidence.listing import TooManyWorlds
from explorer.engine.belief.evidence.slots import Array, Slots
from explorer.engine.belief.evidence.step import Step
from explorer.engine.belief.evidence.summary import Summary
from explorer.engine.rules.machine import Machine
from explorer.engine.table.cards import Card

FAULT = -1e6  # the log weight of each way in which a history does not fit
MOST_STACKS = 32  # of waiting steps after one stride, to be summed over
MEMORY_BITS = 17
_salt = np.random.default_rng()  # only names values, so no result depends on it


class Factor:
    """`codes` has a row for each slot that it reads, and in it a number for each face."""

    cells: Sequence[Cell]  # that `value` needs
    version: Hashable = None

    def __init__(self) -> None:
        self.slots: list[int] = []
        self.codes: list[Array] = []
        self.name = _salt.integers(2**62)

    def _reads(self, slots: list[int], classes: Sequence[Hashable]) -> None:
        numbers = {each: _salt.integers(2**62) for each in set(classes)}
        self.slots += slots
        self.codes += [np.array([numbers[each] for each in classes])] * len(slots)

    def value(self, world: Values) -> float:
        raise NotImplementedError

    def stale(self) -> bool:
        return False


class Checked(Factor):
    def __init__(self, check: Check, slots: Slots) -> None:
        super().__init__()
        self.check, self.cells = check, [check.cell]
        classes = [(card in check.holds and card, card in check.lacks) for card in slots.rank]
        self._reads(slots.of[check.cell], classes)

    def value(self, world: Values) -> float:
        return FAULT * self.check.faults(world[self.check.cell])


class Stretch(Factor):
    """Strides with one stack of waiting steps at each end. Between, it may depend on the world."""

    def __init__(self, steps: Sequence[Step], base: Machine, slots: Slots) -> None:
        super().__init__()
        self.steps, self.base, self.version = steps, base, _version(steps)
        self.cells = [
            *{cell: None for step in steps for cell in step.flow.cells if cell in slots.of}
        ]
        readers: dict[Cell, list[Summary]] = {}
        for summary in (each for step in steps for each in Summary.all_of(step).values()):
            for cell in summary.cells:
                readers.setdefault(cell, []).append(summary)
        for cell, own in readers.items():
            self._reads(slots.of[cell], [_class_of(card, own) for card in slots.rank])

    def stale(self) -> bool:
        return self.version != _version(self.steps)

    def _forward(self, world: Values) -> list[dict[Machine, float]]:
        """The weight of each stack of waiting steps, before each stride and after the last."""
        found = [{self.base: 1.0}]
        for step in self.steps:
            found.append(later := dict[Machine, float]())
            for base, weight in found[-2].items():
                for after, share in Summary.of(step, base).answer(world):
                    later[after] = later.get(after, 0) + weight * share
            afters_of(step).update(dict.fromkeys(later))
            if len(afters_of(step)) > MOST_STACKS:
                raise TooManyWorlds
        return found

    def value(self, world: Values) -> float:
        total = sum(self._forward(world)[-1].values())
        return log(total) if total else FAULT

    def machines(self, world: Values, rng: Random) -> list[Machine] | None:
        """The waiting steps after each stride. None if the rules themselves rule the world out."""
        *earlier, weights = self._forward(world)
        found = []
        for step, before in zip(self.steps[::-1], earlier[::-1], strict=True):
            if not any(weights.values()):
                return None
            found += rng.choices([*weights], [*weights.values()])
            weights = {
                base: weight * dict(Summary.of(step, base).checked(world)).get(found[-1], 0)
                for base, weight in before.items()
            }
        return found[::-1] if any(weights.values()) else None


def afters_of(step: Step) -> dict[Machine, None]:
    """The stacks of waiting steps that a stride has been seen to leave."""
    return step.memory.setdefault("afters", {})  # type: ignore[no-any-return]


def _version(steps: Sequence[Step]) -> Hashable:
    summaries = (each for step in steps for each in Summary.all_of(step).values())
    return len(afters_of(steps[-1])) > 1, *((len(s.cells), s.classes is None) for s in summaries)


def _class_of(card: Card, readers: Sequence[Summary]) -> Hashable:
    return tuple(card if s.classes is None else s.classes.of.get(card, card) for s in readers)


def stretches(steps: Sequence[Step], slots: Slots) -> Iterator[Stretch]:
    base, start = steps[0].before, 0
    for end, step in enumerate(steps, 1):
        if len(afters_of(step)) == 1 or end == len(steps):
            stretch: Stretch | None = step.memory.get("stretch")
            if not stretch or stretch.steps[0] is not steps[start] or stretch.stale():
                stretch = step.memory["stretch"] = Stretch(steps[start:end], base, slots)
            yield stretch
            base, start = next(iter(afters_of(step)), base), end


class Memory:
    """The values of factors by their numbers. A new one may push out an old."""

    def __init__(self) -> None:
        self.keys = np.zeros(2**MEMORY_BITS, np.int64)
        self.values = np.zeros(2**MEMORY_BITS)


class Scales:
    """Weighs histories of these strides. With `last_only`, by the last stretch alone."""

    def __init__(
        self, steps: Sequence[Step], slots: Slots, memory: Memory, last_only: bool = False
    ) -> None:
        self._steps, self._slots, self._memory, self._last_only = steps, slots, memory, last_only
        self._arrange()

    def _arrange(self) -> None:
        slots, checks = self._slots, list[Checked]()
        self.stretches = [*stretches(self._steps, slots)][-1 if self._last_only else 0 :]
        owners = []  # each check's stretch
        for number, stretch in enumerate(self.stretches):
            for step in stretch.steps:
                if "checks" not in step.memory:
                    own = (link for link in step.flow.links if isinstance(link, Check))
                    step.memory["checks"] = [Checked(check, slots) for check in own]
                checks += step.memory["checks"]
                owners += [number] * len(step.memory["checks"])
        self.factors: list[Factor] = [*checks, *self.stretches]
        self.checks, self._owners = checks, np.array(owners, int) + len(checks)
        self.read = np.array([slot for factor in self.factors for slot in factor.slots], int)
        self.sizes = np.array([len(factor.slots) for factor in self.factors])
        self.ends = self.sizes.cumsum()
        self._names = np.array([factor.name for factor in self.factors])[:, None]
        faces = [slots.rank[card] for card in slots.cards]
        codes = np.zeros((len(self.read), len(slots.rank)), np.int64)
        for row, each in zip(codes, (each for f in self.factors for each in f.codes), strict=True):
            row[: len(each)] = each  # a face that came later is in none of its cells
        self._codes = codes[:, faces].ravel()
        self._offsets = (np.arange(len(self.read)) * len(faces))[:, None]
        self._layers = [
            (np.flatnonzero(self.sizes > n), (self.ends - n - 1)[self.sizes > n])
            for n in range(self.sizes.max())
        ]

    def keys(self, histories: Array) -> Array:
        codes = self._codes.take(histories[self.read] + self._offsets)
        keys = self._names.repeat(histories.shape[1], 1)
        for factors, rows in self._layers:
            keys[factors] += codes[rows]
        return keys

    def values(self, histories: Array) -> Array:
        """Each factor's log weight in each history. A stretch is unfit where its checks fail."""
        while True:
            keys, memory, checks = self.keys(histories), self._memory, len(self.checks)
            places = keys & (2**MEMORY_BITS - 1)
            values: Array = memory.values.take(places)
            missing = memory.keys.take(places) != keys
            self._fill(range(checks), histories, keys, values, missing)
            rows, columns = np.nonzero(values[:checks])
            values[self._owners[rows], columns], missing[self._owners[rows], columns] = FAULT, False
            if self._fill(range(checks, len(keys)), histories, keys, values, missing):
                return values
            self._arrange()

    def _fill(
        self, rows: range, histories: Array, keys: Array, values: Array, missing: Array
    ) -> bool:
        """Ask the factors for what is missing. False if one turned out to depend on more."""
        memory, sound = self._memory, True
        for row in np.flatnonzero(missing[rows.start : rows.stop].any(1)) + rows.start:
            factor, columns = self.factors[row], np.flatnonzero(missing[row])
            new, first, which = np.unique(keys[row, columns], True, True)
            found = np.zeros(len(new))
            for count, number in enumerate(first.argsort(), 1):  # not in the salt's order
                history = histories[:, columns[first[number]]].tolist()
                found[number] = factor.value(self._slots.world(history, factor.cells))
                if count & (count - 1) == 0 and factor.stale():  # asked ever less often
                    break
            if factor.stale():
                sound = False
                continue
            values[row, columns] = found[which]
            places = new & (2**MEMORY_BITS - 1)
            memory.values[places], memory.keys[places] = found, new
        return sound

    def weights(self, histories: Array) -> Array:
        return self.values(histories).sum(0)  # type: ignore[no-any-return]
