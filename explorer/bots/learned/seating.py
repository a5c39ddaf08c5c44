"""One seat's place at a game's table, and its words for the other seats and for cards."""

from functools import cache, lru_cache, partial
from typing import Any

from explorer.bots.learned.layout import INDEX, NUMBER, Layout, split
from explorer.engine import Game

OWN, LONG_SUIT = "(own)", 7
Sides = tuple[tuple[int, ...], ...]


class Seating:
    def __init__(self, sides: Sides, seat: int, layout: Layout) -> None:
        self.seat, self.players, self.layout = seat, sum(map(len, sides)), layout
        self.pack: dict[str, list[float]] = {}  # the sizes in each family, the lowest first
        self.side = next((n for n, side in enumerate(sides) if seat in side), 0)
        self.partners = sides[self.side]
        self.split = cache(partial(split, layout=layout))
        self.indexed = INDEX in layout.things
        self.names_seats = self.indexed or bool(layout.seats)  # whether a move may
        self.tallied = {tally.shape for tally in layout.tallies}
        self._owned = {mark.partition(" = ")[0] for mark in layout.owners}
        for family, _, size in sorted(map(self.split, layout.ranks), key=lambda n: n.size or 0):
            self.pack.setdefault(family, []).append(size or 0)
        self.printed = {int(n[0]) for face in layout.ranks if (n := NUMBER.search(face))}

    def whose(self, place: int, count: int) -> str:
        """The seat, or with fewer entries the side, at a place in a list."""
        steps = (place - (self.seat if count == self.players else self.side)) % count
        return (OWN, "(next)")[steps] if steps < 2 else f"({steps} seats on)"

    def is_in_a_long_suit(self, face: str) -> bool:
        return face in self.layout.ranks and len(self.pack[self.split(face).family]) >= LONG_SUIT

    def label(self, shape: str, mark: int | str) -> tuple[str, int | None]:
        """What a mark on a board is to this seat, and the seat that owns it, if any does."""
        if (code := self.layout.owners.get(f"{shape} = {mark}")) is not None:
            piece, owner = divmod(code, self.players)
            return self.whose(owner, self.players) + f" piece {piece + 1}" * bool(piece), owner
        if shape in self._owned or shape not in self.layout.marks:
            return str(mark), None
        if isinstance(mark, int) and 0 <= mark < self.players:
            return self.whose(mark, self.players), mark
        return f"{mark} to seat {self.seat}", None


@lru_cache(maxsize=16)
def _seating(sides: Sides, seat: int, layout: Layout) -> Seating:
    return Seating(sides, seat, layout)


def seating_of(game: Game[Any], seat: int, layout: Layout) -> Seating:
    return _seating(tuple(map(tuple, game.sides)), seat, layout)
