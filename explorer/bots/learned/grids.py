"""What lies around a cell of a grid, as a row."""

from collections import Counter
from collections.abc import Mapping
from functools import lru_cache

from explorer.bots.learned.layout import Numbers
from explorer.bots.learned.memos import Memo
from explorer.bots.learned.rows import Names, Row, joined

LINES = ((0, 1), (1, 0), (1, 1), (1, -1))
REACH = 5
Run = tuple[str, int, str | None]  # a mark, how often it comes, and the mark beyond that


def is_a_cell(thing: str) -> bool:
    return thing[:1] == "#" and "," in thing


def cell_of(thing: str) -> tuple[int, int]:
    row, column = map(int, thing[1:].split(","))
    return row, column


@lru_cache(maxsize=4096)
def _rays(cell: str) -> list[tuple[int, list[str], list[str]]]:
    """The number of each line through a cell, with the cells ahead and those behind.

    Each ray ends in a cell that is never marked.
    """
    row, column = cell_of(cell)

    def ray(down: int, across: int) -> list[str]:
        return [f"#{row + n * down},{column + n * across}" for n in range(1, REACH + 1)] + [""]

    return [(line, ray(a, b), ray(-a, -b)) for line, (a, b) in enumerate(LINES)]


def _run(ray: list[str], mark: str, marks: Mapping[str, str]) -> Run:
    length = 1
    while (beyond := marks.get(ray[length])) == mark:
        length += 1
    return mark, length, beyond


class Surroundings:
    """Reads one grid, for cells in one role."""

    def __init__(self, names: Names, start: str) -> None:
        self._names, self._start, self._lines = names, start, Memo(self._line)

    def of(self, cell: str, marks: Mapping[str, str]) -> Row:
        """For each mark: where it neighbours the cell, the lines that it would join, and the
        mark that closes each of them, as in a capture between two pieces."""
        row, at = b"", marks.get
        for line, ahead, behind in _rays(cell):
            one, other = at(ahead[0]), at(behind[0])
            if one or other:
                row += self._lines[
                    line, one and _run(ahead, one, marks), other and _run(behind, other, marks)
                ]
        return row

    def _line(self, key: tuple[int, Run | None, Run | None]) -> Row:
        """From its number, and the run that starts next to the cell each way."""
        said, runs, (down, across) = list[Numbers](), Counter[str](), LINES[key[0]]
        for sign, run in zip((1, -1), key[1:], strict=True):
            if run:
                mark, length, beyond = run
                direction = f"{sign * down},{sign * across}"
                near = "beside" if "0" in direction else "aslant of"
                said.append({f"{near} * = {mark}": 1, f"at * + {direction} = {mark}": 1})
                if beyond:
                    said.append({f"run of {length} {near} * up to {beyond} = {mark}": 1})
                runs[mark] += length
        said += [{f"line of {run} through * = {mark}": 1} for mark, run in runs.items()]
        return joined([self._names.row(numbers, self._start) for numbers in said])
