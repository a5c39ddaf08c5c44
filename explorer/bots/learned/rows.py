"""Named numbers as sparse rows, which a network can take."""

from array import array
from collections.abc import Iterable
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from explorer.bots.learned.layout import Numbers

Array = NDArray[Any]
Row: TypeAlias = "tuple[array[int], array[float]]"  # ids and values, which NumPy reads in place


def new_row(ids: Iterable[int] = (), values: Iterable[float] = ()) -> Row:
    return array("i", ids), array("f", values)


def joined(rows: Iterable[Row]) -> Row:
    ids, values = new_row()
    for more_ids, more_values in rows:
        ids += more_ids
        values += more_values
    return ids, values


def arrays(row: Row) -> tuple[Array, Array]:
    return np.frombuffer(row[0], np.int32), np.frombuffer(row[1], np.float32)


class Names(dict[str, int]):
    """Each name's number. A new name gets a new one if it `grows`, and else one past the end."""

    def __init__(self, names: Iterable[str], grows: bool = False) -> None:
        super().__init__((name, number) for number, name in enumerate(names))
        self.grows = grows

    def __missing__(self, name: str) -> int:
        return self.setdefault(name, len(self)) if self.grows else len(self)

    def row(self, numbers: Numbers, start: str = "") -> Row:
        """In the order of the names, so that sums come out the same in every process."""
        names = sorted(numbers)
        return new_row([self[start + name] for name in names], [numbers[name] for name in names])


class Rows(NamedTuple):
    """Rows end to end, each from its place in `starts`."""

    row: Row
    starts: list[int]


class Reading(NamedTuple):
    """The position's row and each move's. If they were asked for, each thing's too."""

    position: Row
    moves: Rows
    things: Rows | None = None
