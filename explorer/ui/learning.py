"""The panel that follows a bot as it learns."""

import ipywidgets as w

from explorer.charts.learning import learning_chart
from explorer.learning.learner import Learner
from explorer.ui.kit.dispatcher import PanelBox
from explorer.ui.kit.live_chart import LiveChart
from explorer.ui.kit.surface import Styled
from explorer.ui.kit.widgets import Words, box, show

HOW_TO_STOP = "To stop and keep the best so far, interrupt the kernel."


class LearningPanel(PanelBox):
    """The curve. The cell is busy meanwhile, so the panel has no button."""

    def __init__(self, learner: Learner) -> None:
        super().__init__("rx-panel rx-learning")
        self._learner, self._drawn = learner, -1
        self.host, self.stage = LiveChart(), Words()
        self.reading = Words().add_class("rx-faint")
        self.progress = w.FloatProgress(max=1)
        title = Words(f"Learning {repr(learner.game)[1:-1]}").add_class("rx-learning-title")
        self.plot = box("rx-learning-plot", self.host, self.reading)
        self.children = [
            self._page,
            Styled(self._act, "rx-learning-style", "learning.css"),
            box("rx-header", title, self.progress),
            self.stage,
            self.plot,
            self._notices,
        ]
        learner.watchers.append(self._follow)
        self._redraw()

    def _follow(self) -> None:
        with self._lock:
            if self._drawn != len(self._learner.curve):
                self._redraw()
            else:
                self._tell()

    def _tell(self) -> None:
        learner = self._learner
        played = f", after {learner.games:,} games" if learner.games else ""
        self.stage.value = f"{learner.stage}{played}. {HOW_TO_STOP * learner.running}"
        self.progress.value = round(learner.progress, 2)
        show(self.progress, learner.running)
        show(self.plot, learner.running or bool(learner.curve))

    def _draw(self) -> None:
        self._drawn, chart = len(self._learner.curve), learning_chart(self._learner.curve)
        self.host.show(chart, dark=self._page.dark)
        self.reading.value = chart.reading
        self._tell()

    def _let_go(self) -> None:
        self._learner.watchers.remove(self._follow)

    def __repr__(self) -> str:
        return f"<Learning {repr(self._learner.game)[1:-1]}>"
