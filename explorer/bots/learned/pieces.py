"""A view's fields and zones, each read once for each value that it takes."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import chain
from typing import Any

from explorer.bots.learned.bags import SMALL_ROW, Bag
from explorer.bots.learned.facts import Facts, Seating, is_by_seat
from explorer.bots.learned.layout import Numbers, is_cell
from explorer.bots.learned.rows import Names, joined, new_row
from explorer.engine import Game, View
from explorer.engine.rules.settings import card_lists
from explorer.engine.table.cards import SeenCard

KEPT = 3_000
PLACES = [f"#{place}" for place in range(SMALL_ROW)]
FEW_WORDS = 12  # a card list's column with more different words than this is prose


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


class Piece:
    """A field or a zone, read. `told` keeps its rows about things, by their roles in moves.

    A dictionary is made of its entries' pieces, so that a change to one leaves the rest read.
    """

    __slots__ = ("about", "bags", "entries", "grids", "leads", "row", "things", "told")

    def __init__(self) -> None:
        self.row = new_row()
        self.about: dict[str, Numbers] = {}
        self.leads: dict[str, list[tuple[str, float]]] = {}
        self.bags: list[Bag] = []
        self.grids: dict[str, dict[str, str]] = {}
        self.things: set[str] = set()  # of which it says something
        self.entries: list[Piece] = []
        self.told: dict[Any, Any] = {}

    @classmethod
    def of_entries(cls, entries: "list[Piece]") -> "Piece":
        whole = cls()
        whole.row = joined([entry.row for entry in entries])
        whole.entries = [entry for entry in entries if entry.things]
        for entry in whole.entries:
            whole.bags += entry.bags
            whole.things |= entry.things
            for shape, marks in entry.grids.items():
                whole.grids.setdefault(shape, {}).update(marks)
            for thing, leads in entry.leads.items():
                whole.leads[thing] = whole.leads.get(thing, []) + leads
        return whole


class Pieces:
    """One seat's pieces of one game."""

    def __init__(
        self, game: Game[Any], seating: Seating, names: Names, columns: dict[str, Numbers]
    ) -> None:
        self._seating, self._names, self._columns = seating, names, columns
        self._kept: dict[Any, Piece] = {}
        self._latest: dict[Any, tuple[Any, Piece]] = {}
        self._cards: dict[tuple[str, bool], dict[str, list[int]]] = {}
        self._now: int | None = None
        zones, seats = game.opening().zones(), range(game.players)
        self._seated = {
            zone: zone.rpartition(" ")[2] in map(str, seats)
            and all(f"{zone.rpartition(' ')[0]} {other}" in zones for other in seats)
            and f"{zone.rpartition(' ')[0]} {game.players}" not in zones
            for zone in zones
        }

    def of(self, view: View[Any]) -> list[Piece]:
        fields = vars(view.state) | {"score": list(view.scores)}
        now = fields.get("round")
        if (now := now if type(now) is int else None) != self._now:
            self._now, self._latest = now, {}
        pieces = [self._piece(name, value, self._field) for name, value in fields.items()]
        for zone, cards in view._cards_by_zone():
            if cards:
                last = self._latest.get(place := (zone,))
                same = last and last[0] is cards
                pieces.append(last[1] if last and same else self._piece(place, cards, self._zone))
        return pieces

    def _piece(self, place: Any, value: Any, read: Callable[[Any, Any], Piece]) -> Piece:
        last = self._latest.get(place)
        key: Any
        try:
            if last and (last[0] == value) is True:
                return last[1]
            key = place, tuple(value) if type(value) is list else value
            piece = self._kept.get(key)
        except (TypeError, ValueError):  # it has no hash, or compares as an array does
            key = piece = None
        if piece is None:
            piece = read(place, value)
            if key:
                if len(self._kept) > KEPT:
                    self._kept.clear()
                self._kept[key] = piece
        self._latest[place] = value, piece
        return piece

    def _field(self, name: str, value: Any) -> Piece:
        if isinstance(value, dict) and not is_by_seat(value, self._seating.players):
            entries, now = [], self._now
            for key, item in value.items():
                place = name, key, now if type(key) is tuple and not is_cell(key) else None
                entries.append(self._piece(place, item, self._entry))
            return Piece.of_entries(entries)
        facts = Facts(self._seating)
        facts.walk(value, name, name)
        return self._made_of(facts)

    def _entry(self, place: tuple[str, Any, int | None], item: Any) -> Piece:
        name, key, now = place
        facts = Facts(self._seating, now)
        facts.entry(key, item, name, name)
        return self._made_of(facts)

    def _zone(self, place: tuple[str], cards: Sequence[SeenCard]) -> Piece:
        facts, faces = Facts(self._seating), [card.face for card in cards if card.face]
        facts.zone(place[0], faces, len(cards), self._seated.get(place[0], False))
        return self._made_of(facts)

    def _made_of(self, facts: Facts) -> Piece:
        piece, numbers = Piece(), facts.numbers
        piece.about, piece.leads = facts.about, facts.leads
        piece.bags, piece.grids = facts.bags, facts.cells
        piece.things.update(facts.about)
        for bag in facts.bags:
            numbers |= bag.whole()
            piece.things.update(bag.counts, bag.families)
            if bag.in_order and self._seating.indexed:
                piece.things.update(PLACES[: len(bag.texts)])
            for text, copies in bag.counts.items() if self._columns else ():
                for column, cell in self._columns.get(text, {}).items():
                    name = f"{bag.name} total {column}"
                    numbers[name] = numbers.get(name, 0) + copies * cell
        ids, values = piece.row = self._names.row(numbers)
        for bag in facts.bags:
            each = self._cards.setdefault((bag.name, bag.small), {})
            for text in bag.counts.keys() - each.keys():
                each[text] = [self._names[name] for name in bag.each(text)]
            counts = Counter(chain.from_iterable(map(each.__getitem__, bag.texts)))
            ids.extend(counts)
            values.extend(counts.values())
        return piece
