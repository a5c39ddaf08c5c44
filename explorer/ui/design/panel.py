"""The design report's panel. The games are played off the kernel's thread, so it stays live."""

import ipywidgets as w

from explorer.charts.chart import Chart
from explorer.charts.design import part_chart
from explorer.design.inquiry import PLANS, Inquiry
from explorer.ui.design.contents import contents
from explorer.ui.design.exhibits import ExhibitBox, Explore
from explorer.ui.design.page import ReportPage
from explorer.ui.kit.live_chart import LiveChart
from explorer.ui.kit.surface import Styled, Surface
from explorer.ui.kit.templates import render
from explorer.ui.kit.widgets import Words, box, button, show


class ReportPanel(ExhibitBox):
    """The list of parts, and one of them."""

    def __init__(self, inquiry: Inquiry, explore: Explore) -> None:
        super().__init__(explore, "the report")
        self._inquiry = inquiry
        self._shown = ""  # a part's name; empty for the summary
        self._drawn: object = None
        act = self._act
        self.nav = Styled(act, "rx-design-nav", "design.css")
        self.head, self.detail = Surface(act, "rx-design-head"), Surface(act, "rx-design-detail")
        self.host = LiveChart(lambda target: act("tap", target))
        self.reading = Words().add_class("rx-faint")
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
        kind, _, name = target.partition(" ")
        if kind == "game":
            self._open(self._inquiry.survey.main.exhibit(int(name), f"Game {name}.", 0))

    def _follow(self) -> None:
        inquiry, bench = self._inquiry, self._inquiry.bench
        with self._lock:
            if self._drawn != (inquiry.at, len(inquiry.done), len(inquiry.provisional)):
                self._redraw()
            self.progress.value = round(bench.done / bench.total, 2)

    def _draw(self) -> None:
        inquiry = self._inquiry
        self._drawn = inquiry.at, len(inquiry.done), len(inquiry.provisional)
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
        self._show_either()

    def _let_go(self) -> None:
        self._inquiry.watchers.remove(self._follow)
        self._on_back(None)
