"""What the values that a game's fields have held show of their shapes."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from enum import Enum
from itertools import filterfalse
from typing import Any

from explorer.bots.learned.layout import is_cell
from explorer.bots.learned.values import DEEPEST, plain_value, seat_in
from explorer.engine import Card, Game
from explorer.learning.numbering import Numbering
from explorer.text.members import members

MOST_VALUES, DICE = 20, (4, 6, 8, 10, 12)
SMALL_RECORD, UNEVEN, OWN_SHARE = 4, 6, 0.8
SMALL_BOARD, EVIDENCE = 6, 4  # places, and pieces put down or taken


class Shapes:
    """A shape is a field's path, without its keys."""

    def __init__(self, game: Game[Any], numbering: Numbering) -> None:
        self._players, self._numbering = game.players, numbering
        self._counts = [n for n in (game.players, len(game.sides)) if n > 1]
        self.sizes: dict[str, set[int]] = defaultdict(set)
        self.values: dict[str, set[int | str]] = defaultdict(set)
        self.words_as_keys, self.by_cell = set[str](), set[str]()
        self._tuples, self._dated = set[str](), set[str]()
        self._seats: dict[str, set[int]] = defaultdict(set)  # that keys may hold
        self._now, self._before = Counter[tuple[str, int | str]](), Counter[tuple[str, int | str]]()
        self.totals: dict[str, tuple[int, int]] = {}  # now: the count of whole numbers, and the sum
        self._rows: dict[str, tuple[Any, ...]] = {}  # now: tuples with as many places as seats
        self._by_mover = defaultdict[str, Counter[bool]](Counter)  # whether its place changed
        self._mover: int | None = None
        self._times = Counter[tuple[str, int | str]]()
        self._moves, self._boards = Counter[int](), set[str]()
        self._changes: dict[tuple[str, int | str], Counter[int]] = defaultdict(Counter)

    def note(self, fields: Mapping[str, Any], seat: int, follows: bool) -> None:
        """At a seat's decision, which `follows` the last one that was noted or starts a game."""
        self._before, self._now, self.totals = self._now, Counter(), {}
        for name, value in fields.items():
            self._note(value, name, 0)
        rows = {n: v for n, v in fields.items() if type(v) is tuple and len(v) == self._players}
        if follows and self._mover is not None:
            for name in rows.keys() & self._rows.keys():
                pairs = enumerate(zip(self._rows[name], rows[name], strict=True))
                changed = (place for place, (a, b) in pairs if repr(a) != repr(b))
                self._by_mover[name].update(place == self._mover for place in changed)
            self._moves[self._mover] += 1
            for mark in self._now.keys() | self._before.keys():
                self._changes[mark][self._mover] += self._now[mark] - self._before[mark]
        self._times.update(self._now)
        totals = Counter[str]()
        for (shape, _), count in self._now.items():
            totals[shape] += count
        self._boards.update(shape for shape, count in totals.items() if count >= SMALL_BOARD)
        self._mover, self._rows = seat, rows

    def _note(self, value: Any, shape: str, depth: int) -> None:
        value = plain_value(value)
        if isinstance(value, bool) or value is None or depth > DEEPEST:
            return
        if type(value) is int:
            count, total = self.totals.get(shape, (0, 0))
            self.totals[shape] = count + 1, total + value
        if isinstance(value, int | str | Card | Enum):
            if len(seen := self.values[shape]) < MOST_VALUES:
                seen.add(mark := value if type(value) is int else str(value))
                self._now[shape, mark] += 1
        elif isinstance(value, dict | set | frozenset):
            self._numbering.note_keys(shape, value)
            self._seats[shape].update(seat_in(key)[0] for key in value)
            if isinstance(value, dict):
                self._note_entries(value, shape, depth)
        elif (own := members(value)) is not None:
            for key, item in own.items():
                self._note(item, f"{shape}.{key}", depth + 1)
        elif isinstance(value, list | tuple):
            self._numbering.note_list(shape, value)
            self.sizes[shape].add(len(value))
            self._tuples.update([shape] * isinstance(value, tuple))
            for place, item in enumerate(value):
                self._note(item, f"{shape}[]", depth + 1)
                if type(value) is tuple and len(value) <= SMALL_RECORD and type(item) in (int, str):
                    self._note(item, f"{shape}.{place}", depth + 1)

    def _note_entries(self, value: dict[Any, Any], shape: str, depth: int) -> None:
        for key, item in value.items():
            if is_cell(key):
                self.by_cell.add(shape)
            else:
                self._dated.update([shape] * (type(key) is tuple))
                parts = key if type(key) is tuple else (key,)
                self.words_as_keys.update(str(p) for p in parts if isinstance(p, str | Enum))
            self._note(item, f"{shape}[]", depth + 1)

    def new_values(self) -> list[tuple[str, int | str]]:
        """Those that came since the decision before, each after its shape."""
        return [*(self._now - self._before)]

    def is_by_seat(self, shape: str) -> bool:
        """A tuple may be a cell or some dice, unless each seat's moves change its own place."""
        sizes, own = self.sizes.get(shape), self._by_mover.get(shape, Counter())
        is_a_list = shape not in self._tuples or own[True] >= max(EVIDENCE, OWN_SHARE * own.total())
        return is_a_list and any(sizes == {n} for n in self._counts)

    def fixed(self) -> set[str]:
        return {shape for shape, sizes in self.sizes.items() if len(sizes) == 1}

    def grids(self) -> set[str]:
        fixed = self.fixed()
        nested = (shape for shape in fixed if f"{shape}[]" in fixed)
        return {shape for shape in nested if min(self.sizes[shape] | self.sizes[f"{shape}[]"]) > 2}

    def keyed(self) -> dict[str, int]:
        pairs = ((shape, n) for shape in sorted(self._seats) for n in self._counts)
        return {shape: n for shape, n in pairs if self._seats[shape] == set(range(n))}

    def records(self) -> frozenset[str]:
        """Tuples whose places hold different things, as (seat, "King") or (seat, bid) does."""
        found, seats = set(), set[int | str](range(self._players))
        for shape in filterfalse(self.is_by_seat, self._tuples & self.fixed()):
            each = [self.values.get(f"{shape}.{n}", set()) for n in range(max(self.sizes[shape]))]
            types = {type(value) for values in each for value in values}
            if all(each) and (len(types) > 1 or (each.count(seats) == 1 and each[1:])):
                found.add(shape)
        return frozenset(found)

    def dated(self) -> frozenset[str]:
        return frozenset(self._dated - self.keyed().keys())

    def dice(self) -> dict[str, set[int | str]]:
        """Lists of what dice show. In a list of over two, a 0 may be a die not yet thrown."""
        lists = {s: self.values.get(f"{s}[]", set()) for s in self.sizes if not self.is_by_seat(s)}
        faces = [set(range(1, sides + 1)) for sides in DICE]
        blank = {shape: {0} if max(self.sizes[shape]) > 2 else set() for shape in lists}
        return {shape: values for shape, values in lists.items() if values - blank[shape] in faces}

    def marks(self) -> frozenset[str]:
        few = {s for s in self.values if self._are_marks(s) and not self._is_a_count(s)}
        return frozenset(few - {"score[]"} | {mark.partition(" = ")[0] for mark in self.owners()})

    def _are_marks(self, shape: str) -> bool:
        """Seats, or letters that may stand for them. An object's letter is its kind."""
        values, is_member = self.values[shape], not shape.endswith("[]") and "." in shape
        return 1 < len(values) <= self._players + 1 and all(
            -1 <= v <= self._players if isinstance(v, int) else len(v) < 3 and not is_member
            for v in values
        )

    def _is_a_count(self, shape: str) -> bool:
        """Whether it is nearly always 0. Seats would be about as common as each other."""
        zeros, *others, last = (self._times[shape, n] for n in range(self._players + 1))
        return not last and zeros > UNEVEN * max(others, default=zeros) > 0

    def owners(self) -> dict[str, int]:
        """A mark on a board is a seat's if that seat's moves add to it, or only others' take it."""
        found, fixed = dict[str, int](), self.fixed()
        for shape in sorted(self._boards):
            values, holder = self.values[shape], shape.removesuffix("[]")
            if len(values) == MOST_VALUES or (holder in self.sizes and holder not in fixed):
                continue
            if not (self._are_marks(shape) or all(type(value) is str for value in values)):
                continue
            marks = sorted(values, key=lambda mark: (str(mark).lower(), str(mark)))
            owners = {mark: self._owner(self._changes[shape, mark]) for mark in marks}
            owners |= _by_spelling(owners)
            each = [[m for m in marks if owners[m] == seat] for seat in range(self._players)]
            if all(each) and self._players > 1:
                for seat, own in enumerate(each):
                    found |= {f"{shape} = {m}": seat + n * self._players for n, m in enumerate(own)}
        return found

    def _owner(self, changes: Counter[int]) -> int | None:
        if len(self._moves) < 2:
            return None
        means = sorted(((changes[s] / moves, s) for s, moves in self._moves.items()), reverse=True)
        (best, seat), (second, _) = means[:2]
        clear = best - second > 0.8 * max(abs(best), abs(second))
        return seat if clear and (best - second) * self._moves[seat] >= EVIDENCE else None


def _by_spelling(owners: Mapping[Any, int | None]) -> dict[Any, int]:
    """Where the known owners go by case, as in K and k, or by a letter, as in wK and bK, so do
    the others."""
    words = [mark for mark in owners if type(mark) is str and mark.isalnum()]
    for sign in (str.isupper, lambda word: word[0], lambda word: word[-1]):
        known = {(sign(word), seat) for word in words if (seat := owners[word]) is not None}
        seats, sizes = dict(known), Counter(map(sign, words))
        one_each = len(known) == len(seats) == len(set(seats.values())) == len(sizes) > 1
        if one_each and len(set(sizes.values())) == 1:
            return {word: seats[sign(word)] for word in words}
    return {}
