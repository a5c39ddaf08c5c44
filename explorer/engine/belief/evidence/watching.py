"""A table on which rules are run again. It notes which cells they read, and stops them as soon as
they do something other than what the viewer saw."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import wraps
from typing import Any

from explorer.engine.belief.evidence.flow import Cell, Flow
from explorer.engine.narration.redaction import act_as_seen
from explorer.engine.table.cards import Card, SeenCard, Sight
from explorer.engine.table.table import Act, Acts, Table


class Differs(BaseException):
    """In this world the stride does not look as it did. No rule can catch it by accident."""


class WatchedSight(Sight):
    read: Callable[[], None]

    @property
    def cards(self) -> tuple[Card, ...]:
        cards: tuple[Card, ...] = self[0]
        return cards

    def __getitem__(self, index: Any) -> Any:
        self.read()
        return super().__getitem__(index)

    def __iter__(self) -> Iterator[Any]:
        self.read()
        return super().__iter__()

    def told_to(self, viewer: int) -> str:
        return Sight._make(super().__iter__()).told_to(viewer)


class WatchedZone(Sequence[Card]):
    """Stands in for a zone's list. Its length is public, so only its cards count as read."""

    def __init__(self, table: "WatchedTable", zone: str) -> None:
        self._table, self._zone, self._cards = table, zone, Table.__getitem__(table, zone)

    def __len__(self) -> int:
        return len(self._cards)

    def __getitem__(self, at: Any) -> Any:
        cards = self._cards[at]
        self._table.read_zone(
            self._zone, at if isinstance(at, slice) else slice(at, at + 1 or None)
        )
        return cards

    def __iter__(self) -> Iterator[Card]:
        self._table.read_zone(self._zone)
        return iter(self._cards)

    def __contains__(self, card: object) -> bool:
        return card in self.copy()

    def copy(self) -> list[Card]:
        return [*self]

    __copy__ = copy

    def __deepcopy__(self, memo: object) -> list[Card]:
        return self.copy()

    def __eq__(self, other: Any) -> bool:
        return len(self) == len(other) and self.copy() == list(other)

    def __add__(self, other: Iterable[Any]) -> list[Any]:
        return [*self, *other]

    def __radd__(self, other: Iterable[Any]) -> list[Any]:
        return [*other, *self]

    def __repr__(self) -> str:
        return repr(self.copy())


def _watched(verb: Callable[..., Sight]) -> Any:
    @wraps(verb)
    def watched(table: "WatchedTable", *args: Any, **kwargs: Any) -> Sight:
        first = len(table.handled)
        sight = tuple.__new__(WatchedSight, tuple.__iter__(verb(table, *args, **kwargs)))
        cells = [cell for cells in table.handled[first:] for cell in cells]
        sight.read = lambda: table.read.update(dict.fromkeys(cells))
        return sight

    return watched


class WatchedTable(Table):
    """`done` has the real acts that matched those `expected`, and `read` the cells read."""

    def __init__(
        self, like: Table, flow: Flow, expected: Sequence[Act], viewer: int, read: dict[Cell, None]
    ) -> None:
        self._zones, self._pack, self._open = like._zones, like._pack, dict(like._open)
        self._seen = {zone: masks[:] for zone, masks in like._seen.items()}
        self._glancers, self._glancing = like._glancers, False
        self.imagined = False
        self._flow, self._expected, self._viewer, self.read = flow, expected, viewer, read
        self.before_reading: Callable[[], None] = lambda: None
        self.done: list[Act] = []
        self.handled: list[Sequence[Cell]] = []

    def lay(self, cards: dict[str, list[Card]]) -> None:
        self._cards = cards

    @property
    def acts(self) -> Acts:
        return None

    @acts.setter
    def acts(self, acts: Any) -> None:
        act, number = acts[1], len(self.done)
        if (seen := act_as_seen(act, self._viewer)) is None:  # a look that the viewer missed
            cells, start = self._flow.layouts[number][act[3]], act[4]
            self.handled.append(cells if start is None else cells[start : start + len(act[1])])
            return
        wanted = self._expected[number] if number < len(self._expected) else ()
        if seen[:2] != wanted[:2] or seen[3:] != wanted[3:]:
            raise Differs
        self.done.append(act)
        self.handled.append(self._flow.handled[number])

    def read_zone(self, zone: str, places: slice = slice(None)) -> None:
        self.before_reading()
        cells = self._flow.layouts[len(self.done)][zone]
        self.read.update(dict.fromkeys(cells if zone in self._flow.held else cells[places]))

    def __getitem__(self, zone: str) -> Sequence[Card]:
        return WatchedZone(self, zone)

    def in_game(self) -> list[Card]:
        for name, zone in self._zones.items():
            if zone.removed:
                self.read_zone(name)
        return super().in_game()

    def seen(self, zone: str, viewer: int) -> tuple[SeenCard, ...]:
        self.read_zone(zone)
        return super().seen(zone, viewer)

    @_watched
    def move(self, source: str, target: str, card: Card | None = None, **how: Any) -> Sight:
        if card is not None:
            self.read_zone(source)
        return super().move(source, target, card, **how)

    deal = _watched(Table.deal)
    move_all = _watched(Table.move_all)
    peek = _watched(Table.peek)
    picked = _watched(Table.picked)
