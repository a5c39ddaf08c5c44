"""The lab's open tables, the dragged mix and what is picked. No widgets."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count

import numpy as np

from explorer.formats.payoffs.reading import Reading
from explorer.formats.payoffs.writing import sheet_text
from explorer.matrix_games.matrix import Array
from explorer.matrix_games.population import even
from explorer.matrix_games.sheet import LARGE, Sheet
from explorer.matrix_games.shipped import SHIPPED

PAGE = 12  # the columns of a large table that are shown at once


class OpenTables:
    """Each table keeps its changes while another is shown, and none replaces another."""

    def __init__(self, reading: Reading) -> None:
        self.readings = {each.title: Reading(each) for each in SHIPPED.values()}
        self.sheets = {each.title: each for each in SHIPPED.values()}
        self.put(reading)

    def put(self, reading: Reading) -> None:
        """Show a table in the place of any with its title."""
        title = reading.sheet.title
        self.readings[title], self.sheets[title] = reading, reading.sheet
        self.choose(title)

    def add(self, reading: Reading, now: Sheet | None = None) -> None:
        """Show a table, under a numbered title if another has its own. `now` has its changes."""
        first = reading.sheet.title
        numbered = (first if k == 1 else f"{first} ({k})" for k in count(1))
        title = next(title for title in numbered if self._is_free(title, now or reading.sheet))
        self.put(replace(reading, sheet=replace(reading.sheet, title=title)))
        if now:
            self.sheet = replace(now, title=title)

    def _is_free(self, title: str, sheet: Sheet) -> bool:
        """Whether nothing is lost if the sheet takes this title."""
        there = self.sheets.get(title)
        if there is None or (there in SHIPPED.values() and there.offered == sheet.offered):
            return True
        return sheet_text(there) == sheet_text(sheet)

    @property
    def work(self) -> list[tuple[Reading, Sheet]]:
        """The tables that are not just as they are shipped, the one on show last."""
        titles = sorted(self.sheets, key=lambda title: title == self.title)
        own = [title for title in titles if self.sheets[title] not in SHIPPED.values()]
        return [(self.readings[title], self.sheets[title]) for title in own]

    def choose(self, title: str) -> None:
        self.title, width = title, len(self.sheets[title].columns)
        self.mix: Array = even(width)
        self.corners = list(range(min(width, 3)))
        self.cell = (0, min(width - 1, 1))
        self.step = 0  # how many dominated options are shown as removed
        self.balance = 0  # which of several equilibria is shown
        self.page = 0  # of a large table's columns

    @property
    def sheet(self) -> Sheet:
        return self.sheets[self.title]

    @sheet.setter
    def sheet(self, sheet: Sheet) -> None:
        self.sheets[self.title] = sheet

    @property
    def reading(self) -> Reading:
        """The table on show as it was opened, and how it was read."""
        return self.readings[self.title]

    @property
    def shown_columns(self) -> range:
        columns = range(len(self.sheet.columns))
        return columns[self.page * PAGE :][:PAGE] if len(columns) > LARGE else columns

    def turn_page(self, pages: int) -> None:
        self.page = (self.page + pages) % -(-len(self.sheet.columns) // PAGE)

    def spread(self, weights: Sequence[float] | Array) -> None:
        """Divide the corners' shares anew. The other options keep theirs."""
        held = self.mix[self.corners].sum()
        self.mix = self.mix.copy() if held else np.zeros(len(self.mix))
        self.mix[self.corners] = np.array(weights) / sum(weights) * (held or 1)

    def set_share(self, option: int, share: float) -> None:
        """The others make room, in proportion."""
        others = np.delete(self.mix, option)
        others = others / others.sum() if others.any() else even(len(others))
        self.mix = np.insert(others * (1 - share), option, share)

    def make_corner(self, option: int) -> None:
        if option not in self.corners:
            self.corners = [*self.corners[1:], option]
