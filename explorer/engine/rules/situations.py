"""Telling when two positions are the same situation, however they were reached."""

from collections.abc import Hashable, Iterable
from dataclasses import fields, is_dataclass
from fractions import Fraction
from types import MethodType
from typing import Any

from explorer.engine.rules.moves import Move
from explorer.engine.rules.state import S
from explorer.engine.table.cards import Card

_ATOMS = {int, float, str, bool, type(None), frozenset, Fraction, Card, Move}


def frozen(value: Any) -> Hashable:
    """Plain data as a key. A dictionary's order is taken not to matter."""
    if isinstance(value, list | tuple):
        return tuple([x if type(x) in _ATOMS else frozen(x) for x in value])
    if isinstance(value, dict):
        return frozenset([(k, x if type(x) in _ATOMS else frozen(x)) for k, x in value.items()])
    if isinstance(value, set):
        return frozenset(value)
    if isinstance(value, MethodType):
        return value.__func__
    if is_dataclass(value):
        own = getattr(value, "__dict__", None) or {
            f.name: getattr(value, f.name) for f in fields(value)
        }
        return type(value).__name__, frozen(own)
    key: Hashable = value
    return key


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
