"""A field or a zone as facts, relative to the seat that looks at it.

Each place in the state keeps the facts of the values that it has held, so a value that is new is
mostly put together from parts that are not.
"""

from collections.abc import Iterable, Sequence
from enum import Enum
from functools import cached_property
from itertools import chain
from numbers import Real
from typing import Any

from explorer.bots.learned.bags import SMALL_BAG, SMALL_ROW
from explorer.bots.learned.contents import SMALL_NUMBER, Contents
from explorer.bots.learned.facts import (
    AT_ISSUE,
    MARK,
    MEETS,
    NOTHING,
    TALLY,
    Draft,
    Fact,
    Note,
    merged,
)
from explorer.bots.learned.grids import is_a_cell
from explorer.bots.learned.layout import CELL, INDEX, is_cell, seat_as_a_thing, thing_of
from explorer.bots.learned.leads import Leads
from explorer.bots.learned.memos import Memo, never_changes
from explorer.bots.learned.seating import OWN
from explorer.bots.learned.topics import PAST, Topic
from explorer.bots.learned.values import DEEPEST, WHOLE, amount, by_seat, columns, plain_value
from explorer.engine import Card
from explorer.text.members import members
from explorer.text.spelling import spelled

SEATED = " by seat"  # ends the shape of what a dictionary's keys were sorted into
LONGEST_TEXT, KEPT = 200, 128


