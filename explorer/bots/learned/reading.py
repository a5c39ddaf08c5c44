"""A view and its legal moves as rows of numbers. Nothing here needs the odds of hidden cards."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import pairwise
from math import log1p
from typing import Any, NamedTuple

from explorer.bots.learned.effects import effects, hides_nothing
from explorer.bots.learned.facts import Facts, Numbers, amount, is_by_seat, seating_of
from explorer.bots.learned.layout import Layout, is_cell, thing_of
from explorer.engine import Card, Game, Move, View
from explorer.engine.table.cards import SeenCard
from explorer.text.spelling import spelled

MOST_TRIED = 40  # moves at one decision
KEPT_MOVES, KEPT_PIECES = 20_000, 1_500
Row = tuple[list[int], list[float]]


class Names(dict[str, int]):
    """Each name's number. A new name gets a new one if it `grows`, and else one past the end."""

    def __init__(self, names: Iterable[str], grows: bool = False) -> None:
        super().__init__((name, number) for number, name in enumerate(names))
        self.grows = grows

    def __missing__(self, name: str) -> int:
        return self.setdefault(name, len(self)) if self.grows else len(self)

    def row(self, numbers: Numbers, start: str = "") -> Row:
        """In the order of the names, so that sums come out the same in every process."""
        names = sorted(numbers)
        return [self[start + name] for name in names], [numbers[name] for name in names]


class Reading(NamedTuple):
    """The position's row, and the moves' rows end to end, each from its place in `starts`."""

    position: Row
    moves: Row
    starts: list[int]


class Piece(NamedTuple):
    """A field or a zone, read. `told` has its rows about things, by their roles in moves."""

    facts: Facts
    row: Row
    told: dict[tuple[str, str], Row]


class Parts(NamedTuple):
    """What never changes about a move: its own row, the things that it names, and their sizes."""

    row: Row
    named: list[tuple[str, str]]
    sized: list[tuple[str, str, float]]
    number: float  # the sum of its parts that are numbers


