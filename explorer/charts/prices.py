"""Worth against price: a card is fairly priced if it lies near the diagonal."""

from explorer.charts.chart import (
    FAINT,
    HEAT,
    INK,
    WARN,
    Band,
    Chart,
    Dot,
    Label,
    Line,
    numbers,
    short,
)
from explorer.design.prices.thresholds import CHEAP, DEAR, FAIR, OFF
from explorer.design.results import Prices

LOOKS = {CHEAP: (WARN, "triangle"), DEAR: (WARN, "inverted_triangle"), FAIR: (HEAT, "circle")}
NAMED = 16  # cards, beyond which only the mispriced have their names written
ROWS = 18  # of text that fit into the plot's height


def price_chart(plot: Prices, chosen: str = "") -> Chart:
    reach = max(1, *(price for _, price, _, _ in plot.cards))
    top = max(reach, *(min(fair.high, 1.25 * fair.value) for _, _, fair, _ in plot.cards))
    least = min(0, *(price for _, price, _, _ in plot.cards))
    x = numbers(f"Price ({short(plot.column)})", [least, 1.12 * reach])
    y = numbers("Worth, as a fair price", [0, top])
    reading = "Above the band a card is too cheap, and below it too dear. Bars are 95% intervals."
    chart = Chart("Worth against price", reading, x, y)
    chart.bands.append(Band([0, x.high, x.high], [0, x.high / OFF, x.high * OFF], FAINT, 0.14))
    chart.lines.append(Line([0, x.high], [0, x.high], FAINT, 1.5, 0.8, "dashed"))
    placed: list[tuple[float, float]] = []
    for name, price, fair, verdict in sorted(plot.cards, key=lambda card: card[2].value):
        colour, marker = LOOKS.get(verdict, (FAINT, "square"))
        place = price + reach / 90 * sum(abs(at - price) < reach / 20 for at, _ in placed[-3:])
        chart.lines.append(Line([place] * 2, [fair.low, min(fair.high, y.high)], colour, 2.5, 0.6))
        tip = f"{name}: price {price:g}, worth {fair:.1f}, {verdict}."
        size, outline = (16, INK) if name == chosen else (12, "paper")
        chart.dots.append(
            Dot(place, fair.value, colour, size, marker, 1, outline, tip, f"card {name}")
        )
        height = fair.value
        for at, taken in placed:
            if abs(at - price) < reach / 7:
                height = max(height, taken + top / ROWS)
        if len(plot.cards) <= NAMED or colour == WARN or name == chosen:
            placed.append((price, height))
            chart.labels.append(
                Label(place, height, short(name), INK, 12, "left", name == chosen, 10)
            )
    return chart
