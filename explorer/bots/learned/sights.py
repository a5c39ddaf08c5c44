"""All that one seat sees of a position, as facts."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping
from typing import Any

from explorer.bots.learned.bags import SMALL_BAG, Text
from explorer.bots.learned.contents import Contents
from explorer.bots.learned.contests import Contests, Zones
from explorer.bots.learned.distances import Distances
from explorer.bots.learned.facts import HELD, PEERS, About, Draft, Fact, merged
from explorer.bots.learned.goals import Goals
from explorer.bots.learned.layout import RANKINGS, ZONES, Numbers, seat_as_a_thing
from explorer.bots.learned.memos import Memo
from explorer.bots.learned.peers import Peers
from explorer.bots.learned.places import Place
from explorer.bots.learned.rewording import reworded_zone
from explorer.bots.learned.rows import Row, joined
from explorer.bots.learned.seating import OWN
from explorer.bots.learned.sites import site_of
from explorer.bots.learned.topics import Onlooker, Topic
from explorer.engine import Game, View
from explorer.engine.rules.settings import card_lists

FEW_WORDS = 12  # a card list's column with more different words than this is prose
KEPT_ZONES = 32  # most never come again, and keeping them slows the collection of garbage
FAR_SEAT = re.compile(r"\(\d+ seats on\)")
Notes = Mapping[Hashable, list[Any]]  # by key, as in a `Fact`


def card_columns(game: Game[Any]) -> dict[str, Numbers]:
    """What the game's card lists say of each card."""
    found: dict[str, Numbers] = {}
    for cards in card_lists(game.options).values():
        for column in cards.columns:
            cells = {name: vars(row)[column] for name, row in cards.items()}
            few = len(set(cells.values())) <= min(FEW_WORDS, len(cells) / 2)
            for name, cell in cells.items():
                if cell and (column in cards.numbers or few):
                    own = {column: cell} if column in cards.numbers else {f"{column} {cell}": 1}
                    found.setdefault(name, {}).update(own)
    return found


def _placed(view: View[Any], zones: Zones) -> Iterator[tuple[Any, ...]]:
    """Each zone as it is given and, if it is a row that is partly seen, the places that are."""
    for zone, cards, count in zones:
        row = view.zones[zone] if 0 < len(cards) < count <= SMALL_BAG else ()
        yield (
            zone,
            cards,
            count,
            *(place for place, card in enumerate(row) if card.face is not None),
        )


