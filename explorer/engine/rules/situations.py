"""Telling when two positions are the same situation, however they were reached."""

from collections import deque
from collections.abc import Hashable, Iterable
from dataclasses import fields, is_dataclass
from enum import Enum
from fractions import Fraction
from types import MethodType
from typing import Any

from explorer.engine.rules.moves import Move
from explorer.engine.rules.state import S
from explorer.engine.table.cards import Card

_ATOMS = {int, float, str, bool, type(None), frozenset, Fraction, Card, Move}


def frozen(value: Any, objects: dict[int, Hashable], own: bool = True) -> Hashable:
    """Data as a key. A dictionary's order is taken not to matter.

    The state's `own` objects count by what they hold, and are noted in `objects` by their ids.
    Any other object, such as a part of the rules that a waiting step holds, counts as itself.
    """
    if isinstance(value, list | tuple):
        return tuple([x if type(x) in _ATOMS else frozen(x, objects, own) for x in value])
    if isinstance(value, dict):
        items = value.items()
        return frozenset(
            [(k, x if type(x) in _ATOMS else frozen(x, objects, own)) for k, x in items]
        )
    if isinstance(value, set):
        return frozenset(value)
    if isinstance(value, MethodType):
        return value.__func__
    if id(value) not in objects and (held := _held(value, own)) is not None:
        objects[id(value)] = None  # for one that holds itself
        objects[id(value)] = type(value).__name__, frozen(held, objects, own)
    return objects.get(id(value), value)


def _held(value: Any, own: bool) -> Any:
    """What an object holds, or None if it stands for itself."""
    if is_dataclass(value):
        return getattr(value, "__dict__", None) or [getattr(value, f.name) for f in fields(value)]
    if isinstance(value, deque):
        return list(value)
    if hasattr(value, "tolist"):  # NumPy's arrays and numbers
        return [value.tolist()]
    kind: Any = type(value)
    by_identity = kind.__eq__ is object.__eq__ or kind.__hash__ is None
    plain = own and by_identity and not (callable(value) or isinstance(value, Enum))
    return value.__getstate__() if plain else None


def watching(kind: type[S], names: Iterable[str], read: set[str]) -> type[S]:
    """A kind of state that adds a field's name to `read` when it is first read.

    A field that is only ever written, such as the last die for the board to draw, has no
    bearing on the rest of the game.
    """

    def spy(name: str) -> property:
        def get(state: S) -> Any:
            read.add(name)
            delattr(watched, name)  # from now on it is an ordinary, quick field
            return vars(state)[name]

        return property(get, lambda state, value: vars(state).update({name: value}))

    watched = type(kind.__name__, (kind,), {"__slots__": (), **{n: spy(n) for n in names}})
    return watched
