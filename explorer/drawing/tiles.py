"""A field that belongs to no seat, as a tile: one value, a row of cells, a table, or a text."""

from collections.abc import Mapping, Sequence
from functools import partial
from math import ceil

from explorer.drawing.blocks import LABEL, Block, heading
from explorer.drawing.clicks import Clicks
from explorer.drawing.palette import FELT, MUTED
from explorer.drawing.scene import Area, Scene, ems, wrapped
from explorer.drawing.values import NONE, entries_of, parts_of, words_for

SIZE, LINE, MOST_LINES = 14, 18, 12
SHORT, MOST_CELLS, MOST_ROWS = 16, 60, 30  # letters in a cell, cells in a tile, rows in a table
TRACK, WIDEST = 8, 750  # cells from which a list's are numbered, and the width of a table
PADDING = LABEL + 10  # above and below what a tile holds
Cell = tuple[str, str]  # a label, which may be empty, and a value


class Tiles:
    def __init__(self, scene: Scene, clicks: Clicks, seats: range) -> None:
        self._scene, self._clicks, self._seats = scene, clicks, seats

    def of(self, name: str, value: object, room: float) -> Block:
        """For a table that is `room` wide."""
        entries, text = entries_of(value), self._words(name, value)
        if table := self._table(name, entries):
            return table
        is_track = isinstance(value, list) and len(value) >= TRACK and {*map(type, value)} != {int}
        labelled = is_track or bool(parts_of(value))
        cells = [(key * labelled, self._words(key, item)) for key, item in entries.items()]
        is_one = isinstance(value, tuple) and len(text) <= SHORT  # such as a place
        if not is_one and 0 < len(cells) <= MOST_CELLS and all(len(b) <= SHORT for _, b in cells):
            return self._cells(name, cells, room)
        if len(text) > SHORT:
            width = min(room, SIZE * ems(text, True) + 16)
            lines = wrapped(text, (width - 16) / SIZE, MOST_LINES, bold=True)
            draw = partial(self._text, name, lines)
            return Block(width, PADDING + LINE * len(lines), draw)
        wanted = max(_heading_width(name), 60 if len(text) <= 4 else 105)
        return Block(wanted, 52, partial(self._value, name, text))

    def _words(self, name: str, value: object) -> str:
        return words_for(name, value, self._seats)

    def _open(self, name: str, area: Area) -> Area:
        self._scene.box(area)
        return heading(self._scene, name, area)

    def _value(self, name: str, text: str, area: Area) -> None:
        x, y, width, height = self._open(name, area)
        size = min(height * 1.1, 34)
        self._scene.text(x + width / 2, y + height / 2, text, size, bold=True, fit=width - 4)
        self._scene.watch(f"field {name}", area, text)

    def _text(self, name: str, lines: Sequence[str], area: Area) -> None:
        x, y, width, _ = self._open(name, area)
        for number, line in enumerate(lines):
            middle = y + LINE * (number + 0.5)
            self._scene.text(x + 4, middle, line, SIZE, anchor="start", bold=True, fit=width - 8)
        self._scene.watch(f"field {name}", area, lines)

    def _cells(self, name: str, cells: Sequence[Cell], room: float) -> Block:
        """A cell can be clicked if a move names its label or, unless that is a word, its own."""
        each = 10 + max(max(12 * ems(a, False), 15 * ems(b, True), 18) for a, b in cells)
        down = ceil(len(cells) / max(1, (room - 8) // each))
        across, tall = ceil(len(cells) / down), 26 + 14 * bool(cells[0][0])

        def draw(area: Area) -> None:
            x, y, width, height = self._open(name, area)
            inner = x, y, min(width, 1.6 * each * across), min(height, 1.4 * tall * down)
            for place, box in zip(
                range(len(cells)), Scene.grid(inner, across, down, 2), strict=False
            ):
                self._cell(f"field {name} {cells[place][0] or place}", *cells[place], box)

        return Block(max(_heading_width(name), each * across + 8), PADDING + tall * down, draw)

    def _cell(self, spot: str, label: str, text: str, area: Area) -> None:
        (x, y, width, height), scene, top = area, self._scene, 14 * bool(label)
        word = next((each for each in (label, text) if each and not each.isdecimal()), None)
        with scene.group(**self._clicks.name(word)):  # a number may be a bid
            scene.box(area, FELT, None, 3)
            if label:
                scene.text(x + width / 2, y + 10, label, 12, MUTED, fit=width - 4)
            size = min(22, 0.65 * (height - top))
            scene.text(x + width / 2, y + (height + top) / 2, text, size, bold=True, fit=width - 6)
        scene.watch(spot, area, text)

    def _table(self, name: str, entries: Mapping[str, object]) -> Block | None:
        """Of objects or dictionaries with the same parts, such as units or the lots on sale."""
        records = {key: parts_of(item) for key, item in entries.items()}
        heads = [*dict.fromkeys(head for record in records.values() for head in record)]
        is_ragged = any(not record and entries[key] for key, record in records.items())
        if len(heads) < 2 or is_ragged or len(records) > MOST_ROWS:
            return None
        rows = [["", *(head.replace("_", " ") for head in heads)]] + [
            [key, *(self._words(h, record[h]) if h in record else NONE for h in heads)]
            for key, record in records.items()
        ]
        widths = [12 + SIZE * max(ems(t, True) for t in each) for each in zip(*rows, strict=True)]
        if sum(widths) > WIDEST:
            return None
        draw = partial(self._rows, name, rows, widths)
        return Block(sum(widths) + 8, PADDING + LINE * len(rows), draw)

    def _rows(
        self, name: str, rows: Sequence[Sequence[str]], widths: Sequence[float], area: Area
    ) -> None:
        scene, (left, y, width, height) = self._scene, self._open(name, area)
        stretch, tall = min(1.4, width / sum(widths)), min(1.4 * LINE, height / len(rows))
        for number, row in enumerate(rows):
            line, x = (left, y + number * tall, stretch * sum(widths), tall - 1), left + 4
            named = (text for text in row if number and not text.isdecimal())
            with scene.group(**next(filter(None, map(self._clicks.name, named)), {})):
                if number:
                    scene.box(line, FELT, None, 3)
                for column, (text, wide) in enumerate(zip(row, widths, strict=True)):
                    style = {"bold": True} if number and column else {"fill": MUTED}
                    fit, middle = stretch * wide - 8, line[1] + tall / 2
                    scene.text(x, middle, text, SIZE, anchor="start", fit=fit, **style)
                    x += stretch * wide
            if number:
                scene.watch(f"field {name} {row[0]}", line, row)


def _heading_width(name: str) -> float:
    return min(150, 13 * ems(name, False) + 12)
