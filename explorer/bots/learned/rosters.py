"""Lists of objects, such as pawns, read by their owners and by the names that moves give them."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from typing import Any

from explorer.bots.learned.seating import Seating
from explorer.bots.learned.spots import OWNERS, owner_in
from explorer.bots.learned.values import columns


def _objects(value: Any) -> list[Mapping[Any, Any]]:
    """The members of each, if it is a list of objects or of small dictionaries."""
    records = [*map(columns, value)] if type(value) in (list, tuple) else []
    return records if all(records) else []


def rosters_in(field: str, value: Any, words: Collection[str], players: int) -> Iterator[str]:
    """As "pawns.name.owner": the member that holds one of the `words`, and any that has a seat."""
    is_nested = type(value) is list and all(type(each) is list for each in value)
    for records in filter(None, map(_objects, value if is_nested else [value])):
        seats = (key for key in OWNERS if all(r.get(key) in range(players) for r in records))
        owner = "" if is_nested else next(seats, "")
        for key in records[0]:
            names = {(str(record.get(key)), record.get(owner)) for record in records}
            if len(names) == len(records) > 1 and any(name in words for name, _ in names):
                yield f"{field}.{key}.{owner}"
                break


def by_name(value: Any, name: str, owner: str, players: int) -> Any:
    """A dictionary from names to objects or, with an `owner`, one for each seat."""
    if type(value) not in (list, tuple):
        return value
    if value and all(type(each) is list for each in value):
        return [by_name(each, name, "", players) for each in value]
    each = [(columns(item), item) for item in value]
    if not owner:
        return {str(own.get(name)): item for own, item in each}
    return [
        {str(own.get(name)): item for own, item in each if own.get(owner) == seat}
        for seat in range(players)
    ]


def sums_of(value: Any, seating: Seating) -> Mapping[str, int]:
    """Over the objects of a list or a dictionary: each whole number's sum, for each owner."""
    sums = Counter[str]()
    items = [*value.values()] if type(value) is dict else value
    if type(items) in (list, tuple) and items and not isinstance(items[0], dict):
        for record in _objects(items):
            whose = owner_in(record, seating)
            for key, item in record.items():
                if isinstance(item, int) and key not in OWNERS:
                    sums[key + whose] += item
    return sums
