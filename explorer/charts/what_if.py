"""Charts of what each move is worth, and of the chances of winning along a line."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from explorer.analysis.statistics.estimates import Estimate
from explorer.analysis.what_if.move_values import FIELD, MoveValues
from explorer.analysis.what_if.rollouts import Sharpening
from explorer.analysis.what_if.win_chances import LEAST_TURN, TurningPoint, WinChances
from explorer.charts.answers import Answer, Shift, change_text, estimate_text, games_behind
from explorer.charts.chart import (
    FAINT,
    INK,
    PAPER,
    Axis,
    Band,
    Cell,
    Chart,
    Dot,
    Label,
    Line,
    categories,
)
from explorer.charts.curves import score_chart
from explorer.charts.why import answered
from explorer.drawing import SEATS
from explorer.engine import Timeline, seat_name
from explorer.engine.play.aims import aim_of
from explorer.engine.play.move_parts import with_colours
from explorer.engine.play.position import Position
from explorer.text.wording import listed

FEWEST_GAMES = 5  # behind a curve of chances: with fewer it is all noise
PAGE = 12  # moves in one chart
FIGURES, WIN_COLUMN, SCORE_COLUMN, RIGHT = 1.12, 1.44, 2.27, 2.3
HALF_ROWS = 12  # lines of text that fit in half a chart


def _give_or_take(score: Estimate) -> str:
    half = max(score.high - score.value, score.value - score.low) if score.has_interval else 0
    digits = 2 if abs(score.value) + half < 5 else 1 if abs(score.value) < 100 else 0
    return f"{score.value:.{digits}f}" + f" ± {half:.{digits}f}" * score.has_interval


def _aim_in_words(values: MoveValues) -> str:
    aim, name = values.aim, values.view.game.score_name
    draws = "" if aim.cooperative else " A draw is a shared win."
    best = "lowest" if aim.direction < 0 else "highest"
    return draws + f" The best move has the {best} final {name}." * aim.for_score


def _titled(title: str, estimate: Sharpening) -> str:
    return f"Provisional: {title[0].lower()}{title[1:]}" if estimate.provisional else title


def _sifting(values: MoveValues) -> Chart:
    leading = f" In the lead so far: {listed(values.leading)}." * bool(values.leading)
    return Chart.message(
        f"Sifting {len(values.moves)} moves… {values.progress:.0%}",
        f"The most promising will be played in earnest.{leading} {values.caveat}".strip(),
    )


def _standing_out(values: MoveValues) -> list[str]:
    """The finalists that are surely better than a move from the field."""
    if not values.field or values.games < 2:
        return []
    return [move for move in values.best if values.gain(FIELD, move).low > 0]


def move_chart(values: MoveValues, first: int = 0) -> Chart:
    """A row a move, from the `first` best. A short list keeps its order, so that it holds still.

    Where many moves were sifted, it has the finalists and one row for all the rest.
    """
    ranked, style, game = list(values), SEATS[values.seat], values.view.game
    if not 0 <= first < len(values.moves):
        raise ValueError(f"first must be from 0 to {len(values.moves) - 1}, not {first}.")
    if values.sifts and not values.games:
        return _sifting(values)
    if not ranked:
        return Chart.message("Playing on…", "The first games are being played.")
    few = len(values.moves) <= PAGE
    moves = [m for m in values.moves if m in ranked] if few else ranked[first : first + PAGE]
    rows = len(values.moves) if few else PAGE
    count = len(values.moves)
    place = "" if few else f" ({first + 1} to {min(first + rows, count)} of {count})"
    title, starred = f"What each of {style.name}'s moves is worth", _standing_out(values)
    if values.sifts and not first:
        moves = [*values.best, FIELD]
        title, rows, place = f"The most promising of {style.name}'s {count} moves", len(moves), ""
    level = len(moves) > 1 and values.games >= 20 and len({values[m] for m in moves}) == 1
    lead = (
        "With these bots, all are level."
        if level
        else "Click a move to play it, or its figures for why."
    )
    lead = values.caveat or lead
    if starred:
        lead += f" ★ is surely better than {FIELD}."
    elif values.sifts and values.done:
        lead += " None is surely better than the rest."
    on_show = {*moves, ranked[0]}
    names = {m: with_colours(m, game) for m in values.moves if m in on_show} | {FIELD: FIELD}
    chart = Chart(
        _titled(title, values),
        f"{lead} {values.basis}{_aim_in_words(values)}",
        Axis(f"{style.name}'s chance of winning", -0.06, RIGHT, {0: "0%", 0.5: "50%", 1: "100%"}),
        categories(f"Move{place}", [f"{'★ ' * (m in starred)}{names[m]}" for m in moves])._replace(
            low=rows - 0.5, high=-0.5 - 0.07 * rows
        ),
    )
    heads = -0.5 - 0.03 * rows
    chart.labels.append(Label(WIN_COLUMN, heads, "wins", FAINT, 12, "right"))
    scored, final = values.aim.scored, f"final {game.score_name}"
    chart.labels += [Label(SCORE_COLUMN, heads, final, FAINT, 12, "right")] * scored
    chart.lines += [Line([x, x], [-0.5, rows - 0.5], FAINT, 1, 0.35) for x in (0, 0.5, 1)]
    for y, move in enumerate(moves):
        (win, score, unfinished), target = values[move], "" if move == FIELD else f"move {move}"
        tip = f"{names[move]}: wins {win:.0%}{f', {final} {_give_or_take(score)}' * scored}."
        if move != ranked[0] and (move == FIELD or move in values.finalists):
            tip += f" Against {names[ranked[0]]} in the same worlds: "
            tip += f"{values.difference(ranked[0], move):+.0%}."
        tip += f" {unfinished} unfinished." * bool(unfinished)
        chart.cells.append(
            Cell(FIGURES / 2 - 0.03, y, FIGURES + 0.06, 0.92, FAINT, 0.08, tip, target)
        )
        games = f"{style.name} won {games_behind(win)} played on from there. {tip}"
        basis = f"{games}{_aim_in_words(values)} {values.caveat} These are {values.basis}"
        figure = f"{style.name}'s chance of winning after {names[move]}"
        asks = answered(chart, figure, partial(Answer, assumed=basis))
        middle, width = (FIGURES + RIGHT) / 2, RIGHT - FIGURES
        chart.cells.append(Cell(middle, y, width, 0.92, FAINT, 0.08, "Click to see why.", asks))
        chart.lines.append(Line([win.low, win.high], [y, y], style.colour, 3, 0.55))
        chart.dots.append(Dot(win.value, y, style.colour, 10, style.marker, tip=tip, target=target))
        chart.labels.append(Label(WIN_COLUMN, y, f"{win.value:.0%}", INK, 12, "right", True))
        chart.labels += [Label(SCORE_COLUMN, y, _give_or_take(score), INK, 12, "right")] * scored
    return chart


def _why_wins(
    side: tuple[int, ...],
    curve: Mapping[int, Estimate],
    step: int,
    turns: Sequence[TurningPoint],
    basis: str,
) -> Answer:
    """The games behind a side's chance at a step, and the turning points on the way to it."""
    name, chance, moved = listed(map(seat_name, side)), curve[step], []
    for turn in (turn for turn in turns if turn.step <= step):
        before, after = curve[turn.since], curve[turn.step]
        own = turn._replace(side=side, before=before, after=after)
        if abs(own.change) >= LEAST_TURN:
            words = change_text(f"{before:.0%}", estimate_text(after), own.change > 0)
            moved.append(Shift(turn.step, own.story, words))
    if chance.low == chance.high:
        return Answer(f"The game is over, so it is {chance.value:.0%}.", shifts=moved)
    games = f"{name} won {games_behind(chance)} played on from there: {chance:.0%}."
    return Answer("", f"{games} {basis}", moved)


