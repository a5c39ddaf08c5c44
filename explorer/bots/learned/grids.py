"""What lies around a cell of a grid, as a row."""

from collections.abc import Mapping
from functools import lru_cache

from explorer.bots.learned.memos import Memo
from explorer.bots.learned.rows import Names, Row, joined

LINES = ((0, 1), (1, 0), (1, 1), (1, -1))
REACH = 5


def is_a_cell(thing: str) -> bool:
    return thing[:1] == "#" and "," in thing


def cell_of(thing: str) -> tuple[int, int]:
    row, column = map(int, thing[1:].split(","))
    return row, column


@lru_cache(maxsize=4096)
def _rays(cell: str) -> list[list[tuple[str, list[str]]]]:
    """For each line through a cell, its two directions, each with the cells that way."""
    row, column = cell_of(cell)

    def ray(down: int, across: int) -> tuple[str, list[str]]:
        cells = [f"#{row + n * down},{column + n * across}" for n in range(1, REACH + 1)]
        return f"{down},{across}", cells

    return [[ray(down, across), ray(-down, -across)] for down, across in LINES]


class Surroundings:
    """Reads one grid, for cells in one role."""

    def __init__(self, names: Names, start: str) -> None:
        def beside(key: tuple[str, str]) -> Row:
            near = "beside" if "0" in key[0] else "aslant of"
            return names.row({f"{near} * = {key[1]}": 1, f"at * + {key[0]} = {key[1]}": 1}, start)

        self._beside = Memo(beside)
        self._lines = Memo(
            lambda key: names.row({f"line of {key[1]} through * = {key[0]}": 1}, start)
        )

    def of(self, cell: str, marks: Mapping[str, str]) -> Row:
        """For each mark: where it neighbours the cell, and the lines that it would join."""
        rows = []
        for line in _rays(cell):
            runs: dict[str, int] = {}
            for direction, ray in line:
                if first := marks.get(ray[0]):
                    rows.append(self._beside[direction, first])
                    run = 1
                    while run < REACH and marks.get(ray[run]) == first:
                        run += 1
                    runs[first] = runs.get(first, 0) + run
            rows += map(self._lines.__getitem__, runs.items())
        return joined(rows)
