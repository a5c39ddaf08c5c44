"""Tables of payoffs. NumPy and SciPy load at the first call."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from explorer.analysis.payoffs.zero_sum import Equilibrium


def solve(table: Any) -> "Equilibrium":
    """Solve a zero-sum table of the row player's payoffs: `.row`, `.column`, `.value`.

    `.unique` is false if other mixes do as well. `.row_range` and `.column_range` then give each
    option's least and greatest share.
    """
    from explorer.analysis.payoffs import zero_sum

    return zero_sum.solve(table)
