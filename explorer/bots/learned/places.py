"""A field or a zone as facts, relative to the seat that looks at it.

Each place in the state keeps the facts of the values that it has held, so a value that is new is
mostly put together from parts that are not.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from enum import Enum
from itertools import chain
from numbers import Real
from typing import Any

from explorer.bots.learned.bags import SMALL_BAG, SMALL_ROW, Bags, Text
from explorer.bots.learned.facts import (
    AT_ISSUE,
    LEAD,
    MARK,
    NOTHING,
    About,
    Draft,
    Fact,
    Note,
    merged,
)
from explorer.bots.learned.grids import is_a_cell
from explorer.bots.learned.layout import CELL, INDEX, Numbers, is_cell, thing_of
from explorer.bots.learned.memos import Memo, never_changes
from explorer.bots.learned.rows import Tables
from explorer.bots.learned.seating import OWN, Seating
from explorer.bots.learned.values import DEEPEST, amount, by_seat, columns, members, plain_value
from explorer.engine import Card
from explorer.text.spelling import spelled

SEATED = " by seat"  # ends the shape of what a dictionary's keys were sorted into
LONGEST_TEXT, SMALL_NUMBER, KEPT = 200, 30, 128


class Onlooker:
    """What all of one seat's places share. `round` is that of the position being read."""

    def __init__(self, seating: Seating, tables: Tables, cards: Mapping[str, Numbers]) -> None:
        self.seating, self.tables = seating, tables
        self.bags = Memo(lambda name: Bags(name, seating, tables, cards))
        self.round: int | None = None


