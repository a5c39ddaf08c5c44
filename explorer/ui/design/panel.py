"""The design report's panel. The games are played off the kernel's thread, so it stays live."""

from collections.abc import Callable

import ipywidgets as w

from explorer.charts.chart import Chart
from explorer.charts.design import part_chart
from explorer.design.inquiry import PLANS, Inquiry
from explorer.design.results import Exhibit
from explorer.engine import REFEREE
from explorer.ui.design.contents import contents
from explorer.ui.design.page import ReportPage
from explorer.ui.kit.dispatcher import PanelBox
from explorer.ui.kit.live_chart import LiveChart
from explorer.ui.kit.surface import Styled, Surface
from explorer.ui.kit.templates import render
from explorer.ui.kit.widgets import Words, box, button, show
from explorer.ui.play.panel import Panel


class ReportPanel(PanelBox):
    """The list of parts, and one of them. `table` is the panel of the game that was last opened."""

    def __init__(self, inquiry: Inquiry, explore: Callable[..., Panel]) -> None:
        super().__init__("rx-design-stack")  # the report and the game each have their own frame
        self._inquiry, self._explore = inquiry, explore
        self._shown = ""  # a part's name; empty for the summary
        self._drawn: object = None
        self.table: Panel | None = None
        act = self._act
        self.nav = Styled(act, "rx-design-nav", "design.css")
        self.head, self.detail = Surface(act, "rx-design-head"), Surface(act, "rx-design-detail")
        self.host = LiveChart(lambda target: act("tap", target))
        self.reading, self.caption = Words().add_class("rx-faint"), Words()
        self.progress = w.FloatProgress(max=1).add_class("rx-design-progress")
        self.cancel = button("Cancel", "Stop, and keep the finished parts", lambda: act("cancel"))
        save = button("Download", "The report as one HTML file", lambda: act("download"))
        title = Words(f"Design report: {repr(inquiry.game)[1:-1]}").add_class("rx-design-title")
        self.plot = box("rx-design-plot", self.host, self.reading)
        main = box("rx-design-main", self.head, box("rx-design-split", self.plot, self.detail))
        self.report = box(
            "rx-panel rx-design",
            self._page,
            box("rx-header", title, self.progress, self.cancel, save),
            box("rx-design-body", self.nav, main),
            self._notices,
        )
        back = button("← Back to the report", "Close this game", lambda: act("back"))
        self.bar = box("rx-design-back", back, self.caption)
        show(self.bar, False)
        self.children = [self.report, self.bar]
        inquiry.watchers.append(self._follow)
        self._redraw()

    def _on_part(self, name: str) -> None:
        self._shown = name if name in PLANS else ""

    def _on_cancel(self, _: None) -> None:
        self._inquiry.cancel()

    def _on_download(self, _: None) -> None:
        name = f"{self._inquiry.game.id}-report.html"
        self._page.download(name, ReportPage(self._inquiry).html())

    def _on_finding(self, key: str) -> None:
        for finding in self._inquiry.findings():
            if key == f"{finding.kind}/{finding.about}":
                self._open(finding.exhibit)

    def _on_tap(self, target: str) -> None:
        number = int(target.removeprefix("game "))
        self._open(self._inquiry.survey.main.exhibit(number, f"Game {number}.", 0))

    def _open(self, exhibit: Exhibit) -> None:
        self._on_back(None)
        self.table = self._explore(exhibit.timeline(), bots=exhibit.lineup.bots, seen_by=REFEREE)
        self.caption.value = f"{exhibit.caption} Bots: {exhibit.lineup.named}."
        self.children = [self.report, self.bar, self.table]

    def _on_back(self, _: None) -> None:
        table, self.table, self.children = self.table, None, [self.report, self.bar]
        if table is not None:
            table.close()

    def _follow(self) -> None:
        inquiry, bench = self._inquiry, self._inquiry.bench
        with self._lock:
            if self._drawn != (inquiry.at, len(inquiry.done)):
                self._redraw()
            self.progress.value = round(bench.done / bench.total, 2)

    def _draw(self) -> None:
        inquiry = self._inquiry
        self._drawn = inquiry.at, len(inquiry.done)
        values = contents(inquiry)
        part = values["parts"].get(self._shown)
        for surface, piece in ((self.nav, "nav"), (self.head, "head"), (self.detail, "detail")):
            surface.html = render("design-panel", **values, part=part, piece=piece)
        chart = part_chart(part) if part else None
        self.host.show(chart or Chart(""), dark=self._page.dark)
        self.reading.value = chart.live_reading if chart else ""
        self.plot.layout.min_height = f"{70 + 16 * len(chart.y.ticks or ()) if chart else 0}px"
        show(self.plot, chart is not None)
        for widget in (self.progress, self.cancel):
            show(widget, values["at"] is not None)
        show(self.report, self.table is None)
        show(self.bar, self.table is not None)

    def _let_go(self) -> None:
        self._inquiry.watchers.remove(self._follow)
        self._on_back(None)
