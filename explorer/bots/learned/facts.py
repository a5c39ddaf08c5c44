"""A field or a zone as named numbers, relative to the seat that looks at it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import fields, is_dataclass
from enum import Enum
from functools import cache, lru_cache, partial
from numbers import Real
from typing import Any

from explorer.bots.learned.bags import SMALL_ROW, Bag
from explorer.bots.learned.layout import CELL, INDEX, Layout, Numbers, is_cell, split, thing_of
from explorer.engine import Card, Game
from explorer.text.spelling import spelled

DEEPEST, LONGEST_TEXT, LARGEST = 6, 200, 1e9
Sides = tuple[tuple[int, ...], ...]
About = tuple[tuple[str, str], ...]  # things, each with the name so far, in which it is a *


def plain_value(value: Any) -> Any:
    """An array as lists, and a picture in text as a grid."""
    if hasattr(value, "tolist"):
        return value.tolist()
    if type(value) is str and "\n" in value.strip():
        return [list(line) for line in value.strip("\n").split("\n")]
    return value


def members(value: Any) -> Mapping[str, Any] | None:
    """The public members of a named tuple or an object. None for anything else."""
    if hasattr(value, "_fields"):
        return dict(zip(value._fields, value, strict=True))
    if is_dataclass(value):
        own = {each.name: getattr(value, each.name, None) for each in fields(value)}
    elif hasattr(value, "__dict__") and not isinstance(value, Enum | dict) and not callable(value):
        own = vars(value)
    else:
        return None
    return {name: item for name, item in own.items() if name[0] != "_"}


def amount(value: Any, depth: int = 0) -> float:
    """A number itself, or else the sum of the numbers inside, in which any other item is 1."""
    if isinstance(value, int | float | Real):
        return float(value) if abs(float(value)) < LARGEST else 0.0
    if isinstance(value, list | tuple | dict | set | frozenset) and depth < DEEPEST:
        items = value.values() if isinstance(value, dict) else value
        return sum([amount(item, depth + 1) for item in items])
    return float(bool(value)) if isinstance(value, str) else float(value is not None)


class Seating:
    """One seat's place at a game's table, and its words for the other seats."""

    def __init__(self, sides: Sides, seat: int, layout: Layout) -> None:
        self.seat, self.players, self.layout = seat, sum(map(len, sides)), layout
        self.pack: dict[str, list[float]] = {}  # the sizes in each family, the lowest first
        self.side = next((n for n, side in enumerate(sides) if seat in side), 0)
        self.partners = sides[self.side]
        self.split = cache(partial(split, layout=layout))
        self.indexed = INDEX in layout.things
        for family, _, size in sorted(map(self.split, layout.ranks), key=lambda n: n.size or 0):
            self.pack.setdefault(family, []).append(size or 0)

    def whose(self, place: int, count: int) -> str:
        """The seat, or with fewer entries the side, at a place in a list."""
        steps = (place - (self.seat if count == self.players else self.side)) % count
        return ("(own)", "(next)")[steps] if steps < 2 else f"({steps} seats on)"


@lru_cache(maxsize=16)
def _seating(sides: Sides, seat: int, layout: Layout) -> Seating:
    return Seating(sides, seat, layout)


def seating_of(game: Game[Any], seat: int, layout: Layout) -> Seating:
    return _seating(tuple(map(tuple, game.sides)), seat, layout)


class Facts:
    """`numbers` tell of the position, and `about` tells of each thing that a move may name."""

    def __init__(self, seating: Seating, now: int | None = None) -> None:
        self.seating, self._layout, self._now = seating, seating.layout, now
        self.numbers: Numbers = {}
        self.about: dict[str, Numbers] = {}
        self.bags: list[Bag] = []  # those that belong to no thing
        self.leads: dict[str, list[tuple[str, float]]] = {}  # the seat's, at each thing
        self.cells: dict[str, dict[str, str]] = {}  # the marks on each grid

    def _add(self, name: str, about: About, number: float, ending: str = "") -> None:
        if number:
            self.numbers[name + ending] = self.numbers.get(name + ending, 0) + number
            for thing, general in about:
                self._tell(thing, general + ending, number)
                self.numbers[general + ending] = self.numbers.get(general + ending, 0) + number

    def _tell(self, thing: str, name: str, number: float) -> None:
        known = self.about.setdefault(thing, {})
        known[name] = known.get(name, 0) + number

    def walk(self, value: Any, name: str, shape: str, about: About = (), depth: int = 0) -> None:
        value = value if type(value) is int else plain_value(value)
        if isinstance(value, int | float | Real) and not isinstance(value, Enum):
            self._add(name, about, number := amount(value))
            self._add(name, about, depth == 1 and not (number or about), " is 0")  # unlike None
            if number.is_integer() and shape in self._layout.marks:
                self._mark(int(number), name, shape, about)
            elif number.is_integer() and not depth and 0 <= number <= 30:
                self._add(name, about, 1, f" = {number:.0f}")
        elif value is None or depth > DEEPEST:
            return
        elif isinstance(value, dict):
            self._mapping(value, name, shape, about, depth + 1)
        elif (own := members(value)) is not None:
            for key, item in own.items():
                self.walk(item, f"{name} {key}", f"{shape}.{key}", _on(about, f" {key}"), depth + 1)
            if isinstance(value, tuple) and all(isinstance(item, int | float) for item in value):
                self._add(name, about, amount(value), " in all")
        elif isinstance(value, list | tuple):
            self._sequence(value, name, shape, about, depth + 1)
        elif isinstance(value, set | frozenset):
            self.bag(sorted(map(_text, value)), name, about, ordered=False)
        else:
            self._word(spelled(value)[:LONGEST_TEXT], name, shape, about)

    def _word(self, text: str, name: str, shape: str, about: About) -> None:
        if shape in self._layout.marks:
            self._mark(text, name, shape, about)
            if about and about[-1][0][:1] == INDEX:
                return
        family, rest, size = self.seating.split(text)
        self._add(name, about, 1, f" is {rest if about and rest else text}")
        self._add(name, about, size or 0, " size")
        for thing in {text, family} if not about else ():
            self._tell(thing, f"{name} is *", 1)

    def _mark(self, value: int | str, name: str, shape: str, about: About) -> None:
        seat, players = self.seating.seat, self.seating.players
        if isinstance(value, int) and 0 <= value < players:
            label = self.seating.whose(value, players)
            rivals = players - len(self.seating.partners)
            share = 1 if value in self.seating.partners else -1 / rivals
            for thing, _ in about:
                self._tell(thing, f"{shape.rstrip('[]')} * lead", share)
        else:
            label = f"{value} to seat {seat}"
        self._add(name, about, 1, f" = {label}")
        if about and "," in about[-1][0]:
            self.cells.setdefault(shape, {})[about[-1][0]] = label

    def _mapping(
        self, value: dict[Any, Any], name: str, shape: str, about: About, depth: int
    ) -> None:
        if is_by_seat(value, self.seating.players):
            self._seats([value[s] for s in range(len(value))], name, shape, about, depth)
        else:
            for key, item in value.items():
                self.entry(key, item, name, shape, about, depth)

    def entry(
        self, key: Any, item: Any, name: str, shape: str, about: About = (), depth: int = 1
    ) -> None:
        """One entry of a dictionary. A number beside other keys may be the round."""
        several = type(key) is tuple and not is_cell(key)
        for part in key if several else (key,):
            if several and type(part) is int and self._now is not None:
                word = " this round" if part == self._now else " in another round"
                name, about = name + word, _on(about, word)
            else:
                name, about = self._under(part, name, about)
        self.walk(item, name, f"{shape}[]", about, depth)

    def _under(self, key: Any, name: str, about: About) -> tuple[str, About]:
        things, word = self._layout.things, f" {spelled(key)}"
        thing = thing_of(key)
        named = (CELL if is_cell(key) else INDEX if type(key) is int else thing) in things
        return name + word, (*_on(about, word), *[(thing, f"{name} *")] * named)

    def _seats(self, items: Sequence[Any], name: str, shape: str, about: About, depth: int) -> None:
        seating, count = self.seating, len(items)
        amounts = [amount(item) for item in items]
        for place, item in enumerate(items):
            word = f" {seating.whose(place, count)}"
            self.walk(item, name + word, f"{shape}[]", _on(about, word), depth)
            if seating.indexed and not about and count == seating.players:
                self._tell(f"#{place}", f"{name} of seat *", amounts[place])
        own = seating.partners if count == seating.players else (seating.side,)
        if 1 < len(own) < count:
            ours = sum([amounts[place] for place in own])
            self._add(name, about, ours, " (own side)")
            self._add(name, about, sum(amounts) - ours, " (other sides)")
        if others := [n for place, n in enumerate(amounts) if place not in own]:
            lead = amounts[seating.seat if count == seating.players else seating.side] - max(others)
            self._add(name, about, lead, " lead")
            self._add(name, about, lead > 0, " is ahead")
            self._add(name, about, lead < 0, " is behind")
            for thing, general in about:
                self.leads.setdefault(thing, []).append((general, lead))

    def _sequence(
        self, items: Sequence[Any], name: str, shape: str, about: About, depth: int
    ) -> None:
        layout, inner = self._layout, f"{shape}[]"
        if shape in layout.by_seat and items:
            self._seats(items, name, shape, about, depth)
        elif all(isinstance(item, str | Card) for item in items) and (
            shape not in layout.fixed or inner not in layout.marks
        ):
            self.bag([str(item) for item in items], name, about)
        elif shape in layout.fixed and inner in layout.fixed and CELL in layout.things:
            for row, line in enumerate(items):
                for column, item in enumerate(line if isinstance(line, list | tuple) else ()):
                    self.entry((row, column), item, name, inner, about, depth)
        elif shape in layout.fixed:
            for place, item in enumerate(items):
                self.entry(place, item, name, shape, about, depth)
        else:  # it grows and shrinks
            self._add(name, about, len(items), " count")
            self.walk(items[-1], f"{name} last", inner, _on(about, " last"), depth)
            if all(isinstance(item, int | float) for item in items):
                self._add(name, about, amount(items), " in all")
                for item in items if self.seating.indexed and not about else ():
                    self._tell(f"#{item:g}", f"{name} holds *", 1)
            listed = self.seating.indexed and inner not in layout.marks  # not a history of seats
            for place, item in enumerate(items[:SMALL_ROW] if listed else ()):
                self.entry(place, item, name, shape, about, depth)

    def zone(self, zone: str, faces: Sequence[str], count: int, seated: bool) -> None:
        """A zone of `count` cards, of which these faces are seen."""
        name, about, seating = zone, About(), self.seating
        head, _, last = zone.rpartition(" ")
        if seated:
            name = f"{head} {seating.whose(int(last), seating.players)}"
            self._tell(f"#{last}", f"{head} of seat *", count)
        elif last.isdecimal() and seating.indexed:
            about = ((f"#{last}", f"{head} *"),)
        elif zone in self._layout.things:
            about = ((zone, "pile *"),)
        elif (parts := seating.split(zone)).family in self._layout.things:
            about = ((parts.family, f"* {parts.rest}"),)
        self._add(name, about, count - len(faces), " face down")
        self.bag(faces, name, about)

    def bag(self, texts: Sequence[str], name: str, about: About, ordered: bool = True) -> None:
        """Cards or words. A bag that belongs to a thing tells of that thing, and not of theirs."""
        if not texts:
            return
        parts = self.seating.split
        if not about:
            self.bags.append(Bag(texts, name, ordered, parts))
            return
        self._add(name, about, len(texts), " count")
        if ordered:
            self._add(name, about, parts(texts[-1]).size or 0, " last size")
        for text, copies in Counter(texts).items():
            if text != about[0][0]:
                _, rest, size = parts(text)
                self._add(name, about, copies * (size or 0), " sum")
                if not rest.isdecimal() or len(texts) == 1:
                    for thing, general in about:
                        self._tell(thing, f"{general} holds {rest or text}", copies)
                    self._add(name, (), copies * (not rest.isdecimal()), f" holds {rest or text}")


def is_by_seat(value: dict[Any, Any], players: int) -> bool:
    return len(value) == players > 1 and value.keys() == set(range(players))


def _on(about: About, word: str) -> About:
    return about and tuple([(thing, name + word) for thing, name in about])


def _text(item: Any) -> str:
    return thing_of(item) if type(item) is int or is_cell(item) else spelled(item)
