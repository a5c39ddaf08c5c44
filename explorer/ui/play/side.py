"""The panel's right side: one live figure under tabs, the rulebook and the log."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import ipywidgets as w

from explorer.analysis.trees.spoilers import spoils
from explorer.analysis.trees.tree import Twig, played_tree
from explorer.analysis.what_if.rollouts import usual_bots
from explorer.analysis.what_if.win_chances import WinChances
from explorer.bots.lookup import bots_of
from explorer.charts.beliefs import charts_of
from explorer.charts.chart import Chart
from explorer.charts.curves import score_chart
from explorer.charts.hindsight import hindsight_chart
from explorer.charts.story import Story
from explorer.charts.trees import played_chart, whole_tree_chart
from explorer.charts.what_if import chances_chart, move_chart
from explorer.coach.hindsight import Guess
from explorer.engine import REFEREE, SPECTATOR, Game
from explorer.engine.narration.redaction import move_as_seen
from explorer.engine.play.node import Node
from explorer.match.sitting import Sitting
from explorer.ui.kit.live_chart import LiveChart
from explorer.ui.kit.surface import Act, Surface
from explorer.ui.kit.widgets import Words, box, on_change, put, show
from explorer.ui.play.estimates import Estimates
from explorer.ui.play.pages import log_page, rules_page
from explorer.ui.play.what_if import MODES, MOVE, WhatIf

PLAY_TABS = ("Odds", "Scores", "Tree", "What if", "Rules")
DEBRIEF_TABS = ("Scores", "Beliefs", "Tree", "Rules")
FROM_HERE, WHOLE, NO_OVERLAY = "From here", "The whole game", "This line alone"
BEST, BEST_WHOLE = "Best play from here", "Best play, whole game"
WINNING, RULES_ALONE = "With chance of winning", "From the rules alone"
MAX_OVERLAYS = 12


def _branches(sitting: Sitting) -> dict[str, Node]:
    """The other lines that leave this one, by name, save those that would show hidden cards."""
    timeline, viewer, found = sitting.timeline, sitting.viewer, dict[str, Node]()
    for node in timeline.line()[-1].upward():
        fork = node.parent
        for other in fork.children if fork and len(fork.children) > 1 else ():
            if other is node or not fork or not other.move or spoils(other, timeline.node, viewer):
                continue
            mover, dealt = fork.position.actor, other.move.kind == "chance" and other.move.secret
            move = "another deal" if dealt else move_as_seen(other.move, mover, viewer)
            place = f"{fork.position.decisions + 1}.{fork.children.index(other)}"
            found[f"Beside: {move} (move {place})"] = other
        if len(found) >= MAX_OVERLAYS:
            break
    return found


def _first_tab(sitting: Sitting) -> str:
    """Odds, unless the game has none to show."""
    game, position = sitting.game, sitting.position
    if position.zones() or game.charts():
        return "Odds"
    scored = type(game).scores is not Game.scores or hasattr(
        position.known_to(SPECTATOR).state(), "scores"
    )
    return "Scores" if scored else "Tree"


@lru_cache(maxsize=2)
def _whole_tree(game: Game[Any], best: bool) -> Chart:
    try:
        return whole_tree_chart(game, best=best)
    except ValueError as error:
        return Chart.message("Too large to draw whole", str(error))


class Side:
    def __init__(self, act: Act) -> None:
        self.tabs = on_change(w.ToggleButtons(options=PLAY_TABS), lambda _: act("draw"))
        self.variant = on_change(w.Dropdown(), lambda name: act("variant", name))
        self.basis = on_change(w.Dropdown(), lambda name: act("basis", name))
        self.estimates, self.what_if = Estimates(), WhatIf(act)
        self.host = LiveChart(lambda target: act("tap", target), border=2)
        self.reading = Words().add_class("rx-reading")
        self.rules, self.events = Surface(act, "rx-rules"), Surface(act, "rx-log")
        head = box("rx-tabs", self.tabs, self.variant, self.basis)
        above, below = (head, self.what_if.form), (self.reading, self.rules, self.events)
        self.widget = box("rx-side", *above, self.host, self.what_if.page, *below)
        self.chosen: dict[str, str] = {}  # the variant last chosen on each tab, and each basis
        self.basis_of = ""  # what the second list is choosing, if it is shown
        self.wanted_rule = ""
        self._first = PLAY_TABS[0]
        self.twigs: list[Twig] = []
        self.chart = Chart("")
        self._refused: tuple[object, Chart] = (None, self.chart)

    def _choose(self, names: Sequence[str]) -> str:
        name = self.chosen.get(self.tabs.value)
        name = name if name in names else next(iter(names), None)
        put(self.variant, options=tuple(names), value=name)
        show(self.variant, len(names) > 1)
        return name or ""

    def _basis(self, of: str, labels: dict[str, str], *, offer: bool = True) -> str:
        """What the figures rest on: the bots that are assumed, or that play on."""
        name = self.chosen.get(of, "")
        name = name if name in labels else next(iter(labels))
        if offer and len(labels) > 1:
            self.basis_of = of
            put(self.basis, options=tuple((text, n) for n, text in labels.items()), value=name)
        return name

    def _bots(self, sitting: Sitting, *, offer: bool = True) -> str:
        labels = {name: f"Bots: {name}" for name in usual_bots(sitting.game)}
        return self._basis(f"bots of {sitting.game.id}", labels, offer=offer)

    def chances(self, sitting: Sitting, stage: str) -> WinChances:
        bots = self._bots(sitting, offer=False)
        return self.estimates.win_chances(sitting, bots, whole=stage == "Debrief")

    def _odds(self, sitting: Sitting) -> Chart:
        charts, labels = charts_of(sitting.game), {RULES_ALONE: RULES_ALONE}
        own = sitting.position.native
        if own and sitting.position.zones() and sitting.viewer is not REFEREE:
            labels |= {name: f"Assuming {name} play" for name in bots_of(sitting.game)}
        bot = self._basis(f"assuming in {sitting.game.id}", labels)
        assuming = None if bot == RULES_ALONE else bot
        story = Story(sitting.timeline, sitting.viewer, sitting.focus, sitting.position, assuming)
        return charts[self._choose(list(charts))](story)

    def _scores(self, sitting: Sitting, stage: str) -> Chart:
        timeline, branches = sitting.timeline, _branches(sitting)
        frame = sitting.position if sitting.behind else None
        usual = (WINNING, NO_OVERLAY) if stage == "Debrief" else (NO_OVERLAY, WINNING)
        name = self._choose([*usual, *branches])
        if name != WINNING:
            return score_chart(timeline, branches.get(name), frame)
        self._bots(sitting)
        chances = self.chances(sitting, stage)
        return chances_chart(timeline, chances, frame if stage == "Play" else None)

    def _tree(self, sitting: Sitting) -> Chart:
        name = self._choose([FROM_HERE, WHOLE, BEST, BEST_WHOLE])
        if name in (WHOLE, BEST_WHOLE):
            return _whole_tree(sitting.game, name == BEST_WHOLE)
        key = sitting.timeline.node, sitting.viewer
        if name == BEST and self._refused[0] == key:  # finding that out takes up to a second
            return self._refused[1]
        try:
            root = played_tree(sitting.timeline, sitting.viewer, sitting.opened, best=name == BEST)
        except ValueError as error:
            if name == FROM_HERE:
                raise
            self._refused = key, Chart.message("Best play can't be worked out", str(error))
            return self._refused[1]
        self.twigs = list(root.walk())
        return played_chart(root)

    def _another_move(self, sitting: Sitting) -> Chart:
        try:
            values = self.estimates.move_values(sitting, self._bots(sitting))
        except ValueError as error:
            return Chart.message("No moves to value", str(error))
        if self.estimates.paused and not any(values):
            return Chart.message("Paused", "Press Sharpen to play the first games.")
        return move_chart(values, self.estimates.first)

    def _chart(self, sitting: Sitting, stage: str, guesses: list[Guess]) -> Chart:
        tab = self.tabs.value
        if tab == "Odds":
            return self._odds(sitting)
        if tab == "Scores":
            return self._scores(sitting, stage)
        if tab == "Tree":
            return self._tree(sitting)
        if tab == "What if":
            return self._another_move(sitting) if self._choose(MODES) == MOVE else Chart("")
        self._choose([])
        if tab == "Beliefs" and sitting.viewer is not REFEREE and sitting.position.zones():
            return Chart.message("For the referee only", "It shows what was really there.")
        return hindsight_chart(guesses) if tab == "Beliefs" else Chart("")

    def draw(
        self, sitting: Sitting, stage: str, guesses: list[Guess], dark: bool, zoom: float
    ) -> None:
        tabs = DEBRIEF_TABS if stage == "Debrief" else PLAY_TABS
        first = tabs[0] if stage == "Debrief" else _first_tab(sitting)
        if (self.tabs.options, self._first) != (tabs, first):
            self._first = first
            put(self.tabs, options=tabs, value=first)
        tab, self.twigs, self.basis_of = self.tabs.value, [], ""
        # What is out of sight is emptied, so that the page never keeps another seat's secrets.
        self.chart, log = Chart(""), ""
        try:
            if stage == "Play" and self.events.html:
                self.events.html = log = log_page(sitting)  # shown while the chart is worked out
            if stage in ("Play", "Debrief"):
                with self.host.awaited():
                    self.chart = self._chart(sitting, stage, guesses)
        finally:
            self.host.show(self.chart, dark=dark, zoom=zoom)
            self.reading.value = self.chart.reading
            mode = self.variant.value if (stage, tab) == ("Play", "What if") else ""
            tall = mode or (tab != "Rules" and self.variant.value in (WHOLE, BEST_WHOLE, WINNING))
            logged = stage == "Play" and not tall
            self.rules.html = rules_page(sitting.game, self.wanted_rule) if tab == "Rules" else ""
            self.events.html = (log or log_page(sitting)) if logged else ""
            for widget in (self.host, self.reading):
                show(widget, tab != "Rules" and mode in ("", MOVE))
            show(self.basis, bool(self.basis_of))
            show(self.rules, tab == "Rules")
            show(self.events, logged)
            self.what_if.draw(sitting, mode, self.estimates)
