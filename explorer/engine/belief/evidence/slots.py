"""Many histories of the unknown cards as one array: a row for each slot, a column for each history.

A slot is a place for one card in what a shuffle, or a take from a hand, leaves. Each shuffle or
take is a meeting of cards, and owns a run of slots. The entries number the real cards.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from copy import copy
from functools import cached_property
from typing import Any

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from explorer.engine.belief.evidence.flow import Cell, Check, Flow, Join, Mix, Take, Values
from explorer.engine.table.cards import Card

Array = NDArray[Any]


class Slots:
    def __init__(self) -> None:
        self.of: dict[Cell, list[int]] = {}  # a hand keeps the slots of the cards that join it
        self.cards: list[Card] = []
        self.backs: list[str] = []
        self.starts: list[int] = []  # each meeting's first slot
        self.links: list[Mix | Take] = []
        self.passed_on: set[int] = set()  # to a later meeting
        self.shown: set[Cell] = set()
        self.rank: Mapping[Card, int] = {}

    def after(
        self, flow: Flow, old: Array, read: Collection[int], rng: Generator
    ) -> tuple["Slots", Array, Array]:
        """The slots after a stride, each history taken on at random, and its log weight.

        A card that is seen is put where it must be if it can be, and weighs by its copies.
        """
        new = Slots()
        for name in vars(new):
            setattr(new, name, copy(getattr(self, name)))
        new.rank, rows, weights = flow.rank, list(old), np.zeros(old.shape[1])
        checks = (link for link in flow.links if isinstance(link, Check))
        shown = {c.cell: c.holds for c in checks if len(c.holds) == len(c.cell.backs)}
        new.shown |= shown.keys()

        def redeal(slots: list[int], cells: Iterable[Cell]) -> None:
            wanted = {
                slot: card
                for cell in cells
                if cell in shown
                for slot, card in zip(new.of[cell], sorted(shown[cell], key=_back), strict=True)
            }
            for alike in new._by_back(slots):
                weights[:] += new._shuffle(rows, alike, wanted, rng)

        single = [cell for cell in shown if cell in self.of and len(cell.backs) == 1]
        for idle in self._idle(read):
            redeal(idle, single)
        for link in flow.links:
            if isinstance(link, Join):
                new.of[link.out] = new._gathered(link.inputs, rows, len(weights))
            elif not isinstance(link, Check):
                inputs = [link.hand] if isinstance(link, Take) else link.inputs
                new._meet(link, new._gathered(inputs, rows, len(weights)), rows)
                redeal(new._outs(link), _cells_from(link))
        return new, np.array(rows, np.int16).reshape(len(rows), len(weights)), weights

    def _idle(self, read: Collection[int]) -> Iterator[list[int]]:
        """Of each meeting, the slots that nothing has touched. Their cards may lie in any order."""
        for link in self.links:
            yield [s for s in self._outs(link) if s not in read and s not in self.passed_on]

    def redealt(self, histories: Array, read: Collection[int], rng: Generator) -> Array:
        """So that copies of one history differ wherever they may."""
        for alike in (each for idle in self._idle(read) for each in self._by_back(idle)):
            histories[alike] = rng.permuted(histories[alike], axis=0)
        return histories

    def _gathered(self, cells: Sequence[Cell], rows: list[Array], width: int) -> list[int]:
        """The slots of these cells. Known cards get new ones, the same in every history."""
        slots = []
        for cell in cells:
            if cell.cards is None:
                slots += self.of[cell]
            for card in cell.cards or ():
                self.starts.append(len(rows))
                slots.append(len(rows))
                rows.append(np.full(width, len(self.cards), np.int16))
                self.cards.append(card)
                self.backs.append(card.back)
        return slots

    def _meet(self, link: Mix | Take, inputs: list[int], rows: list[Array]) -> None:
        self.passed_on.update(inputs)
        self.starts.append(len(rows))
        self.links.append(link)
        piles = {self.backs[alike[0]]: alike for alike in self._by_back(inputs)}
        for cell in _cells_from(link):
            self.of[cell] = [*range(len(rows), len(rows) + len(cell.backs))]
            rows += [rows[piles[back].pop()] for back in cell.backs]
            self.backs += cell.backs

    def _outs(self, link: Mix | Take) -> list[int]:
        return [slot for cell in _cells_from(link) for slot in self.of[cell]]

    def _by_back(self, slots: Iterable[int]) -> list[list[int]]:
        groups: dict[str, list[int]] = {}
        for slot in slots:
            groups.setdefault(self.backs[slot], []).append(slot)
        return list(groups.values())

    def _shuffle(
        self, rows: list[Array], slots: list[int], wanted: Mapping[int, Card], rng: Generator
    ) -> Array | float:
        if len(slots) < 2:
            return 0.0
        cards = np.array([rows[slot] for slot in slots])
        order, ways = rng.random(cards.shape), np.ones(cards.shape[1])
        first = [slot for slot in slots if slot in wanted]
        for number, slot in enumerate(first):
            fits = np.array([card is wanted[slot] for card in self.cards])[cards] & (order >= 0)
            ways *= np.maximum(fits.sum(0), 1)
            chosen = (order + fits).argmax(0)
            order = np.where(order < 0, order, rng.random(cards.shape))
            order[chosen, np.arange(len(chosen))] = number - len(first)
        dealt = np.take_along_axis(cards, order.argsort(0), 0)
        for slot, row in zip([*first, *(s for s in slots if s not in wanted)], dealt, strict=True):
            rows[slot] = row
        return np.log(ways)

    def world(self, history: Sequence[int], cells: Iterable[Cell]) -> Values:
        cards, of, key = self.cards, self.of, self.rank.__getitem__
        return {
            cell: tuple(sorted([cards[history[slot]] for slot in of[cell]], key=key))
            for cell in cells
        }

    # Swaps

    @cached_property
    def meeting_of(self) -> Array:
        return np.searchsorted(self.starts, np.arange(len(self.backs)), "right") - 1

    def swapped(self, histories: Array, a: Array, b: Array, when: Array) -> Array:
        """In each history two cards change places, from their last meeting up to `when`, and
        until they next meet."""
        either = (histories == a) | (histories == b)
        counts = either.cumsum(0, dtype=np.int16)[self._ends]
        counts[1:] -= counts[:-1].copy()
        numbers, met = np.arange(len(counts))[:, None], counts == 2
        first = np.where(met & (numbers <= when), numbers, -1).max(0)
        last = np.where(met & (numbers > when), numbers, len(counts)).min(0)
        inside = (numbers >= first) & (numbers < last) & (first >= 0)
        return np.where(either & inside[self.meeting_of], a + b - histories, histories)

    @cached_property
    def _ends(self) -> Array:
        return np.array([start - 1 for start in (*self.starts[1:], len(self.backs))])

    def pairs(self, read: Collection[int], stock: Mapping[Card, int]) -> "Pairs":
        """The slots whose cards are worth swapping, and for each those to swap with."""
        found = []
        for link in self.links:
            if isinstance(link, Mix):
                free = [self.of[cell][0] for cell in link.outs if cell not in self.shown]
                for alike in self._by_back(free):
                    used = [s for s in alike if s in read or s in self.passed_on]
                    found += [(slot, alike) for slot in used if len(alike) > 1]
            elif link.shown is None or any(stock[card] > 1 for card in link.shown):
                for slot in self.of[link.taken]:
                    alike = [s for s in self.of[link.rest] if self.backs[s] == self.backs[slot]]
                    found += [(slot, alike)] * (2 if alike else 0)
        return Pairs(self, found)


class Pairs:
    def __init__(self, slots: Slots, pairs: Sequence[tuple[int, list[int]]]) -> None:
        self._slots, self._firsts = slots, np.array([slot for slot, _ in pairs], int)
        self._sizes = np.array([len(others) for _, others in pairs], int)
        self._starts = self._sizes.cumsum() - self._sizes
        self._seconds = np.array([slot for _, others in pairs for slot in others], int)

    def __len__(self) -> int:
        return len(self._firsts)

    def changed(self, histories: Array, plan: Sequence[bool], rng: Generator) -> Array:
        """Swaps in each history, as likely as those that undo them. For each True of the plan a
        new slot is chosen, and for each False the last one swaps again: a ring of three."""
        columns = np.arange(histories.shape[1])
        for anew in plan:
            if anew:
                pair = rng.integers(len(self), size=len(columns))
            first, second = self._firsts[pair], self._starts[pair] + rng.integers(self._sizes[pair])
            a, b = histories[first, columns], histories[self._seconds[second], columns]
            histories = self._slots.swapped(histories, a, b, self._slots.meeting_of[first])
        return histories


def _cells_from(link: Mix | Take) -> Sequence[Cell]:
    return (link.taken, link.rest) if isinstance(link, Take) else link.outs


def _back(card: Card) -> str:
    return card.back
