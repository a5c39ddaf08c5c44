"""Named numbers as sparse rows, which a network can take."""

from collections.abc import Iterable, Sequence
from struct import Struct
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from explorer.bots.learned.layout import Numbers

Array = NDArray[Any]
Row = bytes  # pairs of an id and a value. Rows are summed by joining them, as an id may repeat.
Pairs = tuple[Array, Array]
PAIR = Struct("=if")
_PAIRS = np.dtype([("id", "i4"), ("value", "f4")])
joined = b"".join


def arrays(row: Row) -> Pairs:
    pairs = np.frombuffer(row, _PAIRS)
    return pairs["id"], pairs["value"]


def lengths(rows: Sequence[Row]) -> Array:
    return np.fromiter(map(len, rows), np.intp, len(rows)) // PAIR.size


class Names(dict[str, int]):
    """Each name's number. A new name gets a new one if it `grows`, and else is left out."""

    def __init__(self, names: Iterable[str], grows: bool = False) -> None:
        super().__init__((name, number) for number, name in enumerate(names))
        self.grows = grows

    def __missing__(self, name: str) -> int:
        return self.setdefault(name, len(self)) if self.grows else len(self)

    def row(self, numbers: Numbers, start: str = "") -> Row:
        """In the order of the names, so that sums come out the same in every process."""
        known = (name for name in sorted(numbers) if self.grows or start + name in self)
        return joined([PAIR.pack(self[start + name], numbers[name]) for name in known])

    def numbers(self, row: Row, names: Sequence[str] = ()) -> Numbers:
        """What a row says. Pass `names`, a list of these, if there are many rows to read."""
        names = names or list(self)
        found: Numbers = {}
        for number, value in PAIR.iter_unpack(row):
            found[names[number]] = found.get(names[number], 0) + value
        return found


class Tables(NamedTuple):
    """The names in the rows of positions, of moves and of things."""

    position: Names
    moves: Names
    things: Names

    @classmethod
    def growing(cls) -> "Tables":
        return cls(*(Names((), grows=True) for _ in cls._fields))


class Reading(NamedTuple):
    """The position's row and each move's. If they were asked for, each thing's too."""

    position: Row
    moves: list[Row]
    things: list[Row]
    scores: tuple[float, ...]
    question: int
