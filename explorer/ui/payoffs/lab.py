"""The panel that `explorer.payoff_lab` returns."""

import re
from pathlib import PurePath
from typing import Any

import numpy as np

from explorer.formats.payoffs.sources import from_text, from_upload
from explorer.formats.payoffs.table import PayoffTable
from explorer.formats.payoffs.writing import sheet_bytes
from explorer.matrix_games.equilibria import balances
from explorer.matrix_games.population import even
from explorer.matrix_games.sheet import Sheet
from explorer.ui.kit.notice import Notice
from explorer.ui.kit.uploads import Upload
from explorer.ui.kit.widgets import PanelBox, put
from explorer.ui.payoffs.board import weights_at
from explorer.ui.payoffs.layout import LabLayout
from explorer.ui.payoffs.open_tables import OpenTables
from explorer.ui.payoffs.sliders import knobs


class PayoffLab(PanelBox):
    """Choose, type or upload a table; slide its numbers; drag the other side's mix."""

    def __init__(self, sheet: Sheet) -> None:
        self._bench, self._parts, self._busy = OpenTables(sheet), LabLayout(self._act), False
        super().__init__(self._parts.children)
        self.add_class("rx-payoffs")
        self._act("dismiss")

    @property
    def table(self) -> PayoffTable:
        """The table on show, with the sliders where they are now."""
        return PayoffTable(self._bench.sheet)

    def __repr__(self) -> str:
        return f"<Payoff lab: {self._bench.title}>"

    def _act(self, action: str, value: Any = None, serial: str | None = None) -> None:
        """Do what a click asks, then draw. Errors show in the panel; bugs are raised as well."""
        if self._busy:
            return
        self._busy, parts, errors = True, self._parts, []
        for work in (
            lambda: getattr(self, f"_on_{action}")(value),
            lambda: parts.draw(self._bench),
        ):
            try:
                work()
            except Exception as error:
                errors.append(error)
        self._busy = False
        parts.draw_notice(Notice.of(errors[0]) if errors else None)
        (self.add_class if parts.page.presenting else self.remove_class)("rx-present")
        for bug in errors:
            if not isinstance(bug, ValueError):
                raise bug

    def _on_dismiss(self, _: None) -> None:
        """Nothing but the drawing that follows every action."""

    def _on_theme(self, dark: bool) -> None:
        self._parts.page.dark = dark

    def _on_present(self, wanted: bool | None) -> None:
        self._parts.page.present(wanted)

    def _on_choose(self, title: str) -> None:
        self._bench.choose(title)

    def _on_model(self, model: str) -> None:
        self._bench.sheet = self._bench.sheet.change(model)

    def _on_reset(self, _: None) -> None:
        self._bench.add(self._bench.original)
        self._parts.forget_draft()

    def _on_slide(self, moved: tuple[str, float]) -> None:
        label, value = moved
        for dial, turned in knobs(self._bench):
            if dial.label == label:
                self._bench.sheet = turned(value / 100 if dial.percent else value)

    def _on_cell(self, place: str) -> None:
        i, j = map(int, place.split())
        if i < len(self._bench.sheet.rows) and j < len(self._bench.mix):
            self._bench.cell = (i, j)

    def _on_step(self, steps: int | str) -> None:
        """The arrow keys and buttons: through dominance's steps, or through the equilibria."""
        if self._parts.tabs.value == "Dominance":
            self._bench.step = max(0, self._bench.step + int(steps))
        elif self._parts.tabs.value == "Table":
            self._bench.balance += int(steps)

    def _on_drag(self, drag: tuple[str, float, float]) -> None:
        (handle, x, y), bench = drag, self._bench
        share, count = round(min(max(x, 0), 1), 2), len(bench.mix)
        if handle == "triangle" and count >= 3:
            bench.spread(weights_at(x, y))
        elif handle == "line" and count == 2:
            bench.set_share(1, share)
        elif handle.isdigit() and int(handle) < count:
            bench.set_share(int(handle), share)

    def _on_corner(self, option: str) -> None:
        if int(option) < len(self._bench.mix):
            self._bench.make_corner(int(option))

    def _on_mix(self, which: str) -> None:
        bench = self._bench
        if which == "equilibrium":
            bench.mix = balances(bench.sheet).found[bench.balance].column
        elif which == "corners":
            weights = bench.mix[bench.corners]
            bench.mix = np.zeros(len(bench.mix))
            bench.spread(weights if weights.any() else even(len(weights)))
        else:
            bench.mix = even(len(bench.mix))

    def _on_apply(self, _: None) -> None:
        self._open(from_text(self._parts.text.value))
        self._parts.forget_draft()

    def _on_upload(self, file: Upload) -> None:
        self._open(from_upload(file.content, file.name))

    def _open(self, sheet: Sheet) -> None:
        self._bench.add(sheet)
        put(self._parts.tabs, value="Table")

    def _on_export(self, suffix: str) -> None:
        sheet = self._bench.sheet
        name = re.sub(r"\W+", "-", PurePath(sheet.title).stem.lower().replace("'", ""))
        self._parts.page.download(f"{name}-payoffs{suffix}", sheet_bytes(sheet, suffix))
