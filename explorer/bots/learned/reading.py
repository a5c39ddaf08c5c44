"""A view and its legal moves as rows of numbers. Nothing here needs the odds of hidden cards."""

import marshal
from bisect import bisect
from collections.abc import Hashable, Mapping, Sequence
from math import log1p
from operator import add, attrgetter, itemgetter
from typing import Any

from explorer.bots.learned.bags import SIZES, Bag
from explorer.bots.learned.contests import Standing
from explorer.bots.learned.effects import CHANGED, effects, fields_of, hides_nothing
from explorer.bots.learned.facts import BAGS, CONTEST, GROUPS, MARK, MEETS
from explorer.bots.learned.grids import Surroundings, is_a_cell
from explorer.bots.learned.layout import COMPARISONS, SURROUNDINGS, Layout, Name, Tally
from explorer.bots.learned.memos import Memo
from explorer.bots.learned.move_parts import Beside, MoveParts, Named, Sized
from explorer.bots.learned.piles import fit
from explorer.bots.learned.rows import Reading, Row, Tables, joined
from explorer.bots.learned.seating import seating_of
from explorer.bots.learned.sights import Notes, Sights, card_columns
from explorer.bots.learned.splits import Splits
from explorer.bots.learned.topics import Onlooker
from explorer.bots.learned.values import amount
from explorer.engine import Game, Move, View

MOST_TRIED = 40  # moves at one decision
MOST_LINKS = 4  # that are followed from one thing
KEPT_MOVES = 20_000
TOLD_SUMS = range(-10, 111)  # that a tally may come to, and each of which is told apart
Grids = list[tuple[str, dict[str, str]]]  # each with the mark in each cell
_kind, _own_row = attrgetter("kind"), itemgetter(None)


