"""Soul Tokens' charts of what is to come: who will survive, and what the bets are worth."""

from collections.abc import Hashable
from functools import partial
from typing import cast
from weakref import WeakKeyDictionary

from explorer import View, charts, listed, seat_name
from explorer.charts import FAINT, HEAT, INK, Axis, Chart, Estimate, Label, Line, Story
from explorer.drawing import SEATS
from explorer.games.soul_tokens.inference import PLAYOUTS, Forecast, forecast
from explorer.games.soul_tokens.pieces import Arena
from explorer.games.soul_tokens.rules import SoulTokens

UNDEALT = Chart.message("No odds yet", "The cards are still being dealt.")
_KNOWN = WeakKeyDictionary[SoulTokens, dict[Hashable, Forecast]]()


def _forecast(view: View[Arena]) -> Forecast:
    """`forecast`, remembered: every later step asks again about the start of each round."""
    known, key = _KNOWN.setdefault(cast("SoulTokens", view.game), {}), (repr(view), *view.log)
    if key not in known:
        known[key] = forecast(view)
    return known[key]


def _basis(story: Story, *forecasts: Forecast) -> str:
    unfinished = sum(each.unfinished for each in forecasts) or "none"
    games = f"From {PLAYOUTS} games played on with random cards (seed 0; {unfinished} unfinished)."
    return f"{games} No bot is assumed here." if story.assuming else games


def _decisions(story: Story) -> list[View[Arena]]:
    """The steps from which a game can be played on, or at which it is over."""
    return [v for v in story.views if v.outcome or v.seat_to_move is not None]


def _pays(chance: Estimate, value: int) -> str:
    pays = Estimate(value * chance.value, value * chance.low, value * chance.high, chance.games)
    return f"survives {chance:.0%}, so a token of {value} pays {pays:.1f}"


def _why_survives(story: Story, now: View[Arena], who: str | int, value: int) -> charts.Answer:
    """The games behind the chance of a character, or of a seat's secret choice, by round."""

    def chance_in(view: View[Arena]) -> Estimate | None:
        ahead = _forecast(view)
        return ahead.survives[who] if isinstance(who, str) else ahead.secret_survives.get(who)

    def happened(step: int) -> str:
        view = story.views[step]
        gone = f"Out so far: {listed(view.state.out)}." if view.state.out else "Nobody is out yet."
        return f"{'The game is over' if view.outcome else f'Round {view.state.round}'}. {gone}"

    playable, last = _decisions(story), story.views.index(now)
    starts = {
        v.state.round: step for step in range(last, -1, -1) if (v := story.views[step]) in playable
    }
    found = {step: chance_in(story.views[step]) for step in sorted({*starts.values(), last})}
    moved = charts.shifts({step: each for step, each in found.items() if each}, happened)
    name = who if isinstance(who, str) else f"{seat_name(who)}'s secret choice"
    pays = (
        f"A token of {value} pays {value} if {name} is still in at the end, and otherwise nothing."
    )
    chance = found[last]
    if chance is None or chance.low == chance.high:
        settled = "The game is over." if now.outcome else f"{name} is out."
        return charts.Answer(f"{pays} {settled}", shifts=moved)
    return charts.Answer(
        f"{pays} At step {last}, {len(now.state.alive)} characters are in.",
        f"{name} survived {charts.games_behind(chance)} played on from there, each with the unseen "
        f"cards dealt afresh to fit what {seat_name(now.seat)} had seen. Everyone played cards at "
        f"random, with no bets or abilities (seed 0; {_forecast(now).unfinished or 'none'} "
        "unfinished). The brackets are 95% intervals.",
        moved,
    )


