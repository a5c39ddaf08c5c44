"""Bokeh figures of games and results. Bokeh itself is imported when the first one is made."""

from collections.abc import Callable
from os import PathLike
from textwrap import wrap
from typing import TYPE_CHECKING, Any, cast

from explorer.analysis.simulation import Comparison, Simulation, Sweep
from explorer.analysis.trees.tree import played_tree
from explorer.analysis.what_if.move_values import MoveValues
from explorer.analysis.what_if.win_chances import WinChances
from explorer.api.finding import GameLike
from explorer.api.games import load
from explorer.api.recorded_games import beside_bots
from explorer.charts.beliefs import charts_of
from explorer.charts.chart import Chart
from explorer.charts.curves import score_chart
from explorer.charts.playtests import beside_chart
from explorer.charts.simulations import distribution_chart, fan_chart, interval_chart
from explorer.charts.story import Story
from explorer.charts.sweeps import sweep_chart
from explorer.charts.trees import played_chart, whole_tree_chart
from explorer.charts.what_if import chances_chart, move_chart
from explorer.coach.playtests.records import Playtests, RecordedGames
from explorer.engine import SPECTATOR, Bot, Timeline, View
from explorer.engine.play.argument_types import timeline_for, wrong_kind
from explorer.engine.play.node import Node
from explorer.engine.table.seats import valid_viewer
from explorer.text.wording import unknown

if TYPE_CHECKING:
    from bokeh.plotting import figure

__all__ = [
    "distribution",
    "fan",
    "intervals",
    "move_values",
    "odds",
    "scores",
    "sweep",
    "tree",
    "win_chances",
]
People = str | PathLike[str] | Playtests  # a folder of records, or what `read_games` made of one
SIZE = {"width": 640, "height": 420}


def _figure(chart: Chart) -> "figure":
    from bokeh.plotting import figure

    from explorer.charts.canvas import Canvas

    canvas = Canvas(figure, x_axis_type=None, y_axis_type=None, tools=[], **SIZE)
    canvas.show(chart)
    return cast(figure, canvas.figure)


def odds(
    timeline: Timeline,
    seat: int | str,
    chart: str | None = None,
    *,
    focus: str | None = None,
    assuming: str | Bot | None = None,
) -> "figure":
    """One of the Odds tab's charts as `seat` sees it, by default the first.

    `focus` names the zone for a chart that follows one, such as a city of The Boss.
    `assuming` names a bot, to read the other seats' play as well.
    """
    timeline_for("plots.odds", timeline)
    charts, story = charts_of(timeline.game), Story(timeline, seat, focus, assuming=assuming)
    if chart is not None and chart not in charts:
        raise unknown("chart", chart, charts)
    if focus is not None and focus not in story.view.zones:
        raise unknown("zone", focus, story.view.zones)
    return _figure(charts[chart or next(iter(charts))](story))


def scores(timeline: Timeline, overlay: Node | None = None) -> "figure":
    """A curve a seat. `overlay` is a `timeline.node` kept from another branch."""
    return _figure(score_chart(timeline_for("plots.scores", timeline), overlay))


def tree(of: Timeline | GameLike, seat: int | str = SPECTATOR, *, best: bool = False) -> "figure":
    """A timeline's lines and next moves as `seat` knows them, or a small game's whole tree.

    `best` adds values and best moves, where the game is small enough to solve.
    """
    if not isinstance(of, Timeline | View):
        return _figure(whole_tree_chart(load(of), SIZE["width"] - 40, best=best))
    timeline = timeline_for("plots.tree", of)
    root = played_tree(timeline, valid_viewer(seat, timeline.game.players), best=best)
    return _figure(played_chart(root, SIZE["width"] - 40))


def move_values(values: MoveValues, first: int = 0) -> "figure":
    """Twelve moves with their intervals, from the `first` best."""
    if not isinstance(values, MoveValues):
        raise wrong_kind("plots.move_values", "values", values, "Pass explorer.move_values(t).")
    return _figure(move_chart(values, first))


def win_chances(timeline: Timeline, chances: WinChances) -> "figure":
    """The chances of winning under the score curve, with the turning points numbered."""
    timeline_for("plots.win_chances", timeline)
    if not isinstance(chances, WinChances):
        raise wrong_kind("plots.win_chances", "chances", chances, "Pass explorer.win_chances(t).")
    return _figure(chances_chart(timeline, chances))


def _of_many(
    results: Any, kinds: tuple[type, ...], draw: Callable[..., Chart], which: Any
) -> "figure":
    """A figure whose title says what it rests on, since it stands alone."""
    if Simulation in kinds and isinstance(results, str | PathLike | Playtests | RecordedGames):
        both, basis = beside_bots(results)
        chart = (beside_chart if draw is interval_chart else draw)(both, which)
        chart.title = "\n".join([chart.title, *wrap(basis, 70)])
        return _figure(chart)
    if not isinstance(results, kinds):
        wanted = "sweep" if Sweep in kinds else "simulate or compare"
        raise ValueError(f"This plot takes the result of {wanted}, not {type(results).__name__}.")
    given: Any = results
    chart = draw(given, which)
    chart.title = "\n".join([chart.title, *wrap(f"{given.basis} {given.caveat}", 70)])
    return _figure(chart)


def intervals(results: Simulation | Comparison | People, of: str = "win rates") -> "figure":
    """95% intervals of a group of measures, or of their differences.

    `of` is "win rates", "roles", "scores", "length", "turns", "endings" or a measure's own name.
    Given a folder of records, this and the next two set people's games beside bots'.
    """
    return _of_many(results, (Simulation, Comparison), interval_chart, of)


def distribution(
    results: Simulation | Comparison | People, seat: int | str | None = None
) -> "figure":
    """A histogram of the games' lengths, or of one seat's final scores."""
    return _of_many(results, (Simulation, Comparison), distribution_chart, seat)


def fan(results: Simulation | Comparison | People, seat: int | str = 0) -> "figure":
    """One seat's score through the game: the median, and the middle 50% and 80% of games."""
    return _of_many(results, (Simulation, Comparison), fan_chart, seat)


def sweep(results: Sweep, measure: str | None = None) -> "figure":
    """Curves over one option or a heat map over two: of "Length", say, or by default win rates."""
    return _of_many(results, (Sweep,), sweep_chart, measure)
