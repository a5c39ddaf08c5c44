"""What never changes about a move: its own row, the things that it names, and their sizes."""

from bisect import bisect
from collections.abc import Callable, Mapping
from operator import itemgetter
from typing import NamedTuple, TypeVar

from explorer.bots.learned.bags import NO_SIZE, Text, standing
from explorer.bots.learned.facts import AT_ISSUE, EXACTLY, HELD, LEAD, LINK, PILE, TALLY, Said
from explorer.bots.learned.grids import is_a_cell
from explorer.bots.learned.layout import (
    Name,
    Numbers,
    Tally,
    cell_pairs,
    is_cell,
    seat_as_a_thing,
    thing_of,
)
from explorer.bots.learned.memos import Memo
from explorer.bots.learned.places import Place
from explorer.bots.learned.rewording import reworded_move
from explorer.bots.learned.rows import Row, Tables
from explorer.bots.learned.seating import Seating
from explorer.bots.learned.topics import Onlooker, Topic
from explorer.bots.learned.values import amount
from explorer.engine import Move
from explorer.text.spelling import spelled

T = TypeVar("T")
Beside = list[tuple[str, tuple[str, str], T]]  # a role, a key of the notes, and what has that role


class Named:
    """A thing in a role. `pick` takes that role's row from what is said of the thing."""

    __slots__ = ("is_cell", "leads", "links", "pick", "role", "thing")

    def __init__(self, key: tuple[str, str, bool]) -> None:
        self.role, self.thing, outright = key
        self.pick: Callable[[Said], Row] = itemgetter((self.role, outright))
        self.is_cell, self.leads = is_a_cell(self.thing), (LEAD, self.thing)
        self.links = LINK, self.thing


class Sized(NamedTuple):
    role: str
    standing: int
    higher: int | None  # cards of its family in the pack, if that has any


class Parts(NamedTuple):
    row: Row
    named: list[Named]  # a move that names nothing is about what is at issue
    sized: list[Sized]
    number: float  # the sum of its parts that are numbers
    asked: Beside[str]  # a thing, beside what a seat that is named has HELD
    laid: Beside[Name]  # a card, beside another part's PILE
    added: list[tuple[Tally, tuple[str, str], float]]  # with a key TALLY, and the size that it adds


def sizes_of(move: Move, seating: Seating) -> Numbers:
    """By its role in the move, the size of each part that has one."""
    found: Numbers = {}
    for place, part in enumerate(move.parts):
        if isinstance(part, Text):
            size = seating.split(str(part)).size
        else:
            size = None if part is None or is_cell(part) else amount(part)
        if size is not None and (role := f"{move.kind}/{place}: ") not in seating.layout.seats:
            found[role] = size
    return found


def _targets(named: list[tuple[str, str, bool]], adding: str) -> list[str]:
    """The things that a move names, but for any place or seat that has the number which it adds."""
    return [thing for role, thing, _ in named if role != adding or thing[:1] not in "#@"]


class MoveParts:
    def __init__(self, seating: Seating, tables: Tables, columns: Mapping[str, Numbers]) -> None:
        self._seating, self._names, self._columns = seating, tables.moves, columns
        self.named = Memo(Named)
        onlooker = Onlooker(seating, tables._replace(position=tables.moves), {})
        self._places = Memo(lambda role: Place(Topic(onlooker, f"{role}number"), "", depth=1))

    def of(self, move: Move) -> Parts:
        seating, kind = self._seating, move.kind
        move = reworded_move(move, seating.layout)
        endings = [EXACTLY * seating.is_in_a_long_suit(part) for part in map(str, move.parts)]
        own: Numbers = {"always": 1, f"kind = {kind}": 1}
        own[f"move = {move}{max(endings, default='')}"] = 1
        for role, usual in (sizes := sizes_of(move, seating)).items():
            own[f"{role}size"] = usual - seating.layout.middles.get(role, 0)
        named, sized, number, row = [], [], 0.0, b""
        seats = list[str]()
        words = [part for part in move.parts if isinstance(part, str)]
        pairs = cell_pairs(move.parts) if seating.layout.has_cells else []
        for place, part in enumerate(move.parts):
            role = f"{kind}/{place}: "
            if len(move.parts) > 1:
                own[f"{role}= {spelled(part)}{endings[place]}"] = 1
            if isinstance(part, Text):
                family, rest, size = seating.split(text := str(part))
                named.append((role, text, True))
                named += [(role, family, False)] * (family != text and family not in words)
                own |= {role + column: cell for column, cell in self._columns.get(text, {}).items()}
                if rest:
                    own |= {f"{role}= any {family}": 1, f"{role}= any {rest}": 1}
                sized += self._sized(role, text)
                number += (size or 0) * (rest == text)  # a card that is a bare number
            elif place in pairs:
                named.append((role, thing_of(move.parts[place : place + 2]), True))
            elif type(part) is not int:
                named += [(role, thing_of(part), True)] * is_cell(part)
                number += amount(part)
                own_row, notes = self._places[role].read(part)
                links = (note for key, note in notes if key == (LINK, AT_ISSUE))
                named += [(f"{name}: ", seating.split(word).family, False) for name, word in links]
                row += own_row
            elif role in seating.layout.seats:
                seats.append(seat_as_a_thing(part))
                named.append((role, seats[-1], True))
                own[f"{role}= {seating.whose(part, seating.players)}"] = 1
            elif place - 1 not in pairs:
                if role not in seating.layout.amounts:
                    index = part - (role in seating.layout.from_one)
                    named.append((role, thing_of(index), True))
                    if 0 <= part < seating.players and role not in seating.layout.seatless:
                        named.append((role, seat_as_a_thing(part), True))
                        own[f"{role}= {seating.whose(part, seating.players)}"] = 1
                sized += [Sized(role, NO_SIZE + part, None)] * (part in seating.printed)
                number += amount(part)
        things = [self.named[key] for key in named] or [self.named[f"{kind}: ", AT_ISSUE, True]]
        others = [(f"{kind}/{n}: ", str(part)) for n, part in enumerate(move.parts)]
        others = [each for each in others if each[0] not in seating.layout.seats]
        asked = [(role, (HELD, seat), thing) for seat in seats for role, thing in others]
        laid = [
            (f"{kind}/{n} at {other}", (PILE, thing), seating.split(str(part)))
            for n, part in enumerate(move.parts)
            for other, thing, outright in named * isinstance(part, Text)
            if outright and other != f"{kind}/{n}: "
        ]
        added = [
            (tally, (TALLY, thing), sizes.get(tally.role, 0))
            for tally in seating.layout.tallies
            if tally.kind == kind
            for thing in dict.fromkeys([AT_ISSUE, *_targets(named, tally.role)])
        ]
        return Parts(self._names.row(own) + row, things, sized, number, asked, laid, added)

    def _sized(self, role: str, text: str) -> list[Sized]:
        family, rest, size = name = self._seating.split(text)
        if not rest or size is None:
            return []
        every = self._seating.pack.get(family)
        return [Sized(role, standing(name), len(every) - bisect(every, size) if every else None)]

    def linked(self, key: tuple[str, str, str]) -> tuple[Named, list[Sized]]:
        """For a role, a link's name and its word: that word's family, and its size."""
        role, word = f"{key[0]}{key[1]} -> ", key[2]
        return self.named[role, self._seating.split(word).family, False], self._sized(role, word)
