"""Where the squares that a move names lie, as its mover sees the board."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from statistics import fmean

from explorer.bots.learned.layout import Layout, Numbers, is_cell
from explorer.bots.learned.rewording import reworded_move
from explorer.engine import Move
from explorer.learning.phrases import ADVANCE, CENTRE, OWN_PIECE, OWN_SIDE, RIVAL_PIECE

AT_A_SIDE = 0.5  # of the way from the centre to an edge, beyond which a seat starts at that edge
Cells = dict[int, tuple[int, int]]  # by the place of the move's part


class BoardMeasures:
    """`offers` has the seat and the legal moves of each choice, in the order of play."""

    def __init__(self, layout: Layout, offers: Sequence[tuple[int, Sequence[Move]]]) -> None:
        moves = {move for _, legal in offers for move in legal}
        self._cells = {move: _cells(move, layout) for move in moves}
        named = {cell for cells in self._cells.values() for cell in cells.values()}
        self._ends = [(min(axis), max(axis)) for axis in zip(*named, strict=True)]
        starts = defaultdict[int, list[tuple[int, int]]](list)
        for seat, legal in offers:
            if not starts[seat]:
                starts[seat] += [
                    cell for move in legal for cell in [*self._cells[move].values()][:1]
                ]
        sides = {seat: self._side(cells) for seat, cells in starts.items() if cells}
        self._sides = sides if len(set(sides.values())) == len(sides) > 1 else {}

    def _side(self, cells: Iterable[tuple[int, int]]) -> tuple[int, int] | None:
        """The axis and the coordinate of the edge at which a seat's first moves lie, if any."""
        for axis, (low, high) in enumerate(self._ends):
            off = fmean(cell[axis] for cell in cells) - (low + high) / 2
            if abs(off) > AT_A_SIDE * (high - low) / 2:
                return axis, high if off > 0 else low
        return None

    def places(self, move: Move) -> list[int]:
        """Those of its parts that are squares."""
        return [*self._cells[move]]

    def retold(self, move: Move, seat: int, facts: Numbers) -> Numbers:
        """A move's facts, with these in place of bare coordinates and the numbers of owners."""
        cells, side = self._cells[move], self._sides.get(seat)
        for place, cell in cells.items():
            role = f"{move.kind}/{place}: "
            facts = {name: n for name, n in facts.items() if not name.startswith(f"{role}number")}
            for name in [n for n in facts if n.startswith(role) and n.endswith(" * lead")]:
                facts[role + (OWN_PIECE if facts.pop(name) > 0 else RIVAL_PIECE)] = 1
                facts.pop(name.removesuffix(" lead"), None)
            gaps = (abs(2 * n - sum(ends)) for n, ends in zip(cell, self._ends, strict=True))
            facts[f"{role}distance to {CENTRE}"] = sum(gaps) / 2
            if side:
                facts[f"{role}distance to {OWN_SIDE}"] = abs(cell[side[0]] - side[1])
        if side and len(cells) == 2:
            start, end = (abs(cell[side[0]] - side[1]) for cell in cells.values())
            facts[f"{move.kind}: {ADVANCE}"] = (end > start) - (end < start)
        return facts


def _cells(move: Move, layout: Layout) -> Cells:
    parts = reworded_move(move, layout).parts if layout.has_cells else ()
    return {place: (part[0], part[1]) for place, part in enumerate(parts) if is_cell(part)}
