"""What lies around a cell of a grid, as named numbers."""

from collections.abc import Mapping
from functools import lru_cache

from explorer.bots.learned.layout import Numbers

LINES = ((0, 1), (1, 0), (1, 1), (1, -1))
REACH = 5


def is_a_cell(thing: str) -> bool:
    return thing[:1] == "#" and "," in thing


@lru_cache(maxsize=4096)
def _rays(cell: str) -> list[list[tuple[str, list[str]]]]:
    """For each line through a cell, its two directions, each with the cells that way."""
    row, column = map(int, cell[1:].split(","))

    def ray(down: int, across: int) -> tuple[str, list[str]]:
        cells = [f"#{row + n * down},{column + n * across}" for n in range(1, REACH + 1)]
        return f"{down},{across}", cells

    return [[ray(down, across), ray(-down, -across)] for down, across in LINES]


def around(cell: str, grids: Mapping[str, Mapping[str, str]]) -> Numbers:
    """For each mark on a grid: where it neighbours a cell, and the lines that it would join."""
    names = []
    for shape, marks in grids.items():
        grid = shape.rstrip("[]")
        for line in _rays(cell):
            runs: dict[str, int] = {}
            for direction, ray in line:
                if first := marks.get(ray[0]):
                    names += [f"{grid} beside * = {first}", f"{grid} at * + {direction} = {first}"]
                    run = 1
                    while run < REACH and marks.get(ray[run]) == first:
                        run += 1
                    runs[first] = runs.get(first, 0) + run
            names += [f"{grid} line of {run} through * = {mark}" for mark, run in runs.items()]
    return {name: names.count(name) for name in names}
