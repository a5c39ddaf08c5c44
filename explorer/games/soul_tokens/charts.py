"""Soul Tokens' own charts of the odds."""

from fractions import Fraction
from typing import cast

from explorer import REFEREE, View, charts, seat_name
from explorer.charts import FAINT, INK, Chart, Label, Story
from explorer.drawing import SEATS
from explorer.games.soul_tokens.forecasts import UNDEALT, bets_by_round, bets_placed, survivors
from explorer.games.soul_tokens.inference import holding, secret_odds
from explorer.games.soul_tokens.pieces import Arena, strength
from explorer.games.soul_tokens.rules import SoulTokens


def _game(story: Story) -> SoulTokens:
    return cast("SoulTokens", story.view.game)


def _dealt(view: View[Arena]) -> bool:
    return bool(view.recent(1))


def _basis(story: Story) -> str:
    return charts.basis(story.belief(), list(story.view.game.secrets(story.view)))


def _in_full(chance: Fraction | float) -> str:
    short = isinstance(chance, Fraction) and 1 < chance.denominator < 10**6
    return f"{f'{chance} = ' if short else ''}{float(chance):.1%}"


def _rivals(view: View[Arena]) -> list[int]:
    """The seats whose hands the viewer wonders about. The referee looks for the seat to move."""
    me = view.actor if view.seat is REFEREE else view.seat
    return [seat for seat in range(view.game.players) if seat != me]


def card_map(story: Story) -> Chart:
    """Every living character's cards: where they lie, or the chance that a rival holds them."""
    view, game = story.view, _game(story)
    if not _dealt(view):
        return UNDEALT
    rivals = _rivals(view)
    holder = seat_name(rivals[0]) if len(rivals) == 1 else "a rival"
    names = [name for name, suit in game.suits.items() if suit and name not in view.state.out]
    width = max(map(len, game.suits.values()))
    chart = Chart(
        f"Who holds the high and low cards, as {seat_name(view.seat)} knows it",
        f"The chance in percent that {holder} holds each card. ✓\u00a0certain, ●\u00a0one's own, "
        f"×\u00a0played or discarded. {_basis(story)}",
        charts.categories("Card", [str(n) for n in range(width)]),
        charts.categories("Character", names, down=True),
        click_hint=charts.ASK,
    )
    places = {"rows": ("×", "on the table"), "discards": ("×", "discarded")}
    for seat in range(game.players):
        mark, whose = "×" if seat in rivals else "●", f"{seat_name(seat)}'s"
        places[f"secret {seat}"] = (mark, f"{whose} secret bet")
        if seat not in rivals:
            places[f"hand {seat}"] = (mark, f"in {whose} hand")
    seen = {card.face: place for zone, place in places.items() for card in view.zones[zone]}
    own = next((SEATS[seat].colour for seat in range(game.players) if seat not in rivals), INK)
    shade = SEATS[rivals[0]].colour if len(rivals) == 1 else FAINT
    hands = {seat: holding(view, seat, story.belief()) for seat in rivals}
    for y, name in enumerate(names):
        for x, face in enumerate(card.face for card in game.suits[name]):
            if face in seen:
                mark, where = seen[face]
                chart.heat(x, y, 0, f"{face} is {where}.", text="")
                chart.labels.append(Label(x, y, mark, own if mark == "●" else FAINT))
                continue
            each = {seat_name(seat): odds.get(face, 0) for seat, odds in hands.items()}
            tip = f"{face}. " + ", ".join(f"{who}: {_in_full(p)}" for who, p in each.items())
            chance = sum(each.values())
            text = "✓" if chance == 1 else f"{100 * float(chance):.0f}"
            target = charts.why([f"hand {seat}" for seat in rivals], face)
            chart.heat(x, y, chance, tip, text=text, colour=shade, size=11, target=target)
    return chart


def high_and_low(story: Story) -> Chart:
    """How many of each living character's high and low cards to expect in each place."""
    view, game = story.view, _game(story)
    if not _dealt(view):
        return UNDEALT
    top, alive = game.options.top_card, view.state.alive
    bands = {"low": range(top // 3 + 1), "high": range(top - top // 3, top + 1)}
    places = {seat_name(seat): holding(view, seat, story.belief()) for seat in range(game.players)}
    places["deck"] = story.belief().odds("deck")
    zones = {seat_name(seat): f"hand {seat}" for seat in range(game.players)}
    colours = {style.name: style.colour for style in SEATS}
    columns = [(band, place) for band in bands for place in places]
    spans = {band: f"{numbers[0]} to {numbers[-1]}" for band, numbers in bands.items()}
    chart = Chart(
        f"High and low cards to expect, as {seat_name(view.seat)} knows it",
        "How many of a character's low and high cards to expect in each hand and in the deck. "
        f"{_basis(story)}",
        charts.categories("Held by", [place for _, place in columns], slant=game.players > 2),
        charts.categories("Character", alive, down=True)._replace(high=-1.3),
    )
    for i, band in enumerate(bands):
        middle = (i + 0.5) * len(places) - 0.5
        chart.labels.append(Label(middle, -0.9, f"{band}: {spans[band]}", INK, 12, bold=True))
    for y, name in enumerate(alive):
        for x, (band, place) in enumerate(columns):
            cards = [card.face for card in game.suits[name] if strength(card) in bands[band]]
            count = float(sum(places[place].get(face, 0) for face in cards))
            tip = f"{name} {spans[band]}, held by {place}: {count:.2f} cards on average"
            colour, text = colours.get(place, FAINT), f"{count:.1f}" if count else "0"
            target = charts.why(zones.get(place, place), cards, note=f"{tip}.")
            share = count / len(cards)
            chart.heat(x, y, share, tip, text=text, colour=colour, size=11, target=target)
    return chart


def secret_bets(story: Story) -> Chart:
    """The odds of each secret bet, by character."""
    view, names = story.view, _game(story).cast
    seats = sorted(view.state.secret_bets)
    if not seats:
        return Chart.message("No secret bets", "A player may make one in round 1.")
    rows = [f"{name} (out)" if name in view.state.out else name for name in names]
    chart = Chart(
        f"The secret bets, as {seat_name(view.seat)} knows them",
        "The more of a character's cards have been seen elsewhere, the less likely he is. "
        f"{_basis(story)}",
        charts.categories("Secret bet of", [seat_name(seat) for seat in seats]),
        charts.categories("Character", rows, down=True),
        click_hint=charts.ASK,
    )
    for x, seat in enumerate(seats):
        for y, (name, chance) in enumerate(secret_odds(view, seat, story.belief()).items()):
            tip = f"{seat_name(seat)}'s secret bet is on {name}: {_in_full(chance)}"
            text = charts.chance_text(chance if chance in (0, 1) else float(chance))
            chart.heat(
                x,
                y,
                chance,
                tip,
                text=text,
                colour=FAINT if name in view.state.out else SEATS[seat].colour,
                target=charts.why(
                    f"secret {seat}",
                    [card.face for card in _game(story).suits[name]],
                    note=f"These cards are {name}'s.",
                ),
            )
    return chart


CHARTS = {
    "Who holds each card": card_map,
    "Secret bets": secret_bets,
    "High and low cards": high_and_low,
    "Who will survive?": survivors,
    "Bets, round by round": bets_by_round,
    "Bets on the table": bets_placed,
}
