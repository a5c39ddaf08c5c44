"""Places and payouts: the same for a drawn race and for a real one."""

from collections.abc import Mapping, Sequence

PAYS = (4, 3, 2, 1)
PLACES = ("1st", "2nd", "3rd", "4th")
Ticket = tuple[str, ...]  # four names, 1st to 4th
Holders = tuple[tuple[str, ...], ...]  # who holds each of the four places


def holders(squares: Mapping[str, float]) -> Holders:
    """The furthest character holds 1st. Tied characters hold every place that they span."""
    ranked = sorted(squares.values(), reverse=True)[: len(PAYS)]
    return tuple(tuple(name for name in squares if squares[name] == level) for level in ranked)


def paid(ticket: Sequence[str], held: Holders) -> list[int]:
    """The DP for each name on a ticket."""
    return [dp if name in at else 0 for name, at, dp in zip(ticket, held, PAYS, strict=False)]
