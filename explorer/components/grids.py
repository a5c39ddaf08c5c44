"""Boards of squares and of hexagons, with their directions and lines."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property, lru_cache
from math import sqrt
from typing import Any, NamedTuple

from explorer.components.boards import Board, Shape
from explorer.drawing.maps import Plan
from explorer.text.wording import quoted, unknown

Direction = tuple[int, int]
Goals = Sequence[Sequence[str]]
STRAIGHT = ((-1, 0), (0, 1), (1, 0), (0, -1))
DIAGONAL = ((-1, 1), (1, 1), (1, -1), (-1, -1))
SIX = ((-1, 1), (0, 1), (1, 0), (1, -1), (0, -1), (-1, 0))
WIDEST = 52


def letters(column: int) -> str:
    return (letters(column // 26 - 1) if column >= 26 else "") + chr(ord("a") + column % 26)


class Cell(NamedTuple):
    """(row, column) from the top left, which is (0, 0) and reads "a1"."""

    row: int
    column: int

    def __str__(self) -> str:
        return f"{letters(self.column)}{self.row + 1}"


class Grid(Shape[Cell]):
    def __init__(
        self, kind: str, cells: Iterable[Cell], steps: tuple[Direction, ...], goals: Goals
    ) -> None:
        at = {cell: cell for cell in cells}
        near = {c: [at.get(Cell(c.row + d, c.column + a)) for d, a in steps] for c in at}
        super().__init__({cell: dict.fromkeys(filter(None, near[cell]), 1) for cell in at})
        self.kind, self.directions, self.goals = kind, steps, goals
        rows, columns = ([cell[axis] for cell in at] for axis in (0, 1))
        limits = {"top": (0, min(rows)), "bottom": (0, max(rows))}
        limits |= {"left": (1, min(columns)), "right": (1, max(columns))}
        self.edges = {
            name: tuple(cell for cell in at if cell[axis] == value)
            for name, (axis, value) in limits.items()
        }
        for name in (name for goal in goals for name in goal if name not in self.edges):
            raise unknown("edge", name, self.edges)
        self.axes = ((0, 1), (1, 0), (1, -1), *[(1, 1)] * (kind == "square"))

    def _spot(self, row: float, column: float) -> tuple[float, float]:
        return (column + row / 2, row * sqrt(3) / 2) if self.kind == "hex" else (column, row)

    @cached_property
    def plan(self) -> Plan:
        outward = {"top": (-1, 0), "bottom": (1, 0), "left": (0, -1), "right": (0, 1)}
        borders = []
        for seat, goal in enumerate(self.goals):
            for name in goal:
                (down, across), edge = outward[name], self.edges[name]
                ends = [
                    self._spot(r + down * 0.8, c + across * 0.8) for r, c in (edge[0], edge[-1])
                ]
                borders.append((seat, ends[0], ends[1]))
        gap = 1.35 if self.goals else 0.95
        tops = {cell.column: cell.row for cell in reversed(self.cells)}
        lefts = {cell.row: cell.column for cell in reversed(self.cells)}
        if self.kind == "square":
            tops, lefts = dict.fromkeys(tops, 0), dict.fromkeys(lefts, 0)
        labels = [(letters(c), self._spot(r - gap, c)) for c, r in tops.items()]
        if self.kind == "hex" and any(lefts.values()):  # its top left side has the letters
            rights = {cell.row: cell.column for cell in self.cells}
            labels += [(str(r + 1), self._spot(r, c + gap)) for r, c in rights.items()]
        else:
            labels += [(str(r + 1), self._spot(r, c - gap)) for r, c in lefts.items()]
        spots = {cell: self._spot(*cell) for cell in self.cells}
        return Plan(self.kind, spots, labels=labels, borders=borders)


@lru_cache(maxsize=64)
def _grid(
    kind: str,
    rows: int,
    columns: int,
    steps: tuple[Direction, ...],
    holes: frozenset[Any],
    goals: tuple[tuple[str, ...], ...],
) -> Grid:
    if not all(type(side) is int and 1 <= side <= WIDEST for side in (rows, columns)):
        raise ValueError(
            f"A board has 1 to {WIDEST} rows and columns, not {rows!r} by {columns!r}."
        )
    every = [Cell(row, column) for row in range(rows) for column in range(columns)]
    for hole in holes.difference(every, map(str, every)):
        raise ValueError(f"The hole {quoted(hole)} is not on the board.")
    cells = [cell for cell in every if cell not in holes and str(cell) not in holes]
    if not cells:
        raise ValueError("The holes leave the board no cell.")
    return Grid(kind, cells, steps, goals)


class GridBoard(Board[Cell]):
    """What square and hex boards share. A direction is (rows down, columns right)."""

    __slots__ = ()

    @property
    def directions(self) -> tuple[Direction, ...]:
        """The ways to a neighbour."""
        steps: tuple[Direction, ...] = self.shape.directions
        return steps

    def step(self, cell: Cell, direction: Direction, times: int = 1) -> Cell | None:
        """The cell so many steps away, or None if that is off the board."""
        (row, column), (down, across) = cell, direction
        found: Cell | None = self.shape.cells.get((row + down * times, column + across * times))
        return found

    def ray(self, cell: Cell, direction: Direction) -> list[Cell]:
        """The cells from the next one on to the edge, or to a hole."""
        if tuple(direction) == (0, 0):
            raise ValueError("A direction leads somewhere, so it can't be (0, 0).")
        found = [cell]
        while onward := self.step(found[-1], direction):
            found.append(onward)
        return found[1:]

    def row(self, number: int) -> list[Cell]:
        return [cell for cell in self if cell.row == number]

    def column(self, number: int) -> list[Cell]:
        return [cell for cell in self if cell.column == number]

    def landings(self) -> list[Cell]:
        """The lowest free cell of each column that has one: where a dropped piece lands."""
        return sorted({cell.column: cell for cell in self.free()}.values(), key=lambda c: c.column)

    def lines(self, length: int) -> list[tuple[Cell, ...]]:
        """Every straight line of so many cells, diagonals too."""
        rays = ((cell, *self.ray(cell, axis)) for cell in self for axis in self.shape.axes)
        return list(dict.fromkeys(ray[:length] for ray in rays if len(ray) >= length))

    def in_a_row(self, cell: Cell) -> int:
        """The longest straight run of one owner, or of like things, through a cell."""
        kind, longest = self._kind(cell), 1
        for axis in self.shape.axes:
            run = 1
            for way in (1, -1):
                at = self.step(cell, axis, way)
                while at and self._kind(at) == kind:
                    run, at = run + 1, self.step(at, axis, way)
            longest = max(longest, run)
        return longest


class SquareBoard(GridBoard):
    """Squares with four neighbours, or eight with `diagonal`.

    `goals` has the edges that each seat is to join, and `pieces` what stands where at first.
    """

    __slots__ = ()

    def __init__(
        self,
        rows: int,
        columns: int | None = None,
        *,
        diagonal: bool = False,
        empty: Any = None,
        pieces: Mapping[Any, Any] | None = None,
        holes: Iterable[Any] = (),
        goals: Goals = (),
    ) -> None:
        steps = STRAIGHT + DIAGONAL if diagonal else STRAIGHT
        across, aims = rows if columns is None else columns, tuple(map(tuple, goals))
        super().__init__(
            _grid("square", rows, across, steps, frozenset(holes), aims), empty, pieces
        )


class HexBoard(GridBoard):
    """A rhombus of hexagons, each row half a cell right of the one above; or a `hexagon` of them.

    A hexagon has `rows` cells along each side. The other settings are as for `SquareBoard`.
    """

    __slots__ = ()

    def __init__(
        self,
        rows: int,
        columns: int | None = None,
        *,
        hexagon: bool = False,
        empty: Any = None,
        pieces: Mapping[Any, Any] | None = None,
        holes: Iterable[Any] = (),
        goals: Goals = (),
    ) -> None:
        cut, across = frozenset(holes), rows if columns is None else columns
        if hexagon:
            if across != rows:
                raise ValueError("A hexagon's sides are equal, so it takes no columns.")
            side, rows = rows, 2 * rows - 1
            across, span = rows, range(min(rows, WIDEST))
            cut |= {(r, c) for r in span for c in span if abs(r + c - rows + 1) >= side}
        super().__init__(
            _grid("hex", rows, across, SIX, cut, tuple(map(tuple, goals))), empty, pieces
        )
