"""Drawing a square, hex or graph board, with what stands on it."""

from collections.abc import Mapping, Sequence
from math import cos, dist, pi, sin
from typing import Any, NamedTuple

from explorer.drawing.clicks import Clicks
from explorer.drawing.palette import CHALK, FELT, GLOW, INK, LINE, MAT, MUTED, SEATS
from explorer.drawing.scene import Area, Scene
from explorer.drawing.values import brief_parts, words_of
from explorer.text.members import members

Spot = tuple[float, float]
CELL, COUNTED = "#3b5c5e", "#f2b880"
MARGINS = {"square": 0.55, "hex": 0.62, "graph": 0.5}
LARGEST = {"square": 72, "hex": 72, "graph": 110}  # from one cell to the next


class Plan(NamedTuple):
    """A board's geometry, in units of the distance between neighbours."""

    kind: str  # "square", "hex" or "graph"
    spots: Mapping[Any, Spot]
    labels: Sequence[tuple[str, Spot]] = ()
    borders: Sequence[tuple[int, Spot, Spot]] = ()  # a seat's edge, from end to end
    links: Sequence[tuple[Any, Any, float]] = ()
    arrows: bool = False

    @property
    def bounds(self) -> Area:
        room = MARGINS[self.kind]
        points = [(x + d, y + d) for x, y in self.spots.values() for d in (-room, room)]
        marks = [spot for _, spot in self.labels] + [
            end for _, *ends in self.borders for end in ends
        ]
        points += [(x + d, y + d) for x, y in marks for d in (-0.25, 0.25)]
        xs, ys = zip(*points, strict=True)
        return min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)


def is_map(value: object) -> bool:
    return isinstance(value, dict) and isinstance(getattr(value, "plan", None), Plan)


def owner_of(value: Any, empty: Any = None) -> int | None:
    """The seat of a stone, of a pair such as (0, "king"), or of a thing with a seat or an owner."""
    if type(value) is int:
        return None if empty == 0 or value == empty or not 0 <= value < len(SEATS) else value
    if value is None:
        return None
    if type(value) is list:  # a stack is its top piece's
        return owner_of(value[-1]) if value else None
    seat = value[0] if type(value) is tuple and value else getattr(value, "owner", None)
    seat = getattr(value, "seat", seat)
    return seat if type(seat) is int and 0 <= seat < len(SEATS) else None


def _label(value: Any) -> str:
    """What is written on a seat's piece."""
    if type(value) is list:
        return str(len(value)) if len(value) > 1 else _label(value[0])
    if type(value) is int:
        return ""
    if type(value) is tuple:
        return " ".join(map(words_of, value[1:]))
    own = members(value) or {}
    return brief_parts({name: part for name, part in own.items() if name not in ("seat", "owner")})


