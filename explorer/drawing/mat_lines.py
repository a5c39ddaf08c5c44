"""The fields that have an entry a seat, as lines on the seats' mats."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from math import inf
from typing import Any

from explorer.drawing.blocks import LABEL, Block, Rows
from explorer.drawing.palette import MUTED
from explorer.drawing.scene import Area, Scene, ems, wrapped
from explorer.drawing.values import parts_of, words_for

MOST_PARTS, MOST_COLUMNS, MOST_LINES = 16, 5, 6
SMALL, SIZE, MARGINS, NARROWEST = 13, 15, 24, 80
Line = tuple[str, list[Any]]  # a name, and each seat's value


class MatLines:
    """An object or a small dictionary gets a line for each part, the same on every mat."""

    def __init__(self, scene: Scene, fields: Mapping[str, Any], seats: range) -> None:
        each = [
            (field, *line)
            for field, value in fields.items()
            for line in lines_of(field, [value[seat] for seat in seats])
        ]
        names = Counter(name for _, name, _ in each)
        self._scene, self._texts = scene, dict[str, list[str]]()
        for field, name, values in each:
            label = name if names[name] == 1 or name == field else f"{field} {name}"
            self._texts[label] = [words_for(name, value, seats) for value in values]

    def rows(self, seat: int, width: float) -> Rows:
        """Short lines share a row. Each long one has its own, and wraps."""
        needs = {
            name: MARGINS + SMALL * ems(name, False) + SIZE * max(ems(t, True) for t in texts)
            for name, texts in self._texts.items()
        }
        short = [name for name, need in needs.items() if need <= width / 2]
        widest = max([NARROWEST, *map(needs.__getitem__, short)])
        across = int(max(1, min(MOST_COLUMNS, width // widest)))
        blocks = [
            Block(1, LABEL, partial(self._line, name, seat, [self._texts[name][seat]], SIZE))
            for name in short
        ]
        blocks += [Block(1, 0, lambda area: None)] * (-len(blocks) % across)
        rows = [blocks[first : first + across] for first in range(0, len(blocks), across)]
        for name in (name for name in needs if name not in short):
            size = SIZE if needs[name] <= width else SMALL
            each = [
                wrapped(text, (width - _indent(name, width) - 8) / size, MOST_LINES, bold=True)
                for text in self._texts[name]
            ]
            draw = partial(self._line, name, seat, each[seat], size)
            rows.append([Block(1, LABEL + (size + 3) * (max(map(len, each)) - 1), draw)])
        return rows

    def _line(self, name: str, seat: int, lines: Sequence[str], size: float, area: Area) -> None:
        (x, y, width, height), scene = area, self._scene
        indent = _indent(name, width, size * ems(lines[0], True))
        words = name.replace("_", " ")
        scene.text(x + 8, y + 11, words, SMALL, MUTED, anchor="start", fit=indent - 14)
        for number, line in enumerate(lines):
            middle, room = y + 11 + (size + 3) * number, width - indent - 8
            scene.text(x + indent, middle, line, size, anchor="start", bold=True, fit=room)
        outline = x + 3, y + 1, width - 6, height - 1
        scene.watch(f"field {name} {seat}", outline, self._texts[name][seat])


def _indent(name: str, width: float, value: float = inf) -> float:
    """The room for a name. It shrinks only where its value needs the rest."""
    return 14 + min(SMALL * ems(name, False), max(0.4 * width, width - value - MARGINS))


def lines_of(name: str, values: list[Any], depth: int = 0) -> Iterator[Line]:
    """Of one field, given each seat's value."""
    records = [*map(parts_of, values)]
    keys = [*dict.fromkeys(key for record in records for key in record)]
    is_ragged = any(value and not record for value, record in zip(values, records, strict=True))
    are_words = all(key.lstrip("_")[:1].isalpha() for key in keys)
    if not 0 < len(keys) <= MOST_PARTS or is_ragged or not are_words or depth > 1:
        yield name, values
        return
    counted = any(isinstance(value, Counter) for value in values)
    if counted or any([*record] != keys for record in records):
        keys.sort()  # they come in the order met
    for key in keys:
        own = [record.get(key, 0 if counted else None) for record in records]
        parts = [*lines_of(key, own, depth + 1)]
        yield from [(f"{key} {n}", v) if len(parts) > 1 else (key, own) for n, v in parts]
