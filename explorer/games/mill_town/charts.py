"""Mill Town's own charts."""

from collections.abc import Sequence
from math import ceil, floor, log10
from typing import cast

from explorer import charts, seat_name
from explorer.charts import FAINT, Axis, Chart, Dot, Line, Story
from explorer.drawing import SEATS
from explorer.games.mill_town.bots import prospect
from explorer.games.mill_town.rules import CHOICES, TRADES, MillTown


def _game(story: Story) -> MillTown:
    return cast("MillTown", story.view.game)


def _share_axis(shares: list[float], fair: float) -> Axis:
    """The same stretch for every calm game, so that they can be compared; wider for a wild one."""
    low, high = floor(10 * min(fair - 0.12, *shares)), ceil(10 * max(fair + 0.12, *shares))
    ticks = {n / 10: f"{10 * n}%" for n in range(low, high + 1, 1 + (high - low > 6))}
    return Axis("Share of the town's wealth", low / 10 - 0.01, high / 10 + 0.01, ticks)


def round_chart(race: Sequence[Sequence[float]], rounds: int, *, shares: bool) -> Chart:
    """Fortunes by round, or each seat's share of them."""
    count, top, least = len(race[0]), max(map(max, race)), min(map(min, race))
    parts = [[n / sum(row) if sum(row) else 1 / count for n in row] for row in race]
    heights: Sequence[Sequence[float]] = race
    axis = charts.whole_numbers("Fortune", 0, top)
    if shares:
        heights, axis = parts, _share_axis([part for row in parts for part in row], 1 / count)
    elif top > 100 * least > 0:  # or the last round would flatten all the others
        heights = [[log10(n) for n in row] for row in race]
        ticks = {float(e): f"{10**e:,}" for e in range(ceil(log10(least)), int(log10(top)) + 1)}
        axis = Axis("Fortune, on a log scale", log10(least) - 0.1, log10(top) + 0.2, ticks)
    chart = Chart(
        "Shares of the town's wealth" if shares else "Fortunes by round",
        "Each seat's share of all fortunes after each round. Lines that fan out show a runaway, "
        "and lines that keep to the dotted equal share a tight race.",
        charts.whole_numbers("After round", 0, rounds, 0.2),
        axis,
        lines=[Line([0, rounds], [1 / count] * 2, FAINT, 1, 0.8, "dotted")] if shares else [],
    )
    curves: dict[int, list[tuple[float, float, str, str]]] = {seat: [] for seat in range(count)}
    for number, fortunes in enumerate(race):
        for seat, fortune in enumerate(fortunes):
            tip = (
                f"{seat_name(seat)} after round {number}: {fortune:,}, or {parts[number][seat]:.0%}"
            )
            curves[seat].append((number, heights[number][seat], tip, ""))
    charts.seat_curves(chart, curves, 7)
    return chart


def wealth(story: Story) -> Chart:
    """Who owns how much of the town."""
    race = [view.scores for view in story.views if view.actor == 0 or view.outcome]
    return round_chart(race or [story.view.scores], _game(story).options.rounds, shares=True)


def returns(story: Story) -> Chart:
    """What a mill takes, against the size of its trade."""
    game, mills = _game(story), story.view.state.mills
    most = max(40, *(n for own in mills for n in own))
    sizes = sorted({*range(1, 10), *(max(1, round(most * i / 60)) for i in range(61))})
    each = [game.scale(n) / n for n in sizes]
    scale = game.options.scale
    kind = "rises" if scale > 0 else "falls" if scale else "stays level"
    chart = Chart(
        "Returns to scale",
        f"What each mill takes {kind} as its trade grows. A mark is one seat's trade. "
        "Change the option Scale under Set up to bend the curve.",
        charts.whole_numbers("Mills in one trade", 0, most),
        charts.whole_numbers("Coins a mill, each round", 0, int(max(each)) + 1),
        lines=[Line(sizes, each, FAINT, 2)],
    )
    for seat, own in enumerate(mills):
        style = SEATS[seat]
        for trade, n in zip(TRADES, own, strict=True):
            if n:
                tip = f"{style.name}'s {n:,} {trade} mills take {game.scale(n) / n:.2f} each"
                chart.dots.append(
                    Dot(n, game.scale(n) / n, style.colour, 13, style.marker, tip=tip)
                )
    return chart


def choices(story: Story) -> Chart:
    """What each move would add to the final fortune, against saving."""
    game, s, seat = _game(story), story.view.state, story.view.seat_to_move
    if seat is None:
        return Chart.message("No move to weigh", "No seat is to move.")
    finals = {move: prospect(game, s, seat, move) for move in CHOICES}
    gains = [final - finals[CHOICES[-1]] for final in finals.values()]
    low, high = min(gains), max(*gains, 1)
    chart = Chart(
        "Does building still pay?",
        f"What each move adds to {seat_name(seat)}'s final fortune with average luck, if nothing "
        "more is built afterwards. Late in the game a mill no longer earns its price back.",
        charts.whole_numbers("Coins more than by saving", low, high, 0.15),
        charts.categories("Move", list(finals), down=True),
    )
    for y, ((move, final), gain) in enumerate(zip(finals.items(), gains, strict=True)):
        colour = SEATS[seat].colour if gain == max(gains) else FAINT
        tip = f"{move}: a final fortune of about {final:,.0f}"
        chart.bar(y, gain, colour, tip, f"{gain:+,.0f}")
    return chart


CHARTS = {"Shares of wealth": wealth, "Returns to scale": returns, "Does building pay?": choices}
