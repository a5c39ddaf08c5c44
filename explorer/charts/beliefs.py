"""Charts of beliefs that work for any game."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

from explorer.charts.chart import Chart, Dot, Line, categories, chance_text, short
from explorer.charts.story import Story
from explorer.charts.why import ASK, why
from explorer.drawing import SEATS
from explorer.engine import Belief, Game, View, seat_name
from explorer.engine.belief.weighted_worlds import AssumedBelief
from explorer.engine.belief.zone_names import zone_names

ChartMaker = Callable[[Story], Chart]
MAX_TICKS = 28
MOST_PLACES = 6
Column = tuple[str, int | None]  # a zone, or one place in it


def odds_tip(belief: Belief, zone: str, face: str, at: int | None = None) -> str:
    """A chance in full: the exact fraction, or the estimate with its error."""
    if isinstance(belief, AssumedBelief):
        plain = _in_full(belief.rules_alone, zone, face, at)
        return f"{_in_full(belief, zone, face, at)} (from the rules alone: {plain})"
    return _in_full(belief, zone, face, at)


def _in_full(belief: Belief, zone: str, face: str, at: int | None) -> str:
    chance = belief.odds(zone, at)[face]
    if belief.exact:
        exact = f"{chance} = " if len(str(chance)) <= 15 else ""
        return f"{exact}{float(chance):.1%}"
    return f"{float(chance):.1%} ± {belief.error(zone, at):.1%}"


def basis(belief: Belief, zones: list[str]) -> str:
    """Where a belief's numbers come from, in a sentence."""
    error = max((belief.error(zone) for zone in zones), default=0)
    if isinstance(belief, AssumedBelief):
        how = "Exact" if belief.exact else f"Within {error:.0%} (seed 0)"
        return f"{how}, {belief.label}."
    if belief.exact:
        return "Exact, from the rules alone."
    return f"From the rules alone, sampled with fixed seeds: within {error:.0%} at 95%."


def whose(viewer: int) -> str:
    """As in "Red's odds" and "the referee's odds"."""
    return f"{seat_name(viewer)}'s" if viewer >= 0 else f"the {seat_name(viewer).lower()}'s"


def zone_map(story: Story) -> Chart:
    """A heat map of zones against faces."""
    view = story.view
    zones = [zone for zone in view.game.secrets(view) if view.zones[zone]]
    if not zones:
        if view.has_secrets and not view.zones:
            return Chart.message(
                "No cards", "This game's secrets are no cards, so no odds are drawn."
            )
        why = "No card is face down now." if view.zones else "This game hides nothing."
        return Chart.message("Nothing is hidden", why)
    belief = story.belief()
    faces = [face for face in view.faces if any(view.belief().odds(z)[face] for z in zones)]
    called, columns = zone_names(view.zones, view.game.players), _columns(view, zones)
    tops = {zone for zone, at in columns if at == 0 and (zone, 1) not in columns}
    names = [
        called[zone] + (", top" if zone in tops else "" if at is None else f" {at + 1}")
        for zone, at in columns
    ]
    chart = Chart(
        f"Where the cards may be, as {seat_name(view.seat)} knows it",
        f"Each cell is {whose(view.seat)} chance that the zone holds that face. "
        f"{basis(belief, zones)}",
        categories("Zone", names, slant=len(names) > 4 or len(names) * max(map(len, names)) > 48),
        categories("Face", faces, down=True),
    )
    return heat_map(chart, belief, columns, faces, view.game.face_names)


def _columns(view: View[Any], zones: list[str]) -> list[Column]:
    """A row of cards whose places differ gets a column for each, counted from 1, if they fit.

    Of a pile whose cards are known but for their order, the top one is shown.
    """
    columns: list[Column] = []
    for zone in zones:
        places, belief = range(len(view.zones[zone])), view.belief()
        fits = 1 < len(places) <= (MOST_PLACES if len(zones) > 1 else 5 * MOST_PLACES)
        try:
            odds = [belief.odds(zone, at) for at in places] if fits else []
        except ValueError:  # a hand has no places
            odds = []
        noise = 2 * belief.error(zone, 0) if odds else 0
        gaps = (float(each[f] - odds[0][f]) for each in odds for f in {*each, *odds[0]})
        differ = any(abs(gap) > noise for gap in gaps)
        columns += [(zone, at) for at in (places if differ else [_top(view, zone)])]
    return columns


def _top(view: View[Any], zone: str) -> int | None:
    belief = view.belief()
    with suppress(ValueError):  # a hand has no places
        if {*belief.odds(zone).values()} <= {0, 1} and max(belief.odds(zone, 0).values()) < 1:
            return 0
    return None


def heat_map(
    chart: Chart,
    belief: Belief,
    columns: list[Column],
    faces: list[str],
    face_names: Mapping[str, str] | None = None,
) -> Chart:
    """Fill a chart of zones, or of their places, against faces with a belief's odds."""
    every = -(-len(faces) // MAX_TICKS)
    labels = [(face_names or {}).get(face, face) for face in faces]
    chart.y = chart.y._replace(
        ticks={i: short(name, 22) for i, name in enumerate(labels) if not i % every}
    )
    roomy = len(faces) <= 20 and len(columns) <= 9
    names = chart.x.ticks or {}
    for x, (zone, at) in enumerate(columns):
        odds = belief.odds(zone, at)
        for y, face in enumerate(faces):
            tip = f"{labels[y]} in {names.get(x, zone)}: {odds_tip(belief, zone, face, at)}"
            text = chance_text(odds[face]) if roomy else ""
            size = 13 if len(faces) <= 12 else 10
            chart.heat(x, y, odds[face], tip, text=text, size=size, target=why(zone, face, at))
    chart.click_hint = ASK
    return chart


def seat_curves(
    chart: Chart, curves: dict[int, list[tuple[float, float, str, str]]], size: float = 8
) -> None:
    """Draw a named line for each seat through its (x, y, tip, target) points."""
    ends = []
    for seat, points in curves.items():
        style = SEATS[seat]
        if points:
            chart.lines.append(Line([p[0] for p in points], [p[1] for p in points], style.colour))
            chart.dots += [
                Dot(x, y, style.colour, size, style.marker, tip=tip, target=target)
                for x, y, tip, target in points
            ]
            ends.append((points[-1][0], points[-1][1], style.name, style.colour))
    chart.name_lines(ends)


def charts_of(game: Game[Any]) -> dict[str, ChartMaker]:
    """A game's own charts, then the one that every game gets, unless it has its own."""
    charts = dict(game.charts())
    charts.setdefault("Zones and faces", zone_map)
    return charts
