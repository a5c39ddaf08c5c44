"""Short ways to make and change ipywidgets."""

import warnings
from collections.abc import Callable, Iterable
from html import escape
from threading import get_ident
from typing import Any

import ipywidgets as w
import traitlets

_quiet: set[tuple[int, int]] = set()  # (thread, widget): a job's `put` must not hush a click


class Words(w.HTML):  # type: ignore[misc]
    """Plain text. A `Label` would read dollar signs in a user's names as TeX."""

    def __init__(self, value: str = "") -> None:
        super().__init__(value, _dom_classes=("widget-label",))

    @traitlets.validate("value")
    def _escaped(self, proposal: Any) -> str:
        return escape(proposal["value"], quote=False)


def box(css_class: str, *children: Any) -> Any:
    return w.Box(children, _dom_classes=css_class.split())  # `add_class` would cost a message


def button(label: str, tip: str, press: Callable[[], None], icon: str = "") -> Any:
    """A double click presses it once, unless it has the class `rx-repeats`, as a stepper does."""
    made = w.Button(description=label, tooltip=tip, icon=icon)
    made.on_click(lambda _: press())
    return made


def on_change(widget: Any, changed: Callable[[Any], None]) -> Any:
    """Call `changed(value)` when the user changes a widget, but not when `put` does."""

    def observed(change: Any) -> None:
        if (get_ident(), id(widget)) not in _quiet:
            changed(change["new"])

    widget.observe(observed, "value")
    return widget


def on_enter(field: Any, entered: Callable[[], None]) -> Any:
    """Call `entered()` at Enter in a `Text` or `Combobox`, whose value is then up to date."""
    field.continuous_update = False  # keystrokes would queue up, and Enter would overtake them
    with warnings.catch_warnings():  # its replacement can't tell Enter from leaving the field
        warnings.simplefilter("ignore", DeprecationWarning)
        field.on_submit(lambda _: entered())
    return field.add_class("rx-enter")


def put(widget: Any, **values: Any) -> None:
    """Set a widget's traits in one message, without calling `on_change`."""
    _quiet.add(key := (get_ident(), id(widget)))
    try:
        with widget.hold_sync():
            for name, value in values.items():
                if getattr(widget, name) != value:
                    setattr(widget, name, value)
    finally:
        _quiet.discard(key)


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
