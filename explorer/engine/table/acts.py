"""Reading the table's acts back. Beliefs, tracks and stacked deals each follow the cards so."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from explorer.engine.table.cards import Card
from explorer.engine.table.table import Act

Seen = Card | str  # a card, or only its back


def back_of(seen: Seen) -> str:
    return seen if isinstance(seen, str) else seen.back


class Route(NamedTuple):
    """One card's way. `at` is None in a held zone, and `to` is None for the end of the target."""

    source: str
    at: int | None
    target: str
    to: int | None = None
    chosen: bool = False  # taken from a held zone by choice, not by chance
    among: Collection[Card] | None = None  # the cards that could have been chosen


class Follower(ABC):
    """A method a verb of the table, each given the cards and the `mask` of those who saw them.

    The verbs that move cards come down to `_carry`, a card at a time.
    """

    def apply(self, act: Act) -> None:
        getattr(self, f"_{act[0]}")(*act[1:])

    @abstractmethod
    def _add(self, cards: Sequence[Card], mask: int, zone: str, held: bool) -> None: ...

    @abstractmethod
    def _carry(self, seen: Seen, mask: int, route: Route) -> None: ...

    @abstractmethod
    def _shuffle(self, cards: Sequence[Seen], mask: int, zone: str, sources: Sequence[str]) -> None:
        """`cards` is the zone's new order, with the sources gathered into it."""

    @abstractmethod
    def _see(self, cards: Sequence[Seen], mask: int, zone: str, start: int | None) -> None:
        """A look at the places from `start` on or, with None, at a whole held zone."""

    @abstractmethod
    def _claim(self, cards: object, mask: int, zone: str, absent: frozenset[Card]) -> None: ...

    def _glance(self, cards: Sequence[Seen], mask: int, zone: str, start: int | None) -> None:
        self._see(cards, mask, zone, start)

    def _move(
        self,
        cards: Sequence[Seen],
        mask: int,
        source: str,
        at: int | None,
        target: str,
        to: int | None,
        among: Collection[Card] | None,
    ) -> None:
        self._carry(cards[0], mask, Route(source, at, target, to, at is None, among))

    def _pick(self, cards: Sequence[Seen], mask: int, *details: Any) -> None:
        source, _, target, _, back = details
        self._picked(cards[0], mask, Route(source, None, target), back)

    def _picked(self, seen: Seen, mask: int, route: Route, back: str | None) -> None:
        """A card taken at random from those of one `back` or, with None, from all."""
        self._carry(seen, mask, route)

    def _deal(self, cards: Sequence[Seen], mask: int, source: str, target: str) -> None:
        route = Route(source, 0, target)
        for seen in cards:
            self._carry(seen, mask, route)

    def _merge(self, cards: Sequence[Seen], mask: int, source: str, target: str) -> None:
        route = Route(source, None, target)
        for seen in cards:
            self._carry(seen, mask, route)
