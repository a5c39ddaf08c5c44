"""What a few random games show of the shape of a game's fields, cards and moves."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from explorer.engine import Move

INDEX, CELL = "#", "#,"  # among the things: moves name whole numbers, and pairs of them
# What can be left unread, besides fields. The last is all zones, and starts a group's name.
RANKINGS, SURROUNDINGS, COMPARISONS, ZONES = "(rankings)", "(around)", "(compared)", "(zones) "
OTHERS = " (others)"  # after the name of a list by seat, of which only its own entry is read
Numbers = dict[str, float]
NUMBER = re.compile(r"(?<![\w.])-?\d{1,9}(?![\w.])")


class Contest(NamedTuple):
    """How a trick is won."""

    zone: str
    trump: str  # none, or as in "family S", "field trump" or "zone turned up"
    follows: bool  # whether only trumps and cards of the first card's family can win
    sign: int  # 1 if the highest wins, and -1 if the lowest does
    order: tuple[
        str, ...
    ] = ()  # of the ranks, from the lowest, where it is not that of their sizes


class Tally(NamedTuple):
    """A kind of move adds an amount to a number of some shape, or takes it away."""

    kind: str
    shape: str
    sign: int
    role: str  # of any part whose size is in the amount
    field: str  # and any field that is, as a die may be


@dataclass(frozen=True)
class Layout:
    """A *thing* is whatever a move can name. A *shape* is a field's path, without its keys."""

    things: frozenset[str] = frozenset()
    by_seat: frozenset[str] = frozenset()  # shapes of lists with an entry a seat, or a side
    fixed: frozenset[str] = frozenset()  # shapes of other lists whose length never changes
    marks: frozenset[str] = frozenset()  # shapes with so few values that each may be a player's
    tried: frozenset[str] = frozenset()  # kinds of move that are made on a copy, to see the effect
    boards: frozenset[str] = frozenset()  # fields of cells that moves change, but never name
    dated: frozenset[str] = frozenset()  # shapes of dictionaries whose keys may hold the round
    amounts: frozenset[str] = frozenset()  # roles of whole numbers that name no place and no seat
    seatless: frozenset[str] = frozenset()  # those of numbers that may name a place, but no seat
    seats: frozenset[str] = frozenset()  # those of numbers that surely name a seat
    from_one: frozenset[str] = frozenset()  # those of numbers that count a list's places from 1
    sites: frozenset[str] = frozenset()  # patterns of zones that are a seat's side of a place
    goals: frozenset[str] = frozenset()  # such as "bids less tricks": a number named, and a tally
    rosters: frozenset[str] = frozenset()  # as "pawns.name.owner": lists of objects that moves name
    spread: frozenset[str] = frozenset()  # kinds of move whose tuples of numbers are no cells
    splits: frozenset[str] = frozenset()  # kinds of move that share something out among places
    seat_values: frozenset[str] = frozenset()  # shapes whose numbers are seats
    wholes: frozenset[str] = frozenset()  # names of several words that share none with another
    pictures: frozenset[str] = frozenset()  # fields that are boards, written as rows of text
    orders: frozenset[str] = frozenset()  # fields that list the seats in their order of play
    unread: frozenset[str] = frozenset()  # fields, groups of zones and relations that are skipped
    dice: frozenset[str] = frozenset()  # shapes of lists of what dice show
    records: frozenset[str] = frozenset()  # shapes of tuples whose places hold different things
    guesses: frozenset[str] = frozenset()  # kinds of move that try to match one made in secret
    groups: frozenset[str] = frozenset()  # of cells, to which distances are measured
    placed: frozenset[str] = frozenset()  # the fields that hold those
    # Shapes of sets and dictionaries whose keys hold a seat or a side, with how many there are.
    keyed: Mapping[str, int] = field(default_factory=dict, hash=False)
    # By shape and mark: its owner's seat, plus the number of seats for each of theirs before it.
    owners: Mapping[str, int] = field(default_factory=dict, hash=False)
    ranks: Mapping[str, int] = field(default_factory=dict, hash=False)  # of faces, in a family
    middles: Mapping[str, float] = field(default_factory=dict, hash=False)  # usual sizes, by role
    questions: Mapping[str, int] = field(default_factory=dict, hash=False)  # by kind of move
    seat_names: Mapping[str, int] = field(default_factory=dict, hash=False)  # such as Red
    tallies: tuple[Tally, ...] = ()
    contest: Contest | None = None
    squares: bool = False  # whether words such as c4 are cells
    recalls: bool = False  # whether its own secret moves, and whispers to it, count as fields
    keeps_track: bool = False  # whether cards that it saw go into a hand count as seen there
    remembers: bool = False  # whether the moves made so far are counted
    recurs: bool = False  # whether so little is read that the same is soon read again

    @property
    def question_count(self) -> int:
        """Kinds of move that are ever on offer together answer one question."""
        return 1 + max(self.questions.values(), default=0)

    def are_secret(self, moves: Iterable[Move]) -> bool:
        """Whether a choice must stay mixed, or else be countered."""
        return all(move.secret or move.kind in self.guesses for move in moves)

    @cached_property
    def read_in_part(self) -> list[str]:
        """The fields of which a seat reads only its own entry."""
        names = (name.removesuffix(OTHERS) for name in self.unread if name.endswith(OTHERS))
        return sorted(name for name in names if name not in self.unread)

    @cached_property
    def rewords(self) -> bool:
        return self.squares or bool(self.seat_names)

    @property
    def has_cells(self) -> bool:
        return CELL in self.things


