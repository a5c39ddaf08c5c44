"""A packet: cards that one move lays face down in a fixed order, as `combinations` gives them.

The fold takes them to lie in any order. It misses nothing else, unless they are parted.
"""

from collections.abc import Callable, Hashable, Iterable, Mapping
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise
from math import factorial, prod
from typing import NamedTuple

from explorer.engine.belief.evidence.flow import Cards, Cell, Check, Flow, Join, Mix, Take
from explorer.engine.rules.moves import Move, flattened
from explorer.engine.table.cards import Card

Rank = Callable[[Card], int]


class Packet(NamedTuple):
    cells: tuple[Cell, ...] = ()
    order: Cards = ()  # of all the cards, where the rules don't keep the pack's

    def sorted(self, cards: Iterable[Card], rank: Rank) -> list[Card]:
        return sorted(cards, key=self.order.index if self.order else rank)

    def orders(self, world: Mapping[Cell, Cards], rank: Rank) -> int:
        """How many of the fold's orders this world's stands for: all, or none if it is unsorted."""
        cards = [world[cell][0] for cell in self.cells]
        if cards != self.sorted(cards, rank):
            return 0
        return factorial(len(cards)) // prod(factorial(cards.count(card)) for card in {*cards})


def packet_of(takes: list[Take]) -> Packet:
    """What these takes lay, if that is several cards of one back from one hand, one by one."""
    backs = [back for take in takes for back in take.taken.backs]
    in_turn = all(later.hand is take.rest for take, later in pairwise(takes))
    alike = len(backs) == len(takes) > 1 and len(set(backs)) == 1
    return Packet(tuple(take.taken for take in takes) if in_turn and alike else ())


def order_of(moves: Iterable[Move], pack: Iterable[Card]) -> Cards:
    """An order of the pack in which each of these moves names its cards. Empty if there is none."""
    sorter = TopologicalSorter[Card](dict.fromkeys(pack, ()))
    for move in moves:
        cards = (part for part in flattened(move.parts) if isinstance(part, Card))
        for first, second in pairwise(dict.fromkeys(cards)):
            sorter.add(second, first)
    try:
        return tuple(sorter.static_order())
    except CycleError:
        return ()


def still_lying(packets: Iterable[Packet], flow: Flow) -> tuple[Packet, ...] | None:
    """The packets whose order still matters after a stride. None if the stride parts one."""
    left = []
    for packet in packets:
        fates = {_fate(cell, flow) for cell in packet.cells}
        if len(fates) > 1:
            return None
        left += [packet] * (fates == {"lies"})
    return tuple(left)


def _fate(first: Cell, flow: Flow) -> Hashable:
    """Equal for cards that all lie unseen, are all seen, or go into one hand or one shuffle."""
    cell = first
    for link in flow.links:
        if isinstance(link, Join) and cell in link.inputs:
            cell = link.out
        elif isinstance(link, Check) and link.cell is cell:
            return "seen" if cell is first and link.holds else link
        elif (isinstance(link, Take) and link.hand is cell) or (
            isinstance(link, Mix) and cell in link.inputs
        ):
            return link
    return cell if any(cell in flow.layout[zone] for zone in flow.held) else "lies"
