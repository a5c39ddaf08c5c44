"""A trail as single cards changing places, with what the viewer could tell at each.

Walking tracks backward from a present world gives the faces that went unseen. What was known on
the way forward keeps that walk out of dead ends.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from explorer.engine.narration.trail import Stride
from explorer.engine.table.acts import Follower, Route, Seen, back_of
from explorer.engine.table.cards import Card
from explorer.engine.table.seats import PUBLIC

Faces = frozenset[Card]
SHUFFLING = "\0shuffling"  # a held zone that shuffled cards pass through


class Hint(NamedTuple):
    """What is known of one place's cards of one back. It may say too little, never too much."""

    size: int = 0
    may: Faces = frozenset()
    least: Mapping[Card, int] = {}
    most: Mapping[Faces, int] = {}
    private: bool = False  # another seat may know more

    @property
    def known(self) -> bool:
        return sum(self.least.values()) == self.size

    def allows(self, cards: Sequence[Card]) -> bool:
        return (
            self.may.issuperset(cards)
            and all(cards.count(card) >= n for card, n in self.least.items())
            and all(sum(card in faces for card in cards) <= n for faces, n in self.most.items())
        )

    def plus(self, one: "Hint") -> "Hint":
        least = dict(self.least)
        for card in one.least:
            least[card] = least.get(card, 0) + 1
        most = {faces: n + (not faces.isdisjoint(one.may)) for faces, n in self.most.items()}
        if self.size and (new := one.may - self.may):
            most[new] = 1
        private = self.private or one.private
        return Hint(self.size + 1, self.may | one.may, least, most, private)

    def minus(self, may: Faces) -> "Hint":
        least = {c: left for c, n in self.least.items() if (left := n - (c in may))}
        most = {f: left for f, n in self.most.items() if (left := n - (may <= f)) < self.size - 1}
        return Hint(self.size - 1, self.may, least, most, self.private).tidied()

    def tidied(self) -> "Hint":
        return Hint(self.size, frozenset(self.least), self.least) if self.known else self


def _one(may: Faces, private: bool = False) -> Hint:
    return Hint(1, may, dict.fromkeys(may, 1)) if len(may) == 1 else Hint(1, may, private=private)


class Track(NamedTuple):
    """One card's move. A place is None in a held zone. Without a target, it is only a look."""

    source: str
    at: int | None
    target: str | None
    to: int | None
    back: str
    mask: int  # who saw the face
    hidden: bool  # from the viewer
    act: int  # tracks of one act share this number
    may: Faces = frozenset()
    before: Hint = Hint()  # a held target's cards of this back, or those looked at
    chosen: bool = False  # taken from a held zone by choice, not by chance
    among: Collection[Card] | None = None


