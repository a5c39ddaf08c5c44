"""Small widgets: clickable pieces of HTML, and the panel's link to its page."""

from collections.abc import Callable, Mapping
from typing import Any

import anywidget
import traitlets

from explorer.ui.kit.templates import script, static

Act = Callable[..., None]


class Surface(anywidget.AnyWidget):
    """Clickable HTML: a click on `data-move`, `data-pick` or `data-act` calls `act`."""

    _esm = script("surface.js")
    html = traitlets.Unicode().tag(sync=True)

    def __init__(self, act: Act, css_class: str, **traits: Any) -> None:
        super().__init__(**traits)
        self.add_class(css_class)
        self.on_msg(lambda _, m, __: act(m["act"], m["value"], serial=m.get("serial")))


class Styled(Surface):
    """A surface that brings a style sheet."""

    _css = traitlets.Unicode().tag(sync=True)

    def __init__(self, act: Act, css_class: str, sheet: str) -> None:
        # anywidget keeps one sheet on the page for each id, which is by default the class's name.
        super().__init__(act, css_class, _css=static(sheet), _anywidget_id=f"rx-{sheet}")


class Unseen(anywidget.AnyWidget):
    """A script on the page, which calls `act`."""

    # The page holds back more of these actions until it hears that the last one is done.
    _receipts: Mapping[str, str]

    def __init__(self, act: Act) -> None:
        super().__init__()
        self._act = act
        self.add_class("rx-page")
        self.on_msg(self._receive)

    def _receive(self, _widget: object, message: dict[str, Any], _buffers: object) -> None:
        try:
            self._act(message["act"], message["value"])
        finally:
            if receipt := self._receipts.get(message["act"]):
                self.send({"t": receipt})


class Page(Unseen):
    """Brings the style sheet, keys, the double-click guard, the clock, the theme and downloads."""

    _esm = script("presses.js", "page.js")
    _css = static("panel.css")
    _receipts: Mapping[str, str] = {"step": "stepped"}
    dark = traitlets.Bool(False).tag(sync=True)
    presenting = traitlets.Bool(False).tag(sync=True)
    # [number, milliseconds]: the page sends "tick" with that number after that long.
    alarm = traitlets.List(traitlets.Int()).tag(sync=True)

    def empty_fields(self) -> None:
        """Empty the fields of class `rx-own`, whose text the kernel may not have been told yet."""
        self.send({"t": "empty"})

    def download(self, name: str, content: str | bytes) -> None:
        data = content.encode() if isinstance(content, str) else content
        self.send({"t": "download", "name": name}, [data])
