"""A board: a dictionary of cells that knows their neighbours, groups and paths."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from copy import deepcopy
from functools import cached_property
from heapq import heappop, heappush
from typing import Any, Generic, NamedTuple, Self, TypeVar

from explorer.drawing.maps import Plan, owner_of
from explorer.engine.table.seats import seat_name
from explorer.text.wording import plain, quoted, unknown

C = TypeVar("C", bound=Hashable)
Through = Callable[[Any], object] | None


class Piece(NamedTuple):
    """A seat's piece of some kind. It is drawn as a disc in that colour, with `kind` on it."""

    seat: int
    kind: str = ""

    def __str__(self) -> str:
        return f"{seat_name(self.seat)} {self.kind}".strip()


class NoSuchCell(KeyError):
    __str__ = ValueError.__str__


class Shape(Generic[C]):
    """What never changes about a board. All its copies share one."""

    def __init__(self, links: Mapping[C, Mapping[C, float]]) -> None:
        self.links = links  # each cell's neighbours, with the cost of the step
        self.cells = {cell: cell for cell in links}
        self.neighbours = {cell: tuple(near) for cell, near in links.items()}
        self.edges: Mapping[str, tuple[C, ...]] = {}
        self.goals: Sequence[Sequence[str]] = ()

    @cached_property
    def plan(self) -> Plan:
        raise NotImplementedError


