"""The one way from a click to a redrawn panel."""

from collections.abc import Callable, Iterator, Mapping
from threading import RLock
from typing import Any

import ipywidgets as w

from explorer.engine import Rule
from explorer.ui.kit.host import BokehHost
from explorer.ui.kit.notice import Notice
from explorer.ui.kit.surface import Page, Surface
from explorer.ui.kit.templates import render
from explorer.ui.kit.widgets import close_all

Handler = Callable[[Any], Notice | None]


class Dispatcher(w.Box):  # type: ignore[misc]
    """A box in which each action is a method `_on_<action>(value)`, which may return a notice."""

    _keeps_notice: tuple[str, ...] = ("draw", "theme")  # the user asked for nothing new

    def __init__(self, css_class: str, lock: "RLock | None" = None) -> None:
        super().__init__(_dom_classes=css_class.split())
        self._lock, self._busy = lock or RLock(), False
        self._unsaved: Notice | None = None  # what was said when a save first failed
        self._notice: Notice | None = None

    def _act(self, action: str, value: Any = None, serial: str | None = None) -> None:
        """Do what a click asks, save, and draw. Errors become the notice; bugs are raised too."""
        with self._lock:
            handler = self._handler(action, value)
            if handler is None or self._busy or serial not in (None, str(self._serial)):
                return
            self._busy, bug = True, None
            if action not in self._keeps_notice:
                self._notice = None
            steps: list[Callable[[], Notice | None]] = [
                lambda: handler(value),
                self._keep_work,
                self._draw,
            ]
            try:
                for work in steps:
                    try:
                        self._notice = work() or self._notice
                    except Exception as error:
                        self._notice, expected = self._failed(action, error)
                        bug = bug if expected else error
            finally:
                self._busy = False
            self._finish()
            if bug:
                raise bug

    @property
    def _serial(self) -> int | None:
        """A click from HTML with another `data-serial` came too late, and is dropped."""
        return None

    def _handler(self, action: str, value: Any) -> Handler | None:
        """None drops the action, such as a key that means nothing in this panel."""
        return getattr(self, f"_on_{action}", None)

    def _failed(self, action: str, error: Exception) -> tuple[Notice, bool]:
        """What to show for an error, and whether that is enough."""
        return Notice.of(error), isinstance(error, ValueError | OSError)

    def _autosave(self) -> None:
        """Write the work to its `Autosave`. This follows every action."""

    def _keep_work(self) -> Notice | None:
        """Save. That it fails is said once, beside what else there is to say."""
        try:
            self._autosave()
        except (OSError, ValueError) as error:
            if self._unsaved is None:
                notice = self._notice or Notice(kind="error")
                self._unsaved = notice._replace(text=f"{notice.text}\n{error}".strip())
                return self._unsaved
        return None

    def _draw(self) -> None:
        raise NotImplementedError

    def _finish(self) -> None:
        """Show the notice. This runs even if the drawing failed."""
        raise NotImplementedError

    def _redraw(self) -> None:
        self._act("draw")

    def _on_draw(self, _: object) -> None:
        """Nothing but the drawing that follows every action."""

    _on_dismiss = _on_draw


class PanelBox(Dispatcher):
    """A whole panel, which places `_page` and `_notices` among its children.

    A saved notebook keeps its `repr`, and closing it closes all its widgets.
    """

    def __init__(self, css_class: str) -> None:
        super().__init__(css_class)
        self._page, self._notices = Page(self._act), Surface(self._act, "rx-notices")
        self._rules: Mapping[str, Rule] = {}  # that a notice may cite

    def _on_theme(self, dark: bool) -> None:
        self._page.dark = bool(dark)

    def _on_present(self, on: bool | None) -> None:
        """Go full screen or leave it; with None, whichever it is not."""
        self._page.presenting = not self._page.presenting if on is None else bool(on)

    def _finish(self) -> None:
        notice = self._notice
        self._notices.html = (
            render("notice", rules=self._rules, **notice._asdict()) if notice else ""
        )
        (self.add_class if self._page.presenting else self.remove_class)("rx-present")

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        for host in _hosts(self):
            host.send_ahead()
        return {**super()._repr_mimebundle_(**kwargs), "text/plain": repr(self)}

    def _let_go(self) -> None:
        """Stop following whatever outlives the panel."""

    def close(self) -> None:
        if getattr(self, "comm", None):
            self._let_go()
            close_all([self])


def _hosts(widget: Any) -> Iterator[BokehHost]:
    if isinstance(widget, BokehHost):
        yield widget
    for child in getattr(widget, "children", ()):
        yield from _hosts(child)
