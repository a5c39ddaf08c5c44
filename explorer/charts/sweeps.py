"""Charts of a sweep: curves over one option, or a heat map over two."""

from explorer.analysis.simulation import Sweep
from explorer.analysis.simulation.measures import ROLE, SCORE, WIN, Measure, short
from explorer.analysis.simulation.results import NOTHING
from explorer.charts.chart import (
    FAINT,
    INK,
    Axis,
    Cell,
    Chart,
    Dot,
    Label,
    Line,
    categories,
    numbers,
)
from explorer.charts.simulations import colour_of
from explorer.drawing import SEATS
from explorer.engine.rules.settings import setting_title
from explorer.text.wording import unknown

MOST_TICKS = 14


def sweep_choices(sweep: Sweep) -> dict[str, dict[str, Measure]]:
    """What can be plotted, by name: each measure, and for curves all the seats together."""
    measures = sweep.measures()
    together = {
        name: {n: measure for n, measure in measures.items() if measure.kind == kind}
        for name, kind in (("Win rates", WIN), ("Win rates by role", ROLE), ("Scores", SCORE))
        if len(sweep.options) == 1
    }
    together = {name: group for name, group in together.items() if group}
    return together | {name: {name: measure} for name, measure in measures.items()}


def sweep_chart(sweep: Sweep, measure: str | None = None) -> Chart:
    if not sweep.played:
        return Chart.message("No games", NOTHING)
    choices = sweep_choices(sweep)
    name = next(iter(choices)) if measure is None else measure
    if name not in choices:
        raise unknown("measure", name, choices)
    if len(sweep.options) == 1:
        return _curves(sweep, name, choices[name])
    return _heat_map(sweep, name, choices[name][name])


def _axis(option: str, values: list[object]) -> Axis:
    names = [short(value, 24) for value in values]
    axis = categories(setting_title(option), names, slant=len("".join(names)) > 70)
    every = -(-len(names) // MOST_TICKS)
    return axis._replace(ticks=dict(list(enumerate(names))[::every]))


def _curves(sweep: Sweep, title: str, measures: dict[str, Measure]) -> Chart:
    ((option, values),) = sweep.options.items()
    axis, places = _axis(option, values), {value: i for i, value in enumerate(values)}
    ordered = all(type(value) is int for value in values) and len(values) > 1
    if ordered:
        places, spare = {value: value for value in values}, (max(values) - min(values)) * 0.08
        ticks = {values[int(i)]: text for i, text in (axis.ticks or {}).items()}
        axis = Axis(axis.label, min(values) - spare, max(values) + spare, ticks)
    span = axis.high - axis.low
    chart = Chart(
        f"{title} by {axis.label.lower()}",
        "Each bar is a 95% interval. Click a dot to choose that setting's games.",
        axis._replace(high=axis.high + span * 0.12 * (len(measures) > 1)),
    )
    heights, ends = list[float](), []
    for i, (name, measure) in enumerate(measures.items()):
        colour, marker = colour_of(measure)
        if measure.kind == ROLE:  # in no seat's colour
            colour, marker, name = INK, SEATS[i % len(SEATS)].marker, measure.of
        nudge, points = (i - (len(measures) - 1) / 2) * span * 0.012, []
        for index, (setting, run) in enumerate(sweep.runs.items()):
            if run.games and run.has(measure):
                e, x = run.estimate(measure), places[setting[0]] + nudge
                tip = f"{sweep.grid.label(setting)}. {name}: {measure.text(e)}."
                target = f"setting {index}"
                chart.dots.append(Dot(x, e.value, colour, 11, marker, tip=tip, target=target))
                chart.lines += [Line([x, x], [e.low, e.high], colour, 2, 0.7)] * e.has_interval
                points.append((x, e.value))
                heights += [e.low, e.value, e.high]
        points.sort()
        if ordered:
            chart.lines.append(Line([x for x, _ in points], [y for _, y in points], colour))
        ends.append(
            (axis.high - span * 0.03, points[-1][1], name.removesuffix(f" {measure.kind}"), colour)
        )
    if measure.is_rate:
        chart.y = numbers("Share of games", heights, 100, "{:g}%")
    else:
        chart.y = numbers(f"Mean {measure.unit(sweep.game) or title.lower()}", heights)
    chart.name_lines(ends if len(ends) > 1 else [])
    return chart


def _heat_map(sweep: Sweep, name: str, measure: Measure) -> Chart:
    (across, xs), (up, ys) = sweep.options.items()
    estimates = {s: run.estimate(measure) for s, run in sweep.played.items() if run.has(measure)}
    low, high = (end(e.value for e in estimates.values()) for end in (min, max))
    chart = Chart(
        name,
        f"Stronger colour is higher: from {measure.figure(low)} to {measure.figure(high)}. "
        "Shades mean little where the 95% intervals overlap. Click a cell to choose its games.",
        _axis(across, xs),
        _axis(up, ys)._replace(slant=False),
    )
    indexes = {setting: i for i, setting in enumerate(sweep.runs)}
    roomy, legible = len(xs) <= 5 and len(ys) <= 7, len(xs) <= 11 and len(ys) <= 16
    for x, first in enumerate(xs):
        for y, second in enumerate(ys):
            if (setting := (first, second)) not in estimates:
                why = sweep.grid.refused.get(setting, "No figure for this setting.")
                chart.cells.append(Cell(x, y, colour=FAINT, alpha=0.09, tip=why))
                chart.labels.append(Label(x, y, "–", FAINT))
                continue
            e = estimates[setting]
            shade = 0.12 + 0.5 * ((e.value - low) / (high - low) if high > low else 0.5)
            tip = f"{sweep.grid.label(setting)}. {name}: {measure.text(e)}."
            colour, target = colour_of(measure)[0], f"setting {indexes[setting]}"
            chart.cells.append(Cell(x, y, colour=colour, alpha=shade, tip=tip, target=target))
            if legible:
                text = measure.figure(e.value)
                chart.labels.append(
                    Label(x, y, text, INK, 11 + 3 * roomy, bold=True, dy=-7 * roomy)
                )
            if roomy:
                chart.labels.append(Label(x, y, measure.interval(e), INK, 11, dy=9))
    return chart
