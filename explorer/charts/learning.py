"""The learning curve."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from explorer.charts.chart import (
    FAINT,
    HEAT,
    Band,
    Chart,
    Dot,
    Label,
    Line,
    numbers,
    percent,
    whole_numbers,
)
from explorer.learning.trials import WINS

if TYPE_CHECKING:
    from explorer.learning.bot import Point

TITLE = "Learning curve"


def learning_chart(curve: "Sequence[Point]") -> Chart:
    """How the network did against one fixed rival, as its games went by."""
    if not curve:
        return Chart.message(TITLE, "The first point comes in a few seconds.")
    xs, trials = [point.games for point in curve], [point.yardstick for point in curve]
    lows, values, highs = (
        [getattr(t.result, end) for t in trials] for end in ("low", "value", "high")
    )
    last, par = trials[-1], trials[-1].par
    chart = Chart(
        TITLE,
        f"Each point is a trial against {last.rival}, with seats rotated and a 95% interval. "
        "The dashed line is what an equal would get.",
        whole_numbers("Games against itself", 0, max(10, xs[-1])),
        percent("Share of wins") if last.unit == WINS else numbers(last.unit, [*lows, *highs, par]),
    )
    chart.bands.append(Band([*xs, *xs[::-1]], [*lows, *highs[::-1]]))
    chart.lines += [Line([0, xs[-1]], [par, par], FAINT, 1, dash="dashed"), Line(xs, values, HEAT)]
    chart.dots += [
        Dot(x, t.result.value, HEAT, tip=repr(t)) for x, t in zip(xs, trials, strict=True)
    ]
    chart.labels.append(Label(xs[-1], par, "par", FAINT, align="right", dy=10))
    return chart
