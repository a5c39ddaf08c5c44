"""Score curves."""

from collections.abc import Sequence
from statistics import fmean
from typing import Any

from explorer.analysis.simulation.measures import side_name
from explorer.charts.chart import FAINT, INK, Cell, Chart, Dot, Label, Line, whole_numbers
from explorer.drawing import SEATS
from explorer.engine import Game, Timeline
from explorer.engine.play.node import Node
from explorer.engine.play.position import Position
from explorer.text.wording import listed

MAX_POINTS = 400
MAX_CLICKS = 240


def _thinned(count: int, most: int, *always: int) -> list[int]:
    return sorted({*range(0, count, -(-count // most)), count - 1, *always})


def _steps(points: Sequence[tuple[int, float]]) -> tuple[list[float], list[float]]:
    """The corners of a staircase through the points."""
    xs: list[float] = [points[0][0]]
    ys = [points[0][1]]
    for x, y in points[1:]:
        if y != ys[-1]:
            xs += [x, x]
            ys += [ys[-1], y]
    return [*xs, points[-1][0]], [*ys, ys[-1]]


def score_chart(
    timeline: Timeline, other: Node | None = None, frame: Position | None = None, rows: int = 16
) -> Chart:
    """A curve a seat along the current line, and dashed along the line through `other`.

    With `frame`, the line ends at that instant, so that a showdown is not given away.
    `rows` is how many lines of text the chart is tall.
    """
    game, nodes = timeline.game, timeline.line()
    here, line = nodes.index(timeline.node), [node.position for node in nodes]
    if frame:
        line[here:] = [frame]
    scores = {i: line[i].scores() for i in _thinned(len(line), MAX_POINTS, here)}
    branch = timeline.line(other) if other else []
    others = (
        {i: branch[i].position.scores() for i in _thinned(len(branch), MAX_POINTS)} if other else {}
    )
    values = [value for row in (*scores.values(), *others.values()) for value in row]
    low, high = min(values), max(values)
    chart = standing_chart(game, here, scores[here], max(len(line), len(branch)), low, high)
    chart.reading += " Dashed: the other branch." * bool(other)
    _mark_rounds(chart, line, list(scores))
    for side, dot in zip(game.sides, chart.dots, strict=True):
        lift, colour = dot.y - side_score(scores[here], side), SEATS[side[0]].colour
        points = [(step, side_score(row, side) + lift) for step, row in scores.items()]
        chart.lines.append(Line(*_steps([p for p in points if p[0] <= here]), colour, 2.5))
        chart.lines.append(Line(*_steps([p for p in points if p[0] >= here]), colour, 2, 0.4))
        if others:
            dashed = [(step, side_score(row, side) + lift) for step, row in others.items()]
            chart.lines.append(Line(*_steps(dashed), colour, 2, 0.9, "dashed"))
    name_sides(chart, game, len(line) - 1, scores[len(line) - 1], rows)
    _make_clickable(chart, line)
    return chart


def side_score(scores: Sequence[float], side: Sequence[int]) -> float:
    return fmean([scores[seat] for seat in side])


def standing_chart(
    game: Game[Any], step: int, scores: Sequence[float], length: int, low: float, high: float
) -> Chart:
    """A score chart before its curves: axes for `length` steps, and a dot a side at `step`."""
    # The axes grow in jumps, so that most steps leave them still.
    steps = -(-max(length, 2) // 10) * 10
    low, high = min(0, low // 5 * 5), max(1, -(-high // 5) * 5)
    chart = Chart(
        f"{game.score_name.capitalize()} by step",
        f"Each seat's {game.score_name} at each step; the upright line is now. Click to go to a "
        "step.",
        whole_numbers("Step", 0, steps, 0.2 * max(map(len, game.sides))),
        whole_numbers(game.score_name.capitalize(), low, high, 0.08),
    )
    chart.lines.append(Line([step, step], [chart.y.low, chart.y.high], INK, 1.5, 0.7))
    for i, side in enumerate(game.sides):
        lift = (i - (len(game.sides) - 1) / 2) * (high - low) * 0.008  # level scores stay visible
        style, now = SEATS[side[0]], side_score(scores, side)
        tip = f"{listed(SEATS[member].name for member in side)}: {now:g}"
        chart.dots.append(Dot(step, now + lift, style.colour, 11, style.marker, tip=tip))
    return chart


def name_sides(
    chart: Chart, game: Game[Any], step: int, scores: Sequence[float], rows: int = 16
) -> None:
    """Name each curve at its end."""
    ends = [
        (step, side_score(scores, side), side_name(game, side[0]), SEATS[side[0]].colour)
        for side in game.sides
    ]
    chart.name_lines(ends, rows)


def scores_tip(step: int, scores: Sequence[float]) -> str:
    return f"Step {step}: " + ", ".join(f"{SEATS[i].name} {n:g}" for i, n in enumerate(scores))


def _mark_rounds(chart: Chart, line: list[Position], steps: list[int]) -> None:
    starts: dict[int, int] = {}
    for step in steps:
        if number := line[step].round():
            starts.setdefault(number, step)
    for number, step in list(starts.items())[:: 1 + len(starts) // 12]:
        chart.lines.append(Line([step, step], [chart.y.low, chart.y.high], FAINT, 1, 0.6, "dotted"))
        chart.labels.append(Label(step, chart.y.high, f"R{number}", FAINT, 11, "left", dx=3, dy=8))


def _make_clickable(chart: Chart, line: list[Position]) -> None:
    """Unseen upright strips, each of which tells the scores at a step and jumps there."""
    steps = _thinned(len(line), MAX_CLICKS)
    middle, height = (chart.y.low + chart.y.high) / 2, chart.y.high - chart.y.low
    width = steps[1] - steps[0] if len(steps) > 1 else 1
    for step in steps:
        tip = scores_tip(step, line[step].scores())
        chart.cells.append(Cell(step, middle, width, height, FAINT, 0, tip, f"step {step}"))
