"""Charts of many games: intervals, distributions and score fans."""

from collections.abc import Sequence
from math import floor
from typing import NamedTuple

from explorer.analysis.simulation import Comparison, Simulation
from explorer.analysis.simulation.measures import (
    DRAWN,
    ENDING,
    LENGTH,
    LOST,
    OWN,
    ROLE,
    SCORE,
    TURNS,
    UNFINISHED,
    WIN,
    Measure,
    MeasuredLine,
    scorer_name,
)
from explorer.analysis.simulation.results import NOTHING
from explorer.analysis.statistics.estimates import wilson
from explorer.charts.chart import (
    FAINT,
    HEAT,
    INK,
    Band,
    Cell,
    Chart,
    Dot,
    Label,
    Line,
    categories,
    numbers,
    round_step,
    through_the_game,
)
from explorer.drawing import SEATS
from explorer.engine.table.seats import valid_seat
from explorer.text.wording import unknown


class Beside(NamedTuple):
    """Bots' games and people's. Unlike a comparison's, they are not paired."""

    bots: Simulation
    people: Simulation

    @property
    def games(self) -> int:
        return min(self.bots.games, self.people.games)


Runs = Simulation | Comparison
GROUPS = {
    "win rates": (WIN, DRAWN, LOST, UNFINISHED),
    "roles": (ROLE,),
    "scores": (SCORE,),
    "length": (LENGTH,),
    "turns": (TURNS,),
    "endings": (ENDING, UNFINISHED),
}
MOST_BARS = 24
FAN = (0.1, 0.25, 0.5, 0.75, 0.9)


def colour_of(measure: Measure, other: str = HEAT) -> tuple[str, str]:
    """A measure's colour and marker: its seat's, if it has one."""
    if measure.kind in (WIN, SCORE):
        return SEATS[measure.of].colour, SEATS[measure.of].marker
    return other, "circle"


def _names(results: Runs | Beside) -> tuple[str, str]:
    return ("bots", "people") if isinstance(results, Beside) else ("A", "B")


def sides_of(results: Runs | Beside) -> dict[str, Simulation]:
    if isinstance(results, Beside):
        return {"A": results.bots, "B": results.people}
    return {"A": results.a, "B": results.b} if isinstance(results, Comparison) else {"": results}


def groups_of(results: Runs) -> dict[str, list[MeasuredLine]]:
    """The lines that share an axis, by name: the usual groups, then each of the author's own."""
    rows = results.rows
    groups = {
        of: [row for row in rows if row.measure.kind in kinds] for of, kinds in GROUPS.items()
    }
    for row in (row for row in rows if row.measure.kind in OWN):
        name = row.measure.of
        groups.setdefault(name + " (own)" * (name in GROUPS), []).append(row)
    return groups


def interval_chart(results: Runs, of: str = "win rates") -> Chart:
    """A dot and a 95% bar for each measure of a group; for a comparison, for each difference."""
    if not results.games:
        return Chart.message("No games", NOTHING)
    if of not in (groups := groups_of(results)):
        raise unknown("group of measures", of, groups)
    paired, rows = isinstance(results, Comparison), groups[of]
    if not rows:
        return Chart.message(
            f"No {of} to show",
            "These games have no roles." if of == "roles" else "A turn is one decision.",
        )
    shown = [row.difference if paired and row.difference else row.estimates[0] for row in rows]
    game, is_rate = next(iter(sides_of(results).values())).game, rows[0].measure.is_rate
    ends = [end for estimate in shown for end in (estimate.low, estimate.value, estimate.high)]
    title = of.replace("_", " ")
    unit = "percentage points" if is_rate else rows[0].measure.unit(game) or title
    if paired:
        margin = max(row.verdict.margin for row in rows if row.verdict)
        x = numbers(f"B minus A, in {unit}", [*ends, -margin, margin], 100 if is_rate else 1)
        reading = "A bar clear of 0 suggests a change. One within the grey shows none that matters."
    elif is_rate:
        fair = [row.estimates[0].value - row.difference.value for row in rows if row.difference]
        x = numbers("Share of games", [*ends, *fair], 100, "{:g}%")
        reading = "The dashed marks are a fair share of the games won." * bool(fair)
    else:
        x, reading = numbers(f"Mean {unit}", ends), ""
    chart = Chart(
        f"{title.capitalize()}{', B minus A' * paired}",
        f"Each bar is a 95% interval. {reading}",
        x,
        categories(" ", [row.name for row in rows], down=True),
    )
    if paired:
        chart.lines.append(Line([0, 0], [chart.y.low, chart.y.high], FAINT, 1, 0.7))
    for y, (row, estimate) in enumerate(zip(rows, shown, strict=True)):
        (colour, marker), text = colour_of(row.measure, FAINT), row.measure.text(estimate, paired)
        tip = f"{row.name}: {text}." + (f" Verdict: {row.verdict}." if row.verdict else "")
        if paired and row.verdict:
            chart.cells.append(Cell(0, y, 2 * row.verdict.margin, 1, FAINT, 0.16, tip))
        elif row.difference:
            chart.par(estimate.value - row.difference.value, y)
        chart.interval(y, estimate, (colour, 13, marker), tip, text)
    return chart


