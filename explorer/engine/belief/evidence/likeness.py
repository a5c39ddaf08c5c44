"""Telling whether two runs of the rules left the same data behind."""

from collections import deque
from collections.abc import Hashable
from enum import Enum
from functools import partial
from types import FunctionType, MethodType
from typing import Any

from explorer.engine.belief.evidence.blanks import Blank, Looked
from explorer.engine.belief.evidence.watching import WatchedZone
from explorer.engine.rules.copying import IMMUTABLE
from explorer.engine.rules.state import State
from explorer.engine.table.cards import Sight
from explorer.engine.table.table import Table

ATOMS = IMMUTABLE - {Sight, frozenset}
ROWS, WHOLES = (list, tuple, deque, WatchedZone), (State, Table)
_flat = ATOMS.issuperset


def contents(value: Any, game: object, path: tuple[int, ...] = ()) -> Hashable:
    """Any data as a key that is equal for equal contents, also where `==` goes by identity."""
    kind = type(value)
    if kind in ATOMS:
        return value  # type: ignore[no-any-return]
    if (kind is tuple or kind is list) and _flat(map(type, value)):  # most of any state
        return tuple(value)
    if isinstance(value, Blank):
        raise Looked
    if value is game or isinstance(value, WHOLES) or id(value) in path:
        return None
    path = (*path, id(value))
    if isinstance(value, dict):
        keys = value if _flat(map(type, value)) else [contents(key, game, path) for key in value]
        items = [x if type(x) in ATOMS else contents(x, game, path) for x in value.values()]
        return frozenset(zip(keys, items, strict=True))
    if isinstance(value, ROWS):
        return tuple([x if type(x) in ATOMS else contents(x, game, path) for x in value])
    inner = partial(contents, game=game, path=path)
    if isinstance(value, set | frozenset):
        return frozenset(map(inner, value))
    if isinstance(value, MethodType):
        return value.__func__, inner(value.__self__)
    if isinstance(value, FunctionType):
        held = [cell.cell_contents for cell in value.__closure__ or ()]
        return value.__code__, inner([held, value.__defaults__])
    if isinstance(value, partial):
        return inner([value.func, value.args, value.keywords])
    if isinstance(value, type | Enum | str | range):
        return value
    if hasattr(value, "tolist"):  # NumPy's arrays and numbers
        return inner(value.tolist())
    return type(value).__name__, inner(value.__getstate__())
