"""What a click on a figure asks to have explained. It travels as the cell's or dot's target."""

import json
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from explorer.charts.answers import Answer
from explorer.charts.chart import Chart

ASK = "Click any odds to see why."


class Asked(NamedTuple):
    zones: list[str]
    faces: list[str]
    at: int | None
    note: str
    step: int | None = None  # that the click also goes to

    @property
    def zone(self) -> str | None:
        return next(iter(self.zones), None)


def why(
    zone: str | Sequence[str] = (),
    face: str | Sequence[str] = (),
    at: int | None = None,
    note: str = "",
) -> str:
    """A target that opens `belief.explain` for each zone, under a `note` on the figure itself."""
    zones, faces = ([each] if isinstance(each, str) else list(each) for each in (zone, face))
    return f"why {json.dumps([zones, faces, at, note], ensure_ascii=False)}"


def answered(
    chart: Chart, figure: str, answer: Callable[[], Answer], step: int | None = None
) -> str:
    """A target that opens `answer()` under the words `figure`, and goes to any `step`."""
    heading = f"{figure.rstrip('.')}."
    target = f"why {json.dumps([[], [], None, heading, step], ensure_ascii=False)}"
    chart.answers[target] = answer
    return target


def answerable(chart: Chart) -> Chart:
    """A percentage that has no answer of its own is answered with how the chart finds it."""

    def target(tip: str, own: str) -> str:
        return own or (why(note=f"{tip.rstrip('.')}. {chart.reading}") if "%" in tip else "")

    cells = [cell._replace(target=target(cell.tip, cell.target)) for cell in chart.cells]
    dots = [dot._replace(target=target(dot.tip, dot.target)) for dot in chart.dots]
    return replace(chart, cells=cells, dots=dots)


def asked(target: str) -> Asked:
    """It reads "focus ZONE" too, as a question about the whole zone."""
    kind, _, rest = target.partition(" ")
    if kind == "focus":
        return Asked([rest], [], None, "")
    return Asked(*json.loads(rest if kind == "why" else target))
