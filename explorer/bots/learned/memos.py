"""A dictionary that works out what it lacks. A hit costs no call, which reading relies on."""

from collections.abc import Callable
from enum import Enum
from typing import Any, TypeVar

from explorer.engine.rules.copying import IMMUTABLE

V = TypeVar("V")


class Memo(dict[Any, V]):
    """It starts afresh when it holds `most`, and keeps only the keys that pass `keeps`."""

    __slots__ = ("_find", "_keeps", "_most")

    def __init__(
        self,
        find: Callable[[Any], V],
        most: int = 4_096,
        keeps: Callable[[Any], bool] | None = None,
    ) -> None:
        self._find, self._most, self._keeps = find, most, keeps

    def __missing__(self, key: Any) -> V:
        found = self._find(key)
        if self._keeps is None or self._keeps(key):
            if len(self) >= self._most:
                self.clear()
            self[key] = found
        return found


def never_changes(value: Any) -> bool:
    """An object may have a hash and still change, as one of a plain class does."""
    if isinstance(value, tuple | frozenset):
        return IMMUTABLE.issuperset(map(type, value)) or all(map(never_changes, value))
    if type(value) in IMMUTABLE or isinstance(value, Enum):
        return True
    frozen = getattr(getattr(value, "__dataclass_params__", None), "frozen", False)
    return frozen and all(never_changes(getattr(value, n)) for n in value.__dataclass_fields__)
