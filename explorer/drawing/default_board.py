"""The board that a game gets when it draws none of its own.

Zones named "hand 0", "hand 1"... and lists with an entry a seat go on the seats' mats. The other
zones and fields lie above them.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial
from math import ceil, isqrt
from typing import Any

from explorer.drawing.palette import BACK, CHALK, FELT, MUTED, PAPER, SEATS
from explorer.drawing.scene import DIE, PIPS, Area, Scene

WIDTH, HEIGHT, MARGIN, GAP = 600, 380, 10, 6
LABEL = 20  # the height of a heading, or of a line on a mat
CARD_SHAPE = 0.72  # width to height
MOST_CARDS, MOST_CELLS, MOST_LETTERS = 60, 400, 90
SEAT_WORDS = ("seat", "player", "dealer", "leader", "bidder", "owner", "winner", "loser")
Cell = tuple[str, object]  # what a move may call it, and its value
Band = tuple[float, Callable[[Area], None]]  # the height that it needs, and how to draw it


def default_board(view: Any, zones: Sequence[str], scored: bool) -> Scene:
    """These zones of a view and its fields, with each seat's own on its mat."""
    return _Board(view, zones, scored).scene


class _Board:
    def __init__(self, view: Any, zones: Sequence[str], scored: bool) -> None:
        self.view, self.seats = view, range(view.game.players)
        self.named = {str(part) for move in view.candidates() for part in move.parts}
        stems = dict.fromkeys(zone.removesuffix(" 0") for zone in zones if zone.endswith(" 0"))
        self.held = [
            stem
            for stem in stems
            if all(f"{stem} {seat}" in zones for seat in self.seats)
            and f"{stem} {len(self.seats)}" not in zones
        ]
        owned = {f"{stem} {seat}" for stem in self.held for seat in self.seats}
        fields = {name: v for name, v in vars(view.state).items() if not name.startswith("_")}
        grids = {name: rows for name, v in fields.items() if (rows := self._grid_of(v))}
        each = {name: v for name, v in fields.items() if self._by_seat(v) and name not in grids}
        self.own = {name: value for name, value in each.items() if name != "scores"}
        self.scored = scored or "scores" in each or any(view.scores)
        rest = [(name, v) for name, v in fields.items() if name not in each and name not in grids]
        bands: list[Band] = [
            *self._rows([zone for zone in zones if zone not in owned], 4, 110, self._zone),
            *(
                (LABEL + 8 + min(56 * len(rows), 280), partial(self._grid, name, rows))
                for name, rows in grids.items()
            ),
            *self._rows([f for f in rest if len(_words(f[1])) <= 16], 5, 52, self._tile),
            *self._rows([f for f in rest if len(_words(f[1])) > 16], 1, 44, self._tile),
        ]
        mat = 26 + LABEL * len(self.own) + (LABEL + 56) * len(self.held)
        bands += self._rows(
            self.seats, 3 if self.held and len(self.seats) > 4 else 4, mat, self._mat
        )
        needed = sum(height for height, _ in bands)
        gaps = 2 * MARGIN + GAP * (len(bands) - 1)
        stretch = min(max((HEIGHT - gaps) / needed, 1), 1.6)
        self.scene = Scene(WIDTH, round(needed * stretch + gaps), view.game.title)
        y: float = MARGIN
        for height, draw in bands:
            draw((MARGIN, y, WIDTH - 2 * MARGIN, height * stretch))
            y += height * stretch + GAP

    def _by_seat(self, value: object) -> bool:
        if isinstance(value, Mapping):
            return set(value) == set(self.seats)
        return isinstance(value, list) and len(value) == len(self.seats)

    def _grid_of(self, value: Any) -> list[list[Cell]]:
        """The rows of a list of lists, a square list, or a dict keyed by (row, column)."""
        if not isinstance(value, list | dict) or not 0 < len(value) <= MOST_CELLS:
            return []
        if isinstance(value, dict):
            if not all(type(key) is tuple and list(map(type, key)) == [int, int] for key in value):
                return []
            down, across = (range(min(axis), max(axis) + 1) for axis in zip(*value, strict=True))
            if len(down) * len(across) > MOST_CELLS:
                return []
            return [[(str((r, c)), value.get((r, c))) for c in across] for r in down]
        if all(isinstance(row, list) and len(row) == len(value[0]) for row in value):
            if len(value) < 3 or not 3 <= len(value[0]) <= MOST_CELLS // len(value):
                return []
            return [[(str((r, c)), x) for c, x in enumerate(row)] for r, row in enumerate(value)]
        side = isqrt(len(value))
        fixed = len(value) > 4 and any(x is None or x in ("", " ", ".") for x in value)
        if side**2 == len(value) and fixed:
            return [
                [(str(i), value[i]) for i in range(r, r + side)] for r in range(0, side**2, side)
            ]
        return []

    @staticmethod
    def _rows(
        items: Sequence[Any], most: int, height: float, draw: Callable[[Any, Area], None]
    ) -> list[Band]:
        """Items side by side, in even rows of at most `most`."""
        across = ceil(len(items) / ceil(len(items) / most)) if items else 1

        def row(first: int, area: Area) -> None:
            for item, cell in zip(items[first:], Scene.grid(area, across, gap=GAP), strict=False):
                draw(item, cell)

        return [(height, partial(row, first)) for first in range(0, len(items), across)]

    def _heading(self, text: str, area: Area) -> Area:
        """Label an area, and return the room below the label."""
        x, y, width, height = area
        words = text.replace("_", " ")
        self.scene.text(x + 8, y + 12, words, 13, MUTED, anchor="start", fit=width - 16)
        return x + 6, y + LABEL + 2, width - 12, height - LABEL - 8

    def _mat(self, seat: int, area: Area) -> None:
        x, y, width, height = area
        score = _words(self.view.scores[seat]) if self.scored else ""
        self.scene.plate(area, seat, score, active=seat == self.view.actor)
        self.scene.watch(f"score {seat}", (x, y, width, 22), score)
        top = y + 24
        for name, values in self.own.items():
            text, label = _words(values[seat]), name.replace("_", " ")
            self.scene.text(x + 8, top + 11, label, 13, MUTED, anchor="start", fit=width * 0.4)
            self.scene.text(
                x + width - 8, top + 11, text, 15, anchor="end", bold=True, fit=width * 0.55 - 12
            )
            self.scene.watch(f"field {name} {seat}", (x + 3, top + 1, width - 6, LABEL - 1), text)
            top += LABEL
        room = (x, top + 2, width, y + height - top - 2)
        for stem, place in zip(
            self.held, Scene.grid(room, 1, len(self.held) or 1, 0), strict=False
        ):
            self._cards(f"{stem} {seat}", stem, place)

    def _zone(self, zone: str, area: Area) -> None:
        self.scene.box(area)
        self._cards(zone, zone, area)

    def _cards(self, zone: str, label: str, area: Area) -> None:
        scene, cards = self.scene, self.view.zones[zone]
        room = self._heading(f"{label} ({len(cards)})" if len(cards) > 5 else label, area)
        scene.watch(zone, (area[0] + 2, area[1] + 2, area[2] - 4, area[3] - 4), cards)
        if not cards:
            scene.slot(_places(room, 1, CARD_SHAPE)[0])
        elif len(cards) > 5 and len(set(cards)) == 1 and cards[0].face is None:
            x, y, width, height = _places(room, 1, CARD_SHAPE)[0]
            with scene.group(pick=zone if zone in self.named else None, tip=zone):
                scene.pile((x, y, width - 3, height - 4), len(cards))
        else:
            shown = cards[-MOST_CARDS:]
            shape = 1 if all(card.back == DIE for card in cards) else CARD_SHAPE
            for card, place in zip(shown, _places(room, len(shown), shape), strict=True):
                with scene.group(
                    pick=card.face if card.face in self.named else None, tip=str(card)
                ):
                    self._piece(card, place)

    def _piece(self, card: Any, place: Area) -> None:
        x, y, width, height = place
        if card.back != DIE:
            self.scene.card(place, card.face, card.back if width > 26 else "")
        elif card.face is None:
            self.scene.box(place, BACK, PAPER, width / 6)
            self.scene.text(x + width / 2, y + height / 2, "?", width / 2, bold=True)
        elif card.face.isdecimal() and int(card.face) in PIPS:
            self.scene.die(x, y, width, int(card.face))
        else:
            self.scene.card(place, card.face)

    def _tile(self, field: tuple[str, Any], area: Area) -> None:
        name, value = field
        is_seat = name.rpartition("_")[2] in SEAT_WORDS and type(value) is int
        text = SEATS[value].name if is_seat and value in self.seats else _words(value)
        self.scene.box(area)
        x, y, width, height = self._heading(name, area)
        size = min(height * 1.1, 34) if len(text) <= 16 else 15
        self.scene.text(x + width / 2, y + height / 2, text, size, bold=True, fit=width)
        self.scene.watch(f"field {name}", area, text)

    def _grid(self, name: str, rows: list[list[Cell]], area: Area) -> None:
        scene = self.scene
        scene.box(area)
        x, y, width, height = self._heading(name, area)
        side = min(width / len(rows[0]), height / len(rows))
        left = x + (width - side * len(rows[0])) / 2
        moves = {str(move.parts): str(move) for move in self.view.candidates()}
        for r, row in enumerate(rows):
            for c, (key, value) in enumerate(row):
                cell = (left + c * side + 1, y + r * side + 1, side - 2, side - 2)
                text = "" if value is None else _words(value)
                with scene.group(move=moves.get(key), pick=key if key in self.named else None):
                    scene.box(cell, FELT, None, 3)
                    middle = cell[0] + side / 2 - 1, cell[1] + side / 2 - 1
                    scene.text(*middle, text, side / 2, CHALK, bold=True, fit=side - 6)
                scene.watch(f"field {name} {key}", cell, text)


