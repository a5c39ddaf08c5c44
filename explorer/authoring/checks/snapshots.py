"""What a position holds, and why two that should be alike differ."""

from collections import defaultdict
from collections.abc import Hashable
from typing import Any, NamedTuple

from explorer.engine import REFEREE, View
from explorer.engine.belief.evidence.likeness import contents
from explorer.engine.play.position import Position
from explorer.text.members import members

DEEPEST = 5  # objects may point at each other


class Snapshot(NamedTuple):
    fields: dict[str, Hashable]
    outline: object

    @classmethod
    def of(cls, position: Position) -> "Snapshot":
        return cls(cls.of_fields(position).fields, outline(position))

    @classmethod
    def of_fields(cls, position: Position) -> "Snapshot":
        """This runs none of the author's code."""
        return cls(
            {name: contents(x, position.game) for name, x in _fields(position).items()}, None
        )

    def changed(self, other: "Snapshot") -> list[str]:
        """The fields that differ."""
        names = self.fields | other.fields
        return [name for name in names if self.fields.get(name) != other.fields.get(name)]


def _fields(position: Position) -> dict[str, Any]:
    return dict(vars(View[Any](position, REFEREE).state))


def outline(position: Position) -> object:
    view: View[Any] = View(position, REFEREE)
    return dict(view.zones), view.recent(12), view.actor, view.scores, view.outcome


def changed_by_reading(position: Position, expected: Snapshot) -> str:
    """Advice, if the position differs only in fields that hold a defaultdict."""
    fields, names = _fields(position), Snapshot.of(position).changed(expected)
    if not names or not all(_holds_defaultdict(fields.get(name)) for name in names):
        return ""
    return (
        f"s.{names[0]} holds a defaultdict, which gains a key whenever a missing one is read, even "
        "by a decision. Use a Counter, or read it with .get(key, default)."
    )


def _holds_defaultdict(value: Any, depth: int = DEEPEST) -> bool:
    if isinstance(value, defaultdict):
        return True
    named = value if isinstance(value, dict) else members(value) or {}
    parts = value if isinstance(value, list | tuple) else named.values()
    return depth > 0 and any(_holds_defaultdict(part, depth - 1) for part in parts)
