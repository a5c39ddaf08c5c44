"""Tables of payoffs. NumPy and SciPy load at the first call."""

from collections.abc import Mapping
from os import PathLike
from typing import TYPE_CHECKING, Any, Literal
from warnings import warn

if TYPE_CHECKING:
    from explorer.formats.payoffs.reading import Reading
    from explorer.formats.payoffs.table import PayoffTable
    from explorer.matrix_games.zero_sum import Equilibrium
    from explorer.ui.payoffs.lab import PayoffLab


def solve(table: Any, *, encoding: str | None = None) -> "Equilibrium":
    """Solve a zero-sum table of the row player's payoffs: `.row`, `.column`, `.value`.

    `.unique` is false if other mixes do as well. `.row_range` and `.column_range` then give each
    option's least and greatest share.
    """
    from explorer.formats.payoffs.table import PayoffTable
    from explorer.matrix_games import zero_sum

    if isinstance(table, str | PathLike | Mapping | PayoffTable):
        sheet = _warned(table, encoding=encoding).sheet
        if not sheet.zero_sum:
            raise ValueError(f"{sheet.title} is not zero-sum. Use payoffs(table).equilibria().")
        table = sheet.ours
    return zero_sum.solve(table)


def payoffs(
    table: Any,
    *,
    decimal: str | None = None,
    encoding: str | None = None,
    cost_column: str | Literal[False] | None = None,
    **changes: Any,
) -> "PayoffTable":
    """A table to study: a shipped one's id, a file, pasted text, or rows of numbers.

    `changes` are a `model`, some `costs` or `cells`, or a shipped table's settings.
    `decimal` is "." or ",", for text in which a number such as 1,234 is ambiguous.
    `cost_column` names the column of costs, or with False says that there is none.
    """
    from explorer.formats.payoffs.table import PayoffTable

    return PayoffTable(_warned(table, decimal, encoding, cost_column, **changes))


def payoff_lab(
    table: Any = "units",
    *,
    decimal: str | None = None,
    encoding: str | None = None,
    cost_column: str | Literal[False] | None = None,
    **changes: Any,
) -> "PayoffLab":
    """The payoff lab's panel, on anything that `payoffs` takes. `.table` is what it shows."""
    from explorer.ui.payoffs.lab import PayoffLab

    return PayoffLab(_reading(table, decimal, encoding, cost_column, **changes))


def _reading(table: Any, /, *hints: Any, **changes: Any) -> "Reading":
    from explorer.formats.payoffs.sources import reading_of
    from explorer.formats.payoffs.table import PayoffTable

    source = table._reading if isinstance(table, PayoffTable) else table
    return reading_of(source, *hints, **changes)


def _warned(table: Any, /, *hints: Any, **changes: Any) -> "Reading":
    """Outside the lab, what a reader guessed or passed over is shown as a warning."""
    from explorer.formats.payoffs.table import PayoffTable

    reading = _reading(table, *hints, **changes)
    for text in () if isinstance(table, PayoffTable) else reading.remarks.warnings:
        warn(f"{reading.sheet.title}: {text}", stacklevel=3)
    return reading
