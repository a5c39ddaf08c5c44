"""The values in a game's fields, whatever their type."""

from collections.abc import Mapping
from functools import lru_cache
from numbers import Real
from typing import Any

from explorer.engine import Card
from explorer.text.members import members

DEEPEST, LARGEST, MOST_COLUMNS = 6, 1e9, 12
SIMPLE = (int, float, str, list, tuple, set, Card, type(None))
WHOLE = frozenset((int, bool))


def plain_value(value: Any) -> Any:
    """An array as lists, and a picture in text as a grid."""
    if hasattr(value, "tolist"):
        return value.tolist()
    if type(value) is str and "\n" in value.strip():
        return [*map(tuple, value.strip("\n").split("\n"))]
    return value


def columns(value: Any) -> Mapping[Any, Any]:
    """The parts by which two objects, or two small dictionaries, can be compared."""
    if isinstance(value, dict):
        return value if len(value) <= MOST_COLUMNS else {}
    return {} if isinstance(value, SIMPLE) else members(value) or {}


def amount(value: Any, depth: int = 0) -> float:
    """A number itself, or else the sum of the numbers inside, in which any other item is 1."""
    if type(value) is int:
        return value if -LARGEST < value < LARGEST else 0
    if value is None or isinstance(value, str):
        return 1 if value else 0
    if isinstance(value, (list, tuple, dict, set, frozenset)) and depth < DEEPEST:
        items = value.values() if isinstance(value, dict) else value
        if WHOLE.issuperset(map(type, items)):
            return total if -LARGEST < (total := sum(items)) < LARGEST else 0
        return sum([amount(item, depth + 1) for item in items])
    if isinstance(value, (int, float, Real)):
        return float(value) if abs(float(value)) < LARGEST else 0
    return 1


def by_seat(value: dict[Any, Any], count: int) -> dict[Any, tuple[Any, ...]] | None:
    """For the rest of each key, or None if a key is just a seat, the item of each seat.

    It gives None if some key holds no seat.
    """
    rows: dict[Any, list[Any]] = {} if value else {None: [None] * count}
    for key, item in value.items():
        seat, rest = seat_in(key)
        if not 0 <= seat < count:
            return None
        rows.setdefault(rest, [None] * count)[seat] = item
    return {rest: tuple(row) for rest, row in rows.items()}


@lru_cache(maxsize=4096, typed=True)
def seat_in(key: Any) -> tuple[int, Any]:
    """A key's one whole number, or else -1, and the rest of the key."""
    parts = key if type(key) is tuple else (key,)
    numbers, rest = [p for p in parts if type(p) is int], [p for p in parts if type(p) is not int]
    return numbers[0] if len(numbers) == 1 else -1, (*rest,) if rest[1:] else next(iter(rest), None)
