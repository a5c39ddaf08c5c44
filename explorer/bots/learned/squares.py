"""Squares that are named as in chess, such as "c4", read as cells."""

import re
from collections.abc import Iterable
from functools import lru_cache

from explorer.components.grids import Cell
from explorer.drawing.grids import SQUARE
from explorer.engine import Move

STEP = re.compile(f"{SQUARE.pattern}[- x]?{SQUARE.pattern}")
CORNER = {(row, column) for row in range(3) for column in range(3)}


@lru_cache(maxsize=4096)
def cells_named(text: str) -> tuple[Cell, ...]:
    """Of one square, or of a step such as "e2-e4"."""
    squares = SQUARE.findall(text) if SQUARE.fullmatch(text) or STEP.fullmatch(text) else []
    return tuple(Cell(int(rank) - 1, ord(file.lower()) - ord("a")) for file, rank in squares)


def are_squares(moves: Iterable[Move]) -> bool:
    """Whether they name a board's squares. Cards such as R7 and G2 fill no corner of one."""
    words = {part for move in moves for part in move.parts if type(part) is str}
    return 2 * len(CORNER.intersection(cell for word in words for cell in cells_named(word))) > len(
        CORNER
    )
