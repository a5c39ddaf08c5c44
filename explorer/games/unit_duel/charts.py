"""Unit Duel's own charts."""

from dataclasses import replace
from typing import cast

from explorer import charts, seat_name
from explorer.charts import HEAT, INK, WARN, Cell, Chart, Label, Story
from explorer.games.unit_duel.armies import GROUNDS, HOURS, ORDERS, UNITS, Order
from explorer.games.unit_duel.bots import battle_table, best_mix, margin
from explorer.games.unit_duel.rules import UnitDuel

UNIT_COLOURS = ("#1a9e8a", "#c48a00", "#8f7ad6")


def _sides(story: Story) -> tuple[UnitDuel, int]:
    """The game, and the seat to draw for: the viewer's, or else the one to move."""
    return cast("UnitDuel", story.view.game), story.view.featured_seat or 0


def this_battle(story: Story) -> Chart:
    """The battle's payoffs, and each side's equilibrium mix."""
    (game, seat), s = _sides(story), story.view.state
    if len(s.fought) == s.number:
        return Chart.message("The battle is over", "The next table comes with the next battle.")
    table, me, you = battle_table(game, s, seat), seat_name(seat), seat_name(1 - seat)
    mine, yours = best_mix(table), best_mix(battle_table(game, s, 1 - seat))
    chart = Chart(
        f"Battle {s.number}, one company each",
        f"Damage that {me} deals less damage taken, one company each, with ground, hour and "
        "wounds. No unit beats a best mix in this battle alone.",
        charts.categories(f"{you} buys", [*UNITS, "best mix"]),
        charts.categories(f"{me} buys", [*UNITS, "best mix"], down=True),
    )
    largest = max(1.0, *(abs(float(cell)) for row in table for cell in row))
    for y, row in enumerate(table):
        for x, cell in enumerate(row):
            tip = f"{me}'s {UNITS[y]} against {you}'s {UNITS[x]}: {float(cell):+.1f}"
            text, colour = f"{float(cell):+.0f}" if cell else "0", HEAT if cell > 0 else WARN
            chart.heat(x, y, 0.9 * abs(float(cell)) / largest, tip, text=text, colour=colour)
        chart.labels.append(Label(3, y, f"{mine[y]:.0%}", INK, 15, bold=True))
        chart.labels.append(Label(y, 3, f"{yours[y]:.0%}", INK, 15, bold=True))
    return chart


def shifting(story: Story) -> Chart:
    """How ground and hour move the equilibrium."""
    (game, seat), s = _sides(story), story.view.state
    grounds = list(GROUNDS) if game.options.terrain else [""]
    hours = list(HOURS) if game.options.night else [""]
    fields = [(ground, hour) for hour in hours for ground in grounds]
    names = [
        ("▶ " if field == (s.ground, s.hour) else "")
        + (", ".join(filter(None, field)) or "even ground")
        for field in fields
    ]
    chart = Chart(
        "The best mix on each battlefield",
        f"{seat_name(seat)}'s equilibrium mix for one company each, with today's wounds, under "
        f"the {game.options.model} model. A bonus can make a unit rarer: its counter is bought.",
        charts.whole_numbers("Share of orders (%)", 0, 100),
        charts.categories("Battlefield", names, down=True),
    )
    for y, (ground, hour) in enumerate(fields):
        left = 0.0
        mix = best_mix(battle_table(game, replace(s, ground=ground, hour=hour), seat))
        for unit, share, colour in zip(UNITS, mix, UNIT_COLOURS, strict=True):
            middle, tip = left + 50 * share, f"{unit}: {share:.1%}"
            chart.cells.append(Cell(middle, y, 100 * share, 0.75, colour, 0.55, tip))
            if share > 0.07:
                chart.labels.append(Label(middle, y, unit if share > 0.17 else unit[:3], INK, 11))
            left += 100 * share
    return chart


def answers(story: Story) -> Chart:
    """What each order is worth against the order that the other side may have sealed."""
    (game, seat), s = _sides(story), story.view.state
    zone = f"sealed {1 - seat}"
    if not story.view.zones[zone] or len(s.fought) == s.number:
        return Chart.message("Nothing to answer", f"{seat_name(1 - seat)} has no order sealed.")
    belief = story.belief()
    odds = {ORDERS[face]: chance for face, chance in belief.odds(zone).items()}
    mine: list[Order] = [ORDERS[move.parts[0].face] for move in game.orders]
    values = {
        order: float(sum(p * margin(game, s, seat, order, enemy) for enemy, p in odds.items()))
        for order in mine
        if order.price <= s.gold[seat]
    }
    low, high = min(0, *values.values()), max(1, *values.values())
    chart = Chart(
        "What each order would gain",
        f"Damage dealt less damage taken, on average over {seat_name(1 - seat)}'s sealed order. "
        f"{charts.basis(belief, [zone])}",
        charts.whole_numbers("Expected margin", low, high, 0.15),
        charts.categories(f"{seat_name(seat)} buys", list(map(str, values)), down=True),
    )
    for y, (order, value) in enumerate(values.items()):
        tip = f"{order}, for {order.price} gold: {value:+.1f}"
        chart.bar(y, value, HEAT if value > 0 else WARN, tip, f"{value:+.0f}")
    return chart


CHARTS = {
    "This battle's table": this_battle,
    "Ground and hour": shifting,
    "Answers to a sealed order": answers,
}
