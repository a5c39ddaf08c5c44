"""The charts of a design report: one for each part."""

from explorer.analysis.simulation import Simulation
from explorer.charts.chart import (
    FAINT,
    HEAT,
    INK,
    Band,
    Cell,
    Chart,
    Dot,
    Line,
    categories,
    numbers,
    percent,
    short,
    through_the_game,
)
from explorer.charts.prices import price_chart
from explorer.charts.simulations import distribution_chart
from explorer.design.results import CHANGE, POINTS, RATE, Crosstable, Curve, Dots, Part, Prices
from explorer.drawing import SEATS

LABELLED = 6  # rows that leave room for their figures
MOST_ROWS = 16
LETTERS = 30  # of a row's name


def part_chart(part: Part) -> Chart | None:
    plot = part.plot
    if isinstance(plot, Simulation):
        return distribution_chart(plot)
    if isinstance(plot, Prices):
        return price_chart(plot)
    if isinstance(plot, Curve):
        return _curve(plot)
    if isinstance(plot, Crosstable):
        return _crosstable(plot)
    return dots_chart(plot) if plot and plot.figures else None


def dots_chart(plot: Dots) -> Chart:
    rows = [(figure, figure.estimate) for figure in plot.figures if figure.estimate]
    form, reading = rows[0][0].form, f"Each bar is a 95% interval. {plot.reading}"
    if len(rows) > MOST_ROWS:
        largest = sorted(rows, key=lambda row: -abs(row[1].value))[:MOST_ROWS]
        rows = [row for row in rows if row in largest]
        reading += f" These are the {MOST_ROWS} largest."
    marks = [figure.mark for figure, _ in rows if figure.mark is not None]
    ends = [*marks, *(end for _, each in rows for end in (each.low, each.value, each.high))]
    ends += [-plot.margin, plot.margin] * (form in (POINTS, CHANGE))
    x = numbers(
        plot.axis, ends, 100 if form in (RATE, POINTS) else 1, "{:g}" + "%" * (form == RATE)
    )
    if form == RATE and x.ticks:
        x = x._replace(ticks={at: text for at, text in x.ticks.items() if -1e-9 < at < 1 + 1e-9})
    names = [short(figure.name, LETTERS) for figure, _ in rows]
    down = categories(" ", names, down=True)._replace(high=-0.9)  # room for the top row's figure
    chart = Chart(plot.title, reading.strip(), x, down)
    if plot.margin:
        tip = "Too small to matter."
        chart.cells.append(
            Cell(0, (len(rows) - 1) / 2, 2 * plot.margin, len(rows), FAINT, 0.16, tip)
        )
        chart.lines.append(Line([0, 0], [chart.y.low, -0.5], FAINT, 1, 0.7))
    for y, (figure, estimate) in enumerate(rows):
        style = None if figure.seat is None else SEATS[figure.seat]
        colour, marker = (style.colour, style.marker) if style else (HEAT, "circle")
        if figure.mark is not None:
            chart.par(figure.mark, y)
        tip, text = f"{figure.name}: {figure.text}. {figure.note}", figure.text
        chart.interval(y, estimate, (colour, 11, marker), tip, text * (len(rows) <= LABELLED))
    return chart


def _curve(plot: Curve) -> Chart:
    x = through_the_game()
    chart = Chart(plot.title, f"The band is a 95% interval. {plot.reading}", x, percent(plot.axis))
    xs, points = list(plot.points), list(plot.points.values())
    edge = [point.low for point in points] + [point.high for point in points[::-1]]
    chart.bands.append(Band(xs + xs[::-1], edge))
    chart.lines.append(Line([0, 1], [plot.mark] * 2, INK, 1.5, 0.8, "dashed"))
    chart.lines.append(Line(xs, [point.value for point in points], HEAT, 3))
    for at, point in plot.points.items():
        chart.dots.append(Dot(at, point.value, HEAT, tip=f"At {at:.0%}: {point:.0%}."))
    return chart


def _crosstable(plot: Crosstable) -> Chart:
    names = [short(name, LETTERS) for name in plot.names]
    x = categories("The others", names, slant=len(names) > 4)
    y = categories("One side", names, down=True)
    chart = Chart(plot.title, f"Each cell is the row's share of wins. {plot.reading}", x, y)
    for i, row in enumerate(plot.rates):
        for j, won in enumerate(row):
            tip = f"{plot.names[i]} against {plot.names[j]}: {won:.1%}."
            chart.heat(j, i, won.value, tip, text=f"{won.value:.0%}")
    return chart