class Place:
    """A field, or something inside one. `shape` is its path without the keys."""

    def __init__(self, topic: Topic, shape: str, depth: int = 0) -> None:
        self._topic, self._seating, self._layout = topic, topic.seating, topic.seating.layout
        self._name, self._about, self._totals = topic.name, topic.about, topic.totals
        self._shape, self._inner, self._depth = shape, f"{shape}[]", depth
        self._on_a_cell = bool(topic.about) and is_a_cell(topic.about[-1][0])
        self._known = Memo(self._read, KEPT, never_changes)
        self._parts = Memo(self._part)

    @cached_property
    def _contents(self) -> Contents:
        return Contents(self._topic)

    @cached_property
    def _leads(self) -> Leads:
        return Leads(self._topic)

    @cached_property
    def _members(self) -> "Memo[Place]":
        return Memo(lambda key: self._inside(f" {key}", f"{self._shape}.{key}"))

    def read(self, value: Any) -> Fact:
        if (kind := type(value)) is int:
            return self._known[value]
        if isinstance(value, dict):
            return self._mapping(value)
        if kind is not list and kind.__hash__ is None:
            return self._read(value)
        try:
            return self._known[tuple(value) if kind is list else value]
        except (TypeError, ValueError):  # it has no hash, or compares as an array does
            return self._read(value)

    def _read(self, value: Any) -> Fact:
        if self._depth > DEEPEST or value is None:
            return NOTHING
        if type(value) is tuple or type(value := plain_value(value)) is list:
            return self._sequence(value)
        if isinstance(value, Enum):
            return self._word(str(value))
        if isinstance(value, (int, float, Real)):
            return self._number(float(amount(value)))
        if (own := members(value)) is not None:
            facts = [self._members[key].read(item) for key, item in own.items()]
            if isinstance(value, tuple) and all(isinstance(item, int | float) for item in value):
                facts.append(self._totals[" in all", amount(value)])
            return merged(facts)
        if isinstance(value, list | tuple):
            return self._sequence(value)
        if isinstance(value, set | frozenset):
            if (count := self._layout.keyed.get(self._shape)) and value <= {*range(count)}:
                return self._seats([seat in value for seat in range(count)])
            contents = self._contents
            if cells := contents.cells(value, self._shape):
                return merged(cells)
            return merged(
                contents.numbers(value) or contents.cards(sorted(map(_text, value)), False)
            )
        return self._word(spelled(value)[:LONGEST_TEXT])

    def _part(self, key: tuple[Any, ...]) -> Any:
        """A key of `_parts` is a method and its arguments."""
        return key[0](self, *key[1:])

    def _inside(self, word: str, shape: str, remote: bool = False) -> "Place":
        return Place(self._topic.inside(word, remote=remote), shape, self._depth + 1)

    # Numbers and words

    def _number(self, number: float) -> Fact:
        draft, name = self._topic.draft(), self._name
        if self._shape in self._layout.seat_values:
            self._mark(draft, int(number), "seat ")
            if self._layout.seats:
                field = self._shape.rstrip("[]").replace("[]", "")
                draft.tell(seat_as_a_thing(int(number)), f"{field} names seat *", 1)
            return draft.fact()
        draft.add(name, number)
        if self._shape in self._seating.tallied:
            thing, general = self._about[-1] if self._about else (AT_ISSUE, name)
            if self._topic.remote:
                draft.notes.append(((MEETS, self._shape, number), True))
            else:
                draft.notes.append(((TALLY, thing), (self._shape, general, thing, number)))
        draft.add(name, self._depth == 1 and not (number or self._about), " is 0")  # unlike None
        if number.is_integer() and self._shape in self._layout.marks:
            self._mark(draft, int(number))
        elif self._on_a_cell and number.is_integer() and 0 < number <= SMALL_ROW:
            draft.notes.append(self._marked(f"{number:.0f}"))
        elif number.is_integer() and not self._depth and 0 <= number <= SMALL_NUMBER:
            draft.add(name, 1, f" = {number:.0f}")
        elif self._depth == 1 and not (self._on_a_cell or self._shape[:-2] in self._layout.dice):
            draft.notes += self._topic.among_peers(number)
        return draft.fact()

    def _word(self, text: str) -> Fact:
        draft, name, about = self._topic.draft(), self._name, self._about
        if self._shape in self._layout.marks:
            self._mark(draft, text)
            if about and about[-1][0][:1] == INDEX:
                return draft.fact()
        elif self._on_a_cell:
            draft.notes.append(self._marked(text))
        family, rest, size = self._seating.split(text)
        draft.add(name, 1, f" is {rest if about and rest else text}")
        draft.add(name, size or 0, " size")
        holder, general = about[-1] if about else (AT_ISSUE, name)
        if not self._on_a_cell:
            for thing in dict.fromkeys((text, family)):
                draft.tell(thing, f"{general} is *", 1)
        if not self._topic.remote and family != holder:
            draft.link(holder, general, text)
        return draft.fact()

    def _mark(self, draft: Draft, value: int | str, noun: str = "") -> None:
        seating, about, field = self._seating, self._about, self._shape.rstrip("[]")
        label, owner = seating.label(self._shape, value)
        if owner is not None:
            lead = (
                1 if owner in seating.partners else -1 / (seating.players - len(seating.partners))
            )
            for thing, _ in about:
                draft.tell(thing, f"{field} * lead", lead)
        draft.add(self._name, 1, f" = {noun}{label}")
        if self._on_a_cell:
            draft.notes.append(self._marked(label))

    def _marked(self, label: str) -> Note:
        return (MARK, self._shape.rstrip("[]")), (self._about[-1][0], label)

    # Dictionaries

    def _mapping(self, value: dict[Any, Any]) -> Fact:
        if self._depth > DEEPEST:
            return NOTHING
        count = self._layout.keyed.get(self._shape)
        if count and (rows := by_seat(value, count)):
            if None in rows:
                return self._seats(rows[None])
            return self._entries([*rows.items()], self._inner + SEATED)
        return self._entries(value.items(), self._inner, self._topic.onlooker.round)

    def _entries(
        self, items: Iterable[tuple[Any, Any]], shape: str, now: int | None = None
    ) -> Fact:
        """`items` may be gone through twice."""
        places, known = self._parts[Place._keyed, shape, now]
        try:
            return merged(map(known.__getitem__, items))
        except (TypeError, ValueError):
            return merged([places[key].read(item) for key, item in items])

    def _keyed(self, shape: str, now: int | None) -> "tuple[Memo[Place], Memo[Fact]]":
        """The place of each key, and the fact of each key with its item."""
        if now is not None and self._shape not in self._layout.dated:
            return self._parts[Place._keyed, shape, None]  # type: ignore[no-any-return]
        places = Memo(lambda key: self._entry(key, shape, now))
        return places, Memo(lambda pair: places[pair[0]].read(pair[1]), 4 * KEPT, never_changes)

    def _entry(self, key: Any, shape: str, now: int | None) -> "Place":
        """A number beside other keys may be the round."""
        topic, several = self._topic, type(key) is tuple and not is_cell(key)
        for part in key if several else (key,):
            if several and type(part) is int and now is not None:
                topic = topic.inside(" this round" if part == now else PAST)
            else:
                thing = thing_of(part)
                kind = CELL if is_cell(part) else INDEX if type(part) is int else thing
                named = thing if kind in self._layout.things else None
                topic = topic.inside(f" {spelled(part)}", named)
        place = Place(topic, shape, self._depth + 1)  # one serves for all other rounds
        known: Place = self._parts.setdefault((topic.name, shape, topic.about), place)
        return known

    # Lists

    def _sequence(self, items: Sequence[Any]) -> Fact:
        layout, shape, inner = self._layout, self._shape, self._inner
        if shape in layout.records:
            return merged([self._members[n].read(x) for n, x in enumerate(items)])
        if (shape in layout.by_seat or shape.endswith(SEATED)) and items:
            return self._seats(items)
        if all(isinstance(item, (str, Card, Enum)) for item in items) and (
            shape not in layout.fixed or inner not in layout.marks
        ):
            return merged(self._contents.cards(items))
        if shape in layout.fixed and inner in layout.fixed and CELL in layout.things:
            return merged(map(self._line, range(len(items)), items))
        if shape in layout.fixed:
            entries = self._entries([*enumerate(items)], inner)
            return (
                merged([entries, *self._contents.numbers(items)])
                if shape in layout.dice
                else entries
            )
        return self._history(items)

    def _line(self, row: int, line: Any) -> Fact:
        cells = enumerate(line if isinstance(line, (list, tuple)) else ())
        return self._entries([((row, n), item) for n, item in cells], f"{self._inner}[]")

    def _history(self, items: Sequence[Any]) -> Fact:
        """A list that grows and shrinks."""
        parts, indexed = self._parts, self._seating.indexed
        last = parts[Place._inside, " last", self._inner]
        facts = [self._totals[" count", len(items)], last.read(items[-1])]
        if self._inner in self._layout.marks:  # a history of seats
            return merged(facts)
        facts += self._contents.cells(items, self._shape)[1:]
        if all(isinstance(item, (int, float)) for item in items):
            facts.append(self._totals[" in all", amount(items)])
            facts += self._contents.numbers(items)
        elif not indexed:
            facts.append(parts[Place._inside, " first", self._inner].read(items[0]))
            facts += map(parts[Place._inside, " total", self._inner, True].read, items[-SMALL_BAG:])
        if indexed:
            facts.append(self._entries([*enumerate(items[:SMALL_ROW])], self._inner))
        return merged(facts)

    def _seats(self, items: Sequence[Any]) -> Fact:
        facts = [*map(Place.read, self._parts[Place._seated, len(items)], items)]
        if self._inner in self._layout.seat_values:  # which have no sum, and no lead
            return merged(facts)
        amounts, parts = tuple(map(amount, items)), self._parts
        tables = [] if WHOLE.issuperset(map(type, items)) else [*map(columns, items)]
        is_by_seat = not self._about and len(items) == self._seating.players
        if named := is_by_seat and self._seating.names_seats:
            facts += map(self._leads.by_seat.__getitem__, enumerate(amounts))
        if not any(tables):
            facts.append(self._leads.of[amounts])
        else:  # such as each player's coins, or wood
            facts.append(parts[Place._inside, " in all", self._inner]._leads.of[amounts])
            places = parts[Place._keyed, self._inner, None][0]
            for key in dict.fromkeys(chain.from_iterable(tables)):
                leads, each = places[key]._leads, tuple([amount(t.get(key)) for t in tables])
                facts.append(leads.of[each])
                if named and self._layout.seats:
                    facts += map(leads.by_seat.__getitem__, enumerate(each))
        return merged(facts)

    def _seated(self, count: int) -> "list[Place]":
        owners = (self._seating.whose(n, count) for n in range(count))
        return [self._inside(f" {whose}", self._inner, whose != OWN) for whose in owners]


def _text(item: Any) -> str:
    return thing_of(item) if type(item) is int or is_cell(item) else spelled(item)
