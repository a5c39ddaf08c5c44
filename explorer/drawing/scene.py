"""A scene: shapes on a felt table, some of which can be clicked."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from html import escape
from math import sqrt
from unicodedata import east_asian_width

from explorer.drawing.palette import BACK, CHALK, FELT, GLOW, INK, LINE, MAT, MUTED, PAPER, SEATS

Area = tuple[float, float, float, float]
FONT = "system-ui, 'Segoe UI', Helvetica, Arial, sans-serif"
# In ems, for the widest of the usual system fonts.
LETTER_WIDTH, CAPITAL_WIDTH, BOLD = 0.62, 0.7, 1.13
ODD_WIDTHS = dict.fromkeys("Iijl.,:;'/ ", 0.31) | dict.fromkeys("frt()-", 0.4)
ODD_WIDTHS |= dict.fromkeys("MWmw%+→▶", 0.92)
WORD = re.compile(r"\S+?(?<=[^\W\d]{2})-(?=[^\W\d]{2})|\S+")  # Mill-Ford is two, but 2-3 is one
FEW_LINES = 3  # on a card. A longer name is wrapped to the card's shape.
DIE = "die"  # the back of a card that is a face of a die
PIPS = {1: "4", 2: "08", 3: "048", 4: "0268", 5: "02468", 6: "023568"}  # cells of a 3 x 3 grid


@lru_cache(maxsize=8192)  # most of a board is the same from one step to the next
def _written(pairs: tuple[tuple[str, object], ...]) -> str:
    return "".join(
        f' {name.replace("_", "-")}="{escape(f"{v:.5g}" if isinstance(v, float) else str(v))}"'
        for name, v in pairs
        if v is not None
    )


def _attributes(values: dict[str, object]) -> str:
    return _written(tuple(values.items()))


@lru_cache(maxsize=4096)
def ems(words: str, bold: bool) -> float:
    """About how wide a text is, in its font's size. A Japanese letter is a whole em wide."""
    return (BOLD if bold else 1) * sum(
        1
        if east_asian_width(letter) in "WF"
        else ODD_WIDTHS.get(letter, CAPITAL_WIDTH if letter.isupper() else LETTER_WIDTH)
        for letter in words
    )


def wrapped(text: str, width: float, most: int, bold: bool = False) -> list[str]:
    """At most so many lines of a width in ems. Japanese breaks between any two letters."""
    lines: list[str] = []
    for word in re.findall(r"[^\s\u3000-\uffef]+\s*|\S\s*", " ".join(text[:600].split())):
        if lines and ems((lines[-1] + word).rstrip(), bold) <= width * 1.08:
            lines[-1] += word
        else:
            lines.append(word)
    lines = [line.rstrip() for line in lines]
    return (
        lines if len(lines) <= most else [*lines[: most - 1], f"{lines[most - 1]}…"][: max(most, 0)]
    )


