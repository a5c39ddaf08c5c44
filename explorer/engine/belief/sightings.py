"""What a line has shown a viewer, with each fact named so that two lines can be compared."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence

from explorer.engine.table.acts import Follower, Route, Seen
from explorer.engine.table.cards import Card
from explorer.engine.table.table import Act


class Sightings(Follower):
    """A laid-out card is named by the place that its shuffle gave it. A held card is named by its
    hand as last filled, since a card seen after a draw may not have been there before it.

    The viewer's `own` hands hold nothing that it could learn.
    """

    def __init__(self, acts: Iterable[Act], own: set[str]) -> None:
        self.facts: set[Hashable] = set()
        self._own = own
        self._places: dict[str, list[Hashable]] = {}
        self._filled: Counter[str] = Counter()
        self._gone: Counter[Hashable] = Counter()
        for act in acts:
            self.apply(act)

    def _add(self, cards: Sequence[Seen], mask: int, zone: str, held: bool) -> None:
        self._filled[zone] += 1
        if not held:
            self._places[zone] = [(zone, self._filled[zone], i) for i in range(len(cards))]
        self._see(cards, mask, zone, 0)

    def _shuffle(self, cards: Sequence[Seen], mask: int, zone: str, sources: Sequence[str]) -> None:
        for source in sources:
            self._places.get(source, []).clear()
        self._add(cards, mask, zone, held=False)

    def _see(self, cards: Sequence[Seen], mask: int, zone: str, start: int | None) -> None:
        if zone in self._places:
            shown = zip(self._places[zone][start:], cards, strict=False)
            self.facts.update((at, card) for at, card in shown if at and isinstance(card, Card))
        elif zone not in self._own:
            for card, count in Counter(c for c in cards if isinstance(c, Card)).items():
                key = zone, self._filled[zone], card
                self.facts.update((key, copy) for copy in range(self._gone[key] + count))

    def _carry(self, seen: Seen, mask: int, route: Route) -> None:
        source, target = route.source, route.target
        self._see([seen], mask, source, route.at)
        self._filled[target] += 1
        if route.at is not None:
            name = self._places[source].pop(route.at)
        else:
            self._gone[source, self._filled[source], seen] += 1
            # A card that arrives face up holds no secret, so it needs no name.
            name = None if isinstance(seen, Card) else (target, self._filled[target], 0)
        if (places := self._places.get(target)) is not None:
            places.insert(len(places) if route.to is None else route.to, name)

    def _claim(self, cards: object, mask: int, zone: str, absent: frozenset[Card]) -> None:
        if zone not in self._own:
            self.facts.add((zone, self._filled[zone], absent))
