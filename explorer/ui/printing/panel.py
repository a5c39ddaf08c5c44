"""The Print panel: the choices, and the pages as they will come out."""

from typing import Any

import ipywidgets as w

from explorer.engine import Game
from explorer.ui.kit.dispatcher import PanelBox
from explorer.ui.kit.surface import Styled
from explorer.ui.kit.templates import render
from explorer.ui.kit.widgets import box, button, on_change
from explorer.ui.printing.prototype import Prototype
from explorer.ui.printing.sheets import PAPERS

BACKS = {
    "Backs, turned on the long edge": "long edge",
    "Backs, turned on the short edge": "short edge",
    "No backs": "none",
}


class PrintPanel(PanelBox):
    """`prototype` is what is on show. It starts with the choices of `like`."""

    def __init__(self, game: Game[Any], like: Prototype | None = None) -> None:
        super().__init__("rx-panel rx-printing")
        self.game, self.prototype = game, like
        self._columns = like.columns if like else None
        counts: dict[str, str | int] = {"As many as the game needs": 0, "One of each card": 1}
        if like and like.count not in (None, 1):
            counts[f"Copies: {like.count}"] = like.count or 0
        self.paper = w.Dropdown(options=list(PAPERS), value=like.paper.name if like else "A4")
        self.backs = w.Dropdown(options=BACKS, value=like.backs if like else "long edge")
        self.count = w.Dropdown(options=counts, value=(like and like.count) or 0)
        self.rulebook = w.Checkbox(like.rulebook if like else True, description="Rulebook")
        self.rulebook.indent, self.rulebook.layout.width = False, "auto"
        fields = self.paper, self.backs, self.count, self.rulebook
        for field in fields:
            on_change(field, lambda _: self._act("choose"))
        keep = button(
            "Download", "One file, to print in any browser", lambda: self._act("download")
        )
        self.preview = Styled(self._act, "rx-preview", "printing.css")
        bar = box("rx-print-bar", *fields, keep)
        self.children = [self._page, bar, self._notices, self.preview]
        self._act("draw" if like else "choose")

    def _on_choose(self, _: None) -> None:
        self.prototype = None  # if the choices are refused, the old pages must not stay on show
        self.prototype = Prototype(
            self.game,
            self.paper.value,
            self.backs.value,
            self.count.value or None,
            self._columns,
            self.rulebook.value,
        )

    def _on_download(self, _: None) -> None:
        if self.prototype:
            self._page.download(f"{self.game.id}-print.html", self.prototype.html)

    def _draw(self) -> None:
        shown = self.prototype
        self.preview.html = render("printing", page=shown.html) if shown else ""

    def __repr__(self) -> str:
        return repr(self.prototype) if self.prototype else f"<{self.game.title} to print>"
