"""A panel that is drawn again whenever its background work has news."""

from explorer.match.coaching import Coaching
from explorer.ui.kit.dispatcher import PanelBox
from explorer.ui.kit.notice import Notice
from explorer.ui.kit.surface import Styled


class Following(PanelBox):
    """`sheet` is its HTML, which holds any failure of the work as `problem`."""

    def __init__(self, css_class: str) -> None:
        super().__init__(css_class)
        self.sheet = Styled(self._act, "rx-coach", "review.css")
        self._work: Coaching | None = None
        self._owned = False

    def _follow(self, work: Coaching | None, *, start: bool = True) -> None:
        """Work that the panel starts ends with it."""
        if old := self._work:
            old.watchers.remove(self._news)
            if self._owned:
                old.cancel()
        self._work, self._owned = work, start
        if work:
            work.watchers.append(self._news)
            if start:
                work.start()

    def _news(self) -> None:
        if self._work:
            self._redraw()

    @property
    def problem(self) -> str:
        error = self._work and self._work.job and self._work.job.error
        return Notice.of(error).text if error else ""

    def _let_go(self) -> None:
        self._follow(None)
