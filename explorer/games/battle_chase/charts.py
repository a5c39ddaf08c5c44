"""Battle Chase's own charts of the odds."""

from functools import partial

from explorer import View, charts
from explorer.charts import FAINT, HEAT, INK, WARN, Axis, Chart, Dot, Label, Story
from explorer.drawing import SEATS
from explorer.games.battle_chase.answers import round_steps, why_place, why_ticket
from explorer.games.battle_chase.odds import Odds
from explorer.games.battle_chase.payouts import PLACES, Ticket
from explorer.games.battle_chase.rules import Race

MOST_DOTS, MOST_KEPT = 400, 500
_pools: dict[object, list[float]] = {}


def _posted(story: Story) -> dict[int, Ticket]:
    tickets = enumerate(story.view.state.tickets)
    return {seat: tuple(ticket) for seat, ticket in tickets if len(ticket) == len(PLACES)}


def _others(posted: dict[int, Ticket], seat: int) -> list[Ticket]:
    return [ticket for other, ticket in posted.items() if other != seat]


def _shown(chance: float) -> str:
    """A percentage that keeps 0 and 100% for the impossible and the certain."""
    if 0 < chance < 0.005 or 0.995 <= chance < 1 - 1e-12:
        return "<1%" if chance < 0.5 else ">99%"
    return f"{chance:.0%}" if chance else "0"


def places(story: Story) -> Chart:
    """Characters against places, with the best ticket marked."""
    odds = Odds(story.view)
    best = odds.best_ticket()
    chart = Chart(
        "Each character's odds for each place",
        f"Exact. Orange is the ticket with the most expected DP from here, "
        f"{odds.expected(best):.2f}. Ties hold several places, so a column can pass 100%.",
        charts.categories("Place", PLACES),
        charts.categories("Character", list(odds.places), down=True),
        click_hint=charts.ASK,
    )
    for y, (name, chances) in enumerate(odds.places.items()):
        for x, chance in enumerate(chances):
            tip, colour = f"{name} {PLACES[x]}: {chance:.2%}", WARN if best[x] == name else HEAT
            target = charts.answered(chart, tip, partial(why_place, story, name, x))
            chart.heat(x, y, chance, tip, text=_shown(chance), colour=colour, target=target)
    return chart


def tickets(story: Story) -> Chart:
    """Each posted ticket's expected DP and chance of the pool."""
    odds, posted = Odds(story.view), _posted(story)
    if not posted:
        return Chart.message("No ticket yet", "A ticket counts once it has four names.")
    chart = Chart(
        "What each ticket is worth",
        "Exact. The bar is the chance of winning against the other tickets posted, with a shared "
        "win counted as its share. On the right: the DP to expect.",
        charts.percent("Chance of winning the pool")._replace(high=1.6),
        charts.categories("Bettor", [SEATS[seat].name for seat in posted], down=True),
        click_hint=charts.ASK,
    )
    for y, (seat, ticket) in enumerate(posted.items()):
        chance, dp = odds.pool_chance(ticket, _others(posted, seat)), odds.expected(ticket)
        tip = f"{', '.join(ticket)}: wins {chance:.2%}, and pays {dp:.3f} DP on average"
        answer = partial(why_ticket, story, ticket, _others(posted, seat))
        chart.bar(y, chance, SEATS[seat].colour, tip, target=charts.answered(chart, tip, answer))
        chart.labels += [
            Label(chance, y, _shown(chance), INK, 13, "left", True, dx=4),
            Label(1.58, y, f"{dp:.2f} DP", INK, 13, "right"),
        ]
    return chart