class Place:
    """A field, or something inside one. `shape` is its path without the keys.

    A move may be about what stands in it, unless it is `remote`: another seat's, or a mere sum.
    """

    def __init__(
        self,
        onlooker: Onlooker,
        name: str,
        shape: str,
        about: About = (),
        depth: int = 0,
        remote: bool = False,
    ) -> None:
        self._onlooker, self._seating = onlooker, onlooker.seating
        self._name, self._shape, self._about, self._depth = name, shape, about, depth
        self._layout, self._inner = onlooker.seating.layout, f"{shape}[]"
        self._remote, self._on_a_cell = remote, bool(about) and is_a_cell(about[-1][0])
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
        if isinstance(value, Enum):
            return self._word(str(value))
        if isinstance(value, int | float | Real):
            return self._number(float(amount(value)))
        if (own := members(value)) is not None:
            facts = [self._parts[Place._member, key].read(item) for key, item in own.items()]
            if isinstance(value, tuple) and all(isinstance(item, int | float) for item in value):
                facts.append(self._parts[Place._total, " in all", amount(value)])
            return merged(facts)
        if isinstance(value, list | tuple):
            return self._sequence(value)
        if isinstance(value, set | frozenset):
            if (count := self._layout.keyed.get(self._shape)) and value <= {*range(count)}:
                return self._seats([seat in value for seat in range(count)])
            return merged(self._tallied(value) or self.bag(sorted(map(_text, value)), False))
        return self._word(spelled(value)[:LONGEST_TEXT])

    def _part(self, key: tuple[Any, ...]) -> Any:
        """A key of `_parts` is a method and its arguments."""
        return key[0](self, *key[1:])

    def _draft(self) -> Draft:
        return Draft(self._onlooker.tables, self._about)

    def _inside(self, word: str, shape: str, remote: bool = False) -> "Place":
        return self._below(self._name + word, shape, _on(self._about, word), remote)

    def _member(self, key: str | int) -> "Place":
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
        elif self._on_a_cell and number.is_integer() and 0 < number <= SMALL_ROW:
            draft.notes.append(self._marked(f"{number:.0f}"))
        elif number.is_integer() and not self._depth and 0 <= number <= SMALL_NUMBER:
            draft.add(name, 1, f" = {number:.0f}")
        return draft.fact()

    def _word(self, text: str) -> Fact:
        draft, name, about = self._draft(), self._name, self._about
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
        if not self._remote and family != holder:
            draft.link(holder, general, text)
        return draft.fact()

    def _mark(self, draft: Draft, value: int | str) -> None:
        seating, about, field = self._seating, self._about, self._shape.rstrip("[]")
        label, owner = seating.label(self._shape, value)
        if owner is not None:
            lead = (
                1 if owner in seating.partners else -1 / (seating.players - len(seating.partners))
            )
            for thing, _ in about:
                draft.tell(thing, f"{field} * lead", lead)
        draft.add(self._name, 1, f" = {label}")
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

    def _below(self, name: str, shape: str, about: About, remote: bool = False) -> "Place":
        return Place(self._onlooker, name, shape, about, self._depth + 1, remote or self._remote)

    # Lists

    def _sequence(self, items: Sequence[Any]) -> Fact:
        layout, shape, inner = self._layout, self._shape, self._inner
        if shape in layout.records:
            return merged([self._parts[Place._member, n].read(x) for n, x in enumerate(items)])
        if (shape in layout.by_seat or shape.endswith(SEATED)) and items:
            return self._seats(items)
        if all(isinstance(item, (str, Card, Enum)) for item in items) and (
            shape not in layout.fixed or inner not in layout.marks
        ):
            return merged(self.bag(items))
        if shape in layout.fixed and inner in layout.fixed and CELL in layout.things:
            return merged(map(self._line, range(len(items)), items))
        if shape in layout.fixed:
            entries = self._entries([*enumerate(items)], inner)
            return merged([entries, *self._tallied(items)]) if shape in layout.dice else entries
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
            facts += self._tallied(items)
        elif not indexed:
            facts.append(parts[Place._inside, " first", self._inner].read(items[0]))
            facts += map(parts[Place._inside, " total", self._inner, True].read, items[-SMALL_BAG:])
        if indexed:
            facts.append(self._entries([*enumerate(items[:SMALL_ROW])], self._inner))
        return merged(facts)

    def _tallied(self, items: Collection[Any]) -> list[Fact]:
        whole = items and not self._about and all(type(item) is int for item in items)
        return [self._parts[Place._tally, tuple(sorted(items))]] if whole else []

    def _tally(self, numbers: tuple[int, ...]) -> Fact:
        """Whole numbers, such as dice, in rising order."""
        counts, parts = Counter(numbers), self._parts
        facts = [parts[Place._holds, *each] for each in counts.items()][-SMALL_BAG:]
        sums = {
            " highest": amount(numbers[-1]),
            " lowest": amount(numbers[0]),
            " most alike": max(counts.values()),
        }
        sums[" different"] = len(counts)
        return merged([*facts, *(parts[Place._total, *each] for each in sums.items())])

    def _holds(self, number: int, copies: int) -> Fact:
        draft = self._draft()
        draft.count(f"{self._name} holds {number}", copies * (0 <= number <= SMALL_NUMBER))
        draft.tell(f"#{number}", f"{self._name} holds *", copies * self._seating.indexed)
        return draft.fact()

    def _seats(self, items: Sequence[Any]) -> Fact:
        amounts, parts = [*map(amount, items)], self._parts
        facts = [*map(Place.read, parts[Place._seated, len(items)], items)]
        if self._seating.indexed and not self._about and len(items) == self._seating.players:
            facts += [parts[Place._of_seat, each] for each in enumerate(amounts)]
        if not any(tables := [*map(columns, items)]):
            facts += self._standing(amounts)
        else:  # such as each player's coins, or wood
            facts += parts[Place._inside, " in all", self._inner]._standing(amounts)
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
        owners = (self._seating.whose(n, count) for n in range(count))
        return [self._inside(f" {whose}", self._inner, whose != OWN) for whose in owners]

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
            return self._onlooker.bags[self._name].read(cards, ordered, self._remote)
        # A bag that belongs to a thing tells of that thing, and not of theirs.
        parts, split, total = self._parts, self._seating.split, 0.0
        facts = [parts[Place._total, " count", len(cards)]]
        if ordered:
            facts.append(parts[Place._total, " last size", split(str(cards[-1])).size or 0])
        if len(cards) == 1 and not self._remote:
            facts.append(parts[Place._alone, str(cards[0])])
        for card in dict.fromkeys(cards):
            if (text := str(card)) != self._about[0][0]:
                (_, rest, size), copies = split(text), cards.count(card)
                total += copies * (size or 0)
                if not rest.isdecimal() or len(cards) == 1:
                    facts.append(parts[Place._held, rest or text, copies])
        return [*facts, parts[Place._total, " sum", total]]

    def _alone(self, card: str) -> Fact:
        draft, (holder, general) = self._draft(), self._about[-1]
        if holder[:1] == INDEX:
            draft.link(holder, general, card)
        return draft.fact()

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
