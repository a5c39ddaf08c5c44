"""The panel's right side: one live figure under tabs, the rulebook and the log."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

import ipywidgets as w

from explorer.analysis.what_if.rollouts import usual_bots
from explorer.analysis.what_if.win_chances import WinChances
from explorer.bots.lookup import names_learned
from explorer.charts.beliefs import charts_of
from explorer.charts.chart import Chart
from explorer.charts.hindsight import hindsight_chart
from explorer.charts.trees import whole_tree_chart
from explorer.charts.what_if import move_chart
from explorer.charts.why import answerable
from explorer.engine import Bot, Game
from explorer.match.estimates import Estimates
from explorer.match.screen import Screen
from explorer.match.seen import Seen
from explorer.match.tree import PlayedTree
from explorer.ui.kit.live_chart import LiveChart
from explorer.ui.kit.surface import Act, Surface
from explorer.ui.kit.templates import render
from explorer.ui.kit.widgets import Words, box, on_change, put, show
from explorer.ui.play.pages import log_page
from explorer.ui.play.what_if import MODES, MOVE, WhatIfTab

PLAY_TABS = ("Odds", "Scores", "Tree", "What if", "Rules")
DEBRIEF_TABS = ("Scores", "Beliefs", "Tree", "Rules")
FROM_HERE, WHOLE, NO_OVERLAY = "From here", "The whole game", "This line alone"
BEST, BEST_WHOLE = "Best play from here", "Best play, whole game"
WINNING, RULES_ALONE = "With chance of winning", "From the rules alone"
SHORT_TREE = 14  # rows that leave room for the log


def _first_tab(seen: Seen) -> str:
    """Odds, unless the game has none to show."""
    if seen.zones or seen.game.charts():
        return "Odds"
    return "Scores" if seen.keeps_score else "Tree"


@lru_cache(maxsize=2)
def _whole_tree(game: Game[Any], best: bool) -> Chart:
    try:
        return whole_tree_chart(game, best=best)
    except ValueError as error:
        return Chart.message("Too large to draw whole", str(error))


class Side:
    def __init__(self, act: Act, estimates: Estimates) -> None:
        self.tabs = on_change(w.ToggleButtons(options=PLAY_TABS), lambda _: act("draw"))
        self.variant = on_change(w.Dropdown(), lambda name: act("variant", name))
        self.basis = on_change(w.Dropdown(), lambda name: act("basis", name))
        self.estimates, self.what_if, self.tree = estimates, WhatIfTab(act), PlayedTree()
        self.host = LiveChart(lambda target: act("tap", target), border=2)
        self.reading = Words().add_class("rx-reading")
        self.rules, self.events = Surface(act, "rx-rules"), Surface(act, "rx-log")
        head = box("rx-tabs", self.tabs, self.variant, self.basis)
        above, below = (head, self.what_if.form), (self.reading, self.rules, self.events)
        self.widget = box("rx-side", *above, self.host, self.what_if.page, *below)
        self.chosen: dict[str, str] = {}  # the variant last chosen on each tab, and each basis
        self.basis_of = ""  # what the second list is choosing, if it is shown
        self.wanted_rule = ""
        self.assuming: str | Bot | None = None  # the bot that the odds on screen assume
        self._first = PLAY_TABS[0]
        self.chart = Chart("")

    def forget(self) -> None:
        """Drop what a viewer was trying out. The tabs stay, and are drawn anew for the next."""
        self.what_if.forget()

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

    def _bots(self, screen: Screen, *, offer: bool = True) -> str:
        labels = {name: f"Bots: {name.removesuffix(':fast')}" for name in usual_bots(screen.game)}
        return self._basis(f"bots of {screen.game.id}", labels, offer=offer)

    def chances(self, screen: Screen) -> WinChances:
        return self.estimates.win_chances(screen, self._bots(screen, offer=False), whole=True)

    def _odds(self, screen: Screen) -> Chart:
        charts, seen = charts_of(screen.game), screen.seen
        labels = {RULES_ALONE: RULES_ALONE} | {n: f"Assuming {n} play" for n in seen.assumable}
        bot = self._basis(f"assuming in {screen.game.id}", labels)
        caveat = self.estimates.wait_for(screen.match, bot)
        seated = screen.match.learned if names_learned(screen.game, bot) else None
        self.assuming = None if caveat or bot == RULES_ALONE else seated or bot
        story = seen.story(screen.focus, self.assuming)
        chart = answerable(charts[self._choose(list(charts))](story))
        return replace(chart, reading=f"{caveat} {chart.reading}") if caveat else chart

    def _scores(self, screen: Screen, stage: str) -> Chart:
        seen, whole = screen.seen, stage == "Debrief"
        usual = (WINNING, NO_OVERLAY) if whole else (NO_OVERLAY, WINNING)
        name = self._choose([*usual, *seen.branches])
        if name == WINNING:
            return self.estimates.chances_chart(screen, self._bots(screen), whole=whole)
        return seen.score_chart("" if name == NO_OVERLAY else name)

    def _tree(self, screen: Screen) -> Chart:
        name = self._choose([FROM_HERE, WHOLE, BEST, BEST_WHOLE])
        if name in (WHOLE, BEST_WHOLE):
            return _whole_tree(screen.game, name == BEST_WHOLE)
        return self.tree.chart(screen, best=name == BEST)

    def _another_move(self, screen: Screen) -> Chart:
        try:
            values = self.estimates.move_values(screen, self._bots(screen))
        except ValueError as error:
            return Chart.message("No moves to value", str(error))
        if self.estimates.paused and not any(values):
            return Chart.message("Paused", "Press Sharpen to play the first games.")
        return move_chart(values)

    def _chart(self, screen: Screen, stage: str) -> Chart:
        tab = self.tabs.value
        if tab == "Odds":
            return self._odds(screen)
        if tab == "Scores":
            return self._scores(screen, stage)
        if tab == "Tree":
            return self._tree(screen)
        if tab == "What if":
            return self._another_move(screen) if self._choose(MODES) == MOVE else Chart("")
        self._choose([])
        if tab != "Beliefs":
            return Chart("")
        debrief = screen.seen.debrief
        if debrief.guesses is None and debrief.has_cards:
            return Chart.message("For the referee only", "It shows what was really there.")
        return hindsight_chart(debrief.guesses or [])

    def draw(self, screen: Screen, stage: str, dark: bool, zoom: float) -> None:
        tabs = DEBRIEF_TABS if stage == "Debrief" else PLAY_TABS
        first = tabs[0] if stage == "Debrief" else _first_tab(screen.seen)
        if (self.tabs.options, self._first) != (tabs, first):
            self._first = first
            put(self.tabs, options=tabs, value=first)
        tab, self.basis_of, self.assuming = self.tabs.value, "", None
        self.tree.hide()
        # What is out of sight is emptied, so that the page never keeps another seat's secrets.
        self.chart, log = Chart(""), ""
        try:
            if stage == "Play" and self.events.html:  # shown while the chart is worked out
                self.events.html = log = log_page(screen)
            if stage in ("Play", "Debrief"):
                with self.host.awaited():
                    self.chart = self._chart(screen, stage)
        finally:
            self.host.show(self.chart, dark=dark, zoom=zoom)
            self.reading.value = self.chart.live_reading
            mode = self.variant.value if (stage, tab) == ("Play", "What if") else ""
            tall = mode or (tab != "Rules" and self.variant.value in (WHOLE, BEST_WHOLE, WINNING))
            tall = tall or (tab == "Tree" and self.chart.y.low > SHORT_TREE)
            logged = stage == "Play" and not tall
            game, wanted = screen.game, self.wanted_rule
            self.rules.html = render("rules", game=game, wanted=wanted) if tab == "Rules" else ""
            self.events.html = (log or log_page(screen)) if logged else ""
            for widget in (self.host, self.reading):
                show(widget, tab != "Rules" and mode in ("", MOVE))
            show(self.basis, bool(self.basis_of))
            show(self.rules, tab == "Rules")
            show(self.events, logged)
            self.what_if.draw(screen, mode, self.estimates)
