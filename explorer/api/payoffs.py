"""Tables of payoffs. NumPy and SciPy load at the first call."""

from collections.abc import Mapping
from os import PathLike
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from explorer.formats.payoffs.table import PayoffTable
    from explorer.matrix_games.sheet import Sheet
    from explorer.matrix_games.zero_sum import Equilibrium
    from explorer.ui.payoffs.lab import PayoffLab


def solve(table: Any) -> "Equilibrium":
    """Solve a zero-sum table of the row player's payoffs: `.row`, `.column`, `.value`.

    `.unique` is false if other mixes do as well. `.row_range` and `.column_range` then give each
    option's least and greatest share.
    """
    from explorer.formats.payoffs.table import PayoffTable
    from explorer.matrix_games import zero_sum

    if isinstance(table, str | PathLike | Mapping | PayoffTable):
        sheet = _sheet(table)
        if not sheet.zero_sum:
            raise ValueError(f"{sheet.title} is not zero-sum. Use payoffs(table).equilibria().")
        table = sheet.ours
    return zero_sum.solve(table)


def payoffs(table: Any, *, decimal: str | None = None, **changes: Any) -> "PayoffTable":
    """A table to study: a shipped one's id, a file, pasted text, or rows of numbers.

    `changes` are a `model`, some `costs` or `cells`, or a shipped table's settings.
    `decimal` is "." or ",", for text in which a number such as 1,234 is ambiguous.
    """
    from explorer.formats.payoffs.table import PayoffTable

    return PayoffTable(_sheet(table, decimal=decimal, **changes))


def payoff_lab(table: Any = "units", *, decimal: str | None = None, **changes: Any) -> "PayoffLab":
    """The payoff lab's panel, on anything that `payoffs` takes. `.table` is what it shows."""
    from explorer.ui.payoffs.lab import PayoffLab

    return PayoffLab(_sheet(table, decimal=decimal, **changes))


def _sheet(table: Any, **changes: Any) -> "Sheet":
    from explorer.formats.payoffs.sources import sheet_of
    from explorer.formats.payoffs.table import PayoffTable

    return sheet_of(table._sheet if isinstance(table, PayoffTable) else table, **changes)
