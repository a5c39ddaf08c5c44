"""Where cards stand on paper, in millimetres."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from explorer.text.wording import unknown

WIDTH, HEIGHT = 63.5, 88.9  # a poker card
ACROSS = DOWN = 3
PAPERS = {"A4": (210.0, 297.0), "Letter": (215.9, 279.4)}
MARK, GAP = 5.0, 1.0  # a cut mark's length, and its distance from the cards


class Paper(NamedTuple):
    """The cards stand in the middle, so that the two sides meet when the sheet is turned over."""

    name: str
    width: float
    height: float

    @classmethod
    def named(cls, name: str) -> "Paper":
        for known, size in PAPERS.items():
            if str(name).strip().casefold() == known.casefold():
                return cls(known, *size)
        raise unknown("paper", name, PAPERS)

    def corner(self, across: int, down: int) -> tuple[float, float]:
        left, top = (self.width - ACROSS * WIDTH) / 2, (self.height - DOWN * HEIGHT) / 2
        return round(left + across * WIDTH, 3), round(top + down * HEIGHT, 3)

    def place(self, number: int, back: bool = False) -> tuple[float, float]:
        """The top left corner of a sheet's nth card. Its back is in the mirrored column."""
        down, across = divmod(number, ACROSS)
        return self.corner(ACROSS - 1 - across if back else across, down)

    def cut_marks(self) -> str:
        """An SVG path: a line in the margin at both ends of each cut, and corner crosses."""
        (left, top), (right, bottom) = self.corner(0, 0), self.corner(ACROSS, DOWN)
        xs = [self.corner(n, 0)[0] for n in range(ACROSS + 1)]
        ys = [self.corner(0, n)[1] for n in range(DOWN + 1)]
        ends = [f"M{x} {top - GAP:g}v{-MARK}M{x} {bottom + GAP:g}v{MARK}" for x in xs]
        ends += [f"M{left - GAP:g} {y}h{-MARK}M{right + GAP:g} {y}h{MARK}" for y in ys]
        crosses = (f"M{x - 1:g} {y}h2M{x} {y - 1:g}v2" for x in xs for y in ys)
        return "".join([*ends, *crosses])


def in_sheets(cards: Sequence[int]) -> Iterator[Sequence[int]]:
    for first in range(0, len(cards), ACROSS * DOWN):
        yield cards[first : first + ACROSS * DOWN]