class Sights:
    """One seat's fields and zones in one game."""

    def __init__(self, game: Game[Any], onlooker: Onlooker) -> None:
        self._onlooker, layout = onlooker, onlooker.seating.layout
        self._names = Memo(lambda zone: reworded_zone(zone, layout))
        self._specs = {self._names[zone]: spec for zone, spec in game.opening().zones().items()}
        self._fields = Memo(self._field)
        self._places, self._zones = (
            Memo(self._place),
            Memo(self._zone, KEPT_ZONES + 4 * len(self._specs)),
        )
        self._counts, self._held = Memo(self._count), Memo(self._card_of_seat)
        self._distances = Distances(onlooker.seating, onlooker.tables)
        self._peers = Peers(onlooker.tables)
        self.groups = Memo(self._group)
        self._is_read = Memo(lambda zone: self.groups[zone] not in layout.unread)
        self._skips = any(name.startswith(ZONES) for name in layout.unread)
        self._ranks = RANKINGS not in layout.unread
        self._goals, self._contests = Goals(onlooker), Contests(onlooker)

    def of(self, view: View[Any], fields: Mapping[str, Any]) -> tuple[Row, Notes]:
        now, places = fields.get("round"), self._fields
        self._onlooker.round = now if type(now) is int else None
        facts = [places[name].read(value) for name, value in fields.items()]
        layout = self._onlooker.seating.layout
        if zones := self._zones_read(view):
            facts += map(self._zones.__getitem__, self._sightings(view, zones))
        if layout.contest:
            facts.append(self._contests.of(layout.contest, fields, zones))
        if layout.goals:
            facts += self._goals.of(fields)
        if layout.groups:
            facts.append(self._distances.of(fields))
        rows = []
        notes: dict[Hashable, list[Any]] = defaultdict(list)
        rankings = self._peers.of(notes[PEERS]) if self._ranks else ()
        for some in (facts, rankings):  # the second is lazy, and reads the notes of the first
            for row, own in some:
                rows.append(row)
                for key, note in own:
                    notes[key].append(note)
        return joined(rows), notes

    def glance(self, view: View[Any]) -> tuple[Any, ...]:
        """All that it reads of the zones."""
        return tuple(self._sightings(view, self._zones_read(view)))

    def _field(self, name: str) -> Place:
        """The seat's own entry reads as it does in the whole list."""
        topic, whole = Topic(self._onlooker, name), name.removesuffix(f" {OWN}")
        return Place(topic, name) if whole == name else Place(topic, f"{whole}[]", 1)

    def _sightings(self, view: View[Any], zones: Zones) -> Iterable[tuple[Any, ...]]:
        return _placed(view, zones) if self._onlooker.seating.indexed else zones

    def _zones_read(self, view: View[Any]) -> Zones:
        if ZONES in (layout := self._onlooker.seating.layout).unread:
            return ()
        zones = view._zones_as_remembered() if layout.keeps_track else view._zones_in_sight()
        return [zone for zone in zones if self._is_read[zone[0]]] if self._skips else zones

    def _group(self, zone: str) -> str:
        """One name for all the piles of a kind, and for all the other seats' hands."""
        topic = self._places[self._names[zone]][0].topic
        return ZONES + FAR_SEAT.sub("(next)", topic.about[-1][1] if topic.about else topic.name)

    def _zone(self, sight: tuple[Any, ...]) -> Fact:
        zone, (_, cards, count, *places) = self._names[sight[0]], sight
        contents, ordered, seat = self._places[zone]
        facts = contents.cards(cards, ordered, count - len(cards), places)
        if seat:
            facts.append(self._counts[zone, count])
            if self._onlooker.seating.layout.seats and len(cards) <= SMALL_BAG:
                facts += [self._held[zone, card] for card in cards]
        return merged(facts)

    def _count(self, key: tuple[str, int]) -> Fact:
        head, _, seat = key[0].rpartition(" ")
        draft = Draft(self._onlooker.tables)
        draft.tell(seat_as_a_thing(seat), f"{head} of seat *", key[1])
        return draft.fact()

    def _card_of_seat(self, key: tuple[str, Text]) -> Fact:
        """For a move that names a seat: a card that is seen in one of that seat's zones."""
        (head, _, seat), face = key[0].rpartition(" "), str(key[1])
        family, rest, size = self._onlooker.seating.split(face)
        draft, thing = Draft(self._onlooker.tables), seat_as_a_thing(seat)
        draft.tell(thing, f"{head} of seat * holds {family}", 1)
        draft.tell(thing, f"{head} of seat * in all", size or 0)
        draft.notes.append(((HELD, thing), (head, {face, family, rest})))
        return draft.fact()

    def _place(self, zone: str) -> tuple[Contents, bool, bool]:
        """A zone's reader, whether its cards have an order, and whether moves may name its seat."""
        seating, specs = self._onlooker.seating, self._specs
        ordered = zone not in specs or not specs[zone].held
        if site := site_of(zone, seating.layout.sites):
            return Contents(self._site(*site)), ordered, False
        name, about, things = zone, About(), seating.layout.things
        head, _, last = zone.rpartition(" ")
        seats = [*map(str, range(seating.players))]
        seated = last in seats and f"{head} {seating.players}" not in specs
        if seated := seated and all(f"{head} {seat}" in specs for seat in seats):
            name = f"{head} {seating.whose(int(last), seating.players)}"
        elif last.isdecimal() and seating.indexed:
            about = ((f"#{last}", f"{head} *"),)
        elif zone in things:
            about = ((zone, "pile *"),)
        elif (parts := seating.split(zone)).family in things:
            about = ((parts.family, f"* {parts.rest}"),)
        remote = seated and int(last) != seating.seat
        topic = Topic(self._onlooker, name, about, remote)
        return Contents(topic), ordered, seated and seating.names_seats

    def _site(self, pattern: str, place: str, seat: int) -> Topic:
        seating = self._onlooker.seating
        head = " ".join(pattern.replace("@", "").split())
        general = f"{head} {seating.whose(seat, seating.players)}"
        is_a_number = place.isdecimal() and place not in seating.layout.things
        about = ((f"#{place}" if is_a_number else place, general),)
        return Topic(self._onlooker, general.replace("*", place), about, seat != seating.seat)
