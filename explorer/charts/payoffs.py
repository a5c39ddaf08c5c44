"""The payoff lab's charts: replies, a population over time, and price ranges."""

import math
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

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
    percent,
    short,
    whole_numbers,
)
from explorer.drawing import SEATS
from explorer.matrix_games.matrix import Array
from explorer.matrix_games.population import GENERATIONS, best_replies, expected
from explorer.matrix_games.prices import PriceRange, price_ranges
from explorer.matrix_games.sheet import LARGE, Sheet
from explorer.matrix_games.units import POWERS
from explorer.matrix_games.wording import number_text, share_text


class Style(NamedTuple):
    colour: str
    ink: str


@cache
def style(option: int) -> Style:
    """The seats' colours, then darker and lighter shades of them."""
    lap, seat = divmod(option, len(SEATS))
    if not lap:
        return Style(SEATS[seat].colour, SEATS[seat].ink)
    towards, part = ((0, 0.42), (255, 0.55), (0, 0.62))[(lap - 1) % 3]
    mixed = bytes(round(c + (towards - c) * part) for c in bytes.fromhex(SEATS[seat].colour[1:]))
    return Style(f"#{mixed.hex()}", "#1d1d1f" if towards else "#ffffff")


def colour(option: int) -> str:
    return style(option).colour


def _options(sheet: Sheet, rows: Sequence[int]) -> Axis:
    return categories(" ", [short(sheet.rows[i]) for i in rows], down=True)


def _shown_rows(worth: Sequence[float], which: str) -> tuple[list[int], str]:
    """Every row or, of a large table, those worth most; and a sentence that says so."""
    if len(worth) <= LARGE:
        return list(range(len(worth))), ""
    rows = sorted(range(len(worth)), key=lambda i: -worth[i])[:LARGE]
    return rows, f" These are the {LARGE} {which}, of {len(worth)}."


def _text_size(sheet: Sheet) -> int:
    return 15 if len(sheet.rows) <= 6 else 11 if len(sheet.rows) <= 16 else 8


def _scale(label: str, numbers: Sequence[float], margin: float) -> tuple[Axis, float]:
    """An axis around some numbers, and the unit to plot them in: the canvas rounds its data."""
    low, high = min(numbers), max(numbers)
    span = high - low or abs(high) or 1
    unit = 10.0 ** math.floor(math.log10(span) - 1)
    axis = whole_numbers(label, low / unit, (low + span) / unit)
    ticks = {at: number_text(at * unit) for at in axis.ticks or ()}
    spare = margin * span / unit
    return Axis(label, low / unit - spare, (low + span) / unit + spare, ticks), unit


def replies(sheet: Sheet, mix: Array) -> Chart:
    x, unit = _scale("Payoff against their mix", [0, sheet.ours.min(), sheet.ours.max()], 0.16)
    gains = expected(sheet, mix).tolist()
    rows, which = _shown_rows(gains, "best replies")
    chart = Chart(
        "Replies",
        "Each bar is what an option gains on average against the mix that you drag. "
        f"The whisker runs from its worst case to its best.{which}",
        x,
        _options(sheet, rows),
    )
    best = best_replies(sheet, mix)
    chart.lines.append(Line([0, 0], [-0.5, len(rows) - 0.5], FAINT, 1))
    for y, i in enumerate(rows):
        gain = gains[i]
        text, end = number_text(gain), gain / unit
        alpha, tip = 1 if i in best else 0.45, f"{sheet.rows[i]}: {text}"
        chart.cells.append(Cell(end / 2, y - 0.08, round(abs(end), 4), 0.52, colour(i), alpha, tip))
        ends = [sheet.ours[i].min() / unit, sheet.ours[i].max() / unit]
        chart.lines.append(Line(ends, [y + 0.27] * 2, colour(i), 2))
        side, dx = ("left", 6) if gain >= 0 else ("right", -6)
        chart.labels.append(Label(end, y - 0.08, text, INK, _text_size(sheet), side, i in best, dx))
    return chart


def population(sheet: Sheet, rows: Array, columns: Array) -> Chart:
    start = (
        "Everyone plays everyone, starting from the mix that you drag."
        if sheet.symmetric
        else "Rows (solid) start even. Columns (dashed) start from the mix that you drag."
    )
    chart = Chart(
        "Population",
        f"{start} Options that beat the average spread, and one that nobody plays never appears.",
        whole_numbers("Generation", 0, GENERATIONS, 0.85),
        percent("Share of players"),
    )
    times, ends = np.linspace(0, GENERATIONS, len(rows)).tolist(), []
    sides = [(sheet.rows, rows, "solid"), (sheet.columns, columns, "dashed")]
    for names, shares, dash in sides[: 1 if sheet.symmetric else 2]:
        for i, name in enumerate(names):
            ink = colour(i) if dash == "solid" else FAINT
            chart.lines.append(Line(times, shares[:, i].tolist(), ink, 3, dash=dash))
            last = float(shares[-1, i])
            ends.append((GENERATIONS, last, f"{short(name, 14)} {share_text(round(last, 2))}", ink))
    chart.name_lines(sorted(ends, key=lambda end: -end[1])[:14], rows=19)
    return chart


def prices(sheet: Sheet) -> Chart:
    try:
        ranges = price_ranges(sheet)
    except ValueError as error:
        return Chart.message("No price ranges", str(error))
    fee = sheet.model not in POWERS
    ends = [end for r in ranges for end in (r.low, r.price, r.high) if math.isfinite(end)]
    x, unit = _scale("Price, taken off its payoffs" if fee else "Cost", [0, *ends], 0.04)
    edge, x = x.high, x._replace(high=x.high + 0.42 * (x.high - x.low))
    beyond = (
        "Left of its bar, an option is the only one in use. Right of it, nobody uses it."
        if sheet.zero_sum
        else "Left of its bar, an option strictly dominates the rest. Right of it, it is dominated."
    )
    reading = f"The diamond is today's price. {beyond} Each bar keeps the other prices as they are."
    rows, which = _shown_rows(
        [each.high - each.price for each in ranges], "furthest from going unused"
    )
    chart = Chart("Prices", reading + which, x, _options(sheet, rows))
    size = _text_size(sheet)
    for y, i in enumerate(rows):
        each = ranges[i]
        low, high = (min(end / unit, edge) for end in (each.low, each.high))
        text = _range_text(each)
        width = round(max(high - low, (x.high - x.low) / 150), 4)
        tip = f"{sheet.rows[i]}: {text}"
        chart.cells.append(Cell((low + high) / 2, y, width, 0.42, colour(i), 0.85, tip))
        now = each.price / unit
        chart.dots.append(Dot(now, y, INK, size * 1.6, "diamond", tip=number_text(each.price)))
        chart.labels.append(Label(x.high, y, text, INK, size, "right", True, dx=-4))
    return chart


def _range_text(prices: PriceRange) -> str:
    low, high = number_text(prices.low), number_text(prices.high)
    if math.isinf(prices.high):
        return "any price" if math.isinf(prices.low) else f"{low} and up"
    return f"tips at {low}" if low == high else f"{low} to {high}"
