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
def _rays(cell: str) -> list[tuple[int, list[str], list[str]]]:
    """The number of each line through a cell, with the cells ahead and those behind."""
    row, column = cell_of(cell)

    def ray(down: int, across: int) -> list[str]:
        return [f"#{row + n * down},{column + n * across}" for n in range(1, REACH + 1)]

    return [(line, ray(a, b), ray(-a, -b)) for line, (a, b) in enumerate(LINES)]


def _run(ray: list[str], mark: str, marks: Mapping[str, str]) -> int:
    run = 1
    while run < REACH and marks.get(ray[run]) == mark:
        run += 1
    return run


class Surroundings:
    """Reads one grid, for cells in one role."""

    def __init__(self, names: Names, start: str) -> None:
        self._names, self._start, self._lines = names, start, Memo(self._line)

    def of(self, cell: str, marks: Mapping[str, str]) -> Row:
        """For each mark: where it neighbours the cell, and the lines that it would join."""
        row = b""
        for line, ahead, behind in _rays(cell):
            one, other = marks.get(ahead[0]), marks.get(behind[0])
            if one or other:
                runs = one and _run(ahead, one, marks), other and _run(behind, other, marks)
                row += self._lines[line, (one, other), runs]
        return row

    def _line(self, key: tuple[int, tuple[str | None, ...], tuple[int, ...]]) -> Row:
        """From its number, the mark next to the cell each way, and the lengths of their runs."""
        said, runs, (down, across) = list[Numbers](), Counter[str](), LINES[key[0]]
        for sign, mark, run in zip((1, -1), key[1], key[2], strict=True):
            if mark:
                direction = f"{sign * down},{sign * across}"
                near = "beside" if "0" in direction else "aslant of"
                said.append({f"{near} * = {mark}": 1, f"at * + {direction} = {mark}": 1})
                runs[mark] += run
        said += [{f"line of {run} through * = {mark}": 1} for mark, run in runs.items()]
        return joined([self._names.row(numbers, self._start) for numbers in said])
