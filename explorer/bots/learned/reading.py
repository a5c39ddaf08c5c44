"""A view and its legal moves as rows of numbers. Nothing here needs the odds of hidden cards."""

from bisect import bisect
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from math import log1p
from typing import Any, NamedTuple

from explorer.bots.learned.effects import effects, hides_nothing
from explorer.bots.learned.facts import Facts, Seating, amount, seating_of
from explorer.bots.learned.grids import around, is_a_cell
from explorer.bots.learned.layout import Layout, Numbers, is_cell, thing_of
from explorer.bots.learned.pieces import Piece, Pieces, card_columns
from explorer.bots.learned.rows import Names, Reading, Row, Rows, joined, new_row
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
        self,
        game: Game[Any],
        seat: int,
        layout: Layout,
        position: Names,
        moves: Names,
        things: Names,
    ) -> None:
        self.game, self._seating = game, seating_of(game, seat, layout)
        self._layout, self._position, self._moves, self._things = layout, position, moves, things
        self._columns = card_columns(game)
        self._pieces = Pieces(game, self._seating, position, self._columns)
        # A bot may be seated at a variant that hides what its own game did not.
        self._tried = layout.tried if layout.tried and hides_nothing(game) else frozenset()
        self._parts: dict[Move, Parts] = {}
        self._times: dict[tuple[int, Move], int] = {}

    def suits(self, game: Game[Any]) -> bool:
        """Whether it is this reader's game, or a copy of it."""
        own = self.game
        if game is not own and type(game) is type(own) and game.options == own.options:
            self.game = game
        return game is self.game

    def read(
        self, view: View[Any], legal: Sequence[Move], moves: bool = True, things: bool = False
    ) -> Reading:
        pieces = self._pieces.of(view)
        own = {"always": 1.0, f"seat = {view.seat}": 1.0, "legal moves": log1p(len(legal))}
        own.update({f"may = {kind}": 1.0 for kind in {move.kind for move in legal}})
        made = view._open_moves() if self._layout.remembers else {}
        ids, values = position = joined([self._position.row(own), *[p.row for p in pieces]])
        for key in sorted(made):
            if key not in self._times:
                whose = self._seating.whose(key[0], self.game.players)
                self._times[key] = self._position[f"times {key[1]} {whose}"]
            ids.append(self._times[key])
            values.append(made[key])
        telling = [piece for piece in pieces if piece.things]
        return Reading(
            position,
            self._read_moves(view, legal if moves else (), telling, made),
            self._read_things(telling) if things else None,
        )

    def _read_things(self, pieces: list[Piece]) -> Rows:
        """A first row that stands for the whole position, and then what is known of each thing."""
        found: dict[str, list[Row]] = {}
        for piece in (entry for whole in pieces for entry in whole.entries or [whole]):
            if (rows := piece.told.get(None)) is None:
                told = [*piece.about.items(), *(n for b in piece.bags for n in b.shares())]
                rows = piece.told[None] = [(n, self._things.row(each)) for n, each in told]
            for thing, row in rows:
                found.setdefault(thing, []).append(row)
        (ids, values), starts = self._things.row({"always": 1}), [0]
        for rows in found.values():
            starts.append(len(ids))
            for row in rows:
                ids += row[0]
                values += row[1]
        return Rows((ids, values), starts)

    def _read_moves(
        self, view: View[Any], legal: Sequence[Move], telling: list[Piece], made: Any
    ) -> Rows:
        ids, values = new_row()
        starts, names, pack = [], self._moves, self._seating.pack
        told: dict[Named, Row] = {}
        leads: dict[str, list[tuple[str, float]]] = {}
        for piece in telling:
            for thing, found in piece.leads.items():
                leads[thing] = leads.get(thing, []) + found
        bags = [bag for piece in telling for bag in piece.bags if bag.families]
        tried = self._tried if len(legal) <= MOST_TRIED else ()
        start = view.imagine({}) if tried and legal else None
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
                ids.append(names[f"times = {move}"])
                values.append(log1p(times))
            if start and move.kind in tried:
                numbers, cells = effects(start, view, move, self._seating)
                rows.append(names.row(numbers))
                rows += [self._about((f"{move.kind}/changed: ", c, True), telling) for c in cells]
            for row in rows:
                ids += row[0]
                values += row[1]
        return Rows((ids, values), starts)

    def _about(self, key: Named, pieces: list[Piece]) -> Row:
        ids, values = new_row()
        thing = key[1]
        on_grid = is_a_cell(thing)
        for piece in pieces:
            if thing in piece.things or (on_grid and piece.grids):
                row = piece.told.get(key) or self._tell(key, piece)
                ids += row[0]
                values += row[1]
        return ids, values

    def _tell(self, key: Named, piece: Piece) -> Row:
        role, thing, outright = key
        ids, values = piece.told[key] = new_row()
        found = [around(thing, piece.grids)] if piece.grids and is_a_cell(thing) else []
        for entry in piece.entries or [piece]:
            if thing in entry.things:
                found.append(entry.about.get(thing, {}))
                found += [bag.about(thing, outright) for bag in entry.bags]
        for numbers in found:
            ids.extend([self._moves[role + name] for name in numbers])
            values.extend(numbers.values())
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
