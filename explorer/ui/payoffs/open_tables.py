"""The lab's open tables, the dragged mix and what is picked. No widgets."""

from collections.abc import Sequence

import numpy as np

from explorer.matrix_games.matrix import Array
from explorer.matrix_games.population import even
from explorer.matrix_games.sheet import Sheet
from explorer.matrix_games.shipped import SHIPPED


class OpenTables:
    """Each table keeps its changes while another is shown."""

    def __init__(self, sheet: Sheet) -> None:
        self.originals = {each.title: each for each in SHIPPED.values()}
        self.sheets = dict(self.originals)
        self.add(sheet)

    def add(self, sheet: Sheet) -> None:
        self.originals[sheet.title] = self.sheets[sheet.title] = sheet
        self.choose(sheet.title)

    def choose(self, title: str) -> None:
        self.title, width = title, len(self.sheets[title].columns)
        self.mix: Array = even(width)
        self.corners = list(range(min(width, 3)))
        self.cell = (0, min(width - 1, 1))
        self.step = 0  # how many dominated options are shown as removed
        self.balance = 0  # which of several equilibria is shown

    @property
    def sheet(self) -> Sheet:
        return self.sheets[self.title]

    @sheet.setter
    def sheet(self, sheet: Sheet) -> None:
        self.sheets[self.title] = sheet

    @property
    def original(self) -> Sheet:
        return self.originals[self.title]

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
