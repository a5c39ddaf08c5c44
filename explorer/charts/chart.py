"""A chart as plain data. One Bokeh figure can show any chart, so live updates only swap data."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from math import ceil, floor, isfinite, log10
from typing import NamedTuple

from explorer.analysis.statistics.estimates import Estimate
from explorer.charts.answers import Answer

# Colours that follow the theme. Any CSS colour works too.
INK, FAINT, PAPER = "ink", "faint", "paper"
HEAT, WARN = "#2b83c6", "#d5490f"


class Axis(NamedTuple):
    """`low` above `high` turns it round. `ticks` names places; an empty label hides the axis."""

    label: str = ""
    low: float = 0
    high: float = 1
    ticks: Mapping[float, str] | None = None
    slant: bool = False


def categories(
    label: str, names: Sequence[str], *, down: bool = False, slant: bool = False
) -> Axis:
    """An axis with a name at 0, 1, 2...; `down` runs it from the top."""
    ends = (len(names) - 0.5, -0.5) if down else (-0.5, len(names) - 0.5)
    return Axis(label, *ends, dict(enumerate(names)), slant)


def whole_numbers(label: str, low: float, high: float, margin: float = 0) -> Axis:
    """An axis with round whole-number ticks, and `margin` of its length spare at the end."""
    span = max(high - low, 1)
    step = next(m * 10**e for e in range(19) for m in (1, 2, 5) if span / (m * 10**e) <= 8)
    ticks = range(-int(-low // step) * step, int(low + span) + 1, step)
    return Axis(
        label, low - span * 0.04, low + span * (1.04 + margin), {t: f"{t:,}" for t in ticks}
    )


def round_step(span: float, most: int) -> float:
    power = 10.0 ** floor(log10(span / most))
    return next(m * power for m in (1, 2, 5, 10) if span / (m * power) <= most)


def numbers(label: str, values: Sequence[float], scale: float = 1, form: str = "{:,g}") -> Axis:
    """An axis that holds the values, with round ticks written as `form` of `scale` times each."""
    finite = [value for value in values if isfinite(value)] or [0]
    low, high = min(finite), max(finite)
    spare = (high - low) * 0.07 or 1 / scale
    low, high = low - spare, high + spare
    step = round_step(high - low, 7)
    places = (i * step for i in range(ceil(low / step), floor(high / step) + 1))
    return Axis(label, low, high, {place: form.format(round(place * scale, 9)) for place in places})


def percent(label: str) -> Axis:
    return Axis(label, -0.04, 1.06, {i / 4: f"{25 * i}%" for i in range(5)})


def through_the_game() -> Axis:
    return percent("Share of the game played")._replace(low=-0.02, high=1.04)


def short(name: str, letters: int = 18) -> str:
    return name if len(name) <= letters else f"{name[: letters - 1]}…"


def chance_text(chance: Fraction | float) -> str:
    """A short fraction where there is one, else a percentage."""
    if isinstance(chance, Fraction | int) and chance.denominator < 100:
        return str(chance)
    if 0 < chance < 0.0005 or 0.9995 <= chance < 1 - 1e-9:
        return "<0.1%" if chance < 0.5 else ">99.9%"
    return f"{float(chance):.0%}" if 0.01 <= chance <= 0.99 else f"{float(chance):.1%}"


class Cell(NamedTuple):
    """A rectangle centred on (x, y). `tip` shows on hover; a click sends `target`."""

    x: float
    y: float
    width: float = 0.94
    height: float = 0.92
    colour: str = HEAT
    alpha: float = 1
    tip: str = ""
    target: str = ""


class Band(NamedTuple):
    """A filled outline, such as an interval around a curve."""

    xs: Sequence[float]
    ys: Sequence[float]
    colour: str = HEAT
    alpha: float = 0.2


class Line(NamedTuple):
    xs: Sequence[float]
    ys: Sequence[float]
    colour: str = INK
    width: float = 2
    alpha: float = 1
    dash: str = "solid"


class Dot(NamedTuple):
    x: float
    y: float
    colour: str = INK
    size: float = 8
    marker: str = "circle"
    alpha: float = 1
    outline: str = PAPER
    tip: str = ""
    target: str = ""


class Label(NamedTuple):
    """Text at (x, y), moved by (dx, dy) pixels."""

    x: float
    y: float
    text: str
    colour: str = INK
    size: int = 13
    align: str = "center"
    bold: bool = False
    dx: float = 0
    dy: float = 0


@dataclass
class Chart:
    """What to draw, and in `reading` a sentence that says how to read it."""

    title: str
    reading: str = ""
    x: Axis = field(default_factory=Axis)
    y: Axis = field(default_factory=Axis)
    cells: list[Cell] = field(default_factory=list)
    lines: list[Line] = field(default_factory=list)
    dots: list[Dot] = field(default_factory=list)
    labels: list[Label] = field(default_factory=list)
    bands: list[Band] = field(default_factory=list)
    click_hint: str = ""  # what a click does in a live panel, and nowhere else
    # By target. Each is worked out only on a click, and is never sent with the chart.
    answers: dict[str, Callable[[], Answer]] = field(
        default_factory=dict, compare=False, repr=False
    )

    @property
    def live_reading(self) -> str:
        return f"{self.reading} {self.click_hint}".strip()

    @property
    def ruled(self) -> bool:
        """Whether to draw level grid lines: behind curves, but not through rows of cells."""
        return bool(self.y.label and self.lines and self.y.low < self.y.high)

    @classmethod
    def message(cls, title: str, text: str) -> "Chart":
        """A chart with nothing to plot, and a few words on why."""
        return cls(title, text, labels=[Label(0.5, 0.5, title, FAINT, 15)])

    def heat(
        self,
        x: float,
        y: float,
        chance: Fraction | float,
        tip: str,
        *,
        text: str | None = None,
        colour: str = HEAT,
        target: str = "",
        size: int = 13,
    ) -> None:
        """A heat-map cell, shaded by a chance and labelled with it."""
        shade = 0.12 + 0.6 * float(chance) if chance else 0.09
        self.cells.append(
            Cell(x, y, colour=colour if chance else FAINT, alpha=shade, tip=tip, target=target)
        )
        text = chance_text(chance) if text is None else text
        if text:
            self.labels.append(Label(x, y, text, INK if chance else FAINT, size, bold=chance == 1))

    def bar(
        self, y: float, value: float, colour: str, tip: str, text: str = "", *, target: str = ""
    ) -> None:
        """A bar from 0 along row `y`, with `text` to its right."""
        self.cells.append(Cell(value / 2, y, abs(value), 0.6, colour, 0.85, tip, target))
        if text:
            self.labels.append(Label(max(value, 0), y, text, INK, 12, "left", dx=4))

    def interval(
        self, y: float, estimate: Estimate, dot: tuple[str, float, str], tip: str, text: str = ""
    ) -> None:
        """A 95% bar along row `y`, with a dot (colour, size, marker) and `text` above it."""
        (colour, size, marker), x = dot, self.x
        bar = [max(estimate.low, x.low), min(estimate.high, x.high)]
        self.lines += [Line(bar, [y, y], colour, 4)] * estimate.has_interval
        self.dots.append(Dot(estimate.value, y, colour, size, marker, tip=tip))
        if text:
            place = (estimate.value - x.low) / (x.high - x.low)
            align = "left" if place < 0.25 else "right" if place > 0.75 else "center"
            self.labels.append(Label(estimate.value, y, text, INK, 12, align, dy=-3 - size))

    def par(self, x: float, y: float) -> None:
        """A dashed mark beside row `y`, at the value that its bar is judged against."""
        self.lines.append(Line([x, x], [y - 0.1, y + 0.4], INK, 1.5, 0.8, "dashed"))

    def name_lines(self, ends: Sequence[tuple[float, float, str, str]], rows: int = 16) -> None:
        """Write (x, y, name, colour) beside the ends of lines, moved apart where they crowd."""
        gap, placed = abs(self.y.high - self.y.low) / rows, list[float]()
        for _, y, *_ in (ordered := sorted(ends, key=lambda end: end[1])):
            placed.append(max(y, placed[-1] + gap) if placed else y)
        ceiling = max(self.y.high, self.y.low) - gap / 2
        for (x, _, name, colour), y in zip(ordered[::-1], placed[::-1], strict=True):
            y = min(y, ceiling)
            ceiling = y - gap
            self.labels.append(Label(x, y, name, colour, 12, "left", True, dx=9))
