"""Two small widgets: a clickable piece of HTML, and the panel's link to its page."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import anywidget
import traitlets
from jinja2 import Environment, PackageLoader, StrictUndefined

from explorer.coach.questions import Question
from explorer.drawing import SEATS
from explorer.engine import seat_name

Act = Callable[..., None]

_templates = Environment(
    loader=PackageLoader("explorer.ui"),
    autoescape=True,
    auto_reload=False,
    trim_blocks=True,
    lstrip_blocks=True,
    undefined=StrictUndefined,
)
_templates.globals.update(SEATS=SEATS, seat_name=seat_name, question_of=Question.of)


def static(name: str) -> str:
    return (Path(__file__).parents[1] / "static" / name).read_text(encoding="utf-8")


def script(name: str) -> str:
    """A widget's module, with `revive` to name as its `initialize`."""
    return f"{static('revive.js')}\n{static(name)}"


def render(template: str, /, **values: Any) -> str:
    """Fill a template. Every value is escaped, so users' text stays text."""
    return _templates.get_template(f"{template}.html").render(values)


class Surface(anywidget.AnyWidget):
    """Clickable HTML: a click on `data-move`, `data-pick` or `data-act` calls `act`."""

    _esm = script("surface.js")
    html = traitlets.Unicode().tag(sync=True)

    def __init__(self, act: Act, css_class: str) -> None:
        super().__init__()
        self.add_class(css_class)
        self.on_msg(lambda _, m, __: act(m["act"], m["value"], serial=m.get("serial")))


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
    """Brings the style sheet, the keys, the clock, the theme and downloads."""

    _esm = script("page.js")
    _css = static("panel.css")
    _receipts: Mapping[str, str] = {"step": "stepped"}
    dark = traitlets.Bool(False).tag(sync=True)
    presenting = traitlets.Bool(False).tag(sync=True)
    # [number, milliseconds]: the page sends "tick" with that number after that long.
    alarm = traitlets.List(traitlets.Int()).tag(sync=True)

    def present(self, on: bool | None) -> None:
        """Go full screen or leave it; with None, whichever it is not."""
        self.presenting = not self.presenting if on is None else bool(on)

    def download(self, name: str, content: str | bytes) -> None:
        data = content.encode() if isinstance(content, str) else content
        self.send({"t": "download", "name": name}, [data])