class Scene:
    """A drawing in table units, with the origin at the top left. All text is escaped."""

    def __init__(self, width: float = 600, height: float = 380, title: str = "The table") -> None:
        self.width, self.height, self.title = width, height, title
        self._parts: list[str] = []
        self.moves: dict[str, str | None] = {}  # in the order drawn, each with its button's label
        self._spots: dict[str, tuple[Area, object]] = {}

    def shape(self, tag: str, **attributes: object) -> None:
        """Any SVG shape; `stroke_width=2` becomes `stroke-width="2"`."""
        self._parts.append(f"<{tag}{_attributes(attributes)}/>")

    def box(
        self, area: Area, fill: str = MAT, stroke: str | None = None, radius: float = 6
    ) -> None:
        x, y, width, height = area
        self.shape(
            "rect", x=x, y=y, width=width, height=height, rx=radius, fill=fill, stroke=stroke
        )

    def text(
        self,
        x: float,
        y: float,
        text: object,
        size: float = 14,
        fill: str = CHALK,
        *,
        anchor: str = "middle",
        bold: bool = False,
        fit: float | None = None,
    ) -> None:
        """One line, centred on `y`, and shrunk if need be to the width `fit`."""
        words = str(text)
        if fit and words:
            size = min(size, fit / ems(words, bold))
        style: dict[str, object] = {"x": x, "y": y + size * 0.35, "font_size": size, "fill": fill}
        style |= {"text_anchor": anchor, "font_weight": 700 if bold else 400}
        self._parts.append(f"<text{_attributes(style)}>{escape(words)}</text>")

    def card(
        self, area: Area, face: str | None, back: str = "", colour: str = BACK, ink: str = INK
    ) -> None:
        """A card showing `face`, or its back when `face` is None."""
        x, y, width, height = area
        if face is None:
            self.box(area, colour, PAPER, 4)
            self.box((x + 3, y + 3, width - 6, height - 6), "none", "#ffffff55", 2)
        else:
            self.box(area, PAPER, "#00000066", 4)
        lines = WORD.findall(words := back if face is None else face)
        if len(lines) > FEW_LINES or any(
            len(w) > FEW_LINES and ems(w, False) == len(w) for w in lines
        ):
            lines = wrapped(words, sqrt(1.3 * ems(words, True) * width / height), 8, bold=True)
        size = min(height * 0.42, height * 0.8 / max(1, len(lines)), 12 if face is None else 56)
        for i, line in enumerate(lines):
            middle = y + height / 2 + (i - (len(lines) - 1) / 2) * size * 1.1
            fill = CHALK if face is None else ink
            self.text(x + width / 2, middle, line, size, fill, bold=True, fit=width - 7)

    def slot(self, area: Area) -> None:
        """The outline of a place where a card could lie."""
        self.box(area, "none", LINE, 4)

    def pile(self, area: Area, count: int, back: str = "", colour: str = BACK) -> None:
        """A face-down stack, with its size."""
        x, y, width, height = area
        self.slot(area)
        for depth in range(min(count, 3) - 1, -1, -1):
            label = "" if depth else f"{back} {count}"
            self.card((x + 2 * depth, y + 2 * depth, width, height), None, label, colour)

    def token(self, x: float, y: float, seat: int, radius: float = 9, label: str = "") -> None:
        """A disc in a seat's colour, with `label` or the seat's initial."""
        style = SEATS[seat]
        self.shape("circle", cx=x, cy=y, r=radius, fill=style.colour, stroke=PAPER)
        self.text(x, y, label or style.name[0], radius * 1.25, style.ink, bold=True, fit=radius * 2)

    def die(self, x: float, y: float, size: float, value: int) -> None:
        """A six-sided die with its top left corner at (x, y)."""
        self.box((x, y, size, size), PAPER, INK, size / 6)
        for row, column in (divmod(int(cell), 3) for cell in PIPS[value]):
            cx, cy = x + size * (column + 1) / 4, y + size * (row + 1) / 4
            self.shape("circle", cx=cx, cy=cy, r=size / 11, fill=INK)

    def track(self, area: Area, stretches: Sequence[tuple[float, str]]) -> None:
        """A bar filled from the left by (share of its length, colour) stretches."""
        x, y, width, height = area
        self.box(area, FELT, LINE, 3)
        for share, colour in stretches:
            length = max(0.0, min(share * width, area[0] + width - x))
            self.box((x, y, length, height), colour, None, 3)
            x += length

    def plate(self, area: Area, seat: int, detail: str = "", *, active: bool = False) -> None:
        """A seat's mat, headed by its name. The seat to move gets an arrow and an outline."""
        x, y, width, _ = area
        style = SEATS[seat]
        self.box(area, MAT, CHALK if active else None)
        self.box((x, y, width, 22), style.colour)
        name = f"▶ {style.name}" if active else style.name
        self.text(x + 7, y + 11, name, 14, style.ink, anchor="start", bold=True, fit=width * 0.62)
        room = width - 22 - min(width * 0.62, 14 * ems(name, bold=True))
        self.text(x + width - 7, y + 11, detail, 14, style.ink, anchor="end", bold=True, fit=room)

    def caption(self, x: float, y: float, text: object, anchor: str = "middle") -> None:
        self.text(x, y, text, 12, MUTED, anchor=anchor)

    @staticmethod
    def grid(area: Area, columns: int, rows: int = 1, gap: float = 6) -> list[Area]:
        """Equal cells that fill `area`, row by row."""
        x, y, width, height = area
        w, h = (width - gap * (columns - 1)) / columns, (height - gap * (rows - 1)) / rows
        return [
            (x + column * (w + gap), y + row * (h + gap), w, h)
            for row in range(rows)
            for column in range(columns)
        ]

    @staticmethod
    def fan(area: Area, count: int, width: float, gap: float = 3) -> list[Area]:
        """Places for `count` cards centred in `area`, overlapping when it is too narrow."""
        x, y, room, height = area
        step = min(width + gap, (room - width) / max(1, count - 1))
        left = x + (room - width - step * (count - 1)) / 2
        return [(left + i * step, y, width, height) for i in range(count)]

    @contextmanager
    def group(
        self,
        *,
        move: str | None = None,
        pick: str | None = None,
        tip: str | None = None,
        label: str | None = None,
    ) -> Iterator[None]:
        """Shapes that act as one: a click tries `move`, or lists the moves that name `pick`.

        `label` is for the move's button, where the move's own words are not those on the table.
        """
        if move:
            self.moves.setdefault(move, label)
        button = {"role": "button", "tabindex": 0, "aria_label": tip or move or pick}
        extra = button if move or pick else {}
        self._parts.append(f"<g{_attributes({'data_move': move, 'data_pick': pick, **extra})}>")
        if tip:
            self._parts.append(f"<title>{escape(tip)}</title>")
        yield
        self._parts.append("</g>")

    def watch(self, name: str, area: Area, value: object) -> None:
        """Have `area` outlined whenever `value` differs from the step before."""
        self._spots[name] = (area, value)

    def svg(self, since: "Scene | None" = None) -> str:
        """The scene as SVG, with what changed `since` an earlier scene outlined."""
        marks = Scene()
        for name, ((x, y, width, height), value) in self._spots.items():
            if since and (name not in since._spots or since._spots[name][1] != value):
                outline = {"fill": "none", "stroke": GLOW, "stroke_width": 2.5, "rx": 6}
                size = {"x": x - 1.5, "y": y - 1.5, "width": width + 3, "height": height + 3}
                marks.shape("rect", **size, **outline, pointer_events="none", data_changed=name)
        head: dict[str, object] = {
            "xmlns": "http://www.w3.org/2000/svg",
            "viewBox": f"0 0 {self.width:g} {self.height:g}",
            "font_family": FONT,
            "role": "group",
            "aria_label": self.title,
        }
        felt = f'<rect width="{self.width:g}" height="{self.height:g}" rx="10" fill="{FELT}"/>'
        return f"<svg{_attributes(head)}>{felt}{''.join(self._parts + marks._parts)}</svg>"

    def _repr_svg_(self) -> str:
        return self.svg()
