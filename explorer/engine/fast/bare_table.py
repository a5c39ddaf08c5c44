"""A table that knows where the cards lie, and nothing of who has seen them."""

from collections.abc import Collection, Sequence

from explorer.engine.cards import Card, Sight
from explorer.engine.seats import EVERYONE, PUBLIC, Audience
from explorer.engine.table import Table

_new = tuple.__new__


class BareTable(Table):
    """Moves cards as `Table` does. For anything else it raises, and the caller turns to `Table`."""

    __slots__ = ("_held", "_one_back")

    def __init__(self, table: Table) -> None:
        self._zones, self._rank, self.acts = table._zones, table._rank, None
        self._cards = {zone: cards[:] for zone, cards in table._cards.items()}
        self._held = {zone for zone, spec in table._zones.items() if spec.held}
        self._one_back = len({card.back for card in table._rank}) == 1

    def copy(self) -> "BareTable":
        if not self._zones:
            return self
        new = object.__new__(BareTable)
        new._zones, new._rank, new._held, new.acts = self._zones, self._rank, self._held, None
        new._one_back = self._one_back
        new._cards = {zone: cards[:] for zone, cards in self._cards.items()}
        return new

    def add(self, *args: object, **kwargs: object) -> None:
        raise NotImplementedError

    def move(
        self,
        source: str,
        target: str,
        card: Card | None = None,
        at: int = 0,
        to: int | None = None,
        show: Audience | None = None,
        among: Collection[Card] | None = None,
    ) -> Sight:
        cards = self._cards
        if card is not None:
            cards[source].remove(card)
        elif source in self._held:
            raise NotImplementedError
        else:
            card = cards[source].pop(at)
        if target in self._held:
            self._extend(target, (card,), PUBLIC)
        elif to is None:
            cards[target].append(card)
        else:
            cards[target].insert(to, card)
        return card.shown

    def deal(self, source: str, target: str, count: int = 1) -> Sight:
        if source in self._held:
            raise NotImplementedError
        cards = self._cards[source][:count]
        del self._cards[source][:count]
        if target in self._held:
            cards.sort(key=self._rank.__getitem__)
        if self._cards[target]:
            self._extend(target, cards, PUBLIC)
        else:
            self._cards[target] += cards
        return _new(Sight, (tuple(cards), PUBLIC))

    def move_all(self, source: str, target: str) -> Sight:
        cards, held = self._cards, self._held
        if source in held:
            if target not in held and self._zones[target].audience != PUBLIC:
                raise NotImplementedError
            moved = self._bag(source)
            cards[source] = []
            self._extend(target, moved, PUBLIC)
        elif target in held:
            return self.deal(source, target, len(cards[source]))
        else:
            moved = tuple(cards[source])
            cards[source].clear()
            cards[target] += moved
        return _new(Sight, (moved, PUBLIC))

    def peek(self, zone: str, seat: Audience, at: int | None = None) -> Sight:
        if zone not in self._held:
            cards = self._cards[zone]
            return _new(Sight, (tuple(cards), PUBLIC)) if at is None else cards[at].shown
        if at is not None:
            raise NotImplementedError
        return _new(Sight, (self._bag(zone), PUBLIC))

    def reveal(self, zone: str, to: Audience = EVERYONE, at: int | None = None) -> Sight:
        return self.peek(zone, to, at)

    def cover(self, zone: str) -> None:
        """Nothing to do, but for refusing an unknown zone."""
        self[zone]

    def shuffled(self, zone: str, sources: tuple[str, ...], order: Sequence[Card]) -> None:
        if zone in self._held:
            raise NotImplementedError
        for source in sources:
            self._cards[source] = []
        self._cards[zone] = list(order)

    def picked(self, source: str, target: str, card: Card, back: str | None) -> Sight:
        return self.move(source, target, card)

    def _bag(self, zone: str) -> tuple[Card, ...]:
        return tuple(self._cards[zone]) if self._one_back else super()._bag(zone)

    def _extend(self, zone: str, cards: Sequence[Card], mask: int) -> None:
        self._cards[zone] += cards
        if zone in self._held:
            self._cards[zone].sort(key=self._rank.__getitem__)
