"""How far a cell is from the nearest of each group of cells, and which way that lies."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from typing import Any

from explorer.bots.learned.facts import GROUPS, Draft, Fact, merged
from explorer.bots.learned.grids import cell_of
from explorer.bots.learned.layout import Numbers
from explorer.bots.learned.memos import Memo
from explorer.bots.learned.rows import Row, Tables
from explorer.bots.learned.seating import OWN, Seating
from explorer.bots.learned.spots import Cell, spots_in

FAR, KEPT_GROUPS = 8, 64
MOST_CELLS, MOST_PIECES = 24, 12  # in a group, and that look about them


def _way(start: Cell, cells: tuple[Cell, ...]) -> tuple[int, int, int]:
    """The distance to the nearest cell, by rows and columns, and the sign of each of those."""
    a, b = start
    far, down, across = min([(abs(y - a) + abs(x - b), y - a, x - b) for y, x in cells])
    return min(FAR, far), (down > 0) - (down < 0), (across > 0) - (across < 0)


def _distances_from(thing: str) -> Callable[[Cell], int]:
    start = cell_of(thing)
    return Memo(lambda cell: _way(start, (cell,))[0]).__getitem__


def _numbers(group: str, far: int, down: int = 0, across: int = 0) -> Numbers:
    numbers: Numbers = {f"distance to {group}": far} if far else {f"at {group} = 1": 1}
    numbers |= {f"next to {group} = 1": 1} if far == 1 else {}
    return numbers | {f"way {n} to {group} = {s}": 1 for n, s in enumerate((down, across)) if s}


class Distances:
    """From the cells that moves name, from the pieces that they name, and from a lone piece."""

    def __init__(self, seating: Seating, tables: Tables) -> None:
        self._seating, self._tables = seating, tables
        self._fields = sorted(seating.layout.placed)
        self._groups, self._ways = Memo(self._group, KEPT_GROUPS), Memo(self._told)
        self._from = Memo(_distances_from)
        self._rows = Memo(lambda key: tables.moves.row(_numbers(*key[1:]), key[0]))

    def of(self, fields: Mapping[str, Any]) -> Fact:
        found: dict[str, list[Cell]] = defaultdict(list)
        pieces = []
        for name in self._fields:
            for group, cell, thing in spots_in(name, fields.get(name), self._seating):
                if group in self._seating.layout.groups:
                    found[group].append(cell)
                    pieces += [(group, cell, thing)] * bool(thing)
        # A name that both sides use stands for the seat's own piece.
        own_names = {thing for group, _, thing in pieces if OWN in group}
        pieces = [piece for piece in pieces if OWN in piece[0] or piece[2] not in own_names]
        groups = {
            name: tuple(found[name]) for name in sorted(found) if len(found[name]) <= MOST_CELLS
        }
        facts = [*map(self._groups.__getitem__, groups.items())]
        lone = [(name, cells[0], "") for name, cells in groups.items() if len(cells) == 1]
        for own, cell, thing in lone + (pieces if len(pieces) <= MOST_PIECES else []):
            for name, cells in groups.items():
                if others := tuple(c for c in cells if c != cell) if name == own else cells:
                    facts.append(self._ways[thing, "" if thing else own, name, *_way(cell, others)])
        return merged(facts)

    def _group(self, key: tuple[str, tuple[Cell, ...]]) -> Fact:
        name, cells = key

        def row(named: tuple[str, str]) -> Row:
            return self._rows[named[0], name, min(map(self._from[named[1]], cells))]

        return b"", ((GROUPS, Memo(row)),)

    def _told(self, key: tuple[str, str, str, int, int, int]) -> Fact:
        """Of a thing or, without one, of the only cell of a group."""
        (thing, start), draft = key[:2], Draft(self._tables)
        for name, number in _numbers(*key[2:]).items():
            if thing:
                draft.tell(thing, f"* {name}", number)
            else:
                draft.count(f"{start} {name}", number)
        return draft.fact()