def win_chart(chances: WinChances, x: Axis) -> Chart:
    """A curve a side with its 95% band, and a number on each turning point."""
    steps = chances.steps
    chart = Chart(
        "Chance of winning by step",
        f"{chances.caveat or 'Numbers mark turning points.'} The bands are {chances.basis}",
        x,
        Axis("Chance of winning", -0.06, 1.08, {0: "0%", 0.5: "50%", 1: "100%"}),
    )
    if not steps or chances.chance(steps[0], 0).games < min(FEWEST_GAMES, chances.wanted):
        chart.reading = f"The first games from each step are being played. {chances.caveat}".strip()
        chart.labels.append(Label((x.low + x.high) / 2, 0.75, "Playing on…", FAINT, 15))
        return chart
    ends, targets = [], dict[tuple[int, int], str]()
    draws = "" if aim_of(chances.game).cooperative else "A draw counts as a shared win. "
    basis = f"{draws}{chances.caveat} These are {chances.basis}"
    for side in aim_of(chances.game).sides:
        style, name = SEATS[side[0]], listed(map(seat_name, side))
        curve = [chances.chance(step, side[0]) for step in steps]
        lows, highs = [point.low for point in curve], [point.high for point in curve]
        chart.bands.append(Band([*steps, *steps[::-1]], [*lows, *highs[::-1]], style.colour, 0.16))
        chart.lines.append(Line(steps, [point.value for point in curve], style.colour))
        points = dict(zip(steps, curve, strict=True))
        for step, point in points.items():
            tip = f"Step {step}: {name} wins {point:.0%}"
            answer = partial(_why_wins, tuple(side), points, step, chances.turning_points, basis)
            # It has no number, so that a click still finds its answer while the figures sharpen.
            figure = f"The chance of a win for {name} at step {step}"
            target = targets[side[0], step] = answered(chart, figure, answer, step)
            seen = step == steps[-1]  # the others are there for their tips
            chart.dots.append(
                Dot(step, point.value, style.colour, 10, style.marker, seen, PAPER, tip, target)
            )
        ends.append((steps[-1], curve[-1].value, "+".join(map(seat_name, side)), style.colour))
    chart.name_lines(ends, HALF_ROWS)
    chart.click_hint = "Click a curve to see why."
    for number, turn in enumerate(chances.turning_points, 1):
        seat = turn.side[0]
        spot, colour = (turn.step, chances.chance(turn.step, seat).value), SEATS[seat].colour
        tip, target = repr(turn)[:300], targets[seat, turn.step]
        chart.dots.append(Dot(*spot, PAPER, 17, "circle", 1, colour, tip, target))
        chart.labels.append(Label(*spot, str(number), INK, 11, bold=True, dy=1))
    return chart


