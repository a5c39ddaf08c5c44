"""The cards that a seat knows to be in hands that it can't see, as a careful player keeps track."""

from collections import OrderedDict
from collections.abc import Mapping, Sequence

from explorer.engine.narration.redaction import act_as_seen
from explorer.engine.table.acts import Follower, Route, Seen
from explorer.engine.table.cards import Card
from explorer.engine.table.table import Acts, Table, Zone

KEPT = 64
Known = dict[str, tuple[Card, ...]]
_recent = OrderedDict[tuple[int, int], tuple[Acts, Known]]()  # by the id of the acts, and the seat


class Keeper(Follower):
    """It is never wrong: when a card leaves a hand unseen, all that the hand held is forgotten."""

    def __init__(self, known: Known, zones: Mapping[str, Zone]) -> None:
        self.known, self._zones = dict(known), zones

    def _carry(self, seen: Seen, mask: int, route: Route) -> None:
        left = self.known.pop(route.source, ())
        if isinstance(seen, Card):
            at = left.index(seen) if seen in left else len(left)
            if left := left[:at] + left[at + 1 :]:
                self.known[route.source] = left
            if self._zones[route.target].held:
                self.known[route.target] = (*self.known.get(route.target, ()), seen)

    def _shuffle(self, cards: Sequence[Seen], mask: int, zone: str, sources: Sequence[str]) -> None:
        for source in sources:
            self.known.pop(source, None)

    def _see(self, cards: Sequence[Seen], mask: int, zone: str, start: int | None) -> None:
        if start is None and (faces := tuple(card for card in cards if isinstance(card, Card))):
            self.known[zone] = faces

    def _add(self, cards: Sequence[Card], mask: int, zone: str, held: bool) -> None:
        """What hands hold at the set-up never varies, so it tells nothing."""

    def _claim(self, cards: object, mask: int, zone: str, absent: frozenset[Card]) -> None:
        """That names no card of the hand."""


def remembered(table: Table, seat: int) -> Known:
    """By held zone, at a cost that does not grow with the game."""
    link, acts, earlier = table.acts, [], None
    while link is not None and not (earlier := _recent.get((id(link), seat))):
        if link[1][0] != "imagine":
            acts.append(link[1])
        elif link[1][3] != seat:  # the seat's past is not known in another's world
            break
        link = link[0]
    keeper = Keeper(earlier[1] if earlier else {}, table.zones)
    for act in reversed(acts):
        if seen := act_as_seen(act, seat):
            keeper.apply(seen)
    if len(_recent) >= KEPT:
        _recent.popitem(last=False)
    _recent[id(table.acts), seat] = table.acts, keeper.known
    return keeper.known