class Reader:
    """Reads one seat's views of one game."""

    def __init__(self, game: Game[Any], seat: int, layout: Layout, tables: Tables) -> None:
        self.game, self._layout, self._tables = game, layout, tables
        self._seating, columns = seating_of(game, seat, layout), card_columns(game)
        self.sights = Sights(game, Onlooker(self._seating, tables, columns))
        # A bot may be seated at a variant that hides what its own game did not.
        self._tried = layout.tried if layout.tried and hides_nothing(game) else frozenset()
        self._looks_around = layout.has_cells and SURROUNDINGS not in layout.unread
        self._compares = COMPARISONS not in layout.unread
        parts, moves = MoveParts(self._seating, tables, columns), tables.moves
        self._named, self._always = parts.named, tables.things.row({"always": 1})
        self._parts = Memo(lambda key: parts.of(key[0]), KEPT_MOVES)  # texts may be alike
        self._linked = Memo(parts.linked)
        self._offers, self._times = Memo(self._offer), Memo(self._time)
        self._numbers = Memo(lambda key: moves.row({key[0].format(key[1]): key[2]}))
        self._raised, self._verdicts = Memo(self._raise), Memo(self._verdict, KEPT_MOVES)
        self._sums, self._splits = Memo(self._sum), Splits(self._seating, moves)
        self._fitting = Memo(lambda key: moves.row(dict(key[1]), key[0]))
        self._fits = Memo(lambda key: self._fitting[f"{key[0]}{key[1]} ", fit(*key[2:])])
        self._around = Memo(lambda key: Surroundings(moves, f"{key[0]}{key[1]} "))

    def suits(self, game: Game[Any]) -> bool:
        """Whether it is this reader's game, or a copy of it."""
        own = self.game
        if game is not own and type(game) is type(own) and game.options == own.options:
            self.game = game
        return game is self.game

    def read(
        self, view: View[Any], legal: Sequence[Move], *, moves: bool = True, things: bool = False
    ) -> Reading:
        fields = fields_of(view, self._layout)
        position, notes = self.sights.of(view, fields)
        offer, question = self._offers[len(legal), frozenset(map(_kind, legal))]
        position += offer
        made = view._open_moves() if self._layout.remembers else {}
        if made:
            position += joined(map(self._times.__getitem__, made.items()))
        rows = []
        if moves:
            grids = self._grids(notes) if self._looks_around else []
            rows = self._read_moves(legal, fields, notes, grids, made)
            if self._layout.splits:
                rows = [*map(add, rows, self._splits.of(legal, fields))]
            if self._tried and len(legal) <= MOST_TRIED:
                self._try_moves(view, fields, legal, rows, notes, grids)
        said = self._read_things(notes) if things else []
        return Reading(position, rows, said, fields.get("score", ()), question)

    def glance(self, view: View[Any]) -> Hashable | None:
        """The same for views that read the same, and quicker. None unless fields are plain data."""
        try:
            fields = marshal.dumps(fields_of(view, self._layout), 2)
        except ValueError:
            return None
        made = frozenset(view._open_moves().items()) if self._layout.remembers else None
        return self, fields, made, self.sights.glance(view)

    def _offer(self, key: tuple[int, frozenset[str]]) -> tuple[Row, int]:
        """Of so many moves of these kinds: a row, and which question they answer."""
        count, kinds = key
        own = {"always": 1, f"seat = {self._seating.seat}": 1, "legal moves": log1p(count)}
        own |= {f"may = {kind}": 1 for kind in kinds}
        question = min((self._layout.questions.get(kind, 0) for kind in kinds), default=0)
        return self._tables.position.row(own), question

    def _time(self, key: tuple[tuple[int, Move], int]) -> Row:
        (seat, move), times = key
        whose = self._seating.whose(seat, self._seating.players)
        return self._tables.position.row({f"times {move} {whose}": times})

    def _grids(self, notes: Notes) -> Grids:
        marked = (key for key in notes if type(key) is tuple and key[0] == MARK)
        return [(key[1], dict(notes[key])) for key in marked]

    def _read_things(self, notes: Notes) -> list[Row]:
        """A first row that stands for the whole position, and then what is said of each thing."""
        things = (said for key, said in notes.items() if type(key) is str and not is_a_cell(key))
        return [self._always, *filter(None, [joined(map(_own_row, said)) for said in things])]

    def _read_moves(
        self,
        legal: Sequence[Move],
        fields: Mapping[str, Any],
        notes: Notes,
        grids: Grids,
        made: Mapping[Any, int],
    ) -> list[Row]:
        rows, standings, parts = [], notes.get(CONTEST), self._parts
        bags = notes.get(BAGS, []) if self._compares else None
        told: dict[Named, Row] = {}
        for move in legal:
            row, named, sized, number, asked, laid, added = parts[move, move.parts]
            for each in named:
                if (about := told.get(each)) is None:
                    about = told[each] = self._about(each, notes, grids)
                row += about
                if number and each.leads in notes:
                    for lead in notes[each.leads]:
                        row += self._raised[each.role, lead, number]
            if sized and bags is not None:
                for card in sized:
                    row += self._compared(card, bags)
            if standings and move.card:
                for standing in standings:
                    row += self._verdicts[standing, move]
            if asked or laid:
                row += self._related(asked, laid, notes)
            for tally, key, size in added:
                for count in notes.get(key, ()):
                    own, there = self._sums[tally, size + amount(fields.get(tally.field)), count]
                    row += own
                    if there in notes:  # as where a pawn lands on a rival's
                        row += self._numbers["{} meets another", f"{tally.kind}: {tally.shape}", 1]
            if made and (times := made.get((self._seating.seat, move))):
                row += self._numbers["times = {}", move, log1p(times)]
            rows.append(row)
        return rows

    def _related(self, asked: Beside[str], laid: Beside[Name], notes: Notes) -> Row:
        """How one part of a move stands to what another part names."""
        row = b""
        for role, seat, thing in asked:
            for zone, held in notes.get(seat, ()):
                if thing in held:
                    row += self._numbers["{} of that seat holds *", role + zone, 1]
        for role, key, name in laid:
            for general, pile in notes.get(key, ()):
                row += self._fits[role, general, name, pile]
        return row

    def _about(self, named: Named, notes: Notes, grids: Grids) -> Row:
        row = joined(map(named.pick, notes[named.thing])) if named.thing in notes else b""
        if not (named.is_cell or named.links in notes):
            return row
        for name, word in notes.get(named.links, ())[:MOST_LINKS]:
            linked, sized = self._linked[named.role, name, word]
            row += joined(map(linked.pick, notes.get(linked.thing, ())))
            for card in sized if self._compares else ():
                row += self._compared(card, notes.get(BAGS, []))
        for group in notes.get(GROUPS, ()) if named.is_cell else ():
            row += group[named.role, named.thing]
        for grid, marks in grids if named.is_cell else ():
            row += self._around[named.role, grid].of(named.thing, marks)
        return row

    def _compared(self, card: Sized, bags: list[Bag]) -> Row:
        """How a move's card stands to those of its family in each bag, and to the unseen ones."""
        role, own, unseen = card
        row, seen, top = b"", 0, own | SIZES
        for standings, sizes, compared in bags:
            stop, alike = bisect(standings, top), sizes.count(own & SIZES)
            if stop and standings[stop - 1] | SIZES == top:
                start = bisect(standings, own, 0, stop)
                seen, held = seen + stop - start, standings[start - 1] == own
                beside = (own - 1 in standings) + (own + 1 in standings) if sizes else 0
                row += compared[role, stop - start, held, beside, alike and alike - held]
            elif alike:
                row += compared[role, None, False, 0, alike]
        if unseen is None:
            return row
        name = "{}unseen higher" if unseen > seen else "{}none unseen higher"
        return row + self._numbers[name, role, max(1, unseen - seen)]

    def _verdict(self, key: tuple[Standing, Move]) -> Row:
        """Whether a move's card would win the trick so far."""
        standing, move = key
        verdict = standing.verdict(self._seating.split(str(move.card)))
        return self._numbers["{}", f"{move.kind}: {verdict}", 1]

    def _raise(self, key: tuple[str, tuple[str, float], float]) -> Row:
        """How a lead would stand if the move's number were added to it, as a bid or a force is."""
        role, (name, lead), number = key
        before, after = "ahead" if lead > 0 else "not ahead", max(-1, min(4, round(lead + number)))
        return self._tables.moves.row({f"{role}{name} lead, from {before} = {after}": 1})

    def _sum(self, key: tuple[Tally, float, tuple[str, str, str, float]]) -> tuple[Row, Hashable]:
        """What a tally would come to, since a rule may reward one total and punish the next.

        With it comes the key of a note that another seat's stands there.
        """
        tally, added, (shape, name, thing, number) = key
        if shape != tally.shape or (total := number + tally.sign * added) not in TOLD_SUMS:
            return b"", None
        said = (f"{name} comes to = {total:.0f} {whose}".strip() for whose in ("", thing))
        row = self._tables.moves.row(dict.fromkeys(said, 1), f"{tally.kind}: ")
        return row, (MEETS, shape, total)

    def _try_moves(
        self,
        view: View[Any],
        fields: Mapping[str, Any],
        legal: Sequence[Move],
        rows: list[Row],
        notes: Notes,
        grids: Grids,
    ) -> None:
        start = view.imagine({})
        for place, move in enumerate(legal):
            if move.kind in self._tried:
                numbers, cells = effects(start, fields, move, self._seating)
                rows[place] += joined(map(self._numbers.__getitem__, numbers))
                for cell in cells:
                    named = self._named[move.kind + CHANGED, cell, True]
                    rows[place] += self._about(named, notes, grids)
