"""Short ways to make and change ipywidgets."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from html import escape
from typing import Any

import ipywidgets as w
import traitlets

from explorer.ui.kit.host import BokehHost

_quiet: set[int] = set()


class Words(w.HTML):  # type: ignore[misc]
    """Plain text. A `Label` would read dollar signs in a user's names as TeX."""

    def __init__(self, value: str = "") -> None:
        super().__init__(value, _dom_classes=("widget-label",))

    @traitlets.validate("value")
    def _escaped(self, proposal: Any) -> str:
        return escape(proposal["value"], quote=False)


class PanelBox(w.Box):  # type: ignore[misc]
    """A whole panel. A saved notebook keeps its `repr`, and closing it closes all its widgets."""

    def __init__(self, children: Iterable[Any]) -> None:
        super().__init__(tuple(children))
        self.add_class("rx-panel")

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


def box(css_class: str, *children: Any) -> Any:
    return w.Box(children, _dom_classes=css_class.split())  # `add_class` would cost a message


def button(label: str, tip: str, press: Callable[[], None], icon: str = "") -> Any:
    made = w.Button(description=label, tooltip=tip, icon=icon)
    made.on_click(lambda _: press())
    return made


def on_change(widget: Any, changed: Callable[[Any], None]) -> Any:
    """Call `changed(value)` when the user changes a widget, but not when `put` does."""
    widget.observe(lambda c: None if id(widget) in _quiet else changed(c["new"]), "value")
    return widget


@contextmanager
def _quietly(widget: Any) -> Iterator[None]:
    _quiet.add(id(widget))
    try:
        with widget.hold_sync():
            yield
    finally:
        _quiet.discard(id(widget))


def put(widget: Any, **values: Any) -> None:
    """Set a widget's traits in one message, without calling `on_change`."""
    with _quietly(widget):
        for name, value in values.items():
            if getattr(widget, name) != value:
                setattr(widget, name, value)


def show(widget: Any, visible: bool) -> None:
    widget.layout.display = None if visible else "none"  # a drawn anywidget ignores new classes


def close_all(widgets: Iterable[Any]) -> None:
    """Close widgets with their children, layouts and styles, which `close` leaves alive."""
    for widget in widgets:
        close_all(getattr(widget, "children", ()))
        for part in (widget.layout, getattr(widget, "style", None)):
            if isinstance(part, w.Widget):
                part.close()
        w.Widget.close(widget)
