"""Where things stand on a board, however the state writes that."""

from collections.abc import Iterable, Iterator, Mapping
from enum import Enum
from typing import Any

from explorer.bots.learned.layout import is_cell, thing_of
from explorer.bots.learned.seating import Seating
from explorer.bots.learned.values import SIMPLE, plain_value
from explorer.text.members import members

AXES = (("x", "y"), ("row", "col"), ("row", "column"), ("r", "c"), ("q", "r"))
OWNERS = ("owner", "seat", "player", "side", "team")
FEW_KEYS, DEEPEST = 4, 3  # each of so few keys has a group of its own
WORDS = str, Enum
Cell = tuple[int, int]
Spot = tuple[str, Cell, str]  # a group, a cell, and the thing that stands there, if it has a name


def spots_in(name: str, value: Any, seating: Seating) -> list[Spot]:
    """Of one field."""
    return [*_spots(value, name, name, "", seating, 0)]


def _spots(
    value: Any, group: str, shape: str, thing: str, seating: Seating, depth: int
) -> Iterator[Spot]:
    layout, inner = seating.layout, f"{shape}[]"
    is_a_pair = type(value) is tuple and is_cell(value)
    if is_a_pair and shape not in layout.records and shape not in layout.by_seat:
        yield group, (value[0], value[1]), thing
        return
    if depth > DEEPEST or isinstance(value := plain_value(value), int | str | Enum | None):
        return
    if own := _record(value):
        whose = owner_in(own, seating)
        group = group.removesuffix(whose) + whose
        for axes in AXES:
            if is_cell(cell := (own.get(axes[0]), own.get(axes[1]))):
                yield group, cell, thing  # type: ignore[misc]
        for member, item in own.items():
            if not isinstance(item, int | str):
                name = group if is_cell(item) else f"{group} {member}"
                yield from _spots(item, name, f"{shape}.{member}", thing, seating, depth + 1)
    elif isinstance(value, dict | list | tuple | set | frozenset):
        count = layout.keyed.get(shape) or len(value) * (shape in layout.by_seat)
        is_grid = not count and shape in layout.fixed and inner in layout.fixed
        if isinstance(value, dict) and all(map(is_cell, value)):
            yield from _marked(value, group, inner, seating)
            return
        entries: Iterable[Any] = value.items() if isinstance(value, dict) else enumerate(value)
        for key, item in entries:
            name, own_thing = group, thing or thing_of(key)
            if is_cell(key):
                yield from _marked({key: item}, group, inner, seating)
                continue
            if is_grid and isinstance(item, list | tuple) and len(item) > 2:
                line = {(key, column): mark for column, mark in enumerate(item)}
                yield from _marked(line, group, f"{inner}[]", seating)
                continue
            if count and type(key) is int:
                name, own_thing = f"{group} {seating.whose(key, count)}", thing
            elif isinstance(value, set | frozenset):
                own_thing = thing
            elif isinstance(value, dict) and len(value) <= FEW_KEYS and is_cell(item):
                name = f"{group} {key}"
            yield from _spots(item, name, inner, own_thing, seating, depth + 1)


def _record(value: Any) -> Mapping[str, Any] | None:
    """An object's or a named pair's members, or a dictionary that says where it is or whose."""
    if isinstance(value, dict):
        is_record = any(key in value for key in OWNERS) or any(a in value for a, _ in AXES)
        return value if is_record else None
    return None if type(value) in SIMPLE else members(value)


def owner_in(own: Mapping[str, Any], seating: Seating) -> str:
    seat = next((own[key] for key in OWNERS if type(own.get(key)) is int), -1)
    return f" {seating.whose(seat, seating.players)}" if 0 <= seat < seating.players else ""


def _marked(cells: Mapping[Cell, Any], group: str, shape: str, seating: Seating) -> Iterator[Spot]:
    """A mark has a group of its own. An amount or an object is just something that is there."""
    names: dict[Any, str] = {}
    for cell, mark in cells.items():
        if mark is None:
            continue
        if isinstance(mark, WORDS) or (type(mark) is int and shape in seating.layout.marks):
            if mark not in names:
                label = seating.label(shape, mark if type(mark) is int else str(mark))[0]
                names[mark] = f"{group} {label}"
            yield names[mark], cell, ""
        elif shape in seating.layout.records and type(mark) is tuple and mark:
            yield group + owner_in({OWNERS[0]: mark[0]}, seating), cell, ""
        elif mark:
            yield group + owner_in(_record(mark) or {}, seating), cell, ""
