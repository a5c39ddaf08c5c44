"""Telling whether a move's whole number is an amount, such as a bid, or the number of something."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import product

from explorer.bots.learned.bags import SMALL_BAG
from explorer.engine import Move

MOST = 0.8
DOWN = "with face-down cards"
Fit = tuple[str, int | None]  # a list, and the number of its first place, or None for its items


class Numbering:
    """A role is an amount unless its numbers always fit one list, dictionary or zone."""

    def __init__(self, players: int) -> None:
        self._now: dict[Fit, set[int]] = defaultdict(set)
        self._keys: dict[object, set[int]] = defaultdict(set, {None: set(range(players))})
        self._offered: dict[str, set[int]] = defaultdict(set)
        self._highest: dict[str, set[int]] = defaultdict(set)  # on offer at one decision
        self._fitting: dict[str, set[Fit]] = {}
        self._half_seen = set[str]()
        self._by_face = set[Fit]()  # zones whose cards moves name, and so need not number

    def note_list(self, name: str, items: Sequence[object]) -> None:
        """A move may name a place in it, counted from 0 or from 1, or one of its items."""
        for start in (0, 1):
            self._now[name, start].update(range(start, start + len(items)))
        self._now[name, None].update(item for item in items if type(item) is int)

    def note_zone(
        self, zone: str, shown: Sequence[object], count: int, legal: Iterable[Move]
    ) -> None:
        """The places of face-down cards count only in a short row that is ever partly `shown`."""
        head, last = zone.rpartition(" ")[::2]
        name = head if last.isdecimal() else zone
        self.note_list(name, [None] * len(shown))
        self.note_list(f"{name} {DOWN}", [None] * count * (count <= SMALL_BAG))
        self._half_seen.update([f"{name} {DOWN}"] * (0 < len(shown) < count))
        self.note_keys(head, [int(last)] if last.isdecimal() else [])
        if any(move.card in shown for move in legal):
            self._by_face.update(product((name, f"{name} {DOWN}"), (0, 1)))

    def note_keys(self, name: str, keys: Iterable[object]) -> None:
        """A move may name any key that it ever has."""
        self._keys[name].update(key for key in keys if type(key) is int)

    def note_moves(self, legal: Iterable[Move]) -> None:
        """After the lists of their position."""
        offered = defaultdict[str, set[int]](set)
        for move in legal:
            for place, part in enumerate(move.parts):
                if type(part) is int:
                    offered[f"{move.kind}/{place}: "].add(part)
        for role, numbers in offered.items():
            fitting = {name for name, own in self._now.items() if numbers <= own}
            self._fitting[role] = fitting & self._fitting.get(role, fitting)
            self._offered[role] |= numbers
            self._highest[role].add(max(numbers))
        self._now.clear()

    def _fits(self, role: str) -> set[Fit]:
        fitting = self._fitting[role] - self._by_face
        return {fit for fit in fitting if not fit[0].endswith(DOWN) or fit[0] in self._half_seen}

    def amounts(self) -> frozenset[str]:
        """Where the survey was short, a key may not have come up, so most are enough."""
        return frozenset(
            role
            for role, numbers in self._offered.items()
            if not self._fits(role)
            and not any(len(numbers & keys) >= MOST * len(numbers) for keys in self._keys.values())
        )

    def from_one(self) -> frozenset[str]:
        """Roles whose numbers fit a list only if its places are counted from 1."""
        return frozenset(
            role
            for role, numbers in self._offered.items()
            if {start for _, start in self._fits(role)} == {1}
            and not any(numbers <= keys for keys in self._keys.values())
        )

    def stakes(self) -> frozenset[str]:
        """Amounts that come out of a purse, as is guessed from a limit that varies."""
        return frozenset(role for role in self.amounts() if len(self._highest[role]) > 1)

    def seatless(self) -> frozenset[str]:
        """Roles with a number that is no seat's. One below 0 may stand for nobody."""
        last = max(self._keys[None])
        return frozenset(role for role, numbers in self._offered.items() if max(numbers) > last)
