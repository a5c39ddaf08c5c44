"""Lists of objects, such as pawns, read by their owners and by the names that moves give them."""

from collections import Counter
from collections.abc import Collection, Mapping
from typing import Any

from explorer.bots.learned.seating import Seating
from explorer.bots.learned.spots import OWNERS, owner_in
from explorer.bots.learned.values import SIMPLE, columns
from explorer.text.members import members

NAMES = ("name", "id", "label", "title", "kind")
NO_OBJECTS = (dict, *SIMPLE)


def parts_of(item: Any) -> Mapping[Any, Any]:
    """Of an object, a named tuple or a small dictionary."""
    return (members(item) or {}) if isinstance(item, tuple) else columns(item)


def _objects(value: Any) -> list[Mapping[Any, Any]]:
    """The members of each, if it is a list of objects or of small dictionaries."""
    records = [*map(parts_of, value)] if type(value) in (list, tuple) else []
    return records if all(records) else []


def roster_of(value: Any, words: Collection[str], players: int) -> str | None:
    """As "name.owner": the member that holds one of the `words`, and any that holds a seat.

    With no names, it is ".owner" if every seat has as many of them, and else "". It is None if
    this value can't tell.
    """
    is_nested = type(value) is list and all(type(each) is list for each in value)
    records = max(map(_objects, value), key=len, default=[]) if is_nested else _objects(value)
    if len(records) < 2 or (len(records) == players and not is_nested):  # it may be by seat
        return None
    seats = (key for key in OWNERS if all(r.get(key) in range(players) for r in records))
    owner = "" if is_nested else next(seats, "")
    for key in NAMES:
        names = {(str(record.get(key)), record.get(owner)) for record in records}
        if len(names) == len(records) and any(name in words for name, _ in names):
            return f"{key}.{owner}"
    counts = Counter(record[owner] for record in records if owner)
    return f".{owner}" if len(counts) == players > 1 and len({*counts.values()}) == 1 else ""


def by_name(value: Any, name: str, owner: str, players: int) -> Any:
    """A dictionary from names to objects or, with an `owner`, one for each seat.

    With no `name`, each seat has a tuple of its objects.
    """
    if type(value) not in (list, tuple):
        return value
    if value and all(type(each) is list for each in value):
        return [by_name(each, name, "", players) for each in value]
    each = [(parts_of(item), item) for item in value]
    if not owner:
        return {str(own.get(name)): item for own, item in each}
    owned = [[pair for pair in each if pair[0].get(owner) == seat] for seat in range(players)]
    if not name:
        return [tuple(item for _, item in pairs) for pairs in owned]
    return [{str(own.get(name)): item for own, item in pairs} for pairs in owned]


def sums_of(value: Any, seating: Seating) -> Mapping[str, int]:
    """Over the objects of a list or a dictionary: each whole number's sum, for each owner."""
    items = [*value.values()] if type(value) is dict else value
    if type(items) not in (list, tuple) or not items or isinstance(items[0], NO_OBJECTS):
        return {}
    sums = Counter[str]()
    for record in _objects(items):
        whose = owner_in(record, seating)
        for key, item in record.items():
            if isinstance(item, int) and key not in OWNERS:
                sums[f"{key}{whose}"] += item
    return sums
