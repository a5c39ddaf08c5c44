"""The fields of a state that are boards or grids, and those that stand on them."""

from collections.abc import Hashable, Mapping
from functools import partial
from typing import Any

from explorer.drawing.blocks import LABEL, Block, heading
from explorer.drawing.clicks import Clicks
from explorer.drawing.grids import OWNERS, Grid, grid_of, grid_of_pieces
from explorer.drawing.maps import MapDrawing, is_map
from explorer.drawing.mat_lines import lines_of
from explorer.drawing.palette import CHALK, FELT, MUTED, SEATS
from explorer.drawing.scene import Area, Scene, ems, wrapped
from explorer.drawing.values import (
    Seat,
    brief_parts,
    is_by_seat,
    names_a_seat,
    parts_of,
    with_seats,
    words_of,
)

EDGE = 16  # for a grid's labels


class FieldBoards:
    def __init__(self, scene: Scene, clicks: Clicks, seats: range) -> None:
        self.scene, self.clicks, self.seats = scene, clicks, seats

    def taken_from(
        self, fields: dict[str, Any], start: Mapping[str, Any], owners: Mapping[str, int]
    ) -> list[Block]:
        """Takes out of `fields` the boards and the grids, with the pawns and claims on them."""
        maps = {name: fields.pop(name) for name in list(fields) if is_map(fields[name])}
        blocks, public = [], dict(fields)
        for name, board in maps.items():
            on = partial(_is_on, board)
            pawns = [
                places
                for field, value in public.items()
                if is_by_seat(value, self.seats)
                for _, places in lines_of(field, [value[seat] for seat in self.seats])
                if any(map(on, places))
            ]
            marked = {field: value for field, value in public.items() if on(value)}
            claims = {
                field: value
                for field, value in public.items()
                if isinstance(value, dict) and value and board.plan.links
                if all(
                    isinstance(key, tuple) and len(key) == 2 and all(map(on, key)) for key in value
                )
            }
            for field in claims:
                fields.pop(field, None)
            links = {link: seat for value in claims.values() for link, seat in value.items()}
            draw = partial(self._map, name, len(maps) > 1, board, pawns, marked, links)
            _, _, across, down = board.plan.bounds
            unit = max(330 / max(across, down * 1.1) / len(maps) ** 0.5, 20)
            unit = max(unit, 58) if board.plan.kind == "graph" else min(unit, 56)
            blocks.append(
                Block(across * unit + 12, down * unit + 12 + LABEL * (len(maps) > 1), draw)
            )
        start = dict(start)
        for each in (fields, start):
            for name in each.keys() & owners.keys():
                each[name] = with_seats(each[name], owners[name], self.seats)
        for name in list(fields):
            value = fields[name]
            if grid := grid_of(value, start.get(name), self.clicks.named):
                del fields[name]
            if grid := grid or grid_of_pieces(value, start.get(name)):
                down, across, edge = len(grid.rows), len(grid.rows[0]), EDGE * bool(grid.files)
                side, draw = min(56, 280 / down, 540 / across), partial(self._grid, name, grid)
                blocks.append(
                    Block(side * across + 12 + edge, LABEL + 8 + side * down + edge, draw)
                )
        return blocks

    def _map(self, name: str, headed: bool, board: Any, *more: Any) -> None:
        *standing, (x, y, width, height) = more
        self.scene.box(more[-1])
        room = (
            heading(self.scene, name, more[-1])
            if headed
            else (x + 6, y + 6, width - 12, height - 12)
        )
        MapDrawing(self.scene, self.clicks, name, board, room).draw(*standing)

    def _grid(self, name: str, grid: Grid, area: Area) -> None:
        scene, rows, edge = self.scene, grid.rows, EDGE * bool(grid.files)
        scene.box(area)
        x, y, width, height = heading(self.scene, name, area)
        x, width, height = x + edge, width - edge, height - edge
        side = min(width / len(rows[0]), height / len(rows))
        left, y = x + (width - side * len(rows[0])) / 2, y + (height - side * len(rows)) / 2
        for r, rank in enumerate(grid.ranks):
            scene.text(left - edge / 2, y + (r + 0.5) * side, rank, 13, MUTED)
        for c, file in enumerate(grid.files):
            scene.text(left + (c + 0.5) * side, y + len(rows) * side + edge / 2, file, 13, MUTED)
        for r, row in enumerate(rows):
            for c, (key, value) in enumerate(row):
                cell = left + c * side + 1, y + r * side + 1, side - 2, side - 2
                scene.watch(f"field {name} {r} {c}", cell, self._cell(name, key, value, cell))

    def _cell(self, name: str, key: Hashable, value: Any, area: Area) -> object:
        """Gives what it drew. What a seat owns is in its colour, and an object has a tip."""
        scene, (x, y, side, _), own = self.scene, area, parts_of(value)
        seat = next((own.pop(word) for word in OWNERS if word in own), None)
        if isinstance(value, Seat) or (names_a_seat(name) and type(value) is int):
            seat, value = int(value), None
        style = SEATS[seat] if type(seat) is int and seat in self.seats else None
        if isinstance(value, bool):
            text = "✓" * value
        else:
            text = "" if value is None else brief_parts(own) if own else words_of(value)
        size = side / 2 if ems(text, True) < 3 else max(9, side / 5)
        lines = wrapped(text, (side - 4) / size, max(1, int(side / size / 1.1)), bold=True)
        with scene.group(
            **({} if key is None else self.clicks.cell(key)), tip=words_of(value) if own else None
        ):
            scene.box(area, style.colour if style else FELT, None, 3)
            for number, line in enumerate(lines or [""]):
                middle = y + side / 2 + (number - (len(lines) - 1) / 2) * size * 1.1
                ink = style.ink if style else CHALK
                scene.text(x + side / 2, middle, line, size, ink, bold=True, fit=side - 4)
        return text, seat


def _is_on(board: Any, value: object) -> bool:
    """Whether a value is a cell. A bare number could be anything, so it is none."""
    simple = isinstance(value, tuple) and all(type(part) in (int, str) for part in value)
    return (simple or isinstance(value, str)) and value in board