class Reader:
    """Reads one seat's views of one game. What has not changed is not read again."""

    def __init__(
        self, game: Game[Any], seat: int, layout: Layout, position: Names, moves: Names
    ) -> None:
        self.game, self._seating = game, seating_of(game, seat, layout)
        self._layout, self._position, self._moves = layout, position, moves
        self._pieces: dict[Any, Piece] = {}
        # A bot may be seated at a variant that hides what its own game did not.
        self._tried = layout.tried if layout.tried and hides_nothing(game) else frozenset()
        self._latest: dict[Any, tuple[Any, Piece]] = {}
        self._parts: dict[Move, Parts] = {}
        zones, seats = game.opening().zones(), range(game.players)
        self._zones = {
            zone: zone.rpartition(" ")[2] in map(str, seats)
            and all(f"{zone.rpartition(' ')[0]} {other}" in zones for other in seats)
            and f"{zone.rpartition(' ')[0]} {game.players}" not in zones
            for zone in zones
        }

    def read(self, view: View[Any], legal: Sequence[Move]) -> Reading:
        pieces = self._look(view)
        own = {"always": 1.0, f"seat = {view.seat}": 1.0, "legal moves": log1p(len(legal))}
        own.update({f"may = {kind}": 1.0 for kind in {move.kind for move in legal}})
        made = view._open_moves() if self._layout.remembers else {}
        whose, players = self._seating.whose, self.game.players
        for (seat, move), times in made.items():
            own[f"times {move} {whose(seat, players)}"] = times
        ids, values = self._position.row(own)
        for piece in pieces:
            ids += piece.row[0]
            values += piece.row[1]
        return Reading((ids, values), *self._read_moves(view, legal, pieces, made))

    def _look(self, view: View[Any]) -> list[Piece]:
        state, pieces = view.state, []
        now = getattr(state, "round", None)
        now = now if type(now) is int else None
        for name, value in (*vars(state).items(), ("score", list(view.scores))):
            if type(value) is dict and not is_by_seat(value, self.game.players):
                for key, item in value.items():
                    place = name, key, now if type(key) is tuple else None
                    pieces.append(self._piece(place, item, self._entry))
            else:
                pieces.append(self._piece(name, value, self._field))
        for zone, cards in view.zones.items():
            if cards:
                pieces.append(self._piece((zone,), cards, self._zone))
        return pieces

    def _piece(self, place: Any, value: Any, read: Callable[[Any, Any], Facts]) -> Piece:
        last = self._latest.get(place)
        key: Any
        try:
            if last and (last[0] == value) is True:
                return last[1]
            key = place, tuple(value) if type(value) is list else value
            piece = self._pieces.get(key)
        except (TypeError, ValueError):  # it has no hash, or compares as an array does
            key = piece = None
        if piece is None:
            known = self._seating.known
            facts = known.get(key) or read(place, value)
            piece = Piece(facts, self._position.row(facts.numbers), {})
            if key:
                for kept in (known, self._pieces):
                    if len(kept) > KEPT_PIECES:
                        kept.clear()
                known[key], self._pieces[key] = facts, piece
        self._latest[place] = value, piece
        return piece

    def _field(self, name: str, value: Any) -> Facts:
        facts = Facts(self._seating)
        facts.walk(value, name, name)
        return facts

    def _entry(self, place: tuple[str, Any, int | None], item: Any) -> Facts:
        name, key, now = place
        facts = Facts(self._seating, now)
        facts.entry(key, item, name, name)
        return facts

    def _zone(self, place: tuple[str], cards: Sequence[SeenCard]) -> Facts:
        facts, faces = Facts(self._seating), [card.face for card in cards if card.face]
        facts.zone(place[0], faces, len(cards), self._zones.get(place[0], False))
        return facts

    def _read_moves(
        self, view: View[Any], legal: Sequence[Move], pieces: list[Piece], made: Any
    ) -> tuple[Row, list[int]]:
        ids: list[int] = []
        values: list[float] = []
        starts, names = [], self._moves
        told: dict[tuple[str, str], Row] = {}
        telling = [piece for piece in pieces if piece.facts.about or piece.facts.cells]
        sized = [piece.facts.sizes for piece in telling if piece.facts.sizes]
        leads: dict[str, list[tuple[str, float]]] = {}
        for piece in telling:
            for thing, found in piece.facts.leads.items():
                leads[thing] = leads.get(thing, []) + found
        tried = self._tried if len(legal) <= MOST_TRIED else ()
        start = view.imagine({}) if tried else None
        for move in legal:
            starts.append(len(ids))
            parts = self._parts.get(move) or self._take_apart(move)
            rows = [parts.row]
            for key in parts.named:
                if key not in told:
                    told[key] = self._about(key, telling)
                rows.append(told[key])
                for name, lead in leads.get(key[1], ()) if parts.number else ():
                    ids.append(names[key[0] + _raised(name, lead, parts.number)])
                    values.append(1)
            for role, family, size in parts.sized:
                for bags in sized:
                    for bag, sizes in bags.get(family, ()):
                        higher = len([other for other in sizes if other > size])
                        ids.append(
                            names[f"{role}{bag} {'holds higher' if higher else 'is topped'}"]
                        )
                        values.append(higher or 1)
            if times := made.get((view.seat, move)):
                rows.append(([names[f"times = {move}"]], [log1p(times)]))
            if start and move.kind in tried:
                rows.append(names.row(effects(start, view, move, self._seating)))
            for row in rows:
                ids += row[0]
                values += row[1]
        return (ids, values), starts

    def _about(self, key: tuple[str, str], pieces: list[Piece]) -> Row:
        ids: list[int] = []
        values: list[float] = []
        role, thing = key
        on_grid = thing[:1] == "#" and "," in thing
        for piece in pieces:
            facts = piece.facts
            if thing in facts.about or (on_grid and facts.cells):
                if key not in piece.told:
                    around = facts.around(thing) if on_grid else {}
                    piece.told[key] = self._moves.row(facts.about.get(thing, {}) | around, role)
                ids += piece.told[key][0]
                values += piece.told[key][1]
        return ids, values

    def _take_apart(self, move: Move) -> Parts:
        seating, kind = self._seating, move.kind
        own: Numbers = {f"kind = {kind}": 1, f"move = {move}": 1}
        named, sized, number = [], [], 0.0
        for place, part in enumerate(move.parts):
            role = f"{kind}/{place}: "
            if len(move.parts) > 1:
                own[f"{role}= {spelled(part)}"] = 1
            if isinstance(part, str | Card):
                family, rest, size = seating.split(str(part))
                named += [(role, thing) for thing in dict.fromkeys((str(part), family))]
                if rest:
                    own |= {f"{role}= any {family}": 1, f"{role}= any {rest}": 1}
                if size is not None:
                    own[f"{role}size"] = size
                    sized.append((role, family, size))
                continue
            if type(part) is int or is_cell(part):
                named.append((role, thing_of(part)))
            if type(part) is int and 0 <= part < seating.players:
                own[f"{role}= {seating.whose(part, seating.players)}"] = 1
            number += amount(part)
            facts = Facts(seating)
            facts.walk(part, f"{role}number", "", depth=1)
            own |= facts.numbers
        for place, pair in list(enumerate(pairwise(move.parts)))[::2]:
            named += [(f"{kind}/{place}: ", thing_of(pair))] * is_cell(pair)
        if len(self._parts) > KEPT_MOVES:
            self._parts.clear()
        parts = self._parts[move] = Parts(self._moves.row(own), named, sized, number)
        return parts


@lru_cache(maxsize=4096)
def _raised(name: str, lead: float, number: float) -> str:
    """How a lead would stand if the move's number were added to it, as a bid or a force is."""
    before, after = "ahead" if lead > 0 else "not ahead", max(-1, min(4, round(lead + number)))
    return f"{name} lead, from {before} = {after}"
