"""Telling whether a move's whole number is an amount, such as a bid, or the number of something."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from explorer.engine import Move

MOST = 0.8


class Numbering:
    """A role is an amount unless its numbers always fit one list, dictionary or zone."""

    def __init__(self, players: int) -> None:
        self._now: dict[object, set[int]] = defaultdict(set)
        self._keys: dict[object, set[int]] = defaultdict(set, {None: set(range(players))})
        self._offered: dict[str, set[int]] = defaultdict(set)
        self._highest: dict[str, set[int]] = defaultdict(set)  # on offer at one decision
        self._fitting: dict[str, set[object]] = {}
        self._by_face = set[object]()  # zones whose cards moves name, and so need not number

    def note_list(self, name: str, items: Sequence[object]) -> None:
        """A move may name a place in it, counted from 0 or from 1, or one of its items."""
        for start in (0, 1):
            self._now[name, start].update(range(start, start + len(items)))
        self._now[name].update(item for item in items if type(item) is int)

    def note_zone(self, zone: str, shown: Sequence[object], legal: Iterable[Move]) -> None:
        """Nothing is known of a face-down card, so only the places of those `shown` count."""
        head, last = zone.rpartition(" ")[::2]
        name = head if last.isdecimal() else zone
        self.note_list(name, [None] * len(shown))
        self.note_keys(head, [int(last)] if last.isdecimal() else [])
        if any(move.card in shown for move in legal):
            self._by_face |= {(name, 0), (name, 1)}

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

    def amounts(self) -> frozenset[str]:
        """Where the survey was short, a key may not have come up, so most are enough."""
        return frozenset(
            role
            for role, numbers in self._offered.items()
            if self._fitting[role] <= self._by_face
            and not any(len(numbers & keys) >= MOST * len(numbers) for keys in self._keys.values())
        )

    def stakes(self) -> frozenset[str]:
        """Amounts that come out of a purse, as is guessed from a limit that varies."""
        return frozenset(role for role in self.amounts() if len(self._highest[role]) > 1)

    def seatless(self) -> frozenset[str]:
        """Roles with a number that is no seat's. One below 0 may stand for nobody."""
        last = max(self._keys[None])
        return frozenset(role for role, numbers in self._offered.items() if max(numbers) > last)
