"""Mill Town's own charts."""

from collections.abc import Sequence
from typing import cast

from explorer.analysis.story import Story
from explorer.drawing import SEATS
from explorer.engine import seat_name
from explorer.games.mill_town.bots import prospect
from explorer.games.mill_town.rules import CHOICES, TRADES, MillTown
from explorer.plots.beliefs import seat_curves
from explorer.plots.chart import (
    FAINT,
    INK,
    Cell,
    Chart,
    Dot,
    Label,
    Line,
    categories,
    percent,
    whole_numbers,
)


def _game(story: Story) -> MillTown:
    return cast("MillTown", story.view.game)


def round_chart(race: Sequence[Sequence[float]], rounds: int, *, shares: bool) -> Chart:
    """Fortunes by round, or each seat's share of them."""
    seats = range(len(race[0]))
    top = max(max(fortunes) for fortunes in race)
    chart = Chart(
        "Shares of the town's wealth" if shares else "Fortunes by round",
        "Each seat's share of all fortunes after each round. Lines that fan out show a runaway, "
        "and lines that keep to the dotted equal share a tight race.",
        whole_numbers("After round", 0, rounds, 0.2),
        percent("Share of the town's wealth") if shares else whole_numbers("Fortune", 0, top),
    )
    if shares:
        chart.lines.append(Line([0, rounds], [1 / len(seats)] * 2, FAINT, 1, 0.8, "dotted"))
    curves: dict[int, list[tuple[float, float, str, str]]] = {seat: [] for seat in seats}
    for number, fortunes in enumerate(race):
        for seat in seats:
            share = fortunes[seat] / sum(fortunes) if sum(fortunes) else 1 / len(seats)
            tip = f"{seat_name(seat)} after round {number}: {fortunes[seat]:,}, or {share:.0%}"
            curves[seat].append((number, share if shares else fortunes[seat], tip, ""))
    seat_curves(chart, curves, 7)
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
        whole_numbers("Mills in one trade", 0, most),
        whole_numbers("Coins a mill, each round", 0, int(max(each)) + 1),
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
    game, s, seat = _game(story), story.view.state, story.view.actor
    if seat is None or seat < 0:
        return Chart.message("No move to weigh", "No seat is to move.")
    finals = {move: prospect(game, s, seat, move) for move in CHOICES}
    gains = [final - finals[CHOICES[-1]] for final in finals.values()]
    low, high = min(gains), max(*gains, 1)
    chart = Chart(
        "Does building still pay?",
        f"What each move adds to {seat_name(seat)}'s final fortune with average luck, if nothing "
        "more is built afterwards. Late in the game a mill no longer earns its price back.",
        whole_numbers("Coins more than by saving", low, high, 0.15),
        categories("Move", list(finals), down=True),
    )
    for y, ((move, final), gain) in enumerate(zip(finals.items(), gains, strict=True)):
        colour = SEATS[seat].colour if gain == max(gains) else FAINT
        tip = f"{move}: a final fortune of about {final:,.0f}"
        chart.cells.append(Cell(gain / 2, y, abs(gain), 0.6, colour, 0.85, tip))
        chart.labels.append(Label(max(gain, 0), y, f"{gain:+,.0f}", INK, 12, "left", dx=4))
    return chart


CHARTS = {"Shares of wealth": wealth, "Returns to scale": returns, "Does building pay?": choices}
