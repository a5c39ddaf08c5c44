"""A field's value in words, and its named parts."""

from collections.abc import Collection, Mapping
from enum import Enum

from explorer.drawing.palette import SEATS
from explorer.text.members import members

MOST_LETTERS, DEEPEST = 600, 5
SEAT_WORDS = ("seat", "player", "dealer", "leader", "bidder", "owner", "winner", "loser")
NONE = "–"


def words_of(value: object, depth: int = 0) -> str:
    """A field's value as a player would write it."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return f"{value:.0f}" if value.is_integer() and abs(value) < 1e15 else f"{value:g}"
    if isinstance(value, Enum) and type(value).__str__ is Enum.__str__:
        return value.name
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


def words_for(name: str, value: object, seats: range) -> str:
    """The same, but a seat's number is its colour where the name says that it is one."""
    is_seat = name.replace(" ", "_").rpartition("_")[2] in SEAT_WORDS and type(value) is int
    return SEATS[value].name if is_seat and value in seats else words_of(value)  # type: ignore[call-overload]


def parts_of(value: object) -> dict[str, object]:
    """A dictionary's entries or an object's members. None for one with words of its own."""
    if isinstance(value, Mapping):
        return {words_of(key): item for key, item in value.items()}
    kind = type(value)
    plain = kind.__repr__ is object.__repr__ or hasattr(kind, "__match_args__")
    return dict(members(value) or {}) if plain and kind.__str__ is object.__str__ else {}


def items_of(value: object) -> list[object]:
    """Of a list, a tuple or a set."""
    if isinstance(value, set | frozenset):
        return sorted(value, key=words_of)
    return [*value] if _has_items(value) and not parts_of(value) else []  # type: ignore[misc]


def _has_items(value: object) -> bool:
    """A collection, but not one with words of its own, as a board's cell has."""
    own = isinstance(value, str | tuple) and type(value).__str__ is not object.__str__
    return isinstance(value, Collection) and not own and getattr(value, "ndim", 1) > 0


def _inner(value: object, depth: int) -> str:
    words = words_of(value, depth + 1)
    return f"({words})" if _has_items(value) or len(parts_of(value)) > 1 else words


def is_by_seat(value: object, seats: range) -> bool:
    if isinstance(value, Mapping):
        return set(value) == set(seats)
    return isinstance(value, list) and len(value) == len(seats)
