"""The panel's right side: one live figure under tabs, the rulebook and the log."""

from collections.abc import Sequence
from typing import Any

import ipywidgets as w

from explorer.analysis.hindsight import Guess
from explorer.analysis.spoilers import spoils
from explorer.analysis.story import Story
from explorer.analysis.tree import Twig, played_tree
from explorer.engine import REFEREE
from explorer.engine.moves import concealed
from explorer.engine.node import Node
from explorer.plots.beliefs import charts_of
from explorer.plots.canvas import Canvas
from explorer.plots.chart import Chart
from explorer.plots.curves import score_chart
from explorer.plots.hindsight import hindsight_chart
from explorer.plots.trees import PLAYED, tree_chart, whole_tree_chart
from explorer.ui.host import BokehHost
from explorer.ui.pages import log_page, rules_page
from explorer.ui.sitting import Sitting
from explorer.ui.surface import Act, Surface
from explorer.ui.widgets import box, on_change, put, show

PLAY_TABS = ("Odds", "Scores", "Tree", "Rules")
DEBRIEF_TABS = ("Scores", "Beliefs", "Tree", "Rules")
FROM_HERE, WHOLE, NO_OVERLAY = "From here", "The whole game", "This line alone"
MAX_OVERLAYS = 12


def _branches(sitting: Sitting) -> dict[str, Node]:
    """The other lines that leave this one, by name, save those that would show hidden cards."""
    timeline, viewer, found = sitting.timeline, sitting.viewer, dict[str, Node]()
    for node in timeline.line()[-1].upward():
        fork = node.parent
        for other in fork.children if fork and len(fork.children) > 1 else ():
            if other is node or not fork or not other.move or spoils(other, timeline.node, viewer):
                continue
            hide = other.move.secret and viewer not in (fork.position.actor, REFEREE)
            move = (
                "another deal" if other.move.kind == "chance" and other.move.secret else other.move
            )
            name = f"Beside: {concealed(other.move) if hide and move is other.move else move}"
            found[f"{name} (move {fork.position.decisions + 1}.{fork.children.index(other)})"] = (
                other
            )
        if len(found) >= MAX_OVERLAYS:
            break
    return found


class Side:
    def __init__(self, act: Act) -> None:
        self.tabs = on_change(w.ToggleButtons(options=PLAY_TABS), lambda _: act("draw"))
        self.variant = on_change(w.Dropdown(), lambda name: act("variant", name))
        self.canvas = Canvas(sizing_mode="stretch_both", toolbar_location=None, min_border=2)
        figure: Any = self.canvas.figure
        figure.title.visible = False
        self.host = BokehHost(figure, lambda target: act("tap", target))
        self.reading = w.Label().add_class("rx-reading")
        self.rules, self.events = Surface(act, "rx-rules"), Surface(act, "rx-log")
        head = box("rx-tabs", self.tabs, self.variant)
        self.widget = box("rx-side", head, self.host, self.reading, self.rules, self.events)
        self.chosen: dict[str, str] = {}  # the variant last chosen on each tab
        self.wanted_rule = ""
        self.twigs: list[Twig] = []
        self.chart = Chart("")

    def _choose(self, names: Sequence[str]) -> str:
        name = self.chosen.get(self.tabs.value)
        name = name if name in names else next(iter(names), None)
        put(self.variant, options=tuple(names), value=name)
        show(self.variant, len(names) > 1)
        return name or ""

    def _chart(self, sitting: Sitting, guesses: list[Guess]) -> Chart:
        tab, timeline, viewer = self.tabs.value, sitting.timeline, sitting.viewer
        if tab == "Odds":
            charts = charts_of(sitting.game)
            story = Story(timeline, viewer, sitting.focus, sitting.position)
            return charts[self._choose(list(charts))](story)
        if tab == "Scores":
            branches = _branches(sitting)
            overlay = branches.get(self._choose([NO_OVERLAY, *branches]))
            return score_chart(timeline, overlay, sitting.position if sitting.behind else None)
        if tab == "Tree" and self._choose([FROM_HERE, WHOLE]) == WHOLE:
            try:
                return whole_tree_chart(sitting.game)
            except ValueError as error:
                return Chart.message("Too large to draw whole", str(error))
        if tab == "Tree":
            root = played_tree(timeline, viewer, sitting.opened)
            self.twigs = list(root.walk())
            return tree_chart(root, "", PLAYED)
        self._choose([])
        if tab == "Beliefs" and viewer is not REFEREE and sitting.position.zones():
            return Chart.message("For the referee only", "It shows what was really there.")
        return hindsight_chart(guesses) if tab == "Beliefs" else Chart("")

    def draw(
        self, sitting: Sitting, stage: str, guesses: list[Guess], dark: bool, zoom: float
    ) -> None:
        tabs = DEBRIEF_TABS if stage == "Debrief" else PLAY_TABS
        if self.tabs.options != tabs:
            put(self.tabs, options=tabs, value=tabs[0])
        tab, self.twigs = self.tabs.value, []
        # What is out of sight is emptied, so that the page never keeps another seat's secrets.
        self.chart = Chart("")
        try:
            if stage != "Set up":
                self.chart = self._chart(sitting, guesses)
        finally:
            with self.host.batch():
                self.canvas.show(self.chart, dark=dark, zoom=zoom)
            self.reading.value = self.chart.reading
            logged = stage == "Play" and not (tab == "Tree" and self.variant.value == WHOLE)
            self.rules.html = rules_page(sitting.game, self.wanted_rule) if tab == "Rules" else ""
            self.events.html = log_page(sitting) if logged else ""
            for widget in (self.host, self.reading):
                show(widget, tab != "Rules")
            show(self.rules, tab == "Rules")
            show(self.events, logged)