def _squeezed(chart: Chart, bottom: float, top: float) -> Callable[[float], float]:
    return lambda y: bottom + (top - bottom) * (y - chart.y.low) / (chart.y.high - chart.y.low)


def stacked(upper: Chart, lower: Chart) -> Chart:
    """Two charts that share their x axis, one above the other."""
    ticks: dict[float, str] = {}
    y = Axis(f"{lower.y.label}  |  {upper.y.label}", 0, 1, ticks)
    chart = Chart(f"{upper.y.label} and {lower.title.lower()}", lower.reading, upper.x, y)
    chart.click_hint, chart.answers = lower.click_hint, upper.answers | lower.answers
    for part, at in ((upper, _squeezed(upper, 0.52, 1)), (lower, _squeezed(lower, 0, 0.49))):
        ticks.update((at(place), text) for place, text in (part.y.ticks or {}).items())
        scale = at(1) - at(0)
        chart.cells += [c._replace(y=at(c.y), height=c.height * scale) for c in part.cells]
        chart.bands += [band._replace(ys=list(map(at, band.ys))) for band in part.bands]
        chart.lines += [line._replace(ys=list(map(at, line.ys))) for line in part.lines]
        chart.dots += [dot._replace(y=at(dot.y)) for dot in part.dots]
        chart.labels += [label._replace(y=at(label.y)) for label in part.labels]
    return chart


def chances_chart(timeline: Timeline, chances: WinChances, frame: Position | None = None) -> Chart:
    """The chances of winning under the score curve, with the line that marks now in both."""
    scores, now = (
        score_chart(timeline, None, frame, HALF_ROWS),
        timeline.line().index(timeline.node),
    )
    lower = win_chart(chances, scores.x)
    lower.lines.append(Line([now, now], [lower.y.low, lower.y.high], INK, 1.5, 0.7))
    chart = stacked(scores, lower)
    chart.title = _titled(chart.title, chances)
    return chart