class Name(NamedTuple):
    """A text in parts: "Boston 4" is of the family "Boston", with the rest "4" and the size 4."""

    family: str
    rest: str
    size: float | None


def split(text: str, layout: Layout) -> Name:
    words = text.split(" ")
    family, rest = text, ""
    for cut in range(len(words) - 1, 0, -1):
        for part, other in ((words[:cut], words[cut:]), (words[-cut:], words[:-cut])):
            if not rest and " ".join(part) in layout.things and not NUMBER.fullmatch(part[0]):
                family, rest = " ".join(part), " ".join(other)
    if pips := re.fullmatch(r"(\d{1,2})[-|:/](\d{1,2})", text):  # a domino
        return Name("tile", f"{pips[1]} and {pips[2]}", int(pips[1]) + int(pips[2]))
    number = NUMBER.search(text)
    if not rest:
        if number:
            others = [word for word in NUMBER.sub("", text).split() if word != "+"]
            family = " ".join(others).removeprefix("of ") or "number"
            rest = "+" * text[: number.start()].endswith("+") + number[0]
        elif len(words) > 1 and text not in layout.wholes:
            family, rest = words[-1], " ".join(words[:-1])
        elif re.fullmatch(r"(\d+|[A-Z])[^\da-z]|\d+[a-z]", text):  # such as QS
            family, rest = text[-1], text[:-1]
        elif code := re.fullmatch(r"(\D+)(\d{1,9})", text):  # such as R7
            return Name(code[1], code[2], int(code[2]))
    return Name(family, rest, int(number[0]) if number else layout.ranks.get(text))


def is_cell(value: Any) -> bool:
    return isinstance(value, tuple) and len(value) == 2 and type(value[0]) is type(value[1]) is int


def cell_pairs(parts: Sequence[Any]) -> list[int]:
    """Where two whole numbers in a row begin. Of three, the first is left out."""
    found, place = [], len(parts) - 2
    while place >= 0:
        if is_cell(tuple(parts[place : place + 2])):
            found.append(place)
            place -= 1
        place -= 1
    return found[::-1]


def thing_of(value: Any) -> str:
    """What a move's part, or a key, is called as a thing."""
    if is_cell(value):
        return f"#{value[0]},{value[1]}"
    return f"#{value}" if type(value) is int else str(value)


def seat_as_a_thing(seat: int | str) -> str:
    return f"@{seat}"
