"""A field's value in words, and the plain data that reads as a grid."""

from collections.abc import Collection, Mapping
from math import isqrt
from typing import Any

MOST_CELLS, MOST_LETTERS = 400, 90
GridCell = tuple[str, object]  # what a move may call it, and its value


def words_of(value: object) -> str:
    """A field's value as a player would write it."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return f"{value:.0f}" if value.is_integer() and abs(value) < 1e15 else f"{value:g}"
    if isinstance(value, Mapping):
        text = ", ".join(f"{words_of(key)}: {_inner(item)}" for key, item in value.items())
    elif _has_items(value):
        items = list(map(_inner, value))  # type: ignore[call-overload]
        text = ", ".join(sorted(items) if isinstance(value, set | frozenset) else items)
    else:
        text = "" if value is None else str(value)
    return (text if len(text) <= MOST_LETTERS else f"{text[:MOST_LETTERS]}…") or "–"


def _has_items(value: object) -> bool:
    """A collection, but not one with words of its own, as a board's cell has."""
    own = isinstance(value, str | tuple) and type(value).__str__ is not object.__str__
    return isinstance(value, Collection) and not own


def _inner(value: object) -> str:
    return f"({words_of(value)})" if _has_items(value) else words_of(value)


def is_by_seat(value: object, seats: range) -> bool:
    if isinstance(value, Mapping):
        return set(value) == set(seats)
    return isinstance(value, list) and len(value) == len(seats)


def grid_of(value: Any) -> list[list[GridCell]]:
    """The rows of a list of lists, a square list, or a dict keyed by (row, column)."""
    if not isinstance(value, list | dict) or not 0 < len(value) <= MOST_CELLS:
        return []
    if isinstance(value, dict):
        if not all(type(key) is tuple and list(map(type, key)) == [int, int] for key in value):
            return []
        down, across = (range(min(axis), max(axis) + 1) for axis in zip(*value, strict=True))
        if len(down) * len(across) > MOST_CELLS:
            return []
        return [[(str((r, c)), value.get((r, c))) for c in across] for r in down]
    if all(isinstance(row, list) and len(row) == len(value[0]) for row in value):
        if len(value) < 3 or not 3 <= len(value[0]) <= MOST_CELLS // len(value):
            return []
        return [[(str((r, c)), x) for c, x in enumerate(row)] for r, row in enumerate(value)]
    side = isqrt(len(value))
    fixed = len(value) > 4 and any(x is None or x in ("", " ", ".") for x in value)
    if side**2 == len(value) and fixed:
        return [[(str(i), value[i]) for i in range(r, r + side)] for r in range(0, side**2, side)]
    return []
