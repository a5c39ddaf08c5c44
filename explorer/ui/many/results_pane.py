"""The right of the Many games stage: the verdict, the table and one live figure."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import ipywidgets as w

from explorer.analysis.simulation import Simulation, Sweep
from explorer.analysis.simulation.measures import ENDING, SCORE, scorer_name, short
from explorer.charts.chart import Chart
from explorer.charts.simulations import (
    distribution_chart,
    fan_chart,
    groups_of,
    interval_chart,
    sides_of,
)
from explorer.charts.sweeps import sweep_chart, sweep_choices
from explorer.ui.kit.live_chart import LiveChart
from explorer.ui.kit.option_form import option_title
from explorer.ui.kit.surface import Act, Styled, Surface
from explorer.ui.kit.templates import render
from explorer.ui.kit.widgets import Words, box, button, on_change, put, show
from explorer.ui.many.history import Results, Run

TABLE = "Table"


def _tabs(results: Results) -> dict[str, dict[str, Callable[[], Chart]]]:
    """Each tab's charts by name."""
    if isinstance(results, Sweep):
        charts = {name: partial(sweep_chart, results, name) for name in sweep_choices(results)}
        return {"Curves" if len(results.options) == 1 else "Heat map": {**charts}, TABLE: {}}
    game = next(iter(sides_of(results).values())).game
    measures = [row.measure for row in results.rows]
    seats = {f"{scorer_name(game, m.of)}'s score": m.of for m in measures if m.kind == SCORE}
    endings = any(m.kind == ENDING for m in measures)
    groups = [g for g, rows in groups_of(results).items() if rows and (endings or g != "endings")]
    spreads = {"Length": None, **seats}
    return {
        TABLE: {},
        "Intervals": {
            group.replace("_", " ").capitalize(): partial(interval_chart, results, group)
            for group in groups
        },
        "Distribution": {n: partial(distribution_chart, results, s) for n, s in spreads.items()},
        "Score fan": {name: partial(fan_chart, results, seat) for name, seat in seats.items()},
    }


def runs_of(results: Results) -> dict[str, Simulation]:
    """The simulations whose games can be opened, by name."""
    if isinstance(results, Sweep):
        return {results.grid.label(setting): run for setting, run in results.runs.items()}
    return dict(reversed(sides_of(results).items()))


def _offer(widget: Any, names: Sequence[str]) -> str:
    """Put names in a list, keeping the one chosen if it is still there."""
    chosen: str = widget.value if widget.value in names else next(iter(names), None)  # type: ignore[assignment]
    put(widget, options=tuple(names), value=chosen)
    show(widget, len(names) > 1)
    return chosen


class ResultsPane:
    def __init__(self, act: Act) -> None:
        self.head = Styled(act, "rx-many-head", "many.css")
        self.table = Surface(act, "rx-many-table")
        self.progress = w.FloatProgress(max=1).add_class("rx-many-progress")
        self.history = on_change(w.Dropdown(), lambda number: act("recall", number))
        self.history.add_class("rx-many-history")
        self._kind = ""  # of the results that were last drawn
        self.tabs = on_change(w.ToggleButtons(), lambda _: act("draw"))
        self.variant = on_change(w.Dropdown(), lambda _: act("draw"))
        self.host = LiveChart(lambda target: act("tap", target))
        self.reading = Words().add_class("rx-many-hint")
        self.number, self.run = w.IntText(0), w.Dropdown()
        self.bar = box(
            "rx-bar rx-many-open",
            Words("Game"),
            self.number,
            self.run,
            button("Open at the table", "Step through that game", lambda: act("open")),
            button("Download CSV", "The results, for a spreadsheet", lambda: act("download")),
        )
        self.tab_bar = box("rx-tabs", self.tabs, self.variant)
        below = (self.tab_bar, self.table, self.host, self.reading, self.bar)
        self.widget = box("rx-many-report", self.progress, self.history, self.head, *below)

    def list_runs(self, runs: Sequence[Run], shown: Run | None, playing: bool) -> None:
        """Offer the runs that are kept, the latest first."""
        options = []
        for run in reversed(runs):
            state = " (playing)" if playing and run is runs[-1] else " (stopped)"
            label = f"Run {run.number}{'' if run.complete else state}: {run.title}, {run.about}"
            options.append((label, run.number))
        put(self.history, options=tuple(options), value=shown.number if shown else None)
        show(self.history, len(runs) > 1)

    def draw(self, results: Results | None, dark: bool) -> None:
        chart, tab, kind = Chart(""), None, type(results).__name__
        if results is not None and kind != self._kind:  # another kind has other choices
            self._kind = kind
            for widget in (self.tabs, self.variant, self.run):
                put(widget, options=(), value=None)
        if results is not None and (
            results.played if isinstance(results, Sweep) else results.games
        ):
            tabs = _tabs(results)
            tab = _offer(self.tabs, list(tabs))
            variant = _offer(self.variant, list(tabs[tab]))
            chart = tabs[tab][variant]() if variant else chart
            _offer(self.run, list(runs_of(results)))
        values = {"results": results, "kind": kind, "short": short, "option_title": option_title}
        self.table.html = render("many-table", **values) if tab == TABLE else ""
        self.host.show(chart, dark=dark)
        self.reading.value = chart.live_reading
        for widget in (self.host, self.reading):
            show(widget, tab not in (None, TABLE))
        show(self.table, tab == TABLE)
        for widget in (self.tab_bar, self.bar):
            show(widget, tab is not None)
