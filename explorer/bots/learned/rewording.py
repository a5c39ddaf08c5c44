"""A game's own words for squares and for seats, read as cells and as the seats' numbers."""

from enum import Enum
from types import SimpleNamespace
from typing import Any

from explorer.bots.learned.layout import Layout
from explorer.bots.learned.squares import cells_named
from explorer.bots.learned.values import DEEPEST
from explorer.engine import Card, Move
from explorer.engine.rules.moves import flattened
from explorer.text.members import members


def _meanings(value: Any, layout: Layout) -> tuple[Any, ...]:
    """Several, for a step such as "e2-e4"."""
    if isinstance(value, str | Enum) and str(value) in layout.seat_names:
        return (layout.seat_names[str(value)],)
    return (layout.squares and type(value) is str and cells_named(value)) or (value,)


def reworded_move(move: Move, layout: Layout) -> Move:
    if not (layout.rewords or move.kind in layout.spread):
        return move
    given = flattened(move.parts) if move.kind in layout.spread else move.parts
    parts = [each for part in given for each in _meanings(part, layout)]
    return Move(move.kind, *parts, text=str(move), secret=move.secret)


def reworded_zone(zone: str, layout: Layout) -> str:
    """Such as "hand 0" for "Red hand"."""
    words = zone.split(" ")
    for word in words if len(words) > 1 else ():
        if (seat := layout.seat_names.get(word)) is not None:
            return " ".join([*(other for other in words if other != word), str(seat)])
    return zone


def reworded(value: Any, layout: Layout, depth: int = 0) -> Any:
    """A copy of a field's value."""
    if isinstance(value, str | Enum):
        return each[0] if len(each := _meanings(value, layout)) == 1 else value
    if value is None or isinstance(value, int) or depth > DEEPEST:
        return value
    if isinstance(value, dict):
        return {reworded(k, layout): reworded(item, layout, depth + 1) for k, item in value.items()}
    if type(value) in (list, tuple, set, frozenset):
        return type(value)([reworded(item, layout, depth + 1) for item in value])
    if isinstance(value, tuple) and hasattr(value, "_make"):
        return value._make([reworded(item, layout, depth + 1) for item in value])
    own = {} if isinstance(value, Card) else members(value) or {}
    changed = {name: reworded(item, layout, depth + 1) for name, item in own.items()}
    return value if changed == own else SimpleNamespace(**changed)
