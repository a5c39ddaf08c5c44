"""The fields and zones in which two views differ.

Values are compared as text, since an edited game has its own classes and enums.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

from explorer.drawing.values import without_arrays
from explorer.engine import View
from explorer.engine.rules.dice import holds_faces
from explorer.text.members import members
from explorer.text.spelling import spelled

DEEPEST = 6  # objects may point at each other


class Difference(NamedTuple):
    """`name` is a field or a zone, and `path` the place in it."""

    name: str
    path: str
    was: str
    now: str


def differences_in(old: View[Any], new: View[Any]) -> Iterator[Difference]:
    """A field, a member or a zone that only one of them has does not count."""
    fields = vars(old.state)
    for name, value in vars(new.state).items():
        if name in fields:
            yield from _apart(name, name, fields[name], value, DEEPEST)
    for zone in (zone for zone in new.zones if zone in old.zones and not holds_faces(zone)):
        was, now = (" ".join(map(str, view.zones[zone])) or "empty" for view in (old, new))
        if was != now:
            yield Difference(zone, zone, was, now)


def _apart(name: str, path: str, old: Any, new: Any, depth: int) -> Iterator[Difference]:
    if not depth or (was := _text(old, depth)) == (now := _text(new, depth)):
        return
    before, after = _parts(old), _parts(new)
    is_object = members(old) is not None and members(new) is not None
    if is_object or (before and before.keys() == after.keys()):
        for key in (key for key in after if key in before):
            yield from _apart(name, path + key, before[key], after[key], depth - 1)
    else:
        yield Difference(name, path, was, now)


def _parts(value: Any) -> dict[str, Any]:
    """By the way to each, such as ".coins" or "[0]"."""
    if (own := members(value := without_arrays(value))) is not None:
        return {f".{key}": item for key, item in own.items()}
    if isinstance(value, dict):
        is_sparse = isinstance(value, Counter | defaultdict)  # a 0 is as good as no entry
        return {f"[{spelled(k)}]": item for k, item in value.items() if not is_sparse or item}
    if isinstance(value, list | tuple):
        return {f"[{place}]": item for place, item in enumerate(value)}
    return {}


def _text(value: Any, depth: int) -> str:
    if not depth:
        return "…"
    if isinstance(value := without_arrays(value), list | tuple):
        return f"[{', '.join(_text(item, depth - 1) for item in value)}]"
    if (parts := _parts(value)) or isinstance(value, dict):
        each = (f"{key.strip('.[]')}: {_text(parts[key], depth - 1)}" for key in sorted(parts))
        return f"{{{', '.join(each)}}}"
    return spelled(int(value) if isinstance(value, float) and value.is_integer() else value)
