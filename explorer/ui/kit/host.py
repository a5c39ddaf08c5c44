"""Live Bokeh inside ipywidgets, with no network and no `output_notebook()`.

A page asks the kernel for BokehJS once, each view asks for a snapshot, and numbered patches
follow. A view that misses a patch asks for a new snapshot. Only taps come back. A kernel that has
more cells to run answers nothing, so the first snapshot and BokehJS are also sent unasked.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import RLock
from typing import Any

import anywidget
import bokeh
import traitlets
from bokeh.core.json_encoder import serialize_json
from bokeh.core.serialization import Serializer
from bokeh.document import Document
from bokeh.document.events import DocumentChangedEvent, DocumentPatchedEvent
from bokeh.model import Model

from explorer.charts.canvas import BOKEH_JS
from explorer.ui.kit.templates import script


class BokehHost(anywidget.AnyWidget):
    _esm = script("host.js")
    version = traitlets.Unicode(bokeh.__version__).tag(sync=True)
    stale = traitlets.Bool(False).tag(sync=True)  # the page then hides the figure
    _library_sent = False

    def __init__(self, root: Model, on_tap: Callable[[str], None]) -> None:
        super().__init__()
        self.doc, self._on_tap, self._lock = Document(), on_tap, RLock()
        self._patches = 0
        self._events: list[Any] = []
        self._watched = False  # until a page shows it, patches would go to nobody
        self.doc.add_root(root)
        self.doc.on_change(self._changed)
        self.on_msg(self._receive)

    @contextmanager
    def batch(self) -> Iterator[None]:
        """Change the figure inside this; the changes go out as one patch."""
        with self._lock:
            try:
                yield
            finally:
                events, self._events = self._events, []
                if events:
                    self._patches += 1
                    patch = serialize_json({"events": events}).encode()
                    self.send({"t": "patch", "number": self._patches}, [patch])

    def send_ahead(self) -> None:
        """Send what the first view will need, as the figure is about to be shown."""
        if not BokehHost._library_sent:
            self._send_library()
        if not self._watched:
            self._send_snapshot(None)

    def _changed(self, event: DocumentChangedEvent) -> None:
        if self._watched and isinstance(event, DocumentPatchedEvent):
            # Encode now: an event refers to data that may change later.
            models = self.doc.models
            serializer = Serializer(references=models.synced_references, deferred=False)
            self._events.append(serializer.encode(event))
            models.flush_synced(lambda model: not serializer.has_ref(model))

    def _receive(self, _widget: object, message: dict[str, Any], _buffers: object) -> None:
        if message["t"] == "lib":
            self._send_library()
        elif message["t"] == "hello":
            self._send_snapshot(message["view"])
        elif message["t"] == "tap":
            self._on_tap(str(message["target"]))

    def _send_library(self) -> None:
        BokehHost._library_sent = True
        self.send({"t": "lib"}, [BOKEH_JS.read_bytes()])

    def _send_snapshot(self, view: str | None) -> None:
        with self._lock:
            self._watched = True
            snapshot = serialize_json(self.doc.to_json(deferred=False)).encode()
            self.send({"t": "doc", "view": view, "number": self._patches}, [snapshot])
