"""A field or a zone as facts, relative to the seat that looks at it.

Each place in the state keeps the facts of the values that it has held, so a value that is new is
mostly put together from parts that are not.
"""

from collections.abc import Iterable, Mapping, Sequence
from enum import Enum
from itertools import chain
from numbers import Real
from typing import Any

from explorer.bots.learned.bags import SMALL_BAG, SMALL_ROW, Bags, Text
from explorer.bots.learned.facts import LEAD, MARK, NOTHING, About, Draft, Fact, merged
from explorer.bots.learned.layout import CELL, INDEX, Numbers, is_cell, thing_of
from explorer.bots.learned.memos import Memo, never_changes
from explorer.bots.learned.rows import Tables
from explorer.bots.learned.seating import Seating
from explorer.bots.learned.values import DEEPEST, amount, columns, is_by_seat, members, plain_value
from explorer.engine import Card
from explorer.text.spelling import spelled

LONGEST_TEXT, KEPT = 200, 128


class Onlooker:
    """What all of one seat's places share. `round` is that of the position being read."""

    def __init__(self, seating: Seating, tables: Tables, cards: Mapping[str, Numbers]) -> None:
        self.seating, self.tables = seating, tables
        self.bags = Memo(lambda name: Bags(name, seating, tables, cards))
        self.round: int | None = None


