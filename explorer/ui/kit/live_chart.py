"""The figure inside a panel."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Timer
from typing import Any

from explorer.charts.canvas import Canvas
from explorer.charts.chart import Chart
from explorer.ui.kit.host import BokehHost

PATIENCE = 0.3  # seconds


class LiveChart(BokehHost):
    """Fills its box, and changes from chart to chart by one patch. Taps call `on_tap(target)`."""

    def __init__(self, on_tap: Callable[[str], None] = lambda _: None, border: int = 4) -> None:
        canvas = Canvas(sizing_mode="stretch_both", toolbar_location=None, min_border=border)
        figure: Any = canvas.figure
        figure.title.visible = False
        super().__init__(figure, on_tap)
        self.canvas = canvas

    def show(self, chart: Chart, *, dark: bool, zoom: float = 1) -> None:
        with self.batch():
            self.canvas.show(chart, dark=dark, zoom=zoom)

    @contextmanager
    def awaited(self) -> Iterator[None]:
        """Work out the next chart inside this. If that is slow, the old one gives way."""
        if not self._watched:
            yield
            return
        timer = Timer(PATIENCE, setattr, [self, "stale", True])
        timer.start()
        try:
            yield
        finally:
            timer.cancel()
            timer.join()
            self.stale = False
