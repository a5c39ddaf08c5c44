"""What a part of a position says: numbers of the position, and notes on the things in it."""

from collections.abc import Hashable, Iterable, Sequence
from typing import Any

from explorer.bots.learned.layout import Numbers
from explorer.bots.learned.rows import Row, Tables, joined

About = tuple[tuple[str, str], ...]  # things, each with the name so far, in which it is a *
Role = tuple[str, bool]  # a thing's part in a move, and whether the move names it outright
# A row, and notes. A note's key is a thing, with what is `Said` of it, or else a tuple that
# starts with one of those below.
Note = tuple[Hashable, Any]
Fact = tuple[Row, Sequence[Note]]
LEAD = "lead"  # (LEAD, thing): a name, and the seat's lead in it
TALLY = "tally"  # (TALLY, thing): a shape, a name, the thing, and a number that moves add to
MEETS = "meets"  # (MEETS, shape, number): another seat's tally stands there
MARK = "mark"  # (MARK, grid): a cell, and its mark
LINK = "link"  # (LINK, thing): a name, and the word that stands there, as a tile in a market does
HELD = "held"  # (HELD, seat): the name of a zone of that seat's, and the things seen in it
PILE = "pile"  # (PILE, thing): the name of a zone or a list of that thing's, and its `Pile`
AT_ISSUE = ""  # the thing whose links are those that stand alone, as the lot in an auction does
BAGS = ("bags",)  # a `Bag`
CONTEST = ("contest",)  # the `Standing` of a trick
PEERS = ("peers",)  # a number's name, its thing, and its value
GROUPS = ("groups",)  # of cells: by role and cell, a row that says how far off they are
NOTHING: Fact = b"", ()
EXACTLY = " = exactly"  # ends the name of a number that is about one card of a long suit


def is_a_long_shot(name: str) -> bool:
    """Whether a number of a move matters in few games, and misleads a network in the others."""
    return name.endswith((EXACTLY, "next in rank", "of that rank"))


def merged(facts: Iterable[Fact]) -> Fact:
    rows = []
    notes: list[Note] = []
    for row, own in facts:
        rows.append(row)
        notes += own
    return joined(rows), notes


class Said(dict[Role | None, Row]):
    """Numbers about a thing: as a row for each of its roles in moves, and for None its own.

    A `detail` is left out of a move that names only one of the thing's cards.
    """

    __slots__ = ("_detail", "_numbers", "_tables")

    def __init__(self, numbers: Numbers, tables: Tables, detail: bool = False) -> None:
        self._numbers, self._tables, self._detail = numbers, tables, detail

    def __missing__(self, role: Role | None) -> Row:
        if role is None:
            row = self._tables.things.row(self._numbers)
        elif self._detail and not role[1]:
            row = b""
        else:
            row = self._tables.moves.row(self._numbers, role[0])
        self[role] = row
        return row


class Draft:
    """A fact as it is written down, by name."""

    def __init__(self, tables: Tables, about: About = ()) -> None:
        self._tables, self._about = tables, about
        self._numbers: Numbers = {}
        self._said: dict[str, Numbers] = {}
        self.notes: list[Note] = []

    def add(self, name: str, number: float, ending: str = "") -> None:
        """A number of the position, and of the things that this fact is about."""
        self.count(name + ending, number)
        for thing, general in self._about:
            self.tell(thing, general + ending, number)
            self.count(general + ending, number)

    def count(self, name: str, number: float) -> None:
        """A number of the position alone."""
        if number:
            self._numbers[name] = self._numbers.get(name, 0) + number

    def tell(self, thing: str, name: str, number: float) -> None:
        """A number of a thing alone."""
        if number:
            known = self._said.setdefault(thing, {})
            known[name] = known.get(name, 0) + number

    def link(self, thing: str, name: str, other: str) -> None:
        self.notes.append(((LINK, thing), (name, other)))

    def fact(self, detail: bool = False) -> Fact:
        said = [(thing, Said(each, self._tables, detail)) for thing, each in self._said.items()]
        return self._tables.position.row(self._numbers), (*said, *self.notes)