class Place:
    """A field, or something inside one. `shape` is its path without the keys."""

    def __init__(
        self, onlooker: Onlooker, name: str, shape: str, about: About = (), depth: int = 0
    ) -> None:
        self._onlooker, self._seating = onlooker, onlooker.seating
        self._name, self._shape, self._about, self._depth = name, shape, about, depth
        self._layout, self._inner = onlooker.seating.layout, f"{shape}[]"
        self._known = Memo(self._read, KEPT, never_changes)
        self._parts = Memo(self._part)

    def read(self, value: Any) -> Fact:
        if isinstance(value, dict):
            return self._mapping(value)
        try:
            return self._known[tuple(value) if type(value) is list else value]
        except (TypeError, ValueError):  # it has no hash, or compares as an array does
            return self._read(value)

    def _read(self, value: Any) -> Fact:
        if self._depth > DEEPEST or value is None:
            return NOTHING
        if type(value) is tuple or type(value := plain_value(value)) is list:
            return self._sequence(value)
        if isinstance(value, int | float | Real) and not isinstance(value, Enum):
            return self._number(float(amount(value)))
        if (own := members(value)) is not None:
            facts = [self._parts[Place._member, key].read(item) for key, item in own.items()]
            if isinstance(value, tuple) and all(isinstance(item, int | float) for item in value):
                facts.append(self._parts[Place._total, " in all", amount(value)])
            return merged(facts)
        if isinstance(value, list | tuple):
            return self._sequence(value)
        if isinstance(value, set | frozenset):
            return merged(self.bag(sorted(map(_text, value)), ordered=False))
        return self._word(spelled(value)[:LONGEST_TEXT])

    def _part(self, key: tuple[Any, ...]) -> Any:
        """A key of `_parts` is a method and its arguments."""
        return key[0](self, *key[1:])

    def _draft(self) -> Draft:
        return Draft(self._onlooker.tables, self._about)

    def _inside(self, word: str, shape: str) -> "Place":
        return self._below(self._name + word, shape, _on(self._about, word))

    def _member(self, key: str) -> "Place":
        return self._inside(f" {key}", f"{self._shape}.{key}")

    def _total(self, ending: str, number: float) -> Fact:
        draft = self._draft()
        draft.add(self._name, number, ending)
        return draft.fact()

    # Numbers and words

    def _number(self, number: float) -> Fact:
        draft, name = self._draft(), self._name
        draft.add(name, number)
        draft.add(name, self._depth == 1 and not (number or self._about), " is 0")  # unlike None
        if number.is_integer() and self._shape in self._layout.marks:
            self._mark(draft, int(number))
        elif number.is_integer() and not self._depth and 0 <= number <= 30:
            draft.add(name, 1, f" = {number:.0f}")
        return draft.fact()

    def _word(self, text: str) -> Fact:
        draft, name, about = self._draft(), self._name, self._about
        if self._shape in self._layout.marks:
            self._mark(draft, text)
            if about and about[-1][0][:1] == INDEX:
                return draft.fact()
        family, rest, size = self._seating.split(text)
        draft.add(name, 1, f" is {rest if about and rest else text}")
        draft.add(name, size or 0, " size")
        for thing in dict.fromkeys((text, family)) if not about else ():
            draft.tell(thing, f"{name} is *", 1)
        return draft.fact()

    def _mark(self, draft: Draft, value: int | str) -> None:
        seating, about, field = self._seating, self._about, self._shape.rstrip("[]")
        if isinstance(value, int) and 0 <= value < seating.players:
            label = seating.whose(value, seating.players)
            rivals = seating.players - len(seating.partners)
            for thing, _ in about:
                draft.tell(
                    thing, f"{field} * lead", 1 if value in seating.partners else -1 / rivals
                )
        else:
            label = f"{value} to seat {seating.seat}"
        draft.add(self._name, 1, f" = {label}")
        if about and "," in about[-1][0]:
            draft.notes.append(((MARK, field), (about[-1][0], label)))

    # Dictionaries

    def _mapping(self, value: dict[Any, Any]) -> Fact:
        if self._depth > DEEPEST:
            return NOTHING
        if is_by_seat(value, self._seating.players):
            return self._seats([value[seat] for seat in range(len(value))])
        return self._entries(value.items(), self._inner, self._onlooker.round)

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
        name, about = self._name, self._about
        several = type(key) is tuple and not is_cell(key)
        for part in key if several else (key,):
            if several and type(part) is int and now is not None:
                word = " this round" if part == now else " in another round"
                name, about = name + word, _on(about, word)
            else:
                thing, word = thing_of(part), f" {spelled(part)}"
                kind = CELL if is_cell(part) else INDEX if type(part) is int else thing
                named = [(thing, f"{name} *")] * (kind in self._layout.things)
                name, about = name + word, (*_on(about, word), *named)
        place: Place = self._parts[Place._below, name, shape, about]  # one for all other rounds
        return place

    def _below(self, name: str, shape: str, about: About) -> "Place":
        return Place(self._onlooker, name, shape, about, self._depth + 1)

    # Lists

    def _sequence(self, items: Sequence[Any]) -> Fact:
        layout, shape, inner = self._layout, self._shape, self._inner
        if shape in layout.by_seat and items:
            return self._seats(items)
        if all(isinstance(item, (str, Card)) for item in items) and (
            shape not in layout.fixed or inner not in layout.marks
        ):
            return merged(self.bag(items))
        if shape in layout.fixed and inner in layout.fixed and CELL in layout.things:
            return merged(map(self._line, range(len(items)), items))
        if shape in layout.fixed:
            return self._entries([*enumerate(items)], inner)
        return self._history(items)

    def _line(self, row: int, line: Any) -> Fact:
        cells = enumerate(line if isinstance(line, (list, tuple)) else ())
        return self._entries([((row, n), item) for n, item in cells], f"{self._inner}[]")

    def _history(self, items: Sequence[Any]) -> Fact:
        """A list that grows and shrinks."""
        parts, indexed = self._parts, self._seating.indexed
        last = parts[Place._inside, " last", self._inner]
        facts = [parts[Place._total, " count", len(items)], last.read(items[-1])]
        if self._inner in self._layout.marks:  # a history of seats
            return merged(facts)
        if all(isinstance(item, (int, float)) for item in items):
            facts.append(parts[Place._total, " in all", amount(items)])
            facts += [parts[Place._holds, item] for item in items if indexed and not self._about]
        elif not indexed:
            facts += map(parts[Place._inside, " total", self._inner].read, items[-SMALL_BAG:])
        if indexed:
            facts.append(self._entries([*enumerate(items[:SMALL_ROW])], self._inner))
        return merged(facts)

    def _holds(self, number: float) -> Fact:
        draft = self._draft()
        draft.tell(f"#{number:g}", f"{self._name} holds *", 1)
        return draft.fact()

    def _seats(self, items: Sequence[Any]) -> Fact:
        amounts, parts = [*map(amount, items)], self._parts
        facts = [*map(Place.read, parts[Place._seated, len(items)], items)]
        if self._seating.indexed and not self._about and len(items) == self._seating.players:
            facts += [parts[Place._of_seat, each] for each in enumerate(amounts)]
        facts += self._standing(amounts)
        if any(tables := [*map(columns, items)]):  # such as each player's coins, or wood
            for key in dict.fromkeys(chain.from_iterable(tables)):
                column = parts[Place._entry, key, self._inner, None]
                facts += column._standing([amount(table.get(key)) for table in tables])
        return merged(facts)

    def _standing(self, amounts: Sequence[float]) -> list[Fact]:
        """How the seat and its side stand, given an amount for each seat or side."""
        parts, facts = self._parts, []
        own, others, seat = parts[Place._sides, len(amounts)]
        if 1 < len(own) < len(amounts):
            ours = sum([amounts[place] for place in own])
            facts.append(parts[Place._total, " (own side)", ours])
            facts.append(parts[Place._total, " (other sides)", sum(amounts) - ours])
        if others:
            facts.append(parts[Place._lead, amounts[seat] - max([amounts[n] for n in others])])
        return facts

    def _seated(self, count: int) -> "list[Place]":
        return [
            self._inside(f" {self._seating.whose(n, count)}", self._inner) for n in range(count)
        ]

    def _sides(self, count: int) -> tuple[Sequence[int], list[int], int]:
        """In a list by seat or by side: its own side's places, the others', and its own."""
        seating, by_seat = self._seating, count == self._seating.players
        seat = (seating.seat if by_seat else seating.side) % count
        own = seating.partners if by_seat else (seat,)
        return own, [n for n in range(count) if n not in own], seat

    def _of_seat(self, entry: tuple[int, float]) -> Fact:
        draft = self._draft()
        draft.tell(f"#{entry[0]}", f"{self._name} of seat *", entry[1])
        return draft.fact()

    def _lead(self, lead: float) -> Fact:
        draft = self._draft()
        draft.add(self._name, lead, " lead")
        draft.add(self._name, lead > 0, " is ahead")
        draft.add(self._name, lead < 0, " is behind")
        draft.notes += [((LEAD, thing), (general, lead)) for thing, general in self._about]
        return draft.fact()

    # Cards

    def bag(self, cards: Sequence[Text], ordered: bool = True) -> list[Fact]:
        """Cards or words."""
        if not cards:
            return []
        if not self._about:
            return self._onlooker.bags[self._name].read(cards, ordered)
        # A bag that belongs to a thing tells of that thing, and not of theirs.
        parts, split, total = self._parts, self._seating.split, 0.0
        facts = [parts[Place._total, " count", len(cards)]]
        if ordered:
            facts.append(parts[Place._total, " last size", split(str(cards[-1])).size or 0])
        for card in dict.fromkeys(cards):
            if (text := str(card)) != self._about[0][0]:
                (_, rest, size), copies = split(text), cards.count(card)
                total += copies * (size or 0)
                if not rest.isdecimal() or len(cards) == 1:
                    facts.append(parts[Place._held, rest or text, copies])
        return [*facts, parts[Place._total, " sum", total]]

    def _held(self, word: str, copies: int) -> Fact:
        draft = self._draft()
        for thing, general in self._about:
            draft.tell(thing, f"{general} holds {word}", copies)
        draft.count(f"{self._name} holds {word}", copies * (not word.isdecimal()))
        return draft.fact()

    def face_down(self, count: int) -> Fact:
        fact: Fact = self._parts[Place._total, " face down", count]
        return fact


def _on(about: About, word: str) -> About:
    return tuple([(thing, name + word) for thing, name in about])


def _text(item: Any) -> str:
    return thing_of(item) if type(item) is int or is_cell(item) else spelled(item)
