"""People's results beside bots', each with its interval."""

from explorer.charts.chart import FAINT, Chart, categories, numbers
from explorer.charts.simulations import Beside, colour_of, groups_of
from explorer.text.wording import unknown


def beside_chart(both: Beside, of: str = "win rates") -> Chart:
    if of not in (groups := groups_of(both.people)):
        raise unknown("group of measures", of, groups)
    runs = {"people": both.people, "bots": both.bots}
    rows = [
        (row.measure, f"{row.name}, {who}", who, run.estimate(row.measure))
        for row in groups[of]
        for who, run in runs.items()
        if run.has(row.measure)
    ]
    if not rows:
        return Chart.message(f"No {of} to show", "These games have none.")
    first = rows[0][0]
    ends = [end for *_, each in rows for end in (each.low, each.value, each.high)]
    x = numbers(f"Mean {first.unit(both.people.game)}", ends)
    if first.is_rate:
        x = numbers("Share of games", ends, 100, "{:g}%")
    down = categories(" ", [name for _, name, *_ in rows], down=True)._replace(high=-0.9)
    chart = Chart(of.replace("_", " ").capitalize(), "Each bar is a 95% interval.", x, down)
    for y, (measure, name, who, estimate) in enumerate(rows):
        (colour, marker), text = colour_of(measure), measure.text(estimate)
        dot = colour if who == "people" else FAINT, 13, marker
        chart.interval(y, estimate, dot, f"{name}: {text}.", text)
    return chart
