"""A field's value in words, and its named parts."""

from collections.abc import Collection, Mapping, Sequence, Set
from dataclasses import fields, is_dataclass
from enum import Enum
from numbers import Real
from typing import Any

from explorer.drawing.palette import SEATS
from explorer.text.members import members
from explorer.text.wording import listed

MOST_LETTERS, DEEPEST = 600, 5
SEAT_WORDS = ("seat", "player", "dealer", "leader", "bidder", "owner", "winner", "loser")
NONE = "–"


def words_of(value: object, depth: int = 0) -> str:
    """A field's value as a player would write it."""
    if isinstance(value := without_arrays(value), bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return f"{value:.0f}" if value.is_integer() and abs(value) < 1e15 else f"{value:g}"
    if isinstance(value, Enum) and type(value).__str__ is Enum.__str__:
        return value.name or NONE
    if depth > DEEPEST:  # an object may hold itself
        return "…"
    if own := parts_of(value):
        named = len(own) > 1 or isinstance(value, Mapping)
        text = ", ".join(f"{key}: " * named + _inner(item, depth) for key, item in own.items())
    elif items := items_of(value):
        text = ", ".join(_inner(item, depth) for item in items)
    else:
        text = "" if value is None or _has_items(value) else str(value)
    return (text if len(text) <= MOST_LETTERS else f"{text[:MOST_LETTERS]}…") or NONE


def without_arrays(value: Any) -> Any:
    """NumPy's arrays as lists, and its numbers as Python's."""
    return value.tolist() if hasattr(value, "tolist") else value


def brief(value: object, depth: int = 0) -> str:
    """In few words: a thing's name, or else its parts. A list of numbers keeps its brackets."""
    if type(value) in (str, int):
        return str(value)
    if isinstance(value, Enum):
        return words_of(value)
    is_plain = type(value).__str__ is object.__str__ and not hasattr(value, "_fields")
    if is_plain and isinstance(value, Sequence | Set) and depth <= DEEPEST:
        items = items_of(value)
        if not items or not all(isinstance(item, Real) for item in items):
            words = (brief(item, depth + 1) for item in items)
            return (f"({', '.join(words)})" if depth else listed(words)) or "nothing"
    if is_plain and isinstance(value, dict):
        return words_of(value) if value else "nothing"
    own = {} if isinstance(value, tuple | Mapping) or depth > DEEPEST else parts_of(value)
    if not own:
        return format(value)
    if isinstance(name := own.get("name"), str):
        return name
    return brief_parts(own, depth) or NONE


def brief_parts(parts: Mapping[str, object], depth: int = 0) -> str:
    """A flag is told by its name."""
    each = ((name, without_arrays(item)) for name, item in parts.items())
    return " ".join(
        name if item is True else (brief if parts_of(item) else words_of)(item, depth + 1)
        for name, item in each
        if item or type(item) is int
    )


def names_a_seat(name: str) -> bool:
    return name.replace(" ", "_").rpartition("_")[2] in SEAT_WORDS


class Seat(int):
    def __str__(self) -> str:
        return SEATS[self].name


def with_seats(value: Any, first: int, seats: range) -> Any:
    """Lists and dictionaries with a `Seat` for each number that counts the seats from `first`.

    The numbers just outside those stand for nobody.
    """
    if type(value := without_arrays(value)) is int and -1 <= value - first <= len(seats):
        return Seat(value - first) if value - first in seats else None
    if isinstance(value, dict):
        return {key: with_seats(item, first, seats) for key, item in value.items()}
    return [with_seats(item, first, seats) for item in value] if type(value) is list else value


def is_seat_order(name: str, value: object, seats: range) -> bool:
    """A field such as `turn_order` that lists each seat once."""
    if name.rpartition("_")[2] not in ("order", "queue") or not isinstance(value, Sequence):
        return False
    return len(seats) > 1 and {*map(type, value)} == {int} and sorted(value) == [*seats]


def words_for(name: str, value: object, seats: range) -> str:
    """The same, but a seat's number is its colour where the name says that it is one."""
    is_seat = names_a_seat(name) and type(value) is int
    return SEATS[value].name if is_seat and value in seats else words_of(value)  # type: ignore[call-overload]


def parts_of(value: object) -> dict[str, object]:
    """A dictionary's entries or an object's members. Empty for one with words of its own."""
    if isinstance(value, Mapping):
        return {words_of(key): without_arrays(item) for key, item in value.items()}
    own = {} if _has_own_words(type(value)) else members(value) or {}
    unshown = [each.name for each in fields(value) if not each.repr] if is_dataclass(value) else ()
    return {name: without_arrays(item) for name, item in own.items() if name not in unshown}


def _has_own_words(kind: Any) -> bool:
    """A dataclass's `repr` is made for it, and so is a named tuple's."""
    made = hasattr(kind.__repr__, "__wrapped__") or hasattr(kind, "_fields")
    plain = kind.__str__ is object.__str__ and kind.__format__ is object.__format__
    return not (plain and (made or kind.__repr__ is object.__repr__))


def items_of(value: object) -> list[object]:
    """Of a list, a tuple or a set."""
    if isinstance(value, set | frozenset):
        return sorted(value, key=words_of)
    return [*map(without_arrays, value)] if _has_items(value) and not parts_of(value) else []  # type: ignore[call-overload]


def entries_of(value: object) -> dict[str, object]:
    """Its parts by their names, or else its items by their places."""
    return parts_of(value) or {str(place): item for place, item in enumerate(items_of(value))}


def _has_items(value: object) -> bool:
    """A collection, but not one with words of its own, as a board's cell has."""
    own = isinstance(value, str | tuple) and type(value).__str__ is not object.__str__
    return isinstance(value, Collection) and not own


def _inner(value: object, depth: int) -> str:
    words = words_of(value, depth + 1)
    several = (_has_items(value) and words != NONE) or len(parts_of(value)) > 1
    return f"({words})" if several else words


def is_by_seat(value: object, seats: range) -> bool:
    if isinstance(value, Mapping):
        return set(value) == set(seats)
    return isinstance(value, list) and len(value) == len(seats)
