"""A view and its legal moves as rows of numbers. Nothing here needs the odds of hidden cards."""

from bisect import bisect
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from math import log1p
from typing import Any, NamedTuple

from explorer.bots.learned.effects import effects, hides_nothing
from explorer.bots.learned.facts import Facts, Seating, amount, seating_of
from explorer.bots.learned.grids import around
from explorer.bots.learned.layout import Layout, Numbers, is_cell, thing_of
from explorer.bots.learned.pieces import Piece, Pieces, card_columns
from explorer.bots.learned.rows import Names, Reading, Row
from explorer.engine import Card, Game, Move, View
from explorer.text.spelling import spelled

MOST_TRIED = 40  # moves at one decision
KEPT_MOVES = 20_000
Named = tuple[str, str, bool]  # a role, a thing, and whether the move names it outright


class Parts(NamedTuple):
    """What never changes about a move: its own row, the things that it names, and their sizes."""

    row: Row
    named: list[Named]
    sized: list[tuple[str, str, float]]
    number: float  # the sum of its parts that are numbers


def sizes_of(move: Move, seating: Seating) -> Numbers:
    """By its role in the move, the size of each part that has one."""
    found: Numbers = {}
    for place, part in enumerate(move.parts):
        if isinstance(part, str | Card):
            size = seating.split(str(part)).size
        else:
            size = None if part is None or is_cell(part) else amount(part)
        if size is not None:
            found[f"{move.kind}/{place}: "] = size
    return found


class Reader:
    """Reads one seat's views of one game. What has not changed is not read again."""

    def __init__(
        self, game: Game[Any], seat: int, layout: Layout, position: Names, moves: Names
    ) -> None:
        self.game, self._seating = game, seating_of(game, seat, layout)
        self._layout, self._position, self._moves = layout, position, moves
        self._columns = card_columns(game)
        self._pieces = Pieces(game, self._seating, position, self._columns)
        # A bot may be seated at a variant that hides what its own game did not.
        self._tried = layout.tried if layout.tried and hides_nothing(game) else frozenset()
        self._parts: dict[Move, Parts] = {}

    def read(self, view: View[Any], legal: Sequence[Move]) -> Reading:
        pieces = self._pieces.of(view)
        own = {"always": 1.0, f"seat = {view.seat}": 1.0, "legal moves": log1p(len(legal))}
        own.update({f"may = {kind}": 1.0 for kind in {move.kind for move in legal}})
        made = view._open_moves() if self._layout.remembers else {}
        whose, players = self._seating.whose, self.game.players
        for (seat, move), times in made.items():
            own[f"times {move} {whose(seat, players)}"] = times
        ids, values = self._position.row(own)
        for piece in pieces:
            ids += piece.ids
            values += piece.values
        return Reading((ids, values), *self._read_moves(view, legal, pieces, made))

    def _read_moves(
        self, view: View[Any], legal: Sequence[Move], pieces: list[Piece], made: Any
    ) -> tuple[Row, list[int]]:
        ids: list[int] = []
        values: list[float] = []
        starts, names, pack = [], self._moves, self._seating.pack
        told: dict[Named, Row] = {}
        telling = [piece for piece in pieces if piece.things]
        leads: dict[str, list[tuple[str, float]]] = {}
        for piece in telling:
            for thing, found in piece.leads.items():
                leads[thing] = leads.get(thing, []) + found
        bags = [bag for piece in telling for bag in piece.bags if bag.families]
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
                unseen = len(every := pack.get(family, ())) - bisect(every, size)
                for bag in bags:
                    if sizes := bag.families.get(family):
                        unseen -= (higher := len(sizes) - bisect(sizes, size))
                        ending = "holds higher" if higher else "is topped"
                        ids.append(names[f"{role}{bag.name} {ending}"])
                        values.append(higher or 1)
                if every:
                    ending = "unseen higher" if unseen > 0 else "none unseen higher"
                    ids.append(names[role + ending])
                    values.append(max(1, unseen))
            if made and (times := made.get((view.seat, move))):
                rows.append(([names[f"times = {move}"]], [log1p(times)]))
            if start and move.kind in tried:
                rows.append(names.row(effects(start, view, move, self._seating)))
            for row in rows:
                ids += row[0]
                values += row[1]
        return (ids, values), starts

    def _about(self, key: Named, pieces: list[Piece]) -> Row:
        ids: list[int] = []
        values: list[float] = []
        role, thing, outright = key
        is_a_cell = thing[:1] == "#" and "," in thing
        for piece in pieces:
            if thing not in piece.things and not (is_a_cell and piece.grids):
                continue
            if (row := piece.told.get(key)) is None:
                found = [*piece.about.get(thing, ())]
                found += [bag.about(thing, outright) for bag in piece.bags]
                if is_a_cell:
                    found.append(around(thing, piece.grids))
                row = piece.told[key] = [], []
                for numbers in filter(None, found):
                    row[0].extend([self._moves[role + name] for name in numbers])
                    row[1].extend(numbers.values())
            ids += row[0]
            values += row[1]
        return ids, values

    def _take_apart(self, move: Move) -> Parts:
        seating, kind = self._seating, move.kind
        own: Numbers = {f"kind = {kind}": 1, f"move = {move}": 1}
        for role, usual in sizes_of(move, seating).items():
            own[f"{role}size"] = usual - self._layout.middles.get(role, 0)
        named, sized, number = list[Named](), [], 0.0
        words = [part for part in move.parts if isinstance(part, str)]
        for place, part in enumerate(move.parts):
            role = f"{kind}/{place}: "
            if len(move.parts) > 1:
                own[f"{role}= {spelled(part)}"] = 1
            if isinstance(part, str | Card):
                family, rest, size = seating.split(text := str(part))
                named.append((role, text, True))
                named += [(role, family, False)] * (family != text and family not in words)
                own |= {role + column: cell for column, cell in self._columns.get(text, {}).items()}
                if rest:
                    own |= {f"{role}= any {family}": 1, f"{role}= any {rest}": 1}
                if size is not None:
                    sized.append((role, family, size))
                continue
            if type(part) is int or is_cell(part):
                named.append((role, thing_of(part), True))
            if type(part) is int and 0 <= part < seating.players:
                own[f"{role}= {seating.whose(part, seating.players)}"] = 1
            number += amount(part)
            if type(part) is not int:
                facts = Facts(seating)
                facts.walk(part, f"{role}number", "", depth=1)
                own |= facts.numbers
                for bag in facts.bags:
                    own |= bag.whole()
                    for name in (name for text in bag.texts for name in bag.each(text)):
                        own[name] = own.get(name, 0) + 1
        for place, pair in list(enumerate(pairwise(move.parts)))[::2]:
            named += [(f"{kind}/{place}: ", thing_of(pair), True)] * is_cell(pair)
        if len(self._parts) > KEPT_MOVES:
            self._parts.clear()
        parts = self._parts[move] = Parts(self._moves.row(own), named, sized, number)
        return parts


@lru_cache(maxsize=4096)
def _raised(name: str, lead: float, number: float) -> str:
    """How a lead would stand if the move's number were added to it, as a bid or a force is."""
    before, after = "ahead" if lead > 0 else "not ahead", max(-1, min(4, round(lead + number)))
    return f"{name} lead, from {before} = {after}"