class Tracks(list[Track], Follower):
    """`starts[i]` is stride i's first track. `fresh` is the last stride before which no other
    seat knew more than the viewer, so that earlier moves say nothing of today's cards."""

    def __init__(self, trail: Sequence[Stride], viewer: int) -> None:
        self.rows: dict[str, list[tuple[str, Hint]]] = {}
        self.bags: dict[str, dict[str, Hint]] = {SHUFFLING: {}}
        self.starts: list[int] = []
        self.fresh = self._act = 0
        self._others = ~(1 << viewer) if viewer >= 0 else PUBLIC
        for number, stride in enumerate(trail):
            self.starts.append(len(self))
            if not any(hint.private for _, _, hint in self._hints()):
                self.fresh = number
            for act in stride.acts:
                self._act += 1
                self.apply(act)
        self.starts.append(len(self))
        if not any(hint.private for _, _, hint in self._hints()):
            self.fresh = len(trail)

    def _hints(self) -> Iterator[tuple[str, str, Hint]]:
        for zone, row in self.rows.items():
            yield from ((zone, back, hint) for back, hint in row)
        for zone, bag in self.bags.items():
            yield from ((zone, back, hint) for back, hint in bag.items())

    def _carry(self, seen: Seen, mask: int, route: Route) -> None:
        source, at, target, to, chosen, among = route
        back, hidden = back_of(seen), isinstance(seen, str)
        came = self.bags[source][back] if at is None else self.rows[source].pop(at)[1]
        may = came.may if isinstance(seen, str) else frozenset([seen])
        if at is None:
            may = may.intersection(among) if hidden and among is not None else may
            self.bags[source][back] = came.minus(may)
        one, before = _one(may, came.private or bool(mask & self._others)), Hint()
        if target in self.rows:
            row = self.rows[target]
            to = len(row) if to is None else len(row[:to])
            row.insert(to, (back, one))
        else:
            to, before = None, self.bags[target].get(back, before)
            self.bags[target][back] = before.plus(one)
        told = (back, mask, hidden, self._act, may, before, chosen, among)
        self.append(Track(source, at, target, to, *told))

    def _empty(self, source: str, target: str) -> None:
        for back, _ in self.rows.get(source, [])[:]:
            self._carry(back, 0, Route(source, 0, target))
        for back, hint in [*self.bags.get(source, {}).items()]:
            sure = list(Counter(hint.least).elements())
            for seen in sure if hint.known else [back] * hint.size:
                self._carry(seen, 0, Route(source, None, target))

    def _add(self, cards: Sequence[Card], mask: int, zone: str, held: bool) -> None:
        source = f"\0new {zone}"  # where its cards wait until the zone is made
        self.rows[source] = [(card.back, _one(frozenset([card]))) for card in cards]
        if held:
            self.bags[zone] = {}
        else:
            self.rows[zone] = []
        self._deal(cards, mask, source, zone)

    def _shuffle(self, cards: Sequence[Seen], mask: int, zone: str, sources: Sequence[str]) -> None:
        for source in dict.fromkeys((zone, *sources)):
            self._empty(source, SHUFFLING)
        heap = self.bags[SHUFFLING]
        unknown = {b for z, b, hint in self._hints() if z != SHUFFLING and not hint.known}
        for back, hint in heap.items():  # a shuffle of all unknown cards wipes out every secret
            heap[back] = hint._replace(private=hint.private and back in unknown, most={})
        for seen in cards:
            self._carry(seen, mask, Route(SHUFFLING, None, zone))
        heap.clear()

    def _see(self, cards: Sequence[Seen], mask: int, zone: str, start: int | None) -> None:
        if start is not None:
            for at, seen in enumerate(cards, start):
                back, hint = self.rows[zone][at]
                self.rows[zone][at] = back, self._look(zone, at, back, hint, [seen], mask)
            return
        for back, hint in self.bags[zone].items():
            these = [c for c in cards if back_of(c) == back]
            self.bags[zone][back] = self._look(zone, None, back, hint, these, mask)

    def _look(
        self, zone: str, at: int | None, back: str, hint: Hint, cards: Sequence[Seen], mask: int
    ) -> Hint:
        shown = Counter(card for card in cards if isinstance(card, Card))
        if shown:
            hint = Hint(hint.size, frozenset(shown), shown)
        elif mask & self._others and not hint.known:
            hint = hint._replace(private=True)
        self.append(Track(zone, at, None, None, back, mask, not shown, self._act, before=hint))
        return hint

    def _claim(self, cards: object, mask: int, zone: str, absent: Faces) -> None:
        def narrowed(at: int | None, back: str, hint: Hint) -> Hint:
            hint = hint._replace(may=hint.may - absent)
            self.append(Track(zone, at, None, None, back, 0, False, self._act, before=hint))
            return hint

        if zone in self.rows:
            self.rows[zone] = [(b, narrowed(i, b, h)) for i, (b, h) in enumerate(self.rows[zone])]
        else:
            self.bags[zone] = {b: narrowed(None, b, h) for b, h in self.bags[zone].items()}
