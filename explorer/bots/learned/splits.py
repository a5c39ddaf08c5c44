"""Moves that share something out among places, such as troops among fronts."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from explorer.bots.learned.layout import Numbers
from explorer.bots.learned.memos import Memo
from explorer.bots.learned.rows import Names, Row, joined
from explorer.bots.learned.seating import Seating
from explorer.engine import Move

FEWEST_PLACES, MOST_PLACES = 3, 8
MOSTLY = 0.6  # of the splits, whose shares are also offered in another order
KEPT = 20_000
Shares = tuple[int, ...]


def shares_in(move: Move) -> Shares:
    """Its parts, or its one tuple, if those are whole numbers."""
    parts = move.parts[0] if len(move.parts) == 1 else move.parts
    return tuple(parts) if _is_by_place(parts) else ()


def _is_by_place(value: Any) -> bool:
    fits = isinstance(value, list | tuple) and FEWEST_PLACES <= len(value) <= MOST_PLACES
    return fits and all(type(each) is int for each in value)


def splitting_kinds(moves: Iterable[Move]) -> frozenset[str]:
    """Those whose numbers are alike in kind, and differ only in the place that they go to."""
    offered: dict[str, set[Shares]] = {}
    for move in moves:
        offered.setdefault(move.kind, set()).add(shares_in(move))
    return frozenset(
        kind
        for kind, own in offered.items()
        if len({*map(len, own)}) == 1
        and sum(each != (turned := (*each[1:], *each[:1])) and turned in own for each in own)
        >= MOSTLY * len(own)
    )


class Splits:
    """Reads each share by its place, and by how that place ranks in the lists of the position."""

    def __init__(self, seating: Seating, names: Names) -> None:
        self._seating, self._names = seating, names
        self._shares = Memo(lambda key: self._row_of_places(key[0]), KEPT)
        self._rows = Memo(self._row_beside, KEPT)

    def of(self, legal: Sequence[Move], fields: Mapping[str, Any]) -> list[Row]:
        orders = [(name, _order(numbers)) for name, numbers in self._lists(fields)]
        rows = []
        for move in legal:
            shares, row = self._shares[move, move.parts]
            fitting = (each for each in orders if len(each[1]) == len(shares))
            rows.append(row + joined([self._rows[move.kind, shares, *each] for each in fitting]))
        return rows

    def _lists(self, fields: Mapping[str, Any]) -> Iterator[tuple[str, Sequence[int]]]:
        """Those with a number for each of a few places, which may be each seat's own."""
        for name, value in fields.items():
            if name in self._seating.layout.by_seat and isinstance(value, list | tuple):
                whose = (self._seating.whose(seat, len(value)) for seat in range(len(value)))
                named = [(f"{name} {own}", each) for own, each in zip(whose, value, strict=True)]
            else:
                named = [(name, value)]
            for own, each in named:
                if _is_by_place(numbers := [*each.values()] if isinstance(each, dict) else each):
                    yield own, numbers

    def _row_of_places(self, move: Move) -> tuple[Shares, Row]:
        shares = shares_in(move) if move.kind in self._seating.layout.splits else ()
        numbers: Numbers = {}
        for place, share in enumerate(shares, 1):
            numbers |= {f"share of place {place}": share, f"share of place {place} = {share}": 1}
        return shares, self._names.row(numbers, f"{move.kind}: ")

    def _row_beside(self, key: tuple[str, Shares, str, Shares]) -> Row:
        kind, shares, name, order = key
        numbers: Numbers = {}
        for end, place in (("highest", order[0]), ("lowest", order[-1])):
            numbers[f"share where {name} is {end}"] = shares[place]
        for rank, place in enumerate(order, 1):
            numbers[f"share where {name} ranks {rank} = {shares[place]}"] = 1
        return self._names.row(numbers, f"{kind}: ")


def _order(numbers: Sequence[int]) -> Shares:
    """The places, from that of the highest number."""
    return tuple(sorted(range(len(numbers)), key=lambda place: -numbers[place]))
