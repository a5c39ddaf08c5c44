"""Named numbers as sparse rows, which a network can take."""

from collections.abc import Iterable
from typing import NamedTuple

from explorer.bots.learned.layout import Numbers

Row = tuple[list[int], list[float]]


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
        return [self[start + name] for name in names], [numbers[name] for name in names]


class Reading(NamedTuple):
    """The position's row, and the moves' rows end to end, each from its place in `starts`."""

    position: Row
    moves: Row
    starts: list[int]
