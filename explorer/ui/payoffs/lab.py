"""The panel that `explorer.payoff_lab` returns."""

import re
from pathlib import PurePath

import numpy as np

from explorer.formats.payoffs.sources import from_text, from_upload
from explorer.formats.payoffs.table import PayoffTable
from explorer.formats.payoffs.writing import sheet_bytes
from explorer.matrix_games.equilibria import balances
from explorer.matrix_games.population import even
from explorer.matrix_games.sheet import Sheet
from explorer.ui.kit.dispatcher import PanelBox
from explorer.ui.kit.uploads import Upload
from explorer.ui.kit.widgets import put
from explorer.ui.payoffs.board import weights_at
from explorer.ui.payoffs.layout import LabLayout
from explorer.ui.payoffs.open_tables import OpenTables
from explorer.ui.payoffs.sliders import knobs


class PayoffLab(PanelBox):
    """Choose, type or upload a table; slide its numbers; drag the other side's mix."""

    def __init__(self, sheet: Sheet) -> None:
        super().__init__("rx-panel rx-payoffs")
        self._tables = OpenTables(sheet)
        self._layout = LabLayout(self._act, self._page, self._notices)
        self.children = self._layout.children
        self._redraw()

    @property
    def table(self) -> PayoffTable:
        """The table on show, with the sliders where they are now."""
        return PayoffTable(self._tables.sheet)

    def __repr__(self) -> str:
        return f"<Payoff lab: {self._tables.title}>"

    def _draw(self) -> None:
        self._layout.draw(self._tables)

    def _on_choose(self, title: str) -> None:
        self._tables.choose(title)

    def _on_model(self, model: str) -> None:
        self._tables.sheet = self._tables.sheet.change(model)

    def _on_reset(self, _: None) -> None:
        self._tables.add(self._tables.original)
        self._layout.forget_draft()

    def _on_slide(self, moved: tuple[str, float]) -> None:
        label, value = moved
        for dial, turned in knobs(self._tables):
            if dial.label == label:
                self._tables.sheet = turned(value / 100 if dial.percent else value)

    def _on_cell(self, place: str) -> None:
        i, j = map(int, place.split())
        if i < len(self._tables.sheet.rows) and j < len(self._tables.mix):
            self._tables.cell = (i, j)

    def _on_step(self, steps: int | str) -> None:
        """The arrow keys and buttons: through dominance's steps, or through the equilibria."""
        if self._layout.tabs.value == "Dominance":
            self._tables.step = max(0, self._tables.step + int(steps))
        elif self._layout.tabs.value == "Table":
            self._tables.balance += int(steps)

    def _on_drag(self, drag: tuple[str, float, float]) -> None:
        (handle, x, y), tables = drag, self._tables
        share, count = round(min(max(x, 0), 1), 2), len(tables.mix)
        if handle == "triangle" and count >= 3:
            tables.spread(weights_at(x, y))
        elif handle == "line" and count == 2:
            tables.set_share(1, share)
        elif handle.isdigit() and int(handle) < count:
            tables.set_share(int(handle), share)

    def _on_corner(self, option: str) -> None:
        if int(option) < len(self._tables.mix):
            self._tables.make_corner(int(option))

    def _on_mix(self, which: str) -> None:
        tables = self._tables
        if which == "equilibrium":
            tables.mix = balances(tables.sheet).found[tables.balance].column
        elif which == "corners":
            weights = tables.mix[tables.corners]
            tables.mix = np.zeros(len(tables.mix))
            tables.spread(weights if weights.any() else even(len(weights)))
        else:
            tables.mix = even(len(tables.mix))

    def _on_apply(self, _: None) -> None:
        self._open(from_text(self._layout.text.value))
        self._layout.forget_draft()

    def _on_upload(self, file: Upload) -> None:
        self._open(from_upload(file.content, file.name))

    def _open(self, sheet: Sheet) -> None:
        self._tables.add(sheet)
        put(self._layout.tabs, value="Table")

    def _on_export(self, suffix: str) -> None:
        sheet = self._tables.sheet
        name = re.sub(r"\W+", "-", PurePath(sheet.title).stem.lower().replace("'", ""))
        self._page.download(f"{name}-payoffs{suffix}", sheet_bytes(sheet, suffix))
