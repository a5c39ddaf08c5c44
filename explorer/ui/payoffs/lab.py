"""The panel that `explorer.payoff_lab` returns."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from explorer.formats.payoffs.reading import Hints, Reading
from explorer.formats.payoffs.remarks import Ambiguous
from explorer.formats.payoffs.sources import TYPED, from_bytes, from_text
from explorer.formats.payoffs.table import PayoffTable
from explorer.formats.payoffs.writing import sheet_bytes
from explorer.matrix_games.equilibria import balances
from explorer.matrix_games.population import even
from explorer.system.autosave import Autosave
from explorer.ui.kit.dispatcher import PanelBox
from explorer.ui.kit.earlier_work import EarlierWork
from explorer.ui.kit.notice import Notice
from explorer.ui.kit.uploads import Upload
from explorer.ui.kit.widgets import put
from explorer.ui.payoffs.board import weights_at
from explorer.ui.payoffs.layout import LabLayout
from explorer.ui.payoffs.open_tables import OpenTables
from explorer.ui.payoffs.sliders import knobs
from explorer.ui.payoffs.stored import Work, parse_work, work_text

EARLIER = EarlierWork("payoff-tables", lambda text: str(parse_work(text)))


class PayoffLab(PanelBox):
    """Choose, type or upload a table; slide its numbers; drag the other side's mix."""

    def __init__(self, reading: Reading) -> None:
        super().__init__("rx-panel rx-payoffs")
        self._tables = OpenTables(reading)
        self._layout = LabLayout(self._act, self._page, self._notices)
        self._ways: dict[str, Callable[[], Notice | None]] = {}  # to read an ambiguous table
        self._kept = self._work
        start = work_text(self._kept)
        self._file, self._notice = Autosave(EARLIER.kind, start=start), EARLIER.greet(start)
        self.children = self._layout.children
        self._redraw()

    @property
    def table(self) -> PayoffTable:
        """The table on show, with the sliders where they are now."""
        return PayoffTable(replace(self._tables.reading, sheet=self._tables.sheet))

    def __repr__(self) -> str:
        return f"<Payoff lab: {self._tables.title}>"

    def _draw(self) -> None:
        self._layout.draw(self._tables)

    def _on_choose(self, title: str) -> None:
        self._tables.choose(title)

    def _on_model(self, model: str) -> None:
        self._tables.sheet = self._tables.sheet.change(model)

    def _on_reset(self, _: None) -> None:
        self._tables.put(self._tables.reading)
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

    def _on_page(self, pages: str) -> None:
        self._tables.turn_page(int(pages))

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

    # Opening and saving

    def _on_apply(self, _: None) -> Notice | None:
        layout = self._layout

        def read(hints: Hints) -> Reading:
            reading = from_text(layout.text.value, TYPED, hints)
            layout.forget_draft()
            return reading

        return self._open(read, Hints(exact=layout.has_our_header))

    def _on_upload(self, file: Upload) -> Notice | None:
        return self._open(partial(from_bytes, file.content, file.name), Hints())

    def _open(self, read: Callable[[Hints], Reading], hints: Hints) -> Notice | None:
        """Open a table, or ask which way to read it."""
        try:
            self._tables.add(read(hints))
        except Ambiguous as error:
            self._ways = {
                label: partial(self._open, read, replace(hints, **said))
                for label, said in error.ways.items()
            }
            return Notice(str(error), "error", offers=[(way, "read_as", way) for way in self._ways])
        put(self._layout.tabs, value="Table")
        return None

    def _on_read_as(self, way: str) -> Notice | None:
        return self._ways[way]() if way in self._ways else None

    def _on_cost(self, column: str) -> None:
        """Read the table again. If its sliders have moved, it is kept beside the new one."""
        tables, old = self._tables, self._tables.reading
        if old.with_cost:
            reading = old.with_cost(column or False)
            reading = replace(
                reading, sheet=replace(reading.sheet, title=tables.title), file=old.file
            )
            (tables.put if tables.sheet is old.sheet else tables.add)(reading)

    def _on_export(self, suffix: str) -> None:
        sheet = self._tables.sheet
        words = re.findall(r"\w+", re.sub(r"'|\.[a-z]{3,4}\b", "", sheet.title.lower()))
        self._page.download("-".join([*words, f"payoffs{suffix}"]), sheet_bytes(sheet, suffix))

    @property
    def _work(self) -> Work:
        return Work(self._tables.work, self._layout.draft)

    def _autosave(self) -> None:
        if (work := self._work) != self._kept:  # most actions only move the ball
            self._file.write(work_text(work))
            self._kept = work

    def _on_earlier(self, _: None) -> Notice:
        return EARLIER.offer(work_text(self._work))

    def _on_resume(self, name: str) -> None:
        """The saved tables open beside these."""
        work = parse_work(EARLIER.text(name))
        for reading, sheet in work.tables:
            self._tables.add(reading, sheet)
        if work.draft:
            self._file = Autosave(EARLIER.kind)  # the old file keeps any draft that this replaces
            put(self._layout.text, value=work.draft)
            put(self._layout.tabs, value="Edit")
