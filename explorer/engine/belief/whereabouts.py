"""The cards that a viewer has seen since their last shuffle, and where each of them may be now."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from explorer.engine.table.acts import Follower, Route, Seen
from explorer.engine.table.cards import Card, SeenCard


class Met(NamedTuple):
    """One copy of a card, which is surely in one of these zones."""

    face: str
    back: str
    zones: frozenset[str]


class Whereabouts(Follower):
    """A card that comes into sight is taken for a copy already met whenever it may be one.

    So no copy counts twice. `news` gathers the cards that were not known to be where they showed.
    """

    def __init__(self) -> None:
        self.met: list[Met] = []
        self.news: list[Card] = []
        self._sizes: Counter[str] = Counter()

    def out_of_sight(self, zones: Mapping[str, Sequence[SeenCard]]) -> list[Met]:
        """Those that are not among the faces on show."""
        met = list(self.met)
        for zone, cards in zones.items():
            for card in cards:
                if card.face:
                    _take(met, card.face, card.back, zone)
            if all(card.face for card in cards):
                met = _not_in(met, zone)
        return met

    def _meet(self, cards: Iterable[Card], zone: str) -> None:
        """Take these cards of a zone off the list."""
        for card in cards:
            if _take(self.met, card.face, card.back, zone) != {zone}:
                self.news.append(card)

    def _place(self, cards: Iterable[Card], zone: str) -> None:
        self.met += [Met(card.face, card.back, frozenset([zone])) for card in cards]

    def _carry(self, seen: Seen, mask: int, route: Route) -> None:
        source, target = route.source, route.target
        if isinstance(seen, Card):
            self._meet([seen], source)
        else:
            for at, each in enumerate(self.met):
                if source in each.zones and target not in each.zones and each.back == seen:
                    self.met[at] = each._replace(zones=each.zones | {target})
        self._sizes[source] -= 1
        self._sizes[target] += 1
        if not self._sizes[source]:
            self.met = _not_in(self.met, source)
        if isinstance(seen, Card):
            self._place([seen], target)

    def _see(self, cards: Sequence[Seen], mask: int, zone: str, start: int | None) -> None:
        self._meet(faces := [card for card in cards if isinstance(card, Card)], zone)
        if len(faces) == self._sizes[zone]:
            self.met = _not_in(self.met, zone)
        self._place(faces, zone)

    def _shuffle(self, cards: Sequence[Seen], mask: int, zone: str, sources: Sequence[str]) -> None:
        self.met = [each for each in self.met if each.zones.isdisjoint({zone, *sources})]
        for source in sources:
            self._sizes[source] = 0
        self._sizes[zone] = len(cards)
        self._see(cards, mask, zone, 0)

    def _add(self, cards: Sequence[Card], mask: int, zone: str, held: bool) -> None:
        self._sizes[zone] += len(cards)

    def _claim(self, cards: object, mask: int, zone: str, absent: frozenset[Card]) -> None:
        """That shows no card."""

    def _imagine(self, *_: object) -> None:
        self.met = []


def _take(met: list[Met], face: str, back: str, zone: str) -> frozenset[str]:
    """Remove the copy that is surest to be in the zone, and return where it was thought to be."""
    fits = [at for at, m in enumerate(met) if m[:2] == (face, back) and zone in m.zones]
    if not fits:
        return frozenset()
    chosen = min(fits, key=lambda at: len(met[at].zones))
    zones = met[chosen].zones
    for at in fits:  # it may have been one of the others instead
        met[at] = met[at]._replace(zones=met[at].zones | zones)
    del met[chosen]
    return zones


def _not_in(met: Iterable[Met], zone: str) -> list[Met]:
    rest = (m._replace(zones=m.zones - {zone}) if zone in m.zones else m for m in met)
    return [each for each in rest if each.zones]
