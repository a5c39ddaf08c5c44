"""Bokeh figures of a timeline. Bokeh itself is imported when the first one is made."""

from typing import TYPE_CHECKING, Any

from explorer.analysis.story import Story
from explorer.analysis.tree import played_tree
from explorer.engine import SPECTATOR, Game, Timeline
from explorer.engine.node import Node
from explorer.engine.seats import valid_viewer
from explorer.engine.wording import unknown
from explorer.plots.beliefs import charts_of
from explorer.plots.chart import Chart
from explorer.plots.curves import score_chart
from explorer.plots.trees import PLAYED, tree_chart, whole_tree_chart

if TYPE_CHECKING:
    from bokeh.plotting import figure

__all__ = ["odds", "scores", "tree"]
SIZE = {"width": 640, "height": 420}


def _figure(chart: Chart) -> "figure":
    from explorer.plots.canvas import Canvas

    canvas = Canvas(**SIZE)
    canvas.show(chart)
    return canvas.figure


def odds(
    timeline: Timeline, seat: int, chart: str | None = None, *, focus: str | None = None
) -> "figure":
    """One of the Odds tab's charts as `seat` sees it, by default the first.

    `focus` names the zone for a chart that follows one, such as a city of The Boss.
    """
    charts, story = charts_of(timeline.game), Story(timeline, seat, focus)
    if chart is not None and chart not in charts:
        raise unknown("chart", chart, charts)
    if focus is not None and focus not in story.view.zones:
        raise unknown("zone", focus, story.view.zones)
    return _figure(charts[chart or next(iter(charts))](story))


def scores(timeline: Timeline, overlay: Node | None = None) -> "figure":
    """A curve a seat. `overlay` is a `timeline.node` kept from another branch."""
    return _figure(score_chart(timeline, overlay))


def tree(of: Timeline | Game[Any], seat: int = SPECTATOR) -> "figure":
    """A timeline's lines and next moves as `seat` knows them, or a small game's whole tree."""
    if isinstance(of, Game):
        return _figure(whole_tree_chart(of, SIZE["width"] - 40))
    root = played_tree(of, valid_viewer(seat, of.game.players))
    return _figure(
        tree_chart(root, "Lines played, and the moves ahead", PLAYED, SIZE["width"] - 40)
    )