def _places(area: Area, count: int, shape: float) -> list[Area]:
    """The largest places of this width-to-height shape that fit, centred, none overlapping."""
    x, y, width, height = area

    def tall(rows: int) -> float:
        return min((height + 3) / rows - 3, ((width + 3) / ceil(count / rows) - 3) / shape)

    rows = max(range(1, count + 1), key=tall)
    h, across = max(4.0, min(tall(rows), 64 / shape)), ceil(count / rows)
    top = y + (height - rows * (h + 3) + 3) / 2
    return [
        place
        for row, first in enumerate(range(0, count, across))
        for place in Scene.fan(
            (x, top + row * (h + 3), width, h), min(across, count - first), h * shape
        )
    ]


def _words(value: object) -> str:
    """A field's value as a player would write it."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return f"{value:.0f}" if value.is_integer() and abs(value) < 1e15 else f"{value:g}"
    if isinstance(value, Mapping):
        text = ", ".join(f"{_words(key)}: {_inner(item)}" for key, item in value.items())
    elif isinstance(value, Collection) and not isinstance(value, str):
        items = list(map(_inner, value))
        text = ", ".join(sorted(items) if isinstance(value, set | frozenset) else items)
    else:
        text = "" if value is None else str(value)
    return (text if len(text) <= MOST_LETTERS else f"{text[:MOST_LETTERS]}…") or "–"


def _inner(value: object) -> str:
    nested = isinstance(value, Collection) and not isinstance(value, str)
    return f"({_words(value)})" if nested else _words(value)
