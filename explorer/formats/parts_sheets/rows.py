"""A sheet's tree as a flat list of rows, so that no depth needs recursion; and its figures."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache

MAX_BYTES = 16 * 2**20
MAX_ROWS = 100_000
MAX_DEPTH = 200
TOO_DEEP = f"It is nested more deeply than the limit of {MAX_DEPTH} levels."


@lru_cache(maxsize=256)
def rating_of(rd: int) -> int:
    """The largest n for which 1.5 to the n is at most `rd`; 0 for an empty group."""
    n = 0
    while 3 ** (n + 1) <= rd * 2 ** (n + 1):
        n += 1
    return n


@dataclass(slots=True)
class PartRow:
    """A group or a part, `depth` levels down. A group's members are the deeper rows after it."""

    depth: int
    title: str
    description: str | None = None  # None for a group
    rd: int = 1
    # The JSON's other fields, such as "expanded", as the text of its members.
    extra: str = field(default="", compare=False, repr=False)

    @property
    def is_group(self) -> bool:
        return self.description is None

    @property
    def rating(self) -> int:
        return rating_of(self.rd)


def count_parts(rows: Sequence[PartRow]) -> None:
    """Set each group's RD."""
    below = [0] * (MAX_DEPTH + 2)
    for row in reversed(rows):
        if row.is_group:
            row.rd, below[row.depth + 1] = below[row.depth + 1], 0
        below[row.depth] += row.rd


def check_room(count: int, depth: int) -> None:
    """Refuse the row that follows `count` others, if it is one too many or too deep."""
    if count >= MAX_ROWS:
        raise ValueError(f"It has more than the limit of {MAX_ROWS:,} groups and parts.")
    if depth > MAX_DEPTH:
        raise ValueError(TOO_DEEP)