def _bins(values: Sequence[float]) -> tuple[float, float]:
    """The first bar's left edge, and the bars' width. Whole numbers fall inside a bar."""
    low, high = min(values), max(values)
    width = round_step(high - low, MOST_BARS) if high > low else 1
    if all(value == int(value) for value in values):
        width = max(1, width)
        return floor(low / width) * width - 0.5, width
    return floor(low / width) * width, width


def _legend(chart: Chart, colour: str, a: str, b: str) -> None:
    for dx, text, ink in ((10, f"▭ {a}", INK), (48 + 8 * len(a), f"■ {b}", colour)):
        chart.labels.append(Label(chart.x.low, chart.y.high, text, ink, 13, "left", True, dx, 10))


def _seat_in(results: Runs | Beside, seat: int | str) -> int:
    return valid_seat(seat, min(run.game.players for run in sides_of(results).values()))


def distribution_chart(results: Runs | Beside, seat: int | str | None = None) -> Chart:
    """How the games' lengths, or one seat's final scores, are spread."""
    if not results.games:
        return Chart.message("No games", NOTHING)
    seat = None if seat is None else _seat_in(results, seat)
    sides, measure = sides_of(results), Measure(LENGTH) if seat is None else Measure(SCORE, seat)
    columns = {name: run.values(measure) for name, run in sides.items()}
    game, (colour, _) = next(iter(sides.values())).game, colour_of(measure)
    start, width = _bins(every := list({value for each in columns.values() for value in each}))
    count = int((max(every) - start) // width) + 1
    edges, (a, b) = [start + i * width for i in range(count + 1)], _names(results)
    label = "Decisions" if seat is None else f"{scorer_name(game, seat)}'s final {game.score_name}"
    chart = Chart(
        measure.name(game),
        f"Outline: {a}. Bars: {b}. " * (len(sides) > 1) + "Whiskers are 95% intervals.",
        numbers(label, edges),
        click_hint="Click a bar to open one of its games.",
    )
    whole, top = start % 1 == 0.5 and width >= 1, 0.0
    if whole and chart.x.ticks:
        chart.x = chart.x._replace(ticks={x: t for x, t in chart.x.ticks.items() if x % 1 == 0})
    for name, run in sides.items():
        bars: list[list[int]] = [[] for _ in range(count)]
        for number, value in zip(run.numbers, columns[name], strict=True):
            bars[int((value - start) // width)].append(number)
        shares = [len(bar) / run.games for bar in bars]
        top = max(top, wilson(max(shares), run.games)[1])
        if name == "A":
            heights = [0, *(share for share in shares for _ in range(2)), 0]
            chart.lines.append(Line([edge for edge in edges for _ in range(2)], heights, INK, 1.8))
            continue
        for left, bar, share in zip(edges, bars, shares, strict=False):
            if bar:
                middle, (low, high) = left + width / 2, wilson(share, run.games)
                span = dict.fromkeys((left + whole / 2, left + width - whole / 2))
                tip = f"{' to '.join(f'{end:g}' for end in span)}: {share:.1%} "
                tip += f"({low:.1%} to {high:.1%}), such as game {bar[0]}."
                cell = (middle, share / 2, width * 0.94, share, colour, 0.65, tip, f"game {bar[0]}")
                chart.cells.append(Cell(*cell))
                chart.lines.append(Line([middle] * 2, [low, high], colour, 1.5))
    chart.y = numbers("Share of games", [0, top * 1.05], 100, "{:g}%")._replace(low=0)
    if len(sides) > 1:
        _legend(chart, colour, a, b)
    return chart


def fan_chart(results: Runs | Beside, seat: int | str = 0) -> Chart:
    """The spread of one seat's score from the start of a game to its end."""
    sides, seat = sides_of(results), _seat_in(results, seat)
    traces = {name: run.traces() for name, run in sides.items()}
    if not all(traces.values()):
        return Chart.message("No games", NOTHING)
    game, colour = next(iter(sides.values())).game, SEATS[seat].colour
    whose, games = f"{scorer_name(game, seat)}'s {game.score_name}", min(map(len, traces.values()))
    both = " In colour: {1}. Dashed: the median and the 80% of {0}.".format(*_names(results))
    chart = Chart(
        f"{whose} through the first {games:,} games",
        f"The line is the median of the first {games:,} games. The bands hold the middle 50% and "
        f"80% of them.{both * (len(sides) > 1)}",
        through_the_game(),
    )
    heights: list[float] = []
    for name, curves in traces.items():
        steps = [sorted(scores[seat] for scores in step) for step in zip(*curves, strict=True)]
        xs = [i / (len(steps) - 1) for i in range(len(steps))]
        fan = [[step[round(share * (len(step) - 1))] for step in steps] for share in FAN]
        heights += fan[0] + fan[-1]
        if name == "A":
            chart.lines += [Line(xs, fan[i], INK, 1.5 + (i == 2), 0.9, "dashed") for i in (0, 2, 4)]
            continue
        for i in (0, 1):
            chart.bands.append(Band(xs + xs[::-1], fan[i] + fan[-1 - i][::-1], colour, 0.22))
        chart.lines.append(Line(xs, fan[2], colour, 3))
        for x, low, _, median, _, high in zip(xs, *fan, strict=True):
            tip = f"At {x:.0%}: median {median:g}; 80% of games lie from {low:g} to {high:g}."
            chart.dots.append(Dot(x, median, colour, 7, SEATS[seat].marker, tip=tip))
    chart.y = numbers(whose, heights)
    return chart
