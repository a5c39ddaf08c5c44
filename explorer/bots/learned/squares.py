"""Squares that are named as in chess, such as "c4", read as cells."""

import re
from collections.abc import Iterable
from functools import lru_cache
from types import SimpleNamespace
from typing import Any

from explorer.bots.learned.values import DEEPEST
from explorer.components.grids import Cell
from explorer.drawing.grids import SQUARE
from explorer.engine import Card, Move
from explorer.text.members import members

STEP = re.compile(f"{SQUARE.pattern}[- x]?{SQUARE.pattern}")
CORNER = {(row, column) for row in range(3) for column in range(3)}


@lru_cache(maxsize=4096)
def _cells(text: str) -> tuple[Cell, ...]:
    """Of one square, or of a step such as "e2-e4"."""
    squares = SQUARE.findall(text) if SQUARE.fullmatch(text) or STEP.fullmatch(text) else []
    return tuple(Cell(int(rank) - 1, ord(file.lower()) - ord("a")) for file, rank in squares)


def are_squares(moves: Iterable[Move]) -> bool:
    """Whether they name a board's squares. Cards such as R7 and G2 fill no corner of one."""
    words = {part for move in moves for part in move.parts if type(part) is str}
    return 2 * len(CORNER.intersection(cell for word in words for cell in _cells(word))) > len(
        CORNER
    )


def move_with_cells(move: Move) -> Move:
    each = ((type(part) is str and _cells(part)) or [part] for part in move.parts)
    parts = [part for own in each for part in own]
    return Move(move.kind, *parts, text=str(move), secret=move.secret)


def with_cells(value: Any, depth: int = 0) -> Any:
    """A copy with a cell for each square."""
    if type(value) is str:
        return cells[0] if len(cells := _cells(value)) == 1 else value
    if value is None or isinstance(value, (int, str)) or depth > DEEPEST:
        return value
    if isinstance(value, dict):
        return {with_cells(key): with_cells(item, depth + 1) for key, item in value.items()}
    if type(value) in (list, tuple, set, frozenset):
        return type(value)([with_cells(item, depth + 1) for item in value])
    if isinstance(value, tuple) and hasattr(value, "_make"):
        return value._make([with_cells(item, depth + 1) for item in value])
    own = None if isinstance(value, Card) else members(value)
    if not own or (changed := {n: with_cells(item, depth + 1) for n, item in own.items()}) == own:
        return value
    return SimpleNamespace(**changed)
