"""The lab's widgets, made once, and the drawing of the open tables on them."""

from collections.abc import Callable, Mapping
from typing import Any

import ipywidgets as w

from explorer.charts import payoffs as charts
from explorer.formats.payoffs.writing import sheet_text
from explorer.matrix_games.dominance import removals
from explorer.matrix_games.equilibria import Balances, balances
from explorer.matrix_games.population import evolve
from explorer.matrix_games.sheet import Sheet
from explorer.ui.kit.live_chart import LiveChart
from explorer.ui.kit.surface import Act, Page, Surface, Unseen
from explorer.ui.kit.templates import script, static
from explorer.ui.kit.uploads import upload_button
from explorer.ui.kit.widgets import Words, box, button, on_change, put, show
from explorer.ui.payoffs import board, pages, sliders
from explorer.ui.payoffs.open_tables import OpenTables

TABS = ("Table", "Dominance", "Replies", "Population", "Prices", "Edit")
HOW = (
    "Type here, or paste cells from a spreadsheet. Put names along the top and down the side. "
    "Add a Cost column for strengths and costs, or write (3, 0) to give each side a payoff."
)


class Hand(Unseen):
    """Brings the lab's style sheet, and reports drags and slides."""

    _esm = script("payoffs.js")
    _css = static("payoffs.css")
    _receipts: Mapping[str, str] = {"drag": "dragged", "slide": "slid"}


def solved(sheet: Sheet) -> Balances | ValueError:
    try:
        return balances(sheet)
    except ValueError as error:
        return error


class LabLayout:
    def __init__(self, act: Act, page: Page, notices: Surface) -> None:
        def does(action: str, value: Any = None) -> Callable[[], None]:
            return lambda: act(action, value)

        self.page, self.hand = page, Hand(act)
        self.titles = on_change(w.Dropdown(tooltip="Table"), lambda title: act("choose", title))
        self.models = on_change(w.Dropdown(tooltip="Model"), lambda model: act("model", model))
        self.upload = upload_button(".csv,.tsv,.txt,.xlsx,.nfg", lambda file: act("upload", file))
        self.present = button("Present", "Fill the screen, in large type", does("present"))
        header = box(
            "rx-header",
            self.titles.add_class("rx-which"),
            self.models,
            button("Reset", "Put this table back as it was opened", does("reset")),
            Words("Payoff lab").add_class("rx-headline"),
            box(
                "rx-tools",
                button("Earlier", "Resume tables that saved themselves", does("earlier")),
                self.upload,
                button("Excel", "Download the table and its findings", does("export", ".xlsx")),
                button("CSV", "Download them as CSV", does("export", ".csv")),
            ),
            self.present,
        )
        self.board, self.sliders = Surface(act, "rx-mix"), Surface(act, "rx-dials")
        self.tabs = on_change(w.ToggleButtons(options=TABS), lambda _: act("dismiss"))
        self.sheet = Surface(act, "rx-sheet")
        self.host = LiveChart()
        self.reading = Words().add_class("rx-reading")
        self.costs = on_change(w.Dropdown(tooltip="Cost column"), lambda name: act("cost", name))
        self.cost_bar = box("rx-bar rx-cost-column", Words("The cost is in the column"), self.costs)
        self.text, self._filled = w.Textarea(tooltip="Your table"), ""
        on_change(self.text, lambda _: act("draw"))  # which saves the draft
        use = button("Use this table", "Read what is written above", does("apply"))
        self.editor = box("rx-editor", Words(HOW), self.text, use.add_class("rx-main"))
        tabs = box("rx-tabs", self.tabs)
        side = box("rx-side", tabs, self.cost_bar, self.sheet, self.host, self.reading, self.editor)
        body = box("rx-body", box("rx-left", self.board, self.sliders), side)
        self.children = [self.page, self.hand, header, box("rx-stages", body, notices)]

    @property
    def draft(self) -> str:
        """What has been typed and not yet used."""
        return "" if self.text.value == self._filled else str(self.text.value)

    @property
    def has_our_header(self) -> bool:
        return bool(self.text.value.split("\n")[0] == self._filled.split("\n")[0])

    def forget_draft(self) -> None:
        self._filled = self.text.value

    def draw(self, tables: OpenTables) -> None:
        """Only the tab on show is worked out."""
        sheet, tab, found = tables.sheet, self.tabs.value, solved(tables.sheet)
        put(self.titles, options=tuple(tables.sheets), value=tables.title)
        put(self.models, options=tuple(sheet.models), value=sheet.model)
        show(self.models, len(sheet.models) > 1)
        choices = (("(none)", ""), *((name, name) for name in tables.reading.cost_choices))
        put(self.costs, options=choices, value=tables.reading.cost_column)
        show(self.cost_bar, tab == "Table" and len(choices) > 1)
        self.present.description = "Leave" if self.page.presenting else "Present"
        self.sliders.html = sliders.draw(tables)
        mixes = [each.column for each in found.found] if isinstance(found, Balances) else []
        tables.balance %= len(mixes) or 1
        paths = evolve(sheet, tables.mix, points=201) if tab == "Population" else None
        unique = isinstance(found, Balances) and found.unique
        svg = board.draw(tables, mixes, unique, paths[1] if paths else None)
        self.board.html = pages.board(tables, svg)
        if tab == "Table":
            self.sheet.html = pages.table(tables, found)
        elif tab == "Dominance":
            tables.step = min(tables.step, len(removals(sheet)))
            self.sheet.html = pages.dominance(tables)
        elif tab == "Edit":
            if self.text.value == self._filled:  # a draft is kept until it is used or reset
                self._filled = sheet_text(sheet)
                put(self.text, value=self._filled)
        else:
            if paths:
                chart = charts.population(sheet, *paths)
            else:
                chart = (
                    charts.prices(sheet) if tab == "Prices" else charts.replies(sheet, tables.mix)
                )
            self.reading.value = chart.reading
            zoom = 1.7 if self.page.presenting else 1.1
            self.host.show(chart, dark=self.page.dark, zoom=zoom)
        written, editing = tab in TABS[:2], tab == "Edit"
        show(self.sheet, written)
        show(self.editor, editing)
        for part in (self.host, self.reading):
            show(part, not written and not editing)
