"""One seat's place at a game's table, and its words for the other seats and for cards."""

from functools import cache, lru_cache, partial
from typing import Any

from explorer.bots.learned.layout import INDEX, Layout, split
from explorer.engine import Game

Sides = tuple[tuple[int, ...], ...]


class Seating:
    def __init__(self, sides: Sides, seat: int, layout: Layout) -> None:
        self.seat, self.players, self.layout = seat, sum(map(len, sides)), layout
        self.pack: dict[str, list[float]] = {}  # the sizes in each family, the lowest first
        self.side = next((n for n, side in enumerate(sides) if seat in side), 0)
        self.partners = sides[self.side]
        self.split = cache(partial(split, layout=layout))
        self.indexed = INDEX in layout.things
        for family, _, size in sorted(map(self.split, layout.ranks), key=lambda n: n.size or 0):
            self.pack.setdefault(family, []).append(size or 0)

    def whose(self, place: int, count: int) -> str:
        """The seat, or with fewer entries the side, at a place in a list."""
        steps = (place - (self.seat if count == self.players else self.side)) % count
        return ("(own)", "(next)")[steps] if steps < 2 else f"({steps} seats on)"


@lru_cache(maxsize=16)
def _seating(sides: Sides, seat: int, layout: Layout) -> Seating:
    return Seating(sides, seat, layout)


def seating_of(game: Game[Any], seat: int, layout: Layout) -> Seating:
    return _seating(tuple(map(tuple, game.sides)), seat, layout)
