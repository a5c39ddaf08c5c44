"""The board that a game gets when it draws none of its own.

Zones named "hand 0", "hand 1"... and lists with an entry a seat go on the seats' mats. Boards, and
the other zones and fields, lie above or beside them. A field's value may say what to draw in its
place: `drawn(name)` gives fields by name.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from math import ceil
from typing import Any

from explorer.drawing.blocks import (
    GAP,
    LABEL,
    Block,
    Rows,
    best_layout,
    draw_rows,
    heading,
    height_of,
    packed,
)
from explorer.drawing.clicks import Clicks
from explorer.drawing.field_boards import FieldBoards
from explorer.drawing.maps import is_map
from explorer.drawing.mat_lines import MatLines
from explorer.drawing.palette import CHALK, FELT, MUTED, SEATS
from explorer.drawing.scene import Area, Scene, ems
from explorer.drawing.tiles import Tiles
from explorer.drawing.values import is_by_seat, is_seat_order, without_arrays, words_of
from explorer.drawing.zones import CARD_SHAPE, FEW, Details, ZoneDrawing

MOST_CHOICES = 24  # that are drawn to be clicked


def default_board(
    view: Any,
    zones: Mapping[str, Any],
    scored: bool,
    details: Callable[[str], Details | None] = lambda face: None,
    start: Mapping[str, Any] | None = None,
    owners: Mapping[str, int] | None = None,
) -> Scene:
    """These zones of a view, each with its `Zone`, and its fields, with each seat's on its mat.

    `start` has the public fields as they were set up. `owners` has those whose numbers are
    seats, each with its number for the first.
    """
    return _Board(view, zones, scored, details, start or {}, owners or {}).scene


class _Board:
    def __init__(
        self,
        view: Any,
        zones: Mapping[str, Any],
        scored: bool,
        details: Callable[[str], Details | None],
        start: Mapping[str, Any],
        owners: Mapping[str, int],
    ) -> None:
        self.view, self.seats, self.clicks = view, range(view.game.players), Clicks(view)
        self.zones = {
            z: spec for z, spec in zones.items() if spec.drawn != "if any" or view.zones[z]
        }
        self.cards = {zone: view.zones[zone] for zone in self.zones}
        self.art = ZoneDrawing(self.clicks, faces := view.faces, details)
        self.card_width = 62 if any(map(details, faces)) else 38
        # A stem is a zone's name without its seat, as "hand " is of "hand 0".
        self.stems = [
            stem
            for stem in (zone[:-1] for zone in self.zones if re.search(r"\D0$", zone))
            if all(f"{stem}{seat}" in self.zones for seat in self.seats)
            and f"{stem}{len(self.seats)}" not in self.zones
        ]
        fields = self._fields()
        self.scored = scored or is_by_seat(fields.get("scores"), self.seats) or any(view.scores)
        self.scene = Scene(title=view.game.title)
        boards = FieldBoards(self.scene, self.clicks, self.seats).taken_from(fields, start, owners)
        own = {name: v for name, v in fields.items() if is_by_seat(v, self.seats)}
        self.shared = {name: value for name, value in fields.items() if name not in own}
        own.pop("scores", None)
        self.lines = MatLines(self.scene, own, self.seats)
        self.tiles = Tiles(self.scene, self.clicks, self.seats)
        owned = {f"{stem}{seat}" for stem in self.stems for seat in self.seats}
        self.common = [self._zone(zone) for zone in self.zones if zone not in owned]
        self.choices = self._choices()
        self.on_mats = [self._mat_zones(seat) for seat in self.seats]
        layout = best_layout(boards, self._rows)
        self.scene.width, self.scene.height = layout.width, layout.height
        layout.draw()

    def _fields(self) -> dict[str, Any]:
        fields: dict[str, Any] = {}
        for name, value in vars(self.view.state).items():
            if name.startswith("_"):
                continue
            value = without_arrays(value)
            if callable(drawn := getattr(value, "drawn", None)):
                fields |= {
                    k if k not in fields else f"{name} {k}": v for k, v in drawn(name).items()
                }
            elif is_seat_order(name, value, self.seats):
                fields[name] = ", ".join(SEATS[seat].name for seat in value)
            elif is_by_seat(value, self.seats) and all(is_map(value[seat]) for seat in self.seats):
                fields |= {f"{SEATS[seat].name}'s {name}": value[seat] for seat in self.seats}
            else:
                fields[name] = value
        return fields | self._secret_moves()

    def _secret_moves(self) -> dict[str, Any]:
        """The viewer's last of each kind. A component shows its own."""
        history = self.view.history if self.view._own_secrets() else ()
        made = {move.kind: move for seat, move in history if seat == self.view.seat}
        return {
            f"your secret {kind}": move.parts if move.parts[1:] else next(iter(move.parts), True)
            for kind, move in made.items()
            if move.secret and move.card is None and move.method not in vars(self.view.state)
        }

    def _rows(self, width: float) -> Rows:
        """All but the boards. Tiles share the zones' rows if that saves one."""
        each = (self.tiles.of(*field, width) for field in self.shared.items())
        tiles = sorted(each, key=lambda tile: tile.width > 150)
        apart = packed(self.common, width) + packed(tiles, width)
        common = min(apart, packed([*self.common, *tiles], width), key=height_of)
        mats, own = self._mats(self.seats, width), self.view.seat
        if len(self.seats) > 1 and self._hand_width(own) > mats[0][0].width * 1.1:
            others = [seat for seat in self.seats if seat != own]
            mats = self._mats(others, width) + self._mats([own], width)
        return common + packed(self.choices, width) + mats

    # Zones

    def _is_pile(self, zone: str) -> bool:
        spec = self.zones[zone]
        drawn = "pile" if spec.drawn == "if any" and len(self.cards[zone]) > FEW else spec.drawn
        return self.art.is_pile(zone, self.cards[zone], drawn, spec.held)

    def _zone(self, zone: str) -> Block:
        pile, count = self._is_pile(zone), len(self.cards[zone])
        across = 1 if pile else max(2, min(count, 13))
        # A pile of one kind of card has its name on it.
        label = "" if pile and count and self.cards[zone][-1].face == zone else zone

        def draw(area: Area) -> None:
            if label:
                self.scene.box(area)
            self._cards(zone, label, None, area)

        height = self.card_width / CARD_SHAPE + (LABEL + 8 if label else 4)
        return Block(across * (self.card_width + 3) + (12 if label else -8), height, draw)

    def _cards(self, zone: str, label: str, seat: int | None, area: Area) -> None:
        cards, pile = self.cards[zone], self._is_pile(zone)
        title = f"{label} ({len(cards)})" if len(cards) > FEW and not pile else label
        room = heading(self.scene, title, area) if label else area
        self.scene.watch(zone, (area[0] + 2, area[1] + 2, area[2] - 4, area[3] - 4), cards)
        if pile:
            self.art.pile(self.scene, zone, cards, room)
        else:
            numbered = self.zones[zone].drawn == "places"
            self.art.row(self.scene, cards, room, numbered, seat in (None, self.view.actor))

    # Mats

    def _mat_zones(self, seat: int) -> list[Block]:
        """A hand is as wide when it is empty, so that little moves. A hidden one needs less."""
        blocks = []
        for stem in self.stems:
            zones = [f"{stem}{each}" for each in self.seats]
            most = max(1 if self._is_pile(zone) else len(self.cards[zone]) for zone in zones)
            spec = self.zones[zones[seat]]
            across = min(max(most, FEW if spec.held or spec.drawn == "places" else 1), 13)
            private = self._is_private(zones[seat], seat)
            width = self.card_width * (1 if private and seat == self.view.seat else 0.8)
            if private and self.view.seat in self.seats and not self.view.faces_in(zones[seat]):
                across = across if seat == self.view.seat else min(across, 100 // int(width))
            draw = partial(self._cards, zones[seat], stem.rstrip(" _-"), seat)
            tall = width / CARD_SHAPE + LABEL + 8 + 9 * (spec.drawn == "places")
            blocks.append(Block(max(across * (width + 3), 40) + 8, tall, draw))
        return blocks

    def _hand_width(self, seat: int) -> float:
        """The room for the viewer's own hand. If that is much, its mat gets a row to itself."""
        blocks = zip(self.stems, self.on_mats[seat], strict=True) if seat in self.seats else ()
        hands = (block.width for stem, block in blocks if self._is_private(f"{stem}{seat}", seat))
        return max(hands, default=0)

    def _is_private(self, zone: str, seat: int) -> bool:
        return bool(self.zones[zone].audience == 1 << seat)

    def _mats(self, seats: Sequence[int], width: float) -> Rows:
        counts = (n for n in range(1, min(len(seats), 4) + 1) if n == 1 or width / n > 110)
        return min((self._mats_in(seats, width, across) for across in counts), key=height_of)

    def _mats_in(self, seats: Sequence[int], width: float, most: int) -> Rows:
        across = ceil(len(seats) / ceil(len(seats) / most))
        each, mats = (width - GAP * (across - 1)) / across, []
        for seat in seats:
            zones = packed(self.on_mats[seat], each * 1.25)
            cramped = max([block.width / (each * 1.25) for block in self.on_mats[seat]] + [1])
            lines = self.lines.rows(seat, each)
            height = 26 + height_of(lines, 0) + height_of(zones, 0) * cramped**0.5
            mats.append(Block(each, height, partial(self._mat, seat, lines, zones)))
        mats += [Block(each, 0, lambda area: None)] * (-len(mats) % across)
        return [mats[first : first + across] for first in range(0, len(mats), across)]

    def _mat(self, seat: int, lines: Rows, zones: Rows, area: Area) -> None:
        (x, y, width, height), scene = area, self.scene
        score = words_of(self.view.scores[seat]) if self.scored else ""
        with scene.group(**self.clicks.seat(seat)):
            scene.plate(area, seat, score, active=seat == self.view.actor)
            scene.watch(f"score {seat}", (x, y, width, 22), score)
            top = y + 24 + height_of(lines, 0)
            draw_rows(lines, (x, y + 24, width, height_of(lines, 0)), 0)
            draw_rows(zones, (x, top + 2, width, y + height - top - 2), 0)

    # Secret choices

    def _choices(self) -> list[Block]:
        """The options of a secret choice, each to be clicked."""
        asked = [
            move
            for move in self.clicks.moves
            if getattr(vars(self.view.state).get(move.method), "asking", False) is True
            and not any(self.clicks.seat(seat).get("move") == move for seat in self.seats)
        ]

        def draw(move: Any, area: Area) -> None:
            x, y, width, height = area
            refused = move not in legal
            with self.scene.group(move=str(move), tip=str(move)):
                self.scene.box(area, FELT, MUTED if refused else CHALK)
                words, ink = move.removeprefix(f"{move.kind} "), MUTED if refused else CHALK
                size = 12 if refused else 17
                self.scene.text(x + width / 2, y + height / 2, words, size, ink, fit=width - 8)

        legal = set(self.view.legal()) if asked else set()
        wide = max(
            (12 * ems(move.removeprefix(move.kind), False) + 10 for move in asked), default=0
        )
        shown = asked if len(asked) <= MOST_CHOICES else []
        return [Block(min(wide, 180), 30, partial(draw, move)) for move in shown]
