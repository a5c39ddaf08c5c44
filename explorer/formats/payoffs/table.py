"""The table that `explorer.payoffs` returns: the lab's findings by name, printable and savable."""

from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from explorer.formats.payoffs.reading import Reading
from explorer.formats.payoffs.writing import check_replaceable, sheet_bytes
from explorer.matrix_games import dominance, population
from explorer.matrix_games.equilibria import balances
from explorer.matrix_games.matrix import Array
from explorer.matrix_games.prices import PriceRange, price_ranges
from explorer.matrix_games.wording import mix_text, number_text
from explorer.system.saving import check_output, write_whole
from explorer.text.tables import aligned

if TYPE_CHECKING:
    import pandas as pd


class Shares(dict[str, float]):
    """A mix by name, which prints in per cent."""

    def __repr__(self) -> str:
        return ", ".join(f"{name} {round(share, 9):.1%}" for name, share in self.items())


@dataclass(frozen=True, repr=False)
class NamedEquilibrium:
    """Two mixes that neither side wants to leave, and what the row and the column then get."""

    row: Shares
    column: Shares
    value: float
    column_value: float

    def __repr__(self) -> str:
        gains = f"{number_text(self.value)} and {number_text(self.column_value)}"
        return f"<{mix_text(self.row)} against {mix_text(self.column)}: {gains}>"


@dataclass(frozen=True, repr=False)
class Reply:
    """The rows that pay best against a mix, what they pay, and what every row pays."""

    options: tuple[str, ...]
    value: float
    payoffs: dict[str, float]

    def __repr__(self) -> str:
        each = ", ".join(f"{name} {number_text(gain)}" for name, gain in self.payoffs.items())
        return f"<Best: {' or '.join(self.options)}. Payoffs: {each}>"


def _shares(names: tuple[str, ...], mix: Array) -> Shares:
    return Shares(zip(names, mix.tolist(), strict=True))


class PayoffTable:
    """It never changes: `change` returns another."""

    def __init__(self, reading: Reading) -> None:
        self._reading, self._sheet = replace(reading, with_cost=None), reading.sheet

    @property
    def notes(self) -> list[str]:
        """How its file or text was read, and what was passed over."""
        return self._reading.remarks.sentences

    def change(self, **changes: Any) -> "PayoffTable":
        """The same table with another `model`, some `costs` or `cells`, or other settings."""
        return PayoffTable(replace(self._reading, sheet=self._sheet.change(**changes)))

    def equilibria(self) -> list[NamedEquilibrium]:
        """One if the table is zero-sum; else the extreme ones, greatest total payoff first."""
        sheet = self._sheet
        return [
            NamedEquilibrium(_shares(sheet.rows, row), _shares(sheet.columns, column), *values)
            for row, column, *values in balances(sheet).found
        ]

    @property
    def mix(self) -> Shares:
        """The row player's mix in the first equilibrium."""
        return self.equilibria()[0].row

    @property
    def value(self) -> float:
        """What the row player gets in the first equilibrium."""
        return self.equilibria()[0].value

    @property
    def unique(self) -> bool:
        return balances(self._sheet).unique

    def share_ranges(self) -> dict[str, tuple[float, float]]:
        """Each row's least and greatest share over all equilibria."""
        return dict(zip(self._sheet.rows, balances(self._sheet).row_range, strict=True))

    def dominated(self, *, weak: bool = True) -> list[dominance.Removal]:
        """The dominated options in the order of their removal. Each step may allow the next."""
        return list(dominance.removals(self._sheet, weak))

    def duplicates(self) -> list[dominance.Duplicates]:
        return dominance.duplicates(self._sheet)

    def best_response(self, mix: Any) -> Reply:
        """Against a column's name, or a list or dict of the columns' weights."""
        sheet = self._sheet
        shares = population.mix_of(mix, sheet.columns)
        gains = population.expected(sheet, shares).tolist()
        best = tuple(sheet.rows[i] for i in population.best_replies(sheet, shares))
        return Reply(best, max(gains), dict(zip(sheet.rows, gains, strict=True)))

    def evolve(self, mix: Any = None, generations: int = population.GENERATIONS) -> "pd.DataFrame":
        """Each option's share in each generation, from a mix of the columns (by default, even)."""
        import pandas as pd

        sheet = self._sheet
        rows, columns = population.evolve(sheet, population.mix_of(mix, sheet.columns), generations)
        frame = pd.DataFrame(columns, columns=sheet.columns)
        if not sheet.symmetric:
            sides = {"row": pd.DataFrame(rows, columns=sheet.rows), "column": frame}
            frame = pd.concat(sides, axis=1)
        return frame.rename_axis("generation")

    def price_ranges(self) -> dict[str, PriceRange]:
        """For each row, the price below which it is used alone and that above which it is not."""
        return dict(zip(self._sheet.rows, price_ranges(self._sheet), strict=True))

    def to_frame(self) -> "pd.DataFrame":
        """The row player's payoffs, after the model and the costs."""
        import pandas as pd

        return pd.DataFrame(self._sheet.ours.copy(), self._sheet.rows, self._sheet.columns)

    def save(self, path: str | PathLike[str]) -> None:
        """Write an .xlsx or .csv file of the table and the findings. It can be read back."""
        check_replaceable(check_output(path), self._reading.file)
        write_whole(path, sheet_bytes(self._sheet, Path(path).suffix))

    def __repr__(self) -> str:
        sheet = self._sheet
        priced = sheet.costs is not None
        lines = [["", *["Cost"] * priced, *sheet.columns]]
        for i, name in enumerate(sheet.rows):
            sides = [sheet.cells] if sheet.their_cells is None else [sheet.cells, sheet.their_cells]
            cells = zip(*(map(number_text, side[i]) for side in sides), strict=True)
            lines.append([name, *[number_text(sheet.prices[i])] * priced, *map(", ".join, cells)])
        text = aligned(lines, right=range(1, len(lines[0])))
        return "\n".join([f"{sheet.title} ({sheet.model})", *text])