def every_ticket(story: Story) -> Chart:
    """Expected DP against the chance of the pool, for all that one bettor could write."""
    odds, posted, actor = Odds(story.view), _posted(story), story.view.seat_to_move
    seat = max(story.seat, 0) if actor is None or actor in posted else actor
    if not (against := _others(posted, seat)):
        return Chart.message("No rival yet", "A ticket's chance of winning depends on the others.")
    chances, richest = odds.pool_chances(against), odds.best_ticket()
    likeliest, who = next(iter(chances)), SEATS[seat]
    top = max(1, -(-chances[likeliest] * 1.15 // 0.1)) / 10
    chart = Chart(
        "Most DP, or likeliest to win?",
        f"A dot for each ticket that {who.name} could hold against the others posted. Likeliest "
        f"to win: {', '.join(likeliest)}. Most DP: {', '.join(richest)}.",
        charts.whole_numbers("Expected DP", 0, int(odds.expected(richest)) + 1, 0.12),
        Axis(
            "Chance of winning the pool",
            -0.03 * top,
            top,
            {i / 10: f"{10 * i}%" for i in range(0, min(11, round(top * 10) + 1), 1 + (top > 0.6))},
        ),
    )

    def dot(ticket: Ticket, colour: str, size: int, marker: str, alpha: float) -> Dot:
        dp, chance = odds.expected(ticket), chances[ticket]
        tip = f"{', '.join(ticket)}: {dp:.2f} DP, wins {chance:.1%}"
        target = charts.answered(chart, tip, partial(why_ticket, story, ticket, against))
        return Dot(dp, chance, colour, size, marker, alpha, colour, tip, target)

    chart.dots = [dot(ticket, FAINT, 3, "circle", 0.4) for ticket in list(chances)[:MOST_DOTS]]
    if len(chances) > MOST_DOTS:
        chart.reading += f" The {MOST_DOTS} likeliest are drawn."
    marks = {richest: ("most DP", WARN, 14), likeliest: ("likeliest to win", HEAT, -13)}
    if likeliest == richest:
        marks[richest] = ("both", HEAT, -13)
    if seat in posted:
        chart.dots.append(own := dot(posted[seat], who.colour, 17, who.marker, 0.5))
        chart.labels.append(Label(own.x, own.y, f"{who.name}'s ticket", size=12, bold=True, dy=18))
    for ticket, (name, colour, dy) in marks.items():
        chart.dots.append(mark := dot(ticket, colour, 10, "diamond", 1))
        chart.labels.append(Label(mark.x, mark.y, name, colour, 12, bold=True, dy=dy))
    return chart


def _pool(view: View[Race]) -> list[float]:
    """Each bettor's chance. Earlier rounds are remembered, so that a step costs one race."""
    key = (view.game.options, repr(view.state))
    if key not in _pools:
        if len(_pools) >= MOST_KEPT:
            _pools.clear()
        odds, held = Odds(view), view.state.tickets
        _pools[key] = [odds.pool_chance(t, held[:i] + held[i + 1 :]) for i, t in enumerate(held)]
    return _pools[key]


def swings(story: Story) -> Chart:
    """Each bettor's chance of the pool, round by round."""
    posted = _posted(story)
    if len(posted) < story.view.game.players:
        return Chart.message("The race has not begun", "Some tickets are still to be written.")
    chart = Chart(
        "The pool, round by round",
        "Each bettor's exact chance of winning after each round.",
        charts.whole_numbers("Rounds rolled", 0, max(4, story.view.state.round), 0.2),
        charts.percent("Chance of winning the pool"),
        click_hint="Click a mark to go there, and see why.",
    )
    curves: dict[int, list[tuple[float, float, str, str]]] = {seat: [] for seat in posted}
    for step in round_steps(story):
        view = story.views[step]
        s = view.state
        x = s.round - (1 - s.next / len(s.squares) if s.next else 0)
        for seat, chance in enumerate(_pool(view)):
            tip = f"{SEATS[seat].name}, round {s.round}: {chance:.1%}"
            lift = (seat - len(posted) / 2) * 0.008  # equal chances stay visible
            answer = partial(why_ticket, story, posted[seat], _others(posted, seat), step)
            curves[seat].append((x, chance + lift, tip, charts.answered(chart, tip, answer, step)))
    charts.seat_curves(chart, curves)
    return chart


CHARTS = {
    "Places": places,
    "Tickets": tickets,
    "Most DP, or likeliest to win?": every_ticket,
    "The pool, round by round": swings,
}
