"""The parts of an author's own object."""

from collections.abc import Mapping, Sequence
from dataclasses import fields, is_dataclass
from enum import Enum
from functools import lru_cache
from typing import Any


def members(value: Any) -> Mapping[str, Any] | None:
    """The public members of a named tuple or an object. None for anything else."""
    kind: Any = type(value)
    if (names := _member_names(kind)) is not None:
        return {name: getattr(value, name, None) for name in names}
    if hasattr(value, "__dict__") and not isinstance(value, (Enum, dict)) and not callable(value):
        return {name: item for name, item in vars(value).items() if name[0] != "_"}
    return None


@lru_cache(maxsize=256)
def _member_names(kind: Any) -> Sequence[str] | None:
    if is_dataclass(kind):
        return [each.name for each in fields(kind) if each.name[0] != "_"]
    return getattr(kind, "_fields", None)