def survivors(story: Story) -> Chart:
    """Each character's chance of living to the end, and so what a token on him is worth now."""
    if not (views := _decisions(story)):
        return UNDEALT
    view, game = views[-1], cast("SoulTokens", story.view.game)
    value, ahead = game.bet_value[view.state.round], _forecast(view)
    chart = Chart(
        f"Who will survive, as {seat_name(view.seat)} sees it",
        f"Survival with 95% intervals, and what this round's token of {value} pays on average. "
        f"{_basis(story, ahead)}",
        Axis("Chance of surviving", 0, 1.45, {0: "0%", 0.5: "50%", 1: "100%"}),
        charts.categories("Character", game.cast, down=True)._replace(high=-1.2),
        click_hint=charts.ASK,
    )
    chart.labels.append(Label(1.32, -0.8, "pays", FAINT, 12))
    for y, (name, chance) in enumerate(ahead.survives.items()):
        if name in view.state.out:
            chart.labels.append(Label(0, y, "out", FAINT, 12, "left", dx=4))
            continue
        share, tip = chance.value, f"{name} {_pays(chance, value)}"
        target = charts.answered(chart, tip, partial(_why_survives, story, view, name, value))
        chart.bar(y, share, HEAT, tip, target=target)
        chart.lines.append(Line([chance.low, chance.high], [y, y], INK, 1.5))
        chart.labels.append(Label(chance.high, y, f"{share:.0%}", INK, 12, "left", dx=4))
        chart.labels.append(Label(1.32, y, f"{value * share:.1f}", INK, 12, bold=True))
    return chart


def _rounds(game: SoulTokens) -> Axis:
    rounds = range(1, game.options.eliminations + 1)
    return charts.categories(
        "Round (a token's value)", [f"{n} ({game.bet_value[n]})" for n in rounds]
    )


def bets_by_round(story: Story) -> Chart:
    """What a token on each character was worth on average, at the start of each round so far."""
    starts = {view.state.round: view for view in reversed(_decisions(story))}
    if not starts:
        return UNDEALT
    game = cast("SoulTokens", story.view.game)
    best = max(1, *game.bet_value.values())
    chart = Chart(
        "What a bet pays, round by round",
        "A token's value times the chance of surviving, as each round began. Hover for 95% "
        f"intervals. {_basis(story, *map(_forecast, starts.values()))}",
        _rounds(game),
        charts.categories("Character", game.cast, down=True),
        click_hint=charts.ASK,
    )
    for number, view in starts.items():
        value = game.bet_value[number]
        for y, (name, chance) in enumerate(_forecast(view).survives.items()):
            pays, out = chance.value * value, name in view.state.out
            text = "out" if out else f"{pays:.1f} ({chance.value:.0%})"
            tip = f"Round {number}: {name} {'is out' if out else _pays(chance, value)}"
            target = charts.answered(chart, tip, partial(_why_survives, story, view, name, value))
            chart.heat(number - 1, y, pays / best, tip, text=text, size=11, target=target)
    return chart


def bets_placed(story: Story) -> Chart:
    """What each token on the table is worth on average now, the secret ones too."""
    if not (views := _decisions(story)):
        return UNDEALT
    view, game = views[-1], cast("SoulTokens", story.view.game)
    s, secret = view.state, sorted(view.state.secret_bets)
    if not s.bets and not secret:
        return Chart.message("No bets yet", "Each token will show what it pays on average.")
    ahead, rows = _forecast(view), [*game.cast, *(f"{seat_name(seat)}'s secret" for seat in secret)]
    chart = Chart(
        f"What the bets are worth, as {seat_name(view.seat)} sees it",
        f"What each token pays on average. Hover for 95% intervals. {_basis(story, ahead)}",
        _rounds(game),
        charts.categories("Bet on", rows, down=True),
        click_hint=charts.ASK,
    )
    tokens = [
        (number - 1, rows.index(name), seat, game.bet_value[number], ahead.survives[name])
        for (name, number), seat in s.bets.items()
    ]
    tokens += [
        (0, y, seat, game.options.secret_value, ahead.secret_survives[seat])
        for y, seat in enumerate(secret, len(game.cast))
    ]
    for x, y, seat, value, chance in tokens:
        style = SEATS[seat]
        tip, text = f"{rows[y]} {_pays(chance, value)}", f"{style.name} {value * chance.value:.1f}"
        who = rows[y] if y < len(game.cast) else seat
        target = charts.answered(chart, tip, partial(_why_survives, story, view, who, value))
        chart.heat(x, y, chance.value, tip, text=text, colour=style.colour, size=11, target=target)
    return chart