class MapDrawing:
    """`pawns` has each seat's cell, `marked` names cells, and `claims` gives links to seats."""

    def __init__(self, scene: Scene, clicks: Clicks, name: str, board: Any, area: Area) -> None:
        self.scene, self.clicks, self.name, self.board = scene, clicks, name, board
        self.plan: Plan = board.plan
        (x, y, width, height), (left, top, across, down) = area, self.plan.bounds
        self.unit = min(width / across, height / down, LARGEST[self.plan.kind])
        self.x = x + (width - across * self.unit) / 2 - left * self.unit
        self.y = y + (height - down * self.unit) / 2 - top * self.unit
        self._has_costs = any(cost != 1 for *_, cost in self.plan.links)
        self.radius = self.unit * (0.24 if self.plan.kind == "graph" else 0.5)

    def at(self, spot: Spot) -> Spot:
        return self.x + spot[0] * self.unit, self.y + spot[1] * self.unit

    def draw(
        self,
        pawns: Sequence[Sequence[Any]],
        marked: Mapping[str, Any],
        claims: Mapping[Any, Any],
    ) -> None:
        plan, board = self.plan, self.board
        for seat, start, end in plan.borders:
            self._line(self.at(start), self.at(end), SEATS[seat].colour, self.unit * 0.16)
        for text, spot in plan.labels:
            self.scene.text(*self.at(spot), text, min(13, self.unit * 0.5), MUTED)
        for start, end, cost in plan.links:
            self._link(start, end, cost, claims.get((start, end), claims.get((end, start))))
        free = [cell for cell, value in board.items() if value == board.empty]
        open_to = {cell for cell in free if self.clicks.is_legal(cell)}
        dotted = open_to if len(open_to) < len(free) or plan.kind == "graph" else set()
        for cell, value in board.items():
            here = [seat for each in pawns for seat, at in enumerate(each) if at == cell]
            names = [name for name, at in marked.items() if at == cell]
            self._cell(cell, value, here, names, cell in dotted)

    def _line(self, start: Spot, end: Spot, colour: str, width: float) -> None:
        ends = {"x1": start[0], "y1": start[1], "x2": end[0], "y2": end[1]}
        self.scene.shape("line", **ends, stroke=colour, stroke_width=width, stroke_linecap="round")

    def _link(self, start: Any, end: Any, cost: float, claim: object) -> None:
        a, b, seat = self.at(self.plan.spots[start]), self.at(self.plan.spots[end]), owner_of(claim)
        middle = (a[0] + b[0]) / 2, (a[1] + b[1]) / 2
        with self.scene.group(**self.clicks.link(start, end), tip=f"{start} to {end}"):
            self._line(a, b, MAT, 12)  # wide enough to click
            self._line(a, b, LINE if seat is None else SEATS[seat].colour, 3 if seat is None else 7)
            if self.plan.arrows and (length := dist(a, b)):
                dx, dy = (b[0] - a[0]) / length, (b[1] - a[1]) / length
                x, y = b[0] - dx * (self.radius + 3), b[1] - dy * (self.radius + 3)
                for side in (5, -5):
                    self._line((x, y), (x - 8 * dx - side * dy, y - 8 * dy + side * dx), MUTED, 2.5)
            if self._has_costs:
                self.scene.shape("circle", cx=middle[0], cy=middle[1], r=9, fill=MAT)
                self.scene.text(*middle, words_of(cost), 13, MUTED, fit=17)
        self.scene.watch(
            f"link {self.name} {start} {end}", (middle[0] - 9, middle[1] - 9, 18, 18), seat
        )

    def _cell(self, cell: Any, value: Any, pawns: list[int], names: list[str], dot: bool) -> None:
        scene, r, (x, y) = self.scene, self.radius, self.at(self.plan.spots[cell])
        seat, vacant = owner_of(value, self.board.empty), value == self.board.empty
        text = "" if vacant else words_of(value) if seat is None else _label(value)
        holds = [f"{SEATS[seat].name} {text}".strip() if seat is not None else text, *names]
        holds += [SEATS[pawn].name for pawn in pawns]
        tip = ": ".join(filter(None, [str(cell), ", ".join(filter(None, holds))]))
        counted = not vacant and seat is None and isinstance(value, int | float)
        with scene.group(**self.clicks.cell(cell), tip=tip):
            self._ground(x, y, COUNTED if counted else CELL, GLOW if names else None)
            if self.plan.kind != "square":  # a group's first box shows when it is picked
                scene.box((x - r + 1, y - r + 1, 2 * r - 2, 2 * r - 2), "none", None, r)
            if seat is not None:
                scene.token(x, y, seat, r * 0.76, text)
            elif text:
                scene.text(x, y, text, r * 1.05, INK if counted else CHALK, bold=True, fit=r * 1.7)
            elif dot:
                scene.shape("circle", cx=x, cy=y, r=r * 0.18, fill=MUTED)
            if self.plan.kind == "graph":
                scene.text(x, y + r + 9, cell, min(13, self.unit * 0.3), fit=self.unit * 0.98)
            self._pawns(x, y, pawns, alone=vacant and len(pawns) == 1)
        scene.watch(f"field {self.name} {cell}", (x - r * 0.8, y - r * 0.8, r * 1.6, r * 1.6), tip)

    def _ground(self, x: float, y: float, fill: str, ring: str | None) -> None:
        r, paint = self.radius, {"fill": fill, "stroke_width": 2.5 if ring else 1.5}
        if self.plan.kind == "hex":
            angles = (pi / 6 + n * pi / 3 for n in range(6))
            corners = (f"{x + r * 1.12 * cos(a):.1f},{y + r * 1.12 * sin(a):.1f}" for a in angles)
            self.scene.shape("polygon", points=" ".join(corners), stroke=ring or FELT, **paint)
        elif self.plan.kind == "square":
            size = {"x": x - r + 2, "y": y - r + 2, "width": 2 * r - 4, "height": 2 * r - 4}
            self.scene.shape("rect", **size, rx=3, stroke=ring, **paint)
        else:
            self.scene.shape("circle", cx=x, cy=y, r=r, stroke=ring or MUTED, **paint)

    def _pawns(self, x: float, y: float, seats: list[int], alone: bool) -> None:
        r, graph = self.radius, self.plan.kind == "graph"
        if alone and not graph:
            self.scene.token(x, y, seats[0], r * 0.7)
            return
        size = r * (0.5 if graph else 0.36)
        step = min(2 * size, r * (3 if graph else 1.3) / max(1, len(seats) - 1))
        for n, seat in enumerate(seats):
            across = (n - (len(seats) - 1) / 2) * step
            self.scene.token(x + across, y - r * (1.15 if graph else 0.55), seat, size)
