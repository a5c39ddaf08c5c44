"""A packet: cards that one move lays face down in the pack's order, as `combinations` gives them.

The fold takes them to lie in any order. It misses nothing else, unless they are parted.
"""

from collections.abc import Callable, Hashable, Iterable, Mapping
from itertools import pairwise
from math import factorial, prod

from explorer.engine.belief.evidence.flow import Cards, Cell, Check, Flow, Join, Mix, Take
from explorer.engine.table.cards import Card

Packet = tuple[Cell, ...]


def packet_of(takes: list[Take]) -> Packet:
    """What these takes lay, if that is several cards of one back from one hand, one by one."""
    backs = [back for take in takes for back in take.taken.backs]
    in_turn = all(later.hand is take.rest for take, later in pairwise(takes))
    alike = len(backs) == len(takes) > 1 and len(set(backs)) == 1
    return tuple(take.taken for take in takes) if in_turn and alike else ()


def orders(packet: Packet, world: Mapping[Cell, Cards], rank: Callable[[Card], int]) -> int:
    """How many of the fold's orders this one stands for: all, or none if it is not the pack's."""
    cards = [world[cell][0] for cell in packet]
    if cards != sorted(cards, key=rank):
        return 0
    return factorial(len(cards)) // prod(factorial(cards.count(card)) for card in {*cards})


def still_lying(packets: Iterable[Packet], flow: Flow) -> tuple[Packet, ...] | None:
    """The packets whose order still matters after a stride. None if the stride parts one."""
    left = []
    for packet in packets:
        fates = {_fate(cell, flow) for cell in packet}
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
