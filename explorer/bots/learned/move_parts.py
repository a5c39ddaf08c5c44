"""What never changes about a move: its own row, the things that it names, and their sizes."""

from bisect import bisect
from collections.abc import Callable, Mapping
from itertools import pairwise
from operator import itemgetter
from typing import NamedTuple

from explorer.bots.learned.bags import standing
from explorer.bots.learned.facts import LEAD, Said
from explorer.bots.learned.grids import is_a_cell
from explorer.bots.learned.layout import Numbers, is_cell, thing_of
from explorer.bots.learned.memos import Memo
from explorer.bots.learned.places import Onlooker, Place
from explorer.bots.learned.rows import Row, Tables
from explorer.bots.learned.seating import Seating
from explorer.bots.learned.values import amount
from explorer.engine import Card, Move
from explorer.text.spelling import spelled


class Named:
    """A thing in a role. `pick` takes that role's row from what is said of the thing."""

    __slots__ = ("is_cell", "leads", "pick", "role", "thing")

    def __init__(self, key: tuple[str, str, bool]) -> None:
        self.role, self.thing, outright = key
        self.pick: Callable[[Said], Row] = itemgetter((self.role, outright))
        self.is_cell, self.leads = is_a_cell(self.thing), (LEAD, self.thing)


class Sized(NamedTuple):
    role: str
    standing: int
    higher: int | None  # cards of its family in the pack, if that has any


class Parts(NamedTuple):
    row: Row
    named: list[Named]
    sized: list[Sized]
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


class MoveParts:
    def __init__(self, seating: Seating, tables: Tables, columns: Mapping[str, Numbers]) -> None:
        self._seating, self._names, self._columns = seating, tables.moves, columns
        self.named = Memo(Named)
        onlooker = Onlooker(seating, tables._replace(position=tables.moves), {})
        self._places = Memo(lambda role: Place(onlooker, f"{role}number", "", depth=1))

    def of(self, move: Move) -> Parts:
        seating, kind = self._seating, move.kind
        own: Numbers = {"always": 1, f"kind = {kind}": 1, f"move = {move}": 1}
        for role, usual in sizes_of(move, seating).items():
            own[f"{role}size"] = usual - seating.layout.middles.get(role, 0)
        named, sized, number, row = [], [], 0.0, b""
        words = [part for part in move.parts if isinstance(part, str)]
        for place, part in enumerate(move.parts):
            role = f"{kind}/{place}: "
            if len(move.parts) > 1:
                own[f"{role}= {spelled(part)}"] = 1
            if isinstance(part, str | Card):
                family, rest, size = name = seating.split(text := str(part))
                named.append((role, text, True))
                named += [(role, family, False)] * (family != text and family not in words)
                own |= {role + column: cell for column, cell in self._columns.get(text, {}).items()}
                if rest:
                    own |= {f"{role}= any {family}": 1, f"{role}= any {rest}": 1}
                if rest and size is not None:
                    every = seating.pack.get(family)
                    higher = len(every) - bisect(every, size) if every else None
                    sized.append(Sized(role, standing(name), higher))
                continue
            names = type(part) is int and role not in seating.layout.amounts
            if names or is_cell(part):
                named.append((role, thing_of(part), True))
            if names and 0 <= part < seating.players:
                own[f"{role}= {seating.whose(part, seating.players)}"] = 1
            number += amount(part)
            if type(part) is not int:
                row += self._places[role].read(part)[0]
        for place, pair in list(enumerate(pairwise(move.parts)))[::2]:
            named += [(f"{kind}/{place}: ", thing_of(pair), True)] * is_cell(pair)
        return Parts(self._names.row(own) + row, [self.named[key] for key in named], sized, number)
