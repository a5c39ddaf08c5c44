"""What lies around a cell of a grid, as a row."""

from collections import Counter
from collections.abc import Mapping
from functools import lru_cache

from explorer.bots.learned.layout import Numbers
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
def _rays(cell: str) -> list[tuple[str, list[str]]]:
    """Each direction from a cell, with the cells that way. Opposite ones come together."""
    row, column = cell_of(cell)
    ways = [(sign * down, sign * across) for down, across in LINES for sign in (1, -1)]
    steps = range(1, REACH + 1)
    return [(f"{a},{b}", [f"#{row + n * a},{column + n * b}" for n in steps]) for a, b in ways]


class Surroundings:
    """Reads one grid, for cells in one role."""

    def __init__(self, names: Names, start: str) -> None:
        self._names, self._start, self._lines = names, start, Memo(self._line)

    def of(self, cell: str, marks: Mapping[str, str]) -> Row:
        """For each mark: where it neighbours the cell, and the lines that it would join."""
        runs = []
        for direction, ray in _rays(cell):
            run = 1
            if first := marks.get(ray[0]):
                while run < REACH and marks.get(ray[run]) == first:
                    run += 1
            runs.append((direction, first, run))
        return joined(map(self._lines.__getitem__, zip(runs[::2], runs[1::2], strict=True)))

    def _line(self, ends: tuple[tuple[str, str | None, int], ...]) -> Row:
        """From each direction along it, with the mark that way and the length of its run."""
        said, runs = list[Numbers](), Counter[str]()
        for direction, mark, run in ends:
            if mark:
                near = "beside" if "0" in direction else "aslant of"
                said.append({f"{near} * = {mark}": 1, f"at * + {direction} = {mark}": 1})
                runs[mark] += run
        said += [{f"line of {run} through * = {mark}": 1} for mark, run in runs.items()]
        return joined([self._names.row(numbers, self._start) for numbers in said])