class Board(dict[C, Any]):
    """`board[cell]` is what stands there, or `empty`.

    A whole number is a seat's stone, unless `empty` is 0: then the numbers are counts.
    """

    __slots__ = ("empty", "shape")
    shape: Any
    empty: Any

    def __init__(self, shape: Shape[C], empty: Any, pieces: Mapping[Any, Any] | None) -> None:
        self.shape, self.empty = shape, empty
        super().__init__(dict.fromkeys(shape.cells, empty))
        if isinstance(empty, list | dict | set):
            super().update({cell: deepcopy(empty) for cell in shape.cells})
        for cell, value in (pieces or {}).items():
            self[self.cell(cell)] = value

    def copy(self) -> Self:
        return _remade(type(self), self.shape, self.empty, self)

    def __reduce__(self) -> tuple[Any, ...]:
        return _remade, (type(self), self.shape, self.empty, dict(self))

    def __missing__(self, cell: Any) -> Any:
        hint = f" Write board.cell({cell!r}) for a cell by name." * isinstance(cell, str)
        raise NoSuchCell(f"The board has no cell {quoted(cell)}.{hint}")

    def __setitem__(self, cell: C, value: Any) -> None:
        if cell not in self:
            self.__missing__(cell)
        super().__setitem__(cell, value)

    @property
    def plan(self) -> Plan:
        """Where the default board draws each cell."""
        plan: Plan = self.shape.plan
        return plan

    def cell(self, name: Any) -> C:
        """A cell by its name, such as "c4", or by a plain (row, column)."""
        cells: dict[C, C] = self.shape.cells
        if name in cells:
            return cells[name]
        for cell in cells if isinstance(name, str) else ():
            if plain(str(cell)) == plain(name):
                return cell
        raise NoSuchCell(f"The board has no cell {quoted(name)}.")

    # What stands where

    def owner(self, cell: C) -> int | None:
        """The seat whose stone or piece is on a cell."""
        return owner_of(self[cell], self.empty)

    def is_free(self, cell: Any) -> bool:
        """Whether a cell is on the board, and empty."""
        return cell in self and self[cell] == self.empty

    def free(self) -> list[C]:
        empty = self.empty
        return [cell for cell, value in self.items() if value == empty]

    def owned(self, seat: int) -> list[C]:
        empty = self.empty
        return [cell for cell, value in self.items() if owner_of(value, empty) == seat]

    def move(self, source: C, target: C) -> Any:
        """Move what stands on a cell to another, and return what stood there."""
        piece, taken = self[source], self[target]
        self[source] = deepcopy(self.empty)
        self[target] = piece
        return taken if source != target else self.empty

    # Neighbours, groups and paths

    def neighbours(self, cell: C) -> tuple[C, ...]:
        try:
            near: tuple[C, ...] = self.shape.neighbours[cell]
        except KeyError:
            return self.__missing__(cell)  # type: ignore[no-any-return]
        return near

    def edge(self, name: str) -> tuple[C, ...]:
        """The cells of the edge "top", "bottom", "left" or "right"."""
        edges: Mapping[str, tuple[C, ...]] = self.shape.edges
        if name not in edges:
            raise unknown("edge", name, edges)
        return edges[name]

    def _kind(self, cell: C) -> object:
        """Equal for cells of one seat, and for others that hold equal things."""
        seat = owner_of(value := self[cell], self.empty)
        return (value,) if seat is None else seat

    def _spread(self, start: Iterable[C], kind: object) -> Iterator[C]:
        found = [cell for cell in start if self._kind(cell) == kind]
        met, near = set(found), self.shape.neighbours
        for cell in found:
            yield cell
            for other in near[cell]:
                if other not in met:
                    met.add(other)
                    if self._kind(other) == kind:
                        found.append(other)

    def group(self, cell: C) -> list[C]:
        """A cell, with all that are joined to it and have the same owner or the same contents."""
        return list(self._spread([self.cell(cell)], self._kind(cell)))

    def groups(self, seat: int | None) -> list[list[C]]:
        """A seat's groups or, with None, the empty regions."""
        met, found = set[C](), []
        for cell in self.free() if seat is None else self.owned(seat):
            if cell not in met:
                found.append(self.group(cell))
                met.update(found[-1])
        return found

    def around(self, cells: Iterable[C]) -> list[C]:
        """The cells that touch these, and are not among them."""
        inside = dict.fromkeys(cells)
        near = (other for cell in inside for other in self.neighbours(cell))
        return [cell for cell in dict.fromkeys(near) if cell not in inside]

    def joins(self, seat: int, *ends: Any) -> bool:
        """Whether a group of a seat touches all the `ends`, edges or cells, or else its goals."""
        ends = ends or tuple(self.shape.goals[seat] if seat < len(self.shape.goals) else ())
        if not ends:
            raise ValueError('Name the ends, as in joins(seat, "top", "bottom"), or give goals=.')
        first, *rest = (self.shape.edges.get(end) or (self.cell(end),) for end in ends)
        met = set[C]()
        for cell in first:
            if cell not in met and self._kind(cell) == seat:
                met |= (group := set(self._spread([cell], seat)))
                if not any(map(group.isdisjoint, rest)):
                    return True
        return False

    def _nearest(self, start: C, through: Through, end: Any) -> Iterator[tuple[C, float, Any]]:
        """Each cell that can be reached, nearest first, with its cost and the cell before it."""
        waiting: list[tuple[float, int, C, Any]] = [(0, 0, self.cell(start), None)]
        done, order = set[C](), 0
        while waiting:
            cost, _, cell, before = heappop(waiting)
            if cell not in done:
                done.add(cell)
                yield cell, cost, before
                for other, step in self.shape.links[cell].items():
                    if other not in done and (through is None or other == end or through(other)):
                        heappush(waiting, (cost + step, order := order + 1, other, cell))

    def path(self, start: C, end: C, through: Through = None) -> list[C] | None:
        """A shortest way, with both its ends, or None. It crosses only cells that are `through`."""
        came, end = {}, self.cell(end)
        for cell, _, before in self._nearest(start, through, end):
            came[cell] = before
            if cell == end:
                way = [cell]
                while (cell := came[cell]) is not None:
                    way.append(cell)
                return way[::-1]
        return None

    def distance(self, start: C, end: C, through: Through = None) -> float | None:
        """The steps, or their cost, on a shortest way. None if there is no way."""
        found = self._nearest(start, through, end := self.cell(end))
        return next((cost for cell, cost, _ in found if cell == end), None)

    def reach(self, start: C, steps: float, through: Through = None) -> list[C]:
        """The other cells within so many steps, nearest first, entering only those `through`."""
        found = []
        for cell, cost, _ in self._nearest(start, through, None):
            if cost > steps:
                break
            found.append(cell)
        return found[1:]


B = TypeVar("B", bound=Board[Any])


def _remade(kind: type[B], shape: Shape[Any], empty: Any, cells: dict[Any, Any]) -> B:
    new = dict.__new__(kind)
    dict.update(new, cells)
    new.shape, new.empty = shape, empty
    return new
