"""Who is ahead."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeVar, overload

Who = TypeVar("Who")


@overload
def highest(values: Mapping[Who, Any]) -> list[Who]: ...
@overload
def highest(values: Sequence[Any]) -> list[int]: ...
def highest(values: Mapping[Any, Any] | Sequence[Any]) -> list[Any]:
    """The keys, or the seats, that have the highest value: all of them, if they tie."""
    pairs = list(values.items() if isinstance(values, Mapping) else enumerate(values))
    top = max((value for _, value in pairs), default=None)
    return [who for who, value in pairs if value == top]
