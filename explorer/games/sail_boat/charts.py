"""Sail Boat's own charts of the odds."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from explorer import charts, seat_name
from explorer.charts import HEAT, WARN, Chart, Story
from explorer.games.sail_boat.pieces import COOPERATE, HOSTILE, WHITE_CARDS, kind_of, strength_of

Sorter = Callable[[str], str]


class Spot(NamedTuple):
    """A laid-out card, and what the chart calls it."""

    name: str
    zone: str
    at: int


def _sort_of(face: str) -> str:
    return "army" if strength_of(face) else "production" if kind_of(face) else face


def _army_or_dummy(face: str) -> str:
    return face if strength_of(face) else "dummy"


def _colour(column: str) -> str:
    return WARN if column == HOSTILE or column.startswith("army") else HEAT


def _cards_chart(
    story: Story, title: str, spots: Sequence[Spot], columns: Sequence[str], sorter: Sorter
) -> Chart:
    """Single cards against what each may be, so that every row sums to 1."""
    belief, who = story.belief(), seat_name(story.seat)
    chart = Chart(
        f"{title}, as {who} knows it",
        f"Each row is {charts.whose(story.seat)} odds for one card. "
        f"{charts.basis(belief, [spot.zone for spot in spots])}",
        charts.categories("What it is", columns),
        charts.categories("Card", [spot.name for spot in spots], down=True),
        click_hint=charts.ASK,
    )
    for y, spot in enumerate(spots):
        odds = belief.odds(spot.zone, spot.at)
        for x, column in enumerate(columns):
            faces = [face for face in odds if sorter(face) == column]
            chance = sum(odds[face] for face in faces)
            tips = [f"{face} {charts.odds_tip(belief, spot.zone, face, spot.at)}" for face in faces]
            text = charts.chance_text(chance) if len(spots) <= 16 or chance == 1 else ""
            tip = f"{spot.name}: {'; '.join(tips) or f'not {column}'}"
            size = 18 if len(spots) == 1 else 13 if len(spots) <= 10 else 11
            every = [face for face in story.view.faces if sorter(face) == column]
            target, colour = charts.why(spot.zone, every, spot.at), _colour(column)
            chart.heat(x, y, chance, tip, text=text, colour=colour, size=size, target=target)
    return chart


def hands(story: Story) -> Chart:
    """Who may hold each red or black card, and what the voyage card may be."""
    view, who = story.view, seat_name(story.seat)
    if not view.state.turn:
        return Chart.message("No odds yet", "The cards are still being dealt.")
    belief = story.belief()
    zones: Mapping[str, str] = {
        **({"voyage": "Voyage"} if view.zones["voyage"] else {}),
        **{f"hand {seat}": seat_name(seat) for seat in range(view.game.players)},
    }
    black = {
        face for zone in zones for face in belief.odds(zone) if kind_of(face) not in WHITE_CARDS
    }
    faces = [COOPERATE, HOSTILE]
    faces += sorted(black - set(faces), key=lambda face: (not strength_of(face), face))
    chart = Chart(
        f"Who holds what, as {who} knows it",
        f"Each cell is {charts.whose(story.seat)} chance that a hand holds at least one such card"
        + (", or that the voyage card is it" if "voyage" in zones else "")
        + f". {charts.basis(belief, list(zones))}",
        charts.categories("Hand", list(zones.values()), slant=len(zones) > 5),
        charts.categories("Card", faces, down=True),
        click_hint=charts.ASK,
    )
    for x, (zone, name) in enumerate(zones.items()):
        for y, face in enumerate(faces):
            tip = f"{name}: {face} {charts.odds_tip(belief, zone, face)}"
            size = 13 if len(zones) <= 5 and len(faces) <= 6 else 11
            chance, target = belief.odds(zone)[face], charts.why(zone, face)
            chart.heat(x, y, chance, tip, colour=_colour(face), size=size, target=target)
    return chart


def voyage_card(story: Story) -> Chart:
    """Whether the voyager comes in peace."""
    trip = story.view.state.voyage
    if trip is None or not story.view.zones["voyage"]:
        return Chart.message("No voyage card", "The odds show here while a voyage is under way.")
    spot = Spot(f"{seat_name(trip.voyager)}'s", "voyage", 0)
    return _cards_chart(story, "The voyage card", [spot], (COOPERATE, HOSTILE), _sort_of)


def guards(story: Story) -> Chart:
    """Army or dummy, for each face-down card at a dock."""
    view = story.view
    spots = [
        Spot(f"{seat_name(seat)}'s card {at + 1}", f"dock {seat}", at)
        for seat in range(view.game.players)
        for at, card in enumerate(view.zones[f"dock {seat}"])
        if not card.public
    ]
    if not spots:
        return Chart.message("No face-down guards", "No dock has a face-down card now.")
    columns = [*sorted(filter(strength_of, view.faces), key=strength_of), "dummy"]
    return _cards_chart(story, "Army or dummy", spots, columns, _army_or_dummy)


def row(story: Story) -> Chart:
    """What each card of the row may be."""
    spots = [Spot(f"Card {at + 1}", "row", at) for at in range(len(story.view.zones["row"]))]
    if not spots:
        return Chart.message("The row is empty", "No card lies in the row now.")
    columns = (COOPERATE, HOSTILE, "army", "production")
    return _cards_chart(story, "The row", spots, columns, _sort_of)


CHARTS = {
    "Who holds what": hands,
    "The voyage card": voyage_card,
    "Army or dummy": guards,
    "The row": row,
}
